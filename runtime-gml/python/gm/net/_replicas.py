"""A client's half of replication: the instances that mirror the server's."""

from gm import instance_destroy  # type: ignore[attr-defined, unused-ignore]

from ._definitions import object_types
from ._instances import directory
from ._wire import MissingInstance, ProtocolError, Reader


class Replicas:
    """Each method reads one record."""

    def __init__(self) -> None:
        # For each instance, the server's frame that each attribute's value is from.
        self._ticks: dict[int, list[int]] = {}

    def spawn(self, reader: Reader) -> None:
        number = reader.read_count()
        kind = object_types.get(reader.read_id())
        x = reader.read_float()
        y = reader.read_float()
        if kind is None or number == 0 or number in self._ticks:
            raise ProtocolError("this instance cannot be created")
        self._ticks[number] = [0] * len(kind.attributes)
        directory.add(number, kind.create(x, y))

    def update(self, reader: Reader, tick: int) -> None:
        """A datagram may come before the instances that it names, or after they have gone."""
        number = reader.read_count()
        index = reader.read_count()
        value = Reader(reader.read_block())
        ticks = self._ticks.get(number)
        if ticks is None:
            return
        if index >= len(ticks):
            raise ProtocolError("the object has no such attribute")
        if tick <= ticks[index]:
            return
        try:
            directory.instances[number].__pygml_unpack__(value, index)
        except (MissingInstance, ReferenceError):
            return
        value.finish()
        ticks[index] = tick

    def destroy(self, reader: Reader) -> None:
        number = reader.read_count()
        if number not in self._ticks:
            raise ProtocolError("there is no such instance")
        instance = directory.instances[number]
        del self._ticks[number]
        directory.remove(number)
        instance_destroy(instance)
