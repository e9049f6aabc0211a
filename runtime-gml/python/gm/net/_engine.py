"""The engine's buffers and sockets. The compiler inlines the GML; CPython runs the bodies."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

__pygml_typed__ = True

Function = TypeVar("Function", bound=Callable[..., Any])


def native(gml: str = "", **options: str) -> Callable[[Function], Function]:
    return lambda function: function


def _needs_engine() -> NoReturn:
    from gm._stand_ins import EngineError

    raise EngineError("a connection needs GameMaker or `pygml run`; call the request's methods")


@native("true", effect="none")
def has_engine() -> bool:
    return False


# Buffers


@native("buffer_create($0, buffer_fixed, 1)")
def buffer_new(size: int) -> Any:
    return bytearray(size)


@native("buffer_delete($0)")
def buffer_free(buffer: Any) -> None:
    pass


@native("buffer_get_size($0)", effect="reads")
def buffer_size(buffer: Any) -> int:
    return len(buffer)


@native("real(buffer_peek($0, $1, buffer_u8))", effect="reads")
def get_byte(buffer: Any, offset: int) -> int:
    return int(buffer[offset])


@native("buffer_poke($0, $1, buffer_u8, $2)")
def set_byte(buffer: Any, offset: int, byte: int) -> None:
    buffer[offset] = byte


@native("buffer_peek($0, 0, buffer_f64)", effect="reads")
def get_double(buffer: Any) -> float:
    import struct

    return float(struct.unpack("<d", buffer)[0])


@native("buffer_poke($0, 0, buffer_f64, $1)")
def set_double(buffer: Any, number: float) -> None:
    import struct

    buffer[:] = struct.pack("<d", number)


def to_buffer(data: list[int]) -> Any:
    """The caller frees it."""
    buffer = buffer_new(len(data))
    for offset in range(len(data)):
        set_byte(buffer, offset, data[offset])
    return buffer


def from_buffer(buffer: Any, start: int, end: int) -> list[int]:
    data: list[int] = []
    for offset in range(start, end):
        data.append(get_byte(buffer, offset))
    return data


# Compression, which Studio 1.4 lacks


@native(classic="false", modern="true", effect="none")
def has_compression() -> bool:
    _needs_engine()


@native(classic="(-1)", modern="buffer_compress($0, 0, $1)")
def compress(buffer: Any, size: int) -> Any:
    _needs_engine()


@native(classic="(-1)", modern="buffer_decompress($0)")
def decompress(buffer: Any) -> Any:
    _needs_engine()


@native(classic="false", modern="buffer_exists($0)", effect="reads")
def has_succeeded(result: Any) -> bool:
    """For the result of `compress` or `decompress`."""
    _needs_engine()


# Sockets. A negative result is a failure.


@native("real(network_create_server_raw(network_socket_tcp, $0, $1))")
def listen(port: int, most_sockets: int) -> int:
    _needs_engine()


@native("real(network_create_socket(network_socket_tcp))")
def open_stream() -> int:
    _needs_engine()


@native("real(network_create_socket(network_socket_udp))")
def open_datagrams() -> int:
    _needs_engine()


@native("real(network_create_socket_ext(network_socket_udp, $0))")
def open_datagrams_at(port: int) -> int:
    _needs_engine()


@native("network_resolve($0)")
def resolve(host: str) -> str:
    _needs_engine()


@native("network_connect_raw($0, $1, $2)")
def connect_stream(socket: int, address: str, port: int) -> int:
    _needs_engine()


@native("network_set_timeout($0, $1, $1)")
def set_timeout(socket: int, milliseconds: int) -> None:
    _needs_engine()


@native("network_send_raw($0, $1, $2)")
def send_stream(socket: int, buffer: Any, size: int) -> int:
    _needs_engine()


@native("network_send_udp_raw($0, $1, $2, $3, $4)")
def send_datagram(socket: int, address: str, port: int, buffer: Any, size: int) -> None:
    _needs_engine()


@native("network_destroy($0)")
def close_socket(socket: int) -> None:
    _needs_engine()


# The Async Networking event


@native('(async_load[? "type"] == network_type_connect)', effect="reads")
def event_is_connect() -> bool:
    _needs_engine()


@native('(async_load[? "type"] == network_type_disconnect)', effect="reads")
def event_is_disconnect() -> bool:
    _needs_engine()


@native('(async_load[? "type"] == network_type_data)', effect="reads")
def event_is_data() -> bool:
    _needs_engine()


@native("real(async_load[? $0])", effect="reads")
def event_number(key: str) -> int:
    _needs_engine()


@native('async_load[? "ip"]', effect="reads")
def event_address() -> str:
    _needs_engine()


@native('async_load[? "buffer"]', effect="reads")
def event_buffer() -> Any:
    _needs_engine()


@native("md5_string_utf8($0 + string(get_timer()) + string_format(date_current_datetime(), 0, 9))")
def stir(secret: str) -> str:
    """32 hexadecimal digits from a secret and the clocks. The game's random numbers are spared."""
    _needs_engine()
