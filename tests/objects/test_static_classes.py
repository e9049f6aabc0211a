"""Ordinary classes stay static, and ordinary code reaches none of the machinery of dynamic ones."""

import pathlib
import re
import unittest

from cli_case import TARGETS, CliCase

PROGRAMS = pathlib.Path(__file__).resolve().parents[2] / "fixtures" / "programs"

GAME = """
class Defeated(Exception):
    pass
class Enemy:
    def __init__(self, hp):
        self.reset(hp)
    def reset(self, hp):
        self._hp = hp
    @property
    def hp(self):
        return self._hp
    def hurt(self):
        self._hp -= 1
        if self.hp == 0:
            raise Defeated(type(self).__name__)
class Bat(Enemy):
    def __repr__(self):
        return f"Bat({self.hp})"
class Shield:
    def __enter__(self):
        return self
    def __exit__(self, kind, error, traceback):
        return False
try:
    for enemy in [Bat(2), Enemy(1)]:
        with Shield():
            enemy.hurt()
        print(enemy, isinstance(enemy, Bat))
except Defeated as error:
    print(error)
"""

HANDED_TO_GML = """
class Cursor:
    def __init__(self):
        self.at = 0
class Menu:
    def __init__(self):
        self.cursors = [Cursor()]
class Clock:
    def __init__(self):
        self.phase = 0
_menu = Menu()
_clocks = [Clock()]
def menu():
    return _menu
def chosen():
    clock = _clocks[len(_menu.cursors) - 1]
    clock.phase = (clock.phase + 1) % 3
    return _menu.cursors[len(_clocks) - 1].at % 3
def position(thing):
    return thing.at
"""

HANDED_BACK = """
class Cursor:
    def __init__(self):
        self.at = 1
class Marker:
    def __init__(self):
        self.at = 2
class Menu:
    def __init__(self):
        self.cursor = Cursor()
def menu():
    return Menu()
def add_marker(markers: list[Marker]):
    markers.append(Marker())
def position(thing):
    return thing.at
"""

MAKES_A_CLASS = [
    "import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass Word:\n    text: str\n"
    "    def __post_init__(self):\n        object.__setattr__(self, 'text', self.text.title())\n"
    "print(Word('on').text)\n",
    "print(type('On', (), {}).__name__)\n",
    "import enum\nclass Switch(str, enum.Enum):\n    ON = 'On'\nprint(Switch('On').value)\n",
]

# Each does something to the values of `things`, whose type is unknown.
LOOKS_INTO_OTHERS = [
    "print(vars(things[0]), things[1].__dict__, dir(things[0])[0])",
    "handlers = {Bat: print}\nfor thing in things:\n    print(handlers.get(type(thing)) is None)",
    "import json\nprint(json.dumps(things, default=vars))",
    "print([type(thing)().hp for thing in things])",
    "print([isinstance(thing, enum.Enum) or hasattr(thing, '__dict__') for thing in things])",
    "print('{0.hp}'.format(things[0]))",
    "for name in ['hp', 'mp']:\n    setattr(things[0], name, getattr(things[1], name, 0))",
    "for name in ['hp']:\n    delattr(things[0], name)",
    "import collections\nprint(collections.OrderedDict(a=things[0].hp))",
    "import functools\nprint(functools.singledispatch(lambda thing: thing.hp)(things[0]))",
    "class Only:\n    def __new__(cls):\n        return super().__new__(cls)\nOnly()",
]

BYSTANDER = """
import dataclasses, enum
class Mode(enum.Enum):
    ON = 1
@dataclasses.dataclass(frozen=True)
class Key:
    n: int
class Point:
    def __init__(self, x):
        self.x = x
    def __repr__(self):
        return str(self.x * self.x)
class Bat:
    def __init__(self):
        self.hp = 1
class Rat:
    def __init__(self):
        self.hp = 2
print([Point(3), Point(4)][:1])
print([Mode.ON], [Key(1)])
things = [Bat(), Rat()]
"""

REFUSED_VIEWS = [
    "globals()['a'] = 1\n",
    "names = globals()\n",
    "del globals()['a']\n",
    "print([locals() for _ in 'a'])\n",
]


