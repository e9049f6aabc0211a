"""A program pays only for what it reaches, and an expanded class costs what a written one does."""

import json
import unittest

from cli_case import TARGETS, CliCase

# The `class` statement may also make `__slots__` and `_fields`, once.
SET_UP_OPERATIONS = 150
SET_UP_LINES = 25

WRITTEN_RECORD = """
class Spot:
    def __init__(self, x, y):
        self.x = x
        self.y = y
"""
RECORDS = [
    "from dataclasses import dataclass\n@dataclass\nclass Spot:\n    x: int\n    y: int\n",
    "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass Spot:\n    x: int\n    y: int\n",
    "from typing import NamedTuple\nclass Spot(NamedTuple):\n    x: int\n    y: int\n",
    "from collections import namedtuple\nSpot = namedtuple('Spot', 'x y')\n",
]
RECORD_USE = "print(sum(spot.x * spot.y for spot in [Spot(n, 2) for n in range(200)]))\n"

WRITTEN_ENUM = """
class Member:
    def __init__(self, name, value):
        self.name = name
        self.value = value
class Side:
    LEFT = Member("LEFT", 1)
    RIGHT = Member("RIGHT", 2)
"""
ENUMS = [
    f"import enum\nclass Side(enum.{base}):\n    LEFT = 1\n    RIGHT = 2\n"
    for base in ("Enum", "IntEnum", "Flag")
]
ENUM_USE = """
side, total = Side.LEFT, 0
for _ in range(200):
    side = Side.RIGHT if side is Side.LEFT else Side.LEFT
    total += side.value
print(total)
"""

TYPED = """
from __future__ import annotations
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Generic, TypeVar, cast
import copy, heapq, json, random
T = TypeVar("T")
class Base(ABC):
    @abstractmethod
    def size(self) -> int: ...
class Box(Base, Generic[T]):
    def size(self) -> int:
        return cast(int, 3)
print(Box[int]().size())
"""
UNTYPED = """
class Base:
    def size(self): ...
class Box(Base):
    def size(self):
        return 3
print(Box().size())
"""


class CostTest(CliCase):
    def cost(self, source, target):
        """What it prints, its operations, and its lines of code."""
        self.write("main.py", source)
        done = self.pygml("run", "--stats", "--target", target, "main.py")
        lines = self.pygml("build", "--target", target, "main.py").stdout.splitlines()
        return done.stdout, json.loads(done.stderr.splitlines()[-1])["ops"], len(lines)

    def assert_no_dearer(self, sources, written):
        for target in TARGETS:
            output, operations, lines = self.cost(written, target)
            for source in sources:
                with self.subTest(source, target=target):
                    found = self.cost(source, target)
                    self.assertEqual(found[0], output)
                    self.assertLessEqual(found[1], operations + SET_UP_OPERATIONS)
                    self.assertLessEqual(found[2], lines + SET_UP_LINES)

    def test_records(self):
        sources = [record + RECORD_USE for record in RECORDS]
        self.assert_no_dearer(sources, WRITTEN_RECORD + RECORD_USE)

    def test_enums(self):
        self.assert_no_dearer([enum + ENUM_USE for enum in ENUMS], WRITTEN_ENUM + ENUM_USE)

    def test_types_and_unused_modules_are_free(self):
        self.assert_no_dearer([TYPED], UNTYPED)

    def test_random_leaves_the_engines_generator_alone(self):
        self.write("main.py", "import random\nrandom.seed(1)\nprint(random.randint(1, 6))\n")
        text = self.pygml("build", "main.py").stdout
        self.assertNotRegex(text, r"\b(i?random(_range|_set_seed)?|randomi[sz]e|choose)\(\S*\);")
        self.assertNotIn("sha512", text)


if __name__ == "__main__":
    unittest.main()
