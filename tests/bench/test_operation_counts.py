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
        "entities": (0.69, 0.88),
        "flood_fill": (1.20, 1.01),
        "inventory": (1.29, 1.37),
        "particles": (0.84, 1.00),
        "word_wrap": (1.00, 0.97),
    },
    "bench/more": {
        "achievements": (1.49, 1.38),
        "atlas_packer": (1.25, 0.84),
        "auction_house": (1.81, 1.47),
        "battle": (1.87, 1.41),
        "billiards": (1.02, 1.06),
        "bingo_hall": (2.43, 1.52),
        "blast_zones": (1.07, 1.02),
        "boids": (1.14, 1.25),
        "bone_rig": (2.25, 2.00),
        "bowling_night": (1.47, 1.19),
        "brick_breaker": (1.74, 1.32),
        "bsp_dungeon": (2.30, 1.73),
        "bullets": (0.71, 0.77),
        "camera_follow": (1.39, 1.35),
        "cards": (1.56, 1.40),
        "chat_filter": (1.29, 1.11),
        "checkers": (1.57, 1.30),
        "chunk_streaming": (4.10, 3.80),
        "code_breaker": (1.83, 1.62),
        "commands": (1.60, 1.30),
        "conquest": (1.15, 0.98),
        "conveyor_belts": (1.29, 1.44),
        "coral_colony": (1.53, 2.45),
        "courier_routes": (1.74, 1.75),
        "crate_puzzle": (2.63, 2.24),
        "cutscenes": (1.55, 2.03),
        "damage_formulas": (1.70, 1.64),
        "dice_poker": (2.25, 2.16),
        "diner": (1.38, 1.06),
        "dominoes": (1.28, 1.20),
        "dragon_breeding": (1.58, 1.31),
        "elevators": (1.34, 1.12),
        "events": (1.67, 1.38),
        "faction_standing": (1.35, 1.43),
        "falling_blocks": (1.51, 1.33),
        "farm": (1.47, 1.26),
        "field_hospital": (1.82, 1.50),
        "fishing_trip": (1.16, 1.10),
        "football_league": (1.39, 1.22),
        "gear_sets": (1.23, 1.01),
        "ghost_replay": (1.76, 1.55),
        "gravity_wells": (1.88, 0.83),
        "guards": (1.99, 2.20),
        "guild_jobs": (1.60, 1.34),
        "hex_moves": (1.59, 1.64),
        "initiative": (1.51, 1.15),
        "kart_race": (1.38, 1.43),
        "kill_feed": (1.39, 1.34),
        "laser_mirrors": (2.31, 1.81),
        "leaderboard": (1.23, 1.75),
        "light_cycles": (1.84, 1.94),
        "line_of_sight": (1.12, 1.03),
        "lock_and_key": (1.49, 1.16),
        "loot_tables": (1.18, 1.15),
        "ludo": (1.01, 0.85),
        "lunar_lander": (1.18, 1.36),
        "mancala": (1.74, 1.34),
        "match_three": (2.09, 1.07),
        "matchmaking": (2.49, 2.28),
        "maze": (1.58, 1.35),
        "menu_layout": (1.04, 1.14),
        "merge_tiles": (3.20, 1.93),
        "minesweeper": (2.06, 1.13),
        "minimax": (1.22, 0.99),
        "noise": (1.23, 1.18),
        "nonogram_hints": (1.06, 0.97),
        "pet_needs": (1.78, 2.00),
        "pipe_rotation": (1.00, 0.96),
        "platformer": (1.73, 1.82),
        "pond_ripples": (0.89, 0.92),
        "power_grid": (1.35, 1.17),
        "replay_codec": (1.21, 1.09),
        "reversi": (1.38, 1.11),
        "rhythm_game": (1.70, 1.30),
        "river_hopper": (0.90, 0.92),
        "road_network": (1.79, 0.95),
        "robot_scripts": (1.45, 1.21),
        "rope_bridge": (0.78, 0.79),
        "royal_succession": (1.68, 1.45),
        "rune_door": (1.44, 1.33),
        "save_text": (1.31, 0.94),
        "sea_battle": (1.84, 1.66),
        "shop_receipts": (1.52, 1.12),
        "skate_tricks": (2.16, 1.76),
        "snake": (1.23, 1.19),
        "spatial_hash": (1.59, 1.23),
        "spellbook": (2.10, 1.90),
        "status_effects": (1.15, 0.90),
        "sudoku": (1.37, 1.35),
        "swiss_rounds": (2.14, 1.50),
        "tech_tree": (1.21, 1.31),
        "theme_park": (1.65, 1.57),
        "threat_table": (1.52, 1.40),
        "tower_defence": (1.08, 1.08),
        "towers": (1.08, 1.06),
        "town_names": (1.27, 1.18),
        "trade_caravan": (1.44, 1.38),
        "traffic_junction": (1.26, 1.26),
        "tweens": (1.15, 1.30),
        "typo_hints": (1.67, 1.19),
        "village_vote": (1.08, 1.18),
        "weapon_states": (1.20, 1.06),
        "wildfire": (2.70, 2.50),
        "word_hunt": (1.57, 1.10),
        "worker_placement": (1.27, 1.24),
    },
    "bench/untuned": {
        "alchemy_lab": (1.26, 1.44),
        "ant_trails": (1.29, 1.18),
        "artillery_duel": (1.44, 1.26),
        "autotile": (1.12, 1.01),
        "behaviour_tree": (1.49, 1.57),
        "cycling_peloton": (2.02, 1.56),
        "darts_match": (0.94, 1.02),
        "draw_order": (1.06, 0.93),
        "editor_undo": (2.03, 0.98),
        "falling_sand": (1.28, 1.10),
        "homing_missiles": (1.46, 1.83),
        "hull_breach": (1.03, 1.04),
        "idle_bakery": (2.08, 2.03),
        "input_combos": (1.78, 1.33),
        "mahjong_hands": (1.55, 1.18),
        "murder_mystery": (1.49, 1.42),
        "net_prediction": (1.79, 1.39),
        "quest_log": (1.28, 1.13),
        "rich_text": (1.71, 1.57),
        "room_loader": (1.38, 1.20),
        "sound_channels": (1.24, 1.30),
        "sprite_animation": (1.09, 0.89),
        "train_signals": (0.84, 0.81),
        "trigger_zones": (3.10, 2.32),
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
