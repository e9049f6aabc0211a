// Comparisons, identity and membership.
#include "lowering/constructs.h"

static const struct {
    const char *symbol;
    const char *name;
    const char *reflected;
    const char *test; // the runtime's function for the truth of the result
} comparisons[] = {
    [CMP_EQ] = {"==", "eq", "__eq__", "is_equal"},
    [CMP_NOT_EQ] = {"!=", "ne", "__ne__", "is_unequal"},
    [CMP_LT] = {"<", "lt", "__gt__", "is_less"},
    [CMP_LT_E] = {"<=", "le", "__ge__", "is_less_equal"},
    [CMP_GT] = {">", "gt", "__lt__", "is_greater"},
    [CMP_GT_E] = {">=", "ge", "__le__", "is_greater_equal"},
};

const char *comparison_symbol(CompareOp op)
{
    return comparisons[op].symbol;
}

static IrExpr *negated_if(Lowerer *lw, bool negates, IrExpr *condition)
{
    return negates ? hold(lw, ir_not(lw->arena, condition)) : condition;
}

static IrExpr *test_natively_equal(Lowerer *lw, IrExpr *a, IrExpr *b)
{
    if (a->kind == IR_STRING && b->kind == IR_STRING)
        return ir_bool(lw->arena, str_equal(a->text, b->text));
    if (a->kind == b->kind && (a->kind == IR_NUMBER || a->kind == IR_BOOL))
        return ir_bool(lw->arena, a->number == b->number);
    if (b->kind == IR_BOOL)
        return negated_if(lw, ir_is_bool(b, false), a);
    return hold(lw, ir_binary(lw->arena, a, "==", b));
}

static IrExpr *test_identity(Lowerer *lw, Value left, Value right);

static IrExpr *test_optional_identity(Lowerer *lw, Value optional, Value other)
{
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_none(lw, optional));
    choice_add(lw, &choice, (Value){test_none(lw, other), TYPE_BOOL});
    branch_else(lw, &branch);
    choice_add(lw, &choice,
               (Value){test_identity(lw, without_none(lw, optional), other), TYPE_BOOL});
    branch_end(lw, &branch);
    return choice_end(lw, &choice).expr;
}

static IrExpr *test_identity(Lowerer *lw, Value left, Value right)
{
    unsigned left_kinds = type_kinds(left.type);
    unsigned right_kinds = type_kinds(right.type);
    if (right.expr == lw->missing)
        return lw->is_typed || (left_kinds & KIND_ANY) ? test_missing(lw, left.expr)
                                                       : ir_bool(lw->arena, false);
    if (left_kinds == KIND_NONE || right_kinds == KIND_NONE)
        return test_none(lw, left_kinds == KIND_NONE ? right : left);
    if (!((left_kinds | right_kinds) & KIND_ANY) && !(left_kinds & right_kinds) && !lw->is_typed)
        return ir_bool(lw->arena, false);
    bool is_scalar = !lw->is_typed && (left_kinds == KIND_INT || left_kinds == KIND_STR);
    if (left_kinds == right_kinds &&
        (is_scalar || left_kinds == KIND_BOOL || left_kinds == KIND_CLASS))
        return test_natively_equal(lw, left.expr, right.expr);
    unsigned optional = lw->is_typed ? 0 : KIND_NONE;
    if ((left_kinds & ~optional) == KIND_OBJECT && (right_kinds & ~optional) == KIND_OBJECT) {
        if (lw->is_classic && (left_kinds & KIND_NONE))
            return test_optional_identity(lw, left, right);
        if (lw->is_classic && (right_kinds & KIND_NONE))
            return test_optional_identity(lw, right, left);
        bool has_serial = lw->is_classic && (has_serial_from_birth(left.type.cls) ||
                                             has_serial_from_birth(right.type.cls));
        return call_raw(lw, has_serial ? "same_serial" : "same_record",
                        EXPRS(left.expr, right.expr));
    }
    IrExpr *tagged = tag(lw, left);
    return call_raw(lw, "same", EXPRS(tagged, tag(lw, right)));
}

static bool is_number(Type type)
{
    return type_within(type, KINDS_NUMBER | KIND_BOOL);
}

// Whether equality on the type is identity, whatever the other operand.
static bool has_plain_equality(Lowerer *lw, Type type)
{
    if (type.kinds & (KIND_BOUND | (KINDS_ALL & ~(KIND_NONE | KINDS_REFERENCE))))
        return false;
    if (!(type.kinds & KIND_OBJECT))
        return true;
    ClassVec classes = possible_classes(lw, type);
    VEC_EACH (i, classes) {
        const Class *cls = classes.items[i];
        const Member *unequal = class_find_member(cls, "__ne__", NULL);
        const Member *equal = class_find_member(cls, "__eq__", NULL);
        if (cls->is_primitive || (equal && !class_is_object(equal->owner)) ||
            (unequal && !class_is_object(unequal->owner)))
            return false;
    }
    return true;
}

