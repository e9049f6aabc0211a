"""What is left of types at run time. The compiler erases most uses of these names."""

from abc import ABC
from collections import ChainMap, Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import (
    ByteString,
    Callable,
    Collection,
    Container,
    Generator,
    Hashable,
    ItemsView,
    Iterable,
    Iterator,
    KeysView,
    Mapping,
    MappingView,
    MutableMapping,
    MutableSequence,
    MutableSet,
    Reversible,
    Sequence,
    Sized,
    ValuesView,
)
from collections.abc import Set as AbstractSet

from _classes import find_own_member  # type: ignore

__all__ = [
    "AbstractSet",
    "Annotated",
    "Any",
    "AnyStr",
    "AsyncContextManager",
    "AsyncGenerator",
    "AsyncIterable",
    "AsyncIterator",
    "Awaitable",
    "BinaryIO",
    "ByteString",
    "Callable",
    "ChainMap",
    "ClassVar",
    "Collection",
    "Concatenate",
    "Container",
    "ContextManager",
    "Coroutine",
    "Counter",
    "DefaultDict",
    "Deque",
    "Dict",
    "Final",
    "FrozenSet",
    "Generator",
    "Generic",
    "Hashable",
    "IO",
    "ItemsView",
    "Iterable",
    "Iterator",
    "KeysView",
    "List",
    "Literal",
    "LiteralString",
    "Mapping",
    "MappingView",
    "Match",
    "MutableMapping",
    "MutableSequence",
    "MutableSet",
    "NamedTuple",
    "Never",
    "NewType",
    "NoReturn",
    "NotRequired",
    "Optional",
    "OrderedDict",
    "ParamSpec",
    "Pattern",
    "Protocol",
    "Required",
    "Reversible",
    "Self",
    "Sequence",
    "Set",
    "Sized",
    "SupportsAbs",
    "SupportsBytes",
    "SupportsComplex",
    "SupportsFloat",
    "SupportsIndex",
    "SupportsInt",
    "SupportsRound",
    "TYPE_CHECKING",
    "Text",
    "TextIO",
    "Tuple",
    "Type",
    "TypeAlias",
    "TypeGuard",
    "TypeVar",
    "TypeVarTuple",
    "TypedDict",
    "Union",
    "Unpack",
    "ValuesView",
    "assert_never",
    "assert_type",
    "cast",
    "dataclass_transform",
    "final",
    "no_type_check",
    "overload",
    "reveal_type",
    "runtime_checkable",
]

TYPE_CHECKING = False

DefaultDict = defaultdict
Deque = deque
Dict = dict
FrozenSet = frozenset
List = list
Set = set
Text = str
Tuple = tuple
Type = type


