"""The differential driver must notice every kind of wrong answer. A script plays pygml."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DRIVER = Path(__file__).with_name("run_programs.py")


class DriverTest(unittest.TestCase):
    def drive(self, files, pygml, *arguments):
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                path = Path(folder, "group", name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text)
            stand_in = Path(folder, "pygml")
            stand_in.write_text(f"#!/bin/sh\n{pygml}\n")
            stand_in.chmod(0o755)
            command = [sys.executable, DRIVER, "--folder", folder, "--pygml", stand_in, *arguments]
            return subprocess.run(command, capture_output=True, text=True, timeout=60)

    def assert_passes(self, *arguments):
        done = self.drive(*arguments)
        self.assertEqual((done.returncode, done.stdout), (0, "1 passed, 0 failed\n"), done.stderr)

    def assert_fails(self, report, *arguments):
        done = self.drive(*arguments)
        self.assertEqual(done.returncode, 1)
        self.assertIn(report, done.stdout + done.stderr)

    def test_output_is_compared_with_cpython(self):
        files = {"a.py": "print(1)\nprint(4 / 2)"}
        self.assert_passes(files, "echo 1; echo 2.0")
        self.assert_fails("line 2\n    expected '2.0'\n    got      '2'", files, "echo 1; echo 2")
        self.assert_fails("got      nothing more", files, "echo 1")
        self.assert_fails("last line ends differently", files, "printf '1\\n2.0'")

    def test_recorded_output_wins(self):
        self.assert_passes({"a.py": "print(engine_call())", "a.out": "7\n"}, "echo 7")

    def test_folder_with_imports(self):
        self.assert_passes({"a/main.py": "import part", "a/part.py": "print(3)"}, "echo 3")

    def test_a_sample(self):
        files = {"a.py": "print(1)", "b.py": "print(2)", "c.py": "print(1)"}
        wrong_on_modern = 'case "$*" in *modern*) echo 0;; *) echo 1;; esac'
        done = self.drive(files, wrong_on_modern, "--sample", "2")
        self.assertRegex(done.stdout, r"(?s)\AFAIL group/c \(modern\).*\n1 passed, 1 failed\n\Z")

    def test_every_variant_runs(self):
        wrong_once = 'case "$*" in *modern*left-to-right*) echo 0;; *) echo 1;; esac'
        self.assert_fails("(modern left-to-right)", {"a.py": "print(1)"}, wrong_once)
        self.assert_passes({"a.py": "# targets: classic\nprint(1)"}, wrong_once)

    def test_html5_may_drop_empty_lines_and_nothing_else(self):
        files = {"a.py": "print()\nprint(1)"}
        self.assert_passes(files, 'case "$*" in *html5*) echo 1;; *) echo; echo 1;; esac')
        wrong_there = 'case "$*" in *html5*) echo 0;; *) echo; echo 1;; esac'
        self.assert_fails("(classic html5, modern html5)", files, wrong_there)
        self.assert_passes({"a.py": "# not on html5: no\nprint()\nprint(1)"}, wrong_there)

    def test_modes_take_turns(self):
        wrong_there = 'case "$*" in *html5*) echo 0;; *) echo 1;; esac'
        modes = ["--mode=html5", "--mode=left-to-right", "--in-turn"]
        done = self.drive({"a.py": "print(1)"}, wrong_there, *modes)
        self.assertRegex(done.stdout, r"FAIL group/a \((classic|modern) html5\)")

    def test_exception_and_status(self):
        files = {"a.py": "{}['IndexError']"}
        self.assert_passes(files, "echo \"KeyError: 'IndexError'\" >&2; exit 3")
        self.assert_fails("did not raise KeyError", files, "echo 'IndexError: x' >&2; exit 3")
        self.assert_fails("exit status 0, not 3", files, "true")
        self.assert_fails("exit status 4, not 0", {"a.py": "print(1)"}, "echo 1; exit 4")
        self.assert_passes({"a.py": "raise SystemExit(7)"}, "exit 7")

    def test_invalid_python_is_no_test(self):
        self.assert_fails("CPython refuses it", {"a.py": "print 1"}, "exit 1")

    def test_differences_stay_exact(self):
        files = {"a.py": "print(2.0)", "a.differences": "1\t2\tints and floats meet\n"}
        self.assert_passes(files, "echo 2")
        self.assert_fails("expected '2'", files, "echo 2.0")
        self.assert_fails("no difference", {**files, "a.py": "print(2)"}, "echo 2")
        self.assert_fails("and a reason", {**files, "a.differences": "1\t2\n"}, "echo 2")

    def test_filters(self):
        files = {"a.py": "print(1)", "b.py": "print(2)"}
        self.assert_passes(files, "echo 1", "group/a")
        self.assert_passes(files, "echo 2", "b*")
        self.assert_fails("no program", files, "echo 1", "c")

    def test_timeout(self):
        files = {"a.py": "", "a.out": ""}
        self.assert_fails("took over", files, "exec sleep 30", "--timeout=0.1")


if __name__ == "__main__":
    unittest.main()
