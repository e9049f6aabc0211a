// Exceptions. On both targets a handler runs after its try, not in it:
//
//     modern                                  classic
//     global._py_handlers += 1;               global._py_handlers += 1;
//     try { f(); g(); }                       f(); if (!global._py_unwinding) { g(); }
//     catch (_error) { e = _error; t = 1; }
//     global._py_handlers -= 1;               global._py_handlers -= 1;
//     if (t == 1) { _py_pass_on(e); ... }     if (global._py_unwinding) { e = global._py_thrown;
//     ... }
//
// The globals and scripts are in the kernel's unwind.gml.
#include "emitter/passes.h"

enum { RECURSION_LIMIT = 1000, DEEPEST_COUNTING = 4, OUTCOME_CAUGHT = 1, OUTCOME_FIRST_JUMP = 2 };

#define DEPTH_LIMIT "global._py_depth_limit"

static const char HANDLERS[] = "global._py_handlers";
static const char DEPTH[] = "global._py_depth";
static const char UNWINDING[] = "global._py_unwinding";
static const char THROWN[] = "global._py_thrown";

// The body of a try.
typedef struct {
    Stmt *block;
    Expr *outcome;   // modern: why the native try was left
    VEC(Exit) exits; // modern: the jumps that wait until it has been
} Region;

typedef struct {
    Unit *unit;
    Region *region; // the innermost, or NULL
    int try_depth;
    const Stmt *first_counted; // from it to the end of its block, the function counts in the depth
    bool is_counted;

} Unwinder;

static Expr *global(Unit *unit, const char *name)
{
    return expr_template(unit, name, IMPACT_READS, NULL);
}

static void add_change(Unit *unit, Block *out, const char *name, int change)
{
    if (!change)
        return;
    Expr *counter = global(unit, name);
    Expr *amount = expr_number(unit, change > 0 ? change : -change);
    block_add_assign(unit, out, counter, expr_binary(unit, change > 0 ? "+" : "-", counter, amount),
                     0);
}

// Classic: goes to the innermost handler, which may be a caller's. That one restores the depth.
static void add_escape(const Unwinder *unwinder, Block *out)
{
    Unit *unit = unwinder->unit;
    // The events that still run as the game ends must not take SystemExit for their own.
    if (!unwinder->region && unit->routine->is_event && unit->emitter->program->unwinds_to_exit)
        block_add_assign(unit, out, global(unit, UNWINDING), expr_bool(unit, false), 0);
    if (unwinder->region)
        block_add_jump(unit, out, (Exit){.construct = unwinder->region->block}, 0);
    else
        block_add_new(unit, out, STMT_RETURN, unit->routine->is_event ? NULL : expr_undefined(unit),
                      0);
}

// Classic: even a call that always raises comes back, with the flag set.
static void add_check(const Unwinder *unwinder, Block *out, Expr *call)
{
    Unit *unit = unwinder->unit;
    if (!call->never_returns)
        out = &block_add_new(unit, out, STMT_IF, global(unit, UNWINDING), 0)->body;
    call->never_returns = false;
    add_escape(unwinder, out);
}

static void add_jump(const Unwinder *unwinder, Block *out, Exit exit, int line)
{
    Unit *unit = unwinder->unit;
    Region *region = unwinder->region;
    int crossed = unwinder->try_depth - exit.construct->facts->try_depth;
    if (unit->is_classic) {
        add_change(unit, out, HANDLERS, -crossed);
    } else if (crossed) {
        int index = 0;
        while (index < region->exits.count && !exit_equal(region->exits.items[index], exit))
            index++;
        if (index == region->exits.count)
            VEC_PUSH(unit->arena, region->exits, exit);
        block_add_assign(unit, out, region->outcome, expr_number(unit, OUTCOME_FIRST_JUMP + index),
                         line);
        exit = (Exit){.construct = region->block};
    }
    block_add_jump(unit, out, exit, line);
}

static void add_return(const Unwinder *unwinder, Block *out, Stmt *stmt)
{
    Unit *unit = unwinder->unit;
    bool counts = unwinder->try_depth || unwinder->is_counted;
    if (counts && stmt->value && stmt->value->impact > IMPACT_READS)
        stmt->value = block_add_temporary(unit, out, stmt->value, stmt->line);
    add_change(unit, out, HANDLERS, -unwinder->try_depth);
    add_change(unit, out, DEPTH, -unwinder->is_counted);
    block_add(unit, out, stmt);
}

