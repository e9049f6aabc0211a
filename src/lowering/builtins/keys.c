// Dicts and sets whose keys' types are known. A look-up is the target's own:
//
//     var _t1 = ds_map_find_value(bag[1], item);
//     if (is_undefined(_t1)) { _py_raise_key_error(item); }
#include "lowering/constructs.h"

#include <math.h>

// An int that has outgrown its range needs no test here, as no such key is ever stored.
static IrExpr *known_code(Lowerer *lw, Arguments args)
{
    return key_code_in(lw, args.values.items[0], args.values.items[1]);
}

// Reading

static IrExpr *test_present(Lowerer *lw, Value owner, IrExpr *code)
{
    return call_raw(lw, "keyed_has", EXPRS(owner.expr, code));
}

Value short_contains(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    IrExpr *code = known_code(lw, args);
    if (!code)
        return GENERAL;
    return (Value){test_present(lw, values[0], code), TYPE_BOOL};
}

static Type values_type(Lowerer *lw, Value dict, const IrExpr *key)
{
    Place *values = dict.type.items[1];
    return key->kind == IR_STRING ? place_seen_type(place_peek(lw->program, values))
                                  : place_type(lw->program, values);
}

static IrExpr *look_up(Lowerer *lw, Value dict, const IrExpr *key, IrExpr *code)
{
    bool gives_scalar = key->kind == IR_STRING &&
                        (values_type(lw, dict, key).kinds & (KIND_OBJECT | KIND_ANY)) &&
                        !(place_kinds_under(lw->program, dict.type.items[1], key->text) &
                          (KINDS_REFERENCE | KIND_ANY));
    IrExpr *found = call_raw(lw, "keyed_get", EXPRS(dict.expr, code));
    if (gives_scalar && !lw->is_dead)
        VEC_LAST(*lw->block)->value->gives_scalar = true;
    return found;
}

// The table gives None for an absent code, so only where None is a value is a second look needed.
static IrExpr *test_absent(Lowerer *lw, Value dict, const IrExpr *key, IrExpr *code, IrExpr *found)
{
    unsigned kinds = values_type(lw, dict, key).kinds;
    if (key->kind == IR_STRING && (kinds & (KIND_NONE | KIND_ANY)))
        kinds = place_kinds_under(lw->program, dict.type.items[1], key->text);
    // The second argument tells the range analysis that None can only mean absence.
    if (!(kinds & (KIND_NONE | KIND_ANY)))
        return hold(lw, ir_template(lw->arena, "is_undefined($0)", EFFECT_NONE,
                                    EXPRS(found, ir_bool(lw->arena, true))));
    IrExpr *is_none = test_none(lw, (Value){found, TYPE_ANY});
    return hold(lw, ir_and(lw->arena, is_none, ir_not(lw->arena, test_present(lw, dict, code))));
}

