"""Files as people save them, and files that are too big in some way."""

import codecs
import unittest

from harness import parse_sources

PROGRAM = "# first\n\nif a:  # comment\n\tb = '''é\n''' + \\\n  'ü'\nc = 1\n"


def declared(encoding, text=PROGRAM):
    return text.replace("first", f"-*- coding: {encoding} -*-")


def branches(count):
    return "if a: b\n" + "elif a == 1:\n    f(b + 1)\n" * count + "else: c\n"


def indented(depth):
    return "".join(" " * level + "if a:\n" for level in range(depth)) + " " * depth + "b"


class Files(unittest.TestCase):
    def check_refused(self, cases):
        results = parse_sources([source for source, _, _ in cases])
        for (source, line, code), result in zip(cases, results, strict=True):
            with self.subTest(source[:60]):
                self.assertEqual([error[:2] for error in result.errors], [(line, code)])

    def test_every_way_of_saving_gives_the_same_tree(self):
        sources = [
            PROGRAM.rstrip(),
            PROGRAM.replace("\n", "\r\n"),
            PROGRAM.replace("\n", "\r"),
            PROGRAM.encode("utf-8-sig"),
            declared("UTF_8-unix").encode("utf-8-sig"),
            codecs.BOM_UTF16_LE + PROGRAM.replace("\n", "\r\n").encode("utf-16-le"),
            codecs.BOM_UTF16_BE + PROGRAM.encode("utf-16-be"),
            declared("latin-1").encode("latin-1"),
            PROGRAM.replace("\n\n", "\r\n# coding=cp1252\r\n").encode("cp1252"),
        ]
        expected, *results = parse_sources([PROGRAM, *sources])
        self.assertIn("é\n".encode().hex(), expected.tree)
        for source, result in zip(sources, results, strict=True):
            with self.subTest(source):
                self.assertEqual(result, expected)

    def test_characters_beyond_latin_1(self):
        high = bytes(range(0x80, 0x100)).decode("cp1252", "ignore")
        windows, wide = parse_sources(
            [f"# coding: cp1252\n'{high}'".encode("cp1252"), "'😀'".encode("utf-16")]
        )
        self.assertIn(f" x{high.encode().hex()} ", windows.tree)
        self.assertIn(f" x{'😀'.encode().hex()} ", wide.tree)

    def test_undecodable_files(self):
        cases = [
            (PROGRAM.encode("latin-1"), 4),
            (declared("ascii").encode(), 4),
            (b"#!python\n# coding: koi8-r\n", 2),
            (b"a\n# coding: latin-1\n'\xe9'", 3),
            (b"# coding: cp1252\r\n'\x81'", 2),
            (declared("latin-1").encode("utf-8-sig"), 1),
            (b"a\n\n'\xed\xa0\x80'", 3),
            (b"a\n'\0'", 2),
            (declared("utf8").encode("utf-8-sig"), 1),
            ("a\nb".encode("utf-16-le"), 1),
            ("a\nb".encode("utf-16")[:-1], 2),
        ]
        self.check_refused([(source, line, "E0101") for source, line in cases])

    def test_large_code_is_accepted(self):
        sources = [
            "a = [" + "(1, 'b'), " * 10_000 + "]",
            "a = {" + "".join(f"{key}: b,\n" for key in range(10_000)) + "}",
            "a, " * 10_000,
            "a = " + "'b' f'{c}' " * 10_000,
            "a = " + " + ".join(["b"] * 2_900),
            "a = " + " or ".join(["b"] * 2_900),
            "a = " + "b if c else " * 2_900 + "d",
            "a" + ".b()" * 1_400,
            "[" * 200 + "a" + "]" * 200,
            branches(2_800),
            indented(99),
        ]
        for source, result in zip(sources, parse_sources(sources), strict=True):
            with self.subTest(source[:60]):
                self.assertEqual(result.errors, [])

    def test_limits(self):
        cases = [
            ("a = " + "b + " * 20_000 + "c", 1),
            ("a = " + "-" * 20_000 + "b", 1),
            ("a = " + "lambda: " * 20_000 + "b", 1),
            ("a" + ".b" * 20_000, 1),
            ("[a " + "for b in c " * 4_000 + "]", 1),
            ("(" * 20_000 + ")" * 20_000, 1),
            ("a = " + "9" * 5_000, 1),
            ("é" * 501, 1),
            (branches(5_000), 5_802),
            (indented(100), 101),
            ("#" * (17 << 20), 1),
        ]
        self.check_refused([(source, line, "E0116") for source, line in cases])

    def test_a_file_that_is_not_python_stops_at_100_reports(self):
        sources = ["(\n" * 2_000, "a b\n" * 2_000, "return\n" * 2_000, "f'{" * 2_000 + "\n$" * 200]
        for result in parse_sources(sources):
            self.assertEqual(len(result.errors), 100)


if __name__ == "__main__":
    unittest.main()
