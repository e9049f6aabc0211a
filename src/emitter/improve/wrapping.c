// Classic: a new list that has no owner still stays a plain ds_list for as long as it can. It gets
// its header in the statement that stores it, and is freed on a path that does not:
//
//     run = ds_list_create(); ...
//     if (a) { ds_list_add(runs, _py_stored_list(run)); } else { ds_list_destroy(run); }
//
// One that is new on one path only, as in `row[::-1] if a else row`, needs none if it is only read.
#include "emitter/improve/wrapping.h"

// How many statements are looked at for one list.
enum { MOST_SEARCHED = 200 };

// It looks for no header that was freed, as this one will not be freed in its turn.
static const char STORED_LIST[] = "_py_stored_list($0)";

typedef struct {
    const Local *list;
    int start; // of the statement that makes it
    int budget;
    int whole_uses;
    int handle_uses;
} Search;

static bool is_handle_of(const Expr *expr, const Local *list)
{
    return expr->kind == EXPR_HANDLE && expr->args[0] == list->expr;
}

// A ds index that is kept counts as the list.
static void count_uses(Search *search, const Expr *expr)
{
    search->whole_uses += expr == search->list->expr;
    for (int i = 0; i < expr->count; i++) {
        if (is_handle_of(expr->args[i], search->list) && !ownership_keeps(expr, i))
            search->handle_uses++;
        else
            count_uses(search, expr->args[i]);
    }
}

// Spends the budget where a ds_list that the collector does not know of could be left behind.
static void search_stmt(Search *search, Stmt *stmt)
{
    bool leaves =
        stmt->kind == STMT_RETURN || (stmt_is_jump(stmt) && stmt->construct->start < search->start);
    search->budget = leaves || ownership_is_barrier(stmt) ? 0 : search->budget - 1;
    if (stmt->value)
        count_uses(search, stmt->value);
    if (stmt->target)
        count_uses(search, stmt->target);
    for (int i = 0; i < stmt_block_count(stmt); i++) {
        const Block *block = stmt_block(stmt, i);
        for (int j = 0; j < block->count && search->budget > 0; j++)
            search_stmt(search, block->items[j]);
    }
}

static int index_in(const Block *block, const Stmt *stmt)
{
    int index = 0;
    while (block->items[index] != stmt)
        index++;
    return index;
}

// Whether those statements run to their end, and use only the list's ds index.
static bool only_index(Search *search, const Block *block, int first, int end)
{
    search->whole_uses = 0;
    for (int i = first; i < end && search->budget > 0 && !search->whole_uses; i++)
        search_stmt(search, block->items[i]);
    return search->budget > 0 && !search->whole_uses;
}

// Puts `successor` for the list. With none, puts the list for its ds index.
static Expr *replaced(Expr *expr, const Local *list, Expr *successor)
{
    if (successor ? expr == list->expr : is_handle_of(expr, list))
        return successor ? successor : list->expr;
    for (int i = 0; i < expr->count; i++)
        expr->args[i] = replaced(expr->args[i], list, successor);
    return expr;
}

static void replace_in(const Block *block, int first, int end, const Local *list, Expr *successor)
{
    for (int i = first; i < end; i++) {
        Stmt *stmt = block->items[i];
        if (stmt->value)
            stmt->value = replaced(stmt->value, list, successor);
        if (stmt->target && stmt->target->count)
            stmt->target = replaced(stmt->target, list, successor);
        for (int j = 0; j < stmt_block_count(stmt); j++)
            replace_in(stmt_block(stmt, j), 0, stmt_block(stmt, j)->count, list, successor);
    }
}

Expr *wrapping_remove(Unit *unit, const Expr *wrap)
{
    return wrap->count ? wrap->args[0]
                       : expr_template(unit, "ds_list_create()", IMPACT_WRITES, NULL);
}

static void add_destruction(Unit *unit, Block *block, const Local *list)
{
    Expr *call = expr_template(unit, "ds_list_destroy($0)", IMPACT_WRITES, list->expr);
    block_add_new(unit, block, STMT_EVALUATE, call, 0);
}

static void wrap_from(Unit *unit, Block *block, int first, int end, const Local *list)
{
    Expr *wrap = expr_template(unit, STORED_LIST, IMPACT_WRITES, list->expr);
    Block made = {0};
    Expr *whole = block_add_temporary(unit, &made, wrap, block->items[first]->line);
    replace_in(block, first, end, list, whole);
    block_insert(unit, block, first, made.items[0]);
}

