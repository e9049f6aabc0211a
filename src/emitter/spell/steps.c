// A loop's step must run on `continue`, but the head of a `for` holds just one simple statement.
// A longer step moves into the body, and is copied before each continue or reached by a leave.
#include "emitter/passes.h"
#include "emitter/tree/conditions.h"

enum { MOST_COPIED_STATEMENTS = 3 };

static bool fits_head(const Unit *unit, const Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || stmt->value->is_checked)
        return false;
    return !(unit->is_classic && condition_has_guard(stmt->value));
}

// A copy may land in a try, so it must not throw.
static bool can_copy(const Block *step)
{
    VEC_EACH (i, *step) {
        if (!stmt_assigned_local(step->items[i]) || step->items[i]->value->impact > IMPACT_READS)
            return false;
    }
    return step->count <= MOST_COPIED_STATEMENTS;
}

// Has each continue of `loop` leave `wrapper` instead, or with none run the step first.
static void redirect(Unit *unit, Block *block, const Stmt *loop, Stmt *wrapper)
{
    for (int i = 0; i < block->count; i++) {
        for (int j = 0; j < stmt_block_count(block->items[i]); j++)
            redirect(unit, stmt_block(block->items[i], j), loop, wrapper);
    }
    Stmt *last = block_last(block);
    if (!last || last->kind != STMT_CONTINUE || last->construct != loop)
        return;
    if (wrapper) {
        last->kind = STMT_LEAVE;
        last->construct = wrapper;
        return;
    }
    block->count--;
    VEC_EACH (i, loop->otherwise)
        block_add(unit, block, stmt_copy(unit, loop->otherwise.items[i]));
    block_add(unit, block, last);
}

static void settle_loop(Unit *unit, Stmt *loop)
{
    Block *step = &loop->otherwise;
    if (!step->count || (step->count == 1 && fits_head(unit, step->items[0])))
        return;
    if (loop->facts->continues && can_copy(step)) {
        redirect(unit, &loop->body, loop, NULL);
    } else if (loop->facts->continues) {
        // The loop's own test stays outside, where it can become the condition of a `while`.
        Block body = {0};
        Block rest = loop->body;
        if (stmt_loop_test(loop)) {
            block_add(unit, &body, rest.items[0]);
            rest = (Block){rest.items + 1, rest.count - 1, rest.count - 1};
        }
        Stmt *wrapper = block_add_new(unit, &body, STMT_BLOCK, NULL, 0);
        wrapper->body = rest;
        redirect(unit, &wrapper->body, loop, wrapper);
        loop->body = body;
    }
    block_extend(unit, &loop->body, step);
    *step = (Block){0};
}

static void settle_block(Unit *unit, Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        for (int j = 0; j < stmt_block_count(stmt); j++)
            settle_block(unit, stmt_block(stmt, j));
        if (stmt->kind == STMT_LOOP)
            settle_loop(unit, stmt);
    }
}

void steps_settle(Unit *unit)
{
    settle_block(unit, &unit->body);
}
