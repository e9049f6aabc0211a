// Modern: what a look-up does for an absent key goes after `??`, which needs no test and no local:
//
//     t = bag[$ k]; if (is_undefined(t)) { raise(k); }      t = bag[$ k] ?? raise(k);
//
// `??` also takes MISSING for None, but no table or list holds that.
#include "emitter/passes.h"

// The call that the statement makes if the local is None, to raise or to get another value; or
// NULL.
static Expr *call_for_none(const Stmt *stmt, const Local *local)
{
    if (stmt->kind != STMT_IF || stmt->otherwise.count || stmt->body.count != 1 ||
        !expr_is_call_to(stmt->value, "is_undefined(") || stmt->value->args[0] != local->expr)
        return NULL;
    const Stmt *only = stmt->body.items[0];
    bool raises = only->kind == STMT_EVALUATE && only->value->never_returns;
    if (!raises && stmt_assigned_local(only) != local)
        return NULL;
    bool fits = only->value->kind == EXPR_CALL && only->line == stmt->line &&
                only->value->width <= WIDEST_NESTED && !expr_mentions(only->value, local);
    return fits ? only->value : NULL;
}

static bool may_find_nothing(const Expr *expr)
{
    return expr_native(expr) == NATIVE_ELEMENT || expr_is_call_to(expr, "array_pop(");
}

static bool join_in_block(Unit *unit, Block *block)
{
    bool has_joined = false;
    bool has_inner = false;
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        for (int j = 0; j < stmt_block_count(stmt); j++)
            has_inner |= join_in_block(unit, stmt_block(stmt, j));
        const Local *local = stmt_assigned_local(stmt);
        if (!local || !may_find_nothing(stmt->value) || i + 1 == block->count || local->uses < 2)
            continue;
        Expr *call = call_for_none(block->items[i + 1], local);
        if (!call)
            continue;
        Expr *either = expr_blank(unit, EXPR_TEMPLATE, 2);
        either->template = program_template(unit->emitter, "$0 ?? $1");
        either->args[0] = stmt->value;
        either->args[1] = call;
        stmt->value = expr_finish(either);
        stmt->line = block->items[i + 1]->line;
        stmt_remove(block->items[++i]);
        has_joined = true;
    }
    if (has_joined)
        block_compact(block);
    return has_joined || has_inner;
}

bool defaults_join(Unit *unit)
{
    return join_in_block(unit, &unit->body);
}
