// The attributes that a static class holds itself, read through it or through an instance.
#include "analysis/guesses.h"
#include "analysis/owners.h"
#include "lowering/constructs.h"

static bool may_be_descriptor(Lowerer *lw, Type type)
{
    static const char *const names[] = {"__get__", "__set__", "__delete__"};
    if ((type.kinds & KIND_ANY) && holds(lw, &lw->lowering->has_dynamic_classes))
        return true;
    for (int i = 0; i < COUNT_OF(names) && (type.kinds & (KIND_ANY | KIND_OBJECT)); i++) {
        ClassVec classes = type.kinds & KIND_ANY ? owners_find(lw->program, lw->arena, names[i])
                                                 : type.cls->descendants;
        VEC_EACH (j, classes) {
            const Class *cls = classes.items[j];
            if (class_find_member(cls, names[i], NULL) && !class_is_core(cls, "function"))
                return true;
        }
    }
    return false;
}

void demote_if_descriptor(Lowerer *lw, Class *cls, Type type)
{
    if (may_be_descriptor(lw, type))
        class_demote(lw->program, cls);
}

static IrExpr *added_variable(Lowerer *lw, const Member *member)
{
    const Class *cls = member->owner;
    const char *prefix = cls->module->kind == MODULE_USER ? "" : "_py_";
    Type type = place_type(lw->program, member->place);
    return global_variable(lw, text_format(lw->arena, "added %d %s", cls->id, member->name),
                           text_format(lw->arena, "%s%s_%s", prefix, cls->name, member->name), true,
                           type_form(type) == FORM_TAGGED && !type_within(type, KINDS_SCALAR));
}

// A function that is read through an instance is bound to it.
static Value use_attribute(Lowerer *lw, Value receiver, Value value, Access access)
{
    if (type_kinds(receiver.type) == KIND_CLASS || !(value.type.kinds & (KIND_ANY | KIND_FUNCTION)))
        return use_found(lw, value, access);
    bool is_call = access.kind == ACCESS_CALL || access.kind == ACCESS_SPECIAL;
    if (is_call && type_kinds(value.type) == KIND_FUNCTION && value.type.function &&
        !is_builtin_function(value.type.function))
        return call_value(lw, value, arguments_with_self(lw, receiver, access.args));
    return use_found(lw, call_runtime(lw, "bind_function", VALUES(value, receiver)), access);
}

static Value read_added(Lowerer *lw, Value receiver, const Member *member, Access access)
{
    const Member *next = class_find_member(member->owner, member->name, member->owner);
    IrExpr *variable = hold(lw, added_variable(lw, member));
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, member->is_promised ? ir_bool(lw->arena, false)
                                                         : test_missing(lw, variable));
    choice_add(lw, &choice, read_class_attribute(lw, receiver, next, access));
    branch_else(lw, &branch);
    choice_add(lw, &choice,
               use_attribute(lw, receiver, place_load(lw, member->place, variable), access));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

Value read_class_attribute(Lowerer *lw, Value receiver, const Member *member, Access access)
{
    if (member && member->kind == MEMBER_ADDED)
        return read_added(lw, receiver, member, access);
    if (!member || (access.kind >= ACCESS_SPECIAL && member->value->kind == EXPR_NONE &&
                    !calls_even_none(access)))
        return access_absent(lw, receiver, access);
    Value value = !member->symbol || member->owner->is_primitive
                      ? lower_in_scope(lw, member->value, member->owner->module->scope)
                      : symbol_load(lw, symbol_resolve(lw->program, member->symbol));
    return use_attribute(lw, receiver, value, access);
}

// False if the class has to be dynamic for it.
static bool write_class_attribute(Lowerer *lw, Class *cls, const char *name, Value value)
{
    const Member *member = map_get(&cls->members, name);
    member = member ? member : class_add_member(lw->program, cls, name);
    if (member && member->kind == MEMBER_ADDED) {
        demote_if_descriptor(lw, cls, value.type);
        IrExpr *stored = place_store(lw, member->place, value);
        add_assign(lw, added_variable(lw, member), stored);
        return true;
    }
    if (!member || !member->symbol || name_is_special(name))
        return false;
    Symbol *symbol = symbol_resolve(lw->program, member->symbol);
    if (symbol->meaning != MEANING_VARIABLE)
        program_revise(lw->program, symbol->span);
    else
        symbol_store(lw, symbol, value);
    return true;
}

// Otherwise it may be an attribute of `type`, or a slot's descriptor.
static bool is_plainly_absent(const Class *cls, const char *name)
{
    return !name_is_special(name) && !text_equal(name, "mro") &&
           !class_find_member(cls, "__slots__", NULL);
}

// By `object.__setattr__` or its like.
static void note_opened_instance(Lowerer *lw, Class *cls, const Member *member, Access access)
{
    establish(lw, feature_is_needed(lw, "attribute dicts"));
    if (text_equal(access.name, "__new__"))
        class_escape(lw->program, member->owner);
    else if (!access.passes_dynamic_self)
        class_expose_subclasses(lw->program, cls);
    if (access.args.values.count)
        type_spread(lw->program, access.args.values.items[0].type, REACH_ESCAPED);
}

Value access_class(Lowerer *lw, Class *cls, Access access)
{
    Value result;
    if (access_object_class(lw, cls, access, &result))
        return result;
    if (access.kind == ACCESS_CONSTRUCT) {
        // The library may be calling it for the program, as after `groupby(items, key=type)`.
        if (class_is_core(cls, "type") && arguments_are_plain(access.args, 1))
            guesses_note_type_taken(lw->program, access.args.values.items[0].type);
        else if (class_is_core(cls, "type"))
            note_built_class(lw);
        return construct(lw, cls, access.args);
    }
    Value self = class_value(lw, cls);
    access.is_private = lw->scope->module->is_typed;
    const Member *member = find_member(lw, cls, access);
    if (cls->is_primitive && !lw->is_typed && text_equal(access.name, "__dict__")) {
        establish(lw, feature_is_needed(lw, "built-in dicts"));
        classes_reflect(lw->program);
    }
    bool opens_instances =
        member && class_is_object(member->owner) && !lw->is_typed && exposes_layout(access.name);
    if (opens_instances)
        note_opened_instance(lw, cls, member, access);
    if (access_writes(access)) {
        if (access.kind == ACCESS_SET && !cls->is_primitive &&
            write_class_attribute(lw, cls, access.name, access.args.values.items[0]))
            return none_value(lw);
    } else if (member && member->kind == MEMBER_METHOD) {
        result = use_function(lw, member->function,
                              member->function->method_kind == METHOD_CLASS ? &self : NULL, access);
        // What a function of unknown type is called with is at large.
        return opens_instances && access.kind <= ACCESS_FIND ? to_any(lw, result) : result;
    } else if (member ? member->kind == MEMBER_DATA || member->kind == MEMBER_ADDED
                      : is_plainly_absent(cls, access.name)) {
        return read_class_attribute(lw, self, member, access);
    }
    return access_dynamically(lw, to_any(lw, self), access);
}
