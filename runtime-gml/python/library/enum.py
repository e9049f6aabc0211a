"""Enums made at run time: those that the compiler does not expand to plain classes."""

# mypy: disable-error-code="attr-defined, misc, call-arg"

from collections.abc import Iterator
from typing import Any

from _classes import (  # type: ignore
    builtin_base,
    class_of,
    find_written_member,
    is_descriptor,
    is_hashable,
    new_instance_of,
    set_member,
)
from _flags import (  # type: ignore
    as_number,
    checked_bits,
    combined_name,
    flag_repr,
    flag_str,
    has_stray_bits,
    is_int,
    refuse_operand,
    without_sign,
)

__all__ = [
    "CONFORM",
    "CONTINUOUS",
    "EJECT",
    "Enum",
    "EnumCheck",
    "Flag",
    "FlagBoundary",
    "IntEnum",
    "IntFlag",
    "KEEP",
    "NAMED_FLAGS",
    "ReprEnum",
    "STRICT",
    "StrEnum",
    "UNIQUE",
    "auto",
    "member",
    "nonmember",
    "unique",
    "verify",
]


class auto:
    """Gets its value once the class body has run, so `|` has to wait until then too."""

    def __init__(self) -> None:
        self.value: Any = None
        self.operands: tuple = ()

    def __or__(self, other: Any) -> "auto":
        result = auto()
        result.operands = (self, other)
        return result

    __ror__ = __or__


class member:
    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    def __init__(self, value: Any) -> None:
        self.value = value


def _settled(cls: Any, name: str, value: Any, earlier: list) -> Any:
    """The value with every `auto` worked out."""
    if isinstance(value, tuple) and any([isinstance(item, auto) for item in value]):
        return tuple([_settled(cls, name, item, earlier) for item in value])
    if not isinstance(value, auto):
        return value
    if value.operands:
        left, right = value.operands
        return _settled(cls, name, left, earlier) | _settled(cls, name, right, earlier)
    if value.value is None:
        value.value = cls._generate_next_value_(name, 1, len(earlier), list(earlier))
    return value.value


def _names_a_member(cls: Any, name: str) -> bool:
    if name.startswith("_") and name.endswith("_") and len(name) > 2:
        return False
    return not name.startswith(f"_{cls.__name__}__")


