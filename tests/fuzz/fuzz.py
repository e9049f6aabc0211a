"""Fuzzes all that pygml parses with libFuzzer: `./dev fuzz [SECONDS] [--only TARGET]`.

What it has learnt, and any input that fails, stay beside the fuzzer. A file given with --input is
tried alone.
"""

import argparse
import keyword
import os
import random
import re
import resource
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS / "runner"))

from harness import ROOT, TARGETS  # noqa: E402
from projects import WRITERS, gml  # noqa: E402
from test_cases import cases  # noqa: E402

FUZZ_TARGETS = ["python", "gml-parser", "runner", "projects"]
HTML5 = 4  # in the first byte of GML, as in fuzzer.c
VALUES = """0 1 -1 2 0.5 1073741824 -power(2,63) power(9,999) "" "aé" undefined
    array list map grid buffer self all""".split()
PRELUDE = """var array = array_create(3), list = ds_list_create(), map = ds_map_create();
var grid = ds_grid_create(2, 2), buffer = buffer_create(4, 1, 1); ds_list_add(list, 1, "b");
"""
OBJECTS = {
    "Base": {"sprite": "Box", "Create_0": "hspeed = LIMIT;", "Collision_Base": "say(other.x);"},
    "Leaf": {
        "parent": "Base",
        "Step_0": "room_goto(Second);",
        "properties": [{"name": "hp", "value": "3", "varType": 1}],
    },
}
ROOMS = {
    "First": {"code": "say(1);", "instances": [("Leaf", 0, 0, "x = 2;"), ("Base", 5, 5, "")]},
    "Second": {"persistent": 1, "instances": [("Base", 0, 0, "")]},
}


def builtin_calls(target):
    """Calls of each function that the runner has, with odd arguments."""
    source = "".join(path.read_text() for path in (ROOT / "src" / "runner").rglob("*.c"))
    words = set(re.findall(r"\w+", source))
    choices = random.Random(0)
    for row in (ROOT / "runtime-gml" / "api" / f"{target}.tsv").read_text().splitlines():
        name, kind, parameters = row.split("\t")[:3]
        if kind == "function" and (name in words or name.startswith("ds_")):
            count = 0 if parameters == "-" else len(parameters.split(","))
            for _ in range(1 + 2 * count):
                yield f"{PRELUDE}{name}({', '.join(choices.choices(VALUES, k=count))});"


def gml_seeds():
    for number, target in enumerate(TARGETS):
        for dialect, _, options, code, *_ in cases():
            if dialect in (target, "both"):
                yield number | (HTML5 if "--html5" in options else 0), gml(code, target).encode()


def runner_seeds():
    yield from gml_seeds()
    for number, target in enumerate(TARGETS):
        for index, code in enumerate(builtin_calls(target)):
            yield number | (HTML5 if index % 3 == 0 else 0), code.encode()


def python_seeds():
    samples = runpy.run_path(TESTS / "frontend" / "cases.py")
    for text in [*samples["VALID"], *samples["INVALID"]]:
        yield 0, text if isinstance(text, bytes) else text.encode(errors="replace")
    for encoding in "utf-8-sig", "utf-16", "latin-1":
        yield 0, f"# coding: {encoding}\r\nif é:\r\tx = 'é'".encode(encoding)


def project_files(folder):
    """Pairs of a project and a file in it, for every dialect."""
    shutil.copytree(ROOT / "fixtures" / "projects", folder, dirs_exist_ok=True)
    for target, write in WRITERS.items():
        write(folder / target, OBJECTS, ROOMS)
    for project in sorted([*folder.glob("*/*.yyp"), *folder.glob("*/*.project.gmx")]):
        for path in sorted(project.parent.rglob("*.*")):
            yield project, path


def words_in(*paths):
    """The short strings of some C files: the keywords, marks and keys that a parser looks for."""
    source = "".join(path.read_text() for path in paths)
    return re.findall(r'"([!#-\[\]-~]{2,24})"', source)


def prepare(name, folder):
    """The seeds of a target, the words to try in them, and the length of its inputs."""
    source = ROOT / "src"
    if name == "python":
        words = [*keyword.kwlist, "\n    ", *words_in(*source.glob("frontend/*.c"))]
        return python_seeds(), words, 512
    if name == "gml-parser":
        return gml_seeds(), words_in(*source.glob("runner/language/*.c")), 1024
    if name == "runner":
        return runner_seeds(), [*VALUES, *words_in(source / "runner/language/lexer.c")], 1024
    pairs = list(project_files(folder / "projects"))
    assert len(pairs) <= 256, "the first byte of an input chooses the file"
    (folder / "files.txt").write_text("".join(f"{project}\n{path}\n" for project, path in pairs))
    seeds = [(number, path.read_bytes()) for number, (_, path) in enumerate(pairs)]
    return seeds, words_in(*source.glob("project/*.c"), *source.glob("runner/engine/load*.c")), 8192


def set_limits(seconds):
    for limit, value in (resource.RLIMIT_STACK, 64 << 20), (resource.RLIMIT_CPU, seconds):
        resource.setrlimit(limit, (value, resource.getrlimit(limit)[1]))


def fuzz(options, name, folder):
    seeds, words, length = prepare(name, folder)
    corpus = options.fuzzer.with_name(f"corpus-{name}")
    corpus.mkdir(exist_ok=True)
    for number, (choice, text) in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(bytes([choice]) + text)
    spelt = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(set(words)))
    (folder / "words").write_text("".join(f'"{word}"\n' for word in spelt))

    command = [options.fuzzer, options.input or corpus, f"-dict={folder / 'words'}"]
    command += [f"-max_len={length}", "-timeout=60", "-reload=0", "-print_final_stats=1"]
    command += [f"-artifact_prefix={corpus}-"]
    # Recording a long stack at each allocation would take most of the time.
    variables = {"ASAN_OPTIONS": "malloc_context_size=2", **os.environ, "FUZZ_TARGET": name}
    if name == "projects":
        variables["FUZZ_FILES"] = str(folder / "files.txt")
    done = subprocess.run(
        command, env=variables, capture_output=True, preexec_fn=lambda: set_limits(options.seconds)
    )
    report = done.stderr.decode(errors="replace")
    if done.returncode or options.input:
        print(f"{name}:", *report.splitlines()[-100:], sep="\n", flush=True)
    else:
        inputs = int(re.search(r"executed_units: *(\d+)", report)[1])
        edges = re.findall(r"cov: (\d+)", report[report.index("INITED") :])
        print(f"{name}: {inputs:,} inputs, from {edges[0]} edges to {edges[-1]}", flush=True)
    return done.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", type=Path)
    parser.add_argument("seconds", type=int, nargs="?", default=60, help="of CPU, for each target")
    parser.add_argument("--only", choices=FUZZ_TARGETS)
    parser.add_argument("--input", type=Path)
    options = parser.parse_args()
    status = 0
    for name in [options.only] if options.only else FUZZ_TARGETS:
        with tempfile.TemporaryDirectory() as folder:
            status |= fuzz(options, name, Path(folder))
    return status


if __name__ == "__main__":
    sys.exit(main())
