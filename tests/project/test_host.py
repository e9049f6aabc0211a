"""What the compiler is told about the user's own assets and code."""

import unittest

from harness import BOTH, GAME, ProjectTest, on

MODERN_SCRIPT = """
#macro SPEED 4
#macro Release:LOGGING false
#macro OPEN { \\
    in_macro
#region the hero's moves
enum State { idle, run = max(1, two), /* gone, */ jump, }
#endregion
globalvar gold, gems;
// function in_comment() {}
text = "function in_string() \\" {" + @'raw\\' + $"{in_template} not_code";
function Vector(x = {}) constructor { function method_of_vector() {} }
function Vector3() : Vector(0) constructor {}
if (true) { function in_block() begin function inner() {} end }
callback = function() { function in_lambda() {} };
function tools() { return variable_instance_get(id, "by_name"); }
"""


def host_of(project, bundle=None):
    names, identifiers = {}, set()
    for line in project.build({**(bundle or {}), "show_host": True}).stdout.splitlines():
        what, name, *rest = line.split()
        if what == "name":
            names[name] = " ".join(rest)
        else:
            identifiers.add(name)
    return names, identifiers


class Host(ProjectTest):
    @on(["gm2024"])
    def test_modern_declarations(self, project):
        project.add_script("tools", MODERN_SCRIPT)
        project.add_script("settings", "")
        project.write("scripts/litter/litter.gml", "function litter() {}")
        names, identifiers = host_of(project)
        expected = {
            "audiogroup_default": "asset",
            "Room1": "asset",
            "settings": "file",
            "SPEED": "macro",
            "LOGGING": "macro",
            "OPEN": "macro",
            "State": "enum idle run jump",
            "gold": "globalvar",
            "gems": "globalvar",
            "Vector": "constructor",
            "Vector3": "constructor",
            "in_block": "function",
            "tools": "function",
        }
        self.assertEqual(names, expected)
        self.assertLessEqual({"in_macro", "in_template", "by_name", "two", "inner"}, identifiers)
        self.assertFalse({"in_comment", "in_string", "not_code", "gone", "hero"} & identifiers)

    @on(["gms1.4"])
    def test_classic_declarations(self, project):
        code = '#define tools\ns = \'a "\' + "b\\"; after();\n#define tab\nenum E {a}\nglobalvar g;'
        project.add_script("tools", code)
        constants = '<constants number="1"><constant name="{}">from_{}()</constant></constants>'
        project.replace(project.file, "</assets>", constants.format("K", "project") + "@@")
        config = f"<ConfigConstants>{constants.format('L', 'config')}</ConfigConstants>"
        project.replace("Configs/Default.config.gmx", "<ConfigConstants/>", config)
        shaders = '<shaders><shader type="GLSLES">shaders\\glow.shader</shader></shaders>@@'
        project.replace(project.file, "</assets>", shaders)
        names, identifiers = host_of(project)
        expected = {"tools": "function", "tab": "function", "E": "enum a", "g": "globalvar"}
        expected |= {"K": "macro", "L": "macro", "glow": "asset", "Room1": "asset"}
        self.assertEqual(names, expected)
        self.assertLessEqual({"after", "from_project", "from_config"}, identifiers)

    @on(BOTH)
    def test_objects_rooms_and_timelines(self, project):
        project.add_object("obj_base")
        project.add_object("obj_child")
        project.set_reference("obj_child", "parent", "object", "obj_base")
        project.add_event("obj_child", 3, 0, "function in_event() {} enum Mood {calm}")
        project.place("obj_child", "in_instance = 1;")
        if project.is_classic:
            project.replace("rooms/Room1.room.gmx", "<code>", "@@in_room();")
            project.add_asset("timeline", "intro", "<entry><string>in_moment();</string></entry>")
        else:
            project.replace(
                "rooms/Room1/Room1.yy", 'CodeFile":"', "@@rooms/Room1/RoomCreationCode.gml"
            )
            project.write("rooms/Room1/RoomCreationCode.gml", "in_room();")
            moments = '"momentList":[{"moment":5,"resourceType":"GMMoment",},],'
            project.add_asset("timeline", "intro", moments)
            project.write("timelines/intro/moment_5.gml", "in_moment();")
        names, identifiers = host_of(project)
        expected = {"obj_base": "object", "obj_child": "object obj_base", "Mood": "enum calm"}
        self.assertLessEqual(
            {**expected, "inst_1": "asset", "intro": "asset"}.items(), names.items()
        )
        self.assertNotIn("in_event", names)
        self.assertLessEqual({"in_event", "in_instance", "in_room", "in_moment"}, identifiers)

    @on(BOTH)
    def test_extensions(self, project):
        if project.is_classic:
            members = (
                "<files><file><filename>code.gml</filename>"
                "<functions><function><name>steam_go</name></function></functions>"
                "<constants><constant><name>STEAM_OK</name><value>1</value></constant></constants>"
                "</file></files>"
            )
        else:
            members = (
                '"files":[{"filename":"code.gml","functions":[{"name":"steam_go",},],'
                '"constants":[{"name":"STEAM_OK",},],},],'
            )
        project.add_asset("extension", "steam", members)
        project.write("extensions/steam/code.gml", "#define steam_help\nin_extension();")
        names, identifiers = host_of(project)
        expected = {"steam_go": "function", "steam_help": "function", "STEAM_OK": "macro"}
        self.assertLessEqual(expected.items(), names.items())
        self.assertIn("in_extension", identifiers)

    @on(BOTH)
    def test_generated_code_is_left_out(self, project):
        before = host_of(project)
        game = {**GAME, "scripts": {"logic": "function ours() {}\n#macro OURS 1"}}
        project.build(game)
        self.assertEqual(host_of(project, game), before)
        project.add_event("Foe", 2, 0, "from_the_ide();")
        self.assertEqual(host_of(project, game), (before[0], {"from_the_ide"}))

    @on(["gm2024"])
    def test_variable_definitions_count_as_code(self, project):
        project.build(GAME)
        definition = '{"name":"armour","resourceType":"GMObjectProperty","value":"roll(6)",},'
        project.replace(project.object_path("Bat"), r'"properties":\[', "@@" + definition)
        self.assertEqual(host_of(project, GAME)[1], {"armour", "roll"})


if __name__ == "__main__":
    unittest.main()
