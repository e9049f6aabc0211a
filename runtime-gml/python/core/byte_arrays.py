"""The class bytearray: what it has beyond bytes."""

# mypy: disable-error-code="override, assignment, misc"

from typing import Any, cast

from .byte_data import (
    byte_data,
    bytes_of_iterable,
    bytes_of_source,
    checked_byte,
    hex_data,
    is_byte_string,
    quote_bytes,
    stand_in_character,
)
from .byte_strings import ByteString
from .class_intrinsics import needs_feature
from .class_objects import id_of_class
from .conversions import as_index, is_index, is_real_number, type_name, unwrap
from .exceptions import raise_type_error
from .intrinsics import MISSING, allocate, builtin, class_id, is_exact
from .natives import is_bare_string
from .slices import Slice
from .text_natives import character_at, position_of, replace_all


def new_bytearray(data: list[int]) -> "ByteArray":
    """Takes the list for its own."""
    result = allocate(ByteArray, class_id(ByteArray))
    result._start(data)
    return result


def bytearray_index(key: object) -> int:
    if not is_index(key):
        raise_type_error("bytearray indices must be integers or slices, not " + type_name(key))
    return as_index(key)


@builtin("bytearray")
class ByteArray(ByteString):
    view_count: int  # of those made from it and not released; kept only if BufferError is caught

    def _start(self, data: list[int]) -> None:
        self.data = data
        if needs_feature("except BufferError"):
            self.view_count = 0

    def _check_resize(self, growth: int) -> None:
        """Nothing notices a dropped view, so views lock only in a program that expects it."""
        if needs_feature("except BufferError") and growth != 0 and self.view_count > 0:
            raise BufferError("Existing exports of data: object cannot be re-sized")

    def _slice_length(self, bounds: Slice) -> int:
        return len(range(len(self.data))[bounds._start() : bounds._stop() : bounds._step()])

    @staticmethod
    def _create(
        source: object = MISSING, encoding: str | None = None, errors: str | None = None
    ) -> "ByteArray":
        return new_bytearray(bytes_of_source(source, encoding, errors, "bytearray"))

    def __new__(cls: Any, *args: Any, **keywords: Any) -> Any:
        result = allocate(ByteArray, id_of_class(cls))
        result._start([])
        return result

    def __init__(
        self, source: object = MISSING, encoding: str | None = None, errors: str | None = None
    ) -> None:
        self.data = bytes_of_source(source, encoding, errors, "bytearray")

    @staticmethod
    def fromhex(text: str, /) -> "ByteArray":
        return new_bytearray(hex_data(text))

    def _like(self, data: list[int]) -> Any:
        return new_bytearray(data)

    def _position(self, index: int) -> int:
        position = index + len(self.data) if index < 0 else index
        if position < 0 or position >= len(self.data):
            raise IndexError("bytearray index out of range")
        return position

    def _take(self, index: int) -> int:
        self._check_resize(-1)
        return self.data.pop(index)

    def _extend(self, data: list[int]) -> None:
        self._check_resize(len(data))
        self.data.extend(data)

    def _set_item(self, index: int, value: object) -> None:
        byte = checked_byte(value, "byte")
        self.data[self._position(index)] = byte

    def __setitem__(self, key: object, value: object, /) -> None:
        if not is_exact(key, Slice):
            self._set_item(bytearray_index(key), value)
            return
        if is_real_number(value) or is_bare_string(unwrap(value)):
            raise_type_error(
                "can assign only bytes, buffers, or iterables of ints in range(0, 256)"
            )
        data = bytes_of_iterable(value, "bytearray")
        if len(data) == 0:
            self.__delitem__(key)
            return
        bounds = cast(Slice, key)
        if needs_feature("except BufferError") and bounds._step() in (None, 1):
            self._check_resize(len(data) - self._slice_length(bounds))
        self.data[bounds._start() : bounds._stop() : bounds._step()] = data

    def __delitem__(self, key: object, /) -> None:
        if is_exact(key, Slice):
            bounds = cast(Slice, key)
            if needs_feature("except BufferError"):
                self._check_resize(-self._slice_length(bounds))
            del self.data[bounds._start() : bounds._stop() : bounds._step()]
        else:
            self._take(self._position(bytearray_index(key)))

    def __iadd__(self, other: object, /) -> "ByteArray":
        if not is_byte_string(other):
            raise_type_error("can't concat " + type_name(other) + " to bytearray")
        self._extend(byte_data(other))
        return self

    def __imul__(self, count: int, /) -> "ByteArray":
        data = self.data
        self._check_resize(len(data) * (count - 1))
        data *= count
        return self

    def __repr__(self) -> str:
        text = quote_bytes(self.data)
        if character_at(text, 1) == '"':
            # Unlike bytes, it escapes single quotes even between double ones.
            text = replace_all(text, "'", "\\'")
        return type_name(self) + "(" + text + ")"

    __hash__ = None

    def append(self, value: object, /) -> None:
        self._check_resize(1)
        self.data.append(checked_byte(value, "byte"))

    def extend(self, values: object, /) -> None:
        self._extend(bytes_of_iterable(values, "bytearray"))

    def insert(self, index: int, value: object, /) -> None:
        self._check_resize(1)
        self.data.insert(index, checked_byte(value, "byte"))

    def pop(self, index: int = -1, /) -> int:
        if len(self.data) == 0:
            raise IndexError("pop from empty bytearray")
        return self._take(index)

    def remove(self, value: object, /) -> None:
        position = position_of(self._text(), stand_in_character(checked_byte(value, "byte")))
        if position < 0:
            raise ValueError("value not found in bytearray")
        self._take(position)

    def reverse(self) -> None:
        self.data.reverse()

    def clear(self) -> None:
        self._check_resize(-len(self.data))
        self.data.clear()

    def copy(self) -> "ByteArray":
        return new_bytearray(self.data.copy())
