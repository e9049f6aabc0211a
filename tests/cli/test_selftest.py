"""`pygml selftest`: its script passes on the runner, and notices a GameMaker that differs."""

import runpy
import unittest

from cli_case import ROOT, TARGETS, CliCase

MODES = [[], ["--argument-order=left-to-right"], ["--no-short-circuit"], ["--html5"]]


class SelftestTest(CliCase):
    def test_it_passes(self):
        for target in TARGETS:
            self.pygml("selftest", "--target", target, "-o", "selftest.gml")
            for mode in MODES if target == "classic" else MODES[:2] + MODES[3:]:
                with self.subTest(target=target, mode=mode):
                    done = self.pygml("run", "selftest.gml", "--target", target, *mode)
                    self.assertRegex(done.stdout, r"\Apygml selftest: PASSED, (\d+) of \1 .*\n\Z")

    def test_it_names_what_does_not_hold(self):
        for target in TARGETS:
            script = self.pygml("selftest", "--target", target).stdout
            self.write("other.gml", script.replace("round(", "ceil(").replace("[10, 11", "[9, 11"))
            lines = self.pygml("run", "other.gml", "--target", target).stdout.splitlines()
            self.assertIn("pygml selftest: does not hold: round takes a half to even", lines)
            self.assertIn("pygml selftest: does not hold: compiled closures", lines)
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
