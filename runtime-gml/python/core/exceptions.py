"""Raising, chaining, matching and reporting exceptions."""

from typing import Any, NoReturn, cast

from .calls import call0
from .class_building import is_exception_class
from .class_intrinsics import need_feature, needs_feature, unwind_to_exit
from .class_objects import Type, class_module_name, qualified_class_name, type_of
from .conversions import is_instance, unwrap
from .exception_classes import ExceptionRecord
from .intrinsics import (
    catches,
    has_dynamic_classes,
    has_partial_lines,
    is_classic,
    is_exact,
    is_tagged,
    native,
    throw,
)
from .natives import type_id, unbox_number
from .output import flush_output
from .representation import returned_text

# The exception of the innermost `except` or `finally` block now running, or None.
handled_exception: Any = None

LONGEST_SHOWN_CHAIN = 20
CAUSE_LINK = "\n\nThe above exception was the direct cause of the following exception:\n\n"
CONTEXT_LINK = "\n\nDuring handling of the above exception, another exception occurred:\n\n"


@native("debug_get_callstack()", effect="writes")
def call_stack() -> Any: ...


@native("global._py_handlers", effect="reads")
def active_handlers() -> int: ...


@native("_py_report($0, $1)")
def report_and_end(stack: Any, text: str) -> NoReturn: ...


@native("_py_traceback($0)", effect="reads")
def traceback_text(stack: Any) -> str: ...


@native(classic="game_end()", modern="_py_exit($0)")
def end_game(code: int) -> None: ...


def report_text(stack: Any, text: str) -> NoReturn:
    if has_partial_lines():
        flush_output()
    report_and_end(stack, text)


def fail(kind: str, message: str) -> NoReturn:
    """Ends the program as an uncaught exception does, without making one."""
    report_text(call_stack(), kind if message == "" else kind + ": " + message)


def give_up(message: str) -> NoReturn:
    """For what pygml cannot do. Nothing catches it, lest it pass for the program's own error."""
    fail("pygml", message)


def report_exception(error: ExceptionRecord) -> NoReturn:
    if is_tagged(SystemExit) or (catches() and has_dynamic_classes()):
        if isinstance(cast(Any, error), SystemExit):
            exit_game(error)
    text = exception_line(error)
    if needs_feature("exception causes") or needs_feature("handled exception"):
        # The earliest comes first. The count guards against a ring that the program made.
        for _ in range(LONGEST_SHOWN_CHAIN):
            earlier = (
                error.context if error.cause is None and not error.hides_context else error.cause
            )
            if earlier is None:
                break
            link = CONTEXT_LINK if error.cause is None else CAUSE_LINK
            text = link + ("" if error.stack is None else traceback_text(error.stack)) + text
            error = cast(ExceptionRecord, earlier)
            text = exception_line(error) + text
        if error.stack is None:
            report_text(call_stack(), text)
    report_text(error.stack, text)


def exception_line(error: ExceptionRecord) -> str:
    id = type_id(error)
    text = qualified_class_name(id)
    if has_dynamic_classes() or needs_feature("exception modules"):
        module = class_module_name(id)
        if module != "builtins" and module != "__main__":
            text = module + "." + text
    message = str(error) if has_dynamic_classes() else returned_text(error.__str__(), "__str__")
    return text if message == "" else text + ": " + message


def exit_game(error: ExceptionRecord) -> None:
    """Comes back for an exit that has a message to show, or a code that classic cannot give."""
    code = unwrap(cast(SystemExit, error).code)
    if type_id(code) > 2:
        return
    number = 0 if code is None else cast(int, unbox_number(code))
    if is_classic() and number != 0:
        return
    if has_partial_lines():
        flush_output()
    if is_classic() and is_tagged(SystemExit):
        unwind_to_exit()
    end_game(number)
    throw(error)


def reraise(value: Any) -> NoReturn:
    if not catches() or active_handlers() == 0:
        report_exception(cast(ExceptionRecord, value))
    throw(value)


def exception_of(value: Any, complaint: str) -> ExceptionRecord:
    if is_exact(value, Type) and is_exception_class(cast(Type, value)):
        cls = value
        value = call0(cls)
        if not isinstance(value, BaseException):
            wanted = " should have returned an instance of BaseException, not "
            raise_type_error("calling " + repr(cls) + wanted + repr(type_of(value)))
    elif not isinstance(value, BaseException):
        raise_type_error(complaint + " must derive from BaseException")
    return cast(ExceptionRecord, value)


def raise_value(value: Any) -> NoReturn:
    raise_instance(exception_of(value, "exceptions"))


def raise_instance(error: ExceptionRecord) -> NoReturn:
    if error.stack is None:
        error.stack = call_stack()
    if needs_feature("handled exception") and handled_exception is not None:
        set_context(error, cast(ExceptionRecord, handled_exception))
    reraise(error)


def set_context(error: ExceptionRecord, context: ExceptionRecord) -> None:
    if error is context:
        return
    # The chain must not become a ring. The count guards against one that the program made.
    link = context
    for _ in range(1000):
        if link.context is None:
            break
        if link.context is error:
            link.context = None
            break
        link = cast(ExceptionRecord, link.context)
    error.context = context


def raise_from(value: Any, cause: Any) -> NoReturn:
    need_feature("exception causes")
    error = exception_of(value, "exceptions")
    error.cause = None if cause is None else exception_of(cause, "exception causes")
    error.hides_context = True
    raise_instance(error)


def raise_current() -> NoReturn:
    if get_handled() is None:
        raise RuntimeError("No active exception to reraise")
    reraise(get_handled())


def get_handled() -> Any:
    need_feature("handled exception")
    return handled_exception


def set_handled(error: Any) -> None:
    global handled_exception
    handled_exception = error


def exception_matches(error: Any, classes: Any) -> bool:
    if not is_exact(unwrap(classes), tuple):
        return is_instance(error, catchable_class(classes).id)
    matches = False
    for cls in cast(tuple[Any, ...], unwrap(classes)):
        if is_instance(error, catchable_class(cls).id):
            matches = True
    return matches


def catchable_class(cls: Any) -> Type:
    if not is_exact(cls, Type) or not is_exception_class(cast(Type, cls)):
        raise_type_error("catching classes that do not inherit from BaseException is not allowed")
    return cast(Type, cls)


def raise_type_error(message: str) -> NoReturn:
    raise TypeError(message)


def raise_unbound_local(name: str) -> NoReturn:
    raise UnboundLocalError(
        "cannot access local variable '" + name + "' where it is not associated with a value"
    )


def raise_unbound_free(name: str) -> NoReturn:
    raise NameError(
        "cannot access free variable '"
        + name
        + "' where it is not associated with a value in enclosing scope"
    )


def raise_name_error(name: str) -> NoReturn:
    message = "name '" + name + "' is not defined"
    if needs_feature("exception fields"):
        error = NameError(message)
        error.name = name
        raise error
    raise NameError(message)


def raise_recursion_error() -> NoReturn:
    raise RecursionError("maximum recursion depth exceeded")
