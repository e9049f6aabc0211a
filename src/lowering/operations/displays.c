// Lists, tuples, sets and dicts, written out or by comprehension.
#include "lowering/constructs.h"

#include <math.h>

// A longer tuple is treated as one of unknown length.
enum { LONGEST_FIXED_TUPLE = 15 };

enum { LONGEST_RECORD = 8, MOST_WAITING_VALUES = 30 };

static Type new_container_type(Lowerer *lw, const char *class_name)
{
    Class *cls = core_class(lw->program, class_name);
    Type type = {.kinds = KIND_OBJECT, .cls = cls, .count = 1};
    type.items = site_places(lw, cls, 1);
    return type;
}

// The GML does not use the length that the list is going to have, but the range analysis reads it.
static IrExpr *new_list_storage(Lowerer *lw, TurnCount turns)
{
    IrExprVec length = {(IrExpr *[]){turns.count, turns.source}, turns.source ? 2 : 1, 0};
    return hold(lw, lw->is_classic
                        ? ir_template(lw->arena, "ds_list_create()", EFFECT_WRITES, length)
                        : ir_template(lw->arena, "[]", EFFECT_NONE, length));
}

IrExpr *make_raw_list(Lowerer *lw, IrExprVec items)
{
    if (!lw->is_classic)
        return hold(lw, ir_template(lw->arena, "[$*]", EFFECT_NONE, items));
    IrExpr *handle = new_list_storage(lw, (TurnCount){.count = ir_number(lw->arena, items.count)});
    for (int start = 0; start < items.count; start += MOST_SCRIPT_ARGUMENTS) {
        IrExprVec args = {0};
        VEC_PUSH(lw->arena, args, handle);
        for (int i = start; i < items.count && i < start + MOST_SCRIPT_ARGUMENTS; i++)
            VEC_PUSH(lw->arena, args, items.items[i]);
        add_effect(lw, ir_template(lw->arena, "ds_list_add($0, $*)", EFFECT_WRITES, args));
    }
    return call_raw(lw, "list_wrap", EXPRS(handle));
}

IrExpr *make_raw_tuple(Lowerer *lw, IrExprVec items)
{
    if (items.count <= LONGEST_FIXED_TUPLE)
        return call_raw(lw, "tuple_of", items);
    IrExpr *tuple = call_raw(lw, "blank_tuple", EXPRS(ir_number(lw->arena, items.count)));
    VEC_EACH (i, items)
        call_raw(lw, "tuple_fill", EXPRS(tuple, ir_number(lw->arena, i), items.items[i]));
    return tuple;
}

static IrExprVec store_items(Lowerer *lw, Type type, ValueVec items)
{
    VEC_EACH (i, items)
        place_add(lw->program, type.items[type.count == 1 ? 0 : i], items.items[i].type);
    IrExprVec exprs = {0};
    VEC_EACH (i, items) {
        IrExpr *expr = place_store(lw, type.items[type.count == 1 ? 0 : i], items.items[i]);
        VEC_PUSH(lw->arena, exprs, expr);
    }
    return exprs;
}

Value make_list(Lowerer *lw, ValueVec items)
{
    if (lw->is_dead)
        return unreachable(lw);
    Type type = new_container_type(lw, "list");
    return (Value){make_raw_list(lw, store_items(lw, type, items)), type};
}

FilledContainer make_list_to_fill(Lowerer *lw, TurnCount turns)
{
    if (lw->is_dead || !turns.count)
        return (FilledContainer){.value = make_list(lw, NO_VALUES)};
    IrExpr *list = new_list_storage(lw, turns);
    if (lw->is_classic)
        list = call_raw(lw, "list_wrap", EXPRS(list));
    return (FilledContainer){{list, new_container_type(lw, "list")}, .is_counted = true};
}

bool lower_repeated_item(Lowerer *lw, Expr *expr, Value *result)
{
    const Expr *display = expr->binary.left;
    if (expr->binary.op != OP_MULT || display->kind != EXPR_LIST || display->items.count != 1 ||
        exprs_have_star(display->items))
        return false;
    Value item = lower_expr(lw, display->items.items[0]);
    Value count = lower_expr(lw, expr->binary.right);
    if (lw->is_dead || type_kinds(count.type) != KIND_INT) {
        *result = apply_binary(lw, OP_MULT, make_list(lw, VALUES(item)), count, false);
        return true;
    }
    Type type = new_container_type(lw, "list");
    IrExpr *stored = place_store(lw, type.items[0], item);
    bool is_zero = lw->is_classic && stored->kind == IR_NUMBER && stored->number == 0 &&
                   !signbit(stored->number);
    const char *maker = is_zero ? "repeated_zero" : "repeated_item";
    *result = (Value){call_raw(lw, maker, EXPRS(stored, count.expr)), type};
    return true;
}

