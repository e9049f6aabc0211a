// What is known of floats. Any that is unbounded may be NaN, which fails every comparison, so a
// test that fails reveals less than one that passes.
#include "ranges/flow.h"

#include <float.h>

static bool is_rounded(const IrExpr *expr)
{
    return operation_of(expr) == OPERATION_FLOOR || operation_of(expr) == OPERATION_CEIL;
}

Test float_comparison_parts(Flow *flow, const IrExpr *expr, bool *is_negated)
{
    // A long form starts with GML's own comparison.
    if (expr->op[0] == '&' || expr->op[0] == '|')
        expr = expr->args[0];
    *is_negated = expr->op[0] == '!';
    Test test = {.kind = expr->op[0] != '<' ? TEST_FLOAT_EQUAL
                         : expr->op[1]      ? TEST_FLOAT_LESS_EQUAL
                                            : TEST_FLOAT_LESS};
    const IrExpr *left = expr->args[0];
    const IrExpr *right = expr->args[1];
    left = is_rounded(left) ? left->args[0] : left;
    right = is_rounded(right) ? right->args[0] : right;
    if (left->kind == IR_BINARY) {
        right = left->args[1];
        left = left->args[0];
    }
    test.left = estimate(flow, left);
    test.right = estimate(flow, right);
    return test;
}

static Range truth_of(TestKind kind, Range a, Range b)
{
    bool are_numbers = range_is_bounded(a) && range_is_bounded(b);
    if (range_is_empty(a) || range_is_empty(b))
        return RANGE_EMPTY;
    if (kind == TEST_FLOAT_LESS)
        return (Range){are_numbers && a.high < b.low, a.low < b.high};
    if (kind == TEST_FLOAT_LESS_EQUAL)
        return (Range){are_numbers && a.high <= b.low, a.low <= b.high};
    return (Range){are_numbers && a.high == b.low && a.low == b.high,
                   a.low <= b.high && b.low <= a.high};
}

// No range can leave out just zero, so that test is remembered for the next division.
Known *float_comparison(Flow *flow, Test test)
{
    Range truth = truth_of(test.kind, known_range(test.left), known_range(test.right));
    if (test.kind != TEST_FLOAT_EQUAL || !range_is(known_range(test.right), 0) ||
        truth.low >= truth.high)
        return known_test(flow, truth, test);
    const Derived *earlier = recall_derived(test.left, DERIVED_IS_ZERO, NULL);
    if (earlier)
        return earlier->value;
    test.right = known_new(flow, range_of(0));
    return remember_derived(flow, test.left, DERIVED_IS_ZERO, NULL, known_test(flow, truth, test));
}

static void narrow_unless_nan(Flow *flow, Known *known, Range range)
{
    Range before = known_range(known);
    Range after = range_meet(before, range);
    if (range_is_bounded(before) || !(range_is_empty(after) || range_is_bounded(after)))
        state_narrow_alone(flow, known, range);
}

static Range at_most(double bound, bool is_strict)
{
    return (Range){-INFINITY, is_strict && isfinite(bound) ? nextafter(bound, -INFINITY) : bound};
}

static Range at_least(double bound, bool is_strict)
{
    return range_negate(at_most(-bound, is_strict));
}

static void assume_equality(Flow *flow, const Test *test, bool truth)
{
    Range a = known_range(test->left);
    Range b = known_range(test->right);
    if (truth)
        state_narrow_alone(flow, test->left, b);
    else if (range_is(b, a.low))
        narrow_unless_nan(flow, test->left, at_least(a.low, true));
}

void float_assume(Flow *flow, const Test *test, bool truth)
{
    Range a = known_range(test->left);
    Range b = known_range(test->right);
    bool is_strict = truth == (test->kind == TEST_FLOAT_LESS);
    if (range_is_empty(a) || range_is_empty(b))
        return;
    if (test->kind == TEST_FLOAT_EQUAL) {
        assume_equality(flow, test, truth);
    } else if (truth) {
        state_narrow_alone(flow, test->left, at_most(b.high, is_strict));
        state_narrow_alone(flow, test->right, at_least(a.low, is_strict));
    } else {
        if (range_is_bounded(b))
            narrow_unless_nan(flow, test->left, at_least(b.low, is_strict));
        if (range_is_bounded(a))
            narrow_unless_nan(flow, test->right, at_most(a.high, is_strict));
    }
}

