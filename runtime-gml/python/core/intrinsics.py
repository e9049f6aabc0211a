"""What the compiler itself answers. The bodies here are only for mypy."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

D = TypeVar("D")
K = TypeVar("K")
R = TypeVar("R")
S = TypeVar("S")
T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")

# A raw int or float, not known which.
Number = float

# An unset variable or field, an omitted argument, or the end of an iteration.
MISSING: Any = object()


def builtin(
    name: str,
    *,
    id: int = -1,
    hidden: bool = False,
    attributes: bool = False,
    cyclic: bool = False,
) -> Callable[[T], T]:
    """Gives a definition the name that programs see."""


def native(
    code: str = "", *, classic: str = "", modern: str = "", effect: str = "writes"
) -> Callable[[T], T]:
    """Makes a piece of GML the body of a function."""


def only_moves(function: T) -> T:
    """Marks a function that never looks at the values of its type variables."""


def opaque(function: T) -> T:
    """Marks a function that only moves or compares the values of its type variables."""


def specialised(function: T) -> T:
    """Marks a function that is compiled anew for a caller who knows its arguments' types."""


def exact(function: T) -> T:
    """Marks a function whose result is of the annotated class itself, never of a subclass."""


def seldom(function: T) -> T:
    """Marks the rare way of another function, which stays short enough to inline without it."""


def by_shape(function: T) -> T:
    """Marks a specialised function that only orders and compares the items of its lists."""


def only_reads(function: T) -> T:
    """Marks a specialised function that gives a scalar, and changes and keeps nothing."""


def class_id(cls: Any) -> int:
    """The id of a primitive class."""


def is_exact(value: object, cls: Any) -> bool:
    """Whether the value's class is this primitive class."""


def is_primitive(value: object, cls: Any) -> bool:
    """Whether the value's class is this primitive class or a primitive subclass of it."""


def is_tagged(cls: Any) -> bool:
    """Constant: whether an instance of the class is ever tagged."""


def allocate(cls: type[T], id: int) -> T:
    """A record with the fields of `cls`, unset, and that class id."""


def special(value: object, name: str, *args: Any) -> Any:
    """Calls the method of the value's class; MISSING if it has none."""


def has_special(value: object, name: str) -> bool:
    """Whether the value's class has the method, and has not set it to None."""


def bound_special(value: object, name: str) -> Any:
    """The method of the value's class, bound to the value; or MISSING."""


def keep(name: str) -> str:
    """Gives the name back, and puts members of that name into the run-time class objects."""


def reflect() -> None:
    """Says that the program reaches attributes by computed names."""


def define_class(id: int) -> Any:
    """Builds the class object of a primitive or static class."""


def throw(error: Any) -> NoReturn:
    """Starts unwinding."""
    raise error


def is_classic() -> bool:
    """Constant: whether the target is classic."""


def catches() -> bool:
    """Constant: whether any `try` is compiled."""


def has_dynamic_classes() -> bool:
    """Constant: whether the program makes a class at run time."""


def is_subclassed(cls: type) -> bool:
    """Constant: whether a class made at run time may inherit that primitive class."""


def has_text_enums() -> bool:
    """Constant: whether the program has a StrEnum, or its like, that became a plain class."""


def has_partial_lines() -> bool:
    """Constant: whether `write_text` is reached."""


def has_deepcopy_hooks() -> bool:
    """Constant: whether the user has written a `__deepcopy__`. Every enum has one of ours."""


def formats_attributes() -> bool:
    """Constant: whether a string in the program looks like "{0.name}"."""


def has_custom_keys() -> bool:
    """Constant: whether a key may have an `__eq__` or a `__hash__` of its own."""


def has_own_equality(value: object) -> bool:
    """Whether this is such a key."""


def holds_only(items: object, cls: Any) -> bool:
    """Constant: whether all the list's items are known to be of exactly this class."""


def holds_raw_floats(items: object) -> bool:
    """Constant: whether it is a list of floats, none of which is boxed."""


def holds_plain_data(items: object) -> bool:
    """Constant: whether it holds only scalars and built-in containers of them, to any depth."""


def has_coarse_ranks(items: object) -> bool:
    """Constant: whether `coarse_rank` takes the list's items, and no comparison can raise."""


def has_int_columns(items: object, count: int) -> bool:
    """Constant: whether it is a list of tuples of that many ints or bools. `count` is a literal."""


def has_exact_order(items: object) -> bool:
    """Constant: whether it is a list of items that are in order, or else are alike in every way."""


def coarse_rank(value: object, scale: float) -> int:
    """A number that is never less for a greater value. It is not finite if the value is not.

    A float is multiplied by the scale first.
    """


def leads_with_floats(items: object) -> bool:
    """Constant: whether the scale matters to the coarse ranks of that list's items."""


def may_meet(name: str) -> bool:
    """Constant: as `may_define`, but only for the classes that a tagged value may have."""


def may_define(name: str) -> bool:
    """Constant: whether a class that is not primitive may have a method of that name."""


def known_class_name(id: int) -> str:
    """The name of a primitive or static class, without making its class object."""
