"""What stands for a key in a table.

A key's *code* is a number or a string that equal keys share and other keys do not. An int is its
own code. Other numbers have a fraction, and the strings that stand for no string start with a mark.
A key with its own `__eq__` has no code; `HashIndex` finds the entry that it equals.
src/lowering/builtins/key_codes.c makes the same codes for keys whose types it knows.
"""

from typing import Any, cast

from .arithmetic import exact_int
from .class_members import has_identity_keys
from .class_objects import FIRST_DYNAMIC_ID, Type, dynamic_classes, id_of_class
from .frozen_sets import FrozenSet
from .hashing import raise_unhashable
from .intrinsics import (
    MISSING,
    Number,
    T,
    has_custom_keys,
    has_dynamic_classes,
    has_own_equality,
    has_special,
    is_classic,
    is_exact,
    is_tagged,
    native,
    seldom,
    special,
    specialised,
)
from .keyed_natives import Code, text_key_code
from .natives import (
    bare_number,
    is_bare_number,
    is_bare_string,
    serial_of,
    tuple_field,
    type_id,
    unbox_number,
)
from .number_natives import (
    INT_LIMIT,
    float_abs,
    is_finite,
    is_not_a_number,
    is_whole,
    round_down,
    unsigned_zero,
    whole_to_int,
)

DIGIT_BASE = 1073741824

# A Unicode noncharacter, which text does not contain. It is kept in a variable, as classic can
# spell it only with `chr`.
CLASSIC_MARK: str = "\ufdd0" + ""

# The shape of a short tuple is 1, followed by one of these for each item, as digits in base 4.
PART_INT = 0
PART_OBJECT = 1
PART_PAIR = 2  # of ints
PART_KIND = 3  # what `__pygml_kind__` gave
SHAPE_OF_PAIR = 16

# A shape is written in front of the digits of its items.
SHAPE_UNIT = 1000000000000


@native("$0", effect="none")
def number_as_code(number: Number) -> Code: ...


@native("string($0)", effect="none")
def whole_text(number: Number) -> str:
    """For a code only: HTML5 gives decimals to a large number."""


# One call measures several numbers, in fewer steps than `abs` takes.


@native("point_distance(0, 0, $0, $1) < $2", effect="none")
def are_both_near(x: int, y: int, distance: int) -> bool: ...


@native("point_distance_3d(0, 0, 0, $0, $1, $2) < $3", effect="none")
def are_all_near(x: int, y: int, z: int, distance: int) -> bool: ...


@native("(point_distance(0, 0, $0, $1) + point_distance(0, 0, $2, $3)) < $4", effect="none")
def are_pairs_near(a: int, b: int, c: int, d: int, distance: int) -> bool: ...


def key_code(key: object) -> Code | None:
    if is_bare_string(key):
        return text_key_code(cast(str, key))
    number = int_equal_to(key)
    if number is not None:
        return number
    if is_exact(key, tuple):
        return tuple_key_code(cast(tuple[Any, ...], key), MISSING)
    if has_dynamic_classes() and is_dynamic_identity_key(key):
        return identity_key_code(key_serial(key))
    if has_special(key, "__pygml_key__"):
        plain = special(key, "__pygml_key__")
        if has_special(key, "__pygml_kind__"):
            return tuple_key_code(cast(tuple[Any, ...], plain), special(key, "__pygml_kind__"))
        return key_code(plain)
    if is_keyed_by_identity(key):
        return identity_key_code(key_serial(key))
    part = part_code(key)
    return None if part is None else marked_code(part)


def int_equal_to(key: object) -> int | None:
    if is_bare_number(key):
        number = bare_number(key)
    elif 1 <= type_id(key) <= 3:
        number = unbox_number(key)
    else:
        return None
    if is_whole(number) and abs(number) < INT_LIMIT:
        return unsigned_zero(whole_to_int(number))
    return None


def is_keyed_by_identity(key: object) -> bool:
    if type_id(key) <= 6 or is_exact(key, Type) or is_exact(key, FrozenSet):
        return False
    if has_dynamic_classes() and type_id(key) >= FIRST_DYNAMIC_ID:
        return is_dynamic_identity_key(key)
    if has_special(key, "__pygml_key__") or not has_special(key, "__hash__"):
        return False
    return not (has_custom_keys() and has_own_equality(key))


def is_dynamic_identity_key(key: object) -> bool:
    id = type_id(key)
    return id >= FIRST_DYNAMIC_ID and has_identity_keys(dynamic_classes[id - FIRST_DYNAMIC_ID])


@native(classic="$0[2]", effect="reads")
def serial_or_zero(record: object) -> int:
    return serial_of(record)


