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
        "flood_fill": (1.20, 1.01),
        "inventory": (1.29, 1.37),
        "particles": (0.84, 1.00),
        "word_wrap": (1.00, 0.97),
    },
    "bench/more": {
        "auction_house": (1.83, 1.47),
        "battle": (1.87, 1.41),
        "billiards": (1.02, 1.06),
        "boids": (1.15, 1.25),
        "brick_breaker": (1.75, 1.33),
        "bullets": (0.71, 0.77),
        "cards": (1.57, 1.43),
        "commands": (1.60, 1.30),
        "conquest": (1.15, 0.99),
        "conveyor_belts": (1.29, 1.46),
        "crate_puzzle": (3.12, 2.33),
        "cutscenes": (1.55, 2.03),
        "dice_poker": (2.26, 2.18),
        "diner": (1.42, 1.06),
        "dominoes": (1.28, 1.20),
        "elevators": (1.34, 1.14),
        "events": (1.68, 1.38),
        "faction_standing": (1.35, 1.43),
        "falling_blocks": (1.52, 1.34),
        "farm": (1.47, 1.27),
        "football_league": (1.40, 1.22),
        "guards": (1.99, 2.20),
        "kart_race": (1.38, 1.43),
        "leaderboard": (1.25, 1.75),
        "line_of_sight": (1.14, 1.04),
        "lock_and_key": (1.51, 1.19),
        "loot_tables": (1.18, 1.15),
        "mancala": (1.77, 1.36),
        "match_three": (2.10, 1.07),
        "maze": (1.58, 1.35),
        "merge_tiles": (4.73, 2.69),
        "minesweeper": (2.06, 1.13),
        "minimax": (1.22, 1.04),
        "noise": (1.23, 1.18),
        "pipe_rotation": (1.00, 0.97),
        "platformer": (1.75, 1.82),
        "reversi": (1.38, 1.11),
        "rhythm_game": (1.70, 1.30),
        "river_hopper": (0.90, 0.92),
        "rune_door": (1.44, 1.33),
        "save_text": (1.33, 0.96),
        "sea_battle": (1.88, 1.66),
        "snake": (1.23, 1.19),
        "spatial_hash": (1.70, 1.27),
        "sudoku": (1.39, 1.35),
        "tech_tree": (1.25, 1.34),
        "tower_defence": (1.09, 1.08),
        "towers": (1.08, 1.06),
        "town_names": (1.27, 1.18),
        "tweens": (1.15, 1.30),
        "wildfire": (3.37, 3.29),
        "word_hunt": (1.57, 1.10),
        "worker_placement": (1.27, 1.24),
    },
    "bench/untuned": {
        "autotile": (1.12, 1.01),
        "behaviour_tree": (1.50, 1.58),
        "draw_order": (1.29, 1.16),
        "editor_undo": (2.49, 0.98),
        "falling_sand": (1.34, 1.16),
        "homing_missiles": (1.46, 1.83),
        "input_combos": (1.78, 1.33),
        "quest_log": (1.29, 1.13),
        "room_loader": (1.39, 1.20),
        "sound_channels": (1.24, 1.30),
        "sprite_animation": (1.09, 0.89),
        "trigger_zones": (3.12, 2.33),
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
