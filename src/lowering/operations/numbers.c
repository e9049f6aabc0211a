// Operators on numbers: GML's own where they mean the same, and else the runtime's. The range
// analysis later replaces many of those calls.
#include "lowering/operations/numbers.h"

#include "analysis/constants.h"
#include "base/exact_ints.h"

#include <math.h>

bool is_raw_number(Value value)
{
    Form form = type_form(value.type);
    return form == FORM_NUMBER || form == FORM_BOOL;
}

static bool is_constant_above(Value value, double least)
{
    return value.expr->kind == IR_NUMBER && value.expr->number > least;
}

Value as_raw_number(Lowerer *lw, Value value)
{
    if (type_form(value.type) == FORM_NUMBER)
        return value;
    return convert(lw, value, is_int(value) ? TYPE_INT : TYPE_NUMBER);
}

Value number_as_float(Lowerer *lw, Value value)
{
    value = as_raw_number(lw, value);
    // A zero that may be of either kind passes for the int, which has no sign.
    if (type_kinds(value.type) == KINDS_NUMBER)
        value.type.kinds = KIND_INT | KIND_SIGNED_ZERO;
    return convert(lw, value, TYPE_FLOAT);
}

static Type result_type(Value left, Value right)
{
    if (is_float(left) || is_float(right))
        return TYPE_FLOAT;
    return is_int(left) && is_int(right) ? TYPE_INT : TYPE_NUMBER;
}

static bool is_small_step(const IrExpr *expr)
{
    return expr->kind == IR_NUMBER && fabs(expr->number) < INT32_MAX &&
           expr->number == floor(expr->number);
}

// With ints, `x + SIZE - 1` is one sum. NULL unless the last statement made `left` by such a step.
static IrExpr *join_steps(Lowerer *lw, const IrExpr *left, double step)
{
    const IrStmt *last = lw->block->count ? VEC_LAST(*lw->block) : NULL;
    if (!last || last->kind != IR_ASSIGN || last->target != left || last->value->kind != IR_BINARY)
        return NULL;
    IrExpr **sides = last->value->args;
    bool adds = text_equal(last->value->op, "+");
    if (!(adds || text_equal(last->value->op, "-")) || !is_small_step(sides[1]) ||
        sides[0]->kind != IR_VARIABLE || sides[0]->variable == left->variable)
        return NULL;
    step += adds ? sides[1]->number : -sides[1]->number;
    return ir_binary(lw->arena, sides[0], step < 0 ? "-" : "+", ir_number(lw->arena, fabs(step)));
}

static Value native_operation(Lowerer *lw, BinaryOp op, Value left, Value right)
{
    Type type = op == OP_DIV ? TYPE_FLOAT : result_type(left, right);
    bool left_zero = left.type.kinds & KIND_SIGNED_ZERO;
    bool right_zero = right.type.kinds & KIND_SIGNED_ZERO;
    if (type_kinds(type) == KIND_FLOAT && op != OP_ADD) {
        left = convert(lw, left, TYPE_FLOAT);
        right = op == OP_MULT ? convert(lw, right, TYPE_FLOAT) : right;
    } else if (type_kinds(type) == KIND_INT) {
        bool is_scaled = is_constant_above(left, 0) || is_constant_above(right, 0);
        if (op == OP_MULT ? left_zero || right_zero || !is_scaled
                          : left_zero && (op == OP_SUB || right_zero) && !is_scaled)
            type.kinds |= KIND_SIGNED_ZERO;
    }
    IrExpr *result = NULL;
    if (type_kinds(type) == KIND_INT && op != OP_MULT && is_small_step(right.expr))
        result = join_steps(lw, left.expr, op == OP_ADD ? right.expr->number : -right.expr->number);
    result = result ? result : ir_binary(lw->arena, left.expr, operator_symbol(op), right.expr);
    result->subtracts_ints = result->op[0] == '-' && type_kinds(type) == KIND_INT;
    return held_value(lw, result, type);
}

static Value divide(Lowerer *lw, Value left, Value right)
{
    if (!lw->is_typed) {
        const char *message =
            is_int(left) && is_int(right) ? "division by zero" : "float division by zero";
        IrExpr *is_zero = compare_numbers(lw, CMP_EQ, right, int_value(lw, 0));
        if (ir_is_bool(is_zero, true))
            return raise_certainly(lw, "ZeroDivisionError", message);
        Branch branch = branch_begin(lw, is_zero);
        call_raw(lw, "raise_zero_division", EXPRS(ir_text(lw->arena, message)));
        branch_end(lw, &branch);
    }
    return native_operation(lw, OP_DIV, left, right);
}

