// Built-ins that do better, or keep more of the types, once their arguments' types are known.
#include "lowering/constructs.h"

// Each returns a value with no expression to leave the call to the built-in itself.
typedef Value (*Specialisation)(Lowerer *lw, Arguments args);

#define GENERAL ((Value){0})

static Value native(Lowerer *lw, const char *text, IrExprVec args, Type type)
{
    return held_value(lw, ir_template(lw->arena, text, EFFECT_NONE, args), type);
}

static bool has_method(Lowerer *lw, Value value, const char *name)
{
    return type_class(lw->program, value.type) && shared_member(lw, value.type, name);
}

static Value of_len(Lowerer *lw, Arguments args)
{
    Value value = args.values.items[0];
    if (type_within(value.type, KIND_OBJECT | KIND_STR | KIND_NONE))
        value = reject_none(lw, value, "object of type 'NoneType' has no len()");
    if (is_fixed_tuple(value.type))
        return int_value(lw, value.type.count);
    if (has_method(lw, value, "__len__") && type_class(lw->program, value.type)->is_primitive)
        return call_method(lw, value, "__len__", NO_ARGUMENTS);
    return untag(lw, call_raw(lw, "length_of", EXPRS(spread(lw, value, REACH_COMPARED).expr)),
                 TYPE_INT);
}

static Value of_abs(Lowerer *lw, Arguments args)
{
    Value value = args.values.items[0];
    if (is_raw_number(value)) {
        value = as_raw_number(lw, value);
        return native(lw, "abs($0)", EXPRS(value.expr), TYPE_OF(type_kinds(value.type)));
    }
    if (type_within(value.type, KINDS_NUMBER))
        return untag(lw, call_raw(lw, "abs", EXPRS(value.expr)), value.type);
    return has_method(lw, value, "__abs__") ? call_method(lw, value, "__abs__", NO_ARGUMENTS)
                                            : GENERAL;
}

static Value of_int(Lowerer *lw, Arguments args)
{
    Value value = args.values.items[0];
    if (!type_within(value.type, KINDS_NUMBER | KIND_BOOL))
        return GENERAL;
    value = as_raw_number(lw, value);
    return type_kinds(value.type) == KIND_INT ? value
                                              : call_runtime(lw, "float_to_int", VALUES(value));
}

static Value of_float(Lowerer *lw, Arguments args)
{
    Value value = args.values.items[0];
    return type_within(value.type, KINDS_NUMBER | KIND_BOOL)
               ? convert(lw, as_raw_number(lw, value), TYPE_FLOAT)
               : GENERAL;
}

static Value of_bool(Lowerer *lw, Arguments args)
{
    return (Value){test_truth(lw, args.values.items[0]), TYPE_BOOL};
}

static Value of_str(Lowerer *lw, Arguments args)
{
    return text_of_value(lw, args.values.items[0], 's');
}

static Value of_repr(Lowerer *lw, Arguments args)
{
    return text_of_value(lw, args.values.items[0], 'r');
}

static Value of_format(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    return type_kinds(values[1].type) == KIND_STR ? format_text(lw, values[0], values[1]) : GENERAL;
}

static Value of_type(Lowerer *lw, Arguments args)
{
    return lw->is_typed ? call_runtime(lw, "type_of", args.values)
                        : type_of_value(lw, args.values.items[0]);
}

static Value of_round(Lowerer *lw, Arguments args)
{
    Value value = args.values.items[0];
    if (!type_within(value.type, KINDS_NUMBER | KIND_BOOL))
        return GENERAL;
    if (args.values.count == 1)
        return type_kinds(value.type) == KIND_INT ? value
                                                  : call_runtime(lw, "float_round", args.values);
    if (type_kinds(args.values.items[1].type) != KIND_INT)
        return GENERAL;
    if (!(value.type.kinds & KIND_FLOAT))
        return call_runtime(lw, "round_int", args.values);
    if (type_kinds(value.type) == KIND_FLOAT)
        return call_runtime(lw, "round_float", args.values);
    return untag(lw,
                 call_raw(lw, "round", EXPRS(to_any(lw, value).expr, args.values.items[1].expr)),
                 TYPE_OF(KINDS_NUMBER | KIND_TAGGED));
}

static Value of_divmod(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    if (type_kinds(values[0].type) != KIND_INT || type_kinds(values[1].type) != KIND_INT)
        return GENERAL;
    Value quotient = apply_binary(lw, OP_FLOOR_DIV, values[0], values[1], false);
    return make_tuple(lw, VALUES(quotient, apply_binary(lw, OP_MOD, values[0], values[1], false)));
}

static Value of_pow(Lowerer *lw, Arguments args)
{
    return apply_binary(lw, OP_POW, args.values.items[0], args.values.items[1], false);
}

