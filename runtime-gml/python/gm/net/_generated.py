"""What the packers need, whether the compiler writes them or `_reflection` stands in for them."""

from typing import Any, NoReturn

from ._definitions import Attribute, ObjectType, RequestType, add_object_type, add_request_type
from ._instances import exists
from ._wire import ProtocolError, Reader, Writer

__all__ = [
    "Attribute",
    "ObjectType",
    "RequestType",
    "add_object_type",
    "add_request_type",
    "exists",
    "read_flags",
    "read_member",
    "refuse_instance",
    "refuse_value",
    "write_flags",
    "write_member",
]


def refuse_value(name: str) -> NoReturn:
    raise TypeError(f"only an instance of {name} can be sent here")


def refuse_instance(name: str) -> NoReturn:
    raise ProtocolError(f"the instance is no {name}")


def write_member(writer: Writer, members: list[Any], value: Any) -> None:
    for position, member in enumerate(members):
        if member is value:
            writer.write_count(position)
            return
    raise TypeError(f"{value!r} is no member of this enum")


def read_member(reader: Reader, members: list[Any]) -> Any:
    position = reader.read_count()
    if position >= len(members):
        raise ProtocolError("the enum has no such member")
    return members[position]


def write_flags(writer: Writer, members: list[Any], value: Any) -> None:
    bits = 0
    found = members[0] ^ members[0]
    for position, member in enumerate(members):
        if member and value & member == member:
            bits += 1 << position
            found |= member
    if found != value:
        raise ValueError(f"{value!r} has bits with no name")
    writer.write_count(bits)


def read_flags(reader: Reader, members: list[Any]) -> Any:
    bits = reader.read_count()
    value = members[0] ^ members[0]
    for member in members:
        if bits % 2 == 1:
            value |= member
        bits //= 2
    if bits > 0:
        raise ProtocolError("the enum has no such member")
    return value
