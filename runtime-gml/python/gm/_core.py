"""The names that pygml adds to the engine's, apart from `GameObject`."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, Generic, TypeVar, overload

from gm._stand_ins import EngineError

__all__ = [
    "Grid",
    "collision",
    "ds_handle",
    "event",
    "export",
    "globals",
    "gml",
    "key_down",
    "key_pressed",
    "key_released",
    "mouse",
]

Definition = TypeVar("Definition", bound=Callable[..., Any])
Cell = TypeVar("Cell")

globals = SimpleNamespace()
"""GML's `global`: `gm.globals.lives` is `global.lives`."""


def _unchanged(definition: Definition) -> Definition:
    return definition


def collision(obj: type | str) -> Callable[[Definition], Definition]:
    """Makes a method the collision event with `obj`. It is given the other instance."""
    return _unchanged


def key_down(key: int | str) -> Callable[[Definition], Definition]:
    """Makes a method the event for each frame in which `key` is held."""
    return _unchanged


def key_pressed(key: int | str) -> Callable[[Definition], Definition]:
    """Makes a method the event for the frame in which `key` goes down."""
    return _unchanged


def key_released(key: int | str) -> Callable[[Definition], Definition]:
    """Makes a method the event for the frame in which `key` comes up."""
    return _unchanged


def mouse(ev_constant: int) -> Callable[[Definition], Definition]:
    """Makes a method a mouse event, such as `ev_left_press`."""
    return _unchanged


def event(type: int, number: int) -> Callable[[Definition], Definition]:
    """Makes a method any event, by GameMaker's numbers: `@event(ev_other, ev_no_more_lives)`."""
    return _unchanged


@overload
def export(name: str, /) -> Callable[[Definition], Definition]: ...
@overload
def export(definition: Definition, /) -> Definition: ...
def export(subject: Any, /) -> Any:
    """Pins the name by which GML knows a function or an object."""
    return _unchanged if isinstance(subject, str) else subject


def gml(text: str) -> Any:
    """Inserts GML as it is."""
    raise EngineError("`gml` needs GameMaker; in a test: `with gm.testing.mock(gml=...):`")


def ds_handle(value: object) -> Any:
    """The index of the `ds_*` structure that holds `value`, for the engine's own functions."""
    raise EngineError(
        "`ds_handle` needs GameMaker; in a test: `with gm.testing.mock(ds_handle=...):`"
    )


class Grid(Generic[Cell]):
    """A `ds_grid`, indexed as `grid[x, y]`."""

    @overload
    def __init__(self: "Grid[Any]", width: int, height: int) -> None: ...
    @overload
    def __init__(self, width: int, height: int, fill: Cell) -> None: ...
    def __init__(self, width: int, height: int, fill: Any = 0) -> None:
        if width < 0 or height < 0:
            raise ValueError("a Grid's width and height cannot be negative")
        self._width = width
        self._height = height
        self.fill(fill)

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    def fill(self, value: Cell) -> None:
        self._cells = [value] * (self._width * self._height)

    def _index(self, place: tuple[int, int]) -> int:
        x, y = place
        if not (0 <= x < self._width and 0 <= y < self._height):
            raise IndexError("Grid index out of range")
        return y * self._width + x

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        return self._cells[self._index(place)]

    def __setitem__(self, place: tuple[int, int], value: Cell) -> None:
        self._cells[self._index(place)] = value
