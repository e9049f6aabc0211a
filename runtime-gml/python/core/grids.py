"""`Grid`, a two-dimensional array over a ds_grid, and `ds_handle`."""

# mypy: disable-error-code="empty-body"
from typing import Any, Generic, cast

from .conversions import as_index, type_name, unwrap
from .dicts import Dict
from .intrinsics import T, builtin, is_classic, is_exact, is_primitive, native, opaque
from .natives import GridStore, expose_handle, grid_store_new, record_handle


@native("ds_grid_get($0, $1, $2)", effect="reads")
def grid_get(handle: int, x: int, y: int) -> Any: ...


@native("ds_grid_set($0, $1, $2, $3)")
def grid_set(handle: int, x: int, y: int, value: Any) -> None: ...


@native("ds_grid_clear($0, $1)")
def grid_clear(handle: int, value: Any) -> None: ...


@builtin("Grid", cyclic=True)
class Grid(Generic[T]):
    store: GridStore
    columns: int
    rows: int

    @opaque
    def __init__(self, width: int, height: int, fill: T = 0) -> None:  # type: ignore[assignment]
        if width < 1 or height < 1:
            raise ValueError("a Grid's width and height must be at least 1")
        self.store = grid_store_new(width, height)
        self.columns = width
        self.rows = height
        expose_handle(self, record_handle(self.store))
        grid_clear(record_handle(self), fill)

    @property
    def width(self) -> int:
        return self.columns

    @property
    def height(self) -> int:
        return self.rows

    @opaque
    def fill(self, value: T, /) -> None:
        grid_clear(record_handle(self), value)

    @opaque
    def _get(self, x: int, y: int) -> T:
        if x < 0 or y < 0 or x >= self.columns or y >= self.rows:
            raise IndexError("Grid index out of range")
        return grid_get(record_handle(self), x, y)

    @opaque
    def _set(self, x: int, y: int, value: T) -> None:
        if x < 0 or y < 0 or x >= self.columns or y >= self.rows:
            raise IndexError("Grid assignment index out of range")
        grid_set(record_handle(self), x, y, value)

    @opaque
    def __getitem__(self, place: object, /) -> T:
        pair = grid_place(place)
        return self._get(as_index(pair[0]), as_index(pair[1]))

    @opaque
    def __setitem__(self, place: object, value: T, /) -> None:
        pair = grid_place(place)
        self._set(as_index(pair[0]), as_index(pair[1]), value)

    __iter__ = None

    def __repr__(self) -> str:
        return "Grid(" + str(self.columns) + ", " + str(self.rows) + ")"


def grid_place(place: object) -> tuple[Any, ...]:
    pair = unwrap(place)
    if not is_exact(pair, tuple) or len(cast(tuple[Any, ...], pair)) != 2:
        raise TypeError("a Grid takes two indices, as in grid[x, y]")
    return cast(tuple[Any, ...], pair)


@builtin("ds_handle")
def ds_handle(value: Any, /) -> int:
    if is_primitive(value, Grid):
        return record_handle(value)
    if is_classic() and (is_exact(value, list) or is_primitive(value, Dict)):
        return record_handle(value)
    wanted = "a list, a dict or a Grid" if is_classic() else "a Grid"
    remedy = "" if is_classic() else "; a list is a GML array already, so pass it as it is"
    raise TypeError("ds_handle() takes " + wanted + ", not " + type_name(value) + remedy)
