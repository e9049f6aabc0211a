// What an annotation lets us believe of a value from GML.
#include "lowering/engine/game.h"

#include <string.h>

// `Bat`, `Bat | None`, `Optional[Bat]`, or one of the first two in a string. Else NULL.
static Class *annotated_class(Lowerer *lw, const Scope *scope, const Expr *annotation,
                              bool *is_optional)
{
    if (annotation->kind == EXPR_BINARY && annotation->binary.right->kind == EXPR_NONE) {
        *is_optional = true;
        return annotated_class(lw, scope, annotation->binary.left, is_optional);
    }
    if (annotation->kind == EXPR_SUBSCRIPT &&
        text_equal(expr_last_name(annotation->subscript.value), "Optional")) {
        *is_optional = true;
        return annotated_class(lw, scope, annotation->subscript.index, is_optional);
    }
    const Symbol *symbol = symbol_of_expr(lw->program, scope, annotation);
    if (annotation->kind == EXPR_STR) {
        char *name = text_copy(lw->program->arena, annotation->text.bytes, annotation->text.length);
        if (text_ends_with(name, " | None")) {
            *is_optional = true;
            name[strlen(name) - strlen(" | None")] = '\0';
        }
        symbol = symbol_lookup(lw->program, scope, name);
    }
    return symbol && symbol->meaning == MEANING_CLASS ? symbol->cls : NULL;
}

Type annotated_type(Lowerer *lw, const Scope *scope, const Expr *annotation)
{
    scope = scope->module->scope;
    Class *cls = annotation ? annotated_class(lw, scope, annotation, &(bool){false}) : NULL;
    if (class_is_game_object(cls))
        return type_of_object(cls, false);
    const Hint *hint = hint_parse(lw->program, scope, annotation);
    return hint->kind == HINT_SCALAR && !hint->is_optional ? TYPE_OF(hint->kinds) : TYPE_ANY;
}

static bool project_has_enums(Lowerer *lw)
{
    return lw->program->host && lw->program->host->has_enums;
}

Value believed_from_gml(Lowerer *lw, IrExpr *expr, Type type)
{
    if (type.kinds & KIND_ANY)
        return value_from_gml(lw, expr);
    if (type_is_game_object(type)) {
        type.kinds |= KIND_NONE;
        return untag(lw, call_raw(lw, "instance_from_gml", EXPRS(expr)), type);
    }
    if (type.kinds == KIND_BOOL && !lw->is_classic)
        return held_value(lw, ir_template(lw->arena, "bool($0)", EFFECT_NONE, EXPRS(expr)), type);
    // An enum's member is an int64, which GML would divide as an integer.
    if ((type.kinds & KINDS_NUMBER) && project_has_enums(lw))
        return (Value){call_raw(lw, "foreign_number", EXPRS(expr)), type};
    return (Value){expr, type};
}

// Python's own values, on their way back

// A class that the program never calls may only describe a struct, or be a protocol.
static bool is_plain_class(Lowerer *lw, const Class *cls)
{
    return cls && cls->module->kind == MODULE_USER && !class_is_game_object(cls) &&
           python_uses(lw, USE_CALLS, cls->name);
}
static Type plain_instance_type(Lowerer *lw, const Expr *annotation)
{
    bool is_optional = false;
    Class *cls = annotated_class(lw, lw->scope->module->scope, annotation, &is_optional);
    if (!is_plain_class(lw, cls))
        return TYPE_ANY;
    return (Type){.kinds = KIND_OBJECT | KIND_INEXACT | (is_optional ? KIND_NONE : 0), .cls = cls};
}

static Type item_type(Lowerer *lw, const Expr *annotation)
{
    Type type = annotated_type(lw, lw->scope, annotation);
    return type_within(type, KIND_STR | KINDS_NUMBER) ? type : plain_instance_type(lw, annotation);
}

static Type list_type(Lowerer *lw, const Expr *annotation)
{
    const Scope *scope = lw->scope->module->scope;
    Class *cls = annotated_class(lw, scope, annotation->subscript.value, &(bool){false});
    Type items =
        cls && cls->id == CLASS_LIST ? item_type(lw, annotation->subscript.index) : TYPE_ANY;
    if (items.kinds & KIND_ANY)
        return TYPE_ANY;
    // Code that knows no types may hold the same list.
    Place *place = site_place(lw, annotation);
    place_add(lw->program, place, items);
    place_make_tagged(lw->program, place);
    place_spread(lw->program, place, REACH_SHOWN);
    // GML can take out of it whatever Python puts in.
    type_spread(lw->program, items, REACH_ESCAPED);
    return type_of_instance(lw->program, cls, place);
}

Value believe_parameter(Lowerer *lw, const Param *param, Value value)
{
    const Expr *annotation = param->annotation;
    if (!annotation || lw->is_dead || !(value.type.kinds & KIND_ANY) ||
        (param->default_value && param->default_value->kind == EXPR_NONE))
        return value;
    Type type = plain_instance_type(lw, annotation);
    if ((type.kinds & KIND_ANY) && annotation->kind == EXPR_SUBSCRIPT)
        type = list_type(lw, annotation);
    if (type.kinds & KIND_ANY)
        return value;
    if (!type.cls->is_primitive && !(type.kinds & KIND_NONE) && !possible_classes(lw, type).count)
        return raise_builtin(
            lw, "TypeError",
            ARGUMENTS(str_value(lw, text_format(lw->arena, "the program never makes a %s for '%s'",
                                                type.cls->name, param->name))));
    return untag(lw, value.expr, type);
}
