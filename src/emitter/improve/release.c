// Classic: frees each list, dict and set that does not escape, once it is no longer needed. A list
// that is only ever indexed is a plain ds_list, and a dict that is only looked into a plain ds_map:
//
//     t = _py_list(ds_list_create());      t = ds_list_create();
//     n = ds_list_size(t[1]);              n = ds_list_size(t); ds_list_destroy(t);
//
// So is a parameter or a result, in a function that only the program's own code calls.
//
// What an exception leaves behind is the collector's.
#include "emitter/improve/wrapping.h"
#include "emitter/passes.h"

// A new value that is only lent to the expression around it needs a local, to be freed by. Nested
// values may run in any order, so it can run first.
static void name_lent_values(Unit *unit, Block *out, Expr *expr, int line)
{
    int count_before = out->count;
    for (int i = 0; i < expr->count && !expr_may_skip(expr, i); i++) {
        if (expr->args[i]->kind <= EXPR_GLOBAL)
            continue;
        name_lent_values(unit, out, expr->args[i], line);
        if (ownership_fresh(expr->args[i]) >= FRESH_LIST && !ownership_keeps(expr, i))
            expr->args[i] = block_add_temporary(unit, out, expr->args[i], line);
    }
    if (out->count > count_before)
        expr_finish(expr);
}

static void name_new_values(Unit *unit, Block *block)
{
    Block out = block_with_room(unit, block);
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt->value && stmt->value->count && !stmt->value->never_returns)
            name_lent_values(unit, &out, stmt->value, stmt->line);
        if (stmt->kind == STMT_EVALUATE && ownership_fresh(stmt->value) >= FRESH_LIST) {
            stmt->kind = STMT_ASSIGN;
            stmt->target = local_create(unit, NULL)->expr;
        }
        for (int j = 0; j < stmt_block_count(stmt); j++)
            name_new_values(unit, stmt_block(stmt, j));
        block_add(unit, &out, stmt);
    }
    *block = out;
}

static Expr *renamed(Expr *expr, const Local *old, Local *successor)
{
    for (int i = 0; expr && i < expr->count; i++)
        expr->args[i] = renamed(expr->args[i], old, successor);
    return expr == old->expr ? successor->expr : expr;
}

static void rename_from(const Block *block, int first, const Local *old, Local *successor)
{
    for (int i = first; i < block->count; i++) {
        Stmt *stmt = block->items[i];
        stmt->target = renamed(stmt->target, old, successor);
        stmt->value = renamed(stmt->value, old, successor);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            rename_from(stmt_block(stmt, j), 0, old, successor);
    }
}

// After `board = board[:]`, the function owns what the name holds. So that is another local.
static void split_parameters(Unit *unit)
{
    bool has_split = false;
    VEC_EACH (i, unit->body) {
        Stmt *stmt = unit->body.items[i];
        const Local *parameter = stmt_assigned_local(stmt);
        if (!parameter || !parameter->is_parameter || !parameter->source->holds_list ||
            parameter->definitions != 2)
            continue;
        Local *successor = local_create(unit, parameter->name);
        successor->source = parameter->source;
        stmt->target = successor->expr;
        rename_from(&unit->body, i + 1, parameter, successor);
        has_split = true;
    }
    if (has_split)
        prune_unused(unit);
}

typedef struct {
    Unit *unit;
    const Extent *extents;
    const Holding *holdings;
    VEC(Local *) live; // the owners, oldest first
    bool has_bare_lists;
    bool has_new_copies; // of a local, where a list was wrapped or unwrapped
} Releaser;

static void add_free(const Releaser *releaser, Block *out, const Local *owner)
{
    const Holding *holding = &releaser->holdings[owner->index];
    bool is_list = holding->fresh == FRESH_LIST;
    const char *text = holding->is_bare ? (is_list ? "ds_list_destroy($0)" : "ds_map_destroy($0)")
                                        : (is_list ? "_py_list_free($0)" : "_py_keyed_free($0)");
    Expr *call = expr_template(releaser->unit, text, IMPACT_WRITES, owner->expr);
    block_add_new(releaser->unit, out, STMT_EVALUATE, call, 0);
}

// NULL unless the expression is a local that owns its value.
static const Holding *owner_in(const Releaser *releaser, const Expr *expr)
{
    const Holding *holding = expr_local(expr) ? &releaser->holdings[expr->local->index] : NULL;
    return holding && holding->is_owner ? holding : NULL;
}

static Expr *with_bare_lists(const Releaser *releaser, Expr *expr)
{
    const Local *list = expr->kind == EXPR_HANDLE ? expr_local(expr->args[0]) : NULL;
    if (list && releaser->holdings[list->index].is_bare)
        return expr->args[0];
    for (int i = 0; i < expr->count; i++) {
        if (expr->args[i]->count)
            expr->args[i] = with_bare_lists(releaser, expr->args[i]);
    }
    return expr;
}

