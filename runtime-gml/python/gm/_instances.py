"""The engine's functions that need only to know which instances there are."""

import sys
from types import FrameType

from gm._objects import INSTANCES, GameObject
from gm._stand_ins import EngineError

Subject = GameObject | type[GameObject] | None

DYING: list[GameObject] = []


def matching(subject: Subject) -> list[GameObject]:
    if isinstance(subject, type):
        return subject.all()
    return [instance for instance in INSTANCES if instance is subject]


def calling_instance() -> GameObject:
    """The `self` of the innermost method of an object."""
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        instance = frame.f_locals.get("self")
        if isinstance(instance, GameObject):
            return instance
        frame = frame.f_back
    raise EngineError("`instance_destroy()` is outside any method; give it the instance")


def forget(instance: GameObject) -> None:
    """Takes an instance out of `all()`, and runs none of its events."""
    INSTANCES[:] = [other for other in INSTANCES if other is not instance]


def instance_exists(subject: Subject, /) -> bool:
    return len(matching(subject)) > 0


def instance_number(subject: Subject, /) -> int:
    return len(matching(subject))


def instance_find(subject: Subject, index: int, /) -> GameObject | None:
    found = matching(subject)
    return found[index] if 0 <= index < len(found) else None


def instance_destroy(*arguments: Subject | bool) -> None:
    subject = arguments[0] if arguments else calling_instance()
    if isinstance(subject, bool):
        raise TypeError("instance_destroy() takes an instance or an object first")
    for instance in matching(subject):
        if any(other is instance for other in DYING):
            continue
        DYING.append(instance)
        try:
            if len(arguments) < 2 or arguments[1]:
                instance.destroy()
            instance.clean_up()
        finally:
            DYING.pop()
            forget(instance)
