"""What the compiler answers about the program's use of objects. The bodies are only for mypy.

The features are:

- "attribute dicts": an instance's dict may be reached, or a hook such as `object.__setattr__`.
- "built-in dicts": the `__dict__` of a built-in class is read, so it has all of its members.
- "built-in functions": one of them is used as a value.
- "computed names": attributes are reached by names that the compiler cannot see.
- "copies": instances of static classes are copied, with the fields that are not set.
- "except NAME": an `except` of the user's names that class.
- "exception causes": the program has `raise ... from`.
- "exception fields": an attribute such as `StopIteration.value` may be set.
- "exception modules": an exception's class is static, and not in the main module.
- "exception values": an exception may have arguments other than none, or one string.
- "generator results": a generator may return a value.
- "handled exception": something reads the exception that is now being handled.
- "inner classes": a static class is defined in another.
- "keyword collectors": a function value with `**keywords` may be called.
- "method parts": a bound method may be taken apart.
- "stand-in generators": an iterator of `itertools` calls the program's functions.
"""

from typing import Any


def exception_field(getter: Any) -> Any:
    """Makes a property that can be set. Its getter finds the value with `_field`."""


def need_feature(feature: str) -> None:
    """Says that the program uses the feature."""


def needs_feature(feature: str) -> bool:
    """Constant: whether the program uses the feature."""


def unwind_to_exit() -> None:
    """Says that an exception may be thrown, and has to unwind, while no `try` is active."""


def program_defines(method: str) -> bool:
    """Constant: whether a tagged value's class may have that method from outside this folder."""


def program_names(attribute: str) -> bool:
    """Constant: whether the program has that name as an attribute or as a string."""


def expose_classes(base: Any) -> None:
    """Says that the program may get hold of the class of any tagged instance of `base`."""


def known_class_inherits(id: int, base_id: int) -> bool:
    """Whether a primitive or static class has that proper base, other than `object`."""


def known_qualified_name(id: int) -> str:
    """The `__qualname__` of a primitive or static class."""


def known_class_module(id: int) -> str:
    """The `__module__` of a primitive or static class."""
