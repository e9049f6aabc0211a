// Binary and unary operators: native on known numbers, a method where the class is known, and the
// runtime's general operator otherwise.
#include "lowering/constructs.h"

#include <math.h>

#define LARGEST_EXACT_INT 9007199254740992.0
enum { EXACT_BITS = 53 };

static const struct {
    const char *symbol;
    const char *name;
} operators[] = {
    [OP_ADD] = {"+", "add"},        [OP_SUB] = {"-", "sub"},
    [OP_MULT] = {"*", "mul"},       [OP_MAT_MULT] = {"@", "matmul"},
    [OP_DIV] = {"/", "truediv"},    [OP_FLOOR_DIV] = {"//", "floordiv"},
    [OP_MOD] = {"%", "mod"},        [OP_POW] = {"** or pow()", "pow"},
    [OP_LSHIFT] = {"<<", "lshift"}, [OP_RSHIFT] = {">>", "rshift"},
    [OP_BIT_AND] = {"&", "and"},    [OP_BIT_OR] = {"|", "or"},
    [OP_BIT_XOR] = {"^", "xor"},
};

bool is_raw_number(Value value)
{
    Form form = type_form(value.type);
    return form == FORM_NUMBER || form == FORM_BOOL;
}

static bool is_number(Value value)
{
    return type_within(value.type, KINDS_NUMBER | KIND_BOOL);
}

static bool is_int(Value value)
{
    return type_within(value.type, KIND_INT | KIND_BOOL);
}

