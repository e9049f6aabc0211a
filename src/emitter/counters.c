// A loop whose counter serves nothing else is a `repeat`, which GameMaker runs much faster:
//
//     t = 0; loop { if (!(t < n)) leave; ...; t += 1; }      repeat (n) { ... }
#include "emitter/extents.h"
#include "emitter/passes.h"

// GameMaker holds the count in 32 bits. No loop gets that far unless something ends it sooner.
static const double MOST_REPEATS = 2147483647.0;

enum { MOST_STATEMENTS_BEFORE_LOOP = 16 };

static bool is_number(const Expr *expr, double number)
{
    return expr->kind == EXPR_NUMBER && expr->number == number;
}

// The local that the loop's step only adds 1 to, and that one test is all else that reads; or NULL.
static Local *idle_counter(const Stmt *loop)
{
    Local *counter =
        loop->otherwise.count == 1 ? stmt_assigned_local(loop->otherwise.items[0]) : NULL;
    if (!counter || counter->uses != 2 || counter->definitions != 2)
        return NULL;
    const Expr *next = loop->otherwise.items[0]->value;
    bool adds_one = next->kind == EXPR_BINARY && text_equal(next->op, "+") &&
                    next->args[0] == counter->expr && is_number(next->args[1], 1);
    return adds_one ? counter : NULL;
}

// The whole number that the loop's test keeps the counter below, or NULL.
static Expr *limit_of(const Stmt *loop, const Local *counter)
{
    const Stmt *test = stmt_loop_test(loop);
    if (!test || test->body.items[0]->construct != loop)
        return NULL;
    bool is_negated = test->value->kind == EXPR_NOT;
    const Expr *comparison = is_negated ? test->value->args[0] : test->value;
    if (comparison->kind != EXPR_BINARY || !text_equal(comparison->op, is_negated ? "<" : ">=") ||
        comparison->args[0] != counter->expr)
        return NULL;
    Expr *limit = comparison->args[1];
    bool is_whole = comparison->compares_ints || !counter->name;
    return is_whole && expr_is_atom(limit) ? limit : NULL;
}

// Whether the loop can be resumed, or may not run to a fixed limit.
static bool is_irregular(Stmt *stmt, const Stmt *loop, const Expr *limit)
{
    bool is_modest = limit->kind == EXPR_NUMBER && limit->number <= MOST_REPEATS;
    bool may_end = stmt->kind == STMT_RETURN || stmt->kind == STMT_THROW ||
                   (stmt->kind == STMT_LEAVE && stmt->construct->start <= loop->start &&
                    stmt != loop->body.items[0]->body.items[0]) ||
                   (stmt->kind == STMT_CONTINUE && stmt->construct->start < loop->start);
    if (stmt->kind == STMT_YIELD || stmt->target == limit || (may_end && !is_modest))
        return true;
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        VEC_EACH (j, *block) {
            if (is_irregular(block->items[j], loop, limit))
                return true;
        }
    }
    return false;
}

static Stmt *find_start(const Block *block, int index, const Local *counter)
{
    for (int i = index - 1; i >= 0 && i >= index - MOST_STATEMENTS_BEFORE_LOOP; i--) {
        if (stmt_assigned_local(block->items[i]) == counter)
            return is_number(block->items[i]->value, 0) ? block->items[i] : NULL;
    }
    return NULL;
}

static void convert_loop(const Unit *unit, const Block *block, int index)
{
    Stmt *loop = block->items[index];
    const Local *counter = idle_counter(loop);
    Expr *limit = counter ? limit_of(loop, counter) : NULL;
    Stmt *start = limit ? find_start(block, index, counter) : NULL;
    if (!start || is_irregular(loop, loop, limit))
        return;
    // An exception may be all that is meant to end it.
    bool is_modest = limit->kind == EXPR_NUMBER
                         ? limit->number <= MOST_REPEATS
                         : !unit->routine->runs_under_try && !unit->routine->has_try;
    if (!is_modest)
        return;
    loop->value = limit;
    loop->otherwise = (Block){0};
    *start = *loop->body.items[0] = (Stmt){.kind = STMT_NOTHING};
}

static void convert_block(const Unit *unit, Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_LOOP)
            convert_loop(unit, block, i);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            convert_block(unit, stmt_block(stmt, j));
    }
    block_compact(block);
}

void counters_to_repeats(Unit *unit)
{
    extents_find(unit);
    convert_block(unit, &unit->body);
}
