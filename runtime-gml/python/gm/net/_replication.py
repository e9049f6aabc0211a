"""The server's half of replication: what has changed since the last frame, as records."""

from typing import Any

from ._definitions import Attribute, ObjectType, object_types
from ._instances import directory
from ._protocol import DESTROY, SPAWN, VALUE
from ._wire import Writer

# An unreliable value is sent once more, reliably, when it has rested for this many frames, so that
# losing its last datagram does no lasting harm. One that never rests is sent so now and then.
RESTING_FRAMES = 6
MOST_UNSETTLED_FRAMES = 120

NEVER = -1


class Slot:
    """One attribute of one instance, as the clients were last told it."""

    def __init__(self, attribute: Attribute) -> None:
        self.is_reliable = attribute.is_reliable
        self.every = attribute.every
        self.data: list[int] = []
        self.due_tick = 0
        self.unsettled_since = NEVER


class Entity:
    def __init__(self, number: int, instance: Any, kind: ObjectType) -> None:
        self.number = number
        self.instance = instance
        self.kind = kind
        self.slots = [Slot(attribute) for attribute in kind.attributes]
        self.seen_tick = NEVER

    def write_spawn(self, writer: Writer) -> None:
        writer.write_byte(SPAWN)
        writer.write_count(self.number)
        writer.write_id(self.kind.id)
        writer.write_float(self.instance.x)
        writer.write_float(self.instance.y)

    def write_value(self, writer: Writer, index: int) -> None:
        writer.write_byte(VALUE)
        writer.write_count(self.number)
        writer.write_count(index)
        writer.write_block(self.slots[index].data)


class Changes:
    """Every creation comes before every value, which may refer to it."""

    def __init__(self) -> None:
        self.reliable = Writer()
        self.unreliable: list[list[int]] = []
        self.destructions = Writer()


class Replicator:
    def __init__(self) -> None:
        self.tick = 0
        self._entities: dict[int, Entity] = {}
        self._scratch = Writer()

    def advance(self) -> Changes:
        self.tick += 1
        changes = Changes()
        self._note_creations(changes)
        self._note_destructions(changes)
        for entity in self._entities.values():
            self._note_values(changes, entity)
        return changes

    def snapshot(self) -> list[int]:
        """For a late joiner: all that the others have been told."""
        writer = Writer()
        for entity in self._entities.values():
            entity.write_spawn(writer)
        for entity in self._entities.values():
            for index in range(len(entity.slots)):
                entity.write_value(writer, index)
        return writer.data

    def _note_creations(self, changes: Changes) -> None:
        for kind in object_types.values():
            find = kind.find
            if find is None:
                continue
            for instance in find():
                number = directory.number_of(instance)
                entity = self._entities.get(number)
                if entity is None:
                    entity = Entity(number, instance, object_types[instance.__pygml_type_id__()])
                    self._entities[number] = entity
                    entity.write_spawn(changes.reliable)
                entity.seen_tick = self.tick

    def _note_destructions(self, changes: Changes) -> None:
        for number in list(directory.instances):
            entity = self._entities.get(number)
            if entity is None:  # it was referred to, and destroyed within the frame
                directory.remove(number)
            elif entity.seen_tick != self.tick:
                directory.remove(number)
                del self._entities[number]
                changes.destructions.write_byte(DESTROY)
                changes.destructions.write_count(number)

    def _note_values(self, changes: Changes, entity: Entity) -> None:
        tick = self.tick
        scratch = self._scratch
        for index, slot in enumerate(entity.slots):
            if tick < slot.due_tick:
                continue
            scratch.data.clear()
            entity.instance.__pygml_pack__(scratch, index)
            is_new = slot.due_tick == 0
            has_changed = is_new or scratch.data != slot.data
            if has_changed:
                slot.data = scratch.data.copy()
                slot.due_tick = tick + slot.every
            if (has_changed and (is_new or slot.is_reliable)) or self._is_time_to_settle(slot):
                slot.unsettled_since = NEVER
                entity.write_value(changes.reliable, index)
            elif has_changed:
                if slot.unsettled_since == NEVER:
                    slot.unsettled_since = tick
                record = Writer()
                entity.write_value(record, index)
                changes.unreliable.append(record.data)

    def _is_time_to_settle(self, slot: Slot) -> bool:
        return slot.unsettled_since != NEVER and (
            self.tick >= slot.due_tick + RESTING_FRAMES
            or self.tick >= slot.unsettled_since + MOST_UNSETTLED_FRAMES
        )
