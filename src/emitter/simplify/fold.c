// Moves the value of a temporary to where it is used, in one walk from the top of the function:
//
//     _t1 = a; _t2 = f(_t1); _t3 = _t2 + 1; x = _t3;      x = f(a) + 1;
//
// A clock ticks at each statement. A value that only reads may move if nothing that it reads has
// changed since its tick; one that does more may only move into the statement that follows it.
#include "emitter/passes.h"
#include "emitter/simplify/branches.h"
#include "emitter/simplify/history.h"
#include "emitter/tree/conditions.h"
#include "emitter/tree/constants.h"
#include "emitter/tree/seat.h"

enum { MOST_STATEMENTS_PASSED = 16, DEEP_NESTING = 8 };

static void drop_removed(Block *out)
{
    while (out->count && VEC_LAST(*out)->kind == STMT_NOTHING)
        out->count--;
}

// Whether nobody could tell if the statement ran before or after an effect.
static bool is_inert(const Stmt *stmt)
{
    const Local *local = stmt_assigned_local(stmt);
    if (local)
        return local->is_foldable && local->definitions == 1 && stmt->value->impact == IMPACT_NONE;
    return stmt->kind == STMT_NOTHING;
}

static void note_obstacle(const Folder *folder, const Stmt *stmt)
{
    if (stmt_assigned_local(stmt))
        history_of(folder, stmt->target->local)->is_obstacle = true;
}

static bool is_latest_effect(const Folder *folder, const Stmt *definition)
{
    const Block *out = folder->out;
    const Stmt *obstacle = NULL;
    for (int i = out->count - 1; i >= 0 && i >= out->count - MOST_STATEMENTS_PASSED; i--) {
        const Stmt *stmt = out->items[i];
        if (stmt == definition) {
            note_obstacle(folder, obstacle);
            return !obstacle;
        }
        if (is_inert(stmt))
            continue;
        const Local *local = stmt_assigned_local(stmt);
        if (!local || !history_of(folder, local)->definition)
            break;
        obstacle = obstacle ? obstacle : stmt;
    }
    return false;
}

// A value's class and identity count as constant, which they are only until it is freed.
static bool may_inspect(const Expr *expr)
{
    for (int i = 0; i < expr->count; i++) {
        if (may_inspect(expr->args[i]))
            return true;
    }
    return expr->kind == EXPR_CALL || expr_native(expr) == NATIVE_INSPECT;
}

static bool can_move(const Folder *folder, const Local *local, bool is_whole_value)
{
    const History *history = history_of(folder, local);
    const Stmt *definition = history->definition;
    const Expr *value = definition->value;
    if (expr_is_atom(value) && (local->uses == 1 || value->width <= WIDEST_REPEATED))
        return history_is_unchanged(folder, value, history->assigned_at);
    if (local->uses != 1 || history->scope->loop_depth != folder->scope->loop_depth)
        return false;
    if (value->width > WIDEST_NESTED && !is_whole_value)
        return false;
    if (value->impact == IMPACT_READS && folder->written_at > history->assigned_at)
        return false;
    if (folder->freed_at > history->assigned_at && may_inspect(value))
        return false;
    if (value->may_stop && folder->branched_at > history->assigned_at)
        return false;
    if (value->impact > IMPACT_READS) {
        bool keeps_line =
            definition->line == folder->current->line || !folder->unit->function->python_name;
        if (!keeps_line || !is_latest_effect(folder, definition))
            return false;
    }
    return history_is_unchanged(folder, value, history->assigned_at);
}

static Expr *fold_local(Folder *folder, Local *local, Seat seat, bool is_whole_value)
{
    History *history = history_of(folder, local);
    Stmt *definition = history->definition;
    if (history->known && seat_admits(folder->unit, seat, history->known)) {
        local->uses--;
        folder->has_more = true;
        return history->known;
    }
    if (!definition || !history->scope->is_open ||
        !seat_admits(folder->unit, seat, definition->value) ||
        !can_move(folder, local, is_whole_value))
        return local->expr;
    Expr *value = definition->value;
    if (--local->uses == 0) {
        stmt_remove(definition);
        local->definitions = 0;
        history->definition = NULL;
        drop_removed(folder->out);
        folder->has_more |= history->is_obstacle;
        if (!local->is_foldable && local_pass_on_name(local, value->local)) {
            history_of(folder, value->local)->definition = NULL;
        }
    } else if (value->kind == EXPR_LOCAL) {
        local->is_bypassed = true;
        value->local->uses++;
    }
    return value->kind == EXPR_LOCAL ? fold_local(folder, value->local, seat, is_whole_value)
                                     : value;
}

