// `table.setdefault(key, [])`, `for item in table.get(key, ())` and `for item in items or ()`,
// without a new container for each call or one of another class.
#include "lowering/constructs.h"

static bool is_empty_list(const Expr *expr)
{
    return expr->kind == EXPR_LIST && !expr->items.count;
}

static bool is_empty_container(Lowerer *lw, const Expr *expr)
{
    return is_empty_list(expr) || (expr->kind == EXPR_DICT && !expr->dict.keys.count) ||
           is_builtin_call(lw->program, lw->scope, expr, "set", 0);
}

// Whether nobody could tell if it were not made: `[]`, or `{"gold": 0, "items": []}`.
static bool is_blank_container(Lowerer *lw, const Expr *expr)
{
    if (expr->kind != EXPR_DICT && expr->kind != EXPR_LIST)
        return is_empty_container(lw, expr);
    ExprVec values = expr->kind == EXPR_DICT ? expr->dict.values : expr->items;
    VEC_EACH (i, values) {
        const Expr *key = expr->kind == EXPR_DICT ? expr->dict.keys.items[i] : NULL;
        if ((expr->kind == EXPR_DICT && !(key && key->kind == EXPR_STR)) ||
            !(expr_is_literal(values.items[i]) || is_blank_container(lw, values.items[i])))
            return false;
    }
    return true;
}

static Value lower_set_default(Lowerer *lw, Value dict, Value key, Expr *empty)
{
    // Looking a key up again must run none of the program's code.
    if (!is_plain_data(lw, key.type) ||
        !is_plain_data(lw, place_type(lw->program, dict.type.items[0])))
        return call_method(lw, dict, "setdefault", ARGUMENTS(key, lower_expr(lw, empty)));
    Index index = {.parts = {key}};
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_contains(lw, dict, key)));
    subscript_set(lw, dict, index, lower_expr(lw, empty));
    branch_end(lw, &branch);
    return subscript_get(lw, dict, index);
}

static bool has_key_and_default(const Lowerer *lw, const Expr *call, const char *method)
{
    return call->kind == EXPR_CALL && call->call.callee->kind == EXPR_ATTRIBUTE &&
           text_equal(call->call.callee->attribute.name, method) &&
           call_has_plain_arguments(call, 2) && knows_types(lw);
}

bool try_set_default(Lowerer *lw, Value receiver, Expr *call, Value *result)
{
    Expr **args = call->call.args.items;
    if (!has_key_and_default(lw, call, "setdefault") || !is_blank_container(lw, args[1]) ||
        !is_exact_builtin(lw, receiver.type, "dict"))
        return false;
    *result = lower_set_default(lw, receiver, lower_expr(lw, args[0]), args[1]);
    return true;
}

// `table.get(key, [])` and its like

static bool is_empty_sequence(const Expr *expr)
{
    return (expr->kind == EXPR_LIST || expr->kind == EXPR_TUPLE) && !expr->items.count;
}

bool has_empty_fallback(Lowerer *lw, const Expr *expr)
{
    if (expr->kind == EXPR_OR)
        return expr->items.count == 2 && is_empty_sequence(expr->items.items[1]) && knows_types(lw);
    if (!has_key_and_default(lw, expr, "get") || !is_empty_sequence(expr->call.args.items[1]))
        return false;
    const Expr *owner = expr->call.callee->attribute.value;
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, owner);
    return owner->kind != EXPR_CALL && (!symbol || symbol->meaning == MEANING_VARIABLE);
}

// A loop cannot tell one empty container from another. One of the class that it otherwise gets
// keeps the type known, and on classic, where lists are dear, one list serves all.
static Value nothing_like(Lowerer *lw, Type type, const Expr *site)
{
    Program *program = lw->program;
    const void *node = lw->node;
    lw->node = site;
    type = type_without(type, KIND_NONE);
    Value empty;
    if (type_is_instance(type, CLASS_TUPLE))
        empty = make_tuple(lw, NO_VALUES);
    else if (is_exact_builtin(lw, type, "set") || is_exact_builtin(lw, type, "dict"))
        empty = construct(lw, type.cls, NO_ARGUMENTS);
    else if (lw->is_classic)
        empty = untag(lw, call_raw(lw, "no_items", NO_EXPRS),
                      type_of_instance(program, core_class(program, "list"), site_place(lw, site)));
    else
        empty = make_list(lw, NO_VALUES);
    lw->node = node;
    return empty;
}

// `table.get(key)`, if that can give None only for an absent key, and an object otherwise. One
// default would be dear, or would meet values of all of a record's types.
static Value get_unless_none(Lowerer *lw, Value table, Value key)
{
    if (lw->is_dead || !is_exact_builtin(lw, table.type, "dict"))
        return GENERAL;
    Type values = place_seen_type(place_peek(lw->program, table.type.items[1]));
    bool is_record = key.expr->kind == IR_STRING && type_kinds(values) != KIND_OBJECT;
    unsigned kinds = is_record ? place_kinds_under(lw->program, table.type.items[1], key.expr->text)
                               : values.kinds;
    if ((kinds & KINDS_ALL & ~(unsigned)KIND_OBJECT) || (!is_record && type_is_sequence(values)))
        return GENERAL;
    return narrow_by_key(lw, call_method(lw, table, "get", ARGUMENTS(key)), table, key, KIND_NONE);
}

static Value found_or_empty(Lowerer *lw, Value found, Expr *empty, bool is_unseen)
{
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_none(lw, found));
    choice_add(lw, &choice,
               is_unseen ? nothing_like(lw, found.type, empty) : lower_expr(lw, empty));
    branch_else(lw, &branch);
    choice_add(lw, &choice, without_none(lw, found));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

bool try_get_or_empty(Lowerer *lw, Value receiver, Expr *call, Value *result)
{
    Expr **args = call->call.args.items;
    if (!has_key_and_default(lw, call, "get") || !is_exact_builtin(lw, receiver.type, "dict") ||
        !(is_empty_container(lw, args[1]) || is_empty_sequence(args[1])))
        return false;
    Value key = lower_expr(lw, args[0]);
    Value found = get_unless_none(lw, receiver, key);
    *result = found.expr
                  ? found_or_empty(lw, found, args[1], false)
                  : call_method(lw, receiver, "get", ARGUMENTS(key, lower_expr(lw, args[1])));
    return true;
}

static Value lower_looped_or(Lowerer *lw, const Expr *expr)
{
    Value items = lower_expr(lw, expr->items.items[0]);
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_truth(lw, items));
    choice_add(lw, &choice, without_none(lw, items));
    branch_else(lw, &branch);
    choice_add(lw, &choice, nothing_like(lw, items.type, expr->items.items[1]));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

Value lower_with_empty_fallback(Lowerer *lw, Expr *expr)
{
    if (expr->kind == EXPR_OR)
        return lower_looped_or(lw, expr);
    Value owner = lower_expr(lw, expr->call.callee->attribute.value);
    if (type_kinds(owner.type) != KIND_OBJECT || !owner.type.cls->is_primitive ||
        !class_inherits_core(owner.type.cls, "dict") || owner.type.count != 2)
        return lower_call_on(lw, owner, (Access){.kind = ACCESS_CALL, .name = "get"}, expr);
    Value key = lower_expr(lw, expr->call.args.items[0]);
    Expr *empty = expr->call.args.items[1];
    Value found = get_unless_none(lw, owner, key);
    if (found.expr)
        return found_or_empty(lw, found, empty, true);
    Type values = place_type(lw->program, owner.type.items[1]);
    return call_method(lw, owner, "get", ARGUMENTS(key, nothing_like(lw, values, empty)));
}
