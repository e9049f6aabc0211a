"""Python classes as objects of a project, built by the real compiler and played by the runner."""

import json
import subprocess
import unittest

from harness import ALL, BOTH, PYGML, ProjectTest, on


def creator(project):
    """GML that makes an instance of `{}` at 0, 0."""
    return "instance_create(0, 0, {})" if project.is_classic else "instance_create_depth(0,0,0, {})"


class Objects(ProjectTest):
    @on(ALL)
    def test_the_first_object_moves(self, project):
        project.run("init", PYGML)
        self.assertEqual(project.compile(None).returncode, 0)
        project.place("Mover")
        drawn = project.play(None, "--frames", 3, "--input", "2 press vk_right", "--record", "-")
        self.assertEqual(drawn[-1], "3 draw_circle(16, 8, 16, 0)")
        project.assert_loads()

    @on(BOTH)
    def test_the_output_is_the_same_from_any_folder(self, project):
        project.compile("@export\ndef half(n):\n  return 1 / n")
        result = subprocess.run([PYGML, "build", "."], cwd=project.folder, capture_output=True)
        self.assertIn(b"up to date", result.stderr)

    @on(BOTH)
    def test_an_event_is_the_gml_that_one_would_write(self, project):
        project.compile("""
            class Bat(GameObject):
                def step(self):
                    self.x += 2
                    self.alarm[0] = 9
                    if place_meeting(self.x, self.y, Bat):
                        instance_destroy()
        """)
        code = project.object("Bat")["events"]["Step_0"].partition("\n\n// pygml")[0]
        self.assertEqual(
            code,
            "x += 2;\nalarm[0] = 9;\nif (place_meeting(x, y, Bat)) {\n    instance_destroy();\n}",
        )

    @on(BOTH)
    def test_settings_and_collisions(self, project):
        project.add_square_sprite("spr_box", 16)
        project.add_square_sprite("spr_mask", 4)
        project.place("Bat")
        printed = project.play(
            """
            class Arrow(GameObject):
                mask_index = spr_mask
                persistent = True
                damage = 2

            class FireArrow(Arrow):
                damage = 5

            class Bat(GameObject):
                sprite_index = spr_box
                visible = False

                def create(self):
                    self.hp = 10
                    Arrow(10, 10)
                    FireArrow(12, 12)
                    Arrow(100, 100)

                @collision(Arrow)
                def hit(self, arrow):
                    instance_destroy(arrow)
                    self.hp -= arrow.damage
                    print(type(arrow).__name__, self.hp, self.sprite_index == spr_box)
            """,
            *("--frames", 2),
        )
        self.assertEqual(printed, ["Arrow 8 True", "FireArrow 3 True"])
        child = project.object("FireArrow")
        self.assertEqual([child[key] for key in ("parent", "mask")], ["Arrow", "spr_mask"])
        self.assertTrue(child["persistent"])
        self.assertFalse(project.object("Bat")["visible"])

    @on(BOTH)
    def test_inheriting_an_object_from_the_ide_and_the_reverse(self, project):
        project.add_object("obj_enemy")
        project.add_event("obj_enemy", 0, 0, "hp = 10; armour = 1;")
        project.add_event("obj_enemy", 3, 0, "hp -= 1;")
        project.add_object("obj_king_bat")
        project.add_event("obj_king_bat", 3, 0, "event_inherited(); hp += 100;")
        project.set_reference("obj_king_bat", "parent", "object", "Bat")
        project.place("Watcher")
        printed = project.play(
            """
            class Bat(obj_enemy):
                def create(self, extra: int = 0):
                    super().create()
                    self.hp += extra

                def step(self):
                    super().step()
                    self.hp -= self.armour

                def cry(self):
                    return "eek"

            class Watcher(GameObject):
                def create(self):
                    self.made = [obj_enemy(0, 0), Bat(0, 0, extra=5), obj_king_bat(0, 0)]

                def end_step(self):
                    made = self.made
                    print([(e.hp, isinstance(e, Bat), e.object_index == obj_enemy) for e in made])
                    print([bat.cry() for bat in Bat.all()], len(obj_enemy.all()), inst_1 is self)
            """,
            *("--frames", 1),
        )
        self.assertEqual(
            printed,
            ["[(9, False, True), (13, True, False), (108, True, False)]", "['eek', 'eek'] 3 True"],
        )

    @on(BOTH)
    def test_event_inherited_in_a_method_that_a_child_calls(self, project):
        project.add_object("obj_base")
        project.add_event("obj_base", 9, 32, 'show_debug_message("base");')
        project.place("Child")
        python = """
            class Parent(obj_base):
                @key_pressed(vk_space)
                def jump(self):
                    event_inherited()
                    print("parent")

            class Child(Parent):
                def jump(self):
                    super().jump()
        """
        printed = project.play(python, "--frames", 1, "--input", "1 tap vk_space")
        self.assertEqual(printed, ["base", "parent"])

    @on(BOTH)
    def test_a_parent_that_was_set_in_the_ide(self, project):
        project.add_object("obj_enemy")
        python = """
            class Bat(GameObject):
                def create(self):
                    self.wings = 2

                def room_start(self):
                    print([(isinstance(one, Bat), one.wings) for one in obj_enemy.all()])
        """
        project.compile(python)
        project.set_reference("Bat", "parent", "object", "obj_enemy")
        project.place("Bat")
        self.assertEqual(project.play(python), ["[(True, 2)]"])

    @on(BOTH)
    def test_clean_up_runs_once_however_an_instance_ends(self, project):
        project.place("Stage")
        python = """
            class Prop(GameObject):
                def create(self, name=""):
                    self.name = name

                def clean_up(self):
                    print(self.name)

            class Stage(GameObject):
                persistent = True
                frame = 0

                def step(self):
                    self.frame += 1
                    if self.frame == 1:
                        instance_destroy(Prop(0, 0, "destroyed"))
                        Prop(0, 0, "left behind")
                        instance_deactivate_object(Prop(0, 0, "left asleep"))
                        Prop(0, 0, "at the end").persistent = True
                        room_restart()
                    else:
                        print("next room")
                        game_end()
        """
        first, *left, moved_on, last = project.play(python, "--frames", 3)
        self.assertEqual([first, moved_on, last], ["destroyed", "next room", "at the end"])
        self.assertCountEqual(left, ["left asleep", "left behind"])

    @on(BOTH)
    def test_gml_calls_methods_by_their_full_and_bare_names(self, project):
        make = creator(project).format
        project.add_object("obj_rock")
        project.add_function(
            "drive",
            f"""
            flag = 1;
            with ({make("Foo")}) {{ hello(); Foo_hello(); }}
            with ({make("Child")}) {{ hello(); }}
            with ({make("Bar")}) {{ hello("you"); hello("you", "two"); }}
            with ({make("obj_rock")}) {{ hello(); }}
            """,
        )
        short_form = """
            class Foo:
                def hello():
                    print("Foo at", x)

                def flag():
                    pass

            class Child(Foo):
                pass

            class Bar:
                def hello(what, more="!"):
                    print("Bar", what, more)
        """
        errors = project.play(short_form, "--entry", "drive", status=3)
        self.assertIn("Method not implemented!", errors)
        self.assertEqual(project.run("check", PYGML).stderr.count("note[N0301]"), 2)
        project.replace(project.script_path("drive"), r"with \([^\n]*obj_rock[^\n]*", "")
        self.assertEqual(
            project.play(short_form, "--entry", "drive"),
            [*["Foo at 0"] * 3, "Bar you !", "Bar you two"],
        )

    @on(BOTH)
    def test_module_code_runs_again_after_gml_restarts_the_game(self, project):
        project.add_object("obj_menu")
        project.add_event("obj_menu", 3, 0, "if (count() == 2) { game_restart(); }")
        project.place("obj_menu")
        printed = project.play(
            """
            print("start")
            calls = []

            def count():
                calls.append(1)
                print(len(calls))
                return len(calls)
            """,
            *("--frames", 3),
        )
        self.assertEqual(printed, ["start", "1", "2", "start", "1"])

    @on(["gms1.4"])
    def test_gml_that_deactivates_the_keeper(self, project):
        project.add_function("cull", "instance_deactivate_all(true);")
        project.add_function("again", "game_restart();")
        project.place("Holder")
        python = """
            seen = []

            class Holder(GameObject):
                def step(self):
                    self.junk = [[n] for n in range(20)]
                    cull()

                def draw(self):
                    seen.clear()
        """
        self.assertIn("warning[W0302]: `seen` is not reset", project.compile(python).stderr)
        project.play(python, "--frames", 100, "--stats")
        self.assertLess(json.loads(project.errors)["peak_structures"], 600)

    @on(BOTH)
    def test_an_exception_in_an_event_has_a_traceback(self, project):
        project.place("Bat")
        python = """
            class Bat(GameObject):
                def step(self):
                    try:
                        event_user(0)
                    except KeyError:
                        print("it crossed the engine")

                def user_0(self):
                    raise KeyError("lost")
        """
        errors = project.play(python, "--frames", 1, status=3)
        self.assertRegex(errors, r'main.py", line 12, in user_0\nKeyError: .lost.')

    @on(["gm2024"])
    def test_trace_finds_the_line_of_an_event(self, project):
        project.compile(
            "class Bat(GameObject):\n  def step(self):\n    self.x += 1\n    self.y = 0"
        )
        report = "gml_Object_Bat_Step_0 (line 2)\n"
        command = [PYGML, "trace", project.folder]
        result = subprocess.run(command, input=report, capture_output=True, text=True)
        self.assertIn('main.py", line 6, in step', result.stdout)

    @on(BOTH)
    def test_a_room_cannot_give_create_an_argument(self, project):
        project.place("Bat")
        python = "class Bat(GameObject):\n  def create(self, hp): print(hp)"
        self.assertIn("TypeError: Bat.create() needs 'hp'", project.play(python, status=3))

    @on(["gms1.4"])
    def test_the_collector_spares_what_instances_and_globals_hold(self, project):
        project.place("Holder")
        python = """
            class Sleeper(GameObject):
                def create(self):
                    self.bag = {"items": [1, [2]]}
                    instance_copy(False)
                    instance_destroy()

            class Holder(GameObject):
                def create(self):
                    self.frame = 0
                    Sleeper(0, 0)
                    gm.globals.names = ["a", "b"]
                    instance_deactivate_all(True)

                def step(self):
                    self.frame += 1
                    self.junk = [[n] for n in range(20)]
                    if self.frame == 300:
                        instance_activate_all()
                        print(Sleeper.all()[0].bag, gm.globals.names, self.junk[19])
        """
        printed = project.play(python, "--frames", 300, "--stats")
        self.assertEqual(printed, ["{'items': [1, [2]]} ['a', 'b'] [19]"])
        self.assertLess(json.loads(project.errors)["peak_structures"], 600)

    def test_loose_files_get_their_objects_too(self):
        folder = self.copy("gm2024").folder
        (folder / "bats.py").write_text(
            "class Bat(obj_enemy):\n"
            "    sprite_index = spr_bat\n"
            "    @collision(obj_arrow)\n"
            "    def hit(self, arrow):\n"
            "        self.x = arrow.x\n"
        )
        command = [PYGML, "build", folder / "bats.py", "-o", folder / "out"]
        result = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr.count("W0203")), (0, 3), result.stderr)
        written = {path.name: path.read_text() for path in (folder / "out").rglob("*.*")}
        self.assertEqual(
            written,
            {
                "properties.txt": "parent: obj_enemy\nsprite: spr_bat\n",
                "Collision_obj_arrow.gml": "x = other.x;\n",
            },
        )


if __name__ == "__main__":
    unittest.main()