static Expr *fold_expr(Folder *folder, Expr *expr, Seat seat);

static Impact strongest(const int counts[])
{
    Impact impact = IMPACT_WRITES;
    while (impact > IMPACT_NONE && !counts[impact])
        impact--;
    return impact;
}

static Impact impact_min(Impact a, Impact b)
{
    return a < b ? a : b;
}

// Operands run from left to right wherever that is known. Elsewhere, if nothing can catch an error,
// the order only decides which of two ends the game.
static Impact most_beside(const Folder *folder, const Expr *parent, Impact sibling)
{
    bool is_fatal = !folder->is_in_try && !folder->unit->routine->runs_under_try;
    if (parent->kind == EXPR_BINARY && sibling == IMPACT_FAILS && is_fatal)
        return IMPACT_FAILS;
    return seat_beside(sibling);
}

static bool may_change_inside(const Folder *folder, const Expr *expr);

// Whether folding could change it at all, which is much cheaper to tell than where it stands.
static inline bool may_change(const Folder *folder, const Expr *expr)
{
    if (expr->kind != EXPR_LOCAL)
        return expr->count && may_change_inside(folder, expr);
    const History *history = history_of(folder, expr->local);
    return history->known || (history->definition &&
                              (expr->local->uses == 1 || expr_is_atom(history->definition->value)));
}

static bool may_change_inside(const Folder *folder, const Expr *expr)
{
    for (int i = 0; i < expr->count; i++) {
        if (may_change(folder, expr->args[i]))
            return true;
    }
    const Local *whole = expr_local(expr->args[0]);
    return (whole && history_of(folder, whole)->items) || expr->kind == EXPR_GUARD;
}

// From the last argument to the first, since the latest value has to move first.
static void fold_arguments(Folder *folder, Expr *expr, Seat outer, bool is_target)
{
    int counts[IMPACT_WRITES + 1] = {0};
    for (int i = 0; i < expr->count; i++)
        counts[expr->args[i]->impact]++;
    for (int i = expr->count - 1; i >= 0; i--) {
        if (!may_change(folder, expr->args[i]))
            continue;
        counts[expr->args[i]->impact]--;
        Seat seat = seat_of_argument(expr, i, is_target);
        Impact beside = most_beside(folder, expr, strongest(counts));
        seat.most = impact_min(impact_min(seat.most, outer.most), beside);
        seat.bars_self |= outer.bars_self;
        seat.may_be_skipped =
            outer.may_be_skipped || expr_may_skip(expr, i) || (i > 0 && condition_is_logical(expr));
        seat.takes_guard = outer.takes_guard && expr->kind == EXPR_NOT;
        expr->args[i] = fold_expr(folder, expr->args[i], seat);
        counts[expr->args[i]->impact]++;
    }
    expr_finish(expr);
}

static Expr *fold_expr(Folder *folder, Expr *expr, Seat seat)
{
    if (expr->kind == EXPR_LOCAL)
        return fold_local(folder, expr->local, seat, false);
    fold_arguments(folder, expr, seat, false);
    return expr_is_constant_item(expr) ? history_item(folder, expr, seat)
                                       : constants_fold(folder->unit, expr);
}

static void fold_operands(Folder *folder, Stmt *stmt)
{
    folder->current = stmt;
    if (stmt->kind == STMT_ASSIGN && stmt->target->count && may_change(folder, stmt->target))
        fold_arguments(folder, stmt->target, (Seat){.most = seat_beside(stmt->value->impact)},
                       true);
    if (!may_change(folder, stmt->value))
        return;
    Seat seat = seat_of_value(stmt, folder->is_in_try);
    Local *local = expr_local(stmt->value);
    Expr *value =
        local ? fold_local(folder, local, seat, true) : fold_expr(folder, stmt->value, seat);
    // What is left may be no statement.
    folder->unit->has_litter |= stmt->kind == STMT_EVALUATE && value != stmt->value;
    stmt->value = value;
}

static void note_assignment(Folder *folder, const Local *local)
{
    History *history = history_of(folder, local);
    *history = (History){.assigned_at = ++folder->clock};
}

