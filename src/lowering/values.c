// Constants, and the conversions between the forms in which GML holds a value.
#include "lowering/constructs.h"

#include <math.h>

Value none_value(Lowerer *lw)
{
    return (Value){ir_undefined(lw->arena), TYPE_NONE};
}

Value missing_value(Lowerer *lw)
{
    return (Value){lw->missing, TYPE_ANY};
}

Value bool_value(Lowerer *lw, bool truth)
{
    return (Value){ir_bool(lw->arena, truth), TYPE_BOOL};
}

Value int_value(Lowerer *lw, double number)
{
    return (Value){ir_number(lw->arena, number + 0.0), TYPE_INT};
}

Value str_value(Lowerer *lw, const char *text)
{
    return (Value){ir_text(lw->arena, text), TYPE_STR};
}

Value class_value(Lowerer *lw, Class *cls)
{
    return (Value){ir_number(lw->arena, cls->id), {.kinds = KIND_CLASS, .cls = cls}};
}

Value held_value(Lowerer *lw, IrExpr *expr, Type type)
{
    return lw->is_dead ? unreachable(lw) : (Value){hold(lw, expr), type};
}

Value pure_value(Lowerer *lw, const char *text, IrExprVec args, Type type)
{
    return held_value(lw, ir_template(lw->arena, text, EFFECT_NONE, args), type);
}

IrExpr *test_missing(Lowerer *lw, IrExpr *expr)
{
    if (expr == lw->missing || ir_is_constant(expr))
        return ir_bool(lw->arena, expr == lw->missing);
    return hold(lw, ir_template(lw->arena, "is_ptr($0)", EFFECT_NONE, EXPRS(expr)));
}

IrExpr *test_none(Lowerer *lw, Value value)
{
    if (type_kinds(value.type) == KIND_NONE || !(value.type.kinds & (KIND_NONE | KIND_ANY)))
        return ir_bool(lw->arena, type_kinds(value.type) == KIND_NONE);
    return hold(lw, ir_template(lw->arena, "is_undefined($0)", EFFECT_NONE, EXPRS(value.expr)));
}

IrExpr *class_id_of(Lowerer *lw, Value value)
{
    const Class *cls = type_class(lw->program, value.type);
    if (cls && !(value.type.kinds & KIND_INEXACT))
        return ir_number(lw->arena, cls->id);
    return call_raw(lw, cls ? "record_id" : "type_id", EXPRS(tag(lw, value)));
}

IrExpr *tag(Lowerer *lw, Value value)
{
    IrExpr *expr = value.expr;
    if (lw->is_dead || expr == lw->missing)
        return expr;
    switch (type_form(value.type)) {
    case FORM_NUMBER:
        if (value.type.kinds & KIND_FLOAT)
            class_tag(lw->program, core_class(lw->program, "float"), false);
        if (type_kinds(value.type) != KIND_FLOAT ||
            (expr->kind == IR_NUMBER && expr->number != floor(expr->number)))
            return expr;
        return call_raw(lw, "box_float", EXPRS(expr));
    case FORM_BOOL:
        class_tag(lw->program, core_class(lw->program, "bool"), false);
        return lw->is_classic ? call_raw(lw, "box_bool", EXPRS(expr)) : expr;
    case FORM_CLASS:
        type_spread(lw->program, value.type, REACH_SHOWN);
        return call_raw(lw, "class_of_id", EXPRS(expr));
    default:
        return expr;
    }
}

Value untag(Lowerer *lw, IrExpr *tagged, Type type)
{
    if (lw->is_dead || !type.kinds)
        return unreachable(lw);
    Form form = tagged == lw->missing ? FORM_TAGGED : type_form(type);
    if (form == FORM_NUMBER && (type.kinds & KIND_FLOAT) && tagged->kind != IR_NUMBER)
        tagged = call_raw(lw, "unbox_number", EXPRS(tagged));
    else if (form == FORM_BOOL && lw->is_classic)
        tagged = call_raw(lw, "unbox_bool", EXPRS(tagged));
    else if (form == FORM_CLASS)
        tagged = call_raw(lw, "id_of_class", EXPRS(tagged));
    return (Value){tagged, type};
}

