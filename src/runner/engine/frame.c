// One frame, in GameMaker's order. Within an event, instances go oldest first.
#include "runner/engine/world.h"

#include <math.h>

enum { DRAW_GUI = 64, DRAW_BEGIN = 72, DRAW_END, GUI_BEGIN, GUI_END, PRE_DRAW, POST_DRAW };

enum { MOUSE_NO_BUTTON = 3, MOUSE_PRESS, MOUSE_RELEASE = 7, MOUSE_ENTER = 10, MOUSE_LEAVE };
enum { MOUSE_GLOBAL = 50, MOUSE_GLOBAL_END = 59 };

typedef void Phase(Vm *vm, Instance *instance);

static bool takes_part(const Vm *vm, const Instance *instance)
{
    return vm->world->destination == STAY && instance_is_visited(instance);
}

static void for_each_instance(Vm *vm, Phase *phase)
{
    const Array *instances = vm->world->instances;
    for (int i = 0, count = instances->count; i < count; i++) {
        if (takes_part(vm, instance_at(instances, i))) {
            phase(vm, instance_at(instances, i));
            event_finish(vm);
        }
    }
}

static void remember_position(Vm *vm, Instance *instance)
{
    (void)vm;
    instance->reals[VARIABLE_X_PREVIOUS] = instance->reals[VARIABLE_X];
    instance->reals[VARIABLE_Y_PREVIOUS] = instance->reals[VARIABLE_Y];
}

// An alarm counts down only if the object has its event. It fires at 0, and then rests at -1.
static void count_alarms(Vm *vm, Instance *instance)
{
    const EventVec *events = &instance->object->events[ON_ALARM];
    for (int i = 0; i < events->count && takes_part(vm, instance); i++) {
        int number = events->items[i]->number;
        if (number < 0 || number >= instance->alarms->count) {
            continue;
        }
        Value *alarm = &instance->alarms->items[number];
        if (!value_is_number(*alarm)) {
            vm_error(vm, "alarm[%d] must be a number, not %s", number, value_type_name(*alarm));
        }
        int left = real_to_int(value_number(*alarm));
        *alarm = value_real(left >= 0 ? left - 1 : left);
        if (left == 1) {
            event_run(vm, events->items[i], instance, NULL);
        }
    }
}

static void check_keys(Vm *vm, Instance *instance)
{
    static const EventType types[] = {ON_KEYBOARD, ON_KEY_PRESS, ON_KEY_RELEASE};
    for (int kind = 0; kind < COUNT_OF(types); kind++) {
        const EventVec *events = &instance->object->events[types[kind]];
        for (int i = 0; i < events->count && takes_part(vm, instance); i++) {
            if (input_key_is(vm->world, events->items[i]->number, INPUT_HELD << kind)) {
                event_run(vm, events->items[i], instance, NULL);
            }
        }
    }
}

static bool is_mouse_event_due(const World *world, int number, bool is_hovered, bool was_hovered)
{
    if (number >= MOUSE_GLOBAL && number < MOUSE_GLOBAL_END) {
        number -= MOUSE_GLOBAL;
        return input_button_is(world, number % 3 + 1, INPUT_HELD << number / 3);
    }
    if (number == MOUSE_ENTER || number == MOUSE_LEAVE) {
        return is_hovered != was_hovered && is_hovered == (number == MOUSE_ENTER);
    }
    if (!is_hovered || number < 0 || number > MOUSE_ENTER) {
        return false;
    }
    if (number == MOUSE_NO_BUTTON) {
        return input_button_is(world, 0, INPUT_HELD);
    }
    number -= number > MOUSE_NO_BUTTON;
    return input_button_is(world, number % 3 + 1, INPUT_HELD << number / 3);
}

static void check_mouse(Vm *vm, Instance *instance)
{
    const World *world = vm->world;
    const EventVec *events = &instance->object->events[ON_MOUSE];
    Box box;
    Box pointer = {world->mouse_x, world->mouse_y, world->mouse_x + 1, world->mouse_y + 1};
    bool was_hovered = instance->was_hovered;
    instance->was_hovered =
        events->count > 0 && instance_box(vm, instance, &box) && boxes_overlap(box, pointer);
    for (int i = 0; i < events->count && takes_part(vm, instance); i++) {
        if (is_mouse_event_due(world, events->items[i]->number, instance->was_hovered,
                               was_hovered)) {
            event_run(vm, events->items[i], instance, NULL);
        }
    }
}

static void advance(Instance *instance)
{
    instance->reals[VARIABLE_X] += instance->reals[VARIABLE_HSPEED];
    instance->reals[VARIABLE_Y] += instance->reals[VARIABLE_VSPEED];
}

static void go_back(Instance *instance)
{
    instance->reals[VARIABLE_X] = instance->reals[VARIABLE_X_PREVIOUS];
    instance->reals[VARIABLE_Y] = instance->reals[VARIABLE_Y_PREVIOUS];
}

static void move(Vm *vm, Instance *instance)
{
    (void)vm;
    const double *reals = instance->reals;
    double speed = reals[VARIABLE_SPEED];
    if (reals[VARIABLE_FRICTION] != 0 && speed != 0) {
        double slowed = fmax(0, fabs(speed) - reals[VARIABLE_FRICTION]);
        instance_set_heading(instance, reals[VARIABLE_DIRECTION], speed < 0 ? -slowed : slowed);
    }
    if (reals[VARIABLE_GRAVITY] != 0) {
        instance_add_motion(instance, reals[VARIABLE_GRAVITY_DIRECTION], reals[VARIABLE_GRAVITY]);
    }
    advance(instance);
}

