"""The class memoryview, over the bytes of a bytes or a bytearray."""

from typing import Any, NoReturn, cast

from .byte_arrays import ByteArray
from .byte_data import byte_data, compare_data, hex_text, is_byte_string
from .byte_strings import Bytes, ByteString, new_bytes
from .class_intrinsics import needs_feature
from .conversions import as_index, is_index, type_name
from .exceptions import give_up, raise_type_error
from .intrinsics import MISSING, builtin, is_exact
from .iteration import Stepper
from .ranges import Range
from .singletons import NOT_IMPLEMENTED
from .slices import Slice


@builtin("memoryview")
class MemoryView:
    source: ByteString
    positions: Range  # in the source
    is_readonly: bool
    source_length: int
    is_released: bool
    locks_source: bool

    def __init__(self, object: Any) -> None:
        if is_exact(object, MemoryView):
            view = cast(MemoryView, object)
            self.positions = view._positions()
            self.source = view.source
            self.is_readonly = view.is_readonly
        elif isinstance(object, ByteString):
            self.source = object
            self.positions = Range(len(self.source.data))
            self.is_readonly = not isinstance(object, ByteArray)
        else:
            wanted = "memoryview: a bytes-like object is required, not '"
            raise_type_error(wanted + type_name(object) + "'")
        self.source_length = len(self.source.data)
        self.is_released = False
        self.locks_source = needs_feature("except BufferError") and isinstance(object, ByteArray)
        if self.locks_source:
            cast(ByteArray, self.source).view_count += 1

    def _positions(self) -> Range:
        if self.is_released:
            raise ValueError("operation forbidden on released memoryview object")
        if len(self.source.data) != self.source_length:
            give_up("a bytearray changed size while a memoryview of it was in use")
        return self.positions

    def _position(self, key: object) -> int:
        if not is_index(key):
            raise_type_error("memoryview: invalid slice key")
        index = as_index(key)
        if index < -len(self) or index >= len(self):
            raise IndexError("index out of bounds on dimension 1")
        return self.positions._item(index)

    def _part(self, key: Slice) -> "MemoryView":
        view = MemoryView(self)
        view.positions = self.positions._slice(key._start(), key._stop(), key._step())
        return view

    def tolist(self) -> list[int]:
        data: list[int] = []
        for position in self._positions():
            data.append(self.source._item(position))
        return data

    def tobytes(self) -> Bytes:
        return new_bytes(self.tolist())

    def hex(self, sep: object = MISSING, bytes_per_sep: int = 1) -> str:
        return hex_text(self.tolist(), sep, bytes_per_sep)

    def toreadonly(self) -> "MemoryView":
        view = MemoryView(self)
        view.is_readonly = True
        return view

    def cast(self, *args: object) -> NoReturn:
        give_up("a memoryview holds only bytes; read other types with `struct.unpack_from`")

    def release(self) -> None:
        if self.locks_source and not self.is_released:
            cast(ByteArray, self.source).view_count -= 1
        self.is_released = True

    def __enter__(self) -> "MemoryView":
        return self

    def __exit__(self, kind: object, error: object, traceback: object, /) -> None:
        self.release()

    def __pygml_sequence__(self) -> None:
        """So that sequence patterns match it."""

    def __len__(self) -> int:
        return self._positions().length

    def __getitem__(self, key: object, /) -> Any:
        if is_exact(key, Slice):
            return self._part(cast(Slice, key))
        return self.source._item(self._position(key))

    def __setitem__(self, key: object, value: object, /) -> None:
        if self.is_readonly:
            raise_type_error("cannot modify read-only memory")
        target = cast(ByteArray, self.source)
        if not is_exact(key, Slice):
            target._set_item(self._position(key), value)
            return
        positions = self._part(cast(Slice, key)).positions
        data = byte_data(value)
        if len(data) != positions.length:
            raise ValueError("memoryview assignment: lvalue and rvalue have different structures")
        for index, byte in enumerate(data.copy()):
            target._set_item(positions._item(index), byte)

    def __iter__(self) -> Stepper[int]:
        return ViewStepper(self)

    def __radd__(self, other: ByteString, /) -> Any:
        return other._like(other.data + self.tolist())

    def __eq__(self, other: object, /) -> object:
        if not is_byte_string(other):
            return NOT_IMPLEMENTED
        return compare_data(self.tolist(), byte_data(other)) == 0

    def __hash__(self) -> int:
        if not self.is_readonly:
            raise ValueError("cannot hash writable memoryview object")
        return self.tobytes().__hash__()

    def __repr__(self) -> str:
        kind = "<released memory at " if self.is_released else "<memory at "
        return kind + hex(id(self)) + ">"

    @property
    def obj(self) -> Any:
        return self.source

    @property
    def readonly(self) -> bool:
        return self.is_readonly

    @property
    def nbytes(self) -> int:
        return len(self)

    @property
    def itemsize(self) -> int:
        return 1

    @property
    def ndim(self) -> int:
        return 1

    @property
    def format(self) -> str:
        return "B"

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)


@builtin("memory_iterator", hidden=True)
class ViewStepper(Stepper[int]):
    view: MemoryView
    index: int

    def __init__(self, view: MemoryView) -> None:
        self.view = view
        self.index = 0

    def _advance(self) -> int:
        if self.index >= len(self.view):
            return MISSING
        self.index += 1
        return self.view.source._item(self.view._position(self.index - 1))
