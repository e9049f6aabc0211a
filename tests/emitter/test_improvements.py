"""The changes of docs/output.md that make code quicker happen, and stop where they must."""

import contextlib
import io
import re
import textwrap
import unittest

from command import pygml, run

TARGETS = ("classic", "modern")


class Case(unittest.TestCase):
    def text(self, source, target):
        result = pygml("build", textwrap.dedent(source), "--target", target)
        self.assertEqual(result.returncode, 0, result.stderr)
        return " ".join(result.stdout.partition("// pygml runtime")[0].split())


class Names(Case):
    def test_a_counter_keeps_its_name_when_a_check_of_it_goes(self):
        source = """\
            def fill(items: list[int]):
                for i in range(120):
                    items.append(i * 97 % 640 + i * 61 % 480)
            """
        for target in TARGETS:
            self.assertIn("for (var i = 0; i < 120; i += 1)", self.text(source, target))

    def test_an_innermost_counter_steps_inside_a_repeat(self):
        source = """\
            def main():
                total = 0
                for a in range(2):
                    for b in range(2):
                        for c in range(-1, 2):
                            total = total * 3 + a + b + c
                        for d in range(5, 3):
                            total += d
                print(total)

            main()
            """
        with contextlib.redirect_stdout(io.StringIO()) as expected:
            exec(textwrap.dedent(source), {})
        for target in TARGETS:
            text = self.text(source, target)
            self.assertIn("for (var b = 0; b < 2; b += 1) { var c = -1; repeat (3) {", text)
            result = run(textwrap.dedent(source), "--target", target)
            self.assertEqual(result.stdout, expected.getvalue())


class Reuse(Case):
    GRID = """\
        class Grid:
            def __init__(self):
                self.rows = [[1, 2], [3, 4]]

            def turn(self):
                for _ in range(1):
                    self.rows = [self.rows[1], self.rows[0]]

        def main():
            grid = other = Grid()
            for y in range(2):
                x = y
                first = grid.rows[x][0]
                CHANGE
                print(first, grid.rows[x][0])

        main()
        """

    def test_a_row_is_looked_up_once(self):
        text = self.text(self.GRID.replace("CHANGE", "pass"), "classic")
        self.assertEqual(text.partition("#define main")[2].count("ds_list_find_value("), 2)

    def test_a_change_is_seen(self):
        for change in (
            "x = 1 - x",
            "other.rows = [[7], [8]]",
            "other.rows[y] = [9]",
            "other.rows[y][0] += 5",
            "other.rows.reverse()",
            "other.turn()",
            "for _ in range(3): print(grid.rows[x][0]); other.rows[x][0] += 1",
            "if y: grid = Grid(); grid.turn()",
        ):
            source = textwrap.dedent(self.GRID).replace("CHANGE", change)
            with contextlib.redirect_stdout(io.StringIO()) as expected:
                exec(source, {})
            self.assertEqual(run(source, "--target", "classic").stdout, expected.getvalue(), change)


class Inlining(Case):
    SOURCE = """\
        def _share(total, among):
            return total // among

        def _half_share(among):
            return _share(100, among) // 2

        def main():
            for among in range(2, -1, -1):
                print(_half_share(among))

        main()
        """

    def test_only_a_hot_call_is_inlined(self):
        for target in TARGETS:
            self.assertIn("// _half_share(), inlined", self.text(self.SOURCE, target))
            cold = self.SOURCE.replace("for among in range(2, -1, -1):", "if (among := len('ab')):")
            self.assertNotIn("inlined", self.text(cold, target))

    def test_a_longer_function_is_inlined_only_in_an_inner_loop(self):
        steps = "".join(f"    print(n, {step})\n" for step in range(4))
        source = (
            "def _grade(n):\n    if n > 1:\n        if n == 3:\n            return 7\n"
            f"        print('big')\n{steps}    return n\n"
            "for _ in range(2):\n    for k in (1, 2, 3):\n        print(_grade(k))\n"
        )
        lines = [[f"{n} {step}" for step in range(4)] + [str(n)] for n in (1, 2)]
        expected = [*lines[0], "big", *lines[1], "7"] * 2
        for target in TARGETS:
            self.assertIn("// _grade(), inlined", self.text(source, target))
            self.assertEqual(run(source, "--target", target).stdout.splitlines(), expected)
            outer = source.replace("for _ in range(2):", "if True:")
            self.assertNotIn("inlined", self.text(outer, target))

    def test_a_traceback_has_the_inlined_frames(self):
        for target in TARGETS:
            result = run(textwrap.dedent(self.SOURCE), "--target", target)
            self.assertEqual(result.stdout, "25\n50\n")
            self.assertIn(
                '  File "main.py", line 9, in main\n'
                '  File "main.py", line 5, in _half_share\n'
                '  File "main.py", line 2, in _share\n'
                "ZeroDivisionError",
                result.stderr,
            )


class Aggregates(Case):
    def test_an_object_that_is_only_taken_apart_is_not_made(self):
        source = """
            class Vector:
                def __init__(self, x, y):
                    self.x = x
                    self.y = y

                def __add__(self, other):
                    return Vector(self.x + other.x, self.y + other.y)

            def reach(steps: int):
                total = 0
                for step in range(steps):
                    end = Vector(step, 1) + Vector(2, step)
                    total += end.x * end.y
                return total
            """
        for target in TARGETS:
            self.assertNotRegex(self.text(source, target), r"record\(|new Vector")

    def test_a_list_that_stays_local_is_a_plain_ds_list(self):
        source = """
            def count_odd(limit: int):
                odd = [n for n in range(limit) if n % 2]
                return len(odd)
            """
        text = self.text(source, "classic")
        self.assertIn("var odd = ds_list_create();", text)
        self.assertIn("ds_list_destroy(odd);", text)


class Hoisting(Case):
    def test_a_length_is_read_once_unless_the_list_may_grow(self):
        source = """
            def _copy(items, target):
                for item in items:
                    if item < 3:
                        target.append(item + 1)

            def _doubled(items):
                return [item * 2 for item in items]

            numbers = [1]
            _copy(numbers, numbers)
            print(_doubled(numbers))
            """
        for target in TARGETS:
            self.assertEqual(run(textwrap.dedent(source), "--target", target).stdout, "[2, 4, 6]\n")
            tests = re.findall(r"< (?:ds_list_size|array_length)\(", self.text(source, target))
            self.assertEqual(len(tests), 1)

    def test_a_read_that_the_loop_may_not_make_stays_in_it(self):
        source = """
            def total(items, turns):
                result = 0
                for _ in range(turns):
                    if items is not None:
                        result += len(items) + items[0]
                return result

            for items in (None, [4]):
                print(total(items, 2))
            """
        for target in TARGETS:
            self.assertEqual(run(textwrap.dedent(source), "--target", target).stdout, "0\n10\n")


if __name__ == "__main__":
    unittest.main()
