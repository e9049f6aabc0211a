// An object's class attributes that may be descriptors, such as what a decorator makes of a method.
// A plain class would become dynamic for them. An object cannot, so the runtime looks at the value.
#include "lowering/engine/game.h"

static bool has_descriptor_below(const Class *cls)
{
    VEC_EACH (i, cls->descendants) {
        if (class_find_member(cls->descendants.items[i], "__get__", NULL) ||
            class_find_member(cls->descendants.items[i], "__set__", NULL))
            return true;
    }
    return false;
}

bool member_may_be_descriptor(Lowerer *lw, const Member *member)
{
    if (!member || member->kind != MEMBER_DATA || !member->symbol)
        return false;
    Symbol *symbol = symbol_resolve(lw->program, member->symbol);
    if (symbol->meaning != MEANING_VARIABLE)
        return false;
    Type type = place_type(lw->program, local_of(lw, symbol)->place);
    // A value of unknown type is more likely to be data, which an instance may replace.
    return type.kinds & KIND_ANY ? !member->value || holds(lw, &member->owner->family->is_exposed)
                                 : (type.kinds & KIND_OBJECT) && has_descriptor_below(type.cls);
}

static Value read_descriptor(Lowerer *lw, Value receiver, const Member *member, Access access)
{
    bool is_class = type_kinds(receiver.type) == KIND_CLASS;
    Value descriptor = to_any(lw, load_class_attribute(lw, member));
    Value cls = to_any(lw, is_class ? receiver : type_of_value(lw, receiver));
    IrExpr *instance = is_class ? lw->missing : to_any(lw, receiver).expr;
    IrExpr *found = call_raw(lw, "read_descriptor", EXPRS(descriptor.expr, instance, cls.expr));
    return use_found(lw, untag(lw, found, TYPE_ANY), access);
}

static IrExpr *test_data_descriptor(Lowerer *lw, const Member *member)
{
    return call_raw(lw, "is_data_descriptor",
                    EXPRS(to_any(lw, load_class_attribute(lw, member)).expr));
}

static Value write_descriptor(Lowerer *lw, Value receiver, const Member *member, Access access)
{
    Value stored = access.kind == ACCESS_SET ? access.args.values.items[0] : missing_value(lw);
    ValueVec values = VALUES(load_class_attribute(lw, member), receiver, stored);
    IrExprVec args = {0};
    VEC_EACH (i, values) {
        IrExpr *expr = to_any(lw, values.items[i]).expr;
        VEC_PUSH(lw->arena, args, expr);
    }
    call_raw(lw, "write_descriptor", args);
    return none_value(lw);
}

Value read_object_member(Lowerer *lw, Value receiver, const Member *member, Access access)
{
    return member_may_be_descriptor(lw, member)
               ? read_descriptor(lw, receiver, member, access)
               : read_class_attribute(lw, receiver, member, access);
}

Value access_past_descriptor(Lowerer *lw, Value receiver, const ClassGroup *group, Access access)
{
    const Member *member = group->member;
    if (!member_may_be_descriptor(lw, member))
        return access_variable(lw, receiver, group, access);
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, test_data_descriptor(lw, member));
    choice_add(lw, &choice,
               access_writes(access) ? write_descriptor(lw, receiver, member, access)
                                     : read_descriptor(lw, receiver, member, access));
    branch_else(lw, &branch);
    choice_add(lw, &choice, access_variable(lw, receiver, group, access));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}