static Value better_of(Lowerer *lw, Value best, Value other, bool is_min, bool keeps_kinds)
{
    if (type_kinds(best.type) == KIND_INT && type_kinds(other.type) == KIND_INT)
        return native(lw, is_min ? "min($0, $1)" : "max($0, $1)", EXPRS(best.expr, other.expr),
                      type_join(lw->program, best.type, other.type));
    Choice choice = {.keeps_kinds = keeps_kinds};
    Branch branch = branch_begin(
        lw, test_truth(lw, apply_compare(lw, is_min ? CMP_LT : CMP_GT, other, best, true)));
    choice_add(lw, &choice, other);
    branch_else(lw, &branch);
    choice_add(lw, &choice, best);
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static Value extreme(Lowerer *lw, Arguments args, bool is_min)
{
    bool has_key = args.keywords.count == 1 && text_equal(args.keywords.items[0].name, "key");
    if (!args.values.count || args.keywords.count > has_key)
        return GENERAL;
    if (has_key) {
        Value items = args.values.count == 1 ? args.values.items[0] : make_tuple(lw, args.values);
        return call_runtime(lw, is_min ? "min_by" : "max_by",
                            VALUES(items, args.keywords.items[0].value));
    }
    if (args.values.count == 1)
        return call_runtime(lw, is_min ? "min_of" : "max_of", args.values);
    Value best = args.values.items[0];
    for (int i = 1; i < args.values.count && !lw->is_dead; i++)
        best = better_of(lw, best, args.values.items[i], is_min, args.is_shown);
    return best;
}

static Value of_next(Lowerer *lw, Arguments args)
{
    Value iterator = args.values.items[0];
    bool is_own = type_kinds(iterator.type) == KIND_OBJECT && !iterator.type.cls->is_primitive;
    return is_own && has_method(lw, iterator, "__next__")
               ? call_method(lw, iterator, "__next__", NO_ARGUMENTS)
               : GENERAL;
}

static Value of_iter(Lowerer *lw, Arguments args)
{
    Value items = args.values.items[0];
    bool is_known = has_method(lw, items, "__iter__") &&
                    type_class(lw->program, items.type)->is_primitive && !lw->is_typed;
    return is_known ? call_method(lw, items, "__iter__", NO_ARGUMENTS) : GENERAL;
}

static Value of_zip(Lowerer *lw, Arguments args)
{
    return call_runtime(lw, "zip2", args.values);
}

static Value of_map(Lowerer *lw, Arguments args)
{
    return call_runtime(lw, "map1", args.values);
}

static Value of_empty_dict(Lowerer *lw, Arguments args)
{
    Class *dict = core_class(lw->program, "dict");
    class_instantiate(lw->program, dict);
    Type type = {.kinds = KIND_OBJECT, .cls = dict, .count = 2, .items = site_places(lw, dict, 2)};
    Value result = untag(lw, call_raw(lw, "new_dict", EXPRS(ir_number(lw->arena, dict->id))), type);
    VEC_EACH (i, args.keywords)
        subscript_set(lw, result, (Index){.parts = {str_value(lw, args.keywords.items[i].name)}},
                      args.keywords.items[i].value);
    return result;
}

static Value of_dict(Lowerer *lw, Arguments args)
{
    Value source = args.values.items[0];
    bool is_dict = type_class(lw->program, source.type) == core_class(lw->program, "dict") &&
                   !(source.type.kinds & KIND_INEXACT);
    return is_dict ? call_method(lw, source, "copy", NO_ARGUMENTS) : GENERAL;
}

static Value of_ds_handle(Lowerer *lw, Arguments args)
{
    Value value = args.values.items[0];
    bool is_grid =
        type_kinds(value.type) == KIND_OBJECT && text_equal(value.type.cls->name, "Grid");
    if (!lw->is_classic && !is_grid && !(value.type.kinds & KIND_ANY)) {
        report(lw, "E0404", "on this target only a `Grid` has a ds handle")->help =
            "a list is a GML array already: pass it as it is to the `array_*` functions";
        return unreachable(lw);
    }
    bool has_handle = is_grid || type_is_instance(value.type, CLASS_LIST) ||
                      type_class(lw->program, value.type) == core_class(lw->program, "dict");
    // GameMaker itself stops at a value that has no such slot.
    if (!has_handle && !(value.type.kinds & KIND_ANY))
        return GENERAL;
    for (int i = 0; i < value.type.count; i++)
        place_add(lw->program, value.type.items[i], TYPE_ANY);
    return untag(lw, call_raw(lw, "record_handle", EXPRS(value.expr)), TYPE_INT);
}

static Value find_specialisation(Lowerer *lw, const char *name, Arguments args)
{
    static const struct {
        const char *name;
        int count;
        Specialisation lower;
    } table[] = {
        {"len", 1, of_len},
        {"abs", 1, of_abs},
        {"int", 1, of_int},
        {"float", 1, of_float},
        {"bool", 1, of_bool},
        {"str", 1, of_str},
        {"repr", 1, of_repr},
        {"format", 2, of_format},
        {"type", 1, of_type},
        {"round", 1, of_round},
        {"round", 2, of_round},
        {"divmod", 2, of_divmod},
        {"pow", 2, of_pow},
        {"next", 1, of_next},
        {"iter", 1, of_iter},
        {"zip", 2, of_zip},
        {"map", 2, of_map},
        {"dict", 1, of_dict},
        {"ds_handle", 1, of_ds_handle},
    };
    if (text_equal(name, "min") || text_equal(name, "max"))
        return extreme(lw, args, text_equal(name, "min"));
    if (text_equal(name, "dict") && !args.values.count)
        return of_empty_dict(lw, args);
    for (int i = 0; i < COUNT_OF(table); i++) {
        if (arguments_are_plain(args, table[i].count) && text_equal(name, table[i].name))
            return table[i].lower(lw, args);
    }
    return GENERAL;
}

bool specialise_builtin(Lowerer *lw, const char *name, Arguments args, Value *result)
{
    *result = lw->is_dead || args.is_packed ? GENERAL : find_specialisation(lw, name, args);
    return result->expr != NULL;
}
