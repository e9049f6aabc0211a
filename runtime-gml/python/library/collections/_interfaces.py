"""The abstract classes that a value belongs to merely by having their methods."""

from abc import ABC, abstractmethod
from typing import Any

from _classes import is_named_tuple  # type: ignore

from ._protocols import has_method


class Interface(ABC):  # noqa: B024
    """An abstract class that built-in classes may belong to.

    `_methods` and `_builtin_members` count only in the class that defines them.
    """

    __slots__ = ()
    _methods: tuple[str, ...] = ()  # having all of these is enough to belong

    @classmethod
    def _builtin_members(cls) -> tuple:
        return ()

    @classmethod
    def __class_getitem__(cls, arguments: Any) -> Any:
        return cls

    @classmethod
    def _is_declared(cls, candidate: Any) -> bool:
        if "_builtin_members" in cls.__dict__ and issubclass(candidate, cls._builtin_members()):
            return True
        return super()._is_declared(candidate)  # type: ignore[misc]

    @classmethod
    def __pygml_instancecheck__(cls, value: Any) -> bool:
        if "_methods" in cls.__dict__ and all([has_method(value, name) for name in cls._methods]):
            return True
        return cls._is_declared(tuple if is_named_tuple(value) else type(value))

    @classmethod
    def __pygml_subclasscheck__(cls, candidate: Any) -> bool:
        if cls._is_declared(candidate):
            return True
        if "_methods" not in cls.__dict__:
            return False
        return all([_class_has_method(candidate, name) for name in cls._methods])


def _class_has_method(candidate: Any, name: str) -> bool:
    if name == "__call__":
        # Every class can be called, so the attribute alone says nothing of its instances.
        return any(["__call__" in base.__dict__ for base in candidate.__mro__[:-1]])
    methods = {
        "__hash__": getattr(candidate, "__hash__", None),
        "__iter__": getattr(candidate, "__iter__", None),
        "__next__": getattr(candidate, "__next__", None),
        "__reversed__": getattr(candidate, "__reversed__", None),
        "__len__": getattr(candidate, "__len__", None),
        "__contains__": getattr(candidate, "__contains__", None),
        "send": getattr(candidate, "send", None),
        "throw": getattr(candidate, "throw", None),
        "close": getattr(candidate, "close", None),
    }
    return methods[name] is not None


class Hashable(Interface):
    __slots__ = ()
    _methods = ("__hash__",)

    @abstractmethod
    def __hash__(self) -> int:
        return 0


class Callable(Interface):
    __slots__ = ()
    _methods = ("__call__",)

    @abstractmethod
    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return False


class Sized(Interface):
    __slots__ = ()
    _methods: tuple[str, ...] = ("__len__",)

    @abstractmethod
    def __len__(self) -> int:
        return 0


class Container(Interface):
    __slots__ = ()
    _methods: tuple[str, ...] = ("__contains__",)

    @abstractmethod
    def __contains__(self, value: Any) -> bool:
        return False


class Iterable(Interface):
    __slots__ = ()
    _methods: tuple[str, ...] = ("__iter__",)

    @abstractmethod
    def __iter__(self) -> Any:
        return iter(())


class Collection(Sized, Iterable, Container):
    __slots__ = ()
    _methods: tuple[str, ...] = ("__len__", "__iter__", "__contains__")


class Reversible(Iterable):
    __slots__ = ()
    _methods: tuple[str, ...] = ("__reversed__", "__iter__")

    @classmethod
    def _builtin_members(cls) -> tuple:
        return tuple, str, bytes, bytearray

    @abstractmethod
    def __reversed__(self) -> Any:
        return iter(())


class Iterator(Iterable):
    __slots__ = ()
    _methods: tuple[str, ...] = ("__iter__", "__next__")

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration

    def __iter__(self) -> Any:
        return self


class Generator(Iterator):
    __slots__ = ()
    _methods = ("__iter__", "__next__", "send", "throw", "close")

    @abstractmethod
    def send(self, value: Any) -> Any:
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        raise typ if val is None else val

    def __next__(self) -> Any:
        return self.send(None)

    def close(self) -> None:
        try:
            self.throw(GeneratorExit)
        except (GeneratorExit, StopIteration):
            return
        raise RuntimeError("generator ignored GeneratorExit")
