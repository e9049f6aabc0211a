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
        "a_star": (1.89, 1.76),
        "entities": (0.70, 0.88),
        "flood_fill": (1.21, 1.01),
        "inventory": (1.29, 1.37),
        "particles": (0.84, 1.00),
        "word_wrap": (1.04, 0.97),
    },
    "bench/more": {
        "auction_house": (1.83, 1.47),
        "battle": (2.06, 1.41),
        "billiards": (1.02, 1.06),
        "boids": (1.15, 1.25),
        "bullets": (0.71, 0.77),
        "cards": (1.59, 1.43),
        "commands": (2.01, 1.30),
        "conquest": (1.15, 0.99),
        "conveyor_belts": (1.42, 1.64),
        "crate_puzzle": (3.12, 2.33),
        "cutscenes": (1.55, 2.03),
        "dice_poker": (2.33, 2.20),
        "diner": (1.43, 1.06),
        "dominoes": (1.29, 1.20),
        "elevators": (1.76, 1.53),
        "events": (1.69, 1.38),
        "falling_blocks": (1.52, 1.34),
        "farm": (1.48, 1.27),
        "football_league": (1.85, 1.62),
        "guards": (1.99, 2.25),
        "kart_race": (1.41, 1.41),
        "leaderboard": (1.37, 1.74),
        "line_of_sight": (1.14, 1.04),
        "loot_tables": (1.23, 1.15),
        "match_three": (2.21, 1.08),
        "maze": (1.79, 1.35),
        "minesweeper": (2.67, 1.13),
        "minimax": (1.33, 1.04),
        "noise": (1.23, 1.18),
        "platformer": (1.75, 1.82),
        "rhythm_game": (1.71, 1.30),
        "save_text": (1.46, 0.96),
        "snake": (1.27, 1.23),
        "spatial_hash": (1.70, 1.27),
        "tech_tree": (1.26, 1.34),
        "tower_defence": (1.09, 1.08),
        "towers": (1.08, 1.06),
        "town_names": (1.27, 1.18),
        "word_hunt": (1.60, 1.10),
    },
    "bench/untuned": {
        "brick_breaker": (1.76, 1.33),
        "lock_and_key": (1.52, 1.19),
        "mancala": (1.95, 1.36),
        "merge_tiles": (5.85, 2.76),
        "reversi": (2.10, 1.12),
        "river_hopper": (0.91, 0.92),
        "rune_door": (1.44, 1.33),
        "sea_battle": (2.15, 1.66),
        "sudoku": (1.59, 1.56),
        "worker_placement": (1.27, 1.24),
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
