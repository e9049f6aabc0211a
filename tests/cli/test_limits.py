"""Programs that are large in one way: they work, or are refused with the limit."""

import contextlib
import io
import unittest

from cli_case import TARGETS, CliCase


def nested_blocks(depth, headings):
    lines = [" " * level + headings[level % len(headings)] for level in range(1, depth + 1)]
    return "def f(n):\n" + "\n".join(lines) + "\n" + " " * (depth + 1) + "print(n)\nf(1)\n"


def joined(separator, form, count):
    return separator.join(form.format(n) for n in range(count))


class LargePrograms(CliCase):
    def assert_as_cpython(self, source):
        with contextlib.redirect_stdout(io.StringIO()) as expected:
            exec(source, {})
        self.write("large.py", source)
        for target in TARGETS:
            with self.subTest(target):
                done = self.pygml("run", "large.py", "--target", target)
                self.assertEqual(done.stdout, expected.getvalue())

    def test_a_list_of_10000(self):
        self.assert_as_cpython(f"a = [{joined(', ', '{}', 10_000)}]\nprint(sum(a), a[-1])")

    def test_a_tuple_and_a_set_of_10000(self):
        items = joined(", ", "{}", 10_000)
        self.assert_as_cpython(f"a = ({items})\nb = {{{items}}}\nprint(a[-1], len(b))")

    def test_a_dict_of_10000(self):
        items = joined(", ", "'k{0}': {0}", 10_000)
        self.assert_as_cpython(f"a = {{{items}}}\nprint(len(a), a['k9999'])")

    def test_a_table_of_10000_cells(self):
        rows = joined(", ", "[" + joined(", ", "({{0}}, '{}')", 50) + "]", 100)
        self.assert_as_cpython(f"a = [{rows}]\nprint(a[99][49])")

    def test_more_items_than_a_classic_array_holds(self):
        self.assert_as_cpython("a = list(range(40000))\nb = tuple(a)\nprint(a[-1], b[-1], len(b))")

    def test_a_long_string(self):
        self.assert_as_cpython(f"a = {joined(chr(10), 'line {}', 10_000)!r}\nprint(len(a), a[-9:])")

    def test_1000_branches(self):
        branches = joined("", "    elif n == {0}:\n        r = {0} + n\n", 1000)
        source = f"def f(n):\n    if n < 0:\n        r = 0\n{branches}    else:\n        r = -1\n"
        self.assert_as_cpython(source + "    return r\nprint(f(0), f(999), f(1000))")

    def test_1000_branches_whose_tests_need_statements(self):
        branches = joined("", "    elif a.pop() == {0} or a[-1] < 0:\n        print({0})\n", 1000)
        source = f"def f(a):\n    if not a:\n        pass\n{branches}"
        self.assert_as_cpython(source + "try:\n    f([999] * 1001)\nexcept IndexError:\n    pass")

    def test_1000_terms(self):
        for separator, form in [(" + ", "n * {}"), (" + ", "str({})[0]"), (" or ", "n == -{}")]:
            self.assert_as_cpython(
                f"def f(n):\n    return {joined(separator, form, 1000)}\nprint(f(2))"
            )

    def test_1000_functions(self):
        functions = "".join(f"def f{n}(a):\n    return f{n + 1}(a) + 1\n" for n in range(1000))
        self.assert_as_cpython(functions + "def f1000(a):\n    return a\nprint(f500(1))")

    def test_40_parameters(self):
        names, values = joined(", ", "a{}", 40), joined(", ", "{}", 40)
        self.assert_as_cpython(
            f"def f({names}):\n    return [{names}]\nprint(f({values}), [f][0]({values}))"
        )

    def test_deep_brackets(self):
        self.assert_as_cpython(f"n = 1\nprint({'[' * 90}n{']' * 90}, {'-(n + ' * 90}n{')' * 90})")

    def test_deep_blocks(self):
        self.assert_as_cpython(nested_blocks(90, ["if n:"]))
        self.assert_as_cpython(nested_blocks(20, ["for i in range(n):", "for j in [n]:"]))

    def test_deep_finally(self):
        body = "return n"
        for level in range(15):
            inner = body.replace("\n", "\n ")
            body = f"try:\n {inner}\nfinally:\n print({level})"
        self.assert_as_cpython("def f(n):\n " + body.replace("\n", "\n ") + "\nprint(f(7))")

    def test_deep_closures(self):
        self.assert_as_cpython(
            f"f = {joined(' ', 'lambda a{}:', 40)} a0 + a39\nprint(f{'(2)' * 40})"
        )

    def test_a_type_that_grows_without_end(self):
        self.assert_as_cpython(
            "def wrap(a, n):\n    return wrap([(a, a)], n - 1) if n else a\n"
            "b = 1\nfor _ in range(3):\n    b = {'k': [b]}\nprint(wrap(1, 2), b)"
        )

    def test_endless_recursion(self):
        self.assert_as_cpython(
            "def direct(n): return direct(n + 1) + 1\n"
            "def ping(n): return pong(n)\n"
            "def pong(n): return [ping][0](n)\n"
            "def numbers(n): yield from numbers(n)\n"
            "class Loop:\n"
            "    def __init__(self, n): self.n = n\n"
            "    def __repr__(self): return repr([self])\n"
            "    @property\n"
            "    def again(self): return self.again\n"
            "def compare(n):\n"
            "    a, b = [], []\n"
            "    a.append(a), b.append(b)\n"
            "    return a == b\n"
            "for start in (direct, ping, lambda n: list(numbers(n)), lambda n: repr(Loop(n)),\n"
            "              lambda n: Loop(n).again, compare):\n"
            "    try:\n        start(0)\n    except RecursionError:\n        print('caught')\n"
        )

    def test_uncaught_recursion(self):
        self.write("a.py", "def f(n):\n    return f(n + 1) + 1\nf(0)\n")
        for target in TARGETS:
            errors = self.pygml("run", "a.py", "--target", target, status=3).stderr
            self.assertIn("RecursionError", errors.splitlines()[-1])
            self.assertLess(len(errors.splitlines()), 200)

    def test_constants_too_large_to_fold(self):
        self.write("a.py", "def f():\n    return 'ab' * 10**12, [0] * 10**12, 1.5 ** 10**12\n")
        self.assertLess(len(self.pygml("a.py").stdout), 200_000)

    def test_just_inside_the_depth_limit(self):
        for expression in [
            "n" + " + n" * 2_900,
            "-" * 2_900 + "n",
            "0 if n < 0 else " * 2_900 + "n",
        ]:
            self.write("a.py", f"def f(n):\n    return {expression}\nprint(f(1) > 0)\n")
            self.assertEqual(self.pygml("run", "a.py").stdout, "True\n")

    def test_beyond_a_limit(self):
        for source in ["a = " + "1 + " * 20_000 + "1", "[" * 5_000 + "]" * 5_000, "#" * (17 << 20)]:
            self.write("a.py", source)
            self.assertIn("error[E0116]", self.pygml("a.py", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
