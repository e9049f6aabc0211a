"""The numbers of the wire format, which docs/networking.md describes."""

MAGIC = 0x4C4D4750  # "PGML"
VERSION = 1

# The first byte of a message.
HELLO = 1
WELCOME = 2
CLOSE = 3
PING = 4
REQUEST = 5
STATE = 6

# The first byte of a record in a STATE message.
SPAWN = 1
VALUE = 2
AVATAR = 3
APPLIED = 4
REFUSED = 5
DESTROY = 6

# The flags of a frame or a datagram.
MORE = 1
COMPRESSED = 2

FRAME_HEADER = 3
DATAGRAM_HEADER = 5

# The engine cannot limit what it decompresses, and zlib expands up to 1,032 times. So each piece
# of a message is compressed apart.
LARGEST_PIECE = 4096

# With its headers, it fits the smallest packet that IPv6 and most tunnels carry whole.
LARGEST_DATAGRAM_MESSAGE = 1200

LARGEST_UNCOMPRESSED = 64
LARGEST_STATE = 4194304

# A REQUEST's first byte and its counter.
REQUEST_OVERHEAD = 9
