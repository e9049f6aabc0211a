"""Runs the pygml that $PYGML names on a text."""

import os
import subprocess
import tempfile
from pathlib import Path


def pygml(command, source, *options, name="main.py"):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(source, encoding="utf-8")
        return subprocess.run(
            [os.environ["PYGML"], command, *options, name],
            capture_output=True,
            check=False,
            cwd=folder,
            encoding="utf-8",
            timeout=240,
        )


def run(source, *options, name="main.py"):
    return pygml("run", source, *options, name=name)
