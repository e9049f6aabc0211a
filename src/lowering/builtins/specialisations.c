// Built-ins that do better, or keep more of the types, once their arguments' types are known.
#include "lowering/constructs.h"

#include <math.h>

// Each returns GENERAL to leave the call to the built-in itself.
typedef Value (*Specialisation)(Lowerer *lw, Arguments args);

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
    if (has_own_measure(lw, value.type, "__len__"))
        return call_length_method(lw, value);
    return untag(lw, call_raw(lw, "length_of", EXPRS(spread(lw, value, REACH_COMPARED).expr)),
                 TYPE_INT);
}

// `hash((self.x, self.y))`, by the steps of a tuple's own `__hash__`.
static Value of_hash(Lowerer *lw, Arguments args)
{
    Value tuple = args.values.items[0];
    bool holds_ints = is_fixed_tuple(tuple.type);
    for (int i = 0; holds_ints && i < tuple.type.count; i++)
        holds_ints = type_kinds(place_type(lw->program, tuple.type.items[i])) == KIND_INT;
    if (!holds_ints)
        return GENERAL;
    Value hash = int_value(lw, tuple.type.count);
    for (int i = 0; i < tuple.type.count; i++) {
        Value part = call_runtime(lw, "int_hash", VALUES(tuple_item(lw, tuple, i)));
        hash = call_runtime(lw, "combine_hashes", VALUES(hash, part));
    }
    return call_runtime(lw, "int_hash", VALUES(hash));
}

// So that a number that may be None is not lost to the general version.
static Value first_as_number(Lowerer *lw, Arguments args, const char *complaint)
{
    Value *value = &args.values.items[0];
    *value = reject_none_number(lw, *value, complaint);
    return *value;
}

static Value of_abs(Lowerer *lw, Arguments args)
{
    Value value = first_as_number(lw, args, "bad operand type for abs(): 'NoneType'");
    if (is_raw_number(value)) {
        value = as_raw_number(lw, value);
        return pure_value(lw, "abs($0)", EXPRS(value.expr), TYPE_OF(type_kinds(value.type)));
    }
    if (type_within(value.type, KINDS_NUMBER))
        return untag(lw, call_raw(lw, "abs", EXPRS(value.expr)), value.type);
    return has_method(lw, value, "__abs__") ? call_method(lw, value, "__abs__", NO_ARGUMENTS)
                                            : GENERAL;
}

static Value of_int(Lowerer *lw, Arguments args)
{
    Value value = first_as_number(lw, args,
                                  "int() argument must be a string, a bytes-like object or a "
                                  "real number, not 'NoneType'");
    if (type_kinds(value.type) == KIND_STR)
        return call_runtime(lw, "text_to_int", args.values);
    if (!type_within(value.type, KINDS_NUMBER | KIND_BOOL))
        return GENERAL;
    return rounded_number(lw, as_raw_number(lw, value), "float_to_int");
}

static bool is_text(Value value, const char *text)
{
    return value.expr->kind == IR_STRING && str_equal(value.expr->text, str_from(text));
}

