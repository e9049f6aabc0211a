"""The generator must repeat itself, notice wrong answers and shrink them."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from reference import run_on_cpython
from shrink import shrink

DRIVER = [sys.executable, "-B", Path(__file__).with_name("run_generated.py")]


class GeneratorTest(unittest.TestCase):
    def test_a_seed_gives_one_program(self):
        texts = [
            subprocess.check_output([*DRIVER, "0:10", "--print"], env={"PYTHONHASHSEED": seed})
            for seed in "12"
        ]
        self.assertEqual(*texts)

    def test_a_wrong_answer_fails(self):
        stand_in = Path(self.enterContext(tempfile.TemporaryDirectory()), "pygml")
        stand_in.write_text("#!/bin/sh\necho wrong\n")
        stand_in.chmod(0o755)
        done = subprocess.run([*DRIVER, "0:3", "--pygml", stand_in], capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, r"(?s)FAIL seed \d.*got 'wrong'.*\n0 passed")

    def test_what_is_out_of_bounds(self):
        self.assertEqual(run_on_cpython("print(1)\n[][0]").exception, "IndexError")
        for source in [
            "while True:\n    try:\n        len([])\n    finally:\n        continue",
            "a = 2 ** 60",
            "try:\n    'a' * 2 ** 40\nfinally:\n    [][0]",
            "a = [1]\na += iter(a)",
            "def f():\n    try:\n        yield\n    finally:\n        print()\nnext(f())",
        ]:
            self.assertIsNone(run_on_cpython(source), source)

    def test_shrinking_keeps_only_the_fault(self):
        def divides_by_zero(source):
            expected = run_on_cpython(source)
            return expected and expected.exception == "ZeroDivisionError"

        source = "a = [3]\nfor n in a * 2:\n    if n:\n        print(a, len(a) + 7 % 0)\nprint(a)"
        self.assertEqual(shrink(source, divides_by_zero), "7 % 0\n")


if __name__ == "__main__":
    unittest.main()
