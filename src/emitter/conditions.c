#include "emitter/conditions.h"

#include <math.h>
#include <string.h>

// Sums and products of these are exact, and no epsilon can confuse two of them.
static const double LARGEST_FOLDED = 9007199254740991.0;

static bool is_logical(const Expr *expr)
{
    return (expr->kind == EXPR_BINARY || expr->kind == EXPR_GUARD) && expr->level <= LEVEL_AND;
}

static bool is_comparison(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->level == LEVEL_COMPARISON;
}

static bool is_call_to(const Expr *expr, const char *prefix)
{
    return expr->kind == EXPR_TEMPLATE && expr->template->is_call &&
           text_starts_with(expr->template->shape, prefix);
}

bool condition_is_boolean(const Expr *expr)
{
    return expr->kind == EXPR_BOOL || expr->kind == EXPR_NOT || is_logical(expr) ||
           is_comparison(expr) || is_call_to(expr, "is_undefined(") ||
           is_call_to(expr, "is_string(") || is_call_to(expr, "is_array(") ||
           is_call_to(expr, "is_real(");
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
    return is_call_to(expr, "array_length(") || is_call_to(expr, "ds_list_size(") ||
           is_call_to(expr, "string_length(") || is_call_to(expr, "sign(");
}

// NULL if there is none: with a NaN, `a < b` and `a >= b` are both false.
static const char *opposite_operator(const Expr *comparison)
{
    static const char *const pairs[][2] = {{"==", "!="}, {"<", ">="}, {">", "<="}};
    bool is_ordered = is_never_nan(comparison->args[0]) && is_never_nan(comparison->args[1]);
    for (int i = 0; i < (is_ordered ? COUNT_OF(pairs) : 1); i++) {
        for (int side = 0; side < 2; side++) {
            if (text_equal(comparison->op, pairs[i][side]))
                return pairs[i][!side];
        }
    }
    return NULL;
}

// Whether its negation needs no `!` in front.
static bool negates_cleanly(const Expr *expr)
{
    if (is_logical(expr))
        return negates_cleanly(expr->args[0]) && negates_cleanly(expr->args[1]);
    return expr->kind == EXPR_NOT || expr->kind == EXPR_BOOL ||
           (is_comparison(expr) && opposite_operator(expr));
}

Expr *condition_negate(Unit *unit, Expr *condition)
{
    if (!negates_cleanly(condition))
        return expr_not(unit, condition);
    if (condition->kind == EXPR_NOT)
        return condition->args[0];
    if (condition->kind == EXPR_BOOL)
        return expr_bool(unit, condition->number == 0);
    Expr **args = condition->args;
    if (is_comparison(condition))
        return expr_binary(unit, opposite_operator(condition), args[0], args[1]);
    Expr *opposite = expr_guard(unit, condition->level == LEVEL_OR, condition_negate(unit, args[0]),
                                condition_negate(unit, args[1]));
    opposite->kind = condition->kind;
    return opposite;
}

// Whether it only compares and adds constants and those locals that `known` mentions.
static bool is_plain_arithmetic(const Expr *expr, const Expr *known)
{
    if (expr->kind == EXPR_LOCAL)
        return expr == known || expr_mentions(known, expr->local);
    bool is_safe_operator = expr->kind == EXPR_BINARY && expr->level != LEVEL_PRODUCT;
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
    if (unit->is_classic && left->kind != EXPR_LOCAL && is_plain_arithmetic(left, left) &&
        is_plain_arithmetic(right, left))
        joined->kind = EXPR_BINARY;
    return joined;
}

static bool is_small_integer(const Expr *expr)
{
    return expr->kind == EXPR_NUMBER && fabs(expr->number) <= LARGEST_FOLDED &&
           expr->number == floor(expr->number);
}

static Expr *fold_integers(Unit *unit, Expr *expr)
{
    double left = expr->args[0]->number;
    double right = expr->args[1]->number;
    const char *op = expr->op;
    if (is_comparison(expr)) {
        bool holds = left == right ? strchr(op, '=') && op[0] != '!'
                                   : op[0] == '!' || op[0] == (left < right ? '<' : '>');
        return expr_bool(unit, holds);
    }
    if (expr->level != LEVEL_SUM && op[0] != '*')
        return expr;
    double result = op[0] == '*' ? left * right : op[0] == '+' ? left + right : left - right;
    return fabs(result) <= LARGEST_FOLDED ? expr_number(unit, result) : expr;
}

static Expr *simplify_binary(Unit *unit, Expr *expr)
{
    Expr *left = expr->args[0];
    Expr *right = expr->args[1];
    if (is_small_integer(left) && is_small_integer(right))
        return fold_integers(unit, expr);
    if (expr->level == LEVEL_SUM && right->kind == EXPR_NUMBER && right->number < 0)
        return expr_binary(unit, expr->op[0] == '+' ? "-" : "+", left,
                           expr_number(unit, -right->number));
    for (int side = 0; side < 2 && is_logical(expr); side++) {
        const Expr *neutral = expr->args[side];
        if (neutral->kind == EXPR_BOOL && (neutral->number != 0) == (expr->level == LEVEL_AND))
            return expr->args[!side];
    }
    return expr;
}

Expr *condition_simplify(Unit *unit, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_NOT:
        return negates_cleanly(expr->args[0]) ? condition_negate(unit, expr->args[0]) : expr;
    case EXPR_NEGATIVE:
        return expr->args[0]->kind == EXPR_NUMBER ? expr_number(unit, -expr->args[0]->number)
                                                  : expr;
    case EXPR_BINARY:
        return simplify_binary(unit, expr);
    default:
        return expr;
    }
}
