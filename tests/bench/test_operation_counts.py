"""Guards what the benchmarks cost against their twins. The counts are the same on every run."""

import json
import os
import statistics
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYGML = os.environ.get("PYGML", str(ROOT / "build" / "pygml"))

# A little above the figures in docs/performance.md. Lower one when its figure falls.
CEILINGS = {
    "classic": {
        "a_star": 2.75,
        "entities": 0.85,
        "flood_fill": 1.45,
        "inventory": 1.52,
        "particles": 0.85,
        "word_wrap": 1.15,
    },
    "modern": {
        "a_star": 2.45,
        "entities": 1.00,
        "flood_fill": 1.22,
        "inventory": 1.50,
        "particles": 1.00,
        "word_wrap": 1.08,
    },
}
MEAN_CEILINGS = {"classic": 1.30, "modern": 1.25}


class OperationCountTest(unittest.TestCase):
    def count(self, program, target):
        command = [PYGML, "run", program, "--target", target, "--stats"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        self.assertEqual(done.stdout, program.with_name("expected.out").read_text())
        return json.loads(done.stderr.splitlines()[-1])["ops"]

    def check(self, target):
        ratios = []
        for main in sorted(ROOT.glob("fixtures/bench/*/main.py")):
            twin = main.with_name(f"{target}.gml")
            ratios.append(self.count(main, target) / self.count(twin, target))
            with self.subTest(main.parent.name):
                self.assertLessEqual(ratios[-1], CEILINGS[target][main.parent.name])
        self.assertEqual(len(ratios), len(CEILINGS[target]))
        self.assertLessEqual(statistics.geometric_mean(ratios), MEAN_CEILINGS[target])

    def test_classic(self):
        self.check("classic")

    def test_modern(self):
        self.check("modern")


if __name__ == "__main__":
    unittest.main()