static Value call_number_helper(Lowerer *lw, BinaryOp op, Value left, Value right, Type type)
{
    unsigned kinds = type_kinds(type);
    const char *prefix = kinds == KIND_INT ? "int" : kinds == KIND_FLOAT ? "float" : "number";
    const char *name = text_format(lw->arena, "%s_%s", prefix, operator_name(op));
    if (kinds == KIND_FLOAT) {
        left = convert(lw, left, TYPE_FLOAT);
        right = convert(lw, right, TYPE_FLOAT);
    }
    IrExpr *result = call_raw(lw, name, EXPRS(left.expr, right.expr));
    if (kinds == KIND_INT && op != OP_POW && op < OP_BIT_AND)
        type.kinds |= KIND_SIGNED_ZERO;
    return lw->is_dead ? unreachable(lw) : (Value){result, type};
}

static bool is_whole_divisor(Value value)
{
    return is_int(value) ||
           (value.expr->kind == IR_NUMBER && value.expr->number == floor(value.expr->number));
}

// `x // n` is the same for `floor(x)` as for `x`, and dividing by a power of two is always exact.
// Leaves the other arm open, for the runtime.
static Branch begin_plain_quotient(Lowerer *lw, Choice *choice, Value left, Value right, Type type)
{
    bool only_scales = is_float(left) && is_constant_above(right, 0) &&
                       frexp(right.expr->number, &(int){0}) == 0.5;
    IrExpr *is_usual = call_raw(lw, only_scales ? "is_finite" : "is_exact_float", EXPRS(left.expr));
    IrExpr *is_positive = compare_numbers(lw, CMP_GT, right, int_value(lw, 0));
    Branch branch = branch_begin(lw, hold(lw, ir_and(lw->arena, is_usual, is_positive)));
    IrExpr *whole = pure_value(lw, "floor($0)", EXPRS(left.expr), type).expr;
    IrExpr *quotient = hold(lw, ir_binary(lw->arena, whole, "/", right.expr));
    choice_add(lw, choice, pure_value(lw, "floor($0)", EXPRS(quotient), type));
    branch_else(lw, &branch);
    return branch;
}

