// Dicts and sets whose keys' types are known. The key's code, which core/hashing.py defines, is
// made on the spot, and a look-up is the target's own:
//
//     var _t1 = ds_map_find_value(bag[1], item);
//     if (is_undefined(_t1)) { _py_raise_key_error(item); }
#include "lowering/constructs.h"

enum { DEEPEST_KEY = 3 };

static bool class_overrides(const Class *cls, const char *name)
{
    const Member *member = class_find_member(cls, name, NULL);
    return member && !class_is_object(member->owner);
}

static bool is_custom_key(const Class *cls)
{
    const Member *hash = class_find_member(cls, "__hash__", NULL);
    bool is_unhashable = hash && hash->kind == MEMBER_DATA && hash->value->kind == EXPR_NONE;
    bool has_code = cls->id <= CLASS_TUPLE || class_overrides(cls, "__pygml_key__") ||
                    (cls->is_primitive && text_equal(cls->name, "frozenset"));
    return !is_unhashable && !has_code &&
           (class_overrides(cls, "__eq__") || class_overrides(cls, "__hash__"));
}

ClassVec custom_key_classes(Lowerer *lw)
{
    Program *program = lw->program;
    ClassVec found = {0};
    watch_add(&program->agenda, &program->classes_changed);
    VEC_EACH (i, program->tagged_classes) {
        if (is_custom_key(program->tagged_classes.items[i]))
            VEC_PUSH(lw->arena, found, program->tagged_classes.items[i]);
    }
    return found;
}

bool overrides(Lowerer *lw, Type type, const char *name)
{
    ClassVec classes = possible_classes(lw, type);
    VEC_EACH (i, classes) {
        if (class_overrides(classes.items[i], name))
            return true;
    }
    return false;
}

static bool is_keyed_by_identity(Lowerer *lw, Type type)
{
    return type_kinds(type) == KIND_OBJECT && !type.cls->is_primitive &&
           !overrides(lw, type, "__eq__") && !overrides(lw, type, "__hash__");
}

static bool has_known_code(Lowerer *lw, Type type, int depth)
{
    if (!is_fixed_tuple(type))
        return !type.kinds || type_kinds(type) == KIND_STR || type_kinds(type) == KIND_INT ||
               type_kinds(type) == KIND_BOOL || type_kinds(type) == KIND_CLASS ||
               is_keyed_by_identity(lw, type);
    bool is_known = depth < DEEPEST_KEY;
    for (int i = 0; i < type.count && is_known; i++)
        is_known = has_known_code(lw, place_type(lw->program, type.items[i]), depth + 1);
    return is_known;
}

// Whether no such key can claim to equal one that has another code.
static bool is_plain_key(Lowerer *lw, Type type, int depth)
{
    if (!(type.kinds & (KIND_OBJECT | KIND_FUNCTION | KIND_ANY)))
        return true;
    if (!(type.kinds & KIND_OBJECT) || depth == DEEPEST_KEY)
        return false;
    bool is_plain = type.cls->id == CLASS_TUPLE || is_keyed_by_identity(lw, type);
    for (int i = 0; i < type.count && is_plain; i++)
        is_plain = is_plain_key(lw, place_type(lw->program, type.items[i]), depth + 1);
    return is_plain;
}

bool may_have_custom_keys(Lowerer *lw)
{
    return holds(lw, &lw->lowering->has_dynamic_classes) || custom_key_classes(lw).count;
}

// Codes

static Value text_from_helper(Lowerer *lw, const char *helper, IrExprVec args)
{
    return untag(lw, call_raw(lw, helper, args), TYPE_STR);
}

static Value part_code(Lowerer *lw, Value key);

static Value append_tuple_code(Lowerer *lw, Value code, Value tuple)
{
    for (int i = 0; i < tuple.type.count; i++) {
        code = join_text(lw, code, str_value(lw, i ? "," : ""));
        code = join_text(lw, code, part_code(lw, tuple_item(lw, tuple, i)));
    }
    return code;
}

static Value part_code(Lowerer *lw, Value key)
{
    if (lw->is_dead)
        return unreachable(lw);
    if (is_fixed_tuple(key.type))
        return join_text(lw, append_tuple_code(lw, str_value(lw, "("), key), str_value(lw, ")"));
    if (is_raw_number(key))
        return text_of_value(lw, as_raw_number(lw, key), 's');
    if (type_kinds(key.type) == KIND_CLASS)
        return text_from_helper(lw, "class_code", EXPRS(key.expr));
    return text_from_helper(lw, type_kinds(key.type) == KIND_STR ? "text_code" : "identity_code",
                            EXPRS(key.expr));
}

static bool is_pair_of_ints(Lowerer *lw, Type type)
{
    return is_fixed_tuple(type) && type.count == 2 &&
           type_within(place_type(lw->program, type.items[0]), KIND_INT | KIND_BOOL) &&
           type_within(place_type(lw->program, type.items[1]), KIND_INT | KIND_BOOL);
}

