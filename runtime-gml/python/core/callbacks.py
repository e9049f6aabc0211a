"""Calls of what is known to be a function, or a method that is bound to one."""

from typing import Any, cast

from .calls import call
from .functions import Function, Method
from .intrinsics import class_id, is_tagged
from .natives import invoke, record_id


def call_back0(callee: Function) -> Any:
    if is_tagged(Method) and record_id(callee) == class_id(Method):
        function = cast(Function, cast(Method, callee).callee)
        if function.arity == 1:
            return invoke(function.script, function, cast(Method, callee).receiver)
    elif callee.arity == 0:
        return invoke(callee.script, callee)
    return call(callee, (), None)


def call_back1(callee: Function, a: Any) -> Any:
    if is_tagged(Method) and record_id(callee) == class_id(Method):
        function = cast(Function, cast(Method, callee).callee)
        if function.arity == 2:
            return invoke(function.script, function, cast(Method, callee).receiver, a)
    elif callee.arity == 1:
        return invoke(callee.script, callee, a)
    return call(callee, (a,), None)


def call_back2(callee: Function, a: Any, b: Any) -> Any:
    if is_tagged(Method) and record_id(callee) == class_id(Method):
        function = cast(Function, cast(Method, callee).callee)
        if function.arity == 3:
            return invoke(function.script, function, cast(Method, callee).receiver, a, b)
    elif callee.arity == 2:
        return invoke(callee.script, callee, a, b)
    return call(callee, (a, b), None)


def call_back3(callee: Function, a: Any, b: Any, c: Any) -> Any:
    if is_tagged(Method) and record_id(callee) == class_id(Method):
        function = cast(Function, cast(Method, callee).callee)
        if function.arity == 4:
            return invoke(function.script, function, cast(Method, callee).receiver, a, b, c)
    elif callee.arity == 3:
        return invoke(callee.script, callee, a, b, c)
    return call(callee, (a, b, c), None)
