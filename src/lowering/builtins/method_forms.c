// Calls of the built-in classes' methods that are cheaper for how their arguments are written.
#include "lowering/constructs.h"

static void add_to_container(Lowerer *lw, Value item, void *context)
{
    const Value *container = context;
    bool is_set = is_exact_builtin(lw, container->type, "set");
    call_method(lw, *container, is_set ? "add" : "append", ARGUMENTS(item));
}

static bool is_list_or_deque(Lowerer *lw, Type type)
{
    return is_exact_builtin(lw, type, "list") ||
           (type_kinds(type) == KIND_OBJECT && type.cls->is_primitive &&
            text_equal(type.cls->name, "deque") && !may_be_subclassed(lw, type.cls));
}

// An `extend` or a set's `update` with a generator expression, `map` or `filter` is a loop,
// which can take in their code.
static bool try_filling(Lowerer *lw, Value receiver, const Expr *call)
{
    const char *name = call->call.callee->attribute.name;
    bool extends = text_equal(name, "extend");
    if (!(extends || text_equal(name, "update")) || !call_has_plain_arguments(call, 1))
        return false;
    Expr *items = call->call.args.items[0];
    if (extends ? try_extend_by_display(lw, receiver, items)
                : try_update_by_display(lw, receiver, items))
        return true;
    if (!(is_lazy_generator_expression(items) || is_stage(lw, items)) ||
        !(extends ? is_list_or_deque(lw, receiver.type)
                  : is_exact_builtin(lw, receiver.type, "set")))
        return false;
    iterable_each(lw, items, add_to_container, &receiver);
    return true;
}

static Value join_generated(Lowerer *lw, Value separator, Expr *items)
{
    Value pieces = make_list(lw, NO_VALUES);
    iterable_each(lw, items, append_item, &pieces);
    return call_method(lw, separator, "join", ARGUMENTS(pieces));
}

static Value format_by_keywords(Lowerer *lw, Value text, Expr *call)
{
    Arguments args = lower_arguments_of(lw, NULL, 1, call);
    if (!args.is_packed || lw->is_dead)
        return call_method(lw, text, "format", args);
    IrExprVec parts = EXPRS(text.expr, args.values.items[1].expr);
    return untag(lw, call_raw(lw, "text_with_keywords", parts), TYPE_STR);
}

static bool try_text_form(Lowerer *lw, Value text, Expr *call, Value *result)
{
    const char *name = call->call.callee->attribute.name;
    if (text_equal(name, "join") && call_has_plain_arguments(call, 1) &&
        is_lazy_generator_expression(call->call.args.items[0]))
        *result = join_generated(lw, text, call->call.args.items[0]);
    else if (text_equal(name, "format") && !call->call.args.count)
        *result = format_by_keywords(lw, text, call);
    else
        return false;
    return true;
}

bool try_method_form(Lowerer *lw, Value receiver, Expr *call, Value *result)
{
    if (type_kinds(receiver.type) == KIND_STR)
        return try_text_form(lw, receiver, call, result);
    if (try_set_default(lw, receiver, call, result) || try_get_or_empty(lw, receiver, call, result))
        return true;
    *result = none_value(lw);
    return try_filling(lw, receiver, call);
}
