"""Compares pygml's GML and diagnostics with the recorded ones; `./dev golden` records them anew.

    fixtures/golden/NAME.py        beside NAME.classic.gml and NAME.modern.gml, which hold the
                                   user's scripts and objects without the runtime
    fixtures/examples/NAME.py      the same, with its records in fixtures/golden/
    fixtures/diagnostics/NAME.py   beside NAME.txt, which holds what `pygml check` says

A folder NAME/ may stand for NAME.py. In the Python (a folder's main.py), the line
`# targets: classic` limits a golden file to one target, and `# options: --target modern` adds
arguments.
"""

import argparse
import difflib
import fnmatch
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STATUS_SKIPPED = 77


class Unusable(Exception):
    """pygml's answer is not one to record."""


@dataclass
class Case:
    source: Path
    record: Path
    arguments: list[str]


def directive(source, key):
    entry = source / "main.py" if source.is_dir() else source
    text = entry.read_text("utf-8", "replace") if entry.exists() else ""
    found = re.search(rf"^# {key}: (.*)$", text, re.MULTILINE)
    return shlex.split(found[1]) if found else []


def sources(kind):
    paths = (ROOT / "fixtures" / kind).glob("[!._]*")
    return sorted(path for path in paths if path.suffix == ".py" or path.is_dir())


def find_cases():
    for source in sources("examples") + sources("golden"):
        for target in directive(source, "targets") or ["classic", "modern"]:
            record = ROOT / "fixtures" / "golden" / f"{source.stem}.{target}.gml"
            yield Case(source, record, ["build", "--target", target])
    for source in sources("diagnostics"):
        yield Case(source, source.with_suffix(".txt"), ["check"])


def produce(pygml, case):
    command = [*pygml, *case.arguments, case.source.name, *directive(case.source, "options")]
    done = subprocess.run(command, cwd=case.source.parent, capture_output=True, timeout=120)
    if case.arguments[0] == "build":
        text = re.split(rb"(?m)\n?^// pygml runtime$", done.stdout)[0]
        status = 0
    else:
        text = done.stderr
        status = 1 if re.search(rb"(?m)^error\[", text) else 0
    if done.returncode != status or not text:
        errors = done.stderr.decode("utf-8", "replace")
        raise Unusable(f"exit status {done.returncode}, {len(text)} bytes to record\n{errors}")
    return text


def difference(recorded, text, most=40):
    sides = [side.decode("utf-8", "replace").split("\n") for side in (recorded, text)]
    lines = list(difflib.unified_diff(*sides, "recorded", "now", lineterm=""))
    return "\n".join(lines[:most] + ["..."] * (len(lines) > most))


def check(options, case):
    """Returns whether the case passed, and anything to say about it."""
    name = case.record.relative_to(ROOT)
    try:
        text = produce([*options.wrapper, options.pygml], case)
    except (Unusable, subprocess.TimeoutExpired) as problem:
        return False, f"FAIL {name}: {problem}"
    recorded = case.record.read_bytes() if case.record.exists() else b""
    if text == recorded:
        return True, None
    if options.update:
        case.record.write_bytes(text)
        return True, f"wrote {name}"
    return False, f"FAIL {name}: if this is right, run ./dev golden\n{difference(recorded, text)}"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=["*"], help="without a suffix; may hold *")
    parser.add_argument("--update", action="store_true")
    parser.add_argument("--pygml", type=os.path.abspath, default=ROOT / "build" / "pygml")
    parser.add_argument("--wrapper", type=shlex.split, default=[], help="such as wine")
    options = parser.parse_args()
    cases = [
        case
        for case in find_cases()
        if any(fnmatch.fnmatch(case.source.stem, name) for name in options.names)
    ]
    if not cases:
        print("no golden file matches")
        return STATUS_SKIPPED
    failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for passed, remark in pool.map(lambda case: check(options, case), cases):
            failed += not passed
            if remark:
                print(remark)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
