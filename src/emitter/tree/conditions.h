// The rewrites of a condition that never change its value.
#ifndef PYGML_EMITTER_CONDITIONS_H
#define PYGML_EMITTER_CONDITIONS_H

#include "emitter/tree/tree.h"

bool condition_is_boolean(const Expr *expr);

// Whether it is `&&` or `||`.
static inline bool condition_is_logical(const Expr *expr)
{
    return (expr->kind == EXPR_BINARY || expr->kind == EXPR_GUARD) && expr->level <= LEVEL_AND;
}

// Whether it is a guard, perhaps negated.
bool condition_has_guard(const Expr *expr);

// Whether its negation needs no `!` in front.
bool condition_negates_cleanly(const Expr *expr);

Expr *condition_negate(Unit *unit, Expr *condition);

// `left && right` or `left || right`, where `right` runs only if it decides the result.
Expr *condition_join(Unit *unit, bool is_and, Expr *left, Expr *right);

#endif
