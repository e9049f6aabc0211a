// The engine's constants and variables, and the project's own names.
#include "analysis/scopes.h"
#include "lowering/engine/game.h"

#include <string.h>

IrExpr *gml_text(Lowerer *lw, const char *text, Effect effect)
{
    return ir_template(lw->arena, text, effect, NO_EXPRS);
}

void reserve_name(Lowerer *lw, const char *name)
{
    Arena *arena = lw->program->arena;
    if (fact_establish(&lw->program->agenda, named_fact(lw, "reserved", name)))
        VEC_PUSH(arena, lw->lowering->output.reserved_names, text_format(arena, "%s", name));
}

Value refuse_access(Lowerer *lw, const char *code, const char *message, const char *remedy)
{
    if (lw->scope->module->kind != MODULE_USER)
        return raise_builtin(lw, "AttributeError", ARGUMENTS(str_value(lw, message)));
    report(lw, code, "%s", message)->help = remedy;
    return unreachable(lw);
}

bool is_loose(const Program *program)
{
    return !program->host && !program->is_run;
}

bool host_mentions(const Program *program, const char *name)
{
    return program->host && map_get(&program->host->nonlocals, name);
}

// Built-in variables

static const char *variable_type(Lowerer *lw, const ApiName *api)
{
    const char *open = api->type ? strchr(api->type, '[') : NULL;
    if (engine_gives_int(api->name))
        return "Int";
    if (api->kind == API_KEYWORD)
        return "Constant.All";
    if (open)
        return text_copy(lw->arena, open + 1, strcspn(open + 1, "]"));
    return text_equal(api->type, "Array") ? NULL : api->type;
}

Value access_builtin(Lowerer *lw, IrExpr *id, const ApiName *api, IrExpr *index,
                     const Value *stored)
{
    const char *type = variable_type(lw, api);
    if (!index && text_starts_with(api->type, "Array")) {
        if (!stored && text_equal(api->name, "alarm"))
            return call_runtime(lw, "alarms_of", VALUES({id ? id : own_id(lw), TYPE_INT}));
        return refuse_access(lw, "E0303",
                             text_format(lw->arena,
                                         "the engine's `%s` can only be used an element at a time",
                                         api->name),
                             text_format(lw->arena, "write `%s[0]`", api->name));
    }
    const char *text = index ? text_format(lw->arena, "%s[$0]", api->name) : api->name;
    IrExpr *variable = instance_variable(lw, id, text, index);
    if (api->kind == API_CONSTANT)
        variable->effect = EFFECT_NONE;
    if (!stored)
        return typed_from_gml(lw, variable, type);
    if (api->is_read_only || api->kind == API_CONSTANT || api->kind == API_FUNCTION)
        return refuse_access(lw, "E0304", text_format(lw->arena, "`%s` is read-only", api->name),
                             "the engine works it out; use another name for a value of your own");
    Value value = *stored;
    if ((text_equal(type, "Real") || text_equal(type, "Int")) &&
        type_within(value.type, KINDS_SCALAR))
        value = check_argument(lw, &(Hint){.kind = HINT_SCALAR, .kinds = KINDS_NUMBER}, value);
    add_assign(lw, variable, typed_to_gml(lw, value, type));
    return none_value(lw);
}

// Module code runs as no instance, and so does all of a program that is run without objects.
static bool has_no_instance(Lowerer *lw)
{
    const Scope *frame = scope_frame(lw->scope);
    return (frame->kind == SCOPE_MODULE && frame->module->kind == MODULE_USER) ||
           (lw->program->is_run && !holds(lw, has_objects(lw)));
}

// A bare `x` in an object's method is that instance's.
static Value access_bare(Lowerer *lw, const ApiName *api, IrExpr *index, const Value *stored)
{
    if (api->kind == API_INSTANCE_VARIABLE && has_no_instance(lw)) {
        report(lw, "W0203", "`%s` is not defined", api->name)->note =
            "the engine's variable needs an instance, so using it here raises NameError";
        call_raw(lw, "raise_name_error", EXPRS(ir_text(lw->arena, api->name)));
        return unreachable(lw);
    }
    IrExpr *id = api->kind == API_INSTANCE_VARIABLE ? subject_id(lw) : NULL;
    return access_builtin(lw, id, api, index, stored);
}

static IrExpr *lower_position(Lowerer *lw, const Expr *subscript)
{
    return check_index(lw, lower_expr(lw, subscript->subscript.index)).expr;
}

// `owner.alarm[i]`, where the owner may turn out to be no instance.
static Value access_element_of(Lowerer *lw, const Expr *expr, const ApiName *api,
                               const Value *stored)
{
    Value owner = lower_expr(lw, expr->subscript.value->attribute.value);
    if (type_is_game_object(owner.type)) {
        IrExpr *id = live_instance_id(lw, owner);
        return access_builtin(lw, id, api, lower_position(lw, expr), stored);
    }
    Value container = get_attribute(lw, owner, api->name);
    Index index = lower_index(lw, container, expr->subscript.index);
    if (!stored)
        return subscript_get(lw, container, index);
    subscript_set(lw, container, index, *stored);
    return none_value(lw);
}

bool is_repeatable_element(const Expr *expr)
{
    const Expr *array = expr->kind == EXPR_SUBSCRIPT ? expr->subscript.value : NULL;
    return array && array->kind == EXPR_ATTRIBUTE && text_equal(array->attribute.name, "alarm") &&
           array->attribute.value->kind == EXPR_NAME && expr->subscript.index->kind == EXPR_INT;
}

