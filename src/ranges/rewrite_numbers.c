// The plain forms of division, bit operations, rounding and the commonest functions of `math`.
#include "base/exact_ints.h"
#include "ranges/site.h"

// Two halves of that many bits hold any operand of a 32-bit hash, and GML can take each.
#define WORD_LIMIT 4294967296.0
enum { NARROW_BITS = 31 };

static void require_exact(Site *site, int index)
{
    IrExpr *size = site->args.items[index];
    if (range_at(site, index).low <= -INT_LIMIT)
        size = apply(site, "abs($0)", EFFECT_NONE, EXPRS(size));
    if (range_abs(range_at(site, index)).high >= INT_LIMIT)
        add_doubt(site, against(site, size, ">=", INT_LIMIT));
}

static void require_finite(Site *site)
{
    if (!range_is_bounded(range_at(site, 0)))
        add_doubt(site, against(site, against(site, site->args.items[0], "*", 0), "!=", 0));
}

static IrStmt *rewrite_modulo(Site *site)
{
    Arena *arena = site->arena;
    IrExpr *dividend = site->args.items[0];
    IrExpr *divisor = site->args.items[1];
    Range a = range_at(site, 0);
    Range b = range_at(site, 1);
    if (b.high < 1)
        return NULL;
    require_within(site, 1, 1, INFINITY);
    bool is_small = range_within(range_add(range_abs(a), range_abs(b)), 0, INT_LIMIT - 1);
    // GML's `mod` has the sign of the dividend.
    if (a.low < 0 && is_small) {
        if (a.low < -b.low)
            dividend = ir_binary(arena, dividend, "mod", divisor);
        dividend = ir_binary(arena, dividend, "+", divisor);
    } else {
        require_within(site, 0, 0, INT_LIMIT);
    }
    return unless_in_doubt(site, IR_ASSIGN, ir_binary(arena, dividend, "mod", divisor));
}

static IrStmt *rewrite_floor_divide(Site *site)
{
    Range divisor = range_at(site, 1);
    if (range_is(divisor, 0))
        return NULL;
    if (divisor.low <= 0 && divisor.high >= 0)
        add_doubt(site, against(site, site->args.items[1], "==", 0));
    require_exact(site, 0);
    return plain_unless_in_doubt(site, "floor($0 / $1)");
}

static bool is_narrow(Range range)
{
    return range_within(range, 0, NARROW_LIMIT - 1);
}

// The result of GML's operator is an int64, which has to be made a real.
static IrStmt *rewrite_bits(Site *site, char op)
{
    Arena *arena = site->arena;
    Range both = range_hull(range_at(site, 0), range_at(site, 1));
    if (op == '&' && range_at(site, 0).high >= 0 &&
        range_within(range_at(site, 1), -NARROW_LIMIT, -1)) {
        require_within(site, 0, 0, NARROW_LIMIT);
        site->args.items[1] =
            range_at(site, 1).low == range_at(site, 1).high
                ? ir_number(arena, -1 - range_at(site, 1).low)
                : ir_binary(arena, ir_number(arena, -1), "-", site->args.items[1]);
        return plain_unless_in_doubt(site, "($0 - ($0 & $1))");
    }
    if (!site->is_classic && !is_narrow(both)) {
        require_exact(site, 0);
        require_exact(site, 1);
        return plain_unless_in_doubt(site, text_format(arena, "real(int64($0) %c $1)", op));
    }
    if (!is_narrow(both) && range_within(both, 0, WORD_LIMIT) && runs_often(site))
        return plain_unless_in_doubt(site,
                                     text_format(arena,
                                                 "(((floor($0 / 65536) %c floor($1 / 65536)) * "
                                                 "65536) + (($0 mod 65536) %c ($1 mod 65536)) + 0)",
                                                 op, op));
    for (int i = 0; i < 2; i++) {
        if (range_at(site, i).low >= NARROW_LIMIT || range_at(site, i).high < 0)
            return NULL;
        require_within(site, i, 0, NARROW_LIMIT);
    }
    return plain_unless_in_doubt(site, text_format(arena, "(($0 %c $1) + 0)", op));
}

static IrStmt *rewrite_shift(Site *site, bool goes_left)
{
    if (!goes_left && is_narrow(range_at(site, 0)) &&
        range_within(range_at(site, 1), 0, NARROW_BITS - 1))
        return plain_unless_in_doubt(site, "(($0 >> $1) + 0)");
    require_exact(site, 0);
    require_within(site, 1, 0, EXACT_BITS + 1);
    if (!goes_left)
        return plain_unless_in_doubt(site, "floor($0 / power(2, $1))");
    IrExpr *scale = apply(site, "power(2, $0)", EFFECT_NONE, EXPRS(site->args.items[1]));
    return unless_in_doubt(site, IR_ASSIGN,
                           ir_binary(site->arena, site->args.items[0], "*", scale));
}

