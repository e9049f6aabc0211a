"""Calls of what is known to be a function, or a method that is bound to one."""

from typing import Any, cast

from .calls import call
from .functions import Function, Method
from .intrinsics import class_id, is_tagged, seldom
from .natives import invoke, record_id


@seldom
def call_by_signature(callee: Function, args: tuple[Any, ...]) -> Any:
    """For defaults and wrong counts. It stands apart so that the others can be inlined."""
    return call(callee, args, None)


def call_back0(callee: Function) -> Any:
    if is_tagged(Method) and record_id(callee) == class_id(Method):
        function = cast(Function, cast(Method, callee).callee)
        if function.arity == 1:
            return invoke(function.script, function, cast(Method, callee).receiver)
        return call_by_signature(callee, ())
    if callee.arity == 0:
        return invoke(callee.script, callee)
    return call_by_signature(callee, ())


def call_back1(callee: Function, a: Any) -> Any:
    if is_tagged(Method) and record_id(callee) == class_id(Method):
        function = cast(Function, cast(Method, callee).callee)
        if function.arity == 2:
            return invoke(function.script, function, cast(Method, callee).receiver, a)
        return call_by_signature(callee, (a,))
    if callee.arity == 1:
        return invoke(callee.script, callee, a)
    return call_by_signature(callee, (a,))


def call_back2(callee: Function, a: Any, b: Any) -> Any:
    if is_tagged(Method) and record_id(callee) == class_id(Method):
        function = cast(Function, cast(Method, callee).callee)
        if function.arity == 3:
            return invoke(function.script, function, cast(Method, callee).receiver, a, b)
        return call_by_signature(callee, (a, b))
    if callee.arity == 2:
        return invoke(callee.script, callee, a, b)
    return call_by_signature(callee, (a, b))


def call_back3(callee: Function, a: Any, b: Any, c: Any) -> Any:
    if is_tagged(Method) and record_id(callee) == class_id(Method):
        function = cast(Function, cast(Method, callee).callee)
        if function.arity == 4:
            return invoke(function.script, function, cast(Method, callee).receiver, a, b, c)
        return call_by_signature(callee, (a, b, c))
    if callee.arity == 3:
        return invoke(callee.script, callee, a, b, c)
    return call_by_signature(callee, (a, b, c))
