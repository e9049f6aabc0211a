"""Files as people save them give the same GML, and no text breaks out of its place in the GML."""

import codecs
import json
import re
import shutil
import unittest
from xml.etree import ElementTree

from cli_case import ROOT, TARGETS, CliCase, posix_only

PROGRAM = '''# first
def größe(länge):
    """Two lines
    of text, é."""
    if länge:  # a comment
        return """ü
""" + \\
            str(länge)


print(größe(2))
'''

# Each would end a literal or a comment, start a section, or mean something in an escape.
TEXTS = [
    '"; show_debug_message("out"); //',
    "'; show_debug_message('out'); //",
    "*/ show_debug_message(1); /*",
    "\n#define taken\nshow_debug_message(1);",
    "\r#macro taken 1\r\n#region",
    "\n// pygml runtime\n// pygml object Taken",
    "ends in a backslash \\",
    '\\n \\u0041 \\x41 \\# # {a} $"{a}" @\'',
    "]]></string><!-- &amp; -->",
    "\x01\x0b\x0c\x1a\x1b\x7f\x85\u2028\u2029\ufeff\xe9a\U0001f600f",
]


class SavedFiles(CliCase):
    def build(self, data, target):
        (self.folder / "game.py").write_bytes(data)
        return self.pygml("game.py", "--target", target).stdout

    def test_every_way_of_saving_gives_the_same_gml(self):
        latin = PROGRAM.replace("# first", "# -*- coding: latin-1 -*-").encode("latin-1")
        clean = PROGRAM.replace("# first", "")
        ways = {
            "CRLF": clean.replace("\n", "\r\n").encode(),
            "CR": clean.replace("\n", "\r").encode(),
            "BOM": clean.encode("utf-8-sig"),
            "UTF-16LE": codecs.BOM_UTF16_LE + clean.replace("\n", "\r\n").encode("utf-16-le"),
            "UTF-16BE": codecs.BOM_UTF16_BE + clean.encode("utf-16-be"),
            "coding line": latin,
            "tabs": clean.replace("    ", "\t").encode(),
            "form feed": clean.replace("\n\n\n", "\n\f\n\n\f").encode(),
            "no final newline": clean.rstrip().encode(),
        }
        for target in TARGETS:
            expected = self.build(clean.encode(), target)
            done = self.pygml("run", "game.py", "--target", target)
            self.assertEqual(done.stdout, "ü\n2\n")
            for way, data in ways.items():
                with self.subTest(way, target=target):
                    self.assertEqual(self.build(data, target), expected)

    def test_undecodable_bytes_are_given_their_line(self):
        (self.folder / "game.py").write_bytes(b"a = 1\nb = 2\nc = '\xe9'\n")
        self.assertRegex(self.pygml("game.py", status=1).stderr, r"E0101.*\n.*game\.py:3:")

    def test_an_empty_file(self):
        self.write("game.py", "")
        for target in TARGETS:
            self.pygml("game.py", "--target", target)
            self.assertEqual(self.pygml("run", "game.py", "--target", target).stdout, "")


class TextStaysText(CliCase):
    def assert_prints(self, name, source, expected):
        """Through a file, where a stray line would start a script or an object."""
        self.write(name, source)
        for target in TARGETS:
            with self.subTest(name, target=target):
                self.pygml(name, "-o", "out.gml", "--target", target)
                text = self.read("out.gml")
                self.assertNotRegex(text, r"(?mi)(^|\r)\s*(#\w+|// pygml object) taken")
                self.assertLessEqual(text.count("\n// pygml runtime\n"), 1)
                self.assertEqual(self.pygml("run", "out.gml", "--target", target).stdout, expected)

    def test_strings(self):
        forms = ["print({0!r})", "print({{{0!r}: 1}}[{0!r}])", "print({0!r} + f'{{len({0!r})}}')"]
        source = "".join(f"print([ord(c) for c in {text!r}])\n" for text in TEXTS)
        source += "".join(form.format(text) + "\n" for text in TEXTS for form in forms)
        expected = "".join(f"{[ord(c) for c in text]}\n" for text in TEXTS)
        expected += "".join(f"{text}\n1\n{text}{len(text)}\n" for text in TEXTS)
        self.assert_prints("strings.py", source, expected)

    def test_docstrings_and_defaults(self):
        source = "".join(
            f"def f{n}(a: {text!r} = {text!r}):\n    {text!r}\n    return len(a)\n"
            f"class C{n}:\n    {text!r}\n    def m(self):\n        {text!r}\n        return 1\n"
            f"print(f{n}() + C{n}().m())\n"
            for n, text in enumerate(TEXTS)
        )
        expected = "".join(f"{len(text) + 1}\n" for text in TEXTS)
        self.assert_prints("documented.py", f"{TEXTS[3]!r}\n{source}", expected)

    def test_comments(self):
        lines = [line for text in TEXTS for line in text.replace("\r", "\n").split("\n")]
        lines += ["define taken", " pygml object Taken", " pygml runtime", "/ @param taken"]
        source = "".join(
            f"#{line}\ndef f{n}():\n    #{line}\n    return {n}  #{line}\nprint(f{n}())\n"
            for n, line in enumerate(lines)
        )
        self.assert_prints("comments.py", source, "".join(f"{n}\n" for n in range(len(lines))))

    def test_attribute_and_keyword_names(self):
        source = "class Bag: pass\nbag = Bag()\n" + "".join(
            f"setattr(bag, {text!r}, {n})\n"
            f"print(getattr(bag, {text!r}), len(dict(**{{{text!r}: 1}})))\n"
            for n, text in enumerate(TEXTS)
        )
        self.assert_prints("names.py", source, "".join(f"{n} 1\n" for n in range(len(TEXTS))))

    def test_projects_stay_well_formed(self):
        source = "from gm import *\n" + "".join(
            f"class Thing{n}(GameObject):\n    {text!r}\n    def create(self, label={text!r}):\n"
            f"        {text!r}\n        print(label, {text!r})  # {text!r}\n"
            for n, text in enumerate(TEXTS)
        )
        for name in ("gms1.4", "gm2024"):
            game = shutil.copytree(ROOT / "fixtures" / "projects" / name, self.folder / name)
            self.write(f"{name}/python/a & b's.py", source)
            self.pygml("build", name)
            self.assertEqual(len(list(game.glob("objects/Thing*"))), len(TEXTS))
            for path in game.rglob("*.gmx"):
                ElementTree.parse(path)
            for path in [*game.rglob("*.yy"), *game.glob("*.yyp")]:
                # GameMaker's JSON has trailing commas.
                json.loads(re.sub(r",(\s*[]}])", r"\1", path.read_text("utf-8-sig")))
            self.pygml("run", name)

    @posix_only
    def test_file_names(self):
        source = "def f(n):\n    return 6 // n\nprint(f(2))\n"
        for text in ["a\"b'c\\", "a\n#define taken\n", "a*/b", "1 é-日本", "a\r#macro taken 1"]:
            self.assert_prints(text + ".py", source, "3\n")


if __name__ == "__main__":
    unittest.main()
