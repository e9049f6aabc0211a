"""Binds a call's arguments to a function's parameters, with CPython's complaints."""

from typing import Any, NoReturn, cast

from .class_intrinsics import needs_feature
from .exceptions import give_up, raise_type_error
from .functions import Function, default_of
from .intrinsics import MISSING, is_tagged, native
from .keyed_natives import keyed_get, text_key_code
from .natives import (
    Table,
    blank_tuple,
    table_get,
    table_new,
    table_set,
    tuple_fill,
    tuple_get,
    tuple_peek,
    tuple_size,
)


@native('string_pos(",", $0)', effect="none")
def first_comma(text: str) -> int: ...


@native("string_copy($0, $1 + 1, $2)", effect="none")
def signature_part(text: str, start: int, length: int) -> str: ...


class Signature:
    names: list[str]
    is_optional: list[bool]  # a built-in's parameter, which gets MISSING when it is left out
    keyword_indices: Table[int]
    positional_only_count: int
    positional_count: int
    rest: int  # the index of *args, or -1
    options: int  # the index of **kwargs, or -1

    def __init__(self, text: str) -> None:
        self.names = []
        self.is_optional = []
        self.positional_only_count = 0
        self.positional_count = -1
        self.rest = -1
        self.options = -1
        text += ","
        end = first_comma(text)
        while end > 1:
            self._add(signature_part(text, 0, end - 1))
            text = signature_part(text, end, len(text))
            end = first_comma(text)
        if self.positional_count < 0:
            self.positional_count = len(self.names)
        self.keyword_indices = table_new()
        for index in range(self.positional_only_count, len(self.names)):
            if self._is_named(index):
                table_set(self.keyword_indices, self._name(index), index)

    def _add(self, name: str) -> None:
        index = len(self.names)
        if name == "/":
            self.positional_only_count = index
            return
        if signature_part(name, 0, 1) == "*":
            if self.positional_count < 0:
                self.positional_count = index
            if name == "*":
                return
            if signature_part(name, 1, 1) == "*":
                self.options = index
            else:
                self.rest = index
        is_optional = signature_part(name, len(name) - 1, 1) == "?"
        self.names.append(signature_part(name, 0, len(name) - 1) if is_optional else name)
        self.is_optional.append(is_optional)

    def _name(self, index: int) -> str:
        return cast(str, self.names[index])

    def _is_required(self, index: int) -> bool:
        return not cast(bool, self.is_optional[index])

    def _is_named(self, index: int) -> bool:
        return index != self.rest and index != self.options


parsed_signatures: Table[Signature] = table_new()


def signature_of(function: Function) -> Signature:
    signature = table_get(parsed_signatures, function.signature)
    if signature is None:
        signature = Signature(function.signature)
        table_set(parsed_signatures, function.signature, signature)
    return signature


def bind_arguments(
    function: Function, args: tuple[Any, ...], keywords: dict[str, Any] | None
) -> tuple[Any, ...]:
    """One value for each parameter."""
    given = tuple_size(args)
    if keywords is None and given < function.arity and default_of(function, given) is not MISSING:
        # So have all the later ones a default.
        values = blank_tuple(function.arity)
        for index in range(function.arity):
            value = tuple_get(args, index) if index < given else default_of(function, index)
            tuple_fill(values, index, value)
        return values
    signature = signature_of(function)
    count = len(signature.names)
    taken = given if given < signature.positional_count else signature.positional_count
    values = blank_tuple(count)
    for index in range(count):
        tuple_fill(values, index, tuple_get(args, index) if index < taken else MISSING)
    if signature.rest >= 0:
        tuple_fill(values, signature.rest, arguments_from(args, taken))
    options: dict[str, Any] | None = None
    if needs_feature("keyword collectors") and signature.options >= 0:
        options = {}
        tuple_fill(values, signature.options, options)
    if keywords is not None:
        if not is_tagged(dict):
            give_up("internal error: keywords in a dict that is not tagged")
        bind_keywords(function, signature, values, keywords, options)
    if given > taken and signature.rest < 0:
        refuse_extra_arguments(function, values, given)
    is_short = False
    for index in range(taken, count):
        if tuple_peek(values, index) is MISSING and signature._is_required(index):
            default = default_of(function, index)
            tuple_fill(values, index, default)
            if default is MISSING:
                is_short = True
    if is_short:
        refuse_missing_arguments(function, values, signature.positional_count, "positional")
        refuse_missing_arguments(function, values, count, "keyword-only")
    return values


