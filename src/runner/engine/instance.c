// Instances: finding them, and their built-in variables.
#include "runner/engine/world.h"

#include <math.h>

enum {
    VARIABLE_ID = VARIABLE_STORED,
    VARIABLE_OBJECT,
    VARIABLE_ALARM,
    VARIABLE_BOX_LEFT,
    VARIABLE_BOX_TOP,
    VARIABLE_BOX_RIGHT,
    VARIABLE_BOX_BOTTOM,
    VARIABLE_SPRITE_WIDTH,
    VARIABLE_SPRITE_HEIGHT,
    VARIABLE_SPRITE_X_OFFSET,
    VARIABLE_SPRITE_Y_OFFSET,
    VARIABLE_IMAGE_NUMBER,
    VARIABLE_EVENT_TYPE,
    VARIABLE_EVENT_NUMBER,
    VARIABLE_EVENT_OBJECT,
};

static const char *const variable_names[] = {
    [VARIABLE_X] = "x",
    [VARIABLE_Y] = "y",
    [VARIABLE_X_PREVIOUS] = "xprevious",
    [VARIABLE_Y_PREVIOUS] = "yprevious",
    [VARIABLE_X_START] = "xstart",
    [VARIABLE_Y_START] = "ystart",
    [VARIABLE_HSPEED] = "hspeed",
    [VARIABLE_VSPEED] = "vspeed",
    [VARIABLE_SPEED] = "speed",
    [VARIABLE_DIRECTION] = "direction",
    [VARIABLE_FRICTION] = "friction",
    [VARIABLE_GRAVITY] = "gravity",
    [VARIABLE_GRAVITY_DIRECTION] = "gravity_direction",
    [VARIABLE_DEPTH] = "depth",
    [VARIABLE_LAYER] = "layer",
    [VARIABLE_VISIBLE] = "visible",
    [VARIABLE_SOLID] = "solid",
    [VARIABLE_PERSISTENT] = "persistent",
    [VARIABLE_SPRITE] = "sprite_index",
    [VARIABLE_MASK] = "mask_index",
    [VARIABLE_IMAGE_INDEX] = "image_index",
    [VARIABLE_IMAGE_SPEED] = "image_speed",
    [VARIABLE_X_SCALE] = "image_xscale",
    [VARIABLE_Y_SCALE] = "image_yscale",
    [VARIABLE_ANGLE] = "image_angle",
    [VARIABLE_ALPHA] = "image_alpha",
    [VARIABLE_BLEND] = "image_blend",
    [VARIABLE_ID] = "id",
    [VARIABLE_OBJECT] = "object_index",
    [VARIABLE_ALARM] = "alarm",
    [VARIABLE_BOX_LEFT] = "bbox_left",
    [VARIABLE_BOX_TOP] = "bbox_top",
    [VARIABLE_BOX_RIGHT] = "bbox_right",
    [VARIABLE_BOX_BOTTOM] = "bbox_bottom",
    [VARIABLE_SPRITE_WIDTH] = "sprite_width",
    [VARIABLE_SPRITE_HEIGHT] = "sprite_height",
    [VARIABLE_SPRITE_X_OFFSET] = "sprite_xoffset",
    [VARIABLE_SPRITE_Y_OFFSET] = "sprite_yoffset",
    [VARIABLE_IMAGE_NUMBER] = "image_number",
    [VARIABLE_EVENT_TYPE] = "event_type",
    [VARIABLE_EVENT_NUMBER] = "event_number",
    [VARIABLE_EVENT_OBJECT] = "event_object",
};

int instance_variable_number(const char *name)
{
    for (int i = VARIABLE_X; i < COUNT_OF(variable_names); i++) {
        if (text_equal(variable_names[i], name)) {
            return i;
        }
    }
    return 0;
}