// `value == other`, for two scalars.
static Value compare_optional(Lowerer *lw, CompareOp op, Value value, Value other)
{
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_none(lw, value));
    choice_add(lw, &choice,
               (Value){negated_if(lw, op == CMP_NOT_EQ, test_none(lw, other)), TYPE_BOOL});
    branch_else(lw, &branch);
    choice_add(lw, &choice, apply_compare(lw, op, without_none(lw, value), other, true));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// On modern, `undefined` is known to equal itself and nothing else.
static bool are_natively_comparable(const Lowerer *lw, Type a, Type b)
{
    unsigned kinds = type_kinds(a) | type_kinds(b);
    return kinds == KIND_STR || (!lw->is_classic && (kinds == (KIND_STR | KIND_NONE) ||
                                                     kinds == (KIND_INT | KIND_NONE)));
}

static bool try_equality(Lowerer *lw, CompareOp op, Value left, Value right, Value *result)
{
    bool are_scalars =
        type_within(left.type, KINDS_SCALAR) && type_within(right.type, KINDS_SCALAR);
    bool has_none = type_kinds(left.type) == KIND_NONE || type_kinds(right.type) == KIND_NONE;
    IrExpr *equal = NULL;
    if (!has_none && are_natively_comparable(lw, left.type, right.type))
        equal = test_natively_equal(lw, left.expr, right.expr);
    else if ((are_scalars && has_none) ||
             (has_plain_equality(lw, left.type) && has_plain_equality(lw, right.type)))
        equal = test_identity(lw, left, right);
    else if (are_scalars && ((is_number(left.type) && type_kinds(right.type) == KIND_STR) ||
                             (is_number(right.type) && type_kinds(left.type) == KIND_STR)))
        equal = ir_bool(lw->arena, false);
    if (equal) {
        *result = (Value){negated_if(lw, op == CMP_NOT_EQ, equal), TYPE_BOOL};
        return true;
    }
    if (!are_scalars || !((left.type.kinds | right.type.kinds) & KIND_NONE))
        return false;
    *result = left.type.kinds & KIND_NONE ? compare_optional(lw, op, left, right)
                                          : compare_optional(lw, op, right, left);
    return true;
}

// Only the user's own methods can make a comparison give anything but a bool.
static bool program_overloads(const Lowerer *lw, CompareOp op, const char *method)
{
    const Map *names = &lw->program->method_names;
    return map_get(names, method) || map_get(names, comparisons[op].reflected);
}

static Value compare_generally(Lowerer *lw, CompareOp op, Value left, Value right,
                               bool as_condition)
{
    const char *method = text_format(lw->arena, "__%s__", comparisons[op].name);
    const Class *cls = type_class(lw->program, left.type);
    Value result;
    bool gives_bool = as_condition || lw->is_typed || !program_overloads(lw, op, method);
    if ((gives_bool || op <= CMP_NOT_EQ) && try_tuple_comparison(lw, op, left, right, &result))
        return result;
    if (cls && (!cls->is_primitive || cls == type_class(lw->program, right.type)) &&
        !right_may_go_first(lw, left, right, comparisons[op].reflected) &&
        try_operator_method(lw, left, method, right, &result))
        return result;
    if (op == CMP_NOT_EQ && cls && !cls->is_primitive && !lw->is_typed &&
        !overrides(lw, left.type, method) && !right_may_go_first(lw, left, right, "__eq__") &&
        !right_may_go_first(lw, left, right, method) &&
        try_operator_method(lw, left, "__eq__", right, &result))
        return (Value){negated_if(lw, true, test_truth(lw, result)), TYPE_BOOL};
    // No comparison tells 2 from 2.0, so the items of containers can stay as they are.
    left = spread(lw, left, REACH_COMPARED);
    right = spread(lw, right, REACH_COMPARED);
    if (gives_bool)
        return raw_result(lw, comparisons[op].test, EXPRS(left.expr, right.expr), TYPE_BOOL);
    const char *name = text_format(lw->arena, "op_%s", comparisons[op].name);
    return raw_result(lw, name, EXPRS(left.expr, right.expr), TYPE_ANY);
}

static Value reject_none_operand(Lowerer *lw, CompareOp op, Value value, Type left, Type right)
{
    if (!(value.type.kinds & KIND_NONE) || lw->is_typed)
        return without_none(lw, value);
    Branch branch = branch_begin(lw, test_none(lw, value));
    const char *message = text_format(
        lw->arena, "'%s' not supported between instances of '%s' and '%s'", comparisons[op].symbol,
        type_name(lw->program, left), type_name(lw->program, right));
    raise_builtin(lw, "TypeError", ARGUMENTS(str_value(lw, message)));
    branch_end(lw, &branch);
    return without_none(lw, value);
}

