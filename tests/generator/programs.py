"""Makes a whole program from a seed. A statement is a list of lines."""

import ast
import random

from expressions import ExpressionMaker, Function, Scope, lines_of
from forms import STATEMENTS

NOTE = """
def note(value):
    global notes
    notes += 1
    print("note", notes)
    return value
notes = 0
"""

OOPS = """
class Oops(ValueError):
    pass
"""

GUARD = """
class Guard:
    def __init__(self, swallows):
        self.swallows = swallows
    def __enter__(self):
        print("enter")
        return 3
    def __exit__(self, kind, error, traceback):
        print("exit", kind is None)
        return self.swallows
"""

BASE = """
class Base:
    shared = 0
    def __init__(self, count):
        self.count = count
        self.items = [count, 1]
        self.tag = None
    def __repr__(self):
        return f"<{self.count} {self.items} {self.tag}>"
    def __add__(self, amount):
        return Base(self.count + amount)
    def __getitem__(self, index):
        return self.items[index]
    def other(self, amount):
        return self.step(amount) + 1
    @property
    def level(self):
        print("get")
        return self.count * 2
    @level.setter
    def level(self, level):
        print("set")
        self.count = level % 10
"""

DERIVED = """
class Derived(Base):
    def __init__(self, count):
        super().__init__(count + 1)
        self.tag = "derived"
"""

SPECIAL_METHODS = [
    "def __bool__(self): return self.count > 2",
    "def __len__(self): return len(self.items)",
    "def __eq__(self, other): return isinstance(other, Base) and self.count == other.count",
    "def __iter__(self): yield from self.items",
    "shared = 7",
]

CAUGHT = ["Exception", "Exception", "Oops", "ValueError", "LookupError", "(TypeError, IndexError)"]
RAISED = ["Oops($int)", "ValueError($str)", "KeyError($int)", "TypeError"]
ANNOTATIONS = {
    "int": ": int",
    "float": ": float",
    "bool": ": bool",
    "str": ": str",
    "list": ": list[int]",
    "dict": ": dict[str, int]",
    "pair": ": tuple[int, str]",
    "maybe": ": int | None",
}
INDEXINGS = [
    "for index in range({{|1, |-1, }}len(items){{| - 1| + 1}}):",
    "for index in range(len(items) - 1, {{-1|0|-2}}, -1):",
    "for index, _ in enumerate(items{{|, 1}}):",
    "index = -1\nwhile index {{+ 1 <|<}} len(items):\n    index += {{1|2}}",
    "index = $int\nif 0 <= index {{<|<=}} len(items):",
    "index = $int % {{3|-3|(len(items) + 1)}}\nif {{items|index|index < 2|len(items) > index}}:",
]
INDEX_USES = [
    "print(items[{{index|index|index - 1|index + 1|-index|index // 2}}])",
    "items[index] {{=|+=}} $int",
    "print((index {{+|-|*}} $int) {{%|//}} {{2|3|-2|index}}, index {{>>|&}} 1)",
]
PATTERNS = {
    "int": ["0", "1 | 2", "-1"],
    "str": ["'a'", "'' | 'b'"],
    "list": ["[]", "[{}]", "[{}, *_]", "[_, {}, 3]"],
    "pair": ["({}, 'a')", "(0, _)"],
    "dict": ["{{'a': {}}}", "{{'b': 0}}"],
    "mixed": ["None", "True", "str()", "[_, _]", "1"],
    "object": ["Derived(count={})", "Base(count=1)"],
}


def indented(lines):
    return ["    " + line for line in lines]


