"""Measures the generated code against GML written directly, and the compiler against CPython's.

Operation counts are the same on every run. Times are CPU times, the least of a few runs.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYGML = ROOT / "build" / "pygml"
FIXTURES = ROOT / "fixtures"
TARGETS = ["classic", "modern"]


@dataclass
class Run:
    output: bytes
    errors: bytes
    seconds: float
    megabytes: float


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: str | Path) -> Run:
    """Through GNU time, as a direct child's peak memory would include this process's."""
    start = children_seconds()
    done = subprocess.run(["time", "--format=%M", *command], capture_output=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr[:2000].decode()}")
    errors, _, kilobytes = done.stderr.rstrip().rpartition(b"\n")
    return Run(done.stdout, errors, children_seconds() - start, int(kilobytes) / 1024)


def fastest(*command: str | Path, times: int = 3) -> Run:
    return min((run(*command) for _ in range(times)), key=lambda result: result.seconds)


def print_row(measure: str, *cells: str) -> None:
    print(f"{measure:44}" + "".join(f"{cell:>28}" for cell in cells), flush=True)


def count_operations(program: Path, target: str) -> int:
    result = run(PYGML, "run", program, "--target", target, "--stats")
    if result.output != (program.parent / "expected.out").read_bytes():
        sys.exit(f"{program} prints the wrong output on {target}")
    return int(json.loads(result.errors.splitlines()[-1])["ops"])


def measure_code() -> None:
    print_row("operations, generated / written directly", *TARGETS)
    ratios: dict[str, list[float]] = {target: [] for target in TARGETS}
    for main in sorted(FIXTURES.glob("bench/*/main.py")):
        cells = []
        for target in TARGETS:
            ours = count_operations(main, target)
            twin = count_operations(main.with_name(f"{target}.gml"), target)
            ratios[target].append(ours / twin)
            cells.append(f"{ours} / {twin} = {ours / twin:.2f}")
        print_row(f"  {main.parent.name}", *cells)
    print_row("  geometric mean", *(f"{statistics.geometric_mean(r):.2f}" for r in ratios.values()))


def many_modules(lines: int) -> list[str]:
    """Copies of the benchmarks and the core test programs."""
    paths = [*FIXTURES.glob("bench/*/main.py"), *FIXTURES.glob("programs/core/*.py")]
    texts = [path.read_text("utf-8") for path in sorted(paths)]
    modules: list[str] = []
    while lines > 0:
        modules.append(texts[len(modules) % len(texts)])
        lines -= modules[-1].count("\n")
    return modules


def long_function(lines: int) -> list[str]:
    body = "".join(f"    if a > {i}:\n        a = a * 3 - {i}\n" for i in range(lines // 2))
    return [f"def long(a):\n{body}    return a\n"]


def long_literal(lines: int) -> list[str]:
    return ["TABLE = [\n" + "".join(f"    ({i}, 'n{i}'),\n" for i in range(lines)) + "]\n"]


def call_chain(lines: int) -> list[str]:
    links = [f"def _f{i + 1}(a):\n    return _f{i}(a) + 1\n" for i in range(lines // 2)]
    return ["def _f0(a):\n    return a\n" + "".join(links) + f"print(_f{len(links)}(1))\n"]


def build(modules: list[str]) -> list[Run]:
    """One run for each target."""
    with tempfile.TemporaryDirectory() as folder:
        for index, text in enumerate(modules):
            Path(folder, f"module{index}.py").write_text(text, "utf-8")
        return [fastest(PYGML, "build", folder, "--target", target) for target in TARGETS]


def cpython_seconds(modules: list[str]) -> float:
    start = time.process_time()
    for text in modules:
        compile(text, "module.py", "exec")
    return time.process_time() - start


def measure_growth(shape: Callable[[int], list[str]], lines: int) -> None:
    pairs = zip(build(shape(lines)), build(shape(10 * lines)), strict=True)
    cells = [f"{b.seconds / a.seconds:.1f}, {b.megabytes / a.megabytes:.1f}" for a, b in pairs]
    print_row(f"  {shape.__name__.replace('_', ' ')}, from {lines:,} lines", *cells)


def measure_compiler() -> None:
    print_row("the compiler", *TARGETS)
    hello = [
        result.output.partition(b"// pygml runtime\n")[2] for result in build(['print("hello")'])
    ]
    print_row('  lines of runtime for print("hello")', *(str(len(h.splitlines())) for h in hello))

    empty = fastest(sys.executable, "-c", "pass", times=10).seconds
    vectors = FIXTURES / "examples" / "vectors.py"
    times = [fastest(PYGML, vectors, "--target", target, times=10).seconds for target in TARGETS]
    print_row(
        "  vectors.py / python -c pass", *(f"{t * 1e3:.1f} / {empty * 1e3:.1f} ms" for t in times)
    )

    modules = many_modules(100_000)
    theirs = min(cpython_seconds(modules) for _ in range(3))
    builds = build(modules)
    cells = [f"{b.seconds:.2f} / {theirs:.2f} s = {b.seconds / theirs:.1f}" for b in builds]
    print_row("  100,000 lines / CPython's compile()", *cells)
    print_row("  memory for 100,000 lines", *(f"{b.megabytes:.0f} MB" for b in builds))

    print_row("growth for ten times the input: time, memory", *TARGETS)
    measure_growth(many_modules, 10_000)
    for shape in (long_function, long_literal, call_chain):
        measure_growth(shape, 2_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["code", "compiler"], help="default: both")
    part = parser.parse_args().part
    if part != "compiler":
        measure_code()
    if part != "code":
        measure_compiler()


if __name__ == "__main__":
    main()
