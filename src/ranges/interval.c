#include "ranges/interval.h"

// A counter needs over 2^40 small steps to get this far, which is days of doing nothing else. The
// fraction keeps the bound apart from any that a program states.
#define COUNTER_BOUND 70368744177000.5
enum { LARGEST_COUNTER_STEP = 64, COUNTER_SLACK = 512 };

static double leap_upwards(double high)
{
    return high <= 0 ? 0 : high <= COUNTER_BOUND ? COUNTER_BOUND : INFINITY;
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

static bool is_bounded(Range range)
{
    return isfinite(range.low) && isfinite(range.high);
}

static Range hull_of_corners(double a, double b, double c, double d)
{
    return range_hull(range_hull(range_of(a), range_of(b)), range_hull(range_of(c), range_of(d)));
}

Range range_multiply(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    if (a.low >= 0 && b.low >= 0 && !(is_bounded(a) && is_bounded(b)))
        return (Range){0, INFINITY};
    return hull_of_corners(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
}

Range range_divide(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    if (b.low <= 0 && b.high >= 0)
        return RANGE_ANY;
    return hull_of_corners(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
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
    Range by_positive = range_divide(a, range_meet(b, (Range){1, INFINITY}));
    Range by_negative = range_divide(a, range_meet(b, (Range){-INFINITY, -1}));
    return range_floor(range_hull(by_positive, by_negative));
}

Range range_bit_and(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    if (a.low < 0 && b.low < 0)
        return RANGE_ANY;
    return (Range){0, least(a.low < 0 ? INFINITY : a.high, b.low < 0 ? INFINITY : b.high)};
}

Range range_bit_or(Range a, Range b)
{
    if (either_is_empty(a, b))
        return RANGE_EMPTY;
    if (a.low < 0 || b.low < 0)
        return RANGE_ANY;
    int bits = 0;
    frexp(least(greatest(a.high, b.high), INT_LIMIT - 1), &bits);
    return (Range){0, ldexp(1, bits < 0 ? 0 : bits) - 1};
}