// It is no bool, so on modern the program's own code needs no call.
static Value unbox_known_number(Lowerer *lw, IrExpr *tagged, Type type)
{
    bool needs_call = lw->is_classic || lw->is_typed || lw->scope->module->kind != MODULE_USER ||
                      tagged->kind != IR_VARIABLE;
    return needs_call ? untag(lw, tagged, type)
                      : pure_value(lw, "(is_struct($0) ? $0._py_value : $0)", EXPRS(tagged), type);
}

static IrExpr *as_number(Lowerer *lw, Value value, Type type)
{
    IrExpr *expr = value.expr;
    if (expr->kind == IR_BOOL)
        return ir_number(lw->arena, expr->number);
    if (type_form(value.type) == FORM_BOOL)
        return hold(lw, ir_template(lw->arena, "real($0)", EFFECT_NONE, EXPRS(expr)));
    // -0 + 0 is 0.
    if (value.type.kinds == (KIND_INT | KIND_SIGNED_ZERO) && type_kinds(type) == KIND_FLOAT)
        return hold(lw, ir_binary(lw->arena, expr, "+", ir_number(lw->arena, 0)));
    return expr;
}

Value convert(Lowerer *lw, Value value, Type type)
{
    if (lw->is_dead)
        return unreachable(lw);
    Form from = type_form(value.type);
    Form to = type_form(type);
    if (to == FORM_TAGGED)
        return (Value){tag(lw, value), type};
    if (from == FORM_TAGGED && to == FORM_NUMBER && (value.type.kinds & KIND_BOOL) &&
        (value.type.kinds & KINDS_NUMBER) && type_within(value.type, KIND_BOOL | KINDS_NUMBER))
        return !lw->is_classic && !lw->is_typed && !(value.type.kinds & KIND_FLOAT)
                   ? pure_value(lw, "real($0)", EXPRS(value.expr), type)
                   : (Value){call_raw(lw, "unbox_number", EXPRS(value.expr)), type};
    if (from == FORM_TAGGED && !(value.type.kinds & (KIND_FLOAT | KIND_ANY)) && to == FORM_NUMBER)
        return (Value){value.expr, type};
    if (from == FORM_TAGGED && to == FORM_NUMBER && type_kinds(value.type) == KINDS_NUMBER &&
        (type.kinds & KIND_FLOAT))
        return unbox_known_number(lw, value.expr, type);
    if (from == FORM_TAGGED)
        return untag(lw, value.expr, type);
    return (Value){to == FORM_NUMBER ? as_number(lw, value, type) : value.expr, type};
}

Value spread(Lowerer *lw, Value value, Reach reach)
{
    if (lw->is_dead)
        return unreachable(lw);
    type_spread(lw->program, value.type, reach);
    return (Value){tag(lw, value), TYPE_ANY};
}

Value to_any(Lowerer *lw, Value value)
{
    return spread(lw, value, REACH_ESCAPED);
}

Value without_none(Lowerer *lw, Value value)
{
    if (!(value.type.kinds & KIND_NONE))
        return value;
    Type type = type_without(value.type, KIND_NONE);
    return type_kinds(type) == KIND_FLOAT ? unbox_known_number(lw, value.expr, type)
                                          : untag(lw, value.expr, type);
}

static IrExpr *store_fixed(Lowerer *lw, const Place *place, Value value)
{
    Type type = place->type;
    if (value.expr == lw->missing)
        return value.expr;
    if (type_kinds(type) == (KIND_FLOAT | KIND_NONE) && type_form(value.type) == FORM_NUMBER)
        value = convert(lw, value, TYPE_FLOAT);
    if (place->is_tagged && type_form(value.type) == FORM_TAGGED)
        return value.expr;
    value = convert(lw, value, type);
    return place->is_tagged ? tag(lw, value) : value.expr;
}

IrExpr *place_store(Lowerer *lw, Place *place, Value value)
{
    return place_store_under(lw, place, NULL, value);
}

