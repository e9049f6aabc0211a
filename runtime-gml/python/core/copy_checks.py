"""Where the compiler has assumed something of a value that the `copy` module is given."""

from .exceptions import give_up
from .intrinsics import opaque
from .natives import type_id


@opaque
def check_copied_class(original: object, copy: object) -> None:
    if type_id(copy) != type_id(original):
        give_up("a copy in the memo must be of its original's class: replace it in `__deepcopy__`")
