"""Accepts clients, passes their requests through the gate, and tells them what happens."""

from collections.abc import Callable

from . import _engine as engine
from ._definitions import fingerprint
from ._gate import Verdict, judge
from ._instances import directory
from ._link import LOST, NO_SOCKET, Link, datagram_token
from ._peers import Limits, Peer
from ._protocol import (
    APPLIED,
    AVATAR,
    CLOSE,
    HELLO,
    LARGEST_DATAGRAM_MESSAGE,
    MAGIC,
    PING,
    REFUSED,
    REQUEST,
    REQUEST_OVERHEAD,
    STATE,
    VERSION,
    WELCOME,
)
from ._replication import Changes, Replicator
from ._wire import ProtocolError, Reader, Writer

# Room for those who have not said hello yet, also when the game is full.
SPARE_SOCKETS = 8


class Guest:
    """A connection. It has a peer after its hello, and is current after its first state."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.peer: Peer | None = None
        self.is_current = False
        self.counter = 0
        self.avatar_number = 0
        self.news = Writer()


def _avatar_number(peer: Peer) -> int:
    avatar = peer.avatar
    return 0 if avatar is None else directory.number_of(avatar)


class Server:
    def __init__(self, port: int, max_clients: int, version: str, limits: Limits) -> None:
        self._listener = engine.listen(port, max_clients + 2 * SPARE_SOCKETS)
        self._udp_socket = NO_SOCKET if self._listener < 0 else engine.open_datagrams_at(port)
        if self._udp_socket < 0:
            if self._listener >= 0:
                engine.close_socket(self._listener)
            raise OSError(f"cannot listen on port {port}")
        directory.reset(True)
        self.is_open = True
        self.me = Peer(0)
        self.on_join: Callable[[Peer], object] | None = None
        self.on_leave: Callable[[Peer, str], object] | None = None
        self.on_refuse: Callable[[Peer, str, str], object] | None = None
        self._max_clients = max_clients
        self._fingerprint = fingerprint(version)
        self._limits = limits
        self._replicator = Replicator()
        self._guests: list[Guest] = []
        self._last_peer_id = 0
        self._secret = ""

    def peers(self) -> list[Peer]:
        found: list[Peer] = []
        for guest in self._guests:
            if guest.peer is not None and guest.link.is_open:
                found.append(guest.peer)
        return found

    def kick(self, peer: Peer, reason: str) -> None:
        for guest in self._guests:
            if guest.peer == peer:
                guest.link.close(reason)

    def close(self, reason: str) -> None:
        self.is_open = False
        for guest in self._guests:
            guest.link.close(reason)
            guest.link.hang_up()
        engine.close_socket(self._udp_socket)
        engine.close_socket(self._listener)
        directory.reset(True)

    # Receiving

    def handle_event(self) -> None:
        socket = engine.event_number("id")
        if engine.event_is_data() and socket == self._udp_socket:
            self._receive_datagram()
        elif engine.event_is_data():
            self._receive_stream(socket)
        elif engine.event_is_connect() and socket == self._listener:
            self._accept(engine.event_number("socket"))
        elif engine.event_is_disconnect() and socket == self._listener:
            guest = self._guest_at(engine.event_number("socket"))
            if guest is not None:
                guest.link.close(LOST)
                guest.link.socket = NO_SOCKET  # the engine frees it, and may reuse its number

    def _guest_at(self, socket: int) -> Guest | None:
        for guest in self._guests:
            if guest.link.socket == socket:
                return guest
        return None

    def _guest_with(self, token: int) -> Guest | None:
        for guest in self._guests:
            if guest.link.token == token:
                return guest
        return None

    def _accept(self, socket: int) -> None:
        # The oldest stranger makes way, so that silent connections cannot keep players out.
        links = [guest.link for guest in self._guests if guest.link.is_open]
        if len(links) >= self._max_clients + SPARE_SOCKETS:
            [link for link in links if link.token == 0][0].close("timed out")
        largest = self._limits.request_bytes + REQUEST_OVERHEAD
        link = Link(socket, self._udp_socket, engine.event_address(), largest, self._limits)
        self._guests.append(Guest(link))

    def _receive_stream(self, socket: int) -> None:
        guest = self._guest_at(socket)
        if guest is None or not guest.link.is_open:
            return
        try:
            guest.link.receive(engine.event_buffer(), engine.event_number("size"))
            message = guest.link.next_message()
            while message is not None:
                self._handle(guest, message, True)
                message = guest.link.next_message()
        except ProtocolError as error:
            guest.link.close(str(error))

    def _receive_datagram(self) -> None:
        size = engine.event_number("size")
        token = datagram_token(engine.event_buffer(), size)
        guest = None if token == 0 else self._guest_with(token)
        if guest is None or not guest.link.is_open or guest.link.address != engine.event_address():
            return
        try:
            message = guest.link.receive_datagram(engine.event_buffer(), size)
            if message is not None:
                guest.link.udp_port = engine.event_number("port")
                self._handle(guest, message, False)
        except ProtocolError as error:
            guest.link.close(str(error))

    def _handle(self, guest: Guest, message: Reader, is_reliable: bool) -> None:
        kind = message.read_byte()
        peer = guest.peer
        if peer is None:
            if kind != HELLO or message.read_id() != MAGIC:
                raise ProtocolError("expected a hello")
            self._greet(guest, message)
        elif kind == REQUEST and guest.is_current:
            counter = message.read_count()
            data = message.read_rest()
            if len(data) > self._limits.request_bytes:
                raise ProtocolError("a message is too large")
            if is_reliable or counter > guest.counter:
                guest.counter = max(counter, guest.counter)
                self.submit(peer, data)
        elif kind == CLOSE:
            guest.link.close("left")
        elif kind != PING:
            raise ProtocolError("a message was not expected")

    def _greet(self, guest: Guest, hello: Reader) -> None:
        link = guest.link
        if hello.read_byte() != VERSION:
            raise ProtocolError("the versions of the wire format differ")
        if hello.read_id() != self._fingerprint:
            raise ProtocolError("the message definitions differ")
        can_compress = hello.read_bool()
        hello.finish()
        if len(self.peers()) >= self._max_clients:
            link.close("the server is full")
            return
        self._last_peer_id += 1
        peer = Peer(self._last_peer_id, link.address)
        guest.peer = peer
        link.token = self._new_token()
        link.compresses = can_compress and engine.has_compression()
        writer = Writer()
        writer.write_byte(WELCOME)
        writer.write_count(peer.id)
        writer.write_id(link.token)
        writer.write_bool(link.compresses)
        writer.write_count(self._limits.request_bytes)
        link.send(writer.data)
        if self.on_join is not None:
            self.on_join(peer)

    def _new_token(self) -> int:
        token = 0
        while token == 0 or self._guest_with(token) is not None:
            self._secret = engine.stir(self._secret)
            token = int(self._secret[:8], 16)
        return token

    # Requests

    def submit(self, sender: Peer, data: list[int]) -> None:
        verdict = judge(sender, data)
        kind = verdict.kind
        if kind is None or verdict.refusal:
            self._refuse(sender, verdict)
            return
        # Before it is applied, which may destroy the avatar or submit further requests.
        for guest in self._guests:
            if kind.is_announced and guest.is_current:
                guest.news.write_byte(APPLIED)
                guest.news.write_count(sender.id)
                guest.news.write_count(_avatar_number(sender))
                guest.news.write_block(data)
        verdict.request.__pygml_apply__(sender)

    def _refuse(self, sender: Peer, verdict: Verdict) -> None:
        for guest in self._guests:
            if guest.peer is sender:
                guest.news.write_byte(REFUSED)
                guest.news.write_id(verdict.type_id)
                guest.news.write_str(verdict.refusal)
        kind = verdict.kind
        if self.on_refuse is not None:
            self.on_refuse(sender, "" if kind is None else kind.name, verdict.refusal)

    # Sending

    def step(self) -> None:
        self._remove_closed()
        if not self.is_open:
            return
        self.publish()
        for guest in self._guests:
            guest.link.step(self._limits.timeout)

    def _remove_closed(self) -> None:
        for guest in [guest for guest in self._guests if not guest.link.is_open]:
            self._guests.remove(guest)
            guest.link.hang_up()
            if self.is_open and guest.peer is not None and self.on_leave is not None:
                self.on_leave(guest.peer, guest.link.reason)

    def publish(self) -> None:
        changes = self._replicator.advance()
        datagrams = self._batches(changes.unreliable)
        for guest in self._guests:
            peer = guest.peer
            if peer is None or not guest.link.is_open:
                continue
            if guest.is_current:
                for datagram in datagrams:
                    guest.link.send_unreliably(datagram)
            self._send_state(guest, _avatar_number(peer), changes)

    def _new_state(self) -> Writer:
        writer = Writer()
        writer.write_byte(STATE)
        writer.write_count(self._replicator.tick)
        return writer

    def _batches(self, records: list[list[int]]) -> list[list[int]]:
        batches: list[list[int]] = []
        for record in records:
            if not batches or len(batches[-1]) + len(record) > LARGEST_DATAGRAM_MESSAGE:
                batches.append(self._new_state().data)
            batches[-1].extend(record)
        return batches

    def _send_state(self, guest: Guest, avatar_number: int, changes: Changes) -> None:
        """One message, so that the client never plays a frame with half of it."""
        state = self._new_state()
        empty_size = len(state.data)
        state.data.extend(
            changes.reliable.data if guest.is_current else self._replicator.snapshot()
        )
        if avatar_number != guest.avatar_number:
            guest.avatar_number = avatar_number
            state.write_byte(AVATAR)
            state.write_count(avatar_number)
        if guest.is_current:
            state.data.extend(guest.news.data)
            state.data.extend(changes.destructions.data)
            guest.news.data.clear()
        if len(state.data) > empty_size or not guest.is_current:
            guest.link.send(state.data)
        guest.is_current = True
