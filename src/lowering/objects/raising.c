// `raise`, and the exceptions of operations that fail.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

static bool is_one_text(Arguments args, int first)
{
    return arguments_are_plain(args, first + 1) &&
           type_kinds(args.values.items[first].type) == KIND_STR;
}

void note_exception_arguments(Lowerer *lw, Arguments args, int first)
{
    if (!arguments_are_plain(args, first) && !is_one_text(args, first))
        establish(lw, feature_is_needed(lw, "exception values"));
}

static bool has_builtin_member(const Class *cls, const char *name)
{
    return class_find_member(cls, name, NULL)->owner->is_primitive;
}

// In a program that catches nothing an exception only ends the game, so it needs no object.
static bool try_failing_at_once(Lowerer *lw, const Class *cls, Arguments args)
{
    if (args.is_packed || args.keywords.count || args.values.count > 1 ||
        !class_inherits_core(cls, "Exception") || !has_builtin_member(cls, "__init__") ||
        !has_builtin_member(cls, "__str__") || holds(lw, &lw->lowering->catches))
        return false;
    bool shows_repr = text_equal(class_find_member(cls, "__str__", NULL)->owner->name, "KeyError");
    Value message = args.values.count
                        ? text_of_value(lw, args.values.items[0], shows_repr ? 'r' : 's')
                        : str_value(lw, "");
    const char *name = cls->is_primitive ? cls->name : cls->def->scope->qualified_name;
    if (!cls->is_primitive && !cls->module->is_main)
        name = text_format(lw->arena, "%s.%s", cls->module->name, name);
    call_raw(lw, "fail", EXPRS(ir_text(lw->arena, name), message.expr));
    return true;
}

static Value raise_instance(Lowerer *lw, Value error)
{
    call_raw(lw, "raise_instance", EXPRS(to_any(lw, error).expr));
    return unreachable(lw);
}

static void build_raiser(Lowerer *lw)
{
    Value message = next_parameter(lw, "message");
    raise_instance(lw, construct(lw, lw->instance->subject, ARGUMENTS(message)));
}

// `_py_raise_ValueError(message)`
static Value call_raiser(Lowerer *lw, Class *cls, Value message)
{
    bool is_new = false;
    Instance *instance = instance_find(lw->lowering, text_format(lw->arena, "raise %d", cls->id),
                                       build_raiser, &is_new);
    if (is_new) {
        instance->subject = cls;
        instance->ir.name = text_format(lw->program->arena, "_py_raise_%s", cls->name);
        instance->ir.never_returns = true;
        instance->ir.is_cold = true;
        instance->result = place_declared(lw->program, TYPE_NEVER);
        Place *place = place_declared(lw->program, TYPE_STR);
        VEC_PUSH(lw->program->arena, instance->parameters, place);
    }
    instance_call_raw(lw, instance, EXPRS(message.expr));
    return unreachable(lw);
}

static Value raise_class(Lowerer *lw, Class *cls, Arguments args)
{
    if (!lw->is_dead && class_inherits_core(cls, "StopIteration")) {
        establish(lw, stop_is_raised(lw));
        lw->function->may_raise_stop = true;
    }
    if (lw->is_dead || try_failing_at_once(lw, cls, args))
        return unreachable(lw);
    if (is_one_text(args, 0))
        return call_raiser(lw, cls, args.values.items[0]);
    return raise_instance(lw, construct(lw, cls, args));
}

Value raise_builtin(Lowerer *lw, const char *class_name, Arguments args)
{
    return lw->is_dead ? unreachable(lw)
                       : raise_class(lw, core_class(lw->program, class_name), args);
}

Value raise_certainly(Lowerer *lw, const char *class_name, const char *message)
{
    report(lw, "W0401", "this always raises %s: %s", class_name, message);
    return raise_builtin(lw, class_name, ARGUMENTS(str_value(lw, message)));
}

Value reject_none(Lowerer *lw, Value value, const char *message)
{
    if (!(value.type.kinds & KIND_NONE))
        return value;
    if (!lw->is_typed) {
        Branch branch = branch_begin(lw, test_none(lw, value));
        raise_builtin(lw, "TypeError", ARGUMENTS(str_value(lw, message)));
        branch_end(lw, &branch);
    }
    return without_none(lw, value);
}

Value reject_none_number(Lowerer *lw, Value value, const char *complaint)
{
    bool is_number =
        type_within(value.type, KINDS_NUMBER | KIND_NONE) && (value.type.kinds & KINDS_NUMBER);
    return is_number && !lw->is_typed ? reject_none(lw, value, complaint) : value;
}

// The `except` whose exception is certainly the one being handled, or NULL.
static const Control *current_handler(const Lowerer *lw)
{
    const Control *control = lw->control;
    while (control && (control->kind == CONTROL_LOOP || control->kind == CONTROL_FINALLY))
        control = control->outer;
    return control && control->kind == CONTROL_HANDLER ? control : NULL;
}

static void lower_bare_raise(Lowerer *lw)
{
    const Control *handler = current_handler(lw);
    lw->function->may_raise_stop |= !handler;
    if (handler)
        call_raw(lw, "reraise", EXPRS(handler->error));
    else
        call_raw(lw, "raise_current", NO_EXPRS);
}

static bool is_exception_type(Type type, unsigned kind)
{
    return type_kinds(type) == kind && type.cls && class_is_exception(type.cls);
}

Value instantiate_if_exception(Lowerer *lw, Value value)
{
    return is_exception_type(value.type, KIND_CLASS) ? call_value(lw, value, NO_ARGUMENTS) : value;
}

static void raise_values(Lowerer *lw, Stmt *stmt)
{
    Value error = lower_expr(lw, stmt->raise.exception);
    Value cause = stmt->raise.cause ? lower_expr(lw, stmt->raise.cause) : (Value){0};
    error = instantiate_if_exception(lw, error);
    lw->function->may_raise_stop = true;
    if (stmt->raise.cause)
        call_runtime(lw, "raise_from", VALUES(error, instantiate_if_exception(lw, cause)));
    else if (is_exception_type(error.type, KIND_OBJECT))
        raise_instance(lw, error);
    else
        call_runtime(lw, "raise_value", VALUES(error));
}

void lower_raise(Lowerer *lw, Stmt *stmt)
{
    Expr *exception = stmt->raise.exception;
    bool is_call = exception && exception->kind == EXPR_CALL;
    const Symbol *named = exception && !stmt->raise.cause
                              ? known_symbol(lw, is_call ? exception->call.callee : exception)
                              : NULL;
    // So that a traceback can show what the new exception took the place of.
    if (exception && !stmt->raise.cause && current_handler(lw) &&
        lw->scope->module->kind == MODULE_USER)
        establish(lw, feature_is_needed(lw, "handled exception"));
    if (!exception)
        lower_bare_raise(lw);
    else if (named && named->meaning == MEANING_CLASS && class_is_exception(named->cls))
        raise_class(lw, named->cls,
                    is_call ? lower_arguments(lw, exception->call.args, exception->call.keywords)
                            : NO_ARGUMENTS);
    else
        raise_values(lw, stmt);
    unreachable(lw);
}
