"""Instances of GameMaker's objects. A reference is a record of a class id and an instance's id."""

# mypy: disable-error-code="empty-body"
from typing import Any, cast

from .boundary import GML_SELF, from_gml, gml_kind, to_gml, to_gml_variable
from .class_objects import Type, class_of_id
from .conversions import type_name
from .descriptors import Property, bind_member
from .exceptions import give_up, raise_type_error
from .foreign import foreign_number, foreign_value, wrap_foreign
from .intrinsics import MISSING, builtin, has_special, is_classic, is_exact, native, special
from .memory import remember_field
from .natives import is_bare_number, record_id, set_record_id

FIRST_INSTANCE_ID = 100000

# The object whose Create event is to stop short of `create`, or -1.
object_begun: int = -1

# The compiler answers these, in src/lowering/engine/reflection.c.


def is_reference(value: object) -> bool: ...


def tag_reference(reference: Any) -> Any:
    """The reference, which may now turn up where no types are known."""


def note_bare_ids() -> None:
    """A number of unknown type may be an instance's id."""


def class_id_of_instance(id: Any) -> int: ...


def game_object_id() -> int: ...


def is_object_id(class_id: int) -> bool: ...


def exposes_objects() -> bool:
    """Constant: whether an object's class gets to where no types are known."""


def instances_change() -> bool:
    """Constant: whether anything calls `instance_change`."""


def script_function(index: Any) -> Any:
    """A function that calls the project's script with that index, or MISSING."""


def holds_scripts() -> bool:
    """Constant: whether the Python or the GML uses a script as a value."""


def instances_are_copied() -> bool:
    """Constant: whether anything may call `instance_copy`, which copies the reference too."""


def object_of_class_id(class_id: int) -> Any: ...


def create_by_class_id(
    class_id: int, args: tuple[Any, ...], keywords: dict[str, Any] | None
) -> Any: ...


def find_on_instance(reference: Any, name: str) -> Any: ...


def find_on_object(class_id: int, name: str) -> Any: ...


def set_on_instance(reference: Any, name: str, value: Any) -> Any:
    """MISSING if the compiler knows no such attribute."""


@native("noone", effect="none")
def no_instance() -> Any: ...


@native("instance_exists($0)", effect="reads")
def instance_is_active(instance: Any) -> bool: ...


@native("variable_instance_exists($0, $1)", effect="reads")
def finds_gml_variable(owner: Any, name: str) -> bool:
    """This and the next two may overlook an instance that is deactivated or destroyed."""


@native("variable_instance_get($0, $1)", effect="reads")
def get_gml_variable(owner: Any, name: str) -> Any: ...


@native("variable_instance_set($0, $1, $2)")
def set_gml_variable(owner: Any, name: str, value: Any) -> None: ...


@native("instance_activate_object($0)")
def activate_instance(id: Any) -> None: ...


@native("instance_deactivate_object($0)")
def deactivate_instance(id: Any) -> None: ...


@native("$0 == $1", effect="none")
def same_id(left: Any, right: Any) -> bool: ...


@native(classic="(id == $0)", modern="_py_is_running($0)", effect="reads")
def is_running(id: Any) -> bool:
    """Such an instance keeps its variables until its event ends, even if it is destroyed."""


@native(classic="self", modern="_py_running_scope()", effect="reads")
def running_scope() -> Any: ...


@native("$0.id", effect="reads")
def id_of_instance(instance: Any) -> Any: ...


@native("$0._py_self", effect="reads")
def kept_reference(id: Any) -> Any: ...


@native("$0._py_self = $1")
def keep_reference(id: Any, reference: Any) -> None: ...


@native("$0.alarm[$1]", effect="reads")
def get_alarm(id: int, index: int) -> int: ...


@native("$0.alarm[$1] = $2")
def set_alarm(id: int, index: int, frames: float) -> None: ...


