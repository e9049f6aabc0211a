// The world's lifetime and the built-in global variables.
#include "runner/engine/world.h"

#include <math.h>

typedef enum {
    GLOBAL_NUMBER, // these three are simply stored
    GLOBAL_TEXT,
    GLOBAL_VIEWS,
    GLOBAL_FOLDER,
    GLOBAL_ROOM,
    GLOBAL_ROOM_FIRST,
    GLOBAL_ROOM_LAST,
    GLOBAL_ROOM_WIDTH,
    GLOBAL_ROOM_HEIGHT,
    GLOBAL_ROOM_PERSISTENT,
    GLOBAL_SPEED,
    GLOBAL_DELTA_TIME,
    GLOBAL_TIME,
    GLOBAL_DATE,
    GLOBAL_MOUSE_X,
    GLOBAL_MOUSE_Y,
    GLOBAL_BROWSER,
    GLOBAL_INSTANCE_COUNT,
    GLOBAL_INSTANCE_IDS,
    GLOBAL_EVENT_TYPE,
    GLOBAL_EVENT_NUMBER,
    GLOBAL_EVENT_OBJECT,
} GlobalKind;

typedef struct {
    const char *name;
    GlobalKind kind;
    int detail; // a stored one's first value, or a date's field
} Global;

static const Global globals[] = {
    {"score", GLOBAL_NUMBER, 0},
    {"lives", GLOBAL_NUMBER, -1},
    {"health", GLOBAL_NUMBER, 100},
    {"keyboard_key", GLOBAL_NUMBER, 0},
    {"keyboard_lastkey", GLOBAL_NUMBER, 0},
    {"mouse_button", GLOBAL_NUMBER, 0},
    {"mouse_lastbutton", GLOBAL_NUMBER, 0},
    {"cursor_sprite", GLOBAL_NUMBER, -1},
    {"async_load", GLOBAL_NUMBER, -1},
    {"debug_mode", GLOBAL_NUMBER, 0},
    {"os_type", GLOBAL_NUMBER, 0},
    {"os_browser", GLOBAL_BROWSER, 0},
    {"background_colour", GLOBAL_NUMBER, 0},
    {"background_color", GLOBAL_NUMBER, 0},
    {"view_enabled", GLOBAL_NUMBER, 0},
    {"view_current", GLOBAL_NUMBER, 0},
    {"keyboard_string", GLOBAL_TEXT, 0},
    {"keyboard_lastchar", GLOBAL_TEXT, 0},
    {"room_caption", GLOBAL_TEXT, 0},
    {"view_visible", GLOBAL_VIEWS, 0},
    {"view_xview", GLOBAL_VIEWS, 0},
    {"view_yview", GLOBAL_VIEWS, 0},
    {"view_wview", GLOBAL_VIEWS, 1024},
    {"view_hview", GLOBAL_VIEWS, 768},
    {"view_xport", GLOBAL_VIEWS, 0},
    {"view_yport", GLOBAL_VIEWS, 0},
    {"view_wport", GLOBAL_VIEWS, 1024},
    {"view_hport", GLOBAL_VIEWS, 768},
    {"view_angle", GLOBAL_VIEWS, 0},
    {"view_camera", GLOBAL_VIEWS, 0},
    {"working_directory", GLOBAL_FOLDER, 0},
    {"game_save_id", GLOBAL_FOLDER, 0},
    {"room", GLOBAL_ROOM, 0},
    {"room_first", GLOBAL_ROOM_FIRST, 0},
    {"room_last", GLOBAL_ROOM_LAST, 0},
    {"room_width", GLOBAL_ROOM_WIDTH, 0},
    {"room_height", GLOBAL_ROOM_HEIGHT, 0},
    {"room_persistent", GLOBAL_ROOM_PERSISTENT, 0},
    {"room_speed", GLOBAL_SPEED, 0},
    {"fps", GLOBAL_SPEED, 0},
    {"fps_real", GLOBAL_SPEED, 0},
    {"delta_time", GLOBAL_DELTA_TIME, 0},
    {"current_time", GLOBAL_TIME, 0},
    {"current_year", GLOBAL_DATE, 'y'},
    {"current_month", GLOBAL_DATE, 'm'},
    {"current_day", GLOBAL_DATE, 'd'},
    {"current_weekday", GLOBAL_DATE, 'w'},
    {"current_hour", GLOBAL_DATE, 'H'},
    {"current_minute", GLOBAL_DATE, 'M'},
    {"current_second", GLOBAL_DATE, 'S'},
    {"mouse_x", GLOBAL_MOUSE_X, 0},
    {"mouse_y", GLOBAL_MOUSE_Y, 0},
    {"instance_count", GLOBAL_INSTANCE_COUNT, 0},
    {"instance_id", GLOBAL_INSTANCE_IDS, 0},
    {"event_type", GLOBAL_EVENT_TYPE, 0},
    {"event_number", GLOBAL_EVENT_NUMBER, 0},
    {"event_object", GLOBAL_EVENT_OBJECT, 0},
};

void world_create(Vm *vm)
{
    vm->world = ARENA_NEW(vm->arena, World);
    vm->world->destination = STAY;
    vm->world->speed = 60;
}

void world_destroy(Vm *vm)
{
    network_close_all(vm);
}

void world_mark(Vm *vm)
{
    const World *world = vm->world;
    heap_mark(vm, value_array(world->instances));
    heap_mark(vm, value_array(world->by_id));
    heap_mark(vm, value_array(world->doomed));
    heap_mark_struct(vm, world->variables);
    VEC_EACH (i, world->assets[HANDLE_ROOM]) {
        heap_mark(vm, value_array(world->assets[HANDLE_ROOM].items[i].room->saved));
    }
}

