// GML has no way to leave a block, so this removes the jumps that go where control would go anyway,
// and turns others into an else:
//
//     block { if (a) { f(); leave; } g(); }      if (a) { f(); } else { g(); }
#include "emitter/passes.h"
#include "emitter/tree/conditions.h"

// A block with more ways out than this would nest too deeply.
enum { MOST_NESTED_LEAVES = 4 };

typedef struct {
    Unit *unit;
    Exit end;        // what running off the end of the block amounts to
    Stmt *breakable; // the innermost loop or switch
} Position;

static Exit destination(const Stmt *jump)
{
    return jump->kind == STMT_CONTINUE ? stmt_exit(jump) : jump->construct->facts->after;
}

static void count_jump(const Stmt *jump, int change)
{
    Construct *facts = jump->construct->facts;
    *(jump->kind == STMT_CONTINUE ? &facts->continues : &facts->leaves) += change;
}

// Picks the nearest way to spell a jump.
static void shorten(Position position, Stmt *jump)
{
    Exit exit = destination(jump);
    Stmt *breakable = position.breakable;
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
static const Stmt *block_left_by(Position position, const Block *arm)
{
    const Stmt *last = block_last(arm);
    bool is_leave = last && last->kind == STMT_LEAVE && last->construct->kind == STMT_BLOCK;
    return is_leave && exit_equal(destination(last), position.end) ? last->construct : NULL;
}

// If one arm of `block[index]` skips the rest of the block, moves that rest into the other arm.
static void absorb_rest(Position position, Block *block, int index)
{
    Stmt *stmt = block->items[index];
    int count = block->count - index - 1;
    Block rest = {block->items + index + 1, count, count};
    const Stmt *left = block_left_by(position, &stmt->body);
    Block *other = left ? &stmt->otherwise : &stmt->body;
    if (!left)
        left = block_left_by(position, &stmt->otherwise);
    if (!left || !count)
        return;
    bool is_chain = rest.items[0]->kind == STMT_IF && block_left_by(position, &rest.items[0]->body);
    if (left->facts->leaves > (is_chain ? MOST_CHAINED_IFS : MOST_NESTED_LEAVES))
        return;
    if (other->count)
        block_extend(position.unit, other, &rest);
    else
        *other = rest;
    block->count = index + 1;
}

static void restructure_block(Position position, Block *block);

static void restructure_inside(Position position, Stmt *stmt)
{
    Position closed = {position.unit, .breakable = position.breakable};
    if (stmt->kind == STMT_LOOP || stmt->kind == STMT_BLOCK || stmt->kind == STMT_SWITCH) {
        stmt->facts->after = position.end.construct ? position.end : (Exit){.construct = stmt};
        position.end = stmt->facts->after;
        if (stmt->kind != STMT_BLOCK)
            closed.breakable = position.breakable = stmt;
    }
    if (stmt->kind == STMT_LOOP) {
        position.end = (Exit){stmt, true};
        restructure_block(position, &stmt->body);
        restructure_block(closed, &stmt->otherwise);
    } else if (stmt->kind == STMT_TRY) {
        restructure_block(closed, &stmt->body);
        restructure_block(position, &stmt->otherwise);
    } else {
        if (stmt->kind == STMT_NATIVE_TRY || stmt->kind == STMT_WITH)
            position = (Position){.unit = position.unit};
        for (int i = 0; i < stmt_block_count(stmt); i++)
            restructure_block(position, stmt_block(stmt, i));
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
    if (stmt->kind == STMT_IF && !stmt->body.count && stmt->otherwise.count) {
        stmt->value = condition_negate(unit, stmt->value);
        stmt->body = stmt->otherwise;
        stmt->otherwise = (Block){0};
    }
    if (stmt->kind != STMT_IF || stmt->body.count || !expr_is_idle(stmt->value))
        block_add(unit, out, stmt);
}

static void restructure_block(Position position, Block *block)
{
    Block out = block_with_room(position.unit, block);
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_IF)
            absorb_rest(position, block, i);
        Position here = position;
        if (i + 1 < block->count)
            here.end =
                stmt_is_jump(block->items[i + 1]) ? destination(block->items[i + 1]) : (Exit){0};
        if (stmt_is_jump(stmt) && exit_equal(destination(stmt), here.end)) {
            count_jump(stmt, -1);
            continue;
        }
        if (stmt_is_jump(stmt))
            shorten(position, stmt);
        restructure_inside(here, stmt);
        add_result(position.unit, &out, stmt);
    }
    *block = out;
}

void restructure_jumps(Unit *unit)
{
    prune_unreachable(unit);
    restructure_block((Position){.unit = unit}, &unit->body);
}
