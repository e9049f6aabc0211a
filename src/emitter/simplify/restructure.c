// GML has no way to leave a block, so this removes the jumps that go where control would go anyway,
// and turns others into an else:
//
//     block { if (a) { f(); leave; } g(); }      if (a) { f(); } else { g(); }
#include "emitter/passes.h"
#include "emitter/tree/conditions.h"

// A block with more ways out than this would nest too deeply.
enum { MOST_NESTED_LEAVES = 4 };

static Exit destination(const Stmt *jump)
{
    return jump->kind == STMT_CONTINUE ? stmt_exit(jump) : jump->construct->facts->after;
}

static void count_jump(const Stmt *jump, int change)
{
    Construct *facts = jump->construct->facts;
    *(jump->kind == STMT_CONTINUE ? &facts->continues : &facts->leaves) += change;
}

// Picks the nearest way to spell a jump. `breakable` is the innermost loop or switch.
static void shorten(Stmt *jump, Stmt *breakable)
{
    Exit exit = destination(jump);
    if (jump->kind == STMT_CONTINUE)
        return;
    if (breakable && exit_equal(exit, breakable->facts->after))
        exit = (Exit){.construct = breakable};
    else if (jump->construct->kind != STMT_BLOCK)
        return;
    count_jump(jump, -1);
    jump->kind = exit.is_continue ? STMT_CONTINUE : STMT_LEAVE;
    jump->construct = exit.construct;
    count_jump(jump, 1);
}

// The block that this arm ends by leaving, if that is the same as running off the end.
static const Stmt *block_left_by(const Block *arm, Exit end)
{
    const Stmt *last = block_last(arm);
    bool is_leave = last && last->kind == STMT_LEAVE && last->construct->kind == STMT_BLOCK;
    return is_leave && exit_equal(destination(last), end) ? last->construct : NULL;
}

// With one test, an else can take the place of the jump:
//
//     if (a) { if (b) { f(); leave; } } g();      if (a && b) { f(); leave; } g();
static void join_tests(Unit *unit, Stmt *outer, Exit end)
{
    Stmt *inner = outer->body.count == 1 ? outer->body.items[0] : NULL;
    if (!inner || inner->kind != STMT_IF || outer->otherwise.count || inner->otherwise.count)
        return;
    join_tests(unit, inner, end);
    if (!block_left_by(&inner->body, end) || !expr_is_idle(inner->value) ||
        outer->value->width + inner->value->width > WIDEST_NESTED)
        return;
    Expr *both = condition_join(unit, true, outer->value, inner->value);
    if (unit->is_classic && condition_has_guard(both))
        return;
    outer->value = both;
    outer->body = inner->body;
}

// If one arm of `block[index]` skips the rest of the block, moves that rest into the other arm.
static void absorb_rest(Unit *unit, Block *block, int index, Exit end)
{
    Stmt *stmt = block->items[index];
    int count = block->count - index - 1;
    if (count)
        join_tests(unit, stmt, end);
    Block rest = {block->items + index + 1, count, count};
    const Stmt *left = block_left_by(&stmt->body, end);
    Block *other = left ? &stmt->otherwise : &stmt->body;
    if (!left)
        left = block_left_by(&stmt->otherwise, end);
    if (!left || !count)
        return;
    bool is_chain = rest.items[0]->kind == STMT_IF && block_left_by(&rest.items[0]->body, end);
    if (left->facts->leaves > (is_chain ? MOST_CHAINED_IFS : MOST_NESTED_LEAVES))
        return;
    if (other->count)
        block_extend(unit, other, &rest);
    else
        *other = rest;
    block->count = index + 1;
}

static void restructure_block(Unit *unit, Block *block, Exit end, Stmt *breakable);

