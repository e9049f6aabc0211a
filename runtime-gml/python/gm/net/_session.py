"""The game's one connection, as server or as client, and the object that keeps it going."""

from collections.abc import Callable

from gm import GameObject, instance_destroy  # type: ignore[attr-defined, unused-ignore]

from ._client import Client
from ._definitions import pack_request
from ._instances import directory
from ._peers import Limits, Peer
from ._server import Server


class Session:
    def __init__(self) -> None:
        self.server: Server | None = None
        self.client: Client | None = None


_session = Session()


class Driver(GameObject):  # type: ignore[misc, unused-ignore]
    """Receives and sends. After `instance_deactivate_all`, activate it again."""

    persistent = True
    visible = False

    def async_networking(self) -> None:
        if _session.server is not None:
            _session.server.handle_event()
        elif _session.client is not None:
            _session.client.handle_event()

    def end_step(self) -> None:
        client = _session.client
        if _session.server is not None:
            _session.server.step()
        elif client is not None:
            client.step()
            if not client.link.is_open:
                _leave(client, True)

    def game_end(self) -> None:
        # Instances may be gone already, which is no news for the clients.
        if _session.server is not None:
            _session.server.close("the server closed")
        elif _session.client is not None:
            _session.client.close("left")
        _session.server = None
        _session.client = None


def _prepare() -> None:
    if _session.server is not None or _session.client is not None:
        raise RuntimeError("the game is already connected; call `net.close()` first")
    if not Driver.all():
        Driver(0, 0)


def _leave(client: Client, tells_game: bool) -> None:
    _session.client = None
    client.close("left")
    replicas = list(directory.instances.values())
    directory.reset(True)
    if tells_game and client.on_close is not None:
        client.on_close(client.link.reason)
    for replica in replicas:
        instance_destroy(replica)


def serve(
    port: int,
    *,
    max_clients: int = 8,
    on_join: Callable[[Peer], object] | None = None,
    on_leave: Callable[[Peer, str], object] | None = None,
    on_refuse: Callable[[Peer, str, str], object] | None = None,
    version: str = "",
    limits: Limits | None = None,
) -> None:
    """Makes this game the server, on that TCP and UDP port. Raises OSError if it is taken."""
    _prepare()
    server = Server(port, max_clients, version, Limits() if limits is None else limits)
    server.on_join = on_join
    server.on_leave = on_leave
    server.on_refuse = on_refuse
    _session.server = server


def connect(
    host: str,
    port: int,
    *,
    on_ready: Callable[[], object] | None = None,
    on_close: Callable[[str], object] | None = None,
    on_refuse: Callable[[str, str], object] | None = None,
    version: str = "",
    timeout: float = 10.0,
) -> None:
    """Joins a server. Raises ConnectionError if nothing answers there."""
    _prepare()
    client = Client(host, port, version, timeout)
    client.on_ready = on_ready
    client.on_close = on_close
    client.on_refuse = on_refuse
    _session.client = client


def send(request: object) -> bool:
    """Asks the server, which may be this game. False if there is none to ask yet."""
    server = _session.server
    client = _session.client
    if server is not None:
        server.submit(server.me, pack_request(request))
    elif client is not None and is_ready():
        client.submit(pack_request(request))
    else:
        return False
    return True


def close(reason: str = "the server closed") -> None:
    """Ends the connection at once, without callbacks. A server tells its clients the reason."""
    server = _session.server
    client = _session.client
    _session.server = None
    if server is not None:
        server.publish()
        server.close(reason)
    elif client is not None:
        _leave(client, False)


def is_server() -> bool:
    return _session.server is not None


def is_ready() -> bool:
    """Whether this game is a server, or a client that has the server's state."""
    client = _session.client
    return is_server() or (client is not None and client.is_ready and client.link.is_open)


def me() -> Peer:
    """This game's own peer. Raises RuntimeError if a server has not welcomed it."""
    if _session.server is not None:
        return _session.server.me
    peer = None if _session.client is None else _session.client.me
    if peer is None:
        raise RuntimeError("the game is not connected; see `net.is_ready()`")
    return peer


def peers() -> list[Peer]:
    """The server's clients, oldest first. Empty in any other game."""
    return [] if _session.server is None else _session.server.peers()


def kick(peer: Peer, reason: str = "kicked") -> None:
    if _session.server is None:
        raise RuntimeError("only the server can kick a peer")
    _session.server.kick(peer, reason)
