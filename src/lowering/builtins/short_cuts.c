// Methods and runtime functions that need no call, or a lighter one, for arguments of known types.
#include "lowering/constructs.h"

#include <ctype.h>

bool is_exact_builtin(Lowerer *lw, Type type, const char *name)
{
    return type_kinds(type) == KIND_OBJECT && !(type.kinds & KIND_INEXACT) &&
           type.cls == core_class(lw->program, name);
}

bool is_library_dict(Type type, const char *name)
{
    return type_kinds(type) == KIND_OBJECT && type.cls->is_primitive && type.count == 2 &&
           text_equal(type.cls->name, name);
}

static bool is_counter(Type type)
{
    return is_library_dict(type, "Counter");
}

// Only a value of unknown type can be an instance of a dynamic class.
static Value short_unwrap(Lowerer *lw, Arguments args)
{
    Value value = args.values.items[0];
    return value.type.kinds & KIND_ANY || may_pass_for(lw, value.type, CLASS_STR) ? GENERAL : value;
}

static Value known_kind(Lowerer *lw, Type type, unsigned kind)
{
    bool is_open = (type.kinds & (kind | KIND_ANY)) && type_kinds(type) != kind;
    return is_open ? GENERAL : bool_value(lw, type_kinds(type) == kind);
}

static Value short_is_string(Lowerer *lw, Arguments args)
{
    return known_kind(lw, args.values.items[0].type, KIND_STR);
}

static Value short_is_int(Lowerer *lw, Arguments args)
{
    return known_kind(lw, args.values.items[0].type, KIND_INT);
}

// Whether `==` alone may miss that a value is itself: by the user's `__eq__`, or by endless
// recursion into a container that holds itself.
static bool needs_identity_test(Lowerer *lw, Type type)
{
    return (type.kinds & KIND_OBJECT) &&
           (type.count ? !is_plain_data(lw, type) : overrides(lw, type, "__eq__"));
}

static IrExpr *test_comparison(Lowerer *lw, CompareOp op, Value left, Value right)
{
    return test_truth(lw, apply_compare(lw, op, left, right, true));
}

static Value short_same_or_equal(Lowerer *lw, Arguments args)
{
    Value left = args.values.items[0];
    Value right = args.values.items[1];
    unsigned kinds = left.type.kinds | right.type.kinds;
    // Among such values the test for NaN would cost more than the runtime's whole answer.
    bool hides_floats =
        (left.type.kinds & right.type.kinds & KIND_FLOAT) && (kinds & (KIND_STR | KIND_OBJECT));
    if ((kinds & KIND_ANY) || hides_floats)
        return GENERAL;
    if (needs_identity_test(lw, left.type)) {
        IrExpr *found = new_temporary(lw);
        add_assign(lw, found, test_comparison(lw, CMP_IS, left, right));
        Branch branch = branch_begin(lw, ir_not(lw->arena, found));
        add_assign(lw, found, test_comparison(lw, CMP_EQ, left, right));
        branch_end(lw, &branch);
        return (Value){found, TYPE_BOOL};
    }
    IrExpr *equal = test_comparison(lw, CMP_EQ, left, right);
    if (left.type.kinds & right.type.kinds & KIND_FLOAT) {
        IrExpr *left_is_nan = test_comparison(lw, CMP_NOT_EQ, left, left);
        IrExpr *are_nan =
            ir_and(lw->arena, left_is_nan, test_comparison(lw, CMP_NOT_EQ, right, right));
        equal = ir_or(lw->arena, equal, are_nan);
    }
    return held_value(lw, equal, TYPE_BOOL);
}

static bool is_nonempty_literal(Value value)
{
    return value.expr->kind == IR_STRING && value.expr->text.length;
}

static Value short_find(Lowerer *lw, Arguments args)
{
    return is_nonempty_literal(args.values.items[1]) ? call_runtime(lw, "position_of", args.values)
                                                     : GENERAL;
}

// `ord("W")` is how GML names a key, so that is kept.
static Value short_ord(Lowerer *lw, Arguments args)
{
    IrExpr *text = args.values.items[0].expr;
    if (text->kind != IR_STRING || text->text.length != 1)
        return GENERAL;
    unsigned char code = (unsigned char)text->text.bytes[0];
    if (!isupper(code) && !isdigit(code))
        return int_value(lw, code);
    return untag(lw, call_raw(lw, "code_of", EXPRS(text)), TYPE_INT);
}

