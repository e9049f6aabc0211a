"""Generates programs from seeds, and compares what they do on both targets with CPython.

Most of a small program's compile time goes on the runtime, so programs are compiled in batches, as
modules that one file imports. Those of a batch that fails are then run alone.
"""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from programs import make_program
from reference import Expected, has_unknown_names, run_on_cpython
from shrink import shrink

ROOT = Path(__file__).resolve().parents[2]
TARGETS = ["classic", "modern"]
MODES = [[], ["--argument-order=left-to-right"], ["--no-short-circuit"], ["--html5"]]
STATUS_RAISED = 3


@dataclass
class Case:
    seed: int
    source: str
    expected: Expected


@dataclass
class Fault:
    kind: str  # the same for faults that probably have one cause
    detail: str = ""


def first_difference(wanted, got):
    pairs = zip([*wanted.split("\n"), None], [*got.split("\n"), None], strict=False)
    return next((f"expected {a!r}\n     got {b!r}" for a, b in pairs if a != b), "")


def judge(done, expected, is_html5):
    errors = done.stderr.decode(errors="replace")
    if done.returncode not in (0, STATUS_RAISED):
        message = re.search(r"(?m)^.*(error|Assertion|invalid|relies|lacks).*", errors)
        words = re.sub(r"`.*?`|\S*[\d_/]\S*", "", message[0] if message else "")
        return Fault(f"status {done.returncode}: {' '.join(words.split())}", errors[-800:])
    # HTML5 shows nothing for an empty message.
    wanted = re.sub(r"(?m)^\n", "", expected.output) if is_html5 else expected.output
    got = done.stdout.decode(errors="replace")
    difference = first_difference(wanted, re.sub(r"(?m)^\n", "", got) if is_html5 else got)
    raised = re.findall(r"(?m)^(?:\w+\.)?(\w+)(?::|$)", errors) if done.returncode else []
    if difference:
        return Fault("other output", difference + "\n" + errors[-400:])
    if expected.exception not in (raised or [None]):
        return Fault("other exception", f"expected {expected.exception}\n{errors[-400:]}")
    return None


def run_files(pygml, files, expected, arguments):
    with tempfile.TemporaryDirectory() as folder:
        for name, source in files.items():
            Path(folder, name).write_text(source, "utf-8")
        command = [pygml, "run", "main.py", "--max-ops=200000000", *arguments]
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
        except subprocess.TimeoutExpired:
            return Fault("no end")
    return judge(done, expected, "--html5" in arguments)


def run_cases(pygml, cases, arguments):
    """Only the last of them may end in an exception."""
    if len(cases) == 1:
        return run_files(pygml, {"main.py": cases[0].source}, cases[0].expected, arguments)
    files = {f"seed{case.seed}.py": case.source for case in cases}
    files["main.py"] = "".join(f"import seed{case.seed}\n" for case in cases)
    output = "".join(case.expected.output for case in cases)
    return run_files(pygml, files, Expected(output, cases[-1].expected.exception), arguments)


def shrunk(pygml, case, fault, arguments):
    def fault_of(source):
        expected = run_on_cpython(source)
        if not expected or has_unknown_names(source):
            return None
        return run_cases(pygml, [Case(case.seed, source, expected)], arguments)

    source = shrink(
        case.source, lambda text: (found := fault_of(text)) and found.kind == fault.kind
    )
    return source + "---\n" + fault_of(source).detail


def batches(seeds, size):
    """One that raises ends its batch, so all but one of those run alone."""
    for _, group in itertools.groupby(seeds, lambda seed: seed // size):
        sources = {seed: make_program(seed) for seed in group}
        cases = [Case(seed, source, run_on_cpython(source)) for seed, source in sources.items()]
        raising = [case for case in cases if case.expected and case.expected.exception]
        together = [case for case in cases if case.expected and not case.expected.exception]
        yield from filter(None, [together + raising[:1], *([case] for case in raising[1:])])


def check(options, batch):
    """Reports the faults, and returns the seeds that have any."""
    failed = set()
    for target in [options.target] if options.target else TARGETS:
        arguments = [f"--target={target}", *MODES[batch[0].seed // options.batch % len(MODES)]]
        if not (together := run_cases(options.pygml, batch, arguments)):
            continue
        for case in batch:
            if case.seed in failed:
                continue
            fault = run_cases(options.pygml, [case], arguments) if batch[1:] else together
            if fault:
                failed.add(case.seed)
                print(f"FAIL seed {case.seed} ({' '.join(arguments)}): {fault.kind}")
                shrinks = options.shrink
                print(shrunk(options.pygml, case, fault, arguments) if shrinks else fault.detail)
        if not failed:
            failed.add(batch[0].seed)
            print(f"FAIL seeds {batch[0].seed}:{batch[-1].seed + 1} together", *arguments)
            print(together.kind, together.detail, sep="\n")
    return failed


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("seeds", help="N, or FIRST:END")
    add("--target", choices=TARGETS)
    add("--batch", type=int, default=20, help="programs compiled together, in one mode")
    add("--shrink", action="store_true", help="cut each failing program down, and print it")
    add("--print", action="store_true", help="only print the programs")
    add("--pygml", type=os.path.abspath, default=ROOT / "build" / "pygml")
    return parser.parse_args()


def main():
    options = parse_arguments()
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    first, _, end = options.seeds.partition(":")
    seeds = range(int(first), int(end or int(first) + 1))
    if options.print:
        print(*map(make_program, seeds), sep="\n", end="")
        return 0
    compared = failed = 0
    for batch in batches(seeds, options.batch):
        compared += len(batch)
        failed += len(check(options, batch))
    print(f"{len(seeds) - compared} of {len(seeds)} programs were out of bounds")
    print(f"{compared - failed} passed, {failed} failed")
    return 1 if failed or not compared else 0


if __name__ == "__main__":
    sys.exit(main())
