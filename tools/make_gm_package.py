"""Writes the typed `gm` package for today's GameMaker: what `pygml init` gives an empty project.

Usage: make_gm_package.py PYGML FOLDER, which makes FOLDER/gm
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EMPTY_PROJECT = {
    "$GMProject": "v1",
    "%Name": "Empty",
    "Folders": [],
    "name": "Empty",
    "resources": [],
    "resourceType": "GMProject",
    "resourceVersion": "2.0",
}


def main() -> None:
    pygml, package = Path(sys.argv[1]).resolve(), Path(sys.argv[2], "gm")
    with tempfile.TemporaryDirectory() as project:
        Path(project, "Empty.yyp").write_text(json.dumps(EMPTY_PROJECT, indent=2))
        done = subprocess.run([pygml, "init", project], capture_output=True)
        if done.returncode:
            sys.exit(done.stderr.decode(errors="replace"))
        shutil.rmtree(package, ignore_errors=True)
        shutil.copytree(Path(project, ".pygml", "gm"), package)
    (package / "py.typed").touch()


if __name__ == "__main__":
    main()
