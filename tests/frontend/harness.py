"""Runs dump_tree, whose path is in DUMP_TREE, and compares what it prints with CPython."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from cpython_tree import ANYWHERE, cpython_tree


class Error(NamedTuple):
    line: int
    code: str
    text: str  # the message and any help


class Result(NamedTuple):
    tree: str
    errors: list[Error]


def read_result(line):
    if not line.startswith("!"):
        return Result(line, [])
    rows = [row.split("|", 2) for row in line.split("\t")[1:]]
    return Result("", [Error(int(number), code, text) for number, code, text in rows])


def parse_files(paths):
    names = "".join(f"{path}\n" for path in paths).encode()
    run = subprocess.run(
        [os.environ["DUMP_TREE"]], input=names, stdout=subprocess.PIPE, check=False
    )
    lines = run.stdout.decode().split("\n")[:-1]
    if run.returncode:
        culprit = Path(paths[min(len(lines), len(paths) - 1)]).read_bytes()
        raise AssertionError(f"dump_tree ended with {run.returncode} on {culprit[:2000]!r}")
    return [read_result(line) for line in lines]


def parse_sources(sources):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{index}.py") for index in range(len(sources))]
        for path, source in zip(paths, sources, strict=True):
            path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return parse_files(paths)


def disagreement(source, result, *, same_line=False):
    """How our result for `source` differs from CPython's, or None."""
    try:
        expected = cpython_tree(source if isinstance(source, bytes) else source.encode())
    except SyntaxError as error:
        if not result.errors:
            return f"accepted, but CPython says: {error}"
        if same_line and error.lineno not in [each.line for each in result.errors]:
            return f"{result.errors}, but CPython says: {error}"
        return None
    if result.errors:
        return f"refused: {result.errors}"
    actual = result.tree.split(" ")[:-1]
    for index, (ours, theirs) in enumerate(zip(actual, expected, strict=False)):
        if ours != theirs and not (theirs == ANYWHERE and ours.startswith(ANYWHERE)):
            window = slice(max(index - 8, 0), index + 5)
            return f"{' '.join(actual[window])} should be {' '.join(expected[window])}"
    return None if len(actual) == len(expected) else "the trees differ in length"
