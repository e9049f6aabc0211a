"""Checks that turn a tagged value into a value of a known type, or raise TypeError."""

from typing import Any, NoReturn, cast

from .class_objects import (
    FIRST_DYNAMIC_ID,
    FREED_ID,
    class_name,
    complain_of_freed_value,
    is_subclass_id,
)
from .exceptions import raise_type_error
from .functions import apparent_class_id
from .instances import wrapped_value
from .integers import integer_value, is_integer_value
from .intrinsics import (
    MISSING,
    Number,
    has_dynamic_classes,
    has_special,
    has_text_enums,
    is_classic,
    is_exact,
    may_define,
    native,
    seldom,
    special,
)
from .natives import (
    bare_float,
    bare_number,
    is_bare_bool,
    is_bare_number,
    is_bare_string,
    is_int,
    list_size,
    tuple_size,
    type_id,
    unbox_bool,
    unbox_number,
    untagged_number,
)
from .singletons import NotImplementedType


@native(classic="_py_is_nonzero($0)", modern="(sign($0) != 0)", effect="none")
def is_nonzero(number: Number) -> bool:
    """Exact, where a comparison would use the epsilon."""
    ...


@seldom
def type_name(value: object) -> str:
    if is_classic() and type_id(value) == FREED_ID:
        complain_of_freed_value()
    return class_name(type_id(value))


def declined(result: object) -> bool:
    """Whether a special method was absent, or gave NotImplemented."""
    return result is MISSING or is_exact(result, NotImplementedType)


def unwrap(value: Any) -> Any:
    """The int, float, str, list or tuple inside a subclass's instance or an enum's member."""
    if has_dynamic_classes() and type_id(value) >= FIRST_DYNAMIC_ID:
        value = wrapped_value(value)
    if has_text_enums() and has_special(value, "__pygml_str__"):
        return special(value, "__pygml_str__")
    return value


def raise_expected(wanted: str, value: object) -> NoReturn:
    raise_type_error("expected " + wanted + ", not " + type_name(value))


def truth(value: object) -> bool:
    if is_bare_number(value):
        return is_nonzero(bare_number(value))
    if not is_classic() and is_bare_bool(value):
        return unbox_bool(value)
    id = type_id(value)
    if is_classic() and id == 1:
        return unbox_bool(value)
    if id == 0:
        return False
    if id == 4:
        return cast(str, value) != ""
    if id == 5:
        return list_size(cast(list[Any], value)) > 0
    if id == 6:
        return tuple_size(cast(tuple[Any, ...], value)) > 0
    if id <= 3:
        return is_nonzero(unbox_number(value))
    return record_truth(value)


def record_truth(value: object) -> bool:
    result = special(value, "__bool__")
    if result is not MISSING:
        return checked_truth(result)
    result = special(value, "__len__")
    if result is MISSING:
        return True
    return checked_length(as_index(result)) > 0


def checked_truth(result: object) -> bool:
    if not is_exact(result, bool):
        raise_type_error("__bool__ should return bool, returned " + type_name(result))
    return unbox_bool(result)


def checked_length(length: int) -> int:
    if length < 0:
        raise ValueError("__len__() should return >= 0")
    return length


def is_index(value: object) -> bool:
    id = type_id(value)
    return id == 2 or id == 1 or (may_define("__index__") and has_special(value, "__index__"))


def as_index(value: object) -> int:
    return cast(int, value) if is_int(value) else converted_index(value)


@seldom
def converted_index(value: object) -> int:
    if is_exact(value, bool):
        return cast(int, unbox_number(value))
    if not may_define("__index__") or not has_special(value, "__index__"):
        raise_type_error("'" + type_name(value) + "' object cannot be interpreted as an integer")
    result = value if is_integer_value(value) else special(value, "__index__")
    if not is_integer_value(result):
        raise_type_error("__index__ returned non-int (type " + type_name(result) + ")")
    return integer_value(result)


def number_as_index(number: Number) -> int:
    if not is_int(untagged_number(number)):
        raise_type_error("'float' object cannot be interpreted as an integer")
    return cast(int, number)


def is_real_number(value: object) -> bool:
    """An int, a float or a bool, or an instance of a subclass: what a float's operators take."""
    id = type_id(unwrap(value))
    return id >= 1 and id <= 3


def as_float(value: object) -> float:
    if is_bare_number(value):
        return bare_float(value)
    id = type_id(value)
    if id >= 1 and id <= 3:
        return unbox_number(value)
    if has_dynamic_classes() and is_exact(unwrap(value), float):
        return unbox_number(unwrap(value))
    result = special(value, "__float__") if may_define("__float__") else MISSING
    if result is MISSING:
        if not may_define("__index__") or not is_index(value):
            raise_type_error("must be real number, not " + type_name(value))
        return as_index(value)
    return returned_float(value, result)


def returned_float(value: object, result: object) -> float:
    if type_id(unwrap(result)) != 3:
        owner = type_name(value)
        raise_type_error(owner + ".__float__ returned non-float (type " + type_name(result) + ")")
    return unbox_number(unwrap(result))


def as_str(value: object) -> str:
    plain = unwrap(value)
    if not is_bare_string(plain):
        raise_type_error("must be str, not " + type_name(value))
    return cast(str, plain)


def as_list(value: Any) -> list[Any]:
    plain = unwrap(value)
    if type_id(plain) != 5:
        raise_expected("list", value)
    return cast(list[Any], plain)


def plain_tuple(value: Any) -> Any:
    """The tuple inside a named tuple or an instance of a subclass; else as `unwrap`."""
    inner = special(value, "__pygml_tuple__")
    return unwrap(value) if inner is MISSING else inner


def as_tuple(value: Any) -> tuple[Any, ...]:
    plain = plain_tuple(value)
    if type_id(plain) != 6:
        raise_expected("tuple", value)
    return cast(tuple[Any, ...], plain)


def is_instance(value: object, id: int) -> bool:
    own = apparent_class_id(value)
    return own == id or is_subclass_id(own, id)


def as_instance(value: Any, id: int) -> Any:
    if not is_instance(value, id):
        raise_expected(class_name(id), value)
    return value


# The `*args` of a built-in that is called as a value.


def as_indices(values: tuple[Any, ...]) -> tuple[int, ...]:
    return tuple([as_index(value) for value in values])


def as_floats(values: tuple[Any, ...]) -> tuple[float, ...]:
    return tuple([as_float(value) for value in values])


def as_strings(values: tuple[Any, ...]) -> tuple[str, ...]:
    return tuple([as_str(value) for value in values])