static void note_definition(Folder *folder, Stmt *stmt)
{
    Local *local = stmt->target->local;
    folder->unit->has_litter |= stmt->value == stmt->target;
    note_assignment(folder, local);
    local->is_aggregate |=
        expr_native(stmt->value) == NATIVE_TUPLE || expr_is_new_record(stmt->value);
    if (expr_native(stmt->value) == NATIVE_ITEM || expr_native(stmt->value) == NATIVE_TUPLE) {
        local->is_foldable |= history_is_passing_name(folder, local, stmt->value);
        history_note_items(folder, local, stmt->value);
    } else if (!local->is_foldable && expr_is_list_element(stmt->value)) {
        local->is_foldable = history_is_passing_name(folder, local, stmt->value);
    }
    const Local *source = expr_local(stmt->value);
    bool is_new_name = local->is_confined && source && source->is_foldable;
    if ((local->is_foldable || is_new_name) && local->definitions == 1) {
        history_of(folder, local)->definition = stmt;
        history_of(folder, local)->scope = folder->scope;
    }
}

static void note_yield(Folder *folder)
{
    for (int i = 0; i < folder->unit->function->parameter_count; i++)
        note_assignment(folder, folder->unit->locals.items[i]);
    folder->written_at = ++folder->clock;
}

// A loop's later statements have already run when its earlier ones run again.
static void note_loop_changes(Folder *folder, Stmt *owner)
{
    for (int i = 0; i < stmt_block_count(owner); i++) {
        const Block *block = stmt_block(owner, i);
        VEC_EACH (j, *block) {
            Stmt *stmt = block->items[j];
            if (expr_local(stmt->target))
                note_assignment(folder, stmt->target->local);
            if (stmt->kind == STMT_YIELD)
                note_yield(folder);
            else if (stmt_block_count(stmt))
                note_loop_changes(folder, stmt);
        }
    }
}

static void fold_stmt(Folder *folder, Stmt *stmt);

static void fold_block(Folder *folder, Block *block, bool repeats)
{
    if (!block->count)
        return;
    Scope *outer_scope = folder->scope;
    Block *outer_out = folder->out;
    Block source = *block;
    *block = block_with_room(folder->unit, &source);
    folder->scope = ARENA_NEW(folder->unit->arena, Scope);
    *folder->scope = (Scope){true, (outer_scope ? outer_scope->loop_depth : 0) + repeats};
    folder->out = block;
    if (++folder->depth == DEEP_NESTING)
        folder->unit->holds |= HOLDS_DEEP_NESTING;
    VEC_EACH (i, source)
        fold_stmt(folder, source.items[i]);
    folder->depth--;
    block_compact(block);
    folder->scope->is_open = false;
    folder->scope = outer_scope;
    folder->out = outer_out;
}

static void fold_try(Folder *folder, Stmt *stmt)
{
    bool was_in_try = folder->is_in_try;
    folder->is_in_try = true;
    fold_block(folder, &stmt->body, false);
    folder->is_in_try = was_in_try;
    folder->written_at = ++folder->clock;
    note_assignment(folder, stmt->target->local);
    fold_block(folder, &stmt->otherwise, false);
}

static void fold_if(Folder *folder, Stmt *stmt)
{
    bool is_negated = stmt->value->kind == EXPR_NOT;
    const Local *flag = expr_local(is_negated ? stmt->value->args[0] : stmt->value);
    History *history = flag && flag->is_foldable ? history_of(folder, flag) : NULL;
    if (history)
        folder->unit->holds |= HOLDS_FLAG;
    for (int arm = 0; arm < stmt_block_count(stmt); arm++) {
        if (history)
            history->known = expr_bool(folder->unit, arm == is_negated);
        fold_block(folder, stmt_block(stmt, arm), false);
    }
    if (history)
        history->known = NULL;
}

static void fold_blocks(Folder *folder, Stmt *stmt)
{
    // The body of a `with` runs as another instance, so nothing moves into it either.
    bool repeats = stmt->kind == STMT_LOOP || stmt->kind == STMT_WITH;
    if (repeats)
        note_loop_changes(folder, stmt);
    for (int i = 0; i < stmt_block_count(stmt); i++)
        fold_block(folder, stmt_block(stmt, i), repeats);
}

