"""The `with` statement's protocol."""

from typing import Any, cast

from .class_intrinsics import expose_classes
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


def exit_context(manager: Any) -> None:
    special(manager, "__exit__", None, None, None)


def exit_failed_context(manager: Any, error: ExceptionRecord) -> bool:
    """Whether the manager swallows the error."""
    expose_classes(BaseException)
    kind = cast(Any, type_of(error))  # only the runtime may hold a class as a plain object
    return truth(special(manager, "__exit__", kind, error, traceback_of(error)))
