"""Help, the version, and mistakes on the command line."""

import re
import unittest

from cli_case import ROOT, CliCase, posix_only


class UsageTest(CliCase):
    def commands(self):
        section = self.pygml("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        return re.findall(r"(?m)^  (\w+)", section)

    def test_version(self):
        self.assertRegex(self.pygml("--version").stdout, r"\Apygml \d+\.\d+\.\d+\n\Z")

    def test_every_command_has_help_with_examples(self):
        self.assertLessEqual({"build", "check", "run"}, set(self.commands()))
        for command in self.commands():
            text = self.pygml(command, "--help").stdout
            self.assertTrue(text.startswith(f"Usage: pygml {command} "), text)
            self.assertRegex(text, rf"Examples:\n(.*\n)*  .*pygml {command} ")
            self.assertEqual(self.pygml("help", command).stdout, text)

    def test_the_manual_has_every_option(self):
        manual = (ROOT / "docs" / "command-line.md").read_text("utf-8")
        for command in self.commands():
            self.assertIn(f"`pygml {command} ", manual)
            options = self.pygml(command, "-h").stdout.split("Options:\n")[1].split("\n\n")[0]
            for option in re.findall(r"--[a-z0-9-]+", options):
                self.assertIn(option, manual)

    def test_no_arguments(self):
        done = self.pygml(status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("Usage: pygml", done.stderr)

    def test_mistakes_say_what_is_wrong(self):
        mistakes = {
            "biuld a.py": "did you mean `build`?",
            "build": "needs a path",
            "build a.py --traget modern": "did you mean `--target`?",
            "build a.py --target gms3": "classic|modern, not `gms3`",
            "build a.py --target": "needs a value",
            "build a.py -o --target modern": "needs a value",
            "build a.py --frames 3": "`build` has no option `--frames`",
            "run a.py b.py": "takes one path",
            "run a.py --frames -1": "whole number",
            "run a.py --frames=9999999999": "whole number",
            "run a.py --stats=yes": "takes no value",
            "run a.py --entry f": "not to Python",
            "run a.gml --profile": "applies to Python",
            "run a.py --input x --input-file y": "not both",
        }
        for line, message in mistakes.items():
            with self.subTest(line):
                done = self.pygml(*line.split(), status=2)
                self.assertEqual(done.stdout, "")
                self.assertIn(message, done.stderr)

    @posix_only
    def test_full_standard_output(self):
        with open("/dev/full", "wb") as full:
            errors = self.pygml("--help", stdout=full, status=1).stderr
        self.assertIn("cannot write to standard output", errors)


if __name__ == "__main__":
    unittest.main()
