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
    bool is_exact = !(receiver.type.kinds & KIND_INEXACT);
    if (is_exact && type_kinds(receiver.type) == KIND_CLASS && receiver.type.cls)
        return raise_attribute_error(lw, text_format(lw->arena,
                                                     "type object '%s' has no attribute '%s'",
                                                     receiver.type.cls->name, access.name));
    // Only that function gives the exception its `name`.
    if (cls && is_exact && !holds(lw, feature_is_needed(lw, "exception fields")))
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

Value use_found(Lowerer *lw, Value found, Access access)
{
    if (access.kind == ACCESS_HAS || access.kind == ACCESS_HAS_SPECIAL)
        return lw->is_dead ? unreachable(lw) : bool_value(lw, true);
    if (access.kind == ACCESS_CALL || access.kind == ACCESS_SPECIAL)
        return call_value(lw, found, access.args);
    return access.kind == ACCESS_GET ? found : to_any(lw, found);
}

bool access_writes(Access access)
{
    return access.kind == ACCESS_SET || access.kind == ACCESS_DELETE;
}

// It has nothing to do, and only a run-time class object needs it as a function.
static Value call_object_initialiser(Lowerer *lw, Arguments args)
{
    if (arguments_are_plain(args, 1))
        return none_value(lw);
    return raise_certainly(
        lw, "TypeError",
        "object.__init__() takes exactly one argument (the instance to initialize)");
}

Value use_function(Lowerer *lw, Function *function, const Value *first, Access access)
{
    if (access.kind == ACCESS_HAS || access.kind == ACCESS_HAS_SPECIAL)
        return bool_value(lw, true);
    bool is_call = access.kind == ACCESS_CALL || access.kind == ACCESS_SPECIAL;
    bool is_bound_first = first && access.args.is_packed && !is_builtin_function(function);
    Arguments args = first && is_call && !is_bound_first
                         ? arguments_with_self(lw, *first, access.args)
                         : access.args;
    if (function->owner->is_primitive && text_equal(function->def->name, "__init__")) {
        if (class_is_exception(function->owner))
            note_exception_arguments(lw, args, 1);
        if (class_is_object(function->owner) && is_call && !args.is_packed && args.values.count)
            return call_object_initialiser(lw, args);
    }
    if (is_call && !is_bound_first)
        return call_function(lw, function, NULL, args);
    return use_found(
        lw, first ? bind_method(lw, function, *first) : static_function_value(lw, function),
        access);
}

static Value access_method(Lowerer *lw, Value receiver, Function *function, Access access)
{
    // So that the class need not exist at run time.
    if (function->owner->is_primitive && text_equal(function->def->name, "throw") &&
        arguments_are_plain(access.args, 1))
        access.args.values.items[0] = instantiate_if_exception(lw, access.args.values.items[0]);
    // The runtime binds a reflected operator only to see whether a subclass overrides it. Binding
    // would set the class at large.
    const Family *family = function->owner->family;
    if (access.kind == ACCESS_BOUND_SPECIAL && !text_equal(access.name, "__call__") && family &&
        family->classes.count == 1)
        return missing_value(lw);
    if (function->method_kind == METHOD_CLASS)
        receiver = type_of_value(lw, receiver);
    return use_function(lw, function, function->method_kind == METHOD_STATIC ? NULL : &receiver,
                        access);
}

// An AttributeError from the getter counts as absence.
static Value find_property(Lowerer *lw, Value receiver, const Member *member, Access access)
{
    if (member->owner->is_primitive && !class_is_object(member->owner))
        return use_found(lw, call_function(lw, member->function, NULL, ARGUMENTS(receiver)),
                         access);
    Value absent = access_absent(lw, receiver, access);
    IrExpr *result = new_temporary(lw);
    Catch catch = catch_begin(lw);
    Value found = call_function(lw, member->function, NULL, ARGUMENTS(receiver));
    add_assign(lw, result, use_found(lw, found, access).expr);
    catch_only(lw, &catch, core_class(lw->program, "AttributeError"));
    add_assign(lw, result, absent.expr);
    catch_end(lw, &catch);
    return (Value){result, absent.type};
}

