"""Classic's collector as compiled code sees it, and the bracket around a call into GML."""

from typing import Any

from .exceptions import active_handlers
from .intrinsics import catches, is_classic, native


@native(classic="_py_collect()", modern="0")
def collect_garbage() -> None: ...


@native(classic="_py_collect_if_due()", modern="0")
def collect_garbage_if_due() -> None:
    """Cheap enough for every frame."""


@native(classic="_py_remember_global($0)", modern="$0")
def remember_global(name: str) -> None:
    """Makes a root of `global.name`."""


@native(classic="_py_remember_field($0, $1)", modern="$0")
def remember_field(instance_id: Any, name: str) -> None:
    """Makes a root of an instance variable, which has just been written."""


@native("global._py_handlers = $0")
def set_active_handlers(count: int) -> None: ...


@native("global._py_depth_limit = $0")
def set_depth_limit(limit: int) -> None:
    """How deep functions may recurse. The emitter looks for this text."""


@native("global._py_suspended += $0")
def count_suspended(change: int) -> None: ...


def leave_python() -> int:
    """No exception may cross GML's frames, and nothing may be collected beneath them."""
    if is_classic():
        count_suspended(1)
    if not catches():
        return 0
    saved = active_handlers()
    set_active_handlers(0)
    return saved


def return_to_python(saved: int) -> None:
    if is_classic():
        count_suspended(-1)
    if catches():
        set_active_handlers(saved)