static bool is_float(Value value)
{
    return type_kinds(value.type) == KIND_FLOAT;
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

static Type result_type(Value left, Value right)
{
    if (is_float(left) || is_float(right))
        return TYPE_FLOAT;
    return is_int(left) && is_int(right) ? TYPE_INT : TYPE_NUMBER;
}

static Value raise_unsupported(Lowerer *lw, BinaryOp op, Type left, Type right)
{
    const char *left_name = type_name(lw->program, left);
    const char *right_name = type_name(lw->program, right);
    const char *message =
        op == OP_ADD && type_kinds(left) == KIND_STR
            ? text_format(lw->arena, "can only concatenate str (not \"%s\") to str", right_name)
            : text_format(lw->arena, "unsupported operand type(s) for %s: '%s' and '%s'",
                          operators[op].symbol, left_name, right_name);
    return raise_builtin(lw, "TypeError", ARGUMENTS(str_value(lw, message)));
}

static bool fold(BinaryOp op, double a, double b, bool are_ints, double *result)
{
    if (op == OP_ADD || op == OP_SUB || op == OP_MULT)
        *result = op == OP_ADD ? a + b : op == OP_SUB ? a - b : a * b;
    else if (op == OP_DIV && b != 0)
        *result = a / b;
    else if (are_ints && (op == OP_POW || op == OP_LSHIFT) && b >= 0)
        *result = op == OP_POW ? pow(a, b) : ldexp(a, b < 100 ? (int)b : 100);
    else if (are_ints && op == OP_FLOOR_DIV && a >= 0 && b > 0 && a <= LARGEST_EXACT_INT)
        *result = (a - fmod(a, b)) / b;
    else if (are_ints && op == OP_MOD && a >= 0 && b > 0 && a <= LARGEST_EXACT_INT)
        *result = fmod(a, b);
    else
        return false;
    return are_ints ? fabs(*result) <= LARGEST_EXACT_INT : isfinite(*result);
}

static Value native_operation(Lowerer *lw, BinaryOp op, Value left, Value right)
{
    Type type = op == OP_DIV ? TYPE_FLOAT : result_type(left, right);
    bool left_zero = left.type.kinds & KIND_SIGNED_ZERO;
    bool right_zero = right.type.kinds & KIND_SIGNED_ZERO;
    if (type_kinds(type) == KIND_FLOAT && (op == OP_MULT || op == OP_DIV)) {
        left = convert(lw, left, TYPE_FLOAT);
        right = op == OP_MULT ? convert(lw, right, TYPE_FLOAT) : right;
    } else if (type_kinds(type) == KIND_INT) {
        bool is_scaled = is_constant_above(left, 0) || is_constant_above(right, 0);
        if (op == OP_MULT ? left_zero || right_zero || !is_scaled
                          : left_zero && (op == OP_SUB || right_zero) && !is_scaled)
            type.kinds |= KIND_SIGNED_ZERO;
    }
    return held_value(lw, ir_binary(lw->arena, left.expr, operators[op].symbol, right.expr), type);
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
    const char *name = text_format(lw->arena, "%s_%s", prefix, operators[op].name);
    if (kinds == KIND_FLOAT) {
        left = convert(lw, left, TYPE_FLOAT);
        right = convert(lw, right, TYPE_FLOAT);
    }
    IrExpr *result = call_raw(lw, name, EXPRS(left.expr, right.expr));
    if (kinds == KIND_INT && op != OP_POW && op < OP_BIT_AND)
        type.kinds |= KIND_SIGNED_ZERO;
    return lw->is_dead ? unreachable(lw) : (Value){result, type};
}

static Value raw_operation(Lowerer *lw, const char *text, IrExprVec args, Type type)
{
    return held_value(lw, ir_template(lw->arena, text, EFFECT_NONE, args), type);
}

// `x // n` is the same for `floor(x)` as for `x`, and `mod` is exact. Adding 0 makes -0.0 into 0.0.
static Value divide_with_floats(Lowerer *lw, BinaryOp op, Value left, Value right)
{
    Type type = result_type(left, right);
    bool is_whole = is_int(right) || (right.expr->kind == IR_NUMBER &&
                                      right.expr->number == floor(right.expr->number));
    if (lw->is_typed || !(is_whole || (op == OP_MOD && is_constant_above(right, 1))))
        return call_number_helper(lw, op, left, right, type);
    IrExpr *whole = raw_operation(lw, "floor($0)", EXPRS(left.expr), TYPE_INT).expr;
    IrExpr *is_usual =
        call_raw(lw, "is_plain_index", EXPRS(whole, ir_number(lw->arena, LARGEST_EXACT_INT)));
    IrExpr *is_positive = compare_numbers(lw, CMP_GT, right, int_value(lw, 0));
    Choice choice = {0};
    Branch branch = branch_begin(lw, hold(lw, ir_and(lw->arena, is_usual, is_positive)));
    IrExpr *plain = op == OP_MOD ? ir_binary(lw->arena, left.expr, "mod", right.expr)
                                 : ir_binary(lw->arena, whole, "/", right.expr);
    choice_add(lw, &choice,
               op == OP_MOD
                   ? held_value(lw, ir_binary(lw->arena, plain, "+", ir_number(lw->arena, 0)), type)
                   : raw_operation(lw, "floor($0)", EXPRS(plain), type));
    branch_else(lw, &branch);
    choice_add(lw, &choice, call_number_helper(lw, op, left, right, type));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static Value native_power(Lowerer *lw, Value base, Value exponent, Type type)
{
    if (type_kinds(type) == KIND_INT && exponent.expr->number == 2)
        return held_value(lw, ir_binary(lw->arena, base.expr, "*", base.expr), type);
    return raw_operation(lw, "power($0, $1)", EXPRS(base.expr, exponent.expr), type);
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
    return call_number_helper(lw, OP_POW, base, exponent, type);
}

bool is_low_bits(Value mask)
{
    int exponent = 0;
    return is_constant_above(mask, 0) && frexp(mask.expr->number + 1, &exponent) == 0.5;
}

static Value number_operation(Lowerer *lw, BinaryOp op, Value left, Value right);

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

static Value number_operation(Lowerer *lw, BinaryOp op, Value left, Value right)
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
        fold(op, left.expr->number, right.expr->number, are_ints, &folded))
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
    case OP_FLOOR_DIV:
    case OP_MOD:
        return are_ints ? call_number_helper(lw, op, left, right, TYPE_INT)
                        : divide_with_floats(lw, op, left, right);
    case OP_POW:
        return power(lw, left, right);
    case OP_MAT_MULT:
        return raise_unsupported(lw, op, left.type, right.type);
    default:
        return bit_operation(lw, op, left, right);
    }
}

static Value general_operation(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place)
{
    const char *name = text_format(lw->arena, "op_%s%s", in_place ? "i" : "", operators[op].name);
    left = to_any(lw, left);
    right = to_any(lw, right);
    return held_value(lw, call_raw(lw, name, EXPRS(left.expr, right.expr)), TYPE_ANY);
}

// Numbers that still carry their kinds keep them, unless the other operand settles the result's.
static Value apply_to_numbers(Lowerer *lw, BinaryOp op, Value left, Value right)
{
    bool is_lost = type_kinds(left.type) == KINDS_NUMBER && is_raw_number(left);
    is_lost |= type_kinds(right.type) == KINDS_NUMBER && is_raw_number(right);
    bool are_raw = is_raw_number(left) && is_raw_number(right);
    bool may_be_bool = op >= OP_BIT_AND && (left.type.kinds & right.type.kinds & KIND_BOOL);
    if (are_raw || op == OP_DIV || is_float(left) || is_float(right) ||
        (op < OP_LSHIFT && is_lost) || (is_int(left) && is_int(right) && !may_be_bool))
        return number_operation(lw, op, left, right);
    Value result = general_operation(lw, op, left, right, false);
    unsigned kinds = op >= OP_LSHIFT ? KIND_INT : KINDS_NUMBER | KIND_TAGGED;
    return untag(lw, result.expr, TYPE_OF(kinds | (may_be_bool ? KIND_BOOL : 0)));
}