static Value access_property(Lowerer *lw, Value receiver, const Member *member, Access access)
{
    if (access.kind == ACCESS_HAS || access.kind == ACCESS_FIND)
        return find_property(lw, receiver, member, access);
    if (!access_writes(access))
        return use_found(lw, call_function(lw, member->function, NULL, ARGUMENTS(receiver)),
                         access);
    if (access.kind == ACCESS_SET && member->is_exception_field)
        return call_runtime(
            lw, "set_exception_field",
            VALUES(str_value(lw, member->name), receiver, access.args.values.items[0]));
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

static Fact *name_is_shown(Lowerer *lw, const char *name)
{
    return named_fact(lw, "shown", name);
}

void note_shown_attribute(Lowerer *lw, Type receiver, const char *name)
{
    const Family *family = receiver.kinds & KIND_OBJECT ? receiver.cls->family : NULL;
    Field *field = family ? map_get(&family->fields, name) : NULL;
    establish(lw, field ? &field->is_shown : name_is_shown(lw, name));
}

// Only the store at which ints and floats meet has to ask, and so to run again if that changes.
static void keep_kinds_if_shown(Lowerer *lw, Field *field, Type stored)
{
    if (((field->place->type.kinds | stored.kinds) & KINDS_NUMBER) == KINDS_NUMBER)
        field->place->keeps_kinds |=
            holds(lw, &field->is_shown) || holds(lw, name_is_shown(lw, field->name));
}

IrExpr *numbered_field(Lowerer *lw, IrExpr *record, int slot, const char *name,
                       const void *identity)
{
    Lowering *lowering = lw->lowering;
    void **number = pair_map_slot(lw->program->inference, &lowering->field_numbers, identity, NULL);
    if (!*number)
        *number = (void *)(intptr_t)++lowering->output.numbered_fields;
    IrExpr *field = ir_field(lw->arena, record, slot, name);
    field->ranges_index = (int)(intptr_t)*number;
    return field;
}

IrExpr *static_field(Lowerer *lw, IrExpr *record, const Field *field)
{
    return numbered_field(lw, record, field->slot, field->stored_name, field);
}

static IrExpr *test_unset(Lowerer *lw, IrExpr *value, ClassVec classes, Field *field)
{
    bool may_be_unset = holds(lw, &field->is_deleted);
    VEC_EACH (i, classes) {
        if (class_initialises(lw->program, classes.items[i], field->name))
            continue;
        class_test_field(lw->program, classes.items[i], field);
        may_be_unset = true;
    }
    return may_be_unset ? test_missing(lw, value) : ir_bool(lw->arena, false);
}

static Value read_field(Lowerer *lw, Value receiver, const ClassGroup *group, Field *field,
                        Access access)
{
    if (!holds(lw, &field->is_stored))
        return group->member ? read_class_attribute(lw, receiver, group->member, access)
                             : access_certainly_absent(lw, receiver, access);
    IrExpr *expr = hold(lw, static_field(lw, receiver.expr, field));
    Access reading = {.kind = access.kind == ACCESS_CALL ? ACCESS_GET : access.kind,
                      .name = access.name};
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, test_unset(lw, expr, group->classes, field));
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
    Field *field = class_field(lw->program, cls, access.name);
    if (!access_writes(access))
        return read_field(lw, receiver, group, field, access);
    if (!class_allows_field(cls, access.name) && group->member)
        return raise_attribute_error(lw, text_format(lw->arena,
                                                     "'%s' object attribute '%s' is read-only",
                                                     cls->name, access.name));
    if (!class_allows_field(cls, access.name))
        return access_absent(lw, receiver, access);
    class_store_field(lw->program, cls, field);
    IrExpr *slot = static_field(lw, receiver.expr, field);
    if (access.kind == ACCESS_SET) {
        keep_kinds_if_shown(lw, field, access.args.values.items[0].type);
        add_assign(lw, slot, place_store(lw, field->place, access.args.values.items[0]));
        return none_value(lw);
    }
    establish(lw, &field->is_deleted);
    Branch branch = branch_begin(lw, test_unset(lw, slot, group->classes, field));
    access_absent(lw, receiver, access);
    branch_end(lw, &branch);
    add_assign(lw, slot, lw->missing);
    return none_value(lw);
}

