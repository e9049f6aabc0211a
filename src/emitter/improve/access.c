#include "emitter/improve/access.h"

enum { FIELD_BITS = 40, GLOBAL_BITS = 21 };

static unsigned hash_of(const char *name)
{
    unsigned hash = 0;
    for (; *name; name++)
        hash = hash * 31 + (unsigned char)*name;
    return hash;
}

Access access_read(const Expr *expr)
{
    if (expr->kind == EXPR_FIELD)
        return (Access)2 << hash_of(expr->op) % FIELD_BITS;
    if (expr->kind == EXPR_GLOBAL)
        return (Access)2 << (FIELD_BITS + hash_of(expr->global->final_name) % GLOBAL_BITS);
    return expr_native(expr) == NATIVE_SIZE && expr->own != IMPACT_NONE ? ACCESS_LENGTHS : 0;
}

static bool is_scalar(const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        return expr->local->source && expr->local->source->holds_scalar;
    return expr->kind <= EXPR_BOOL || expr->kind == EXPR_NOT || expr->kind == EXPR_NEGATIVE ||
           expr->kind == EXPR_BINARY;
}

// A list whose items are all containers is never given a scalar.
static Access written_by_store(const Expr *store)
{
    return is_scalar(store->args[2]) ? ACCESS_ITEMS : ACCESS_ITEMS | ACCESS_ROWS;
}

// Only a push leaves the items where they were.
static Access moved_by(const Expr *resizing)
{
    bool pushes =
        expr_is_call_to(resizing, "array_push(") || expr_is_call_to(resizing, "ds_list_add(");
    return pushes ? 0 : ACCESS_ITEMS | ACCESS_ROWS;
}

static Access written_by_own(const Expr *expr)
{
    if (expr->own < IMPACT_WRITES || expr->never_returns)
        return 0;
    if (expr->kind == EXPR_CALL)
        return text_equal(expr->routine->function->name, "_py_List__set_item")
                   ? written_by_store(expr)
                   : ~expr->routine->untouched;
    switch (expr_native(expr)) {
    case NATIVE_UNKNOWN:
    case NATIVE_COLLECT:
        return ACCESS_ALL;
    case NATIVE_RESIZE:
        return ACCESS_LENGTHS | moved_by(expr);
    case NATIVE_STORE:
        return expr->count == 3 ? written_by_store(expr) : 0;
    default:
        return 0;
    }
}

static Access written_by(const Expr *expr, bool counts_own)
{
    Access access = counts_own ? written_by_own(expr) : 0;
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->impact == IMPACT_WRITES)
            access |= written_by(expr->args[i], true);
    }
    return access;
}

Access access_written(const Stmt *stmt)
{
    if (stmt->kind == STMT_YIELD || stmt->kind == STMT_TRY)
        return ACCESS_ALL;
    bool writes = stmt->value && stmt->value->impact == IMPACT_WRITES;
    Access access = writes ? written_by(stmt->value, !access_resized(stmt)) : 0;
    if (writes && access_resized(stmt))
        access |= moved_by(stmt->value);
    const Expr *target = stmt->target;
    if (!target || target->kind == EXPR_LOCAL)
        return access;
    if (target->kind == EXPR_TEMPLATE && !target->template->is_name)
        return ACCESS_ALL;
    return access | access_read(target) | written_by(target, false);
}

typedef struct {
    const Unit *unit;
    bool *is_shared; // by the local's index: it may hold a list that the routine did not make
    VEC(Local *) resized;
    Access written;
    bool raises;
} Summary;

static void summarise_block(Summary *summary, const Block *block)
{
    for (int i = 0; i < block->count && !(summary->written == ACCESS_ALL && summary->raises); i++) {
        Stmt *stmt = block->items[i];
        summary->written |= access_written(stmt);
        summary->raises |= stmt->kind == STMT_THROW || (stmt->value && stmt->value->is_checked);
        if (access_resized(stmt))
            VEC_PUSH(summary->unit->arena, summary->resized, access_resized(stmt));
        if (stmt_assigned_local(stmt) && !expr_is_new_list(stmt->value))
            summary->is_shared[stmt->target->local->index] = true;
        for (int j = 0; j < stmt_block_count(stmt); j++)
            summarise_block(summary, stmt_block(stmt, j));
    }
}

void access_summarise(const Unit *unit)
{
    Routine *routine = unit->routine;
    // What is no use to the callers starts at its worst, so that the walk can end early.
    Summary summary = {
        .unit = unit,
        .written = routine->impact < IMPACT_WRITES || unit->function->is_generator ? ACCESS_ALL : 0,
        .raises = !unit->is_classic || !routine->runs_under_try || !routine->can_throw ||
                  routine->counts_depth,
    };
    summary.is_shared = ARENA_ARRAY(unit->arena, bool, unit->locals.count + 1);
    summarise_block(&summary, &unit->body);
    VEC_EACH (i, summary.resized) {
        const Local *list = summary.resized.items[i];
        if (list->is_parameter || summary.is_shared[list->index])
            summary.written |= ACCESS_LENGTHS;
    }
    routine->untouched = ~summary.written;
    routine->can_throw &= summary.raises;
}
