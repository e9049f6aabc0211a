// Reads before a loop the lengths, ds indexes, fields and rows that the loop leaves alone, and
// does the arithmetic on them:
//
//     while (i < ds_list_size(a[1])) {      a_ds = a[1]; a_size = ds_list_size(a_ds);
//         f(ds_list_find_value(a[1], i));   while (i < a_size) { f(ds_list_find_value(a_ds, i));
//
// A read that the loop might not have made must not fail. So it has to be of a local that is known
// to hold a list, or the way to it has to show that (speculation.h).
#include "emitter/improve/access.h"
#include "emitter/improve/speculation.h"
#include "emitter/passes.h"
#include "emitter/tree/conditions.h"

#include <math.h>
#include <string.h>

// A local saves a third of a field's read in each turn, so it has to have that many turns.
enum { MOST_HOISTED = 12, FEWEST_TURNS_FOR_A_FIELD = 5 };

// What is known of a local at this point of the walk.
typedef struct {
    int assigned_at;
    const Scope *has_value; // while that is open
    const Scope *is_list;   // likewise
    const Scope *is_new;    // likewise: the list was made at `assigned_at`
    bool may_be_old;        // in the loop at hand, which assigns it
    int uses_as_row;        // in that loop
    const Expr *constant;   // that it was given, while `has_value` is open; or NULL
    Expr *replacement;      // a hoisted local that it is a copy of, or NULL
} Knowledge;

typedef struct {
    Unit *unit;
    VEC(Knowledge) knowledge; // by the local's index
    Scope *scope;
    Speculator speculator;
    int clock;
    int change_count;
    bool has_hoisted;
    bool has_replacements;
    bool has_narrowed; // a value that was too wide to be folded, or one that arithmetic took along

    // Of the loop at hand.
    const Stmt *loop;
    int loop_start;
    int resized_since; // the oldest list that it resizes was made then, or 0 if at any time
    Access written;
    Block *before;
    int first_hoisted; // in `before`
    double turns;      // or NaN
    Way way;
} Hoister;

static Knowledge *knowledge_of(Hoister *hoister, const Local *local)
{
    return &hoister->knowledge.items[local->index];
}

static bool holds(const Scope *scope)
{
    return scope && scope->is_open;
}

// The local whose ds index or length the expression is, or NULL.
static Local *list_in(const Expr *expr)
{
    if (expr->kind != EXPR_HANDLE && expr_native(expr) != NATIVE_SIZE)
        return NULL;
    return expr->args[0]->kind == EXPR_HANDLE ? list_in(expr->args[0]) : expr_local(expr->args[0]);
}

// A list that was made after a local was last assigned is not that local's.
static bool keeps_length(Hoister *hoister, const Expr *size)
{
    const Local *list = list_in(size);
    return (list ? knowledge_of(hoister, list)->assigned_at : hoister->loop_start) <
           hoister->resized_since;
}

static bool is_movable(const Expr *expr)
{
    return access_is_load(expr) || expr_is_list_element(expr) ||
           (!expr->is_constant && speculation_is_arithmetic(expr));
}

// `is_row` if the value is only indexed or measured.
static bool is_invariant(Hoister *hoister, const Expr *expr, bool is_row)
{
    if (expr->kind == EXPR_LOCAL)
        return knowledge_of(hoister, expr->local)->assigned_at < hoister->loop_start;
    Access read = !expr_is_list_element(expr) ? access_read(expr)
                  : is_row                    ? ACCESS_ROWS
                                              : ACCESS_ITEMS;
    if (hoister->written & read || (read == ACCESS_LENGTHS && !keeps_length(hoister, expr)))
        return false;
    if (!expr->count)
        return expr->kind == EXPR_GLOBAL || expr->kind == EXPR_NUMBER || expr->kind == EXPR_STRING;
    // An operand that could move has done so by now.
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->count && !access_is_load(expr->args[i]))
            return false;
        if (!is_invariant(hoister, expr->args[i], false))
            return false;
    }
    return true;
}

