"""Multiplayer: typed requests that a server checks, and attributes that it keeps alike everywhere.

Unlike the rest of `gm`, this package is compiled into the game. Under CPython it can define,
encode and decode requests, but has no sockets.
"""

from ._definitions import decode, encode
from ._markers import register, replicated, request
from ._peers import Limits, Peer
from ._session import Driver, close, connect, is_ready, is_server, kick, me, peers, send, serve
from ._wire import ProtocolError, Reader, Writer, signature

__all__ = [
    "Driver",
    "Limits",
    "Peer",
    "ProtocolError",
    "Reader",
    "Writer",
    "close",
    "connect",
    "decode",
    "encode",
    "is_ready",
    "is_server",
    "kick",
    "me",
    "peers",
    "register",
    "replicated",
    "request",
    "send",
    "serve",
    "signature",
]
