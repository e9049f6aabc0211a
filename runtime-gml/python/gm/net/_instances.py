"""The numbers by which every machine knows the replicated instances. 0 is none of them."""

from typing import Any

from gm import GameObject, instance_exists  # type: ignore[attr-defined, unused-ignore]

from ._engine import has_engine


class Directory:
    def __init__(self) -> None:
        self.instances: dict[int, Any] = {}
        self._numbers: dict[Any, int] = {}
        self._last_number = 0
        self._gives_numbers = True

    def reset(self, gives_numbers: bool) -> None:
        """A client gives out no numbers: it learns them from its server."""
        self.instances.clear()
        self._numbers.clear()
        self._last_number = 0
        self._gives_numbers = gives_numbers

    def add(self, number: int, instance: Any) -> None:
        self.instances[number] = instance
        self._numbers[instance] = number

    def remove(self, number: int) -> None:
        del self._numbers[self.instances.pop(number)]

    def number_of(self, instance: Any) -> int:
        number = self._numbers.get(instance, 0)
        if number == 0:
            require_replicated(instance)
            if not self._gives_numbers:
                raise ValueError("this instance did not come from the server")
            self._last_number += 1
            number = self._last_number
            self.add(number, instance)
        return number

    def find(self, number: int) -> Any:
        """None if there is no such instance, or it has been destroyed."""
        instance = self.instances.get(number)
        return instance if exists(instance) else None


def exists(instance: Any) -> bool:
    if instance is None:
        return False
    return bool(instance_exists(instance)) if has_engine() else instance in GameObject.all()


def require_replicated(instance: Any) -> None:
    if not hasattr(instance, "__pygml_type_id__"):
        raise TypeError("expected an instance of an object with `net.replicated` attributes")


directory = Directory()
