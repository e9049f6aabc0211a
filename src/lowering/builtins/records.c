// Methods of dicts that serve as records. The built-ins take any key, so they would join the types
// under all keys (key_kinds.h). These go by constant keys, or let two records share their places.
#include "lowering/constructs.h"

bool hides_objects(Lowerer *lw, Type dict)
{
    return dict.count == 2 && (dict.kinds & KIND_OBJECT) && dict.cls->id != CLASS_TUPLE &&
           place_peek(lw->program, dict.items[1])->hides_objects;
}

bool is_record_dict(Lowerer *lw, Type type)
{
    if (!is_exact_builtin(lw, type, "dict") || !knows_types(lw))
        return false;
    unsigned kinds = type_kinds(place_seen_type(place_peek(lw->program, type.items[1])));
    return kinds == KIND_ANY || ((kinds & (kinds - 1)) && kinds != KINDS_NUMBER);
}

// The key's code, if the first two arguments are a record and a constant string; else NULL.
static IrExpr *constant_code(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    return values[1].expr->kind == IR_STRING && is_record_dict(lw, values[0].type)
               ? known_key_code(lw, values[0].type, values[1])
               : NULL;
}

Value short_record_pop(Lowerer *lw, Arguments args)
{
    IrExpr *code = constant_code(lw, args);
    if (!code)
        return GENERAL;
    const Value *values = args.values.items;
    bool has_default = args.values.count > 2;
    Value found = has_default ? short_get(lw, args) : short_get_item(lw, args);
    found = narrow_by_key(lw, found, values[0], values[1], has_default ? values[2].type.kinds : 0);
    Branch branch = branch_begin(lw, call_raw(lw, "keyed_has", EXPRS(values[0].expr, code)));
    short_remove(lw, ARGUMENTS(values[0], {code, TYPE_STR}));
    branch_end(lw, &branch);
    return found;
}

Value short_record_set_default(Lowerer *lw, Arguments args)
{
    IrExpr *code = constant_code(lw, args);
    if (!code)
        return GENERAL;
    const Value *values = args.values.items;
    Index key = {.parts = {values[1]}};
    IrExpr *is_present = call_raw(lw, "keyed_has", EXPRS(values[0].expr, code));
    Branch branch = branch_begin(lw, ir_not(lw->arena, is_present));
    subscript_set(lw, values[0], key, values[2]);
    branch_end(lw, &branch);
    return subscript_get(lw, values[0], key);
}

static bool are_records(Lowerer *lw, Arguments args)
{
    Type target = args.values.items[0].type;
    Type source = args.values.items[1].type;
    return is_exact_builtin(lw, target, "dict") && is_exact_builtin(lw, source, "dict") &&
           (is_record_dict(lw, target) || is_record_dict(lw, source)) &&
           place_peek(lw->program, source.items[1])->keys;
}

Value short_record_merge(Lowerer *lw, Arguments args)
{
    if (!are_records(lw, args))
        return GENERAL;
    const Value *values = args.values.items;
    for (int i = 0; i < values[0].type.count; i++)
        place_merge(lw->program, values[0].type.items[i], values[1].type.items[i]);
    place_spread(lw->program, values[0].type.items[0], REACH_COMPARED);
    call_typed_raw(lw, class_find_member(values[0].type.cls, "_merge", NULL)->function,
                   EXPRS(values[0].expr, values[1].expr));
    return none_value(lw);
}

Value short_record_union(Lowerer *lw, Arguments args)
{
    if (!are_records(lw, args))
        return GENERAL;
    Value copy = call_method(lw, args.values.items[0], "copy", NO_ARGUMENTS);
    if (!lw->is_dead)
        short_record_merge(lw, ARGUMENTS(copy, args.values.items[1]));
    return copy;
}

bool try_update_by_display(Lowerer *lw, Value dict, const Expr *display)
{
    bool has_constant_keys = display->kind == EXPR_DICT && is_exact_builtin(lw, dict.type, "dict");
    for (int i = 0; has_constant_keys && i < display->dict.keys.count; i++)
        has_constant_keys =
            display->dict.keys.items[i] && display->dict.keys.items[i]->kind == EXPR_STR;
    if (!has_constant_keys)
        return false;
    ValueVec values = lower_all(lw, display->dict.values);
    VEC_EACH (i, values)
        subscript_set(lw, dict, (Index){.parts = {lower_expr(lw, display->dict.keys.items[i])}},
                      values.items[i]);
    return true;
}
