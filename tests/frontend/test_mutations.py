"""Valid programs with a few tokens changed get CPython's tree, or are refused as CPython does.

MUTATION_SEED and MUTATION_COUNT choose a different or a longer run.
"""

import keyword
import os
import random
import re
import sys
import unittest

from cases import VALID
from harness import disagreement, parse_sources

SPARE_TOKENS = [
    *keyword.kwlist,
    *"( ) [ ] { } , , : : ; . ... = := += -> * * ** / - + ~ ^ & | @ < == ! # \\ ' \"".split(),
    *("a", "_", "1", "1j", "'s'", "f'{a}'", "match", "case", "print", "\n", "\n ", " ", "\t"),
]

# Syntax from after 3.11 that is accepted on purpose.
NEWER_SYNTAX = re.compile(
    r"""\btype\s+\w+\s*[=\[] | \b(def|class)\s+\w+\s*\[ | f('|").*\{[^}]*(\2|\\|['"]\S*\2)""",
    re.VERBOSE,
)


def mutate(source, generator):
    tokens = re.findall(r"\w+|\n *|\*\*|[-+:<>=!]=|->|.", source)
    for _ in range(generator.choice((1, 1, 2, 3))):
        place = generator.randrange(len(tokens) + 1)
        other = generator.randrange(len(tokens) + 1)
        tokens[place : place + generator.choice((0, 1, 1, 2))] = generator.choice(
            (
                [],
                [f"{generator.choice(SPARE_TOKENS)} "],
                tokens[other : other + 1],
                tokens[other : other + 3],
            )
        )
    return "".join(tokens) + "\n"


@unittest.skipUnless(sys.version_info[:2] == (3, 11), "the reference is CPython 3.11")
class Mutations(unittest.TestCase):
    def test_agrees_with_cpython(self):
        generator = random.Random(int(os.environ.get("MUTATION_SEED", "1")))
        seeds = VALID + [
            part for source in VALID if "\n" not in source for part in source.split("; ")
        ]
        count = int(os.environ.get("MUTATION_COUNT", "5000"))
        sources = [mutate(generator.choice(seeds), generator) for _ in range(count)]
        results = parse_sources(sources)
        problems = [
            f"{source!r}: {problem}"
            for source, result in zip(sources, results, strict=True)
            if (problem := disagreement(source, result))
            and not (problem.startswith("accepted") and NEWER_SYNTAX.search(source))
        ]
        self.assertFalse(len(problems), "\n" + "\n".join(problems[:40]))
        accepted = sum(not result.errors for result in results)
        self.assertTrue(count / 20 < accepted < count / 2, accepted)


if __name__ == "__main__":
    unittest.main()
