"""The corners of the syntax: what is accepted, and how the rest is refused."""

import csv
import re
import sys
import unittest
from pathlib import Path

from cases import INVALID, VALID
from harness import disagreement, parse_files, parse_sources

INVALID_FILES = Path(__file__).parents[2] / "fixtures" / "invalid"

# Each is one mistake, with words that its report must hold.
REMEDIES = {
    "if a && b:\n    c": "write `and`",
    "a = b || c": "write `or`",
    "if !a: b": "write `not`",
    "a++": "+= 1",
    "f(a--)": "-= 1",
    "a === b": "write `==`",
    "a = b ? c : d": "a if condition else b",
    "a = b mod 2": "write `%`",
    "a = $FF": "0xFF",
    "a = new Enemy()": "call the class",
    "if (a) {\n    b = 1;\n} else {\n    b = 2;\n}": "no braces",
    "if a:\n    b\nelse if c:\n    d\nelse:\n    e": "write `elif`",
    "if a = 1:\n    b": "write `==`",
    "if a\n    b\nelse:\n    c": "expected `:`",
    "for (i = 0; i < 3; i++) {\n    a()\n}": "range(count)",
    "repeat (3) {\n    a()\n}": "range(count)",
    "switch (a) {\n    case 1: break;\n}": "match value",
    "// don't do this": "with `#`",
    "hp = 3 // starting health": "with `#`",
    "/* it's\n   long */": "with `#`",
    "var a = 1;": "remove `var`",
    "global.score = 1": "top of a module",
    "function f(a) {\n    return a;\n}": "def name",
    "function f(a):\n    return a": "def name",
    "print(“hello”)": "curly quotes",
    "print 'a'": "print(...)",
    "a = 'C:\\Users'": "put `r` before",
    "a = [\n    f(1)\n    f(2),\n]": "missing comma",
    "print('a)\nb = 1": "closing quote",
    "class = 1": "keyword cannot be a name",
    "from __future__ import anotations": "did you mean `annotations`",
    "match a:\n case IDLE: b\n case RUN: c": "dotted name",
    "if a:\n    b\n  c\n  d\n    e": "matches no enclosing block",
    "if a:\n    b\n\tc\n\td": "tabs and spaces",
}

MANY_MISTAKES = """\
a = (1, 2
b = a && 3
def f(x, x):
    count++
    break
    return x
class C
    def g(self):
        return 0777
      y = 1
print "done"
return
"""


def without_places(tree):
    return re.sub(r"@\S+ ", "", tree).strip()


@unittest.skipUnless(sys.version_info[:2] == (3, 11), "the reference is CPython 3.11")
class AgainstCPython(unittest.TestCase):
    def check(self, sources, *, is_valid):
        for source, result in zip(sources, parse_sources(sources), strict=True):
            with self.subTest(source):
                self.assertIsNone(disagreement(source, result, same_line=True))
                self.assertEqual(len(result.errors), 0 if is_valid else 1, result.errors)

    def test_valid_code_gives_the_same_tree(self):
        self.check(VALID, is_valid=True)

    def test_invalid_code_gets_one_report_at_the_same_line(self):
        self.check(INVALID, is_valid=False)


class Reports(unittest.TestCase):
    def test_invalid_files(self):
        rows = (INVALID_FILES / "lines.tsv").read_text().splitlines()[1:]
        lines = {name: int(line) for name, line in csv.reader(rows, delimiter="\t")}
        paths = sorted(INVALID_FILES.glob("*.py"))
        self.assertEqual({path.name for path in paths}, set(lines))
        for path, result in zip(paths, parse_files(paths), strict=True):
            with self.subTest(path.name):
                self.assertEqual([error.line for error in result.errors], [lines[path.name]])

    def test_remedies(self):
        for (source, words), result in zip(REMEDIES.items(), parse_sources(REMEDIES), strict=True):
            with self.subTest(source):
                self.assertEqual(len(result.errors), 1, result.errors)
                self.assertIn(words, result.errors[0].text)

    def test_one_run_finds_every_mistake(self):
        [result] = parse_sources([MANY_MISTAKES])
        self.assertEqual([error.line for error in result.errors], [1, 2, 3, 4, 5, 7, 9, 10, 11, 12])


class NewerSyntax(unittest.TestCase):
    def test_trees(self):
        trees = {
            "type A[T] = b[T]": "[ TypeAlias 1 Name A - Subscript Name b Name T 1 ]",
            "def f[T: (a, b) = c, *U, **V](): pass": (
                "[ FunctionDef 1 f [ ] [ Pass 1 ] [ ] - [ T U V ] ]"
            ),
            "class A[T](B): pass": "[ ClassDef 1 A [ Name B ] [ ] [ Pass 1 ] [ ] [ T ] ]",
            'f"{a["\\n"]}"': (
                "[ Expr 1 JoinedStr [ FormattedValue Subscript Name a str x0a -1 - ] ]"
            ),
        }
        for (source, tree), result in zip(trees.items(), parse_sources(trees), strict=True):
            with self.subTest(source):
                self.assertEqual(without_places(result.tree), tree)

    def test_mistakes(self):
        sources = [
            "type A",
            "type A = b, c",
            "def f[](): pass",
            "class A[T, T]: pass",
            "class A[*]: 0",
        ]
        for source, result in zip(sources, parse_sources(sources), strict=True):
            with self.subTest(source):
                self.assertEqual(len(result.errors), 1)


if __name__ == "__main__":
    unittest.main()
