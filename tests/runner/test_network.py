"""Games on real sockets, all on loopback, with Python's sockets as the other end."""

import socket
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from harness import COMMAND, TARGETS
from projects import WRITERS

HOME = "127.0.0.1"
FAST = {"classic": "room_speed = 500;", "modern": "game_set_speed(500, gamespeed_fps);"}

# Says what each event is, sends the data back, and ends at a client's "q".
ECHO = """
    var kind = async_load[? "type"], from = async_load[? "id"];
    if (kind == network_type_data) {
        var data = async_load[? "buffer"];
        network_send_raw(from, data, async_load[? "size"]);
        if (buffer_peek(data, 0, buffer_u8) == ord("q")) game_end();
    } else {
        var word = "left ";
        if (kind == network_type_connect) word = "joined ";
        say(word + string(async_load[? "socket"]) + " at " + string(from) + " from "
            + async_load[? "ip"] + ":" + string(async_load[? "port"]));
    }"""

# The game sends itself 200 numbered datagrams.
DATAGRAMS = {
    "Create_0": """
        link = network_create_socket_ext(network_socket_udp, PORT); alarm[0] = 20;
        var data = buffer_create(1, buffer_fixed, 1);
        for (var i = 0; i < 200; i++) {
            buffer_poke(data, 0, buffer_u8, i);
            network_send_udp_raw(link, "localhost", PORT, data, 1);
        }""",
    "Other_68": 'say(buffer_read(async_load[? "buffer"], buffer_u8));',
    "Alarm_0": "game_end();",
}


def free_port(kind=socket.SOCK_STREAM, host=HOME):
    with socket.socket(type=kind) as probe:
        probe.bind((host, 0))
        return probe.getsockname()[1]