static Value compare_by_kind(Lowerer *lw, CompareOp op, Value left, Value right)
{
    Split split;
    Value *mixed = is_text_or_number(lw, left) ? &left : &right;
    *mixed = split_begin(lw, &split, *mixed);
    *mixed = split_else(lw, &split, apply_compare(lw, op, left, right, true));
    return split_end(lw, &split, apply_compare(lw, op, left, right, true));
}

static bool is_tuple_or_none(Type type)
{
    return (type_kinds(type) & ~(unsigned)KIND_NONE) == KIND_OBJECT && type.cls->id == CLASS_TUPLE;
}

Value apply_compare(Lowerer *lw, CompareOp op, Value left, Value right, bool as_condition)
{
    if (lw->is_dead)
        return unreachable(lw);
    if (op == CMP_EQ || op == CMP_NOT_EQ || op == CMP_IS || op == CMP_IS_NOT)
        match_engine_operands(lw, &left, &right);
    if (op == CMP_IS || op == CMP_IS_NOT)
        return (Value){negated_if(lw, op == CMP_IS_NOT, test_identity(lw, left, right)), TYPE_BOOL};
    if (op == CMP_IN || op == CMP_NOT_IN)
        return (Value){negated_if(lw, op == CMP_NOT_IN, test_contains(lw, right, left)), TYPE_BOOL};
    bool are_scalars =
        type_within(left.type, KINDS_SCALAR) && type_within(right.type, KINDS_SCALAR);
    if (are_scalars && is_text_or_number(lw, left) != is_text_or_number(lw, right))
        return compare_by_kind(lw, op, left, right);
    bool are_tuples = is_tuple_or_none(left.type) && is_tuple_or_none(right.type);
    if (op > CMP_NOT_EQ && (are_scalars || are_tuples)) {
        Type other =
            right.type.kinds == KIND_NONE ? TYPE_NONE : type_without(right.type, KIND_NONE);
        left = reject_none_operand(lw, op, left, TYPE_NONE, other);
        right = reject_none_operand(lw, op, right, left.type, TYPE_NONE);
    }
    if (lw->is_dead)
        return unreachable(lw);
    if (is_number(left.type) && is_number(right.type)) {
        left = as_raw_number(lw, left);
        return (Value){compare_numbers(lw, op, left, as_raw_number(lw, right)), TYPE_BOOL};
    }
    Value result;
    if (op <= CMP_NOT_EQ && try_equality(lw, op, left, right, &result))
        return result;
    result = op <= CMP_NOT_EQ ? compare_unlike_objects(lw, op, left, right, as_condition) : GENERAL;
    return result.expr ? result : compare_generally(lw, op, left, right, as_condition);
}

enum { MOST_UNROLLED_ITEMS = 8 };

static bool is_short_display(const Expr *expr)
{
    if ((expr->kind != EXPR_TUPLE && expr->kind != EXPR_LIST && expr->kind != EXPR_SET) ||
        expr->items.count > MOST_UNROLLED_ITEMS || exprs_have_star(expr->items))
        return false;
    // Making a set fails for what cannot be hashed.
    VEC_EACH (i, expr->items) {
        if (expr->kind == EXPR_SET && !expr_is_literal(expr->items.items[i]))
            return false;
    }
    return true;
}

// Of an IntEnum or a StrEnum that has no `__eq__` of its own.
static bool is_keyed_member(Lowerer *lw, Type type)
{
    return type_kinds(type) == KIND_OBJECT && shared_member(lw, type, "__pygml_member__") &&
           shared_member(lw, type, "__pygml_key__");
}

// Whether `==` on the two runs none of the program's code, and covers identity.
static bool are_plainly_comparable(Lowerer *lw, Value a, Value b)
{
    if (type_within(a.type, KINDS_SCALAR) && type_within(b.type, KINDS_SCALAR))
        return !(a.type.kinds & b.type.kinds & KIND_FLOAT) || ir_is_constant(b.expr);
    if (is_keyed_member(lw, a.type) && is_keyed_member(lw, b.type))
        return true;
    return has_plain_equality(lw, a.type) && has_plain_equality(lw, b.type);
}

static IrExpr *test_equal_to_any(Lowerer *lw, Value item, ValueVec candidates)
{
    IrExpr *found = ir_bool(lw->arena, false);
    VEC_EACH (i, candidates) {
        Value equal = apply_compare(lw, CMP_EQ, item, candidates.items[i], true);
        found = hold(lw, ir_or(lw->arena, found, equal.expr));
    }
    return found;
}

