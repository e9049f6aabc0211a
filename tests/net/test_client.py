"""A compiled client, and a server that this test plays."""

import unittest

import wire
from harness import PATIENCE, NetTest, bind_pair
from wire import (
    AIM,
    APPLIED,
    AVATAR,
    CLOSE,
    COMPRESSED,
    DESTROY,
    FAST,
    FRIEND,
    MORE,
    NOTE,
    PING,
    WELCOME,
    block,
    count,
    integer,
    request,
    spawn,
    state,
    type_id,
    value,
)


class Modern(NetTest):
    target = "modern"

    def accept(self, *options, **settings):
        listener, datagrams = bind_pair()
        with listener:
            listener.listen()
            listener.settimeout(PATIENCE)
            port = listener.getsockname()[1]
            self.game = self.start("lab/client.py", self.target, port, *options, **settings)
            self.server = wire.Connection(listener.accept()[0], datagrams)
        self.addCleanup(self.server.close)

    def welcome(self, *options):
        self.accept(*options)
        server = self.server
        compresses = self.target == "modern"
        self.assertEqual(server.receive(), wire.hello(compresses))
        server.token = b"abcd"
        server.send(bytes([WELCOME, 7]) + server.token + bytes([compresses]) + count(16384))
        server.send(state(10, spawn(1, "Queen"), value(1, AIM, integer(2)), bytes([AVATAR, 1])))
        self.assertEqual(self.game.expect("sent early"), "sent early False")
        self.assertEqual(self.game.expect("ready"), "ready 7 1")
        self.assert_avatar("Queen 2 0 None")
        self.assertEqual(server.receive_datagram(), bytes([PING]))

    def assert_avatar(self, text):
        self.assertEqual(self.game.expect("avatar"), f"avatar {text}")

    def test_a_stale_value_never_overwrites_a_newer_one(self):
        self.welcome("--net-split", "50")
        server = self.server

        def send_with_note(send, tick, note_tick, *records):
            """The note shows when the records have been read."""
            send(state(tick, *records))
            send(state(note_tick, value(1, NOTE, block(str(note_tick).encode()))))

        server.send_datagram(state(13, value(1, FAST, integer(13))))
        self.assert_avatar("Queen 2 13 None")
        send_with_note(server.send_datagram, 12, 14, value(1, FAST, integer(12)))
        self.assert_avatar("Queen 2 13 None 14")
        send_with_note(server.send, 11, 15, value(1, FAST, integer(11)))
        self.assert_avatar("Queen 2 13 None 15")
        server.send(state(20, value(1, FAST, integer(20))))
        self.assert_avatar("Queen 2 20 None 15")
        send_with_note(server.send_datagram, 19, 21, value(1, FAST, integer(19)))
        self.assert_avatar("Queen 2 20 None 21")

        # Datagrams that overtake an instance's creation, and one with another's token.
        server.datagrams.sendto(b"abce\0" + state(99, value(1, FAST, b"\0")), server.other_end)
        friend = value(1, FRIEND, b"\1\2")
        send_with_note(server.send_datagram, 23, 23, value(2, FAST, integer(1)), friend)
        self.assert_avatar("Queen 2 20 None 23")
        server.send(state(22, spawn(2, "Pawn", 44.0), friend))
        self.assert_avatar("Queen 2 20 44 23")
        server.send(state(30, value(1, FRIEND, b"\0"), bytes([DESTROY, 2])))
        self.assert_avatar("Queen 2 20 None 23")

        server.send(bytes([CLOSE]) + block(b"bye"))
        self.assertEqual(self.game.finish()[-2:], ["closed: bye", "pawns 0"])

    def test_requests_and_announcements(self):
        self.welcome()
        server = self.server
        server.send_datagram(state(11, value(1, NOTE, block(b"aim"))))
        while (message := server.receive_datagram()) == bytes([PING]):
            pass
        self.assertEqual(message, request(1, "Aim", integer(7)))

        server.frames.clear()
        server.send(state(12, value(1, NOTE, block(b"echo"))))
        self.assertEqual(server.receive(), request(2, "Echo", block(bytes(10000))))
        squeezed = COMPRESSED if self.target == "modern" else 0
        self.assertEqual(
            [flags for flags, size in server.frames if size > 1],
            [MORE | squeezed, MORE | squeezed, squeezed],
        )
        server.send(state(13, value(1, NOTE, block(b"too much"))))
        self.game.expect("the request has 20007 bytes, and the server takes 16384")

        echo = block(type_id("Echo") + block(b"\2" * 5000))
        server.send(state(14, bytes([APPLIED, 7, 1]), echo, bytes([APPLIED, 3, 0]), echo))
        self.assertEqual(self.game.expect("echo"), "echo 7 True 5000 10000")
        self.assertEqual(self.game.expect("echo"), "echo 3 False 5000 10000")
        server.send(state(15, value(1, NOTE, block(b"leave"))))
        self.assertEqual(server.last_words(), "left")
        self.game.finish()


class Classic(Modern):
    """Also the failures, whose code is the same on both targets."""

    target = "classic"

    def test_a_bad_server_is_left(self):
        for message, reason in [
            (state(11, spawn(2, "Unheard")), "this instance cannot be created"),
            (state(11, value(1, 9, b"\0")), "the object has no such attribute"),
            (state(11, value(1, NOTE, count(2**30))), "the message ends too soon"),
        ]:
            self.welcome()
            self.server.send(message)
            self.assertEqual(self.game.finish()[-2:], [f"closed: {reason}", "pawns 0"])

    def test_a_lost_server_is_noticed(self):
        self.welcome()
        self.server.close()
        self.assertEqual(self.game.finish()[-2], "closed: the connection was lost")

    def test_a_silent_server_is_noticed(self):
        self.accept(timeout=0.2)
        self.assertEqual(self.game.finish()[-2], "closed: timed out")

    def test_a_port_that_is_taken_or_closed_raises(self):
        stream, datagrams = bind_pair()
        with stream, datagrams:
            port = stream.getsockname()[1]
            self.start("lab/client.py", self.target, port).expect("ConnectionError: cannot connect")
            self.start("lab/server.py", self.target, port).expect("OSError: cannot listen")


if __name__ == "__main__":
    unittest.main()
