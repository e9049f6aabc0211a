// Starting, restarting and ending the game, and going from room to room.
#include "runner/engine/world.h"

enum { MAX_ROOM_CHANGES = 1000 }; // with no frame between them

static void place(Vm *vm, const Placement *placement)
{
    Instance *instance =
        instance_create(vm, placement->object, placement->id, placement->x, placement->y);
    instance->reals[VARIABLE_X_SCALE] = placement->x_scale;
    instance->reals[VARIABLE_Y_SCALE] = placement->y_scale;
    instance->reals[VARIABLE_ANGLE] = placement->angle;
    instance->reals[VARIABLE_LAYER] = placement->layer;
    if (placement->layer != NO_ASSET) {
        instance->reals[VARIABLE_DEPTH] = vm->world->layers.items[placement->layer].depth;
    }
}

static void run_code(Vm *vm, Function *code, Struct *scope)
{
    if (code) {
        vm_call_as(vm, code, scope, scope);
    }
}

// All of a room's instances exist before the first Create event runs.
static void populate(Vm *vm, const Room *room)
{
    const Array *instances = vm->world->instances;
    int next = instances->count;
    VEC_EACH (i, room->placements) {
        const Placement *placement = &room->placements.items[i];
        // A persistent instance that comes back to its room is not made again.
        if (placement->object && !world_find_scope(vm, placement->id)) {
            place(vm, placement);
        }
    }
    for (int i = 0, end = instances->count; next < end; i++) {
        const Placement *placement = &room->placements.items[i];
        Instance *instance = instance_at(instances, next);
        if (instance->id != placement->id) {
            continue;
        }
        next++;
        if (!instance->is_destroyed) {
            event_pre_create(vm, instance, instance->object);
            run_code(vm, placement->properties, instance->scope);
            event_fire(vm, instance, ON_CREATE, 0);
            run_code(vm, instance->is_destroyed ? NULL : placement->code, instance->scope);
            event_finish(vm);
        }
    }
}

static void run_room_code(Vm *vm, Function *code)
{
    if (code) {
        run_code(vm, code, instance_create(vm, NULL, FIRST_INSTANCE_ID, 0, 0)->scope);
        event_finish(vm);
    }
}

static void enter(Vm *vm, Room *room, bool starts_game)
{
    World *world = vm->world;
    Array *saved = room->saved;
    world->room = room;
    world->speed = vm->is_classic && room->speed > 0 ? room->speed : world->speed;
    room->saved = NULL;
    for (int i = 0; saved && i < saved->count; i++) {
        array_push(vm, world->instances, saved->items[i]);
        world->by_id->items[instance_at(saved, i)->id - FIRST_INSTANCE_ID] = saved->items[i];
    }
    if (!saved) {
        populate(vm, room);
    }
    if (starts_game) {
        event_broadcast(vm, ON_OTHER, OTHER_GAME_START);
    }
    run_room_code(vm, saved ? NULL : room->code);
    run_room_code(vm, starts_game ? world->entry : NULL);
    event_broadcast(vm, ON_OTHER, OTHER_ROOM_START);
}

// A deactivated instance is lost even if it is persistent, unless its room is.
static void leave(Vm *vm, bool ends_game)
{
    World *world = vm->world;
    event_broadcast(vm, ON_OTHER, OTHER_ROOM_END);
    if (ends_game) {
        event_broadcast(vm, ON_OTHER, OTHER_GAME_END);
    }
    Array *staying = array_create(vm, 0);
    Array *saved = world->room->is_persistent && !ends_game ? array_create(vm, 0) : NULL;
    heap_keep(vm, value_array(staying));
    world->room->saved = saved;
    for (int i = 0, count = world->instances->count; i < world->instances->count; i++) {
        Instance *instance = instance_at(world->instances, i);
        if (!ends_game && instance_is_visited(instance) &&
            instance->reals[VARIABLE_PERSISTENT] != 0) {
            array_push(vm, staying, value_struct(instance->scope));
        } else if (saved && !instance->is_destroyed) {
            array_push(vm, saved, value_struct(instance->scope));
            array_push(vm, world->doomed, value_struct(instance->scope));
        } else {
            instance->is_dying |= i >= count; // made by a Clean Up event: this must end
            instance_destroy(vm, instance, false);
            instance->is_destroyed = true;
            array_push(vm, world->doomed, value_struct(instance->scope));
        }
    }
    heap_drop(vm, 1);
    event_finish(vm);
    world->instances = staying;
}

static void start_game(Vm *vm)
{
    World *world = vm->world;
    VEC_EACH (i, world->assets[HANDLE_ROOM]) {
        world->assets[HANDLE_ROOM].items[i].room->saved = NULL;
    }
    enter(vm, asset_at(vm, HANDLE_ROOM, world->room_order.items[0])->room, true);
}

