"""The wire format of docs/networking.md, written apart from gm.net, for fixtures/net/lab."""

import io
import socket
import struct
import zlib

from harness import HOME, PATIENCE

HELLO, WELCOME, CLOSE, PING, REQUEST, STATE = range(1, 7)
SPAWN, VALUE, AVATAR, APPLIED, REFUSED, DESTROY = range(1, 7)
MORE, COMPRESSED = 1, 2
PIECE = 4096

AIM, FAST, SLOW, FRIEND, NOTE, CROWN = range(6)
PAWN = "aim:int,fast:int,slow:int,friend:@Pawn?,note:str"
DEFINITIONS = [
    f"@Pawn({PAWN})",
    f"@Queen({PAWN},crown:bool)",
    "Aim(angle:int)",
    "Befriend(friend:@Pawn,note:str)",
    "Count(goal:int)",
    "Echo(data:bytes)",
    "Guarded(value:<Loud>)",
    "Order(word:str)",
    "Pick(slot:int)",
    "Unchecked()",
]


def type_id(name):
    value = 0x811C9DC5
    for byte in name.encode():
        value = (value ^ byte) * 0x01000193 % 2**32
    return value.to_bytes(4, "little")


def count(value):
    return bytes([value]) if value < 128 else bytes([128 | value & 127]) + count(value >> 7)


def integer(value):
    return count(2 * value if value >= 0 else -2 * value - 1)


def block(data):
    return count(len(data)) + data


def frame(piece, flags=0):
    return struct.pack("<HB", len(piece), flags) + piece


def frames(message):
    starts = range(0, len(message), PIECE)
    return b"".join(frame(message[at : at + PIECE], MORE * (at != starts[-1])) for at in starts)


def hello(compresses=False, version=1, definitions=DEFINITIONS):
    fingerprint = type_id("\n".join(["", *definitions]))
    return bytes([HELLO]) + b"PGML" + bytes([version]) + fingerprint + bytes([compresses])


def request(counter, name, fields=b""):
    return bytes([REQUEST]) + count(counter) + type_id(name) + fields


def state(tick, *records):
    return bytes([STATE]) + count(tick) + b"".join(records)


def spawn(number, name, x=0.0):
    return bytes([SPAWN]) + count(number) + type_id(name) + struct.pack("<dd", x, 0)


def value(number, index, data):
    return bytes([VALUE]) + count(number) + count(index) + block(data)


class Source(io.BytesIO):
    def byte(self):
        return self.read(1)[0]

    def count(self):
        byte = self.byte()
        return byte if byte < 128 else byte - 128 + 128 * self.count()

    def block(self):
        return self.read(self.count())


def records(message):
    """Those of a STATE message, as tuples of the tick, the kind and the fields."""
    source = Source(message[1:])
    tick = source.count()
    fields = {
        SPAWN: lambda: (source.count(), source.read(4), *struct.unpack("<dd", source.read(16))),
        VALUE: lambda: (source.count(), source.count(), source.block()),
        AVATAR: lambda: (source.count(),),
        APPLIED: lambda: (source.count(), source.count(), source.block()),
        REFUSED: lambda: (source.read(4), source.block().decode()),
        DESTROY: lambda: (source.count(),),
    }
    return [(tick, kind[0], *fields[kind[0]]()) for kind in iter(lambda: source.read(1), b"")]


class Connection:
    """Either end."""

    def __init__(self, stream, datagrams):
        self.stream, self.datagrams = stream, datagrams
        stream.settimeout(PATIENCE)
        datagrams.settimeout(PATIENCE)
        self.token = b""
        self.other_end = None
        self.frames = []  # the flags and the size of each that came
        self._file = stream.makefile("rb")

    def close(self):
        self._file.close()
        self.stream.close()
        self.datagrams.close()

    def send_raw(self, data):
        """The other end may hang up in the middle of bad data."""
        try:
            self.stream.sendall(data)
        except ConnectionError:
            pass

    def send(self, message):
        self.send_raw(frames(message))

    def send_datagram(self, message, flags=0):
        self.datagrams.sendto(self.token + bytes([flags]) + message, self.other_end)

    def receive_datagram(self):
        data, self.other_end = self.datagrams.recvfrom(2000)
        assert data[:4] == self.token and len(data) <= 1205
        return zlib.decompress(data[5:]) if data[4] == COMPRESSED else data[5:]

    def receive(self):
        """The next message but for pings; None at the end."""
        message = b""
        try:
            while header := self._file.read(3):
                size, flags = struct.unpack("<HB", header)
                piece = self._file.read(size)
                self.frames.append((flags, size))
                message += zlib.decompress(piece) if flags & COMPRESSED else piece
                if message == bytes([PING]):
                    message = b""
                elif not flags & MORE:
                    return message
        except ConnectionResetError:
            pass
        return None

    def last_words(self):
        """The reason in the CLOSE message, or None if the stream ends without one."""
        while (message := self.receive()) is not None:
            if message[0] == CLOSE:
                return Source(message[1:]).block().decode()
        return None


class Client(Connection):
    def __init__(self, port, is_narrow=False):
        stream = socket.socket()
        if is_narrow:  # The system then buffers little for it, at both ends.
            stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        stream.settimeout(PATIENCE)
        stream.connect((HOME, port))
        datagrams = socket.socket(type=socket.SOCK_DGRAM)
        datagrams.bind((HOME, 0))
        super().__init__(stream, datagrams)
        self.other_end = (HOME, port)
        self.counter = 0
        self.history = []  # every record in the stream
        self._unseen = []

    def join(self, compresses=False):
        self.send(hello(compresses))
        welcome = Source(self.receive())
        assert welcome.byte() == WELCOME, welcome.getvalue()
        self.id, self.token, self.compresses = welcome.count(), welcome.read(4), welcome.byte()
        self.avatar = self.expect(AVATAR)[0]
        return self

    def ask(self, name, fields=b""):
        self.counter += 1
        self.send(request(self.counter, name, fields))

    def expect(self, *start):
        """The rest of the next record whose kind and first fields are these."""
        while True:
            while not self._unseen:
                message = self.receive()
                assert message is not None and message[0] == STATE, message
                self._unseen = records(message)
            self.history.append(self._unseen.pop(0))
            if self.history[-1][1 : 1 + len(start)] == start:
                return self.history[-1][1 + len(start) :]

    def echo(self, data=b"alive"):
        self.ask("Echo", block(data))
        assert self.expect(APPLIED, self.id)[1] == type_id("Echo") + block(data)

    def refusal(self, name, fields=b""):
        self.ask(name, fields)
        return self.expect(REFUSED, type_id(name))[0]
