"""`pygml selftest`: its script passes on the runner, and notices a GameMaker that differs."""

import re
import runpy
import unittest

from cli_case import ROOT, TARGETS, CliCase
from stand_ins import replace_built_in

WRITERS = runpy.run_path(str(ROOT / "tests" / "runner" / "projects.py"))["WRITERS"]
MODES = [[], ["--argument-order=left-to-right"], ["--no-short-circuit"], ["--html5"]]
PROBE = {
    "Step_0": "pygml_on_step();",
    "Collision_pygml_probe": "pygml_on_collision();",
    "Other_68": "pygml_on_network();",
}

# For each assumption: a built-in, and what it does on a GameMaker where the assumption is false.
FALSEHOODS = {
    "activation": ("instance_activate_object", "return real(argument0);"),
    "calls": ("debug_get_callstack", "return 0;"),
    "characters": ("string_length", "return string_byte_length(argument0);"),
    "destruction": (
        "variable_instance_exists",
        "return variable_instance_exists(argument0, argument1) && instance_exists(argument0);",
    ),
    "distances": (
        "point_distance",
        "return 0.999 * point_distance(argument0, argument1, argument2, argument3);",
    ),
    "domains": ("power", "return power(abs(argument0), argument1);"),
    "edges": ("string_repeat", "return string_repeat(argument0, max(1, argument1));"),
    "events": (
        "event_perform_object",
        "with (id) { event_perform_object(argument0, argument1, argument2); } return 0;",
    ),
    "exactness": ("sign", "return (argument0 > 0) - (argument0 < 0);"),
    "formats": (
        "buffer_peek",
        "return buffer_peek(argument0, buffer_get_size(argument0) - 1 - argument1, argument2);",
    ),
    "identity": (
        "ds_grid_get",
        "var copy = ds_grid_get(argument0, argument1, argument2), other_array = 0;"
        "other_array[4] = copy[4]; return other_array;",
    ),
    "infinity": ("arctan2", "return arctan2(argument0 + 0, argument1);"),
    "instances": ("real", "return real(argument0) mod 100000;"),
    "keys": {
        "classic": ("ds_map_exists", "return !is_undefined(argument0[? argument1]);"),
        "modern": ("variable_struct_exists", "return !is_undefined(argument0[$ argument1]);"),
    },
    "sockets": (
        "network_send_raw",
        "return network_send_raw(argument0, argument1, argument2 - 1);",
    ),
    "types": ("is_bool", "return false;"),
}


def listed_assumptions(target):
    text = (ROOT / "docs" / "targets.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", text.partition("## Assumptions")[2], re.M)
    return {name for name, rest in rows if target == "modern" or not rest.startswith("On modern")}


