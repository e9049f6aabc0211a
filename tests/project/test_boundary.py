"""Names and values between a project's Python and its own GML, in both directions."""

import unittest

from harness import BOTH, ProjectTest, on

DRIVE = ("--entry", "drive")


class Names(ProjectTest):
    @on(BOTH)
    def test_a_function_keeps_its_name_unless_that_is_taken(self, project):
        project.add_asset("sprite", "taken")
        project.add_function(
            "drive",
            "var unused = taken; show_debug_message(free(1) + main_taken() + pinned() + loud(2));",
        )
        python = """
            def free(n):
                return n + 1

            def taken():
                return 10

            @export("pinned")
            def _hidden():
                return 100

            def times_thousand(function):
                return lambda n: 1000 * function(n)

            @export
            @times_thousand
            def loud(n):
                return n
        """
        self.assertIn("W0501", project.compile(python).stderr)
        self.assertEqual(project.play(python, *DRIVE), ["2112"])

    @on(BOTH)
    def test_gmls_variables_keep_their_names(self, project):
        project.add_object("obj_guard")
        project.add_event(
            "obj_guard",
            0,
            0,
            """
            enum Kind { Bat = 1 }
            state = 1; Score = 2; id.damage = 3; path[0] = 4;
            show_debug_message(state + Score + damage + path[0] + main_state() + total());
            show_debug_message(object_get_name(Bat));
            """,
        )
        project.place("obj_guard")
        python = """
            class Bat(GameObject):
                pass

            class Score(GameObject):
                pass

            def state():
                return 100

            def damage():
                return 1000

            def path():
                return 2000

            def total():
                return damage() + path()
        """
        self.assertEqual(project.play(python), ["3110", "Bat"])
        self.assertIn("E0501", project.compile("@export\ndef state(): pass").stderr)

    @on(BOTH)
    def test_objects_whose_names_differ_only_by_case(self, project):
        project.write("python/other.py", "class BAT(GameObject):\n  pass\n")
        project.add_function("drive", "show();")
        python = """
            import other

            class Bat(GameObject):
                pass

            @export("obj_moth")
            class Moth(GameObject):
                pass

            def show():
                print([object_get_name(kind) for kind in (other.BAT, Bat, Moth)])
        """
        self.assertEqual(project.play(python, *DRIVE), ["['other_BAT', 'Bat', 'obj_moth']"])

    @on(BOTH)
    def test_attributes_are_instance_variables(self, project):
        project.add_function(
            "drive",
            """
            health = 77;
            var bat = make();
            show_debug_message(bat.hp + bat.health_ + bat.pace + bat.x);
            bat.mood = "cross";
            with (bat) { show(); }
            show_debug_message(health);
            """,
        )
        python = """
            class Bat(GameObject):
                pace = 100

                def create(self):
                    self.hp = 1.0
                    self.health = 10
                    self.mood = 0

                def show(self):
                    print(self.mood.upper(), self.health)

            def make():
                return Bat(1000, 0)
        """
        self.assertEqual(project.play(python, *DRIVE), ["1111", "CROSS 10", "77"])

    @on(["gm2024"])
    def test_gmls_own_locals_and_annotated_attributes_cost_nothing(self, project):
        project.add_script(
            "theirs",
            "function f(hp, b = g(1, armour)) { var c = 1, fuel; return hp + fuel + other.ammo; }",
        )
        project.compile("""
            class Bat(GameObject):
                ammo: int = 5

                def create(self):
                    self.hp = self.fuel = self.armour = 3

                def step(self):
                    self.hp -= 1
                    self.fuel -= 1
                    self.ammo -= 1
                    self.armour -= 1
        """)
        lines = project.object("Bat")["events"]["Step_0"].splitlines()
        self.assertEqual(lines[:3], ["hp -= 1;", "fuel -= 1;", "ammo -= 1;"])
        self.assertNotIn("armour -= 1;", lines)