// Global variables

static Value access_global(Lowerer *lw, const char *name, const char *text, const Value *stored)
{
    Program *program = lw->program;
    const char *key = text_format(program->arena, "global.%s", name);
    Symbol *symbol = scope_declare(program, program->engine->scope, key, (Span){0});
    symbol->place = symbol->place ? symbol->place : place_create(program);
    IrExpr *variable = gml_text(lw, text, EFFECT_READS);
    if (!stored)
        return shared_from_gml(lw, name, symbol->place, variable);
    add_assign(lw, variable, shared_to_gml(lw, symbol->place, *stored));
    if (needs_root(lw, stored->type))
        call_raw(lw, "remember_global", EXPRS(ir_text(lw->arena, name)));
    return none_value(lw);
}

static Value load_enum_member(Lowerer *lw, const HostName *host, const char *name)
{
    Suggestion suggestion = {.wanted = name};
    VEC_EACH (i, host->members) {
        if (text_equal(host->members.items[i], name))
            return held_value(
                lw,
                gml_text(lw, text_format(lw->arena, "real(%s.%s)", host->name, name), EFFECT_NONE),
                TYPE_INT);
        suggestion_offer(&suggestion, host->members.items[i]);
    }
    report(lw, "E0205", "`%s` has no `%s`", host->name, name)->help =
        suggestion.best ? text_format(lw->arena, "did you mean `%s`?", suggestion.best) : NULL;
    return unreachable(lw);
}

static bool access_attribute(Lowerer *lw, Expr *expr, const Value *stored, Value *result)
{
    const char *name = expr->attribute.name;
    const Symbol *owner = symbol_of_expr(lw->program, lw->scope, expr->attribute.value);
    const Symbol *whole = stored ? symbol_of_expr(lw->program, lw->scope, expr) : NULL;
    if (whole && whole->api)
        *result = access_bare(lw, whole->api, NULL, stored);
    else if (whole && whole->host && whole->host->kind == HOST_GLOBALVAR)
        *result = access_global(lw, whole->name, whole->name, stored);
    else if (symbol_is(owner, "gm", "globals"))
        *result = access_global(lw, name, text_format(lw->arena, "global.%s", name), stored);
    else if (!stored && owner && owner->host && owner->host->kind == HOST_ENUM)
        *result = load_enum_member(lw, owner->host, name);
    else
        return false;
    return true;
}

bool engine_access(Lowerer *lw, Expr *expr, const Value *stored, Value *result)
{
    if (expr->kind == EXPR_ATTRIBUTE)
        return access_attribute(lw, expr, stored, result);
    const Expr *array = expr->subscript.value;
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, array);
    bool may_be_instances = !symbol && array->kind == EXPR_ATTRIBUTE && !lw->is_typed &&
                            (text_equal(array->attribute.name, "alarm") ||
                             text_starts_with(array->attribute.name, "phy_"));
    const ApiName *api = symbol             ? symbol->api
                         : may_be_instances ? builtin_variable(lw, array->attribute.name)
                                            : NULL;
    if (!api || api->kind == API_FUNCTION || !text_starts_with(api->type, "Array"))
        return false;
    *result = symbol ? access_bare(lw, api, lower_position(lw, expr), stored)
                     : access_element_of(lw, expr, api, stored);
    return true;
}

// Names as values

Value foreign_load(Lowerer *lw, const char *name)
{
    reserve_name(lw, name);
    return value_from_gml(lw, hold(lw, gml_text(lw, name, EFFECT_READS)));
}

Value inert_decorator(Lowerer *lw)
{
    return symbol_load(lw, symbol_resolve(lw->program, core_find(lw->program, "undecorated")));
}

Value engine_load(Lowerer *lw, const Symbol *symbol)
{
    const ApiName *api = symbol->api;
    const HostName *host = symbol->host;
    if (host && host->is_instance)
        return typed_from_gml(lw, gml_text(lw, symbol->name, EFFECT_NONE), "Id.Instance");
    if (host && (host->kind == HOST_OBJECT || host->kind == HOST_ASSET)) {
        reserve_name(lw, symbol->name);
        return held_value(lw, gml_text(lw, symbol->name, EFFECT_NONE), TYPE_INT);
    }
    if (host && host->kind == HOST_GLOBALVAR)
        return access_global(lw, symbol->name, symbol->name, NULL);
    if (host && host->kind == HOST_FUNCTION)
        note_script_value(lw, host);
    if (host && host->kind != HOST_ENUM)
        return foreign_load(lw, symbol->name);
    if (api && (text_equal(api->name, "noone") || text_equal(api->name, "undefined")))
        return text_equal(api->name, "noone") ? noone_value(lw) : none_value(lw);
    if (api)
        return api->kind == API_FUNCTION ? engine_function_value(lw, api)
                                         : access_bare(lw, api, NULL, NULL);
    if (symbol_is(symbol, "gm", "globals"))
        return call_runtime(lw, "globals_as_struct", NO_VALUES);
    if (symbol_is(symbol, "gm", "export"))
        return inert_decorator(lw);
    report(lw, "E0303", "`%s` cannot be used as a value", symbol->name);
    return unreachable(lw);
}
