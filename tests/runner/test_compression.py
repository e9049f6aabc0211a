"""buffer_compress and buffer_decompress, against Python's zlib."""

import base64
import random
import tempfile
import unittest
import zlib
from pathlib import Path

from harness import run

SCRIPT = """
function show(buffer) {
    if (!buffer_exists(buffer)) show_debug_message("-");
    else show_debug_message("=" + buffer_base64_encode(buffer, 0, -1));
}
function pack(text) { show(buffer_compress(buffer_base64_decode(text), 0, -1)); }
function unpack(text) { show(buffer_decompress(buffer_base64_decode(text))); }
"""
NOISE = random.Random(1).randbytes(40000)
TEXT = Path(__file__).read_bytes()
SAMPLES = [b"", b"a", b"ab" * 700, bytes(70000), NOISE * 2, NOISE[:32768] * 2, TEXT]
SAMPLES += [NOISE[:size] * 2 for size in range(1, 300, 7)]


def apply(function, inputs):
    """None stands for a failure."""
    calls = "".join(f'{function}("{base64.b64encode(data).decode()}");\n' for data in inputs)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "main.gml")
        path.write_text(SCRIPT + calls)
        result = run(path, "--target", "modern")
    assert result.returncode == 0, result.stderr
    return [None if line == "-" else base64.b64decode(line[1:]) for line in result.stdout.split()]


def decompress(data):
    try:
        return zlib.decompress(data)
    except zlib.error:
        return None


class Compression(unittest.TestCase):
    def test_zlib_reads_what_is_written(self):
        packed = apply("pack", SAMPLES)
        self.assertEqual([zlib.decompress(data) for data in packed], SAMPLES)
        self.assertLess(len(packed[SAMPLES.index(TEXT)]), len(TEXT) * 0.6)

    def test_every_kind_of_block_is_read(self):
        for level in (0, 1, 9):
            packed = [zlib.compress(data, level) for data in SAMPLES]
            self.assertEqual(apply("unpack", packed), SAMPLES)

    def test_damage_is_refused_as_zlib_refuses_it(self):
        damaged = []
        for whole in (zlib.compress(TEXT[:600]), zlib.compress(b"abcabc"), zlib.compress(b"a", 0)):
            for at in range(len(whole)):
                damaged.append(whole[:at])
                for bit in range(8):
                    damaged.append(whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :])
        self.assertEqual(apply("unpack", damaged), [decompress(data) for data in damaged])


if __name__ == "__main__":
    unittest.main()
