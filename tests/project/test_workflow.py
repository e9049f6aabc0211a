"""`pygml init`, its hooks, and `pygml watch`."""

import json
import os
import shutil
import subprocess
import sys
import time
import unittest

from harness import BOTH, GAME, PYGML, SCRIPTED, ProjectTest, changed, on


class Init(ProjectTest):
    def init(self, project):
        result = project.run("init")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr

    @on(BOTH)
    def test_adds_files_and_changes_none(self, project):
        before = project.contents()
        report = self.init(project)
        after = project.contents()
        self.assertLessEqual(before.items(), after.items())
        hooks = (
            ["build.bat"] if project.is_classic else ["pre_project_step.bat", "pre_project_step.sh"]
        )
        added = {path for path in after if path not in before and "/" not in path}
        self.assertEqual(added, {".pygml", "mypy.ini", "pyrightconfig.json", "pytest.ini", *hooks})
        self.assertEqual(os.listdir(project.folder / "python"), ["main.py"])
        self.assertEqual("pygml watch" in report, project.is_classic)
        self.assertIn(b'build "%~dp0."\r\n', after[hooks[0]])
        self.assertEqual(after[hooks[0]].count(b"\n"), after[hooks[0]].count(b"\r\n"))

        stamps = project.stamps()
        self.assertNotRegex(self.init(project), "created|add ")
        self.assertEqual(project.stamps(), stamps)

    @on(["gm2024"])
    def test_keeps_the_users_files(self, project):
        own = {
            "PRE_project_step.bat": "echo mine",
            "pre_project_step.sh": "echo mine",
            "python/game.py": "",
            "pyproject.toml": "[tool.mypy]\n",
        }
        for path, text in own.items():
            project.write(path, text)
        report = self.init(project)
        self.assertEqual({path: project.read(path) for path in own}, own)
        self.assertEqual(report.count("add the line: pygml build"), 2)
        self.assertIn("mypy_path", report)
        for path in ("python/main.py", "mypy.ini", "pre_project_step.bat"):
            self.assertNotIn(os.path.basename(path), os.listdir((project.folder / path).parent))

    def test_needs_a_project(self):
        folder = self.copy("gm2024").folder / "rooms"
        result = subprocess.run([SCRIPTED, "init", folder], capture_output=True, text=True)
        self.assertEqual((result.returncode, os.listdir(folder)), (1, ["Room1"]))
        self.assertIn("is not a GameMaker project", result.stderr)

    @unittest.skipIf(sys.platform == "win32", "runs the .sh hook")
    @on(["gm2024"])
    def test_the_hook_builds_from_another_folder(self, project):
        program = project.folder.parent / "it's here" / "pygml"
        program.parent.mkdir()
        shutil.copy(SCRIPTED, program)
        project.run("init", program)
        tools = project.folder.parent / "tools"
        tools.mkdir()
        (tools / "dirname").symlink_to(shutil.which("dirname"))

        def run_hook(**environment):
            hook = project.folder / "pre_project_step.sh"
            environment.setdefault("PATH", str(tools))
            return subprocess.run([hook], cwd="/", env=environment, capture_output=True).returncode

        project.describe(GAME)
        self.assertEqual(run_hook(), 0)
        self.assertIn("scripts/logic/logic.yy", project.listed())
        program.rename(tools / "pygml")
        self.assertEqual(run_hook(), 0)
        (tools / "pygml").unlink()
        self.assertEqual(run_hook(), 1)
        self.assertEqual(run_hook(PYGML=SCRIPTED), 0)
        project.write("python/main.py", "{")
        self.assertEqual(run_hook(PYGML=SCRIPTED), 1)

    @unittest.skipIf(sys.platform == "win32", "runs the .sh hook")
    @on(["gm2024"])
    def test_the_hook_compiles_the_first_object(self, project):
        project.run("init", PYGML)
        hook = project.folder / "pre_project_step.sh"
        environment = {**os.environ, "PYGML": PYGML}
        subprocess.run([hook], cwd="/", env=environment, capture_output=True, check=True)
        self.assertIn("keyboard_check(vk_right)", project.object("Mover")["events"]["Step_0"])

    @on(BOTH)
    def test_a_build_refreshes_the_stubs(self, project):
        self.init(project)
        project.add_asset("sprite", "spr_new")
        project.build(GAME)
        self.assertIn("spr_new: _types.Sprite", project.read(".pygml/gm/__init__.pyi"))
        self.assert_writes_nothing(project, GAME)
        shutil.rmtree(project.folder / ".pygml/gm")
        project.write(".pygml/gm", "in the way")
        self.assertIn("W0603", project.build(GAME).stderr)


class Watch(ProjectTest):
    def watch(self, folder, *arguments):
        self.log = folder.parent / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen([SCRIPTED, "watch", *arguments], stderr=log)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def wait_until(self, condition):
        for _ in range(3000):
            self.assertIsNone(self.process.poll(), self.log.read_text())
            if condition():
                return
            time.sleep(0.02)
        self.fail(self.log.read_text())

    def wait_for_log(self, text):
        self.wait_until(lambda: text in self.log.read_text())

    @on(["gms1.4"])
    def test_a_project(self, project):
        empty = project.read(project.file)
        project.write("python/main.py", "{")
        self.watch(project.folder, project.folder)
        self.wait_for_log("not built")
        project.describe(GAME)
        self.wait_for_log("up to date")

        project.write(project.file, empty)  # as the IDE does when it saves
        self.wait_until(lambda: "logic" in project.read(project.file))

        away = project.folder.parent / "away"
        project.file.rename(away)
        self.wait_for_log("no longer holds a project")
        project.describe(changed(GAME, scripts={"later": "a;"}))
        away.rename(project.file)
        self.wait_until(lambda: "later" in project.read(project.file))

        (project.folder / "python").rename(away)
        self.wait_until(lambda: project.read(project.file) == empty)
        away.rename(project.folder / "python")
        self.wait_until(lambda: "later" in project.read(project.file))

    def test_loose_files(self):
        folder = self.copy("gms1.4").folder
        source, output = folder / "rooms" / "main.py", folder / "rooms" / "out.gml"
        source.write_text(json.dumps({"scripts": {"first": "a;"}}))
        self.watch(folder, source, "-o", output)
        self.wait_until(lambda: output.exists() and "first" in output.read_text())
        source.unlink()
        self.wait_for_log("not built")
        source.with_name("draft").write_text(json.dumps({"scripts": {"second": "a;"}}))
        source.with_name("draft").rename(source)
        self.wait_until(lambda: "second" in output.read_text())

    @on(["gms1.4"])
    def test_wrong_usage_ends_it(self, project):
        command = [SCRIPTED, "watch", project.folder, "-o", "out.gml"]
        self.assertEqual(subprocess.run(command, capture_output=True, timeout=60).returncode, 2)


if __name__ == "__main__":
    unittest.main()
