// Binary and unary operators: native on known numbers, a method where the class is known, and the
// runtime's general operator otherwise.
#include "lowering/operations/numbers.h"

#define NAMES(name)                                         \
    name, "__" name "__", "__r" name "__", "__i" name "__", \
    {                                                       \
        "op_" name, "op_i" name                             \
    }

static const struct {
    const char *symbol;
    const char *name;
    const char *method;
    const char *reflected;
    const char *updating;
    const char *helpers[2]; // the second is in place
} operators[] = {
    [OP_ADD] = {"+", NAMES("add")},        [OP_SUB] = {"-", NAMES("sub")},
    [OP_MULT] = {"*", NAMES("mul")},       [OP_MAT_MULT] = {"@", NAMES("matmul")},
    [OP_DIV] = {"/", NAMES("truediv")},    [OP_FLOOR_DIV] = {"//", NAMES("floordiv")},
    [OP_MOD] = {"%", NAMES("mod")},        [OP_POW] = {"** or pow()", NAMES("pow")},
    [OP_LSHIFT] = {"<<", NAMES("lshift")}, [OP_RSHIFT] = {">>", NAMES("rshift")},
    [OP_BIT_AND] = {"&", NAMES("and")},    [OP_BIT_OR] = {"|", NAMES("or")},
    [OP_BIT_XOR] = {"^", NAMES("xor")},
};

const char *operator_symbol(BinaryOp op)
{
    return operators[op].symbol;
}

const char *operator_name(BinaryOp op)
{
    return operators[op].name;
}

Value raise_unsupported(Lowerer *lw, BinaryOp op, Type left, Type right)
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

