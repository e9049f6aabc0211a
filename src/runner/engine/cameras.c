// Modern's cameras, which only remember what they are told. Each view has one from the start, as
// large as the room.
#include "runner/engine/world.h"

static void add_view_cameras(Vm *vm)
{
    World *world = vm->world;
    while (world->cameras.count < VIEW_COUNT) {
        Camera camera = {{0, 0, world_room(vm)->width, world_room(vm)->height, 0}};
        VEC_PUSH(vm->arena, world->cameras, camera);
    }
}

static Camera *camera_of(const Call *call)
{
    int id = argument_int(call, 0);
    add_view_cameras(call->vm);
    if (id < 0 || id >= call->vm->world->cameras.count) {
        vm_error(call->vm, "%s: there is no camera %d", call->function->name, id);
    }
    return &call->vm->world->cameras.items[id];
}

static Value builtin_camera_create(const Call *call)
{
    Camera camera = {0};
    for (int i = 0; i < call->count && i < CAMERA_FIELDS; i++) {
        camera.fields[i] = argument_real(call, i);
    }
    add_view_cameras(call->vm);
    VEC_PUSH(call->vm->arena, call->vm->world->cameras, camera);
    return value_real(call->vm->world->cameras.count - 1);
}

// For these two, the variant is the first field.
static Value builtin_camera_get(const Call *call)
{
    return value_real(camera_of(call)->fields[variant(call)]);
}

static Value builtin_camera_set(const Call *call)
{
    for (int i = 1; i < call->count; i++) {
        camera_of(call)->fields[variant(call) + i - 1] = argument_real(call, i);
    }
    recording_add(call->vm, call->function->name, call->arguments, call->count);
    return value_undefined();
}

static Value builtin_view_camera(const Call *call)
{
    Vm *vm = call->vm;
    Symbol *name = symbol_from(vm, "view_camera");
    program_meaning(vm, name);
    Value cameras = world_get(vm, name);
    if (call->count > 1) {
        vm_set_index(vm, cameras, call->arguments[0], call->arguments[1]);
    }
    return vm_get_index(vm, cameras, call->arguments[0]);
}

const Builtin camera_builtins[] = {
    BUILTIN(camera_create),
    {"camera_create_view", builtin_camera_create, 0},
    {"camera_get_view_x", builtin_camera_get, CAMERA_X},
    {"camera_get_view_y", builtin_camera_get, CAMERA_Y},
    {"camera_get_view_width", builtin_camera_get, CAMERA_WIDTH},
    {"camera_get_view_height", builtin_camera_get, CAMERA_HEIGHT},
    {"camera_get_view_angle", builtin_camera_get, CAMERA_ANGLE},
    {"camera_set_view_pos", builtin_camera_set, CAMERA_X},
    {"camera_set_view_size", builtin_camera_set, CAMERA_WIDTH},
    {"camera_set_view_angle", builtin_camera_set, CAMERA_ANGLE},
    {"view_get_camera", builtin_view_camera, 0},
    {"view_set_camera", builtin_view_camera, 0},
    {0},
};
