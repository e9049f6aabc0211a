"""Files of the installed standard library give CPython's tree, or are refused by both.

It takes one file in five; STANDARD_LIBRARY_STEP=1 takes them all.
"""

import gc
import os
import sys
import sysconfig
import unittest
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import disagreement, parse_files

BATCH_SIZE = 40


def compare(paths):
    gc.disable()  # trees have no cycles, and looking for them is slow
    problems = []
    for path, result in zip(paths, parse_files(paths), strict=True):
        if result.errors and "is not supported" in result.errors[0].text:
            continue  # an encoding such as KOI8-R
        if problem := disagreement(path.read_bytes(), result):
            problems.append(f"{path}: {problem}")
    return problems


@unittest.skipUnless(sys.version_info[:2] == (3, 11), "the reference is CPython 3.11")
class StandardLibrary(unittest.TestCase):
    def test_trees_match(self):
        root = Path(sysconfig.get_path("stdlib"))
        paths = sorted(
            path
            for path in root.rglob("*.py")
            if not {"site-packages", "dist-packages"} & set(path.relative_to(root).parts)
        )
        self.assertGreater(len(paths), 100)
        paths = paths[:: int(os.environ.get("STANDARD_LIBRARY_STEP", "5"))]
        batches = [paths[start : start + BATCH_SIZE] for start in range(0, len(paths), BATCH_SIZE)]
        with ProcessPoolExecutor() as pool:
            problems = [problem for found in pool.map(compare, batches) for problem in found]
        print(f"compared {len(paths)} files")
        self.assertFalse(len(problems), "\n" + "\n".join(problems))


if __name__ == "__main__":
    unittest.main()