class SelftestTest(CliCase):
    def script(self, target):
        return self.pygml("selftest", "--target", target).stdout

    def play(self, target, script, *options, events=PROBE, name="pygml_probe", code=""):
        """In a game of one object. Returns the lines that are printed, without their prefix."""
        speed = "room_speed = 1000;" + code
        rooms = {"First": {"instances": [(name, 0, 0, "")], "code": speed}}
        folder = self.folder / target
        project = WRITERS[target](folder, {name: events}, rooms)
        if target == "classic":
            entry = "<scripts><script>scripts\\pygml_selftest.gml</script></scripts></assets>"
            project.write_text(project.read_text().replace("</assets>", entry))
            self.write("classic/scripts/pygml_selftest.gml", script)
        else:
            self.write("modern/scripts/Macros/Macros.gml", script)
        printed = self.pygml("run", target, "--frames", "130", *options).stdout
        return [line.removeprefix("pygml selftest: ") for line in printed.splitlines()]

    def names(self, outcome, lines):
        return [line.partition(": ")[2] for line in lines if line.startswith(outcome + ": ")]

    def test_alone_it_passes_and_names_what_it_skips(self):
        for target in TARGETS:
            self.pygml("selftest", "--target", target, "-o", "selftest.gml")
            for mode in MODES if target == "classic" else MODES[:2] + MODES[3:]:
                with self.subTest(target=target, mode=mode):
                    done = self.pygml("run", "selftest.gml", "--target", target, *mode)
                    *skips, verdict = done.stdout.splitlines()
                    self.assertRegex(
                        verdict, rf"PASSED, (\d+) of \1 checks hold, {len(skips)} skip"
                    )
                    self.assertIn("skipped: activation: an instance is activated", done.stdout)
                    for line in skips:
                        self.assertRegex(line, r"\Apygml selftest: skipped: \w+: .+ \(.+\)\Z")

    def test_with_the_probe_it_skips_nothing(self):
        for target in TARGETS:
            script = self.script(target)
            names = set(re.findall(r'pygml_expect\w*\([\w., ]*"(\w+: .*?)", ', script))
            count = len(names) + 9  # the compiled samples
            verdict = f"PASSED, {count} of {count} checks hold, 0 skipped"
            self.assertEqual(self.play(target, script)[-1], verdict)
            kinds = {name.partition(":")[0] for name in names}
            self.assertEqual(kinds - {"manual"}, listed_assumptions(target))

    def test_an_event_that_the_probe_lacks_is_named(self):
        for target in TARGETS:
            lines = self.play(target, self.script(target), events={"Step_0": PROBE["Step_0"]})
            reasons = [
                re.search(r"the (.*) event of", name)[1] for name in self.names("skipped", lines)
            ]
            self.assertEqual(reasons, ["Async Networking", "Async Networking", "Collision"])

    def test_any_instance_serves_for_some_checks(self):
        for target in TARGETS:
            script = self.script(target)
            lines = self.play(target, script, events={}, name="Wall", code="pygml_selftest();")
            self.assertRegex(lines[-1], r"PASSED, .* 6 skipped")

    def test_each_assumption_fails_where_it_is_false(self):
        for target in TARGETS:
            script = self.script(target)
            for name in sorted(listed_assumptions(target)):
                with self.subTest(target=target, assumption=name):
                    lines = self.play_without(target, script, name)
                    failed = [
                        check.partition(":")[0] for check in self.names("does not hold", lines)
                    ]
                    self.assertIn(name, failed)
                    self.assertIn("FAILED", lines[-1])

    def play_without(self, target, script, name):
        if name == "rooms":
            return self.play(target, script.replace("= instance_count;", "= 1;"))
        falsehood = FALSEHOODS[name]
        built_in, body = falsehood[target] if isinstance(falsehood, dict) else falsehood
        # The compiled samples keep the real one.
        checks, start, samples = re.split(r"(\n(?:#define |function )py_init\b)", script)
        return self.play(target, replace_built_in(checks, target, built_in, body) + start + samples)

    def test_it_notices_the_runners_own_differences(self):
        for target in TARGETS:
            script = self.script(target)
            for options, kind in [(["--net-loss", "100"], "sockets"), (["--html5"], "destruction")]:
                failed = self.names("does not hold", self.play(target, script, *options))
                self.assertEqual([name.partition(":")[0] for name in failed], [kind])

    def test_a_wrong_sample_is_named(self):
        for target in TARGETS:
            self.write("other.gml", self.script(target).replace("[10, 11", "[9, 11"))
            lines = self.pygml("run", "other.gml", "--target", target).stdout.splitlines()
            self.assertIn("pygml selftest: does not hold: compiled: closures", lines)
            self.assertIn("FAILED", lines[-1])

    def test_the_samples_expect_what_cpython_gives(self):
        samples = runpy.run_path(str(ROOT / "runtime-gml" / "selftest" / "samples.py"))
        results = map(samples["pygml_sample_passes"], range(samples["pygml_sample_count"]()))
        self.assertEqual(set(results), {True})

    def test_usage(self):
        self.assertIn("takes no path", self.pygml("selftest", "a.py", status=2).stderr)
        self.write("notes.txt", "mine")
        self.assertIn("not a .gml file", self.pygml("selftest", "-o", "notes.txt", status=1).stderr)
        self.assertEqual(self.read("notes.txt"), "mine")


if __name__ == "__main__":
    unittest.main()
