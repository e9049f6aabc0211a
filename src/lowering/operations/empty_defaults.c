// `table.setdefault(key, [])` and `for item in table.get(key, [])`, without a new container for
// each call.
#include "lowering/constructs.h"

static bool is_empty_list(const Expr *expr)
{
    return expr->kind == EXPR_LIST && !expr->items.count;
}

static bool is_empty_container(Lowerer *lw, const Expr *expr)
{
    if (expr->kind == EXPR_CALL)
        return call_has_plain_arguments(expr, 0) &&
               symbol_is(symbol_of_expr(lw->program, lw->scope, expr->call.callee), "builtins",
                         "set");
    return is_empty_list(expr) || (expr->kind == EXPR_DICT && !expr->dict.keys.count);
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
    if (!has_key_and_default(lw, call, "setdefault") || !is_empty_container(lw, args[1]) ||
        !is_exact_builtin(lw, receiver.type, "dict"))
        return false;
    *result = lower_set_default(lw, receiver, lower_expr(lw, args[0]), args[1]);
    return true;
}

bool is_get_with_empty_list(Lowerer *lw, const Expr *expr)
{
    if (!lw->is_classic || !has_key_and_default(lw, expr, "get") ||
        !is_empty_list(expr->call.args.items[1]))
        return false;
    const Expr *owner = expr->call.callee->attribute.value;
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, owner);
    return owner->kind != EXPR_CALL && (!symbol || symbol->meaning == MEANING_VARIABLE);
}

// A loop never lets the program see its list, so on classic, where lists are dear, one serves all.
Value lower_looped_get(Lowerer *lw, Expr *call)
{
    Program *program = lw->program;
    Value owner = lower_expr(lw, call->call.callee->attribute.value);
    if (type_kinds(owner.type) != KIND_OBJECT || !owner.type.cls->is_primitive ||
        !class_inherits_core(owner.type.cls, "dict"))
        return lower_call_on(lw, owner, (Access){.kind = ACCESS_CALL, .name = "get"}, call);
    Value key = lower_expr(lw, call->call.args.items[0]);
    Type type = type_of_instance(program, core_class(program, "list"), site_place(lw, call));
    Value empty = untag(lw, call_raw(lw, "no_items", NO_EXPRS), type);
    return call_method(lw, owner, "get", ARGUMENTS(key, empty));
}
