"""JSON text to and from values, with the same text as CPython."""

from typing import Any

from .decoder import JSONDecodeError, JSONDecoder
from .encoder import JSONEncoder

__all__ = ["dump", "dumps", "load", "loads", "JSONDecoder", "JSONDecodeError", "JSONEncoder"]


def dumps(obj: Any, *, cls: Any = None, **options: Any) -> str:
    encoder = JSONEncoder(**options) if cls is None else cls(**options)
    return encoder.encode(obj)


def dump(obj: Any, fp: Any, *, cls: Any = None, **options: Any) -> None:
    encoder = JSONEncoder(**options) if cls is None else cls(**options)
    for piece in encoder.iterencode(obj):
        fp.write(piece)


def loads(s: Any, *, cls: Any = None, **options: Any) -> Any:
    if isinstance(s, (bytes, bytearray)):
        s = s.decode("utf-16" if s[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8")
        s = s.removeprefix("\ufeff")
    elif not isinstance(s, str):
        raise TypeError("the JSON object must be str, bytes or bytearray, not " + type(s).__name__)
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    decoder = JSONDecoder(**options) if cls is None else cls(**options)
    return decoder.decode(s)


def load(fp: Any, *, cls: Any = None, **options: Any) -> Any:
    return loads(fp.read(), cls=cls, **options)
