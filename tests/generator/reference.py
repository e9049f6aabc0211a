"""Runs a program on CPython, and rules out one that meets a documented difference of pygml's."""

import ast
import builtins
import contextlib
import io
import re
import resource
import symtable
import types
import warnings
from dataclasses import dataclass

MOST_STEPS = 4000
MOST_MEMORY = 2**30
LARGEST_NUMBER = 2**50
LONGEST_SEQUENCE = 300


@dataclass
class Expected:
    output: str
    exception: str | None


class OutOfBounds(BaseException):
    """The program runs too long, or one of its values is too large."""


class Watcher:
    def __init__(self):
        self.steps = 0
        self.generators = []

    def __call__(self, value):
        self.steps += 1
        if isinstance(value, types.GeneratorType):
            self.generators.append(value)
        elif type(value).__module__ == "builtins" and hasattr(type(value), "__next__"):
            value = map(self, value)  # `items += iter(items)` never ends
        elif isinstance(value, int | float) and not abs(value) < LARGEST_NUMBER:
            self.steps = MOST_STEPS
        elif isinstance(value, str | list | tuple) and len(value) > LONGEST_SEQUENCE:
            self.steps = MOST_STEPS
        if self.steps >= MOST_STEPS:
            raise OutOfBounds  # and again at every step, so that no `finally` can carry on
        return value

    def multiply(self, left, right):
        """A sequence too long to be made is too long, even if the program hides the error."""
        try:
            return left * right
        except MemoryError:
            self.steps = MOST_STEPS
            raise

    def abandons_a_handler(self):
        """CPython closes a generator when it drops one, and GameMaker cannot tell when that is."""
        return any(each.gi_suspended and each.gi_code.co_exceptiontable for each in self.generators)


class AddWatcher(ast.NodeTransformer):
    def watched(self, node):
        name = ast.copy_location(ast.Name("_watch", ast.Load()), node)
        return ast.copy_location(ast.Call(name, [node], []), node)

    def visit_Call(self, node):
        return self.watched(self.generic_visit(node))

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Mult):
            name = ast.copy_location(ast.Name("_multiply", ast.Load()), node)
            node = ast.copy_location(ast.Call(name, [node.left, node.right], []), node)
        return self.watched(node)

    def visit_AugAssign(self, node):
        self.generic_visit(node).value = self.watched(node.value)
        return node

    def visit_While(self, node):
        self.generic_visit(node).test = self.watched(node.test)
        return node

    def visit_For(self, node):
        step = self.watched(ast.copy_location(ast.Constant(None), node))
        self.generic_visit(node).body.insert(0, ast.copy_location(ast.Expr(step), node))
        return node


def has_unknown_names(source):
    """pygml would take such a name for one of the user's own GML."""
    tables, used, bound = [symtable.symtable(source, "program", "exec")], set(), set()
    for table in tables:
        tables += table.get_children()
        for symbol in table.get_symbols():
            if symbol.is_global():
                (bound if symbol.is_assigned() else used).add(symbol.get_name())
    return bool(used - bound - set(dir(builtins)))


@contextlib.contextmanager
def limited_memory():
    """One step can ask for any amount. The limit is lifted again for pygml under ASan."""
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def run_on_cpython(source):
    """None if the program is not valid, or not one on which pygml promises to agree."""
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(AddWatcher().visit(ast.parse(source)), "program", "exec")
    except SyntaxError:
        return None
    watcher, output, exception = Watcher(), io.StringIO(), None
    names = {"__name__": "program", "_watch": watcher, "_multiply": watcher.multiply}
    names["print"] = lambda *values, **options: print(*map(watcher, values), **options, file=output)
    try:
        with limited_memory():
            exec(code, names)
    except (OutOfBounds, Exception) as error:
        exception = type(error).__name__
    text = output.getvalue()
    is_unfair = watcher.steps >= MOST_STEPS or watcher.abandons_a_handler()
    watcher.steps = 0
    for generator in watcher.generators:
        try:
            generator.close()
        except (OutOfBounds, Exception):
            is_unfair = True
    if is_unfair or re.search(" at 0x|RecursionError|MemoryError", f"{text}{exception}"):
        return None
    return Expected(text, exception)
