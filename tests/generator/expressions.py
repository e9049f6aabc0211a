"""Makes expressions from the forms, over the variables and functions that are in scope."""

import itertools
import re
from dataclasses import dataclass, field, replace

from forms import COMMON, EXPRESSIONS, LITERALS, UNPRINTABLE

HOLE = re.compile(rf"([$@#?])({'|'.join(LITERALS)}|any|condition)\b")
CHOICE = re.compile(r"\{\{(.*?)\}\}")
ATOM = re.compile(r"[A-Za-z_]\w*|'[^']*'")


@dataclass
class Function:
    name: str
    parameters: list[tuple[str, str]]  # each a name and a kind
    result: str
    has_default: bool = False  # for the last parameter
    is_generator: bool = False


@dataclass
class Scope:
    readable: dict[str, str] = field(default_factory=dict)  # a name's kind
    writable: dict[str, str] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    globals: frozenset[str] = frozenset()  # those of the writable names that are declared so
    result: str | None = None  # what the function returns; None at the top level
    in_loop: bool = False
    in_try: bool = False
    in_generator: bool = False

    def inner(self, **changes):
        """For a block, whose new names are not sure to be bound after it."""
        copies = {
            "readable": dict(self.readable),
            "writable": dict(self.writable),
            "functions": list(self.functions),
        }
        return replace(self, **(copies | changes))

    def declare(self, name, kind):
        self.readable[name] = self.writable[name] = kind


class NoSuchVariableError(Exception):
    pass


def lines_of(text):
    return [line.strip() for line in text.strip().splitlines()]


class ExpressionMaker:
    def __init__(self, random):
        self.random = random
        self.numbers = itertools.count(1)
        # A few kinds used often meet each other in more ways than all of them used seldom.
        rare = [kind for kind in LITERALS if kind not in ("int", "bool", "str", "list")]
        self.kinds = ["int", "int", "bool", "str", "list", *random.sample(rare, 3)]
        self.printable = [kind for kind in self.kinds if kind not in UNPRINTABLE]
        # How often a value is of the wrong kind, which must work or raise as it does in CPython.
        self.confusion = random.choice((0, 0, 0.02, 0.06))

    def chance(self, probability):
        return self.random.random() < probability

    def new_name(self, stem):
        return f"{stem}{next(self.numbers)}"

    def variable(self, names, kind):
        choices = [name for name in names if names[name] == kind]
        if not choices:
            raise NoSuchVariableError
        return self.random.choice(choices)

    def fill_one_of(self, forms, scope, depth):
        """None if no form that it tried suits the scope."""
        for _ in range(8):
            form = self.random.choice(forms)
            form = CHOICE.sub(lambda found: self.random.choice(found[1].split("|")), form)
            if all(kind in (*self.kinds, "any", "condition") for _, kind in HOLE.findall(form)):
                try:
                    return self.fill(form, scope, depth)
                except NoSuchVariableError:
                    continue
        return None

    def fill(self, form, scope, depth=2):
        if "lambda" in form or " for " in form:
            scope = scope.inner(writable={})  # `:=` is restricted there

        def fill_hole(found):
            sign, kind = found.groups()
            if sign == "$":
                return self.expression(kind, scope, depth)
            if sign == "?":
                return self.literal(kind)
            return self.variable(scope.readable if sign == "@" else scope.writable, kind)

        return HOLE.sub(fill_hole, form)

    def literal(self, kind):
        return f"({self.random.choice(LITERALS[kind])})"

    def expression(self, kind, scope, depth=2):
        if kind == "any":
            kind = self.random.choice(self.printable)
        elif kind == "condition":
            kind = "bool" if self.chance(0.6) else self.random.choice(self.kinds)
        if self.chance(self.confusion):
            kind = self.other_kind(kind)
        text = self.compound(kind, scope, depth - 1) if depth and self.chance(0.7) else None
        if text:
            return text if ATOM.fullmatch(text) else f"({text})"
        if kind in scope.readable.values() and self.chance(0.7):
            return self.variable(scope.readable, kind)
        return self.literal(kind)

    def other_kind(self, kind):
        """Never a float, which may pass for an int where the two meet."""
        others = [other for other in self.printable if other != "float"]
        return kind if kind == "float" else self.random.choice(others)

    def compound(self, kind, scope, depth):
        functions = [function for function in scope.functions if function.result == kind]
        if functions and self.chance(0.35):
            return self.call(self.random.choice(functions), scope, depth)
        if kind in ("list", "iterator", "dict", "set") and self.chance(0.2):
            return self.comprehension(kind, scope, depth)
        if kind == "function" and self.chance(0.6):
            inner = scope.inner(writable={}, readable=scope.readable | {"n": "int"})
            return self.fill("lambda n: $int", inner, depth + 1)
        forms = COMMON.replace("same", kind) if self.chance(0.25) else EXPRESSIONS[kind]
        return self.fill_one_of(lines_of(forms), scope, depth)

    def call(self, function, scope, depth):
        parameters = function.parameters
        if function.has_default and self.chance(0.5):
            parameters = parameters[:-1]
        split = len(parameters) if self.chance(0.7) else self.random.randint(0, len(parameters))
        positional = [f"${kind}" for _, kind in parameters[:split]]
        named = [f"{name}=${kind}" for name, kind in parameters[split:]]
        self.random.shuffle(named)
        if positional and self.chance(0.1):
            positional = [f"*({', '.join(positional)},)"]
        return self.fill(f"{function.name}({', '.join(positional + named)})", scope, depth)

    def comprehension(self, kind, scope, depth):
        scope = scope.inner(writable={})
        clauses = ""
        for _ in range(self.random.choice((1, 1, 2))):
            source = self.fill_one_of(["$list", "$iterator", "range($int % 4)"], scope, depth)
            # It may hide a variable of the function, which must keep its value.
            hidden = [name for name in scope.readable if scope.readable[name] == "int"]
            hides = hidden and not clauses and self.chance(0.2)
            name = self.random.choice(hidden) if hides else self.new_name("each")
            scope.readable[name] = "int"
            clauses += f" for {name} in {source or 'range(2)'}"
            if self.chance(0.4):
                clauses += self.fill(" if $condition", scope, depth)
        opening, closing = {
            "list": ("[$int", "]"),
            "iterator": ("($int", ")"),
            "dict": ("{$str: $int", "}"),
            "set": ("{$int", "}"),
        }[kind]
        return self.fill(opening, scope, max(depth, 1)) + clauses + closing
