"""Joins a server, sends it requests, and follows what it says."""

from collections.abc import Callable

from . import _engine as engine
from ._definitions import fingerprint, read_request_type, request_types
from ._instances import directory
from ._link import Link, datagram_token
from ._peers import Peer
from ._protocol import (
    APPLIED,
    AVATAR,
    CLOSE,
    DESTROY,
    HELLO,
    LARGEST_STATE,
    MAGIC,
    PING,
    REFUSED,
    REQUEST,
    SPAWN,
    STATE,
    VALUE,
    VERSION,
    WELCOME,
)
from ._replicas import Replicas
from ._wire import MissingInstance, ProtocolError, Reader, Writer


def _open_link(host: str, port: int) -> Link:
    address = engine.resolve(host)
    socket = engine.open_stream()
    udp_socket = engine.open_datagrams()
    if socket < 0 or udp_socket < 0 or engine.connect_stream(socket, address, port) < 0:
        for opened in (socket, udp_socket):
            if opened >= 0:
                engine.close_socket(opened)
        raise ConnectionError(f"cannot connect to {host} on port {port}")
    link = Link(socket, udp_socket, address, LARGEST_STATE, None)
    link.udp_port = port
    return link


class Client:
    def __init__(self, host: str, port: int, version: str, timeout: float) -> None:
        self.link = _open_link(host, port)
        directory.reset(False)
        self.me: Peer | None = None
        self.is_ready = False
        self.on_ready: Callable[[], object] | None = None
        self.on_close: Callable[[str], object] | None = None
        self.on_refuse: Callable[[str, str], object] | None = None
        self._timeout = timeout
        self._replicas = Replicas()
        self._largest_request = 0
        self._counter = 0
        hello = Writer()
        hello.write_byte(HELLO)
        hello.write_id(MAGIC)
        hello.write_byte(VERSION)
        hello.write_id(fingerprint(version))
        hello.write_bool(engine.has_compression())
        self.link.send(hello.data)

    def step(self) -> None:
        self.link.step(self._timeout)

    def close(self, reason: str) -> None:
        self.link.close(reason)
        self.link.hang_up()
        engine.close_socket(self.link.udp_socket)

    def submit(self, data: list[int]) -> None:
        if len(data) > self._largest_request:
            raise ValueError(
                f"the request has {len(data)} bytes, and the server takes {self._largest_request}"
            )
        self._counter += 1
        writer = Writer()
        writer.write_byte(REQUEST)
        writer.write_count(self._counter)
        writer.data.extend(data)
        if read_request_type(Reader(data)).is_reliable:
            self.link.send(writer.data)
        else:
            self.link.send_unreliably(writer.data)

    def handle_event(self) -> None:
        link = self.link
        if not engine.event_is_data() or not link.is_open:
            return
        socket = engine.event_number("id")
        size = engine.event_number("size")
        try:
            if socket == link.socket:
                link.receive(engine.event_buffer(), size)
                message = link.next_message()
                while message is not None:
                    self._handle(message)
                    message = link.next_message()
            elif socket == link.udp_socket and self.is_ready:
                self._receive_datagram(size)
        except ProtocolError as error:
            link.close(str(error))

    def _receive_datagram(self, size: int) -> None:
        if datagram_token(engine.event_buffer(), size) != self.link.token:
            return
        message = self.link.receive_datagram(engine.event_buffer(), size)
        if message is None or message.read_byte() != STATE:
            return
        tick = message.read_count()
        while message.has_more():
            if message.read_byte() != VALUE:
                raise ProtocolError("a record was not expected")
            self._replicas.update(message, tick)

    def _handle(self, message: Reader) -> None:
        kind = message.read_byte()
        me = self.me
        if kind == CLOSE:
            self.link.close(message.read_str())
        elif kind == WELCOME and me is None:
            self.me = Peer(message.read_count())
            self.link.token = message.read_id()
            self.link.compresses = message.read_bool() and engine.has_compression()
            self._largest_request = message.read_count()
            message.finish()
        elif kind == STATE and me is not None:
            self._follow(me, message)
        elif kind != PING:
            raise ProtocolError("a message was not expected")

    def _follow(self, me: Peer, state: Reader) -> None:
        tick = state.read_count()
        while self.link.is_open and state.has_more():
            record = state.read_byte()
            if record == VALUE:
                self._replicas.update(state, tick)
            elif record == SPAWN:
                self._replicas.spawn(state)
            elif record == DESTROY:
                self._replicas.destroy(state)
            elif record == AVATAR:
                me.avatar = directory.find(state.read_count())
            elif record == APPLIED:
                self._announce(state)
            elif record == REFUSED:
                self._note_refusal(state)
            else:
                raise ProtocolError("a record was not expected")
        if self.link.is_open and not self.is_ready:
            self.is_ready = True
            if self.on_ready is not None:
                self.on_ready()

    def _announce(self, state: Reader) -> None:
        sender = Peer(state.read_count())
        sender.avatar = directory.find(state.read_count())
        reader = Reader(state.read_block())
        try:
            request = read_request_type(reader).read(reader)
        except MissingInstance:  # it lived for less than a frame
            return
        request.__pygml_announce__(sender)

    def _note_refusal(self, state: Reader) -> None:
        kind = request_types.get(state.read_id())
        reason = state.read_str()
        if self.on_refuse is not None:
            self.on_refuse("" if kind is None else kind.name, reason)
