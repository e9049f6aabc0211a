"""What the compiler answers about the program's use of objects. The bodies are only for mypy.

The features are:

- "handled exception": something reads the exception that is now being handled.
- "exception values": an exception may have arguments other than none, or one string.
- "keyword arguments": a function value may be called with keywords, or has `**keywords`.
"""


def need_feature(feature: str) -> None:
    """Says that the program uses the feature."""


def needs_feature(feature: str) -> bool:
    """Constant: whether the program uses the feature."""


def program_defines(method: str) -> bool:
    """Constant: whether a tagged value's class may have that method from outside this folder."""