class _Attribute:
    """`name` or `value`. Read from the class, it is the member that is so called."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is not None:
            return instance._name_ if self.name == "name" else instance._value_
        if self.name not in owner._member_map_:
            raise AttributeError(self.name)
        return owner._member_map_[self.name]

    def __set__(self, instance: Any, value: Any) -> None:
        raise AttributeError(f"<enum 'Enum'> cannot set attribute {self.name!r}")

    def __delete__(self, instance: Any) -> None:
        raise AttributeError(f"<enum 'Enum'> cannot delete attribute {self.name!r}")


def _create_member(cls: Any, name: str, value: Any) -> Any:
    data_type = builtin_base(cls)
    args = value if isinstance(value, tuple) and data_type is not tuple else (value,)
    has_new = find_written_member(cls, "__new__") is not None
    created = new_instance_of(cls, args if has_new or data_type is not object else ())
    if not hasattr(created, "_value_"):
        created._value_ = value if data_type is object else data_type(*args)
    created._name_ = name
    initialise = find_written_member(cls, "__init__")
    if initialise is not None:
        initialise(created, *args)
    return created


def _find_by_value(cls: Any, value: Any) -> Any:
    """None if there is no such member."""
    if is_hashable(value) and not isinstance(value, tuple) and value in cls._value2member_map_:
        return cls._value2member_map_[value]
    for candidate in cls._member_map_.values():
        if candidate._value_ == value:
            return candidate
    return None


def _add_member(cls: Any, name: str, value: Any) -> None:
    created = _create_member(cls, name, value)
    value = created._value_
    earlier = _find_by_value(cls, value)
    if earlier is not None:
        created = earlier
    elif cls._is_listed_(value):
        cls._member_names_.append(name)
    if is_hashable(value) and not isinstance(value, tuple):
        cls._value2member_map_[value] = created
    cls._member_map_[name] = created
    set_member(cls, name, _Attribute(name) if name in ("name", "value") else created)


def _split_names(names: Any) -> list:
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def _create_class(base: Any, name: str, names: Any, mixin: Any, start: int) -> Any:
    members: dict[str, Any] = {}
    for entry in _split_names(names):
        if not isinstance(entry, str):
            members[entry[0]] = entry[1]
        elif isinstance(names, dict):
            members[entry] = names[entry]
        else:
            earlier = list(members.values())
            members[entry] = base._generate_next_value_(entry, start, len(earlier), earlier)
    return type(name, (base,) if mixin is None else (mixin, base), members)


class Enum:
    _member_map_: dict[str, Any] = {}
    _member_names_: list[str] = []
    _value_: Any
    _name_: Any
    name = _Attribute("name")
    value = _Attribute("value")

    @classmethod
    def __pygml_namespace__(cls, namespace: dict[str, Any]) -> None:
        for base in cls.__bases__:
            if find_written_member(base, "_member_map_"):
                raise TypeError(f"<enum {cls.__name__!r}> cannot extend {base!r}")
        members: dict[str, Any] = {}
        set_member(cls, "_member_map_", members)
        set_member(cls, "__members__", members)
        set_member(cls, "_member_names_", [])
        set_member(cls, "_value2member_map_", {})
        # A data type comes before Enum among the bases, but must not decide how members look.
        for name in (
            ("__repr__", "__str__", "__format__") if builtin_base(cls) is not object else ()
        ):
            set_member(cls, name, find_written_member(cls, name))
        ignored = _split_names(namespace.get("_ignore_", ""))
        values: list = []
        for name, value in namespace.items():
            if isinstance(value, nonmember):
                set_member(cls, name, value.value)
            elif _names_a_member(cls, name) and name not in ignored and not is_descriptor(value):
                plain = value.value if isinstance(value, member) else value
                values.append(_settled(cls, name, plain, values))
                _add_member(cls, name, values[-1])

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> Any:
        numbers = [value for value in last_values if isinstance(value, (int, float))]
        if not numbers:
            return start
        return (max(numbers) if len(numbers) == len(last_values) else numbers[-1]) + 1

    @classmethod
    def _is_listed_(cls, value: Any) -> bool:
        return True

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    @classmethod
    def __pygml_call__(
        cls,
        value: Any,
        names: Any = None,
        *,
        module: Any = None,
        qualname: Any = None,
        type: Any = None,
        start: int = 1,
    ) -> Any:
        if names is not None:
            return _create_class(cls, value, names, type, start)
        found = value if isinstance(value, cls) else _find_by_value(cls, value)
        if found is None:
            found = cls._missing_(value)
        if found is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return found

    def __class_getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    @classmethod
    def _members_(cls) -> list:
        return [cls._member_map_[name] for name in cls._member_names_]

    @classmethod
    def __pygml_iter__(cls) -> Iterator:
        return iter(cls._members_())

    @classmethod
    def __pygml_reversed__(cls) -> Iterator:
        return reversed(cls._members_())

    @classmethod
    def __pygml_len__(cls) -> int:
        return len(cls._member_names_)

    @classmethod
    def __pygml_contains__(cls, item: Any) -> bool:
        if not hasattr(item, "__pygml_member__"):
            refuse_operand(type(item).__name__, "EnumType")
        return isinstance(item, cls) and item._name_ in cls._member_map_

    @classmethod
    def __pygml_repr__(cls) -> str:
        return f"<enum {cls.__name__!r}>"

    @classmethod
    def __pygml_setattr__(cls, name: str, value: Any) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")

    def __repr__(self) -> str:
        return f"<{class_of(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{class_of(self).__name__}.{self._name_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __pygml_member__(self) -> None:
        """The members of expanded enums have this too."""

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class ReprEnum(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, spec: str) -> str:
        return format(self._value_, spec) if spec else str(self)


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    def __init__(self, value: Any) -> None:
        if not isinstance(value, str):
            raise TypeError(f"{value!r} is not a string")

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> Any:
        return name.lower()


class FlagBoundary(StrEnum):
    STRICT = "strict"
    CONFORM = "conform"
    EJECT = "eject"
    KEEP = "keep"


STRICT = FlagBoundary.STRICT
CONFORM = FlagBoundary.CONFORM
EJECT = FlagBoundary.EJECT
KEEP = FlagBoundary.KEEP


def _all_bits(members: Any) -> int:
    bits = 0
    for flag in members:
        bits |= flag._value_
    return bits


class Flag(Enum):
    _boundary_ = "strict"

    def __init_subclass__(cls, boundary: Any = None, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if boundary is not None:
            cls._boundary_ = boundary.value

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> Any:
        return 2 ** max(last_values).bit_length() if last_values else start

    @classmethod
    def _is_listed_(cls, value: Any) -> bool:
        return value > 0 and value & (value - 1) == 0

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        mask = _all_bits(cls._member_map_.values())
        if cls._boundary_ == "strict" or not isinstance(value, int):
            bits = checked_bits(cls.__name__, value, mask)
        elif cls._boundary_ == "eject" and has_stray_bits(value, mask):
            return value
        else:
            bits = without_sign(int(value) & mask if cls._boundary_ == "conform" else value, mask)
        if bits not in cls._value2member_map_:
            created = new_instance_of(cls, () if builtin_base(cls) is object else (bits,))
            created._value_ = bits
            created._name_ = combined_name(cls._members_(), cls._member_map_, bits)
            cls._value2member_map_[bits] = created
        return cls._value2member_map_[bits]

    @classmethod
    def __pygml_repr__(cls) -> str:
        return f"<flag {cls.__name__!r}>"

    def _is_operand_(self, other: Any) -> bool:
        return isinstance(other, class_of(self)) or (isinstance(self, int) and is_int(other))

    def _bits_of_(self, other: Any) -> int:
        return other._value_ if isinstance(other, Flag) else as_number(other)

    def __or__(self, other: Any) -> Any:
        if not self._is_operand_(other):
            return NotImplemented
        return class_of(self)(self._value_ | self._bits_of_(other))

    def __and__(self, other: Any) -> Any:
        if not self._is_operand_(other):
            return NotImplemented
        return class_of(self)(self._value_ & self._bits_of_(other))

    def __xor__(self, other: Any) -> Any:
        if not self._is_operand_(other):
            return NotImplemented
        return class_of(self)(self._value_ ^ self._bits_of_(other))

    def __invert__(self) -> Any:
        if self._boundary_ in ("keep", "eject"):
            return class_of(self)(~self._value_)
        return class_of(self)(_all_bits(self._members_()) & ~self._value_)

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, class_of(self)):
            refuse_operand(type(other).__name__, class_of(self).__name__)
        return other._value_ & self._value_ == other._value_

    def __iter__(self) -> Iterator:
        return iter([flag for flag in self._members_() if flag._value_ & self._value_])

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return self._value_ != 0

    def __repr__(self) -> str:
        return flag_repr(class_of(self).__name__, self._name_, self._value_)

    def __str__(self) -> str:
        return flag_str(class_of(self).__name__, self._name_, self._value_)


class IntFlag(int, ReprEnum, Flag):
    _boundary_ = "keep"
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__


def _aliases(enumeration: Any) -> str:
    members = enumeration.__members__.items()
    return ", ".join([f"{name} -> {found.name}" for name, found in members if name != found.name])


def unique(enumeration: Any) -> Any:
    if _aliases(enumeration):
        raise ValueError(f"duplicate values found in {enumeration!r}: {_aliases(enumeration)}")
    return enumeration


class EnumCheck(StrEnum):
    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS = EnumCheck.CONTINUOUS
NAMED_FLAGS = EnumCheck.NAMED_FLAGS
UNIQUE = EnumCheck.UNIQUE


def _check(enumeration: Any, check: Any) -> None:
    is_flag = issubclass(enumeration, Flag)
    if check is UNIQUE and _aliases(enumeration):
        raise ValueError(f"aliases found in {enumeration!r}: {_aliases(enumeration)}")
    if check is NAMED_FLAGS and _all_bits(enumeration.__members__.values()) != _all_bits(
        enumeration
    ):
        raise ValueError(f"invalid Flag {enumeration.__name__!r}: an alias has bits with no name")
    if check is CONTINUOUS and len(enumeration) > 1:
        steps = [item.value.bit_length() - 1 if is_flag else item.value for item in enumeration]
        gaps = [step for step in range(min(steps), max(steps)) if step not in steps]
        if gaps:
            values = ", ".join([str(2**gap if is_flag else gap) for gap in gaps])
            title = f"{'flag' if is_flag else 'enum'} {enumeration.__name__!r}"
            raise ValueError(f"invalid {title}: missing values {values}")


class verify:
    def __init__(self, *checks: Any) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        for check in self.checks:
            _check(enumeration, check)
        return enumeration
