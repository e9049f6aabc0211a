// Loops over a str. GML finds a character by scanning from the start, so a long text loses its
// front after every run of 64:
//
//     while (true) {
//         place = 1;
//         repeat (min(left, 64)) { character = string_char_at(text, place); place += 1; ... }
//         if (left <= 64) { break; }
//         text = string_delete(text, 1, 64); left -= 64;
//     }
//
// Among the parts of a zip or an enumerate there is one loop, and each round tests for the run's
// end.
#include "lowering/operations/cursor_kinds.h"

enum { RUN_LENGTH = 64 };

static IrExpr *pure(const Lowerer *lw, const char *text, IrExprVec args)
{
    return ir_template(lw->arena, text, EFFECT_NONE, args);
}

static bool is_short(const IrExpr *text)
{
    return text->kind == IR_STRING && text->text.length <= RUN_LENGTH;
}

Cursor *open_text(Lowerer *lw, Value text)
{
    Cursor cursor = {.kind = CURSOR_TEXT, .source = text, .step = ir_number(lw->arena, 1)};
    cursor.limit = hold(lw, pure(lw, "string_length($0)", EXPRS(text.expr)));
    if (!is_short(text.expr))
        cursor.source.expr = new_counter(lw, text.expr);
    cursor.place = new_counter(lw, cursor.step);
    cursor.position = new_counter(lw, ir_number(lw->arena, 0));
    return new_cursor(lw, cursor);
}

static void drop_run(Lowerer *lw, const Cursor *cursor)
{
    IrExprVec args = EXPRS(cursor->source.expr, ir_number(lw->arena, RUN_LENGTH));
    add_assign(lw, cursor->source.expr, pure(lw, "string_delete($0, 1, $1)", args));
    add_assign(lw, cursor->place, cursor->step);
}

IrStmt *begin_runs(Lowerer *lw, Cursor *cursor)
{
    if (lw->is_dead || cursor->kind != CURSOR_TEXT || is_short(cursor->source.expr))
        return NULL;
    cursor->count = new_counter(lw, cursor->limit);
    cursor->runs = region_begin(lw, IR_LOOP);
    IrExprVec args = EXPRS(cursor->count, ir_number(lw->arena, RUN_LENGTH));
    cursor->limit = hold(lw, pure(lw, "min($0, $1)", args));
    cursor->position = new_counter(lw, ir_number(lw->arena, 0));
    return cursor->runs.stmt;
}

void end_runs(Lowerer *lw, const Cursor *cursor)
{
    if (!cursor->runs.stmt)
        return;
    IrExpr *run = ir_number(lw->arena, RUN_LENGTH);
    add_leave_if(lw, compare_ints(lw, cursor->count, "<=", run), cursor->runs.stmt);
    drop_run(lw, cursor);
    add_assign(lw, cursor->count, ir_binary(lw->arena, cursor->count, "-", run));
    region_end(lw, &cursor->runs);
}

void fetch_character(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    Arena *arena = lw->arena;
    IrExpr *text = cursor->source.expr;
    IrExpr *place = cursor->place;
    add_leave_if(lw, ir_not(arena, compare_ints(lw, cursor->position, "<", cursor->limit)), loop);
    if (!is_short(text) && !cursor->runs.stmt) {
        Branch branch =
            branch_begin(lw, compare_ints(lw, place, ">", ir_number(arena, RUN_LENGTH)));
        drop_run(lw, cursor);
        branch_end(lw, &branch);
    }
    // The last argument tells the range analysis that the character is there.
    IrExprVec args = EXPRS(text, place, ir_bool(arena, true));
    cursor->item = held_value(lw, pure(lw, "string_char_at($0, $1)", args), TYPE_STR);
    add_assign(lw, place, ir_binary(arena, place, "+", cursor->step));
}