static void check_room_edges(Vm *vm, Instance *instance)
{
    if (instance->object->events[ON_OTHER].count == 0) {
        return;
    }
    const Room *room = vm->world->room;
    Box box;
    instance_box(vm, instance, &box);
    bool was_outside = instance->was_outside;
    instance->was_outside =
        box.right < 0 || box.bottom < 0 || box.left > room->width || box.top > room->height;
    if (instance->was_outside && !was_outside) {
        event_fire(vm, instance, ON_OTHER, OTHER_OUTSIDE);
    }
    if (takes_part(vm, instance) &&
        (box.left < 0 || box.top < 0 || box.right > room->width || box.bottom > room->height)) {
        event_fire(vm, instance, ON_OTHER, OTHER_BOUNDARY);
    }
}

// The event for the other's own object wins over one for an ancestor.
static const Event *collision_event(const Instance *instance, const Instance *other)
{
    const Event *event = NULL;
    for (const Object *object = other->object; object && !event; object = object->parent) {
        event = event_find(instance->object, ON_COLLISION, object->index);
    }
    return event;
}

// Both get their event, even if the first destroys one of them.
static void collide(Vm *vm, Instance *first, Instance *second)
{
    bool is_solid = first->reals[VARIABLE_SOLID] != 0 || second->reals[VARIABLE_SOLID] != 0;
    if (is_solid) {
        go_back(first);
        go_back(second);
    }
    event_run(vm, collision_event(first, second), first, second->scope);
    event_run(vm, collision_event(second, first), second, first->scope);
    if (is_solid) {
        advance(first);
        advance(second);
        if (instances_collide(vm, first, second)) {
            go_back(first);
            go_back(second);
        }
    }
}

static void check_collisions(Vm *vm)
{
    const Array *instances = vm->world->instances;
    for (int i = 0, count = instances->count; i < count; i++) {
        Instance *instance = instance_at(instances, i);
        bool has_events = instance->object->events[ON_COLLISION].count > 0;
        for (int j = 0; has_events && j < count && takes_part(vm, instance); j++) {
            Instance *other = instance_at(instances, j);
            if (i != j && instance_is_visited(other) && collision_event(instance, other) &&
                !(j < i && collision_event(other, instance)) &&
                instances_collide(vm, instance, other)) {
                collide(vm, instance, other);
                event_finish(vm);
            }
        }
    }
}

static int compare_depths(const Call *call, Value left, Value right)
{
    (void)call;
    const Instance *first = left.structure->instance;
    const Instance *second = right.structure->instance;
    double difference = second->reals[VARIABLE_DEPTH] - first->reals[VARIABLE_DEPTH];
    return difference != 0 ? (difference > 0 ? 1 : -1) : first->id - second->id;
}

static void draw(Vm *vm)
{
    static const int passes[] = {PRE_DRAW,  DRAW_BEGIN, 0,        DRAW_END,
                                 POST_DRAW, GUI_BEGIN,  DRAW_GUI, GUI_END};
    uint64_t ops = vm->ops; // the engine's own work is not the game's
    Array *scopes = world_select(vm, SCOPE_ALL);
    values_sort(&(Call){.vm = vm}, scopes, compare_depths);
    vm->ops = ops;
    heap_keep(vm, value_array(scopes));
    for (int pass = 0; pass < COUNT_OF(passes); pass++) {
        for (int i = 0; i < scopes->count; i++) {
            Instance *instance = instance_at(scopes, i);
            if (!takes_part(vm, instance) || instance->reals[VARIABLE_VISIBLE] == 0) {
                continue;
            }
            const Event *event = event_find(instance->object, ON_DRAW, passes[pass]);
            event_run(vm, event, instance, NULL);
            event_finish(vm);
            if (!event && passes[pass] == 0) {
                recording_draw_self(vm, instance);
            }
        }
    }
    heap_drop(vm, 1);
}

static void animate(Vm *vm, Instance *instance)
{
    const Sprite *sprite = instance_sprite(vm, instance);
    double *index = &instance->reals[VARIABLE_IMAGE_INDEX];
    double rate = sprite ? sprite->speed / (sprite->is_speed_per_second ? vm->world->speed : 1) : 1;
    *index += instance->reals[VARIABLE_IMAGE_SPEED] * rate;
    if (sprite && sprite->frame_count > 0 && (*index < 0 || *index >= sprite->frame_count)) {
        *index -= floor(*index / sprite->frame_count) * sprite->frame_count;
        event_fire(vm, instance, ON_OTHER, OTHER_ANIMATION_END);
    }
}

static void drop_destroyed(Array *instances)
{
    int kept = 0;
    for (int i = 0; i < instances->count; i++) {
        if (!instance_at(instances, i)->is_destroyed) {
            instances->items[kept++] = instances->items[i];
        }
    }
    instances->count = kept;
}

void frame_play(Vm *vm)
{
    World *world = vm->world;
    world->frame++;
    world->seconds += 1 / world->speed;
    input_advance(vm);
    network_advance(vm);
    transfers_advance(vm);
    for_each_instance(vm, remember_position);
    event_broadcast(vm, ON_STEP, STEP_BEGIN);
    for_each_instance(vm, count_alarms);
    for_each_instance(vm, check_keys);
    for_each_instance(vm, check_mouse);
    event_broadcast(vm, ON_STEP, STEP_NORMAL);
    for_each_instance(vm, move);
    for_each_instance(vm, check_room_edges);
    check_collisions(vm);
    event_broadcast(vm, ON_STEP, STEP_END);
    draw(vm);
    for_each_instance(vm, animate);
    drop_destroyed(world->instances);
    vm_pause(vm);
}
