"""Where the compiler has assumed something of a value that the `copy` module is given."""

from .conversions import type_name
from .exceptions import give_up
from .natives import type_id


def check_copied_class(original: object, copy: object) -> None:
    if type_id(copy) != type_id(original):
        give_up("the memo of deepcopy gave a '" + type_name(original) + "' another class")
