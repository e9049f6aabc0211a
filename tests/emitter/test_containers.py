"""Freeing, hoisting and taking apart change nothing that random Python prints.

PYGML_SEEDS=FIRST:LAST tries other programs.
"""

import contextlib
import io
import os
import unittest

from command import run
from random_containers import Maker


class RandomContainers(unittest.TestCase):
    def test_same_output(self):
        first, last = map(int, os.environ.get("PYGML_SEEDS", "0:8").split(":"))
        for seed in range(first, last):
            source = Maker(seed).program()
            with contextlib.redirect_stdout(io.StringIO()) as expected:
                exec(source, {})
            order = "--argument-order=" + ("left-to-right" if seed % 2 else "right-to-left")
            for target in ("classic", "modern"):
                with self.subTest(seed=seed, target=target):
                    result = run(source, "--target", target, order)
                    self.assertEqual(result.returncode, 0, result.stderr)
                    self.assertEqual(result.stdout, expected.getvalue())


if __name__ == "__main__":
    unittest.main()
