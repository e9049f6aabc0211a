"""The example game as three processes."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import FIXTURES, PROGRAM, ROOT, NetTest

RESULT = [
    "result: player 1 at 320.0, 400.0 with hp 10, stamina 10, trophies ['player 2'], "
    "killed by nobody",
    "result: player 2 at 360.0, 400.0 with hp 0, stamina 70, trophies [], killed by player 1",
    "result: 0 sparks",
]
DEEDS = [
    "player 2 jumps",
    "player 2 runs left",
    *["player 1 runs right"] * 3,
    *["player 1 hits player 2"] * 2,
]
ENTRIES = """
import bot, server
@export
def start_server() -> None: server.Referee(0, 0)
@export
def start_bot() -> None: bot.Bot(0, 0)
"""
FAULTS = ["--net-loss", "40", "--net-reorder", "40", "--net-split", "60"]


def starting(lines, start):
    return [line for line in lines if line.startswith(start)]


class Arena(NetTest):
    def play(self, server_target, hunter_target, prey_target, *options):
        server = self.start_server("arena/server.py", server_target, *options)
        hunter = self.start("arena/bot.py", hunter_target, server.port, *options)
        server.expect("joined: 1")
        self.assert_match(
            server, hunter, self.start("arena/bot.py", prey_target, server.port, *options)
        )

    def build_project(self, fixture):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()), "game")
        shutil.copytree(ROOT / "fixtures" / "projects" / fixture, folder)
        shutil.copytree(FIXTURES / "arena", folder / "python")
        (folder / "python" / "entries.py").write_text(ENTRIES)
        done = subprocess.run([PROGRAM, "build", folder], capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, 0, done.stderr)
        return folder

    def assert_match(self, server, hunter, prey):
        for game in (prey, hunter, server):
            self.assertEqual(starting(game.finish(), "result:"), RESULT)
        for client in (hunter, prey):
            self.assertEqual(starting(client.lines, "player"), DEEDS)
            self.assertEqual(client.lines[-1], "closed: the match is over")
        self.assertEqual(
            starting(hunter.lines, "refused:"),
            ["refused: Attack check failed", "refused: Run not allowed"],
        )
        self.assertEqual(starting(prey.lines, "refused:"), ["refused: Jump not allowed"])

    def test_all_three_end_in_the_same_state_as_projects(self):
        classic, modern = self.build_project("gms1.4"), self.build_project("gm2024")
        server = self.start_server(classic, "classic", "--entry", "start_server")
        hunter = self.start(modern, "modern", server.port, "--entry", "start_bot")
        server.expect("joined: 1")
        prey = self.start(classic, "classic", server.port, "--entry", "start_bot")
        self.assert_match(server, hunter, prey)

    def test_a_modern_server_on_a_bad_network(self):
        self.play("modern", "modern", "classic", *FAULTS, "--net-seed", "1")

    def test_a_classic_server_on_a_bad_network_in_the_other_argument_order(self):
        order = ["--argument-order", "left-to-right"]
        self.play("classic", "classic", "modern", *FAULTS, "--net-seed", "2", *order)

    def test_a_person_plays_by_the_keys(self):
        server = self.start_server("arena/server.py", "classic")
        taps = "; ".join(f"{frame} tap vk_right" for frame in range(5, 12000, 5))
        client = self.start("arena/client.py", "modern", server.port, "--input", taps)
        client.expect("player 1 runs right")
        client.expect("refused: Run not allowed")

    def test_another_game_is_told_at_once_that_it_differs(self):
        server = self.start_server("lab/server.py", "modern")
        lines = self.start("arena/bot.py", "classic", server.port).finish()
        self.assertEqual(lines[-1], "closed: the message definitions differ")


if __name__ == "__main__":
    unittest.main()
