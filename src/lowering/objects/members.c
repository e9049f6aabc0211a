// An access to a method, property, class attribute or field, once the class is known.
#include "lowering/constructs.h"

static Value raise_attribute_error(Lowerer *lw, const char *message)
{
    return raise_builtin(lw, "AttributeError", ARGUMENTS(str_value(lw, message)));
}

Value access_absent(Lowerer *lw, Value receiver, Access access)
{
    if (access.kind == ACCESS_HAS || access.kind == ACCESS_HAS_SPECIAL)
        return bool_value(lw, false);
    if (access.kind == ACCESS_FIND || access.kind >= ACCESS_SPECIAL)
        return missing_value(lw);
    const Class *cls = type_class(lw->program, receiver.type);
    if (access.after)
        return raise_attribute_error(
            lw, text_format(lw->arena, "'super' object has no attribute '%s'", access.name));
    if (cls && !(receiver.type.kinds & KIND_INEXACT))
        return raise_attribute_error(lw, text_format(lw->arena, "'%s' object has no attribute '%s'",
                                                     cls->name, access.name));
    call_raw(lw, "raise_no_attribute",
             EXPRS(spread(lw, receiver, REACH_COMPARED).expr, ir_text(lw->arena, access.name)));
    return unreachable(lw);
}

static Value access_certainly_absent(Lowerer *lw, Value receiver, Access access)
{
    if (access.kind == ACCESS_GET || access.kind == ACCESS_CALL)
        report(lw, "W0401", "this always raises AttributeError: '%s' object has no attribute '%s'",
               type_name(lw->program, receiver.type), access.name);
    return access_absent(lw, receiver, access);
}

// Finishes an access that reads.
static Value use_found(Lowerer *lw, Value found, Access access)
{
    if (access.kind == ACCESS_HAS || access.kind == ACCESS_HAS_SPECIAL)
        return lw->is_dead ? unreachable(lw) : bool_value(lw, true);
    if (access.kind == ACCESS_CALL || access.kind == ACCESS_SPECIAL)
        return call_value(lw, found, access.args);
    return access.kind == ACCESS_GET ? found : to_any(lw, found);
}

static bool is_write(Access access)
{
    return access.kind == ACCESS_SET || access.kind == ACCESS_DELETE;
}

static Value load_data(Lowerer *lw, const Member *member)
{
    if (!member->symbol || member->owner->is_primitive)
        return lower_in_scope(lw, member->value, member->owner->module->scope);
    return symbol_load(lw, symbol_resolve(lw->program, member->symbol));
}

// `first` is the instance or the class that the function's first parameter gets, if any.
static Value use_function(Lowerer *lw, Function *function, const Value *first, Access access)
{
    if (access.kind == ACCESS_HAS || access.kind == ACCESS_HAS_SPECIAL)
        return bool_value(lw, true);
    if (access.kind == ACCESS_CALL || access.kind == ACCESS_SPECIAL)
        return call_function(lw, function, NULL,
                             first ? arguments_with_self(lw, *first, access.args) : access.args);
    Value value = static_function_value(lw, function);
    return use_found(
        lw, first ? to_any(lw, call_runtime(lw, "make_method", VALUES(value, *first))) : value,
        access);
}

static Value access_method(Lowerer *lw, Value receiver, Function *function, Access access)
{
    if (function->method_kind == METHOD_CLASS)
        receiver = type_of_value(lw, receiver);
    return use_function(lw, function, function->method_kind == METHOD_STATIC ? NULL : &receiver,
                        access);
}

static Value access_property(Lowerer *lw, Value receiver, const Member *member, Access access)
{
    // Its getter may raise AttributeError, which would have to count as absence.
    if (!member->owner->is_primitive && (access.kind == ACCESS_HAS || access.kind == ACCESS_FIND))
        class_demote(lw->program, member->owner);
    if (!is_write(access))
        return use_found(lw, call_function(lw, member->function, NULL, ARGUMENTS(receiver)),
                         access);
    Function *function = access.kind == ACCESS_SET ? member->setter : member->deleter;
    if (function)
        return call_function(lw, function, NULL, arguments_with_self(lw, receiver, access.args));
    const char *owner = type_name(lw->program, receiver.type);
    return raise_attribute_error(
        lw, member->owner->is_primitive
                ? text_format(lw->arena, "attribute '%s' of '%s' objects is not writable",
                              access.name, owner)
                : text_format(lw->arena, "property '%s' of '%s' object has no %s", access.name,
                              owner, access.kind == ACCESS_SET ? "setter" : "deleter"));
}

static Value access_primitive_field(Lowerer *lw, Value receiver, const Member *member,
                                    Access access)
{
    Program *program = lw->program;
    Type type =
        hint_type(program, hint_parse(program, member->owner->def->scope, member->annotation));
    IrExpr *field = ir_field(lw->arena, receiver.expr, member->slot, member->name);
    if (access.kind != ACCESS_SET)
        return use_found(lw, held_value(lw, field, type), access);
    add_assign(lw, field,
               place_store(lw, place_declared(program, type), access.args.values.items[0]));
    return none_value(lw);
}

// Fields of static classes

static bool is_always_set(Lowerer *lw, ClassVec classes, Field *field)
{
    VEC_EACH (i, classes) {
        if (!class_initialises(lw->program, classes.items[i], field->name))
            return false;
    }
    return !holds(lw, &field->is_deleted);
}

