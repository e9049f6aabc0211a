"""Whole files in the game's save area."""

from typing import Any

from core.encodings import canonical_encoding, decode_utf8
from core.exceptions import give_up
from core.intrinsics import native

__pygml_typed__ = True


@native("file_exists($0)", effect="reads")
def has_file(path: str) -> bool:
    raise NotImplementedError


@native("file_text_open_write($0)")
def _open_emptied(path: str) -> Any:
    raise NotImplementedError


@native("file_text_open_append($0)")
def _open_at_end(path: str) -> Any:
    raise NotImplementedError


@native("file_text_open_read($0)")
def _open_at_start(path: str) -> Any:
    raise NotImplementedError


@native("($0 == -1)", effect="none")
def _has_failed(handle: Any) -> bool:
    raise NotImplementedError


@native("file_text_write_string($0, $1)")
def _write(handle: Any, text: str) -> None:
    raise NotImplementedError


@native("file_text_readln($0)")
def _read_line(handle: Any) -> str:
    raise NotImplementedError


@native("file_text_eof($0)", effect="reads")
def _is_at_end(handle: Any) -> bool:
    raise NotImplementedError


@native("file_text_close($0)")
def _close(handle: Any) -> None:
    raise NotImplementedError


@native("buffer_load($0)")
def _load_buffer(path: str) -> Any:
    raise NotImplementedError


@native("buffer_get_size($0)", effect="reads")
def _buffer_size(buffer: Any) -> int:
    raise NotImplementedError


@native("real(buffer_peek($0, $1, buffer_u8))", effect="reads")
def _buffer_byte(buffer: Any, index: int) -> int:
    raise NotImplementedError


@native("buffer_delete($0)")
def _delete_buffer(buffer: Any) -> None:
    raise NotImplementedError


@native("(os_browser != browser_not_a_browser)", effect="none")
def _is_html5() -> bool:
    raise NotImplementedError


def require_utf8(encoding: str) -> None:
    if canonical_encoding(encoding) != "utf-8":
        give_up("files can only be in UTF-8")


def _read_lines(path: str) -> str:
    """HTML5 keeps each line's end, and its `buffer_load` takes a saved file for Base64."""
    handle = _open_at_start(path)
    text = ""
    if not _has_failed(handle):
        while not _is_at_end(handle):
            text += _read_line(handle)
        _close(handle)
    return text


def read_file(path: str, errors: str) -> str:
    """Through bytes if possible, since the engine's text functions hide line ends and damage."""
    if _is_html5():
        return _read_lines(path)
    buffer = _load_buffer(path)
    data: list[int] = []
    if not _has_failed(buffer):  # as some runners have it for an empty file
        for index in range(_buffer_size(buffer)):
            data.append(_buffer_byte(buffer, index))
        _delete_buffer(buffer)
    return decode_utf8(data, errors)


def write_file(path: str, text: str, appends: bool) -> None:
    handle = _open_at_end(path) if appends else _open_emptied(path)
    if _has_failed(handle):
        raise PermissionError(13, "Permission denied", path)
    _write(handle, text)
    _close(handle)
