"""Measures the generated code against GML written directly, and the compiler against CPython's.

Times are CPU times, the least of a few runs.
"""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from dataclasses import dataclass
from pathlib import Path

from bench_code import measure_code
from bench_table import FIXTURES, PYGML, TARGETS, print_row

TRANSCRYPT = "transcrypt==3.9.5"
# It has neither heapq nor collections, which the other two programs need.
TRANSCRYPT_PROGRAMS = ["entities", "inventory", "particles", "word_wrap"]

# A large build is of copies of these. In the mix of the tests, most classes are dynamic.
LARGE_INPUTS = {
    "game logic": ["bench/**/main.py"],
    "language tests": [f"programs/{group}/*.py" for group in ("core", "language", "library")],
}
LARGE_TURNS = 7


@dataclass
class Run:
    output: bytes
    errors: bytes
    seconds: float
    megabytes: float = 0


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: str | Path) -> Run:
    start = children_seconds()
    done = subprocess.run(command, capture_output=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr[:2000].decode()}")
    return Run(done.stdout, done.stderr, children_seconds() - start)


def fastest(*command: str | Path, times: int = 5) -> Run:
    return min((run(*command) for _ in range(times)), key=lambda result: result.seconds)


def fastest_with_memory(*command: str | Path, times: int) -> Run:
    """Through GNU time, as a direct child's peak memory would include this process's."""
    result = fastest("time", "--format=%M", *command, times=times)
    result.megabytes = int(result.errors.split()[-1]) / 1024
    return result


def copies(patterns: list[str], lines: int) -> list[str]:
    paths = sorted(path for pattern in patterns for path in FIXTURES.glob(pattern))
    texts = [path.read_text("utf-8") for path in paths]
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


def build(modules: list[str], times: int = 3) -> list[Run]:
    """One run for each target."""
    with tempfile.TemporaryDirectory() as folder:
        for index, text in enumerate(modules):
            Path(folder, f"module{index}.py").write_text(text, "utf-8")
        return [
            fastest_with_memory(PYGML, "build", folder, "--target", target, times=times)
            for target in TARGETS
        ]


def cpython_seconds(modules: list[str]) -> float:
    warnings.simplefilter("ignore", SyntaxWarning)
    start = time.process_time()
    for text in modules:
        compile(text, "module.py", "exec")
    return time.process_time() - start


def print_growth(measure: str, small: list[Run], large: list[Run]) -> None:
    pairs = zip(small, large, strict=True)
    growths = [(b.seconds / a.seconds, b.megabytes / a.megabytes) for a, b in pairs]
    print_row(
        f"  {measure}",
        [f"{seconds:.1f}, {memory:.1f}" for seconds, memory in growths],
        "12",
        all(max(growth) <= 12 for growth in growths),
    )


def measure_small_builds() -> None:
    runtimes = [b.output.partition(b"// pygml runtime\n")[2] for b in build(['print("hello")'])]
    lines = [len(runtime.splitlines()) for runtime in runtimes]
    print_row('  lines of runtime for print("hello")', list(map(str, lines)), "19", max(lines) < 20)

    empty = fastest(sys.executable, "-c", "pass", times=10).seconds
    vectors = FIXTURES / "examples" / "vectors.py"
    times = [fastest(PYGML, vectors, "--target", target, times=10).seconds for target in TARGETS]
    cells = [f"{t * 1e3:.1f} / {empty * 1e3:.1f} ms = {t / empty:.2f}" for t in times]
    print_row("  vectors.py / python3 -c pass", cells, "1", max(times) < empty)


def measure_large_build(name: str, patterns: list[str]) -> None:
    print_row(f"100,000 lines of {name}", TARGETS, "at most")
    modules = copies(patterns, 100_000)
    # In turns, so that a spell in which the machine is slow cannot fall on one side alone.
    turns = [(cpython_seconds(modules), build(modules, times=1)) for _ in range(LARGE_TURNS)]
    theirs = min(seconds for seconds, _ in turns)
    by_target = zip(*(runs for _, runs in turns), strict=True)
    builds = [min(runs, key=lambda result: result.seconds) for runs in by_target]
    cells = [f"{b.seconds:.2f} / {theirs:.2f} s = {b.seconds / theirs:.1f}" for b in builds]
    is_met = all(b.seconds <= 2 * theirs for b in builds)
    print_row("  time / CPython's compile()", cells, "2", is_met)
    cells = [f"{b.megabytes:.0f} MB" for b in builds]
    print_row("  memory", cells, "400 MB", all(b.megabytes < 400 for b in builds))
    print_growth("growth from 10,000 lines: time, memory", build(copies(patterns, 10_000)), builds)


def install_transcrypt() -> Path:
    """Gives a Python that has it, in an environment of its own."""
    folder = PYGML.with_name("transcrypt")
    python = folder / "bin" / "python"
    if not (folder / "bin" / "transcrypt").exists():
        run(sys.executable, "-m", "venv", folder)
        run(python, "-m", "pip", "install", TRANSCRYPT)
    return python


def measure_against_transcrypt() -> None:
    python = install_transcrypt()
    theirs = 0.0
    ours = dict.fromkeys(TARGETS, 0.0)
    with tempfile.TemporaryDirectory() as folder:
        for name in TRANSCRYPT_PROGRAMS:
            path = shutil.copy(FIXTURES / "bench" / name / "main.py", Path(folder, f"{name}.py"))
            theirs += fastest(python, "-m", "transcrypt", "--build", "--nomin", path).seconds
            for target in TARGETS:
                ours[target] += fastest(PYGML, path, "--target", target).seconds
    cells = [f"{t:.3f} / {theirs:.2f} s = 1/{theirs / t:.1f}" for t in ours.values()]
    print_row("  four benchmarks / Transcrypt", cells, "1/20", 20 * max(ours.values()) <= theirs)


def measure_compiler() -> None:
    print_row("the compiler", TARGETS, "at most")
    measure_small_builds()
    measure_against_transcrypt()
    for name, patterns in LARGE_INPUTS.items():
        measure_large_build(name, patterns)
    print_row("growth for ten times the input: time, memory", TARGETS, "at most")
    for shape in (long_function, long_literal, call_chain):
        name = shape.__name__.replace("_", " ")
        print_growth(f"{name}, from 2,000 lines", build(shape(2_000)), build(shape(20_000)))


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
