"""Prints "N passed, N failed" for Meson's testlog.json files and for logs of plain output.

Meson counts a whole test program as one. This reads each program's own count where it gives one.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path


def total(pattern: str, output: str) -> int:
    return sum(map(int, re.findall(pattern, output, re.MULTILINE)))


def count_cases(output: str) -> Counter[str]:
    """Understands cmocka, unittest and our own drivers."""
    failed = total(r"^FAILED \(.*?\bfailures=(\d+)", output)
    failed += total(r"^FAILED \(.*?\berrors=(\d+)", output)
    skipped = total(r"^(?:OK|FAILED) \(.*?\bskipped=(\d+)", output)
    passed = max(total(r"^Ran (\d+) tests? in ", output) - failed - skipped, 0)
    return Counter(
        passed=passed
        + total(r"^\[  PASSED  \] (\d+) test", output)
        + total(r"^(\d+) passed, ", output),
        failed=failed
        + total(r"^ (\d+) FAILED TEST", output)
        + total(r"^\d+ passed, (\d+) failed", output),
        skipped=skipped + total(r"^\d+ passed, \d+ failed, (\d+) skipped", output),
    )


def count_program(record: dict[str, str]) -> Counter[str]:
    if record["result"] == "SKIP":
        return Counter(skipped=1)
    counts = count_cases(record.get("stdout", "") + "\n" + record.get("stderr", ""))
    # Meson's verdict stands: a program may crash, or leak, after its cases have passed.
    if record["result"] not in ("OK", "EXPECTEDFAIL"):
        counts["failed"] = max(counts["failed"], 1)
    else:
        counts["failed"] = 0
        counts["passed"] = counts["passed"] or int(not counts["skipped"])
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*", type=Path)
    parser.add_argument("--least-failed", type=int, default=0, help="failures outside any test")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for log in filter(Path.exists, options.logs):
        if log.suffix == ".json":
            for line in log.read_bytes().splitlines():
                counts += count_program(json.loads(line))
        else:
            counts += count_cases(log.read_text("utf-8", "replace"))
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(
        f"{counts['passed']} passed, {max(counts['failed'], options.least_failed)} failed{skipped}"
    )


if __name__ == "__main__":
    main()
