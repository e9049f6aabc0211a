#include "emitter/passes.h"

// A longer function is not worth a trial, and a wider expression reads worse than its name.
enum { MOST_INLINED_STATEMENTS = 16, WIDEST_INLINED = 48 };

void simplify_unit(Unit *unit)
{
    restructure_jumps(unit);
    prune_unused(unit);
    fold_temporaries(unit);
    // Folding decides conditions and clears the way for an else, which leaves a little more to
    // fold.
    restructure_jumps(unit);
    prune_unused(unit);
    fold_temporaries(unit);
    prune_unused(unit);
}

static bool may_inline(const Routine *routine)
{
    const IrFunction *function = routine->function;
    return !function->module && !function->python_name && !function->is_entry &&
           !function->is_constructor && !function->is_generator && !function->never_returns &&
           !function->keeps_variables && !routine->is_in_cycle && !routine->has_try &&
           function->body.count <= MOST_INLINED_STATEMENTS;
}

// One short expression, returned or evaluated.
static bool is_tiny(const Block *body)
{
    const Stmt *last = block_last(body);
    if (!last || last->kind != STMT_RETURN || body->count > 2)
        return false;
    const Stmt *first = body->items[0];
    if (body->count == 2 && (first->kind != STMT_EVALUATE || !expr_is_atom(last->value)))
        return false;
    return first->value->width <= WIDEST_INLINED;
}

bool simplify_should_inline(Emitter *emitter, Routine *routine)
{
    if (routine->inlining == INLINING_UNDECIDED) {
        routine->inlining = INLINING_NEVER;
        if (may_inline(routine)) {
            Arena *arena = arena_create();
            Unit *unit = flatten_routine(arena, emitter, routine);
            simplify_unit(unit);
            if (is_tiny(&unit->body))
                routine->inlining = INLINING_ALWAYS;
            arena_destroy(arena);
        }
    }
    return routine->inlining == INLINING_ALWAYS;
}
