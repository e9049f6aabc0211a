// `math.hypot` works hard for its last digit, which a comparison needs only in a near tie:
//
//     d = plane_length(x, y);      d = point_distance(0, 0, x, y);
//     if (d < 90) { f(d); }        if (!(0.01 < abs(d - 90))) { d = plane_length(x, y); }
//                                  if (d < 90) { d = plane_length(x, y); f(d); }
//
// This runs on the flat tree, where each step of a comparison (number_comparisons.c) is a
// statement.
#include "emitter/passes.h"

#include <math.h>

// Both absolute and relative. It allows for a `point_distance` in single precision.
#define MARGIN 0.0001

// Below the first, a limit is there to keep out a zero. Above the second, a square may overflow.
#define LEAST_REACH 2
#define MOST_REACH 1e9

typedef struct Spot {
    const struct Spot *outer;
    Block *block;
    Stmt *stmt;
    int depth;
    int order;
} Spot;

typedef struct {
    const Spot *spot;
    Expr *limit;
    bool holds_if_near;
} Comparison;

typedef struct {
    const Spot *definition; // the call, or NULL if the local is no distance
    int uses;               // after that
    VEC(Comparison) comparisons;
    const Spot *first_need; // runs before every use that is no comparison; NULL if there is none
} Distance;

typedef struct {
    Unit *unit;
    Distance *distances; // by the local's index
    int order;
} Survey;

// Comparisons

static bool is_operator(const Expr *expr, const char *op)
{
    return expr && expr->kind == EXPR_BINARY && text_equal(expr->op, op);
}

static bool is_zero(const Expr *expr)
{
    return expr->kind == EXPR_NUMBER && expr->number == 0;
}

// The value of the next statement, if that has the only use of this one's temporary; else NULL.
static const Expr *next_step(const Block *block, int index)
{
    const Local *local = stmt_assigned_local(block->items[index]);
    bool goes_on = local && local->is_foldable && local->uses == 1 && index + 1 < block->count;
    const Expr *next = goes_on ? block->items[index + 1]->value : NULL;
    return next && expr_mentions(next, local) ? next : NULL;
}

// `floor(d) < n`, `ceil(d) <= n`, `n < ceil(d)` or `n <= floor(d)`. The limit is NULL if not.
static Comparison rounded_comparison(const Block *block, int index)
{
    const Stmt *stmt = block->items[index];
    bool is_floor = expr_is_call_to(stmt->value, "floor(");
    const Expr *test =
        is_floor || expr_is_call_to(stmt->value, "ceil(") ? next_step(block, index) : NULL;
    if (!is_operator(test, "<") && !is_operator(test, "<="))
        return (Comparison){0};
    bool is_left = test->args[0] == stmt->target;
    Expr *limit = test->args[is_left];
    bool fits = (is_floor == is_left) == is_operator(test, "<") && expr_is_atom(limit) &&
                expr_is_atom(test->args[!is_left]);
    return (Comparison){.limit = fits ? limit : NULL, is_left};
}

// The comparison that the statement starts, if `operand` is one of its sides.
static Comparison comparison_at(const Block *block, int index, const Expr *operand)
{
    const Expr *value = block->items[index]->value;
    if (value->count == 1 && value->args[0] == operand)
        return rounded_comparison(block, index);
    if (value->count != 2 || !expr_is_atom(value->args[0]) || !expr_is_atom(value->args[1]) ||
        value->args[0] == value->args[1])
        return (Comparison){0};
    bool is_left = value->args[0] == operand;
    Comparison comparison = {.limit = value->args[is_left], is_left};
    if (is_operator(value, "<="))
        return comparison;
    const Expr *rounding = is_operator(value, "-") ? next_step(block, index) : NULL;
    if (!rounding || rounding->count != 1 || !expr_is_atom(rounding->args[0]))
        return (Comparison){0};
    Comparison of_difference = rounded_comparison(block, index + 1);
    bool tests_sign =
        of_difference.limit && is_zero(of_difference.limit) && of_difference.holds_if_near;
    return tests_sign ? comparison : (Comparison){0};
}

