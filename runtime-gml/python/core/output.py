"""Standard output. GML writes whole lines only, so the start of a line waits for its end."""

from collections.abc import Iterable
from typing import Any, cast

from .conversions import type_name, unwrap
from .exceptions import raise_type_error
from .intrinsics import builtin, has_partial_lines, specialised
from .natives import is_bare_string
from .representation import str_of
from .text_natives import show_line, text_before, text_from
from .text_search import last_position_of

unfinished_line = ""


def write_line(text: str) -> None:
    global unfinished_line
    if has_partial_lines():
        text = unfinished_line + text
        unfinished_line = ""
    show_line(text)


def write_text(text: str) -> None:
    global unfinished_line
    end = last_position_of(text, "\n")
    if end < 0:
        unfinished_line += text
    else:
        show_line(unfinished_line + text_before(text, end))
        unfinished_line = text_from(text, end + 1)


def start_line(text: str) -> None:
    """For a `print` whose next argument may print too, or raise."""
    global unfinished_line
    unfinished_line += text


@specialised
def print_items(items: Iterable[object], gap: str, separator: str) -> str:
    """Gives what is to stand before the next item."""
    for item in items:
        start_line(gap)
        start_line(str(item))
        gap = separator
    return gap


def flush_output() -> None:
    """Writes a line that will never be finished."""
    if has_partial_lines() and unfinished_line != "":
        write_line("")


def print_option(value: object, name: str, default: str) -> str:
    if value is None:
        return default
    if not is_bare_string(unwrap(value)):
        raise_type_error(name + " must be None or a string, not " + type_name(value))
    return cast(str, value) if is_bare_string(value) else str_of(value)


def print_piece(text: str, file: Any) -> None:
    if file is None:
        write_text(text)
    else:
        file.write(text)


@builtin("print")
def builtin_print(
    *values: object, sep: object = None, end: object = None, file: Any = None, flush: bool = False
) -> None:
    separator = print_option(sep, "sep", " ")
    ending = print_option(end, "end", "\n")
    for index in range(len(values)):
        if index > 0:
            print_piece(separator, file)
        print_piece(str_of(values[index]), file)
    print_piece(ending, file)
    if flush and file is not None:
        file.flush()


@builtin("input")
def builtin_input(prompt: object = "", /) -> str:
    """A game has no standard input, so it is always at its end."""
    write_text(str_of(prompt))
    raise EOFError("EOF when reading a line")
