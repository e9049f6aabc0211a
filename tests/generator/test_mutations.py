"""Damaged programs go through the whole compiler: each is refused, or gives GML that compiles.

MUTATION_SEEDS=FIRST:END chooses a different or a longer run.
"""

import ast
import copy
import os
import random
import subprocess
import tempfile
import unittest
import warnings
from pathlib import Path

from programs import make_program

ROOT = Path(__file__).resolve().parents[2]
PYGML = os.path.abspath(os.environ.get("PYGML_PROGRAM", ROOT / "build" / "pygml"))
SAMPLES = sorted(
    path for path in (ROOT / "fixtures" / "programs").glob("*/*.py") if path.stat().st_size < 6000
)
SPARE_EXPRESSIONS = """
None; ...; 0; -1.5; 'a'; b'a'; (); []; {}; int; object; type; print; len; super(); range; self
__name__; lambda: 0; (yield); list[int]; ValueError; NotImplemented; isinstance(); x.y; *x
""".replace("\n", ";").strip(";")


def places_of(tree, kind):
    """Each is a list and an index, or a node's fields and a name."""
    for node in ast.walk(tree):
        for name, value in ast.iter_fields(node):
            if isinstance(value, kind):
                yield vars(node), name
            elif isinstance(value, list):
                yield from ((value, i) for i, item in enumerate(value) if isinstance(item, kind))


def mutate(tree, chooser):
    """Puts one node in the place of another, or drops or adds an item of a list."""
    kind = chooser.choice([ast.expr, ast.expr, ast.expr, ast.stmt])
    places = list(places_of(tree, kind))
    if not places:
        return
    (holder, key), (other_holder, other_key) = chooser.choices(places, k=2)
    other = copy.deepcopy(other_holder[other_key])
    if kind is ast.expr and chooser.random() < 0.3:
        other = chooser.choice(ast.parse(SPARE_EXPRESSIONS).body).value
    if isinstance(holder, list) and chooser.random() < 0.4:
        holder[key : key + 1] = chooser.choice([[], [other, holder[key]]])
    else:
        holder[key] = other


def is_valid(source):
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "mutant", "exec")
    except SyntaxError:
        return False
    return True


def make_mutant(seed):
    """Mostly valid Python, since the front end has its own test of the rest."""
    chooser = random.Random(seed)
    source = chooser.choice(SAMPLES).read_text("utf-8") if seed % 3 else make_program(seed)
    for _ in range(chooser.choice((2, 6, 12))):
        tree = ast.parse(source)
        mutate(tree, chooser)
        try:
            changed = ast.unparse(tree)
        except (ValueError, IndexError, AttributeError):  # not a tree that any text gives
            continue
        if is_valid(changed):
            source = changed
        elif chooser.random() < 0.05:
            return changed
    return source


class Mutations(unittest.TestCase):
    def test_nothing_crashes(self):
        first, end = map(int, os.environ.get("MUTATION_SEEDS", "0:30").split(":"))
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "mutant.py")
        compiled = 0
        for seed in range(first, end):
            source = make_mutant(seed)
            path.write_text(source, "utf-8")
            target = ("classic", "modern")[seed % 2]
            # The runner compiles all of the GML before the limit stops it.
            command = [PYGML, "run", path, "--target", target, "--max-ops=1"]
            with self.subTest(seed=seed):
                done = subprocess.run(command, capture_output=True, timeout=120)
                errors = done.stderr.decode(errors="replace")
                if done.returncode == 1:
                    self.assertIn("error[E", errors)
                    continue
                if done.returncode:
                    self.assertIn("ran past the limit", errors)
                self.assertTrue(is_valid(source), "CPython refuses it")
                compiled += 1
        print(f"{compiled} of {end - first} mutants were compiled")
        self.assertGreater(compiled, (end - first) / 4)


if __name__ == "__main__":
    unittest.main()