static bool cannot_fail(Hoister *hoister, const Expr *load)
{
    bool is_item = expr_is_constant_item(load);
    const Local *local = is_item ? expr_local(load->args[0]) : list_in(load);
    if (!local)
        return false;
    const Knowledge *knowledge = knowledge_of(hoister, local);
    if (!is_item && holds(knowledge->is_list))
        return true;
    if (!local->source || !(local->is_parameter || holds(knowledge->has_value)))
        return false;
    return is_item
               ? load->args[1]->number >= 0 && load->args[1]->number < local->source->tuple_length
               : local->source->holds_list;
}

static const char *name_for(Arena *arena, const Expr *expr)
{
    if (expr->kind == EXPR_LOCAL || expr->kind == EXPR_GLOBAL)
        return expr->kind == EXPR_LOCAL ? expr->local->name : expr->global->name;
    const char *whole = access_is_load(expr) ? name_for(arena, expr->args[0]) : NULL;
    if (expr->kind == EXPR_FIELD)
        return whole && strlen(expr->op) <= 2 ? text_format(arena, "%s_%s", whole, expr->op)
                                              : expr->op;
    if (!whole || expr_native(expr) == NATIVE_ITEM)
        return NULL;
    size_t length = str_from(whole).length - (text_ends_with(whole, "_ds") ? sizeof "ds" : 0);
    return text_format(arena, "%.*s_%s", (int)length, whole,
                       expr->kind == EXPR_HANDLE ? "ds" : "size");
}

// Whether the way to it lets it move, with all that is still in it.
static bool may_move(const Hoister *hoister, const Expr *expr)
{
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->count && !may_move(hoister, expr->args[i]))
            return false;
    }
    // The runtime's own code counts on more than its tests show.
    return hoister->way >= speculation_needs(expr) &&
           (hoister->unit->function->module || hoister->way >= WAY_IS_TAKEN);
}

static bool is_worth_moving(const Hoister *hoister, const Expr *expr)
{
    return expr->kind != EXPR_FIELD || expr->args[0]->count ||
           !(hoister->turns < FEWEST_TURNS_FOR_A_FIELD);
}

static Expr *hoist_load(Hoister *hoister, Expr *load, int line)
{
    Unit *unit = hoister->unit;
    Block *before = hoister->before;
    for (int i = hoister->first_hoisted; i < before->count; i++) {
        if (expr_is_same(unit, before->items[i]->value, load))
            return before->items[i]->target;
    }
    if (before->count - hoister->first_hoisted >= MOST_HOISTED ||
        !(may_move(hoister, load) || cannot_fail(hoister, load)))
        return load;
    hoister->has_narrowed |= !access_is_load(load);
    Local *local = local_create(unit, name_for(unit->arena, load));
    local->is_foldable = hoister->has_hoisted = true;
    // Only a read that may fail needs its own line, which may be announced as an inlined one.
    bool is_safe = load->kind == EXPR_GLOBAL || cannot_fail(hoister, load);
    block_add_assign(unit, before, local->expr, load, is_safe ? hoister->loop->line : line);
    Knowledge known = {hoister->loop_start - 1, .has_value = hoister->scope};
    if (load->kind == EXPR_HANDLE)
        known.is_list = hoister->scope;
    if (list_in(load)) {
        knowledge_of(hoister, list_in(load))->is_list = hoister->scope;
        known.assigned_at = knowledge_of(hoister, list_in(load))->assigned_at;
        known.is_new = knowledge_of(hoister, list_in(load))->is_new;
    }
    VEC_PUSH(unit->arena, hoister->knowledge, known);
    return local->expr;
}

static Expr *hoist_operation(Hoister *hoister, Expr *expr, int line, bool is_row);