static void restructure_inside(Unit *unit, Stmt *stmt, Exit end, Stmt *breakable)
{
    if (stmt_is_construct(stmt)) {
        end = stmt->facts->after = end.construct ? end : (Exit){.construct = stmt};
        if (stmt->kind != STMT_BLOCK)
            breakable = stmt;
    }
    if (stmt->kind == STMT_LOOP) {
        restructure_block(unit, &stmt->body, (Exit){stmt, true}, breakable);
        restructure_block(unit, &stmt->otherwise, (Exit){0}, breakable);
    } else if (stmt->kind == STMT_TRY) {
        restructure_block(unit, &stmt->body, (Exit){0}, breakable);
        restructure_block(unit, &stmt->otherwise, end, breakable);
    } else if (stmt->kind == STMT_NATIVE_TRY || stmt->kind == STMT_WITH) {
        restructure_block(unit, &stmt->body, (Exit){0}, NULL);
        restructure_block(unit, &stmt->otherwise, (Exit){0}, NULL);
    } else {
        for (int i = 0; i < stmt_block_count(stmt); i++)
            restructure_block(unit, stmt_block(stmt, i), end, breakable);
    }
}

static bool raises(const Block *arm)
{
    return arm->count && expr_never_returns(VEC_LAST(*arm)->value);
}

// What an inlined helper leaves behind:
//
//     if (a) { t = b; } else { raise(); }      if (!a) { raise(); } t = b;
static bool add_as_check(Unit *unit, Block *out, Stmt *stmt)
{
    Block *going_on = raises(&stmt->body) ? &stmt->otherwise : &stmt->body;
    const Local *result = stmt_assigned_local(block_last(going_on));
    if (!result || !result->is_foldable || !(raises(&stmt->body) || raises(&stmt->otherwise)))
        return false;
    Block rest = *going_on;
    if (going_on == &stmt->body) {
        stmt->value = condition_negate(unit, stmt->value);
        stmt->body = stmt->otherwise;
    }
    stmt->otherwise = (Block){0};
    block_add(unit, out, stmt);
    block_extend(unit, out, &rest);
    return true;
}

static void add_result(Unit *unit, Block *out, Stmt *stmt)
{
    if (stmt->kind == STMT_IF && add_as_check(unit, out, stmt))
        return;
    if (stmt->kind == STMT_BLOCK && !stmt->facts->leaves) {
        block_extend(unit, out, &stmt->body);
        return;
    }
    // With the blocks inside it gone, it may go next time.
    unit->has_new_paths |= stmt->kind == STMT_BLOCK;
    if (stmt->kind == STMT_IF && !stmt->body.count && stmt->otherwise.count) {
        stmt->value = condition_negate(unit, stmt->value);
        stmt->body = stmt->otherwise;
        stmt->otherwise = (Block){0};
    }
    if (stmt->kind != STMT_IF || stmt->body.count || !expr_is_idle(stmt->value))
        block_add(unit, out, stmt);
}

// What going on from `block[index]` amounts to.
static Exit exit_after(const Block *block, int index, Exit end)
{
    if (index + 1 == block->count)
        return end;
    return stmt_is_jump(block->items[index + 1]) ? destination(block->items[index + 1]) : (Exit){0};
}

// `end` is what running off the end of the block amounts to.
static void restructure_block(Unit *unit, Block *block, Exit end, Stmt *breakable)
{
    if (!block->count)
        return;
    Block out = block_with_room(unit, block);
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt_block_count(stmt)) {
            if (stmt->kind == STMT_IF && end.construct)
                absorb_rest(unit, block, i, end);
            restructure_inside(unit, stmt, exit_after(block, i, end), breakable);
            add_result(unit, &out, stmt);
        } else if (!stmt_is_jump(stmt)) {
            block_add(unit, &out, stmt);
        } else if (exit_equal(destination(stmt), exit_after(block, i, end))) {
            count_jump(stmt, -1);
        } else {
            shorten(stmt, breakable);
            if (stmt->construct != breakable)
                unit->holds |= HOLDS_FAR_JUMP;
            block_add(unit, &out, stmt);
        }
    }
    *block = out;
}

void restructure_jumps(Unit *unit)
{
    prune_unreachable(unit);
    unit->has_new_paths = false;
    unit->holds &= ~(unsigned)HOLDS_FAR_JUMP;
    restructure_block(unit, &unit->body, (Exit){0}, NULL);
}
