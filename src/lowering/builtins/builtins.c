// Calls of built-ins that are lowered from their syntax.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

static Value lower_super(Lowerer *lw)
{
    Symbol *cell = scope_find(lw->scope, "__class__");
    Value self = lower_first_parameter(lw);
    if (!cell)
        return raise_certainly(lw, "RuntimeError", "super(): __class__ cell not found");
    return to_any(lw, call_runtime(lw, "make_super", VALUES(lower_name(lw, "__class__"), self)));
}

// Only module code has no callers whose values the collector would miss.
static Value lower_collect(Lowerer *lw)
{
    const Scope *frame = lw->instance->scope;
    if (lw->is_classic && frame->kind == SCOPE_MODULE && frame->module->is_given &&
        !holds(lw, named_fact(lw, "imported", frame->module->name)))
        call_raw(lw, "collect_garbage", NO_EXPRS);
    return int_value(lw, 0);
}

static bool lower_core_call(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    ExprVec args = call->call.args;
    *result = none_value(lw);
    if (text_equal(name, "print"))
        return lower_print(lw, call);
    if (text_equal(name, "zip") && args.count == 1 && exprs_have_star(args) &&
        !call->call.keywords.count) {
        *result = call_runtime(lw, "zip_all", VALUES(lower_expr(lw, args.items[0]->operand)));
        return true;
    }
    if (lower_consumer(lw, name, call, result))
        return true;
    if (call->call.keywords.count || exprs_have_star(args))
        return false;
    if (lower_object_builtin(lw, name, call, result))
        return true;
    if (args.count == 2 && text_equal(name, "isinstance"))
        *result = (Value){test_instance_of(lw, lower_expr(lw, args.items[0]), args.items[1], false),
                          TYPE_BOOL};
    else if (args.count == 1 && (text_equal(name, "str") || text_equal(name, "repr")))
        *result = text_of_value(lw, lower_shown(lw, args.items[0]), name[0]);
    else if (args.count == 0 && text_equal(name, "super"))
        *result = lower_super(lw);
    else
        return false;
    return true;
}

bool lower_builtin_call(Lowerer *lw, const Symbol *callee, Expr *call, Value *result)
{
    const char *name = callee->meaning == MEANING_CLASS      ? callee->cls->name
                       : callee->meaning == MEANING_FUNCTION ? callee->function->public_name
                                                             : NULL;
    if (name && callee->scope->module->kind == MODULE_CORE)
        return lower_core_call(lw, name, call, result);
    if (symbol_is(callee, "gc", "collect") && !call->call.args.count)
        *result = lower_collect(lw);
    else if (symbol_is(callee, "typing", "cast") && call->call.args.count == 2)
        *result = lower_expr(lw, call->call.args.items[1]);
    else
        return false;
    return true;
}