// False once the game has ended.
static bool follow_requests(Vm *vm)
{
    World *world = vm->world;
    for (int changes = 0; world->destination != STAY; changes++) {
        if (changes == MAX_ROOM_CHANGES) {
            vm_fail(vm, "the room changed %d times without a frame between", changes);
        }
        int destination = world->destination;
        leave(vm, destination < 0);
        world->destination = STAY;
        if (destination == END_GAME) {
            vm->status = vm->status == RUNNER_FINISHED ? RUNNER_ENDED : vm->status;
            return false;
        }
        if (destination == RESTART_GAME) {
            start_game(vm);
        } else {
            enter(vm, asset_at(vm, HANDLE_ROOM, destination)->room, false);
        }
    }
    return true;
}

void world_play(Vm *vm, Function *entry)
{
    World *world = vm->world;
    world->entry = entry;
    start_game(vm);
    while (follow_requests(vm) && world->frame < vm->options.frames) {
        frame_play(vm);
    }
}

static Value request(Vm *vm, int destination)
{
    if (vm->world->destination != END_GAME) {
        vm->world->destination = destination;
    }
    return value_undefined();
}

static Value builtin_game_end(const Call *call)
{
    call->vm->exit_code = call->count ? argument_int(call, 0) : 0;
    return request(call->vm, END_GAME);
}

static Value builtin_game_restart(const Call *call)
{
    return request(call->vm, RESTART_GAME);
}

static Value builtin_room_goto(const Call *call)
{
    return request(call->vm, argument_asset(call, 0, HANDLE_ROOM)->room->index);
}

// NO_ASSET past either end.
static int room_beside(const World *world, int room, int step)
{
    VEC_EACH (i, world->room_order) {
        if (world->room_order.items[i] == room && i + step >= 0 &&
            i + step < world->room_order.count) {
            return world->room_order.items[i + step];
        }
    }
    return NO_ASSET;
}

// For these two, the variant is the step through the order of rooms.
static Value builtin_room_beside(const Call *call)
{
    int room = room_beside(call->vm->world, argument_int(call, 0), variant(call));
    return asset_value(call->vm, HANDLE_ROOM, room);
}

static Value builtin_room_goto_beside(const Call *call)
{
    const World *world = call->vm->world;
    int room = world->room ? room_beside(world, world->room->index, variant(call)) : NO_ASSET;
    if (room == NO_ASSET) {
        vm_error(call->vm, "%s: there is no such room", call->function->name);
    }
    return request(call->vm, room);
}

static Value builtin_room_set_persistent(const Call *call)
{
    argument_asset(call, 0, HANDLE_ROOM)->room->is_persistent = argument_truth(call, 1, false);
    return value_undefined();
}

static Value builtin_game_get_speed(const Call *call)
{
    double speed = call->vm->world->speed;
    return value_real(argument_int(call, 0) ? 1e6 / speed : speed);
}

static Value builtin_game_set_speed(const Call *call)
{
    double speed = argument_real(call, 0);
    if (speed > 0) {
        call->vm->world->speed = argument_int(call, 1) ? 1e6 / speed : speed;
    }
    return value_undefined();
}

int argument_layer(const Call *call, int index)
{
    const World *world = call->vm->world;
    Value wanted = argument(call, index);
    for (int i = 0; world->room && i < world->room->layers.count; i++) {
        int layer = world->room->layers.items[i];
        if (wanted.type == VALUE_STRING
                ? text_equal(world->layers.items[layer].name, wanted.string->bytes)
                : argument_int(call, index) == layer) {
            return layer;
        }
    }
    return NO_ASSET;
}

static Value builtin_layer_get_id(const Call *call)
{
    return value_real(argument_layer(call, 0));
}

static Value builtin_layer_exists(const Call *call)
{
    return value_bool(argument_layer(call, 0) != NO_ASSET);
}

static Value builtin_layer_get_depth(const Call *call)
{
    int layer = argument_layer(call, 0);
    return value_real(layer == NO_ASSET ? -1 : call->vm->world->layers.items[layer].depth);
}

static Value builtin_layer_create(const Call *call)
{
    Vm *vm = call->vm;
    if (!vm->world->room) {
        vm_error(vm, "layer_create: there is no room yet");
    }
    const char *name =
        call->count > 1 ? symbol_of_string(vm, argument_string(call, 1))->text : NULL;
    return value_real(room_add_layer(vm, vm->world->room, name, argument_real(call, 0)));
}

const Builtin room_builtins[] = {
    BUILTIN(game_end),
    BUILTIN(game_restart),
    BUILTIN(game_get_speed),
    BUILTIN(game_set_speed),
    BUILTIN(room_goto),
    {"room_goto_next", builtin_room_goto_beside, 1},
    {"room_goto_previous", builtin_room_goto_beside, -1},
    {"room_restart", builtin_room_goto_beside, 0},
    {"room_next", builtin_room_beside, 1},
    {"room_previous", builtin_room_beside, -1},
    BUILTIN(room_set_persistent),
    BUILTIN(layer_get_id),
    BUILTIN(layer_exists),
    BUILTIN(layer_get_depth),
    BUILTIN(layer_create),
    {0},
};
