// Collision tests. Every mask counts as its bounding box, and boxes meet where they share the
// centre of a pixel.
#include "runner/engine/world.h"

#include <math.h>

// The shape, then what to give back.
enum { AT_PLACE, AT_POINT, IN_RECTANGLE, IN_CIRCLE, IN_ELLIPSE, ON_LINE, SHAPE_MASK = 7 };
enum { GIVE_TRUTH = 8, GIVE_FREE = 16, GIVE_LIST = 32, ONLY_SOLID = 64, HAS_FLAGS = 128 };

enum { USUAL_REACH = 1000, GREATEST_REACH = 1 << 16 }; // in pixels, of move_contact_*

static double pixel(double edge)
{
    return floor(edge + 0.5);
}

bool boxes_overlap(Box first, Box second)
{
    return pixel(first.left) < pixel(second.right) && pixel(second.left) < pixel(first.right) &&
           pixel(first.top) < pixel(second.bottom) && pixel(second.top) < pixel(first.bottom);
}

bool instances_collide(const Vm *vm, const Instance *first, const Instance *second)
{
    Box boxes[2];
    return instance_box(vm, first, &boxes[0]) && instance_box(vm, second, &boxes[1]) &&
           boxes_overlap(boxes[0], boxes[1]);
}

static bool box_at(const Vm *vm, const Instance *instance, double x, double y, Box *box)
{
    Instance moved = *instance;
    moved.reals[VARIABLE_X] = x;
    moved.reals[VARIABLE_Y] = y;
    return instance_box(vm, &moved, box);
}

// Clips the segment to the box, an axis at a time.
static bool line_meets(Box line, Box box)
{
    double starts[] = {line.left, line.top};
    double spans[] = {line.right - line.left, line.bottom - line.top};
    double lows[] = {box.left, box.top};
    double highs[] = {nextafter(box.right, -INFINITY), nextafter(box.bottom, -INFINITY)};
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 2; axis++) {
        if (spans[axis] != 0) {
            double low = (lows[axis] - starts[axis]) / spans[axis];
            double high = (highs[axis] - starts[axis]) / spans[axis];
            first = fmax(first, fmin(low, high));
            last = fmin(last, fmax(low, high));
        } else if (starts[axis] < lows[axis] || starts[axis] > highs[axis]) {
            return false;
        }
    }
    return first <= last;
}

static bool ellipse_meets(Box ellipse, Box box)
{
    double x = (ellipse.left + ellipse.right) / 2;
    double y = (ellipse.top + ellipse.bottom) / 2;
    double across = fmax(box.left, fmin(x, box.right)) - x;
    double down = fmax(box.top, fmin(y, box.bottom)) - y;
    return hypot(across == 0 ? 0 : across / (ellipse.right - x),
                 down == 0 ? 0 : down / (ellipse.bottom - y)) <= 1;
}

static bool shape_meets(int shape, Box area, Box box)
{
    switch (shape) {
    case AT_PLACE:
        return boxes_overlap(area, box);
    case IN_CIRCLE:
    case IN_ELLIPSE:
        return ellipse_meets(area, box);
    case ON_LINE:
        return line_meets(area, box);
    default:
        return fmax(area.left, area.right) >= box.left && fmin(area.left, area.right) < box.right &&
               fmax(area.top, area.bottom) >= box.top && fmin(area.top, area.bottom) < box.bottom;
    }
}

typedef struct {
    int shape;
    Box area;
    int64_t target;
    const Struct *excluded;
    bool is_solid_only;
    bool wants_all;
} Query;

static Array *search(Vm *vm, const Query *query)
{
    const Array *scopes = vm->world->instances;
    Array *found = array_create(vm, 0);
    for (int i = 0; i < scopes->count && (query->wants_all || found->count == 0); i++) {
        const Instance *instance = instance_at(scopes, i);
        if (instance->scope == query->excluded || !instance_matches(instance, query->target) ||
            (query->is_solid_only && instance->reals[VARIABLE_SOLID] == 0)) {
            continue;
        }
        Box box;
        vm->ops++;
        if (instance_box(vm, instance, &box) && shape_meets(query->shape, query->area, box)) {
            array_push(vm, found, scopes->items[i]);
        }
    }
    return found;
}

