// Values on their way to and from GML. Where the type is known this costs little or nothing.
#include "lowering/engine/game.h"

#include <string.h>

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

static bool is_instance_or_none(Type type)
{
    return type_kinds(type) == KIND_NONE || type_is_game_object(type_without(type, KIND_NONE));
}

static IrExpr *optional_id(Lowerer *lw, Value value, IrExpr *otherwise)
{
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_none(lw, value));
    choice_add(lw, &choice, (Value){otherwise, TYPE_INT});
    branch_else(lw, &branch);
    if (!lw->is_dead)
        choice_add(lw, &choice, (Value){id_of_instance(lw, without_none(lw, value)), TYPE_INT});
    branch_end(lw, &branch);
    return choice_end(lw, &choice).expr;
}

static bool is_int_enum(Lowerer *lw, Type type)
{
    return type_kinds(type) == KIND_OBJECT && shared_member(lw, type, "__pygml_number__");
}

// With a depth of 0 it is for a variable, from which Python may take it back.
static IrExpr *converted(Lowerer *lw, Value value, int depth, const char *converter)
{
    if (lw->is_dead || is_plain_for_gml(lw, value.type, depth))
        return value.expr;
    if (type_within(value.type, KINDS_NUMBER))
        return as_raw_number(lw, value).expr;
    if (is_instance_or_none(value.type))
        return optional_id(lw, value, ir_undefined(lw->arena));
    if (depth && is_int_enum(lw, value.type))
        return call_method(lw, value, "__pygml_number__", NO_ARGUMENTS).expr;
    if (type_kinds(value.type) == KIND_CLASS && class_is_game_object(value.type.cls))
        return object_of_class(lw, value);
    return call_raw(lw, converter, EXPRS(to_any(lw, value).expr));
}

static IrExpr *given_to_gml(Lowerer *lw, Value value)
{
    enum { DEEPEST_PLAIN_LIST = 8 };
    return converted(lw, value, DEEPEST_PLAIN_LIST, "to_gml");
}

IrExpr *value_to_gml(Lowerer *lw, Value value)
{
    // For open_returned_lists.
    if ((value.type.kinds & KIND_OBJECT) && value.type.cls->id == CLASS_LIST)
        place_add(lw->program, lw->instance->result, value.type);
    return given_to_gml(lw, value);
}

Value value_from_gml(Lowerer *lw, IrExpr *expr)
{
    return untag(lw, call_raw(lw, "from_gml", EXPRS(expr)), TYPE_ANY);
}

// By the engine's types

static bool is_handle_type(const char *type)
{
    return !strchr(type, '|') &&
           (text_starts_with(type, "Asset") || text_starts_with(type, "Id.") ||
            text_starts_with(type, "Constant.") || text_starts_with(type, "Enum."));
}

Value typed_from_gml(Lowerer *lw, IrExpr *expr, const char *type)
{
    if (text_equal(type, "Undefined")) {
        add_effect(lw, expr);
        return none_value(lw);
    }
    if (text_equal(type, "Bool"))
        return lw->node && lw->condition == lw->node
                   ? held_value(lw, expr, TYPE_BOOL)
                   : believed_from_gml(lw, hold(lw, expr), TYPE_BOOL);
    if (text_equal(type, "Real") || text_equal(type, "String"))
        return held_value(lw, expr, text_equal(type, "Real") ? TYPE_NUMBER : TYPE_STR);
    if (text_equal(type, "Id.Instance"))
        return believed_from_gml(lw, hold(lw, expr),
                                 type_of_object(game_object_root(lw->program), false));
    if (text_equal(type, "Asset.GMObject"))
        return class_of_object(lw, hold(lw, expr));
    return type && (text_equal(type, "Int") || is_handle_type(type))
               ? held_value(lw, expr, TYPE_INT)
               : value_from_gml(lw, hold(lw, expr));
}

IrExpr *typed_to_gml(Lowerer *lw, Value value, const char *type)
{
    if (lw->is_dead || !type)
        return given_to_gml(lw, value);
    bool takes_instance = strstr(type, "Id.Instance") || strstr(type, "Asset.GMObject");
    if (takes_instance && is_instance_or_none(value.type))
        return optional_id(lw, value, gml_text(lw, "noone", EFFECT_NONE));
    if (takes_instance && (value.type.kinds & (KIND_ANY | KIND_NONE)))
        return call_raw(lw, "instance_to_gml", EXPRS(to_any(lw, value).expr));
    if (text_starts_with(type, "Asset.") && type_kinds(value.type) == KIND_NONE)
        return ir_number(lw->arena, -1);
    return given_to_gml(lw, value);
}

Value adopt_as_instance_of(Lowerer *lw, Value value, const Class *cls)
{
    if ((value.type.kinds & KIND_ANY) && lw->is_classic && !lw->is_typed &&
        class_is_game_object(cls) && holds(lw, named_fact(lw, "engine", "gives ids")))
        value.expr = call_raw(lw, "adopt_id", EXPRS(value.expr));
    return value;
}

