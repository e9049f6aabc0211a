"""The README shows real output, and the links of the documentation lead somewhere."""

import re
import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
README = (ROOT / "README.md").read_text("utf-8")
EXAMPLE = ROOT / "fixtures" / "examples" / "bat.py"
PYGML = sys.argv.pop(1)


def first_block(language):
    return re.search(f"```{language}\n(.*?)```", README, re.DOTALL)[1]


def output_of(*arguments):
    return subprocess.run([PYGML, *arguments], capture_output=True, text=True, check=True).stdout


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)$", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Documentation(unittest.TestCase):
    def test_the_example_is_the_file(self):
        self.assertEqual(first_block("python"), EXAMPLE.read_text("utf-8"))

    def test_the_gml_is_the_output(self):
        self.assertIn(first_block("gml"), output_of(EXAMPLE, "--target", "modern"))

    def test_the_result_is_the_output(self):
        self.assertIn(f'prints "{output_of("run", EXAMPLE).strip()}"', README)

    def test_links(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
            for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))


if __name__ == "__main__":
    unittest.main()