@native(modern='($0[$$ "_py_id"] ?? _py_serial($0))', effect="none")
def kept_serial(record: object) -> int:
    return serial_of(record)


def key_serial(key: object) -> int:
    if not is_classic():
        return kept_serial(key)
    serial = serial_or_zero(key)
    if serial == 0:
        serial = serial_of(key)
    return serial


@native(classic="$0[2]", modern="$0._py_id", effect="none")
def serial_field(record: object) -> int: ...


def given_serial(key: object) -> int:
    """Of an object that has had one from birth."""
    return serial_field(key)


@native(classic="$0[1]", modern='$0[$$ "_py_code"]', effect="reads")
def kept_code(key: object) -> object:
    """No string, unless `keep_code` was called for this instance of a static class."""


@native(classic="$0[@ 1] = $1", modern="$0._py_code = $1")
def keep_code(key: object, code: str) -> None: ...


def identity_key_code(serial: int) -> Code:
    return number_as_code(serial + 0.75)


# Short tuples. The numbers in one become the digits of a single number, if they are small enough.
# src/ranges/rewrite.c knows these limits, and calls the narrow forms where it can.


def pair_key_code(x: int, y: int) -> Code:
    if are_both_near(x, y, 499000):
        return narrow_pair_key_code(x, y)
    return wide_key_code(SHAPE_OF_PAIR * SHAPE_UNIT + 0.25, 0, 0, x, y)


def float_key_code(number: float) -> Code:
    if is_whole(number) and abs(number) < INT_LIMIT:
        return unsigned_zero(whole_to_int(number))
    return marked_code(number_code(number))


def float_pair_key_code(x: float, y: float) -> Code:
    if is_whole(x) and is_whole(y) and abs(x) < INT_LIMIT and abs(y) < INT_LIMIT:
        return pair_key_code(whole_to_int(x), whole_to_int(y))
    return marked_code(closed_code(joined_code(joined_code("(", number_code(x)), number_code(y))))


def narrow_pair_key_code(x: int, y: int) -> Code:
    return number_as_code(x * 1000000 + y + 0.5)


def triple_key_code(shape: Number, x: int, y: int, z: int) -> Code:
    if are_all_near(x, y, z, 4990):
        return narrow_triple_key_code(shape, x, y, z)
    return wide_key_code(shape, 0, x, y, z)


def narrow_triple_key_code(shape: Number, x: int, y: int, z: int) -> Code:
    return number_as_code((x * 10000 + y) * 10000 + z + shape)


def quad_key_code(shape: Number, a: int, b: int, c: int, d: int) -> Code:
    if are_pairs_near(a, b, c, d, 499):
        return narrow_quad_key_code(shape, a, b, c, d)
    return wide_key_code(shape, a, b, c, d)


def narrow_quad_key_code(shape: Number, a: int, b: int, c: int, d: int) -> Code:
    return number_as_code(((a * 1000 + b) * 1000 + c) * 1000 + d + shape)


@seldom
def wide_key_code(shape: Number, a: int, b: int, c: int, d: int) -> Code:
    exact_int(max(max(abs(a), abs(b)), max(abs(c), abs(d))))
    front = joined_code(int_part_code(a), int_part_code(b))
    back = joined_code(int_part_code(c), int_part_code(d))
    return marked_code("w" + whole_text(shape) + "," + joined_code(front, back))


def digits_key_code(shape: int, count: int, a: int, b: int, c: int, d: int) -> Code:
    """The last `count` of the four numbers are the tuple's, and the others are 0."""
    if shape == SHAPE_OF_PAIR:
        return pair_key_code(c, d)
    if count == 4:
        return quad_key_code(shape * SHAPE_UNIT + 0.25, a, b, c, d)
    return triple_key_code(shape * SHAPE_UNIT + 0.25, b, c, d)


def plain_key(key: Any) -> Any:
    if has_special(key, "__pygml_key__") and not has_special(key, "__pygml_kind__"):
        return special(key, "__pygml_key__")
    return key


def tuple_key_code(items: tuple[Any, ...], kind: Any) -> Code | None:
    if len(items) == 2 and kind is MISSING:
        x = int_equal_to(tuple_field(items, 0))
        y = int_equal_to(tuple_field(items, 1))
        if x is not None and y is not None:
            return pair_key_code(x, y)
    shape, count, a, b, c, d = 1, 0, 0, 0, 0, 0
    if kind is not MISSING:
        shape, count, d = 4 + PART_KIND, 1, cast(int, kind)
    for position in range(min(len(items), 5)):
        item = plain_key(tuple_field(items, position))
        number = int_equal_to(item)
        shape *= 4
        if number is None and is_exact(item, tuple) and len(cast(tuple[Any, ...], item)) == 2:
            first = int_equal_to(plain_key(tuple_field(cast(tuple[Any, ...], item), 0)))
            if first is not None:
                shape += PART_PAIR
                count, b, c, d = count + 1, c, d, first
                number = int_equal_to(plain_key(tuple_field(cast(tuple[Any, ...], item), 1)))
        elif number is None and is_keyed_by_identity(item):
            shape += PART_OBJECT
            number = key_serial(item)
        if number is None:
            count = 0
            break
        count, a, b, c, d = count + 1, b, c, d, number
    if 2 <= count <= 4:
        return digits_key_code(shape, count, a, b, c, d)
    part = tuple_code(items, kind)
    return None if part is None else marked_code(part)


