"""A line that touches none of a hot loop's values leaves that loop about as fast as it was."""

import json
import unittest

from cli_case import TARGETS, CliCase

SCRIPTS = """
def wait(frames):
    for frame in range(frames):
        yield frame * 0.5
def scene(frames):
    yield from wait(frames)
    yield from wait(frames)
def play():
    script, total = scene(TURNS), 0.0
    while True:
        try:
            step = next(script)
        except StopIteration:
            return total
        total += step
print(play())
"""
LOOP_OVER_GENERATOR = """
def cells(count):
    for index in range(count):
        yield index % 7, index % 5
def total():
    result = 0
    for x, y in cells(TURNS):
        result += x * y
    return result
print(total())
"""
FIELDS = """
class Ring:
    def __init__(self):
        self.at, self.size, self.items = 0, 3, [4, 5, 6]
ring, total = Ring(), 0
for _ in range(TURNS):
    ring.at = (ring.at + 1) % ring.size
    total = (total + ring.items[ring.at]) % 100
print(total)
"""
MIXED_FIELD = """
class Ball:
    def __init__(self):
        self.speed = 0
ball = Ball()
for turn in range(TURNS):
    ball.speed = ball.speed + 0.5 if turn % 9 else 0.0
print(ball.speed > 1)
"""
RECORDS = """
from dataclasses import dataclass
from typing import NamedTuple
class Spot(NamedTuple):
    x: int
    y: int
@dataclass
class Unit:
    x: float
    items: list
    def update(self, step):
        self.x += step
units = sorted([Unit(2.0, [1]), Unit(1.0, [2])], key=lambda unit: unit.x)
units.remove(units[1])
spots, total = sorted([Spot(1, 2), Spot(0, 1)]), 0
for turn in range(TURNS):
    units[0].update(0.5)
    total += units[0].items[0] + spots[1].x * spots[0].y
print(total, units[0].x)
"""
COUNTERS = """
from collections import Counter
counts, total = Counter("aab"), 0
for turn in range(TURNS):
    total += counts["a"] + counts["z"]
print(total)
"""
ROWS = """
rows = [{"hp": 1, "mp": 2}]
rows.insert(0, {"hp": 3, "mp": 4})
rows.insert(0, rows.pop(1))
total = 0
for _ in range(TURNS):
    for row in rows:
        total = (total + row["hp"] * row["mp"]) % 100
print(total)
"""

SEND = "def listen():\n    while True:\n        yield\near = listen()\nnext(ear)\near.send(1)\n"
STOP = "try:\n    print(next(iter([])))\nexcept StopIteration:\n    pass\n"
NAMESAKE = """
class Other:
    def __init__(self):
        self.at, self.size, self.items, self.speed = -1, -2, [-3], 1.5
other = Other()
print(other.at, other.size, other.items[0], other.speed)
"""
DYNAMIC_CLASS = "def make():\n    class Local:\n        pass\n    return Local()\nmake()\n"
UNKNOWN = """
class Door:
    name = "door"
    def update(self, step):
        self.x = step
class Lamp:
    name = "lamp"
    def update(self, step):
        pass
for thing in [Door(), Lamp()]:
    thing.update("far")
    try:
        thing.x = thing.name
    except AttributeError:
        pass
"""
SAVE = """
import json
from dataclasses import asdict, dataclass
@dataclass
class Save:
    slots: list
print(json.dumps(asdict(Save([1, "a"]))), [value + value for value in [1, "a", (2,)]])
"""
COMPARISONS = """
import functools
class Level:
    number = 1
    def __eq__(self, other):
        return self.number == other
@functools.lru_cache(maxsize=8)
def area(width, height):
    return width * height
try:
    int("many")
except ValueError as error:
    print(error.args)
print(area(2, 1.5), [area.cache_info(), Level(), "a"].index(1))
"""
INSERTION = "mixed = [{}, [1]]\nmixed.insert(1, 'a')\nprint(mixed.pop(0), mixed)\n"


class BystanderTest(CliCase):
    def cost_of_turns(self, hot, cold, target):
        """The operations of 100 more turns."""
        self.write("cold.py", cold)
        counts = []
        for turns in (100, 200):
            self.write("main.py", "import cold\n" + hot.replace("TURNS", str(turns)))
            done = self.pygml("run", "--stats", "--target", target, "main.py")
            counts.append(json.loads(done.stderr.splitlines()[-1])["ops"])
        return counts[1] - counts[0]

    def assert_unharmed(self, hot, cold, allowance=1.0):
        for target in TARGETS:
            with self.subTest(target=target):
                alone = self.cost_of_turns(hot, "", target)
                self.assertLessEqual(self.cost_of_turns(hot, cold, target), allowance * alone)

    def test_delegation_beside_a_generator_that_is_sent_values(self):
        self.assert_unharmed(SCRIPTS, SEND, allowance=1.4)

    def test_a_loop_over_a_generator_beside_a_stop_iteration(self):
        self.assert_unharmed(LOOP_OVER_GENERATOR, STOP)

    def test_fields_beside_others_of_their_names(self):
        self.assert_unharmed(FIELDS, NAMESAKE)

    def test_a_field_of_ints_and_floats_beside_one_that_is_printed(self):
        self.assert_unharmed(MIXED_FIELD, NAMESAKE)

    def test_records_beside_values_of_unknown_type(self):
        self.assert_unharmed(RECORDS, UNKNOWN)

    def test_records_beside_those_and_a_dynamic_class(self):
        self.assert_unharmed(RECORDS, UNKNOWN + DYNAMIC_CLASS)

    def test_records_beside_those_and_methods_that_compare_their_operands(self):
        self.assert_unharmed(RECORDS, UNKNOWN + COMPARISONS)

    def test_records_beside_a_saved_game(self):
        self.assert_unharmed(RECORDS, SAVE)

    def test_a_counter_beside_a_dynamic_class(self):
        self.assert_unharmed(COUNTERS, DYNAMIC_CLASS)

    def test_a_list_beside_another_that_is_inserted_into(self):
        self.assert_unharmed(ROWS, INSERTION)


if __name__ == "__main__":
    unittest.main()
