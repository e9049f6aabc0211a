"""Every feature is always on: pygml never evaluates an annotation."""

__all__ = [
    "absolute_import",
    "annotations",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
]

absolute_import = True
annotations = True
division = True
generator_stop = True
generators = True
nested_scopes = True
print_function = True
unicode_literals = True
with_statement = True
