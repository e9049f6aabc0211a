#include "emitter/tree/extents.h"

typedef struct {
    Unit *unit;
    Extent *extents;
    Nest *nest;
    int position;
    int order;
} Walk;

static inline void mention(Walk *walk, const Local *local, bool can_declare)
{
    Extent *extent = &walk->extents[local->index];
    if (!extent->nest)
        *extent =
            (Extent){walk->nest, walk->nest->current,
                     .is_declared = can_declare && !local->is_parameter, .order = walk->order++};
    for (; !extent->nest->current; extent->nest = extent->nest->outer) {
        extent->first = extent->nest->owner;
        extent->is_declared = false;
    }
    extent->last = extent->nest->current;
}

static void walk_arguments(Walk *walk, const Expr *expr);

static inline void walk_expr(Walk *walk, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        mention(walk, expr->local, false);
    else if (expr->count)
        walk_arguments(walk, expr);
}

static void walk_arguments(Walk *walk, const Expr *expr)
{
    for (int i = 0; i < expr->count; i++)
        walk_expr(walk, expr->args[i]);
}

static void walk_block(Walk *walk, Block *block, Stmt *owner)
{
    if (!block->count)
        return;
    Nest *nest = ARENA_NEW(walk->unit->arena, Nest);
    *nest = (Nest){block, walk->nest, owner, NULL};
    walk->nest = nest;
    bool is_step = owner && owner->kind == STMT_LOOP && block == &owner->otherwise;
    VEC_EACH (i, *block) {
        Stmt *stmt = nest->current = block->items[i];
        stmt->start = ++walk->position;
        if (stmt->value)
            walk_expr(walk, stmt->value);
        if (stmt_assigned_local(stmt)) {
            mention(walk, stmt->target->local, !is_step);
            if (stmt->value->kind > EXPR_LOCAL)
                walk->extents[stmt->target->local->index].latest = stmt->value;
        } else if (stmt->target) {
            walk_expr(walk, stmt->target);
        }
        for (int j = 0; j < stmt_block_count(stmt); j++)
            walk_block(walk, stmt_block(stmt, j), stmt);
        stmt->end = walk->position;
    }
    nest->current = NULL;
    walk->nest = nest->outer;
}

Extent *extents_find(Unit *unit)
{
    Walk walk = {.unit = unit, .extents = ARENA_ARRAY(unit->arena, Extent, unit->locals.count + 1)};
    walk_block(&walk, &unit->body, NULL);
    VEC_EACH (i, unit->locals) {
        const Local *local = unit->locals.items[i];
        walk.extents[i].is_confined =
            walk.extents[i].is_declared || (!local->name && !local->is_parameter);
    }
    return walk.extents;
}
