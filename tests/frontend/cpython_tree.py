"""CPython's tree for a file, in the notation of dump_tree.c.

Expressions carry the line and column of both ends, and statements their first line. ANYWHERE
stands for the places that CPython 3.11 does not record truly, which are those inside f-strings.
"""

import ast
import warnings

ANYWHERE = "@"
IGNORED_FIELDS = {"ctx", "type_comment", "type_params"}
LEAVES = (ast.operator, ast.unaryop, ast.cmpop)


class Writer:
    def __init__(self):
        self.words = []
        self.add = self.words.append
        self.in_f_string = False

    def write(self, value):
        WRITERS[type(value)](self, value)

    def none(self, _):
        self.add("-")

    def word(self, value):
        self.add(str(value))

    def leaf(self, node):
        self.add(type(node).__name__)

    def sequence(self, values):
        self.add("[")
        for value in values:
            WRITERS[type(value)](self, value)
        self.add("]")

    def fields(self, node):
        for field in FIELDS[type(node)]:
            value = getattr(node, field)
            WRITERS[type(value)](self, value)

    def head(self, name, node):
        self.add(name)
        if self.in_f_string:
            self.add(ANYWHERE)
        else:
            self.add(f"@{node.lineno}:{node.col_offset}-{node.end_lineno}:{node.end_col_offset}")

    def expression(self, node):
        self.head(type(node).__name__, node)
        self.fields(node)

    def statement(self, node):
        self.words += type(node).__name__, str(node.lineno)
        self.fields(node)

    def definition(self, node):
        self.statement(node)
        self.sequence([parameter.name for parameter in getattr(node, "type_params", [])])

    def boolean(self, node):
        self.head(type(node.op).__name__, node)
        self.sequence(node.values)

    def f_string(self, node):
        self.head("JoinedStr", node)
        outer, self.in_f_string = self.in_f_string, True
        self.sequence([part for part in node.values if getattr(part, "value", None) != ""])
        self.in_f_string = outer

    def constant(self, node):
        value = node.value
        self.head(str(value) if value is None or value is ... else type(value).__name__, node)
        if isinstance(value, str):
            self.add("x" + value.encode("utf-8", "surrogatepass").hex())
        elif isinstance(value, bytes):
            self.add("x" + value.hex())
        elif isinstance(value, bool):
            self.word(int(value))
        elif isinstance(value, int):
            rounded = value if value < 2**1024 - 2**970 else float("inf")
            self.words += f"{float(rounded):.17g}", str(int(value > 2**53))
        elif isinstance(value, (float, complex)):
            self.words += f"{abs(value):.17g}", "0"

    def parameters(self, node):
        positional = [(0, arg) for arg in node.posonlyargs] + [(1, arg) for arg in node.args]
        defaults = [None] * (len(positional) - len(node.defaults)) + node.defaults
        rows = [(*row, default) for row, default in zip(positional, defaults, strict=True)]
        rows.append((2, node.vararg, None))
        rows += [(3, *row) for row in zip(node.kwonlyargs, node.kw_defaults, strict=True)]
        rows.append((4, node.kwarg, None))
        self.sequence(
            part
            for kind, arg, default in rows
            if arg
            for part in (kind, arg.arg, arg.annotation, default)
        )

    def pattern(self, node):
        self.add(type(node).__name__.removeprefix("Match"))
        fields = vars(node)
        if isinstance(node, ast.MatchSingleton):
            self.write(ast.copy_location(ast.Constant(node.value), node))
        else:
            self.write(fields.get("value") or fields.get("cls"))
        self.write(fields.get("name") or fields.get("rest"))
        self.sequence(fields.get("keys", []))
        self.sequence([node.pattern] if fields.get("pattern") else fields.get("patterns", []))
        self.sequence(fields.get("kwd_attrs", []))
        self.sequence(fields.get("kwd_patterns", []))


def descendants(kind):
    return [kind] + [each for child in kind.__subclasses__() for each in descendants(child)]


FIELDS = {
    kind: [field for field in kind._fields if field not in IGNORED_FIELDS]
    for kind in descendants(ast.AST)
}
WRITERS = {
    **dict.fromkeys(FIELDS, Writer.fields),
    **dict.fromkeys(descendants(ast.expr), Writer.expression),
    **dict.fromkeys(descendants(ast.stmt), Writer.statement),
    **dict.fromkeys(descendants(ast.pattern), Writer.pattern),
    **{kind: Writer.leaf for kind in FIELDS if issubclass(kind, LEAVES)},
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef), Writer.definition),
    ast.BoolOp: Writer.boolean,
    ast.JoinedStr: Writer.f_string,
    ast.Constant: Writer.constant,
    ast.arguments: Writer.parameters,
    type(None): Writer.none,
    str: Writer.word,
    int: Writer.word,
    list: Writer.sequence,
}


def cpython_tree(source):
    """The words of the tree. Raises SyntaxError if `compile()` refuses the source."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(source, "<test>", "exec", dont_inherit=True)
        except ValueError as error:
            raise SyntaxError(str(error)) from error
        tree = ast.parse(source)
    writer = Writer()
    writer.sequence(tree.body)
    return writer.words
