// Loops over evenly spaced ints, which need only a counter.
#include "lowering/operations/cursor_kinds.h"

#include <limits.h>
#include <math.h>

Value one_below(Lowerer *lw, Value number)
{
    return apply_binary(lw, OP_SUB, number, int_value(lw, 1), false);
}

Cursor *open_range(Lowerer *lw, Expr *call, bool is_reversed)
{
    ValueVec args = lower_all(lw, call->call.args);
    Value start = args.count > 1 ? check_index(lw, args.items[0]) : int_value(lw, 0);
    Value stop = check_index(lw, args.items[args.count > 1]);
    Value step =
        args.count > 2 ? check_index(lw, args.items[2]) : int_value(lw, is_reversed ? -1 : 1);
    Branch is_zero = branch_begin(lw, compare_numbers(lw, CMP_EQ, step, int_value(lw, 0)));
    raise_builtin(lw, "ValueError", ARGUMENTS(str_value(lw, "range() arg 3 must not be zero")));
    branch_end(lw, &is_zero);
    Cursor cursor = {.kind = CURSOR_RANGE, .step = step.expr};
    cursor.limit = is_reversed ? one_below(lw, start).expr : stop.expr;
    if (args.count < 3 && start.expr->kind == IR_NUMBER && start.expr->number == 0)
        cursor.count = stop.expr;
    cursor.position = new_counter(lw, is_reversed ? one_below(lw, stop).expr : start.expr);
    return new_cursor(lw, cursor);
}

Cursor *open_range_object(Lowerer *lw, Value range)
{
    if (lw->is_dead)
        return NULL;
    Cursor cursor = {.kind = CURSOR_RANGE, .step = read_field_named(lw, range, "stride")};
    cursor.limit = read_field_named(lw, range, "length");
    cursor.turn = new_counter(lw, ir_number(lw->arena, 0));
    cursor.position = new_counter(lw, read_field_named(lw, range, "first"));
    return new_cursor(lw, cursor);
}

static bool is_small_int(const Expr *expr, double *number)
{
    return (expr->kind == EXPR_UNARY ? expr->unary.operand : expr)->kind == EXPR_INT &&
           expr_is_number(expr, number) && fabs(*number) < INT_MAX;
}

Cursor *open_progression(Lowerer *lw, const Expr *display)
{
    if ((display->kind != EXPR_TUPLE && display->kind != EXPR_LIST) || display->items.count < 2)
        return NULL;
    double first = 0;
    double step = 0;
    VEC_EACH (i, display->items) {
        double number = 0;
        if (!is_small_int(display->items.items[i], &number))
            return NULL;
        first = i ? first : number;
        step = i == 1 ? number - first : step;
        if (i && (step == 0 || number != first + i * step))
            return NULL;
    }
    Cursor cursor = {.kind = CURSOR_RANGE, .step = int_value(lw, step).expr};
    cursor.limit =
        int_value(lw, first + (display->items.count - 1) * step + (step > 0 ? 1 : -1)).expr;
    cursor.position = new_counter(lw, int_value(lw, first).expr);
    return new_cursor(lw, cursor);
}

static IrExpr *test_in_range(Lowerer *lw, const Cursor *cursor)
{
    if (cursor->turn)
        return compare_ints(lw, cursor->turn, "<", cursor->limit);
    if (cursor->step->kind == IR_NUMBER) {
        const char *symbol = cursor->step->number > 0 ? "<" : ">";
        IrExpr *test = compare_ints(lw, cursor->position, symbol, cursor->limit);
        // In a temporary, the range analysis may find that the limit is always the same.
        return ir_is_constant(cursor->limit) ? test : hold(lw, test);
    }
    return call_raw(lw, "is_before", EXPRS(cursor->position, cursor->limit, cursor->step));
}

void fetch_number(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    if (cursor->limit)
        add_leave_if(lw, ir_not(lw->arena, test_in_range(lw, cursor)), loop);
    cursor->item = held_value(lw, cursor->position, TYPE_INT);
}