static Value of_float(Lowerer *lw, Arguments args)
{
    Value value = first_as_number(
        lw, args, "float() argument must be a string or a real number, not 'NoneType'");
    if (is_text(value, "inf") || is_text(value, "-inf"))
        return (Value){ir_number(lw->arena, is_text(value, "inf") ? INFINITY : -INFINITY),
                       TYPE_FLOAT};
    if (type_kinds(value.type) == KIND_STR)
        return call_runtime(lw, "text_to_float", args.values);
    return type_within(value.type, KINDS_NUMBER | KIND_BOOL) ? number_as_float(lw, value) : GENERAL;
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

// `type` as a whole would hand out the class of any value, and so make every class dynamic.
static Value of_new_type(Lowerer *lw, Arguments args)
{
    const Value *parts = args.values.items;
    return call_runtime(lw, "create_class", VALUES(parts[0], parts[1], parts[2], make_dict(lw)));
}

static Value of_round(Lowerer *lw, Arguments args)
{
    Value value = first_as_number(lw, args, "type NoneType doesn't define __round__ method");
    if (!type_within(value.type, KINDS_NUMBER | KIND_BOOL))
        return GENERAL;
    if (args.values.count == 1)
        return type_kinds(value.type) == KIND_INT ? value
                                                  : call_runtime(lw, "float_round", args.values);
    if (type_kinds(args.values.items[1].type) != KIND_INT)
        return GENERAL;
    if (!(value.type.kinds & KIND_FLOAT))
        return call_runtime(lw, "round_int", args.values);
    Value places = args.values.items[1];
    Value scale = scale_of_places(lw, places);
    if (type_kinds(value.type) == KIND_FLOAT)
        return scale.expr ? call_runtime(lw, "round_to_scale", VALUES(value, places, scale))
                          : call_runtime(lw, "round_float", args.values);
    if (value.type.kinds & KIND_BOOL)
        return GENERAL;
    Choice choice = {.keeps_kinds = true};
    Value number = as_raw_number(lw, value);
    IrExpr *is_int = is_raw_number(value) ? call_raw(lw, "is_whole", EXPRS(value.expr))
                                          : call_raw(lw, "is_int", EXPRS(value.expr));
    Branch branch = branch_begin(lw, is_int);
    choice_add(
        lw, &choice,
        call_runtime(lw, "round_int", VALUES({number.expr, TYPE_INT}, args.values.items[1])));
    branch_else(lw, &branch);
    choice_add(lw, &choice, call_runtime(lw, "round_float", VALUES(number, args.values.items[1])));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static Value of_divmod(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    bool are_ints =
        type_kinds(values[0].type) == KIND_INT && type_kinds(values[1].type) == KIND_INT;
    bool has_float =
        type_kinds(values[0].type) == KIND_FLOAT || type_kinds(values[1].type) == KIND_FLOAT;
    if (has_float && type_within(values[0].type, KINDS_NUMBER) &&
        type_within(values[1].type, KINDS_NUMBER))
        return call_runtime(lw, "float_divmod", args.values);
    if (!are_ints)
        return GENERAL;
    Value quotient = apply_binary(lw, OP_FLOOR_DIV, values[0], values[1], false);
    return make_tuple(lw, VALUES(quotient, apply_binary(lw, OP_MOD, values[0], values[1], false)));
}

static Value of_pow(Lowerer *lw, Arguments args)
{
    return apply_binary(lw, OP_POW, args.values.items[0], args.values.items[1], false);
}

static Value of_modular_pow(Lowerer *lw, Arguments args)
{
    VEC_EACH (i, args.values) {
        if (type_kinds(args.values.items[i].type) != KIND_INT)
            return GENERAL;
    }
    return call_runtime(lw, "modular_power", args.values);
}

static Value native_extreme(Lowerer *lw, Value best, Value other, bool is_min)
{
    return pure_value(lw, is_min ? "min($0, $1)" : "max($0, $1)", EXPRS(best.expr, other.expr),
                      type_join(lw->program, best.type, other.type));
}

static Value compared_extreme(Lowerer *lw, Value best, Value other, bool is_min, bool keeps_kinds)
{
    Choice choice = {.keeps_kinds = keeps_kinds};
    Branch branch = branch_begin(
        lw, test_truth(lw, apply_compare(lw, is_min ? CMP_LT : CMP_GT, other, best, true)));
    choice_add(lw, &choice, other);
    branch_else(lw, &branch);
    choice_add(lw, &choice, best);
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// GML's functions may treat NaN otherwise, and may choose either of 0.0 and -0.0. The range
// analysis makes the test true where neither can happen.
static Value float_extreme(Lowerer *lw, Value best, Value other, bool is_min)
{
    bool are_floats = type_kinds(best.type) == KIND_FLOAT && type_kinds(other.type) == KIND_FLOAT;
    bool keeps_zero = are_floats && best.expr->kind == IR_NUMBER && best.expr->number == 0 &&
                      !signbit(best.expr->number);
    IrExprVec args = EXPRS(best.expr, other.expr, ir_bool(lw->arena, are_floats && !keeps_zero));
    Choice choice = {0};
    Branch branch = branch_begin(lw, pure_value(lw, "(false)", args, TYPE_BOOL).expr);
    Value plain = native_extreme(lw, best, other, is_min);
    choice_add(lw, &choice, keeps_zero ? apply_binary(lw, OP_ADD, plain, best, false) : plain);
    branch_else(lw, &branch);
    choice_add(lw, &choice, compared_extreme(lw, best, other, is_min, false));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static Value better_of(Lowerer *lw, Value best, Value other, bool is_min, bool keeps_kinds)
{
    if (type_kinds(best.type) == KIND_INT && type_kinds(other.type) == KIND_INT)
        return native_extreme(lw, best, other, is_min);
    bool are_raw = type_form(best.type) == FORM_NUMBER && type_form(other.type) == FORM_NUMBER;
    return are_raw && !keeps_kinds && !lw->is_typed
               ? float_extreme(lw, best, other, is_min)
               : compared_extreme(lw, best, other, is_min, keeps_kinds);
}

static Value extreme(Lowerer *lw, Arguments args, bool is_min)
{
    Value key = none_value(lw);
    Value otherwise = missing_value(lw);
    VEC_EACH (i, args.keywords) {
        const NamedValue *keyword = &args.keywords.items[i];
        if (text_equal(keyword->name, "key"))
            key = keyword->value;
        else if (text_equal(keyword->name, "default") && args.values.count == 1)
            otherwise = keyword->value;
        else
            return GENERAL;
    }
    if (!args.values.count)
        return GENERAL;
    if (args.values.count == 1 || args.keywords.count) {
        Value items = args.values.count == 1 ? args.values.items[0] : make_tuple(lw, args.values);
        return call_runtime(lw, "best_of", VALUES(items, key, bool_value(lw, is_min), otherwise));
    }
    Value best = args.values.items[0];
    for (int i = 1; i < args.values.count && !lw->is_dead; i++)
        best = better_of(lw, best, args.values.items[i], is_min, args.is_shown);
    return best;
}

static Value of_next(Lowerer *lw, Arguments args)
{
    Value iterator = args.values.items[0];
    return knows_types(lw) && type_kinds(iterator.type) == KIND_OBJECT &&
                   has_method(lw, iterator, "__next__")
               ? call_method(lw, iterator, "__next__", NO_ARGUMENTS)
               : GENERAL;
}

static Value of_next_or(Lowerer *lw, Arguments args)
{
    Type type = args.values.items[0].type;
    return type_kinds(type) == KIND_OBJECT &&
                   class_inherits(type.cls, core_class(lw->program, "Stepper"))
               ? call_runtime(lw, "next_or", args.values)
               : GENERAL;
}

static Value of_reversed(Lowerer *lw, Arguments args)
{
    Value items = args.values.items[0];
    return knows_types(lw) && has_method(lw, items, "__reversed__")
               ? call_method(lw, items, "__reversed__", NO_ARGUMENTS)
               : GENERAL;
}

static Value of_iter(Lowerer *lw, Arguments args)
{
    Value items = args.values.items[0];
    bool is_known = has_method(lw, items, "__iter__") &&
                    type_class(lw->program, items.type)->is_primitive && !lw->is_typed;
    return is_known ? call_method(lw, items, "__iter__", NO_ARGUMENTS)
                    : call_runtime(lw, "checked_iterator", args.values);
}

static Value of_zip(Lowerer *lw, Arguments args)
{
    return call_runtime(lw, args.values.count == 2 ? "zip2" : "zip3", args.values);
}

static Value of_map(Lowerer *lw, Arguments args)
{
    Value function = args.values.items[0];
    const Class *cls = function.type.kinds == KIND_CLASS ? function.type.cls : NULL;
    if (cls && cls->id >= CLASS_INT && cls->id <= CLASS_STR)
        function = static_function_value(
            lw, core_function(lw->program, text_format(lw->arena, "%s_of", cls->name)));
    return call_runtime(lw, "map1", VALUES(function, args.values.items[1]));
}

static Value new_keyed(Lowerer *lw, const char *name)
{
    Class *cls = core_class(lw->program, name);
    class_instantiate(lw->program, cls);
    Type type = {.kinds = KIND_OBJECT, .cls = cls, .count = cls->parameter_count};
    type.items = site_places(lw, cls, type.count);
    const char *maker = text_format(lw->arena, "new_%s", name);
    return untag(lw, call_raw(lw, maker, EXPRS(ir_number(lw->arena, cls->id))), type);
}

static Value of_dict(Lowerer *lw, Arguments args)
{
    const Value *source = args.values.count ? args.values.items : NULL;
    if (arguments_are_plain(args, 1) && is_exact_builtin(lw, source->type, "dict"))
        return call_method(lw, *source, "copy", NO_ARGUMENTS);
    if (args.values.count > 1 ||
        (source && !(knows_types(lw) && is_known_dict_source(lw, source->type))))
        return GENERAL;
    bool is_copy = source && is_record_dict(lw, source->type);
    Value dict = is_copy ? call_method(lw, *source, "copy", NO_ARGUMENTS) : new_keyed(lw, "dict");
    if (source && !is_copy)
        short_update(lw, ARGUMENTS(dict, *source));
    VEC_EACH (i, args.keywords)
        subscript_set(lw, dict, (Index){.parts = {str_value(lw, args.keywords.items[i].name)}},
                      args.keywords.items[i].value);
    return dict;
}

static Value of_set(Lowerer *lw, Arguments args)
{
    if (arguments_are_plain(args, 1) && is_exact_builtin(lw, args.values.items[0].type, "set"))
        return call_method(lw, args.values.items[0], "copy", NO_ARGUMENTS);
    if (args.values.count &&
        !(knows_types(lw) && type_within(args.values.items[0].type, KIND_OBJECT | KIND_STR)))
        return GENERAL;
    Value set = new_keyed(lw, "set");
    if (args.values.count)
        short_add_members(lw, ARGUMENTS(set, args.values.items[0]));
    return set;
}

static Value of_list(Lowerer *lw, Arguments args)
{
    return args.values.count ? call_runtime(lw, "list_of", args.values) : make_list(lw, NO_VALUES);
}

static Value of_tuple(Lowerer *lw, Arguments args)
{
    return args.values.count ? call_runtime(lw, "tuple_from", args.values)
                             : make_tuple(lw, NO_VALUES);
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
    if (!lw->is_classic && !is_grid)
        return GENERAL;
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
        {"len", 1, of_len},           {"hash", 1, of_hash},     {"abs", 1, of_abs},
        {"int", 1, of_int},           {"float", 1, of_float},   {"bool", 1, of_bool},
        {"str", 1, of_str},           {"repr", 1, of_repr},     {"format", 2, of_format},
        {"type", 1, of_type},         {"type", 3, of_new_type}, {"round", 1, of_round},
        {"round", 2, of_round},       {"divmod", 2, of_divmod}, {"pow", 2, of_pow},
        {"next", 1, of_next},         {"iter", 1, of_iter},     {"zip", 2, of_zip},
        {"zip", 3, of_zip},           {"next", 2, of_next_or},  {"pow", 3, of_modular_pow},
        {"reversed", 1, of_reversed}, {"map", 2, of_map},       {"set", 0, of_set},
        {"set", 1, of_set},           {"list", 0, of_list},     {"list", 1, of_list},
        {"tuple", 0, of_tuple},       {"tuple", 1, of_tuple},   {"ds_handle", 1, of_ds_handle},
    };
    if (text_equal(name, "min") || text_equal(name, "max"))
        return extreme(lw, args, text_equal(name, "min"));
    if (text_equal(name, "dict"))
        return of_dict(lw, args);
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