static void add_throw(const Unwinder *unwinder, Block *out, Stmt *stmt)
{
    Unit *unit = unwinder->unit;
    if (!unit->is_classic) {
        block_add(unit, out, stmt);
        return;
    }
    block_add_assign(unit, out, global(unit, THROWN), stmt->value, stmt->line);
    block_add_assign(unit, out, global(unit, UNWINDING), expr_bool(unit, true), 0);
    add_escape(unwinder, out);
}

static void unwind_block(Unwinder *unwinder, Block *block);

static Expr *test_outcome(Unit *unit, const Region *region, int outcome)
{
    return expr_binary(unit, "==", region->outcome, expr_number(unit, outcome));
}

static void add_native_try(const Unwinder *unwinder, Block *out, const Stmt *stmt, Region *region)
{
    Unit *unit = unwinder->unit;
    if (!unit->caught)
        unit->caught = local_create(unit, "_error");
    block_add_assign(unit, out, region->outcome, expr_number(unit, 0), 0);
    Stmt *native = block_add_new(unit, out, STMT_NATIVE_TRY, NULL, stmt->line);
    native->target = unit->caught->expr;
    block_add(unit, &native->body, region->block);
    block_add_assign(unit, &native->otherwise, stmt->target, unit->caught->expr, 0);
    block_add_assign(unit, &native->otherwise, region->outcome, expr_number(unit, OUTCOME_CAUGHT),
                     0);
}

static Block *add_handler(Unit *unit, Block *out, const Stmt *stmt, const Region *region)
{
    Expr *test =
        unit->is_classic ? global(unit, UNWINDING) : test_outcome(unit, region, OUTCOME_CAUGHT);
    Block *handler = &block_add_new(unit, out, STMT_IF, test, 0)->body;
    if (unit->is_classic) {
        block_add_assign(unit, handler, global(unit, UNWINDING), expr_bool(unit, false), 0);
        block_add_assign(unit, handler, stmt->target, global(unit, THROWN), 0);
    } else {
        Expr *filter = expr_template(unit, "_py_pass_on($0)", IMPACT_WRITES, stmt->target);
        block_add_new(unit, handler, STMT_EVALUATE, filter, 0);
    }
    return handler;
}

static void add_try(Unwinder *unwinder, Block *out, Stmt *stmt)
{
    Unit *unit = unwinder->unit;
    Region region = {stmt_blank(unit, STMT_BLOCK, stmt->line),
                     .outcome = local_create(unit, NULL)->expr};
    Region *outer = unwinder->region;
    unwinder->region = &region;
    unwinder->try_depth++;
    unwind_block(unwinder, &stmt->body);
    unwinder->try_depth--;
    unwinder->region = outer;
    region.block->body = stmt->body;

    Expr *depth =
        unit->emitter->counts_depth ? block_add_temporary(unit, out, global(unit, DEPTH), 0) : NULL;
    add_change(unit, out, HANDLERS, 1);
    if (unit->is_classic)
        block_add(unit, out, region.block);
    else
        add_native_try(unwinder, out, stmt, &region);
    add_change(unit, out, HANDLERS, -1);

    Block *handler = add_handler(unit, out, stmt, &region);
    if (depth)
        block_add_assign(unit, handler, global(unit, DEPTH), depth, 0);
    unwind_block(unwinder, &stmt->otherwise);
    block_extend(unit, handler, &stmt->otherwise);
    VEC_EACH (i, region.exits) {
        Stmt *test = block_add_new(unit, out, STMT_IF,
                                   test_outcome(unit, &region, OUTCOME_FIRST_JUMP + i), 0);
        add_jump(unwinder, &test->body, region.exits.items[i], 0);
    }
}

// A caller tests for the exception itself, so a return that does nothing else needs no test.
static bool returns_at_once(const Unwinder *unwinder, const Block *block, int index)
{
    const Stmt *next = index + 1 < block->count ? block->items[index + 1] : NULL;
    return !unwinder->region && !block->items[index]->value->never_returns && next &&
           next->kind == STMT_RETURN && (!next->value || expr_is_atom(next->value));
}

