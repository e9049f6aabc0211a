"""Every GML built-in that pygml writes by itself has been read against its target's manual.

built_ins.tsv records the reading: for each target the numbers of arguments (`*` where the compiler
decides, `-` for a variable or a constant), and the assumptions that go beyond the manual.

Before you add a row, read the name's page in the manual of Studio 1.4 or of 2022 LTS: its
arguments, its edges, its result, and its notes on HTML5 and YYC. What you need beyond that goes
into docs/targets.md and `pygml selftest`.
"""

import ast
import csv
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RUNTIME = ROOT / "runtime-gml"
TARGETS = ["classic", "modern"]
COMMENT_OR_STRING = re.compile(r"//.*|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])*'")
NAME = re.compile(r"(?<![\w.$%])([A-Za-z]\w*)(\(?)")
# Tables of what a user's Python may name, which the user answers for.
LISTS_OF_NAMES = {"traits.c", "events.c", "defaults.c", "results.c"}


def read_table(path):
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["name"]: row for row in rows}


def count_arguments(text):
    """From just after a call's bracket. `*` is any number, and None a call that is cut short."""
    depth = commas = 0
    for index, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        commas += character == "," and depth == 0
        if depth < 0:
            return "*" if re.search(r"\$\*|%s$", text[:index]) else str(commas + (index > 0))
    return None


def uses_in(gml, target):
    """Pairs of a built-in and its number of arguments, or `-` if it is no function."""
    code = COMMENT_OR_STRING.sub('""', gml)
    for match in NAME.finditer(code):
        name, kind = match[1], API[target].get(match[1], {}).get("kind")
        if kind == "function" and match[2]:
            if count := count_arguments(code[match.end() :]):
                yield name, count
        elif kind and kind not in ("function", "keyword"):
            yield re.sub(r"^argument\d+$", "argument0", name), "-"


def natives(target):
    for path in (RUNTIME / "python").rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(text if "@native" in text else "")):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "native":
                values = node.args + [word.value for word in node.keywords if word.arg == target]
                yield from (value.value for value in values)


def runtime_uses(target):
    kernel = [path.read_text(encoding="utf-8") for path in (RUNTIME / target).glob("*.gml")]
    return [use for gml in [*kernel, *natives(target)] for use in uses_in(gml, target)]


def compiler_uses():
    """The C's strings do not say which target they are for, nor which of them are prose."""
    for stage in ("lowering", "ranges", "emitter"):
        for path in (ROOT / "src" / stage).rglob("*.[ch]"):
            text = "" if path.name in LISTS_OF_NAMES else path.read_text(encoding="utf-8")
            joined = re.sub(r'" [A-Z_]+ "', "MACRO", text)
            for token in COMMENT_OR_STRING.findall(joined):
                gml = re.sub(r"`.*?`|\\n|\w+\(\):", " ", token[1:-1]).replace('\\"', '"')
                uses = {use for target in TARGETS for use in uses_in(gml, target)}
                if token[0] == '"':
                    yield from (
                        (name, count) for name, count in uses if count != "-" or "_" in name
                    )


API = {target: read_table(RUNTIME / "api" / f"{target}.tsv") for target in TARGETS}
READ = read_table(Path(__file__).with_name("built_ins.tsv"))


def was_read(name, count, target):
    return name in READ and count in READ[name][target].split()


class BuiltInTest(unittest.TestCase):
    def test_the_runtime_uses_only_what_was_read_for_its_target(self):
        for target in TARGETS:
            unread = {use for use in runtime_uses(target) if not was_read(*use, target)}
            self.assertEqual(unread, set(), f"on {target}. {__doc__}")

    def test_the_compiler_writes_only_what_was_read(self):
        uses = set(compiler_uses())
        unread = {use for use in uses if not any(was_read(*use, target) for target in TARGETS)}
        self.assertEqual(unread, set(), __doc__)

    def test_what_was_read_exists(self):
        for name, row in READ.items():
            for target in TARGETS:
                self.assertTrue(row[target] == "no" or name in API[target], f"{name} on {target}")

    def test_its_assumptions_are_listed(self):
        page = (ROOT / "docs" / "targets.md").read_text(encoding="utf-8")
        for name, row in READ.items():
            for assumption in row["assumes"].strip("-").split():
                self.assertIn(f"\n| `{assumption}` |", page, name)


if __name__ == "__main__":
    unittest.main()
