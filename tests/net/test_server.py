"""A compiled server, as seen by clients that this test plays, good and bad."""

import json
import random
import unittest
import zlib

import wire
from harness import NetTest
from wire import (
    AIM,
    APPLIED,
    AVATAR,
    COMPRESSED,
    CROWN,
    DESTROY,
    FAST,
    FRIEND,
    MORE,
    NOTE,
    PIECE,
    PING,
    REFUSED,
    SLOW,
    SPAWN,
    STATE,
    VALUE,
    block,
    count,
    frame,
    frames,
    integer,
    request,
    type_id,
)


class Classic(NetTest):
    target = "classic"

    def serve(self, *options, **settings):
        self.server = self.start_server("lab/server.py", self.target, *options, **settings)

    def connect(self, **options):
        client = wire.Client(self.server.port, **options)
        self.addCleanup(client.close)
        return client

    def join(self, compresses=False):
        return self.connect().join(compresses)

    def stop(self, client):
        client.ask("Order", block(b"stop"))
        self.assertEqual(client.last_words(), "stopped")
        return self.server.finish()

    def assert_dropped(self, client, reason):
        self.assertEqual(self.server.expect(f"left {client.id} "), f"left {client.id} {reason}")
        self.assertEqual(client.last_words(), reason)

    def test_the_gate(self):
        self.serve()
        client, other = self.join(), self.join()
        self.assertEqual(client.refusal("Unchecked"), "no check")
        self.assertEqual(client.refusal("Unheard"), "unknown")
        self.assertEqual(client.refusal("Guarded", b"\1"), "not allowed")
        self.assertEqual(client.refusal("Pick", integer(1)), "check failed")
        self.assertEqual(client.refusal("Pick", integer(9)), "check raised")
        self.assertEqual(client.refusal("Pick", b""), "malformed")
        self.assertEqual(client.refusal("Pick", b"\0\0"), "malformed")
        self.assertEqual(client.refusal("Echo", count(2**40) + b"short"), "malformed")
        self.assertEqual(client.refusal("Order", block(b"a\0b")), "malformed")
        self.assertEqual(client.refusal("Befriend", count(99) + b"\0"), "no such instance")
        client.ask("Aim", integer(1))
        client.ask("Guarded", b"\2")
        client.echo()
        self.assertEqual(other.expect(APPLIED)[:2], (client.id, client.avatar))
        self.assertNotIn(REFUSED, [record[1] for record in other.history])

        client.ask("Order", block(b"host"))
        self.assertEqual(other.expect(APPLIED), (0, 0, type_id("Echo") + block(b"host")))
        client.ask("Order", block(b"die"))
        self.assertEqual(client.refusal("Aim", integer(2)), "not allowed")
        client.ask("Order", block(b"kick"))
        self.assert_dropped(client, "asked for it")
        self.assertEqual(
            self.stop(other),
            [
                "listening",
                "gm.net: checking Pick raised IndexError('list index out of range')",
                "aim 1",
                "decoded 2",
                "refused the host Unchecked no check",
                "sent True True",
                "left 1 asked for it",
            ],
        )

    def test_replication(self):
        self.serve("--net-split", "50")
        first = self.join()
        self.assertEqual(first.history[0][1:], (SPAWN, first.avatar, type_id("Pawn"), 1.0, 0.5))
        first.history.clear()
        first.ask("Aim", integer(-3))
        first.ask("Aim", integer(5))
        first.expect(VALUE, first.avatar, AIM, integer(5))
        first.ask("Aim", integer(5))
        first.echo()
        changes = [record[3:] for record in first.history if record[1] == VALUE]
        self.assertIn(changes, ([(AIM, b"\x0a")], [(AIM, b"\x05"), (AIM, b"\x0a")]))

        late = self.join()
        self.assertIn((VALUE, first.avatar, AIM, b"\x0a"), [record[1:] for record in late.history])
        note = "é".encode() * 1500
        first.ask("Befriend", count(late.avatar) + block(note))
        self.assertEqual(late.expect(VALUE, first.avatar, FRIEND), (b"\1" + count(late.avatar),))
        self.assertEqual(late.expect(VALUE, first.avatar, NOTE), (block(note),))

        late.ask("Order", block(b"promote"))
        first.expect(SPAWN, late.avatar)
        number, *rest = first.expect(SPAWN)
        self.assertEqual(rest, [type_id("Queen"), 5.0, 6.0])
        self.assertEqual(first.expect(VALUE, number, CROWN), (b"\1",))
        self.assertEqual(first.expect(DESTROY), (late.avatar,))
        self.assertIn((VALUE, first.avatar, FRIEND, b"\0"), [each[1:] for each in first.history])
        self.assertEqual(late.expect(AVATAR), (number,))
        late.close()
        self.assertEqual(first.expect(DESTROY), (number,))
        self.assertEqual(self.stop(first)[-1], "left 2 the connection was lost")

    def test_throttled_and_unreliable_values_end_on_their_latest(self):
        self.serve()
        client = self.join()
        client.send_datagram(bytes([PING]))
        client.receive_datagram()
        client.echo()
        joined = client.history[0][0]
        while client.history[-1][0] < joined + 20:  # until the throttle has run out
            client.echo()
        client.history.clear()
        client.ask("Count", integer(25))
        client.expect(VALUE, client.avatar, FAST, integer(25))
        client.expect(VALUE, client.avatar, SLOW, integer(25))
        start = client.history[0][0]
        self.assertEqual(
            [(tick - start, index, data) for tick, _, _, index, data in client.history],
            [
                (0, SLOW, integer(1)),
                (20, SLOW, integer(21)),
                (31, FAST, integer(25)),
                (40, SLOW, integer(25)),
            ],
        )
        while (message := client.receive_datagram())[0] != STATE:
            pass
        self.assertEqual(wire.records(message), [(start, VALUE, client.avatar, FAST, integer(1))])
        self.stop(client)

    def test_a_stale_request_is_dropped(self):
        self.serve()
        client = self.join()
        for counter in (5, 4, 5, 6):
            client.send_datagram(request(counter, "Aim", integer(counter)))
        self.server.expect("aim 6")
        client.send(request(10, "Aim", integer(10)))
        self.server.expect("aim 10")
        for counter in (9, 11):
            client.send_datagram(request(counter, "Aim", integer(counter)))
        self.server.expect("aim 11")
        self.assertEqual(self.stop(client)[1:], ["aim 5", "aim 6", "aim 10", "aim 11"])

    def test_large_messages_are_split_and_compressed_where_that_helps(self):
        self.serve()
        plain, packing = self.join(), self.join(compresses=True)
        self.assertEqual((plain.compresses, packing.compresses), (False, self.target == "modern"))

        def flags_of_echo(client, data):
            client.echo()
            client.frames.clear()
            client.echo(data)
            return [flags for flags, size in client.frames if size > 1]

        squeezed = COMPRESSED if packing.compresses else 0
        self.assertEqual(flags_of_echo(packing, bytes(40)), [0])
        self.assertEqual(flags_of_echo(packing, bytes(80)), [squeezed])
        self.assertEqual(flags_of_echo(packing, random.Random(1).randbytes(500)), [0])
        self.assertEqual(flags_of_echo(packing, bytes(5000)), [MORE | squeezed, squeezed])
        self.assertEqual(flags_of_echo(plain, bytes(9000)), [MORE, MORE, 0])
        if packing.compresses:
            packing.send_raw(frame(zlib.compress(request(99, "Aim", integer(8))), COMPRESSED))
            self.server.expect("aim 8")
        self.stop(plain)

    def test_strangers_are_turned_away(self):
        self.serve()
        good = self.join()
        for data, reason in [
            (b"GET / HTTP/1.1\r\n\r\n", "a frame's header is wrong"),
            (frames(request(1, "Order", block(b"stop"))), "expected a hello"),
            (frames(wire.hello()[:-2]), "the message ends too soon"),
            (frames(wire.hello(version=2)), "the versions of the wire format differ"),
            (frames(wire.hello(definitions=[])), "the message definitions differ"),
        ]:
            stranger = self.connect()
            stranger.send_raw(data)
            self.assertEqual(stranger.last_words(), reason)

        silent = [self.connect() for _ in range(12)]
        self.assertEqual([each.last_words() for each in silent[:2]], ["timed out"] * 2)
        self.join().echo()
        self.join().echo()
        extra = self.connect()
        extra.send(wire.hello())
        self.assertEqual(extra.last_words(), "the server is full")
        self.assertEqual(self.stop(good), ["listening"])

    def test_bad_peers_are_dropped_and_the_game_goes_on(self):
        self.serve()
        good = self.join()
        cases = [
            (frame(b""), "a frame's header is wrong"),
            (b"\xff\xff\0", "a frame's header is wrong"),
            (frame(b"\4", 4), "a frame's header is wrong"),
            (frames(b"\x63"), "a message was not expected"),
            (frames(wire.state(1)), "a message was not expected"),
            (frames(request(1, "Echo")[:4]), "the message ends too soon"),
            (frame(bytes(PIECE), MORE) * 5, "a message is too large"),
            (frames(request(1, "Echo", block(bytes(16379)))), "a message is too large"),
            (frames(bytes([PING])) * 3000, "too much was sent too fast"),
            (frames(request(1, "Unheard", bytes(16000))) * 100, "too much was sent too fast"),
        ]
        bomb, damaged = frame(zlib.compress(bytes(3000000), 9), COMPRESSED), frame(b"x", COMPRESSED)
        if self.target == "modern":
            cases.append((bomb, "a compressed piece is too large"))
            cases.append((damaged, "a compressed piece is damaged"))
        else:
            cases.append((bomb, "a compressed piece was not expected"))
        for data, reason in cases:
            bad = self.join(compresses=True)
            bad.send_raw(data)
            self.assertEqual(self.server.expect("left"), f"left {bad.id} {reason}")
        bad = self.join()
        bad.send_datagram(bytes([PING]), MORE)
        self.assert_dropped(bad, "a datagram's header is wrong")
        cut_short = self.join()
        cut_short.send_raw(frames(request(1, "Order", block(b"stop")))[:-1])
        cut_short.close()
        self.server.expect(f"left {cut_short.id} the connection was lost")
        good.echo(bytes(16378))
        self.stop(good)

    def test_noise_leaves_nothing_behind(self):
        self.serve("--stats")
        good, noisy = self.join(), self.join()
        noise = random.Random(2)
        names = ["Echo", "Guarded", "Pick", "Aim", "Befriend", "Unheard"]
        for _ in range(20):
            for _ in range(40):
                fields = noise.randbytes(noise.randrange(6))
                noisy.ask(noise.choice(names), fields)
                noisy.datagrams.sendto(noise.randbytes(noise.randrange(1400)), noisy.other_end)
            noisy.ask("Unchecked")
            noisy.expect(REFUSED, type_id("Unchecked"))
        good.echo()
        lines = self.stop(good)
        self.assertEqual([line for line in lines if line.startswith("left")], [])
        self.assertLess(json.loads(lines[-1])["peak_structures"], 1500)

    def test_a_peer_that_stops_reading_is_dropped(self):
        self.serve()
        good, deaf = self.join(), self.connect(is_narrow=True).join()
        for _ in range(1000):  # 16 MB, which no system buffers
            good.ask("Order", block(b"shout"))
            good.expect(APPLIED, 0)
            if (DESTROY, deaf.avatar) in [record[1:] for record in good.history]:
                break
        self.assertEqual(self.server.expect("left"), f"left {deaf.id} the connection was lost")
        good.echo()
        self.stop(good)

    def test_a_silent_peer_times_out(self):
        self.serve(timeout=0.3)
        stranger, greeter = self.connect(), self.connect()
        greeter.send(wire.hello())
        self.assertEqual((stranger.last_words(), greeter.last_words()), ("timed out", "timed out"))


class Modern(Classic):
    target = "modern"


if __name__ == "__main__":
    unittest.main()
