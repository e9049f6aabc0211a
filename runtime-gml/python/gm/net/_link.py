"""One end of a connection: whole messages, over a TCP stream and in UDP datagrams beside it."""

from time import monotonic
from typing import Any

from . import _engine as engine
from ._peers import Limits
from ._protocol import (
    CLOSE,
    COMPRESSED,
    DATAGRAM_HEADER,
    FRAME_HEADER,
    LARGEST_DATAGRAM_MESSAGE,
    LARGEST_PIECE,
    LARGEST_UNCOMPRESSED,
    MORE,
    PING,
)
from ._wire import ProtocolError, Reader, Writer

NO_SOCKET = -1
LOST = "the connection was lost"

PING_SECONDS = 0.5

# After a hiccup in the network, this many seconds of messages may come at once.
BURST_SECONDS = 5

# A longer frame earns no more, or a flood could pay for itself by slowing the server down.
LONGEST_EARNING_SECONDS = 0.1

# A send blocks the whole game, so a peer that has stopped reading gets only this long.
WRITE_MILLISECONDS = 250


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: int) -> None:
        self._per_second = per_second
        self._most = float(per_second * BURST_SECONDS)
        self._left = self._most

    def earn(self, seconds: float) -> None:
        self._left = min(self._left + seconds * self._per_second, self._most)

    def spend(self, amount: int) -> bool:
        if amount > self._left:
            return False
        self._left -= amount
        return True


def datagram_token(buffer: Any, size: int) -> int:
    """0 if it is no datagram of this protocol."""
    if size <= DATAGRAM_HEADER or size > DATAGRAM_HEADER + LARGEST_DATAGRAM_MESSAGE:
        return 0
    return Reader(engine.from_buffer(buffer, 0, 4)).read_id()


def _compressed(data: list[int]) -> list[int]:
    """`data` itself, unless compression makes it smaller."""
    plain = engine.to_buffer(data)
    packed = engine.compress(plain, len(data))
    engine.buffer_free(plain)
    if not engine.has_succeeded(packed):
        return data
    size = engine.buffer_size(packed)
    result = engine.from_buffer(packed, 0, size) if size < len(data) else data
    engine.buffer_free(packed)
    return result


def _decompressed(data: list[int], most: int) -> list[int]:
    packed = engine.to_buffer(data)
    plain = engine.decompress(packed)
    engine.buffer_free(packed)
    if not engine.has_succeeded(plain):
        raise ProtocolError("a compressed piece is damaged")
    size = engine.buffer_size(plain)
    result = engine.from_buffer(plain, 0, size if size <= most else 0)
    engine.buffer_free(plain)
    if size > most:
        raise ProtocolError("a compressed piece is too large")
    return result