int world_frames_played(const Vm *vm)
{
    return vm->world->frame;
}

double world_seconds(const Vm *vm)
{
    return vm->world->seconds;
}

int world_variable_number(const char *name)
{
    for (int i = 0; i < COUNT_OF(globals); i++) {
        if (text_equal(globals[i].name, name)) {
            return i + 1;
        }
    }
    return 0;
}

static const Global *global_of(Vm *vm, const Symbol *name)
{
    if (name->variable == 0) {
        vm_fail(vm, "the runner lacks the built-in variable `%s`", name->text);
    }
    return &globals[name->variable - 1];
}

static Value stored(Vm *vm, const Symbol *name, const Global *global)
{
    const Value *kept = struct_lookup(vm->world->variables, name);
    if (kept) {
        return *kept;
    }
    Value value = global->kind == GLOBAL_TEXT ? value_text(vm, "") : value_real(global->detail);
    if (global->kind == GLOBAL_VIEWS) {
        Array *views = array_create(vm, 0);
        while (views->count < VIEW_COUNT) {
            bool is_numbered = text_equal(global->name, "view_camera");
            array_push(vm, views, is_numbered ? value_real(views->count) : value);
        }
        value = value_array(views);
    }
    struct_set(vm, vm->world->variables, name, value);
    return value;
}

Room *world_room(const Vm *vm)
{
    const World *world = vm->world;
    return world->room ? world->room : asset_at(vm, HANDLE_ROOM, world->room_order.items[0])->room;
}

static Value instance_ids(Vm *vm)
{
    Array *ids = world_select(vm, SCOPE_ALL);
    for (int i = 0; i < ids->count; i++) {
        ids->items[i] = instance_value(vm, instance_at(ids, i));
    }
    return value_array(ids);
}

static Value event_detail(const Vm *vm, GlobalKind kind)
{
    const Event *event = event_current(vm);
    if (kind == GLOBAL_EVENT_OBJECT) {
        return asset_value(vm, HANDLE_OBJECT, event ? event->owner->index : NO_ASSET);
    }
    return value_real(!event ? -1 : kind == GLOBAL_EVENT_TYPE ? (int)event->type : event->number);
}

Value world_get(Vm *vm, const Symbol *name)
{
    const World *world = vm->world;
    const Global *global = global_of(vm, name);
    switch (global->kind) {
    case GLOBAL_FOLDER:
        return value_text(vm, SAVE_FOLDER_NAME);
    case GLOBAL_ROOM:
        return vm_handle(vm, HANDLE_ROOM, world_room(vm)->index);
    case GLOBAL_ROOM_FIRST:
        return vm_handle(vm, HANDLE_ROOM, world->room_order.items[0]);
    case GLOBAL_ROOM_LAST:
        return vm_handle(vm, HANDLE_ROOM, VEC_LAST(world->room_order));
    case GLOBAL_ROOM_WIDTH:
        return value_real(world_room(vm)->width);
    case GLOBAL_ROOM_HEIGHT:
        return value_real(world_room(vm)->height);
    case GLOBAL_ROOM_PERSISTENT:
        return value_bool(world_room(vm)->is_persistent);
    case GLOBAL_SPEED:
        return value_real(world->speed);
    case GLOBAL_DELTA_TIME:
        return value_real(round(1e6 / world->speed));
    case GLOBAL_TIME:
        return value_real(floor(clock_microseconds(vm) / 1000));
    case GLOBAL_DATE:
        return value_real(clock_field(vm, (char)global->detail));
    case GLOBAL_MOUSE_X:
        return value_real(world->mouse_x);
    case GLOBAL_MOUSE_Y:
        return value_real(world->mouse_y);
    case GLOBAL_BROWSER: // browser_unknown or browser_not_a_browser
        return value_real(vm->options.html5 ? 0 : -1);
    case GLOBAL_INSTANCE_COUNT:
        if (vm->options.html5 && !world->room) {
            vm_error(vm, "on HTML5, `instance_count` cannot be read before the first room");
        }
        return value_real(world_select(vm, SCOPE_ALL)->count);
    case GLOBAL_INSTANCE_IDS:
        return instance_ids(vm);
    case GLOBAL_EVENT_TYPE:
    case GLOBAL_EVENT_NUMBER:
    case GLOBAL_EVENT_OBJECT:
        return event_detail(vm, global->kind);
    default:
        return stored(vm, name, global);
    }
}

void world_set(Vm *vm, const Symbol *name, Value value)
{
    World *world = vm->world;
    GlobalKind kind = global_of(vm, name)->kind;
    if (kind == GLOBAL_TEXT ? value.type != VALUE_STRING : !value_is_number(value)) {
        vm_error(vm, "`%s` cannot be %s", name->text, value_type_name(value));
    }
    if (kind == GLOBAL_NUMBER || kind == GLOBAL_TEXT) {
        struct_set(vm, world->variables, name, value);
    } else if (kind == GLOBAL_VIEWS) {
        vm_set_index(vm, world_get(vm, name), value_real(0), value);
    } else if (kind == GLOBAL_ROOM && asset_at(vm, HANDLE_ROOM, value_number(value))) {
        world->destination = (int)value_number(value);
    } else if (kind == GLOBAL_ROOM_WIDTH) {
        world_room(vm)->width = value_number(value);
    } else if (kind == GLOBAL_ROOM_HEIGHT) {
        world_room(vm)->height = value_number(value);
    } else if (kind == GLOBAL_ROOM_PERSISTENT) {
        world_room(vm)->is_persistent = vm_truth(vm, value);
    } else if (kind == GLOBAL_SPEED && value_number(value) > 0) {
        world->speed = value_number(value);
    } else {
        vm_error(vm, "`%s` cannot be set to %g", name->text, value_number(value));
    }
}
