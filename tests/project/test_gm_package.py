"""The `gm` package that `pygml init` writes, imported as a user's tests would import it."""

import ast
import builtins
import importlib
import sys
import unittest

from harness import ProjectTest

GAME = """
import random

import gm
from gm import *


@export("obj_hero")
class Hero(obj_child):
    sprite_index = spr_hero

    def create(self, hp=3):
        self.hp = hp

    def step(self):
        if keyboard_check(vk_right) and self.x < room_width:
            self.x += 2

    @collision(obj_base)
    @key_pressed(vk_space)
    def hurt(self, other):
        gm.globals.hurt = True


@export
def roll():
    return random.randint(1, 1)
"""


class Package(ProjectTest):
    def load(self, fixture="gm2024"):
        self.project = project = self.copy(fixture)
        project.add_asset("sprite", "spr_hero")
        project.add_object("obj_base")
        project.add_object("obj_child")
        project.set_reference("obj_child", "parent", "object", "obj_base")
        project.add_script("len", "function len() {} enum State {idle, None, run}\n#macro lambda 1")
        project.write("python/game.py", GAME)
        self.assertEqual(project.run("init").returncode, 0)
        for name in [name for name in sys.modules if name.partition(".")[0] in ("gm", "game")]:
            del sys.modules[name]
        self.addCleanup(setattr, sys, "path", sys.path)
        sys.path = [str(project.folder / "python"), str(project.folder / ".pygml"), *sys.path]
        importlib.import_module("gm.testing")
        return sys.modules["gm"], importlib.import_module("game")

    def test_the_stub_and_the_package_agree_and_spare_the_builtins(self):
        for fixture, own, foreign in (
            ("gm2024", "instance_create_layer", "instance_create"),
            ("gms1.4", "instance_create", "instance_create_layer"),
        ):
            gm, _ = self.load(fixture)
            stub = ast.parse(self.project.read(".pygml/gm/__init__.pyi"))
            self.assertEqual(sorted(ast.literal_eval(stub.body[-1].value)), sorted(gm.__all__))
            self.assertFalse(set(gm.__all__) & set(dir(builtins)))
            self.assertLessEqual({own, "spr_hero", "State", "Grid", "noone"}, set(gm.__all__))
            self.assertFalse(hasattr(gm, foreign))
            self.assertEqual((gm.round(2.5), gm.min(2, 1), repr(gm.len)), (2, 1, "gm.len"))

    def test_maths(self):
        gm, _ = self.load()
        for actual, expected in (
            (gm.dcos(60), 0.5),
            (gm.lengthdir_x(2, 180), -2),
            (gm.lengthdir_y(2, 90), -2),
            (gm.point_distance(1, 1, 4, 5), 5),
            (gm.point_direction(0, 0, 0, 10), 270),
            (gm.angle_difference(10, 350), 20),
            (gm.clamp(7, 0, 5), 5),
            (gm.lerp(10, 20, 0.25), 12.5),
            (gm.frac(-1.25), -0.25),
            (gm.logn(2, 8), 3),
            (gm.make_colour_rgb(255, 160, 64), gm.c_orange),
        ):
            self.assertAlmostEqual(actual, expected)

    def test_instances_come_and_go(self):
        gm, game = self.load()
        ended = []

        class Mortal(game.Hero):
            def die(self):
                (lambda: gm.instance_destroy())()

            def destroy(self):
                gm.instance_destroy(self)
                ended.append(self.x)

        first, second = Mortal(1, 0), Mortal(2, 0)
        first.die()
        self.assertEqual([gm.instance_exists(one) for one in (first, second, None)], [0, 1, 0])
        self.assertIs(gm.instance_find(game.Hero, 0), second)
        gm.instance_destroy(gm.obj_base, False)
        self.assertEqual((ended, gm.instance_number(Mortal)), ([1], 0))
        self.assertRaisesRegex(gm.testing.EngineError, "outside any method", gm.instance_destroy)

    def test_objects(self):
        gm, game = self.load()
        hero = game.Hero(1, 2, hp=5)
        self.assertEqual((hero.x, hero.ystart, hero.hp, hero.sprite_index), (1, 2, 5, gm.spr_hero))
        self.assertEqual((gm.obj_base.all(), hero.alarm[11]), ([hero], -1))
        hero.vspeed = -3
        self.assertEqual((hero.speed, hero.direction), (3, 90))
        hero.hurt(None)
        self.assertTrue(gm.globals.hurt)
        self.assertRaisesRegex(AttributeError, "assign it first", lambda: hero.bbox_left)
        gm.testing.forget(game.Hero(0, 0))
        self.assertEqual(game.Hero.all(), [hero])
        gm.testing.reset()
        self.assertEqual((game.Hero.all(), vars(gm.globals)), ([], {}))
        self.assertEqual(game.roll(), 1)

    def test_the_engine_is_an_error_unless_mocked(self):
        gm, game = self.load()
        hero = game.Hero(0, 0)
        with gm.testing.mock(keyboard_check=lambda key: key == gm.vk_right):
            self.assertRaisesRegex(gm.testing.EngineError, r"mock\(room_width=", hero.step)
            with gm.testing.mock(room_width=640):
                hero.step()
        self.assertEqual(hero.x, 2)
        self.assertRaisesRegex(gm.testing.EngineError, "keyboard_check", hero.step)
        for use in (lambda: gm.room == gm.Room1, lambda: gm.State.run == 2, lambda: gm.gml("a")):
            self.assertRaises(gm.testing.EngineError, use)
        self.assertNotEqual(gm.State.run, gm.State.idle)
        with self.assertRaises(AttributeError), gm.testing.mock(keybord_check=None):
            pass

    def test_grid(self):
        gm, _ = self.load()
        grid = gm.Grid(3, 2)
        grid[2, 0] = 7
        self.assertEqual((grid.width, grid.height, grid[2, 0], grid[0, 1]), (3, 2, 7, 0))
        grid.fill("a")
        self.assertEqual(grid[2, 0], "a")
        for place in ((3, 0), (0, 2), (-1, 0)):
            self.assertRaises(IndexError, grid.__getitem__, place)


if __name__ == "__main__":
    unittest.main()
