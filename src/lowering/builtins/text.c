// Values as text: `str`, `repr` and f-strings.
#include "lowering/constructs.h"

#include <math.h>

enum { DEEPEST_PLAIN_DATA = 4 };

Value join_text(Lowerer *lw, Value left, Value right)
{
    IrExpr *a = left.expr;
    IrExpr *b = right.expr;
    if (lw->is_dead)
        return unreachable(lw);
    if (a->kind == IR_STRING && !a->text.length)
        return right;
    if (b->kind == IR_STRING && !b->text.length)
        return left;
    if (a->kind != IR_STRING || b->kind != IR_STRING)
        return held_value(lw, ir_binary(lw->arena, a, "+", b), TYPE_STR);
    Buffer both = {.arena = lw->arena};
    buffer_add_bytes(&both, a->text.bytes, a->text.length);
    buffer_add_bytes(&both, b->text.bytes, b->text.length);
    return str_value(lw, both.bytes);
}

static Value text_by(Lowerer *lw, const char *function, IrExpr *argument)
{
    return untag(lw, call_raw(lw, function, EXPRS(argument)), TYPE_STR);
}

static Value number_text(Lowerer *lw, Value number)
{
    unsigned kinds = type_kinds(number.type);
    if (kinds == KIND_INT && number.expr->kind == IR_NUMBER && fabs(number.expr->number) < 1e15)
        return str_value(lw, text_format(lw->arena, "%.0f", number.expr->number));
    return text_by(lw,
                   kinds == KIND_INT     ? "int_text"
                   : kinds == KIND_FLOAT ? "float_text"
                                         : "number_text",
                   number.expr);
}

