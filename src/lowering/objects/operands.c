// What a comparison method does with an operand of unknown type, which may be of a class that is
// not at large: see strangers.c.
#include "analysis/guesses.h"
#include "frontend/walk.h"
#include "lowering/constructs.h"

typedef struct {
    Walker walker;
    const char *operand;
    bool is_passed_on;
    bool is_looked_into; // its class or its dict is used
} UseFinder;

static bool is_call_on(const Expr *expr, const char *function, const char *operand)
{
    return expr->kind == EXPR_CALL && expr->call.args.count &&
           expr_is_name(expr->call.args.items[0], operand) &&
           expr_is_name(expr->call.callee, function);
}

static bool is_class_of(const Expr *expr, const char *operand)
{
    return is_call_on(expr, "type", operand) ||
           (expr->kind == EXPR_ATTRIBUTE && expr_is_name(expr->attribute.value, operand) &&
            text_equal(expr->attribute.name, "__class__"));
}

static void find_use(Walker *walker, Expr *expr);

// An operand that is compared again is no more than an operand there.
static void find_compared_use(UseFinder *finder, Expr *side)
{
    if (!is_class_of(side, finder->operand) && !expr_is_name(side, finder->operand))
        find_use(&finder->walker, side);
}

static void find_use(Walker *walker, Expr *expr)
{
    UseFinder *finder = (UseFinder *)walker;
    const char *operand = finder->operand;
    if (expr->kind == EXPR_COMPARE) {
        find_compared_use(finder, expr->compare.left);
        VEC_EACH (i, expr->compare.rest)
            find_compared_use(finder, expr->compare.rest.items[i].right);
    } else if (expr->kind == EXPR_ATTRIBUTE && text_equal(expr->attribute.name, "__name__") &&
               is_class_of(expr->attribute.value, operand)) {
        return;
    } else if (expr->kind == EXPR_ATTRIBUTE && expr_is_name(expr->attribute.value, operand)) {
        finder->is_looked_into |= exposes_layout(expr->attribute.name);
    } else if (is_call_on(expr, "type", operand)) {
        finder->is_looked_into = true;
    } else if (!is_call_on(expr, "isinstance", operand)) {
        finder->is_passed_on |= expr_is_name(expr, operand);
        walk_expr_children(walker, expr);
    }
}

// What copies a value, looks into it or computes a name allows only for classes that are at large.
// An operand is most likely of the method's own class, or of a relative.
static void set_relatives_at_large(Program *program, const Class *cls)
{
    for (int i = 0; cls && class_is_static(cls) && i < cls->family->classes.count; i++)
        class_set_at_large(program, cls->family->classes.items[i], false);
}

void note_operands(Lowerer *lw, ValueVec values)
{
    const Function *function = lw->instance->function;
    const FunctionDef *def = function->def;
    for (int i = 0; !function->scope->module->is_typed && i < values.count; i++) {
        const Param *param = &def->params.items[i];
        bool may_be_unknown =
            (values.items[i].type.kinds & KIND_ANY) || param->kind == PARAM_VAR_POSITIONAL;
        if (!may_be_unknown || !is_comparison_method(def->name) || def->is_generated)
            continue;
        UseFinder finder = {{find_use, walk_stmt_children}, param->name, false, false};
        walk_body(&finder.walker, def->body);
        if (finder.is_passed_on)
            establish(lw, &lw->lowering->all_are_at_large);
        if (!finder.is_passed_on && !finder.is_looked_into)
            continue;
        set_relatives_at_large(lw->program, function->owner);
        if (function->scope->module->kind == MODULE_USER)
            guesses_note_open_operand(lw->program);
    }
}