def arguments_from(args: tuple[Any, ...], start: int) -> tuple[Any, ...]:
    if start == 0:
        return args
    rest = blank_tuple(tuple_size(args) - start)
    for index in range(start, tuple_size(args)):
        tuple_fill(rest, index - start, tuple_get(args, index))
    return rest


def bind_keywords(
    function: Function,
    signature: Signature,
    values: tuple[Any, ...],
    keywords: dict[str, Any],
    options: dict[str, Any] | None,
) -> None:
    for name in keywords:
        index = table_get(signature.keyword_indices, name)
        value = keyed_get(cast(Any, keywords), text_key_code(name))
        if index is not None:
            if tuple_peek(values, index) is not MISSING:
                refuse_call(function, "got multiple values for argument '" + name + "'")
            tuple_fill(values, index, value)
        elif options is None:
            refuse_keyword(function, keywords, name)
        else:
            options[name] = value


def refuse_call(function: Function, complaint: str) -> NoReturn:
    if function.qualified_name == "object.__init__":
        complaint = "takes exactly one argument (the instance to initialize)"
    raise_type_error(function.qualified_name + "() " + complaint)


def refuse_keyword(function: Function, keywords: dict[str, Any], name: str) -> NoReturn:
    signature = signature_of(function)
    names = ""
    for index in range(signature.positional_only_count):
        if signature._name(index) in keywords:
            names += signature._name(index) if names == "" else ", " + signature._name(index)
    if names != "":
        complaint = "got some positional-only arguments passed as keyword arguments: '"
        refuse_call(function, complaint + names + "'")
    refuse_call(function, "got an unexpected keyword argument '" + name + "'")


def refuse_count(name: str, given: int, needed: str, most: int) -> NoReturn:
    """For positional arguments that the compiler has bound."""
    names = needed.split()
    if given < len(names):
        refuse_keys(name, [], "", "", " ".join(names[given:]))
    raise_type_error(name + "() " + too_many(len(names), most, str(given) + " were"))


def too_many(least: int, most: int, got: str) -> str:
    takes = counted(most, "positional argument")
    if least < most:
        takes = "from " + str(least) + " to " + str(most) + " positional arguments"
    return "takes " + takes + " but " + got + " given"


def refuse_keys(name: str, keys: list[str], given: str, optional: str, needed: str) -> NoReturn:
    """For a call that the compiler has bound. Each parameter's name is followed by a space.

    A needed one that is keyword-only starts with a star.
    """
    known = (optional + needed.replace("*", "")).split()
    for key in keys:
        if key in given.split():
            raise_type_error(name + "() got multiple values for argument '" + key + "'")
        if key not in known:
            raise_type_error(name + "() got an unexpected keyword argument '" + key + "'")
    absent = [word for word in needed.split() if word[0] != "*" and word not in keys]
    kind = "positional" if absent else "keyword-only"
    absent = absent or [
        word[1:] for word in needed.split() if word[0] == "*" and word[1:] not in keys
    ]
    raise_type_error(name + "() " + missing_arguments(absent, kind))


def missing_arguments(names: list[str], kind: str) -> str:
    listed = ""
    for position in range(len(names)):
        if position > 0:
            listed += (
                " and " if len(names) == 2 else ", and " if position == len(names) - 1 else ", "
            )
        listed += "'" + cast(str, names[position]) + "'"
    return "missing " + counted(len(names), "required " + kind + " argument") + ": " + listed


def counted(count: int, noun: str) -> str:
    return str(count) + " " + noun + ("" if count == 1 else "s")


def refuse_extra_arguments(function: Function, values: tuple[Any, ...], given: int) -> NoReturn:
    signature = signature_of(function)
    most = signature.positional_count
    least = 0
    named = 0
    for index in range(len(signature.names)):
        if index < most:
            if default_of(function, index) is MISSING and signature._is_required(index):
                least += 1
        elif signature._is_named(index) and tuple_peek(values, index) is not MISSING:
            named += 1
    got = str(given) + (" was" if given == 1 else " were")
    if named > 0:
        also = " (and " + counted(named, "keyword-only argument") + ") were"
        got = counted(given, "positional argument") + also
    refuse_call(function, too_many(least, most, got))


def refuse_missing_arguments(
    function: Function, values: tuple[Any, ...], stop: int, kind: str
) -> None:
    signature = signature_of(function)
    absent: list[str] = []
    for index in range(stop):
        if tuple_peek(values, index) is MISSING and signature._is_required(index):
            absent.append(signature._name(index))
    if len(absent) > 0:
        refuse_call(function, missing_arguments(absent, kind))
