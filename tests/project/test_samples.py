"""Builds into copies of real projects, and compares the new files with GameMaker's own."""

import re
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import GAME, SAMPLES, ProjectTest, changed, on, parse_yy

TOO_OLD = SAMPLES / "gms22-tic-net-toe"
PROJECTS = [path for path in sorted(SAMPLES.glob("gm*")) if path != TOO_OLD]
MODERN_PROJECTS = [path for path in PROJECTS if any(path.glob("*.yyp"))]


def shape(value):
    """Keys in order, with the values that say which format it is."""
    fixed = re.compile(r"\$|resource(Type|Version)")
    return [
        (key, item if fixed.match(key) else None)
        for key, item in value.items()
        if key != "tags" or not item
    ]


def path_order(path):
    return [" _-./".find(mark) if mark in " _-./" else ord(mark) for mark in path.lower()]


@unittest.skipUnless(PROJECTS, "there are no samples; set PYGML_SAMPLES")
class Samples(ProjectTest):
    @on(PROJECTS)
    def test_only_our_lines_are_added_and_all_go_again(self, project):
        before = project.contents()
        listed = set(project.listed())
        parent = Path(next(path for path in project.listed() if path.startswith("objects/")))
        game = changed(GAME, objects={"Bare": {"parent": parent.name.partition(".")[0]}})
        project.build(game)
        project.assert_loads(ignoring=listed)
        self.assert_writes_nothing(project, game)

        after = project.contents()
        name = project.file.name
        self.assertEqual([path for path in before if after[path] != before[path]], [name])
        remaining = iter(after[name].splitlines(keepends=True))
        self.assertTrue(all(line in remaining for line in before[name].splitlines(keepends=True)))
        self.assertIn(after[name].count(b"\r\n"), (0, after[name].count(b"\n")))

        project.build(changed(game, objects={"Bat": None}, scripts={"extra": "a;"}))
        project.build(None)
        self.assertEqual(project.contents(), before)

    @on(PROJECTS)
    def test_compiled_python_comes_and_goes(self, project):
        before = project.contents()
        listed = set(project.listed())
        parent = Path(next(path for path in project.listed() if path.startswith("objects/")))
        python = f"""
            class PyBat({parent.name.partition(".")[0]}):
                def create(self):
                    super().create()
                    self.wing_beats = [0]

                @key_pressed("A")
                def flap_wings(self):
                    self.wing_beats.append(len(PyBat.all()))
        """
        result = project.compile(python)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn(project.object_path("PyBat"), project.listed())
        project.assert_loads(ignoring=listed)
        after = project.contents()
        self.assertEqual([p for p in before if after[p] != before[p]], [project.file.name])
        self.assertIn("up to date", project.compile(python).stderr)
        project.describe(None)
        project.compile(None)
        self.assertEqual(project.contents(), before)

    @on(MODERN_PROJECTS)
    def test_keys_are_those_of_the_projects_own_files(self, project):
        def shapes(paths):
            found = {"script": [], "object": [], "event": []}
            for path in paths:
                root = parse_yy(project.read(path))
                found[path.parts[-3][:-1]].append(shape(root))
                found["event"] += map(shape, root.get("eventList", []))
            return found

        def descriptors():
            return {*project.folder.glob("scripts/*/*.yy"), *project.folder.glob("objects/*/*.yy")}

        own_files = descriptors()
        own_index = parse_yy(project.read(project.file))
        project.build(GAME)
        own = shapes(own_files)
        for kind, ours in shapes(descriptors() - own_files).items():
            self.assertTrue(ours)
            for keys in ours:
                self.assertIn(keys, own[kind])

        index = parse_yy(project.read(project.file))
        for key in ("resources", "Folders"):
            added = [entry for entry in index[key] if entry not in own_index[key]]
            self.assertEqual(len(added), 6 if key == "resources" else 1)
            for entry in added:
                self.assertIn(shape(entry), map(shape, own_index[key]))
        if "$GMProject" in index:
            for paths in (project.listed(), [entry["folderPath"] for entry in index["Folders"]]):
                self.assertEqual(paths, sorted(paths, key=path_order))

    @on(MODERN_PROJECTS)
    def test_layout_is_that_of_the_projects_own_files(self, project):
        def layout(path):
            return re.sub(r'"[^"]*"(?=,)', '""', project.read(path).replace("\r", ""))

        own = [layout(path) for path in project.folder.glob("scripts/*/*.yy")]
        project.build(GAME)
        self.assertIn(layout("scripts/logic/logic.yy"), own)

    @on([SAMPLES / "gms14-grave"])
    def test_a_classic_object_is_as_the_ide_makes_it(self, project):
        project.build(GAME)
        own = project.read("objects/o_solid.object.gmx")
        self.assertEqual(project.read("objects/Bare.object.gmx"), own)
        tags = [
            child.tag for child in ElementTree.fromstring(project.read("objects/Bat.object.gmx"))
        ]
        self.assertEqual(tags, [child.tag for child in ElementTree.fromstring(own)])

    @on([TOO_OLD])
    def test_studio_2_2_is_refused_by_name(self, project):
        self.assert_refused(project, GAME, "E0603", "GameMaker Studio 2.2")


if __name__ == "__main__":
    unittest.main()
