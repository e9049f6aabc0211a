"""What a build adds, keeps and takes away."""

import json
import re
import shutil
import unittest

from harness import ALL, BOTH, GAME, MODERN, ProjectTest, changed, on, parse_yy


class Writing(ProjectTest):
    @on(ALL)
    def test_adds_scripts_and_objects(self, project):
        self.assertIn("6 added, 0 updated, 0 removed", project.build(GAME).stderr)
        project.assert_loads()
        self.assertTrue(
            project.read(project.script_path("logic")).startswith("a = 1 < 2 && 3 > 2;")
        )
        bat = project.object("Bat")
        events = {name: code.splitlines()[0] for name, code in bat.pop("events").items()}
        self.assertEqual(
            events, {"Create_0": "hp = 1 < 2 && 3;", "Step_0": "x += 1;", "Collision_Foe": "y = 0;"}
        )
        flags = {"visible": True, "solid": True, "persistent": False}
        self.assertEqual(bat, {"parent": "Foe", "sprite": None, "mask": None, **flags})

    @on(ALL)
    def test_an_unchanged_build_writes_nothing(self, project):
        project.build(GAME)
        self.assert_writes_nothing(project, GAME)

    @on(ALL)
    def test_no_python_gives_the_earlier_bytes(self, project):
        before = project.contents()
        project.build(GAME)
        project.build(
            changed(GAME, scripts={"logic": None, "aaa": "d = 4;"}, objects={"Bat": None})
        )
        project.assert_loads()
        project.build(None)
        self.assertEqual(project.contents(), before)

    @on(BOTH)
    def test_a_changed_script_is_the_only_file_written(self, project):
        project.build(GAME)
        before = project.stamps()
        result = project.build(changed(GAME, scripts={"logic": "a = 2;"}))
        self.assertIn("0 added, 1 updated, 0 removed", result.stderr)
        after = project.stamps()
        written = [path for path in after if path.is_file() and after[path] != before[path]]
        self.assertEqual(written, [project.folder / project.script_path("logic")])

    @on(ALL)
    def test_events_come_and_go(self, project):
        project.build(GAME)
        project.build(changed(GAME, objects={"Bat": {"events": [[3, 0, "new;"], [2, 11, "b;"]]}}))
        self.assertEqual(set(project.object("Bat")["events"]), {"Step_0", "Alarm_11"})
        self.assertFalse([path for path in project.contents() if "Create_0" in path])
        project.build(changed(GAME, objects={"Bat": {}}))
        bare = project.read(project.object_path("Bare"))
        self.assertEqual(project.read(project.object_path("Bat")), bare.replace("Bare", "Bat"))

    @on(ALL)
    def test_a_name_may_change_its_case_or_its_kind(self, project):
        before = project.contents()
        project.build(GAME)
        bat = {"parent": "FOE", "events": [[4, "FOE", "y = 0;"]]}
        renamed = changed(
            GAME,
            scripts={"logic": None, "zz_last": None, "ZZ_last": "b = 2;", "Bare": "c;"},
            objects={"Foe": None, "FOE": {}, "Bat": bat, "Bare": None, "logic": {}},
        )
        project.build(renamed)
        project.assert_loads()
        self.assertEqual(project.object("Bat")["parent"], "FOE")
        self.assertFalse([path for path in project.contents() if re.search("Foe|zz_last", path)])
        self.assert_writes_nothing(project, renamed)
        project.build(None)
        self.assertEqual(project.contents(), before)

    @on(MODERN)
    def test_any_layout_of_the_project_file_is_restored(self, project):
        root = parse_yy(project.read(project.file))
        for text in (
            json.dumps(root),
            "\ufeff" + json.dumps(root, indent="\t").replace("\n", "\r\n"),
        ):
            project.write(project.file, text)
            project.build(GAME)
            self.assertEqual(
                len(parse_yy(project.read(project.file).lstrip("\ufeff"))["resources"]), 7
            )
            project.build(None)
            self.assertEqual(project.read(project.file), text)

    @on(["gms1.4"])
    def test_any_form_of_a_section_is_restored(self, project):
        original = project.read(project.file)
        for section in ("", '<scripts name="scripts"></scripts>', '<scripts name="scripts" />'):
            text = original.replace('<scripts name="scripts"/>', section)
            project.write(project.file, text)
            project.build(GAME)
            self.assertIn("scripts/logic.gml", project.listed())
            project.build(None)
            self.assertEqual(project.read(project.file), text)

    @on(BOTH)
    def test_new_text_takes_the_projects_line_ends(self, project):
        project.build(GAME)
        for path, data in project.contents().items():
            if data and path != "pygml.record":
                expected = data.count(b"\n") if project.is_classic else 0
                self.assertEqual(data.count(b"\r\n"), expected, path)

    @on(["gm2024"])
    def test_tags_follow_the_version_when_there_is_nothing_to_copy(self, project):
        project.replace(project.file, r'GMProject":"v1"', 'GMProject":""')
        for version, tag in (("2024.4.1.141", ""), ("2024.400.0.5", ""), ("2024.11.0.179", "v1")):
            project.replace(project.file, r'IDEVersion":"[^"]*', f'IDEVersion":"{version}')
            project.build(GAME)
            self.assertEqual(parse_yy(project.read("scripts/logic/logic.yy"))["$GMScript"], tag)
            project.build(None)