class StaticClassTest(CliCase):
    def scripts(self, path, target):
        done = self.pygml("build", "--target", target, str(path))
        return set(re.findall(r"^(?:#define|function) (\w+)", done.stdout, re.MULTILINE))

    def test_gml_can_use_only_the_objects_that_it_can_reach(self):
        self.write("menus.py", HANDED_TO_GML)
        built = self.pygml("build", "--target", "modern", "menus.py").stdout
        self.assertIn("clock.phase = (clock.phase + 1) mod 3;", built)
        caller = """
            var m = menu(), cursor = m.cursors[0];
            cursor.at = -1;
            show_debug_message(string(chosen()) + " " + string(position(cursor)));
        """
        self.write("game.gml", built + caller)
        self.assertEqual(self.pygml("run", "game.gml", "--target", "modern").stdout, "2 -1\n")

    def test_gml_can_hand_back_what_it_finds_in_a_field_or_in_its_own_list(self):
        self.write("menus.py", HANDED_BACK)
        built = self.pygml("build", "--target", "modern", "menus.py").stdout
        caller = """
            var m = menu(), markers = [];
            add_marker(markers);
            show_debug_message(string(position(m.cursor)) + " " + string(position(markers[0])));
        """
        self.write("game.gml", built + caller)
        self.assertEqual(self.pygml("run", "game.gml", "--target", "modern").stdout, "1 2\n")

    def test_no_class_is_built_at_run_time(self):
        paths = [*PROGRAMS.glob("objects/static_*.py"), *PROGRAMS.glob("language/*.py")]
        paths += [
            PROGRAMS / "modules" / f"{name}.py" for name in ("copy_exceptions", "enum_plain_uses")
        ]
        self.assertGreater(len(paths), 20)
        for path in paths:
            with self.subTest(path.name):
                scripts = self.scripts(path, "classic")
                self.assertIn("py_init", scripts)
                self.assertNotIn("_py_build_class", scripts)

    def test_a_dynamic_class_is_built_at_run_time(self):
        self.write("main.py", "class Stack(list):\n    pass\nfor _ in 'ab':\n    print(Stack())\n")
        self.assertIn("_py_build_class", self.scripts("main.py", "classic"))

    def test_a_dynamic_class_leaves_the_others_static(self):
        other = (
            "class Point:\n    def norm(self):\n        return 5\nprint([Point(), 1][0].norm())\n"
        )
        for source in MAKES_A_CLASS:
            with self.subTest(source):
                self.write("main.py", other + source)
                self.assertEqual(self.pygml("run", "main.py").stdout, "5\nOn\n")
                built = self.pygml("build", "--target=modern", "main.py").stdout
                self.assertIn("function Point() constructor", built)

    def test_a_look_into_unknown_values_leaves_alone_the_classes_that_they_cannot_have(self):
        for source in LOOKS_INTO_OTHERS:
            with self.subTest(source):
                self.write("main.py", f"{BYSTANDER}{source}\n")
                self.assertEqual(self.pygml("run", "main.py").stdout.splitlines()[0], "[9]")
                built = self.pygml("build", "--target=modern", "main.py").stdout
                for name in ("Point", "Mode", "Key"):
                    self.assertIn(f"function {name}() constructor", built)
                self.assertRegex(built, r"(\w+\.x) \* \1")

    def static_classes(self, path):
        built = self.pygml("build", "--target=modern", str(path)).stdout
        return set(re.findall(r"^function (\w+)\(\) constructor", built, re.MULTILINE))

    def test_a_wrong_guess_costs_only_its_own_class(self):
        path = PROGRAMS / "modules" / "expanded_guesses.py"
        static = self.static_classes(path)
        self.assertLessEqual({"Sealed", "Lazy"}, static)
        self.assertNotIn("Shown", static)

    def test_passing_a_built_in_class_around_leaves_its_imitations_static(self):
        path = PROGRAMS / "modules" / "passed_builtins.py"
        static = self.static_classes(path)
        self.assertLessEqual({"Cell", "Rank", "Word"}, static)

    def test_a_dynamic_enums_member_leaves_a_class_that_holds_it_static(self):
        path = PROGRAMS / "modules" / "enum_defaults.py"
        built = self.pygml("build", "--target=modern", str(path)).stdout
        for name in ("Save", "Rules"):
            self.assertIn(f"function {name}() constructor", built)

    def test_an_inner_enum_leaves_its_outer_class_static(self):
        self.assertIn("Guard", self.static_classes(PROGRAMS / "objects" / "inner_enum.py"))

    def test_a_second_expansion_repeats_no_warning(self):
        source = "import enum\nclass E(enum.Enum):\n    A = 1\nprint(type(E.A), missing)\n"
        self.write("main.py", source)
        self.assertEqual(self.pygml("build", "main.py").stderr.count("W0203"), 1)

    def test_the_library_keeps_the_types_of_many_callers_apart(self):
        one = (
            "class Kind{0}(enum.Enum):\n    A = {0}\n"
            "@dataclasses.dataclass\nclass Item{0}:\n"
            "    kind: Kind{0} = Kind{0}.A\n    n: int = 0\n"
            "print(dataclasses.replace(Item{0}(), n=1).kind.value)\n"
        )
        self.write("main.py", "import dataclasses, enum\n" + "".join(map(one.format, range(40))))
        self.assertEqual(self.pygml("run", "main.py").stdout.split(), [*map(str, range(40))])
        scripts = self.scripts("main.py", "classic")
        self.assertEqual(scripts & {"_py_class_of_id", "_py_get_kind"}, set())

    def test_a_shared_dispatch_script_keeps_each_kind_of_argument(self):
        classes = "".join(f"class C{i}:\n    number = {i}\n" for i in range(30))
        objects = "".join(f"box.item = C{i}()\nprint(box.item.number)\n" for i in range(30))
        others = ["2.0", "2", "True", "None", "[2.0]", "[2]", "(1,)"]
        values = "".join(f"box.item = {value}\nprint(box.item)\n" for value in others)
        self.write("main.py", f"{classes}box = [C0(), 1][len(str([]))-2]\n{objects}{values}")
        for target in TARGETS:
            printed = self.pygml("run", "main.py", "--target", target).stdout
            self.assertEqual(printed.split(), [*map(str, range(30)), *others])

    def test_game_code_needs_no_class_objects_or_function_values(self):
        self.write("main.py", GAME)
        for target in TARGETS:
            with self.subTest(target):
                self.assertEqual(
                    self.pygml("run", "--target", target, "main.py").stdout, "Bat(1) True\nEnemy\n"
                )
                text = self.pygml("build", "--target", target, "main.py").stdout
                for name in ("known_classes", "handled_exception", "make_function", "no attribute"):
                    self.assertNotIn(name, text)

    def test_a_copy_of_a_scope_is_refused_where_it_could_go_stale(self):
        for source in REFUSED_VIEWS:
            with self.subTest(source):
                self.write("main.py", source)
                self.assertIn("E0211", self.pygml("check", "main.py", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
