"""The compiler's packers against those of the `gm` package under CPython, and what it refuses."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import FIXTURES, PATIENCE, PROGRAM, ROOT, TARGETS
from wire import type_id

HEAD = """\
from dataclasses import InitVar, dataclass, field
from gm import *
from gm import net
"""
PAWN = "class Pawn(GameObject):\n    hp: int = net.replicated(1)\n"
REQUEST = "@net.request\nclass Ask:\n"

# Two names with one FNV-1a hash.
TWINS = "@net.request\nclass costarring: pass\n@net.request\nclass liquid: pass\n"

REFUSED = [
    (TWINS, "`liquid` has the same type id as the request `main.costarring`"),
    (REQUEST + "    a: set[int]", "cannot send a value of this type"),
    (REQUEST + "    a: list", "cannot send a value of this type"),
    (REQUEST + "    a: 'list[Unheard]'", "cannot send a value of this type"),
    (REQUEST + "    a: 'no type'", "cannot send a value of this type"),
    (REQUEST + "    a: int | str", "cannot send a union"),
    ("Loop = list['Loop']\n" + REQUEST + "    a: Loop", "nested so deeply"),
    ("class Plain: pass\n" + REQUEST + "    a: Plain", "cannot send a `Plain`"),
    ("class Wall(GameObject): pass\n" + REQUEST + "    a: Wall", "cannot send a `Wall`"),
    (REQUEST + "    a: int = field(init=False)", "cannot send the field `a`"),
    (REQUEST + "    a: InitVar[int]", "cannot send the field `a`"),
    (REQUEST + "    def allow(self, sender): pass", "`allow` takes only the sender"),
    (REQUEST + "    def check(self): pass", "`check` takes only the sender"),
    (REQUEST + "    def apply(self, sender: int): pass", "sender cannot be of this type"),
    ("@net.request(fast=True)\nclass Ask: pass", "does not take these arguments"),
    ("def make():\n    @net.request\n    class Ask: pass", "at the top level"),
    ("marker = net.request", "expands `request` at compile time"),
    (PAWN + "    mana = net.replicated(1)", "expands `replicated` at compile time"),
    (PAWN + "    __mana: int = net.replicated(1)", "a private attribute"),
    (PAWN + "    mana: int = net.replicated(every=0)", "`every` must be a number of frames"),
    (PAWN + "    pack: 'list[Pawn]' = net.replicated()", "may still hold a `Pawn`"),
    (PAWN + "    def create(self, team): pass", "a client has no `team`"),
    ("class Plain:\n    hp: int = net.replicated(1)", "is no object"),
    ("net.register(int, print, print)", "cannot be registered"),
    ("net.register(set, print)", "takes a class and two functions"),
]


def run(*command, **options):
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options
    )


class Codec(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        maker = ROOT / "tools" / "make_gm_package.py"
        run(sys.executable, maker, PROGRAM, cls.folder / "package", check=True)

    def cpython(self, path):
        names = {"PYTHONPATH": str(self.folder / "package"), "PYTHONUTF8": "1"}
        return run(sys.executable, "-B", path, env=os.environ | names)

    def write(self, text):
        path = self.folder / "main.py"
        path.write_text(text + "\n")
        return path

    def assert_alike(self, path):
        reference = self.cpython(path)
        self.assertEqual(reference.stderr, "")
        for target in TARGETS:
            done = run(PROGRAM, "run", "--target", target, path)
            self.assertEqual((done.stderr, done.stdout), ("", reference.stdout), target)
        return reference.stdout.splitlines()

    def test_every_type_gives_the_same_bytes_everywhere(self):
        lines = self.assert_alike(FIXTURES / "codec" / "main.py")
        # The published FNV-1a hashes of "", "a" and "foobar".
        self.assertTrue(lines[0].startswith(f"{0x811C9DC5} {0xE40C292C} {0xBF9CF968} "))
        self.assertIn(type_id("Jump").hex() + "01 True", lines)
        self.assertEqual([line for line in lines if line.endswith(" False")], [])

    def test_each_way_to_import_it(self):
        for line, prefix in [
            ("import gm.net", "gm.net."),
            ("import gm.net as n", "n."),
            ("from gm.net import *", ""),
            ("from gm.net import decode, encode, request", ""),
        ]:
            text = f"{line}\n@{prefix}request\nclass Ask:\n    a: int\n"
            text += f"print({prefix}decode({prefix}encode(Ask(3))))"
            with self.subTest(line):
                self.assertEqual(self.assert_alike(self.write(text)), ["Ask(a=3)"])

    def test_what_cannot_be_sent_is_refused_with_a_remedy(self):
        for text, message in REFUSED:
            with self.subTest(text):
                done = run(PROGRAM, "check", "--format", "json", self.write(HEAD + text))
                (error,) = json.loads(done.stdout)
                self.assertIn(message, error["message"])
                self.assertGreater(error["line"], HEAD.count("\n"))
                self.assertTrue(error["help"])
                self.assertEqual(done.returncode, 1)

    def test_cpython_refuses_a_collision_and_a_connection(self):
        self.assertIn("have the same type id", self.cpython(self.write(HEAD + TWINS)).stderr)
        self.assertIn("EngineError", self.cpython(self.write(HEAD + "net.serve(0)")).stderr)


if __name__ == "__main__":
    unittest.main()
