// Real-number functions, random numbers and colours.
#include "runner/builtins/builtins.h"

#include <math.h>

static const double PI = 3.14159265358979323846;

// Defines a built-in of up to three reals, x, y and z.
#define REAL_BUILTIN(name, arity, result)                    \
    static Value builtin_##name(const Call *call)            \
    {                                                        \
        double x = argument_real(call, 0);                   \
        double y = (arity) > 1 ? argument_real(call, 1) : 0; \
        double z = (arity) > 2 ? argument_real(call, 2) : 0; \
        (void)y, (void)z;                                    \
        return value_real(result);                           \
    }

double round_half_even(double real)
{
    return nearbyint(real);
}

double degrees_sine(double degrees)
{
    return sin(degrees * PI / 180);
}

double degrees_cosine(double degrees)
{
    return cos(degrees * PI / 180);
}

double direction_of(double dx, double dy)
{
    double degrees = atan2(-dy, dx) * 180 / PI;
    return degrees < 0 ? degrees + 360 : degrees + 0.0;
}

// lengthdir_x and lengthdir_y give a whole number where they come very near one.
static double snapped(double real)
{
    return fabs(real - round(real)) < 0.0001 ? round(real) : real;
}

static double sign_of(const Call *call, double real)
{
    if (isnan(real)) {
        if (call->vm->is_classic) {
            vm_reject(call->vm, "the sign of NaN on classic");
        }
        return -1;
    }
    return (real > 0) - (real < 0);
}

static double square_root(const Call *call, double real)
{
    if (real < (call->vm->is_classic ? 0 : -call->vm->epsilon)) {
        vm_error(call->vm, "cannot apply sqrt to a negative number");
    }
    return real < 0 ? 0 : sqrt(real);
}

static double unit(const Call *call, double real)
{
    if (fabs(real) > 1 + call->vm->epsilon) {
        vm_error(call->vm, "%s takes a number from -1 to 1", call->function->name);
    }
    return real > 1 ? 1 : real < -1 ? -1 : real;
}

static double angle_between(double to, double from)
{
    return fmod(fmod(to - from, 360) + 540, 360) - 180;
}