IrExpr *place_store_under(Lowerer *lw, Place *place, const IrExpr *key, Value value)
{
    if (lw->is_dead)
        return value.expr;
    place_add_under(lw->program, place, key && key->kind == IR_STRING ? key->text : (Str){0},
                    value.type);
    if (place_root(place)->is_fixed)
        return store_fixed(lw, place_root(place), value);
    if (type_has_one_form(value.type) && value.expr->kind != IR_BOOL)
        return value.expr;
    const Place *now = place_read_form(lw->program, place);
    if (now->is_tagged)
        return tag(lw, value);
    // The runtime will ask for its type, and 1.4's answer for a comparison's result is unknown.
    if (lw->is_classic && now->reach && type_form(now->type) == FORM_BOOL &&
        value.expr->kind != IR_BOOL)
        return as_number(lw, value, TYPE_INT);
    return convert(lw, value, now->type).expr;
}

Value ruled_out(Lowerer *lw)
{
    const char *stop = "show_error(\"pygml: unreachable code was reached\", true)";
    add_effect(lw, ir_template(lw->arena, stop, EFFECT_WRITES, NO_EXPRS));
    return unreachable(lw);
}

static Value load_from(Lowerer *lw, const Place *now, IrExpr *expr)
{
    Type type = place_seen_type(now);
    if (lw->is_dead || !type.kinds)
        return ruled_out(lw);
    bool has_no_boxes = type_form(type) == FORM_NUMBER && !now->has_floats;
    return now->is_tagged && !has_no_boxes ? untag(lw, expr, type) : (Value){expr, type};
}

Value place_load(Lowerer *lw, Place *place, IrExpr *expr)
{
    return load_from(lw, place_read(lw->program, place), expr);
}

Value narrow_under(Lowerer *lw, Value found, Place *place, Str key, unsigned other_kinds)
{
    unsigned kinds = place_kinds_under(lw->program, place, key);
    bool has_own_class = (kinds & (KINDS_REFERENCE | KIND_ANY)) == KIND_OBJECT &&
                         !(other_kinds & (KINDS_REFERENCE | KIND_ANY));
    Type object = has_own_class && (found.type.kinds & KIND_ANY)
                      ? place_object_under(lw->program, place, key)
                      : TYPE_ANY;
    if (!(object.kinds & KIND_OBJECT))
        return narrow_to_kinds(lw, found, kinds | other_kinds);
    object.kinds |= (kinds | other_kinds) & (KINDS_SCALAR | KIND_SIGNED_ZERO);
    return (Value){found.expr, object};
}

Value place_load_under(Lowerer *lw, Place *place, const IrExpr *key, IrExpr *expr)
{
    if (key->kind != IR_STRING)
        return place_load(lw, place, expr);
    const Place *now = place_peek(lw->program, place);
    if (!now->hides_objects)
        return load_from(lw, now, expr);
    if (!place_kinds_under(lw->program, place, key->text))
        return ruled_out(lw);
    Value value = narrow_under(lw, (Value){expr, TYPE_ANY}, place, key->text, 0);
    return value.type.kinds & KIND_ANY ? place_load(lw, place, expr) : value;
}

Value narrow_to_kinds(Lowerer *lw, Value value, unsigned kinds)
{
    bool is_unknown = value.type.kinds & KIND_ANY;
    if (lw->is_dead || (kinds & (is_unknown ? KINDS_REFERENCE | KIND_ANY : KIND_ANY)))
        return value;
    Type type =
        is_unknown ? (Type){.kinds = kinds & (KINDS_SCALAR | KIND_SIGNED_ZERO)} : value.type;
    type = type_without(type, KINDS_ALL & ~kinds);
    if (!type.kinds || type_kinds(type) == type_kinds(value.type))
        return value;
    if (!(type.kinds & KINDS_REFERENCE))
        type = (Type){.kinds = type.kinds & (KINDS_SCALAR | KIND_SIGNED_ZERO)};
    if (type_form(value.type) != FORM_TAGGED)
        return (Value){value.expr, type};
    if (type_kinds(type) == KINDS_NUMBER)
        type.kinds |= KIND_TAGGED;
    return untag(lw, value.expr, type);
}
