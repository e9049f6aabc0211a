// What is known of an expression's value, and what evaluating it teaches.
#include "ranges/flow.h"

static Known *new_test(Flow *flow, Range range, TestKind kind, Known *left, Known *right)
{
    return known_test(flow, range, (Test){.kind = kind, .left = left, .right = right});
}

static Range as_truth(const Known *known)
{
    return range_meet(known_range(known), RANGE_BOOL);
}

static Known *negated(Flow *flow, Known *condition)
{
    Range range = range_add(range_of(1), range_negate(as_truth(condition)));
    return new_test(flow, range, TEST_NOT, condition, NULL);
}

static Known *combined(Flow *flow, TestKind kind, Known *left, Known *right)
{
    Range range = (kind == TEST_AND ? range_min : range_max)(as_truth(left), as_truth(right));
    return new_test(flow, range, kind, left, right);
}

static Known *compared(Flow *flow, TestKind kind, Known *left, Known *right)
{
    Range a = known_range(left);
    Range b = known_range(right);
    Range truth = {a.high <= b.low, a.low <= b.high};
    if (kind == TEST_LESS)
        truth = (Range){a.high < b.low, a.low < b.high};
    else if (kind == TEST_EQUAL)
        truth = (Range){a.high == b.low && a.low == b.high, a.low <= b.high && b.low <= a.high};
    if (left == right)
        truth = range_of(kind != TEST_LESS);
    // As the test of a deque before its `popleft` has just shown.
    Limit *latest = kind == TEST_LESS ? left->bounds.limits : NULL;
    if (latest && latest->other == right && latest->gap >= 1) {
        latest->is_used = true;
        truth = range_of(true);
    }
    bool is_reached = !range_is_empty(a) && !range_is_empty(b);
    return new_test(flow, is_reached ? truth : RANGE_EMPTY, kind, left, right);
}

static Known *compare_ints(Flow *flow, const char *op, Known *left, Known *right)
{
    if (op[0] == '=' || op[0] == '!') {
        Known *equal = compared(flow, TEST_EQUAL, left, right);
        return op[0] == '=' ? equal : negated(flow, equal);
    }
    TestKind kind = op[1] ? TEST_LESS_EQUAL : TEST_LESS;
    return op[0] == '<' ? compared(flow, kind, left, right) : compared(flow, kind, right, left);
}

static Known *limited(Flow *flow, Known *fresh, const Known *other, double gap)
{
    fresh->bounds.limits = limit_new(flow, other, gap, fresh->bounds.limits);
    return fresh;
}

static bool is_small_step(Range range)
{
    return range.low == range.high && range.low == floor(range.low) &&
           fabs(range.low) < NARROW_LIMIT;
}

static Known *step_from(Flow *flow, Known *start, double step)
{
    Known *sum = known_new(flow, range_add(known_range(start), range_of(step)));
    sum->base = start->base ? start->base : start;
    sum->offset = start->offset + step;
    return sum;
}

// A test of `x + dx` then tells about the next `x + dx`. The value outlives the branch that it was
// first computed in, so its bounds go on the trail.
static Known *sum_of(Flow *flow, Known *left, DerivedKind kind, Known *right)
{
    Range step = kind == DERIVED_SUM ? known_range(right) : range_negate(known_range(right));
    if (is_small_step(step))
        return step_from(flow, left, step.low);
    Range range = range_add(known_range(left), step);
    if (range_is_empty(range))
        return known_new(flow, range);
    const Derived *earlier = recall_derived(left, kind, right);
    Known *sum = earlier ? earlier->value
                         : remember_derived(flow, left, kind, right, known_new(flow, RANGE_ANY));
    state_narrow_alone(flow, sum, range);
    if (step.high <= 0)
        state_limit(flow, sum, left, -step.high);
    return sum;
}

static Known *difference_of_ints(Flow *flow, Known *left, Known *right)
{
    Known *difference = sum_of(flow, left, DERIVED_DIFFERENCE, right);
    if (!difference->base && !range_is_empty(known_range(difference)))
        state_narrow_alone(flow, difference, known_difference(left, right));
    return difference;
}

static Known *product_of(Flow *flow, Known *left, Known *right)
{
    Range a = known_range(left);
    Range b = known_range(right);
    Known *product = known_new(flow, left == right ? range_square(a) : range_multiply(a, b));
    if (a.low >= 0 && b.low >= 0 && a.low != a.high && b.low != b.high)
        remember_derived(flow, product, DERIVED_FACTORS, left, right);
    return product;
}