class Link:
    """With `limits`, it holds the other end to them."""

    def __init__(
        self, socket: int, udp_socket: int, address: str, largest: int, limits: Limits | None
    ) -> None:
        engine.set_timeout(socket, WRITE_MILLISECONDS)
        self.socket = socket
        self.address = address
        self.is_open = True
        self.reason = ""

        # The handshake settles these.
        self.token = 0
        self.compresses = False

        self.udp_port = 0
        self.hears_datagrams = False
        self.udp_socket = udp_socket
        self._largest = largest
        self._messages = None if limits is None else Allowance(limits.messages_per_second)
        self._bytes = None if limits is None else Allowance(limits.bytes_per_second)
        self._received: list[int] = []
        self._position = 0
        self._pieces: list[int] = []
        self._unsent: list[int] = []
        self._heard_time = monotonic()
        self._step_time = self._heard_time
        self._ping_time = -1.0
        self._is_broken = False

    def close(self, reason: str) -> None:
        """Only marks it, so that this is safe in the midst of anything. The first reason stands."""
        if self.is_open:
            self.is_open = False
            self.reason = reason

    def hang_up(self) -> None:
        """Tells the other end why, and frees the socket."""
        if self.socket == NO_SOCKET:
            return
        if not self._is_broken:
            writer = Writer()
            writer.write_byte(CLOSE)
            writer.write_str(self.reason)
            self.send(writer.data)
            self._flush()
        engine.close_socket(self.socket)
        self.socket = NO_SOCKET

    def step(self, timeout: float) -> None:
        now = monotonic()
        if self._messages is not None and self._bytes is not None:
            seconds = min(now - self._step_time, LONGEST_EARNING_SECONDS)
            self._messages.earn(seconds)
            self._bytes.earn(seconds)
        self._step_time = now
        # A frame after the send that failed, so that the other end's last words are still read.
        if self._is_broken:
            self.close(LOST)
        if now - self._heard_time > timeout:
            self.close("timed out")
        if self.is_open and self.token != 0 and now - self._ping_time >= PING_SECONDS:
            self._ping_time = now
            self.send([PING])
            if self.udp_port != 0:
                self._send_datagram([PING])
        if self.is_open:
            self._flush()

    # Sending

    def send(self, message: list[int]) -> None:
        for start in range(0, len(message), LARGEST_PIECE):
            plain = message[start : start + LARGEST_PIECE]
            piece = self._shrunk(plain)
            flags = COMPRESSED if len(piece) < len(plain) else 0
            if start + LARGEST_PIECE < len(message):
                flags += MORE
            self._unsent.extend([len(piece) % 256, len(piece) // 256, flags])
            self._unsent.extend(piece)

    def send_unreliably(self, message: list[int]) -> None:
        """In the stream after all, if it is large or no datagram has got through yet."""
        if self.hears_datagrams and len(message) <= LARGEST_DATAGRAM_MESSAGE:
            self._send_datagram(message)
        else:
            self.send(message)

    def _shrunk(self, data: list[int]) -> list[int]:
        return _compressed(data) if self.compresses and len(data) > LARGEST_UNCOMPRESSED else data

    def _send_datagram(self, message: list[int]) -> None:
        body = self._shrunk(message)
        writer = Writer()
        writer.write_id(self.token)
        writer.write_byte(COMPRESSED if len(body) < len(message) else 0)
        writer.data.extend(body)
        size = len(writer.data)
        buffer = engine.to_buffer(writer.data)
        engine.send_datagram(self.udp_socket, self.address, self.udp_port, buffer, size)
        engine.buffer_free(buffer)

    def _flush(self) -> None:
        size = len(self._unsent)
        if size == 0:
            return
        buffer = engine.to_buffer(self._unsent)
        self._unsent.clear()
        self._is_broken = engine.send_stream(self.socket, buffer, size) < size
        engine.buffer_free(buffer)

    # Receiving. ProtocolError means that the link can be trusted no further.

    def _affords(self, messages: int, size: int) -> bool:
        if self._messages is None or self._bytes is None:
            return True
        return self._messages.spend(messages) and self._bytes.spend(size)

    def _charge(self, messages: int, size: int) -> None:
        if not self._affords(messages, size):
            raise ProtocolError("too much was sent too fast")

    def _expanded(self, flags: int, piece: list[int], most: int) -> list[int]:
        if flags < COMPRESSED:
            return piece
        if not self.compresses or len(piece) == 0:
            raise ProtocolError("a compressed piece was not expected")
        plain = _decompressed(piece, most)
        self._charge(0, max(0, len(plain) - len(piece)))
        return plain

    def receive(self, buffer: Any, size: int) -> None:
        """Takes bytes of the stream, for `next_message`."""
        self._charge(0, size)
        if self._position > 0:
            self._received = self._received[self._position :]
            self._position = 0
        self._received.extend(engine.from_buffer(buffer, 0, size))

    def next_message(self) -> Reader | None:
        received = self._received
        while self.is_open and len(received) - self._position >= FRAME_HEADER:
            size = received[self._position] + 256 * received[self._position + 1]
            flags = received[self._position + 2]
            if size == 0 or size > LARGEST_PIECE or flags > MORE + COMPRESSED:
                raise ProtocolError("a frame's header is wrong")
            start = self._position + FRAME_HEADER
            if len(received) < start + size:
                break
            self._position = start + size
            self._charge(1, 0)
            piece = self._expanded(flags, received[start : start + size], LARGEST_PIECE)
            if len(self._pieces) + len(piece) > self._largest:
                raise ProtocolError("a message is too large")
            if self.token != 0:  # a stranger has only so long for its whole hello
                self._heard_time = monotonic()
            self._pieces.extend(piece)
            if flags % 2 != MORE:
                message = Reader(self._pieces)
                self._pieces = []
                return message
        return None

    def receive_datagram(self, buffer: Any, size: int) -> Reader | None:
        """For one that bears this link's token. None if it is beyond the allowance."""
        if not self._affords(1, size):
            return None
        flags = engine.get_byte(buffer, DATAGRAM_HEADER - 1)
        if flags != 0 and flags != COMPRESSED:
            raise ProtocolError("a datagram's header is wrong")
        self.hears_datagrams = True
        body = engine.from_buffer(buffer, DATAGRAM_HEADER, size)
        return Reader(self._expanded(flags, body, LARGEST_DATAGRAM_MESSAGE))