// A sum with 0 turns -0 into 0.
static IrStmt *rewrite_rounding(Site *site, Operation operation)
{
    bool is_positive = range_at(site, 0).low > 0;
    require_finite(site);
    if (operation == OPERATION_FLOAT_CEIL)
        return plain_unless_in_doubt(site, is_positive ? "ceil($0)" : "(ceil($0) + 0)");
    if (operation == OPERATION_FLOAT_ROUND)
        return plain_unless_in_doubt(site, is_positive ? "round($0)" : "(round($0) + 0)");
    bool rounds_down = operation == OPERATION_FLOAT_FLOOR || range_at(site, 0).low >= 0;
    return plain_unless_in_doubt(site, rounds_down ? "floor($0)" : "($0 - ($0 mod 1))");
}

// Every runner finds `<` false for NaN. Its epsilon only leaves a little more to the call.
static IrExpr *test_below(const Site *site, IrExpr *low, IrExpr *high, bool is_known)
{
    return is_known ? ir_bool(site->arena, true) : ir_binary(site->arena, low, "<", high);
}

static IrStmt *rewrite_float_modulo(Site *site)
{
    Arena *arena = site->arena;
    IrExpr **args = site->args.items;
    Range a = range_at(site, 0);
    if (!range_within(range_at(site, 1), 1, INT_LIMIT) || a.high < 0)
        return NULL;
    IrExpr *is_usual =
        ir_and(arena, test_below(site, ir_number(arena, 0), args[0], a.low >= 0),
               test_below(site, args[0], ir_number(arena, INT_LIMIT), a.high < INT_LIMIT));
    add_doubt(site, ir_not(arena, is_usual));
    return plain_unless_in_doubt(site, a.low == 0 ? "(($0 mod $1) + 0)" : "($0 mod $1)");
}

static IrStmt *rewrite_root(Site *site)
{
    Range a = range_at(site, 0);
    IrExpr *is_usual = test_below(site, ir_number(site->arena, 0), site->args.items[0],
                                  a.low >= 0 && range_is_bounded(a));
    add_doubt(site, ir_not(site->arena, is_usual));
    return plain_unless_in_doubt(site, "sqrt($0)");
}

static IrStmt *rewrite_constant_operands(const Site *site)
{
    IrExpr *operands[2];
    for (int i = 0; i < 2; i++)
        operands[i] = range_at(site, i).low == range_at(site, i).high
                          ? ir_number(site->arena, range_at(site, i).low)
                          : site->args.items[i];
    IrExpr *binary = ir_binary(site->arena, operands[0], site->stmt->value->op, operands[1]);
    binary->compares_ints = site->stmt->value->compares_ints;
    return new_stmt(site, IR_ASSIGN, binary);
}

static IrStmt *rewrite_long_comparison(const Site *site)
{
    IrExpr **sides = site->args.items[0]->args;
    IrExpr *gap = ir_binary(site->arena, sides[0], "-", sides[1]);
    return new_stmt(site, IR_ASSIGN,
                    against(site, apply(site, "ceil($0)", EFFECT_NONE, EXPRS(gap)), "<=", 0));
}

IrStmt *rewrite_on_numbers(Site *site, Operation operation)
{
    switch (operation) {
    case OPERATION_OTHER:
        return site->stmt->value->compares_floats ? rewrite_long_comparison(site)
                                                  : rewrite_constant_operands(site);
    case OPERATION_MODULO:
    case OPERATION_FLOOR_DIVIDE:
        if (site->finding->holder)
            return new_stmt(site, IR_ASSIGN, site->finding->holder);
        if (site->finding->is_in_loop && range_at(site, 1).low == range_at(site, 1).high)
            site->args.items[1] = ir_number(site->arena, range_at(site, 1).low);
        return operation == OPERATION_MODULO ? rewrite_modulo(site) : rewrite_floor_divide(site);
    case OPERATION_BIT_AND:
        return rewrite_bits(site, '&');
    case OPERATION_BIT_OR:
        return rewrite_bits(site, '|');
    case OPERATION_BIT_XOR:
        return rewrite_bits(site, '^');
    case OPERATION_SHIFT_LEFT:
    case OPERATION_SHIFT_RIGHT:
        return rewrite_shift(site, operation == OPERATION_SHIFT_LEFT);
    case OPERATION_FLOAT_TO_INT:
    case OPERATION_FLOAT_FLOOR:
    case OPERATION_FLOAT_CEIL:
    case OPERATION_FLOAT_ROUND:
        return rewrite_rounding(site, operation);
    case OPERATION_FLOAT_MODULO:
        return rewrite_float_modulo(site);
    case OPERATION_ROOT:
        return rewrite_root(site);
    case OPERATION_SINE:
    case OPERATION_COSINE:
        require_finite(site);
        return plain_unless_in_doubt(site, operation == OPERATION_SINE ? "sin($0)" : "cos($0)");
    default:
        return NULL;
    }
}