void instance_become(Instance *instance, const Object *object)
{
    instance->object = object;
    instance->reals[VARIABLE_SPRITE] = object->sprite;
    instance->reals[VARIABLE_MASK] = object->mask;
    instance->reals[VARIABLE_VISIBLE] = object->is_visible;
    instance->reals[VARIABLE_SOLID] = object->is_solid;
    instance->reals[VARIABLE_PERSISTENT] = object->is_persistent;
}

Instance *instance_create(Vm *vm, const Object *object, int id, double x, double y)
{
    World *world = vm->world;
    Struct *scope = struct_create(vm);
    Instance *instance = heap_resize(vm, NULL, 0, sizeof(Instance));
    *instance = (Instance){
        .scope = scope,
        .id = id ? id : FIRST_INSTANCE_ID + world->by_id->count,
    };
    scope->instance = instance;
    instance->alarms = array_create(vm, ALARM_COUNT);
    for (int i = 0; i < ALARM_COUNT; i++) {
        instance->alarms->items[i] = value_real(-1);
    }
    double *reals = instance->reals;
    reals[VARIABLE_X] = reals[VARIABLE_X_PREVIOUS] = reals[VARIABLE_X_START] = x;
    reals[VARIABLE_Y] = reals[VARIABLE_Y_PREVIOUS] = reals[VARIABLE_Y_START] = y;
    reals[VARIABLE_X_SCALE] = reals[VARIABLE_Y_SCALE] = 1;
    reals[VARIABLE_IMAGE_SPEED] = reals[VARIABLE_ALPHA] = 1;
    reals[VARIABLE_SPRITE] = reals[VARIABLE_MASK] = reals[VARIABLE_LAYER] = NO_ASSET;
    reals[VARIABLE_GRAVITY_DIRECTION] = 270;
    reals[VARIABLE_BLEND] = 0xFFFFFF;
    if (!id) {
        array_push(vm, world->by_id, value_undefined());
    }
    world->by_id->items[instance->id - FIRST_INSTANCE_ID] = value_struct(scope);
    if (object) {
        instance_become(instance, object);
        reals[VARIABLE_DEPTH] = object->depth;
        array_push(vm, world->instances, value_struct(scope));
    }
    return instance;
}

int instance_id(const Instance *instance)
{
    return instance->id;
}

Value instance_value(const Vm *vm, const Instance *instance)
{
    return instance ? vm_handle(vm, HANDLE_INSTANCE, instance->id) : value_real(SCOPE_NOONE);
}

bool instance_is_visited(const Instance *instance)
{
    return !instance->is_destroyed && !instance->is_deactivated;
}

void instance_mark(Vm *vm, Instance *instance)
{
    heap_mark(vm, value_array(instance->alarms));
    vm->heap.allocated += sizeof(Instance);
}

bool instance_matches(const Instance *instance, int64_t number)
{
    return instance_is_visited(instance) &&
           (number == SCOPE_ALL || number == instance->id || object_is_a(instance->object, number));
}

bool world_has_object(const Vm *vm, int64_t number)
{
    return number >= 0 && number < vm->world->assets[HANDLE_OBJECT].count;
}

Struct *world_find_scope(Vm *vm, int64_t number)
{
    const World *world = vm->world;
    if (number >= FIRST_INSTANCE_ID) {
        int64_t index = number - FIRST_INSTANCE_ID;
        bool exists =
            index < world->by_id->count && world->by_id->items[index].type == VALUE_STRUCT;
        return exists ? world->by_id->items[index].structure : NULL;
    }
    for (int i = 0; i < world->instances->count; i++) {
        if (instance_matches(instance_at(world->instances, i), number)) {
            return world->instances->items[i].structure;
        }
    }
    return NULL;
}

