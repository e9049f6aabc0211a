"""`pygml run --profile` charges the right lines, and its remedies work."""

import json
import re
import unittest

from command import run

PROGRAM = """\
class Hero:
    def heal(self, amount):
        self.hp += amount

def total(save):
    result = 0
    for _ in range(200):
        hp = save["hp"]
        result += hp * 2
    return result

hero = Hero()
hero.hp = 0
for turn in range(100):
    hero.heal(turn)
print(total(dict(zip(["hp", "name", "bag", "map"], [3, "Wren", [], {}]))), hero.hp)
"""
TARGETS = ("classic", "modern")

DYNAMIC = """\
class Plain:
    pass
class Stack(list):
    pass
class Proxy:
    size = 1
    def __getattr__(self, name): ...
@lambda cls: cls
class Marked: ...
def make():
    class Local: ...
for _ in "ab":
    class Twice: ...
class Saved:
    def __init__(self):
        self.hp = 1
Plain()
things = [Saved(), 1]
print(vars(things[0]))
"""


def profile(source, target):
    return run(source, "--profile", "--stats", "--target", target)


def operations(result):
    return json.loads(result.stderr.splitlines()[-1])["ops"]


def rows(result, pattern):
    found = re.findall(rf"^ +(\d+) +[\d.]+%  {pattern}", result.stderr, re.MULTILINE)
    return {name: int(count) for count, name in found}


class Profile(unittest.TestCase):
    def test_functions_and_lines_add_up_to_the_run(self):
        for target in TARGETS:
            result = profile(PROGRAM, target)
            self.assertEqual(result.stdout, "1200 4950\n", result.stderr)
            self.assertEqual(
                operations(result), operations(run(PROGRAM, "--stats", "--target", target))
            )
            functions = rows(result, r"(\S+) \(main\.py\)")
            lines = rows(result, r"main\.py:(\d+)")
            self.assertEqual(set(functions), {"total", "<module>", "Hero.heal"})
            self.assertEqual(list(functions.values()), sorted(functions.values(), reverse=True))
            self.assertEqual(functions["Hero.heal"], lines["3"])
            self.assertEqual(sum(functions.values()), sum(lines.values()))
            self.assertGreater(sum(lines.values()), 0.95 * operations(result))

    def test_the_annotation_that_it_names_removes_the_helper(self):
        for target in TARGETS:
            before = profile(PROGRAM, target)
            self.assertIn("_py_op_mul", before.stderr)
            self.assertIn(
                "`hp` was int: where it gets its value, write `hp: int = ...`", before.stderr
            )
            after = profile(PROGRAM.replace("hp = save", "hp: int = save"), target)
            self.assertNotIn("_py_op_mul", after.stderr)
            self.assertLess(operations(after), operations(before))

    def test_a_program_with_known_types_says_so(self):
        report = profile("class Plain:\n    pass\nprint(1 + 2)\n", "classic").stderr
        self.assertIn("No helper was needed", report)
        self.assertNotIn("Dynamic classes", report)

    def test_it_says_why_each_dynamic_class_is_so(self):
        table = profile(DYNAMIC, "modern").stderr.partition("Dynamic classes")[2]
        reasons = dict(re.findall(r"class (\w+).*\n    (.*)", table))
        expected = {
            "Stack": "a base is built in",
            "Proxy": "cannot have main.py:7  def __getattr__",
            "Marked": "has a decorator",
            "Local": "in a function",
            "Twice": "not defined just once",
            "Saved": "by main.py:19  print(vars(things[0]))",
        }
        self.assertEqual(set(reasons), set(expected))
        for name, reason in expected.items():
            self.assertIn(reason, reasons[name])


if __name__ == "__main__":
    unittest.main()