static inline Expr *hoist_expr(Hoister *hoister, Expr *expr, int line, bool is_row)
{
    if (expr->kind == EXPR_LOCAL && knowledge_of(hoister, expr->local)->replacement)
        return knowledge_of(hoister, expr->local)->replacement;
    return expr->count ? hoist_operation(hoister, expr, line, is_row) : expr;
}

static bool takes_row(const Expr *expr, int index)
{
    if (expr->kind != EXPR_TEMPLATE || expr_native(expr) == NATIVE_SIZE)
        return expr->kind == EXPR_HANDLE || expr->kind == EXPR_FIELD || expr->kind == EXPR_TEMPLATE;
    return template_argument(expr->template, index)->is_base;
}

static Expr *hoist_operation(Hoister *hoister, Expr *expr, int line, bool is_row)
{
    Way way = hoister->way;
    int changes_before = hoister->change_count;
    for (int i = 0; i < expr->count; i++) {
        if (!expr->args[i]->count && !hoister->has_replacements)
            continue;
        bool is_guarded = i > 0 && condition_is_logical(expr);
        hoister->way = is_guarded ? speculation_past_test(&hoister->speculator, way, expr->args[0])
                       : expr_may_skip(expr, i) ? WAY_UNKNOWN
                                                : way;
        Expr *argument = hoist_expr(hoister, expr->args[i], line, takes_row(expr, i));
        hoister->change_count += argument != expr->args[i];
        expr->args[i] = argument;
    }
    hoister->way = way;
    if (hoister->change_count > changes_before) {
        bool was_wide = expr->width > WIDEST_NESTED;
        hoister->has_narrowed |= expr_finish(expr)->width <= WIDEST_NESTED && was_wide;
    }
    bool moves = (way || access_is_load(expr)) && is_movable(expr) &&
                 is_invariant(hoister, expr, is_row) && (is_row || is_worth_moving(hoister, expr));
    return moves ? hoist_load(hoister, expr, line) : expr;
}

static void hoist_value(Hoister *hoister, Stmt *stmt)
{
    Expr *value = stmt->value;
    const Local *local = stmt_assigned_local(stmt);
    bool can_go = local && local->is_foldable && local->is_confined && local->definitions == 1;
    bool is_row = can_go && knowledge_of(hoister, local)->uses_as_row == local->uses;
    // A call in it may come first.
    if (value->impact > IMPACT_READS && hoister->way > WAY_TELLS_NO_TYPE &&
        expr_native(value) != NATIVE_STORE)
        hoister->way = WAY_TELLS_NO_TYPE;
    stmt->value = hoist_expr(hoister, value, stmt->line, is_row);
    // Saving the temporary is worth it even where the read itself is not.
    if (can_go && (value->kind == EXPR_GLOBAL || value->kind == EXPR_FIELD) &&
        stmt->value == value && hoister->way && is_invariant(hoister, value, false))
        stmt->value = hoist_load(hoister, value, stmt->line);
    if (can_go && !expr_local(value) && expr_local(stmt->value)) {
        knowledge_of(hoister, local)->replacement = stmt->value;
        hoister->has_replacements = true;
    }
}

static bool has_jump(Stmt *stmt)
{
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        VEC_EACH (j, *block) {
            if (has_jump(block->items[j]))
                return true;
        }
    }
    return stmt_is_jump(stmt);
}

// Whether it is a part of the loop's body from which control goes only to beyond the loop.
static bool ends_loop(const Hoister *hoister, const Block *block)
{
    const Stmt *last = block == &hoister->loop->body ? NULL : block_last(block);
    if (!last || !(last->kind == STMT_RETURN ||
                   (last->kind == STMT_LEAVE && last->construct == hoister->loop)))
        return false;
    for (int i = 0; i < block->count - 1; i++) {
        if (has_jump(block->items[i]))
            return false;
    }
    return true;
}

