// Objects, sprites, rooms and other assets: adding them, linking them, and asking about them.
#include "runner/engine/world.h"

#include <stddef.h>

GameAsset *asset_add(Program *program, HandleKind kind, const char *name)
{
    Vm *vm = program->vm;
    World *world = vm->world;
    if (name) {
        program_add_asset(program, name, vm_handle(vm, kind, world->assets[kind].count));
    }
    VEC_PUSH(vm->arena, world->assets[kind], ((GameAsset){.name = name ? name : "room"}));
    return &VEC_LAST(world->assets[kind]);
}

const GameAsset *asset_at(const Vm *vm, HandleKind kind, double index)
{
    const World *world = vm->world;
    bool exists = index >= 0 && index < world->assets[kind].count;
    return exists ? &world->assets[kind].items[(int)index] : NULL;
}

const GameAsset *argument_asset(const Call *call, int index, HandleKind kind)
{
    Value value = argument(call, index);
    const GameAsset *asset = asset_at(call->vm, kind, argument_real(call, index));
    if (!asset || (value.type == VALUE_HANDLE && value.handle.kind != kind)) {
        vm_error(call->vm, "%s: %s is not an asset of the right kind", call->function->name,
                 argument_text(call, index)->bytes);
    }
    return asset;
}

Value asset_value(const Vm *vm, HandleKind kind, double index)
{
    return asset_at(vm, kind, index) ? vm_handle(vm, kind, (int)index) : value_real(index);
}

// NO_ASSET if there is no such asset of that kind.
static int asset_index(Vm *vm, HandleKind kind, const char *name)
{
    const Symbol *symbol = symbol_from(vm, name);
    double index = symbol->meaning == MEANING_ASSET ? value_number(symbol->value) : NO_ASSET;
    const GameAsset *asset = asset_at(vm, kind, index);
    return asset && text_equal(asset->name, name) ? (int)index : NO_ASSET;
}

Object *object_add(Program *program, const char *name)
{
    Object *object = ARENA_NEW(program->vm->arena, Object);
    object->name = name;
    object->index = program->vm->world->assets[HANDLE_OBJECT].count;
    asset_add(program, HANDLE_OBJECT, name)->object = object;
    return object;
}

const char *event_file_name(Arena *arena, const BundleEvent *event)
{
    static const char *const prefixes[EVENT_TYPE_COUNT] = {
        "Create",     "Destroy", "Alarm",   "Step",    "Collision",
        "Keyboard",   "Mouse",   "Other",   "Draw",    "KeyPress",
        "KeyRelease", "Trigger", "CleanUp", "Gesture", "PreCreate",
    };
    if (event->type < 0 || event->type >= EVENT_TYPE_COUNT) {
        return NULL;
    }
    if (event->type == ON_COLLISION) {
        return event->collision_object ? text_format(arena, "Collision_%s", event->collision_object)
                                       : NULL;
    }
    return text_format(arena, "%s_%d", prefixes[event->type], event->number);
}

void object_add_event(Program *program, Object *object, const BundleEvent *given)
{
    Vm *vm = program->vm;
    const char *name = event_file_name(vm->arena, given);
    if (!name || (vm->is_classic && given->type >= ON_CLEAN_UP)) {
        vm_invalid(vm, object->name, 0, "this GameMaker has no event of type %d", given->type);
    }
    Event *event = ARENA_NEW(vm->arena, Event);
    const char *title = text_format(vm->arena, "gml_Object_%s_%s", object->name, name);
    *event = (Event){(EventType)given->type, given->number, given->collision_object, object,
                     program_add_event(program, title, given->code)};
    event->code->event = event;
    VEC_PUSH(vm->arena, object->own_events, event);
}

void world_add_object(Program *program, const BundleObject *given)
{
    Object *object = object_add(program, given->name);
    object->parent_name = given->parent;
    object->sprite_name = given->sprite;
    object->mask_name = given->mask;
    object->is_visible = given->visible != SETTING_OFF;
    object->is_solid = given->solid == SETTING_ON;
    object->is_persistent = given->persistent == SETTING_ON;
    VEC_EACH (i, given->events) {
        object_add_event(program, object, &given->events.items[i]);
    }
}

bool object_is_a(const Object *object, int64_t ancestor)
{
    while (object && object->index != ancestor) {
        object = object->parent;
    }
    return object;
}

Room *room_add(Program *program, const char *name)
{
    Room *room = ARENA_NEW(program->vm->arena, Room);
    room->index = program->vm->world->assets[HANDLE_ROOM].count;
    asset_add(program, HANDLE_ROOM, name)->room = room;
    return room;
}