// What is not finite raises.
static Range as_int(Range a, double (*round_low)(double), double (*round_high)(double))
{
    if (range_is_empty(a))
        return RANGE_EMPTY;
    return (Range){greatest(-DBL_MAX, round_low(a.low)), least(DBL_MAX, round_high(a.high))};
}

// The values of a function that gives NaN only for NaN or an infinity.
static Range image_of(Range a, double size)
{
    return range_is_empty(a) ? RANGE_EMPTY : (Range){-size, range_is_bounded(a) ? size : INFINITY};
}

static Range power_of(Range base, Range exponent)
{
    if (range_is_empty(base) || range_is_empty(exponent))
        return RANGE_EMPTY;
    // `power` may be a digit off.
    if (range_is(exponent, 2))
        return range_multiply(range_square(base), (Range){0, 1.001});
    return range_is(exponent, 0.5) && base.low >= 0 ? range_root(base) : RANGE_ANY;
}

static Range remainder_of(Range a, Range b)
{
    if (range_is_empty(a) || range_is_empty(b))
        return RANGE_EMPTY;
    return b.low < 0 ? RANGE_ANY : (Range){0, range_is_bounded(a) ? b.high : INFINITY};
}

static Range truth_of_size(Range a, double most)
{
    return range_is_empty(a) ? RANGE_EMPTY : (Range){range_within(a, -most, most), 1};
}

static bool may_be_zero(Range a)
{
    return a.low <= 0 && a.high >= 0;
}

static Range ordinariness_of(Range a, Range b, Range zero_matters)
{
    bool may_tie = zero_matters.high > 0 && may_be_zero(a) && may_be_zero(b);
    return range_of(range_is_bounded(a) && range_is_bounded(b) && !may_tie);
}

Known *estimate_on_floats(Flow *flow, Operation operation, Known **args)
{
    Range a = known_range(args[0]);
    Range b = known_range(args[1]);
    switch (operation) {
    case OPERATION_FLOOR:
        return known_new(flow, range_floor(a));
    case OPERATION_CEIL:
        return known_new(flow, (Range){ceil(a.low), ceil(a.high)});
    case OPERATION_FLOAT_TO_INT:
        return known_new(flow, as_int(a, trunc, trunc));
    case OPERATION_FLOAT_FLOOR:
        return known_new(flow, as_int(a, floor, floor));
    case OPERATION_FLOAT_CEIL:
        return known_new(flow, as_int(a, ceil, ceil));
    case OPERATION_FLOAT_ROUND:
        return known_new(flow, as_int(a, nearbyint, nearbyint));
    case OPERATION_FLOAT_MODULO:
        return known_new(flow, remainder_of(a, b));
    case OPERATION_POWER:
        return known_new(flow, power_of(a, b));
    case OPERATION_ROOT:
        return known_new(flow, range_is_bounded(a) || range_is_empty(a) ? range_root(a)
                                                                        : (Range){0, INFINITY});
    case OPERATION_SINE:
    case OPERATION_COSINE:
        return known_new(flow, image_of(a, 1));
    case OPERATION_ANGLE:
        return known_new(flow, image_of(range_hull(a, b), 4));
    case OPERATION_IS_FINITE:
        return known_new(flow, truth_of_size(a, DBL_MAX));
    case OPERATION_IS_EXACT_FLOAT:
        return known_new(flow, truth_of_size(a, INT_LIMIT / 4));
    case OPERATION_ARE_ORDINARY:
        return known_new(flow, ordinariness_of(a, b, known_range(args[2])));
    default:
        return NULL;
    }
}
