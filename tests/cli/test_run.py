"""`pygml run`: what it takes, where its output goes, and its exit statuses."""

import json
import os
import unittest

from cli_case import TARGETS, CliCase, posix_only


class RunGmlTest(CliCase):
    def test_classic_starts_at_its_first_script(self):
        self.write(
            "a.gml",
            '#define one\nshow_debug_message("1");\n#define two\nshow_debug_message("2");\n',
        )
        self.assertEqual(self.pygml("run", "a.gml").stdout, "1\n")
        self.assertEqual(self.pygml("run", "a.gml", "--entry", "two").stdout, "2\n")

    def test_invalid_gml(self):
        self.write("a.gml", "var a = [1, 2];\nshow_debug_message(string(a[1]));\n")
        self.assertEqual(self.pygml("run", "a.gml", status=4).stdout, "")
        self.assertEqual(self.pygml("run", "a.gml", "--target", "modern").stdout, "2\n")

    def test_a_missing_file(self):
        self.assertIn("cannot read `a.gml`", self.pygml("run", "a.gml", status=1).stderr)

    def test_argument_order(self):
        self.write("a.gml", "function f(s) { show_debug_message(s); return 1; }\nmax(f(1), f(2));")
        run = ["run", "a.gml", "--target", "modern"]
        self.assertEqual(self.pygml(*run).stdout, "2\n1\n")
        self.assertEqual(self.pygml(*run, "--argument-order", "left-to-right").stdout, "1\n2\n")

    def test_stats_end_standard_error(self):
        self.write(
            "a.gml", 'ds_list_create(); ds_map_destroy(ds_map_create()); show_error("x", true);'
        )
        errors = [self.pygml("run", "a.gml", "--stats", status=3).stderr for _ in range(2)]
        stats = json.loads(errors[0].splitlines()[-1])
        self.assertGreater(stats.pop("ops"), 0)
        self.assertEqual(stats, {"peak_structures": 2, "live_structures": 1})
        self.assertEqual(errors[0], errors[1])

    def test_a_limit_ends_an_endless_loop(self):
        self.write("a.gml", "while (true) {}")
        self.assertIn("operations", self.pygml("run", "a.gml", "--max-ops=1000", status=4).stderr)

    def test_a_closed_pipe_ends_an_endless_loop(self):
        self.write("a.gml", 'while (true) show_debug_message("more");')
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.pygml("run", "a.gml", stdout=writer).stderr, "")

    @posix_only
    def test_a_full_standard_output(self):
        self.write("a.gml", 'show_debug_message("lost");')
        with open("/dev/full", "wb") as full:
            self.assertIn("No space left", self.pygml("run", "a.gml", stdout=full, status=1).stderr)

    def test_frames_input_and_recording(self):
        self.write(
            "a.gml",
            "instance_create(0, 0, Ship);\n"
            "// pygml object Ship\n"
            "//   event: Step_0\n"
            "//     if (keyboard_check(vk_right)) x += 5;\n"
            "//     show_debug_message(string(x));\n"
            "//   event: Draw_0\n"
            "//     draw_circle(x, y, 4, false);\n",
        )
        self.write("keys.txt", "2 press vk_right\n")
        run = ["run", "a.gml", "--frames", "3"]
        self.assertEqual(self.pygml(*run, "--input", "3 tap vk_right").stdout, "0\n0\n5\n")
        done = self.pygml(*run, "--input-file", "keys.txt", "--record", "drawn.txt")
        self.assertEqual(done.stdout, "0\n5\n10\n")
        self.assertEqual(self.read("drawn.txt").count("draw_circle"), 3)
        self.assertIn("overwrite", self.pygml(*run, "--record", "a.gml", status=1).stderr)


class RunPythonTest(CliCase):
    def test_the_main_block_runs(self):
        self.write("a.py", 'print("é", 1.5)\nif __name__ == "__main__":\n    print("main")\n')
        for target in TARGETS:
            done = self.pygml("run", "a.py", "--target", target)
            self.assertEqual((done.stdout, done.stderr), ("é 1.5\nmain\n", ""))

    def test_a_folder(self):
        self.write("game/main.py", "from rules import LIVES\nprint(LIVES)\n")
        self.write("game/rules.py", "LIVES = 3\n")
        self.assertEqual(self.pygml("run", "game").stdout, "3\n")

    def test_an_exception(self):
        self.write("a.py", 'print("before")\nraise ValueError("no")\n')
        for target in TARGETS:
            done = self.pygml("run", "a.py", "--target", target, status=3)
            self.assertEqual(done.stdout, "before\n")
            self.assertIn("ValueError: no", done.stderr)

    def test_a_refused_program_does_not_start(self):
        self.write("a.py", 'print("before")\nreturn\n')
        self.assertEqual(self.pygml("run", "a.py", status=1).stdout, "")

    def test_built_gml_runs(self):
        self.write("a.py", "print([1, 2][-1])\n")
        for target in TARGETS:
            self.pygml("a.py", "-o", "a.gml", "--target", target)
            self.assertEqual(self.pygml("run", "a.gml", "--target", target).stdout, "2\n")


if __name__ == "__main__":
    unittest.main()
