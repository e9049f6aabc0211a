"""What the runner's tests share: running `pygml run` on files in a temporary folder."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYGML = os.environ.get("PYGML_PROGRAM", str(ROOT / "build" / "pygml"))
COMMAND = ["wine", PYGML] if PYGML.endswith(".exe") else [PYGML]
TARGETS = ("classic", "modern")


def run(path, *options):
    command = [*COMMAND, "run", str(path), *options]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=100, check=False)