// Chooses between the text of a constant and that of anything else.
static Value text_by_cases(Lowerer *lw, Value value, char conversion)
{
    bool is_bool = type_kinds(value.type) == KIND_BOOL;
    Choice choice = {0};
    Branch branch = branch_begin(lw, is_bool ? value.expr : test_none(lw, value));
    choice_add(lw, &choice, str_value(lw, is_bool ? "True" : "None"));
    branch_else(lw, &branch);
    choice_add(lw, &choice,
               is_bool ? str_value(lw, "False")
                       : text_of_value(lw, without_none(lw, value), conversion));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

static bool try_text_method(Lowerer *lw, Value value, char conversion, Value *result)
{
    const Member *own =
        type_kinds(value.type) == KIND_OBJECT ? shared_member(lw, value.type, "__str__") : NULL;
    if (!own || conversion == 'a' || (lw->is_typed && (value.type.kinds & KIND_INEXACT)))
        return false;
    const char *method = conversion == 's' && !class_is_object(own->owner) ? "__str__" : "__repr__";
    if (!shared_member(lw, value.type, method))
        return false;
    *result = call_method(lw, value, method, NO_ARGUMENTS);
    if (type_kinds(result->type) != KIND_STR)
        *result = call_runtime(lw, "returned_text", VALUES(*result, str_value(lw, method)));
    return true;
}

static const char *plain_text_helper(Type type)
{
    if (!(type.kinds & KIND_OBJECT) || (type.kinds & KIND_INEXACT))
        return NULL;
    return type.cls->id == CLASS_LIST        ? "plain_list_text"
           : type.cls->id == CLASS_TUPLE     ? "plain_tuple_text"
           : class_is_core(type.cls, "dict") ? "plain_dict_text"
           : class_is_core(type.cls, "set")  ? "plain_set_text"
                                             : NULL;
}

static bool is_plain_within(Lowerer *lw, Type type, int depth)
{
    if (!(type.kinds & (KINDS_REFERENCE | KIND_ANY)))
        return true;
    bool is_plain =
        depth < DEEPEST_PLAIN_DATA && plain_text_helper(type) && !hides_objects(lw, type);
    for (int i = 0; i < type.count && is_plain; i++)
        is_plain = is_plain_within(lw, place_type(lw->program, type.items[i]), depth + 1);
    return is_plain;
}

bool is_plain_data(Lowerer *lw, Type type)
{
    return is_plain_within(lw, type, 0);
}

static Value fixed_tuple_text(Lowerer *lw, Value tuple)
{
    type_tag_mixed_items(lw->program, tuple.type);
    Value text = str_value(lw, "(");
    for (int i = 0; i < tuple.type.count; i++) {
        text = join_text(lw, text, str_value(lw, i ? ", " : ""));
        text = join_text(lw, text, text_of_value(lw, tuple_item(lw, tuple, i), 'r'));
    }
    return join_text(lw, text, str_value(lw, tuple.type.count == 1 ? ",)" : ")"));
}

Value text_of_value(Lowerer *lw, Value value, char conversion)
{
    Value result;
    if (lw->is_dead)
        return unreachable(lw);
    if (type_kinds(value.type) == KIND_STR && conversion != 'a')
        return conversion == 's' ? value : text_by(lw, "quote_text", value.expr);
    if (type_form(value.type) == FORM_NUMBER)
        return number_text(lw, value);
    if (type_kinds(value.type) == KIND_BOOL || (value.type.kinds & KIND_NONE))
        return text_by_cases(lw, value, conversion);
    if (type_kinds(value.type) == KINDS_NUMBER)
        return text_by(lw, "tagged_number_text", value.expr);
    if (type_kinds(value.type) == KIND_OBJECT && conversion != 'a' && knows_types(lw) &&
        is_plain_data(lw, value.type))
        return is_fixed_tuple(value.type)
                   ? fixed_tuple_text(lw, value)
                   : call_runtime(lw, plain_text_helper(value.type), VALUES(value));
    if (try_text_method(lw, value, conversion, &result))
        return result;
    const char *function = conversion == 's'   ? "str_of"
                           : conversion == 'r' ? "repr_of"
                                               : "ascii_of";
    return text_by(lw, function, spread(lw, value, REACH_SHOWN).expr);
}

Value format_text(Lowerer *lw, Value value, Value spec)
{
    if (lw->is_dead)
        return unreachable(lw);
    const Member *member =
        type_class(lw->program, value.type) ? shared_member(lw, value.type, "__format__") : NULL;
    bool is_empty = spec.expr->kind == IR_STRING && !spec.expr->text.length;
    if (is_empty &&
        (type_within(value.type, KINDS_SCALAR) || (member && class_is_object(member->owner)) ||
         !map_get(&lw->program->method_names, "__format__")))
        return text_of_value(lw, value, 's');
    if (spec.expr->kind == IR_STRING && !is_empty && type_within(value.type, KINDS_SCALAR) &&
        !lw->is_typed)
        value = reject_none(lw, value, "unsupported format string passed to NoneType.__format__");
    if (lw->is_dead)
        return unreachable(lw);
    Value known =
        spec.expr->kind == IR_STRING ? format_by_spec(lw, value, spec.expr->text) : GENERAL;
    if (known.expr)
        return known;
    if (member && member->owner->is_primitive)
        return call_method(lw, value, "__format__", ARGUMENTS(spec));
    if (!member || member->kind != MEMBER_METHOD)
        return call_runtime(lw, "format_value", VALUES(value, spec));
    Value text = call_method(lw, value, "__format__", ARGUMENTS(spec));
    return type_kinds(text.type) == KIND_STR ? text
                                             : call_runtime(lw, "formatted_text", VALUES(text));
}

// The one field of a specification such as `>{width}d`, if it is a bare one; else -1.
static int find_only_field(const Expr *spec)
{
    int found = -1;
    VEC_EACH (i, spec->items) {
        const Expr *part = spec->items.items[i];
        if (part->kind == EXPR_STR)
            continue;
        if (found >= 0 || part->formatted.spec || part->formatted.conversion)
            return -1;
        found = i;
    }
    return found <= 1 && spec->items.count - found <= 2 ? found : -1;
}

static Value format_by_field(Lowerer *lw, Value value, ExprVec parts, int index)
{
    Str before = index ? parts.items[0]->text : str_from("");
    Str after = index + 1 < parts.count ? VEC_LAST(parts)->text : str_from("");
    Value field = lower_shown(lw, parts.items[index]->formatted.value);
    Value result = lw->is_dead || field.expr->kind == IR_NUMBER
                       ? GENERAL
                       : format_to_width(lw, value, before, field, after);
    if (result.expr)
        return result;
    Value spec = index ? lower_expr(lw, parts.items[0]) : str_value(lw, "");
    spec = join_text(lw, spec, format_text(lw, field, str_value(lw, "")));
    return format_text(lw, value,
                       after.length ? join_text(lw, spec, lower_expr(lw, VEC_LAST(parts))) : spec);
}

static Value lower_formatted(Lowerer *lw, const Expr *expr)
{
    Value value = lower_shown(lw, expr->formatted.value);
    int field = expr->formatted.spec && !expr->formatted.conversion
                    ? find_only_field(expr->formatted.spec)
                    : -1;
    if (field >= 0)
        return format_by_field(lw, value, expr->formatted.spec->items, field);
    Value spec =
        expr->formatted.spec ? lower_joined_str(lw, expr->formatted.spec) : str_value(lw, "");
    if (expr->formatted.conversion)
        value = text_of_value(lw, value, expr->formatted.conversion);
    return format_text(lw, value, spec);
}

Value lower_joined_str(Lowerer *lw, Expr *expr)
{
    Value text = str_value(lw, "");
    VEC_EACH (i, expr->items) {
        Expr *part = expr->items.items[i];
        text = join_text(lw, text,
                         part->kind == EXPR_STR ? lower_expr(lw, part) : lower_formatted(lw, part));
    }
    return text;
}
