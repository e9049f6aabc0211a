"""Runs programs on pygml and compares what they do with what CPython does.

A program is fixtures/programs/GROUP/NAME.py or GROUP/NAME/main.py. It must print NAME.out if there
is one, and otherwise what CPython prints; if CPython raises, pygml must exit with status 3 and name
the same exception. Each program runs on both targets, in both argument orders and as on HTML5.

Comments in the program, each on a line of its own, change that:

    # targets: classic        only this target
    # not on html5: REASON    HTML5 cannot run it, for a reason that the docs give
    # options: --frames 3     more arguments for `pygml run`
    # raises: ValueError      with NAME.out: it ends in this exception

NAME.differences lists the lines where pygml is allowed to differ, as three fields between tabs: the
line's number (`12`, or `classic:12` for one target), exactly what pygml prints, and the reason.

PYGML_OUTSIDE_RUNTIME names a command to use in place of pygml's runner. It is given the target and
a built .gml file, and must print and exit as `pygml run` would.
"""

import argparse
import fnmatch
import functools
import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGETS = ["classic", "modern"]
MODES = {
    "right-to-left": ["--argument-order", "right-to-left"],
    "left-to-right": ["--argument-order", "left-to-right"],
    "html5": ["--html5"],
}
STATUS_RAISED = 3
OUTSIDE_RUNTIME = shlex.split(os.environ.get("PYGML_OUTSIDE_RUNTIME", ""))

# Ends standard error with the exception's bare name, which a traceback does not reliably give.
CPYTHON_LAUNCHER = """
import os, runpy, sys
program, library = sys.argv[1:]
compile(open(program, "rb").read(), program, "exec")
sys.path[0] = os.path.dirname(program)
sys.path.append(library)
try:
    runpy.run_path(program, run_name="__main__")
except SystemExit:
    raise
except BaseException as error:
    sys.exit("\\nraised " + type(error).__name__)
"""


class Mismatch(Exception):
    pass


@dataclass
class Outcome:
    status: int
    output: str
    errors: str = ""
    exception: str | None = None


@dataclass
class Program:
    name: str  # GROUP/NAME
    path: Path  # NAME.py, or the folder NAME

    @property
    def entry(self):
        return self.path / "main.py" if self.path.is_dir() else self.path

    def beside(self, suffix):
        return self.path.with_suffix(suffix)

    def directive(self, key):
        found = re.search(rf"^# {key}: (.*)$", decode(self.entry.read_bytes()), re.MULTILINE)
        return shlex.split(found[1]) if found else []


def decode(data):
    return data.decode("utf-8", "surrogateescape")


def find_programs(folder, patterns):
    paths = [*folder.glob("*/*.py"), *(main.parent for main in folder.glob("*/*/main.py"))]
    programs = [Program(f"{path.parent.name}/{path.stem}", path) for path in sorted(paths)]
    chosen = {} if patterns else {program.name: program for program in programs}
    for pattern in patterns:
        matching = [program for program in programs if matches(program, pattern)]
        if not matching:
            sys.exit(f"no program in {folder} matches `{pattern}`")
        chosen.update((program.name, program) for program in matching)
    return list(chosen.values())


def matches(program, pattern):
    group, name = program.name.split("/")
    if pattern == group or Path(pattern).resolve() in (program.path, program.entry):
        return True
    return fnmatch.fnmatch(program.name if "/" in pattern else name, pattern)