// `x in (a, b)` needs no tuple.
static IrExpr *test_among(Lowerer *lw, Value item, Expr *display)
{
    bool is_plain = true;
    ValueVec candidates = lower_all(lw, display->items);
    VEC_EACH (i, candidates)
        is_plain &= are_plainly_comparable(lw, item, candidates.items[i]);
    return is_plain ? test_equal_to_any(lw, item, candidates)
                    : test_contains(lw, make_tuple(lw, candidates), item);
}

IrExpr *test_in_short_tuple(Lowerer *lw, Value tuple, Value item)
{
    bool is_plain = is_fixed_tuple(tuple.type) && tuple.type.count <= MOST_UNROLLED_ITEMS;
    for (int i = 0; is_plain && i < tuple.type.count; i++)
        is_plain = are_plainly_comparable(
            lw, item, (Value){tuple.expr, place_type(lw->program, tuple.type.items[i])});
    if (!is_plain)
        return NULL;
    ValueVec candidates = {0};
    for (int i = 0; i < tuple.type.count; i++) {
        Value candidate = tuple_item(lw, tuple, i);
        VEC_PUSH(lw->arena, candidates, candidate);
    }
    return test_equal_to_any(lw, item, candidates);
}

// `n in range(a, b)` needs no range.
static IrExpr *test_in_range(Lowerer *lw, Value number, const Expr *call)
{
    ValueVec args = lower_all(lw, call->call.args);
    Value start = args.count > 1 ? check_index(lw, args.items[0]) : int_value(lw, 0);
    Value stop = check_index(lw, VEC_LAST(args));
    IrExpr *has_started = compare_numbers(lw, CMP_LT_E, start, number);
    return hold(lw, ir_and(lw->arena, has_started, compare_numbers(lw, CMP_LT, number, stop)));
}

// NULL if the container has to be made.
static IrExpr *test_among_values(Lowerer *lw, Value item, Expr *call)
{
    Value owner = lower_expr(lw, call->call.callee->attribute.value);
    if (is_exact_builtin(lw, owner.type, "dict"))
        return test_truth(lw, call_runtime(lw, "has_value", VALUES(owner, item)));
    return test_contains(lw, call_method(lw, owner, "values", NO_ARGUMENTS), item);
}

static IrExpr *test_member_in_place(Lowerer *lw, Value item, Expr *container)
{
    if (is_view(lw, container) && text_equal(container->call.callee->attribute.name, "values"))
        return test_among_values(lw, item, container);
    if (type_kinds(item.type) == KIND_INT && is_range_call(lw, container, 2))
        return test_in_range(lw, item, container);
    bool is_hashable = container->kind != EXPR_SET || type_within(item.type, KINDS_SCALAR);
    return is_hashable && is_short_display(container) ? test_among(lw, item, container) : NULL;
}

// Only for what can be hashed is one empty container like another.
static Value lower_searched(Lowerer *lw, Value item, Expr *container)
{
    bool is_hashable = type_within(item.type, KINDS_SCALAR);
    return is_hashable && has_empty_fallback(lw, container)
               ? lower_with_empty_fallback(lw, container)
               : lower_looked_into(lw, container);
}

static void add_chain_arms(Lowerer *lw, Choice *choice, const Expr *expr, int index, Value left,
                           bool as_condition)
{
    const Comparison *link = &expr->compare.rest.items[index];
    bool is_last = index == expr->compare.rest.count - 1;
    IrExpr *found =
        is_last && link->op >= CMP_IN ? test_member_in_place(lw, left, link->right) : NULL;
    if (found) {
        choice_add(lw, choice, (Value){negated_if(lw, link->op == CMP_NOT_IN, found), TYPE_BOOL});
        return;
    }
    Value right = is_last && link->op >= CMP_IN ? lower_searched(lw, left, link->right)
                                                : lower_expr(lw, link->right);
    Value result = apply_compare(lw, link->op, left, right, as_condition);
    if (as_condition)
        result = (Value){test_truth(lw, result), TYPE_BOOL};
    if (is_last) {
        choice_add(lw, choice, result);
        return;
    }
    Branch branch = branch_begin(lw, test_truth(lw, result));
    add_chain_arms(lw, choice, expr, index + 1, right, as_condition);
    branch_else(lw, &branch);
    choice_add(lw, choice, type_kinds(result.type) == KIND_BOOL ? bool_value(lw, false) : result);
    branch_end(lw, &branch);
}

Value lower_compare(Lowerer *lw, Expr *expr, bool as_condition)
{
    const void *node = lw->node;
    Span span = lw->span;
    lw->node = expr;
    lw->span = expr->span;
    Value result;
    if (!lower_key_comparison(lw, expr, as_condition, &result)) {
        Choice choice = {0};
        add_chain_arms(lw, &choice, expr, 0, lower_expr(lw, expr->compare.left), as_condition);
        result = choice_end(lw, &choice);
    }
    lw->node = node;
    lw->span = span;
    return result;
}
