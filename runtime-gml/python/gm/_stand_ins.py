"""What takes the place of the engine's names under CPython. None of them makes up an answer."""

from typing import NoReturn


class EngineError(RuntimeError):
    """Something that only GameMaker can do was asked of CPython."""


class StandIn:
    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return f"gm.{self._name}"

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        name = self._name.partition(".")[0]
        raise EngineError(
            f"`{self._name}` needs GameMaker; in a test, supply it: "
            f"`with gm.testing.mock({name}=...):`"
        )


class Function(StandIn):
    __call__ = StandIn._refuse


class Constant(StandIn):
    """An asset, or a constant of unknown value: it can be passed on, and equals only itself."""

    __bool__ = __int__ = __float__ = __index__ = __neg__ = __abs__ = StandIn._refuse
    __lt__ = __le__ = __gt__ = __ge__ = __getitem__ = __setitem__ = __call__ = StandIn._refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = StandIn._refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = StandIn._refuse
    __pow__ = __rpow__ = __and__ = __rand__ = __or__ = __ror__ = StandIn._refuse

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Variable | int | float | str):
            self._refuse()
        return self is other

    __hash__ = StandIn.__hash__


class Variable(Constant):
    """A value that changes as the game runs, such as `mouse_x`: it cannot even be compared."""

    def __eq__(self, other: object) -> bool:
        self._refuse()

    def __format__(self, specification: str) -> str:
        self._refuse()

    __hash__ = StandIn.__hash__
