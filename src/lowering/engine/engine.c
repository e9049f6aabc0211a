// The engine's functions, constants and variables, the project's own names, and `gml(...)`.
#include "lowering/constructs.h"

#include <string.h>

// Values on their way

static bool is_plain_for_gml(Lowerer *lw, Type type, int depth)
{
    if (!(type.kinds & (KINDS_REFERENCE | KIND_ANY)))
        return type_form(type) != FORM_TAGGED ||
               !(type.kinds & (KIND_FLOAT | (lw->is_classic ? KIND_BOOL : 0)));
    if (depth == 0 || !type_within(type, KINDS_SCALAR | KIND_OBJECT) ||
        type.cls->id != CLASS_LIST || (type.kinds & (KIND_FLOAT | KIND_BOOL)))
        return false;
    const Place *items = place_read(lw->program, type.items[0]);
    return !(items->is_tagged && (items->type.kinds & (KIND_FLOAT | KIND_BOOL))) &&
           is_plain_for_gml(lw, items->type, depth - 1);
}

IrExpr *value_to_gml(Lowerer *lw, Value value)
{
    enum { DEEPEST_PLAIN_LIST = 8 };
    if (lw->is_dead || is_plain_for_gml(lw, value.type, DEEPEST_PLAIN_LIST))
        return value.expr;
    if (type_within(value.type, KINDS_NUMBER))
        return as_raw_number(lw, value).expr;
    return call_raw(lw, "to_gml", EXPRS(to_any(lw, value).expr));
}

Value value_from_gml(Lowerer *lw, IrExpr *expr)
{
    return untag(lw, call_raw(lw, "from_gml", EXPRS(expr)), TYPE_ANY);
}

static bool is_instance_type(const char *type)
{
    return type && strstr(type, "Id.Instance");
}

static bool is_handle_type(const char *type)
{
    return !strchr(type, '|') &&
           (text_starts_with(type, "Asset") || text_starts_with(type, "Id.") ||
            text_starts_with(type, "Constant.") || text_starts_with(type, "Enum."));
}

// `type` is as the table of the engine's names spells it.
static Value typed_from_gml(Lowerer *lw, IrExpr *expr, const char *type)
{
    if (text_equal(type, "Undefined")) {
        add_effect(lw, expr);
        return none_value(lw);
    }
    if (text_equal(type, "Bool")) {
        bool needs_bool = !lw->is_classic && lw->condition != lw->node;
        return held_value(
            lw, needs_bool ? ir_template(lw->arena, "bool($0)", EFFECT_NONE, EXPRS(expr)) : expr,
            TYPE_BOOL);
    }
    if (text_equal(type, "Real") || text_equal(type, "String"))
        return held_value(lw, expr, text_equal(type, "Real") ? TYPE_NUMBER : TYPE_STR);
    if (text_equal(type, "Id.Instance"))
        return call_runtime(lw, "instance_from_gml", VALUES(held_value(lw, expr, TYPE_ANY)));
    return type && is_handle_type(type) ? held_value(lw, expr, TYPE_INT)
                                        : value_from_gml(lw, hold(lw, expr));
}

static IrExpr *typed_to_gml(Lowerer *lw, Value value, const char *type)
{
    if (is_instance_type(type) && type_kinds(value.type) == KIND_NONE)
        return ir_template(lw->arena, "noone", EFFECT_NONE, NO_EXPRS);
    if (is_instance_type(type) && !type_within(value.type, KINDS_NUMBER))
        return call_raw(lw, "instance_to_gml", EXPRS(to_any(lw, value).expr));
    return value_to_gml(lw, value);
}

static IrExpr *named(Lowerer *lw, const char *name, Effect effect)
{
    return ir_template(lw->arena, name, effect, NO_EXPRS);
}

static void reserve_name(Lowerer *lw, const char *name)
{
    Arena *arena = lw->program->arena;
    if (fact_establish(&lw->program->agenda, named_fact(lw, "reserved", name)))
        VEC_PUSH(arena, lw->lowering->output.reserved_names, text_format(arena, "%s", name));
}

// Names

Value foreign_load(Lowerer *lw, const char *name)
{
    reserve_name(lw, name);
    return value_from_gml(lw, hold(lw, named(lw, name, EFFECT_READS)));
}

Value engine_load(Lowerer *lw, const Symbol *symbol)
{
    const ApiName *api = symbol->api;
    const HostName *host = symbol->host;
    if (host && (host->kind == HOST_OBJECT || host->kind == HOST_ASSET))
        return held_value(lw, named(lw, symbol->name, EFFECT_NONE), TYPE_INT);
    if (host && host->kind != HOST_ENUM)
        return foreign_load(lw, symbol->name);
    if (api && text_equal(api->name, "noone"))
        return none_value(lw);
    if (api && api->kind != API_FUNCTION)
        return typed_from_gml(
            lw, named(lw, api->name, api->kind == API_CONSTANT ? EFFECT_NONE : EFFECT_READS),
            api->kind == API_KEYWORD ? "Constant.All" : api->type);
    report(lw, "E0303", "`%s` cannot be used as a value", symbol->name)->help =
        api ? "wrap it in a lambda that calls it" : NULL;
    return unreachable(lw);
}

