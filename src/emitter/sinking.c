// In a loop, a tuple that only one arm of a later `if` needs is made there:
//
//     t = (x, y); if (a) { push(t); }      if (a) { t = (x, y); push(t); }
#include "emitter/passes.h"

// How many statements are looked at for one tuple.
enum { MOST_SEARCHED = 200 };

typedef struct {
    Stmt *making;
    int budget;
} Search;

static int count_in(const Expr *expr, const Local *local)
{
    int count = expr && expr == local->expr;
    for (int i = 0; expr && i < expr->count; i++)
        count += count_in(expr->args[i], local);
    return count;
}

// How often the statement uses the tuple. Spends the budget if it changes one of the items.
static int count_uses(Search *search, Stmt *stmt)
{
    const Stmt *making = search->making;
    int count = count_in(stmt->value, making->target->local) +
                count_in(stmt->target, making->target->local);
    bool changes_item =
        expr_local(stmt->target) && expr_mentions(making->value, stmt->target->local);
    search->budget = changes_item || stmt->kind == STMT_YIELD ? 0 : search->budget - 1;
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        for (int j = 0; j < block->count && search->budget > 0; j++)
            count += count_uses(search, block->items[j]);
    }
    return count;
}

// The innermost arm, from that statement of the block on, that holds every use; or NULL.
static Block *find_arm(Search *search, const Block *block, int first)
{
    const Local *tuple = search->making->target->local;
    for (int i = first; i < block->count && search->budget > 0; i++) {
        Stmt *stmt = block->items[i];
        int count = count_uses(search, stmt);
        if (!count)
            continue;
        if (stmt->kind != STMT_IF || count != tuple->uses || count_in(stmt->value, tuple))
            return NULL;
        for (int j = 0; j < stmt_block_count(stmt); j++) {
            Stmt alone = {.kind = STMT_BLOCK, .body = *stmt_block(stmt, j)};
            if (count_uses(search, &alone) == count && search->budget > 0) {
                Block *inner = find_arm(search, stmt_block(stmt, j), 0);
                return inner ? inner : stmt_block(stmt, j);
            }
        }
        return NULL;
    }
    return NULL;
}

static bool can_sink(const Stmt *stmt)
{
    const Local *local = stmt_assigned_local(stmt);
    return local && local->definitions == 1 && local->is_confined &&
           expr_native(stmt->value) == NATIVE_TUPLE && stmt->value->impact == IMPACT_NONE;
}

static void sink_in_block(Unit *unit, Block *block, bool is_hot)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        for (int j = 0; j < stmt_block_count(stmt); j++)
            sink_in_block(unit, stmt_block(stmt, j), is_hot || stmt->kind == STMT_LOOP);
        Search search = {stmt, MOST_SEARCHED};
        Block *arm = is_hot && can_sink(stmt) ? find_arm(&search, block, i + 1) : NULL;
        if (!arm)
            continue;
        Block longer = {0};
        block_add(unit, &longer, stmt);
        block_extend(unit, &longer, arm);
        *arm = longer;
        block->items[i] = stmt_blank(unit, STMT_NOTHING, 0);
    }
    block_compact(block);
}

void sinking_move_tuples(Unit *unit)
{
    sink_in_block(unit, &unit->body, unit->routine->is_hot);
}
