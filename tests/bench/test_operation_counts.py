"""Guards what the benchmarks cost against their twins. The counts are the same on every run."""

import json
import os
import statistics
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYGML = os.environ.get("PYGML", str(ROOT / "build" / "pygml"))

TARGETS = ("classic", "modern")
MEAN_GOALS = (1.6, 1.25)

# By target, a little above the figures in docs/performance.md. Lower one when its figure falls.
CEILINGS = {
    "bench": {
        "a_star": (2.02, 1.91),
        "entities": (0.70, 0.89),
        "flood_fill": (1.30, 1.14),
        "inventory": (1.33, 1.45),
        "particles": (0.84, 1.00),
        "word_wrap": (1.12, 1.07),
    },
    "bench/more": {
        "battle": (2.39, 1.54),
        "boids": (1.23, 1.35),
        "bullets": (0.82, 0.90),
        "cards": (1.88, 1.53),
        "commands": (2.44, 1.46),
        "cutscenes": (2.02, 2.83),
        "events": (1.91, 1.67),
        "guards": (2.79, 3.04),
        "leaderboard": (1.47, 1.94),
        "line_of_sight": (1.40, 1.23),
        "loot_tables": (1.37, 1.32),
        "match_three": (2.62, 1.25),
        "maze": (1.88, 1.47),
        "minimax": (1.65, 1.32),
        "noise": (1.53, 1.39),
        "platformer": (2.42, 2.59),
        "save_text": (1.72, 1.15),
        "spatial_hash": (2.03, 1.50),
        "towers": (1.16, 1.12),
    },
    "bench/untuned": {
        "auction_house": (2.45, 2.12),
        "crate_puzzle": (5.13, 4.25),
        "diner": (1.54, 1.43),
        "falling_blocks": (1.76, 1.54),
        "tower_defence": (1.29, 1.25),
        "town_names": (1.49, 1.42),
    },
}


class OperationCountTest(unittest.TestCase):
    def count(self, program, target):
        command = [PYGML, "run", program, "--target", target, "--stats"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        self.assertEqual(done.stdout, program.with_name("expected.out").read_text())
        return json.loads(done.stderr.splitlines()[-1])["ops"]

    def check(self, group):
        programs = sorted((ROOT / "fixtures" / group).glob("*/main.py"))
        self.assertEqual([main.parent.name for main in programs], list(CEILINGS[group]))
        for column, target in enumerate(TARGETS):
            for main in programs:
                with self.subTest(main.parent.name, target=target):
                    twin = main.with_name(f"{target}.gml")
                    ratio = self.count(main, target) / self.count(twin, target)
                    self.assertLessEqual(ratio, CEILINGS[group][main.parent.name][column])

    def test_first_group(self):
        self.check("bench")

    def test_second_group(self):
        self.check("bench/more")

    def test_untuned_group(self):
        self.check("bench/untuned")

    def test_the_first_group_cannot_pass_its_goals(self):
        for column, goal in enumerate(MEAN_GOALS):
            ceilings = [pair[column] for pair in CEILINGS["bench"].values()]
            self.assertLessEqual(statistics.geometric_mean(ceilings), goal)
            self.assertLessEqual(max(ceilings), 2 * goal)


if __name__ == "__main__":
    unittest.main()