static Value access_variable(Lowerer *lw, IrExpr *variable, const ApiName *api, const char *type,
                             const Value *stored)
{
    if (!stored)
        return typed_from_gml(lw, variable, type);
    if (api->is_read_only || api->kind == API_CONSTANT || api->kind == API_FUNCTION)
        report(lw, "E0304", "`%s` is read-only", api->name);
    add_assign(lw, variable, typed_to_gml(lw, *stored, type));
    return none_value(lw);
}

static Value access_global(Lowerer *lw, const char *name, const char *text, const Value *stored)
{
    IrExpr *variable = named(lw, text, EFFECT_READS);
    if (!stored)
        return value_from_gml(lw, hold(lw, variable));
    bool is_plain = is_plain_for_gml(lw, stored->type, 0);
    add_assign(lw, variable,
               is_plain ? stored->expr
                        : call_raw(lw, "to_gml_variable", EXPRS(to_any(lw, *stored).expr)));
    if (!is_plain && lw->is_classic)
        call_raw(lw, "remember_global", EXPRS(ir_text(lw->arena, name)));
    return none_value(lw);
}

static Value access_element(Lowerer *lw, const ApiName *api, Expr *index, const Value *stored)
{
    const char *open = strchr(api->type, '[');
    const char *type = open ? text_copy(lw->arena, open + 1, strcspn(open + 1, "]")) : NULL;
    IrExpr *position = check_index(lw, lower_expr(lw, index)).expr;
    const char *text = text_format(lw->arena, "%s[$0]", api->name);
    return access_variable(lw, ir_template(lw->arena, text, EFFECT_READS, EXPRS(position)), api,
                           type, stored);
}

bool engine_access(Lowerer *lw, Expr *expr, const Value *stored, Value *result)
{
    bool is_attribute = expr->kind == EXPR_ATTRIBUTE;
    const Symbol *owner = symbol_of_expr(
        lw->program, lw->scope, is_attribute ? expr->attribute.value : expr->subscript.value);
    const Symbol *whole =
        is_attribute && stored ? symbol_of_expr(lw->program, lw->scope, expr) : NULL;
    if (whole && whole->api)
        *result = access_variable(lw, named(lw, whole->name, EFFECT_READS), whole->api,
                                  whole->api->type, stored);
    else if (whole && whole->host && whole->host->kind == HOST_GLOBALVAR)
        *result = access_global(lw, whole->name, whole->name, stored);
    else if (!owner || owner->meaning != MEANING_ENGINE)
        return false;
    else if (is_attribute && symbol_is(owner, "gm", "globals"))
        *result = access_global(lw, expr->attribute.name,
                                text_format(lw->arena, "global.%s", expr->attribute.name), stored);
    else if (is_attribute && !stored && owner->host && owner->host->kind == HOST_ENUM)
        *result = typed_from_gml(
            lw,
            named(lw, text_format(lw->arena, "real(%s.%s)", owner->name, expr->attribute.name),
                  EFFECT_NONE),
            "Enum.");
    else if (!is_attribute && owner->api && owner->api->kind != API_FUNCTION &&
             text_starts_with(owner->api->type, "Array"))
        *result = access_element(lw, owner->api, expr->subscript.index, stored);
    else
        return false;
    return true;
}

// Calls

static bool is_listed(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name)) {
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    }
    return false;
}

static Effect effect_of(const char *name)
{
    static const char pure[] =
        " abs angle_difference arccos arcsin arctan arctan2 ceil clamp cos darccos darcsin darctan"
        " darctan2 dcos degtorad dot_product dsin dtan exp floor frac lengthdir_x lengthdir_y"
        " lerp ln log10 log2 logn max mean min point_direction point_distance"
        " point_distance_3d power radtodeg round sign sin sqr sqrt tan ";
    static const char runs_events[] =
        " event_inherited event_perform event_perform_object event_user instance_change"
        " instance_copy instance_create instance_create_depth instance_create_layer"
        " instance_destroy method_call position_change position_destroy script_execute"
        " script_execute_ext ";
    if (is_listed(pure, name))
        return EFFECT_NONE;
    return is_listed(runs_events, name) ? EFFECT_CALLS : EFFECT_WRITES;
}

