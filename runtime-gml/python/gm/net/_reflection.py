"""Packing under CPython, by annotations. It gives the same bytes as the compiler's packers."""

import dataclasses
import enum
import functools
import types
import typing
from collections.abc import Callable
from typing import Any

from . import _generated
from ._instances import exists
from ._wire import Reader, Writer

Packer = tuple[Callable[[Writer, Any], None], Callable[[Reader], Any]]

_SCALARS: dict[Any, Packer] = {
    bool: (Writer.write_bool, Reader.read_bool),
    int: (Writer.write_int, Reader.read_int),
    float: (Writer.write_float, Reader.read_float),
    str: (Writer.write_str, Reader.read_str),
    bytes: (Writer.write_bytes, Reader.read_bytes),
}

registered: dict[Any, Packer] = {}


def pack(writer: Writer, annotation: Any, value: Any) -> None:
    _packer(annotation)[0](writer, value)


def unpack(reader: Reader, annotation: Any) -> Any:
    return _packer(annotation)[1](reader)


def _packer(annotation: Any) -> Packer:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if annotation in registered:
        return _nested(*registered[annotation])
    if isinstance(annotation, typing.NewType):
        return _packer(annotation.__supertype__)
    if origin in (typing.Union, types.UnionType) and types.NoneType in arguments:
        others = [argument for argument in arguments if argument is not types.NoneType]
        if len(others) == 1:
            return _optional(others[0])
    if origin is list or (origin is tuple and arguments[1:] == (...,)):
        return _sequence(origin, arguments[0])
    if origin is tuple and arguments:
        return _tuple(arguments)
    if origin is dict:
        return _sequence(dict, tuple[arguments])  # type: ignore[valid-type]
    if isinstance(annotation, enum.EnumType):
        return _enum(annotation)
    if hasattr(annotation, "__pygml_type_id__"):
        return _instance(annotation)
    if dataclasses.is_dataclass(annotation) or hasattr(annotation, "_fields"):
        return _record(annotation)
    raise TypeError(f"gm.net cannot send {annotation!r}; see `net.register`")


def _nested(inner_pack: Callable[..., None], inner_unpack: Callable[..., Any]) -> Packer:
    def write(writer: Writer, value: Any) -> None:
        writer.enter()
        inner_pack(writer, value)
        writer.leave()

    def read(reader: Reader) -> Any:
        reader.enter()
        value = inner_unpack(reader)
        reader.leave()
        return value

    return write, read


def _optional(annotation: Any) -> Packer:
    def write(writer: Writer, value: Any) -> None:
        is_there = exists(value) if hasattr(annotation, "__pygml_type_id__") else value is not None
        writer.write_bool(is_there)
        if is_there:
            pack(writer, annotation, value)

    return write, lambda reader: unpack(reader, annotation) if reader.read_bool() else None


def _sequence(container: Any, annotation: Any) -> Packer:
    def write(writer: Writer, value: Any) -> None:
        writer.write_count(len(value))
        for item in value.items() if container is dict else value:
            pack(writer, annotation, item)

    def read(reader: Reader) -> Any:
        return container([unpack(reader, annotation) for _ in range(reader.read_length())])

    return write, read


def _tuple(annotations: tuple[Any, ...]) -> Packer:
    def write(writer: Writer, value: Any) -> None:
        for annotation, item in zip(annotations, value, strict=True):
            pack(writer, annotation, item)

    return write, lambda reader: tuple([unpack(reader, annotation) for annotation in annotations])


def _enum(cls: Any) -> Packer:
    members = list(cls.__members__.values())
    is_flag = issubclass(cls, enum.Flag)
    write = _generated.write_flags if is_flag else _generated.write_member
    read = _generated.read_flags if is_flag else _generated.read_member
    return lambda writer, value: write(writer, members, value), lambda reader: read(reader, members)


def _instance(cls: Any) -> Packer:
    def write(writer: Writer, value: Any) -> None:
        if not isinstance(value, cls):
            _generated.refuse_value(cls.__name__)
        writer.write_instance(value)

    def read(reader: Reader) -> Any:
        instance = reader.read_instance()
        if not isinstance(instance, cls):
            _generated.refuse_instance(cls.__name__)
        return instance

    return write, read


@functools.cache
def _record(cls: Any) -> Packer:
    annotations = typing.get_type_hints(cls)
    is_tuple = issubclass(cls, tuple)
    names = cls._fields if is_tuple else [field.name for field in dataclasses.fields(cls)]

    def write(writer: Writer, value: Any) -> None:
        if type(value) is not cls:
            _generated.refuse_value(cls.__name__)
        for name in names:
            pack(writer, annotations[name], getattr(value, name))

    def read(reader: Reader) -> Any:
        return cls(**{name: unpack(reader, annotations[name]) for name in names})

    return _nested(write, read)