// SplitMix64. GameMaker's own sequence differs between its targets, and is not imitated.
double random_next(uint64_t *state)
{
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

double random_fraction(Vm *vm)
{
    return random_next(&vm->library->random_state);
}

static double random_whole(Vm *vm, double first, double second)
{
    double low = trunc(fmin(first, second));
    return low + floor(random_fraction(vm) * (trunc(fmax(first, second)) - low + 1));
}

static double colour(double red, double green, double blue)
{
    return (real_to_int(red) & 0xFF) | (real_to_int(green) & 0xFF) << 8 |
           (real_to_int(blue) & 0xFF) << 16;
}

static double channel(double whole, int index)
{
    return (double)((uint64_t)real_to_int64(whole) >> 8 * index & 0xFF);
}

static double blend(double first, double second, double amount, int index)
{
    return channel(first, index) * (1 - amount) + channel(second, index) * amount;
}

static double hue_channel(double hue, double saturation, double value, int offset)
{
    double position = fmod(offset + hue * 6 / 255, 6);
    return round(value * (1 - saturation / 255 * fmax(0, fmin(1, fmin(position, 4 - position)))));
}

REAL_BUILTIN(abs, 1, fabs(x))
REAL_BUILTIN(sign, 1, sign_of(call, x))
REAL_BUILTIN(round, 1, round_half_even(x))
REAL_BUILTIN(floor, 1, floor(x))
REAL_BUILTIN(ceil, 1, ceil(x))
REAL_BUILTIN(frac, 1, x - trunc(x))
REAL_BUILTIN(sqrt, 1, square_root(call, x))
REAL_BUILTIN(sqr, 1, (x * x))
REAL_BUILTIN(exp, 1, exp(x))
REAL_BUILTIN(ln, 1, log(x))
REAL_BUILTIN(log2, 1, log2(x))
REAL_BUILTIN(log10, 1, log10(x))
REAL_BUILTIN(logn, 2, log(y) / log(x))
REAL_BUILTIN(power, 2, pow(x, y))
REAL_BUILTIN(sin, 1, sin(x))
REAL_BUILTIN(cos, 1, cos(x))
REAL_BUILTIN(tan, 1, tan(x))
REAL_BUILTIN(arcsin, 1, asin(unit(call, x)))
REAL_BUILTIN(arccos, 1, acos(unit(call, x)))
REAL_BUILTIN(arctan, 1, atan(x))
REAL_BUILTIN(arctan2, 2, atan2(x, y))
REAL_BUILTIN(dsin, 1, degrees_sine(x))
REAL_BUILTIN(dcos, 1, degrees_cosine(x))
REAL_BUILTIN(dtan, 1, tan(x / 180 * PI))
REAL_BUILTIN(darcsin, 1, asin(unit(call, x)) * 180 / PI)
REAL_BUILTIN(darccos, 1, acos(unit(call, x)) * 180 / PI)
REAL_BUILTIN(darctan, 1, atan(x) * 180 / PI)
REAL_BUILTIN(darctan2, 2, atan2(x, y) * 180 / PI)
REAL_BUILTIN(degtorad, 1, (x * PI / 180))
REAL_BUILTIN(radtodeg, 1, x * 180 / PI)
REAL_BUILTIN(lengthdir_x, 2, snapped(degrees_cosine(y) * x))
REAL_BUILTIN(lengthdir_y, 2, snapped(-degrees_sine(y) * x))
REAL_BUILTIN(angle_difference, 2, angle_between(x, y))
REAL_BUILTIN(lerp, 3, x + (y - x) * z)
REAL_BUILTIN(clamp, 3, x<y ? fmin(y, z) : x> z ? z : x)
REAL_BUILTIN(point_direction, 3, direction_of(z - x, argument_real(call, 3) - y))
REAL_BUILTIN(random, 1, random_fraction(call->vm) * x)
REAL_BUILTIN(random_range, 2, x + random_fraction(call->vm) * (y - x))
REAL_BUILTIN(irandom, 1, random_whole(call->vm, 0, x))
REAL_BUILTIN(irandom_range, 2, random_whole(call->vm, x, y))
REAL_BUILTIN(make_colour_rgb, 3, colour(x, y, z))
REAL_BUILTIN(make_colour_hsv, 3,
             colour(hue_channel(x, y, z, 5), hue_channel(x, y, z, 3), hue_channel(x, y, z, 1)))
REAL_BUILTIN(merge_colour, 3, colour(blend(x, y, z, 0), blend(x, y, z, 1), blend(x, y, z, 2)))
REAL_BUILTIN(colour_channel, 1, channel(x, variant(call)))

// The variant is the number of dimensions.
static Value builtin_point_distance(const Call *call)
{
    double sum = 0;
    for (int i = 0; i < variant(call); i++) {
        double difference = argument_real(call, i + variant(call)) - argument_real(call, i);
        sum += difference * difference;
    }
    return value_real(sqrt(sum));
}

// The variant is the number of dimensions, negated for the normalised forms.
static Value builtin_dot_product(const Call *call)
{
    int dimensions = variant(call) < 0 ? -variant(call) : variant(call);
    double product = 0;
    double squares[2] = {0};
    for (int i = 0; i < dimensions; i++) {
        double first = argument_real(call, i);
        double second = argument_real(call, i + dimensions);
        product += first * second;
        squares[0] += first * first;
        squares[1] += second * second;
    }
    return value_real(variant(call) < 0 ? product / sqrt(squares[0] * squares[1]) : product);
}

// The variant is 1 for max.
static Value builtin_extreme(const Call *call)
{
    double best = call->count ? argument_real(call, 0) : 0;
    for (int i = 1; i < call->count; i++) {
        double real = argument_real(call, i);
        best = (variant(call) ? real > best : real < best) ? real : best;
    }
    return value_real(best);
}

static Value builtin_mean(const Call *call)
{
    double sum = 0;
    for (int i = 0; i < call->count; i++) {
        sum += argument_real(call, i);
    }
    return value_real(call->count ? sum / call->count : 0);
}

static int compare_reals(const Call *call, Value left, Value right)
{
    (void)call;
    return (left.real > right.real) - (left.real < right.real);
}

static Value builtin_median(const Call *call)
{
    Array *sorted = array_create(call->vm, call->count);
    for (int i = 0; i < call->count; i++) {
        sorted->items[i] = value_real(argument_real(call, i));
    }
    values_sort(call, sorted, compare_reals);
    return call->count ? sorted->items[call->count / 2] : value_real(0);
}

static Value builtin_choose(const Call *call)
{
    int index = (int)(random_fraction(call->vm) * call->count);
    return call->count ? call->arguments[index] : value_real(0);
}

// The variant is 1 for randomize, which stays repeatable here: a run is a test.
static Value builtin_random_set_seed(const Call *call)
{
    Library *library = call->vm->library;
    double seed = variant(call) ? random_fraction(call->vm) * 0x1p32 : argument_real(call, 0);
    library->random_state = library->random_seed = (uint32_t)real_to_int64(seed);
    return variant(call) ? value_real(library->random_seed) : value_undefined();
}

static Value builtin_random_get_seed(const Call *call)
{
    return value_real(call->vm->library->random_seed);
}

static Value builtin_math_set_epsilon(const Call *call)
{
    double epsilon = argument_real(call, 0);
    if (epsilon >= 0 && epsilon < 1) {
        call->vm->epsilon = epsilon == 0 ? 1e-11 : epsilon;
    }
    return value_undefined();
}

static Value builtin_math_get_epsilon(const Call *call)
{
    return value_real(call->vm->epsilon);
}

static Value builtin_point_in_rectangle(const Call *call)
{
    double x = argument_real(call, 0);
    double y = argument_real(call, 1);
    return value_bool(x >= argument_real(call, 2) && y >= argument_real(call, 3) &&
                      x <= argument_real(call, 4) && y <= argument_real(call, 5));
}

static Value builtin_point_in_circle(const Call *call)
{
    return value_bool(hypot(argument_real(call, 0) - argument_real(call, 2),
                            argument_real(call, 1) - argument_real(call, 3)) <=
                      argument_real(call, 4));
}

// 0 if the first rectangle is outside the second, 1 if it is inside, and 2 if they overlap.
static Value builtin_rectangle_in_rectangle(const Call *call)
{
    bool is_inside = true;
    for (int axis = 0; axis < 2; axis++) {
        double low[2];
        double high[2];
        for (int i = 0; i < 2; i++) {
            double first = argument_real(call, 4 * i + axis);
            double second = argument_real(call, 4 * i + axis + 2);
            low[i] = fmin(first, second);
            high[i] = fmax(first, second);
        }
        if (high[0] < low[1] || low[0] > high[1]) {
            return value_real(0);
        }
        is_inside &= low[0] >= low[1] && high[0] <= high[1];
    }
    return value_real(is_inside ? 1 : 2);
}

const Builtin math_builtins[] = {
    BUILTIN(abs),
    BUILTIN(sign),
    BUILTIN(round),
    BUILTIN(floor),
    BUILTIN(ceil),
    BUILTIN(frac),
    BUILTIN(sqrt),
    BUILTIN(sqr),
    BUILTIN(exp),
    BUILTIN(ln),
    BUILTIN(log2),
    BUILTIN(log10),
    BUILTIN(logn),
    BUILTIN(power),
    BUILTIN(sin),
    BUILTIN(cos),
    BUILTIN(tan),
    BUILTIN(arcsin),
    BUILTIN(arccos),
    BUILTIN(arctan),
    BUILTIN(arctan2),
    BUILTIN(dsin),
    BUILTIN(dcos),
    BUILTIN(dtan),
    BUILTIN(darcsin),
    BUILTIN(darccos),
    BUILTIN(darctan),
    BUILTIN(darctan2),
    BUILTIN(degtorad),
    BUILTIN(radtodeg),
    BUILTIN(lengthdir_x),
    BUILTIN(lengthdir_y),
    BUILTIN(angle_difference),
    BUILTIN(lerp),
    BUILTIN(clamp),
    BUILTIN(point_direction),
    BUILTIN(random),
    BUILTIN(random_range),
    BUILTIN(irandom),
    BUILTIN(irandom_range),
    BUILTIN(make_colour_rgb),
    BUILTIN(make_colour_hsv),
    BUILTIN(merge_colour),
    BUILTIN(mean),
    BUILTIN(median),
    BUILTIN(choose),
    BUILTIN(random_set_seed),
    BUILTIN(random_get_seed),
    BUILTIN(math_set_epsilon),
    BUILTIN(math_get_epsilon),
    BUILTIN(point_in_rectangle),
    BUILTIN(point_in_circle),
    BUILTIN(rectangle_in_rectangle),
    {"make_color_rgb", builtin_make_colour_rgb, 0},
    {"make_color_hsv", builtin_make_colour_hsv, 0},
    {"merge_color", builtin_merge_colour, 0},
    {"colour_get_red", builtin_colour_channel, 0},
    {"colour_get_green", builtin_colour_channel, 1},
    {"colour_get_blue", builtin_colour_channel, 2},
    {"color_get_red", builtin_colour_channel, 0},
    {"color_get_green", builtin_colour_channel, 1},
    {"color_get_blue", builtin_colour_channel, 2},
    {"point_distance", builtin_point_distance, 2},
    {"point_distance_3d", builtin_point_distance, 3},
    {"dot_product", builtin_dot_product, 2},
    {"dot_product_3d", builtin_dot_product, 3},
    {"dot_product_normalised", builtin_dot_product, -2},
    {"dot_product_normalized", builtin_dot_product, -2},
    {"dot_product_3d_normalised", builtin_dot_product, -3},
    {"dot_product_3d_normalized", builtin_dot_product, -3},
    {"min", builtin_extreme, 0},
    {"max", builtin_extreme, 1},
    {"randomize", builtin_random_set_seed, 1},
    {"randomise", builtin_random_set_seed, 1},
    {0},
};
