// Loops over the rows of a table that is written out, and over the columns of a list of lists.
// The first needs no tuples:
//
//     for x, y in ((a, b), (c, d)):      if (i == 0) { x = a; y = b; } else { x = c; y = d; }
#include "lowering/operations/cursor_kinds.h"

enum { MOST_ROWS = 6, MOST_COLUMNS = 4 };

// How many items each row has, if all are tuples of one length; else 0.
static int width_of_rows(ExprVec rows)
{
    VEC_EACH (i, rows) {
        const Expr *row = rows.items[i];
        if (row->kind != EXPR_TUPLE || exprs_have_star(row->items) ||
            row->items.count != rows.items[0]->items.count || row->items.count > MOST_COLUMNS)
            return 0;
    }
    return rows.items[0]->items.count;
}

Cursor *open_rows(Lowerer *lw, const Expr *display)
{
    if ((display->kind != EXPR_TUPLE && display->kind != EXPR_LIST) || display->items.count < 2 ||
        display->items.count > MOST_ROWS || !lw->instance->function || !lw->is_classic)
        return NULL;
    ExprVec rows = display->items;
    int width = width_of_rows(rows);
    if (!width || is_kept_for_loops(lw, display))
        return NULL;
    Cursor *cursor = new_cursor(lw, (Cursor){.kind = CURSOR_ROWS, .step = ir_number(lw->arena, 1)});
    for (int i = 0; i < width; i++)
        VEC_PUSH(lw->arena, cursor->parts, new_cursor(lw, (Cursor){.kind = CURSOR_STEPPER}));
    VEC_EACH (i, rows) {
        for (int j = 0; j < width; j++) {
            Value cell = lower_expr(lw, rows.items[i]->items.items[j]);
            VEC_PUSH(lw->arena, cursor->cells, cell);
        }
    }
    cursor->limit = ir_number(lw->arena, rows.count);
    cursor->position = new_counter(lw, ir_number(lw->arena, 0));
    return cursor;
}

static void choose_row(Lowerer *lw, const Cursor *cursor, Choice *columns, int row)
{
    int width = cursor->parts.count;
    bool is_last = (row + 1) * width == cursor->cells.count;
    Branch branch = branch_begin(
        lw, is_last ? ir_bool(lw->arena, true)
                    : compare_ints(lw, cursor->position, "==", ir_number(lw->arena, row)));
    for (int i = 0; i < width; i++)
        choice_add(lw, &columns[i], cursor->cells.items[row * width + i]);
    branch_else(lw, &branch);
    if (!is_last)
        choose_row(lw, cursor, columns, row + 1);
    branch_end(lw, &branch);
}

void fetch_row(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    add_leave_if(lw, ir_not(lw->arena, compare_ints(lw, cursor->position, "<", cursor->limit)),
                 loop);
    Choice columns[MOST_COLUMNS];
    VEC_EACH (i, cursor->parts)
        columns[i] = (Choice){.keeps_kinds = true};
    choose_row(lw, cursor, columns, 0);
    VEC_EACH (i, cursor->parts)
        cursor->parts.items[i]->item = choice_end(lw, &columns[i]);
}

// `zip` holds on to the rows that there were at its call, and reads them as they are by then.
Cursor *open_columns(Lowerer *lw, Value rows)
{
    if (lw->is_dead || !type_is_instance(rows.type, CLASS_LIST) ||
        !type_is_instance(place_type(lw->program, rows.type.items[0]), CLASS_LIST))
        return NULL;
    Cursor cursor = {.kind = CURSOR_COLUMNS, .step = ir_number(lw->arena, 1)};
    cursor.source = call_method(lw, rows, "copy", NO_ARGUMENTS);
    cursor.position = new_counter(lw, ir_number(lw->arena, 0));
    return new_cursor(lw, cursor);
}

void fetch_column(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    Type row = place_type(lw->program, cursor->source.type.items[0]);
    // The type has just widened, so this code will not be the last.
    if (!type_is_instance(row, CLASS_LIST)) {
        unreachable(lw);
        return;
    }
    IrExpr *column = call_raw(lw, "column_of", EXPRS(cursor->source.expr, cursor->position));
    add_leave_if(lw, test_none(lw, (Value){column, TYPE_ANY}), loop);
    row.cls = core_class(lw->program, "tuple");
    row.kinds |= KIND_VARIADIC;
    cursor->item = (Value){column, row};
}
