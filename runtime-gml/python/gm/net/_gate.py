"""The one way by which a request reaches the server's game."""

from typing import Any

from ._definitions import RequestType, request_types
from ._peers import Peer
from ._wire import MissingInstance, ProtocolError, Reader


class Verdict:
    """`refusal` is empty if `request` may be applied."""

    def __init__(self, type_id: int) -> None:
        self.type_id = type_id
        self.kind = request_types.get(type_id)
        self.request: Any = None
        self.refusal = ""


def judge(sender: Peer, data: list[int]) -> Verdict:
    reader = Reader(data)
    verdict = Verdict(reader.read_id())
    kind = verdict.kind
    if kind is None:
        verdict.refusal = "unknown"
        return verdict
    try:
        verdict.refusal = _examine(verdict, kind, sender, reader)
    except MissingInstance:
        verdict.refusal = "no such instance"
    except ProtocolError:
        verdict.refusal = "malformed"
    except Exception as error:
        # The sender chooses the values, so one that a check trips over must not end the game.
        print(f"gm.net: checking {kind.name} raised {error!r}")
        verdict.refusal = "check raised"
    return verdict


def _examine(verdict: Verdict, kind: RequestType, sender: Peer, reader: Reader) -> str:
    allow = kind.allow
    if allow is None:
        return "no check"
    if not allow(sender):
        return "not allowed"
    verdict.request = kind.read(reader)
    return "" if verdict.request.__pygml_check__(sender) else "check failed"
