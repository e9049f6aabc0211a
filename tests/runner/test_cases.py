"""Runs the small GML programs in cases/*.txt, and the benchmark twins.

A case starts with `=== TARGET title`, where TARGET is classic, modern or both; options for
`pygml run` may follow a `|`. Then comes its GML, in which `say` stands for show_debug_message.
After `---` comes what it prints. `--- 4 text` asks for that exit status, with the text somewhere
in standard error.
"""

import json
import re
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, TARGETS, run

CASE = re.compile(r"(\w+) ([^|\n]*)\|?([^\n]*)\n(.*?)^--- ?(\d*) ?([^\n]*)\n(.*)", re.S | re.M)


def cases():
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        for text in re.split(r"^=== ", path.read_text(encoding="utf-8"), flags=re.M)[1:]:
            yield CASE.fullmatch(text).groups()


class Cases(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_gml(self, code, target, *options):
        path = self.folder / "main.gml"
        path.write_text(re.sub(r"\bsay\(", "show_debug_message(", code), encoding="utf-8")
        return run(path, "--target", target, *options)

    def ops(self, code, target):
        return json.loads(self.run_gml(code, target, "--stats").stderr)["ops"]

    def test_table(self):
        for dialect, title, options, code, status, message, output in cases():
            for target in TARGETS if dialect == "both" else [dialect]:
                with self.subTest(title, target=target):
                    result = self.run_gml(code, target, *options.split())
                    self.assertEqual(result.returncode, int(status or 0), result.stderr)
                    self.assertIn(message, result.stderr)
                    self.assertEqual(result.stdout.rstrip("\n"), output.rstrip("\n"))

    def test_twins_print_what_their_python_prints(self):
        twins = sorted((ROOT / "fixtures" / "bench").glob("*/*.gml"))
        self.assertGreaterEqual(len(twins), 12)
        for twin in twins:
            with self.subTest(twin):
                result = run(twin, "--target", twin.stem)
                self.assertEqual(result.stdout, twin.with_name("expected.out").read_text())

    def test_weights(self):
        start = 'var a = 1, b = 2, s = string_repeat("x", 800), v = array_create(400), '
        start += "l = ds_list_create(); l[| 399] = 0;"
        weights = {
            "a = 5;": 1,
            "a = a + b;": 4,
            "a += 1;": 3,
            "if (a < b) {}": 4,
            "a = v[b];": 4,
            "global.g = a;": 2,
            "a = abs(b);": 4,
            "a = string_length(s);": 104,
            "a = string_digits(s);": 104,
            "ds_list_insert(l, 0, 0);": 103,
            "a = ds_list_find_index(l, 1);": 404,
            "for (a = 0; a < 10; a++) {}": 1 + 11 * 3 + 10 * 4,
        }
        for target in TARGETS:
            base = self.ops(start, target)
            for code, weight in weights.items():
                with self.subTest(code, target=target):
                    self.assertEqual(self.ops(start + code, target) - base, weight)

    def test_a_call_costs_the_same_in_both_dialects(self):
        classic = "#define main\n%s\n#define f\nreturn 1;"
        modern = "%s\nfunction f() { return 1; }"
        for target, text in zip(TARGETS, (classic, modern), strict=True):
            self.assertEqual(self.ops(text % "f();", target) - self.ops(text % "", target), 6)

    def test_structures_are_counted(self):
        code = "var a = ds_list_create(), b = ds_map_create(); ds_map_add_list(b, 1, a);"
        code += "ds_grid_create(1, 1); ds_map_destroy(b);"
        stats = json.loads(self.run_gml(code, "classic", "--stats").stderr)
        self.assertEqual((stats["peak_structures"], stats["live_structures"]), (3, 1))

    def test_limits(self):
        accepted = {
            "var a = 1; say(" + " + ".join(["a"] * 1000) + ");": "1000\n",
            "var a = 999;"
            + " else ".join(f"if (a == {n}) say({n});" for n in range(1000)): "999\n",
            f"say(array_length([{'0,' * 70000}]));": "70000\n",
        }
        for code, output in accepted.items():
            self.assertEqual(self.run_gml(code, "modern").stdout, output)
        for code in (
            "a = " + "(" * 10**5,
            "{" * 10**5,
            "a = a" + " + a" * 10**5,
            "a = " + "!" * 10**5,
        ):
            self.assertIn("nested too deeply", self.run_gml(code, "modern").stderr)

    def test_files_stay_in_the_save_folder(self):
        save = self.folder / "save"
        write = 'var f = file_text_open_write("%s");'
        write += 'file_text_write_string(f, "hi"); file_text_close(f);'
        self.run_gml(write % "slots/one.txt", "classic", "--save-folder", save)
        self.assertEqual((save / "slots" / "one.txt").read_text(), "hi")
        (save / "link").symlink_to(self.folder)
        (save / "dangling").symlink_to(self.folder / "out.txt")
        self.run_gml(write % "dangling", "classic", "--save-folder", save)
        self.assertFalse((self.folder / "out.txt").exists())
        for path in (
            "../out.txt",
            "slots\\..\\..\\out.txt",
            self.folder / "out.txt",
            "link/out.txt",
        ):
            with self.subTest(path):
                result = self.run_gml(write % path, "classic", "--save-folder", save)
                self.assertIn("outside the save folder", result.stderr)
                self.assertFalse((self.folder / "out.txt").exists())


if __name__ == "__main__":
    unittest.main()