// `word.startswith(("a", "e"))` needs no tuple.
static Value test_affixes(Lowerer *lw, Arguments args, const char *method)
{
    Value affixes = args.values.items[1];
    bool are_texts = is_fixed_tuple(affixes.type);
    for (int i = 0; are_texts && i < affixes.type.count; i++)
        are_texts = type_kinds(place_type(lw->program, affixes.type.items[i])) == KIND_STR;
    if (!are_texts || type_kinds(args.values.items[0].type) != KIND_STR)
        return GENERAL;
    IrExpr *found = ir_bool(lw->arena, false);
    for (int i = 0; i < affixes.type.count; i++) {
        Value has =
            call_method(lw, args.values.items[0], method, ARGUMENTS(tuple_item(lw, affixes, i)));
        found = hold(lw, ir_or(lw->arena, found, has.expr));
    }
    return (Value){found, TYPE_BOOL};
}

static Value short_starts_with(Lowerer *lw, Arguments args)
{
    return test_affixes(lw, args, "startswith");
}

static Value short_ends_with(Lowerer *lw, Arguments args)
{
    return test_affixes(lw, args, "endswith");
}

static Value short_is_iterable(Lowerer *lw, Arguments args)
{
    Type type = args.values.items[0].type;
    return type_class(lw->program, type) && shared_member(lw, type, "__iter__")
               ? bool_value(lw, true)
               : GENERAL;
}

static bool asks_for_utf8(Arguments args)
{
    const IrExpr *name = VEC_LAST(args.values).expr;
    return args.values.count == 1 ||
           (name->kind == IR_STRING && str_equal(name->text, str_from("utf-8")));
}

static Value short_encode(Lowerer *lw, Arguments args)
{
    return asks_for_utf8(args) ? call_runtime(lw, "utf8_bytes", VALUES(args.values.items[0]))
                               : GENERAL;
}

static Value short_decode(Lowerer *lw, Arguments args)
{
    return asks_for_utf8(args) ? call_runtime(lw, "utf8_text", VALUES(args.values.items[0]))
                               : GENERAL;
}

static Value set_operator(Lowerer *lw, Arguments args, const char *name)
{
    const Value *values = args.values.items;
    return is_exact_builtin(lw, values[1].type, "set")
               ? call_method(lw, values[0], name, ARGUMENTS(values[1]))
               : GENERAL;
}

static Value short_union(Lowerer *lw, Arguments args)
{
    return set_operator(lw, args, "__or__");
}

static Value short_intersection(Lowerer *lw, Arguments args)
{
    return set_operator(lw, args, "__and__");
}

static Value short_difference(Lowerer *lw, Arguments args)
{
    return set_operator(lw, args, "__sub__");
}

static Value call_list_method(Lowerer *lw, const char *name, ValueVec values)
{
    const Member *member = class_find_member(core_class(lw->program, "list"), name, NULL);
    return call_typed(lw, member->function, (Arguments){.values = values});
}

static bool is_none(Value value)
{
    return type_kinds(value.type) == KIND_NONE;
}

static bool has_no_bounds(Arguments slice)
{
    return is_none(slice.values.items[1]) && is_none(slice.values.items[2]);
}

static bool goes_back(Value step)
{
    return type_kinds(step.type) == KIND_INT && step.expr->kind == IR_NUMBER &&
           step.expr->number == -1;
}

// Calls the method with two ints, if the slice has no step.
static Value with_plain_bounds(Lowerer *lw, const char *name, Arguments slice)
{
    const Value *values = slice.values.items;
    Value start = is_none(values[1]) ? int_value(lw, 0) : values[1];
    Value stop = is_none(values[2]) ? int_value(lw, INT32_MAX) : values[2];
    bool is_plain = is_none(values[3]) && type_kinds(start.type) == KIND_INT &&
                    type_kinds(stop.type) == KIND_INT;
    return is_plain ? call_list_method(lw, name, VALUES(values[0], start, stop)) : GENERAL;
}

static Value short_slice(Lowerer *lw, Arguments args)
{
    Value list = args.values.items[0];
    Value step = args.values.items[3];
    if (has_no_bounds(args) && (goes_back(step) || is_none(step)))
        return call_list_method(lw, goes_back(step) ? "_reversed" : "copy", VALUES(list));
    return with_plain_bounds(lw, "_part", args);
}

static Value short_text_slice(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    if (type_kinds(values[0].type) != KIND_STR)
        return GENERAL;
    if (has_no_bounds(args) && goes_back(values[3]))
        return call_runtime(lw, "reversed_text", VALUES(values[0]));
    Value start = is_none(values[1]) ? int_value(lw, 0) : values[1];
    if (!is_none(values[3]) || type_kinds(start.type) != KIND_INT)
        return GENERAL;
    if (is_none(values[2]))
        return call_runtime(lw, "text_after", VALUES(values[0], start));
    return type_kinds(values[2].type) == KIND_INT
               ? call_runtime(lw, "text_between", VALUES(values[0], start, values[2]))
               : GENERAL;
}

