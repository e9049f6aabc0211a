"""Builds that are stopped at each system call that changes the disk, and builds at once."""

import itertools
import os
import signal
import subprocess
import unittest

from harness import BOTH, SCRIPTED, ProjectTest, changed, on

FIRST = {
    "scripts": {"old": "a;"},
    "objects": {
        "Bat": {"parent": "Foe", "events": [[4, "Gone", "b;"]]},
        "Foe": {},
        "Gone": {},
    },
}

# Everything at once: parent and child swap, and kept objects trade a leaving one for a new one.
SECOND = {
    "scripts": {"new": "a;"},
    "objects": {
        "Foe": {"parent": "Bat"},
        "Bat": {"parent": "Fresh", "events": [[4, "Fresh", "c;"]]},
        "Fresh": {},
    },
}

TWINS = changed(
    FIRST,
    scripts={"Gone": "a;"},
    objects={"Gone": None, "Foe": None, "FOE": {}, "Bat": {"parent": "FOE"}},
)


def restore(project, contents):
    for path in sorted(project.paths(), reverse=True):
        if path.is_dir():
            if path.relative_to(project.folder).as_posix() not in contents:
                path.rmdir()
        elif path.read_bytes() != contents.get(path.relative_to(project.folder).as_posix()):
            path.unlink()
    for path, data in sorted(contents.items()):
        if data is None:
            (project.folder / path).mkdir(exist_ok=True)
        elif not (project.folder / path).exists():
            (project.folder / path).write_bytes(data)


@unittest.skipUnless(os.environ.get("PYGML_FAULTS", "true") == "true", "the linker has no --wrap")
class Interruptions(ProjectTest):
    def interrupt(self, project, start, goal, fault, then_remove=False):
        """The next build reaches the goal, or with `then_remove` the project as it first was."""
        original = project.contents()
        project.build(start)
        before = project.contents()
        project.build(goal)
        expected = original if then_remove else project.contents()
        for call in itertools.count(1):
            restore(project, before)
            project.describe(goal)
            result = project.run("build", FAULT=f"{fault}:{call}")
            if result.returncode == 0:
                break
            if fault == "kill":
                self.assertEqual(result.returncode, -signal.SIGKILL, result.stderr)
            else:
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, "E0610.*No space left")
            project.assert_loads()
            project.build(None if then_remove else goal)
            self.assertEqual(project.contents(), expected, f"after call {call}")
        self.assertGreater(call, 8)

    @on(BOTH)
    def test_a_kill_in_the_first_build(self, project):
        self.interrupt(project, None, FIRST, "kill")

    @on(BOTH)
    def test_a_kill_in_a_later_build(self, project):
        self.interrupt(project, FIRST, SECOND, "kill")

    @on(BOTH)
    def test_a_kill_while_removing(self, project):
        self.interrupt(project, FIRST, None, "kill")

    @on(BOTH)
    def test_a_kill_while_renaming(self, project):
        self.interrupt(project, FIRST, TWINS, "kill", then_remove=True)

    @on(BOTH)
    def test_a_kill_leaves_nothing_that_pygml_forgets(self, project):
        self.interrupt(project, None, FIRST, "kill", then_remove=True)

    @on(BOTH)
    def test_a_full_disk(self, project):
        self.interrupt(project, FIRST, SECOND, "full")


class Mishaps(ProjectTest):
    @on(BOTH)
    def test_a_compile_error_changes_nothing(self, project):
        project.build(FIRST)
        before = project.stamps()
        project.write("python/main.py", "{")
        self.assertEqual(project.run("build").returncode, 1)
        self.assertEqual(project.stamps(), before)

    @on(BOTH)
    def test_builds_at_once_take_turns(self, project):
        project.describe(changed(FIRST, scripts={f"s{number}": "a;" for number in range(60)}))
        builds = [
            subprocess.Popen([SCRIPTED, "build", project.file], stderr=subprocess.PIPE, text=True)
            for _ in range(4)
        ]
        reports = sorted(build.communicate(timeout=60)[1].partition(": ")[2] for build in builds)
        self.assertEqual(reports, ["64 added, 0 updated, 0 removed\n"] + ["up to date\n"] * 3)
        project.assert_loads()


if __name__ == "__main__":
    unittest.main()