@native(classic="instance_create($0, $1, $2)", modern="instance_create_depth($0, $1, 0, $2)")
def make_instance(x: float, y: float, object: int) -> Any: ...


def begin_instance(x: float, y: float, object: int) -> Any:
    global object_begun
    object_begun = object
    return make_instance(x, y, object)


def python_calls_create(object: int) -> bool:
    global object_begun
    if object_begun != object:
        return False
    object_begun = -1
    return True


def wake(id: Any) -> bool:
    """Whether it was deactivated, and so is to be deactivated again."""
    if instance_is_active(id):
        return False
    activate_instance(id)
    return instance_is_active(id)


def scope_of(id: Any) -> Any:
    """An instance that has destroyed itself is still found as `self`."""
    return running_scope() if not instance_is_active(id) and is_running(id) else id


def read_by_name(id: Any, name: str) -> Any:
    """MISSING if there is no such variable."""
    was_asleep = wake(id)
    scope = scope_of(id)
    value = get_gml_variable(scope, name) if finds_gml_variable(scope, name) else MISSING
    if was_asleep:
        deactivate_instance(id)
    return value


def write_by_name(id: Any, name: str, value: Any) -> None:
    was_asleep = wake(id)
    set_gml_variable(scope_of(id), name, value)
    if was_asleep:
        deactivate_instance(id)


def has_gml_variable(id: Any, name: str) -> bool:
    if finds_gml_variable(id, name):
        return True
    return not instance_is_active(id) and read_by_name(id, name) is not MISSING


def instance_reference(id: Any) -> Any:
    if has_gml_variable(id, "_py_self"):
        reference = kept_reference(id)
        if not instances_are_copied() or same_id(foreign_value(reference), id):
            if instances_change():
                set_record_id(reference, class_id_of_instance(id))
            return reference
    reference = wrap_foreign(class_id_of_instance(id), id)
    keep_reference(id, reference)
    return reference


def found_instance(id: Any) -> Any:
    return None if same_id(id, no_instance()) else instance_reference(id)


def is_deactivated(id: Any) -> bool:
    """For an instance that is not active. Only waking it tells it from a destroyed one."""
    activate_instance(id)
    if not instance_is_active(id):
        return False
    deactivate_instance(id)
    return True


def check_deactivated(id: Any) -> None:
    if not is_deactivated(id) and not is_running(id):
        raise ReferenceError("the instance has been destroyed, or is in another room")


def live_id(reference: Any) -> Any:
    id = foreign_value(reference)
    if not instance_is_active(id):
        check_deactivated(id)
    return id


def check_active(id: Any) -> None:
    if not instance_is_active(id):
        raise ReferenceError("the engine cannot act on a destroyed or deactivated instance")


def instance_from_gml(value: Any) -> Any:
    if value is None:
        return None
    if not is_classic() and gml_kind(value) == GML_SELF:
        return instance_reference(id_of_instance(value))
    if same_id(value, no_instance()):
        return None
    # `self`, `other` or an object.
    if foreign_number(value) < FIRST_INSTANCE_ID:
        return instance_reference(id_of_instance(value))
    if instance_is_active(value) or is_deactivated(value):
        return instance_reference(value)
    return wrap_foreign(game_object_id(), value)


def adopt_id(value: Any) -> Any:
    if is_bare_number(value) and cast(int, value) >= FIRST_INSTANCE_ID:
        return tag_reference(instance_from_gml(value))
    return value


def noone_as_none(value: Any) -> Any:
    return None if is_bare_number(value) and same_id(value, no_instance()) else value


def maybe_instance_from_gml(value: Any) -> Any:
    return noone_as_none(adopt_id(from_gml(value)))


def maybe_bool_from_gml(value: Any) -> Any:
    found = from_gml(value)
    if is_bare_number(found) and (cast(int, found) == 0 or cast(int, found) == 1):
        return cast(int, found) == 1
    return found


def instance_to_gml(value: Any) -> Any:
    return no_instance() if value is None else to_gml(value)


