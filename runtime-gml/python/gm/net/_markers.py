"""The marks on a game's classes, for CPython and type checkers. The compiler expands them."""

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar, dataclass_transform, overload

from . import _reflection
from ._definitions import RequestType, request_types
from ._wire import Reader, Writer, signature

Value = TypeVar("Value")
Class = TypeVar("Class", bound=type)

_NO_DEFAULT: Any = object()


def _make_request(cls: Any, reliable: bool) -> Any:
    name = cls.__name__
    other = request_types.get(signature(name))
    # The same name may be the same class, in a test that imports its module again.
    if other is not None and other.name != name:
        raise TypeError(f"the requests {other.name} and {name} have the same type id")
    if "__dataclass_fields__" not in vars(cls):
        dataclasses.dataclass(cls)

    def write(self: Any, writer: Writer) -> None:
        writer.write_id(kind.id)
        _reflection.pack(writer, cls, self)

    kind = RequestType(name, reliable, False, lambda reader: _reflection.unpack(reader, cls), None)
    request_types[kind.id] = kind
    cls.__pygml_request__ = write
    return cls


@overload
def request(cls: Class, /) -> Class: ...
@overload
def request(*, reliable: bool = True) -> Callable[[Class], Class]: ...
@dataclass_transform(field_specifiers=(dataclasses.field,))
def request(cls: Any = None, /, *, reliable: bool = True) -> Any:
    """Makes a class a dataclass, and a message that a client can send."""
    if cls is None:
        return lambda cls: _make_request(cls, reliable)
    return _make_request(cls, reliable)


def register(
    cls: type[Value], pack: Callable[[Writer, Value], None], unpack: Callable[[Reader], Value]
) -> None:
    """Lets fields and replicated attributes be of this class."""
    _reflection.registered[cls] = (pack, unpack)


class _Mark:
    """Leaves only its default in the class."""

    def __init__(self, default: Any) -> None:
        self._default = default

    def __set_name__(self, owner: Any, name: str) -> None:
        owner.__pygml_type_id__ = lambda instance: signature(type(instance).__name__)
        if self._default is _NO_DEFAULT:
            delattr(owner, name)
        else:
            setattr(owner, name, self._default)


@overload
def replicated(*, reliable: bool = True, every: int = 1) -> Any: ...
@overload
def replicated(default: Value, *, reliable: bool = True, every: int = 1) -> Value: ...
def replicated(default: Any = _NO_DEFAULT, *, reliable: bool = True, every: int = 1) -> Any:
    """Marks an object's attribute, whose changes are sent at most once in `every` frames."""
    return _Mark(default)
