// In a loop, a tuple or a record is made in the one arm of a later `if` that needs it, or after the
// jumps that may make it needless:
//
//     t = (x, y); if (a) { push(t); }      if (a) { t = (x, y); push(t); }
#include "emitter/improve/fresh_fields.h"
#include "emitter/passes.h"

// How many statements are looked at for one tuple.
enum { MOST_SEARCHED = 200 };

typedef struct {
    Stmt *making;
    int uses; // of the tuple
    int budget;
    bool has_jump; // among the statements passed
} Search;

// How often the statement uses the tuple. Spends the budget if it changes one of the items.
static int count_uses(Search *search, Stmt *stmt)
{
    const Stmt *making = search->making;
    int count = expr_count_reads(stmt->value, making->target->local) +
                expr_count_reads(stmt->target, making->target->local);
    bool changes_item =
        expr_local(stmt->target) && expr_mentions(making->value, stmt->target->local);
    search->budget = changes_item || stmt->kind == STMT_YIELD ? 0 : search->budget - 1;
    search->has_jump |= stmt_is_jump(stmt) || stmt->kind == STMT_RETURN;
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        for (int j = 0; j < block->count && search->budget > 0; j++)
            count += count_uses(search, block->items[j]);
    }
    return count;
}

typedef struct {
    Block *block; // or NULL
    int index;
} Position;

// The latest position, from that one on, that comes before every use and that control may miss.
static Position find_position(Search *search, Position from)
{
    const Local *tuple = search->making->target->local;
    search->has_jump = false;
    for (int i = from.index; i < from.block->count; i++) {
        Stmt *stmt = from.block->items[i];
        Position here = {search->has_jump ? from.block : NULL, i};
        int count = count_uses(search, stmt);
        if (search->budget <= 0)
            break;
        if (!count)
            continue;
        bool is_in_arms =
            stmt->kind == STMT_IF && count == search->uses && !expr_count_reads(stmt->value, tuple);
        for (int j = 0; is_in_arms && j < stmt_block_count(stmt); j++) {
            Position arm = {stmt_block(stmt, j), 0};
            Stmt alone = {.kind = STMT_BLOCK, .body = *arm.block};
            if (count_uses(search, &alone) == count && search->budget > 0) {
                Position inner = find_position(search, arm);
                return inner.block ? inner : arm;
            }
        }
        return here;
    }
    return (Position){0};
}

static bool can_sink(const Stmt *stmt)
{
    return stmt_assigned_local(stmt) && expr_native(stmt->value) == NATIVE_TUPLE &&
           stmt->value->impact == IMPACT_NONE && !stmt->value->may_stop;
}

// An assignment counts too. Those beyond the budget are missed.
static int count_mentions(const Block *block, int first, int end, const Local *local, int *budget)
{
    int count = 0;
    for (int i = first; i < end && --*budget > 0; i++) {
        Stmt *stmt = block->items[i];
        count += expr_count_reads(stmt->value, local) + expr_count_reads(stmt->target, local);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            count +=
                count_mentions(stmt_block(stmt, j), 0, stmt_block(stmt, j)->count, local, budget);
    }
    return count;
}

// Of the tuple that is made there, or 0 if they may not all be in the rest of its block. Its name
// may have served for something else in the function's first `top` statements.
static int uses_after(const Unit *unit, Position making, int top)
{
    const Local *local = making.block->items[making.index]->target->local;
    if (local->definitions == 1)
        return local->is_confined ? local->uses : 0;
    int budget = MOST_SEARCHED;
    int later = count_mentions(making.block, making.index + 1, making.block->count, local, &budget);
    int earlier = count_mentions(&unit->body, 0, top, local, &budget);
    return earlier + 1 + later == local->uses + local->definitions - local->is_parameter ? later
                                                                                         : 0;
}

static void move(Unit *unit, Block *block, int index, Position to)
{
    Stmt *stmt = block->items[index];
    if (to.block != block) {
        block_insert(unit, to.block, to.index, stmt);
        block->items[index] = stmt_blank(unit, STMT_NOTHING, 0);
        return;
    }
    for (int i = index + 1; i < to.index; i++)
        block->items[i - 1] = block->items[i];
    block->items[to.index - 1] = stmt;
}

// `uses` are those after the making. True if other statements have taken its place.
static bool sink(Unit *unit, Block *block, Making making, int uses)
{
    Search search = {block->items[making.first], uses, MOST_SEARCHED, false};
    Position to = find_position(&search, (Position){block, making.first + making.count});
    for (int i = making.count - 1; to.block && i >= 0; i--) {
        move(unit, block, making.first + i, to);
        to.index -= to.block == block;
    }
    return to.block;
}

// Returns whether it has taken a record apart.
static bool sink_in_block(Unit *unit, Block *block, bool is_hot, int top)
{
    bool has_split = false;
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        top = block == &unit->body ? i : top;
        for (int j = 0; j < stmt_block_count(stmt); j++)
            has_split |=
                sink_in_block(unit, stmt_block(stmt, j), is_hot || stmt->kind == STMT_LOOP, top);
        if (!is_hot || stmt->kind != STMT_ASSIGN)
            continue;
        int uses = can_sink(stmt) ? uses_after(unit, (Position){block, i}, top) : 0;
        Making making = uses ? (Making){i, 1} : fresh_fields_forward(unit, block, i);
        if (!making.count)
            continue;
        has_split |= !uses;
        uses = uses ? uses : stmt->target->local->uses - (making.count - 1);
        i = making.first - sink(unit, block, making, uses);
    }
    block_compact(block);
    return has_split;
}

bool sinking_move_makings(Unit *unit)
{
    return sink_in_block(unit, &unit->body, unit->routine->is_hot, 0);
}
