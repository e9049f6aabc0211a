"""The game in fixtures/game, and the one that docs/guide.md makes."""

import hashlib
import json
import re
import unittest

from harness import BOTH, ROOT, SHOOTER, ProjectTest, on

# The collector runs when enough has been allocated, so the count rises and falls below this.
MOST_STRUCTURES = 600


class Games(ProjectTest):
    def test_ten_thousand_frames_come_out_the_same_on_both_targets(self):
        drawings = []
        for target in ("classic", "modern"):
            project = self.copy_of_the_game(SHOOTER / target)
            record = project.folder.parent / "drawn.txt"
            options = ["--input-file", SHOOTER / "input.txt", "--stats", "--record", record]
            printed = project.play(None, "--frames", 10000, *options)
            self.assertEqual(printed, (SHOOTER / "scores.txt").read_text().splitlines())
            drawings.append(hashlib.sha256(record.read_bytes()).hexdigest())
            late = json.loads(project.errors)["peak_structures"]
            project.play(None, "--frames", 2000, *options[:3])
            early = json.loads(project.errors)["peak_structures"]
            self.assertLessEqual(late, min(1.2 * early, MOST_STRUCTURES))
            project.assert_loads()
        self.assertEqual(drawings[0], drawings[1])

    @on(BOTH)
    def test_the_guide(self, project):
        guide = (ROOT / "docs" / "guide.md").read_text()
        first, second = re.findall(r"```python\n(from gm .*?)```", guide, re.S)
        keys = re.search(r'--frames (\d+) --input "(.*?)"', guide)
        project.compile(first)
        project.place("Mover")
        drawn = project.play(first, "--frames", keys[1], "--input", keys[2], "--record", "-")
        self.assertIn("".join(line + "\n" for line in drawn), guide)
        drawn = project.play(second, "--frames", 3, "--input", "1 tap vk_space", "--record", "-")
        self.assertIn("3 draw_circle(32, 8, 4, 0)", drawn)


if __name__ == "__main__":
    unittest.main()