static Value short_set_slice(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    return has_no_bounds(args) && is_none(values[3]) && type_is_instance(values[4].type, CLASS_LIST)
               ? call_list_method(lw, "_set_all", VALUES(values[0], values[4]))
               : GENERAL;
}

static Value short_delete_slice(Lowerer *lw, Arguments args)
{
    return with_plain_bounds(lw, "_delete_part", args);
}

static Value short_pop(Lowerer *lw, Arguments args)
{
    Value list = args.values.items[0];
    if (lw->is_classic || !type_is_instance(list.type, CLASS_LIST) ||
        (place_type(lw->program, list.type.items[0]).kinds & (KIND_NONE | KIND_ANY)))
        return call_list_method(lw, "_pop_last", args.values);
    IrExpr *item = call_raw(lw, "modern_list_pop", EXPRS(list.expr));
    Branch branch = branch_begin(lw, test_none(lw, (Value){item, TYPE_ANY}));
    raise_builtin(lw, "IndexError", ARGUMENTS(str_value(lw, "pop from empty list")));
    branch_end(lw, &branch);
    return place_load(lw, list.type.items[0], item);
}

static Value short_discard_all(Lowerer *lw, Arguments args)
{
    const Value *values = args.values.items;
    return is_exact_builtin(lw, values[0].type, "set") && type_kinds(values[1].type) == KIND_OBJECT
               ? call_runtime(lw, "discard_members", args.values)
               : GENERAL;
}

static Value short_merge_in_place(Lowerer *lw, Arguments args)
{
    return short_update(lw, args).expr ? args.values.items[0] : GENERAL;
}

static Value update_by_keywords(Lowerer *lw, Arguments args)
{
    Value dict = args.values.items[0];
    if (!is_exact_builtin(lw, dict.type, "dict"))
        return GENERAL;
    VEC_EACH (i, args.keywords)
        subscript_set(lw, dict, (Index){.parts = {str_value(lw, args.keywords.items[i].name)}},
                      args.keywords.items[i].value);
    return none_value(lw);
}

static bool counts_in_ints(Lowerer *lw, Type type)
{
    if (!is_exact_builtin(lw, type, "dict") && !is_counter(type))
        return false;
    return !(type_kinds(place_type(lw->program, type.items[1])) & ~(unsigned)KIND_INT);
}

static Value add_to_counter(Lowerer *lw, Arguments args, int sign)
{
    const Value *values = args.values.items;
    bool lists_keys =
        type_is_sequence(values[1].type) || is_exact_builtin(lw, values[1].type, "set");
    if (!is_counter(values[0].type) || !counts_in_ints(lw, values[0].type) ||
        !(lists_keys || counts_in_ints(lw, values[1].type)))
        return GENERAL;
    const char *name = lists_keys ? "_count_keys" : "_add_ints";
    return call_typed(lw, class_find_member(values[0].type.cls, name, NULL)->function,
                      ARGUMENTS(values[0], values[1], int_value(lw, sign)));
}

static Value short_count_up(Lowerer *lw, Arguments args)
{
    return add_to_counter(lw, args, 1);
}

static Value short_count_down(Lowerer *lw, Arguments args)
{
    return add_to_counter(lw, args, -1);
}

// The method takes two counters of ints, and a sign unless that is 0.
static Value on_counters(Lowerer *lw, const char *name, Value left, Value right, int sign)
{
    if (!is_counter(left.type) || !is_counter(right.type) || !counts_in_ints(lw, left.type) ||
        !counts_in_ints(lw, right.type) || may_be_subclassed(lw, left.type.cls))
        return GENERAL;
    Arguments args = ARGUMENTS(left, right, int_value(lw, sign));
    args.values.count -= !sign;
    return call_typed(lw, class_find_member(left.type.cls, name, NULL)->function, args);
}

// GENERAL also for a method that is no operator.
static Value short_counter_operator(Lowerer *lw, const char *method, Value self, Value other)
{
    bool adds = text_ends_with(method, "add__");
    if (adds || text_ends_with(method, "sub__"))
        return on_counters(lw, method[2] == 'i' ? "_add_ints_in_place" : "_sum_of_ints", self,
                           other, adds ? 1 : -1);
    if (text_equal(method, "__le__"))
        return on_counters(lw, "_has_no_more_ints", self, other, 0);
    return text_equal(method, "__ge__") ? on_counters(lw, "_has_no_more_ints", other, self, 0)
                                        : GENERAL;
}

