"""Calls of a value. `call0` to `call4` build no tuple where the arguments fit as they stand."""

from typing import Any, cast

from .aliases import GenericAlias
from .class_intrinsics import program_defines
from .class_objects import Type
from .conversions import type_name
from .descriptors import StaticMethod, bind_member
from .exceptions import raise_type_error
from .foreign import GmlMethod
from .functions import Function, Method
from .game_objects import callable_script, holds_scripts
from .instances import call_class
from .intrinsics import MISSING, bound_special, is_exact, is_tagged
from .natives import blank_tuple, invoke, tuple_field, tuple_fill, tuple_get, tuple_size
from .signatures import bind_arguments


def call0(callee: Any) -> Any:
    if is_exact(callee, Function):
        if cast(Function, callee).arity == 0:
            return invoke(cast(Function, callee).script, callee)
    elif is_exact(callee, Method):
        return call1(cast(Method, callee).callee, cast(Method, callee).receiver)
    return call(callee, (), None)


def call1(callee: Any, a: Any) -> Any:
    if is_exact(callee, Function):
        if cast(Function, callee).arity == 1:
            return invoke(cast(Function, callee).script, callee, a)
    elif is_exact(callee, Method):
        return call2(cast(Method, callee).callee, cast(Method, callee).receiver, a)
    return call(callee, (a,), None)


def call2(callee: Any, a: Any, b: Any) -> Any:
    if is_exact(callee, Function):
        if cast(Function, callee).arity == 2:
            return invoke(cast(Function, callee).script, callee, a, b)
    elif is_exact(callee, Method):
        return call3(cast(Method, callee).callee, cast(Method, callee).receiver, a, b)
    return call(callee, (a, b), None)


def call3(callee: Any, a: Any, b: Any, c: Any) -> Any:
    if is_exact(callee, Function):
        if cast(Function, callee).arity == 3:
            return invoke(cast(Function, callee).script, callee, a, b, c)
    elif is_exact(callee, Method):
        return call4(cast(Method, callee).callee, cast(Method, callee).receiver, a, b, c)
    return call(callee, (a, b, c), None)


def call4(callee: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    if is_exact(callee, Function):
        if cast(Function, callee).arity == 4:
            return invoke(cast(Function, callee).script, callee, a, b, c, d)
    return call(callee, (a, b, c, d), None)


def call(callee: Any, args: tuple[Any, ...], keywords: dict[str, Any] | None) -> Any:
    if is_exact(callee, Function):
        function = cast(Function, callee)
        if function.arity != tuple_size(args) or (keywords is not None and len(keywords) > 0):
            args = bind_arguments(function, args, keywords)
        return invoke_function(function, args)
    if is_exact(callee, Method):
        method = cast(Method, callee)
        return call_with_receiver(method.callee, method.receiver, args, keywords)
    if is_exact(callee, Type):
        return call_class(cast(Type, callee), args, keywords)
    if is_exact(callee, StaticMethod):
        return call(cast(StaticMethod, callee).callee, args, keywords)
    if is_exact(callee, GmlMethod):
        if keywords is not None and len(keywords) > 0:
            raise_type_error("a GML method takes no keyword arguments")
        return cast(GmlMethod, callee)._call(args)
    if program_defines("__call__") or is_tagged(GenericAlias):
        bound = bound_special(callee, "__call__")
        if bound is not MISSING:
            return call(bound, args, keywords)
    if holds_scripts():
        script = callable_script(callee)
        if script is not MISSING:
            return call(script, args, keywords)
    raise_type_error("'" + type_name(callee) + "' object is not callable")


def call_with_receiver(
    callee: Any, receiver: Any, args: tuple[Any, ...], keywords: dict[str, Any] | None
) -> Any:
    count = tuple_size(args)
    longer = blank_tuple(count + 1)
    tuple_fill(longer, 0, receiver)
    for index in range(count):
        tuple_fill(longer, index + 1, tuple_get(args, index))
    return call(callee, longer, keywords)


def call_member(
    member: Any, instance: Any, cls: Type, args: tuple[Any, ...], keywords: dict[str, Any] | None
) -> Any:
    """For a plain method it builds neither a bound method nor a tuple."""
    count = tuple_size(args)
    if is_exact(member, Function) and keywords is None and count < 4:
        function = cast(Function, member)
        if function.doc is not MISSING and function.arity == count + 1:
            script = function.script
            if count == 0:
                return invoke(script, member, instance)
            a = tuple_field(args, 0)
            if count == 1:
                return invoke(script, member, instance, a)
            b = tuple_field(args, 1)
            if count == 2:
                return invoke(script, member, instance, a, b)
            return invoke(script, member, instance, a, b, tuple_field(args, 2))
    return call(bind_member(member, instance, cls), args, keywords)


def invoke_function(function: Function, values: tuple[Any, ...]) -> Any:
    script = function.script
    count = tuple_size(values)
    if count == 0:
        return invoke(script, function)
    if count > 8:
        return invoke(script, function, values)
    a = tuple_field(values, 0)
    if count == 1:
        return invoke(script, function, a)
    b = tuple_field(values, 1)
    if count == 2:
        return invoke(script, function, a, b)
    c = tuple_field(values, 2)
    if count == 3:
        return invoke(script, function, a, b, c)
    d = tuple_field(values, 3)
    if count == 4:
        return invoke(script, function, a, b, c, d)
    e = tuple_field(values, 4)
    if count == 5:
        return invoke(script, function, a, b, c, d, e)
    f = tuple_field(values, 5)
    if count == 6:
        return invoke(script, function, a, b, c, d, e, f)
    g = tuple_field(values, 6)
    if count == 7:
        return invoke(script, function, a, b, c, d, e, f, g)
    h = tuple_field(values, 7)
    return invoke(script, function, a, b, c, d, e, f, g, h)
