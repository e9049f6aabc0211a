// A loop that the program gave no counter is a `repeat`, which GameMaker runs much faster:
//
//     t = 0; loop { if (!(t < n)) leave; ...; t += 1; }      repeat (n) { ... }
//
// If the body reads the counter, it is stepped right after the last statement that does; or first
// of all, from one step back, if a `continue` could skip that place.
#include "emitter/improve/access.h"
#include "emitter/passes.h"

#include <math.h>

// GameMaker holds the count in 32 bits. No loop gets that far unless something ends it sooner.
static const double MOST_REPEATS = 2147483647.0;

enum { MOST_STATEMENTS_BEFORE_LOOP = 16 };

// The test and the step read the counter.
enum { READS_TO_COUNT = 2 };

// A counter of the user's reads better in a `for`. It gives that up only in a short innermost loop
// that is this deep, where the `for` would be a large part of the cost.
enum { HEAT_FOR_NAMED_COUNTER = 2, MOST_STATEMENTS_WITH_NAMED_COUNTER = 24 };

typedef struct {
    Stmt *loop;
    const Stmt *step;
    const Local *counter;
    bool goes_down;

    // Of the body.
    int reads;
    int statement_count;
    bool continues;
    bool has_loop;
} Counting;

static bool is_number(const Expr *expr, double number)
{
    return expr->kind == EXPR_NUMBER && expr->number == number;
}

static bool steps_by_one(const Stmt *stmt)
{
    const Local *counter = stmt_assigned_local(stmt);
    const Expr *next = stmt->value;
    return counter && counter->definitions == 2 && next->kind == EXPR_BINARY &&
           next->level == LEVEL_SUM && next->args[0] == counter->expr &&
           is_number(next->args[1], 1);
}

// The whole number that the loop's test keeps the counter short of, or NULL.
static Expr *limit_of(const Counting *counting)
{
    const Stmt *test = stmt_loop_test(counting->loop);
    if (!test || test->body.items[0]->construct != counting->loop)
        return NULL;
    bool is_negated = test->value->kind == EXPR_NOT;
    const Expr *comparison = is_negated ? test->value->args[0] : test->value;
    const char *goes_on = counting->goes_down ? ">" : "<";
    const char *ends = counting->goes_down ? "<=" : ">=";
    if (comparison->kind != EXPR_BINARY ||
        !text_equal(comparison->op, is_negated ? goes_on : ends) ||
        comparison->args[0] != counting->counter->expr)
        return NULL;
    Expr *limit = comparison->args[1];
    bool is_whole = comparison->compares_ints || !counting->counter->name;
    return is_whole && expr_is_atom(limit) ? limit : NULL;
}

// Whether the loop can be resumed, or may not run to a fixed limit.
static bool is_irregular(Stmt *stmt, const Stmt *loop, const Expr *limit, bool is_few)
{
    bool may_end =
        stmt->kind == STMT_RETURN || stmt->kind == STMT_THROW ||
        (stmt->kind == STMT_LEAVE && stmt->construct->facts->is_open &&
         stmt != loop->body.items[0]->body.items[0]) ||
        (stmt->kind == STMT_CONTINUE && stmt->construct->facts->is_open && stmt->construct != loop);
    if (stmt->kind == STMT_YIELD || stmt->target == limit || (may_end && !is_few))
        return true;
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        VEC_EACH (j, *block) {
            if (is_irregular(block->items[j], loop, limit, is_few))
                return true;
        }
    }
    return false;
}

static Stmt *find_start(const Block *block, int index, const Local *counter)
{
    for (int i = index - 1; i >= 0 && i >= index - MOST_STATEMENTS_BEFORE_LOOP; i--) {
        if (stmt_assigned_local(block->items[i]) == counter)
            return block->items[i];
    }
    return NULL;
}

static bool is_small_whole(const Expr *expr)
{
    return expr->kind == EXPR_NUMBER && fabs(expr->number) <= MOST_REPEATS / 2 &&
           expr->number == floor(expr->number);
}

