// The built-ins that look at classes and attributes, where the types let them do without the
// run-time class objects.
#include "lowering/constructs.h"

// With an instance of one of the program's classes, no other class need have a dict.
static Value lower_vars(Lowerer *lw, Expr *expr)
{
    Value value = lower_expr(lw, expr);
    if (type_is_static_instance(value.type)) {
        class_demote(lw->program, value.type.cls);
        return missing_value(lw);
    }
    if (!(value.type.kinds & KIND_ANY) || !is_dynamic_self(lw, expr)) {
        classes_reflect(lw->program); // as the built-in would, but here a profile can name the line
        return call_runtime(lw, "builtin_vars", VALUES(value));
    }
    establish(lw, feature_is_needed(lw, "attribute dicts"));
    return call_runtime(lw, "instance_vars", VALUES(checked_dynamic_self(lw, value)));
}

static Value found_or(Lowerer *lw, Value found, Value otherwise)
{
    Choice choice = {0};
    Branch branch = branch_begin(lw, test_missing(lw, found.expr));
    choice_add(lw, &choice, to_any(lw, otherwise));
    branch_else(lw, &branch);
    choice_add(lw, &choice, found);
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// `getattr` and its kin, with the right number of arguments.
static Value lower_attribute_call(Lowerer *lw, const char *function, AccessKind kind, ExprVec args)
{
    ValueVec values = lower_all(lw, args);
    if (lw->is_dead)
        return unreachable(lw);
    Value receiver = values.items[0];
    const IrExpr *name = values.items[1].expr;
    Access access = {
        .kind = kind,
        .args.values = {values.items + 2, kind == ACCESS_SET, 0},
        .is_on_dynamic_self =
            (receiver.type.kinds & KIND_ANY) && is_dynamic_self(lw, args.items[0]),
    };
    Value result;
    if (name->kind == IR_STRING) {
        access.name = text_copy(lw->arena, name->text.bytes, name->text.length);
        result = access_value(lw, receiver, access);
    } else if (!access_by_computed_name(lw, values, args.items[1], access, &result)) {
        return call_runtime(lw, text_format(lw->arena, "builtin_%s", function), values);
    }
    if (kind == ACCESS_FIND)
        return found_or(lw, result, values.items[2]);
    return kind == ACCESS_GET || kind == ACCESS_HAS ? result : none_value(lw);
}

static Value lower_callable(Lowerer *lw, Value value)
{
    if (type_within(value.type, KIND_FUNCTION | KIND_CLASS))
        return bool_value(lw, true);
    return call_runtime(lw, "builtin_callable", VALUES(value));
}

static Value lower_issubclass(Lowerer *lw, Value cls, Value base)
{
    bool is_base_known = type_kinds(base.type) == KIND_CLASS && base.type.cls;
    if (!is_base_known || !type_within(cls.type, KIND_CLASS))
        return call_runtime(lw, "builtin_issubclass", VALUES(cls, base));
    if (cls.type.cls && !((cls.type.kinds | base.type.kinds) & KIND_INEXACT))
        return bool_value(lw, class_inherits(cls.type.cls, base.type.cls));
    describe_class_value(lw, cls.type);
    return (Value){call_raw(lw, "is_subclass_id", EXPRS(cls.expr, base.expr)), TYPE_BOOL};
}

bool lower_object_builtin(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    static const struct {
        const char *name;
        int count;
        AccessKind kind;
    } accesses[] = {
        {"getattr", 2, ACCESS_GET}, {"getattr", 3, ACCESS_FIND},   {"hasattr", 2, ACCESS_HAS},
        {"setattr", 3, ACCESS_SET}, {"delattr", 2, ACCESS_DELETE},
    };
    ExprVec args = call->call.args;
    for (int i = 0; i < COUNT_OF(accesses); i++) {
        if (text_equal(name, accesses[i].name) && args.count == accesses[i].count) {
            *result = lower_attribute_call(lw, name, accesses[i].kind, args);
            return true;
        }
    }
    if (text_equal(name, "callable") && args.count == 1) {
        *result = lower_callable(lw, lower_expr(lw, args.items[0]));
    } else if (text_equal(name, "vars") && args.count == 1) {
        *result = lower_vars(lw, args.items[0]);
    } else if (text_equal(name, "next") && args.count == 2) {
        ValueVec values = lower_all(lw, args);
        bool is_generator =
            class_is_core(type_class(lw->program, values.items[0].type), "generator");
        *result = call_runtime(lw, is_generator ? "advance_or" : "builtin_next", values);
    } else if (text_equal(name, "issubclass") && args.count == 2) {
        ValueVec values = lower_all(lw, args);
        *result = lower_issubclass(lw, values.items[0], values.items[1]);
    } else {
        return lower_scope_builtin(lw, name, call, result);
    }
    return true;
}
