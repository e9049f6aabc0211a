// `instance.name` and `Object.name`, where an object differs from a plain class.
#include "lowering/engine/game.h"

static Class *nearest_ide_object(const Class *cls)
{
    Class *parent = game_object_parent(cls);
    return !parent || class_is_ide_object(parent) ? parent : nearest_ide_object(parent);
}

// Every object answers to the events' names. What no method handles may be handled in GML.
static Value perform_event(Lowerer *lw, Value receiver, Event event, Access access)
{
    Arena *arena = lw->arena;
    if (event.type == EVENT_DESTROY && !access.after)
        report(lw, "W0301", "this runs the Destroy event, but does not destroy the instance")
            ->help = "call `instance_destroy(instance)`";
    Class *ancestor = access.after ? nearest_ide_object(receiver.type.cls) : NULL;
    if ((access.after && !ancestor) || (event.type == EVENT_CLEAN_UP && lw->is_classic))
        return none_value(lw);
    const char *numbers = text_format(arena, "%d, %d", event.type, event.number);
    const char *text = ancestor ? text_format(arena, "event_perform_object(%s, %s)",
                                              object_name(lw->lowering, ancestor), numbers)
                                : text_format(arena, "event_perform(%s)", numbers);
    run_gml(lw, live_instance_id(lw, receiver), gml_text(lw, text, EFFECT_CALLS), false);
    return none_value(lw);
}

static bool calls_event(Lowerer *lw, Class *cls, Access access, Event *event)
{
    return access.kind == ACCESS_CALL && event_named(access.name, event) &&
           (access.after || !holds(lw, &variable_field(lw, cls, access.name)->is_stored));
}

// `all` is a class method of every object.
static bool reads_all(Access access)
{
    return text_equal(access.name, "all") && !access_writes(access) && !access.after;
}

static Value access_all(Lowerer *lw, Class *cls, Access access)
{
    if (access.kind == ACCESS_CALL && arguments_are_plain(access.args, 0))
        return list_instances(lw, cls);
    Value bind =
        written_function(lw, "bind_all", "def bind_all(kind):\n return lambda: kind.all()\n");
    return use_found(lw, call_value(lw, bind, ARGUMENTS(class_value(lw, cls))), access);
}

bool access_object_group(Lowerer *lw, Value receiver, const ClassGroup *group, Access access,
                         Value *result)
{
    const Member *member = group->member;
    Class *cls = group->classes.items[0];
    Event event;
    if (!class_is_game_object(cls) || !type_is_game_object(receiver.type) ||
        access.kind >= ACCESS_CONSTRUCT || (member && member->kind == MEMBER_PROPERTY))
        return false;
    bool is_write = access.kind == ACCESS_SET || access.kind == ACCESS_DELETE;
    access.is_private = false;
    if (member && member->kind == MEMBER_METHOD) {
        if (!is_write)
            return false;
        *result = refuse_access(
            lw, "E0308",
            text_format(lw->arena, "`%s` is a method of the object `%s`, so it cannot be replaced",
                        access.name, cls->name),
            "keep the function in an attribute of another name");
    } else if (!member && calls_event(lw, cls, access, &event)) {
        *result = perform_event(lw, receiver, event, access);
    } else if (!member && reads_all(access) && !python_uses(lw, USE_ASSIGNS_ATTRIBUTE, "all")) {
        *result = access_value(lw, type_of_value(lw, receiver), access);
    } else if (name_is_special(access.name)) {
        return false;
    } else if (access.after) {
        *result = read_object_member(lw, receiver, member, access);
    } else {
        *result = access_past_descriptor(lw, receiver, group, access);
    }
    return true;
}

bool object_may_have(Lowerer *lw, Class *cls, Access access)
{
    Program *program = lw->program;
    if (access.kind >= ACCESS_CONSTRUCT || name_is_special(access.name))
        return false;
    if (access.kind == ACCESS_SET || reads_all(access) ||
        calls_event(lw, cls, access, &(Event){0}) ||
        holds(lw, &variable_field(lw, cls, access.name)->is_stored))
        return true;
    // Only modern's instances have methods of their own, and `append` is not likely to be one.
    for (int i = 0; access.kind == ACCESS_CALL && i < program->tagged_classes.count; i++) {
        const Class *other = program->tagged_classes.items[i];
        if (lw->is_classic || (other->is_primitive && class_find_member(other, access.name, NULL)))
            return false;
    }
    return variable_may_exist(lw, cls, access.name);
}