Value access_extra_field(Lowerer *lw, Value receiver, Access access)
{
    Field *field = class_extra_field(lw->program, access.name);
    IrExpr *name = ir_text(lw->arena, access.name);
    if (access.kind == ACCESS_SET) {
        establish(lw, &field->is_stored);
        if (holds(lw, &lw->lowering->reads_attribute_dicts)) {
            place_spread(lw->program, field->place, REACH_ESCAPED);
            // A copy of the value may then be of any type.
            if (lw->program->has_deepcopy_hooks)
                place_add(lw->program, field->place, TYPE_ANY);
        }
        IrExpr *value = place_store(lw, field->place, access.args.values.items[0]);
        call_raw(lw, "set_extra_attribute", EXPRS(receiver.expr, name, value));
        return none_value(lw);
    }
    if (!holds(lw, &field->is_stored))
        return access_absent(lw, receiver, access);
    if (access.kind == ACCESS_DELETE) {
        call_raw(lw, "delete_extra_attribute", EXPRS(receiver.expr, name));
        return none_value(lw);
    }
    IrExpr *found = call_raw(lw, "extra_attribute", EXPRS(receiver.expr, name));
    Choice choice = {.keeps_kinds = true};
    Branch branch = branch_begin(lw, test_missing(lw, found));
    choice_add(lw, &choice, access_absent(lw, receiver, access));
    branch_else(lw, &branch);
    choice_add(lw, &choice, use_found(lw, place_load(lw, field->place, found), access));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// A struct's attributes are its fields, so it needs none of the runtime's general search.
static Value access_struct(Lowerer *lw, Value receiver, Access access)
{
    IrExpr *name = ir_text(lw->arena, access.name);
    if (access.kind == ACCESS_SET) {
        IrExpr *value = to_any(lw, access.args.values.items[0]).expr;
        call_raw(lw, "set_struct_attribute", EXPRS(receiver.expr, name, value));
        return none_value(lw);
    }
    Value field = untag(lw, call_raw(lw, "struct_attribute", EXPRS(receiver.expr, name)), TYPE_ANY);
    return access.kind == ACCESS_CALL ? call_dynamically(lw, field, access.args) : field;
}

IrExpr *read_field_named(Lowerer *lw, Value primitive, const char *name)
{
    const Member *member = class_find_member(primitive.type.cls, name, NULL);
    return hold(lw, ir_field(lw->arena, primitive.expr, member->slot, member->name));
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
    if (member)
        note_member_use(lw, group, access);
    if (group->is_dynamic && cls->id == CLASS_GML_STRUCT &&
        (access.kind == ACCESS_GET || access.kind == ACCESS_SET || access.kind == ACCESS_CALL))
        return access_struct(lw, receiver, access);
    if (group->is_dynamic)
        return access_dynamically(lw, to_any(lw, receiver), access);
    if (!member && has_extra_fields(cls) && access.kind < ACCESS_CONSTRUCT)
        return access_extra_field(lw, receiver, access);
    if (member && member->kind == MEMBER_FIELD)
        return access_primitive_field(lw, receiver, member, access);
    // A function keeps these only in a program that asks for them.
    if (member && member->owner->is_primitive && !lw->is_typed &&
        (text_equal(access.name, "__doc__") || text_equal(access.name, "__module__")))
        establish(lw, name_is_looked_up(lw, access.name));
    if (member && member->kind == MEMBER_PROPERTY)
        return access_property(lw, receiver, member, access);
    if (member && member->kind == MEMBER_METHOD && !access_writes(access))
        return access_method(lw, receiver, member->function, access);
    if (cls->is_primitive && member && access_writes(access))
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
