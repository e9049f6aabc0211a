"""Builds that would lose work or break the project change nothing, and say what to do."""

import subprocess
import unittest

from harness import ALL, BOTH, GAME, SCRIPTED, ProjectTest, changed, on


class Clashes(ProjectTest):
    @on(BOTH)
    def test_with_an_asset_of_any_kind_or_case(self, project):
        project.add_asset("sprite", "BAT")
        self.assert_refused(project, GAME, "E0605", "`Bat`", "sprite `BAT`")

    @on(BOTH)
    def test_with_a_script(self, project):
        project.add_script("logic", "mine;")
        self.assert_refused(project, GAME, "E0605", "script `logic`")

    @on(BOTH)
    def test_with_a_file_that_the_project_does_not_list(self, project):
        project.write(project.script_path("Logic"), "mine;")
        code = "E0605" if project.is_classic else "E0606"
        self.assert_refused(project, GAME, code, "Logic.gml")

    @on(BOTH)
    def test_with_an_object_that_the_project_does_not_list(self, project):
        project.write(project.object_path("Bare"), "<object/>" if project.is_classic else "{}")
        self.assert_refused(project, GAME, "E0605", "would overwrite")

    @on(["gm2024"])
    def test_with_an_event_file_that_no_object_lists(self, project):
        project.write("objects/Bat/step_0.gml", "mine;")
        self.assert_refused(project, GAME, "E0606", "step_0.gml")

    @on(BOTH)
    def test_within_the_python(self, project):
        self.assert_refused(project, changed(GAME, scripts={"bat": "a;"}), "E0605", "`bat`")

    @on(BOTH)
    def test_names_that_cannot_be_files(self, project):
        for name in ("Aux", "com1", "../up", "café", ""):
            self.assert_refused(project, changed(GAME, scripts={name: "a;"}), "E0608")

    @on(BOTH)
    def test_objects_that_would_not_load(self, project):
        for bare in (
            {"sprite": "Room1"},
            {"parent": "nobody"},
            {"parent": "Bare"},
            {"events": [[4, "logic", "a;"]]},
            {"events": [[99, 0, "a;"]]},
            {"events": [[0, 0, "a;"], [0, 0, "b;"]]},
            {"events": [[12, 0, "a;"] if project.is_classic else [4, 0, "a;"]]},
        ):
            self.assert_refused(project, changed(GAME, objects={"Bare": bare}), "E0609")

    @on(["gms1.4"])
    def test_a_character_that_xml_cannot_hold(self, project):
        game = changed(GAME, objects={"Bare": {"events": [[0, 0, "// \x01"]]}})
        self.assert_refused(project, game, "E0609", "character")

    @on(BOTH)
    def test_a_cycle_through_an_object_of_the_users(self, project):
        project.build(GAME)
        project.add_object("obj_child")
        project.set_reference("obj_child", "parent", "object", "Bat")
        game = changed(GAME, objects={"Foe": {"parent": "obj_child"}})
        self.assert_refused(project, game, "E0609", "circle")


class Edits(ProjectTest):
    @on(BOTH)
    def test_to_a_script(self, project):
        project.build(GAME)
        path = project.script_path("logic")
        generated = project.read(path)
        for text in (generated + "more;", generated.replace("a = 1", "a = 2"), "all mine;"):
            project.write(path, text)
            for bundle in (GAME, None):
                self.assert_refused(project, bundle, "E0606", "logic.gml", "edited")
        (project.folder / path).unlink()
        project.build(GAME)
        self.assertEqual(project.read(path), generated)

    @on(BOTH)
    def test_to_an_event(self, project):
        project.build(GAME)
        project.replace(project.event_path("Bat", "Step_0"), r"x \+= 1", "x += 2")
        for bundle in (GAME, changed(GAME, objects={"Bat": {}}), None):
            self.assert_refused(project, bundle, "E0606", "Step_0 event of `Bat`")

    @on(["gms1.4"])
    def test_a_drag_and_drop_action_in_an_event(self, project):
        project.build(GAME)
        project.replace(project.object_path("Foe"), "</action>", "@@<action><id>203</id></action>")
        self.assert_refused(project, GAME, "E0606", "Draw_64")

    @on(BOTH)
    def test_an_event_from_the_ide_is_not_replaced_or_removed(self, project):
        project.build(GAME)
        project.add_event("Bare", 2, 0, "mine;")
        for bare in ({"events": [[2, 0, "ours;"]]}, None):
            self.assert_refused(project, changed(GAME, objects={"Bare": bare}), "E0606", "Alarm_0")

    @on(BOTH)
    def test_a_save_during_the_build_is_not_overwritten(self, project):
        saved = project.read(project.file).replace("Default", "Saved")
        project.describe({**GAME, "meanwhile": {str(project.file): saved}})
        self.assertIn("E0611", project.run("build").stderr)
        self.assertEqual(project.read(project.file), saved)
        project.build(GAME)
        project.assert_loads()