static void survey_stmt(Counting *counting, Stmt *stmt)
{
    const Local *counter = counting->counter;
    counting->reads +=
        expr_count_reads(stmt->value, counter) + expr_count_reads(stmt->target, counter);
    counting->statement_count++;
    counting->continues |= stmt->kind == STMT_CONTINUE && stmt->construct == counting->loop;
    counting->has_loop |= stmt->kind == STMT_LOOP;
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        VEC_EACH (j, *block)
            survey_stmt(counting, block->items[j]);
    }
}

enum { NEEDS_NO_STEP = -1, STEPS_FIRST = 0 };

// The index of the statement after which the counter can be stepped. A `repeat` has no place for a
// step that a `continue` could go to.
static int place_step(Counting *counting)
{
    const Block *body = &counting->loop->body;
    int last = NEEDS_NO_STEP;
    for (int i = 1; i < body->count; i++) {
        int reads_before = counting->reads;
        survey_stmt(counting, body->items[i]);
        if (counting->reads > reads_before)
            last = counting->continues ? STEPS_FIRST : i;
    }
    return last;
}

static bool is_worth_its_name(const Counting *counting, int heat)
{
    if (heat > HEAT_FOR_NAMED_COUNTER && !counting->continues)
        return true;
    return heat >= HEAT_FOR_NAMED_COUNTER && !counting->has_loop &&
           counting->statement_count <= MOST_STATEMENTS_WITH_NAMED_COUNTER;
}

static void make_repeat(Unit *unit, const Counting *counting, int step_place)
{
    Stmt *loop = counting->loop;
    Block body = {0};
    VEC_EACH (i, loop->body) {
        if (i > 0)
            block_add(unit, &body, loop->body.items[i]);
        if (i == step_place)
            block_add(unit, &body, stmt_copy(unit, counting->step));
    }
    VEC_EACH (i, loop->otherwise) {
        if (loop->otherwise.items[i] != counting->step)
            block_add(unit, &body, loop->otherwise.items[i]);
    }
    loop->body = body;
    loop->otherwise = (Block){0};
}

// `n = length; t = 0; repeat (n)` needs no `n`.
static Expr *take_limit(const Block *block, int index, Expr *limit)
{
    const Local *local = expr_local(limit);
    if (!local || !local->is_foldable || local->uses != 1 || local->definitions != 1)
        return limit;
    for (int i = index - 1; i >= 0 && i >= index - MOST_STATEMENTS_BEFORE_LOOP; i--) {
        Stmt *stmt = block->items[i];
        if (stmt_assigned_local(stmt) == local && stmt->value->impact <= IMPACT_READS) {
            for (int j = i + 1; j < index; j++) {
                const Local *changed = stmt_assigned_local(block->items[j]);
                if (changed && expr_mentions(stmt->value, changed))
                    return limit;
            }
            limit = stmt->value;
            stmt_remove(stmt);
            break;
        }
        bool is_inert = stmt_assigned_local(stmt) && stmt->value->impact <= IMPACT_READS;
        if (!is_inert && stmt->kind != STMT_NOTHING)
            break;
    }
    return limit;
}

static Expr *count_of_turns(Unit *unit, const Counting *counting, Expr *start, Expr *limit)
{
    Expr *first = start->kind == EXPR_NUMBER ? start : counting->counter->expr;
    Expr *high = counting->goes_down ? first : limit;
    Expr *low = counting->goes_down ? limit : first;
    if (is_small_whole(high) && is_small_whole(low))
        return expr_number(unit, fmax(0, high->number - low->number));
    if (low->kind == EXPR_NUMBER && low->number < 0)
        return expr_binary(unit, "+", high, expr_number(unit, -low->number));
    return is_number(low, 0) ? high : expr_binary(unit, "-", high, low);
}

// Whether `size` has, at the loop, the value that `length` had at the counter's start.
static bool has_same_length(const Unit *unit, const Block *block, int index, const Stmt *start,
                            const Expr *size)
{
    const Expr *length = start->value->args[0];
    bool is_same = size == length;
    for (int i = index - 1; block->items[i] != start; i--) {
        const Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_NOTHING)
            continue;
        if (!stmt_assigned_local(stmt) || access_written(stmt) ||
            expr_mentions(length, stmt->target->local))
            return false;
        is_same |= stmt->target == size && expr_is_same(unit, stmt->value, length);
    }
    return is_same;
}