// The survey

// The earlier of the two statements, of one block, that hold these.
static const Spot *common_start(const Spot *earlier, const Spot *later)
{
    while (earlier->block != later->block) {
        if (earlier->depth > later->depth)
            earlier = earlier->outer;
        else
            later = later->outer;
    }
    return earlier;
}

// `a <= b` of floats goes on with `floor(b - a) < 0`, which needs no second look.
static bool repeats_last(const Distance *distance, Comparison comparison)
{
    const Comparison *last = distance->comparisons.count ? &VEC_LAST(distance->comparisons) : NULL;
    return last && last->spot->block == comparison.spot->block && last->limit == comparison.limit &&
           last->spot->order + 1 == comparison.spot->order &&
           last->spot->stmt->target != comparison.limit;
}

static void note_use(const Survey *survey, const Spot *spot, int index, const Expr *read)
{
    Distance *distance = &survey->distances[read->local->index];
    if (!distance->definition)
        return;
    distance->uses++;
    const Stmt *stmt = spot->stmt;
    Comparison comparison = {0};
    if (stmt_assigned_local(stmt) || stmt->kind == STMT_IF)
        comparison = comparison_at(spot->block, index, read);
    comparison.spot = spot;
    if (!comparison.limit)
        distance->first_need =
            distance->first_need ? common_start(distance->first_need, spot) : spot;
    else if (!repeats_last(distance, comparison))
        VEC_PUSH(survey->unit->arena, distance->comparisons, comparison);
}

static void note_uses(const Survey *survey, const Spot *spot, int index, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL)
        note_use(survey, spot, index, expr);
    for (int i = 0; i < expr->count; i++)
        note_uses(survey, spot, index, expr->args[i]);
}

// What an inlined function returns is copied to the caller's variable, which may as well get it at
// once.
static void skip_copies(Block *block, int index)
{
    Stmt *stmt = block->items[index];
    for (int at = index; next_step(block, at) == stmt->target; at++) {
        Stmt *copy = block->items[at + 1];
        if (!stmt_assigned_local(copy) || stmt->target->local->definitions != 1)
            return;
        copy->value = stmt->value;
        stmt_remove(stmt);
        stmt = copy;
    }
}

static bool is_exact_length(const Unit *unit, const Stmt *stmt)
{
    return stmt_assigned_local(stmt) && stmt->value->kind == EXPR_CALL &&
           stmt->value->routine->function == unit->emitter->program->plane_length;
}

static void survey_block(Survey *survey, Block *block, const Spot *outer)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        Spot *spot = ARENA_NEW(survey->unit->arena, Spot);
        *spot = (Spot){outer, block, stmt, outer ? outer->depth + 1 : 0, survey->order++};
        if (is_exact_length(survey->unit, stmt))
            skip_copies(block, i);
        if (stmt->value)
            note_uses(survey, spot, i, stmt->value);
        if (stmt->target && !expr_local(stmt->target))
            note_uses(survey, spot, i, stmt->target);
        if (is_exact_length(survey->unit, stmt))
            survey->distances[stmt->target->local->index].definition = spot;
        for (int j = 0; j < stmt_block_count(stmt); j++)
            survey_block(survey, stmt_block(stmt, j), spot);
    }
    block_compact(block);
}

// The change

