"""Classic frees what a program no longer needs, and nothing else."""

import ast
import json
import os
import unittest
from pathlib import Path

from command import pygml

PROGRAMS = Path(__file__).resolve().parents[2] / "fixtures" / "programs"

# The structures that the runtime keeps for itself, with some room.
RUNTIME_STRUCTURES = 40


def run(source, name="main.py"):
    return pygml("run", source, "--target", "classic", "--stats", name=name)


def statistics(result):
    return json.loads(result.stderr.splitlines()[-1])


def source_of(name):
    return (PROGRAMS / "memory" / name).read_text(encoding="utf-8")


class CollectEverywhere(ast.NodeTransformer):
    """Collects after each statement of the module's own code."""

    def visit(self, node):
        if not isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.expr)):
            self.generic_visit(node)
        is_first = isinstance(node, ast.ImportFrom) and node.module == "__future__"
        if not isinstance(node, ast.stmt) or is_first:
            return node
        return [node, *ast.parse("gc.collect()").body]


def with_collections(source):
    module = ast.parse(source)
    if ast.get_docstring(module) is not None:
        del module.body[0]
    module = CollectEverywhere().visit(module)
    first = sum(getattr(statement, "module", "") == "__future__" for statement in module.body)
    module.body.insert(first, ast.parse("import gc").body[0])
    return ast.unparse(module)


class Freeing(unittest.TestCase):
    def assert_peak(self, source, most):
        result = run(source)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertLess(statistics(result)["peak_structures"], most)
        return result.stdout

    def test_temporaries_need_no_collector(self):
        self.assert_peak(source_of("temporaries.py"), RUNTIME_STRUCTURES)

    def test_cycles_are_collected(self):
        self.assert_peak(source_of("cycles.py"), RUNTIME_STRUCTURES)

    def test_a_display_that_nothing_reads_is_freed(self):
        source = """
def first_column(n):
    [n, 2]
    cells = [(1, n), (3, 4)]
    return sum(cell[0] for cell in cells)

print(sum(first_column(n) for n in range(500)))
"""
        self.assertEqual(self.assert_peak(source, RUNTIME_STRUCTURES), "2000\n")

    def test_a_long_loop_stays_small(self):
        source = source_of("short_lived.py").replace("TURNS = 2000", "TURNS = 100_000")
        self.assertEqual(self.assert_peak(source, 2000), "299995\n")


class Keeping(unittest.TestCase):
    LIBRARY = """
import gm

def make(size: int):
    return [[n] for n in range(size)]

def last(rows):
    return rows[-1][0]

def last_after_collecting(rows):
    fresh = make(3)
    gm.gml("py_collect()")
    return last(rows) + last(fresh)
"""

    def run_gml(self, code):
        built = pygml("build", self.LIBRARY, "--target", "classic")
        self.assertEqual(built.returncode, 0, built.stderr)
        return run(f"#define caller\n{code}\n{built.stdout}", "game.gml")

    def test_a_value_is_kept_until_each_keep_is_released(self):
        kept = """var rows = py_keep(py_keep(make(100)));
            py_release(rows); py_collect(); make(5); show_debug_message(string(last(rows)));"""
        result = self.run_gml(kept)
        self.assertEqual(result.stdout, "99\n", result.stderr)
        self.assertGreater(statistics(result)["live_structures"], 100)
        released = self.run_gml(kept + "py_release(rows); py_collect();")
        self.assertLess(statistics(released)["live_structures"], RUNTIME_STRUCTURES)

    def test_a_freed_value_is_an_error_and_not_another_list(self):
        result = self.run_gml("var rows = make(2); py_collect(); make(9); last(rows);")
        self.assertEqual(result.returncode, 3)
        self.assertIn("py_keep", result.stderr)

    def test_nothing_is_collected_under_a_python_function(self):
        result = self.run_gml("show_debug_message(string(last_after_collecting(make(5))));")
        self.assertEqual(result.stdout, "6\n", result.stderr)


class Collecting(unittest.TestCase):
    def test_a_collection_at_every_point_changes_nothing(self):
        groups = os.environ.get("PYGML_GROUPS", "core language").split()
        paths = sorted(path for group in groups for path in (PROGRAMS / group).glob("*.py"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(program=path.stem):
                source = path.read_text(encoding="utf-8")
                plain, collected = run(source), run(with_collections(source))
                self.assertEqual(collected.stdout, plain.stdout, collected.stderr)
                self.assertEqual(collected.returncode, plain.returncode, collected.stderr)


if __name__ == "__main__":
    unittest.main()
