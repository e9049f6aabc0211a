"""Runs pygml as a user would, in an empty folder.

PYGML_PROGRAM names the program (default: build/pygml). One that ends in .exe is run through Wine.
"""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.path.abspath(os.environ.get("PYGML_PROGRAM", ROOT / "build" / "pygml"))
ON_WINE = PROGRAM.endswith(".exe")
PYGML = ["wine", PROGRAM] if ON_WINE else [PROGRAM]
TARGETS = ["classic", "modern"]

posix_only = unittest.skipIf(ON_WINE, "needs a POSIX system")


class CliCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def snapshot(self):
        """Every file's bytes, and every folder."""
        return {
            path.relative_to(self.folder).as_posix(): path.is_file() and path.read_bytes()
            for path in self.folder.rglob("*")
        }

    def pygml(self, *arguments, status=0, **options):
        """Checks the exit status. Line ends in the result are as pygml wrote them."""
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        command = [*PYGML, *arguments]
        done = subprocess.run(command, cwd=self.folder, timeout=300, **(streams | options))
        done.stdout, done.stderr = (done.stdout or b"").decode(), (done.stderr or b"").decode()
        self.assertEqual(done.returncode, status, done.stderr)
        return done