static Value found_or(Lowerer *lw, Value dict, const IrExpr *key, IrExpr *code, Value otherwise)
{
    IrExpr *found = look_up(lw, dict, key, code);
    Type type = values_type(lw, dict, key);
    bool needs_no_conversion = type_kinds(type) == type_kinds(otherwise.type) &&
                               (type_kinds(type) == KIND_INT || type_kinds(type) == KIND_STR);
    bool are_objects = type_kinds(type) == KIND_OBJECT && type_kinds(otherwise.type) == KIND_OBJECT;
    if ((needs_no_conversion || are_objects) && !lw->is_classic) {
        IrExprVec args = EXPRS(found, otherwise.expr);
        return held_value(lw, ir_template(lw->arena, "($0 ?? $1)", EFFECT_NONE, args),
                          type_join(lw->program, type, otherwise.type));
    }
    if (otherwise.expr->kind == IR_UNDEFINED &&
        (type_kinds(type) == KIND_OBJECT || type_kinds(type) == KIND_STR))
        return (Value){found, type_join(lw->program, type, TYPE_NONE)};
    // An infinity cannot be taken for an int.
    bool is_infinite = otherwise.expr->kind == IR_NUMBER && isinf(otherwise.expr->number);
    Choice choice = {.keeps_kinds = !is_infinite || type_kinds(type) != KIND_INT};
    Branch branch = branch_begin(lw, test_absent(lw, dict, key, code, found));
    if (needs_no_conversion) {
        add_assign(lw, found, otherwise.expr);
        branch_end(lw, &branch);
        return (Value){found, type_join(lw->program, type, otherwise.type)};
    }
    choice_add(lw, &choice, otherwise);
    branch_else(lw, &branch);
    choice_add(lw, &choice, place_load_under(lw, dict.type.items[1], key, found));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

Value short_get(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    IrExpr *code = known_code(lw, args);
    if (!code)
        return GENERAL;
    return found_or(lw, values[0], values[1].expr, code,
                    args.values.count > 2 ? values[2] : none_value(lw));
}

static bool is_exact_library_dict(Lowerer *lw, Type type, const char *name)
{
    return is_library_dict(type, name) && !may_be_subclassed(lw, type.cls);
}

Value short_get_item(Lowerer *lw, Arguments args)
{
    Value dict = args.values.items[0];
    Value key = args.values.items[1];
    bool gives_zero = is_exact_library_dict(lw, dict.type, "Counter");
    bool raises = is_exact_builtin(lw, dict.type, "dict") ||
                  is_exact_library_dict(lw, dict.type, "OrderedDict");
    IrExpr *code = gives_zero || raises ? known_code(lw, args) : NULL;
    if (!code)
        return GENERAL;
    if (gives_zero)
        return found_or(lw, dict, key.expr, code, int_value(lw, 0));
    IrExpr *found = look_up(lw, dict, key.expr, code);
    Branch branch = branch_begin(lw, test_absent(lw, dict, key.expr, code, found));
    call_runtime(lw, "raise_key_error", VALUES(key));
    branch_end(lw, &branch);
    return place_load_under(lw, dict.type.items[1], key.expr, found);
}

// Writing

Value short_add_members(Lowerer *lw, Arguments args)
{
    return type_within(args.values.items[1].type, KIND_OBJECT | KIND_STR)
               ? call_runtime(lw, "add_members", args.values)
               : GENERAL;
}

// What iterating gives, where the type has one place for it.
static bool gives_pairs(Lowerer *lw, Type type)
{
    if (type_kinds(type) != KIND_OBJECT || !type.cls->is_primitive || type.count != 1)
        return false;
    Type item = place_type(lw->program, type.items[0]);
    return !item.kinds || (is_fixed_tuple(item) && item.count == 2);
}

Value short_merge(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    Value merged = short_record_merge(lw, args);
    if (merged.expr)
        return merged;
    return is_exact_builtin(lw, values[0].type, "dict") &&
                   is_exact_builtin(lw, values[1].type, "dict")
               ? call_runtime(lw, "copy_entries", args.values)
               : GENERAL;
}

bool is_known_dict_source(Lowerer *lw, Type type)
{
    return is_exact_builtin(lw, type, "dict") || gives_pairs(lw, type);
}

Value short_update(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    return is_exact_builtin(lw, values[0].type, "dict") && gives_pairs(lw, values[1].type)
               ? call_runtime(lw, "copy_pairs", args.values)
               : short_merge(lw, args);
}

Value short_from_keys(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    Type cls = values[0].type;
    if (cls.kinds != KIND_CLASS || !class_is_core(cls.cls, "dict"))
        return GENERAL;
    return call_runtime(lw, "dict_from_keys",
                        VALUES(values[1], args.values.count > 2 ? values[2] : none_value(lw)));
}

void note_key_held(Lowerer *lw, Value owner, IrExpr *code)
{
    call_raw(lw, "keyed_holds", EXPRS(owner.expr, code));
}