Placement *room_place(Program *program, Room *room, const char *object, const char *name)
{
    Vm *vm = program->vm;
    Placement placement = {
        .object_name = object,
        .id = FIRST_INSTANCE_ID + ++vm->world->placed_count,
        .layer = NO_ASSET,
    };
    // A room that inherits from another repeats its names.
    if (name && *name && program_meaning(vm, symbol_from(vm, name)) == MEANING_NONE) {
        program_add_asset(program, name, vm_handle(vm, HANDLE_INSTANCE, placement.id));
    }
    VEC_PUSH(vm->arena, room->placements, placement);
    return &VEC_LAST(room->placements);
}

int room_add_layer(Vm *vm, Room *room, const char *name, double depth)
{
    VEC_PUSH(vm->arena, room->layers, vm->world->layers.count);
    VEC_PUSH(vm->arena, vm->world->layers, ((Layer){name, depth}));
    return VEC_LAST(room->layers);
}

static int resolve(Vm *vm, const char *user, HandleKind kind, const char *name)
{
    int index = name && *name ? asset_index(vm, kind, name) : NO_ASSET;
    if (name && *name && index == NO_ASSET) {
        vm_invalid(vm, user, 0, "there is no %s `%s`", kind == HANDLE_OBJECT ? "object" : "sprite",
                   name);
    }
    return index;
}

static Object *resolve_object(Vm *vm, const char *user, const char *name)
{
    const GameAsset *asset = asset_at(vm, HANDLE_OBJECT, resolve(vm, user, HANDLE_OBJECT, name));
    return asset ? asset->object : NULL;
}

static void link_object(Vm *vm, Object *object)
{
    Object *parent = resolve_object(vm, object->name, object->parent_name);
    if (object_is_a(parent, object->index)) {
        vm_invalid(vm, object->name, 0, "the object is its own ancestor");
    }
    object->parent = parent;
    object->sprite = resolve(vm, object->name, HANDLE_SPRITE, object->sprite_name);
    object->mask = resolve(vm, object->name, HANDLE_SPRITE, object->mask_name);
    VEC_EACH (i, object->own_events) {
        Event *event = object->own_events.items[i];
        if (event->type == ON_COLLISION) {
            event->number = resolve(vm, object->name, HANDLE_OBJECT, event->collision_object);
        }
    }
}

static void inherit_events(Vm *vm, Object *object)
{
    for (const Object *owner = object; owner; owner = owner->parent) {
        VEC_EACH (i, owner->own_events) {
            Event *event = owner->own_events.items[i];
            if (!event_find(object, event->type, event->number)) {
                VEC_PUSH(vm->arena, object->events[event->type], event);
            }
        }
    }
}

void world_link(Program *program)
{
    Vm *vm = program->vm;
    World *world = vm->world;
    VEC_EACH (i, world->assets[HANDLE_OBJECT]) {
        link_object(vm, world->assets[HANDLE_OBJECT].items[i].object);
    }
    VEC_EACH (i, world->assets[HANDLE_OBJECT]) {
        inherit_events(vm, world->assets[HANDLE_OBJECT].items[i].object);
    }
    VEC_EACH (i, world->assets[HANDLE_ROOM]) {
        const GameAsset *asset = &world->assets[HANDLE_ROOM].items[i];
        VEC_EACH (j, asset->room->placements) {
            Placement *placement = &asset->room->placements.items[j];
            placement->object = resolve_object(vm, asset->name, placement->object_name);
        }
    }
    if (world->room_order.count == 0) {
        Room *room = room_add(program, NULL); // as large as the IDE makes a new one
        room->width = vm->is_classic ? 1024 : 1366;
        room->height = 768;
        room->speed = 30;
        room_add_layer(vm, room, "Instances", 0);
        VEC_PUSH(vm->arena, world->room_order, room->index);
    }
    world->instances = array_create(vm, 0);
    world->by_id = array_create(vm, world->placed_count + 1);
    world->doomed = array_create(vm, 0);
    world->variables = struct_create(vm);
    input_parse(vm, vm->options.input ? vm->options.input : "");
}

static Value builtin_asset_get_index(const Call *call)
{
    const Symbol *name = symbol_find(call->vm, argument_string(call, 0));
    if (name && name->function && !name->function->run) {
        return vm_function_value(call->vm, name->function);
    }
    return name && name->meaning == MEANING_ASSET ? name->value : value_real(NO_ASSET);
}

// For these two, the variant is the kind.
static Value builtin_asset_exists(const Call *call)
{
    Value value = argument(call, 0);
    HandleKind kind = (HandleKind)variant(call);
    return value_bool(value_is_number(value) && asset_at(call->vm, kind, value_number(value)) &&
                      (value.type != VALUE_HANDLE || value.handle.kind == kind));
}

static Value builtin_asset_name(const Call *call)
{
    const GameAsset *asset = asset_at(call->vm, (HandleKind)variant(call), argument_real(call, 0));
    return value_text(call->vm, asset ? asset->name : "<undefined>");
}

