"""Values to and from bytes, which are held as lists of ints."""

from typing import Any

from ._engine import buffer_new, get_byte, get_double, set_byte, set_double
from ._instances import directory, exists

LARGEST_INT = 2**53 - 1
DEEPEST_NESTING = 32

# An item takes at least a byte, but for the likes of a dataclass with no fields.
MOST_EMPTY_ITEMS = 256

_double = buffer_new(8)


class ProtocolError(ValueError):
    """Bytes that are not a message of this game."""


class MissingInstance(ProtocolError):
    """A reference to an instance that is gone, or has not arrived yet."""


def signature(name: str) -> int:
    """The type id of the request of that name: the 32-bit FNV-1a hash of its UTF-8."""
    value = 0x811C9DC5
    for byte in name.encode():
        value = ((value ^ byte) * 0x01000193) & 0xFFFFFFFF
    return value


class Writer:
    """What a registered type's pack function writes to."""

    def __init__(self) -> None:
        self.data: list[int] = []
        self._depth = 0

    def write_bool(self, value: bool) -> None:
        self.data.append(1 if value else 0)

    def write_byte(self, value: int) -> None:
        self.data.append(_whole(value, 0, 255))

    def write_id(self, value: int) -> None:
        """Four bytes."""
        rest = _whole(value, 0, 0xFFFFFFFF)
        for _ in range(4):
            self.data.append(rest % 256)
            rest //= 256

    def write_count(self, value: int) -> None:
        """An int from 0, in one byte up to 127."""
        rest = _whole(value, 0, LARGEST_INT)
        while rest >= 128:
            self.data.append(128 + rest % 128)
            rest //= 128
        self.data.append(rest)

    def write_int(self, value: int) -> None:
        # Zigzag. Doubling the whole number would outgrow the exact ints, so the first byte is
        # made apart.
        number = _whole(value, -LARGEST_INT, LARGEST_INT)
        size = -number - 1 if number < 0 else number
        first = size % 64 * 2 + (1 if number < 0 else 0)
        if size < 64:
            self.data.append(first)
        else:
            self.data.append(128 + first)
            self.write_count(size // 64)

    def write_float(self, value: float) -> None:
        set_double(_double, value)
        for offset in range(8):
            self.data.append(get_byte(_double, offset))

    def write_bytes(self, value: bytes) -> None:
        self.write_count(len(value))
        for byte in value:
            self.data.append(byte)

    def write_str(self, value: str) -> None:
        encoded = value.encode()
        if 0 in list(encoded):
            raise ValueError("GameMaker's strings cannot hold NUL; send bytes")
        self.write_bytes(encoded)

    def write_instance(self, value: Any) -> None:
        if not exists(value):
            raise ValueError("a destroyed instance cannot be sent, unless the field may be None")
        self.write_count(directory.number_of(value))

    def write_block(self, data: list[int]) -> None:
        self.write_count(len(data))
        self.data.extend(data)

    def enter(self) -> None:
        """Around a value that may hold another of its kind."""
        self._depth += 1
        if self._depth > DEEPEST_NESTING:
            raise ValueError("the value is nested too deeply, or holds itself")

    def leave(self) -> None:
        self._depth -= 1


def _whole(value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise OverflowError(f"only ints from {least} to {most} fit here")
    number = int(value)
    if number != value:
        raise TypeError(f"{value} is no int")
    return number


class Reader:
    """What a registered type's unpack function reads from. Bad data raises ProtocolError."""

    def __init__(self, data: list[int]) -> None:
        self._data = data
        self._position = 0
        self._depth = 0
        self._items_left = len(data) + MOST_EMPTY_ITEMS

    def has_more(self) -> bool:
        return self._position < len(self._data)

    def finish(self) -> None:
        if self.has_more():
            raise ProtocolError("the message goes on after its last field")

    def _take(self, size: int) -> list[int]:
        start = self._position
        if size > len(self._data) - start:
            raise ProtocolError("the message ends too soon")
        self._position += size
        return self._data[start : start + size]

    def read_rest(self) -> list[int]:
        return self._take(len(self._data) - self._position)

    def read_byte(self) -> int:
        position = self._position
        if position >= len(self._data):
            raise ProtocolError("the message ends too soon")
        self._position = position + 1
        return self._data[position]

    def read_bool(self) -> bool:
        byte = self.read_byte()
        if byte > 1:
            raise ProtocolError("a bool is neither 0 nor 1")
        return byte == 1

    def read_id(self) -> int:
        low = self.read_byte() + 256 * self.read_byte()
        return low + 65536 * (self.read_byte() + 256 * self.read_byte())

    def read_count(self) -> int:
        value = 0
        scale = 1
        byte = self.read_byte()
        while byte >= 128 and scale < 2**49:
            value += (byte - 128) * scale
            scale *= 128
            byte = self.read_byte()
        if byte * scale > LARGEST_INT:
            raise ProtocolError("a number is too large")
        if byte == 0 and scale > 1:
            raise ProtocolError("a number has more bytes than it needs")
        return value + byte * scale

    def read_length(self) -> int:
        """A count of items, which is refused if the message is too short to hold them."""
        length = self.read_count()
        if length > self._items_left:
            raise ProtocolError("the message ends too soon")
        self._items_left -= length
        return length

    def read_int(self) -> int:
        first = self.read_byte()
        rest = self.read_count() if first >= 128 else 0
        if first >= 128 and rest == 0:
            raise ProtocolError("a number has more bytes than it needs")
        size = rest * 64 + first % 128 // 2
        if size + first % 2 > LARGEST_INT:
            raise ProtocolError("a number is too large")
        return -size - 1 if first % 2 == 1 else size

    def read_float(self) -> float:
        for offset in range(8):
            set_byte(_double, offset, self.read_byte())
        return get_double(_double)

    def read_block(self) -> list[int]:
        return self._take(self.read_count())

    def read_bytes(self) -> bytes:
        return bytes(self.read_block())

    def read_str(self) -> str:
        data = self.read_block()
        if 0 in data:
            raise ProtocolError("a string holds NUL")
        try:
            return bytes(data).decode()
        except UnicodeDecodeError:
            raise ProtocolError("a string is not UTF-8") from None

    def read_instance(self) -> Any:
        instance = directory.find(self.read_count())
        if instance is None:
            raise MissingInstance("there is no such instance")
        return instance

    def enter(self) -> None:
        """Around a value that may hold another of its kind."""
        self._depth += 1
        if self._depth > DEEPEST_NESTING:
            raise ProtocolError("the message is nested too deeply")

    def leave(self) -> None:
        self._depth -= 1
