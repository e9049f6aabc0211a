// `==` and `!=` of objects whose classes differ, or may be None. The runtime's general comparison
// would ask each operand in turn, at hundreds of operations.
#include "lowering/constructs.h"

static bool is_optional_object(Value value)
{
    return type_kinds(value.type) == (KIND_OBJECT | KIND_NONE);
}

static bool is_static_object(Value value)
{
    return type_kinds(value.type) == KIND_OBJECT && !value.type.cls->is_primitive;
}

static Value outcome(Lowerer *lw, CompareOp op, IrExpr *are_equal)
{
    return held_value(lw, op == CMP_EQ ? are_equal : ir_not(lw->arena, are_equal), TYPE_BOOL);
}

static Value compare_by_none(Lowerer *lw, CompareOp op, Value left, Value right, bool as_condition)
{
    Value *optional = is_optional_object(left) ? &left : &right;
    Value whole = *optional;
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, test_none(lw, whole));
    *optional = none_value(lw);
    choice_add(lw, &choice, apply_compare(lw, op, left, right, as_condition));
    branch_else(lw, &branch);
    *optional = without_none(lw, whole);
    choice_add(lw, &choice, apply_compare(lw, op, left, right, as_condition));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// Whether every class that it may have has a dataclass's own `__eq__`, and no `__ne__`.
static bool compares_by_fields(Lowerer *lw, Value value)
{
    if (!is_static_object(value) || overrides(lw, value.type, "__ne__"))
        return false;
    ClassVec classes = possible_classes(lw, value.type);
    VEC_EACH (i, classes) {
        const Member *fields = class_find_member(classes.items[i], "__pygml_equals__", NULL);
        if (!fields || class_find_member(classes.items[i], "__eq__", NULL)->owner != fields->owner)
            return false;
    }
    return classes.count > 0;
}

// Those of two classes decline each other.
static IrExpr *test_equal_fields(Lowerer *lw, Value left, Value right)
{
    IrExpr *id = class_id_of(lw, left);
    IrExpr *are_equal = new_temporary(lw);
    add_assign(lw, are_equal, ir_binary(lw->arena, id, "==", class_id_of(lw, right)));
    Branch branch = branch_begin(lw, are_equal);
    Value result = call_method(lw, left, "__pygml_equals__", ARGUMENTS(right));
    add_assign(lw, are_equal, test_truth(lw, result));
    branch_end(lw, &branch);
    return are_equal;
}

// A scalar declines any object, so only the object's own method has a say.
static Value compare_with_scalar(Lowerer *lw, CompareOp op, Value object, Value scalar)
{
    bool negates = op == CMP_NOT_EQ && !overrides(lw, object.type, "__ne__");
    const char *name = op == CMP_EQ || negates ? "__eq__" : "__ne__";
    if (compares_by_fields(lw, object))
        return bool_value(lw, op == CMP_NOT_EQ);
    const Member *member = shared_member(lw, object.type, name);
    if (!member || member->kind != MEMBER_METHOD || member->owner->is_primitive)
        return GENERAL;
    Value result = call_method(lw, object, name, ARGUMENTS(scalar));
    Class *refusal = core_class(lw->program, "NotImplementedType");
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, test_instance(lw, result, refusal));
    choice_add(lw, &choice, bool_value(lw, op == CMP_NOT_EQ));
    branch_else(lw, &branch);
    if ((result.type.kinds & KIND_OBJECT) && result.type.cls == refusal)
        result = narrow_to_kinds(lw, result, KINDS_SCALAR);
    choice_add(lw, &choice, negates ? outcome(lw, op, test_truth(lw, result)) : result);
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

Value compare_unlike_objects(Lowerer *lw, CompareOp op, Value left, Value right, bool as_condition)
{
    if (!knows_types(lw) || ((left.type.kinds | right.type.kinds) & KIND_ANY))
        return GENERAL;
    if (is_optional_object(left) || is_optional_object(right))
        return compare_by_none(lw, op, left, right, as_condition);
    bool is_left_scalar = type_within(left.type, KINDS_SCALAR);
    Value object = is_left_scalar ? right : left;
    Value other = is_left_scalar ? left : right;
    if (is_static_object(object) && type_within(other.type, KINDS_SCALAR))
        return compare_with_scalar(lw, op, object, other);
    if (type_kinds(other.type) == KIND_NONE && type_kinds(object.type) == KIND_OBJECT &&
        !(object.type.kinds & KIND_INEXACT))
        return bool_value(lw, op == CMP_NOT_EQ);
    if (((left.type.kinds | right.type.kinds) & KIND_INEXACT) && compares_by_fields(lw, left) &&
        compares_by_fields(lw, right) && left.type.cls->family == right.type.cls->family)
        return outcome(lw, op, test_equal_fields(lw, left, right));
    // A named tuple is a subclass, so it goes first.
    if (is_fixed_tuple(left.type) && is_static_object(right) &&
        shared_member(lw, right.type, "__pygml_tuple__"))
        return apply_compare(lw, op, right, left, as_condition);
    return GENERAL;
}