static Known *estimate_float_comparison(Flow *flow, const IrExpr *expr)
{
    bool is_negated = false;
    Known *holds = float_comparison(flow, float_comparison_parts(flow, expr, &is_negated));
    return is_negated ? negated(flow, holds) : holds;
}

static Recollection text_code_of(const Flow *flow, const Known *key)
{
    return (Recollection){
        .place = &flow->analysis->text_codes, key, .is_lasting = true, .only_names = true};
}

static Known *estimate_binary(Flow *flow, const IrExpr *expr)
{
    if (expr->compares_floats)
        return estimate_float_comparison(flow, expr);
    Known *left = estimate(flow, expr->args[0]);
    Known *right = estimate(flow, expr->args[1]);
    Range a = known_range(left);
    Range b = known_range(right);
    const char *op = expr->op;
    if (expr->compares_ints)
        return compare_ints(flow, op, left, right);
    if (operation_of(expr) == OPERATION_TEXT_CODE)
        return load_place(flow, text_code_of(flow, right), NULL);
    switch (op[1] ? '\0' : op[0]) {
    case '+':
        return is_small_step(a) ? step_from(flow, right, a.low)
                                : sum_of(flow, left, DERIVED_SUM, right);
    case '-':
        return expr->subtracts_ints ? difference_of_ints(flow, left, right)
                                    : sum_of(flow, left, DERIVED_DIFFERENCE, right);
    case '*':
        return product_of(flow, left, right);
    case '/':
        return known_new(flow, range_divide(a, b));
    case '<':
    case '>':
        return known_new(flow, RANGE_BOOL);
    default:
        if (text_equal(op, "&&") || text_equal(op, "||"))
            return combined(flow, op[0] == '&' ? TEST_AND : TEST_OR, left, right);
        if (text_equal(op, "mod") && range_within(a, 0, INFINITY) && range_within(b, 0, INT_LIMIT))
            return known_new(flow, isfinite(a.high) ? (Range){0, b.high} : RANGE_ANY);
        return known_new(flow, op[1] == '=' ? RANGE_BOOL : RANGE_ANY);
    }
}

static Known *load_store(Flow *flow, const IrExpr *expr)
{
    Store *store = store_of(flow->analysis, expr);
    const Known *owner = expr->count ? estimate(flow, expr->args[0]) : NULL;
    return load_place(flow, (Recollection){.place = store, owner, .only_names = true},
                      store->is_open ? NULL : &store->cell);
}

void estimate_store(Flow *flow, const IrExpr *target, Known *value)
{
    if (target->kind == IR_TEMPLATE) {
        for (int i = 0; i < target->count; i++)
            estimate(flow, target->args[i]);
        forget_place(flow, NULL);
    } else {
        Store *store = store_of(flow->analysis, target);
        const Known *owner = target->count ? estimate(flow, target->args[0]) : NULL;
        if (!store->is_open)
            cell_add(flow->analysis, &store->cell, known_range(value));
        forget_place(flow, store);
        value = known_without_test(flow, value);
        remember_place(flow, (Recollection){.place = store, owner, NULL, value});
    }
}

static bool may_write(const IrExpr *expr)
{
    if (expr->kind == IR_CALL)
        return !expr->function->never_returns &&
               procedure_of(expr->function)->writes != WRITES_NOTHING;
    return expr->kind == IR_TEMPLATE && expr->effect >= EFFECT_WRITES;
}

bool has_unknown_effect(const IrExpr *expr)
{
    Operation operation = operation_of(expr);
    bool changes_keys = operation >= OPERATION_DICT_PUT && operation <= OPERATION_DICT_ORDER;
    bool reshapes = operation >= OPERATION_REMOVE && operation <= OPERATION_REORDER;
    return (operation == OPERATION_OTHER || changes_keys || reshapes) && may_write(expr);
}

// Of a template, a frame or a reference.
static Known *estimate_unknown(Flow *flow, const IrExpr *expr)
{
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->kind > IR_VARIABLE)
            estimate(flow, expr->args[i]);
    }
    if (may_write(expr))
        forget_place(flow, NULL);
    return known_new(flow, RANGE_ANY);
}

