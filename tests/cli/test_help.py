"""Runs every example in the manual.

Each <listing> with a file name for its title is written to a scratch folder, and each <screen>
is run there: lines that start with "$ " are commands, and the lines after one are its output.
A line "…" stands for any lines.
"""

import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from harness import CommandTest

HELP = Path(__file__).parents[2] / "help" / "C"
MALLARD = "{http://projectmallard.org/1.0/}"


def text_of(element):
    return "".join(element.itertext()).removeprefix("\n").rstrip(" \n") + "\n"


def pattern_of(lines):
    return "".join("(?:.*\n)*" if line == "…" else re.escape(line.rstrip()) + " *\n"
                   for line in lines)


class Manual(CommandTest):
    def run_screen(self, text, folder):
        """Returns the folder that the commands end in."""
        for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, *wanted = step.splitlines()
            while command.endswith(("\\", "|")):
                command += "\n" + wanted.pop(0)
            ran = subprocess.run(["bash", "-c", f"{{ {command}\n}} 2>&1; pwd >&2"], cwd=folder,
                                 input="", capture_output=True, text=True, timeout=120)
            said = ran.stdout if ran.stdout.endswith("\n") or not ran.stdout else ran.stdout + "\n"
            self.assertTrue(re.fullmatch(pattern_of(wanted), said),
                            f"$ {command}\n{said}--- but the page has ---\n" + "\n".join(wanted))
            folder = Path(ran.stderr.strip())
        return folder

    def test_examples(self):
        screens = 0
        for page in sorted(HELP.glob("*.page")):
            folder = self.folder / page.stem
            folder.mkdir()
            with self.subTest(page.name):
                for element in ElementTree.parse(page).iter():
                    name = element.find(f"{MALLARD}title/{MALLARD}file")
                    if element.tag == f"{MALLARD}listing" and name is not None:
                        self.write(folder / name.text, text_of(element.find(f"{MALLARD}code")))
                    elif element.tag == f"{MALLARD}screen":
                        folder = self.run_screen(text_of(element), folder)
                        screens += 1
        self.assertGreater(screens, 0)

    def test_pages_are_valid_and_linked(self):
        for check in ("validate", "links", "orphans", "media"):
            with self.subTest(check):
                self.assertEqual(self.shell(f"yelp-check {check} '{HELP}'").stdout, "")

    def test_every_option_is_described(self):
        described = (HELP / "commands.page").read_text()
        commands = re.findall(r"^  ([a-z-]+)  +[A-Z]", self.shell("psect --help").stdout, re.M)
        self.assertIn("check-pic", commands)
        for command in commands:
            self.assertIn(f"psect {command}", described)
            for option in re.findall(r"--[a-z-]+", self.shell(f"psect {command} --help").stdout):
                self.assertIn(option, described)
