// Comparisons of raw numbers. GML's operators allow an epsilon, which does no harm to whole
// numbers, and `floor` and `ceil` allow none:
//
//     x < 400     becomes     floor(x) < 400
//     a < b       becomes     floor(a - b) < 0
//
// The lesser side always stands on the left, since only `<` and `<=` are false for NaN on HTML5.
// ranges/floats.c reads these forms.
#include "lowering/constructs.h"

#include <math.h>

static bool fold_comparison(CompareOp op, double a, double b)
{
    switch (op) {
    case CMP_EQ:
        return a == b;
    case CMP_NOT_EQ:
        return a != b;
    case CMP_LT:
        return a < b;
    case CMP_LT_E:
        return a <= b;
    case CMP_GT:
        return a > b;
    default:
        return a >= b;
    }
}

IrExpr *compare_ints(Lowerer *lw, IrExpr *left, const char *symbol, IrExpr *right)
{
    IrExpr *comparison = ir_binary(lw->arena, left, symbol, right);
    comparison->compares_ints = true;
    return comparison;
}

static bool is_finite(Value value)
{
    return type_kinds(value.type) == KIND_INT ||
           (value.expr->kind == IR_NUMBER && isfinite(value.expr->number));
}

static bool is_whole(Value value)
{
    return is_finite(value) &&
           (value.expr->kind != IR_NUMBER || value.expr->number == floor(value.expr->number));
}

static IrExpr *call_of(const Lowerer *lw, const char *text, IrExpr *argument)
{
    return ir_template(lw->arena, text, EFFECT_NONE, EXPRS(argument));
}

static IrExpr *difference(const Lowerer *lw, IrExpr *a, IrExpr *b)
{
    return b->kind == IR_NUMBER && b->number == 0 ? a : ir_binary(lw->arena, a, "-", b);
}

static IrExpr *test_ordered(const Lowerer *lw, Value low, bool may_equal, Value high)
{
    Arena *arena = lw->arena;
    const char *symbol = may_equal ? "<=" : "<";
    const char *rounds_low = may_equal ? "ceil($0)" : "floor($0)";
    const char *rounds_high = may_equal ? "floor($0)" : "ceil($0)";
    IrExpr *zero = ir_number(arena, 0);
    if (is_whole(high))
        return ir_binary(arena, call_of(lw, rounds_low, low.expr), symbol, high.expr);
    if (is_whole(low))
        return ir_binary(arena, low.expr, symbol, call_of(lw, rounds_high, high.expr));
    if (!may_equal || is_finite(low) || is_finite(high))
        return ir_binary(arena, call_of(lw, rounds_low, difference(lw, low.expr, high.expr)),
                         symbol, zero);
    // The difference of two equal infinities is NaN.
    return ir_and(arena, ir_binary(arena, low.expr, "<=", high.expr),
                  ir_not(arena, test_ordered(lw, high, false, low)));
}

// GML's own operator settles all but the near misses.
static IrExpr *test_equal(const Lowerer *lw, IrExpr *a, bool negates, IrExpr *b)
{
    Arena *arena = lw->arena;
    IrExpr *distance = call_of(lw, "ceil(abs($0))", difference(lw, a, b));
    IrExpr *differ = ir_binary(arena, ir_number(arena, 0), "<", distance);
    return negates ? ir_or(arena, ir_binary(arena, a, "!=", b), differ)
                   : ir_and(arena, ir_binary(arena, a, "==", b), ir_not(arena, differ));
}

IrExpr *compare_numbers(Lowerer *lw, CompareOp op, Value left, Value right)
{
    IrExpr *a = left.expr;
    IrExpr *b = right.expr;
    if (a->kind == IR_NUMBER && b->kind == IR_NUMBER)
        return ir_bool(lw->arena, fold_comparison(op, a->number, b->number));
    if (is_whole(left) && is_whole(right))
        return hold(lw, compare_ints(lw, a, comparison_symbol(op), b));
    bool is_rising = op == CMP_LT || op == CMP_LT_E;
    IrExpr *test = op <= CMP_NOT_EQ
                       ? test_equal(lw, a, op == CMP_NOT_EQ, b)
                       : test_ordered(lw, is_rising ? left : right,
                                      op == CMP_LT_E || op == CMP_GT_E, is_rising ? right : left);
    test->compares_floats = true;
    return hold(lw, test);
}