static bool program_defines(const Lowerer *lw, const char *method)
{
    return map_get(&lw->program->method_names, method) != NULL;
}

static bool try_primitive_method(Lowerer *lw, Value receiver, const Member *member, Value argument,
                                 Value *result)
{
    Function *function = member->function;
    if (member->kind != MEMBER_METHOD || class_is_object(member->owner))
        return false;
    const Hint *returned = hint_of_result(lw->program, function);
    const Hint *wanted = hint_of_parameter(lw->program, function, 1);
    if (returned->kind == HINT_ANY || returned->kind == HINT_OBJECT || returned->kind == HINT_UNION)
        return false;
    Fit fit = hint_fit(lw, wanted, argument.type);
    // Only the other operand's own method could still accept what is no count.
    bool is_count = text_ends_with(member->name, "mul__") && !program_defines(lw, "__rmul__") &&
                    !program_defines(lw, "__mul__") && wanted->kind == HINT_SCALAR;
    if (fit == FITS_NEVER || (fit == FITS_MAYBE && !is_count))
        return false;
    *result = call_typed(lw, function, ARGUMENTS(receiver, argument));
    return true;
}

static bool may_be_not_implemented(const Lowerer *lw, Type type)
{
    if (type.kinds & KIND_ANY)
        return lw->program->mentions_not_implemented;
    return (type.kinds & KIND_OBJECT) && text_equal(type.cls->name, "NotImplementedType");
}

// The call is kept only if its result shows that the method accepts.
static bool try_static_method(Lowerer *lw, Value receiver, const char *name, Value argument,
                              Value *result)
{
    ClassVec classes = possible_classes(lw, receiver.type);
    VEC_EACH (i, classes) {
        const Member *member = class_find_member(classes.items[i], name, NULL);
        if (!member || member->owner->is_primitive || member->kind != MEMBER_METHOD)
            return false;
    }
    int length = lw->block->count;
    *result = call_method(lw, receiver, name, ARGUMENTS(argument));
    if (!may_be_not_implemented(lw, result->type))
        return true;
    lw->block->count = length;
    return false;
}

bool try_operator_method(Lowerer *lw, Value receiver, const char *name, Value argument,
                         Value *result)
{
    const Class *cls = type_class(lw->program, receiver.type);
    if (!cls || lw->is_dead)
        return false;
    if (!cls->is_primitive)
        return try_static_method(lw, receiver, name, argument, result);
    const Member *member = shared_member(lw, receiver.type, name);
    return member && try_primitive_method(lw, receiver, member, argument, result);
}

// A subclass's reflected method goes first.
bool right_may_go_first(const Lowerer *lw, Value left, Value right, const char *reflected)
{
    if (type_kinds(left.type) == KIND_OBJECT && type_kinds(right.type) == KIND_OBJECT &&
        left.type.cls->is_primitive && class_inherits(right.type.cls, left.type.cls))
        return class_find_member(right.type.cls, reflected, NULL) !=
               class_find_member(left.type.cls, reflected, NULL);
    if (!(left.type.kinds & KIND_OBJECT) || left.type.cls->is_primitive ||
        !(right.type.kinds & (KIND_OBJECT | KIND_ANY)) || !program_defines(lw, reflected))
        return false;
    VEC_EACH (i, left.type.cls->family->classes) {
        const Class *cls = left.type.cls->family->classes.items[i];
        if (cls->mro.count > 2 && class_find_member(cls, reflected, NULL))
            return true;
    }
    return false;
}

static bool try_methods(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place,
                        Value *result)
{
    const char *name = operators[op].name;
    const char *reflected = text_format(lw->arena, "__r%s__", name);
    const char *updating = text_format(lw->arena, "__i%s__", name);
    if (is_number(left))
        return (right.type.kinds & (KIND_OBJECT | KIND_STR)) &&
               try_operator_method(lw, right, reflected, left, result);
    if (!type_class(lw->program, left.type))
        return false;
    if (in_place && may_have_member(lw, left.type, updating))
        return try_operator_method(lw, left, updating, right, result);
    if (right_may_go_first(lw, left, right, reflected))
        return left.type.cls->is_primitive &&
               try_operator_method(lw, right, reflected, left, result);
    return try_operator_method(lw, left, text_format(lw->arena, "__%s__", name), right, result);
}

static Value reject_none_operand(Lowerer *lw, BinaryOp op, Value value, Type left, Type right)
{
    if (!(value.type.kinds & KIND_NONE))
        return value;
    if (!lw->is_typed) {
        Branch branch = branch_begin(lw, test_none(lw, value));
        raise_unsupported(lw, op, left, right);
        branch_end(lw, &branch);
    }
    return without_none(lw, value);
}

