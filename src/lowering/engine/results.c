// What the engine's functions give back, where the arguments tell more than the table does.
#include "lowering/engine/game.h"

// An instance that the engine has just found or made is of the object that it was asked about.
static Value found_instance(Lowerer *lw, const ApiName *api, ValueVec args, IrExpr *id)
{
    Type type = type_of_object(game_object_root(lw->program), false);
    bool is_new = text_starts_with(api->name, "instance_create");
    VEC_EACH (i, args) {
        Type given = args.items[i].type;
        if (type_kinds(given) == KIND_CLASS && class_is_game_object(given.cls))
            type = type_of_held_object(lw, given.cls, is_new && !(given.kinds & KIND_INEXACT));
    }
    IrExpr *is_found = is_new ? ir_bool(lw->arena, true)
                              : ir_binary(lw->arena, id, "!=", gml_text(lw, "noone", EFFECT_NONE));
    if (lw->condition == lw->node)
        return held_value(lw, is_found, TYPE_BOOL);
    if (is_new)
        return held_value(lw, reference_to(lw, id, type).expr, type);
    type.kinds |= KIND_NONE;
    return untag(lw, call_raw(lw, "found_instance", EXPRS(id)), type);
}

// `buffer_read(buffer, buffer_u8)`
static Value buffer_item(Lowerer *lw, const Expr *format, IrExpr *result)
{
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, format);
    const char *name = symbol && symbol->api ? symbol->name : NULL;
    if (text_equal(name, "buffer_string") || text_equal(name, "buffer_text"))
        return (Value){result, TYPE_STR};
    if (text_equal(name, "buffer_bool"))
        return typed_from_gml(lw, result, "Bool");
    if (text_starts_with(name, "buffer_f"))
        return (Value){result, TYPE_FLOAT};
    if (text_starts_with(name, "buffer_u") || text_starts_with(name, "buffer_s"))
        return (Value){call_raw(lw, "foreign_number", EXPRS(result)), TYPE_INT};
    return value_from_gml(lw, result);
}

static bool are_all(ValueVec values, unsigned kinds)
{
    VEC_EACH (i, values) {
        if (type_kinds(values.items[i].type) != kinds)
            return false;
    }
    return true;
}

Value engine_result(Lowerer *lw, const ApiName *api, const Expr *call, ValueVec args,
                    IrExpr *result)
{
    const char *name = api->name;
    if (text_equal(api->type, "Id.Instance") || text_equal(name, "instance_create"))
        return found_instance(lw, api, args, result);
    if (text_equal(name, "buffer_read") || text_equal(name, "buffer_peek"))
        return buffer_item(lw, VEC_LAST(call->call.args), result);
    bool is_int = engine_gives_int(name) || (engine_keeps_ints(name) && are_all(args, KIND_INT));
    return typed_from_gml(lw, result, is_int ? "Int" : api->type);
}

static void add_choices(Lowerer *lw, Choice *choice, IrExpr *index, ValueVec values)
{
    IrExpr *is_last = ir_binary(lw->arena, index, "==", ir_number(lw->arena, --values.count));
    Branch branch = branch_begin(lw, values.count ? is_last : ir_bool(lw->arena, true));
    choice_add(lw, choice, values.items[values.count]);
    branch_else(lw, &branch);
    if (values.count)
        add_choices(lw, choice, index, values);
    branch_end(lw, &branch);
}

// The engine picks among Python's own values, so the result is the very one that went in.
Value lower_choose(Lowerer *lw, ValueVec values)
{
    if (lw->is_dead)
        return unreachable(lw);
    Type type = values.items[0].type;
    IrExprVec exprs = {0};
    bool are_alike = type_within(type, KINDS_SCALAR) && are_all(values, type_kinds(type)) &&
                     type_class(lw->program, type);
    VEC_EACH (i, values)
        VEC_PUSH(lw->arena, exprs, are_alike ? values.items[i].expr : ir_number(lw->arena, i));
    Value chosen = held_value(lw, ir_template(lw->arena, "choose($*)", EFFECT_WRITES, exprs), type);
    if (are_alike || lw->is_dead)
        return chosen;
    Choice choice = {0};
    add_choices(lw, &choice, chosen.expr, values);
    return choice_end(lw, &choice);
}
