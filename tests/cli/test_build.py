"""`pygml build` and `pygml check` on loose files."""

import json
import os
import resource
import unittest

from cli_case import TARGETS, CliCase, posix_only

GOOD = "def double(n):\n    return n * 2\n\n\ndef show(text):\n    print([text])\n"
BAD = "def fine():\n    return 1\n\n\nbreak\n"


class BuildTest(CliCase):
    def setUp(self):
        super().setUp()
        self.write("good.py", GOOD)
        self.write("bad.py", BAD)

    def assert_refused(self, message, *arguments, **options):
        before = self.snapshot()
        done = self.pygml(*arguments, status=1, **options)
        self.assertIn(message, done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertEqual(self.snapshot(), before)

    def test_the_default_is_build_for_classic(self):
        text = self.pygml("good.py").stdout
        self.assertEqual(self.pygml("--target=classic", "build", "good.py").stdout, text)
        ours, runtime = text.split("\n// pygml runtime\n")
        self.assertIn("#define double\n///double(n)\n", ours)
        self.assertIn("#define _py_", runtime)
        self.assertNotIn("\r", text)

    def test_modern(self):
        text = self.pygml("good.py", "--target", "modern").stdout
        self.assertIn("function double(n)", text)
        self.assertNotIn("#define", text)

    def test_a_file_holds_what_would_be_printed(self):
        self.assertEqual(self.pygml("good.py", "-o", "out.gml").stdout, "")
        self.assertEqual(self.read("out.gml"), self.pygml("good.py").stdout)

    def test_a_folder_gets_a_file_for_each_script(self):
        self.pygml("good.py", "-o", "new/classic")
        self.assertTrue(self.read("new/classic/double.gml").startswith("///double(n)\n"))
        self.assertIn("new/classic/show.gml", self.snapshot())
        self.pygml("good.py", "-o", "modern", "--target", "modern")
        (module,) = (self.folder / "modern").glob("*good*.gml")
        self.assertIn("function show(", module.read_text())

    def test_an_unchanged_file_is_not_touched(self):
        self.pygml("good.py", "-o", "out.gml")
        os.utime(self.folder / "out.gml", (1000, 1000))
        self.pygml("good.py", "-o", "out.gml")
        self.assertEqual((self.folder / "out.gml").stat().st_mtime, 1000)

    def test_any_name(self):
        self.write("jeu d'été 日本/good.py", GOOD)
        self.pygml("jeu d'été 日本/good.py", "-o", "jeu d'été 日本/ü.gml")
        self.assertIn("#define double", self.read("jeu d'été 日本/ü.gml"))

    def test_a_mistake_writes_nothing(self):
        self.write("out.gml", "earlier")
        self.assert_refused("--> bad.py:5:1\n", "good.py", "bad.py")
        self.assert_refused("bad.py:5:1", "good.py", "bad.py", "-o", "out.gml")
        self.assert_refused("bad.py:5:1", "good.py", "bad.py", "-o", "folder")

    def test_a_missing_input(self):
        self.assert_refused("absent.py", "absent.py")

    def test_source_is_never_overwritten(self):
        self.assert_refused("good.py", "good.py", "-o", "good.py")
        self.assert_refused("bad.py", "good.py", "-o", "bad.py")

    @posix_only
    def test_source_is_not_overwritten_through_a_link(self):
        (self.folder / "link.gml").symlink_to("good.py")
        self.assert_refused("overwrite source", "good.py", "-o", "link.gml")

    def test_an_unwritable_output(self):
        self.assert_refused("cannot write `absent/out.gml`", "good.py", "-o", "absent/out.gml")
        self.assert_refused("cannot write `bad.py/out`", "good.py", "-o", "bad.py/out")

    def test_a_folder_is_written_whole_or_not_at_all(self):
        self.write("out/double.gml", "earlier")
        self.write("out/show.gml/in the way", "")
        self.assert_refused("cannot write `out/show.gml`", "good.py", "-o", "out")

    @posix_only
    def test_output_that_does_not_fit(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))

        self.write("out.gml", "earlier")
        self.assert_refused("cannot write", "good.py", "-o", "out.gml", preexec_fn=limit)
        self.assert_refused("cannot write", "good.py", "-o", "new/out", preexec_fn=limit)

    def test_a_closed_pipe_is_quiet(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.pygml("good.py", stdout=writer).stderr, "")

    def test_check_writes_nothing(self):
        for target in TARGETS:
            done = self.pygml("check", "good.py", "--target", target)
            self.assertEqual((done.stdout, done.stderr), ("", ""))
        self.assert_refused("5 | break\n  | ^^^^^\n", "check", "bad.py")

    def test_check_as_json(self):
        self.assertEqual(self.pygml("check", "good.py", "--format", "json").stdout, "[]\n")
        done = self.pygml("check", "bad.py", "--format", "json", status=1)
        (report,) = json.loads(done.stdout)
        place = [report[key] for key in ("severity", "file", "line", "column", "end_column")]
        self.assertEqual((place, done.stderr), (["error", "bad.py", 5, 1, 6], ""))

    def test_a_warning_does_not_stop_the_build(self):
        self.write("calls.py", "def f():\n    scr_of_my_own()\n")
        done = self.pygml("calls.py")
        self.assertIn("scr_of_my_own()", done.stdout)
        self.assertRegex(done.stderr, r"warning\[W\d{4}\]")

    @posix_only
    def test_colour_is_for_terminals(self):
        def on_terminal(**environment):
            reader, terminal = os.openpty()
            self.pygml("bad.py", status=1, stderr=terminal, env={"TERM": "xterm", **environment})
            os.close(terminal)
            with open(reader, "rb", buffering=0) as screen:
                return screen.read(4096).decode()

        self.assertIn("\033[", on_terminal())
        self.assertNotIn("\033[", on_terminal(NO_COLOR="1"))
        self.assertNotIn("\033[", self.pygml("bad.py", status=1).stderr)
        self.assertIn("\033[", self.pygml("bad.py", "--color", "always", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
