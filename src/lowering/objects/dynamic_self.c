// The `self` of a dynamic class's method has no known type, but it is no instance of a static
// class. Were `self.x = value` to allow for those, one dynamic class would widen every `x` in the
// program, and `vars(self)` would make all other classes dynamic too.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

// The program may call it as `Class.method(other)`.
static Fact *method_is_borrowed(Lowerer *lw, const char *name)
{
    return named_fact(lw, "borrowed", name);
}

static bool is_given_instances(const FunctionDef *def)
{
    VEC_EACH (i, def->decorators) {
        const char *name = expr_last_name(def->decorators.items[i]);
        if (!text_equal(name, "property") && !text_equal(name, "setter"))
            return false;
    }
    return def->params.count && text_equal(def->params.items[0].name, "self") &&
           def->params.items[0].kind <= PARAM_ORDINARY && !text_equal(def->name, "__new__") &&
           !text_equal(def->name, "__init_subclass__") &&
           !text_equal(def->name, "__class_getitem__");
}

bool is_dynamic_self(Lowerer *lw, const Expr *expr)
{
    const Symbol *symbol = expr_is_name(expr, "self") ? scope_find_name(lw->scope, expr) : NULL;
    if (!symbol || !symbol->is_parameter || symbol->binding_count != 1 ||
        symbol->is_assigned_elsewhere)
        return false;
    const Scope *owner = symbol->scope->parent;
    const FunctionDef *def = symbol->scope->function->def;
    return owner->kind == SCOPE_CLASS && !owner->cls && is_given_instances(def) &&
           !holds(lw, method_is_borrowed(lw, def->name));
}

void note_borrowing(Lowerer *lw, const Expr *attribute, const Expr *call)
{
    const Symbol *owner = symbol_of_expr(lw->program, lw->scope, attribute->attribute.value);
    bool is_class =
        owner && owner->statements.count && VEC_LAST(owner->statements)->kind == STMT_CLASS_DEF;
    if (is_class && owner->meaning != MEANING_CLASS &&
        !(call && call->call.args.count && is_dynamic_self(lw, call->call.args.items[0])))
        establish(lw, method_is_borrowed(lw, attribute->attribute.name));
}

Value checked_dynamic_self(Lowerer *lw, Value self)
{
    Branch branch = branch_begin(lw, ir_not(lw->arena, test_dynamic_id(lw, class_id_of(lw, self))));
    call_raw(lw, "refuse_foreign_self", EXPRS(self.expr));
    branch_end(lw, &branch);
    return self;
}

Value lower_class_or_value(Lowerer *lw, Expr *expr)
{
    Expr *self = is_builtin_call(lw->program, lw->scope, expr, "type", 1) ? expr->call.args.items[0]
                 : expr->kind == EXPR_ATTRIBUTE && text_equal(expr->attribute.name, "__class__")
                     ? expr->attribute.value
                     : NULL;
    if (!self || !is_dynamic_self(lw, self))
        return lower_expr(lw, expr);
    Value value = lower_expr(lw, self);
    if (!(value.type.kinds & KIND_ANY))
        return type_of_value(lw, value);
    return untag(lw, call_raw(lw, "type_of", EXPRS(checked_dynamic_self(lw, value).expr)),
                 TYPE_ANY);
}

Value access_dynamic_self(Lowerer *lw, Value self, Access access)
{
    if (exposes_layout(access.name))
        establish(lw, feature_is_needed(lw, "attribute dicts"));
    return access_dynamically(lw, checked_dynamic_self(lw, self), access);
}
