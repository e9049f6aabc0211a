"""Games as processes. Every wait is for an event, with a limit far beyond any honest delay."""

import os
import queue
import socket
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures" / "net"
PROGRAM = os.environ.get("PYGML_PROGRAM", str(ROOT / "build" / "pygml"))
TARGETS = ["classic", "modern"]
HOME = "127.0.0.1"
PATIENCE = 120


def bind_pair():
    """A TCP and a UDP socket on one free port."""
    while True:
        stream, datagrams = socket.socket(), socket.socket(type=socket.SOCK_DGRAM)
        stream.bind((HOME, 0))
        try:
            datagrams.bind(stream.getsockname())
            return stream, datagrams
        except OSError:
            stream.close()
            datagrams.close()


class Game:
    def __init__(self, path, target, port, *options, timeout=10 * PATIENCE):
        self.port = port
        self.lines = []
        self._folder = tempfile.TemporaryDirectory()
        Path(self._folder.name, "game.ini").write_text(f"[net]\nport={port}\ntimeout={timeout}\n")
        command = [PROGRAM, "run", FIXTURES / path, "--target", target, "--frames", "36000"]
        self._process = subprocess.Popen(
            [*command, "--save-folder", self._folder.name, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._arrivals = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self._process.stdout:
            self.lines.append(line.rstrip("\n"))
            self._arrivals.put(self.lines[-1])
        self._arrivals.put(None)

    def expect(self, *starts):
        """The next line that has one of these starts."""
        while True:
            try:
                line = self._arrivals.get(timeout=PATIENCE)
            except queue.Empty:
                line = None
            if line is None:
                raise AssertionError(f"no line starts with {starts}:\n" + "\n".join(self.lines))
            if line.startswith(starts):
                return line

    def finish(self):
        """All that it printed, once it has ended well."""
        self._reader.join(PATIENCE)
        if self._reader.is_alive() or self._process.wait() != 0:
            raise AssertionError("the game did not end well:\n" + "\n".join(self.lines))
        return self.lines

    def close(self):
        self._process.kill()
        self._process.wait()
        self._reader.join()
        self._process.stdout.close()
        self._folder.cleanup()


class NetTest(unittest.TestCase):
    maxDiff = None

    def start(self, *arguments, **options):
        game = Game(*arguments, **options)
        self.addCleanup(game.close)
        return game

    def start_server(self, path, target, *options, **settings):
        """Another program may take a free port before the server does, so this tries again."""
        for _ in range(10):
            stream, datagrams = bind_pair()
            with stream, datagrams:
                port = stream.getsockname()[1]
            server = self.start(path, target, port, *options, **settings)
            if server.expect("listening", "OSError: cannot listen") == "listening":
                return server
        self.fail("the server could listen on no port")