static IrExpr *key_code(Lowerer *lw, Value key)
{
    if (type_kinds(key.type) == KIND_STR)
        return join_text(lw, str_value(lw, lw->is_classic ? "" : "_"), key).expr;
    if (is_raw_number(key))
        return call_raw(lw, "int_key_code", EXPRS(as_raw_number(lw, key).expr));
    if (is_pair_of_ints(lw, key.type)) {
        IrExpr *x = as_raw_number(lw, tuple_item(lw, key, 0)).expr;
        return call_raw(lw, "pair_key_code",
                        EXPRS(x, as_raw_number(lw, tuple_item(lw, key, 1)).expr));
    }
    Value part = is_fixed_tuple(key.type) ? append_tuple_code(lw, str_value(lw, "("), key)
                                          : part_code(lw, key);
    return call_raw(lw, "marked_code", EXPRS(part.expr));
}

// The code of the second argument as a key of the first, or NULL if only the runtime can tell.
static IrExpr *known_code(Lowerer *lw, Arguments args)
{
    Type owner = args.values.items[0].type;
    Value key = args.values.items[1];
    if (type_kinds(owner) != KIND_OBJECT || !owner.count)
        return NULL;
    Type held = place_type(lw->program, owner.items[0]);
    bool stands_in =
        type_kinds(key.type) == KIND_OBJECT && shared_member(lw, key.type, "__pygml_key__");
    bool is_like_held = stands_in && held.kinds == key.type.kinds && held.cls == key.type.cls;
    if (!is_like_held && !is_plain_key(lw, held, 0) && may_have_custom_keys(lw))
        return NULL;
    if (stands_in)
        key = call_method(lw, key, "__pygml_key__", NO_ARGUMENTS);
    if (lw->is_dead)
        return key.expr;
    return has_known_code(lw, key.type, 0) ? key_code(lw, key) : NULL;
}

Value short_key_code(Lowerer *lw, Arguments args)
{
    IrExpr *code = known_code(lw, args);
    return code ? untag(lw, code, TYPE_STR) : GENERAL;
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

// The table gives None for an absent code, so only where None is a value is a second look needed.
static IrExpr *test_absent(Lowerer *lw, Value dict, IrExpr *code, IrExpr *found)
{
    // The second argument tells the range analysis that None can only mean absence.
    if (!(place_type(lw->program, dict.type.items[1]).kinds & (KIND_NONE | KIND_ANY)))
        return hold(lw, ir_template(lw->arena, "is_undefined($0)", EFFECT_NONE,
                                    EXPRS(found, ir_bool(lw->arena, true))));
    IrExpr *is_none = test_none(lw, (Value){found, TYPE_ANY});
    return hold(lw, ir_and(lw->arena, is_none, ir_not(lw->arena, test_present(lw, dict, code))));
}

static Value found_or(Lowerer *lw, Value dict, IrExpr *code, Value otherwise)
{
    Place *place = dict.type.items[1];
    IrExpr *found = call_raw(lw, "keyed_get", EXPRS(dict.expr, code));
    Type type = place_type(lw->program, place);
    bool needs_no_conversion = type_kinds(type) == type_kinds(otherwise.type) &&
                               (type_kinds(type) == KIND_INT || type_kinds(type) == KIND_STR);
    if (needs_no_conversion && !lw->is_classic) {
        IrExprVec args = EXPRS(found, otherwise.expr);
        return held_value(lw, ir_template(lw->arena, "($0 ?? $1)", EFFECT_NONE, args),
                          type_join(lw->program, type, otherwise.type));
    }
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, test_absent(lw, dict, code, found));
    if (needs_no_conversion) {
        add_assign(lw, found, otherwise.expr);
        branch_end(lw, &branch);
        return (Value){found, type_join(lw->program, type, otherwise.type)};
    }
    choice_add(lw, &choice, otherwise);
    branch_else(lw, &branch);
    choice_add(lw, &choice, place_load(lw, place, found));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

Value short_get(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    IrExpr *code = known_code(lw, args);
    if (!code)
        return GENERAL;
    return found_or(lw, values[0], code, args.values.count > 2 ? values[2] : none_value(lw));
}

Value short_get_item(Lowerer *lw, Arguments args)
{
    Value dict = args.values.items[0];
    Value key = args.values.items[1];
    bool gives_zero = is_counter(dict.type) && !holds(lw, &lw->lowering->has_dynamic_classes);
    IrExpr *code =
        gives_zero || is_exact_builtin(lw, dict.type, "dict") ? known_code(lw, args) : NULL;
    if (!code)
        return GENERAL;
    if (gives_zero)
        return found_or(lw, dict, code, int_value(lw, 0));
    IrExpr *found = call_raw(lw, "keyed_get", EXPRS(dict.expr, code));
    Branch branch = branch_begin(lw, test_absent(lw, dict, code, found));
    call_runtime(lw, "raise_key_error", VALUES(key));
    branch_end(lw, &branch);
    return place_load(lw, dict.type.items[1], found);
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
