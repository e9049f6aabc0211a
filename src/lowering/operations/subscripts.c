// `container[index]` and `item in container`.
#include "lowering/constructs.h"

static Value lower_optional(Lowerer *lw, Expr *expr)
{
    return expr ? lower_expr(lw, expr) : none_value(lw);
}

Index lower_index(Lowerer *lw, Value container, Expr *index)
{
    Index lowered = {.is_slice = index->kind == EXPR_SLICE};
    if (lowered.is_slice) {
        lowered.parts[0] = lower_optional(lw, index->slice.lower);
        lowered.parts[1] = lower_optional(lw, index->slice.upper);
        lowered.parts[2] = lower_optional(lw, index->slice.step);
    } else if (index->kind == EXPR_TUPLE && index->items.count == 2 &&
               !exprs_have_star(index->items) && type_kinds(container.type) == KIND_OBJECT &&
               text_equal(container.type.cls->name, "Grid") && container.type.cls->is_primitive) {
        lowered.is_pair = true;
        lowered.parts[0] = lower_expr(lw, index->items.items[0]);
        lowered.parts[1] = lower_expr(lw, index->items.items[1]);
    } else {
        lowered.parts[0] = lower_expr(lw, index);
    }
    return lowered;
}

Value index_value(Lowerer *lw, Index index)
{
    if (!index.is_slice)
        return index.parts[0];
    return construct(lw, core_class(lw->program, "slice"),
                     ARGUMENTS(index.parts[0], index.parts[1], index.parts[2]));
}

// One of the runtime's private short cuts, if the container's class has it.
static bool try_private(Lowerer *lw, Value container, const char *name, Arguments args,
                        Value *result)
{
    const Class *cls = type_class(lw->program, container.type);
    const Member *member =
        cls && cls->is_primitive ? shared_member(lw, container.type, name) : NULL;
    if (member)
        *result = call_typed(lw, member->function, arguments_with_self(lw, container, args));
    return member != NULL;
}

// The program gets hold of a slice only by naming the class, or in a method that takes an index.
static bool may_hold_slices(Lowerer *lw)
{
    const Map *methods = &lw->program->method_names;
    bool takes_indexes = map_get(methods, "__getitem__") || map_get(methods, "__setitem__") ||
                         map_get(methods, "__delitem__") || map_get(methods, "__class_getitem__") ||
                         holds(lw, &lw->lowering->has_dynamic_classes);
    return holds(lw, &lw->lowering->has_slice_objects) ||
           (takes_indexes && holds(lw, named_fact(lw, "sliced", "any class")));
}

// Whether the index can be taken for an int: converting it raises TypeError if it is not one.
static bool is_position(Lowerer *lw, Index index)
{
    Type type = index.parts[0].type;
    if (index.is_slice || index.is_pair)
        return false;
    if (type.kinds & KIND_ANY)
        return lw->is_typed || !may_hold_slices(lw);
    return type_within(type, KINDS_SCALAR) && (type.kinds & (KIND_INT | KIND_BOOL));
}

static Value unchecked_item(Lowerer *lw, Value container, Value index)
{
    IrExpr *position = check_index(lw, index).expr;
    if (type_kinds(container.type) == KIND_STR) {
        IrExpr *from_one =
            apply_binary(lw, OP_ADD, (Value){position, TYPE_INT}, int_value(lw, 1), false).expr;
        return held_value(lw,
                          ir_template(lw->arena, "string_char_at($0, $1)", EFFECT_NONE,
                                      EXPRS(container.expr, from_one)),
                          TYPE_STR);
    }
    const char *getter = container.type.cls->id == CLASS_LIST ? "list_get" : "tuple_get";
    IrExpr *item = call_raw(lw, getter, EXPRS(container.expr, position));
    bool has_one_place = container.type.count == 1;
    return place_load(lw, has_one_place ? container.type.items[0] : lw->program->any_place, item);
}

static Value item_of_fixed_tuple(Lowerer *lw, Value tuple, Value index)
{
    IrExpr *position = check_index(lw, index).expr;
    IrExpr *length = ir_number(lw->arena, tuple.type.count);
    IrExpr *item = new_temporary(lw);
    Branch branch = branch_begin(lw, call_raw(lw, "is_plain_index", EXPRS(position, length)));
    add_assign(lw, item, call_raw(lw, "tuple_field", EXPRS(tuple.expr, position)));
    branch_else(lw, &branch);
    Function *checked = shared_member(lw, tuple.type, "_item")->function;
    add_assign(lw, item, call_typed_raw(lw, checked, EXPRS(tuple.expr, position)));
    branch_end(lw, &branch);
    return load_any_item(lw, tuple.type, item);
}