def int_tuple_key_code(items: tuple[int, ...]) -> Code:
    """For a tuple of unknown length."""
    count = len(items)
    if 2 <= count <= 4:
        shape, a, b, c, d = 1, 0, 0, 0, 0
        for item in items:
            shape, a, b, c, d = 4 * shape, b, c, d, item
        return digits_key_code(shape, count, a, b, c, d)
    code = "("
    for item in items:
        code += "," + int_part_code(exact_int(item))
    return marked_code(code + ")")


# Other keys are spelt out. The code of a part has no mark, and its end can be told when more text
# follows it.


def marked_code(part: str) -> str:
    """On modern the mark also keeps `==` from taking the code for a number."""
    return CLASSIC_MARK + part if is_classic() else "#" + part


def none_key_code() -> str:
    return marked_code("n")


def joined_code(front: str, part: str) -> str:
    return front + "," + part


def closed_code(parts: str) -> str:
    return parts + ")"


def int_part_code(number: int) -> str:
    return whole_text(unsigned_zero(number))


def text_code(text: str) -> str:
    return whole_text(len(text)) + ":" + text


def optional_text_code(text: str | None) -> str:
    return "n" if text is None else text_code(text)


def identity_code(key: object) -> str:
    return "@" + whole_text(key_serial(key))


def class_code(id: int) -> str:
    return "c" + whole_text(id)


def kind_code(kind: int) -> str:
    return "(" + whole_text(kind)


def tuple_code(items: tuple[Any, ...], kind: Any) -> str | None:
    code = "(" if kind is MISSING else kind_code(cast(int, kind))
    for item in items:
        part = part_code(item)
        if part is None:
            return None
        code = joined_code(code, part)
    return closed_code(code)


@specialised
def items_code(items: tuple[T, ...]) -> str:
    """`tuple_code` of a tuple that has one."""
    code = "("
    for item in items:
        code += "," + item_code(item)
    return code + ")"


@specialised
def members_code(members: FrozenSet[T]) -> str:
    """`_key_code` of a frozen set that has one."""
    if members.code is None:
        members._keep_code([item_code(member) for member in members])
    return cast(str, members.code)


def item_code(item: object) -> str:
    """The compiler writes this out where it knows the type."""
    return cast(str, part_code(item))


def part_code(key: object) -> str | None:
    id = type_id(key)
    if id == 4:
        return text_code(cast(str, key))
    if id == 0:
        return "n"
    if id <= 2:
        return int_part_code(exact_int(whole_to_int(unbox_number(key))))
    if is_tagged(float) and id == 3:
        return number_code(unbox_number(key))
    if is_exact(key, tuple):
        return tuple_code(cast(tuple[Any, ...], key), MISSING)
    if is_exact(key, Type):
        return class_code(id_of_class(cast(Type, key)))
    if is_exact(key, FrozenSet):
        return cast(FrozenSet[Any], key)._key_code()
    if has_special(key, "__pygml_key__"):
        plain = special(key, "__pygml_key__")
        if has_special(key, "__pygml_kind__"):
            return tuple_code(cast(tuple[Any, ...], plain), special(key, "__pygml_kind__"))
        return part_code(plain)
    if has_dynamic_classes() and is_dynamic_identity_key(key):
        return identity_code(key)
    if not has_special(key, "__hash__"):
        raise_unhashable(key)
    if has_custom_keys() and has_own_equality(key):
        return None
    return identity_code(key)


def number_code(number: Number) -> str:
    """Exact for every double, and the same as an int's where an int can be equal to it."""
    rest = float_abs(number)
    if is_whole(number) and rest < INT_LIMIT:
        return int_part_code(whole_to_int(number))
    if is_not_a_number(number):
        return "nan"
    code = "-" if number < 0 else "+"
    if not is_finite(number):
        return code + "inf"
    while rest >= DIGIT_BASE:
        rest /= DIGIT_BASE
        code += "*"
    while rest > 0:
        digit = round_down(rest)
        code += whole_text(digit) + "."
        rest = (rest - digit) * DIGIT_BASE
    return code