static void evaluate_first(Unit *unit, Block *out, Stmt *stmt)
{
    if (stmt->value && !expr_is_atom(stmt->value) && !stmt->value->is_constant)
        stmt->value = block_add_temporary(unit, out, stmt->value, stmt->line);
}

static void free_before_jump(const Releaser *releaser, Block *out, Stmt *jump)
{
    const Local *returned = expr_local(jump->value);
    int left_start = jump->kind == STMT_RETURN ? 0 : jump->construct->start;
    for (int i = releaser->live.count - 1; i >= 0; i--) {
        const Local *owner = releaser->live.items[i];
        if (owner != returned && releaser->extents[owner->index].first->start > left_start) {
            evaluate_first(releaser->unit, out, jump);
            add_free(releaser, out, owner);
        }
    }
}

static void add_owner_assignment(Releaser *releaser, Block *out, Stmt *stmt)
{
    Unit *unit = releaser->unit;
    Local *owner = stmt->target->local;
    Expr *value = stmt->value;
    if (releaser->holdings[owner->index].is_bare && expr_native(value) == NATIVE_WRAP) {
        releaser->has_bare_lists = true;
        stmt->value = wrapping_remove(unit, value);
    }
    if (releaser->holdings[owner->index].is_bare && expr_native(value) == NATIVE_KEYED) {
        releaser->has_bare_lists = true;
        stmt->value = expr_template(unit, "ds_map_create()", IMPACT_WRITES, NULL);
    }
    if (releaser->extents[owner->index].first == stmt) {
        VEC_PUSH(unit->arena, releaser->live, owner);
    } else {
        if (value->count || value->kind == EXPR_CALL)
            evaluate_first(unit, out, stmt);
        add_free(releaser, out, owner);
    }
    block_add(unit, out, stmt);
}

// Ends the owners of this block, those from `first` on, that the statement was the last to need.
static void free_finished(Releaser *releaser, Block *out, const Stmt *stmt, int first)
{
    int count = first;
    for (int i = first; i < releaser->live.count; i++) {
        Local *owner = releaser->live.items[i];
        if (releaser->holdings[owner->index].until > stmt->end)
            releaser->live.items[count++] = owner;
        else if (!releaser->holdings[owner->index].is_moved)
            add_free(releaser, out, owner);
    }
    releaser->live.count = count;
}

static void release_block(Releaser *releaser, Block *block)
{
    Block out = block_with_room(releaser->unit, block);
    int first = releaser->live.count;
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        const Expr *value = stmt->value;
        bool is_redundant =
            expr_native(stmt->value) == NATIVE_FREE && owner_in(releaser, stmt->value->args[0]);
        if (stmt->value && releaser->has_bare_lists)
            stmt->value = with_bare_lists(releaser, stmt->value);
        if (stmt->target && releaser->has_bare_lists)
            stmt->target = with_bare_lists(releaser, stmt->target);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            release_block(releaser, stmt_block(stmt, j));
        if (stmt->kind == STMT_RETURN && releaser->unit->routine->returns_bare_list &&
            expr_native(value) == NATIVE_WRAP)
            stmt->value = wrapping_remove(releaser->unit, stmt->value);
        if (stmt_is_jump(stmt) || stmt->kind == STMT_RETURN)
            free_before_jump(releaser, &out, stmt);
        if (stmt->kind == STMT_ASSIGN && owner_in(releaser, stmt->target))
            add_owner_assignment(releaser, &out, stmt);
        else if (!is_redundant)
            block_add(releaser->unit, &out, stmt);
        releaser->has_new_copies |=
            stmt->value != value && stmt_assigned_local(stmt) && expr_local(stmt->value);
        free_finished(releaser, &out, stmt, first);
    }
    *block = out;
}

bool release_values(Unit *unit)
{
    if (unit->holds & HOLDS_FRESH_VALUE && unit->routine->is_hot && !unit->function->is_generator)
        split_parameters(unit);
    if (unit->holds & HOLDS_FRESH_VALUE)
        name_new_values(unit, &unit->body);
    else if (!unit->routine->call_count || !unit->function->parameter_count)
        return false;
    Releaser releaser = {.unit = unit, .extents = extents_find(unit)};
    releaser.holdings = ownership_find(unit, releaser.extents);
    releaser.has_bare_lists = unit->routine->bare_parameters;
    bool has_work = releaser.has_bare_lists || unit->routine->returns_bare_list;
    for (int i = 0; !has_work && i < unit->locals.count; i++)
        has_work = releaser.holdings[i].is_owner;
    int count = unit->locals.count;
    if (has_work)
        release_block(&releaser, &unit->body);
    bool may_gain = unit->holds & HOLDS_FRESH_VALUE && unit->function->module &&
                    (unit->routine->is_hot || unit->holds & HOLDS_LOOP);
    return (may_gain && wrapping_put_off(unit, releaser.extents, releaser.holdings, count)) ||
           releaser.has_new_copies;
}