static Value floor_divide_with_floats(Lowerer *lw, Value left, Value right)
{
    Type type = result_type(left, right);
    if (lw->is_typed || !is_whole_divisor(right))
        return call_number_helper(lw, OP_FLOOR_DIV, left, right, type);
    if (type_kinds(type) == KIND_FLOAT)
        left = convert(lw, left, TYPE_FLOAT);
    Choice choice = {0};
    Branch branch = begin_plain_quotient(lw, &choice, left, right, type);
    choice_add(lw, &choice, call_number_helper(lw, OP_FLOOR_DIV, left, right, type));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// How a position becomes the index of a tile. One test covers both steps.
Value int_of_quotient(Lowerer *lw, Value left, Value right)
{
    if (lw->is_dead || type_form(left.type) != FORM_NUMBER || is_int(left) ||
        !is_constant_above(right, 0) || !is_whole_divisor(right))
        return GENERAL;
    Type type = TYPE_OF(KIND_INT | KIND_SIGNED_ZERO);
    Choice choice = {0};
    Branch branch = begin_plain_quotient(lw, &choice, left, right, type);
    choice_add(lw, &choice,
               (Value){call_raw(lw, "int_of_wide_quotient", EXPRS(left.expr, right.expr)), type});
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static Value native_power(Lowerer *lw, Value base, Value exponent, Type type)
{
    if (type_kinds(type) == KIND_INT && exponent.expr->number == 2)
        return held_value(lw, ir_binary(lw->arena, base.expr, "*", base.expr), type);
    if (type_kinds(type) == KIND_INT)
        type.kinds |= base.type.kinds & KIND_SIGNED_ZERO;
    else if (is_float(exponent))
        base = convert(lw, base, TYPE_FLOAT);
    return pure_value(lw, "power($0, $1)", EXPRS(base.expr, exponent.expr), type);
}

static Value power(Lowerer *lw, Value base, Value exponent)
{
    Type type = result_type(base, exponent);
    bool is_natural = is_constant_above(exponent, -1) && is_int(exponent);
    if (is_natural && exponent.expr->number <= 3)
        return native_power(lw, base, exponent, type);
    if (type_kinds(type) == KIND_INT && !is_natural)
        type = exponent.expr->kind == IR_NUMBER ? TYPE_FLOAT : TYPE_NUMBER;
    // The runtime's own powers of ints are ints.
    if (lw->is_typed && is_int(base) && is_int(exponent) && exponent.expr->kind != IR_NUMBER)
        type = TYPE_INT;
    if (type_kinds(type) == KINDS_NUMBER && is_int(base) && is_int(exponent))
        return raw_result(lw, "power_of_ints", EXPRS(base.expr, exponent.expr), type);
    return call_number_helper(lw, OP_POW, base, exponent, type);
}

bool is_low_bits(Value mask)
{
    int exponent = 0;
    return is_constant_above(mask, 0) && frexp(mask.expr->number + 1, &exponent) == 0.5;
}

static Value bit_operation(Lowerer *lw, BinaryOp op, Value left, Value right)
{
    if (is_float(left) || is_float(right))
        return raise_unsupported(lw, op, left.type, right.type);
    left = check_index(lw, left);
    right = check_index(lw, right);
    if (op == OP_BIT_AND && is_low_bits(left) && !is_low_bits(right))
        return bit_operation(lw, op, right, left);
    // Arithmetic means the same for any sign, and GML's bit operators do not.
    if (op == OP_BIT_AND && is_low_bits(right))
        return number_operation(lw, OP_MOD, left, int_value(lw, right.expr->number + 1));
    if (op < OP_BIT_AND && is_constant_above(right, -1) && right.expr->number < EXACT_BITS)
        return number_operation(lw, op == OP_LSHIFT ? OP_MULT : OP_FLOOR_DIV, left,
                                int_value(lw, ldexp(1, (int)right.expr->number)));
    return call_number_helper(lw, op, left, right, TYPE_INT);
}

Value number_operation(Lowerer *lw, BinaryOp op, Value left, Value right)
{
    if (op >= OP_BIT_AND && type_kinds(left.type) == KIND_BOOL &&
        type_kinds(right.type) == KIND_BOOL) {
        const char *symbol = op == OP_BIT_AND ? "&&" : op == OP_BIT_OR ? "||" : "!=";
        return held_value(lw, ir_binary(lw->arena, left.expr, symbol, right.expr), TYPE_BOOL);
    }
    left = as_raw_number(lw, left);
    right = as_raw_number(lw, right);
    bool are_ints = is_int(left) && is_int(right);
    double folded = 0;
    if (left.expr->kind == IR_NUMBER && right.expr->kind == IR_NUMBER &&
        constants_apply(op, left.expr->number, right.expr->number, are_ints, &folded))
        return are_ints && op != OP_DIV
                   ? int_value(lw, folded)
                   : (Value){ir_number(lw->arena, folded),
                             op == OP_DIV ? TYPE_FLOAT : result_type(left, right)};
    switch (op) {
    case OP_ADD:
    case OP_SUB:
    case OP_MULT:
        return native_operation(lw, op, left, right);
    case OP_DIV:
        return divide(lw, left, right);
    case OP_MOD:
        return call_number_helper(lw, op, left, right, result_type(left, right));
    case OP_FLOOR_DIV:
        return are_ints ? call_number_helper(lw, op, left, right, TYPE_INT)
                        : floor_divide_with_floats(lw, left, right);
    case OP_POW:
        return power(lw, left, right);
    case OP_MAT_MULT:
        return raise_unsupported(lw, op, left.type, right.type);
    default:
        return bit_operation(lw, op, left, right);
    }
}

static bool is_never_negative(const Expr *expr)
{
    double number = 0;
    if (expr_is_number(expr, &number))
        return number >= 0;
    if (expr->kind != EXPR_BINARY)
        return false;
    const Expr *left = expr->binary.left;
    const Expr *right = expr->binary.right;
    if (expr->binary.op == OP_POW)
        return right->kind == EXPR_INT && fmod(right->number.value, 2) == 0;
    if (expr->binary.op == OP_MULT && left->kind == EXPR_NAME && expr_is_name(right, left->name))
        return true;
    return (expr->binary.op == OP_ADD || expr->binary.op == OP_MULT) && is_never_negative(right) &&
           is_never_negative(left);
}

// A root of what cannot be negative can neither fail nor overflow, and the square of a difference
// needs no temporary.
bool try_plain_power(Lowerer *lw, const Expr *expr, Value base, Value exponent, Value *result)
{
    if (lw->is_dead || expr->binary.op != OP_POW || type_form(base.type) != FORM_NUMBER ||
        !is_constant_above(exponent, 0))
        return false;
    if (is_float(exponent) && exponent.expr->number <= 1 && is_never_negative(expr->binary.left))
        *result = native_power(lw, base, exponent, TYPE_FLOAT);
    else if (is_int(base) && is_int(exponent) && exponent.expr->number == 2 &&
             expr->binary.left->kind != EXPR_NAME && base.expr->kind != IR_NUMBER)
        *result = pure_value(lw, "power($0, $1)", EXPRS(base.expr, exponent.expr), TYPE_INT);
    else
        return false;
    return true;
}

Value negate_number(Lowerer *lw, Value operand)
{
    if (operand.expr->kind == IR_NUMBER)
        return is_int(operand) ? int_value(lw, -operand.expr->number)
                               : (Value){ir_number(lw->arena, -operand.expr->number), operand.type};
    if (is_int(operand))
        operand.type.kinds |= KIND_SIGNED_ZERO;
    return held_value(lw, ir_unary(lw->arena, "-", operand.expr), operand.type);
}
