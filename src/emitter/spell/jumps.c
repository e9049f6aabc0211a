// `break` leaves only the innermost loop or switch, and a block that is still there is written as a
// loop that runs once. A jump that goes further sets a flag, which is tested on the way out:
//
//     _t1 = false;
//     while (a) { if (b) { _t1 = true; break; } }
//     if (_t1) { continue; }
#include "emitter/passes.h"

typedef struct Breakable {
    Stmt *stmt;
    struct Breakable *outer;
    VEC(Exit) escapes; // the jumps that break out of it to go further
} Breakable;

static bool is_native(const Breakable *breakable, Exit exit)
{
    while (exit.is_continue && breakable->stmt->kind == STMT_SWITCH)
        breakable = breakable->outer;
    return breakable->stmt == exit.construct;
}

static Expr *flag_of(Unit *unit, Exit exit)
{
    Local **flag = &exit.construct->facts->flags[exit.is_continue];
    if (!*flag)
        *flag = local_create(unit, NULL);
    return (*flag)->expr;
}

static void add_break(Unit *unit, Block *out, Breakable *breakable, Exit exit)
{
    block_add_jump(unit, out, (Exit){.construct = breakable->stmt}, 0);
    VEC_EACH (i, breakable->escapes) {
        if (exit_equal(breakable->escapes.items[i], exit))
            return;
    }
    VEC_PUSH(unit->arena, breakable->escapes, exit);
}

static void lower_block(Unit *unit, Block *block, Breakable *breakable);

static void add_breakable(Unit *unit, Block *out, Stmt *stmt, Breakable *outer)
{
    Breakable inner = {.stmt = stmt, .outer = outer};
    for (int i = 0; i < stmt_block_count(stmt); i++)
        lower_block(unit, stmt_block(stmt, i), &inner);
    VEC_EACH (i, inner.escapes) {
        if (is_native(outer, inner.escapes.items[i]))
            block_add_assign(unit, out, flag_of(unit, inner.escapes.items[i]),
                             expr_bool(unit, false), 0);
    }
    block_add(unit, out, stmt);
    VEC_EACH (i, inner.escapes) {
        Exit exit = inner.escapes.items[i];
        Block *onward = &block_add_new(unit, out, STMT_IF, flag_of(unit, exit), 0)->body;
        if (is_native(outer, exit))
            block_add_jump(unit, onward, exit, 0);
        else
            add_break(unit, onward, outer, exit);
    }
}

static void lower_block(Unit *unit, Block *block, Breakable *breakable)
{
    Block out = block_with_room(unit, block);
    VEC_EACH (i, *block) {
        Stmt *stmt = block->items[i];
        if (stmt_is_jump(stmt) && !is_native(breakable, stmt_exit(stmt))) {
            block_add_assign(unit, &out, flag_of(unit, stmt_exit(stmt)), expr_bool(unit, true),
                             stmt->line);
            add_break(unit, &out, breakable, stmt_exit(stmt));
        } else if (stmt_is_construct(stmt)) {
            add_breakable(unit, &out, stmt, breakable);
        } else {
            for (int j = 0; j < stmt_block_count(stmt); j++)
                lower_block(unit, stmt_block(stmt, j), breakable);
            block_add(unit, &out, stmt);
        }
    }
    *block = out;
}

void jumps_lower(Unit *unit)
{
    lower_block(unit, &unit->body, NULL);
}
