// Whether two expressions give equal values, where their text tells.
#include "expansion/model.h"

bool expr_is_constant(const Expr *expr)
{
    bool is_made_of_constants = expr->kind == EXPR_TUPLE;
    for (int i = 0; is_made_of_constants && i < expr->items.count; i++)
        is_made_of_constants = expr_is_constant(expr->items.items[i]);
    return is_made_of_constants || expr_is_literal(expr);
}

static bool as_number(const Expr *expr, double *value)
{
    *value = expr->kind == EXPR_BOOL && expr->boolean;
    return expr->kind == EXPR_BOOL || expr_is_number(expr, value);
}

static bool are_equal_literals(const Expr *a, const Expr *b)
{
    double left = 0;
    double right = 0;
    if (as_number(a, &left))
        return as_number(b, &right) && left == right;
    return a->kind == b->kind && (a->kind == EXPR_NONE || str_equal(a->text, b->text));
}

static Likeness likeness_of_items(ExprVec a, ExprVec b)
{
    if (exprs_have_star(a) || exprs_have_star(b))
        return LIKENESS_UNKNOWN;
    Likeness least = a.count == b.count ? LIKENESS_EQUAL : LIKENESS_UNEQUAL;
    for (int i = 0; least != LIKENESS_UNEQUAL && i < a.count; i++) {
        Likeness item = likeness_of(a.items[i], b.items[i]);
        least = item < least ? item : least;
    }
    return least;
}

// NULL unless the display surely has that key.
static const Expr *value_under(const Expr *dict, const Expr *key)
{
    for (int i = dict->dict.keys.count; key && i-- > 0;) {
        const Expr *own = dict->dict.keys.items[i];
        Likeness likeness = own ? likeness_of(own, key) : LIKENESS_UNKNOWN;
        if (likeness != LIKENESS_UNEQUAL)
            return likeness == LIKENESS_EQUAL ? dict->dict.values.items[i] : NULL;
    }
    return NULL;
}

static Likeness likeness_of_dicts(const Expr *a, const Expr *b)
{
    VEC_EACH (i, a->dict.keys) {
        const Expr *left = value_under(a, a->dict.keys.items[i]);
        const Expr *right = value_under(b, a->dict.keys.items[i]);
        if (left && right && likeness_of(left, right) == LIKENESS_UNEQUAL)
            return LIKENESS_UNEQUAL;
    }
    return LIKENESS_UNKNOWN;
}

static bool shows_its_class(const Expr *expr)
{
    return expr_is_literal(expr) || expr->kind == EXPR_TUPLE || expr->kind == EXPR_LIST ||
           expr->kind == EXPR_DICT;
}

Likeness likeness_of(const Expr *a, const Expr *b)
{
    if (a == b)
        return LIKENESS_EQUAL;
    if (!shows_its_class(a) || !shows_its_class(b))
        return LIKENESS_UNKNOWN;
    if (expr_is_literal(a) && expr_is_literal(b))
        return are_equal_literals(a, b) ? LIKENESS_EQUAL : LIKENESS_UNEQUAL;
    if (a->kind != b->kind)
        return LIKENESS_UNEQUAL;
    return a->kind == EXPR_DICT ? likeness_of_dicts(a, b) : likeness_of_items(a->items, b->items);
}

bool arguments_surely_differ(const Expr *a, const Expr *b)
{
    return a->call.args.count == b->call.args.count &&
           likeness_of_items(a->call.args, b->call.args) == LIKENESS_UNEQUAL;
}
