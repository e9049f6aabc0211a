// Asynchronous saving and loading of buffers. The work is done at once, and the Save / Load event
// tells of it in the next frame.
#include "runner/engine/world.h"

typedef struct Transfers {
    VEC(bool) outcomes; // a request's id is its place here
    int announced;
    const char *group; // NULL outside one
    bool has_group_failed;
} Transfers;

static Transfers *transfers_of(Vm *vm)
{
    if (!vm->world->transfers) {
        vm->world->transfers = ARENA_NEW(vm->arena, Transfers);
    }
    return vm->world->transfers;
}

// The file is in the group's folder, or else in "default".
static const String *argument_file(const Call *call)
{
    const String *name = argument_string(call, 1);
    const char *group = transfers_of(call->vm)->group;
    size_t start = text_begin(call->vm);
    if (group || !call->vm->options.html5) {
        text_add_format(call->vm, "%s/", group ? group : "default");
    }
    text_add(call->vm, name->bytes);
    return text_end(call->vm, start);
}

// A whole group is one request.
static Value finish(Vm *vm, bool has_succeeded)
{
    Transfers *transfers = transfers_of(vm);
    if (transfers->group) {
        transfers->has_group_failed |= !has_succeeded;
        return value_real(-1);
    }
    VEC_PUSH(vm->arena, transfers->outcomes, has_succeeded);
    return value_real(transfers->outcomes.count - 1);
}

static Value builtin_buffer_save_async(const Call *call)
{
    const String *name = argument_file(call);
    Str bytes = argument_part(call, 2);
    return finish(call->vm, file_save(call, name, bytes.bytes, bytes.length));
}

static Value builtin_buffer_load_async(const Call *call)
{
    const String *file = file_load(call, argument_file(call));
    int size = argument_int(call, 3);
    if (file) {
        size = size < 0 || size > file->size ? file->size : size;
        buffer_store(call, 0, argument_int(call, 2), (Str){file->bytes, (size_t)size});
    }
    return finish(call->vm, file);
}

static Value builtin_buffer_async_group_begin(const Call *call)
{
    Transfers *transfers = transfers_of(call->vm);
    if (transfers->group) {
        vm_error(call->vm, "the group `%s` has not ended", transfers->group);
    }
    transfers->group = symbol_of_string(call->vm, argument_string(call, 0))->text;
    transfers->has_group_failed = false;
    return value_undefined();
}

static Transfers *open_group(const Call *call)
{
    if (!transfers_of(call->vm)->group) {
        vm_error(call->vm, "%s: no group has begun", call->function->name);
    }
    return call->vm->world->transfers;
}

// The options are all for consoles' dialogs.
static Value builtin_buffer_async_group_option(const Call *call)
{
    open_group(call);
    return value_undefined();
}

static Value builtin_buffer_async_group_end(const Call *call)
{
    Transfers *transfers = open_group(call);
    transfers->group = NULL;
    return finish(call->vm, !transfers->has_group_failed);
}

void transfers_advance(Vm *vm)
{
    Transfers *transfers = vm->world->transfers;
    for (int end = transfers ? transfers->outcomes.count : 0; end && transfers->announced < end;) {
        int id = transfers->announced++;
        AsyncEntry entries[] = {
            {"id", value_real(id)},
            {"status", value_bool(transfers->outcomes.items[id])},
        };
        event_announce(vm, OTHER_SAVE_LOAD, entries, COUNT_OF(entries));
    }
}

const Builtin transfer_builtins[] = {
    BUILTIN(buffer_save_async),        BUILTIN(buffer_load_async),
    BUILTIN(buffer_async_group_begin), BUILTIN(buffer_async_group_option),
    BUILTIN(buffer_async_group_end),   {0},
};