class ProgramMaker(ExpressionMaker):
    def __init__(self, random):
        super().__init__(random)
        self.budget = 0  # statements left, after which blocks are short and flat

    def program(self):
        scope = Scope()
        lines = self.classes(scope) if "object" in self.kinds else []
        for kind in self.kinds:
            lines += self.declaration(scope, kind, depth=0)
        for _ in range(self.random.randint(1, 2)):
            self.budget = 7
            lines += self.definition(scope, 3)
        # Without any `except`, the compiler leaves out some checks.
        catches = self.chance(0.8)
        for function in [*scope.functions, None, *scope.functions]:
            self.budget = 4
            inner = scope.inner()
            step = self.use(function, inner) if function else self.statement(inner, 2)
            handler = ["except Exception as error:", "    print(type(error).__name__)"]
            lines += ["try:", *indented(step), *handler] if catches else step
        lines += self.show(scope.readable)
        text = "\n".join(lines)
        helpers = {"note(": NOTE, "Oops": OOPS, "Guard(": GUARD}
        return "".join(helpers[name] for name in helpers if name in text) + text

    def show(self, names):
        shown = [f"sorted({name})" for name in names if names[name] == "set"]
        shown += [name for name in names if names[name] in self.printable]
        return [f"print({', '.join(shown)})"]

    def use(self, function, scope):
        call = self.call(function, scope, 1)
        shown = {"set": "sorted({})", "iterator": "list({})", "function": "{}(2)"}
        return [f"print({shown.get(function.result, '{}').format(call)})"]

    def drive(self, generator, scope):
        name = self.new_name("running")
        steps = ["next({}, None)", "next({})", "{}.send($int)", "{}.throw(Oops(1))", "{}.close()"]
        steps = [steps[0], *self.random.choices(steps, k=2), "list({})"]
        lines = [f"print({self.fill(step.format(name), scope, 0)})" for step in steps]
        return [f"{name} = {self.call(generator, scope, 1)}", *lines]

    def classes(self, scope):
        lines = []
        for heading in (BASE, DERIVED):
            inner = scope.inner(result="int", readable={"self": "object"})
            inner.declare("amount", "int")
            body = self.block(inner, 1)
            result = "super().step($int)" if heading is DERIVED else "self.count + $int"
            body.append("    " + self.fill(f"return {result}", inner, 1))
            lines += heading.strip().splitlines() + indented(["def step(self, amount):", *body])
            lines += indented(self.random.sample(SPECIAL_METHODS, self.random.randint(0, 2)))
        return lines

    def block(self, scope, depth, **changes):
        inner = scope.inner(**changes)
        count = self.random.randint(1, 3) if self.budget > 0 else 1
        lines = [line for _ in range(count) for line in self.statement(inner, depth)]
        if self.chance(0.15):  # its variables are used after it, where they may be unbound
            for name, kind in inner.writable.items():
                scope.declare(name, kind)
        return indented(lines)

    def statement(self, scope, depth):
        self.budget -= 1
        generators = [function for function in scope.functions if function.is_generator]
        if generators and self.chance(0.1):
            return self.drive(self.random.choice(generators), scope)
        if depth and self.budget > 0 and self.chance(0.55):
            makers = [self.branch, self.branch, self.for_loop, self.for_loop, self.while_loop]
            makers += [self.attempt, self.attempt, self.context, self.match, self.closure]
            makers += [self.indexing, self.indexing]
            return self.random.choice(makers)(scope, depth - 1)
        if self.chance(0.2):
            return self.jump(scope)
        if scope.in_generator and self.chance(0.4):
            forms = ["yield $int", "yield $int", "yield from $list", "print($int, (yield $int))"]
            return [self.fill(self.random.choice(forms), scope)]
        if self.chance(0.15):
            return self.declaration(scope, self.random.choice(self.kinds))
        forms = [f"#{kind} = ${kind}" for kind in self.kinds]
        forms = forms if self.chance(0.25) else lines_of(STATEMENTS)
        return [self.fill_one_of(forms, scope, 2) or self.fill("print($any)", scope)]

    def declaration(self, scope, kind, depth=2):
        value = self.expression(kind, scope, depth)
        # A variable that changes its kind, perhaps on only one path.
        changing = [name for name in scope.writable if scope.writable[name] != "float"]
        changes = self.confusion and changing and kind in self.printable and kind != "float"
        name = (
            self.random.choice(changing)
            if changes and depth and self.chance(0.5)
            else self.new_name(kind)
        )
        scope.declare(name, kind)
        return [f"{name} = {value}"]

    def jump(self, scope):
        forms = ["raise " + self.random.choice(RAISED)] * (scope.in_try or self.chance(0.2))
        forms += ["break", "continue"] * 2 if scope.in_loop else []
        if scope.result:
            forms += ["return" if scope.in_generator else f"return ${scope.result}"] * 2
        jump = self.fill(self.random.choice(forms or ["print($any)"]), scope, 1)
        if len(forms) > 1 and self.chance(0.2):
            return [jump]
        return [self.fill("if $condition:", scope), "    " + jump]

    def otherwise(self, scope, depth, probability):
        return ["else:", *self.block(scope, depth)] if self.chance(probability) else []

    def branch(self, scope, depth):
        lines = []
        for keyword in ["if", "elif", "elif"][: self.random.choice((1, 1, 2, 3))]:
            lines += [self.fill(keyword + " $condition:", scope), *self.block(scope, depth)]
        return lines + self.otherwise(scope, depth, 0.5)

    def for_loop(self, scope, depth):
        inner = scope.inner(in_loop=True)
        sources = [
            ("range($int % 4)", "int"),
            ("range($int % 5, 0, -2)", "int"),
            ("$list", "int"),
            ("$str[:3]", "str"),
            ("enumerate($list)", "int int"),
            ("zip($list, $str)", "int str"),
        ]
        rare = {"iterator": "int", "grid": "list", "bag": "mixed", "dict": "str", "object": "int"}
        sources += [(f"${kind}", rare[kind]) for kind in rare if kind in self.kinds] * 2
        sources += [("$dict.items()", "str int")] * self.kinds.count("dict")
        source, kinds = self.random.choice(sources)
        names = []
        for kind in kinds.split():
            reuses = kind in scope.writable.values() and self.chance(0.2)
            names.append(self.variable(scope.writable, kind) if reuses else self.new_name(kind))
            inner.declare(names[-1], kind)
        heading = f"for {', '.join(names)} in {self.fill(source, scope, 1)}:"
        return [heading, *self.block(inner, depth), *self.otherwise(scope, depth, 0.2)]

    def while_loop(self, scope, depth):
        turns = self.new_name("turns")
        inner = scope.inner(in_loop=True, readable=scope.readable | {turns: "int"})
        heading = self.random.choice(
            [
                f"while ({turns} := {turns} + 1) < 4 and $condition:",
                f"while {turns} < 3:\n    {turns} += 1",
                f"while $condition:\n    {turns} += 1\n    if {turns} > 2: break",
                f"while True:\n    {turns} += 1\n    if {turns} > 3: break",
            ]
        )
        lines = [f"{turns} = 0", *self.fill(heading, scope).splitlines()]
        return lines + self.block(inner, depth) + self.otherwise(scope, depth, 0.2)

    def indexing(self, scope, depth):
        """Code that seems to keep an index in range, as its block may or may not let it."""
        if "list" not in scope.readable.values():
            return self.branch(scope, depth)
        items, index = self.variable(scope.readable, "list"), self.new_name("int")
        heading = self.random.choice(INDEXINGS).replace("items", items).replace("index", index)
        lines = self.fill_one_of([heading], scope, 1).splitlines()
        inner = scope.inner(in_loop=scope.in_loop or "if" not in heading)
        inner.declare(index, "int")
        lines += self.block(inner, depth) if self.chance(0.7) else []
        use = self.random.choice(INDEX_USES).replace("items", items).replace("index", index)
        return [*lines, "    " + self.fill_one_of([use], inner, 1)]

    def attempt(self, scope, depth):
        lines = ["try:", *self.block(scope, depth, in_try=True)]
        lines += indented(self.jump(scope.inner(in_try=True)))
        handlers = self.random.sample(CAUGHT, self.random.choice((0, 1, 1, 2)))
        for caught in handlers:
            name = self.new_name("error")
            # Only our own exception is sure to have CPython's words.
            shown = f"{name}.args" if caught == "Oops" else f"type({name}).__name__"
            lines += [f"except {caught} as {name}:", f"    print({shown})"]
            lines += self.block(scope, depth) if self.chance(0.5) else []
            lines += ["    raise"] if self.chance(0.15) else []
        lines += self.otherwise(scope, depth, 0.3) if handlers else []
        if not handlers or self.chance(0.4):
            lines += ["finally:", *self.block(scope, depth)]
        return lines

    def context(self, scope, depth):
        forms = ["with Guard($bool){{| as #int|, Guard(False)}}:"]
        heading = self.fill_one_of(forms, scope, 1) or "with Guard(True):"
        return [heading, *self.block(scope, depth)]

    def match(self, scope, depth):
        kind = self.random.choice([kind for kind in self.kinds if kind in PATTERNS])
        lines = []
        for pattern in self.random.sample(PATTERNS[kind], 2) + ["_"] * self.chance(0.5):
            inner, name = scope.inner(), self.new_name("int")
            if "{}" in pattern:
                inner.declare(name, "int")
            guard = self.fill(" if $condition", inner, 1) if self.chance(0.3) else ""
            lines += [f"case {pattern.format(name)}{guard}:", *self.block(inner, depth)]
        return [self.fill(f"match ${kind}:", scope), *indented(lines)]

    def closure(self, scope, depth):
        return self.definition(scope, depth) + self.use(scope.functions[-1], scope)

    def definition(self, scope, depth):
        is_generator = self.chance(0.5 if "iterator" in self.kinds else 0.15)
        result = "iterator" if is_generator else self.random.choice(self.kinds)
        kinds = self.random.choices(self.kinds, k=self.random.randint(0, 3))
        parameters = [(self.new_name(kind), kind) for kind in kinds]
        has_default = bool(kinds) and self.chance(0.3)
        function = Function(self.new_name("work"), parameters, result, has_default, is_generator)
        annotates = not self.confusion and self.chance(0.3)
        heading = ", ".join(
            name + annotates * ANNOTATIONS.get(kind, "") for name, kind in parameters
        )
        heading += self.fill(f"=${kinds[-1]}", scope, 1) if has_default else ""

        inner = scope.inner(writable={}, result=result, in_loop=False, in_generator=is_generator)
        body = self.share_variables(scope, inner)
        for name, kind in parameters:
            inner.declare(name, kind)
        if "int" in kinds and not is_generator and self.chance(0.25):
            body += self.recursion(function)
        for _ in range(self.random.randint(2, 4)):
            body += self.statement(inner, depth)
        body += self.show(inner.writable)
        body.append(self.fill("yield $int" if is_generator else f"return ${result}", inner))
        scope.functions.append(function)
        if kinds == ["int"] and result == "int":
            scope.readable[function.name] = "function"
        return [f"def {function.name}({heading}):", *indented(body)]

    def share_variables(self, outer, inner):
        lines = []
        for name, kind in outer.writable.items():
            if self.chance(0.25):
                is_global = not outer.result or name in outer.globals
                lines.append(f"{'global' if is_global else 'nonlocal'} {name}")
                inner.globals |= {name} if is_global else set()
                inner.declare(name, kind)
        return lines

    def recursion(self, function):
        counter = next(name for name, kind in function.parameters if kind == "int")
        arguments = [name + " - 1" * (name == counter) for name, _ in function.parameters]
        return [f"if 0 < {counter} < 3:", f"    {function.name}({', '.join(arguments)})"]


def make_program(seed):
    """Its text, without the brackets that it does not need."""
    return ast.unparse(ast.parse(ProgramMaker(random.Random(seed)).program())) + "\n"
