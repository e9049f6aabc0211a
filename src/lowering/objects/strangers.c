// Which of the user's classes a value of unknown type may have in the user's own code.
//
// The runtime meets far more: a list's items are tagged as soon as a built-in moves or compares
// them. Were `thing.hp = value` to allow for all of those, one function without annotations would
// widen the fields of the whole program. The runtime gives such a value back in two ways alone: as
// the operand of a comparison method, and inside an exception.
#include "frontend/walk.h"
#include "lowering/constructs.h"

static bool is_comparison(const Function *function)
{
    static const char *const names[] = {"__eq__", "__ne__", "__lt__",      "__le__",
                                        "__gt__", "__ge__", "__contains__"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (text_equal(function->def->name, names[i]))
            return true;
    }
    return false;
}

bool meets_only_classes_at_large(const Lowerer *lw)
{
    for (const Scope *scope = lw->scope; scope; scope = scope->parent) {
        if (scope->function && is_comparison(scope->function))
            return false;
    }
    return lw->scope->module->kind == MODULE_USER;
}

ClassVec classes_at_large(Lowerer *lw, ClassVec classes, ClassVec *others)
{
    if (holds(lw, &lw->lowering->all_are_at_large) ||
        holds(lw, &lw->lowering->has_dynamic_classes) || holds(lw, &lw->program->reflects))
        return classes;
    ClassVec found = {0};
    VEC_EACH (i, classes) {
        ClassVec *into = class_is_at_large(classes.items[i]) ? &found : others;
        VEC_PUSH(lw->arena, *into, classes.items[i]);
    }
    return found;
}

typedef struct {
    Walker walker;
    const char *operand;
    bool is_passed_on;
} UseFinder;

static void find_use(Walker *walker, Expr *expr)
{
    UseFinder *finder = (UseFinder *)walker;
    const char *operand = finder->operand;
    if (expr->kind == EXPR_ATTRIBUTE && expr_is_name(expr->attribute.value, operand))
        return;
    if (expr->kind == EXPR_CALL && expr->call.args.count &&
        expr_is_name(expr->call.args.items[0], operand) &&
        (expr_is_name(expr->call.callee, "isinstance") || expr_is_name(expr->call.callee, "type")))
        return;
    finder->is_passed_on |= expr_is_name(expr, operand);
    walk_expr_children(walker, expr);
}

void note_operands(Lowerer *lw, ValueVec values)
{
    const Function *function = lw->instance->function;
    for (int i = 1; !lw->is_typed && i < values.count; i++) {
        if (!(values.items[i].type.kinds & (KIND_ANY | KIND_OBJECT)) || !is_comparison(function))
            continue;
        const Param *param = &function->def->params.items[i];
        UseFinder finder = {{find_use, walk_stmt_children}, param->name, false};
        if ((values.items[i].type.kinds & KIND_ANY) || param->kind == PARAM_VAR_POSITIONAL)
            walk_body(&finder.walker, function->def->body);
        if (finder.is_passed_on)
            establish(lw, &lw->lowering->all_are_at_large);
    }
}