// Of an `if` that needs the list itself in one arm alone, the other arm; else NULL.
static Block *arm_that_drops(Search *search, Stmt *choice)
{
    if (choice->kind != STMT_IF)
        return NULL;
    search->whole_uses = 0;
    count_uses(search, choice->value);
    for (int arm = 0; arm < 2 && !search->whole_uses; arm++) {
        Block *block = arm ? &choice->body : &choice->otherwise;
        if (only_index(&(Search){search->list, search->start, .budget = search->budget}, block, 0,
                       block->count))
            return block;
    }
    return NULL;
}

static bool wrap_late(Unit *unit, const Local *list, const Extent *extent)
{
    Block *block = extent->nest->block;
    int first = index_in(block, extent->first) + 1;
    int last = index_in(block, extent->last);
    Search search = {list, extent->first->start, .budget = MOST_SEARCHED};
    if (!only_index(&search, block, first, last) || !search.handle_uses ||
        (extent->last->value && extent->last->value->is_checked))
        return false;
    extent->first->value = wrapping_remove(unit, extent->first->value);
    replace_in(block, first, last, list, NULL);
    Stmt *choice = extent->last;
    Block *dropping = arm_that_drops(&search, choice);
    Block *keeping = dropping == &choice->body ? &choice->otherwise : &choice->body;
    if (!dropping || !keeping->count) {
        wrap_from(unit, block, last, last + 1, list);
        return true;
    }
    choice->value = replaced(choice->value, list, NULL);
    replace_in(dropping, 0, dropping->count, list, NULL);
    add_destruction(unit, dropping, list);
    wrap_from(unit, keeping, 0, keeping->count, list);
    return true;
}

static bool read_either(Unit *unit, const Local *list, const Extent *extent)
{
    Stmt *choice = extent->first;
    Stmt *made = block_last(&choice->body);
    Stmt *lent = block_last(&choice->otherwise);
    if (stmt_assigned_local(made) != list || stmt_assigned_local(lent) != list)
        return false;
    bool is_made_first = expr_native(made->value) == NATIVE_WRAP;
    if (!is_made_first) {
        made = lent;
        lent = block_last(&choice->body);
    }
    if (expr_native(made->value) != NATIVE_WRAP || !expr_local(lent->value))
        return false;
    Block *block = extent->nest->block;
    int first = index_in(block, choice) + 1;
    int end = index_in(block, extent->last) + 1;
    Search search = {list, choice->start, .budget = MOST_SEARCHED};
    if (!only_index(&search, block, first, end) || search.handle_uses != list->uses)
        return false;
    made->value = wrapping_remove(unit, made->value);
    lent->value = expr_handle(unit, lent->value);
    replace_in(block, first, end, list, NULL);
    Expr *is_new = local_create(unit, NULL)->expr;
    block_add_assign(unit, &choice->body, is_new, expr_bool(unit, is_made_first), 0);
    block_add_assign(unit, &choice->otherwise, is_new, expr_bool(unit, !is_made_first), 0);
    Stmt *freeing = block_add_new(unit, &(Block){0}, STMT_IF, is_new, 0);
    add_destruction(unit, &freeing->body, list);
    block_insert(unit, block, end, freeing);
    return true;
}

// Whether nothing but the collector will free what the local is given.
static bool is_given_up(const Holding *holdings, const Local *local, const Extent *extent)
{
    const Holding *holding = &holdings[local->index];
    if (!holding->is_moved)
        return holding->escapes && !holding->is_freed;
    const Holding *taker = &holdings[extent->last->target->local->index];
    return !taker->is_owner && !taker->is_moved && !taker->is_returned && !taker->is_freed;
}

bool wrapping_put_off(Unit *unit, const Extent *extents, const Holding *holdings, int count)
{
    bool has_changed = false;
    for (int i = unit->function->parameter_count; i < count; i++) {
        const Local *local = unit->locals.items[i];
        const Extent *extent = &extents[i];
        if (!extent->nest || extent->first == extent->last)
            continue;
        bool is_new = expr_native(extent->latest) == NATIVE_WRAP;
        if (is_new && is_given_up(holdings, local, extent)) {
            if (local->definitions == 1 && extent->is_declared && wrap_late(unit, local, extent))
                has_changed = true;
            else if (extent->latest->count && !holdings[i].is_moved)
                ((Expr *)extent->latest)->template = program_template(unit->emitter, STORED_LIST);
        } else if (local->definitions == 2 && extent->first->kind == STMT_IF && local->source &&
                   local->source->holds_list) {
            has_changed |= read_either(unit, local, extent);
        }
    }
    return has_changed;
}
