"""What `match` asks of a subject whose class the compiler does not know.

A library class counts as a sequence or a mapping by having a method `__pygml_sequence__` or
`__pygml_mapping__`, which is never called.
"""

from typing import Any, cast

from .attributes import find_attribute
from .class_members import lookup_member
from .class_objects import Type
from .conversions import type_name
from .exceptions import raise_type_error
from .intrinsics import MISSING, has_special, is_exact
from .natives import same

SELF_MATCHING_CLASSES = " bool bytearray bytes dict float frozenset int list set str tuple "


def match_sequence(subject: Any) -> list[Any] | None:
    if is_exact(subject, list):
        return cast(list[Any], subject)
    if isinstance(subject, tuple) or isinstance(subject, list) or is_exact(subject, range):
        return list(subject)
    return list(subject) if has_special(subject, "__pygml_sequence__") else None


def match_mapping(subject: Any) -> bool:
    return isinstance(subject, dict) or has_special(subject, "__pygml_mapping__")


def match_key(subject: Any, key: Any) -> Any:
    if is_exact(subject, dict):
        mapping = cast(dict[Any, Any], subject)
        return mapping[key] if key in mapping else MISSING
    absent = object()
    found = subject.get(key, absent)
    return MISSING if same(found, absent) else found


def match_rest(subject: Any, keys: tuple[Any, ...]) -> dict[Any, Any]:
    rest: dict[Any, Any] = {}
    for key in subject:
        if key not in keys:
            rest[key] = subject[key]
    return rest


def match_positional(subject: Any, cls: Type, index: int, count: int) -> Any:
    names = MISSING if cls.is_primitive else lookup_member(cls, "__match_args__")
    if names is MISSING:
        is_whole = " " + cls.layout.name + " " in SELF_MATCHING_CLASSES
        check_pattern_count(cls, 1 if is_whole else 0, count)
        return subject
    if not is_exact(names, tuple):
        raise_type_error(
            cls.name + ".__match_args__ must be a tuple (got " + type_name(names) + ")"
        )
    check_pattern_count(cls, len(names), count)
    name = cast(tuple[Any, ...], names)[index]
    if not is_exact(name, str):
        raise_type_error("__match_args__ elements must be strings (got " + type_name(name) + ")")
    return find_attribute(subject, name)


def check_pattern_count(cls: Type, allowed: int, count: int) -> None:
    if count > allowed:
        accepts = str(allowed) + " positional sub-pattern" + ("" if allowed == 1 else "s")
        raise_type_error(cls.name + "() accepts " + accepts + " (" + str(count) + " given)")
