"""What the library and the expansion cannot do is a compile error with a remedy."""

import unittest

from cli_case import CliCase

DATA = "from dataclasses import dataclass, field\n"
CASES = [
    ("import os", "no module `os`", "the engine's `file_*`"),
    ("import time\ntime.strftime('%H')", "`time` has no `strftime`", "the engine's `date_*`"),
    ("import random\nclass R(random.Random):\n  def random(self): pass", "`Random`", "your own"),
    ("from math import sqroot", "`math` has no `sqroot`", "`sqrt`"),
    ("from . import sibling", "leads out of every package", "full name"),
    ("import maps\nprint(maps.cave.ROOMS)", "nothing imports `maps.cave`", "`import maps.cave`"),
    ("from computed import *", "`__all__` of `computed`", "list of strings"),
    ("import sys\nsys.stdout = None", "replacing `sys.stdout`", "file=stream"),
    (DATA + "mark = [dataclass]", "expands `dataclass` at compile time", "use it directly"),
    (DATA + "on = 1\n@dataclass(order=on)\nclass A: pass", "`order` must be known", "`True`"),
    (DATA + "@dataclass\nclass A:\n  x: int = 1\n  y: int", "`y` has no default", "move it up"),
    (DATA + "@dataclass\nclass A:\n  x: int = field(1)", "`field` does not take", "each option"),
    (DATA + "def f(base):\n  @dataclass\n  class A(base): pass", "not known at compile", "itself"),
    (
        DATA + "@dataclass\nclass A: pass\n@dataclass(frozen=True)\nclass B(A): pass",
        "all frozen",
        "the same `frozen`",
    ),
    ("import enum\nclass A(enum.Enum):\n  X = 1\n  X = 2", "already has a member `X`", "another"),
    ("import typing\nclass A(typing.NamedTuple):\n  _x: int", "no valid named tuple", "underscore"),
    (
        "import typing\nclass P(typing.Protocol): pass\nisinstance(1, P)",
        "tested against the protocol `P`",
        "runtime_checkable",
    ),
]


class RefusalTest(CliCase):
    def test_each_names_the_fault_and_a_remedy(self):
        self.write("computed.py", "a = 1\n__all__ = [name for name in 'a']\n")
        self.write("maps/cave.py", "ROOMS = []\n")
        for source, fault, remedy in CASES:
            with self.subTest(source):
                self.write("main.py", source + "\n")
                message, _, help_text = self.pygml("check", "main.py", status=1).stderr.partition(
                    "help:"
                )
                self.assertIn(fault, message)
                self.assertIn(remedy, help_text)


if __name__ == "__main__":
    unittest.main()
