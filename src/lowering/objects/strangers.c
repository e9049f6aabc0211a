// Which of the user's classes a value of unknown type may have in the user's own code.
//
// The runtime meets far more: a list's items are tagged as soon as a built-in moves or compares
// them. Were `thing.hp = value` to allow for all of those, one function without annotations would
// widen the fields of the whole program. The runtime gives such a value back in two ways alone: as
// the operand of a comparison method, and inside an exception.
#include "analysis/owners.h"
#include "frontend/walk.h"
#include "lowering/constructs.h"

static bool is_comparison(const char *name)
{
    static const char *const names[] = {"__eq__", "__ne__", "__lt__",      "__le__",
                                        "__gt__", "__ge__", "__contains__"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (text_equal(name, names[i]))
            return true;
    }
    return false;
}

static bool is_in_comparison(const Scope *scope)
{
    while (scope && !(scope->function && is_comparison(scope->function->def->name)))
        scope = scope->parent;
    return scope != NULL;
}

// As `other.pop()` would, if the operand is a list.
static bool may_take_from_builtin(Lowerer *lw, const char *name)
{
    ClassVec owners = owners_find(lw->program, lw->arena, name);
    VEC_EACH (i, owners) {
        const Member *member = class_find_member(owners.items[i], name, NULL);
        if (member && member->owner->is_primitive && !class_is_object(member->owner))
            return true;
    }
    return false;
}

bool meets_only_classes_at_large(Lowerer *lw, const char *name)
{
    if (lw->scope->module->kind != MODULE_USER)
        return false;
    if (!is_in_comparison(lw->scope))
        return true;
    if (may_take_from_builtin(lw, name))
        establish(lw, &lw->lowering->all_are_at_large);
    return false;
}

void note_member_use(Lowerer *lw, const Class *cls, const Member *member, Access access)
{
    // A KeyError holds its key, which the runtime was only to look at.
    bool opens_exception = member->owner->is_primitive && class_is_exception(cls) &&
                           !access.is_private && access.kind <= ACCESS_FIND &&
                           !name_is_special(access.name);
    // After `__eq__ = same`, or a decorator, the operand goes to a function of any name.
    bool compares_elsewhere =
        access.kind == ACCESS_SPECIAL && !member->owner->is_primitive &&
        is_comparison(access.name) &&
        !(member->kind == MEMBER_METHOD && is_comparison(member->function->def->name));
    if (opens_exception || compares_elsewhere)
        establish(lw, &lw->lowering->all_are_at_large);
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
    const FunctionDef *def = lw->instance->function->def;
    for (int i = 0; !lw->is_typed && i < values.count; i++) {
        const Param *param = &def->params.items[i];
        bool may_be_unknown =
            (values.items[i].type.kinds & KIND_ANY) || param->kind == PARAM_VAR_POSITIONAL;
        if (!may_be_unknown || !is_comparison(def->name))
            continue;
        UseFinder finder = {{find_use, walk_stmt_children}, param->name, false};
        walk_body(&finder.walker, def->body);
        if (finder.is_passed_on)
            establish(lw, &lw->lowering->all_are_at_large);
    }
}
