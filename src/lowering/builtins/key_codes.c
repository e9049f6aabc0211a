// The codes of keys whose types are known, made on the spot as core/key_codes.py defines them:
//
//     cost[x, y]     becomes     ds_map_find_value(cost[1], (x * 1000000) + y + 0.5)
#include "analysis/game_objects.h"
#include "base/exact_ints.h"
#include "lowering/constructs.h"

enum { DEEPEST_KEY = 3, MOST_DIGITS = 4 };

// These are in core/key_codes.py too.
enum { PART_INT, PART_OBJECT, PART_PAIR, PART_KIND, SHAPE_OF_PAIR = 16 };
static const double SHAPE_UNIT = 1e12;

ClassVec custom_key_classes(Lowerer *lw)
{
    watch_add(&lw->program->agenda, &lw->program->classes_changed);
    return lw->program->custom_keys;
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

static bool has_stand_in(Lowerer *lw, Type type)
{
    return type_kinds(type) == KIND_OBJECT && shared_member(lw, type, "__pygml_key__");
}

// Whether no key that is held can claim to equal one with another code, given that `key` has one.
static bool is_plain_key(Lowerer *lw, Type held, Type key, int depth)
{
    if (!(held.kinds & (KIND_OBJECT | KIND_FUNCTION | KIND_ANY)))
        return true;
    if (!(held.kinds & KIND_OBJECT) || depth == DEEPEST_KEY)
        return false;
    bool is_alike = held.kinds == key.kinds && held.cls == key.cls && held.count == key.count;
    if (is_alike && has_stand_in(lw, key))
        return true;
    bool is_plain = held.cls->id == CLASS_TUPLE || is_keyed_by_identity(lw, held);
    for (int i = 0; i < held.count && is_plain; i++)
        is_plain =
            is_plain_key(lw, place_type(lw->program, held.items[i]),
                         is_alike ? place_type(lw->program, key.items[i]) : TYPE_NEVER, depth + 1);
    return is_plain;
}

bool may_have_custom_keys(Lowerer *lw)
{
    return holds(lw, &lw->lowering->has_dynamic_classes) ||
           holds(lw, &lw->program->has_custom_keys);
}

// Taking a key apart

typedef struct Part Part;
struct Part {
    Value value;  // never an object that something else stands for; nothing for a tuple
    IrExpr *kind; // of a dataclass, or NULL
    VEC(Part) items;
};

static bool is_int_key(Type type)
{
    return type_kinds(type) == KIND_INT || type_kinds(type) == KIND_BOOL;
}

static bool is_variadic_tuple(Type type)
{
    return type_is_instance(type, CLASS_TUPLE) && !is_fixed_tuple(type);
}

// Of ints, strings and None, or of tuples of those, as the state of a board is.
static bool is_plain_state(Lowerer *lw, Type type, int depth)
{
    bool is_plain = type_is_instance(type, CLASS_TUPLE) && depth < DEEPEST_KEY;
    for (int i = 0; is_plain && i < type.count; i++)
        is_plain = is_plain_state(lw, place_type(lw->program, type.items[i]), depth + 1);
    return is_plain || is_int_key(type) || (type_kinds(type) & ~(unsigned)KIND_NONE) == KIND_STR;
}

// A frozen set or a tuple of any length, whose code is text wherever it stands.
static bool is_spelt_out(Lowerer *lw, Type type)
{
    bool is_set = type_kinds(type) == KIND_OBJECT && class_is_core(type.cls, "frozenset");
    if (!(is_set || is_variadic_tuple(type)) || !knows_types(lw))
        return false;
    Type item = place_type(lw->program, type.items[0]);
    return (is_set || !is_int_key(item)) && is_plain_state(lw, item, 1) &&
           !may_have_custom_keys(lw);
}

static bool take_apart(Lowerer *lw, Value key, Part *part, int depth);

static bool add_item(Lowerer *lw, Part *tuple, Value value, int depth)
{
    Part item = {0};
    bool is_known = depth < DEEPEST_KEY && take_apart(lw, value, &item, depth + 1);
    VEC_PUSH(lw->arena, tuple->items, item);
    return is_known;
}

// What a method that the expansion wrote returns, or NULL if the class has none of that name.
static const Expr *written_result(Lowerer *lw, Type type, const char *name)
{
    const Member *member = shared_member(lw, type, name);
    if (!member || !member->function || member->function->def->body.items[0]->kind != STMT_RETURN)
        return NULL;
    return member->function->def->body.items[0]->value;
}

static bool is_own_field(const Expr *expr)
{
    return expr->kind == EXPR_ATTRIBUTE && expr_is_name(expr->attribute.value, "self");
}

// The fields are read here, not by a call, so that the range analysis sees them.
static bool take_stand_in_apart(Lowerer *lw, Value key, Part *part, int depth)
{
    const Expr *kind = written_result(lw, key.type, "__pygml_kind__");
    const Expr *plain = written_result(lw, key.type, "__pygml_key__");
    if (plain && is_own_field(plain))
        return depth < DEEPEST_KEY &&
               take_apart(lw, get_attribute(lw, key, plain->attribute.name), part, depth + 1);
    if (!plain || plain->kind != EXPR_TUPLE)
        return false;
    part->kind = kind ? ir_number(lw->arena, kind->number.value) : NULL;
    VEC_EACH (i, plain->items) {
        const Expr *field = plain->items.items[i];
        if (!is_own_field(field) ||
            !add_item(lw, part, get_attribute(lw, key, field->attribute.name), depth))
            return false;
    }
    return true;
}

// False if only the runtime can tell the code.
static bool take_apart(Lowerer *lw, Value key, Part *part, int depth)
{
    Type type = key.type;
    if (has_stand_in(lw, type))
        return take_stand_in_apart(lw, key, part, depth);
    if (!is_fixed_tuple(type)) {
        part->value = key;
        return is_int_key(type) || type_kinds(type) == KIND_STR || type_kinds(type) == KIND_CLASS ||
               (depth && type_kinds(type) == (KIND_STR | KIND_NONE)) || is_spelt_out(lw, type) ||
               is_keyed_by_identity(lw, type);
    }
    for (int i = 0; i < type.count; i++) {
        if (!add_item(lw, part, tuple_item(lw, key, i), depth))
            return false;
    }
    return true;
}

static bool is_pair_of_ints(const Part *part)
{
    return !part->kind && part->items.count == 2 && is_int_key(part->items.items[0].value.type) &&
           is_int_key(part->items.items[1].value.type);
}

static IrExpr *int_of(Lowerer *lw, const Part *part)
{
    return as_raw_number(lw, part->value).expr;
}

// Codes

static void check_exact_key(Lowerer *lw, Value key)
{
    if (type_kinds(key.type) != KIND_INT)
        return;
    IrExpr *size = pure_value(lw, "abs($0)", EXPRS(key.expr), TYPE_INT).expr;
    Branch branch = branch_begin(lw, compare_ints(lw, size, ">=", ir_number(lw->arena, INT_LIMIT)));
    call_raw(lw, "raise_int_overflow", NO_EXPRS);
    branch_end(lw, &branch);
}

static IrExpr *serial_of(Lowerer *lw, Value object)
{
    bool has_one = has_serial_from_birth(object.type.cls);
    return call_raw(lw, has_one ? "given_serial" : "key_serial", EXPRS(object.expr));
}

static IrExpr *part_code(Lowerer *lw, const Part *part)
{
    Value value = part->value;
    if (!value.expr) {
        IrExpr *code =
            part->kind ? call_raw(lw, "kind_code", EXPRS(part->kind)) : ir_text(lw->arena, "(");
        VEC_EACH (i, part->items) {
            IrExpr *item = part_code(lw, &part->items.items[i]);
            code = call_raw(lw, "joined_code", EXPRS(code, item));
        }
        return call_raw(lw, "closed_code", EXPRS(code));
    }
    if (is_int_key(value.type)) {
        check_exact_key(lw, value);
        return call_raw(lw, "int_part_code", EXPRS(int_of(lw, part)));
    }
    if (type_kinds(value.type) == KIND_OBJECT && value.type.cls->is_primitive)
        return call_runtime(lw, is_variadic_tuple(value.type) ? "items_code" : "members_code",
                            VALUES(value))
            .expr;
    const char *helper = type_kinds(value.type) == KIND_CLASS ? "class_code"
                         : value.type.kinds & KIND_NONE       ? "optional_text_code"
                         : type_kinds(value.type) == KIND_STR ? "text_code"
                                                              : "identity_code";
    return call_raw(lw, helper, EXPRS(value.expr));
}

// 0 if the tuple is not one of those that make a number.
static int shape_of(Lowerer *lw, const Part *tuple)
{
    int shape = tuple->kind ? 4 + PART_KIND : 1;
    int count = tuple->kind != NULL;
    VEC_EACH (i, tuple->items) {
        const Part *item = &tuple->items.items[i];
        bool is_pair = is_pair_of_ints(item);
        bool is_object = is_keyed_by_identity(lw, item->value.type);
        count += 1 + is_pair;
        if (count > MOST_DIGITS || !(is_pair || is_object || is_int_key(item->value.type)))
            return 0;
        shape = 4 * shape + (is_pair ? PART_PAIR : is_object ? PART_OBJECT : PART_INT);
    }
    return count >= 2 ? shape : 0;
}

static void add_digits(Lowerer *lw, IrExprVec *digits, const Part *part)
{
    if (part->kind)
        VEC_PUSH(lw->arena, *digits, part->kind);
    VEC_EACH (i, part->items)
        add_digits(lw, digits, &part->items.items[i]);
    if (part->items.count)
        return;
    IrExpr *digit = is_int_key(part->value.type) ? int_of(lw, part) : serial_of(lw, part->value);
    VEC_PUSH(lw->arena, *digits, digit);
}

static IrExpr *digits_code(Lowerer *lw, const Part *tuple, int shape)
{
    IrExprVec digits = {0};
    add_digits(lw, &digits, tuple);
    if (shape == SHAPE_OF_PAIR)
        return call_raw(lw, "pair_key_code", digits);
    IrExprVec args = {0};
    VEC_PUSH(lw->arena, args, ir_number(lw->arena, shape * SHAPE_UNIT + 0.25));
    if (digits.count == 2)
        VEC_PUSH(lw->arena, args, ir_number(lw->arena, 0));
    VEC_EACH (i, digits)
        VEC_PUSH(lw->arena, args, digits.items[i]);
    return call_raw(lw, digits.count == MOST_DIGITS ? "quad_key_code" : "triple_key_code", args);
}

static IrExpr *code_of_parts(Lowerer *lw, const Part *key)
{
    Value value = key->value;
    if (type_kinds(value.type) == KIND_STR)
        return join_text(lw, str_value(lw, lw->is_classic ? "" : "_"), value).expr;
    if (type_kinds(value.type) == KIND_INT && (value.type.kinds & KIND_SIGNED_ZERO))
        return hold(lw, ir_binary(lw->arena, value.expr, "+", ir_number(lw->arena, 0)));
    if (is_int_key(value.type))
        return int_of(lw, key);
    if (is_keyed_by_identity(lw, value.type))
        return call_raw(lw, "identity_key_code", EXPRS(serial_of(lw, value)));
    int shape = shape_of(lw, key);
    return shape ? digits_code(lw, key, shape)
                 : call_raw(lw, "marked_code", EXPRS(part_code(lw, key)));
}

static IrExpr *code_of_key(Lowerer *lw, Value key)
{
    Part parts = {0};
    bool is_known = take_apart(lw, key, &parts, 0);
    if (lw->is_dead || !key.type.kinds)
        return key.expr;
    return is_known ? code_of_parts(lw, &parts) : NULL;
}

static bool has_known_code(Lowerer *lw, Type type)
{
    bool is_known = type_within(type, KIND_STR | KIND_INT) || is_keyed_by_identity(lw, type);
    if (is_known || !is_fixed_tuple(type))
        return is_known;
    for (int i = 0; i < type.count; i++) {
        unsigned kinds = type_kinds(place_type(lw->program, type.items[i]));
        if (kinds != KIND_INT && kinds != KIND_STR)
            return false;
    }
    return true;
}

static bool frozen_keys_may_change(Lowerer *lw)
{
    return holds(lw, &lw->lowering->initialises_again) ||
           map_get(&lw->program->method_names, "__pygml_changes__");
}

bool has_dear_code(Lowerer *lw, Type type)
{
    if (type_kinds(type) != KIND_OBJECT || is_keyed_by_identity(lw, type))
        return false;
    return has_known_code(lw, type) || (!may_have_custom_keys(lw) && !frozen_keys_may_change(lw));
}

// Of a key that may be None, or may be a str or an int.
static IrExpr *code_by_kind(Lowerer *lw, Value key)
{
    bool is_optional = key.type.kinds & KIND_NONE;
    IrExpr *code = new_temporary(lw);
    Branch branch = branch_begin(lw, is_optional ? test_none(lw, key)
                                                 : call_raw(lw, "is_bare_string", EXPRS(key.expr)));
    add_assign(lw, code,
               is_optional ? call_raw(lw, "none_key_code", NO_EXPRS)
                           : code_of_key(lw, (Value){key.expr, TYPE_STR}));
    branch_else(lw, &branch);
    Value rest = {key.expr, type_without(key.type, is_optional ? KIND_NONE : KIND_STR)};
    bool is_mixed = type_kinds(rest.type) == (KIND_STR | KIND_INT);
    check_exact_key(lw, rest);
    add_assign(lw, code, is_mixed ? code_by_kind(lw, rest) : code_of_key(lw, rest));
    branch_end(lw, &branch);
    return code;
}

static bool is_raw_float(Type type)
{
    return type_kinds(type) == KIND_FLOAT;
}

// As `(x // size, y // size)` is.
static bool is_pair_of_floats(Lowerer *lw, Type type)
{
    return is_fixed_tuple(type) && type.count == 2 &&
           is_raw_float(place_type(lw->program, type.items[0])) &&
           is_raw_float(place_type(lw->program, type.items[1]));
}

// Whether a frozen dataclass or a named tuple has a str among its fields, so that its code is text.
static bool has_text_field(Lowerer *lw, Type type)
{
    const Expr *plain = has_stand_in(lw, type) ? written_result(lw, type, "__pygml_key__") : NULL;
    for (int i = 0; plain && plain->kind == EXPR_TUPLE && i < plain->items.count; i++) {
        const Expr *item = plain->items.items[i];
        Field *field =
            is_own_field(item) ? class_field(lw->program, type.cls, item->attribute.name) : NULL;
        if (field && type_kinds(place_type(lw->program, field->place)) == KIND_STR)
            return !class_is_game_object(type.cls) && !may_have_custom_keys(lw) &&
                   !frozen_keys_may_change(lw);
    }
    return false;
}

// That text is dear and can never change, so the key keeps it.
static IrExpr *kept_code(Lowerer *lw, Value key)
{
    IrExpr *code = new_temporary(lw);
    add_assign(lw, code, call_raw(lw, "kept_code", EXPRS(key.expr)));
    Branch branch =
        branch_begin(lw, ir_not(lw->arena, call_raw(lw, "is_bare_string", EXPRS(code))));
    IrExpr *made = code_of_key(lw, key);
    add_assign(lw, code,
               made ? made : call_raw(lw, "key_code", EXPRS(spread(lw, key, REACH_COMPARED).expr)));
    call_raw(lw, "keep_code", EXPRS(key.expr, code));
    branch_end(lw, &branch);
    return hold(lw, code);
}

static IrExpr *code_of_variadic_tuple(Lowerer *lw, Value key)
{
    Type item = place_type(lw->program, key.type.items[0]);
    if (type_kinds(item) == KIND_INT)
        return call_raw(lw, "int_tuple_key_code", EXPRS(key.expr));
    if (!knows_types(lw) || !is_plain_state(lw, item, 1) || may_have_custom_keys(lw))
        return NULL;
    // Only short tuples of numbers or pairs have a code that is a number.
    int most = item.kinds & KIND_STR      ? -1
               : item.kinds & KIND_OBJECT ? MOST_DIGITS / 2
                                          : MOST_DIGITS;
    IrExpr *code = new_temporary(lw);
    Value size = {call_raw(lw, "tuple_size", EXPRS(key.expr)), TYPE_INT};
    Branch branch =
        branch_begin(lw, most < 0 ? ir_bool(lw->arena, false)
                                  : compare_numbers(lw, CMP_LT_E, size, int_value(lw, most)));
    if (!lw->is_dead)
        add_assign(lw, code, call_raw(lw, "key_code", EXPRS(spread(lw, key, REACH_COMPARED).expr)));
    branch_else(lw, &branch);
    add_assign(
        lw, code,
        call_raw(lw, "marked_code", EXPRS(call_runtime(lw, "items_code", VALUES(key)).expr)));
    branch_end(lw, &branch);
    return hold(lw, code);
}

Value short_item_code(Lowerer *lw, Arguments args)
{
    Value item = args.values.items[0];
    if (is_variadic_tuple(item.type))
        return call_runtime(lw, "items_code", VALUES(item));
    Part part = {0};
    return take_apart(lw, item, &part, 1) && !lw->is_dead ? (Value){part_code(lw, &part), TYPE_STR}
                                                          : GENERAL;
}

IrExpr *known_key_code(Lowerer *lw, Type owner, Value key)
{
    if (type_kinds(owner) != KIND_OBJECT || !owner.count)
        return NULL;
    Type held = place_type(lw->program, owner.items[0]);
    if (!is_plain_key(lw, held, key.type, 0) && may_have_custom_keys(lw))
        return NULL;
    IrExpr *walked = walked_key_code(lw, key);
    if (walked)
        return walked;
    if (is_variadic_tuple(key.type) && !lw->is_dead)
        return code_of_variadic_tuple(lw, key);
    if (!lw->is_dead && has_text_field(lw, key.type))
        return kept_code(lw, key);
    if (is_raw_float(key.type))
        return call_raw(lw, "float_key_code", EXPRS(key.expr));
    if (is_pair_of_floats(lw, key.type)) {
        IrExpr *first = as_raw_number(lw, tuple_item(lw, key, 0)).expr;
        IrExpr *second = as_raw_number(lw, tuple_item(lw, key, 1)).expr;
        return call_raw(lw, "float_pair_key_code", EXPRS(first, second));
    }
    unsigned kinds = type_kinds(key.type);
    bool is_mixed = (kinds & (kinds - 1)) && has_known_code(lw, type_without(key.type, KIND_NONE));
    return is_mixed && !lw->is_dead
               ? call_raw(lw, "code_for_key", EXPRS(code_by_kind(lw, key), key.expr))
               : code_of_key(lw, key);
}

static bool has_own_hash(Lowerer *lw, Type type)
{
    const Member *hash = type_is_static_instance(type) ? shared_member(lw, type, "__hash__") : NULL;
    return hash && hash->kind == MEMBER_METHOD && !hash->owner->is_primitive &&
           !overrides(lw, type, "__pygml_key__");
}

IrExpr *key_code_in(Lowerer *lw, Value owner, Value key)
{
    IrExpr *code = known_key_code(lw, owner.type, key);
    if (code || lw->is_dead || !knows_types(lw) || type_kinds(owner.type) != KIND_OBJECT ||
        !owner.type.count || !has_own_hash(lw, key.type))
        return code;
    Type held = place_type(lw->program, owner.type.items[0]);
    if (held.kinds && !type_is_static_instance(held))
        return NULL;
    // The runtime hashes a key again when it moves to another dict.
    type_spread(lw->program, key.type, REACH_COMPARED);
    return call_runtime(lw, "probe_known_class", VALUES(owner, key)).expr;
}

Value short_key_code(Lowerer *lw, Arguments args)
{
    Value key = args.values.items[1];
    IrExpr *code = key_code_in(lw, args.values.items[0], key);
    if (!code)
        return GENERAL;
    check_exact_key(lw, key);
    return (Value){code, TYPE_OF(KIND_STR | KIND_INT)};
}