def execute(command, timeout, environment=None):
    """Runs in an empty folder, so that a program's files harm nothing."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=timeout,
            )
        except subprocess.TimeoutExpired:
            raise Mismatch(f"{Path(command[0]).name} took over {timeout:g} s") from None
    return Outcome(done.returncode, decode(done.stdout), decode(done.stderr))


def run_cpython(pygml, program, timeout):
    sources = program.path.rglob("*.py") if program.path.is_dir() else [program.path]
    with tempfile.TemporaryDirectory() as library:
        if any(re.search(rb"(from|import) gm\b", source.read_bytes()) for source in sources):
            maker = ROOT / "tools" / "make_gm_package.py"
            subprocess.run([sys.executable, maker, pygml, library], check=True)
        command = [sys.executable, "-B", "-X", "utf8", "-c", CPYTHON_LAUNCHER]
        environment = {**os.environ, "PYTHONHASHSEED": "0"}
        return execute([*command, program.entry, library], timeout, environment)


def expected_outcome(pygml, program, timeout):
    if program.beside(".out").exists():
        exception = next(iter(program.directive("raises")), None)
        output = decode(program.beside(".out").read_bytes())
        return Outcome(STATUS_RAISED if exception else 0, output, exception=exception)
    outcome = run_cpython(pygml, program, timeout)
    if raised := re.search(r"\nraised (\w+)\n\Z", outcome.errors):
        return Outcome(STATUS_RAISED, outcome.output, exception=raised[1])
    if outcome.status and re.search(r"^(Syntax|Indentation|Tab)Error", outcome.errors, re.M):
        raise Mismatch("CPython refuses it" + quoted(outcome.errors))
    return outcome


def expected_lines(program, target, output):
    """CPython's lines, with the recorded differences put in."""
    lines = output.split("\n")
    path = program.beside(".differences")
    for row in decode(path.read_bytes()).split("\n") if path.exists() else []:
        if not row or row.startswith("#"):
            continue
        fields = re.fullmatch(r"(?:(classic|modern):)?([1-9]\d*)\t(.*)\t([^\t]+)", row)
        if not fields:
            raise Mismatch(f"{path.name}: not a line number, a line and a reason: {row!r}")
        index = int(fields[2]) - 1
        if fields[1] in (None, target):
            if index >= len(lines) or lines[index] == fields[3]:
                raise Mismatch(f"{path.name}: line {fields[2]} is no difference")
            lines[index] = fields[3]
    return lines


