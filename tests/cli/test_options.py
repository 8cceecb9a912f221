"""Options, on the command line and in the project file."""

from pathlib import Path

from harness import CommandTest

COMPLETION = Path(__file__).parents[2] / "data" / "completion" / "psect.bash"


class CommandLine(CommandTest):
    def test_help_and_version(self):
        for command in ("psect", "psect build", "psect inspect", "as09", "ld09", "rommod68"):
            self.assertIn(command, self.shell(f"{command} --help").stdout)
            self.assertRegex(self.shell(f"{command} --version").stdout, r"\d+\.\d+")

    def test_help_lists_the_choices_and_only_what_applies(self):
        self.assertIn("(hello, hello-8085, ", self.shell("psect help new").stdout)
        self.assertNotIn("--machine", self.shell("psect inspect --help").stdout)

    def test_inspect_takes_the_options_of_disasm(self):
        self.write("a.bin", "9")
        self.assertIn("$2000", self.shell("psect inspect a.bin --at 0x2000 --cpu 6809").stdout)

    def test_each_spelling_of_a_number(self):
        self.write("main.s", " .text\ngo dw go\n")
        for number in ("0x1F", "'$1F'", "1Fh", "31"):
            self.shell(f"psect build main.s --at {number} -o a.bin")
            self.assertEqual(self.read("a.bin"), b"\x00\x1f")

    def test_bad_usage_names_the_cause(self):
        for arguments, words in (("biuld", "build"), ("build", "psect.project"),
                                 ("build a.s --at 65536", "too large"),
                                 ("build a.s --cpu z80", "8085"), ("build a.s --frob", "frob"),
                                 ("build a.s --place code=1", "text"), ("asm a b", "usage"),
                                 ("asm a.s -o a.s19", "psect build")):
            self.assertIn(words, self.shell(f"psect {arguments}", 2).stderr)

    def test_a_name_that_starts_with_a_dash(self):
        self.write("-a.s", " .text\n db 7\n")
        self.shell("psect build -o a.bin -- -a.s")
        self.assertEqual(self.read("a.bin"), b"\x07")

    def test_completion(self):
        for words, wanted in (("che", "check-pic"), ("run --loade", "--loader"),
                              ("build --dialect as9", "as9")):
            ran = self.shell(f"set +e; . '{COMPLETION}'; COMP_WORDS=(psect {words});"
                             f"COMP_CWORD={len(words.split())}; _psect psect; echo $COMPREPLY")
            self.assertEqual(ran.stdout, wanted + "\n")


class ProjectFile(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("src/main.s", " .text\n db ONE,TWO\n")

    def test_the_command_line_adds_to_it(self):
        self.write("psect.project", "[project]\nsources=src/main.s\ndefine=ONE=1\noutput=x.s19\n")
        self.shell("psect build -DTWO=2 -o a.bin")
        self.assertEqual(self.read("a.bin"), b"\x01\x02")

    def test_as_people_save_it(self):
        self.write("psect.project", "\ufeff# mine\r\n\r\n[Project]\r\n  Sources = src\\main.s ;\r\n"
                   "DEFINE=ONE=1; TWO=2\r\nformat = RAW \r\nmachine=SIM")
        self.shell("psect build")
        self.assertEqual(self.read("build/main.bin"), b"\x01\x02")

    def test_mistakes_are_reported_at_their_lines(self):
        self.write("psect.project", "[project]\nsources=src/main.s\ndialetc=as9\nat=high\n"
                   "define=A\ndefine=B\n")
        self.assertRegex(self.shell("psect build", 1).stderr,
                         r"(?s)project:3:.*“dialect”.*project:4:.*project:6:.*twice")

    def test_it_can_be_named_from_elsewhere(self):
        self.write("src/psect.project", "[project]\nsources=main.s\ndefine=ONE=1;TWO=2\n")
        self.shell("psect build src -o a.bin")
        self.assertEqual(self.read("a.bin"), b"\x01\x02")