// The loop's own test, if it only compares ints; else NULL.
static const Expr *counting_test(const Stmt *loop)
{
    const Stmt *test = stmt_loop_test(loop);
    if (!test)
        return NULL;
    const Expr *comparison = test->value->kind == EXPR_NOT ? test->value->args[0] : test->value;
    return comparison->kind == EXPR_BINARY && comparison->compares_ints ? test->value : NULL;
}

static void hoist_from(Hoister *hoister, const Block *block);

static void hoist_from_blocks(Hoister *hoister, Stmt *stmt)
{
    Way way = hoister->way;
    Access written = hoister->written;
    double turns = hoister->turns;
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        // An arm of an `if` may seldom run, but an inner loop's body seldom does not.
        bool is_usual =
            block == &stmt->body && (stmt->kind == STMT_LOOP || stmt->kind == STMT_BLOCK);
        hoister->way = is_usual && way ? WAY_TELLS_NO_TYPE : WAY_UNKNOWN;
        hoister->turns = stmt->kind == STMT_LOOP ? NAN : turns;
        hoister->written = ends_loop(hoister, block) ? ACCESS_ALL : written;
        hoist_from(hoister, block);
    }
    hoister->way = way;
    hoister->written = written;
    hoister->turns = turns;
}

static void hoist_from(Hoister *hoister, const Block *block)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->value)
            hoist_value(hoister, stmt);
        for (int j = 0; stmt->target && j < stmt->target->count; j++)
            stmt->target->args[j] = hoist_expr(hoister, stmt->target->args[j], stmt->line, false);
        if (stmt_block_count(stmt))
            hoist_from_blocks(hoister, stmt);
        bool is_passed = block == &hoister->loop->body && i == 0 && hoister->turns >= 1;
        if (hoister->way && !is_passed)
            hoister->way = speculation_past(&hoister->speculator, hoister->way, stmt,
                                            i ? block->items[i - 1] : NULL);
    }
}

static void note_resizing(Hoister *hoister, const Local *list)
{
    const Knowledge *knowledge = knowledge_of(hoister, list);
    bool is_made_in_loop = knowledge->assigned_at == hoister->loop_start && !knowledge->may_be_old;
    int made_at = holds(knowledge->is_new) || is_made_in_loop ? knowledge->assigned_at : 0;
    if (made_at < hoister->resized_since)
        hoister->resized_since = made_at;
}

static void count_rows(Hoister *hoister, const Expr *expr)
{
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->count)
            count_rows(hoister, expr->args[i]);
        else if (expr_local(expr->args[i]) && takes_row(expr, i))
            knowledge_of(hoister, expr->args[i]->local)->uses_as_row++;
    }
}

// What is changed on the way out of the loop does not count, so there `resizings` is NULL.
// False if the collector may run in it, as a ds index does not keep its list alive.
static bool survey_loop(Hoister *hoister, Stmt *stmt, Block *resizings)
{
    if (stmt->value && hoister->turns >= 1)
        count_rows(hoister, stmt->value);
    if (stmt_assigned_local(stmt))
        speculation_note(&hoister->speculator, stmt);
    if (resizings && hoister->written != ACCESS_ALL)
        hoister->written |= access_written(stmt);
    const Local *local = expr_local(stmt->target);
    if (local) {
        bool is_new =
            local->definitions == 1 && expr_is_new_list(stmt->value) && local->is_confined;
        *knowledge_of(hoister, local) = (Knowledge){hoister->clock, .may_be_old = !is_new};
    }
    if (resizings && access_resized(stmt))
        block_add(hoister->unit, resizings, stmt);
    bool is_steady = stmt->kind != STMT_YIELD && expr_native(stmt->value) != NATIVE_COLLECT;
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        Block *counted = resizings && !ends_loop(hoister, block) ? resizings : NULL;
        VEC_EACH (j, *block)
            is_steady &= survey_loop(hoister, block->items[j], counted);
    }
    return is_steady;
}