static Value builtin_object_is_ancestor(const Call *call)
{
    const GameAsset *child = asset_at(call->vm, HANDLE_OBJECT, argument_real(call, 0));
    return value_bool(child && object_is_a(child->object->parent, argument_int(call, 1)));
}

static Value builtin_object_get_parent(const Call *call)
{
    const Object *parent = argument_asset(call, 0, HANDLE_OBJECT)->object->parent;
    return parent ? vm_handle(call->vm, HANDLE_OBJECT, parent->index) : value_real(-100);
}

// These three read a property, or write it if they are given a value. The variant is its offset.
static Value builtin_object_flag(const Call *call)
{
    bool *flag = (bool *)((char *)argument_asset(call, 0, HANDLE_OBJECT)->object + variant(call));
    *flag = argument_truth(call, 1, *flag);
    return value_bool(*flag);
}

static Value builtin_object_sprite(const Call *call)
{
    int *sprite = (int *)((char *)argument_asset(call, 0, HANDLE_OBJECT)->object + variant(call));
    *sprite = call->count > 1 ? argument_int(call, 1) : *sprite;
    return asset_value(call->vm, HANDLE_SPRITE, *sprite);
}

static Value builtin_object_depth(const Call *call)
{
    Object *object = argument_asset(call, 0, HANDLE_OBJECT)->object;
    object->depth = call->count > 1 ? argument_real(call, 1) : object->depth;
    return value_real(object->depth);
}

static Value builtin_sprite_measure(const Call *call)
{
    const Sprite *sprite = argument_asset(call, 0, HANDLE_SPRITE)->sprite;
    const double *measure = (const double *)((const char *)sprite + variant(call));
    return value_real(*measure - (measure == &sprite->box.right || measure == &sprite->box.bottom));
}

static Value builtin_sprite_get_number(const Call *call)
{
    return value_real(argument_asset(call, 0, HANDLE_SPRITE)->sprite->frame_count);
}

const Builtin asset_builtins[] = {
    BUILTIN(asset_get_index),
    {"object_exists", builtin_asset_exists, HANDLE_OBJECT},
    {"sprite_exists", builtin_asset_exists, HANDLE_SPRITE},
    {"room_exists", builtin_asset_exists, HANDLE_ROOM},
    {"audio_exists", builtin_asset_exists, HANDLE_SOUND},
    {"font_exists", builtin_asset_exists, HANDLE_FONT},
    {"object_get_name", builtin_asset_name, HANDLE_OBJECT},
    {"sprite_get_name", builtin_asset_name, HANDLE_SPRITE},
    {"room_get_name", builtin_asset_name, HANDLE_ROOM},
    {"audio_get_name", builtin_asset_name, HANDLE_SOUND},
    {"font_get_name", builtin_asset_name, HANDLE_FONT},
    BUILTIN(object_is_ancestor),
    BUILTIN(object_get_parent),
    {"object_get_visible", builtin_object_flag, offsetof(Object, is_visible)},
    {"object_set_visible", builtin_object_flag, offsetof(Object, is_visible)},
    {"object_get_solid", builtin_object_flag, offsetof(Object, is_solid)},
    {"object_set_solid", builtin_object_flag, offsetof(Object, is_solid)},
    {"object_get_persistent", builtin_object_flag, offsetof(Object, is_persistent)},
    {"object_set_persistent", builtin_object_flag, offsetof(Object, is_persistent)},
    {"object_get_sprite", builtin_object_sprite, offsetof(Object, sprite)},
    {"object_set_sprite", builtin_object_sprite, offsetof(Object, sprite)},
    {"object_get_mask", builtin_object_sprite, offsetof(Object, mask)},
    {"object_set_mask", builtin_object_sprite, offsetof(Object, mask)},
    {"object_get_depth", builtin_object_depth, 0},
    {"object_set_depth", builtin_object_depth, 0},
    {"sprite_get_width", builtin_sprite_measure, offsetof(Sprite, width)},
    {"sprite_get_height", builtin_sprite_measure, offsetof(Sprite, height)},
    {"sprite_get_xoffset", builtin_sprite_measure, offsetof(Sprite, x_origin)},
    {"sprite_get_yoffset", builtin_sprite_measure, offsetof(Sprite, y_origin)},
    {"sprite_get_bbox_left", builtin_sprite_measure, offsetof(Sprite, box.left)},
    {"sprite_get_bbox_top", builtin_sprite_measure, offsetof(Sprite, box.top)},
    {"sprite_get_bbox_right", builtin_sprite_measure, offsetof(Sprite, box.right)},
    {"sprite_get_bbox_bottom", builtin_sprite_measure, offsetof(Sprite, box.bottom)},
    {"sprite_get_speed", builtin_sprite_measure, offsetof(Sprite, speed)},
    BUILTIN(sprite_get_number),
    {0},
};
