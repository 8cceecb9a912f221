"""A hundred projects opened, built, debugged and closed in one window. See cycles.c."""

import subprocess

import harness


class Cycles(harness.WindowTest):
    def test_nothing_is_left_behind(self):
        self.copy_project("examples/tour")
        self.set_preference("window-size", "(1024, 600, false)")
        result = subprocess.run([harness.PROGRAMS.parent / "tests/gui-cycles", self.folder],
                                env={**self.environment, "G_SLICE": "always-malloc"},
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        print(*dict.fromkeys(result.stdout.splitlines()), sep="\n")
        self.assertEqual(result.returncode, 0)


if __name__ == "__main__":
    harness.main()
