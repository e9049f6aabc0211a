#include "emitter/tree/conditions.h"

#include <math.h>

static bool is_comparison(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->level == LEVEL_COMPARISON;
}

bool condition_is_boolean(const Expr *expr)
{
    return expr->kind == EXPR_BOOL || expr->kind == EXPR_NOT || condition_is_logical(expr) ||
           is_comparison(expr) || expr_is_call_to(expr, "is_undefined(") ||
           expr_is_call_to(expr, "is_string(") || expr_is_call_to(expr, "is_array(") ||
           expr_is_call_to(expr, "is_real(") || expr_is_call_to(expr, "is_ptr(");
}

bool condition_has_guard(const Expr *expr)
{
    while (expr->kind == EXPR_NOT)
        expr = expr->args[0];
    return expr->kind == EXPR_GUARD;
}

static bool is_never_nan(const Expr *expr)
{
    if (expr->kind == EXPR_NUMBER)
        return !isnan(expr->number);
    return expr_is_call_to(expr, "array_length(") || expr_is_call_to(expr, "ds_list_size(") ||
           expr_is_call_to(expr, "string_length(") || expr_is_call_to(expr, "sign(");
}

// NULL if there is none: with a NaN, `a < b` and `a >= b` are both false.
static const char *opposite_operator(const Expr *comparison)
{
    static const char *const pairs[][2] = {{"==", "!="}, {"<", ">="}, {">", "<="}};
    bool is_ordered = comparison->compares_ints ||
                      (is_never_nan(comparison->args[0]) && is_never_nan(comparison->args[1]));
    for (int i = 0; i < (is_ordered ? COUNT_OF(pairs) : 1); i++) {
        for (int side = 0; side < 2; side++) {
            if (text_equal(comparison->op, pairs[i][side]))
                return pairs[i][!side];
        }
    }
    return NULL;
}

bool condition_negates_cleanly(const Expr *expr)
{
    if (condition_is_logical(expr))
        return condition_negates_cleanly(expr->args[0]) && condition_negates_cleanly(expr->args[1]);
    return expr->kind == EXPR_NOT || expr->kind == EXPR_BOOL ||
           (is_comparison(expr) && opposite_operator(expr));
}

Expr *condition_negate(Unit *unit, Expr *condition)
{
    if (!condition_negates_cleanly(condition))
        return expr_not(unit, condition);
    if (condition->kind == EXPR_NOT)
        return condition->args[0];
    if (condition->kind == EXPR_BOOL)
        return expr_bool(unit, condition->number == 0);
    Expr **args = condition->args;
    if (is_comparison(condition)) {
        Expr *opposite = expr_binary(unit, opposite_operator(condition), args[0], args[1]);
        opposite->compares_ints = condition->compares_ints;
        return opposite;
    }
    Expr *opposite = expr_guard(unit, condition->level == LEVEL_OR, condition_negate(unit, args[0]),
                                condition_negate(unit, args[1]));
    opposite->kind = condition->kind;
    return opposite;
}

static bool is_surely_scalar(const Local *local)
{
    return local->source && local->source->holds_scalar &&
           (local->is_parameter || local->is_confined);
}

static bool is_rounding(const Expr *expr)
{
    return expr->kind == EXPR_TEMPLATE && expr->template->is_call_of_one &&
           (expr_is_call_to(expr, "floor(") || expr_is_call_to(expr, "ceil(") ||
            expr_is_call_to(expr, "abs("));
}

// Whether it only compares, adds, multiplies and rounds constants, and locals that surely hold
// scalars or that `known`, which may be NULL, mentions.
static bool is_plain_arithmetic(const Expr *expr, const Expr *known)
{
    if (expr->kind == EXPR_LOCAL)
        return is_surely_scalar(expr->local) || (known && expr_mentions(known, expr->local));
    bool is_safe_operator = expr->kind == EXPR_BINARY
                                ? expr->level != LEVEL_PRODUCT || expr->op[0] == '*'
                                : is_rounding(expr);
    if (!is_safe_operator && expr->kind != EXPR_NOT)
        return expr->kind == EXPR_NUMBER || expr->kind == EXPR_STRING;
    for (int i = 0; i < expr->count; i++) {
        if (!is_plain_arithmetic(expr->args[i], known))
            return false;
    }
    return true;
}

// A classic project may have short-circuiting off. That does no harm if the left side has already
// computed with every local that the right side does, as in `0 <= x && x < 10`.
Expr *condition_join(Unit *unit, bool is_and, Expr *left, Expr *right)
{
    Expr *joined = expr_guard(unit, is_and, left, right);
    const Expr *known = left->kind != EXPR_LOCAL && is_plain_arithmetic(left, left) ? left : NULL;
    if (unit->is_classic && !condition_has_guard(left) && is_plain_arithmetic(right, known))
        joined->kind = EXPR_BINARY;
    return joined;
}
