"""What is different on Windows, and what must not be. run_on_wine.py runs these."""

import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

from cli_case import PROGRAM, PYGML, ROOT, TARGETS, CliCase

NATIVE = ROOT / "build" / "pygml"
FIXTURES = ROOT / "fixtures"
SCRIPT = "def double(n):\n    return n * 2\n"
OBJECT = "from gm import *\n\nclass Bat(GameObject):\n    def step(self):\n        self.x += 2\n"


def windows_path(path):
    """Wine's drive Z: is the root."""
    return "Z:" + str(path).replace("/", "\\")


class WindowsCase(CliCase):
    def native(self, *arguments):
        done = subprocess.run(
            [NATIVE, *arguments], cwd=self.folder, capture_output=True, timeout=60
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode()

    def start(self, *command, **streams):
        """The process is killed after the test, or after a minute if the test hangs on it."""
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder, **streams))
        self.addCleanup(process.kill)
        deadline = threading.Timer(60, process.kill)
        deadline.start()
        self.addCleanup(deadline.cancel)
        return process

    def copy_project(self, name, folder):
        shutil.copytree(FIXTURES / "projects" / name, self.folder / folder)
        self.write(f"{folder}/python/main.py", OBJECT + "\n" + SCRIPT)


class SameBytesTest(WindowsCase):
    def test_golden_files(self):
        driver = ROOT / "tests" / "golden" / "run_golden.py"
        command = [sys.executable, driver, "--pygml", PROGRAM, "--wrapper", "wine"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode == 77:
            self.skipTest(done.stdout)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_programs_with_their_runtime(self):
        for name in ("jump_arc", "trap_whole_floats"):
            shutil.copy(FIXTURES / "programs" / "core" / f"{name}.py", self.folder)
            for target in TARGETS:
                for command in ("build", "run"):
                    arguments = [command, f"{name}.py", "--target", target]
                    self.assertEqual(self.pygml(*arguments).stdout, self.native(*arguments))

    def test_projects(self):
        for name in ("gms1.4", "gm2024"):
            self.copy_project(name, "Game")
            self.native("build", "Game")
            expected = self.snapshot()
            shutil.rmtree(self.folder / "Game")
            self.copy_project(name, "Game")
            self.pygml("build", ".\\Game\\")
            self.assertEqual(self.snapshot(), expected)
            self.pygml("run", "Game", "--frames", "2")
            shutil.rmtree(self.folder / "Game")


class PathTest(WindowsCase):
    def test_backslashes_and_drive_letters(self):
        self.write("src/a.py", SCRIPT)
        self.assertEqual(self.pygml("src\\a.py").stdout, self.native("src/a.py"))
        self.pygml(windows_path(self.folder / "src/a.py"), "-o", windows_path(self.folder / "x/y"))
        self.assertIn("///double(n)", self.read("x/y/double.gml"))

    def test_paths_longer_than_260_characters(self):
        folder = "/".join(["dossier très long " + "x" * 60] * 5)
        self.write(f"{folder}/a.py", SCRIPT)
        self.pygml(folder, "-o", f"{folder}/out")
        self.assertIn("///double(n)", self.read(f"{folder}/out/double.gml"))

    def test_wildcards(self):
        self.write("a.py", SCRIPT)
        self.write("b.py", SCRIPT.replace("double", "twice"))
        self.assertEqual(self.pygml("*.py").stdout, self.native("a.py", "b.py"))

    def test_the_null_device(self):
        self.write("a.py", SCRIPT)
        self.pygml("a.py", "-o", "NUL")
        self.assertEqual(list(self.snapshot()), ["a.py"])


class OpenFileTest(WindowsCase):
    def setUp(self):
        super().setUp()
        self.write("a.py", SCRIPT)
        self.write("out.gml", "earlier")
        source = Path(__file__).with_name("hold_open.c")
        subprocess.run(
            ["x86_64-w64-mingw32-gcc", source, "-o", self.folder / "hold.exe"], check=True
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.holder = self.start("wine", "hold.exe", "out.gml", **pipes)
        self.assertEqual(self.holder.stdout.readline(), b"holding\r\n")

    def test_a_file_that_stays_open_is_left_whole(self):
        before = self.snapshot()
        errors = self.pygml("a.py", "-o", "out.gml", status=1).stderr
        self.assertIn("Another program has it open", errors)
        self.assertEqual(self.snapshot(), before)

    def test_a_file_that_is_soon_closed_is_replaced(self):
        build = self.start(*PYGML, "a.py", "-o", "out.gml")
        while build.poll() is None and not any(self.folder.glob(".*.pygml-tmp")):
            time.sleep(0.02)
        self.holder.stdin.close()
        self.assertEqual(build.wait(), 0)
        self.assertIn("#define double", self.read("out.gml"))


class WorkflowTest(WindowsCase):
    def run_hook(self, path, **variables):
        command = ["wine", "cmd", "/c", "call", windows_path(self.folder / path)]
        environment = os.environ | variables
        return subprocess.run(
            command, cwd="/", env=environment, capture_output=True, input=b"\n", timeout=60
        )

    def test_hooks_from_another_folder(self):
        for name, hook in {"gm2024": "pre_project_step.bat", "gms1.4": "build.bat"}.items():
            folder = f"My {name} Game"
            self.copy_project(name, folder)
            self.pygml("init", folder)
            done = self.run_hook(f"{folder}/{hook}")
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            self.assertTrue(any((self.folder / folder / "objects").glob("Bat*")))
            self.write(f"{folder}/python/main.py", "break\n")
            # This time it finds pygml on the PATH.
            done = self.run_hook(f"{folder}/{hook}", WINEPATH=windows_path(Path(PROGRAM).parent))
            self.assertEqual(done.returncode, 1)
            self.assertIn(b"main.py:1:1", done.stderr)

    def test_watch(self):
        self.write("src/a.py", SCRIPT)
        watch = self.start(*PYGML, "watch", "src", "-o", "out.gml", stderr=subprocess.PIPE)

        def wait_for(start):
            self.assertTrue(any(line.startswith(start) for line in watch.stderr))

        wait_for(b"built")
        self.write("src/a.py", "break\n")
        wait_for(b"not built")
        self.assertIn("#define double", self.read("out.gml"))
        self.write("src/a.py", SCRIPT.replace("double", "twice"))
        wait_for(b"built")
        self.assertIn("#define twice", self.read("out.gml"))

    def test_two_builds_at_once(self):
        self.copy_project("gm2024", "Game")
        builds = [self.start(*PYGML, "build", "Game", stderr=subprocess.PIPE) for _ in range(2)]
        reports = [build.communicate()[1] for build in builds]
        self.assertEqual([build.returncode for build in builds], [0, 0], reports)
        self.assertEqual(sum(b"up to date" in report for report in reports), 1, reports)