static Value read_class_attribute(Lowerer *lw, Value receiver, const Member *member, Access access)
{
    bool is_hidden = member && access.kind >= ACCESS_SPECIAL && member->value->kind == EXPR_NONE;
    return member && !is_hidden ? use_found(lw, load_data(lw, member), access)
                                : access_absent(lw, receiver, access);
}

static Value read_field(Lowerer *lw, Value receiver, const ClassGroup *group, Field *field,
                        Access access)
{
    if (!holds(lw, &field->is_stored))
        return group->member ? read_class_attribute(lw, receiver, group->member, access)
                             : access_certainly_absent(lw, receiver, access);
    IrExpr *expr = hold(lw, ir_field(lw->arena, receiver.expr, field->slot, field->name));
    Access reading = {.kind = access.kind == ACCESS_CALL ? ACCESS_GET : access.kind,
                      .name = access.name};
    Choice choice = {.keeps_kinds = true};
    Branch branch =
        branch_begin(lw, is_always_set(lw, group->classes, field) ? ir_bool(lw->arena, false)
                                                                  : test_missing(lw, expr));
    choice_add(lw, &choice, read_class_attribute(lw, receiver, group->member, reading));
    branch_else(lw, &branch);
    choice_add(lw, &choice, use_found(lw, place_load(lw, field->place, expr), reading));
    branch_end(lw, &branch);
    Value found = choice_end(lw, &choice);
    return access.kind == ACCESS_CALL ? call_value(lw, found, access.args) : found;
}

static Value access_field(Lowerer *lw, Value receiver, const ClassGroup *group, Access access)
{
    Class *cls = group->classes.items[0];
    Field *field =
        class_field(lw->program, cls, text_format(lw->program->arena, "%s", access.name));
    if (!is_write(access))
        return read_field(lw, receiver, group, field, access);
    if (!class_allows_field(cls, access.name) && group->member)
        return raise_attribute_error(lw, text_format(lw->arena,
                                                     "'%s' object attribute '%s' is read-only",
                                                     cls->name, access.name));
    if (!class_allows_field(cls, access.name))
        return access_absent(lw, receiver, access);
    class_store_field(lw->program, cls, field);
    IrExpr *slot = ir_field(lw->arena, receiver.expr, field->slot, field->name);
    if (access.kind == ACCESS_SET) {
        add_assign(lw, slot, place_store(lw, field->place, access.args.values.items[0]));
        return none_value(lw);
    }
    establish(lw, &field->is_deleted);
    Branch branch = branch_begin(lw, test_missing(lw, slot));
    access_absent(lw, receiver, access);
    branch_end(lw, &branch);
    add_assign(lw, slot, lw->missing);
    return none_value(lw);
}

Value access_group(Lowerer *lw, Value receiver, const ClassGroup *group, Access access)
{
    const Member *member = group->member;
    const Class *cls = group->classes.items[0];
    if (lw->is_dead)
        return unreachable(lw);
    Value result;
    if (access_object_group(lw, receiver, group, access, &result))
        return result;
    if (group->is_dynamic)
        return access_dynamically(lw, to_any(lw, receiver), access);
    if (member && member->kind == MEMBER_FIELD)
        return access_primitive_field(lw, receiver, member, access);
    if (member && member->kind == MEMBER_PROPERTY)
        return access_property(lw, receiver, member, access);
    if (member && member->kind == MEMBER_METHOD && !is_write(access))
        return access_method(lw, receiver, member->function, access);
    if (cls->is_primitive && member && is_write(access))
        return raise_attribute_error(lw, text_format(lw->arena,
                                                     "'%s' object attribute '%s' is read-only",
                                                     cls->name, access.name));
    if (cls->is_primitive || access.after || access.kind >= ACCESS_SPECIAL)
        return member ? read_class_attribute(lw, receiver, member, access)
                      : access_certainly_absent(lw, receiver, access);
    if (member && member->kind == MEMBER_METHOD) {
        class_demote(lw->program, cls);
        return none_value(lw);
    }
    return access_field(lw, receiver, group, access);
}

// Attributes of the class itself

static Value set_class_attribute(Lowerer *lw, const Member *member, Value value)
{
    Symbol *symbol = symbol_resolve(lw->program, member->symbol);
    if (symbol->meaning != MEANING_VARIABLE)
        program_revise(lw->program, symbol->span);
    else
        symbol_store(lw, symbol, value);
    return none_value(lw);
}

Value access_class(Lowerer *lw, Class *cls, Access access)
{
    Value result;
    if (access_object_class(lw, cls, access, &result))
        return result;
    if (access.kind == ACCESS_CONSTRUCT)
        return construct(lw, cls, access.args);
    Value self = class_value(lw, cls);
    const Member *member = class_find_member(cls, access.name, access.after);
    if (member && !lw->is_typed && !member_is_public(member))
        member = NULL;
    if (member && class_is_object(member->owner) && !lw->is_typed &&
        text_ends_with(access.name, "attr__"))
        classes_reflect(lw->program);
    if (member && member->kind == MEMBER_METHOD && !is_write(access))
        return use_function(lw, member->function,
                            member->function->method_kind == METHOD_CLASS ? &self : NULL, access);
    if (member && member->kind == MEMBER_DATA && !is_write(access))
        return use_found(lw, load_data(lw, member), access);
    if (member && member->kind == MEMBER_DATA && member->symbol && member->owner == cls &&
        !cls->is_primitive && access.kind == ACCESS_SET)
        return set_class_attribute(lw, member, access.args.values.items[0]);
    return access_dynamically(lw, to_any(lw, self), access);
}