static bool is_plain(Type type)
{
    return type_within(type, KINDS_SCALAR) ||
           (type_within(type, KIND_OBJECT | KIND_NONE) && type.cls->id <= CLASS_TUPLE);
}

Value apply_binary(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place)
{
    if (lw->is_dead)
        return unreachable(lw);
    bool is_formatting = op == OP_MOD && (left.type.kinds & KIND_STR);
    if (is_plain(left.type) && is_plain(right.type) && !is_formatting) {
        if (type_kinds(left.type) == KIND_NONE || type_kinds(right.type) == KIND_NONE)
            report(lw, "W0401", "this always raises TypeError: an operand is None");
        left = reject_none_operand(
            lw, op, left, TYPE_NONE,
            right.type.kinds == KIND_NONE ? TYPE_NONE : type_without(right.type, KIND_NONE));
        right = reject_none_operand(lw, op, right, left.type, TYPE_NONE);
        if (lw->is_dead)
            return unreachable(lw);
    }
    if (is_number(left) && is_number(right))
        return apply_to_numbers(lw, op, left, right);
    if (op == OP_ADD && type_kinds(left.type) == KIND_STR && type_kinds(right.type) == KIND_STR)
        return join_text(lw, left, right);
    Value result;
    if (try_methods(lw, op, left, right, in_place, &result))
        return result;
    if (op != OP_MULT && !is_formatting && type_within(left.type, KINDS_SCALAR) &&
        type_within(right.type, KINDS_SCALAR) && !(left.type.kinds & right.type.kinds & KIND_STR) &&
        (type_kinds(left.type) == KIND_STR || type_kinds(right.type) == KIND_STR)) {
        report(lw, "W0401", "this always raises TypeError: `%s` cannot combine %s and %s",
               operators[op].symbol, type_name(lw->program, left.type),
               type_name(lw->program, right.type));
        return raise_unsupported(lw, op, left.type, right.type);
    }
    return general_operation(lw, op, left, right, in_place);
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

Value lower_binary(Lowerer *lw, Expr *expr)
{
    Value result;
    if (lower_modular(lw, expr, &result) || lower_repeated_item(lw, expr, &result))
        return result;
    Value left = lower_expr(lw, expr->binary.left);
    Value right = lower_expr(lw, expr->binary.right);
    // A root of what cannot be negative can neither fail nor overflow.
    if (!lw->is_dead && expr->binary.op == OP_POW && type_form(left.type) == FORM_NUMBER &&
        is_float(right) && is_constant_above(right, 0) && right.expr->number <= 1 &&
        is_never_negative(expr->binary.left))
        return native_power(lw, left, right, TYPE_FLOAT);
    return apply_binary(lw, expr->binary.op, left, right, false);
}

static Value negate(Lowerer *lw, Value operand)
{
    if (operand.expr->kind == IR_NUMBER)
        return is_int(operand) ? int_value(lw, -operand.expr->number)
                               : (Value){ir_number(lw->arena, -operand.expr->number), operand.type};
    if (is_int(operand))
        operand.type.kinds |= KIND_SIGNED_ZERO;
    return held_value(lw, ir_unary(lw->arena, "-", operand.expr), operand.type);
}

Value apply_unary(Lowerer *lw, UnaryOp op, Value operand)
{
    const char *name = op == OP_USUB ? "neg" : op == OP_UADD ? "pos" : "invert";
    if (lw->is_dead)
        return unreachable(lw);
    if (is_raw_number(operand) && !(op == OP_INVERT && is_float(operand))) {
        operand = as_raw_number(lw, operand);
        if (op == OP_INVERT)
            return number_operation(lw, OP_SUB, int_value(lw, -1), check_index(lw, operand));
        return op == OP_USUB ? negate(lw, operand) : operand;
    }
    const char *method = text_format(lw->arena, "__%s__", name);
    if (type_kinds(operand.type) == KIND_OBJECT && shared_member(lw, operand.type, method))
        return call_method(lw, operand, method, NO_ARGUMENTS);
    IrExpr *result =
        call_raw(lw, text_format(lw->arena, "op_%s", name), EXPRS(to_any(lw, operand).expr));
    return untag(lw, result, is_number(operand) ? TYPE_OF(KINDS_NUMBER | KIND_TAGGED) : TYPE_ANY);
}

Value lower_unary(Lowerer *lw, Expr *expr)
{
    if (expr->unary.op == OP_NOT)
        return (Value){lower_condition(lw, expr), TYPE_BOOL};
    return apply_unary(lw, expr->unary.op, lower_expr(lw, expr->unary.operand));
}
