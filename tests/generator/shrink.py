"""Cuts a failing program down for as long as it fails in the same way."""

import ast

BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


def blocks_of(node):
    return [block for name in BLOCKS if isinstance(block := getattr(node, name, None), list)]


class Shrinker:
    """Changes the tree in place, and undoes each change after which the program does not fail."""

    def __init__(self, source, still_fails):
        self.tree = ast.parse(source)
        self.still_fails = still_fails
        self.tried = set()

    def keeps_failing(self):
        source = ast.unparse(self.tree) + "\n"
        is_new = source not in self.tried
        self.tried.add(source)
        return is_new and self.still_fails(source)

    def try_block(self, block, items):
        before = list(block)
        for attempt in [items] if items else [[], [ast.Pass()]]:
            block[:] = attempt
            is_same = len(before) == 1 and isinstance(before[0], ast.Pass) and attempt
            if not is_same and self.keeps_failing():
                return True
            if not isinstance(before[0], ast.stmt):
                break
        block[:] = before
        return False

    def remove_from(self, block):
        """From the end, since later statements use earlier ones."""
        size = max(len(block) // 2, 1)
        while size:
            for end in range(len(block), 0, -size):
                self.try_block(block, block[: max(end - size, 0)] + block[end:])
            size //= 2

    def shrink_statements(self, node):
        for block in blocks_of(node):
            self.remove_from(block)
            for child in block[::-1]:
                self.shrink_statements(child)
                self.unwrap(block, child)

    def unwrap(self, block, child):
        index = block.index(child)
        for inner in blocks_of(child) if isinstance(child, ast.stmt) else []:
            inner = inner if not inner or isinstance(inner[0], ast.stmt) else inner[0].body
            if inner and self.try_block(block, block[:index] + inner + block[index + 1 :]):
                return

    def simpler(self, expression):
        if not isinstance(expression, ast.expr) or isinstance(expression, ast.Constant | ast.Name):
            return []
        parts = [part for part in ast.iter_child_nodes(expression) if isinstance(part, ast.expr)]
        return [ast.Constant(1), *(parts[1:] if isinstance(expression, ast.Call) else parts)]

    def shrink_expressions(self, node):
        if isinstance(node, ast.JoinedStr | ast.pattern):
            return
        if isinstance(node, ast.Call) and len(node.args) > 1:
            for argument in node.args[::-1]:
                self.try_block(node.args, [other for other in node.args if other is not argument])
        for name, value in ast.iter_fields(node):
            holder = value if isinstance(value, list) else vars(node)
            for key in range(len(value)) if isinstance(value, list) else [name]:
                if name != "func":
                    self.replace_expression(holder, key)
                if isinstance(holder.get(key) if holder is not value else holder[key], ast.AST):
                    self.shrink_expressions(holder[key])

    def replace_expression(self, holder, key):
        before = holder.get(key) if isinstance(holder, dict) else holder[key]
        for candidate in self.simpler(before):
            holder[key] = candidate
            if self.keeps_failing():
                self.replace_expression(holder, key)
                return
            holder[key] = before


def shrink(source, still_fails):
    shrinker = Shrinker(source, still_fails)
    for _ in range(2):
        shrinker.shrink_statements(shrinker.tree)
        shrinker.shrink_expressions(shrinker.tree)
    shrinker.shrink_statements(shrinker.tree)
    return ast.unparse(shrinker.tree) + "\n"