static Known *estimate_call(Flow *flow, const IrExpr *call)
{
    Analysis *analysis = flow->analysis;
    Procedure *callee = procedure_of(call->function);
    Known *args[MOST_GLIMPSED_ARGUMENTS];
    for (int i = 0; i < call->count; i++) {
        Known *argument = estimate(flow, call->args[i]);
        if (!callee->is_open)
            cell_add(analysis, &callee->parameters[i], argument->bounds.range);
        if (i < COUNT_OF(args))
            args[i] = argument;
    }
    if (!callee->visits)
        visit_new_callee(analysis, callee);
    if (callee->size <= LONGEST_GLIMPSED && call->count == call->function->parameter_count &&
        call->count <= COUNT_OF(args) && is_worth_a_glimpse(flow, callee, args))
        return glimpse_call(flow, callee, args);
    if (may_write(call))
        forget_place(flow, NULL);
    flow->is_dead |= call->function->never_returns;
    return known_new(flow, cell_read(analysis, &callee->result));
}

static Known *test_within(Flow *flow, Known *value, double least, Known *end)
{
    Known *is_above = compared(flow, TEST_LESS_EQUAL, known_new(flow, range_of(least)), value);
    return combined(flow, TEST_AND, is_above, compared(flow, TEST_LESS, value, end));
}

static Known *test_none(Flow *flow, Known *value, bool means_absence)
{
    bool is_found = value->is_found && range_is(known_range(value->is_found), true);
    if (value->is_defined || (means_absence && is_found))
        return known_new(flow, range_of(false));
    if (!value->is_none)
        value->is_none = value->is_found
                             ? new_test(flow, RANGE_BOOL, TEST_FALSE_SHOWS, value->is_found, NULL)
                             : known_new(flow, RANGE_BOOL);
    // What a callee has tested is not plain to see at its call: see known_without_test().
    Range truth = known_range(value->is_none);
    return flow->glimpse ? known_new(flow, truth)
                         : new_test(flow, truth, TEST_SAME, value->is_none, NULL);
}

static Known *estimate_remainder(Flow *flow, const Known *dividend, const Known *divisor)
{
    Known *rest = known_new(flow, range_modulo(known_range(dividend), known_range(divisor)));
    return known_range(divisor).low >= 0 ? limited(flow, rest, divisor, 1) : rest;
}

// `seed * count // RANGE`, as a random number is scaled, is below the count.
static Known *estimate_quotient(Flow *flow, const Known *dividend, Range divisor)
{
    Known *quotient = known_new(flow, range_floor_divide(known_range(dividend), divisor));
    const Derived *product = recall_derived(dividend, DERIVED_FACTORS, NULL);
    for (int i = 0; product && i < 2; i++) {
        const Known *count = i ? product->other : product->value;
        if (known_range(i ? product->value : product->other).high < divisor.low)
            limited(flow, quotient, count, known_range(count).low >= 1);
    }
    return known_range(dividend).low >= 0 ? limited(flow, quotient, dividend, 0) : quotient;
}

// The temporary that held the old form cannot stand for the new one.
static Known *in_another_form(Known *value)
{
    value->holder = NULL;
    return value;
}

// The old form lives on, in a tuple or a dict for instance.
static Known *in_both_forms(Known *value)
{
    value->has_two_forms = true;
    return value;
}

static Known *estimate_arithmetic(Flow *flow, Operation operation, Known **args)
{
    Range a = known_range(args[0]);
    Range b = known_range(args[1]);
    switch (operation) {
    case OPERATION_IDENTITY:
        return in_another_form(args[0]);
    case OPERATION_REAL:
        // A bool, since no text of a number is that short.
        return range_is_empty(a) || range_within(a, 0, 1) ? in_both_forms(args[0])
                                                          : known_new(flow, RANGE_ANY);
    case OPERATION_COUNT:
        return known_new(flow, (Range){0, NARROW_LIMIT - 1});
    case OPERATION_IS_NONE:
        return test_none(flow, args[0], args[1]);
    case OPERATION_ABS:
        return known_new(flow, range_abs(a));
    case OPERATION_MIN:
        return limited(flow, limited(flow, known_new(flow, range_min(a, b)), args[0], 0), args[1],
                       0);
    case OPERATION_CODE_FOR_KEY:
        return load_place(flow, text_code_of(flow, args[1]), NULL);
    case OPERATION_OR_ELSE:
        return known_new(flow, range_hull(a, b));
    case OPERATION_MAX:
        return known_new(flow, range_max(a, b));
    case OPERATION_CLAMP:
        return known_new(flow, b.low == b.high && b.high <= known_range(args[2]).low
                                   ? (Range){b.low, known_range(args[2]).high}
                                   : RANGE_ANY);
    case OPERATION_IS_EXACT:
        return test_within(flow, args[0], a.low > -INT_LIMIT / 2 ? a.low : 0,
                           known_new(flow, range_of(INT_LIMIT)));
    case OPERATION_IS_BEFORE:
        return known_range(args[2]).low >= 0 ? compared(flow, TEST_LESS, args[0], args[1])
                                             : known_new(flow, RANGE_BOOL);
    case OPERATION_IS_WITHIN:
        return test_within(flow, args[0], 0, args[1]);
    case OPERATION_MODULO:
    case OPERATION_WIDE_MODULO:
        return estimate_remainder(flow, args[0], args[operation == OPERATION_MODULO ? 1 : 2]);
    case OPERATION_FLOOR_DIVIDE:
        return estimate_quotient(flow, args[0], b);
    case OPERATION_BIT_AND:
        return known_new(flow, range_bit_and(a, b));
    case OPERATION_BIT_OR:
    case OPERATION_BIT_XOR:
        return known_new(flow, range_bit_or(a, b));
    case OPERATION_SHIFT_LEFT:
        return known_new(flow, range_shift_left(a, b));
    case OPERATION_SHIFT_RIGHT:
        return known_new(flow, range_shift_right(a, b));
    case OPERATION_IS_NONZERO:
        return negated(flow, float_comparison(flow, (Test){.kind = TEST_FLOAT_EQUAL,
                                                           args[0],
                                                           known_new(flow, range_of(0))}));
    default:
        return known_new(flow, operation == OPERATION_LOOKS ? RANGE_BOOL : RANGE_EMPTY);
    }
}

