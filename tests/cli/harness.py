"""Runs the commands on PATH in a scratch folder."""

import subprocess
import tempfile
import unittest
from pathlib import Path


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def shell(self, script: str, status: int = 0,
              stdin: str = "") -> subprocess.CompletedProcess[str]:
        """Runs SCRIPT with bash, and checks its exit status."""
        ran = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=self.folder,
                             input=stdin, capture_output=True, text=True, errors="replace",
                             timeout=120, check=False)
        self.assertEqual(ran.returncode, status, f"{script}\n{ran.stdout}{ran.stderr}")
        return ran
