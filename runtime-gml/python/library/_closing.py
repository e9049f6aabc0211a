"""Closes a generator at the moment when CPython would drop it. The compiler writes the calls."""

from sys import stderr
from typing import Any

from _absent import ABSENT, Absent  # type: ignore


def drop(generator: Any) -> None:
    try:
        generator.close()
    except Exception as error:
        # Whoever drops a generator does not get its exception.
        stderr.write(f"Exception ignored in {generator.__name__}: {type(error).__name__}\n")


def next_and_drop(generator: Any, default: Any = ABSENT, /) -> Any:
    item = next(generator) if isinstance(default, Absent) else next(generator, default)
    drop(generator)
    return item