static void fold_decided_if(Folder *folder, Stmt *stmt)
{
    bool holds = stmt->value->number != 0;
    folder->has_more = folder->unit->has_new_paths = true;
    const Block *taken = holds ? &stmt->body : &stmt->otherwise;
    prune_count_block(holds ? &stmt->otherwise : &stmt->body, -1);
    VEC_EACH (i, *taken)
        fold_stmt(folder, taken->items[i]);
}

// Leaves a block, since a case may jump out of the switch.
static void decide_switch(Folder *folder, Stmt *stmt)
{
    folder->has_more = folder->unit->has_new_paths = true;
    Block *taken = &stmt->otherwise;
    VEC_EACH (i, stmt->cases) {
        const IrCase *source = stmt->cases.items[i].source;
        VEC_EACH (j, source->values) {
            if (source->values.items[j] == stmt->value->number)
                taken = &stmt->cases.items[i].body;
        }
    }
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        if (stmt_block(stmt, i) != taken)
            prune_count_block(stmt_block(stmt, i), -1);
    }
    *stmt = (Stmt){.kind = STMT_BLOCK, .line = stmt->line, .body = *taken, .facts = stmt->facts};
}

static void note_effects(Folder *folder, const Stmt *stmt)
{
    const Expr *value = stmt->value;
    if (value->impact < IMPACT_WRITES && (stmt->kind != STMT_ASSIGN || expr_local(stmt->target)))
        return;
    folder->written_at = ++folder->clock;
    if (expr_native(value) == NATIVE_FREE || expr_native(value) == NATIVE_FREE_PARTS)
        folder->freed_at = ++folder->clock;
}

// Whether the statement only handed a local on, and the `if` before it now does its work.
static bool forward(Folder *folder, const Stmt *stmt)
{
    const Local *source = stmt->value->local;
    if (branches_forward(folder->unit, folder->out, stmt, folder->is_in_try)) {
        if (expr_local(stmt->target)) {
            note_assignment(folder, stmt->target->local);
            stmt->target->local->is_aggregate |= source->is_aggregate;
        }
        return true;
    }
    if (source->is_foldable && source->definitions > 1 && source->uses == 1)
        note_obstacle(folder, block_last(folder->out));
    return false;
}

static void fold_compound(Folder *folder, Stmt *stmt)
{
    if (stmt->kind == STMT_SWITCH && stmt->value->kind == EXPR_NUMBER)
        decide_switch(folder, stmt);
    if (stmt->kind == STMT_IF && stmt->value->kind == EXPR_BOOL) {
        fold_decided_if(folder, stmt);
        return;
    }
    folder->branched_at = ++folder->clock;
    if (stmt->kind == STMT_TRY)
        fold_try(folder, stmt);
    else if (stmt->kind == STMT_IF)
        fold_if(folder, stmt);
    else
        fold_blocks(folder, stmt);
    drop_removed(folder->out);
    block_add(folder->unit, folder->out, stmt);
    if (stmt->kind != STMT_IF)
        return;
    branches_to_value(folder->unit, folder->out);
    if (stmt->kind != STMT_ASSIGN)
        return;
    // These have used a local once where the `if` used it twice.
    folder->has_more |= stmt->value->kind == EXPR_LOCAL || stmt->value->kind == EXPR_TEMPLATE;
    note_definition(folder, stmt);
}

static void fold_stmt(Folder *folder, Stmt *stmt)
{
    if (stmt->value) {
        fold_operands(folder, stmt);
        note_effects(folder, stmt);
        if (stmt->value->kind == EXPR_LOCAL && forward(folder, stmt))
            return;
    }
    if (stmt_block_count(stmt)) {
        fold_compound(folder, stmt);
        return;
    }
    block_add(folder->unit, folder->out, stmt);
    if (stmt_assigned_local(stmt))
        note_definition(folder, stmt);
    else if (stmt->kind == STMT_YIELD)
        note_yield(folder);
}

bool fold_temporaries(Unit *unit)
{
    Folder folder = {.unit = unit};
    folder.histories = ARENA_ARRAY(unit->arena, History, unit->locals.count + 1);
    fold_block(&folder, &unit->body, false);
    unit->holds &= ~(unsigned)HOLDS_AGGREGATE;
    VEC_EACH (i, unit->locals) {
        if (unit->locals.items[i]->is_aggregate && unit->locals.items[i]->definitions)
            unit->holds |= HOLDS_AGGREGATE;
    }
    return folder.has_more;
}
