"""Abstract base classes, for the programs whose own are not erased at compile time."""

from typing import Any, NoReturn

from _classes import find_member, find_own_member, set_member  # type: ignore

__all__ = [
    "ABC",
    "ABCMeta",
    "abstractclassmethod",
    "abstractmethod",
    "abstractproperty",
    "abstractstaticmethod",
]

# Pairs of an abstract class and a class that was registered with it.
_registered: list[tuple[Any, Any]] = []


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


def abstractproperty(getter: Any) -> Any:
    return property(abstractmethod(getter))


def abstractclassmethod(function: Any) -> Any:
    return classmethod(abstractmethod(function))


def abstractstaticmethod(function: Any) -> Any:
    return staticmethod(abstractmethod(function))


def _is_abstract(member: Any) -> bool:
    return bool(getattr(member, "__isabstractmethod__", False))


class ABC:
    __slots__ = ()

    def __init_subclass__(cls, **keywords: Any) -> None:
        """Having this makes the class dynamic, so that its hooks run."""
        super().__init_subclass__(**keywords)

    @classmethod
    def __pygml_namespace__(cls, namespace: dict[str, Any]) -> None:
        names = [name for name in namespace if _is_abstract(namespace[name])]
        for base in cls.__bases__:
            for name in find_own_member(base, "__abstractmethods__") or ():
                if _is_abstract(find_member(cls, name)):
                    names.append(name)
        set_member(cls, "__abstractmethods__", frozenset(names))

    @classmethod
    def register(cls, subclass: Any) -> Any:
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        _registered.append((cls, subclass))
        return subclass

    @classmethod
    def _is_declared(cls, candidate: Any) -> bool:
        """Whether it inherits this class, or was registered."""
        if cls in candidate.__mro__:
            return True
        for owner, member in _registered:
            if cls in owner.__mro__ and issubclass(candidate, member):
                return True
        return False

    @classmethod
    def __pygml_subclasscheck__(cls, candidate: Any) -> bool:
        if find_member(cls, "__subclasshook__") is not None:
            answer = cls.__subclasshook__(candidate)
            if answer is not NotImplemented:
                return answer
        return cls._is_declared(candidate)

    @classmethod
    def __pygml_instancecheck__(cls, value: Any) -> bool:
        return cls.__pygml_subclasscheck__(type(value))


# Only for `metaclass=ABCMeta`, which the compiler turns into the base ABC.
ABCMeta = None


def _refuse(message: str, /, *args: Any, **keywords: Any) -> NoReturn:
    """Stands in for the call of an erased abstract class."""
    raise TypeError(message)
