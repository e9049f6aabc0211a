"""The built-in exceptions that have attributes of their own."""

from typing import Any, cast

from .class_intrinsics import exception_field, need_feature
from .exception_classes import ExceptionRecord, start_exception
from .exception_hierarchy import Exception
from .exceptions import give_up
from .intrinsics import MISSING, allocate, builtin, class_id, is_exact


@builtin("SystemExit")
class SystemExit(ExceptionRecord):
    @exception_field
    def code(self) -> Any:
        return self._field("code", self.arguments if len(self.arguments) > 1 else self._first())


@builtin("StopIteration")
class StopIteration(Exception):
    @exception_field
    def value(self) -> Any:
        return self._field("value", self._first())


@builtin("AttributeError")
class AttributeError(Exception):
    @exception_field
    def name(self) -> Any:
        need_feature("exception fields")
        return self._field("name", None)

    @exception_field
    def obj(self) -> Any:
        if self._field("obj", MISSING) is MISSING:
            give_up("an AttributeError does not keep its object")
        return self._field("obj", None)


@builtin("NameError")
class NameError(Exception):
    @exception_field
    def name(self) -> Any:
        need_feature("exception fields")
        return self._field("name", None)


@builtin("ImportError")
class ImportError(Exception):
    @exception_field
    def msg(self) -> Any:
        return self._field("msg", self._first() if len(self.arguments) == 1 else None)

    @exception_field
    def name(self) -> Any:
        return self._field("name", None)

    @exception_field
    def path(self) -> Any:
        return self._field("path", None)


@builtin("SyntaxError")
class SyntaxError(Exception):
    @exception_field
    def msg(self) -> Any:
        return self._field("msg", self._first())

    @exception_field
    def filename(self) -> Any:
        return self._field("filename", None)

    @exception_field
    def lineno(self) -> Any:
        return self._field("lineno", None)


@builtin("OSError")
class OSError(Exception):
    @staticmethod
    def _create(*args: Any) -> "OSError":
        has_number = len(args) >= 2 and is_exact(args[0], int)
        error = allocate(OSError, os_error_id(cast(int, args[0]) if has_number else 0))
        start_exception(error, args)
        error._read(args)
        return error

    def __init__(self, /, *args: Any) -> None:
        self._read(args)

    def _read(self, args: tuple[Any, ...]) -> None:
        self.arguments = args
        if len(args) == 3:
            self.arguments = (args[0], args[1])
            self.filename = args[2]

    def __str__(self) -> str:
        if len(self.arguments) != 2:
            return self._text()
        text = "[Errno " + str(self.errno) + "] " + str(self.strerror)
        return text if self.filename is None else text + ": " + repr(self.filename)

    @exception_field
    def errno(self) -> Any:
        return self._field("errno", self.arguments[0] if len(self.arguments) == 2 else None)

    @exception_field
    def strerror(self) -> Any:
        return self._field("strerror", self.arguments[1] if len(self.arguments) == 2 else None)

    @exception_field
    def filename(self) -> Any:
        return self._field("filename", None)


def os_error_id(number: int) -> int:
    """The subclass that CPython picks for an error number on Linux."""
    if number == 1 or number == 13:
        return class_id(PermissionError)
    if number == 2:
        return class_id(FileNotFoundError)
    if number == 3:
        return class_id(ProcessLookupError)
    if number == 4:
        return class_id(InterruptedError)
    if number == 10:
        return class_id(ChildProcessError)
    if number == 11:
        return class_id(BlockingIOError)
    if number == 17:
        return class_id(FileExistsError)
    if number == 20:
        return class_id(NotADirectoryError)
    if number == 21:
        return class_id(IsADirectoryError)
    if number == 32:
        return class_id(BrokenPipeError)
    if number == 103:
        return class_id(ConnectionAbortedError)
    if number == 104:
        return class_id(ConnectionResetError)
    if number == 110:
        return class_id(TimeoutError)
    if number == 111:
        return class_id(ConnectionRefusedError)
    return class_id(OSError)