class _Form:
    """A type that is no class."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Form) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __getitem__(self, key: object) -> object:
        parts = key if isinstance(key, tuple) else (key,)
        if self._text == "typing.Optional":
            return _union((key, None))
        if self._text == "typing.Union":
            return _union(parts)
        return _Form(self._text + _arguments_text(parts))

    def __or__(self, other: object) -> object:
        return _union((self, other))

    def __ror__(self, other: object) -> object:
        return _union((other, self))


def _arguments_text(parts: tuple) -> str:
    names = [part.__name__ if isinstance(part, type) else repr(part) for part in parts]
    return "[" + ", ".join(names) + "]"


def _union(parts: tuple) -> object:
    """A union of classes is a real one, so that `isinstance` takes it."""
    classes = [type(None) if part is None else part for part in parts]
    if not all([isinstance(part, type) for part in classes]):
        return _Form("typing.Union" + _arguments_text(parts))
    result = classes[0]
    for part in classes[1:]:
        result = result | part
    return result


Annotated = _Form("typing.Annotated")
Any = _Form("typing.Any")
AsyncContextManager = _Form("typing.AsyncContextManager")
AsyncGenerator = _Form("typing.AsyncGenerator")
AsyncIterable = _Form("typing.AsyncIterable")
AsyncIterator = _Form("typing.AsyncIterator")
Awaitable = _Form("typing.Awaitable")
BinaryIO = _Form("typing.BinaryIO")
ClassVar = _Form("typing.ClassVar")
Concatenate = _Form("typing.Concatenate")
ContextManager = _Form("typing.ContextManager")
Coroutine = _Form("typing.Coroutine")
Final = _Form("typing.Final")
Generic = _Form("typing.Generic")
IO = _Form("typing.IO")
Literal = _Form("typing.Literal")
LiteralString = _Form("typing.LiteralString")
Match = _Form("typing.Match")
Never = _Form("typing.Never")
NoReturn = _Form("typing.NoReturn")
NotRequired = _Form("typing.NotRequired")
Optional = _Form("typing.Optional")
Pattern = _Form("typing.Pattern")
Required = _Form("typing.Required")
Self = _Form("typing.Self")
TextIO = _Form("typing.TextIO")
TypeAlias = _Form("typing.TypeAlias")
TypeGuard = _Form("typing.TypeGuard")
Union = _Form("typing.Union")
Unpack = _Form("typing.Unpack")
AnyStr = _Form("~AnyStr")


class TypeVar(_Form):
    def __init__(
        self,
        name: str,
        *constraints: object,
        bound: object = None,
        covariant: bool = False,
        contravariant: bool = False,
    ) -> None:
        super().__init__(("+" if covariant else "-" if contravariant else "~") + name)
        self.__name__ = name
        self.__constraints__ = constraints
        self.__bound__ = bound
        self.__covariant__ = covariant
        self.__contravariant__ = contravariant


class ParamSpec(TypeVar):
    pass


class TypeVarTuple(_Form):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.__name__ = name


class NewType:
    def __init__(self, name: str, tp: object) -> None:
        self.__name__ = name
        self.__supertype__ = tp

    def __call__(self, value: object, /) -> object:
        return value


class _Supports(_Form):
    def __init__(self, text: str, test: Callable) -> None:
        super().__init__(text)
        self._test = test

    def __instancecheck__(self, value: object) -> bool:
        return self._test(value)


SupportsAbs = _Supports("typing.SupportsAbs", lambda value: hasattr(value, "__abs__"))
SupportsBytes = _Supports("typing.SupportsBytes", lambda value: hasattr(value, "__bytes__"))
SupportsComplex = _Supports("typing.SupportsComplex", lambda value: hasattr(value, "__complex__"))
SupportsFloat = _Supports("typing.SupportsFloat", lambda value: hasattr(value, "__float__"))
SupportsIndex = _Supports("typing.SupportsIndex", lambda value: hasattr(value, "__index__"))
SupportsInt = _Supports("typing.SupportsInt", lambda value: hasattr(value, "__int__"))
SupportsRound = _Supports("typing.SupportsRound", lambda value: hasattr(value, "__round__"))


class Protocol(ABC):  # noqa: B024
    """The compiler gives a runtime-checkable protocol the static method `__pygml_accepts__`."""

    __slots__ = ()

    def __class_getitem__(cls, arguments: object) -> type:
        return cls

    @classmethod
    def _accepts(cls, candidate: object) -> bool:
        test = find_own_member(cls, "__pygml_accepts__")
        return test is not None and test(candidate)

    @classmethod
    def __pygml_instancecheck__(cls, value: object) -> bool:
        return cls._accepts(value) or cls.__pygml_subclasscheck__(type(value))

    @classmethod
    def __pygml_subclasscheck__(cls, candidate: type) -> bool:
        return cls._accepts(candidate) or cls._is_declared(candidate)  # type: ignore[attr-defined]


def NamedTuple(typename: str, fields: Iterable = (), /, **more: object) -> type:
    return namedtuple(typename, [name for name, _ in fields] + list(more))


def TypedDict(typename: str, fields: object = None, /, **options: object) -> type:
    return dict


def cast(typ: object, val: object) -> object:
    return val


def assert_type(val: object, typ: object, /) -> object:
    return val


def assert_never(arg: object, /) -> None:
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")


def final(f: object) -> object:
    return f


no_type_check = final
runtime_checkable = final


def dataclass_transform(**options: object) -> object:
    return final


def reveal_type(obj: object, /) -> object:
    return obj


def _call_overload(*args: object, **keywords: object) -> None:
    raise NotImplementedError("You should not call an overloaded function.")


def overload(func: object) -> object:
    return _call_overload
