"""Who is connected, and how much they may ask."""

from typing import Any

from ._instances import exists, require_replicated


class Peer:
    """A player's game. The server numbers its clients from 1, and is itself 0."""

    def __init__(self, id: int, address: str = "") -> None:
        self.id = id
        self.address = address
        self._avatar: Any = None

    @property
    def avatar(self) -> Any:
        """The replicated instance that this peer plays. None until set, and once it is gone."""
        return self._avatar if exists(self._avatar) else None

    @avatar.setter
    def avatar(self, instance: Any) -> None:
        if exists(instance):
            require_replicated(instance)
        self._avatar = instance

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Peer) and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"Peer({self.id})"


class Limits:
    """What one client may send, and for how many seconds either end may be silent."""

    def __init__(
        self,
        *,
        request_bytes: int = 16384,
        messages_per_second: int = 200,
        bytes_per_second: int = 32768,
        timeout: float = 10.0,
    ) -> None:
        self.request_bytes = request_bytes
        self.messages_per_second = messages_per_second
        self.bytes_per_second = bytes_per_second
        self.timeout = timeout
