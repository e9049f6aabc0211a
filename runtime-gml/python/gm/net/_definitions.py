"""The game's kinds of request and of replicated object."""

from collections.abc import Callable
from typing import Any

from ._peers import Peer
from ._wire import ProtocolError, Reader, Writer, signature


class RequestType:
    """`allow` is None if the class has no check."""

    def __init__(
        self,
        name: str,
        is_reliable: bool,
        is_announced: bool,
        unpack: Callable[[Reader], Any],
        allow: Callable[[Peer], bool] | None,
    ) -> None:
        self.name = name
        self.id = signature(name)
        self.is_reliable = is_reliable
        self.is_announced = is_announced
        self.allow = allow
        self._unpack = unpack

    def read(self, reader: Reader) -> Any:
        try:
            request = self._unpack(reader)
        except ProtocolError:
            raise
        except Exception as error:  # from the game's own unpack function or `__post_init__`
            raise ProtocolError(f"{self.name} cannot be made of these values: {error}") from error
        reader.finish()
        return request


class Attribute:
    def __init__(self, is_reliable: bool, every: int) -> None:
        self.is_reliable = is_reliable
        self.every = every


class ObjectType:
    """`find` lists the instances, its children's too. A child of a replicated object has none."""

    def __init__(
        self,
        name: str,
        attributes: list[Attribute],
        create: Callable[[float, float], Any],
        find: Callable[[], list[Any]] | None,
    ) -> None:
        self.name = name
        self.id = signature(name)
        self.attributes = attributes
        self.create = create
        self.find = find


request_types: dict[int, RequestType] = {}
object_types: dict[int, ObjectType] = {}
_descriptions: list[str] = []


def add_request_type(kind: RequestType, description: str) -> None:
    request_types[kind.id] = kind
    _descriptions.append(description)


def add_object_type(kind: ObjectType, description: str) -> None:
    object_types[kind.id] = kind
    _descriptions.append(description)


def fingerprint(version: str) -> int:
    """The same for two games only if they agree on every definition."""
    return signature("\n".join([version, *sorted(_descriptions)]))


def pack_request(request: Any) -> list[int]:
    if not hasattr(request, "__pygml_request__"):
        raise TypeError("expected an instance of a `@net.request` class")
    writer = Writer()
    request.__pygml_request__(writer)
    return writer.data


def read_request_type(reader: Reader) -> RequestType:
    kind = request_types.get(reader.read_id())
    if kind is None:
        raise ProtocolError("no request has this type id")
    return kind


def encode(request: object) -> bytes:
    """The type id, then the fields."""
    return bytes(pack_request(request))


def decode(data: bytes | bytearray) -> Any:
    """The request that `encode` made these bytes of. Any other bytes raise ProtocolError."""
    reader = Reader(list(data))
    return read_request_type(reader).read(reader)