def quoted(errors, most=12):
    lines = errors.rstrip().splitlines()
    if len(lines) > most:
        lines[most // 2 : -most // 2] = ["..."]
    return "".join(f"\n    | {line[:200]}" for line in lines)


def first_difference(wanted, got):
    for number, pair in enumerate(itertools.zip_longest(wanted, got), 1):
        if pair[0] != pair[1]:
            same = len(os.path.commonprefix([line or "" for line in pair]))
            start = max(same - 60, 0)
            shown = [
                "nothing more"
                if line is None or (number == len(lines) and not line)
                else ("..." if start else "") + repr(line[start : start + 160])
                for line, lines in zip(pair, (wanted, got), strict=True)
            ]
            if shown[0] == shown[1]:
                return "the last line ends differently"
            return f"line {number}\n    expected {shown[0]}\n    got      {shown[1]}"
    return None


def shown_lines(lines, mode):
    """HTML5 shows nothing for an empty message. The last item is what follows the last line."""
    return [*filter(None, lines[:-1]), lines[-1]] if mode == "html5" else lines


def compare(expected, lines, actual, mode):
    problems = []
    if actual.status != expected.status:
        problems.append(f"exit status {actual.status}, not {expected.status}")
    elif expected.exception:
        if not re.search(rf"^(\S*\.)?{expected.exception}(:|$)", actual.errors, re.MULTILINE):
            problems.append(f"did not raise {expected.exception}")
    shows_errors = bool(problems)
    if actual.output or not problems:
        wanted, got = (shown_lines(each, mode) for each in (lines, actual.output.split("\n")))
        problems += filter(None, [first_difference(wanted, got)])
    if problems:
        raise Mismatch("; ".join(problems) + (quoted(actual.errors) if shows_errors else ""))


def run_via_file(pygml, program, target, arguments, timeout):
    """`build` leaves out the __main__ block, so it is given a copy in which that block is plain."""
    with tempfile.TemporaryDirectory() as folder:
        entry = Path(folder, program.entry.name)
        if program.path.is_dir():
            shutil.copytree(program.path, folder, dirs_exist_ok=True)
        source = program.entry.read_bytes()
        entry.write_bytes(re.sub(rb"""__name__ == ["']__main__["']""", b"True", source))
        gml = Path(folder, "built.gml")
        built = execute([pygml, "build", entry, "--target", target, "-o", gml], timeout)
        if built.status:
            raise Mismatch(f"`build` exited with {built.status}" + quoted(built.errors))
        if OUTSIDE_RUNTIME:
            return execute([*OUTSIDE_RUNTIME, target, gml], timeout)
        return execute([pygml, "run", gml, *arguments], timeout)


def modes_for(options, program, target):
    modes = options.mode or (["left-to-right"] if OUTSIDE_RUNTIME else list(MODES))
    if program.directive("not on html5"):
        modes = ["left-to-right" if mode == "html5" else mode for mode in modes]
    if options.in_turn:
        # By name, so that a new program does not change the modes of the others.
        turn = zlib.crc32(program.name.encode()) + TARGETS.index(target)
        return [modes[turn % len(modes)]]
    return list(dict.fromkeys(modes))


def run_variant(options, program, target, mode):
    arguments = ["--target", target, *MODES[mode]]
    arguments += program.directive("options") + options.run_option
    if options.via_file or OUTSIDE_RUNTIME:
        return run_via_file(options.pygml, program, target, arguments, options.timeout)
    return execute([options.pygml, "run", program.path, *arguments], options.timeout)


def check(options, program, only_target):
    """Returns a report of the program's failures, "" if it has none, or None if it did not run."""
    targets = [t for t in program.directive("targets") or TARGETS if only_target in (None, t)]
    if not targets:
        return None
    try:
        expected = expected_outcome(options.pygml, program, options.timeout)
    except Mismatch as mismatch:
        return f"FAIL {program.name}: {mismatch}\n"
    failures = {}
    for target in targets:
        for mode in modes_for(options, program, target):
            try:
                lines = expected_lines(program, target, expected.output)
                compare(expected, lines, run_variant(options, program, target, mode), mode)
            except Mismatch as mismatch:
                variant = target if mode == "right-to-left" else f"{target} {mode}"
                failures.setdefault(str(mismatch), []).append(variant)
                break
    return "".join(
        f"FAIL {program.name} ({', '.join(variants)}): {problem}\n"
        for problem, variants in failures.items()
    )


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("patterns", nargs="*", help="GROUP, NAME, GROUP/NAME or a path; names may hold *")
    add("--target", choices=TARGETS)
    add("--mode", choices=MODES, action="append", help="of the runner; may be given again")
    add("--in-turn", action="store_true", help="only one of the modes for a program and a target")
    add("--sample", type=int, metavar="N", help="only one program in N, on the targets in turn")
    add("--via-file", action="store_true", help="`pygml build` to a .gml, then run that")
    add("--run-option", action="append", default=[], help="as in --run-option=--no-short-circuit")
    add("--pygml", type=os.path.abspath, default=ROOT / "build" / "pygml")
    add("--folder", type=Path, default=ROOT / "fixtures" / "programs", help="holds the groups")
    add("--timeout", type=float, default=300, help="seconds for one run")
    add("-j", "--jobs", type=int, default=os.cpu_count())
    add("-q", "--quiet", action="store_true", help="one line for each failure")
    return parser.parse_intermixed_args()


def main():
    options = parse_arguments()
    sys.stdout.reconfigure(errors="backslashreplace")
    programs = find_programs(options.folder.resolve(), options.patterns)
    targets = itertools.repeat(options.target)
    if options.sample:
        programs = programs[:: options.sample]
        targets = (
            (program.directive("targets") or [target])[0]
            for program, target in zip(programs, itertools.cycle(TARGETS))
        )
    reports = []
    with ThreadPoolExecutor(options.jobs) as pool:
        for report in pool.map(functools.partial(check, options), programs, targets):
            reports.append(report)
            for line in (report or "").splitlines():
                if not options.quiet or line.startswith("FAIL"):
                    print(line, flush=True)
    passed, skipped = reports.count(""), reports.count(None)
    failed = len(reports) - passed - skipped
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
