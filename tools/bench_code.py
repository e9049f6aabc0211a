"""Counts the operations of generated code against those of GML written directly."""

import ast
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench_table import FIXTURES, PROGRAMS, PYGML, TARGETS, print_row

MORE_PROGRAMS = sorted(FIXTURES.glob("bench/more/*/main.py"))
UNTUNED_PROGRAMS = sorted(FIXTURES.glob("bench/untuned/*/main.py"))
MEAN_GOALS = {"classic": 1.6, "modern": 1.25}


class HintRemover(ast.NodeTransformer):
    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """A dataclass's annotations are its fields, so they stay."""
        node.body = [
            part if node.decorator_list and isinstance(part, ast.AnnAssign) else self.visit(part)
            for part in node.body
        ]
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:
            return node
        return ast.copy_location(ast.Assign([node.target], node.value), node)


def count_operations(program: Path, target: str, expected: Path) -> int:
    command: list[str | Path] = [PYGML, "run", program, "--target", target, "--stats"]
    done = subprocess.run(command, capture_output=True)
    if done.returncode or done.stdout != expected.read_bytes():
        sys.exit(f"{program} goes wrong on {target}:\n{done.stderr[:2000].decode()}")
    return int(json.loads(done.stderr.splitlines()[-1])["ops"])


@dataclass
class Counts:
    generated: int
    without_hints: int
    with_entries: int
    twin: int


def count_program(main: Path, target: str) -> Counts:
    expected = main.with_name("expected.out")
    with tempfile.TemporaryDirectory() as folder:
        bare = Path(folder, main.name)
        bare.write_text(ast.unparse(HintRemover().visit(ast.parse(main.read_bytes()))), "utf-8")
        # `run` lets no GML call the program, where a build of loose files has to allow for that.
        built, loose = Path(folder, "built.gml"), Path(folder, "loose.py")
        loose.write_bytes(main.read_bytes().replace(b'__name__ == "__main__"', b"True"))
        command: list[str | Path] = [PYGML, "build", loose, "--target", target, "-o", built]
        subprocess.run(command, capture_output=True, check=True)
        paths = [main, bare, built, main.with_name(f"{target}.gml")]
        return Counts(*(count_operations(path, target, expected) for path in paths))


def print_means(measure: str, ratios: dict[str, list[float]]) -> None:
    means = {target: statistics.geometric_mean(ratios[target]) for target in TARGETS}
    is_met = all(means[target] <= MEAN_GOALS[target] for target in TARGETS)
    goal = ", ".join(str(MEAN_GOALS[target]) for target in TARGETS)
    print_row(measure, [f"{means[target]:.2f}" for target in TARGETS], goal, is_met)


def measure_group(title: str, programs: list[Path]) -> None:
    print_row(title, TARGETS, "at most")
    ratios: dict[str, list[float]] = {target: [] for target in TARGETS}
    bare_ratios: dict[str, list[float]] = {target: [] for target in TARGETS}
    open_ratios: dict[str, list[float]] = {target: [] for target in TARGETS}
    limits = ", ".join(str(2 * MEAN_GOALS[target]) for target in TARGETS)
    for main in programs:
        cells = []
        for target in TARGETS:
            counts = count_program(main, target)
            ratios[target].append(counts.generated / counts.twin)
            bare_ratios[target].append(counts.without_hints / counts.twin)
            open_ratios[target].append(counts.with_entries / counts.twin)
            cells.append(f"{counts.generated} / {counts.twin} = {ratios[target][-1]:.2f}")
        is_met = all(ratios[target][-1] <= 2 * MEAN_GOALS[target] for target in TARGETS)
        print_row(f"  {main.parent.name}", cells, limits, is_met)
    print_means("  geometric mean", ratios)
    print_means("  the same with all type hints removed", bare_ratios)
    print_means("  the same if GML may call every function", open_ratios)


def measure_code() -> None:
    measure_group("operations, generated / written directly", PROGRAMS)
    measure_group("the same for the second group", MORE_PROGRAMS)
    measure_group("the same for the untuned group", UNTUNED_PROGRAMS)