class WhatTheUserDid(ProjectTest):
    @on(ALL)
    def test_settings_from_the_ide_survive(self, project):
        project.add_asset("sprite", "spr_foe")
        project.build(GAME)
        project.set_reference("Foe", "sprite", "sprite", "spr_foe")
        path = project.object_path("Foe")
        project.replace(path, r"0\.5", "0.750")
        if project.is_classic:
            project.replace(path, "<depth>0", "<depth>-10")
        else:
            project.replace(path, "folders/pygml.yy", "Game.yyp")
            project.replace(path, r'\n  "tags": \[\],|(?=\n}$)', '\n  "tags":["boss",],')
        before = project.read(path)
        self.assert_writes_nothing(project, GAME)
        project.build(changed(GAME, objects={"Foe": {"visible": False, "events": [[0, 0, "a;"]]}}))
        self.assertEqual(project.object("Foe")["sprite"], "spr_foe")
        project.build(GAME)
        self.assertEqual(project.read(path), before)

    @on(BOTH)
    def test_a_setting_goes_with_the_python_that_made_it(self, project):
        project.add_asset("sprite", "spr_a")
        project.add_asset("sprite", "spr_b")
        settings = {"sprite": "spr_a", "mask": "spr_a", "parent": "Foe", "persistent": True}
        project.build(changed(GAME, objects={"Bare": settings}))
        self.assertLessEqual(settings.items(), project.object("Bare").items())
        project.set_reference("Bare", "mask", "sprite", "spr_b")
        project.build(GAME)
        expected = {"sprite": None, "mask": "spr_b", "parent": None, "persistent": False}
        self.assertLessEqual(expected.items(), project.object("Bare").items())
        result = project.build(changed(GAME, objects={"Bare": {"mask": "spr_a"}}))
        self.assertRegex(result.stderr, "W0601.*`spr_a`.*`spr_b`")

    @on(BOTH)
    def test_an_event_added_in_the_ide_survives(self, project):
        project.build(GAME)
        project.add_event("Foe", 2, 0, "mine = 1;")
        self.assert_writes_nothing(project, GAME)
        project.build(changed(GAME, objects={"Foe": {"events": [[0, 0, "a;"]]}}))
        events = project.object("Foe")["events"]
        self.assertEqual((set(events), events["Alarm_0"]), ({"Create_0", "Alarm_0"}, "mine = 1;"))

    @on(BOTH)
    def test_git_may_convert_line_ends(self, project):
        project.build(GAME)
        for old, new in ((b"\r\n", b"\n"), (b"\n", b"\r\n")):
            for path, data in project.contents().items():
                if data:
                    (project.folder / path).write_bytes(data.replace(old, new))
            self.assert_writes_nothing(project, GAME)

    @on(BOTH)
    def test_an_editor_may_add_a_mark_and_drop_the_last_line_end(self, project):
        project.build(GAME)
        path = project.script_path("logic")
        project.write(path, "\ufeff" + project.read(path).rstrip())
        self.assert_writes_nothing(project, GAME)

    @on(BOTH)
    def test_the_ide_may_save_an_older_state(self, project):
        empty = project.read(project.file)
        project.build(changed(GAME, scripts={"logic": "old;"}, objects={"Foe": {}}))
        stale = [project.script_path("logic"), project.object_path("Foe")]
        older = {path: project.read(path) for path in stale}
        project.build(GAME)
        expected = project.contents()
        for path, text in {**older, project.file: empty}.items():
            project.write(path, text)
        project.build(GAME)
        self.assertEqual(project.contents(), expected)

    @on(["gms1.4"])
    def test_the_ide_may_list_again_what_a_build_removed(self, project):
        project.build(GAME)
        older = project.read(project.file)
        smaller = changed(GAME, runtime={"_py_helper": None}, objects={"Bare": None})
        project.build(smaller)
        expected = project.read(project.file)
        project.write(project.file, older)
        project.build(smaller)
        self.assertEqual(project.read(project.file), expected)

    @on(BOTH)
    def test_settings_that_go_with_an_object_are_named(self, project):
        project.add_asset("sprite", "spr_bat")
        project.build(GAME)
        project.set_reference("Bat", "sprite", "sprite", "spr_bat")
        lost = re.findall("W0604.*`Bat`.*: (.*)", project.build(None).stderr)
        self.assertEqual(lost, ["sprite `spr_bat`"])

    @on(BOTH)
    def test_deleted_files_are_written_again(self, project):
        project.build(GAME)
        expected = project.contents()
        (project.folder / project.script_path("logic")).unlink()
        (project.folder / project.event_path("Foe", "Draw_64")).unlink()
        (project.folder / project.object_path("Bat")).unlink()
        project.build(GAME)
        self.assertEqual(project.contents(), expected)

    @on(BOTH)
    def test_the_seals_make_up_for_a_lost_record(self, project):
        game = changed(GAME, objects={"Bare": None})
        project.build(game)
        (project.folder / "pygml.record").unlink()
        self.assertIn("up to date", project.build(game).stderr)
        project.build(None)
        self.assertFalse([path for path in project.listed() if not path.startswith("rooms")])

    @on(BOTH)
    def test_a_conflict_in_the_record_mends_itself(self, project):
        project.build(GAME)
        record = project.read("pygml.record")
        conflict = "<<<<<<< ours\n@@\n=======\nscript theirs\n>>>>>>> theirs"
        project.replace("pygml.record", "object Bare", conflict)
        project.build(GAME)
        self.assertEqual(project.read("pygml.record"), record)

    @on(BOTH)
    def test_a_copy_of_a_generated_script_is_the_users(self, project):
        project.build(GAME)
        project.add_script("mine", project.read(project.script_path("logic")))
        project.build(None)
        self.assertIn("a = 1", project.read(project.script_path("mine")))
        self.assertEqual(len([path for path in project.listed() if "scripts/" in path]), 1)

    @on(["gm2024"])
    def test_what_the_user_put_in_our_folders_stays(self, project):
        project.build(GAME)
        project.add_asset("sprite", "spr", '"parent":{"name":"pygml","path":"folders/pygml.yy",},')
        project.write("objects/Bat/notes.txt", "mine")
        project.write("objects/Bat/Draw_0.gml", "litter;")
        project.build(None)
        project.assert_loads()
        left = [path for path in project.contents() if path.startswith("objects/Bat/")]
        self.assertEqual(sorted(left), ["objects/Bat/Draw_0.gml", "objects/Bat/notes.txt"])

    @on(["gms1.4"])
    def test_assets_stay_in_the_folder_that_the_user_chose(self, project):
        project.build(GAME)
        project.replace(project.file, '<scripts name="pygml">', '<scripts name="Mine">')
        self.assert_writes_nothing(project, GAME)
        project.build(None)
        self.assertIn('<scripts name="Mine">', project.read(project.file))
        self.assertEqual(project.listed(), [])

    @on(BOTH)
    def test_case_on_disk_may_differ(self, project):
        before = project.contents()
        project.build(GAME)
        for path in sorted(project.paths(), reverse=True):
            if path.relative_to(project.folder).parts[0] in ("scripts", "objects"):
                shutil.move(path, path.with_name(path.name.swapcase()))
        self.assert_writes_nothing(project, GAME)
        project.build(changed(GAME, scripts={"logic": "a;", "more": "b;"}, objects={"Bat": {}}))
        folded = [path.lower() for path in project.contents()]
        self.assertEqual(len(folded), len(set(folded)))
        project.build(None)
        self.assertEqual(project.contents(), before)

    @on(BOTH)
    def test_removing_what_gml_names_is_a_warning(self, project):
        project.add_script("spawn", "instance_create(0, 0, Bare); // Bat")
        project.build(GAME)
        warnings = re.findall("W0602.*`(.*)`", project.build(None).stderr)
        self.assertEqual(warnings, ["Bare"])


if __name__ == "__main__":
    unittest.main()
