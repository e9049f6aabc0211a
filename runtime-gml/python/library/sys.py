"""The interpreter, as far as a game has one."""

from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from _classes import bare_text, cannot  # type: ignore
from _save_area import write_file  # type: ignore
from core.exceptions import get_handled
from core.memory import set_depth_limit

__all__ = [
    "argv",
    "byteorder",
    "exc_info",
    "exception",
    "exit",
    "float_info",
    "getrecursionlimit",
    "implementation",
    "intern",
    "maxsize",
    "maxunicode",
    "path",
    "platform",
    "set_int_max_str_digits",
    "setrecursionlimit",
    "stderr",
    "stdin",
    "stdout",
    "version",
    "version_info",
]

maxsize = 9007199254740991
maxunicode = 0x10FFFF
byteorder = "little"
platform = "gamemaker"
version = "3.11.0 (pygml)"
argv = ["game"]
path: list[str] = []  # imports are settled at compile time

_recursion_limit = 1000


def exit(status: Any = None, /) -> NoReturn:
    if status is None:
        raise SystemExit()
    raise SystemExit(status)


def getrecursionlimit() -> int:
    return _recursion_limit


def setrecursionlimit(limit: int, /) -> None:
    global _recursion_limit
    if limit < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    _recursion_limit = limit
    set_depth_limit(limit)


def set_int_max_str_digits(maxdigits: int) -> None:
    """No int comes near any limit."""


def intern(string: Any, /) -> str:
    if not isinstance(string, str):
        raise TypeError(f"intern() argument must be str, not {type(string).__name__}")
    return string


def exception() -> Any:
    return get_handled()


def exc_info() -> tuple[Any, Any, Any]:
    error = get_handled()
    return (None, None, None) if error is None else (type(error), error, error.__traceback__)


class _FloatInfo:
    max = 1.7976931348623157e308
    max_exp = 1024
    max_10_exp = 308
    min = 2.2250738585072014e-308
    min_exp = -1021
    min_10_exp = -307
    dig = 15
    mant_dig = 53
    epsilon = 2.220446049250313e-16
    radix = 2
    rounds = 1


class _VersionInfo(tuple):
    major = 3
    minor = 11
    micro = 0
    releaselevel = "final"
    serial = 0


class _Implementation:
    name = "pygml"


implementation = _Implementation()
float_info = _FloatInfo()
version_info = _VersionInfo((3, 11, 0, "final", 0))


class _Stream:
    encoding = "utf-8"

    @property
    def buffer(self) -> Any:
        cannot("the standard streams take only text")

    def isatty(self) -> bool:
        return False

    def flush(self) -> None:
        pass


class _Output(_Stream):
    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        plain = bare_text(text)
        self._put(plain)
        return len(plain)

    def writelines(self, lines: Iterable[str], /) -> None:
        for line in lines:
            self.write(line)

    def _put(self, text: str) -> None:
        print(text, end="")


class _Errors(_Output):
    """The engine has one console, which is standard output, so this is a file in the save area."""

    def __init__(self) -> None:
        self._has_begun = False

    def _put(self, text: str) -> None:
        write_file("stderr.log", text, self._has_begun)
        self._has_begun = True


class _Input(_Stream):
    """A game has no standard input, so it is always at its end."""

    def read(self, size: int = -1, /) -> str:
        return ""

    def readline(self, size: int = -1, /) -> str:
        return ""

    def readlines(self) -> list[str]:
        return []

    def __iter__(self) -> Iterator[str]:
        return iter(self.readlines())


stdout = _Output()
stderr = _Errors()
stdin = _Input()
