// Whether an argument suits a built-in's annotation, and its conversion if it does.
#include "lowering/constructs.h"

static unsigned accepted_kinds(const Hint *hint)
{
    unsigned kinds = hint->kinds | (hint->is_optional ? KIND_NONE : 0);
    kinds |= kinds & KIND_FLOAT ? KIND_INT : 0;
    return kinds | (kinds & KIND_INT ? KIND_BOOL : 0);
}

Fit hint_fit(Lowerer *lw, const Hint *hint, Type type)
{
    if (hint->kind != HINT_SCALAR && hint->kind != HINT_CLASS)
        return FITS_ALWAYS;
    if (type.kinds & (KIND_ANY | KIND_BOUND))
        return FITS_MAYBE;
    unsigned accepted = accepted_kinds(hint);
    if (hint->kind == HINT_CLASS) {
        accepted |= hint->cls == core_class(lw->program, "function") ? KIND_FUNCTION : 0;
        accepted |= hint->cls == core_class(lw->program, "type") ? KIND_CLASS : 0;
        if ((type.kinds & KIND_OBJECT) && class_inherits(type.cls, hint->cls))
            accepted |= KIND_OBJECT;
        else if ((type.kinds & KIND_OBJECT) && (type.kinds & KIND_INEXACT) &&
                 class_inherits(hint->cls, type.cls))
            return FITS_MAYBE;
    }
    return type_within(type, accepted) ? FITS_ALWAYS
           : type.kinds & accepted     ? FITS_MAYBE
                                       : FITS_NEVER;
}

IrExpr *test_fit(Lowerer *lw, const Hint *hint, Value value)
{
    Fit fit = hint_fit(lw, hint, value.type);
    if (fit != FITS_MAYBE)
        return ir_bool(lw->arena, fit == FITS_ALWAYS);
    IrExpr *is_none = hint->is_optional ? test_none(lw, value) : ir_bool(lw->arena, false);
    IrExpr *fits = NULL;
    if (hint->kinds & KIND_FLOAT)
        fits = call_runtime(lw, "is_real_number", VALUES(value)).expr;
    else
        fits = test_instance(lw, value,
                             hint->cls ? hint->cls : type_class(lw->program, TYPE_OF(hint->kinds)));
    return hold(lw, ir_or(lw->arena, is_none, fits));
}

static Value checked_by(Lowerer *lw, const char *checker, Value value, Type type)
{
    IrExpr *result = call_raw(lw, checker, EXPRS(spread(lw, value, REACH_SHOWN).expr));
    return lw->is_dead ? unreachable(lw) : (Value){result, type};
}

Value check_index(Lowerer *lw, Value value)
{
    if (lw->is_dead)
        return unreachable(lw);
    if (type_within(value.type, KIND_INT | KIND_NONE) && (value.type.kinds & KIND_NONE))
        value = reject_none(lw, value, "'NoneType' object cannot be interpreted as an integer");
    if (type_within(value.type, KIND_INT | KIND_BOOL) || lw->is_dead)
        return as_raw_number(lw, value);
    if (type_kinds(value.type) == KINDS_NUMBER && is_raw_number(value))
        return (Value){call_raw(lw, "number_as_index", EXPRS(value.expr)), TYPE_INT};
    if (type_kinds(value.type) == KIND_FLOAT)
        return raise_certainly(lw, "TypeError",
                               "'float' object cannot be interpreted as an integer");
    return checked_by(lw, "as_index", value, TYPE_INT);
}

static Value check_scalar(Lowerer *lw, unsigned kinds, Value value)
{
    if (kinds == KIND_INT)
        return check_index(lw, value);
    if (kinds == KIND_BOOL)
        return (Value){test_truth(lw, value), TYPE_BOOL};
    if (kinds == KIND_STR && type_within(value.type, KIND_STR | KIND_NONE))
        return reject_none(lw, value, "must be str, not NoneType");
    if (kinds == KIND_STR)
        return checked_by(lw, "as_str", value, TYPE_STR);
    if (!(kinds & KIND_FLOAT))
        return none_value(lw);
    value = reject_none_number(lw, value, "must be real number, not NoneType");
    if (type_within(value.type, KINDS_NUMBER | KIND_BOOL))
        return convert(lw, as_raw_number(lw, value), TYPE_OF(kinds));
    return checked_by(lw, "as_float", value, TYPE_OF(kinds));
}

