// `value.name` as the program writes it, which may be through super() or on a module.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

Value lower_first_parameter(Lowerer *lw)
{
    const Function *function = scope_frame(lw->scope)->function;
    if (function && text_equal(function->def->name, "<genexpr>"))
        function = NULL;
    if (!function || !function->def->params.count)
        return raise_certainly(lw, "RuntimeError", "super(): no arguments");
    return lower_name(lw, function->def->params.items[0].name);
}

// The class named by `super()` or `super(Class, self)`, if it is known.
static Class *super_class(Lowerer *lw, const Expr *expr)
{
    if (expr->kind != EXPR_CALL || !expr_is_name(expr->call.callee, "super") ||
        scope_find(lw->scope, "super") || expr->call.args.count == 1)
        return NULL;
    const Symbol *symbol = expr->call.args.count
                               ? symbol_of_expr(lw->program, lw->scope, expr->call.args.items[0])
                               : scope_find(lw->scope, "__class__");
    return symbol && symbol->meaning == MEANING_CLASS && symbol->cls->is_primitive == lw->is_typed
               ? symbol->cls
               : NULL;
}

static Value checked_super_receiver(Lowerer *lw, Value self, Class *cls)
{
    bool is_class = type_kinds(self.type) == KIND_CLASS && self.type.cls;
    if (!lw->is_typed && !class_is_game_object(cls)) {
        IrExpr *fits = is_class ? ir_bool(lw->arena, class_inherits(self.type.cls, cls) ||
                                                         (self.type.kinds & KIND_INEXACT))
                                : test_instance(lw, self, cls);
        Branch branch = branch_begin(lw, ir_not(lw->arena, fits));
        const char *message = "super(type, obj): obj must be an instance or subtype of type";
        raise_builtin(lw, "TypeError", ARGUMENTS(str_value(lw, message)));
        branch_end(lw, &branch);
    }
    if (!is_class && (type_kinds(self.type) != KIND_OBJECT || !class_inherits(self.type.cls, cls)))
        self.type = (Type){.kinds = KIND_OBJECT | KIND_INEXACT, .cls = cls};
    return self;
}

Value lower_receiver(Lowerer *lw, Expr *expr, Access *access)
{
    access->after = super_class(lw, expr);
    access->is_on_dynamic_self = is_dynamic_self(lw, expr);
    // In a dynamic class. As a value of unknown type, it would have to allow for every class.
    if (!access->after && is_builtin_call(lw->program, lw->scope, expr, "super", 0)) {
        Class *cls = core_class(lw->program, "super");
        return untag(lw, lower_expr(lw, expr).expr, type_of_instance(lw->program, cls, NULL));
    }
    if (!access->after) {
        bool is_named =
            text_equal(access->name, "__name__") || text_equal(access->name, "__qualname__");
        return is_named ? lower_expr(lw, expr) : lower_class_or_value(lw, expr);
    }
    Value self = expr->call.args.count ? lower_expr(lw, expr->call.args.items[1])
                                       : lower_first_parameter(lw);
    return checked_super_receiver(lw, self, access->after);
}

static Module *module_named(Lowerer *lw, const Expr *expr)
{
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, expr);
    return symbol && symbol->meaning == MEANING_MODULE ? symbol->module : NULL;
}

Value lower_attribute(Lowerer *lw, Expr *expr, Access access)
{
    Value result;
    if (access.kind != ACCESS_DELETE && engine_access(lw, expr, access.args.values.items, &result))
        return result;
    access.name = expr->attribute.name;
    bool is_shown = lw->shown == expr;
    if (access.kind == ACCESS_SET)
        note_assigned_attribute(lw, access.name);
    Module *module = module_named(lw, expr->attribute.value);
    if (module)
        return access_module(lw, module, access);
    if (access.kind == ACCESS_GET)
        note_borrowing(lw, expr, NULL);
    Value receiver = lower_receiver(lw, expr->attribute.value, &access);
    result = access_value(lw, receiver, access);
    if (is_shown && receiver.type.kinds)
        note_shown_attribute(lw, receiver.type, access.name);
    return result;
}