def is_object_class(value: object) -> bool:
    return exposes_objects() and is_exact(value, Type) and is_object_id(cast(Type, value).id)


def object_as_number(value: Any) -> Any:
    if is_object_class(value):
        return foreign_number(object_of_class_id(cast(Type, value).id))
    return value


def is_game_object(value: object) -> bool:
    return is_reference(value) or is_object_class(value)


def object_attribute(value: Any, name: str) -> Any:
    if is_object_class(value):
        cls = cast(Type, value)
        if name == "__name__" or name == "__qualname__":
            return cls.name
        return find_on_object(cls.id, name)
    if name == "__class__":
        return class_of_id(record_id(value))
    found = find_on_instance(value, name)
    if found is MISSING:
        found = read_by_name(live_id(value), name)
        return found if found is MISSING else from_gml(found)
    return found


def set_object_attribute(target: Any, name: str, value: Any) -> None:
    if is_object_class(target):
        give_up("set '" + name + "' through the object's own name, not through a variable")
    if set_on_instance(target, name, value) is MISSING:
        write_by_name(live_id(target), name, to_gml_variable(value))
        if is_classic():
            remember_field(foreign_value(target), name)


def check_descriptor(descriptor: Any) -> None:
    if not is_exact(descriptor, Property) and has_special(descriptor, "__set_name__"):
        give_up("an object cannot have a " + type_name(descriptor) + "; use a property instead")


def read_descriptor(descriptor: Any, instance: Any, cls: Any) -> Any:
    check_descriptor(descriptor)
    return bind_member(descriptor, instance, cast(Type, cls))


def write_descriptor(descriptor: Any, instance: Any, value: Any) -> None:
    """MISSING deletes."""
    check_descriptor(descriptor)
    if value is MISSING:
        if special(descriptor, "__delete__", instance) is MISSING:
            raise AttributeError("__delete__")
    elif special(descriptor, "__set__", instance, value) is MISSING:
        raise AttributeError("__set__")


def callable_script(value: Any) -> Any:
    """MISSING unless the value is a script, which GML gives as a mere number."""
    return script_function(value) if holds_scripts() and is_bare_number(value) else MISSING


def create_object(cls: Any, args: tuple[Any, ...], keywords: dict[str, Any] | None) -> Any:
    if exposes_objects():
        return create_by_class_id(cast(Type, cls).id, args, keywords)
    return None


def split_position(
    args: tuple[Any, ...], keywords: dict[str, Any] | None
) -> tuple[Any, Any, tuple[Any, ...], dict[str, Any] | None]:
    """x, y, and the other arguments and keywords."""
    values = list(args)
    if keywords is not None and len(values) < 2:
        keywords = keywords.copy()  # it may be the program's own dict
    for name in ("x", "y")[len(values) :]:
        if keywords is None or name not in keywords:
            raise_type_error("an instance needs a position: the first arguments are x and y")
        values.append(keywords.pop(name))
    return values[0], values[1], tuple(values[2:]), keywords


def refuse_create_arguments(args: tuple[Any, ...], keywords: dict[str, Any] | None) -> None:
    if args or keywords:
        raise_type_error("an object with no `create` method takes only x and y")


def undecorated(function: Any) -> Any:
    return function


@builtin("Alarms", hidden=True)
class Alarms:
    """`instance.alarm` as a value."""

    id: int

    def __init__(self, id: int) -> None:
        self.id = id

    def __len__(self) -> int:
        return 12

    def __getitem__(self, index: int, /) -> int:
        return get_alarm(self.id, self._checked(index))

    def __setitem__(self, index: int, frames: float, /) -> None:
        set_alarm(self.id, self._checked(index), frames)

    def _checked(self, index: int) -> int:
        if index < 0 or index >= 12:
            raise IndexError("alarm index out of range")
        return index


def alarms_of(id: int) -> Alarms:
    return Alarms(id)
