"""Values to and from binary records. Native sizes are those of 64-bit Linux on every platform."""

from collections.abc import Iterator
from math import copysign, frexp, inf, isfinite, isnan, ldexp, nan
from typing import Any

__all__ = [
    "Struct",
    "calcsize",
    "error",
    "iter_unpack",
    "pack",
    "pack_into",
    "unpack",
    "unpack_from",
]

_CODES = "xcbB?sphHeiIflLqQdnNP"
_STANDARD_SIZES = "111111122244444888000"
_NATIVE_SIZES = "111111122244488888888"


class error(Exception):
    pass


def _exponent_bits(size: int) -> int:
    return 5 if size == 2 else 8 if size == 4 else 11


def _pack_float(number: float, size: int, overflows: bool) -> bytes:
    """Big-endian. The first two bytes are made apart from the rest, to keep the ints exact."""
    exponent_bits = _exponent_bits(size)
    fraction_bits = 8 * size - 1 - exponent_bits
    top = (1 << exponent_bits) - 1
    biased = top
    fraction = 1 << (fraction_bits - 1) if isnan(number) else 0
    if number == 0:
        biased = 0
    elif isfinite(number):
        exponent = max(frexp(number)[1] - 1, 1 - top // 2)
        mantissa = round(ldexp(abs(number), fraction_bits - exponent))
        biased = exponent + top // 2 - 1 + (mantissa >> fraction_bits)
        fraction = mantissa % (1 << fraction_bits)
        if biased >= top:
            if overflows:
                raise OverflowError(
                    f"float too large to pack with {'e' if size == 2 else 'f'} format"
                )
            biased = top
            fraction = 0
    tail_bits = 8 * size - 16
    head = (biased << (15 - exponent_bits)) + (fraction >> tail_bits)
    if copysign(1.0, number) < 0:
        head += 32768
    return head.to_bytes(2) + (fraction % (1 << tail_bits)).to_bytes(size - 2)


def _unpack_float(data: bytes) -> float:
    exponent_bits = _exponent_bits(len(data))
    fraction_bits = 8 * len(data) - 1 - exponent_bits
    top = (1 << exponent_bits) - 1
    biased, fraction = divmod(data[0] % 128 * 256 + data[1], 1 << (15 - exponent_bits))
    fraction = (fraction << (8 * len(data) - 16)) + int.from_bytes(data[2:])
    if biased == top:
        size = nan if fraction else inf
    else:
        mantissa = fraction + (1 << fraction_bits) if biased else fraction
        size = ldexp(mantissa, max(biased, 1) - top // 2 - fraction_bits)
    return copysign(size, 127.5 - data[0])


def _pack_int(value: Any, code: str, size: int) -> bytes:
    """Big-endian."""
    if not hasattr(value, "__index__"):
        raise error("required argument is not an integer")
    number = value.__index__()
    signed = code.islower()
    low = -(1 << (8 * size - 1)) if signed else 0
    if number < low or number >= low + (1 << (8 * size)):
        if size == 8:
            raise error("argument out of range")
        names = {"b": "byte", "B": "ubyte", "h": "short", "H": "ushort"}
        high = low + (1 << (8 * size)) - 1
        raise error(f"{names.get(code, repr(code))} format requires {low} <= number <= {high}")
    return number.to_bytes(size, signed=signed)


def _pack_text(value: Any, code: str, size: int) -> bytes:
    if code == "c":
        if not isinstance(value, bytes) or len(value) != 1:
            raise error("char format requires a bytes object of length 1")
        return value
    if not isinstance(value, (bytes, bytearray)):
        raise error(f"argument for '{code}' must be a bytes object")
    data = bytes(value)
    if code == "p" and size > 0:
        data = bytes([min(len(data), size - 1, 255)]) + data
    return data[:size] + bytes(max(0, size - len(data)))


def _require_bytes(buffer: Any) -> None:
    if not isinstance(buffer, (bytes, bytearray, memoryview)):
        raise TypeError(f"a bytes-like object is required, not '{type(buffer).__name__}'")


class Struct:
    def __init__(self, format: Any) -> None:
        if isinstance(format, bytes):
            format = format.decode()
        if not isinstance(format, str):
            kind = type(format).__name__
            raise TypeError("Struct() argument 1 must be a str or bytes object, not " + kind)
        self.format = format
        self.size = 0
        self._fields: list[tuple[str, int, int]] = []  # code, offset and size
        has_order = format.startswith(("@", "=", "<", ">", "!"))
        self._is_native = not has_order or format[0] == "@"
        self._is_big_endian = format.startswith((">", "!"))
        digits = ""
        for code in format[1:] if has_order else format:
            if code in "0123456789":
                digits += code
            elif digits or not code.isspace():
                self._add_fields(code, int(digits) if digits else 1)
                digits = ""
        if digits:
            raise error("repeat count given without format specifier")

    def _add_fields(self, code: str, count: int) -> None:
        sizes = _NATIVE_SIZES if self._is_native else _STANDARD_SIZES
        size = int(sizes[_CODES.find(code)]) if code in _CODES else 0
        if size == 0:
            raise error("bad char in struct format")
        if self._is_native:
            self.size += -self.size % size
        if code in "sp":
            self._fields.append((code, self.size, count))
        elif code != "x":
            for index in range(count):
                self._fields.append((code, self.size + index * size, size))
        self.size += count * size

    def _pack_field(self, value: Any, code: str, size: int) -> bytes:
        if code in "csp":
            return _pack_text(value, code, size)
        if code == "?":
            return b"\x01" if value else b"\x00"
        if code in "efd":
            if not hasattr(value, "__float__") and not hasattr(value, "__index__"):
                raise error("required argument is not a float")
            data = _pack_float(float(value), size, code == "e" or not self._is_native)
        else:
            data = _pack_int(value, code, size)
        return data if self._is_big_endian else data[::-1]

    def _unpack_field(self, data: bytes, code: str) -> Any:
        if code in "cs":
            return data
        if code == "p":
            return data[1 : 1 + data[0]] if data else data
        if code == "?":
            return data[0] != 0
        if not self._is_big_endian:
            data = data[::-1]
        return _unpack_float(data) if code in "efd" else int.from_bytes(data, signed=code.islower())

    def _pack(self, values: tuple[Any, ...], caller: str) -> bytes:
        if len(values) != len(self._fields):
            wanted = len(self._fields)
            raise error(f"{caller} expected {wanted} items for packing (got {len(values)})")
        data = bytearray(self.size)
        for (code, offset, size), value in zip(self._fields, values, strict=True):
            data[offset : offset + size] = self._pack_field(value, code, size)
        return bytes(data)

    def _start(self, buffer: Any, offset: int, verb: str) -> int:
        if offset < 0 and offset + self.size > 0:
            lack = "no space to pack" if verb == "pack" else "not enough data to unpack"
            raise error(f"{lack} {self.size} bytes at offset {offset}")
        if offset < -len(buffer):
            raise error(f"offset {offset} out of range for {len(buffer)}-byte buffer")
        start = offset + len(buffer) if offset < 0 else offset
        if start + self.size > len(buffer):
            raise error(
                f"{'pack_into' if verb == 'pack' else 'unpack_from'} requires a buffer of at least "
                f"{start + self.size} bytes for {verb}ing {self.size} bytes at offset {start} "
                f"(actual buffer size is {len(buffer)})"
            )
        return start

    def pack(self, *values: Any) -> bytes:
        return self._pack(values, "pack")

    def pack_into(self, buffer: Any, offset: int, /, *values: Any) -> None:
        is_view = isinstance(buffer, memoryview) and not buffer.readonly
        if not is_view and not isinstance(buffer, bytearray):
            kind = type(buffer).__name__
            raise TypeError("argument must be read-write bytes-like object, not " + kind)
        start = self._start(buffer, offset, "pack")
        buffer[start : start + self.size] = self._pack(values, "pack_into")

    def unpack(self, buffer: Any, /) -> tuple[Any, ...]:
        _require_bytes(buffer)
        if len(buffer) != self.size:
            raise error(f"unpack requires a buffer of {self.size} bytes")
        return self.unpack_from(buffer)

    def unpack_from(self, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
        _require_bytes(buffer)
        start = self._start(buffer, offset, "unpack")
        data = bytes(buffer[start : start + self.size])
        return tuple(
            [self._unpack_field(data[at : at + size], code) for code, at, size in self._fields]
        )

    def iter_unpack(self, buffer: Any, /) -> Iterator[tuple[Any, ...]]:
        _require_bytes(buffer)
        if self.size == 0:
            raise error("cannot iteratively unpack with a struct of length 0")
        if len(buffer) % self.size != 0:
            raise error(f"iterative unpacking requires a buffer of a multiple of {self.size} bytes")
        return (self.unpack_from(buffer, start) for start in range(0, len(buffer), self.size))


def calcsize(format: Any, /) -> int:
    return Struct(format).size


def pack(format: Any, /, *values: Any) -> bytes:
    return Struct(format)._pack(values, "pack")


def pack_into(format: Any, buffer: Any, offset: int, /, *values: Any) -> None:
    Struct(format).pack_into(buffer, offset, *values)


def unpack(format: Any, buffer: Any, /) -> tuple[Any, ...]:
    return Struct(format).unpack(buffer)


def unpack_from(format: Any, /, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
    return Struct(format).unpack_from(buffer, offset)


def iter_unpack(format: Any, buffer: Any, /) -> Iterator[tuple[Any, ...]]:
    return Struct(format).iter_unpack(buffer)
