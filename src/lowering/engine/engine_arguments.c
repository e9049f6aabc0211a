// The arguments of a call of GML, whose number has to be known when building.
#include "lowering/engine/game.h"

bool has_positional_arguments(Lowerer *lw, const char *name, const Expr *call)
{
    if (call->call.keywords.count)
        report(lw, "E0305", "`%s` is GML, and takes its arguments by position only", name)->help =
            "write the arguments in order and without names";
    return !call->call.keywords.count;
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

// How many values the call's only `*` must give, or -1 if that is open.
static int starred_count(const ApiName *api, ExprVec args)
{
    int stars = 0;
    VEC_EACH (i, args)
        stars += args.items[i]->kind == EXPR_STARRED;
    bool is_fixed = api && api->least_arguments == api->most_arguments && stars == 1;
    return is_fixed ? api->most_arguments - (args.count - 1) : -1;
}

static Value as_fixed_tuple(Lowerer *lw, Value items, int count)
{
    items = named_tuple_fields(lw, items);
    if (lw->is_dead || is_fixed_tuple(items.type))
        return items;
    if (count < 1) {
        report(lw, "E0305", "GML has to know how many arguments this `*` gives")->help =
            "unpack it into variables first, or write the arguments out";
        return unreachable(lw);
    }
    const char *name = text_format(lw->arena, "unpack_%d", count);
    const char *names = parameter_names(lw->arena, count);
    const char *source =
        text_format(lw->arena, "def %s(items):\n [%s] = items\n return %s,\n", name, names, names);
    return call_value(lw, written_function(lw, name, source), ARGUMENTS(items));
}

ValueVec lower_gml_arguments(Lowerer *lw, const ApiName *api, const Expr *call)
{
    ExprVec args = call->call.args;
    ValueVec values = {0};
    if (api && !exprs_have_star(args) && !has_right_count(lw, api, args.count))
        unreachable(lw);
    VEC_EACH (i, args) {
        Expr *arg = args.items[i];
        Value value = lower_expr(lw, arg->kind == EXPR_STARRED ? arg->operand : arg);
        if (arg->kind != EXPR_STARRED) {
            VEC_PUSH(lw->arena, values, value);
            continue;
        }
        Value tuple = as_fixed_tuple(lw, value, starred_count(api, args));
        for (int j = 0; !lw->is_dead && j < tuple.type.count; j++) {
            Value item = tuple_item(lw, tuple, j);
            VEC_PUSH(lw->arena, values, item);
        }
    }
    if (api && !lw->is_dead && !has_right_count(lw, api, values.count))
        unreachable(lw);
    return values;
}

// Of a list or a plain instance, GML would show the runtime's own record.
static IrExpr *shown_for_gml(Lowerer *lw, Value value)
{
    if (value.type.kinds & KIND_ANY)
        return call_raw(lw, "shown_for_gml", EXPRS(value.expr));
    return (value.type.kinds & KIND_OBJECT) && !class_is_game_object(value.type.cls)
               ? text_of_value(lw, value, 's').expr
               : typed_to_gml(lw, value, NULL);
}

// Whether the callee may put anything into a list, or keep it for code that knows no types.
static bool may_change_list(const ApiName *api, int index, const char *type)
{
    if (!api)
        return true;
    if (text_starts_with(api->name, "array_") && !index)
        return engine_stores_in_array(api->name);
    return text_equal(type, "Any") || text_equal(type, "ArgumentIdentity");
}

IrExpr *argument_for_gml(Lowerer *lw, const ApiName *api, int index, Value value)
{
    int at = api && index >= api->parameters.count ? api->parameters.count - 1 : index;
    const char *type = api && at >= 0 ? api->parameters.items[at].type : NULL;
    if (api && engine_shows_values(api->name) && !text_equal(type, "Real") &&
        !text_starts_with(type, "Constant."))
        return shown_for_gml(lw, value);
    if ((value.type.kinds & KIND_OBJECT) && value.type.cls->id == CLASS_LIST &&
        may_change_list(api, index, type))
        type_spread(lw->program, value.type, REACH_ESCAPED);
    return typed_to_gml(lw, value, type);
}