static int compare_distances(const Call *call, Value left, Value right)
{
    double distances[2];
    for (int i = 0; i < 2; i++) {
        const double *reals = (i ? right : left).structure->instance->reals;
        distances[i] = hypot(reals[VARIABLE_X] - argument_real(call, 0),
                             reals[VARIABLE_Y] - argument_real(call, 1));
    }
    return distances[0] <= distances[1] ? -1 : 1;
}

static Value give_list(const Call *call, Array *found)
{
    if (argument_truth(call, call->count - 1, false)) {
        values_sort(call, found, compare_distances);
    }
    Structure *list = argument_structure(call, call->count - 2, HANDLE_LIST);
    for (int i = 0; i < found->count; i++) {
        structure_push(call->vm, list, instance_value(call->vm, instance_at(found, i)));
    }
    return value_real(found->count);
}

// The arguments are the shape's, then the target, then `precise` and `notme` if it has flags.
static Value builtin_collision(const Call *call)
{
    static const int shape_arguments[] = {2, 2, 4, 3, 4, 4};
    Vm *vm = call->vm;
    int rule = variant(call);
    int count = shape_arguments[rule & SHAPE_MASK];
    double x = argument_real(call, 0);
    double y = argument_real(call, 1);
    Query query = {
        .shape = rule & SHAPE_MASK,
        .area = {x, y, count == 4 ? argument_real(call, 2) : x,
                 count == 4 ? argument_real(call, 3) : y},
        .target = call->count > count ? argument_target(call, count) : SCOPE_ALL,
        .is_solid_only = rule & ONLY_SOLID,
        .wants_all = rule & GIVE_LIST,
    };
    if (query.shape == IN_CIRCLE) {
        double radius = argument_real(call, 2);
        query.area = (Box){x - radius, y - radius, x + radius, y + radius};
    }
    if (query.shape == AT_PLACE && !box_at(vm, calling_instance(call), x, y, &query.area)) {
        query.target = SCOPE_NOONE;
    }
    if (query.shape == AT_PLACE || (rule & HAS_FLAGS && argument_truth(call, count + 2, false))) {
        query.excluded = vm->frame->self;
    }
    Array *found = search(vm, &query);
    if (rule & GIVE_LIST) {
        return give_list(call, found);
    }
    if (rule & (GIVE_TRUTH | GIVE_FREE)) {
        return value_bool((found->count > 0) == !(rule & GIVE_FREE));
    }
    return instance_value(vm, found->count ? instance_at(found, 0) : NULL);
}

static bool is_blocked(const Call *call, double x, double y)
{
    const Instance *instance = calling_instance(call);
    Query query = {AT_PLACE, .target = SCOPE_ALL, .excluded = instance->scope,
                   .is_solid_only = variant(call) & ONLY_SOLID};
    return box_at(call->vm, instance, x, y, &query.area) && search(call->vm, &query)->count > 0;
}

// A pixel at a time: up to a contact or, with GIVE_FREE, until there is none.
static Value builtin_move_contact(const Call *call)
{
    double *reals = calling_instance(call)->reals;
    double dx = degrees_cosine(argument_real(call, 0));
    double dy = -degrees_sine(argument_real(call, 0));
    bool leaves = variant(call) & GIVE_FREE;
    int most = argument_int(call, 1) > 0 ? argument_int(call, 1) : USUAL_REACH;
    for (int left = most < GREATEST_REACH ? most : GREATEST_REACH; left > 0; left--) {
        double x = reals[VARIABLE_X];
        double y = reals[VARIABLE_Y];
        if (leaves ? !is_blocked(call, x, y) : is_blocked(call, x + dx, y + dy)) {
            break;
        }
        reals[VARIABLE_X] = x + dx;
        reals[VARIABLE_Y] = y + dy;
        call->vm->ops++;
    }
    return value_undefined();
}

