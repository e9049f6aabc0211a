"""What expanded enums share with those of `enum`: mostly the arithmetic of flags."""

from typing import Any, NoReturn


def _bits_text(value: int, width: int) -> str:
    digits = bin(value % 2**width + 2**width)[3:]
    return ("0b1 " if value < 0 else "0b0 ") + digits


def has_stray_bits(value: int, mask: int) -> bool:
    limit = 1 << mask.bit_length()
    return value < -limit or value >= limit or (value % limit) & mask != value % limit


def without_sign(value: int, mask: int) -> int:
    """A negative value counts down from the next power of two."""
    if value >= 0:
        return value
    limit = 1 << mask.bit_length()
    return value + (limit if value >= -limit else 1 << value.bit_length())


def checked_bits(class_name: str, value: Any, mask: int) -> int:
    if not isinstance(value, int):
        raise ValueError(f"{value!r} is not a valid {class_name}")
    bits = int(value)
    if has_stray_bits(bits, mask):
        width = max(bits.bit_length(), mask.bit_length())
        given = f"\n    given {_bits_text(bits, width)}\n  allowed {_bits_text(mask, width)}"
        raise ValueError(f"<flag {class_name!r}> invalid value {bits}{given}")
    return without_sign(bits, mask)


def is_int(value: Any) -> bool:
    return isinstance(value, int) or hasattr(value, "__pygml_number__")


def as_number(value: Any) -> Any:
    return value.__pygml_number__() if hasattr(value, "__pygml_number__") else value


def kept_bits(class_name: str, value: Any, mask: int) -> int:
    if not is_int(value):
        raise ValueError(f"{value!r} is not a valid {class_name}")
    return without_sign(int(value), mask)


def combined_name(singles: list, by_name: dict, bits: int) -> str | None:
    """Members of several bits count only if the single ones leave something over."""
    names = []
    rest = bits
    for member in singles:
        if member.value & bits:
            names.append(member.name)
            rest -= member.value
    if not rest:
        return "|".join(names) or None
    for member in by_name.values():
        if member.value and member.value & bits == member.value and member.name not in names:
            names.append(member.name)
            rest -= member.value & rest
    if not names:
        return None
    return "|".join(names) + (f"|{rest}" if rest else "")


def refuse_operand(operand_class: str, class_name: str) -> NoReturn:
    raise TypeError(f"unsupported operand type(s) for 'in': '{operand_class}' and '{class_name}'")


def flag_repr(class_name: str, name: str | None, bits: int) -> str:
    return f"<{class_name}: {bits}>" if name is None else f"<{class_name}.{name}: {bits}>"


def flag_str(class_name: str, name: str | None, bits: int) -> str:
    return f"{class_name}({bits})" if name is None else f"{class_name}.{name}"


class Members:
    """Stands for an expanded enum after `in`."""

    def __init__(self, members: list) -> None:
        self.members = members

    def __contains__(self, item: Any) -> bool:
        if not hasattr(item, "__pygml_member__"):
            refuse_operand(type(item).__name__, "EnumType")
        return any(item is member for member in self.members)