static bool has_plain_arguments(Lowerer *lw, const char *name, const Expr *call)
{
    if (!call->call.keywords.count && !exprs_have_star(call->call.args))
        return true;
    report(lw, "E0305", "`%s` is GML, and takes its arguments by position only", name)->help =
        "write the arguments out, in order and without names";
    return false;
}

static bool has_right_count(Lowerer *lw, const ApiName *api, int count)
{
    int least = api->least_arguments;
    int most = api->most_arguments;
    if (count >= least && (most == API_VARIADIC || count <= most))
        return true;
    const char *wanted = least == most          ? text_format(lw->arena, "%d", least)
                         : most == API_VARIADIC ? text_format(lw->arena, "at least %d", least)
                                                : text_format(lw->arena, "%d to %d", least, most);
    Buffer usage = {.arena = lw->arena};
    VEC_EACH (i, api->parameters)
        buffer_format(&usage, "%s%s", i ? ", " : "", api->parameters.items[i].name);
    report(lw, "E0302", "`%s` takes %s argument%s, not %d", api->name, wanted, most == 1 ? "" : "s",
           count)
        ->help = text_format(lw->arena, "write `%s(%s)`", api->name,
                             api->parameters.count ? buffer_str(&usage).bytes : "");
    return false;
}

static Value call_gml(Lowerer *lw, const char *text, const ApiName *api, Expr *call)
{
    ValueVec values = lower_all(lw, call->call.args);
    IrExprVec args = {0};
    Effect effect = api ? effect_of(api->name) : EFFECT_CALLS;
    VEC_EACH (i, values) {
        int at = api && i >= api->parameters.count ? api->parameters.count - 1 : i;
        const char *type = api && at >= 0 ? api->parameters.items[at].type : NULL;
        effect = values.items[i].type.kinds & KIND_FUNCTION ? EFFECT_CALLS : effect;
        IrExpr *expr = typed_to_gml(lw, values.items[i], type);
        VEC_PUSH(lw->arena, args, expr);
    }
    const char *type = lw->discarded == call ? "Undefined" : api ? api->type : NULL;
    IrExpr *expr =
        ir_template(lw->arena, text, effect == EFFECT_CALLS ? EFFECT_WRITES : effect, args);
    if (effect != EFFECT_CALLS || (!lw->is_classic && !holds(lw, &lw->lowering->catches)))
        return typed_from_gml(lw, expr, type);
    IrExpr *saved = call_raw(lw, "leave_python", NO_EXPRS);
    bool has_result = !text_equal(type, "Undefined");
    if (has_result)
        expr = hold(lw, expr);
    else
        add_effect(lw, expr);
    call_raw(lw, "return_to_python", EXPRS(saved));
    return has_result ? typed_from_gml(lw, expr, type) : none_value(lw);
}

Value foreign_call(Lowerer *lw, const char *name, Expr *call)
{
    if (!has_plain_arguments(lw, name, call))
        return unreachable(lw);
    reserve_name(lw, name);
    return call_gml(lw, text_format(lw->arena, "%s($*)", name), NULL, call);
}

static Value insert_gml(Lowerer *lw, Expr *call)
{
    ExprVec args = call->call.args;
    if (args.count != 1 || args.items[0]->kind != EXPR_STR) {
        report(lw, "E0306", "`gml` takes one string literal")->help =
            "the text is inserted when the program is built";
        return unreachable(lw);
    }
    Buffer text = {.arena = lw->arena};
    for (size_t i = 0; i < args.items[0]->text.length; i++) {
        char byte = args.items[0]->text.bytes[i];
        buffer_add_bytes(&text, byte == '$' ? "$$" : &byte, byte == '$' ? 2 : 1);
    }
    const char *code = text.length ? buffer_str(&text).bytes : "0";
    bool is_statement = lw->discarded == call;
    return typed_from_gml(
        lw, named(lw, is_statement ? code : text_format(lw->arena, "(%s)", code), EFFECT_WRITES),
        is_statement ? "Undefined" : NULL);
}

Value engine_call(Lowerer *lw, const Symbol *symbol, Expr *call)
{
    const char *name = symbol->name;
    if (!has_plain_arguments(lw, name, call))
        return unreachable(lw);
    if (symbol_is(symbol, "gm", "gml"))
        return insert_gml(lw, call);
    if (symbol->host)
        return call_gml(lw,
                        text_format(lw->arena, "%s%s($*)",
                                    symbol->host->kind == HOST_CONSTRUCTOR ? "new " : "", name),
                        NULL, call);
    if (!symbol->api || symbol->api->kind != API_FUNCTION) {
        report(lw, "E0307", "`%s` is not a function", name);
        return unreachable(lw);
    }
    if (!has_right_count(lw, symbol->api, call->call.args.count))
        return unreachable(lw);
    return call_gml(lw, text_format(lw->arena, "%s($*)", name), symbol->api, call);
}
