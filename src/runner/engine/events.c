// Finding and running events.
#include "runner/engine/world.h"

enum { MAX_EVENT_DEPTH = 32 }; // GameMaker stops at about this depth

const Event *event_find(const Object *object, EventType type, int number)
{
    for (int i = 0; object && i < object->events[type].count; i++) {
        if (object->events[type].items[i]->number == number) {
            return object->events[type].items[i];
        }
    }
    return NULL;
}

static void check_depth(Vm *vm)
{
    int depth = 0;
    for (const Frame *frame = vm->frame; frame > vm->frames; frame--) {
        depth += frame->function && frame->function->event;
    }
    if (depth >= MAX_EVENT_DEPTH) {
        vm_fail(vm, "events are nested over %d deep", MAX_EVENT_DEPTH);
    }
}

void event_run(Vm *vm, const Event *event, Instance *instance, Struct *other)
{
    if (!event) {
        return;
    }
    if (vm->reentry_depth >= MAX_EVENT_DEPTH) {
        check_depth(vm);
    }
    vm_call_as(vm, event->code, instance->scope, other ? other : instance->scope);
}

void event_fire(Vm *vm, Instance *instance, EventType type, int number)
{
    Struct *caller = vm->frame > vm->frames ? vm->frame->self : NULL;
    event_run(vm, event_find(instance->object, type, number), instance, caller);
}

void event_pre_create(Vm *vm, Instance *instance, const Object *object)
{
    const Event *event = event_find(object, ON_PRE_CREATE, 0);
    if (event) {
        event_pre_create(vm, instance, event->owner->parent);
        event_run(vm, event, instance, NULL);
    }
}

void event_finish(Vm *vm)
{
    World *world = vm->world;
    while (world->doomed->count > 0) {
        const Instance *instance = instance_at(world->doomed, --world->doomed->count);
        world->by_id->items[instance->id - FIRST_INSTANCE_ID] = value_undefined();
    }
}

void event_broadcast(Vm *vm, EventType type, int number)
{
    const World *world = vm->world;
    int count = world->instances->count; // those made meanwhile wait for the next event
    for (int i = 0; i < count && (type == ON_OTHER || world->destination == STAY); i++) {
        Instance *instance = instance_at(world->instances, i);
        if (instance_is_visited(instance)) {
            event_fire(vm, instance, type, number);
            event_finish(vm);
        }
    }
}

void event_announce(Vm *vm, int number, const AsyncEntry *entries, int count)
{
    uint64_t ops = vm->ops; // the engine's own work is not the game's
    Value map = structure_create(vm, HANDLE_MAP);
    for (int i = 0; i < count; i++) {
        if (entries[i].value.type != VALUE_UNSET) {
            map_store(vm, structure_find(vm, HANDLE_MAP, map), value_text(vm, entries[i].key),
                      entries[i].value);
        }
    }
    vm->ops = ops;
    const Symbol *name = symbol_from(vm, "async_load");
    struct_set(vm, vm->world->variables, name, map);
    event_broadcast(vm, ON_OTHER, number);
    struct_set(vm, vm->world->variables, name, value_real(-1));
    structure_discard(vm, HANDLE_MAP, map);
}

const Event *event_current(const Vm *vm)
{
    for (const Frame *frame = vm->frame; frame > vm->frames; frame--) {
        if (frame->function && frame->function->event) {
            return frame->function->event;
        }
    }
    return NULL;
}

static Value perform(const Call *call, const Object *object, int type, int number)
{
    Instance *instance = calling_instance(call);
    if (type >= 0 && type < EVENT_TYPE_COUNT) {
        const Event *event = event_find(object, (EventType)type, number);
        event_run(call->vm, event, instance, call->vm->frame->other);
    }
    return value_undefined();
}

Value builtin_event_inherited(const Call *call)
{
    const Event *event = event_current(call->vm);
    return event ? perform(call, event->owner->parent, (int)event->type, event->number)
                 : value_undefined();
}

Value builtin_event_perform(const Call *call)
{
    return perform(call, calling_instance(call)->object, argument_int(call, 0),
                   argument_int(call, 1));
}

Value builtin_event_perform_object(const Call *call)
{
    return perform(call, argument_asset(call, 0, HANDLE_OBJECT)->object, argument_int(call, 1),
                   argument_int(call, 2));
}

Value builtin_event_user(const Call *call)
{
    int number = argument_int(call, 0);
    if (number < 0 || number > 15) {
        vm_error(call->vm, "there is no user event %d", number);
    }
    return perform(call, calling_instance(call)->object, ON_OTHER, OTHER_USER + number);
}