// Makes an int of a position whose type is not known, with the words that a sequence has for that.
static Index with_int_position(Lowerer *lw, Value container, Index index)
{
    bool is_sequence = type_is_instance(container.type, CLASS_LIST) ||
                       type_is_instance(container.type, CLASS_TUPLE);
    const Member *as_int = is_sequence && type_kinds(index.parts[0].type) == KIND_OBJECT
                               ? shared_member(lw, index.parts[0].type, "__pygml_number__")
                               : NULL;
    if (as_int && !index.is_slice && !index.is_pair)
        index.parts[0] = call_method(lw, index.parts[0], "__index__", NO_ARGUMENTS);
    if (is_sequence && !lw->scope->module->is_typed && is_position(lw, index) &&
        !type_within(index.parts[0].type, KINDS_NUMBER | KIND_BOOL))
        index.parts[0] = call_runtime(
            lw, "subscript_index", VALUES(index.parts[0], str_value(lw, container.type.cls->name)));
    return index;
}

static Value subscript_generally(Lowerer *lw, const char *method, Value container, Index index,
                                 const Value *stored)
{
    if (index.is_slice && !lw->is_typed && !type_is_sequence(container.type))
        establish(lw, named_fact(lw, "sliced", "any class"));
    Value key = index_value(lw, index);
    const char *special = text_format(lw->arena, "__%s__", method);
    Arguments args = stored ? ARGUMENTS(key, *stored) : ARGUMENTS(key);
    if (type_class(lw->program, container.type) && shared_member(lw, container.type, special))
        return call_method(lw, container, special, args);
    IrExprVec exprs = {0};
    args = arguments_with_self(lw, container, args);
    VEC_EACH (i, args.values) {
        IrExpr *expr = to_any(lw, args.values.items[i]).expr;
        VEC_PUSH(lw->arena, exprs, expr);
    }
    return raw_result(lw, text_format(lw->arena, "op_%s", method), exprs, TYPE_ANY);
}

Value narrow_by_key(Lowerer *lw, Value found, Value container, Value key, unsigned other_kinds)
{
    unsigned kinds = type_kinds(found.type);
    bool is_mixed = kinds == KIND_ANY || (kinds & (kinds - 1));
    if (!is_mixed || key.expr->kind != IR_STRING || !is_exact_builtin(lw, container.type, "dict"))
        return found;
    return narrow_under(lw, found, container.type.items[1], key.expr->text, other_kinds);
}

Value subscript_get(Lowerer *lw, Value container, Index index)
{
    container = reject_none(lw, container, "'NoneType' object is not subscriptable");
    index = with_int_position(lw, container, index);
    if (lw->is_dead)
        return unreachable(lw);
    Value key = index.parts[0];
    Value result;
    if (key.expr->kind == IR_NUMBER && type_kinds(container.type) == KIND_OBJECT &&
        shared_member(lw, container.type, "__pygml_indexed__"))
        container = call_method(lw, container, "__pygml_tuple__", NO_ARGUMENTS);
    if (is_fixed_tuple(container.type) && is_position(lw, index) && key.expr->kind == IR_NUMBER) {
        double at = key.expr->number + (key.expr->number < 0 ? container.type.count : 0);
        if (at >= 0 && at < container.type.count)
            return tuple_item(lw, container, (int)at);
    }
    if (lw->scope->module->is_typed && type_is_sequence(container.type) && is_position(lw, index) &&
        !(key.expr->kind == IR_NUMBER && key.expr->number < 0))
        return unchecked_item(lw, container, key);
    if (is_fixed_tuple(container.type) && container.type.count && is_position(lw, index))
        return item_of_fixed_tuple(lw, container, key);
    if (index.is_pair &&
        try_private(lw, container, "_get", ARGUMENTS(key, index.parts[1]), &result))
        return result;
    if (index.is_slice && try_private(lw, container, "_slice",
                                      ARGUMENTS(key, index.parts[1], index.parts[2]), &result))
        return result;
    if (lw->is_classic && type_is_instance(container.type, CLASS_LIST) && is_position(lw, index) &&
        (place_type(lw->program, container.type.items[0]).kinds & KIND_NONE))
        return call_runtime(lw, "optional_item", VALUES(container, key));
    if (is_position(lw, index) && try_private(lw, container, "_item", ARGUMENTS(key), &result))
        return result;
    result = subscript_generally(lw, "getitem", container, index, NULL);
    return index.is_slice ? result : narrow_by_key(lw, result, container, key, 0);
}