class Network(unittest.TestCase):
    target = TARGETS[0]

    def start(self, events, port, *options):
        """One instance with those events, in which PORT stands for the port."""
        events = {name: code.replace("PORT", str(port)) for name, code in events.items()}
        events["Create_0"] = FAST[self.target] + events["Create_0"]
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        rooms = {"First": {"instances": [("Peer", 0, 0, "")]}}
        project = WRITERS[self.target](folder, {"Peer": events}, rooms)
        command = [*COMMAND, "run", project, "--frames", "10000", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        game = self.enterContext(subprocess.Popen(command, encoding="utf-8", **pipes))
        self.addCleanup(game.kill)
        deadline = threading.Timer(60, game.kill)
        deadline.start()
        self.addCleanup(deadline.cancel)
        return game

    def finish(self, game, status=0):
        lines, self.errors = game.stdout.read().splitlines(), game.stderr.read()
        self.assertEqual(game.wait(), status, self.errors)
        return lines

    def serve(self, event, *options, places=2, host=HOME):
        self.address = (host, free_port(host=host))
        create = f"say(network_create_server_raw(network_socket_tcp, PORT, {places}));"
        game = self.start({"Create_0": create, "Other_68": event}, self.address[1], *options)
        self.assertEqual(game.stdout.readline(), "0\n")
        return game

    def join(self):
        return self.enterContext(socket.create_connection(self.address, timeout=30))

    def listen(self):
        server = self.enterContext(socket.create_server((HOME, 0)))
        server.settimeout(30)
        return server, server.getsockname()[1]

    def test_a_server_hears_of_clients_and_turns_away_those_too_many(self):
        game = self.serve(ECHO, places=1)
        first = self.join()
        who = f"1 at 0 from {HOME}:{first.getsockname()[1]}\n"
        self.assertEqual(game.stdout.readline(), "joined " + who)
        self.assertEqual(self.join().recv(9), b"")
        first.sendall(b"a\0b")
        self.assertEqual(first.recv(9), b"a\0b")
        first.close()
        self.assertEqual(game.stdout.readline(), "left " + who)
        self.join().sendall(b"q")
        self.assertRegex(self.finish(game)[0], "^joined 1 ")

    def test_a_server_listens_on_the_address_given(self):
        game = self.serve(ECHO, "--listen", "127.0.0.2", host="127.0.0.2")
        self.join().sendall(b"q")
        self.assertEqual(len(self.finish(game)), 1)

    def test_split_reads_keep_every_byte(self):
        event = ECHO + 'if (kind == network_type_data) say(async_load[? "size"]);'
        game = self.serve(event, "--net-split", "100")
        client, text = self.join(), bytes(range(100)) * 5
        client.sendall(text)
        with client.makefile("rb") as echo:
            self.assertEqual(echo.read(len(text)), text)
        client.sendall(b"q")
        sizes = [int(line) for line in self.finish(game)[1:]]
        self.assertEqual(sum(sizes), len(text) + 1)
        self.assertGreater(len(sizes), 3)

    def test_the_map_and_the_buffer_end_with_the_event(self):
        events = DATAGRAMS | {
            "Other_68": 'data = async_load[? "buffer"]; entries = async_load;',
            "Alarm_0": """say(buffer_exists(data)); say(ds_exists(entries, ds_type_map));
                say(async_load); game_end();""",
        }
        game = self.start(events, free_port(socket.SOCK_DGRAM))
        self.assertEqual(self.finish(game), ["0", "0", "-1"])

    def test_an_event_may_destroy_its_socket(self):
        event = 'if (async_load[? "type"] == network_type_data) '
        event += '{ say("data"); network_destroy(0); game_end(); }'
        game = self.serve(event, "--net-split", "100")
        self.join().sendall(b"x" * 100)
        self.assertEqual(self.finish(game), ["data"])

    def test_a_client_hears_nothing_when_its_server_goes(self):
        server, port = self.listen()
        events = {
            "Create_0": """link = network_create_socket(network_socket_tcp);
                data = buffer_create(1, buffer_fixed, 1);
                say(network_send_raw(link, data, 1));
                say(network_connect_raw(link, "127.0.0.1", PORT));""",
            "Other_68": 'say(buffer_read(async_load[? "buffer"], buffer_string));',
            "Step_0": "if (network_send_raw(link, data, 0) < 0) game_end();",
        }
        game = self.start(events, port)
        with server.accept()[0] as link:
            link.sendall("héllo\0".encode())
        self.assertEqual(self.finish(game), ["-1", "0", "héllo"])

    def test_connecting_without_waiting_and_trying_again(self):
        _, port = self.listen()
        shut = self.enterContext(socket.socket())  # bound, so that nobody else can listen there
        shut.bind((HOME, 0))
        events = {
            "Create_0": f"""link = network_create_socket(network_socket_tcp);
                say(network_connect_raw(link, "localhost", {shut.getsockname()[1]}));
                network_set_config(network_config_use_non_blocking_socket, 1);
                say(network_connect_raw(link, "localhost", {shut.getsockname()[1]}));""",
            "Other_68": """say(async_load[? "type"] == network_type_non_blocking_connect);
                say(async_load[? "succeeded"]);
                if (async_load[? "succeeded"]) game_end();
                else network_connect_raw(link, "localhost", PORT);""",
        }
        self.assertEqual(self.finish(self.start(events, port)), ["-1", "0", "1", "0", "1", "1"])

    def test_a_port_in_use(self):
        create = "say(network_create_server_raw(network_socket_tcp, PORT, 1)); game_end();"
        self.assertEqual(self.finish(self.start({"Create_0": create}, self.listen()[1])), ["-1"])

    def test_a_datagram_names_its_sender(self):
        peer = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        peer.bind((HOME, 0))
        peer.settimeout(30)
        events = {
            "Create_0": "say(network_create_server_raw(network_socket_udp, PORT, 4));",
            "Other_68": """network_send_udp_raw(async_load[? "id"], async_load[? "ip"],
                async_load[? "port"], async_load[? "buffer"], async_load[? "size"]);
                say(ds_map_exists(async_load, "server")); game_end();""",
        }
        port = free_port(socket.SOCK_DGRAM)
        game = self.start(events, port)
        self.assertEqual(game.stdout.readline(), "0\n")
        peer.sendto(b"z" * 9000, (HOME, port))
        self.assertEqual(peer.recvfrom(10000), (b"z" * 9000, (HOME, port)))
        self.assertEqual(self.finish(game), ["1" if self.target == "modern" else "0"])

    def test_loss_and_reordering_follow_the_seed(self):
        def received(*options):
            game = self.start(DATAGRAMS, free_port(socket.SOCK_DGRAM), *options)
            return [int(line) for line in self.finish(game)]

        self.assertEqual(received(), list(range(200)))
        lossy = received("--net-loss", "25", "--net-seed", "7")
        self.assertEqual(lossy, sorted(lossy))
        self.assertAlmostEqual(len(lossy), 150, delta=20)
        self.assertNotEqual(received("--net-loss", "25", "--net-seed", "8"), lossy)
        shuffled = received("--net-loss", "25", "--net-reorder", "50", "--net-seed", "7")
        self.assertNotEqual(shuffled, lossy)
        self.assertEqual(sorted(shuffled), lossy)

    def test_a_game_on_loopback_takes_no_other_host(self):
        self.finish(self.start({"Create_0": 'network_resolve("");'}, 0), status=4)
        self.assertIn("is not an IPv4 loopback address", self.errors)

    def test_the_framed_functions_are_missing_by_name(self):
        create = "network_create_server(network_socket_tcp, 0, 1);"
        self.finish(self.start({"Create_0": create}, 0), status=4)
        self.assertIn("lacks the built-in function `network_create_server`", self.errors)


class ModernNetwork(Network):
    target = TARGETS[1]


if __name__ == "__main__":
    unittest.main()
