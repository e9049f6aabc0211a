"""Random IR with every kind of statement, and an interpreter that says what it must print."""

import random

from ir import (
    Claim,
    Effect,
    Kind,
    again,
    assign,
    attempt,
    block,
    call,
    do,
    field,
    function,
    give,
    gml,
    leave,
    loop,
    show,
    suspend,
    switch,
    throw,
    when,
)

VARIABLES = ("a", "b", "x")
GLOBALS = {"g": 1, "h": 2}
SLOTS = {5: "left", 6: "end"}

# What each template computes. The odd ones use an argument twice, not at all, or conditionally.
PURE = {
    "max($*)": max,
    "$0 - $1": lambda a, b: a - b,
    "min($0 + $0, 9)": lambda a: min(a + a, 9),
    "abs($1)": lambda _, b: abs(b),
}
RECORD = {"classic": "array_create(7)", "modern": "{left: 0, end_: 0, _py_type: 1}"}


class Maker:
    def __init__(self, seed, target):
        self.random = random.Random(seed)
        self.target = target
        self.count = 0
        self.callable = []
        self.generators = []
        self.is_generator = False

    def fresh(self, prefix="%"):
        self.count += 1
        return f"{prefix}{self.count}"

    def saved(self, out, value):
        name = self.fresh()
        out.append(assign(name, value))
        return name

    def operands(self, out, count, depth):
        """Like lowering, saves an operand if statements follow it, and often when none do."""
        values = []
        for _ in range(count):
            before = []
            value = self.value(before, depth - 1)
            if before:
                values = [self.saved(out, earlier) for earlier in values]
            out += before
            values.append(value)
        return values

    def place(self):
        slot = self.random.choice(list(SLOTS))
        return self.random.choice([*VARIABLES, "@g", "@h", field("@r", slot, SLOTS[slot])])

    def value(self, out, depth):
        choice = self.random.randrange(9 if depth > 0 else 3)
        if choice == 0:
            value = self.random.randrange(-2, 6)
        elif choice < 3:
            value = self.place()
        elif choice < 5:
            value = [self.random.choice("+-"), *self.operands(out, 2, depth)]
        elif choice == 5:
            text = self.random.choice(list(PURE))
            value = gml(Effect.NONE, text, *self.operands(out, 1 if "9" in text else 2, depth))
        elif choice == 6:
            value, arms = self.fresh(), ([], [])
            test = self.condition(out, depth - 1)
            for arm in arms:
                arm.append(assign(value, self.value(arm, depth - 1)))
            out.append(when(test, *arms))
        else:
            name = self.random.choice([*self.callable, "noisy", "risky", "twice"])
            arguments = self.operands(out, 2, depth)
            value = call(name, *arguments)
            if self.random.random() < 0.2:
                value = gml(Effect.CALLS, "script_execute($*)", ["reference", name], *arguments)
        return self.saved(out, value) if self.random.random() < 0.5 else value

    def condition(self, out, depth):
        choice = self.random.randrange(5 if depth > 0 else 1)
        if choice < 2:
            return [self.random.choice(["<", "==", "!=", ">="]), *self.operands(out, 2, depth)]
        if choice == 2:
            return ["!", self.condition(out, depth - 1)]
        flag = self.saved(out, self.condition(out, depth - 1))
        right = []
        right.append(assign(flag, self.condition(right, depth - 1)))
        out.append(when(flag if choice == 3 else ["!", flag], right))
        return flag

    def statements(self, depth, exits):
        out = []
        for _ in range(self.random.randint(1, 3)):
            if depth > 0 and self.random.random() < 0.55:
                self.compound(out, depth - 1, exits)
            else:
                self.simple(out, exits)
        return out

    def simple(self, out, exits):
        choice = self.random.randrange(10)
        if choice < 3:
            out.append(assign(self.place(), ["mod", self.value(out, 2), 7]))
        elif choice == 3:
            early = self.saved(out, self.value(out, 1))
            self.simple(out, exits)
            out.append(show(early))
        elif choice == 4:
            out.append(do(self.value(out, 2)))
        elif choice < 7 and self.is_generator:
            out.append(suspend(self.value(out, 1)))
            out.append(when(["==", "thrown", 1], [do(call("risky", 0, 0))]))
            out.append(assign("b", "sent"))
        elif choice < 8:
            out.append(show(self.value(out, 2)))
        else:
            jump = self.random.choice([*exits, *exits, give(self.place()), throw("@r")])
            out.append(when(self.condition(out, 1), [show(self.count), jump]))

    def loop(self, out, depth, exits):
        label, counter = self.fresh("loop"), self.saved(out, 0)
        step = [assign(counter, ["+", counter, 1])]
        if self.random.random() < 0.3:
            step += self.statements(0, exits)
        body = self.statements(depth, [*exits, leave(label), again(label)])
        out.append(loop(label, [when(["!", ["<", counter, 3]], [leave(label)]), *body], step))

    def compound(self, out, depth, exits):
        choice = self.random.randrange(7)
        if choice < 2:
            test = self.condition(out, 2)
            otherwise = self.statements(depth, exits) if choice else []
            out.append(when(test, self.statements(depth, exits), otherwise))
        elif choice == 2:
            self.loop(out, depth, exits)
        elif choice == 3:
            label = self.fresh("block")
            out.append(block(label, self.statements(depth, [*exits, leave(label), leave(label)])))
        elif choice == 4:
            error = self.fresh()
            handler = [show(field(error, 5, "left")), *self.statements(depth, exits)]
            out.append(attempt(self.statements(depth, exits), error, handler))
        elif choice == 5 or not self.generators:
            value = self.value(out, 1)
            cases = [[values, self.statements(depth, exits)] for values in ([0, 2], [1])]
            out.append(switch(value, cases, self.statements(0, exits)))
        else:
            self.drive(out, self.random.choice(self.generators))

    def drive(self, out, name):
        frame = self.saved(out, ["frame", name, *self.operands(out, 2, 1)])
        label, turn = self.fresh("loop"), self.saved(out, 0)
        body = [
            when(
                ["||", [">", turn, 6], ["<", gml(Effect.READS, "$0[1]", frame), 0]], [leave(label)]
            ),
            show(call(name, frame, turn, ["-", turn, self.random.randrange(8)])),
        ]
        out.append(loop(label, body, [assign(turn, ["+", turn, 1])]))

    def routine(self):
        body = [assign("x", 3), *self.statements(3, []), give("a")]
        if self.is_generator:
            return function(["frame", "sent", "thrown"], body, inputs=["a", "b"], is_generator=True)
        return function(["a", "b"], body, claim=Claim.PRIVATE)

    def program(self):
        functions = {
            "noisy": function(
                ["a", "b"],
                [show("a"), assign("@g", ["mod", ["+", "@g", 1], 5]), give("b")],
            ),
            "risky": function(["a", "b"], [when(["==", "a", "b"], [throw("@r")]), give("@h")]),
            "twice": function(["a", "b"], [give(["-", ["+", "a", "a"], "b"])], module=None),
        }
        main = [assign("@r", gml(Effect.NONE, RECORD[self.target])), assign("a", 1), assign("b", 2)]
        main += [assign(field("@r", slot, name), slot) for slot, name in SLOTS.items()]
        main.append(assign("x", 0))
        for _ in range(4):
            name = self.fresh("f")
            self.is_generator = self.random.random() < 0.4
            functions[name] = self.routine()
            body = []
            if self.is_generator:
                self.drive(body, name)
                self.generators.append(name)
            else:
                body.append(show(call(name, 1, 2)))
                self.callable = [name]
            main.append(attempt(body, self.fresh(), [show(-1)]))
            main.append(show(gml(Effect.READS, "global._py_handlers")))
        functions["init"] = function([], [*main, give(None)])
        return functions


