"""Other people's tools read what pygml writes: two .yyp readers, pyright and mypy."""

import json
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import BOTH, GAME, MODERN, ROOT, SAMPLES, SHOOTER, ProjectTest, changed, on

VALIDATORS = Path(__file__).with_name("validators")
MYPY = shutil.which("mypy", path=ROOT / ".venv" / "bin") or shutil.which("mypy")

# A checker must object to the marked lines, and to no others.
TYPED_GAME = """\
import gm
from gm import *


class Bat(obj_enemy):
    sprite_index = spr_bat
    solid = True

    def create(self, hp: int = 3) -> None:
        self.hp = hp
        self.alarm[0] = 30

    def step(self) -> None:
        self.x += lengthdir_x(2, self.direction)
        self.hp = clamp(self.hp - self.set_by_gml, 0, 9)
        for _ in range(irandom(3) + instance_number(Bat)):
            shake(State.idle, GRAVITY, round(room_width / 2), choose(1, 2) + 1)
        if wall := instance_place(self.x, self.y, obj_enemy):
            instance_destroy(wall)

    def draw_gui(self) -> None:
        draw_set_colour(c_red)
        draw_text(0, 0, self.hp)
        draw_sprite(self.sprite_index, 0, self.x, self.bbox_top)
        draw_sprite(snd_squeak, 0, 0, 0)  # wrong

    @collision(obj_enemy)
    @key_pressed(ord("A"))
    def hit(self, other: obj_enemy) -> None:
        audio_play_sound(snd_squeak, 1, False)
        gm.globals.kills += gm.round(1.5)
        room_goto(Room1)


class Plain(GameObject):
    def step(self) -> None:
        self.bbox_left = 1  # wrong
        print(self.sped)  # wrong


@export("count_hp")
def total() -> int:
    cells = Grid(2, 2, fill="")
    cells[0, 1] = 5  # wrong
    lengthdir_x(1)  # wrong
    draw_sprit(spr_bat)  # wrong
    return Bat(0, 0, hp=5).hp + sum(bat.hp for bat in Bat.all()) + cells.width
"""
WRONG_LINES = {n for n, line in enumerate(TYPED_GAME.splitlines(), 1) if line.endswith("# wrong")}


def install():
    lock = (VALIDATORS / "package-lock.json").read_bytes()
    installed = VALIDATORS / "node_modules" / "installed-lock.json"
    if not installed.exists() or installed.read_bytes() != lock:
        subprocess.run([shutil.which("npm"), "ci", "--no-audit"], cwd=VALIDATORS, check=True)
        installed.write_bytes(lock)


def validate(projects):
    command = ["node", VALIDATORS / "validate.js", *(project.file for project in projects)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=500)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout.splitlines()[-1])


def write_typed_game(project):
    project.add_asset("sprite", "spr_bat")
    project.add_asset("sound", "snd_squeak")
    project.add_object("obj_enemy")
    project.add_script("shake", "function shake() {}\nenum State {idle}\n#macro GRAVITY 1")
    assert project.run("init").returncode == 0
    project.write("python/bats.py", TYPED_GAME)


@unittest.skipUnless(shutil.which("npm"), "npm is not installed")
class FromNpm(ProjectTest):
    @classmethod
    def setUpClass(cls):
        install()

    def test_the_project_readers_accept_every_dialect(self):
        whole_samples = [path for path in [SAMPLES / "gm2026-prng"] if path.exists()]
        projects = [self.copy(source) for source in [*MODERN, *whole_samples]]
        game = changed(GAME, scripts={"logic": "function f() {}", "zz_last": "var a = (;"})
        for project in projects:
            project.build(game)
        for report in validate(projects):
            files = ["Collision_Foe.gml", "Create_0.gml", "Step_0.gml"]
            self.assertEqual(report["Bat"], {"parent": "Foe", "files": files, "problems": []})
            self.assertEqual(report["logic"]["problems"], [])
            self.assertIn("SYNTAX_ERROR", report["zz_last"]["problems"][0])

    def test_the_project_readers_accept_the_compiled_game(self):
        project = self.copy_of_the_game(SHOOTER / "modern")
        self.assertEqual(project.compile(None).returncode, 0)
        [report] = validate([project])
        self.assertEqual(report["Turret"]["parent"], "Enemy")
        # The parser also guesses which fields a struct has, and cannot follow the runtime's.
        guesses = ("UNDECLARED_VARIABLE_REFERENCE", "INVALID_OPERATION: Cannot add variables")
        problems = [problem for asset in report.values() for problem in asset["problems"]]
        self.assertEqual([problem for problem in problems if not problem.startswith(guesses)], [])

    @on(BOTH)
    def test_pyright(self, project):
        write_typed_game(project)
        command = ["node", VALIDATORS / "node_modules/pyright/index.js", "--outputjson"]
        result = subprocess.run(command, cwd=project.folder, capture_output=True, timeout=500)
        found = json.loads(result.stdout)["generalDiagnostics"]
        places = {(Path(item["file"]).name, item["range"]["start"]["line"] + 1) for item in found}
        self.assertEqual(places, {("bats.py", line) for line in WRONG_LINES}, found)


@unittest.skipUnless(MYPY, "mypy is not installed; `./dev lint` installs it")
class Mypy(ProjectTest):
    @on(BOTH)
    def test_strict(self, project):
        write_typed_game(project)
        project.write("python/uses_testing.py", "import gm.testing\n")
        result = subprocess.run(
            [MYPY, "--strict"], cwd=project.folder, capture_output=True, text=True, timeout=500
        )
        places = set(re.findall(r"([\w.]+):(\d+): error", result.stdout))
        self.assertEqual(places, {("bats.py", str(line)) for line in WRONG_LINES}, result.stdout)

    def test_the_game(self):
        project = self.copy_of_the_game(SHOOTER / "modern")
        project.run("init")
        result = subprocess.run([MYPY], cwd=project.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout)


if __name__ == "__main__":
    unittest.main()
