"""Installs pygml into empty places and uses it from there. Run it as `./dev test --install`."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class InstallTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command, **options):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def assert_works(self, pygml):
        (self.folder / "game.py").write_text('print([n * n for n in range(4)], "done")\n')
        for target in ("classic", "modern"):
            self.call(pygml, "game.py", "--target", target, "-o", "game.gml", env={})
            output = self.call(pygml, "run", "game.gml", "--target", target, env={})
            self.assertEqual(output, "[0, 1, 4, 9] done\n")

    def test_meson_install(self):
        self.call("meson", "install", "-C", ROOT / "build", "--destdir", self.folder)
        (pygml,) = self.folder.rglob("bin/pygml")
        self.assert_works(pygml)
        share = pygml.parents[1] / "share"
        self.assertIn(".SS pygml run", (share / "man/man1/pygml.1").read_text())
        self.assertIn("MIT", (share / "doc/pygml/licenses/tree-sitter.txt").read_text())
        for line, offer in {"bu": "build", "run --fr": "--frames", "--target m": "modern"}.items():
            script = f"""
                source {share}/bash-completion/completions/pygml.bash
                COMP_WORDS=(pygml {line}) COMP_CWORD={len(line.split())}
                _pygml && echo "${{COMPREPLY[@]}}"
            """
            self.assertEqual(self.call("bash", "-c", script), offer + "\n")

    def test_pip_install(self):
        """PYGML_PIP_SOURCE may name a wheel or a URL to install instead of the checkout."""
        scripts = self.folder / "venv" / "bin"
        self.call(sys.executable, "-m", "venv", "venv")
        self.call(scripts / "pip", "install", os.environ.get("PYGML_PIP_SOURCE", ROOT))
        self.assert_works(scripts / "pygml")
        package = Path(
            self.call(scripts / "python", "-c", "import gm; print(gm.__path__[0])").strip()
        )
        self.assertTrue(package.is_relative_to(self.folder.resolve()), package)
        self.assertTrue((package / "py.typed").exists())
        self.assertIn("def lengthdir_x(", (package / "__init__.pyi").read_text())
        use = "from gm import *; print(point_distance(0, 0, 3, 4) == 5)"
        self.assertEqual(self.call(scripts / "python", "-c", use), "True\n")


if __name__ == "__main__":
    unittest.main()
