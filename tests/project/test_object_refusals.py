"""What the compiler refuses of objects and of the engine, each with its remedy."""

import unittest

from harness import BOTH, ProjectTest, on

BAT = "class Bat(GameObject):\n"
STEP = BAT + "  def step(self):\n    "

REFUSED = [
    ("E0203", STEP + "draw_sprite(spr_bta, 0, 0, 0)", "did you mean `spr_bat`"),
    ("E0302", STEP + "draw_self(1)", "write `draw_self()`"),
    ("E0303", STEP + "self.alarm = 3", "write `alarm[0]`"),
    ("E0304", STEP + "self.bbox_left = 3", "another name"),
    ("E0305", STEP + "motion_set(dir=1, speed=2)", "without names"),
    ("E0305", STEP + "choose(*Bat.all())", "unpack it"),
    ("E0308", STEP + "del self.x", "such as None"),
    ("E0308", STEP + "self.step = print", "another name"),
    ("E0308", STEP + "Bat.count = 1", "first value"),
    ("E0309", STEP + "print(Bat.x)", "instance_find(Bat, 0).x"),
    ("E0310", BAT + "  pass\nBat(0, 0)", "in an event"),
    ("E0311", BAT + "  @key_down('left')\n  def go(self): pass", "vk_left"),
    ("E0311", BAT + "  @collision(spr_bat)\n  def go(self): pass", "one object"),
    ("E0312", STEP + "pass\n  @event(ev_step, 0)\n  def go(self): pass", "one handler"),
    ("E0313", STEP + "yield", "call `next`"),
    ("E0313", BAT + "  def draw(self, size): pass", "give it a default"),
    ("E0314", BAT + "  pass\nclass B(GameObject): pass\nclass C(Bat, B): pass", "plain class"),
    ("E0315", BAT + "  def __init__(self): pass", "`create`"),
    ("E0316", BAT + "  def __getattr__(self, name): pass", "__getattr__"),
    ("E0316", "def f():\n  class Bat(GameObject): pass", "top level"),
    ("E0317", "class Plain:\n  @key_down('A')\n  def go(self): pass", "GameObject"),
    ("E0501", "@export\ndef spr_bat(): pass", "rename"),
    ("E0501", "@export('room')\n" + BAT + "  pass", "rename"),
    ("E0605", "class Spr_Bat(GameObject): pass", "rename"),
]


class Refusals(ProjectTest):
    @on(BOTH)
    def test_each_says_what_to_do_and_writes_nothing(self, project):
        project.add_asset("sprite", "spr_bat")
        before = project.contents()
        for code, python, remedy in REFUSED:
            with self.subTest(python=python):
                result = project.compile(python)
                self.assertEqual(result.returncode, 1, result.stderr)
                self.assertEqual(result.stderr.count("error["), 1, result.stderr)
                self.assertIn(f"error[{code}]", result.stderr)
                self.assertIn(remedy, result.stderr.partition("help:")[2])
                self.assertEqual(project.contents(), before)


if __name__ == "__main__":
    unittest.main()