Value make_tuple(Lowerer *lw, ValueVec items)
{
    if (lw->is_dead)
        return unreachable(lw);
    Type type = {.kinds = KIND_OBJECT, .cls = core_class(lw->program, "tuple")};
    type.count = items.count > LONGEST_FIXED_TUPLE ? 1 : items.count;
    type.kinds |= items.count > LONGEST_FIXED_TUPLE ? KIND_VARIADIC : 0;
    type.items = site_places(lw, type.cls, type.count);
    return (Value){make_raw_tuple(lw, store_items(lw, type, items)), type};
}

Value make_dict(Lowerer *lw)
{
    return construct(lw, core_class(lw->program, "dict"), NO_ARGUMENTS);
}

static void add_to_list(Lowerer *lw, const char *native, Value list, Value item)
{
    if (!lw->is_dead)
        call_raw(lw, native, EXPRS(list.expr, place_store(lw, list.type.items[0], item)));
}

void list_append(Lowerer *lw, Value list, Value item)
{
    add_to_list(lw, "list_push", list, item);
}

void fill_list(Lowerer *lw, FilledContainer list, Expr *item)
{
    add_to_list(lw, list.is_counted ? "list_fill" : "list_push", list.value, lower_expr(lw, item));
}

Value list_as_tuple(Lowerer *lw, Value list)
{
    if (lw->is_dead)
        return unreachable(lw);
    Type type = list.type;
    type.cls = core_class(lw->program, "tuple");
    type.kinds |= KIND_VARIADIC;
    IrExpr *tuple = call_raw(lw, "list_to_tuple", EXPRS(list.expr));
    free_list(lw, list);
    return (Value){tuple, type};
}

void free_list(Lowerer *lw, Value list)
{
    if (lw->is_classic && !lw->is_dead)
        call_raw(lw, "list_free", EXPRS(list.expr));
}

bool is_fixed_tuple(Type type)
{
    return type_is_instance(type, CLASS_TUPLE) && !(type.kinds & KIND_VARIADIC);
}

Value tuple_item(Lowerer *lw, Value tuple, int index)
{
    if (lw->is_dead)
        return unreachable(lw);
    IrExpr *item = call_raw(lw, "tuple_field", EXPRS(tuple.expr, ir_number(lw->arena, index)));
    return place_load(lw, tuple.type.items[tuple.type.kinds & KIND_VARIADIC ? 0 : index], item);
}

void append_item(Lowerer *lw, Value item, void *list)
{
    list_append(lw, *(Value *)list, item);
}

// A name can be read again, so its type may be looked at first.
static void add_starred(Lowerer *lw, Value list, Expr *items)
{
    Value source =
        items->kind == EXPR_NAME && knows_types(lw) ? lower_expr(lw, items) : none_value(lw);
    if (is_exact_builtin(lw, source.type, "list"))
        call_method(lw, list, "extend", ARGUMENTS(source));
    else
        iterable_each(lw, items, append_item, &list);
}

Value lower_items_to_list(Lowerer *lw, ValueVec leading, ExprVec items)
{
    int plain = 0;
    for (; plain < items.count && items.items[plain]->kind != EXPR_STARRED; plain++) {
        Value value = lower_expr(lw, items.items[plain]);
        VEC_PUSH(lw->arena, leading, value);
    }
    Value list = make_list(lw, leading);
    for (int i = plain; i < items.count; i++) {
        if (items.items[i]->kind == EXPR_STARRED)
            add_starred(lw, list, items.items[i]->operand);
        else
            list_append(lw, list, lower_expr(lw, items.items[i]));
    }
    return list;
}

void add_to_set(Lowerer *lw, Value item, void *set)
{
    call_method(lw, *(Value *)set, "add", ARGUMENTS(item));
}

// CPython evaluates all of a short display before it hashes any key, which may fail or run code.
typedef struct {
    bool is_short;
    bool has_distinct_keys;
    VEC(Arguments) waiting; // each for `add` or `__setitem__`
} Entries;

static void store_waiting(Lowerer *lw, Entries *entries)
{
    VEC_EACH (i, entries->waiting) {
        Arguments args = entries->waiting.items[i];
        Value *values = args.values.items;
        if (store_in_display(lw, args, entries->has_distinct_keys))
            continue;
        if (args.values.count == 2)
            add_to_set(lw, values[1], &values[0]);
        else
            subscript_set(lw, values[0], (Index){.parts = {values[1]}}, values[2]);
    }
    entries->waiting.count = 0;
}

static bool hashes_quietly(Lowerer *lw, Type key)
{
    if (!type_is_instance(key, CLASS_TUPLE))
        return type_within(key, KINDS_SCALAR);
    bool is_quiet = true;
    for (int i = 0; i < key.count; i++)
        is_quiet &= type_within(place_type(lw->program, key.items[i]), KINDS_SCALAR);
    return is_quiet;
}

// The values are the container, the key and, for a dict, what goes under it.
static void add_entry_to(Lowerer *lw, Entries *entries, ValueVec values)
{
    VEC_MOVE_TO(lw->arena, values);
    VEC_PUSH(lw->arena, entries->waiting, (Arguments){.values = values});
    if (!entries->is_short ||
        (entries->waiting.count == 1 && hashes_quietly(lw, values.items[1].type)))
        store_waiting(lw, entries);
}