// A loop backwards through a list tests whether that has shrunk. If its length has since been
// hoisted, it cannot have.
static void drop_upper_test(Unit *unit, const Counting *counting, const Block *block, int index,
                            const Stmt *start)
{
    Block *body = &counting->loop->body;
    Stmt *test = body->count > 1 ? body->items[1] : NULL;
    const Expr *first = start->value;
    if (!counting->goes_down || counting->counter->name || first->kind != EXPR_BINARY ||
        !text_equal(first->op, "-") || !is_number(first->args[1], 1) || !test ||
        test->kind != STMT_IF || test->otherwise.count || test->value->kind != EXPR_BINARY ||
        !text_equal(test->value->op, ">=") || test->value->args[0] != counting->counter->expr)
        return;
    const Local *size = expr_local(test->value->args[1]);
    if (!size || !size->is_foldable || size->definitions != 1 ||
        !has_same_length(unit, block, index, start, size->expr))
        return;
    prune_count_block(&(Block){&test, 1, 1}, -1);
    body->items[1] = stmt_blank(unit, STMT_NOTHING, 0);
    block_compact(body);
    Stmt *measuring = size->uses ? NULL : find_start(block, index, size);
    if (measuring && expr_is_idle(measuring->value))
        stmt_remove(measuring);
}

static bool convert_loop(Unit *unit, const Block *block, int index, const Stmt *step, int heat)
{
    if (!steps_by_one(step))
        return false;
    Stmt *loop = block->items[index];
    Counting counting = {loop, step, step->target->local, step->value->op[0] == '-',
                         .reads = READS_TO_COUNT};
    Expr *limit = limit_of(&counting);
    Stmt *start = limit ? find_start(block, index, counting.counter) : NULL;
    if (!start)
        return false;
    drop_upper_test(unit, &counting, block, index, start);
    Expr *turns = count_of_turns(unit, &counting, start->value, limit);
    bool is_few = loop->is_short || (turns->kind == EXPR_NUMBER && turns->number <= MOST_REPEATS);
    // An exception may be all that is meant to end it.
    bool may_be_caught = unit->routine->runs_under_try || unit->routine->has_try;
    if ((!is_few && (turns->kind == EXPR_NUMBER || may_be_caught)) ||
        is_irregular(loop, loop, limit, is_few))
        return false;
    int step_place = place_step(&counting);
    bool is_read = step_place != NEEDS_NO_STEP;
    bool has_known_start = start->value->kind == EXPR_NUMBER;
    if (counting.reads != counting.counter->uses ||
        (counting.continues && loop->otherwise.count > 1) ||
        (step_place == STEPS_FIRST && !is_small_whole(start->value)) ||
        (is_read && counting.counter->name && !is_worth_its_name(&counting, heat)))
        return false;
    if (step_place == STEPS_FIRST)
        start->value = expr_number(unit, start->value->number + (counting.goes_down ? 1 : -1));
    else if (!is_read && has_known_start)
        stmt_remove(start);
    loop->value = turns == limit ? take_limit(block, index, limit) : turns;
    make_repeat(unit, &counting, step_place);
    return true;
}

static void convert_block(Unit *unit, Block *block, int heat)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        int inner_heat = heat + (stmt->kind == STMT_LOOP);
        if (stmt_is_construct(stmt))
            stmt->facts->is_open = true;
        for (int j = 0; stmt->kind == STMT_LOOP && j < stmt->otherwise.count; j++) {
            if (convert_loop(unit, block, i, stmt->otherwise.items[j], inner_heat))
                break;
        }
        for (int j = 0; j < stmt_block_count(stmt); j++)
            convert_block(unit, stmt_block(stmt, j), inner_heat);
        if (stmt_is_construct(stmt))
            stmt->facts->is_open = false;
    }
    block_compact(block);
}

void counters_to_repeats(Unit *unit)
{
    convert_block(unit, &unit->body, unit->routine->is_hot);
}
