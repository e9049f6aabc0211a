"""Random Python that passes lists, dicts, tuples and objects around in every way it can.

Each program keeps making new containers, so one that is freed too soon shows another's items.
"""

import random

PRELUDE = """
kept = [[0]]

class Point:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def plus(self, other):
        return Point(self.x + other.x, self.y - other.y)

class Box:
    def __init__(self):
        self.items = [0]

box = Box()

def make(n):
    return [n, n + 1]

def same(items):
    return items

def either(items, n):
    if n % 2:
        return items
    return [n]

def keep(items):
    kept.append(items)

def grow(items, n):
    if len(items) < 6:
        items.append(n)
    return len(items)

def total(items):
    result = 0
    for item in items:
        result += item
    return result % 50

def table(n):
    return {"k": n}

def split(n):
    return n % 3, n // 2

def risky(n):
    if n % 4 == 3:
        raise ValueError(n)
    return n
"""

LISTS = ("a", "b", "c")


class Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []
        self.count = 0
        self.has_try = self.random.random() < 0.4
        self.is_generator = False

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self, scope):
        name = self.pick(*scope)
        return self.pick(
            "n",
            "n",
            "3",
            f"len({name})",
            f"{name}[0]",
            f"total({name})",
            f"total(make(n) + {name})",
            f"grow({name}, n)",
            "len(box.items)",
            'd["k"]',
            "len(d)",
            'table(n).get("k", 0)',
            "t[0] + t[1]",
            "p.x - p.y",
            "risky(n)" if self.has_try else "split(n)[1]",
        )

    def list_value(self, scope):
        one, other, number = self.pick(*scope), self.pick(*scope), self.number(scope)
        return self.pick(
            one,
            f"[{number}]",
            f"[n, {number}]",
            f"make({number})",
            f"{one}[:2] + {other}[:2]",
            f"[v + 1 for v in {one}]",
            f"[0] + [v for v in {one}[:4] if v % 2]",
            f"same({one})",
            f"either({one}, n)",
            f"{one} if n % 2 else make(n)",
            "kept[-1]",
            "box.items",
        )

    def condition(self, scope):
        tests = [f"{self.number(scope)} {self.pick('% 2', '> 3', '% 3 == 0')}" for _ in range(3)]
        return self.pick(
            tests[0],
            " and ".join(tests[:2]),
            " or ".join(tests),
            "({} or {}) and {}".format(*tests),
        )

    def simple(self, scope):
        name, other, number = self.pick(*scope), self.pick(*scope), self.number(scope)
        choice = self.random.randrange(10)
        if choice < 3:
            return f"{name} = {self.list_value(scope)}"
        if choice < 5:
            return f"n = (n + {number}) % 23"
        if choice == 5:
            return f"yield total({name})" if self.is_generator else f"print({name}, n)"
        return self.pick(
            f"{name}, {other} = {other}, {name}",
            f"keep({name})",
            f"box.items = {name}",
            f"grow({name}, {number})",
            f"{name}[0] = {number} % 9",
            f"d = table({number} % 9)",
            f'd["k" + str(n % 3)] = {number}',
            f"t = (t[1], {number} % 9)",
            f"t = split({number} % 9)",
            "p = p.plus(Point(n, 1))",
            "p.x = n",
            "print(Point(n, 2).plus(p).y)",
        )

    def block(self, scope, depth, is_in_loop):
        indent = "    " * depth
        for _ in range(self.random.randint(2, 4)):
            choice = self.random.randrange(12 if depth < 4 else 7)
            self.count += 1
            if choice < 4:
                self.lines.append(indent + self.simple(scope))
            elif choice < 6:
                self.lines.append(f"{indent}w{self.count} = {self.list_value(scope)}")
                scope = (*scope, f"w{self.count}", f"w{self.count}")
            elif choice == 6:
                result = "return" if self.is_generator else f"return {self.list_value(scope)}"
                jump = self.pick("break", "continue", result) if is_in_loop else result
                self.lines += [f"{indent}if n % 5 == 0 and {self.condition(scope)}:"]
                self.lines += [f"{indent}    {jump}"]
            else:
                self.compound(scope, depth, is_in_loop)

    def compound(self, scope, depth, is_in_loop):
        indent = "    " * depth
        choice = self.random.randrange(5 if self.has_try else 4)
        if choice < 2:
            self.lines.append(f"{indent}if {self.condition(scope)}:")
        elif choice < 4:
            items = self.pick("range(3)", "range(n % 3)", self.pick(*scope), self.list_value(scope))
            self.lines.append(f"{indent}for i in ({items}):")
            if self.random.random() < 0.5:
                self.lines.append(f"{indent}    n = (n + i) % 23")
        else:
            self.lines.append(f"{indent}try:")
        self.block(scope, depth + 1, is_in_loop or choice in (2, 3))
        if choice in (1, 4):
            ending = "else:" if choice == 1 else self.pick("except ValueError:", "finally:")
            self.lines.append(indent + ending)
            self.block(scope, depth + 1, is_in_loop and ending != "finally:")

    def function(self, name):
        self.is_generator = self.random.random() < 0.2
        self.lines += [
            f"def {name}(a, n):",
            "    b, c = [1], make(2)",
            "    d, t, p = table(1), (1, 2), Point(0, 0)",
        ]
        self.block(LISTS, 1, False)
        last = self.pick(*LISTS)
        self.lines.append(f"    yield total({last})" if self.is_generator else f"    return {last}")
        call = f"print(total({name}(make(turn), turn * 3)), kept[-3:], box.items)"
        self.lines.append("for turn in range(4):")
        if self.has_try:
            self.lines += [
                "    try:",
                f"        {call}",
                "    except ValueError:",
                "        print()",
            ]
        else:
            self.lines.append(f"    {call}")
        self.lines.append("    gc.collect()")

    def program(self):
        self.lines = ["import gc", PRELUDE]
        for index in range(12):
            self.function(f"case{index}")
        return "\n".join(self.lines) + "\n"
