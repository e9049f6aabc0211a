"""Fuzzes the runner and the project readers with libFuzzer. Run it as `./dev fuzz [SECONDS]`.

What it has learnt, and any input that fails, stay in a folder beside the fuzzer.
"""

import argparse
import os
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, TARGETS
from projects import WRITERS, gml
from test_cases import cases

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
        programs = [gml(case[3], target) for case in cases() if case[0] in (target, "both")]
        for code in [*programs, *builtin_calls(target)]:
            yield bytes([number]) + code.encode()


def project_files(folder):
    """Pairs of a project and a file in it, for every dialect."""
    shutil.copytree(ROOT / "fixtures" / "projects", folder, dirs_exist_ok=True)
    for target, write in WRITERS.items():
        write(folder / target, OBJECTS, ROOMS)
    for project in sorted([*folder.glob("*/*.yyp"), *folder.glob("*/*.project.gmx")]):
        for path in sorted(project.parent.rglob("*.*")):
            yield project, path


def fuzz(options, name, seeds, **variables):
    corpus = options.fuzzer.with_name(f"corpus-{name}")
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    command = [options.fuzzer, corpus, f"-max_total_time={options.seconds}", "-max_len=4096"]
    command += ["-timeout=20", f"-artifact_prefix={corpus}-"]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True)
    lines = done.stderr.decode(errors="replace").splitlines()
    progress = [line for line in lines if re.match(r"#\d", line)]
    print(name, *(lines[-100:] if done.returncode else progress[-1:]), sep="\n", flush=True)
    return done.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", type=Path)
    parser.add_argument("seconds", type=int, nargs="?", default=60)
    parser.add_argument("--only", choices=["gml", "projects"])
    options = parser.parse_args()
    _, ceiling = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (64 << 20, ceiling))
    status = options.only != "projects" and fuzz(options, "gml", gml_seeds())
    if options.only != "gml":
        with tempfile.TemporaryDirectory() as folder:
            pairs = list(project_files(Path(folder)))
            listing = Path(folder, "files.txt")
            listing.write_text("".join(f"{project}\n{path}\n" for project, path in pairs))
            seeds = [bytes([number]) + path.read_bytes() for number, (_, path) in enumerate(pairs)]
            status |= fuzz(options, "projects", seeds, FUZZ_FILES=str(listing))
    return status


if __name__ == "__main__":
    sys.exit(main())
