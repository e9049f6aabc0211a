"""Files in memory."""

from collections.abc import Iterable
from typing import Any

from _classes import bare_text, cannot  # type: ignore

__all__ = ["SEEK_CUR", "SEEK_END", "SEEK_SET", "BytesIO", "StringIO"]

SEEK_SET = 0
SEEK_CUR = 1
SEEK_END = 2


class _MemoryFile:
    """`_content` is a str or bytes, and `_filler` what a write past the end leaves in the gap."""

    def __init__(self, content: Any, filler: Any, line_end: Any) -> None:
        self._content = content
        self._filler = filler
        self._line_end = line_end
        self._position = 0
        self.closed = False

    def _check_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")

    def close(self) -> None:
        self.closed = True

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        self._check_open()
        return False

    def readable(self) -> bool:
        self._check_open()
        return True

    def writable(self) -> bool:
        return self.readable()

    def seekable(self) -> bool:
        return self.readable()

    def getvalue(self) -> Any:
        self._check_open()
        return self._content

    def tell(self) -> int:
        self._check_open()
        return self._position

    def seek(self, offset: int, whence: int = SEEK_SET, /) -> int:
        self._check_open()
        if whence not in (SEEK_SET, SEEK_CUR, SEEK_END):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if whence == SEEK_SET and offset < 0:
            raise ValueError(f"negative seek value {offset}")
        if whence != SEEK_SET and offset != 0 and isinstance(self._content, str):
            raise OSError("Can't do nonzero cur-relative seeks")
        self._position = max(0, (0, self._position, len(self._content))[whence] + offset)
        return self._position

    def truncate(self, size: int | None = None, /) -> int:
        self._check_open()
        length = self._position if size is None else size
        if length < 0:
            raise ValueError(f"negative size value {length}")
        self._content = self._content[:length]
        return length

    def _take(self, size: int | None) -> Any:
        self._check_open()
        start = self._position
        part = self._content[start : None if size is None or size < 0 else start + size]
        self._position += len(part)
        return part

    def read(self, size: int | None = -1, /) -> Any:
        return self._take(size)

    def readline(self, size: int | None = -1, /) -> Any:
        end = self._content.find(self._line_end, self._position)
        length = end + 1 - self._position
        return self._take(size if end < 0 or (size is not None and 0 <= size < length) else length)

    def readlines(self, hint: int | None = -1, /) -> list[Any]:
        lines = []
        total = 0
        for line in self:
            lines.append(line)
            total += len(line)
            # In CPython text has to pass the hint, and bytes only to reach it.
            if hint is not None and 0 < hint < total + isinstance(line, bytes):
                break
        return lines

    def _put(self, part: Any) -> int:
        self._check_open()
        if part:
            start = self._position
            if start > len(self._content):
                if self._filler is None:
                    cannot("a gap in a `StringIO` is made of NUL, which GML strings cannot hold")
                self._content += self._filler * (start - len(self._content))
            self._position += len(part)
            self._content = self._content[:start] + part + self._content[self._position :]
        return len(part)

    def write(self, part: Any, /) -> int:
        raise NotImplementedError

    def writelines(self, lines: Iterable[Any], /) -> None:
        self._check_open()
        for line in lines:
            self.write(line)

    def __iter__(self) -> Any:
        self._check_open()
        return self

    def __next__(self) -> Any:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def __enter__(self) -> Any:
        self._check_open()
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self.close()


class StringIO(_MemoryFile):
    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        if newline != "\n":
            cannot("`StringIO` does not translate line ends; leave out `newline`")
        if initial_value is not None and not isinstance(initial_value, str):
            kind = type(initial_value).__name__
            raise TypeError("initial_value must be str or None, not " + kind)
        super().__init__("" if initial_value is None else bare_text(initial_value), None, "\n")

    def write(self, text: Any, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"string argument expected, got '{type(text).__name__}'")
        return self._put(bare_text(text))


def _as_bytes(data: Any) -> bytes:
    if not isinstance(data, (bytes, bytearray, memoryview)):
        raise TypeError(f"a bytes-like object is required, not '{type(data).__name__}'")
    return bytes(data)


class BytesIO(_MemoryFile):
    def __init__(self, initial_bytes: Any = None) -> None:
        super().__init__(b"" if initial_bytes is None else _as_bytes(initial_bytes), b"\0", b"\n")

    def write(self, data: Any, /) -> int:
        return self._put(_as_bytes(data))

    def readinto(self, buffer: Any, /) -> int:
        data = self._take(len(buffer))
        buffer[: len(data)] = data
        return len(data)
