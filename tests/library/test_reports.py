"""What pygml says where it cannot do as CPython does, and when an exception is not caught."""

import re
import unittest

from cli_case import CliCase

CHAIN = """\
try:
    try:
        {}["key"]
    except KeyError as error:
        raise ValueError("second") from error
except ValueError:
    raise TypeError("third")%s
"""

OPERAND = """\
import copy
class Gem:
    pass
class Spy:
    def __eq__(self, other):
        if %s:
            print(copy.copy(other) is other)
        return False
things = [Spy(), 1]
print(things[0] == Gem())
"""

SCENE = """\
def scene():
    try:
        yield 1
    finally:
        print("curtain")


print(any(scene()), list(scene()))
"""

MEMO = """import copy
class Door: pass
class Wall: pass
part = %s
class Room:
    def __deepcopy__(self, memo):
        memo[id(part)] = %s
        return self
print(copy.deepcopy([Room(), part]))
"""

LATE_HOOK = """import copy
part = [1]
def hook(self, memo):
    memo[id(part)] = None
    return self
class Room: pass
%s
print(copy.deepcopy([Room(), part])[1])
"""

RESUMED = """from itertools import takewhile
def check(n):
    if n == 0:
        raise %s
    return True
items = takewhile(check, [0, 1])
try:
    next(items)
except Exception:
    print("caught")
print(list(items))
"""


class ReportTest(CliCase):
    def outline(self, source, target):
        self.write("main.py", source)
        errors = self.pygml("run", "--target", target, "main.py", status=3).stderr
        return re.findall(r"line \d+|^\w+Error: .*|direct cause|During handling", errors, re.M)

    def test_a_traceback_starts_with_the_earliest_exception(self):
        earlier = ["line 3", "KeyError: 'key'", "direct cause", "line 5", "ValueError: second"]
        last = ["line 7", "TypeError: third"]
        for target in ("classic", "modern"):
            self.assertEqual(self.outline(CHAIN % "", target), [*earlier, "During handling", *last])
        self.assertEqual(self.outline(CHAIN % " from None", "classic"), last)

    def test_a_generator_that_may_be_dropped_is_a_warning(self):
        self.write("main.py", SCENE)
        self.assertEqual(self.pygml("check", "main.py").stderr.count("W0406"), 1)

    def test_so_is_one_that_a_generator_expression_may_drop(self):
        uses = "next(scene())\nsum(1 for _ in scene())\n"
        drops = "next(step for step in scene())\nall(step for step in scene())\n"
        self.write("main.py", SCENE + uses + drops)
        self.assertEqual(self.pygml("check", "main.py").stderr.count("W0406"), 3)

    def test_that_warning_outlasts_a_second_round(self):
        self.write("main.py", SCENE + "class A:\n    pass\nprint(A().__dict__)\n")
        self.assertEqual(self.pygml("check", "main.py").stderr.count("W0406"), 1)

    def test_a_copy_of_an_operand_is_right_or_refused(self):
        self.write("main.py", OPERAND % "True")
        errors = self.pygml("run", "main.py", status=3).stderr
        self.assertIn("isinstance(value, Gem)", errors)
        self.write("main.py", OPERAND % "isinstance(other, Gem)")
        self.assertEqual(self.pygml("run", "main.py").stdout, "False\nFalse\n")

    def test_none_in_a_memo_stops_the_program(self):
        source = "import copy\nrow = %s\nprint(copy.deepcopy([row], {id(row): None}))\n"
        for target in ("classic", "modern"):
            for row in ("[1]", "{1: 2}"):
                self.write("main.py", source % row)
                errors = self.pygml("run", "--target", target, "main.py", status=3).stderr
                self.assertIn("a copy cannot be None", errors)

    def test_a_hook_from_outside_its_class_has_its_memo_checked(self):
        for target in ("classic", "modern"):
            for line in (
                "Room.__deepcopy__ = hook",
                "setattr(Room, '__deepcopy__', hook)",
                "Room = type('Room', (), dict(__deepcopy__=hook))",
            ):
                self.write("main.py", LATE_HOOK % line)
                errors = self.pygml("run", "--target", target, "main.py", status=3).stderr
                self.assertIn("a copy cannot be None", errors)

    def test_a_memo_with_a_copy_of_another_class_stops_the_program(self):
        for target in ("classic", "modern"):
            for original, entry in (("[1]", "0"), ("Door()", "Wall()"), ("{1: 2}", "[1]")):
                self.write("main.py", MEMO % (original, entry))
                errors = self.pygml("run", "--target", target, "main.py", status=3).stderr
                self.assertIn("must be of its original's class", errors)

    def test_an_itertools_iterator_does_not_go_on_after_an_exception(self):
        for target in ("classic", "modern"):
            for error in ("StopIteration", "ValueError"):
                self.write("main.py", RESUMED % error)
                done = self.pygml("run", "--target", target, "main.py", status=3)
                self.assertEqual(done.stdout, "caught\n")
                self.assertIn("cannot go on after an exception", done.stderr)

    def test_an_import_is_optional_only_if_the_program_goes_on_without_it(self):
        source = "try:\n    import weakref\nexcept ImportError:\n    %s\n"
        self.write("main.py", source % "raise SystemExit")
        self.assertIn("E0204", self.pygml("check", "main.py", status=1).stderr)
        self.write("main.py", source % "weakref = None")
        self.assertIn("W0401", self.pygml("check", "main.py").stderr)


if __name__ == "__main__":
    unittest.main()