static Value builtin_move_bounce(const Call *call)
{
    Instance *instance = calling_instance(call);
    const double *reals = instance->reals;
    double x = reals[VARIABLE_X];
    double y = reals[VARIABLE_Y];
    double hspeed = reals[VARIABLE_HSPEED];
    double vspeed = reals[VARIABLE_VSPEED];
    bool turns_across = is_blocked(call, x + hspeed, y);
    bool turns_down = is_blocked(call, x, y + vspeed);
    if (!turns_across && !turns_down) {
        turns_across = turns_down = is_blocked(call, x + hspeed, y + vspeed);
    }
    instance_set_motion(instance, turns_across ? -hspeed : hspeed, turns_down ? -vspeed : vspeed);
    return value_undefined();
}

static double gap_between(Box first, Box second)
{
    return hypot(fmax(0, fmax(first.left - second.right, second.left - first.right)),
                 fmax(0, fmax(first.top - second.bottom, second.top - first.bottom)));
}

static Value builtin_distance_to_point(const Call *call)
{
    Box box;
    instance_box(call->vm, calling_instance(call), &box);
    double x = argument_real(call, 0);
    double y = argument_real(call, 1);
    return value_real(gap_between(box, (Box){x, y, x, y}));
}

static Value builtin_distance_to_object(const Call *call)
{
    const Instance *instance = calling_instance(call);
    const Array *scopes = world_select(call->vm, argument_target(call, 0));
    Box boxes[2];
    instance_box(call->vm, instance, &boxes[0]);
    double least = 1000000;
    for (int i = 0; i < scopes->count; i++, call->vm->ops++) {
        instance_box(call->vm, instance_at(scopes, i), &boxes[1]);
        if (instance_at(scopes, i) != instance) {
            least = fmin(least, gap_between(boxes[0], boxes[1]));
        }
    }
    return value_real(least);
}

const Builtin collision_builtins[] = {
    {"place_meeting", builtin_collision, AT_PLACE | GIVE_TRUTH},
    {"place_empty", builtin_collision, AT_PLACE | GIVE_FREE},
    {"place_free", builtin_collision, AT_PLACE | GIVE_FREE | ONLY_SOLID},
    {"instance_place", builtin_collision, AT_PLACE},
    {"instance_place_list", builtin_collision, AT_PLACE | GIVE_LIST},
    {"position_meeting", builtin_collision, AT_POINT | GIVE_TRUTH},
    {"position_empty", builtin_collision, AT_POINT | GIVE_FREE},
    {"instance_position", builtin_collision, AT_POINT},
    {"instance_position_list", builtin_collision, AT_POINT | GIVE_LIST},
    {"collision_point", builtin_collision, AT_POINT | HAS_FLAGS},
    {"collision_point_list", builtin_collision, AT_POINT | HAS_FLAGS | GIVE_LIST},
    {"collision_rectangle", builtin_collision, IN_RECTANGLE | HAS_FLAGS},
    {"collision_rectangle_list", builtin_collision, IN_RECTANGLE | HAS_FLAGS | GIVE_LIST},
    {"collision_circle", builtin_collision, IN_CIRCLE | HAS_FLAGS},
    {"collision_circle_list", builtin_collision, IN_CIRCLE | HAS_FLAGS | GIVE_LIST},
    {"collision_ellipse", builtin_collision, IN_ELLIPSE | HAS_FLAGS},
    {"collision_ellipse_list", builtin_collision, IN_ELLIPSE | HAS_FLAGS | GIVE_LIST},
    {"collision_line", builtin_collision, ON_LINE | HAS_FLAGS},
    {"collision_line_list", builtin_collision, ON_LINE | HAS_FLAGS | GIVE_LIST},
    {"move_contact_all", builtin_move_contact, 0},
    {"move_contact_solid", builtin_move_contact, ONLY_SOLID},
    {"move_outside_all", builtin_move_contact, GIVE_FREE},
    {"move_outside_solid", builtin_move_contact, GIVE_FREE | ONLY_SOLID},
    {"move_bounce_all", builtin_move_bounce, 0},
    {"move_bounce_solid", builtin_move_bounce, ONLY_SOLID},
    BUILTIN(distance_to_point),
    BUILTIN(distance_to_object),
    {0},
};
