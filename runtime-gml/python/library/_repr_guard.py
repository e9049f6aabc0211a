"""Keeps the `repr` of a dataclass that contains itself from going on for ever."""

from typing import cast

from core.intrinsics import catches, special
from core.list_natives import list_delete_range
from core.natives import same_record
from core.sequences import open_containers

__pygml_typed__ = True


def guarded_repr(owner: object) -> str:
    for container in open_containers:
        if same_record(container, owner):
            return "..."
    depth = len(open_containers)
    open_containers.append(owner)
    if catches():
        try:
            return cast(str, special(owner, "__pygml_text__"))
        finally:
            list_delete_range(open_containers, depth, len(open_containers))
    text = cast(str, special(owner, "__pygml_text__"))
    list_delete_range(open_containers, depth, depth + 1)
    return text
