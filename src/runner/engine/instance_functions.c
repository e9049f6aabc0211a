// Built-ins that create, destroy, find and move instances.
#include "runner/engine/world.h"

#include <math.h>
#include <string.h>

Instance *calling_instance(const Call *call)
{
    Instance *instance = call->vm->frame->self->instance;
    if (!instance) {
        vm_error(call->vm, "%s needs `self` to be an instance", call->function->name);
    }
    return instance;
}

int64_t argument_target(const Call *call, int index)
{
    const Frame *frame = call->vm->frame;
    int64_t number = argument_int(call, index);
    if (number != SCOPE_SELF && number != SCOPE_OTHER) {
        return number;
    }
    const Instance *instance = (number == SCOPE_SELF ? frame->self : frame->other)->instance;
    return instance ? instance->id : SCOPE_NOONE;
}

static Array *targets_of(const Call *call, int index)
{
    return world_select(call->vm, argument_target(call, index));
}

static Instance *spawn(const Call *call, const Object *object, double x, double y)
{
    if (!call->vm->world->room) {
        vm_error(call->vm, "%s: no instance can be made before the first room",
                 call->function->name);
    }
    call->vm->ops += 4 * COST_ALLOCATION;
    return instance_create(call->vm, object, 0, x, y);
}

static void copy_variables(Vm *vm, Struct *to, const Struct *from)
{
    for (uint32_t i = 0; i <= from->mask; i++) {
        Field field = from->fields[i];
        if (field.value.type != VALUE_UNSET) {
            Symbol *name = vm->symbols.list.items[field.name->index];
            program_meaning(vm, name);
            vm_set(vm, to, name, field.value);
        }
    }
}

enum { CREATE_PLAIN, CREATE_AT_DEPTH, CREATE_ON_LAYER };

static Value builtin_instance_create(const Call *call)
{
    Vm *vm = call->vm;
    const Object *object = argument_asset(call, variant(call) ? 3 : 2, HANDLE_OBJECT)->object;
    double depth = variant(call) == CREATE_AT_DEPTH ? argument_real(call, 2) : object->depth;
    int layer = variant(call) == CREATE_ON_LAYER ? argument_layer(call, 2) : NO_ASSET;
    if (variant(call) == CREATE_ON_LAYER && layer == NO_ASSET) {
        vm_error(vm, "this room has no layer %s", argument_text(call, 2)->bytes);
    }
    if (argument_is_given(call, 4) && call->arguments[4].type != VALUE_STRUCT) {
        argument_refuse(call, 4, "a struct");
    }
    Instance *instance = spawn(call, object, argument_real(call, 0), argument_real(call, 1));
    instance->reals[VARIABLE_LAYER] = layer;
    instance->reals[VARIABLE_DEPTH] =
        layer == NO_ASSET ? depth : vm->world->layers.items[layer].depth;
    event_pre_create(vm, instance, object);
    if (argument_is_given(call, 4)) {
        copy_variables(vm, instance->scope, call->arguments[4].structure);
    }
    event_fire(vm, instance, ON_CREATE, 0);
    return instance_value(vm, instance);
}

static Instance *calling_object_instance(const Call *call)
{
    Instance *instance = calling_instance(call);
    if (!instance->object) {
        vm_error(call->vm, "%s needs `self` to be an object's instance", call->function->name);
    }
    return instance;
}

static Value builtin_instance_copy(const Call *call)
{
    const Instance *original = calling_object_instance(call);
    Instance *copy = spawn(call, original->object, 0, 0);
    memcpy(copy->reals, original->reals, sizeof copy->reals);
    copy->alarms = array_duplicate(call->vm, original->alarms);
    copy_variables(call->vm, copy->scope, original->scope);
    if (argument_truth(call, 0, false)) {
        event_fire(call->vm, copy, ON_CREATE, 0);
    }
    return instance_value(call->vm, copy);
}

