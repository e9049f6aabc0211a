"""`open`, which the compiler puts in place of the built-in name."""

from collections.abc import Iterable
from typing import Any

from _classes import cannot  # type: ignore
from _save_area import has_file, read_file, require_utf8, write_file  # type: ignore


class TextIOWrapper:
    """A file is read whole when it is opened, and no engine handle stays open.

    Nothing notices when a file is dropped without `close`, so text is held back only inside `with`.
    """

    def __init__(self, name: str, mode: str, text: str, newline: str | None) -> None:
        self.name = name
        self.mode = mode
        self.encoding = "utf-8"
        self.closed = False
        self._newline = newline
        self._text = text  # to be read, or to be written
        self._position = 0
        self._holds_back = False

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def readable(self) -> bool:
        self._check_open()
        return "r" in self.mode

    def writable(self) -> bool:
        return not self.readable()

    def read(self, size: int | None = -1, /) -> str:
        if not self.readable():
            raise OSError("not readable")
        start = self._position
        text = self._text[start:] if size is None or size < 0 else self._text[start : start + size]
        self._position += len(text)
        return text

    def _line_length(self) -> int:
        """-1 for a last line that has no end."""
        ending = self._newline or "\n"
        end = self._text.find(ending, self._position)
        if self._newline == "":
            other = self._text.find("\r", self._position)
            if other >= 0 and (end < 0 or other < end - 1):
                end = other
        return -1 if end < 0 else end + len(ending) - self._position

    def readline(self, size: int = -1, /) -> str:
        length = self._line_length()
        return self.read(size if length < 0 or 0 <= size < length else length)

    def readlines(self) -> list[str]:
        return list(self)

    def __iter__(self) -> "TextIOWrapper":
        return self

    def __next__(self) -> str:
        line = self.readline()
        if line == "":
            raise StopIteration
        return line

    def seek(self, offset: int, /) -> int:
        if offset != 0 or not self.readable():
            cannot("`seek` can only go back to the start of a file that is being read")
        self._position = 0
        return 0

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if not self.writable():
            raise OSError("not writable")
        self._text += text.replace("\n", self._newline) if self._newline else text
        if not self._holds_back:
            self.flush()
        return len(text)

    def writelines(self, lines: Iterable[str], /) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        if self.writable() and self._text != "":
            write_file(self.name, self._text, True)
            self._text = ""

    def close(self) -> None:
        if not self.closed:
            self.flush()
            self.closed = True

    def __enter__(self) -> "TextIOWrapper":
        self._check_open()
        self._holds_back = True
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self.close()


def open(
    file: str,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> TextIOWrapper:
    if "b" in mode or "+" in mode:
        cannot(f"`open` lacks the mode {mode!r}; for bytes, use the engine's `buffer_*` functions")
    action = mode.replace("t", "", 1)
    if action not in ("r", "w", "a", "x"):
        raise ValueError(f"invalid mode: {mode!r}")
    if newline not in (None, "", "\n", "\r", "\r\n"):
        raise ValueError(f"illegal newline value: {newline}")
    if encoding is not None:
        require_utf8(encoding)
    if action == "x" and has_file(file):
        raise FileExistsError(17, "File exists", file)
    if action != "r":
        write_file(file, "", action == "a")
        return TextIOWrapper(file, mode, "", newline)
    if not has_file(file):
        raise FileNotFoundError(2, "No such file or directory", file)
    text = read_file(file, errors or "strict")
    if newline is None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return TextIOWrapper(file, mode, text, newline)