// The manuals leave a deactivated instance only the dot. HTML5 also drops a destroyed one at once.
Struct *world_find_scope_by_name(Vm *vm, Value owner)
{
    Struct *scope = vm_find_scope(vm, owner);
    if (!scope || !scope->instance || !value_is_number(owner) || value_number(owner) < 0) {
        return scope;
    }
    const Instance *instance = scope->instance;
    return instance->is_deactivated || (instance->is_destroyed && vm->options.html5) ? NULL : scope;
}

Array *world_select(Vm *vm, int64_t number)
{
    const Array *instances = vm->world->instances;
    Array *selected = array_create(vm, 0);
    if (number >= FIRST_INSTANCE_ID) {
        Struct *scope = world_find_scope(vm, number);
        if (scope && instance_is_visited(scope->instance)) {
            array_push(vm, selected, value_struct(scope));
        }
        return selected;
    }
    for (int i = 0; i < instances->count; i++) {
        if (instance_matches(instance_at(instances, i), number)) {
            array_push(vm, selected, instances->items[i]);
        }
    }
    vm_charge_moves(vm, selected->count);
    return selected;
}

// GameMaker keeps motion whole where it is very nearly so.
static double snapped(double real)
{
    return fabs(real - round(real)) < 0.0001 ? round(real) + 0.0 : real;
}

void instance_set_motion(Instance *instance, double hspeed, double vspeed)
{
    double *reals = instance->reals;
    reals[VARIABLE_HSPEED] = hspeed;
    reals[VARIABLE_VSPEED] = vspeed;
    reals[VARIABLE_SPEED] = snapped(hypot(hspeed, vspeed));
    if (hspeed != 0 || vspeed != 0) {
        reals[VARIABLE_DIRECTION] = fmod(snapped(direction_of(hspeed, vspeed)), 360);
    }
}

void instance_set_heading(Instance *instance, double direction, double speed)
{
    double *reals = instance->reals;
    direction = fmod(direction, 360);
    reals[VARIABLE_DIRECTION] = direction < 0 ? direction + 360 : direction;
    reals[VARIABLE_SPEED] = speed;
    reals[VARIABLE_HSPEED] = snapped(speed * degrees_cosine(direction));
    reals[VARIABLE_VSPEED] = snapped(-speed * degrees_sine(direction));
}

void instance_add_motion(Instance *instance, double direction, double speed)
{
    const double *reals = instance->reals;
    instance_set_motion(instance,
                        reals[VARIABLE_HSPEED] + snapped(speed * degrees_cosine(direction)),
                        reals[VARIABLE_VSPEED] - snapped(speed * degrees_sine(direction)));
}

const Sprite *instance_sprite(const Vm *vm, const Instance *instance)
{
    const GameAsset *asset = asset_at(vm, HANDLE_SPRITE, instance->reals[VARIABLE_SPRITE]);
    return asset ? asset->sprite : NULL;
}

bool instance_box(const Vm *vm, const Instance *instance, Box *box)
{
    const double *reals = instance->reals;
    const GameAsset *mask = asset_at(vm, HANDLE_SPRITE, reals[VARIABLE_MASK]);
    const Sprite *sprite = mask ? mask->sprite : instance_sprite(vm, instance);
    if (!sprite) {
        *box = (Box){reals[VARIABLE_X], reals[VARIABLE_Y], reals[VARIABLE_X], reals[VARIABLE_Y]};
        return false;
    }
    double cosine = reals[VARIABLE_ANGLE] == 0 ? 1 : degrees_cosine(reals[VARIABLE_ANGLE]);
    double sine = reals[VARIABLE_ANGLE] == 0 ? 0 : degrees_sine(reals[VARIABLE_ANGLE]);
    *box = (Box){INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        double across = (corner & 1 ? sprite->box.right : sprite->box.left) - sprite->x_origin;
        double down = (corner & 2 ? sprite->box.bottom : sprite->box.top) - sprite->y_origin;
        across *= reals[VARIABLE_X_SCALE];
        down *= reals[VARIABLE_Y_SCALE];
        double x = reals[VARIABLE_X] + across * cosine + down * sine;
        double y = reals[VARIABLE_Y] - across * sine + down * cosine;
        *box = (Box){x < box->left ? x : box->left, y < box->top ? y : box->top,
                     x > box->right ? x : box->right, y > box->bottom ? y : box->bottom};
    }
    return true;
}