static Value builtin_instance_change(const Call *call)
{
    Instance *instance = calling_object_instance(call);
    const Object *object = argument_asset(call, 0, HANDLE_OBJECT)->object;
    bool runs_events = argument_truth(call, 1, false);
    if (runs_events) {
        event_fire(call->vm, instance, ON_DESTROY, 0);
        event_fire(call->vm, instance, ON_CLEAN_UP, 0);
    }
    instance_become(instance, object);
    if (runs_events) {
        event_pre_create(call->vm, instance, object);
        event_fire(call->vm, instance, ON_CREATE, 0);
    }
    return value_undefined();
}

void instance_destroy(Vm *vm, Instance *instance, bool runs_event)
{
    if (instance->is_dying || !instance->object) {
        return;
    }
    instance->is_dying = true;
    if (runs_event) {
        event_fire(vm, instance, ON_DESTROY, 0);
    }
    event_fire(vm, instance, ON_CLEAN_UP, 0);
    instance->is_destroyed = true;
    array_push(vm, vm->world->doomed, value_struct(instance->scope));
}

static Value builtin_instance_destroy(const Call *call)
{
    Vm *vm = call->vm;
    if (call->count == 0) {
        instance_destroy(vm, calling_instance(call), true);
        return value_undefined();
    }
    Array *scopes = targets_of(call, 0);
    heap_keep(vm, value_array(scopes));
    for (int i = 0; i < scopes->count; i++) {
        instance_destroy(vm, instance_at(scopes, i), argument_truth(call, 1, true));
    }
    heap_drop(vm, 1);
    return value_undefined();
}

static Value builtin_instance_exists(const Call *call)
{
    if (!call->vm->is_classic && !argument_is_given(call, 0)) {
        return value_bool(false);
    }
    const Struct *scope = world_find_scope(call->vm, argument_target(call, 0));
    return value_bool(scope && instance_is_visited(scope->instance));
}

static Value builtin_instance_number(const Call *call)
{
    return value_real(targets_of(call, 0)->count);
}

// The variant is 1 for instance_id_get, which has no first argument.
static Value builtin_instance_find(const Call *call)
{
    const Array *scopes = variant(call) ? world_select(call->vm, SCOPE_ALL) : targets_of(call, 0);
    int index = argument_int(call, call->count - 1);
    bool exists = index >= 0 && index < scopes->count;
    return instance_value(call->vm, exists ? instance_at(scopes, index) : NULL);
}

// The variant is 1 for the nearest and -1 for the furthest.
static Value builtin_instance_nearest(const Call *call)
{
    const Array *scopes = targets_of(call, 2);
    const Instance *best = NULL;
    double least = INFINITY;
    for (int i = 0; i < scopes->count; i++, call->vm->ops++) {
        const Instance *instance = instance_at(scopes, i);
        double distance = hypot(instance->reals[VARIABLE_X] - argument_real(call, 0),
                                instance->reals[VARIABLE_Y] - argument_real(call, 1));
        if (distance * variant(call) < least) {
            least = distance * variant(call);
            best = instance;
        }
    }
    return instance_value(call->vm, best);
}

enum { DEACTIVATE = 1, BY_OBJECT = 2, BY_REGION = 4 };

static bool is_selected(const Call *call, const Instance *instance)
{
    if (variant(call) & BY_OBJECT) {
        int64_t target = argument_target(call, 0);
        return target == SCOPE_ALL || target == instance->id ||
               object_is_a(instance->object, target);
    }
    int not_me = variant(call) & BY_REGION ? 5 : 0;
    if (instance->scope == call->vm->frame->self && argument_truth(call, not_me, false)) {
        return false;
    }
    if (!(variant(call) & BY_REGION)) {
        return true;
    }
    Box box;
    instance_box(call->vm, instance, &box);
    double left = argument_real(call, 0);
    double top = argument_real(call, 1);
    bool is_inside = box.right >= left && box.left <= left + argument_real(call, 2) &&
                     box.bottom >= top && box.top <= top + argument_real(call, 3);
    return is_inside == argument_truth(call, 4, true);
}

static Value builtin_instance_activate(const Call *call)
{
    const Array *scopes = call->vm->world->instances;
    for (int i = 0; i < scopes->count; i++, call->vm->ops++) {
        if (is_selected(call, instance_at(scopes, i))) {
            instance_at(scopes, i)->is_deactivated = variant(call) & DEACTIVATE;
        }
    }
    return value_undefined();
}