Value noone_value(Lowerer *lw)
{
    Value none = none_value(lw);
    none.expr->op = "noone";
    return none;
}

static bool match_operand(Lowerer *lw, Value *known, Value *other)
{
    bool is_unknown = other->type.kinds & KIND_ANY;
    if (is_unknown && known->expr->kind == IR_UNDEFINED && text_equal(known->expr->op, "noone")) {
        other->expr = call_raw(lw, "noone_as_none", EXPRS(other->expr));
        return true;
    }
    if (type_kinds(known->type) == KIND_CLASS && class_is_game_object(known->type.cls) &&
        (is_unknown || type_kinds(other->type) == KIND_INT)) {
        *known =
            (Value){call_raw(lw, "foreign_number", EXPRS(object_of_class(lw, *known))), TYPE_INT};
        if (is_unknown)
            other->expr = call_raw(lw, "object_as_number", EXPRS(other->expr));
        return true;
    }
    if (known->type.kinds & KIND_OBJECT)
        *other = adopt_as_instance_of(lw, *other, known->type.cls);
    return false;
}

static bool is_compared_by_id(Type type)
{

    if (!type_is_game_object(type_without(type, KIND_NONE)))
        return false;

    VEC_EACH (i, type.cls->descendants) {
        const Class *cls = type.cls->descendants.items[i];
        const Member *equal = class_find_member(cls, "__eq__", NULL);
        const Member *unequal = class_find_member(cls, "__ne__", NULL);
        if ((equal && !class_is_object(equal->owner)) ||
            (unequal && !class_is_object(unequal->owner)))
            return false;
    }
    return true;
}

// Typed as a class, which both `==` and `is` compare natively.
static Value comparable_id(Lowerer *lw, Value instance)
{
    return (Value){optional_id(lw, instance, gml_text(lw, "noone", EFFECT_NONE)),
                   {.kinds = KIND_CLASS | KIND_INEXACT, .cls = game_object_root(lw->program)}};
}

void match_engine_operands(Lowerer *lw, Value *left, Value *right)
{
    if (lw->is_typed)
        return;
    if (is_compared_by_id(left->type) && is_compared_by_id(right->type)) {
        *left = comparable_id(lw, *left);
        *right = comparable_id(lw, *right);
    } else if (!match_operand(lw, left, right)) {
        match_operand(lw, right, left);
    }
}

// Variables that both sides use

static bool holds_scalars(Lowerer *lw, Place *place)
{
    return !(place_type(lw->program, place).kinds & ~KINDS_SCALAR & KINDS_ALL);
}

// GameMaker itself frees a tuple or a plain instance that holds only scalars, as an enum's does.
static bool is_flat_record(Lowerer *lw, Type type)
{
    bool is_flat = true;
    if (is_fixed_tuple(type_without(type, KINDS_SCALAR))) {
        for (int i = 0; i < type.count; i++)
            is_flat &= holds_scalars(lw, type.items[i]);
        return is_flat;
    }
    Family *family = type.cls->family;
    if (!family || holds(lw, named_fact(lw, "set by name", family->classes.items[0]->name)))
        return false;
    VEC_EACH (i, family->classes)
        is_flat &= class_is_object(class_primitive_base(family->classes.items[i]));
    watch_add(&lw->program->agenda, &family->fields_changed);
    VEC_EACH (i, family->fields.entries)
        is_flat &= holds_scalars(lw, ((Field *)family->fields.entries.items[i].value)->place);
    return is_flat;
}

bool needs_root(Lowerer *lw, Type type)
{
    if (!lw->is_classic || (type.kinds & (KIND_ANY | KIND_FUNCTION)))
        return lw->is_classic;
    return (type.kinds & KIND_OBJECT) && !class_is_game_object(type.cls) &&
           !is_flat_record(lw, type);
}

IrExpr *shared_to_gml(Lowerer *lw, Place *stored, Value value)
{
    bool is_instance = (value.type.kinds & KIND_OBJECT) && class_is_game_object(value.type.cls);
    if (is_instance)
        place_add(lw->program, stored, type_of_object(game_object_root(lw->program), false));
    place_add(lw->program, stored, TYPE_OF(value.type.kinds & KINDS_SCALAR));
    return converted(lw, value, 0, "to_gml_variable");
}

// Classic hands back a bool or an instance as a number, and both targets `noone`, so what
// Python does with the variable is the only clue.
Value shared_from_gml(Lowerer *lw, const char *name, Place *stored, IrExpr *expr)
{
    unsigned kinds = type_kinds(place_type(lw->program, stored));
    if (python_uses(lw, USE_AS_OWNER, name))
        kinds |= KIND_OBJECT;
    const char *converter = kinds & KINDS_NUMBER                  ? "from_gml"
                            : kinds & KIND_OBJECT                 ? "maybe_instance_from_gml"
                            : kinds & KIND_BOOL && lw->is_classic ? "maybe_bool_from_gml"
                                                                  : "from_gml";
    return untag(lw, call_raw(lw, converter, EXPRS(hold(lw, expr))), TYPE_ANY);
}