// Most things are far from each other, so it pays if only the near ones need the exact length.
static bool is_seldom_needed(const Distance *distance)
{
    const Spot *need = distance->first_need;
    const Comparison *last = NULL;
    VEC_EACH (i, distance->comparisons) {
        if (distance->comparisons.items[i].spot->order < need->order)
            last = &distance->comparisons.items[i];
    }
    if (!last || (last->limit->kind == EXPR_NUMBER && last->limit->number < LEAST_REACH))
        return false;
    const Spot *spot = need;
    for (; spot->block != distance->definition->block; spot = spot->outer) {
        if (!spot->outer || spot->outer->stmt->kind == STMT_LOOP)
            return false;
    }
    // The `if` that goes by that comparison is the last one that starts before the need.
    const Spot *arm = need;
    while (arm->outer && arm->outer->outer && arm->outer->outer->order >= last->spot->order)
        arm = arm->outer;
    bool is_if_true = arm->outer && arm->outer->order >= last->spot->order &&
                      arm->block == &arm->outer->stmt->body;
    return is_if_true == last->holds_if_near;
}

static void insert_before(Unit *unit, const Spot *spot, Stmt *stmt)
{
    Block *block = spot->block;
    block_add(unit, block, stmt);
    int index = block->count - 1;
    do {
        block->items[index] = block->items[index - 1];
    } while (block->items[--index] != spot->stmt);
    block->items[index] = stmt;
}

// Also true for NaN, which `point_distance` gives for a NaN beside an infinity.
static Expr *test_near_tie(Unit *unit, Expr *length, Expr *limit)
{
    bool is_known = limit->kind == EXPR_NUMBER && fabs(limit->number) < MOST_REACH;
    Expr *margin =
        is_known ? expr_number(unit, ceil(fabs(limit->number) + 1) / (1 / MARGIN))
                 : expr_binary(unit, "*", expr_binary(unit, "+", length, expr_number(unit, 1)),
                               expr_number(unit, MARGIN));
    Expr *gap =
        is_zero(limit)
            ? length
            : expr_template(unit, "abs($0)", IMPACT_NONE,
                            expr_binary(unit, "-", length,
                                        expr_local(limit) ? limit : expr_clone(unit, limit)));
    return expr_not(unit, expr_binary(unit, "<", margin, gap));
}

static void estimate_first(Unit *unit, const Distance *distance)
{
    Stmt *definition = distance->definition->stmt;
    Expr *estimate = expr_blank(unit, EXPR_TEMPLATE, 2);
    estimate->template = program_template(unit->emitter, "point_distance(0, 0, $0, $1)");
    Expr *call = definition->value;
    for (int i = 0; i < 2; i++) {
        Block side = {0};
        call->args[i] = block_add_temporary(unit, &side, call->args[i], definition->line);
        estimate->args[i] = call->args[i];
        insert_before(unit, distance->definition, side.items[0]);
    }
    expr_finish(call);
    const Spot *need = distance->first_need;
    VEC_EACH (i, distance->comparisons) {
        Comparison comparison = distance->comparisons.items[i];
        if (need && comparison.spot->order >= need->order &&
            common_start(need, comparison.spot) == need)
            continue;
        Stmt *mend = stmt_blank(unit, STMT_IF, definition->line);
        mend->value = test_near_tie(unit, definition->target, comparison.limit);
        block_add(unit, &mend->body, stmt_copy(unit, definition));
        insert_before(unit, comparison.spot, mend);
    }
    if (need)
        insert_before(unit, need, stmt_copy(unit, definition));
    definition->value = expr_finish(estimate);
}

void distances_estimate(Unit *unit)
{
    prune_unused(unit);
    int count = unit->locals.count;
    Survey survey = {unit, ARENA_ARRAY(unit->arena, Distance, count), 0};
    survey_block(&survey, &unit->body, NULL);
    for (int i = 0; i < count; i++) {
        const Distance *distance = &survey.distances[i];
        const Local *local = unit->locals.items[i];
        bool is_only_that = local->definitions == 1 && local->uses == distance->uses &&
                            (local->is_confined || !local->source);
        if (is_only_that && distance->comparisons.count &&
            (!distance->first_need || is_seldom_needed(distance)))
            estimate_first(unit, distance);
    }
}