// Class attributes that differ from class to class are one variable, once each instance has a copy.
static bool are_one_variable(Lowerer *lw, ClassGroupVec groups, Access access)
{
    Class *first = groups.items[0].classes.items[0];
    bool is_builtin = builtin_variable(lw, access.name);
    VEC_EACH (i, groups) {
        const Member *member = groups.items[i].member;
        if (member ? !is_data_attribute(lw, member) : !is_builtin)
            return false;
        if (!is_builtin && groups.items[i].classes.items[0]->family != first->family)
            return false;
    }
    if (is_builtin)
        return true;
    if (name_is_special(access.name) || holds(lw, class_attribute_changes(lw, access.name)) ||
        holds(lw, &variable_field(lw, first, access.name)->is_deleted))
        return false;
    class_store_field(lw->program, first, variable_field(lw, first, access.name));
    return true;
}

// In place of a dispatch script, which would have to fetch the id again.
static void add_group_arms(Lowerer *lw, Choice *choice, Value receiver, ClassGroupVec groups,
                           IrExpr *class_id, Access access)
{
    const ClassGroup *group = &VEC_LAST(groups);
    groups.count--;
    Class *cls = group->classes.items[0];
    VEC_EACH (i, group->classes)
        cls = class_common_base(cls, group->classes.items[i]);
    Value narrowed = {receiver.expr,
                      class_is_game_object(cls) ? type_of_object(cls, false) : receiver.type};
    Branch branch = branch_begin(lw, groups.count ? test_class_ids(lw, class_id, group->classes)
                                                  : ir_bool(lw->arena, true));
    choice_add(lw, choice, access_group(lw, narrowed, group, access));
    branch_else(lw, &branch);
    if (groups.count)
        add_group_arms(lw, choice, receiver, groups, class_id, access);
    branch_end(lw, &branch);
}

bool access_game_object(Lowerer *lw, Value receiver, Access access, Value *result)
{
    if (!type_is_game_object(receiver.type) || access.kind >= ACCESS_CONSTRUCT)
        return false;
    ClassGroupVec groups = group_classes(lw, possible_classes(lw, receiver.type), access);
    if (groups.count < 2)
        return false;
    if (!access.after && are_one_variable(lw, groups, access)) {
        *result = access_group(lw, receiver, groups.items, access);
        return true;
    }
    if (!id_at_hand(receiver))
        return false;
    Choice choice = {.keeps_kinds = true};
    add_group_arms(lw, &choice, receiver, groups, class_id_of(lw, receiver), access);
    *result = choice_end(lw, &choice);
    return true;
}

static Value set_class_attribute(Lowerer *lw, const Class *cls, const Member *member, Access access)
{
    if (access.kind == ACCESS_DELETE || !member || member->owner != cls || !member->symbol ||
        member->kind != MEMBER_DATA)
        return refuse_access(
            lw, "E0308",
            text_format(lw->arena, "`%s.%s` cannot be changed on the class", cls->name,
                        access.name),
            "give it a first value in the class's own body, or set it on each instance");
    if (symbol_resolve(lw->program, member->symbol) != member->symbol ||
        member->symbol->meaning != MEANING_VARIABLE)
        program_revise(lw->program, member->symbol->span);
    else
        symbol_store(lw, member->symbol, access.args.values.items[0]);
    return none_value(lw);
}

static Value access_lacking(Lowerer *lw, Class *cls, Access access)
{
    if (access.kind != ACCESS_GET && access.kind != ACCESS_CALL)
        return access_absent(lw, class_value(lw, cls), access);
    const char *message =
        text_format(lw->arena, "type object '%s' has no attribute '%s'", cls->name, access.name);
    if (!variable_may_exist(lw, cls, access.name) || lw->scope->module->kind != MODULE_USER)
        return raise_certainly(lw, "AttributeError", message);
    report(lw, "E0309", "`%s` belongs to an instance, and `%s` is the object", access.name,
           cls->name)
        ->help = text_format(lw->arena, "write `instance_find(%s, 0).%s`, or loop over `%s.all()`",
                             cls->name, access.name, cls->name);
    return unreachable(lw);
}

bool access_object_class(Lowerer *lw, Class *cls, Access access, Value *result)
{
    // The class may be a plain base of an object, whose instances must then keep no copies.
    for (int i = 0; access_writes(access) && i < cls->descendants.count; i++) {
        if (class_is_game_object(cls->descendants.items[i]))
            establish(lw, class_attribute_changes(lw, access.name));
    }
    if (!class_is_game_object(cls) || access.kind >= ACCESS_CONSTRUCT ||
        name_is_special(access.name))
        return false;
    const Member *member = class_find_member(cls, access.name, access.after);
    if (access.kind == ACCESS_SET || access.kind == ACCESS_DELETE)
        *result = set_class_attribute(lw, cls, member, access);
    else if (member_may_be_descriptor(lw, member))
        *result = read_object_member(lw, class_value(lw, cls), member, access);
    else if (member)
        return false;
    else if (reads_all(access))
        *result = access_all(lw, cls, access);
    else
        *result = access_lacking(lw, cls, access);
    return true;
}
