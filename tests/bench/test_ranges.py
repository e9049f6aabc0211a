"""Random programs of loops, indexes and remainders, whose meaning the range analysis must keep.

RANGE_SEEDS=FIRST:END tries other programs.
"""

import contextlib
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PYGML = os.environ.get("PYGML", str(Path(__file__).resolve().parents[2] / "build" / "pygml"))
FIRST_SEED, END_SEED = map(int, os.environ.get("RANGE_SEEDS", "0:4").split(":"))
FUNCTION_COUNT = 16


class Writer:
    """Every function has a class, a global and a helper of its own, so that ranges stay narrow.

    Half the programs have no `try`, which lets the compiler leave out more checks.
    """

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []
        self.number = 0
        self.catches = seed % 2 == 0

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def constant(self):
        return self.random.randint(-2, 5)

    def variable(self):
        n = self.number
        return self.pick("i", "j", "k", "i", "j", f"box.at{n}", f"level{n}")

    def sequence(self):
        return self.pick("a", "a", "b", f"box.row{self.number}", lambda: f"rows[{self.index()}]")

    def index(self):
        return self.pick(self.variable, self.variable, "0", "-1", lambda: self.value(1))

    def value(self, depth=2):
        if depth == 0:
            return self.pick(self.variable, self.variable, self.constant, "len(a)", "len(b)")

        def part():
            return self.value(depth - 1)

        return self.pick(
            part,
            lambda: f"({part()} {self.pick('+', '-')} {self.constant()})",
            lambda: f"({part()} {self.pick('+', '-', '%', '//', '&', '|', '^')} {part()})",
            lambda: f"({part()} {self.pick('%', '//', '>>', '&')} {self.random.randint(1, 4)})",
            lambda: f"({part()} * {self.constant()} % {self.pick(3, 7, 'len(a)')})",
            lambda: f"{self.pick('min', 'max')}({part()}, {part()})",
            lambda: self.pick(f"abs({part()})", f"-{part()}", f"help{self.number}(box, {part()})"),
            lambda: f"{self.pick('a', 'b', 'pair')}[{part()}]",
            lambda: f"({part()} if {self.condition(0)} else {part()})",
        )

    def condition(self, depth=2):
        operator = self.pick("<", "<=", ">", ">=", "==", "!=")
        simple = self.pick(
            f"{self.variable()} {operator} {self.value(0)}",
            f"{self.variable()} + {self.constant()} {operator} {self.value(0)}",
            f"0 <= {self.variable()} < len({self.pick('a', 'b')})",
        )
        if depth == 0:
            return simple
        other = self.condition(depth - 1)
        return self.pick(simple, f"not ({other})", f"({other}) {self.pick('and', 'or')} {simple}")

    def new_list(self):
        size = self.pick(3, 4, 5, "k", "j + 1")
        return self.pick(f"[0] * ({size})", f"[n - 1 for n in range({size})]", "[1, 2, 0, 3]")

    def simple_statement(self):
        return self.pick(
            lambda: f"{self.variable()} = {self.value()}",
            lambda: f"{self.variable()} {self.pick('+=', '-=')} {self.pick(1, 2)}",
            lambda: f"{self.sequence()}[{self.index()}] = {self.value(1)}",
            lambda: f"{self.sequence()}[{self.index()}] += 1",
            lambda: f"print({self.sequence()}[{self.index()}], {self.variable()} % 3)",
            lambda: f"print({self.value()})",
            lambda: self.pick(
                f"{self.sequence()} = {self.pick(self.new_list, self.sequence)}",
                f"pair = ({self.value(1)}, {self.value(1)})",
                f"{self.sequence()}.{self.pick('pop()', 'append(-1)')}",
            ),
        )

    def loop_head(self):
        counted = self.pick(
            "len(a)", "1, len(b)", "len(a) - 1, -1, -1", "4", "-2, 3", "k", "0, 4, k", "j, len(a)"
        )
        return self.pick(
            f"for {self.pick('i', 'j')} in range({counted}):",
            f"for {self.pick('i', 'j')} in range({counted}):",
            f"while ({self.condition(1)}) and (fuel := fuel - 1) > 0:",
        )

    def block(self, depth, is_in_loop):
        indent = "    " * depth
        for _ in range(self.random.randint(1, 3) + (depth == 1)):
            kind = self.random.randrange(10) if depth < 4 else 9
            if kind < 2 or (kind < 7 and depth == 1):
                self.lines.append(indent + self.loop_head())
                self.block(depth + 1, True)
            elif kind < 5:
                is_try = kind == 4 and self.catches
                self.lines.append(indent + ("try:" if is_try else f"if {self.condition()}:"))
                self.block(depth + 1, is_in_loop)
                if is_try or self.random.random() < 0.4:
                    self.lines.append(indent + ("except IndexError:" if is_try else "else:"))
                    self.block(depth + 1, is_in_loop)
            elif kind == 5 and is_in_loop:
                self.lines.append(
                    f"{indent}if {self.condition()}: {self.pick('break', 'continue')}"
                )
            else:
                self.lines.append(indent + self.simple_statement())

    def function(self, n):
        self.number = n
        change = self.pick("pass", "pass", f"box.at{n} -= 1", f"box.row{n} = [n]")
        self.lines += [
            f"level{n} = 1",
            f"class Box{n}:",
            f"    def __init__(self): self.at{n} = 0; self.row{n} = [0, 1, 2]",
            f"def help{n}(box, n): {change}; return n {self.pick('+ 1', '% 3', '- 1')}",
            f"def test{n}(j, k):",
            f"    global level{n}",
            f"    i = 0; fuel = 9; box = Box{n}(); pair = (0, 1)",
            f"    a = {self.new_list()}; b = {self.new_list()}; rows = [[0] * 3, b, [1, 2, 0]]",
        ]
        self.block(1, False)
        self.lines.append("    print(i, j, k)")
        for _ in range(2):
            call = f"test{n}({self.constant()}, {self.random.randint(1, 4)})"
            handler = "except (IndexError, ZeroDivisionError, ValueError) as error: print(error)"
            self.lines += [f"try: {call}", handler] if self.catches else [call]

    def finishing_function(self, n):
        while True:
            self.lines = []
            self.function(n)
            text = "\n".join(self.lines) + "\n"
            with contextlib.suppress(IndexError, ZeroDivisionError, ValueError):
                exec(text, {"print": lambda *_: None})
                return text

    def program(self):
        return "".join(self.finishing_function(n) for n in range(FUNCTION_COUNT))


def output_of(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    return done.stdout.splitlines() + ([done.stderr] if done.returncode else [])


class RangeTest(unittest.TestCase):
    def test_random_programs(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "ranges.py")
            for seed in range(FIRST_SEED, END_SEED):
                path.write_text(Writer(seed).program())
                expected = output_of(sys.executable, path)
                self.assertGreaterEqual(len(expected), 2 * FUNCTION_COUNT)
                for target in ("classic", "modern"):
                    with self.subTest(seed=seed, target=target):
                        self.assertEqual(
                            output_of(PYGML, "run", path, "--target", target), expected
                        )


if __name__ == "__main__":
    unittest.main()
