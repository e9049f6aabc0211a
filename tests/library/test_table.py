"""The table in docs/library.md must agree with the library, with CPython and with the compiler."""

import ast
import importlib
import re
import unittest

from cli_case import ROOT, CliCase

LIBRARY = ROOT / "runtime-gml" / "python" / "library"
THE_REST = "all the rest"


def documented():
    """Each module's two cells: what it has, and what it lacks."""
    section = (ROOT / "docs" / "library.md").read_text().split("\n## ")[1]
    rows = re.findall(r"^\| `([\w.]+)` \|(.*)\|(.*)\|$", section, re.MULTILINE)
    return {module: (has.strip(), lacks.strip()) for module, has, lacks in rows}


def names_in(cell):
    return set(" ".join(re.findall(r"`([^`]*)`", cell)).split())


def offered():
    """The `__all__` of each public module."""
    found = {}
    for path in LIBRARY.rglob("*.py"):
        parts = [
            part for part in path.relative_to(LIBRARY).with_suffix("").parts if part != "__init__"
        ]
        for node in ast.parse(path.read_text()).body:
            is_list = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"
            if is_list and parts[0] != "gm":
                found[".".join(parts)] = set(ast.literal_eval(node.value))
    return found


def public_in_cpython(name):
    module = importlib.import_module(name)
    return set(getattr(module, "__all__", None) or [key for key in dir(module) if key[0] != "_"])


class TableTest(CliCase):
    def test_the_table_lists_what_each_module_has_and_lacks(self):
        table, library = documented(), offered()
        self.assertEqual(sorted(table), sorted(library))
        for module, (has, lacks) in table.items():
            with self.subTest(module):
                self.assertEqual(names_in(has), library[module])
                absent = public_in_cpython(module) - library[module]
                if lacks == THE_REST:
                    self.assertTrue(absent)
                else:
                    self.assertEqual(names_in(lacks), absent)

    def test_every_name_is_used_by_a_differential_test(self):
        programs = (ROOT / "fixtures" / "programs" / "modules").rglob("*.py")
        texts = [path.read_text() for path in programs]
        for module, names in offered().items():
            imports = re.compile(rf"^(from|import) {module.partition('.')[0]}\b", re.MULTILINE)
            words = {
                word for text in texts if imports.search(text) for word in re.findall(r"\w+", text)
            }
            self.assertEqual(names - words, set(), module)

    def test_what_a_module_has_can_be_imported(self):
        lines = [f"from {module} import {', '.join(names)}" for module, names in offered().items()]
        self.write("main.py", "\n".join(sorted(lines, key=lambda line: "__future__" not in line)))
        self.assertEqual(self.pygml("check", "main.py").stderr, "")

    def test_what_a_module_lacks_is_refused_by_name(self):
        for module, (_, lacks) in documented().items():
            if module == "__future__":
                continue
            for name in sorted(names_in(lacks))[:2]:
                self.write("main.py", f"from {module} import {name}\n")
                errors = self.pygml("check", "main.py", status=1).stderr
                self.assertIn(f"`{module}` has no `{name}`", errors)


if __name__ == "__main__":
    unittest.main()
