// Calls of the engine's functions and the project's.
#include "lowering/engine/game.h"

// What the rest of the program has to allow for, once this call is reached.
static void note_call(Lowerer *lw, const char *name, IrExprVec args)
{
    if (text_equal(name, "variable_instance_get") || text_equal(name, "variable_instance_set"))
        open_variable(
            lw, args.items[1]->kind == IR_STRING
                    ? text_copy(lw->arena, args.items[1]->text.bytes, args.items[1]->text.length)
                    : NULL);
    if (text_starts_with(name, "instance_create_") && args.count > 4)
        open_variable(lw, NULL);
}

static bool gives_result(const Program *program, const char *name, const ApiName *api)
{
    const HostName *host = program->host ? map_get(&program->host->names, name) : NULL;
    return api ? !text_equal(api->type, "Undefined") : !host || !host->has_no_result;
}

static Value call_gml(Lowerer *lw, const char *name, const ApiName *api, Expr *call)
{
    ValueVec values = lower_gml_arguments(lw, api, call);
    IrExprVec args = {0};
    Effect effect = api ? engine_effect(name) : EFFECT_CALLS;
    bool may_be_all = !text_equal(name, "instance_deactivate_object");
    VEC_EACH (i, values) {
        effect = values.items[i].type.kinds & KIND_FUNCTION ? EFFECT_CALLS : effect;
        may_be_all |= !(values.items[i].type.kinds & (KIND_OBJECT | KIND_CLASS));
        IrExpr *expr = argument_for_gml(lw, api, i, values.items[i]);
        VEC_PUSH(lw->arena, args, expr);
    }
    if (lw->is_dead)
        return unreachable(lw);
    note_gml_name(lw, name);
    if (api)
        note_call(lw, name, args);
    bool is_copy = text_equal(name, "instance_copy");
    bool has_result = (is_copy || lw->discarded != call) && gives_result(lw->program, name, api);
    IrExpr *id = !api || engine_uses_self(name, args.count) ? subject_id(lw) : NULL;
    IrExpr *code = ir_template(lw->arena, text_format(lw->arena, "%s($*)", name), effect, args);
    IrExpr *result = run_gml(lw, id, code, has_result);
    if (text_starts_with(name, "instance_deactivate_") && may_be_all)
        wake_keeper(lw);
    if (text_equal(name, "instance_change"))
        call_raw(lw, "instance_reference", EXPRS(id ? id : own_id(lw)));
    if (is_copy)
        remember_copied_variables(lw, result);
    if (!has_result)
        return none_value(lw);
    return api ? engine_result(lw, api, call, values, result) : value_from_gml(lw, result);
}

Value foreign_call(Lowerer *lw, const char *name, Expr *call)
{
    if (!has_positional_arguments(lw, name, call))
        return unreachable(lw);
    reserve_name(lw, name);
    return call_gml(lw, name, NULL, call);
}

// For a method that one decorator makes an event, where a child's event may be the running one.
static bool perform_parents_event(Lowerer *lw, const Function *method)
{
    Class *cls = method->scope->parent->cls;
    EventVec all = events_of(lw->program, cls, false);
    EventVec own = {0};
    VEC_EACH (i, all) {
        if (text_equal(all.items[i].method, method->def->name))
            VEC_PUSH(lw->arena, own, all.items[i]);
    }
    if (own.count != 1 || !class_is_game_object(cls) || is_event_code(lw->instance))
        return false;
    Class *parent = game_object_parent(cls);
    if (!game_object_parent(parent))
        return true;
    Event event = own.items[0];
    IrExprVec args = EXPRS(object_index(lw, parent), ir_number(lw->arena, event.type),
                           event.collider ? object_index(lw, event.collider)
                                          : ir_number(lw->arena, event.number));
    run_gml(lw, subject_id(lw),
            ir_template(lw->arena, "event_perform_object($*)", EFFECT_CALLS, args), false);
    return true;
}

// A method may run outside its event, so this is `super().method()`.
static bool call_inherited(Lowerer *lw, Value *result)
{
    const Function *method = enclosing_method(lw);
    *result = none_value(lw);
    if (!method || !event_named(method->def->name, &(Event){0}))
        return method && perform_parents_event(lw, method);
    IrExpr *id = subject_id(lw);
    if (id)
        *result = access_value(lw, lower_name(lw, method->def->params.items[0].name),
                               (Access){.kind = ACCESS_CALL,
                                        .name = method->def->name,
                                        .after = method->scope->parent->cls});
    return id != NULL;
}

Value engine_call(Lowerer *lw, const Symbol *symbol, Expr *call)
{
    const char *name = symbol->name;
    const HostName *host = symbol->host;
    Value result;
    if (!has_positional_arguments(lw, name, call))
        return unreachable(lw);
    if (symbol_is(symbol, "gm", "gml"))
        return insert_gml(lw, call);
    if (symbol_is(symbol, "gm", "export") ||
        (lw->scope->cls && gm_decorator_name(lw->program, lw->scope, call)))
        return inert_decorator(lw);
    if (host && host->kind == HOST_CONSTRUCTOR)
        return call_gml(lw, text_format(lw->arena, "new %s", name), NULL, call);
    if (host && (host->kind == HOST_FUNCTION || host->kind == HOST_MACRO))
        return call_gml(lw, name, NULL, call);
    if (host && host->kind == HOST_GLOBALVAR) {
        Value callee = engine_load(lw, symbol);
        return call_value(lw, callee, lower_arguments(lw, call->call.args, call->call.keywords));
    }
    if (!symbol->api || symbol->api->kind != API_FUNCTION) {
        report(lw, "E0307", "`%s` is not a function", name);
        return unreachable(lw);
    }
    if (text_equal(name, "choose"))
        return lower_choose(lw, lower_gml_arguments(lw, symbol->api, call));
    if (text_equal(name, "event_inherited") && !call->call.args.count &&
        call_inherited(lw, &result))
        return result;
    return call_gml(lw, name, symbol->api, call);
}