static Value lower_set(Lowerer *lw, ExprVec items)
{
    Value set = construct(lw, core_class(lw->program, "set"), NO_ARGUMENTS);
    Entries entries = {.is_short = items.count <= MOST_WAITING_VALUES,
                       .has_distinct_keys = items.count == 1};
    VEC_EACH (i, items) {
        if (items.items[i]->kind == EXPR_STARRED) {
            store_waiting(lw, &entries);
            entries.is_short = false;
            iterable_each(lw, items.items[i]->operand, add_to_set, &set);
            continue;
        }
        Value item = lower_expr(lw, items.items[i]);
        add_entry_to(lw, &entries, VALUES(set, item));
    }
    store_waiting(lw, &entries);
    return set;
}

static void set_entry(Lowerer *lw, Value dict, Expr *key, Expr *value)
{
    Index index = {.parts = {lower_expr(lw, key)}};
    subscript_set(lw, dict, index, lower_expr(lw, value));
}

// `{"name": name, "hp": 5}` in a function, which may run often.
static bool is_like_a_record(const Lowerer *lw, ExprVec keys)
{
    bool is_like = lw->instance->function && keys.count <= LONGEST_RECORD;
    for (int i = 0; i < keys.count && is_like; i++) {
        is_like = keys.items[i] && keys.items[i]->kind == EXPR_STR;
        for (int j = 0; j < i && is_like; j++)
            is_like = !str_equal(keys.items[i]->text, keys.items[j]->text);
    }
    return is_like;
}

// The `**base` that opens a display. A record is copied, so that each key keeps its own type.
static Value start_dict_from(Lowerer *lw, Value base)
{
    if (is_record_dict(lw, base.type))
        return call_method(lw, base, "copy", NO_ARGUMENTS);
    Value dict = make_dict(lw);
    call_runtime(lw, "dict_merge", VALUES(dict, base));
    return dict;
}

static Value lower_dict(Lowerer *lw, const Expr *expr)
{
    bool has_base = expr->dict.keys.count && !expr->dict.keys.items[0];
    Value dict =
        has_base ? start_dict_from(lw, lower_expr(lw, expr->dict.values.items[0])) : make_dict(lw);
    Entries entries = {.is_short = 2 * expr->dict.keys.count <= MOST_WAITING_VALUES,
                       .has_distinct_keys =
                           expr->dict.keys.count == 1 || is_like_a_record(lw, expr->dict.keys)};
    for (int i = has_base; i < expr->dict.keys.count; i++) {
        Expr *value = expr->dict.values.items[i];
        if (!expr->dict.keys.items[i]) {
            store_waiting(lw, &entries);
            call_runtime(lw, "dict_merge", VALUES(dict, lower_expr(lw, value)));
            continue;
        }
        Value key = lower_expr(lw, expr->dict.keys.items[i]);
        Value stored = lower_expr(lw, value);
        add_entry_to(lw, &entries, VALUES(dict, key, stored));
    }
    store_waiting(lw, &entries);
    return dict;
}

Value lower_display(Lowerer *lw, Expr *expr)
{
    if (expr->kind == EXPR_DICT)
        return lower_dict(lw, expr);
    if (expr->kind == EXPR_SET)
        return lower_set(lw, expr->items);
    if (expr->kind == EXPR_TUPLE && !exprs_have_star(expr->items))
        return make_tuple(lw, lower_all(lw, expr->items));
    Value list = lower_items_to_list(lw, NO_VALUES, expr->items);
    return expr->kind == EXPR_LIST ? list : list_as_tuple(lw, list);
}

typedef struct {
    Expr *expr;
    FilledContainer result;
} Collector;

static void collect(Lowerer *lw, Value unused, void *context)
{
    (void)unused;
    Collector *collector = context;
    Value *result = &collector->result.value;
    Expr *element = collector->expr->comprehension.element;
    if (collector->expr->kind == EXPR_DICT_COMP)
        set_entry(lw, *result, element, collector->expr->comprehension.value);
    else if (collector->expr->kind == EXPR_SET_COMP)
        add_to_set(lw, lower_expr(lw, element), result);
    else
        fill_list(lw, collector->result, element);
}

// A generator expression that gets here is consumed at once, so a list will do.
Value lower_comprehension(Lowerer *lw, Expr *expr)
{
    Collector collector = {.expr = expr};
    if (expr->kind == EXPR_LIST_COMP && lower_transposition(lw, expr, &collector.result.value))
        return collector.result.value;
    if (expr->kind == EXPR_DICT_COMP || expr->kind == EXPR_SET_COMP) {
        collector.result.value =
            expr->kind == EXPR_DICT_COMP ? make_dict(lw) : lower_set(lw, (ExprVec){0});
        comprehension_each(lw, expr, collect, &collector);
    } else {
        comprehension_fill(lw, expr, &collector.result, collect, &collector);
    }
    return collector.result.value;
}