static Value builtin_alarm_get(const Call *call)
{
    return vm_get_index(call->vm, value_array(calling_instance(call)->alarms), argument(call, 0));
}

static Value builtin_alarm_set(const Call *call)
{
    builtin_alarm_get(call);
    calling_instance(call)->alarms->items[argument_int(call, 0)] =
        value_real(argument_int(call, 1));
    return value_undefined();
}

static Value builtin_motion_set(const Call *call)
{
    instance_set_heading(calling_instance(call), argument_real(call, 0), argument_real(call, 1));
    return value_undefined();
}

static Value builtin_motion_add(const Call *call)
{
    instance_add_motion(calling_instance(call), argument_real(call, 0), argument_real(call, 1));
    return value_undefined();
}

static Value builtin_move_towards_point(const Call *call)
{
    Instance *instance = calling_instance(call);
    double direction = direction_of(argument_real(call, 0) - instance->reals[VARIABLE_X],
                                    argument_real(call, 1) - instance->reals[VARIABLE_Y]);
    instance_set_heading(instance, direction, argument_real(call, 2));
    return value_undefined();
}

// The variant is 1 for place_snapped, which only asks.
static Value builtin_move_snap(const Call *call)
{
    bool is_snapped = true;
    for (int axis = 0; axis < 2; axis++) {
        double *position = &calling_instance(call)->reals[VARIABLE_X + axis];
        double cell = argument_real(call, axis);
        double snapped = cell > 0 ? round_half_even(*position / cell) * cell : *position;
        is_snapped &= fabs(snapped - *position) < 0.001;
        *position = variant(call) ? *position : snapped;
    }
    return variant(call) ? value_bool(is_snapped) : value_undefined();
}

static Value builtin_move_wrap(const Call *call)
{
    Instance *instance = calling_instance(call);
    const Room *room = call->vm->world->room;
    double margin = argument_real(call, 2);
    for (int axis = 0; axis < 2; axis++) {
        double *position = &instance->reals[VARIABLE_X + axis];
        double size = axis ? room->height : room->width;
        if (argument_truth(call, axis, false)) {
            *position +=
                ((*position < -margin) - (*position > size + margin)) * (size + 2 * margin);
        }
    }
    return value_undefined();
}

const Builtin instance_builtins[] = {
    {"instance_create", builtin_instance_create, CREATE_PLAIN},
    {"instance_create_depth", builtin_instance_create, CREATE_AT_DEPTH},
    {"instance_create_layer", builtin_instance_create, CREATE_ON_LAYER},
    BUILTIN(instance_copy),
    BUILTIN(instance_change),
    BUILTIN(instance_destroy),
    BUILTIN(instance_exists),
    BUILTIN(instance_number),
    BUILTIN(instance_find),
    {"instance_id_get", builtin_instance_find, 1},
    {"instance_nearest", builtin_instance_nearest, 1},
    {"instance_furthest", builtin_instance_nearest, -1},
    {"instance_activate_all", builtin_instance_activate, 0},
    {"instance_activate_object", builtin_instance_activate, BY_OBJECT},
    {"instance_activate_region", builtin_instance_activate, BY_REGION},
    {"instance_deactivate_all", builtin_instance_activate, DEACTIVATE},
    {"instance_deactivate_object", builtin_instance_activate, DEACTIVATE | BY_OBJECT},
    {"instance_deactivate_region", builtin_instance_activate, DEACTIVATE | BY_REGION},
    BUILTIN(event_inherited),
    BUILTIN(event_perform),
    BUILTIN(event_perform_object),
    BUILTIN(event_user),
    BUILTIN(alarm_get),
    BUILTIN(alarm_set),
    BUILTIN(motion_set),
    BUILTIN(motion_add),
    BUILTIN(move_towards_point),
    BUILTIN(move_snap),
    {"place_snapped", builtin_move_snap, 1},
    BUILTIN(move_wrap),
    {0},
};
