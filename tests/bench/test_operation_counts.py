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
        "a_star": (1.84, 1.71),
        "entities": (0.69, 0.87),
        "flood_fill": (1.17, 0.98),
        "inventory": (1.28, 1.35),
        "particles": (0.81, 0.97),
        "word_wrap": (0.99, 0.97),
    },
    "bench/more": {
        "auction_house": (1.79, 1.43),
        "battle": (1.82, 1.36),
        "billiards": (0.99, 1.04),
        "boids": (1.13, 1.22),
        "brick_breaker": (1.75, 1.33),
        "bullets": (0.69, 0.74),
        "cards": (1.56, 1.41),
        "commands": (1.58, 1.27),
        "conquest": (1.11, 0.94),
        "conveyor_belts": (1.27, 1.43),
        "crate_puzzle": (3.09, 2.30),
        "cutscenes": (1.54, 2.01),
        "dice_poker": (2.18, 2.11),
        "diner": (1.41, 1.04),
        "dominoes": (1.28, 1.19),
        "elevators": (1.31, 1.11),
        "events": (1.66, 1.35),
        "faction_standing": (1.35, 1.43),
        "falling_blocks": (1.49, 1.31),
        "farm": (1.46, 1.26),
        "football_league": (1.36, 1.18),
        "guards": (1.98, 2.19),
        "kart_race": (1.38, 1.43),
        "leaderboard": (1.24, 1.73),
        "line_of_sight": (1.14, 1.04),
        "lock_and_key": (1.50, 1.18),
        "loot_tables": (1.15, 1.11),
        "mancala": (1.76, 1.35),
        "match_three": (2.09, 1.07),
        "maze": (1.56, 1.33),
        "merge_tiles": (4.64, 2.60),
        "minesweeper": (2.06, 1.11),
        "minimax": (1.20, 1.02),
        "noise": (1.23, 1.17),
        "pipe_rotation": (0.99, 0.95),
        "platformer": (1.74, 1.80),
        "reversi": (1.36, 1.09),
        "rhythm_game": (1.65, 1.26),
        "river_hopper": (0.90, 0.92),
        "rune_door": (1.44, 1.33),
        "save_text": (1.31, 0.93),
        "sea_battle": (1.87, 1.65),
        "snake": (1.22, 1.18),
        "spatial_hash": (1.69, 1.26),
        "sudoku": (1.37, 1.32),
        "tech_tree": (1.24, 1.33),
        "tower_defence": (1.06, 1.05),
        "towers": (1.04, 1.02),
        "town_names": (1.27, 1.18),
        "tweens": (1.14, 1.28),
        "wildfire": (3.35, 3.27),
        "word_hunt": (1.56, 1.09),
        "worker_placement": (1.25, 1.23),
    },
    "bench/untuned": {
        "autotile": (1.12, 1.00),
        "behaviour_tree": (1.49, 1.55),
        "draw_order": (1.25, 1.12),
        "editor_undo": (2.46, 0.95),
        "falling_sand": (1.34, 1.15),
        "homing_missiles": (1.45, 1.81),
        "input_combos": (1.75, 1.31),
        "quest_log": (1.25, 1.09),
        "room_loader": (1.39, 1.20),
        "sound_channels": (1.22, 1.27),
        "sprite_animation": (1.06, 0.84),
        "trigger_zones": (3.11, 2.33),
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
