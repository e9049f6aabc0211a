"""The runtime holds where a manual allows a built-in to answer otherwise than the runner does."""

import unittest

from cli_case import TARGETS, CliCase
from stand_ins import define, replace_built_in

COLLECTED = """\
class Box:
    def __init__(self):
        self.items = [1, 2]


box, wide = Box(), tuple([number] for number in range(32001))


def show(rows):
    print(box.items, wide[0], wide[-1], rows)
"""

METHODS = """\
def call(struct, function):
    print(struct.read(), function())
"""

TEXTS = """\
def show(text, spec):
    print(text.isidentifier(), (text + "ΟΔΟΣ").lower(), format(5, spec))
    try:
        (text + "é").encode("ascii")
    except UnicodeError as error:
        print(type(error).__name__)
"""

FILES = """\
def show():
    with open("notes.txt", "w") as file:
        file.write("é\\n\\nend")
    print(repr(open("notes.txt").read()))
"""


class OtherAnswerTest(CliCase):
    def play(self, target, python, caller, name, body, *options, status=0):
        self.write("main.py", python)
        built = self.pygml("build", "main.py", "--target", target).stdout
        gml = define(target, "test_entry", caller) + replace_built_in(built, target, name, body)
        self.write("main.gml", gml.lstrip() + ("" if target == "classic" else "test_entry();"))
        done = self.pygml("run", "main.gml", "--target", target, *options, status=status)
        return done.stderr if status else done.stdout

    def test_array_length_2d_may_give_1_for_a_single_row(self):
        caller = "var row; row[2] = 7; py_init(); py_collect(); show(row);"
        body = (
            "if (array_height_2d(argument0) == 1) { return 1; }\n"
            "return array_length_2d(argument0, argument1);"
        )
        printed = self.play("classic", COLLECTED, caller, "array_length_2d", body)
        self.assertEqual(printed, "[1, 2] [0] [32000] [0, 0, 7]\n")

    def test_an_unbound_method_may_have_pointer_null_for_self(self):
        caller = """
            global.field = 2;
            var unbound = method(undefined, function() { return self.field; });
            call({ field: 1, read: unbound }, unbound);"""
        body = "return method_get_self(argument0) ?? pointer_null;"
        self.assertEqual(self.play("modern", METHODS, caller, "method_get_self", body), "1 2\n")

    def test_ord_needs_a_character(self):
        body = 'if (argument0 == "") { show_error("empty", true); }\nreturn ord(argument0);'
        for target in TARGETS:
            printed = self.play(target, TEXTS, 'show("", "2");', "ord", body)
            self.assertEqual(printed, "False οδος  5\nUnicodeEncodeError\n")

    def test_html5_loads_a_saved_file_as_base64(self):
        body = "return buffer_base64_decode(file_text_read_string(file_text_open_read(argument0)));"
        for target in TARGETS:
            printed = self.play(target, FILES, "show();", "buffer_load", body, "--html5")
            self.assertEqual(printed, "'é\\n\\nend'\n")

    def test_the_call_stack_may_lack_line_numbers(self):
        python = "def fail():\n    raise ValueError('no')\n"
        body = 'var stack = 0; stack[1] = 0; stack[0] = "gml_Script_fail"; return stack;'
        report = self.play("classic", python, "fail();", "debug_get_callstack", body, status=3)
        self.assertIn('File "main.py", line ?, in fail', report)


if __name__ == "__main__":
    unittest.main()
