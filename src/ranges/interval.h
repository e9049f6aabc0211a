// Arithmetic on closed intervals of numbers. An empty one is what no number has reached: a value
// of another kind, or code that does not run. Only an unbounded interval allows NaN.
//
// A text has the interval of its length, and a half more, so that it never passes for a constant.
#ifndef PYGML_RANGES_INTERVAL_H
#define PYGML_RANGES_INTERVAL_H

#include "base/exact_ints.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
    double low;
    double high;
} Range;

#define RANGE_EMPTY ((Range){INFINITY, -INFINITY})
#define RANGE_ANY ((Range){-INFINITY, INFINITY})
#define RANGE_BOOL ((Range){0, 1})

// GML's bit operators are portable below this.
#define NARROW_LIMIT 2147483648.0

// As in core/text_editing.py.
#define LONGEST_TEXT 1073741824.0

static inline Range range_of(double number)
{
    return isnan(number) ? RANGE_ANY : (Range){number, number};
}

static inline bool range_is_empty(Range range)
{
    return range.low > range.high;
}

static inline bool range_is(Range range, double number)
{
    return range.low == number && range.high == number;
}

// False for an empty range.
static inline bool range_within(Range range, double low, double high)
{
    return low <= range.low && range.low <= range.high && range.high <= high;
}

// So neither infinite nor NaN.
static inline bool range_is_bounded(Range range)
{
    return isfinite(range.low) && isfinite(range.high);
}

static inline Range range_of_text(double shortest, double longest)
{
    return (Range){shortest, longest + 0.5};
}

static inline bool range_is_character(Range text)
{
    return range_within(text, 1, 1.5);
}

static inline double least(double a, double b)
{
    return a < b ? a : b;
}

static inline double greatest(double a, double b)
{
    return a > b ? a : b;
}

static inline Range range_hull(Range a, Range b)
{
    return (Range){least(a.low, b.low), greatest(a.high, b.high)};
}

static inline Range range_meet(Range a, Range b)
{
    Range both = {greatest(a.low, b.low), least(a.high, b.high)};
    return range_is_empty(both) ? RANGE_EMPTY : both;
}

// Covers both, and leaps ahead on the sides where `b` lies outside `a`.
Range range_widen(Range a, Range b);

Range range_negate(Range a);
Range range_add(Range a, Range b);
Range range_multiply(Range a, Range b);
Range range_divide(Range a, Range b);
Range range_square(Range a);
Range range_root(Range a);
Range range_floor(Range a);
Range range_abs(Range a);
Range range_min(Range a, Range b);
Range range_max(Range a, Range b);

// Python's operators on ints.
Range range_modulo(Range a, Range b);
Range range_floor_divide(Range a, Range b);
Range range_bit_and(Range a, Range b);
Range range_bit_or(Range a, Range b);
Range range_shift_left(Range a, Range count);
Range range_shift_right(Range a, Range count);

Range range_text_length(Range text);

#endif
