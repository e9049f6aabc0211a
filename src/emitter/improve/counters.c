// A loop that the program gave no counter is a `repeat`, which GameMaker runs much faster:
//
//     t = 0; loop { if (!(t < n)) leave; ...; t += 1; }      repeat (n) { ... }
//
// If the body reads the counter, it is stepped right after the last statement that does.
#include "emitter/passes.h"

#include <math.h>

// GameMaker holds the count in 32 bits. No loop gets that far unless something ends it sooner.
static const double MOST_REPEATS = 2147483647.0;

enum { MOST_STATEMENTS_BEFORE_LOOP = 16 };

// A counter of the user's reads better in a `for`, which it gives up only that many loops deep.
enum { HEAT_FOR_NAMED_COUNTER = 3 };

static bool is_number(const Expr *expr, double number)
{
    return expr->kind == EXPR_NUMBER && expr->number == number;
}

static bool adds_one(const Stmt *stmt)
{
    const Local *counter = stmt_assigned_local(stmt);
    const Expr *next = stmt->value;
    return counter && counter->definitions == 2 && next->kind == EXPR_BINARY &&
           text_equal(next->op, "+") && next->args[0] == counter->expr &&
           is_number(next->args[1], 1);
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
    bool is_modest =
        loop->is_short || (limit->kind == EXPR_NUMBER && limit->number <= MOST_REPEATS);
    bool may_end =
        stmt->kind == STMT_RETURN || stmt->kind == STMT_THROW ||
        (stmt->kind == STMT_LEAVE && stmt->construct->facts->is_open &&
         stmt != loop->body.items[0]->body.items[0]) ||
        (stmt->kind == STMT_CONTINUE && stmt->construct->facts->is_open && stmt->construct != loop);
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
            return block->items[i];
    }
    return NULL;
}

static bool is_small_whole(const Expr *expr)
{
    return expr->kind == EXPR_NUMBER && fabs(expr->number) <= MOST_REPEATS / 2 &&
           expr->number == floor(expr->number);
}

static int count_reads(const Expr *expr, const Local *local)
{
    int count = expr && expr == local->expr;
    for (int i = 0; expr && i < expr->count; i++)
        count += count_reads(expr->args[i], local);
    return count;
}

typedef struct {
    const Stmt *loop;
    const Local *counter;
    int reads;
    bool continues;
} Survey;

static void survey_stmt(Survey *survey, Stmt *stmt)
{
    survey->reads +=
        count_reads(stmt->value, survey->counter) + count_reads(stmt->target, survey->counter);
    survey->continues |= stmt->kind == STMT_CONTINUE && stmt->construct == survey->loop;
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        VEC_EACH (j, *block)
            survey_stmt(survey, block->items[j]);
    }
}

// The index of the statement after which the counter can be stepped: 0 if only the test reads it,
// and -1 if there is none. A `repeat` has no place for a step that a `continue` could go to.
static int find_last_read(const Stmt *loop, const Local *counter, int heat)
{
    Survey survey = {loop, counter, .reads = 2};
    int last = 0;
    for (int i = 1; i < loop->body.count; i++) {
        int reads_before = survey.reads;
        survey_stmt(&survey, loop->body.items[i]);
        last = survey.reads > reads_before ? i : last;
        if (survey.continues && (last == i || loop->otherwise.count > 1))
            return -1;
    }
    return survey.reads == counter->uses &&
                   (!last || !counter->name || heat >= HEAT_FOR_NAMED_COUNTER)
               ? last
               : -1;
}

static void make_repeat(Unit *unit, Stmt *loop, const Stmt *step, int last_read)
{
    Block body = {0};
    for (int i = 1; i < loop->body.count; i++) {
        block_add(unit, &body, loop->body.items[i]);
        if (i == last_read)
            block_add(unit, &body, stmt_copy(unit, step));
    }
    VEC_EACH (i, loop->otherwise) {
        if (loop->otherwise.items[i] != step)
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

static bool convert_loop(Unit *unit, const Block *block, int index, const Stmt *step, int heat)
{
    Stmt *loop = block->items[index];
    const Local *counter = adds_one(step) ? stmt_assigned_local(step) : NULL;
    Expr *limit = counter ? limit_of(loop, counter) : NULL;
    Stmt *start = limit ? find_start(block, index, counter) : NULL;
    if (!start || is_irregular(loop, loop, limit))
        return false;
    bool is_from_zero = is_number(start->value, 0);
    if (!is_from_zero && !(is_small_whole(start->value) && is_small_whole(limit)))
        return false;
    // An exception may be all that is meant to end it.
    bool is_modest = limit->kind == EXPR_NUMBER
                         ? limit->number <= MOST_REPEATS
                         : !unit->routine->runs_under_try && !unit->routine->has_try;
    int last_read = is_modest || loop->is_short ? find_last_read(loop, counter, heat) : -1;
    if (last_read < 0)
        return false;
    if (!is_from_zero)
        limit = expr_number(unit, fmax(0, limit->number - start->value->number));
    if (!last_read)
        stmt_remove(start);
    loop->value = take_limit(block, index, limit);
    make_repeat(unit, loop, step, last_read);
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