static double value_of(Hoister *hoister, const Expr *expr)
{
    const Knowledge *knowledge = expr_local(expr) ? knowledge_of(hoister, expr->local) : NULL;
    if (knowledge && knowledge->constant && knowledge->has_value == hoister->scope)
        expr = knowledge->constant;
    return expr->kind == EXPR_NUMBER ? expr->number : NAN;
}

// How far its counter starts from its limit, or NaN.
static double turns_of(Hoister *hoister, const Stmt *loop)
{
    const Expr *test = counting_test(loop);
    if (!test)
        return NAN;
    bool is_negated = test->kind == EXPR_NOT;
    const Expr *comparison = is_negated ? test->args[0] : test;
    double distance =
        value_of(hoister, comparison->args[1]) - value_of(hoister, comparison->args[0]);
    if (text_equal(comparison->op, is_negated ? "<" : ">="))
        return distance;
    return text_equal(comparison->op, is_negated ? ">" : "<=") ? -distance : NAN;
}

static void hoist_loop(Hoister *hoister, Block *out, Stmt *loop)
{
    hoister->loop = loop;
    hoister->turns = turns_of(hoister, loop);
    hoister->clock += 2;
    hoister->loop_start = hoister->clock;
    hoister->resized_since = hoister->clock + 1;
    hoister->written = 0;
    Block resizings = {0};
    if (!survey_loop(hoister, loop, &resizings))
        return;
    VEC_EACH (i, resizings)
        note_resizing(hoister, access_resized(resizings.items[i]));
    hoister->before = out;
    hoister->first_hoisted = out->count;
    hoister->way = WAY_IS_UNSEEN;
    hoist_from(hoister, &loop->body);
}

static void note_lists(Hoister *hoister, const Expr *expr)
{
    Knowledge *knowledge = list_in(expr) ? knowledge_of(hoister, list_in(expr)) : NULL;
    if (knowledge && !holds(knowledge->is_list))
        knowledge->is_list = hoister->scope;
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->count && !expr_may_skip(expr, i))
            note_lists(hoister, expr->args[i]);
    }
}

static void note_assignment(Hoister *hoister, const Stmt *stmt)
{
    Knowledge *knowledge = knowledge_of(hoister, stmt->target->local);
    const Scope *is_new = expr_is_new_list(stmt->value) ? hoister->scope : NULL;
    *knowledge = (Knowledge){++hoister->clock,
                             hoister->scope,
                             is_new,
                             is_new,
                             .constant = stmt->value->kind == EXPR_NUMBER ? stmt->value : NULL,
                             .replacement = knowledge->replacement};
    speculation_note(&hoister->speculator, stmt);
}

static void walk_block(Hoister *hoister, Block *block)
{
    if (!block->count)
        return;
    Scope *outer = hoister->scope;
    hoister->scope = ARENA_NEW(hoister->unit->arena, Scope);
    hoister->scope->is_open = true;
    Block out = block_with_room(hoister->unit, block);
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_LOOP)
            hoist_loop(hoister, &out, stmt);
        if (stmt->value && stmt->value->count)
            note_lists(hoister, stmt->value);
        if (stmt_assigned_local(stmt))
            note_assignment(hoister, stmt);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            walk_block(hoister, stmt_block(stmt, j));
        block_add(hoister->unit, &out, stmt);
    }
    *block = out;
    hoister->scope->is_open = false;
    hoister->scope = outer;
}

bool hoisting_move_loads(Unit *unit)
{
    int room = unit->locals.count + MOST_HOISTED;
    Hoister hoister = {
        unit, .knowledge = {ARENA_ARRAY(unit->arena, Knowledge, room), unit->locals.count, room}};
    hoister.speculator =
        (Speculator){ARENA_ARRAY(unit->arena, bool, unit->locals.count + 1), unit->locals.count};
    walk_block(&hoister, &unit->body);
    return hoister.has_hoisted && (prune_unused(unit) || hoister.has_narrowed);
}
