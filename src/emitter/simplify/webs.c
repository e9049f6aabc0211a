// Python has one `i` for all the loops of a function. Where each use follows an assignment in its
// own block, the uses of each such assignment become a variable of their own, with the same name.
#include "emitter/passes.h"

typedef struct {
    const Scope *scope; // of the assignment that began the latest web
    Local *latest;
    int count;
    bool strays;
} Webs;

typedef struct {
    Unit *unit;
    Webs *webs; // by the local's index
    bool renames;
    bool has_split;
} Splitter;

// `scope` is NULL unless the local is assigned.
static Expr *mention(Splitter *splitter, Local *local, const Scope *scope)
{
    Webs *webs = &splitter->webs[local->index];
    if (webs->strays)
        return local->expr;
    if (webs->scope && webs->scope->is_open)
        return webs->latest->expr;
    webs->strays = !scope;
    webs->scope = scope;
    webs->latest = local;
    splitter->has_split |= webs->count > 0;
    if (webs->count++ && splitter->renames) {
        webs->latest = local_create(splitter->unit, local->name);
        webs->latest->is_foldable = local->is_foldable;
        webs->latest->source = local->source;
        webs->latest->is_confined = true;
    }
    return webs->latest->expr;
}

static void split_arguments(Splitter *splitter, Expr *expr);

static inline void split_expr(Splitter *splitter, Expr **place)
{
    Expr *expr = *place;
    if (expr->count)
        split_arguments(splitter, expr);
    else if (expr->kind == EXPR_LOCAL && expr->local->name)
        *place = mention(splitter, expr->local, NULL);
}

static void split_arguments(Splitter *splitter, Expr *expr)
{
    for (int i = 0; i < expr->count; i++)
        split_expr(splitter, &expr->args[i]);
}

static void split_block(Splitter *splitter, const Block *block)
{
    if (!block->count)
        return;
    Scope *scope = ARENA_NEW(splitter->unit->arena, Scope);
    scope->is_open = true;
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->value)
            split_expr(splitter, &stmt->value);
        if (stmt_assigned_local(stmt) && stmt->target->local->name)
            stmt->target = mention(splitter, stmt->target->local, scope);
        else if (stmt->target)
            split_expr(splitter, &stmt->target);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            split_block(splitter, stmt_block(stmt, j));
    }
    scope->is_open = false;
}

void webs_split(Unit *unit)
{
    int count = unit->locals.count;
    Splitter splitter = {.unit = unit, .webs = ARENA_ARRAY(unit->arena, Webs, count + 1)};
    for (int i = 0; i < unit->function->parameter_count; i++)
        splitter.webs[i].strays = true;
    VEC_EACH (i, unit->function->frame_inputs)
        splitter.webs[unit->function->frame_inputs.items[i]->index].strays = true;
    split_block(&splitter, &unit->body);
    for (int i = 0; i < count; i++) {
        unit->locals.items[i]->is_confined = !splitter.webs[i].strays;
        splitter.webs[i].count = 0;
    }
    splitter.renames = splitter.has_split;
    if (splitter.renames)
        split_block(&splitter, &unit->body);
}
