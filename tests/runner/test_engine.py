"""Plays small games, each as a 1.4 project and as a modern one, and expects the same of both."""

import tempfile
import unittest
from pathlib import Path

from harness import TARGETS, run
from projects import WRITERS

BOX = {"sprite": "Box"}


def start(code="", *kinds):
    """One room, with an instance of each of those objects."""
    return {"First": {"code": code, "instances": [(kind, 50, 50, "") for kind in kinds]}}


class Engine(unittest.TestCase):
    def play(self, objects, rooms, expected, frames=0, options=(), error="", targets=TARGETS):
        for target in targets:
            with self.subTest(target), tempfile.TemporaryDirectory() as folder:
                project = WRITERS[target](Path(folder), objects, rooms)
                result = run(project, "--frames", str(frames), *options)
                self.assertEqual(result.returncode, 4 if error else 0, result.stderr)
                self.assertIn(error, result.stderr)
                self.assertEqual("|".join(result.stdout.splitlines()), expected)

    def test_order_of_events(self):
        names = "Other_2 Other_4 Step_1 Alarm_0 KeyPress_65 Step_0 "
        names += "Collision_B Step_2 Draw_72 Draw_0 Draw_64"
        events = {name: f'say("{name}");' for name in reversed(names.split())}
        objects = {"A": BOX | events | {"Create_0": 'say("Create"); alarm[0] = 1;'}, "B": BOX}
        room = {"code": 'say("room");', "instances": [("A", 0, 0, 'say("own");'), ("B", 5, 5, "")]}
        expected = "Create|own|" + names.replace(" ", "|").replace("Other_2", "Other_2|room")
        self.play(objects, {"First": room}, expected, 1, ["--input", "1 tap A"])

    def test_parents(self):
        objects = {
            "Base": {"Create_0": 'say("base");', "Other_10": 'say("user");'},
            "Middle": {"parent": "Base"},
            "Leaf": {
                "parent": "Middle",
                "Create_0": 'event_inherited(); say("leaf"); event_user(0);',
            },
        }
        code = "make(0, 0, Leaf); say(instance_number(Base)); say(object_is_ancestor(Leaf, Base));"
        code += "say(object_get_name(object_get_parent(Leaf))); say(LIMIT);"
        self.play(objects, start(code), "base|leaf|user|1|1|Middle|3")

    def test_with_and_fields(self):
        code = """var a = make(1, 0, A), b = make(2, 0, A); mine = 7; A.hp = 5; b.hp += 1;
            with (A) say(x + hp + other.mine);
            say(A.x); with (noone) say("never"); say(variable_instance_get(a, "x"));
            say(instance_find(A, 1) == b); say(instance_nearest(9, 0, A) == b);"""
        self.play({"A": {}}, start(code), "13|15|1|1|1|1")

    def test_a_destroyed_instance_lasts_to_the_end_of_the_event(self):
        step = "if (alive) { instance_destroy(global.b); "
        step += "say(instance_exists(global.b)); } alive = false;"
        objects = {
            "A": {
                "Create_0": "alive = true; global.b = make(3, 0, B);",
                "Step_0": step + "say(global.b.x);",
            },
            "B": {"Destroy_0": 'say("destroy"); instance_destroy();'},
        }
        self.play(objects, start("", "A"), "destroy|0|3", 2, error="there is no instance")

    def test_deactivation(self):
        code = """var a = make(4, 0, A); instance_deactivate_object(A);
            say(instance_exists(a)); say(a.x); with (a) say("never");
            instance_activate_all(); say(instance_number(A)); instance_deactivate_all(true);"""
        self.play({"A": {"Step_0": 'say("never");'}}, start(code), "0|4|1", 1)

    def test_alarms(self):
        events = {"Create_0": "alarm[1] = 2; alarm[2] = 9;", "Alarm_1": 'say("ring");'}
        events["Step_0"] = "say(string(alarm[1]) + string(alarm[2]));"
        self.play({"A": events}, start("", "A"), "19|ring|09|-19", 3)

    def test_motion(self):
        events = {
            "Create_0": "direction = 90; speed = 4; friction = 1;",
            "Step_2": "say(y); if (speed == 2) { friction = 0; gravity = 3; }",
        }
        self.play({"A": events}, start("", "A"), "47|45|46|50", 4)

    def test_boxes(self):
        code = """var a = make(0, 0, A), b = make(20, 0, B); make(0, 0, Bare);
            with (a) { say(place_meeting(4, 0, B)); say(instance_place(5, 0, B) == b);
                say(bbox_left);
                say(place_meeting(0, 0, all)); image_xscale = 2; say(place_meeting(0, 0, B)); }
            say(collision_line(0, 30, 40, -30, B, false, false) == b);
            say(collision_circle(20, 20, 11, B, false, false) == noone);
            say(position_meeting(28, 0, B));"""
        self.play({"A": BOX, "B": BOX, "Bare": {}}, start(code), "0|1|-8|0|1|1|1|0")

    def test_a_solid_stops_what_hits_it(self):
        objects = {
            "Ball": BOX
            | {"Create_0": "hspeed = 10;", "Collision_Wall": "say(other.x);", "Step_2": "say(x);"},
            "Wall": BOX | {"solid": 1},
        }
        rooms = {"First": {"instances": [("Ball", 0, 0, ""), ("Wall", 30, 0, "")]}}
        self.play(objects, rooms, "10|30|10", 2)

    def test_edges_and_animation(self):
        events = {"Create_0": "hspeed = 25;", "Other_0": 'say("out");', "Other_7": 'say("end");'}
        self.play({"A": BOX | events}, start("", "A"), "end|out|end", 4)

    def test_rooms_and_persistence(self):
        tour = "if (room == First) room_goto_next(); else room_goto(First);"
        objects = {
            "Hero": {
                "persistent": 1,
                "Step_0": tour,
                "Other_4": "say(room_get_name(room)); say(instance_number(all));",
            },
            "Rock": {"Create_0": 'say("rock");'},
        }
        rooms = start("", "Hero", "Rock") | {
            "Second": {"persistent": 1, "instances": [("Rock", 0, 0, "")]}
        }
        self.play(objects, rooms, "rock|First|2|rock|Second|2|rock|First|2|Second|2", 3)

    def test_globals_survive_a_restart(self):
        events = {
            "Other_2": 'if (!variable_global_exists("runs")) global.runs = 0; say(++global.runs);',
            "Step_0": "if (global.runs == 1) game_restart(); else game_end();",
            "Other_3": 'say("end");',
        }
        self.play({"A": events | {"persistent": 1}}, start("", "A"), "1|end|2|end", 9)

    def test_input(self):
        events = {
            "Keyboard_37": 'say("held");',
            "KeyRelease_37": 'say("up");',
            "Mouse_4": "say(mouse_x);",
            "Step_0": 'if (keyboard_check_pressed(vk_anykey)) say("down");',
        }
        script = "2 press vk_left; 4 release vk_left; 1 tap mb_left; 5 mouse 52 50\n5 tap mb_left"
        self.play(
            {"A": BOX | events}, start("", "A"), "held|down|held|up|52", 6, ["--input", script]
        )

    def test_bad_input(self):
        self.play({}, start(), "", 1, ["--input", "1 push A"], error="`1 push A`")

    def test_drawing_is_recorded_deepest_first(self):
        objects = {
            "Hud": {"Draw_0": 'draw_text(1, 2.5, "hi");'},
            "Back": BOX | {"Create_0": "depth = 5;"},
        }
        expected = '1 draw_sprite_ext(0, 0, 50, 50, 1, 1, 0, 16777215, 1)|1 draw_text(1, 2.5, "hi")'
        self.play(objects, start("", "Hud", "Back"), expected, 1, ["--record", "-"])

    def test_saving_and_loading_in_the_background(self):
        events = {
            "Create_0": """data = buffer_create(2, buffer_fixed, 1);
                buffer_poke(data, 1, buffer_u8, 7); say(buffer_save_async(data, "a", 1, 1));
                buffer_load_async(data, "a", 0, -1); say(file_exists("default/a"));
                buffer_async_group_begin("slot"); buffer_load_async(data, "a", 0, -1);
                buffer_save_async(data, "b", 0, 2); say(buffer_async_group_end());
                say(file_exists("slot/b")); say(buffer_peek(data, 0, buffer_u8));""",
            "Other_72": 'say(string(async_load[? "id"]) + ":" + string(async_load[? "status"]));',
        }
        self.play({"A": events}, start("", "A"), "0|1|2|1|7|0:1|1:1|2:0", 2)

    def test_modern_cameras(self):
        code = (
            "camera_set_view_pos(view_camera[1], 3, 4); say(camera_get_view_y(view_get_camera(1)));"
        )
        code += "say(camera_get_view_width(view_camera[0]));"
        self.play({}, start(code), "4|100", targets=["modern"])

    def test_events_cannot_nest_for_ever(self):
        self.play({"A": {"Create_0": "make(0, 0, A);"}}, start("", "A"), "", error="nested over 32")

    def test_modern_variable_definitions_and_clean_up(self):
        properties = [
            {"name": "title", "value": "Sir", "varType": 2},
            {"name": "hp", "value": "3", "varType": 1},
            {"name": "sides", "value": "1, 2", "varType": 6, "multiselect": True},
        ]
        objects = {
            "A": {
                "properties": properties,
                "Create_0": "say([title, hp, sides]);",
                "CleanUp_0": 'say("clean");',
            }
        }
        code = 'instance_destroy(instance_create_layer(0, 0, "Instances", A, {hp: 4}), false);'
        self.play(objects, start(code), '[ "Sir",4,[ 1,2 ] ]|clean', targets=["modern"])


if __name__ == "__main__":
    unittest.main()
