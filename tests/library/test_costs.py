"""A program pays only for what it reaches, and an expanded class costs what a written one does."""

import json
import unittest

from cli_case import TARGETS, CliCase

WRITTEN_RECORD = """
class Spot:
    def __init__(self, x, y):
        self.x = x
        self.y = y
"""
RECORDS = [
    "from dataclasses import dataclass\n@dataclass\nclass Spot:\n    x: int\n    y: int\n",
    "from dataclasses import *\n@dataclass(frozen=True)\nclass Spot:\n    x: int\n    y: int\n",
    "from typing import NamedTuple\nclass Spot(NamedTuple):\n    x: int\n    y: int\n",
    "from collections import namedtuple\nSpot = namedtuple('Spot', 'x y')\n",
]
RECORD_USE = "print(sum(spot.x * spot.y for spot in [Spot(n, 2) for n in range(TURNS)]))\n"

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
    for base in ("Enum", "IntEnum", "Flag", "IntFlag")
]
ENUM_USE = """
side, total = Side.LEFT, 0
for _ in range(TURNS):
    side = Side.RIGHT if side is Side.LEFT else Side.LEFT
    total += side.value
print(total)
"""

SAVED_STATE = """
import copy
class Bat:
    def __init__(self):
        self.hp = 3
state, total = {"hp": 3, "bag": [1, 2], "bat": Bat()}, 0
for _ in range(TURNS):
    saved = copy.deepcopy(state)
    total += saved["hp"] + saved["bag"][1] + saved["bat"].hp
print(total)
"""

TEXT_ENUMS = [
    f"import enum\nclass Side({bases}):\n    LEFT = 'l'\n    RIGHT = 'r'\n"
    for bases in ("enum.Enum", "enum.StrEnum", "str, enum.Enum")
]
TEXT_ENUM_USE = """
side, total, steps = Side.LEFT, 0, {Side.LEFT: 1, Side.RIGHT: 2}
for _ in range(TURNS):
    side = Side.RIGHT if side == Side.LEFT else Side.LEFT
    total += steps[side] + len(side.value) + (side in (Side.LEFT, Side.RIGHT))
print(total)
"""

# Each loop, and a plain one that does about as much.
LOOPS = [
    (
        "sum(a * b for a, b in zip_longest(xs, ys, fillvalue=0))",
        "sum(a * b for a, b in zip(xs, ys))",
    ),
    ("sum([k * len(list(run)) for k, run in groupby(xs)])", "sum([a * 1 for a in xs])"),
    ("len(sorted(n * 0.5 for n in ys))", "len(sorted(int(n * 1.5) for n in ys))"),
    ("len(sorted(table.items()))", "len([(a, table[a]) for a in sorted(table)])"),
    ("len(table.keys() & members)", "len({a for a in table if a in members})"),
]
LOOP_USE = """
from itertools import groupby, zip_longest
def main(xs, ys):
    table, members = {y: 0 for y in ys}, set(ys)
    print(LOOP)
main([n // 4 for n in range(TURNS)], list(range(TURNS)))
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

ORDINARY = """
import functools, json, operator
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterable
class Bat:
    def __init__(self, hp):
        self.hp = hp
@functools.lru_cache
def spawn(hp):
    return [Bat(hp), "mixed"]
bats = sorted([spawn(2)[0], spawn(1)[0]], key=operator.attrgetter("hp"))
print(Counter(bat.hp for bat in bats), OrderedDict(), defaultdict(list), spawn.cache_info().hits)
print(isinstance(spawn(1)[1], Iterable), json.loads(json.dumps([bats[0].hp])))
"""


class CostTest(CliCase):
    def run_counted(self, source, target, turns):
        self.write("main.py", source.replace("TURNS", str(turns)))
        done = self.pygml("run", "--stats", "--target", target, "main.py")
        return done.stdout, json.loads(done.stderr.splitlines()[-1])["ops"]

    def cost_of_use(self, source, target):
        """What it prints, and the operations of 100 more turns."""
        output, operations = self.run_counted(source, target, 200)
        return output, operations - self.run_counted(source, target, 100)[1]

    def assert_no_dearer(self, sources, written):
        for target in TARGETS:
            output, operations = self.cost_of_use(written, target)
            for source in sources:
                with self.subTest(source, target=target):
                    found = self.cost_of_use(source, target)
                    self.assertEqual(found[0], output)
                    self.assertLessEqual(found[1], operations)

    def code_of(self, source):
        self.write("main.py", source)
        lines = self.pygml("build", "main.py").stdout.splitlines()
        return [line for line in lines if not line.lstrip().startswith("//")]

    def test_records(self):
        sources = [record + RECORD_USE for record in RECORDS]
        self.assert_no_dearer(sources, WRITTEN_RECORD + RECORD_USE)

    def test_enums(self):
        self.assert_no_dearer([enum + ENUM_USE for enum in ENUMS], WRITTEN_ENUM + ENUM_USE)

    def test_enums_of_strings(self):
        plain, *others = [enum + TEXT_ENUM_USE for enum in TEXT_ENUMS]
        self.assert_no_dearer(others, plain)

    def test_loops_of_the_library_are_near_plain_ones(self):
        for target in TARGETS:
            for loop, plain in LOOPS:
                with self.subTest(loop, target=target):
                    found = self.cost_of_use(LOOP_USE.replace("LOOP", loop), target)
                    wanted = self.cost_of_use(LOOP_USE.replace("LOOP", plain), target)
                    self.assertEqual(found[0], wanted[0])
                    self.assertLessEqual(found[1], 1.5 * wanted[1])

    def test_a_loop_over_anything_allows_only_for_the_iterators_that_are_made(self):
        source = "import itertools\ndef total(items):\n    return [item for item in items]\n"
        self.assertNotIn("UserStepper", "\n".join(self.code_of(source)))
        source += "def numbers():\n    return itertools.count()\n"
        self.assertIn("UserStepper", "\n".join(self.code_of(source)))

    def test_an_enum_does_not_make_deepcopy_check_its_memo(self):
        source = "import copy, enum\nclass Mode(enum.Enum):\n    ON = 1\n%s"
        source += "print(copy.deepcopy([[[Mode.ON]]]))\n"
        hook = "    def __deepcopy__(self, memo):\n        return self\n"
        self.assertNotIn("cannot be None", "\n".join(self.code_of(source % "")))
        self.assertIn("cannot be None", "\n".join(self.code_of(source % hook)))

    def test_an_enum_does_not_make_deepcopy_lose_the_types_in_a_dict(self):
        self.assert_no_dearer([ENUMS[0] + SAVED_STATE], SAVED_STATE)

    def test_types_and_unused_modules_are_free(self):
        self.assertEqual(self.code_of(TYPED), self.code_of(UNTYPED))

    def test_random_takes_only_what_it_needs_and_nothing_of_the_engines(self):
        code = "\n".join(self.code_of("import random\nrandom.seed(1)\nprint(random.random())\n"))
        self.assertIn("Twister", code)
        self.assertNotRegex(code, r"sha512|gauss|\b(i?random\w*|choose)\(")

    def test_ordinary_uses_leave_classes_static(self):
        self.assertNotIn("build_class", "\n".join(self.code_of(ORDINARY)))


if __name__ == "__main__":
    unittest.main()
