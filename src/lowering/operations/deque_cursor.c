// Loops over a deque, straight through the list of its slots, from `served` on.
#include "lowering/operations/cursor_kinds.h"

Cursor *open_deque(Lowerer *lw, Value deque)
{
    Type type = deque.type;
    if (lw->is_dead || type_kinds(type) != KIND_OBJECT || !type.cls->is_primitive ||
        type.count != 1 || !text_equal(type.cls->name, "deque"))
        return NULL;
    Cursor cursor = {.kind = CURSOR_DEQUE, .source = deque, .step = ir_number(lw->arena, 1)};
    cursor.entries = read_field_named(lw, deque, "waiting");
    cursor.place = read_field_named(lw, deque, "served");
    cursor.limit = call_raw(lw, "list_size", EXPRS(cursor.entries));
    cursor.position = new_counter(lw, cursor.place);
    return new_cursor(lw, cursor);
}

void fetch_slot(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    Arena *arena = lw->arena;
    IrExpr *head = read_field_named(lw, cursor->source, "served");
    IrExpr *length = call_raw(lw, "list_size", EXPRS(cursor->entries));
    IrExpr *has_changed = ir_or(arena, compare_ints(lw, head, "!=", cursor->place),
                                compare_ints(lw, length, "!=", cursor->limit));
    Branch branch = branch_begin(lw, hold(lw, has_changed));
    raise_builtin(lw, "RuntimeError", ARGUMENTS(str_value(lw, "deque mutated during iteration")));
    branch_end(lw, &branch);
    add_leave_if(lw, ir_not(arena, compare_ints(lw, cursor->position, "<", cursor->limit)), loop);
    IrExpr *item = call_raw(lw, "list_get", EXPRS(cursor->entries, cursor->position));
    cursor->item = place_load(lw, cursor->source.type.items[0], item);
}
