"""None, NotImplemented and Ellipsis."""

from typing import Any

from .intrinsics import builtin


@builtin("NoneType", hidden=True, id=0)
class NoneType:
    @staticmethod
    def _create() -> None:
        return None

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "None"

    def __hash__(self) -> int:
        return 4238894112


@builtin("NotImplementedType", hidden=True)
class NotImplementedType:
    def __repr__(self) -> str:
        return "NotImplemented"


@builtin("ellipsis", hidden=True)
class EllipsisType:
    def __repr__(self) -> str:
        return "Ellipsis"


NOT_IMPLEMENTED: Any = NotImplementedType()
ELLIPSIS: Any = EllipsisType()