// The same operands give the same code. Several are ints or strings, and are recalled in turn.
static Known *estimate_key_code(Flow *flow, const IrExpr *expr)
{
    Recollection code = {.place = expr->function, .is_lasting = true, .only_names = true};
    if (expr->count == 1) {
        code.owner = estimate(flow, expr->args[0]);
        return load_place(flow, code, NULL);
    }
    Known *so_far = NULL;
    for (int i = 0; i < expr->count; i++) {
        code.owner = so_far;
        code.index = estimate(flow, expr->args[i]);
        so_far = load_place(flow, code, NULL);
    }
    return so_far;
}

static Known *estimate_operation(Flow *flow, const IrExpr *expr)
{
    Operation operation = operation_of(expr);
    if (operation == OPERATION_KEY_CODE)
        return estimate_key_code(flow, expr);
    Known *value = estimate_container(flow, expr, operation);
    if (value)
        return value;
    Known *args[MOST_OPERANDS] = {0};
    for (int i = 0; i < expr->count && i < MOST_OPERANDS; i++)
        args[i] = estimate(flow, expr->args[i]);
    value = estimate_on_text(flow, operation, args);
    if (value || (value = estimate_on_floats(flow, operation, args)))
        return value;
    if (operation != OPERATION_MODULO && operation != OPERATION_FLOOR_DIVIDE)
        return estimate_arithmetic(flow, operation, args);
    value = recall_place(flow, expr->function, args[0], args[1]);
    if (!value) {
        value = estimate_arithmetic(flow, operation, args);
        remember_place(flow,
                       (Recollection){expr->function, args[0], args[1], value, .is_lasting = true});
    }
    return value;
}

// The runtime's own texts are mostly messages, whose lengths would only keep cells growing.
static Range range_of_literal(const Flow *flow, Str text)
{
    if (!flow->procedure->function->module)
        return (Range){0, INFINITY};
    int length = utf8_length(text);
    return range_of_text(length, length);
}

Known *estimate_anew(Flow *flow, const IrExpr *expr)
{
    Known *operand = NULL;
    switch (expr->kind) {
    case IR_NUMBER:
    case IR_BOOL:
        operand = known_new(flow, range_of(expr->number));
        operand->is_defined = true;
        return operand;
    case IR_STRING:
        operand = known_new(flow, range_of_literal(flow, expr->text));
        operand->literal = expr;
        return operand;
    case IR_UNDEFINED:
        return known_new(flow, RANGE_EMPTY);
    case IR_VARIABLE:
        return known_new(flow, RANGE_ANY);
    case IR_GLOBAL:
    case IR_FIELD:
        return load_store(flow, expr);
    case IR_UNARY:
        operand = estimate(flow, expr->args[0]);
        return expr->op[0] == '!' ? negated(flow, operand)
                                  : known_new(flow, range_negate(known_range(operand)));
    case IR_BINARY:
        operand = estimate_binary(flow, expr);
        operand->is_defined = true;
        return operand;
    default:
        if (operation_of(expr) != OPERATION_OTHER)
            return estimate_operation(flow, expr);
        return expr->kind == IR_CALL ? estimate_call(flow, expr) : estimate_unknown(flow, expr);
    }
}
