"""For loops over `groupby` whose groups are gathered beforehand: see src/expansion/groups.c."""

from core.intrinsics import T, only_moves
from core.iteration import ListStepper

__pygml_typed__ = True


@only_moves
def taken(group: ListStepper[T]) -> list[T]:
    """All the items of an iterator that has not started. It then has none left."""
    group.position = -1
    return group.items