class Values(ProjectTest):
    @on(BOTH)
    def test_none_bools_and_instances(self, project):
        project.add_object("obj_wall")
        project.add_event("obj_wall", 0, 0, "strength = 3; target = noone; is_lit = false;")
        project.add_function("echo", "return argument0;")
        project.add_function(
            "drive",
            """
            var wall = make();
            show_debug_message(is_undefined(nothing()) + is_positive(5) + strength_of(wall));
            describe(wall, true);
            describe(noone, false);
            with (wall) { describe(self, true); }
            """,
        )
        python = """
            def make():
                wall = obj_wall(4, 0)
                wall.target = wall
                wall.is_lit = True
                print(echo(None), echo(wall).x, instance_place(0, 0, obj_wall))
                return wall

            def nothing():
                pass

            def is_positive(n):
                return n > 0

            def strength_of(wall):
                return wall.strength

            def describe(wall: obj_wall | None, flag: bool):
                print(wall and (wall.target is wall, wall.is_lit), flag)
        """
        self.assertEqual(
            project.play(python, *DRIVE),
            ["None 4 None", "5", "(True, True) True", "None False", "(True, True) True"],
        )

    @on(BOTH)
    def test_what_gml_works_out_needs_no_annotation(self, project):
        project.add_function("nobody", "return noone;")
        project.add_function("same", "return argument0;")
        project.add_function(
            "aim", "with (argument0) { flags = 1 | 4; is_near = 1 < 2; prey = noone; }"
        )
        project.add_function("drive", "var bat = make(); aim(bat); hit(bat); hit(noone);")
        python = """
            class Bat(GameObject):
                def create(self):
                    self.is_near = self.x > 0
                    self.prey = None

                def aim_at(self):
                    return self.prey and self.prey.x

            def make():
                bat = Bat(0, 0)
                print(nobody() == noone, same(bat) != noone, isinstance(same(bat), Bat))
                return bat

            def hit(target):
                print(target and (target.flags, target.is_near, target.aim_at()))
                assert target is None or target in Bat.all()
        """
        self.assertEqual(
            project.play(python, *DRIVE), ["True True True", "(5, True, None)", "None"]
        )

    @on(BOTH)
    def test_scripts_as_values(self, project):
        project.add_function("add", "return argument0 + argument1;")
        project.add_function("count", "return argument_count;")
        project.add_function("beep", 'show_debug_message("beep");')
        project.add_function("drive", "each(beep);")
        python = """
            def each(callback):
                table = {"add": add, "count": count}
                print(callback(), table["add"](1, 2), table["count"](*"abc"), (lambda: beep())())
                print(script_execute(table["add"], 3, 4))
        """
        self.assertEqual(project.play(python, *DRIVE), ["beep", "beep", "None 3 3 None", "7"])

    @on(BOTH)
    def test_annotations_name_enums_classes_and_lists(self, project):
        project.add_script("kinds", "enum Kind { a, b, c, d }")
        project.add_function(
            "drive", "var a; a[1] = 0.5; a[0] = 2; show(Kind.d, Kind.c, pair(), pairs(), a);"
        )
        python = """
            class Pair:
                def __init__(self, size):
                    self.size = size

            def pair():
                return Pair(4)

            def pairs():
                return [Pair(1), Pair(2)]

            def show(a: int, b: int, one: Pair, many: list[Pair], weights: list[float]):
                many.append(one)
                print(a / b, [a], [item.size for item in many], sum(weights))
        """
        self.assertEqual(project.play(python, *DRIVE), ["1.5 [3] [1, 2, 4] 2.5"])

    @on(BOTH)
    def test_lists_and_callbacks(self, project):
        if project.is_classic:
            project.add_function("second", "var l = argument0; return ds_list_find_value(l[1], 1);")
            project.add_function("twice", "return py_call(argument0, py_call(argument0, 1));")
        else:
            project.add_function("second", "return argument0[1];")
            project.add_function("twice", "var f = argument0; return f(f(1));")
        project.add_function(
            "drive", "var a; a[1] = 5; a[0] = 4; total(a); show_debug_message(size(made()));"
        )
        python = """
            def total(items):
                step = 10
                print(sum(items), items, second([7, 8.0]), twice(lambda n: n + step))

            def made():
                return [1, {"a": 2}, 3]

            def size(items):
                return len(items) + items[1]["a"]
        """
        self.assertEqual(project.play(python, *DRIVE), ["9 [4, 5] 8 21", "5"])

    @on(BOTH)
    def test_a_list_that_gml_has_had_may_hold_anything(self, project):
        push = "var l = argument0; ds_list_add(l[1], 0.5);"
        project.add_function("fill", push if project.is_classic else "array_push(argument0, 0.5);")
        project.add_function("drive", "fill(scores()); add_flag(scores()); fill(row()); report();")
        python = """
            SCORES = [1]

            class Board:
                def __init__(self):
                    self.rows = [[2]]

            BOARD = Board()

            def scores():
                return SCORES

            def row():
                return BOARD.rows[0]

            def add_flag(items):
                items.append(len(items) > 1)

            def report():
                empty, whole = [], [3]
                fill(empty)
                fill(whole)
                print(SCORES, [2 * each for each in SCORES], BOARD.rows, empty, whole)
        """
        expected = "[1, 0.5, True] [2, 1.0, 2] [[2, 0.5]] [0.5] [3, 0.5]"
        self.assertEqual(project.play(python, *DRIVE), [expected])

    @on(BOTH)
    def test_a_parameter_is_a_number_only_if_every_use_shows_it(self, project):
        project.add_function("drive", 'option(1, 50); option(0, "Bob"); option(0, undefined);')
        python = """
            def option(is_volume, value):
                if is_volume:
                    print(value / 100)
                    return
                print(value)
        """
        self.assertEqual(project.play(python, *DRIVE), ["0.5", "Bob", "None"])

    @on(["gm2024"])
    def test_structs_methods_macros_and_enums(self, project):
        project.add_script(
            "things",
            """
            #macro GRAVITY 0.5
            enum State { idle, angry }
            function Point(a) constructor {
                size = a;
                static doubled = function() { return 2 * size; }
            }
            function sum_of(options) { return options.a + options.b[0]; }
            function drive() { use({name: "bat", shout: function(n) { return n + 1; }}); }
            """,
        )
        python = """
            def use(thing):
                thing.name += "s"
                print(thing["name"], thing.shout(1), Point(4).doubled(), sum_of({"a": 1, "b": [2]}))
                print(GRAVITY * 4, State.angry)
        """
        self.assertEqual(project.play(python, *DRIVE), ["bats 2 8 3", "2.0 1"])

    @on(["gm2024"])
    def test_a_struct_refuses_what_it_lacks(self, project):
        project.add_script("drive", "function drive() { use({shout: function(n) { return n; }}); }")
        python = """
            def use(thing):
                for attempt in (lambda: thing.size, lambda: thing.run(), lambda: thing.shout(n=1)):
                    try:
                        attempt()
                    except (AttributeError, TypeError) as error:
                        print(error)
                print(hasattr(thing, "shout"), getattr(thing, "size", 3), callable(thing.shout))
        """
        self.assertEqual(
            project.play(python, *DRIVE),
            [
                "'Struct' object has no attribute 'size'",
                "'Struct' object has no attribute 'run'",
                "a GML method takes no keyword arguments",
                "True 3 True",
            ],
        )

    @on(BOTH)
    def test_a_script_acts_on_the_instance_whose_method_calls_it(self, project):
        project.add_function("nudge", "x += argument0; return x;")
        project.add_function("drive", "start();")
        python = """
            class Bat(GameObject):
                def move(self):
                    return [nudge(1), (lambda: nudge(10))()]

            def start():
                print(Bat(100, 0).move(), Bat(200, 0).move())
        """
        self.assertEqual(project.play(python, *DRIVE), ["[101, 111] [201, 211]"])

    @on(BOTH)
    def test_no_exception_crosses_gml(self, project):
        project.add_function("relay", 'fail(); show_debug_message("after");')
        project.add_function("drive", "start();")
        python = """
            def fail():
                raise ValueError("deep")

            def start():
                try:
                    relay()
                except ValueError:
                    print("caught")
        """
        self.assertRegex(project.play(python, *DRIVE, status=3), "in fail\nValueError: deep")

    @on(["gms1.4"])
    def test_what_only_gml_holds_lives_to_the_next_collection(self, project):
        project.add_function("tidy", "py_collect();")
        project.add_function(
            "drive",
            """
            var kept = py_keep(made());
            var lost = made();
            py_collect();
            show_debug_message(size(kept));
            show_debug_message(size(lost));
            """,
        )
        python = """
            def made():
                items = [1, 2]
                tidy()
                return items

            def size(items):
                print(len(items))
        """
        self.assertIn("give it to py_keep first", project.play(python, *DRIVE, status=3))
        project.replace(project.script_path("drive"), r".*size\(lost.*", "")
        self.assertEqual(project.play(python, *DRIVE)[0], "2")


if __name__ == "__main__":
    unittest.main()
