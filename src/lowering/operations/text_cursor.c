// Loops over a str. GML finds a character by scanning from the start, so a long text loses its
// front every so often:
//
//     repeat (string_length(text)) {
//         if (position > 64) { text = string_delete(text, 1, 64); position = 1; }
//         character = string_char_at(text, position); position += 1;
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

void fetch_character(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    Arena *arena = lw->arena;
    IrExpr *text = cursor->source.expr;
    IrExpr *place = cursor->place;
    add_leave_if(lw, ir_not(arena, compare_ints(lw, cursor->position, "<", cursor->limit)), loop);
    if (!is_short(text)) {
        IrExpr *run = ir_number(arena, RUN_LENGTH);
        Branch branch = branch_begin(lw, compare_ints(lw, place, ">", run));
        add_assign(lw, text, pure(lw, "string_delete($0, 1, $1)", EXPRS(text, run)));
        add_assign(lw, place, cursor->step);
        branch_end(lw, &branch);
    }
    // The last argument tells the range analysis that the character is there.
    IrExprVec args = EXPRS(text, place, ir_bool(arena, true));
    cursor->item = held_value(lw, pure(lw, "string_char_at($0, $1)", args), TYPE_STR);
    add_assign(lw, place, ir_binary(arena, place, "+", cursor->step));
}