class ObjectsInUse(ProjectTest):
    def assert_needed(self, project, *words):
        for bundle in (changed(GAME, objects={"Bare": None}), None):
            self.assert_refused(project, bundle, "E0607", "`Bare`", *words)

    @on(ALL)
    def test_placed_in_a_room(self, project):
        project.build(GAME)
        project.place("Bare")
        self.assert_needed(project, "room `Room1`")

    @on(BOTH)
    def test_followed_by_a_view(self, project):
        project.build(GAME)
        if project.is_classic:
            project.replace("rooms/Room1.room.gmx", "&lt;undefined&gt;", "Bare")
        else:
            follow = '"objectId":' + project.reference("object", "Bare")
            project.replace("rooms/Room1/Room1.yy", '"objectId":null', follow)
        self.assert_needed(project, "room `Room1`")

    @on(BOTH)
    def test_as_a_parent(self, project):
        project.build(GAME)
        project.add_object("obj_child")
        project.set_reference("obj_child", "parent", "object", "Bare")
        self.assert_needed(project, "obj_child", "parent")

    @on(BOTH)
    def test_as_a_parent_that_the_ide_gave_to_one_of_ours(self, project):
        project.build(GAME)
        project.set_reference("Foe", "parent", "object", "Bare")
        self.assert_refused(project, changed(GAME, objects={"Bare": None}), "E0607", "`Foe`")

    @on(BOTH)
    def test_in_a_collision(self, project):
        project.build(GAME)
        project.add_object("obj_wall")
        project.add_event("obj_wall", 4, "Bare", "a;")
        self.assert_needed(project, "obj_wall", "collision")

    @on(BOTH)
    def test_in_a_sequence_or_an_action(self, project):
        project.build(GAME)
        if project.is_classic:
            project.add_asset("timeline", "intro", "<argument><object>Bare</object></argument>")
        else:
            key = project.reference("object", "Bare")
            project.add_asset("sequence", "intro", f'"tracks":[{{"Id":{key},}},],')
        self.assert_needed(project, "`intro`")


class Formats(ProjectTest):
    @on(["gm2024"])
    def test_unknown_formats_are_named(self, project):
        original = project.read(project.file)
        for text, name in (
            ('{"modelName": "GMProject", "mvc": "1.0"}', "Studio 2.2"),
            (original.replace('GMProject":"v1"', 'GMProject":"v9"'), '`$GMProject` "v9"'),
            (original.replace('  "resourceVersion":"2.0"', '  "resourceVersion":"3.0"'), '"3.0"'),
            ("[]", "GMProject"),
        ):
            project.write(project.file, text)
            self.assert_refused(project, GAME, "E0603", name)

    @on(["gm2024"])
    def test_an_unknown_tag_in_an_asset(self, project):
        project.add_asset("script", "new", '"$GMScript":"v2",')
        self.assert_refused(project, GAME, "E0603", '`$GMScript` "v2"')

    @on(["gms1.4"])
    def test_other_xml(self, project):
        project.write(project.file, "<room/>")
        self.assert_refused(project, GAME, "E0603", "<room>")

    def test_other_files_of_gamemakers(self):
        for name, what in (("Game.gm81", "8.1"), ("Game.yyz", "zipped")):
            path = self.copy("gm2024").folder / name
            path.write_bytes(b"\0")
            result = subprocess.run([SCRIPTED, "build", path], capture_output=True, text=True)
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, f"E0603.*{what}")

    @on(BOTH)
    def test_a_damaged_file_is_shown_with_its_line(self, project):
        room = next(path for path in project.contents() if path.endswith(("1.yy", "room.gmx")))
        project.replace(room, "\n", "\n<<<<<<< HEAD\n")
        self.assert_refused(project, GAME, "E0602", f"{room}:2:")

    @on(BOTH)
    def test_records_that_cannot_be_trusted(self, project):
        project.write("pygml.record", "format 2\n")
        self.assert_refused(project, GAME, "E0603", "newer pygml")
        project.write("pygml.record", "format 1\nscript ../Game\n")
        self.assert_refused(project, None, "E0612", "pygml.record:2:")

    @on(["gm2024"])
    def test_two_projects_in_a_folder(self, project):
        project.write("Other.yyp", project.read(project.file))
        self.assert_refused(project, GAME, "E0604", "Game.yyp", "Other.yyp")


if __name__ == "__main__":
    unittest.main()