static Value check_class(Lowerer *lw, Class *cls, Value value)
{
    Program *program = lw->program;
    Type type = type_of_instance(program, cls, NULL);
    type.kinds |= cls->id > CLASS_TUPLE ? KIND_INEXACT : 0;
    if (type_within(value.type, KIND_OBJECT | KIND_NONE) && (value.type.kinds & KIND_OBJECT) &&
        class_inherits(value.type.cls, cls))
        return value.type.kinds & KIND_NONE
                   ? reject_none(lw, value,
                                 text_format(lw->arena, "expected %s, not NoneType", cls->name))
                   : value;
    bool fits = hint_fit(lw, &(Hint){.kind = HINT_CLASS, .cls = cls}, value.type) == FITS_ALWAYS;
    IrExpr *expr = to_any(lw, value).expr;
    if (cls->id == CLASS_LIST || cls->id == CLASS_TUPLE) {
        expr = call_raw(lw, cls->id == CLASS_LIST ? "as_list" : "as_tuple", EXPRS(expr));
    } else if (!fits) {
        class_describe(program, cls);
        expr = call_raw(lw, "as_instance", EXPRS(expr, ir_number(lw->arena, cls->id)));
    }
    return untag(lw, expr, type);
}

static Value check_present(Lowerer *lw, const Hint *hint, Value value)
{
    if (lw->is_dead)
        return unreachable(lw);
    return hint->kind == HINT_CLASS ? check_class(lw, hint->cls, value)
                                    : check_scalar(lw, hint->kinds, value);
}

Value check_argument(Lowerer *lw, const Hint *hint, Value value)
{
    if (lw->is_dead || value.expr == lw->missing ||
        (hint->kind != HINT_SCALAR && hint->kind != HINT_CLASS))
        return value;
    if (!hint->is_optional)
        return check_present(lw, hint, value);
    if (type_within(value.type, hint->kinds | KIND_NONE) ||
        (hint->cls && type_within(value.type, KIND_OBJECT | KIND_NONE) &&
         hint_fit(lw, hint, value.type) == FITS_ALWAYS))
        return value;
    // An optional int is the bound of a slice, as a rule.
    if (hint->kinds == KIND_INT && type_kinds(value.type) == KIND_FLOAT)
        return raise_certainly(
            lw, "TypeError", "slice indices must be integers or None or have an __index__ method");
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_none(lw, value));
    choice_add(lw, &choice, none_value(lw));
    branch_else(lw, &branch);
    choice_add(lw, &choice, check_present(lw, hint, without_none(lw, value)));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

const char *wrong_count(Lowerer *lw, const Function *function, Arguments args)
{
    const FunctionDef *def = function->def;
    int skipped = function->owner && function->method_kind != METHOD_STATIC;
    int most = def->params.count - skipped;
    int least = 0;
    for (int i = skipped; i < def->params.count; i++) {
        if (def->params.items[i].kind != PARAM_POSITIONAL_ONLY)
            return NULL;
        least += !def->params.items[i].default_value;
    }
    int given = args.values.count - skipped;
    if (function->scope->module->kind != MODULE_CORE || given < 0 || args.keywords.count ||
        (given >= least && given <= most))
        return NULL;
    bool constructs = text_equal(def->name, "_create") || text_equal(def->name, "__init__");
    const char *owner = function->owner ? function->owner->name : NULL;
    const char *name = constructs              ? owner
                       : function->public_name ? function->public_name
                                               : def->name;
    if (least == most && most <= 1 && !constructs)
        return text_format(lw->arena, "%s%s%s() takes %s (%d given)", owner ? owner : "",
                           owner ? "." : "", name, most ? "exactly one argument" : "no arguments",
                           given);
    int wanted = given < least ? least : most;
    const char *bound = least == most ? "" : given < least ? "at least " : "at most ";
    return text_format(lw->arena, "%s expected %s%d argument%s, got %d", name, bound, wanted,
                       wanted == 1 ? "" : "s", given);
}