class JumpError(Exception):
    def __init__(self, kind, payload):
        self.kind, self.payload = kind, payload


class TooLongError(Exception):
    pass


class Interpreter:
    OPERATORS = {  # noqa: RUF012
        "+": lambda a, b: a + b,
        "-": lambda a, b: a - b,
        "mod": lambda a, b: abs(a) % b * (1 if a >= 0 else -1),
        "<": lambda a, b: a < b,
        ">": lambda a, b: a > b,
        ">=": lambda a, b: a >= b,
        "==": lambda a, b: a == b,
        "!=": lambda a, b: a != b,
        "||": lambda a, b: a or b,
        "!": lambda a: not a,
    }

    def __init__(self, functions):
        self.functions = functions
        self.globals = dict(GLOBALS)
        self.printed = []
        self.fuel = 30000

    def call(self, name, *arguments):
        definition = self.functions[name]
        variables = dict(zip(definition["parameters"], arguments, strict=True))
        frame = {"variables": variables, "steps": self.block(definition["body"], variables)}
        if definition.get("is_generator"):
            frame = arguments[0]
            frame["variables"].update(variables)
        frame[1] = -1
        try:
            value = next(frame["steps"])
        except JumpError as jump:
            if jump.kind != Kind.RETURN:
                raise
            return jump.payload
        frame[1] = 1
        return value

    def template(self, text, arguments):
        if text in PURE:
            return PURE[text](*arguments)
        if text.startswith("script_execute"):
            return self.call(*arguments)
        if text.startswith("show"):
            return self.printed.append(str(arguments[0]))
        if text in RECORD.values():
            return {}
        return arguments[0][1] if arguments else 0

    def value(self, expr, variables):
        if isinstance(expr, str):
            return self.globals[expr[1:]] if expr[0] == "@" else variables[expr]
        if not isinstance(expr, list):
            return expr
        first = {"call": 2, "reference": 2, "frame": 2, "field": 3, "gml": 3}.get(expr[0], 1)
        arguments = [self.value(argument, variables) for argument in expr[first:]]
        match expr[0]:
            case "call":
                return self.call(expr[1], *arguments)
            case "reference":
                return expr[1]
            case "frame":
                own = dict(zip("ab", arguments, strict=True))
                steps = self.block(self.functions[expr[1]]["body"], own)
                return {1: 0, "variables": own, "steps": steps}
            case "field":
                return arguments[0][expr[1]]
            case "gml":
                return self.template(expr[2], arguments)
        return self.OPERATORS[expr[0]](*arguments)

    def store(self, target, value, variables):
        if isinstance(target, list):
            self.value(target[3], variables)[target[1]] = value
        elif target[0] == "@":
            self.globals[target[1:]] = value
        else:
            variables[target] = value

    def until(self, kind, label, statements, variables):
        """Runs statements, and returns the jump of that kind and label that ended them."""
        try:
            yield from self.block(statements, variables)
        except JumpError as jump:
            if jump.kind != kind or (label and jump.payload != label):
                raise
            return jump
        return None

    def turns(self, stmt, variables):
        try:
            while True:
                yield from self.until(Kind.CONTINUE, stmt["label"], stmt["body"], variables)
                yield from self.block(stmt["otherwise"], variables)
        except JumpError as jump:
            if (jump.kind, jump.payload) != (Kind.LEAVE, stmt["label"]):
                raise

    def block(self, statements, variables):
        for stmt in statements:
            self.fuel -= 1
            if self.fuel < 0:
                raise TooLongError
            value = self.value(stmt.get("value"), variables)
            match stmt["kind"]:
                case Kind.ASSIGN:
                    self.store(stmt["target"], value, variables)
                case Kind.IF:
                    yield from self.block(stmt["body" if value else "otherwise"], variables)
                case Kind.LOOP:
                    yield from self.turns(stmt, variables)
                case Kind.BLOCK:
                    yield from self.until(Kind.LEAVE, stmt["label"], stmt["body"], variables)
                case Kind.LEAVE | Kind.CONTINUE:
                    raise JumpError(stmt["kind"], stmt["construct"])
                case Kind.RETURN | Kind.THROW:
                    raise JumpError(stmt["kind"], value)
                case Kind.SWITCH:
                    chosen = [body for values, body in stmt["cases"] if value in values]
                    yield from self.block(chosen[0] if chosen else stmt["otherwise"], variables)
                case Kind.TRY:
                    jump = yield from self.until(Kind.THROW, None, stmt["body"], variables)
                    if jump:
                        variables[stmt["target"]] = jump.payload
                        yield from self.block(stmt["otherwise"], variables)
                case Kind.YIELD:
                    yield value
