"""An installed copy works by itself, wherever it is put."""

import shutil
from pathlib import Path

from harness import CommandTest


class Install(CommandTest):
    def test_a_moved_prefix_runs_a_new_project(self):
        build = Path(shutil.which("psect")).parents[1]
        self.shell(f"meson install -C '{build}' --no-rebuild --quiet --destdir \"$PWD/staged\"")
        prefix = next(self.folder.glob("staged/**/bin/psect")).parents[1]
        prefix = prefix.rename(self.folder / "else where")

        ran = self.shell("PATH=\"$PWD/else where/bin\"; psect new demo; cd demo; psect run")
        self.assertIn("hello", ran.stdout.lower())
        for name in ("bin/ld09", "share/man/man1/psect.1", "share/help/C/psect/index.page",
                     "share/bash-completion/completions/psect"):
            self.assertTrue((prefix / name).is_file(), name)
        self.assertEqual([path for path in prefix.rglob("*") if not path.exists()], [])