static Value general_operation(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place)
{
    const char *name = operators[op].helpers[in_place];
    left = to_any(lw, left);
    right = to_any(lw, right);
    return raw_result(lw, name, EXPRS(left.expr, right.expr), TYPE_ANY);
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

static bool may_override(Lowerer *lw, Type type, const Class *base, const char *name)
{
    ClassVec classes = possible_classes(lw, type);
    VEC_EACH (i, classes) {
        if (class_inherits(classes.items[i], base) &&
            class_find_member(classes.items[i], name, NULL) != class_find_member(base, name, NULL))
            return true;
    }
    return false;
}

// A subclass's reflected method goes first.
bool right_may_go_first(Lowerer *lw, Value left, Value right, const char *reflected)
{
    if (type_kinds(left.type) == KIND_OBJECT && type_kinds(right.type) == KIND_OBJECT &&
        left.type.cls->is_primitive)
        return may_override(lw, right.type, left.type.cls, reflected);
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
    const char *reflected = operators[op].reflected;
    const char *updating = operators[op].updating;
    if (is_number(left))
        return (right.type.kinds & (KIND_OBJECT | KIND_STR)) &&
               try_operator_method(lw, right, reflected, left, result);
    if (!type_class(lw->program, left.type))
        return false;
    if (in_place && may_have_member(lw, left.type, updating))
        return try_operator_method(lw, left, updating, right, result);
    // A str's `%` takes anything, but a subclass of str may have the first word.
    if (op == OP_MOD && type_kinds(left.type) == KIND_STR && (right.type.kinds & KIND_ANY) &&
        program_defines(lw, reflected) && holds(lw, &lw->lowering->has_dynamic_classes))
        return false;
    if (right_may_go_first(lw, left, right, reflected))
        return left.type.cls->is_primitive &&
               !may_override(lw, left.type, left.type.cls, reflected) &&
               try_operator_method(lw, right, reflected, left, result);
    return try_operator_method(lw, left, operators[op].method, right, result);
}

static bool is_overloaded(Lowerer *lw, BinaryOp op)
{
    return program_defines(lw, operators[op].method) ||
           program_defines(lw, operators[op].reflected) ||
           program_defines(lw, operators[op].updating) ||
           holds(lw, &lw->lowering->has_dynamic_classes);
}

// Whether the operator takes nothing but a number beside this one. Sequences can be repeated, and
// text formatted.
static bool needs_number(Lowerer *lw, BinaryOp op, Value number, bool number_is_left)
{
    bool is_arithmetic = op == OP_ADD || op == OP_SUB || op == OP_DIV || op == OP_FLOOR_DIV ||
                         (op == OP_MULT && is_float(number)) || (op == OP_MOD && number_is_left);
    return is_arithmetic && is_number(number) && !lw->is_typed && !is_overloaded(lw, op);
}

// Where no float is ever among the unknown values, a bare number is an int.
static Value apply_to_unknown_int(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place)
{
    bool is_left = left.type.kinds & KIND_ANY;
    Value operand = {is_left ? left.expr : right.expr, TYPE_INT};
    Choice choice = {0};
    Branch branch = branch_begin(lw, call_raw(lw, "is_bare_number", EXPRS(operand.expr)));
    choice_add(lw, &choice,
               number_operation(lw, op, is_left ? operand : left, is_left ? right : operand));
    branch_else(lw, &branch);
    choice_add(lw, &choice,
               untag(lw, general_operation(lw, op, left, right, in_place).expr, TYPE_INT));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// A number and a value of unknown type give a number, or else a TypeError. So the unknown goes no
// further than this.
static Value apply_to_unknown(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place)
{
    bool is_left = left.type.kinds & KIND_ANY;
    Value number = is_left ? right : left;
    if (type_kinds(number.type) == KIND_INT && op != OP_DIV &&
        !class_is_tagged(lw->program, core_class(lw->program, "float")))
        return apply_to_unknown_int(lw, op, left, right, in_place);
    if (!is_float(number))
        return untag(lw, general_operation(lw, op, left, right, in_place).expr,
                     op == OP_DIV ? TYPE_FLOAT : TYPE_OF(KINDS_NUMBER | KIND_TAGGED));
    const char *symbol = text_format(lw->arena, "%s%s", operators[op].symbol, in_place ? "=" : "");
    IrExprVec args = EXPRS(is_left ? left.expr : right.expr, ir_text(lw->arena, symbol),
                           ir_bool(lw->arena, is_left));
    Value operand = {call_raw(lw, "operand_of_float", args), TYPE_FLOAT};
    return number_operation(lw, op, is_left ? operand : left, is_left ? right : operand);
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

static Value apply_by_kind(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place)
{
    Split split;
    Value *mixed = is_text_or_number(lw, left) ? &left : &right;
    *mixed = split_begin(lw, &split, *mixed);
    *mixed = split_else(lw, &split, apply_binary(lw, op, left, right, in_place));
    return split_end(lw, &split, apply_binary(lw, op, left, right, in_place));
}

// Whether it may have a say when None stands to its left.
static bool may_answer_none(Lowerer *lw, BinaryOp op, Type right)
{
    return !type_within(right, KINDS_NUMBER) &&
           (!(right.kinds & KIND_OBJECT) || may_have_member(lw, right, operators[op].reflected));
}

Value apply_binary(Lowerer *lw, BinaryOp op, Value left, Value right, bool in_place)
{
    if (lw->is_dead)
        return unreachable(lw);
    if (type_within(left.type, KINDS_SCALAR) && type_within(right.type, KINDS_SCALAR) &&
        op != OP_MOD && (is_text_or_number(lw, left) || is_text_or_number(lw, right)))
        return apply_by_kind(lw, op, left, right, in_place);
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
    if (type_kinds(left.type) == (KIND_OBJECT | KIND_NONE) && !left.type.cls->is_primitive &&
        type_class(lw->program, type_without(right.type, KIND_NONE)) &&
        !may_answer_none(lw, op, right.type))
        left = reject_none_operand(lw, op, left, TYPE_NONE, type_without(right.type, KIND_NONE));
    if (is_number(left) && is_number(right))
        return apply_to_numbers(lw, op, left, right);
    if (op == OP_ADD && type_kinds(left.type) == KIND_STR && type_kinds(right.type) == KIND_STR)
        return join_text(lw, left, right);
    if (((right.type.kinds & KIND_ANY) && needs_number(lw, op, left, true)) ||
        ((left.type.kinds & KIND_ANY) && needs_number(lw, op, right, false)))
        return apply_to_unknown(lw, op, left, right, in_place);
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
    result = general_operation(lw, op, left, right, in_place);
    // Between scalars, what is left is a repeated str or a TypeError.
    bool has_text = type_kinds(left.type) == KIND_STR || type_kinds(right.type) == KIND_STR;
    if (has_text && !is_formatting && type_within(left.type, KINDS_SCALAR) &&
        type_within(right.type, KINDS_SCALAR) && !lw->is_typed)
        return untag(lw, result.expr,
                     op == OP_MULT && (is_number(left) || is_number(right)) ? TYPE_STR
                                                                            : TYPE_NEVER);
    return result;
}

Value lower_binary(Lowerer *lw, Expr *expr)
{
    Value result;
    if (lower_modular(lw, expr, &result) || lower_repeated_item(lw, expr, &result) ||
        lower_key_sets(lw, expr, &result))
        return result;
    double number = 0;
    if (expr->binary.op == OP_DIV &&
        (expr_is_number(expr->binary.right, &number) ||
         is_builtin_call(lw->program, lw->scope, expr->binary.right, "len", 1)))
        lw->dividend = expr->binary.left;
    Value left = lower_expr(lw, expr->binary.left);
    if (try_concatenation(lw, expr, left, &result))
        return result;
    Value right = lower_expr(lw, expr->binary.right);
    if (try_plain_power(lw, expr, left, right, &result))
        return result;
    return apply_binary(lw, expr->binary.op, left, right, false);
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
        return op == OP_USUB ? negate_number(lw, operand) : operand;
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