void subscript_set(Lowerer *lw, Value container, Index index, Value value)
{
    container = reject_none(lw, container, "'NoneType' object does not support item assignment");
    index = with_int_position(lw, container, index);
    if (lw->is_dead)
        return;
    Value key = index.parts[0];
    Value result;
    if (lw->scope->module->is_typed && type_is_instance(container.type, CLASS_LIST) &&
        is_position(lw, index) && !(key.expr->kind == IR_NUMBER && key.expr->number < 0)) {
        IrExpr *position = check_index(lw, key).expr;
        IrExpr *item = place_store(lw, container.type.items[0], value);
        call_raw(lw, "list_set", EXPRS(container.expr, position, item));
        return;
    }
    if (index.is_pair &&
        try_private(lw, container, "_set", ARGUMENTS(key, index.parts[1], value), &result))
        return;
    if (index.is_slice &&
        try_private(lw, container, "_set_slice",
                    ARGUMENTS(key, index.parts[1], index.parts[2], value), &result))
        return;
    if (is_position(lw, index) &&
        try_private(lw, container, "_set_item", ARGUMENTS(key, value), &result))
        return;
    subscript_generally(lw, "setitem", container, index, &value);
}

void subscript_delete(Lowerer *lw, Value container, Index index)
{
    container = reject_none(lw, container, "'NoneType' object does not support item deletion");
    if (index.is_pair)
        index = (Index){.parts = {make_tuple(lw, VALUES(index.parts[0], index.parts[1]))}};
    Value result;
    bool is_list_slice = index.is_slice && type_is_instance(container.type, CLASS_LIST);
    for (int i = 0; i < COUNT_OF(index.parts) && is_list_slice; i++)
        is_list_slice = type_within(index.parts[i].type, KIND_INT | KIND_NONE);
    if (!lw->is_dead && is_list_slice)
        try_private(lw, container, "_delete_slice",
                    ARGUMENTS(index.parts[0], index.parts[1], index.parts[2]), &result);
    else if (!lw->is_dead)
        subscript_generally(lw, "delitem", container, index, NULL);
}

// No source says where `string_pos` finds the empty text.
static IrExpr *test_contains_text(Lowerer *lw, IrExpr *text, IrExpr *part)
{
    Arena *arena = lw->arena;
    IrExpr *is_empty = part->kind == IR_STRING
                           ? ir_bool(arena, !part->text.length)
                           : hold(lw, ir_template(arena, "($0 == \"\")", EFFECT_NONE, EXPRS(part)));
    Choice choice = {0};
    Branch branch = branch_begin(lw, is_empty);
    choice_add(lw, &choice, bool_value(lw, true));
    branch_else(lw, &branch);
    IrExpr *position = ir_template(arena, "string_pos($0, $1)", EFFECT_READS, EXPRS(part, text));
    choice_add(lw, &choice,
               held_value(lw, compare_ints(lw, position, ">", ir_number(arena, 0)), TYPE_BOOL));
    branch_end(lw, &branch);
    return choice_end(lw, &choice).expr;
}

IrExpr *test_contains(Lowerer *lw, Value container, Value item)
{
    container = reject_none(lw, container, "argument of type 'NoneType' is not iterable");
    if (lw->is_dead)
        return ir_bool(lw->arena, false);
    if (type_kinds(container.type) == KIND_STR && type_kinds(item.type) == KIND_STR)
        return test_contains_text(lw, container.expr, item.expr);
    IrExpr *found = test_in_short_tuple(lw, container, item);
    if (found)
        return found;
    if (type_class(lw->program, container.type) &&
        shared_member(lw, container.type, "__contains__"))
        return test_truth(lw, call_method(lw, container, "__contains__", ARGUMENTS(item)));
    container = to_any(lw, container);
    return call_raw(lw, "op_contains", EXPRS(container.expr, to_any(lw, item).expr));
}
