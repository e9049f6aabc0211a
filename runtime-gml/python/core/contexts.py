"""The `with` statement's protocol."""

from typing import Any, cast

from .class_objects import type_of
from .conversions import truth, type_name
from .exception_classes import ExceptionRecord, traceback_of
from .exceptions import raise_type_error
from .intrinsics import has_special, special


def enter_context(manager: Any) -> Any:
    enters = has_special(manager, "__enter__")
    if not enters or not has_special(manager, "__exit__"):
        complaint = "' object does not support the context manager protocol"
        detail = " (missed __exit__ method)" if enters else ""
        raise_type_error("'" + type_name(manager) + complaint + detail)
    return special(manager, "__enter__")


def exit_context(manager: Any, error: Any) -> bool:
    """Whether the manager swallows the error."""
    if error is None:
        special(manager, "__exit__", None, None, None)
        return False
    traceback = traceback_of(cast(ExceptionRecord, error))
    return truth(special(manager, "__exit__", type_of(error), error, traceback))