static void unwind_block(Unwinder *unwinder, Block *block)
{
    Block out = block_with_room(unwinder->unit, block);
    bool was_counted = unwinder->is_counted;
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        unwinder->is_counted |= stmt == unwinder->first_counted;
        if (stmt_is_jump(stmt)) {
            add_jump(unwinder, &out, stmt_exit(stmt), stmt->line);
        } else if (stmt->kind == STMT_RETURN) {
            add_return(unwinder, &out, stmt);
        } else if (stmt->kind == STMT_THROW) {
            add_throw(unwinder, &out, stmt);
        } else if (stmt->kind == STMT_TRY) {
            add_try(unwinder, &out, stmt);
        } else {
            if (stmt_is_construct(stmt))
                stmt->facts->try_depth = unwinder->try_depth;
            for (int j = 0; j < stmt_block_count(stmt); j++)
                unwind_block(unwinder, stmt_block(stmt, j));
            block_add(unwinder->unit, &out, stmt);
            if (stmt->value && stmt->value->is_checked && !returns_at_once(unwinder, block, i))
                add_check(unwinder, &out, stmt->value);
        }
    }
    if (unwinder->is_counted != was_counted && !block_never_ends(&out))
        add_change(unwinder->unit, &out, DEPTH, -1);
    unwinder->is_counted = was_counted;
    *block = out;
}

static bool may_recurse(const Expr *expr)
{
    for (int i = 0; i < expr->count; i++) {
        if (may_recurse(expr->args[i]))
            return true;
    }
    if (expr->kind == EXPR_CALL)
        return expr->routine->is_in_cycle;
    return expr->calls_back;
}

// The index of the first statement from `first` on that may lead back to the function.
static int find_recursion(const Block *block, int first)
{
    for (int i = first; i < block->count; i++) {
        Stmt *stmt = block->items[i];
        if (stmt->value && may_recurse(stmt->value))
            return i;
        for (int j = 0; j < stmt_block_count(stmt); j++) {
            if (find_recursion(stmt_block(stmt, j), 0) < stmt_block(stmt, j)->count)
                return i;
        }
    }
    return block->count;
}

// Counts from just before the first call that may recurse, so that a base case costs nothing.
static void count_depth(Unwinder *unwinder, Block *block, int nesting)
{
    Unit *unit = unwinder->unit;
    int first = find_recursion(block, 0);
    if (first == block->count)
        return;
    Stmt *stmt = block->items[first];
    if (stmt->kind == STMT_IF && !may_recurse(stmt->value) && nesting < DEEPEST_COUNTING &&
        find_recursion(block, first + 1) == block->count &&
        (find_recursion(&stmt->body, 0) == stmt->body.count ||
         find_recursion(&stmt->otherwise, 0) == stmt->otherwise.count)) {
        count_depth(unwinder, &stmt->body, nesting + 1);
        count_depth(unwinder, &stmt->otherwise, nesting + 1);
        return;
    }
    Block out = {block->items, first, first};
    add_change(unit, &out, DEPTH, 1);
    unwinder->first_counted = VEC_LAST(out);
    Expr *raise = expr_blank(unit, EXPR_CALL, 0);
    raise->routine = program_routine(unit->emitter->program->recursion_error);
    raise->own = IMPACT_WRITES;
    raise->never_returns = true;
    raise->is_checked = unit->is_classic && unit->routine->runs_under_try;
    bool is_limit_set = map_get(&unit->emitter->templates, DEPTH_LIMIT " = $0");
    Expr *limit = is_limit_set ? global(unit, DEPTH_LIMIT) : expr_number(unit, RECURSION_LIMIT);
    Expr *test = expr_binary(unit, ">=", global(unit, DEPTH), limit);
    block_add_new(unit, &block_add_new(unit, &out, STMT_IF, test, 0)->body, STMT_EVALUATE,
                  expr_finish(raise), 0);
    block_extend(unit, &out, &(Block){block->items + first, block->count - first, 0});
    *block = out;
}

void unwind_exceptions(Unit *unit)
{
    Unwinder unwinder = {.unit = unit};
    if (unit->routine->counts_depth)
        count_depth(&unwinder, &unit->body, 0);
    unwind_block(&unwinder, &unit->body);
}
