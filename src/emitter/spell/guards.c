// A classic project may have short-circuiting off, so there a guard becomes statements:
//
//     if (a && b) { ... }      if (a) { if (b) { ... } }
//     t = a || b;              t = a; if (!t) { t = b; }
#include "emitter/passes.h"
#include "emitter/tree/conditions.h"

// An `else` with statements before its `if` nests. A longer chain of those is laid out flat.
enum { MOST_NESTED_LINKS = 12 };

// Moves a `!` inside the guard that it negates.
static Expr *exposed(Unit *unit, Expr *condition)
{
    if (condition->kind != EXPR_NOT)
        return condition;
    Expr *guard = exposed(unit, condition->args[0]);
    return expr_guard(unit, guard->level == LEVEL_OR, condition_negate(unit, guard->args[0]),
                      condition_negate(unit, guard->args[1]));
}

static void add_guard_value(Unit *unit, Block *out, Expr *flag, Expr *value, int line)
{
    if (!condition_has_guard(value)) {
        block_add_assign(unit, out, flag, value, line);
        return;
    }
    Expr *guard = exposed(unit, value);
    add_guard_value(unit, out, flag, guard->args[0], line);
    Expr *test = guard->level == LEVEL_AND ? flag : expr_not(unit, flag);
    add_guard_value(unit, &block_add_new(unit, out, STMT_IF, test, line)->body, flag,
                    guard->args[1], line);
}

static Expr *add_flag(Unit *unit, Block *out, const Stmt *stmt)
{
    Expr *flag = local_create(unit, NULL)->expr;
    add_guard_value(unit, out, flag, stmt->value, stmt->line);
    return flag;
}

static Stmt *part_of(Unit *unit, const Stmt *stmt, Expr *condition)
{
    Stmt *part = stmt_blank(unit, STMT_IF, stmt->line);
    part->value = condition;
    return part;
}

// The statement's blocks hold no guard any more.
static void add_if(Unit *unit, Block *out, Stmt *stmt)
{
    if (!condition_has_guard(stmt->value)) {
        block_add(unit, out, stmt);
        return;
    }
    Expr *guard = exposed(unit, stmt->value);
    Stmt *first = part_of(unit, stmt, guard->args[0]);
    if (guard->level == LEVEL_AND && !stmt->otherwise.count) {
        stmt->value = guard->args[1];
        add_if(unit, &first->body, stmt);
        add_if(unit, out, first);
    } else if (guard->level == LEVEL_OR && block_is_one_short_statement(&stmt->body)) {
        stmt->value = guard->args[1];
        block_add(unit, &first->body, stmt_copy(unit, stmt->body.items[0]));
        bool needs_else = !block_never_ends(&first->body);
        if (needs_else)
            add_if(unit, &first->otherwise, stmt);
        add_if(unit, out, first);
        if (!needs_else)
            add_if(unit, out, stmt);
    } else {
        stmt->value = add_flag(unit, out, stmt);
        block_add(unit, out, stmt);
    }
}

static void add_expanded(Unit *unit, Block *out, const Block *block);

static void expand_block(Unit *unit, Block *block)
{
    Block out = block_with_room(unit, block);
    add_expanded(unit, &out, block);
    *block = out;
}

static void add_expanded_stmt(Unit *unit, Block *out, Stmt *stmt)
{
    bool has_guard = stmt->value && condition_has_guard(stmt->value);
    const Local *local = stmt_assigned_local(stmt);
    // Without its else, an if can be split in two.
    Block rest = {0};
    if (has_guard && stmt->kind == STMT_IF && block_never_ends(&stmt->body)) {
        rest = stmt->otherwise;
        stmt->otherwise = (Block){0};
    }
    for (int i = 0; i < stmt_block_count(stmt); i++)
        expand_block(unit, stmt_block(stmt, i));
    if (!has_guard) {
        block_add(unit, out, stmt);
    } else if (stmt->kind == STMT_IF) {
        add_if(unit, out, stmt);
    } else if (local && !expr_mentions(stmt->value, local)) {
        add_guard_value(unit, out, stmt->target, stmt->value, stmt->line);
    } else {
        stmt->value = add_flag(unit, out, stmt);
        block_add(unit, out, stmt);
    }
    add_expanded(unit, out, &rest);
}

static void add_expanded(Unit *unit, Block *out, const Block *block)
{
    VEC_EACH (i, *block)
        add_expanded_stmt(unit, out, block->items[i]);
}

static Stmt *next_link(const Stmt *link)
{
    Stmt *last = block_last(&link->otherwise);
    return last && last->kind == STMT_IF ? last : NULL;
}

static bool is_too_long(const Stmt *link)
{
    int links = 0;
    int nested = 0;
    for (; next_link(link); link = next_link(link), links++)
        nested += link->otherwise.count > 1;
    return nested > MOST_NESTED_LINKS || links > MOST_CHAINED_IFS;
}

static Stmt *flat_chain(Unit *unit, Stmt *link)
{
    Stmt *chain = stmt_blank(unit, STMT_BLOCK, link->line);
    block_add(unit, &chain->body, link);
    while (link) {
        Stmt *next = next_link(link);
        block_add_jump(unit, &link->body, (Exit){.construct = chain}, 0);
        block_extend(unit, &chain->body, &link->otherwise);
        link->otherwise = (Block){0};
        link = next;
    }
    return chain;
}

// `is_link` if the block is the else of a chain that has been measured.
static void flatten_chains(Unit *unit, Block *block, bool is_link)
{
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        bool is_measured = is_link && i == block->count - 1;
        if (stmt->kind == STMT_IF && !is_measured && is_too_long(stmt))
            stmt = block->items[i] = flat_chain(unit, stmt);
        for (int j = 0; j < stmt_block_count(stmt); j++) {
            Block *inner = stmt_block(stmt, j);
            flatten_chains(unit, inner, stmt->kind == STMT_IF && inner == &stmt->otherwise);
        }
    }
}

void guards_expand(Unit *unit)
{
    if (unit->is_classic && unit->holds & HOLDS_GUARD)
        expand_block(unit, &unit->body);
    if (unit->holds & HOLDS_DEEP_NESTING || unit->function->is_generator)
        flatten_chains(unit, &unit->body, false);
}
