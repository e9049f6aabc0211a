"""Random IR prints what its interpreter says, on both targets and in both orders of evaluation.

PYGML_SEEDS=FIRST:LAST tries other programs.
"""

import os
import unittest

from random_ir import GLOBALS, Interpreter, Maker, TooLongError

from ir import TARGETS, emit


class RandomPrograms(unittest.TestCase):
    def test_same_output(self):
        first, last = map(int, os.environ.get("PYGML_SEEDS", "0:60").split(":"))
        compared = 0
        for seed in range(first, last):
            for target in TARGETS:
                functions = Maker(seed, target).program()
                interpreter = Interpreter(functions)
                try:
                    interpreter.call("init")
                except TooLongError:
                    continue
                compared += 1
                for mode in ("run", "run-left-to-right"):
                    with self.subTest(seed=seed, target=target, mode=mode):
                        result = emit(target, mode, functions, globals=GLOBALS)
                        self.assertEqual(result.returncode, 0, result.stderr)
                        self.assertEqual(result.stdout.decode().split(), interpreter.printed)
        self.assertGreater(compared, last - first)


if __name__ == "__main__":
    unittest.main()
