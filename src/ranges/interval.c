#include "ranges/interval.h"

// A counter needs over 2^40 small steps to get this far, which is days of doing nothing else. The
// fraction keeps the bound apart from any that a program states.
#define COUNTER_BOUND 70368744177000.5
enum { LARGEST_COUNTER_STEP = 64, COUNTER_SLACK = 512 };

// Rounding keeps a sum of far smaller steps from passing this, so a position stays finite.
#define SUM_BOUND 0x1p200

static double leap_upwards(double high)
{
    if (high <= COUNTER_BOUND)
        return high <= 0 ? 0 : COUNTER_BOUND;
    return high <= SUM_BOUND ? SUM_BOUND : INFINITY;
}

Range range_widen(Range a, Range b)
{
    if (range_is_empty(a))
        return b;
    return (Range){b.low < a.low ? -leap_upwards(-b.low) : a.low,
                   b.high > a.high ? leap_upwards(b.high) : a.high};
}

static bool either_is_empty(Range a, Range b)
{
    return range_is_empty(a) || range_is_empty(b);
}

Range range_negate(Range a)
{
    return (Range){-a.high, -a.low};
}

static double add_upwards(double a, double b)
{
    double sum = a + b;
    if (least(a, b) <= LARGEST_COUNTER_STEP &&
        fabs(greatest(a, b) - COUNTER_BOUND) <= COUNTER_SLACK)
        return least(sum, COUNTER_BOUND);
    return isnan(sum) ? INFINITY : sum;
}

Range range_add(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    return (Range){-add_upwards(-a.low, -b.low), add_upwards(a.high, b.high)};
}

static Range hull_of_corners(double a, double b, double c, double d)
{
    return range_hull(range_hull(range_of(a), range_of(b)), range_hull(range_of(c), range_of(d)));
}

Range range_multiply(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    if (a.low >= 0 && b.low >= 0 && !(range_is_bounded(a) && range_is_bounded(b)))
        return (Range){0, INFINITY};
    return hull_of_corners(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
}

static Range quotients(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    if (b.low <= 0 && b.high >= 0)
        return RANGE_ANY;
    return hull_of_corners(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

Range range_divide(Range a, Range b)
{
    Range quotient = quotients(a, b);
    if (range_is_bounded(b) || range_is_empty(quotient))
        return quotient;
    return quotient.low >= 0 ? (Range){0, INFINITY} : RANGE_ANY;
}

Range range_square(Range a)
{
    return range_multiply(range_abs(a), range_abs(a));
}

// Of what is not negative. `power` may be a digit off.
Range range_root(Range a)
{
    if (range_is_empty(a))
        return RANGE_EMPTY;
    return (Range){sqrt(greatest(0, a.low)) * 0.999, sqrt(greatest(0, a.high)) * 1.001};
}

Range range_floor(Range a)
{
    return (Range){floor(a.low), floor(a.high)};
}

Range range_abs(Range a)
{
    if (range_is_empty(a))
        return RANGE_EMPTY;
    return (Range){greatest(0, greatest(a.low, -a.high)), greatest(-a.low, a.high)};
}

Range range_min(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    return (Range){least(a.low, b.low), least(a.high, b.high)};
}

Range range_max(Range a, Range b)
{
    return range_negate(range_min(range_negate(a), range_negate(b)));
}

Range range_modulo(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    return (Range){least(0, b.low + 1), greatest(0, b.high - 1)};
}

// A dividend that is not exact raises, as does a zero divisor.
Range range_floor_divide(Range a, Range b)
{
    a = range_meet(a, (Range){1 - INT_LIMIT, INT_LIMIT - 1});
    Range by_positive = quotients(a, range_meet(b, (Range){1, INFINITY}));
    Range by_negative = quotients(a, range_meet(b, (Range){-INFINITY, -1}));
    return range_floor(range_hull(by_positive, by_negative));
}

// All the ints that have no more bits than the two. An operand that is not exact raises.
static Range as_wide_as(Range a, Range b)
{
    Range both = range_hull(a, b);
    int bits = 0;
    frexp(least(greatest(1, range_abs(both).high), INT_LIMIT - 1), &bits);
    return (Range){both.low < 0 ? -ldexp(1, bits) : 0, ldexp(1, bits) - 1};
}

Range range_bit_and(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    if (a.low < 0 && b.low < 0)
        return as_wide_as(a, b);
    return (Range){0, least(a.low < 0 ? INFINITY : a.high, b.low < 0 ? INFINITY : b.high)};
}

Range range_bit_or(Range a, Range b)
{
    return either_is_empty(a, b) ? RANGE_EMPTY : as_wide_as(a, b);
}

// A negative count raises.
static Range powers_of_two(Range count)
{
    if (range_is_empty(count))
        return RANGE_EMPTY;
    return (Range){exp2(floor(least(greatest(0, count.low), 64))),
                   exp2(ceil(greatest(0, count.high)))};
}

Range range_shift_left(Range a, Range count)
{
    return range_multiply(a, powers_of_two(count));
}

Range range_shift_right(Range a, Range count)
{
    Range divisor = powers_of_two(count);
    return range_floor_divide(a, range_min(divisor, range_of(INT_LIMIT)));
}

Range range_text_length(Range text)
{
    if (range_is_empty(text))
        return RANGE_EMPTY;
    return (Range){greatest(0, ceil(text.low)), least(greatest(0, floor(text.high)), LONGEST_TEXT)};
}