static Value short_fill_template(Lowerer *lw, Arguments args)
{
    return format_by_percent(lw, args.values.items[0], args.values.items[1]);
}

Value short_cut(Lowerer *lw, Function *function, Arguments args)
{
    static const struct {
        const char *name;
        int least;
        int most;
        Value (*lower)(Lowerer *, Arguments);
    } table[] = {
        {"unwrap", 1, 1, short_unwrap},
        {"is_bare_string", 1, 1, short_is_string},
        {"is_int", 1, 1, short_is_int},
        {"is_same_or_equal", 2, 2, short_same_or_equal},
        {"is_iterable", 1, 1, short_is_iterable},
        {"builtin_ord", 1, 1, short_ord},
        {"Str.find", 2, 2, short_find},
        {"Str._slice", 4, 4, short_text_slice},
        {"floor", 1, 1, short_floor},
        {"ceil", 1, 1, short_ceil},
        {"trunc", 1, 1, short_trunc},
        {"gcd", 2, 2, short_gcd},
        {"hypot", 2, 2, short_hypot},
        {"dist", 2, 2, short_dist},
        {"Str.startswith", 2, 2, short_starts_with},
        {"Str.endswith", 2, 2, short_ends_with},
        {"Str.encode", 1, 2, short_encode},
        {"ByteString.decode", 1, 2, short_decode},
        {"List._slice", 4, 4, short_slice},
        {"List._set_slice", 5, 5, short_set_slice},
        {"List._delete_slice", 4, 4, short_delete_slice},
        {"List.pop", 1, 1, short_pop},
        {"Set.union", 2, 2, short_union},
        {"Set.intersection", 2, 2, short_intersection},
        {"Set.difference", 2, 2, short_difference},
        {"Set.difference_update", 2, 2, short_discard_all},
        {"Str.__mod__", 2, 2, short_fill_template},
        {"item_code", 1, 1, short_item_code},
        {"Keyed._code", 2, 2, short_key_code},
        {"Keyed._remove", 2, 2, short_remove},
        {"Keyed.__len__", 1, 1, short_size},
        {"AnySet._member_code", 2, 2, short_key_code},
        {"AnySet.__contains__", 2, 2, short_contains},
        {"AnySet._add", 2, 2, short_store},
        {"Set.add", 2, 2, short_store},
        {"Set.update", 2, 2, short_add_members},
        {"Dict.__contains__", 2, 2, short_contains},
        {"Dict.__getitem__", 2, 2, short_get_item},
        {"Dict.__setitem__", 3, 3, short_store},
        {"Dict.get", 2, 3, short_get},
        {"Dict.pop", 2, 3, short_record_pop},
        {"Dict.setdefault", 3, 3, short_record_set_default},
        {"Dict.update", 2, 2, short_update},
        {"Dict.__or__", 2, 2, short_record_union},
        {"Dict.__ior__", 2, 2, short_merge_in_place},
        {"defaultdict.__getitem__", 2, 2, short_item_or_default},
        {"deque.__bool__", 1, 1, short_deque_truth},
        {"deque.__len__", 1, 1, short_deque_size},
        {"deque.append", 2, 2, short_deque_append},
        {"deque._item", 2, 2, short_deque_item},
        {"deque.popleft", 1, 1, short_pop_left},
        {"Counter.update", 2, 2, short_count_up},
        {"Counter.subtract", 2, 2, short_count_down},
        {"Dict.fromkeys", 2, 3, short_from_keys},
        {"dict_merge", 2, 2, short_merge},
    };
    const char *name = function->scope->qualified_name;
    if (!knows_types(lw) || function->scope->module->kind == MODULE_USER)
        return GENERAL;
    if (text_equal(name, "Str.format") && args.values.count)
        return format_by_fields(lw, args);
    if (text_starts_with(name, "Counter.__") && arguments_are_plain(args, 2))
        return short_counter_operator(lw, function->def->name, args.values.items[0],
                                      args.values.items[1]);
    if (text_equal(name, "deque_around"))
        return short_new_deque(lw, args, function);
    if (args.keywords.count && args.values.count == 1 && text_equal(name, "Dict.update"))
        return update_by_keywords(lw, args);
    int *row = &instances_of(lw->program, function)->short_cut_row;
    while (*row < COUNT_OF(table) && !text_equal(name, table[*row].name))
        ++*row;
    bool fits = *row < COUNT_OF(table) && !args.keywords.count &&
                args.values.count >= table[*row].least && args.values.count <= table[*row].most;
    return fits ? table[*row].lower(lw, args) : GENERAL;
}
