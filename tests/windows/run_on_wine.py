"""Runs the tests of the command line, of sockets and of this folder on pygml.exe, under Wine.

Usage: run_on_wine.py PYGML.EXE [arguments for unittest]. `./dev test --windows` builds and runs it.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MODULES = [
    "test_usage",
    "test_build",
    "test_run",
    "test_text",
    "test_network.Network",
    "test_windows",
]
ADDR_NO_RANDOMIZE = 0x0040000


def fix_memory_layout():
    """Debian's Wine has no preloader, so a heap at a random address can cover a page that it needs.

    About one start in 10,000 then ends with status 1. Every child inherits this setting.
    """
    if ctypes.CDLL(None).personality(ADDR_NO_RANDOMIZE) == -1:
        print("run_on_wine: addresses stay random here, so Wine may fail to start", file=sys.stderr)


def main():
    fix_memory_layout()
    program, *arguments = sys.argv[1:]
    sys.path += [str(Path(__file__).resolve().parents[1] / name) for name in ("cli", "runner")]
    with tempfile.TemporaryDirectory() as prefix:
        os.environ.update(PYGML_PROGRAM=program, WINEPREFIX=prefix, LC_ALL="C.UTF-8")
        # The tests read stderr, so Wine is silent unless it cannot lay out its memory.
        os.environ["WINEDEBUG"] = "-all,err+virtual"
        # Without this, Wine would offer to download .NET and a browser engine.
        os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
        # Started apart from any test, so that Wine's services hold none of the tests' pipes open.
        silent = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        subprocess.run(["wineserver", "--persistent"], check=True, **silent)
        try:
            subprocess.run(["wine", "wineboot"], check=True, timeout=300, **silent)
            tests = unittest.main(None, argv=[sys.argv[0], *MODULES, *arguments], exit=False)
        finally:
            # This reaches only the server of our own prefix.
            subprocess.run(["wineserver", "--kill"], **silent)
            subprocess.run(["wineserver", "--wait"], **silent)
    return 0 if tests.result.testsRun and tests.result.wasSuccessful() else 1


if __name__ == "__main__":
    sys.exit(main())
