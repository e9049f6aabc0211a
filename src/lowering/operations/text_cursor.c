// Loops over a str. GML finds a character by scanning from the start, so a long text loses its
// front every so often:
//
//     if (position > limit) {
//         if (count <= 64) break;
//         text = string_delete(text, 1, 64); count -= 64; limit = min(count, 64); position = 1;
//     }
#include "lowering/operations/cursor_kinds.h"

enum { RUN_LENGTH = 64 };

static IrExpr *pure(const Lowerer *lw, const char *text, IrExprVec args)
{
    return ir_template(lw->arena, text, EFFECT_NONE, args);
}

Cursor *open_text(Lowerer *lw, Value text)
{
    Cursor cursor = {.kind = CURSOR_TEXT, .source = text, .step = ir_number(lw->arena, 1)};
    IrExpr *length = pure(lw, "string_length($0)", EXPRS(text.expr));
    if (text.expr->kind == IR_STRING && text.expr->text.length <= RUN_LENGTH) {
        cursor.limit = hold(lw, length);
    } else {
        cursor.source.expr = new_counter(lw, text.expr);
        cursor.count = new_counter(lw, length);
        IrExprVec args = EXPRS(cursor.count, ir_number(lw->arena, RUN_LENGTH));
        cursor.limit = new_counter(lw, pure(lw, "min($0, $1)", args));
    }
    cursor.position = new_counter(lw, cursor.step);
    return new_cursor(lw, cursor);
}

static void start_next_run(Lowerer *lw, const Cursor *cursor, IrStmt *loop)
{
    IrExpr *run = ir_number(lw->arena, RUN_LENGTH);
    IrExpr *text = cursor->source.expr;
    add_leave_if(
        lw, cursor->count ? compare_ints(lw, cursor->count, "<=", run) : ir_bool(lw->arena, true),
        loop);
    if (lw->is_dead)
        return;
    add_assign(lw, text, pure(lw, "string_delete($0, 1, $1)", EXPRS(text, run)));
    add_assign(lw, cursor->count, ir_binary(lw->arena, cursor->count, "-", run));
    add_assign(lw, cursor->limit, pure(lw, "min($0, $1)", EXPRS(cursor->count, run)));
    add_assign(lw, cursor->position, cursor->step);
}

void fetch_character(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    Branch branch = branch_begin(lw, compare_ints(lw, cursor->position, ">", cursor->limit));
    start_next_run(lw, cursor, loop);
    branch_end(lw, &branch);
    // The last argument tells the range analysis that the character is there.
    IrExprVec args = EXPRS(cursor->source.expr, cursor->position, ir_bool(lw->arena, true));
    cursor->item = held_value(lw, pure(lw, "string_char_at($0, $1)", args), TYPE_STR);
}