// Classic's edges are whole, and its right and bottom ones are inside the box.
static double box_edge(const Vm *vm, const Instance *instance, int variable)
{
    Box box;
    bool has_mask = instance_box(vm, instance, &box);
    double edge =
        (double[]){box.left, box.top, box.right, box.bottom}[variable - VARIABLE_BOX_LEFT];
    return vm->is_classic ? floor(edge + 0.5) - (has_mask && variable >= VARIABLE_BOX_RIGHT) : edge;
}

static double sprite_measure(const Vm *vm, const Instance *instance, int variable)
{
    const Sprite *sprite = instance_sprite(vm, instance);
    if (!sprite || variable == VARIABLE_IMAGE_NUMBER) {
        return sprite ? sprite->frame_count : 0;
    }
    int index = variable - VARIABLE_SPRITE_WIDTH;
    double measures[] = {sprite->width, sprite->height, sprite->x_origin, sprite->y_origin};
    return measures[index] * instance->reals[VARIABLE_X_SCALE + index % 2];
}

static _Noreturn void refuse_missing(Vm *vm, const Symbol *name)
{
    vm_fail(vm, "the runner lacks the built-in variable `%s`", name->text);
}

static bool is_flag(int variable)
{
    return variable >= VARIABLE_VISIBLE && variable <= VARIABLE_PERSISTENT;
}

Value instance_get(Vm *vm, Instance *instance, const Symbol *name)
{
    int variable = name->variable;
    if (variable == 0) {
        refuse_missing(vm, name);
    }
    if (variable == VARIABLE_SPRITE || variable == VARIABLE_MASK) {
        return asset_value(vm, HANDLE_SPRITE, instance->reals[variable]);
    }
    if (variable < VARIABLE_STORED) {
        double real = instance->reals[variable];
        return is_flag(variable) && !vm->is_classic ? value_bool(real != 0) : value_real(real);
    }
    switch (variable) {
    case VARIABLE_ID:
        return instance_value(vm, instance);
    case VARIABLE_OBJECT:
        return asset_value(vm, HANDLE_OBJECT,
                           instance->object ? instance->object->index : NO_ASSET);
    case VARIABLE_ALARM:
        return value_array(instance->alarms);
    default:
        break;
    }
    if (variable >= VARIABLE_EVENT_TYPE) {
        return world_get(vm, &(Symbol){.variable = world_variable_number(name->text)});
    }
    return value_real(variable <= VARIABLE_BOX_BOTTOM ? box_edge(vm, instance, variable)
                                                      : sprite_measure(vm, instance, variable));
}

void instance_set(Vm *vm, Instance *instance, const Symbol *name, Value value)
{
    int variable = name->variable;
    if (variable == 0) {
        refuse_missing(vm, name);
    }
    if (variable >= VARIABLE_STORED) {
        vm_error(vm, "`%s` cannot be assigned to", name->text);
    }
    if (!value_is_number(value)) {
        vm_error(vm, "`%s` must be a number, not %s", name->text, value_type_name(value));
    }
    double *reals = instance->reals;
    reals[variable] = is_flag(variable) ? vm_truth(vm, value) : value_number(value);
    if (variable == VARIABLE_HSPEED || variable == VARIABLE_VSPEED) {
        instance_set_motion(instance, reals[VARIABLE_HSPEED], reals[VARIABLE_VSPEED]);
    } else if (variable == VARIABLE_SPEED || variable == VARIABLE_DIRECTION) {
        instance_set_heading(instance, reals[VARIABLE_DIRECTION], reals[VARIABLE_SPEED]);
    }
}
