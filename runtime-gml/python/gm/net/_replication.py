"""The server's half of replication: what has changed since the last frame, as records."""

from typing import Any

from ._definitions import Attribute, ObjectType, object_types
from ._instances import directory, exists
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
        self.may_differ = False
        self.due_tick = 0
        self.unsettled_since = NEVER


class Entity:
    def __init__(self, number: int, instance: Any, kind: ObjectType) -> None:
        self.number = number
        self.instance = instance
        self.kind = kind
        self.slots = [Slot(attribute) for attribute in kind.attributes]
        self.has_work = False
        instance.__pygml_scan__(self, True)

    def touch(self, index: int) -> None:
        """The instance's `__pygml_scan__` calls this for each attribute that may have changed."""
        self.slots[index].may_differ = True
        self.has_work = True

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
        self._note_destructions(changes)
        self._note_creations(changes)
        for entity in self._entities.values():
            entity.instance.__pygml_scan__(entity, False)
            if entity.has_work:
                entity.has_work = False
                for index in range(len(entity.slots)):
                    self._note_value(changes, entity, index)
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

    def _note_destructions(self, changes: Changes) -> None:
        for entity in [entity for entity in self._entities.values() if not exists(entity.instance)]:
            del self._entities[entity.number]
            directory.remove(entity.number)
            changes.destructions.write_byte(DESTROY)
            changes.destructions.write_count(entity.number)

    def _note_creations(self, changes: Changes) -> None:
        instances: list[Any] = []
        for kind in object_types.values():
            if kind.find is not None:
                instances.extend(kind.find())
        if len(instances) != len(self._entities):
            for instance in instances:
                number = directory.number_of(instance)
                if number not in self._entities:
                    entity = Entity(number, instance, object_types[instance.__pygml_type_id__()])
                    self._entities[number] = entity
                    entity.write_spawn(changes.reliable)
        # Any others were referred to, and destroyed, within this frame.
        if len(directory.instances) != len(self._entities):
            for number in list(directory.instances):
                if number not in self._entities:
                    directory.remove(number)

    def _note_value(self, changes: Changes, entity: Entity, index: int) -> None:
        slot = entity.slots[index]
        is_first = slot.due_tick == 0
        has_changed = slot.may_differ and self.tick >= slot.due_tick and self._renew(entity, index)
        if (has_changed and (is_first or slot.is_reliable)) or self._is_time_to_settle(slot):
            slot.unsettled_since = NEVER
            entity.write_value(changes.reliable, index)
        elif has_changed:
            if slot.unsettled_since == NEVER:
                slot.unsettled_since = self.tick
            record = Writer()
            entity.write_value(record, index)
            changes.unreliable.append(record.data)
        if slot.may_differ or slot.unsettled_since != NEVER:
            entity.has_work = True

    def _renew(self, entity: Entity, index: int) -> bool:
        """Packs the attribute. False if the clients have that value already."""
        slot = entity.slots[index]
        slot.may_differ = False
        self._scratch.data.clear()
        entity.instance.__pygml_pack__(self._scratch, index)
        if self._scratch.data == slot.data and slot.due_tick > 0:
            return False
        slot.data = self._scratch.data.copy()
        slot.due_tick = self.tick + slot.every
        return True

    def _is_time_to_settle(self, slot: Slot) -> bool:
        return slot.unsettled_since != NEVER and (
            self.tick >= slot.due_tick + RESTING_FRAMES
            or self.tick >= slot.unsettled_since + MOST_UNSETTLED_FRAMES
        )
