// `hp: int = save["hp"]` gives a type to a value that inference knows nothing of. The value is
// tested once, so a wrong annotation stops the program and never changes its meaning.
#include "lowering/constructs.h"

static unsigned annotated_kinds(Lowerer *lw, const Expr *annotation)
{
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, annotation);
    if (!symbol || symbol->meaning != MEANING_CLASS || symbol->cls->id > CLASS_STR)
        return 0;
    unsigned kinds = type_of_instance(lw->program, symbol->cls, NULL).kinds;
    return kinds == KIND_FLOAT ? KINDS_NUMBER : kinds;
}

// A string or an object beside a number is a record's other field; anything else that inference
// has seen contradicts the annotation.
static bool is_open_to_belief(Type type, unsigned kinds)
{
    if (type.kinds & KIND_ANY)
        return true;
    unsigned others = type_kinds(type) & ~kinds;
    return (type.kinds & kinds) && (others & (KIND_STR | KIND_OBJECT | KINDS_NUMBER)) &&
           !(others & KIND_NONE) && !type_within(type, KINDS_NUMBER | KIND_BOOL);
}

static IrExpr *test_kinds(Lowerer *lw, Value value, unsigned kinds)
{
    ClassVec classes = classes_of_type(lw, TYPE_OF(kinds));
    return test_class_ids(lw, class_id_of(lw, value), classes);
}

// A test that most right values pass, and that is cheaper than finding the class.
static IrExpr *test_at_a_glance(Lowerer *lw, Value value, unsigned kinds)
{
    if (kinds == KIND_STR)
        return call_raw(lw, "is_bare_string", EXPRS(value.expr));
    bool takes_any_number =
        kinds == KINDS_NUMBER ||
        (kinds == KIND_INT && !class_is_tagged(lw->program, core_class(lw->program, "float")));
    return takes_any_number ? call_raw(lw, "is_bare_number", EXPRS(value.expr))
                            : ir_bool(lw->arena, false);
}

Value believe_annotation(Lowerer *lw, const Expr *annotation, Value value)
{
    if (lw->is_dead || !annotation || lw->scope->module->kind != MODULE_USER)
        return value;
    unsigned kinds = annotated_kinds(lw, annotation);
    // A member of a StrEnum is a str, and has to stay a member.
    if (!kinds || !is_open_to_belief(value.type, kinds) ||
        (kinds == KIND_STR && may_pass_for(lw, value.type, CLASS_STR)))
        return value;
    Branch doubt = branch_begin(lw, ir_not(lw->arena, test_at_a_glance(lw, value, kinds)));
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_kinds(lw, value, kinds)));
    const char *message = text_format(lw->arena, "the value is not the %s that its annotation says",
                                      expr_last_name(annotation));
    call_raw(lw, "give_up", EXPRS(ir_text(lw->arena, message)));
    branch_end(lw, &branch);
    branch_end(lw, &doubt);
    return untag(lw, value.expr, TYPE_OF(kinds));
}
