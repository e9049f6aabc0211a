// `value.name`: finding out which classes the value may have, and what the name means in each.
#include "lowering/constructs.h"

ClassVec possible_classes(Lowerer *lw, Type type)
{
    ClassVec classes = {0};
    Class *cls = type.kinds & KIND_OBJECT ? type.cls : type_class(lw->program, type);
    if (!cls)
        return classes;
    if (type.kinds & KIND_INEXACT)
        classes = class_instantiated_descendants(lw->program, lw->arena, cls);
    // A dynamic subclass of a primitive class may stand in for it.
    if (!(type.kinds & KIND_INEXACT) || (cls->is_primitive && !cls->is_instantiated.holds))
        VEC_PUSH(lw->arena, classes, cls);
    return classes;
}

const Member *shared_member(Lowerer *lw, Type type, const char *name)
{
    const Member *shared = NULL;
    ClassVec classes = possible_classes(lw, type);
    VEC_EACH (i, classes) {
        const Member *member = class_find_member(classes.items[i], name, NULL);
        if (!member || !member->function || (shared && member != shared))
            return NULL;
        shared = member;
    }
    return shared;
}

bool has_extra_fields(const Class *cls)
{
    return cls->has_attributes && (class_is_exception(cls) || text_equal(cls->name, "function") ||
                                   text_equal(cls->name, "method"));
}

// Whether the runtime's own search may touch an attribute without the compiler's seeing it.
static bool searches_unseen(Lowerer *lw)
{
    return holds(lw, &lw->program->reflects) || holds(lw, &lw->lowering->has_dynamic_classes) ||
           holds(lw, feature_is_needed(lw, "attribute dicts"));
}

static bool is_searched_at_run_time(Lowerer *lw, const Class *cls, const Member *member,
                                    Access access)
{
    if (!cls->has_attributes || access.kind >= ACCESS_SPECIAL)
        return false;
    if (!member && has_extra_fields(cls) && !name_is_special(access.name))
        return access.kind == ACCESS_DELETE || searches_unseen(lw);
    if (!member || class_is_object(member->owner))
        return true;
    if (access.is_private)
        return false;
    return text_equal(cls->name, "type") || text_equal(cls->name, "super") ||
           (access.kind == ACCESS_SET && member->kind != MEMBER_PROPERTY);
}

// Whatever the class, the answer is just True.
static bool only_finds_method(const ClassGroup *group, Access access)
{
    const Member *member = group->member;
    return (access.kind == ACCESS_HAS || access.kind == ACCESS_HAS_SPECIAL) && member &&
           member->kind == MEMBER_METHOD && member->function->method_kind == METHOD_PLAIN &&
           !member->owner->is_primitive && !class_is_game_object(group->classes.items[0]);
}

static bool belongs_to(const ClassGroup *group, const ClassGroup *single, Access access)
{
    const Class *a = group->classes.items[0];
    const Class *b = single->classes.items[0];
    const Member *member = group->member;
    if (only_finds_method(group, access) && only_finds_method(single, access))
        return true;
    if (member != single->member || group->is_dynamic != single->is_dynamic)
        return false;
    if (group->is_dynamic && (a->id == CLASS_GML_STRUCT || b->id == CLASS_GML_STRUCT))
        return false;
    if (member && class_is_object(member->owner))
        return true;
    if (member && member->owner->is_primitive && class_is_exception(member->owner) &&
        (member->kind != MEMBER_METHOD || access.kind != ACCESS_SET))
        return true;
    if (a->is_primitive || b->is_primitive)
        return a->is_primitive && b->is_primitive &&
               (member ? a->id > CLASS_TUPLE && b->id > CLASS_TUPLE
                       : has_extra_fields(a) == has_extra_fields(b));
    return a->family == b->family &&
           class_allows_field(a, access.name) == class_allows_field(b, access.name);
}

const Member *find_member(Lowerer *lw, const Class *cls, Access access)
{
    if (!cls->is_primitive)
        watch_add(&lw->program->agenda, &cls->family->members_changed);
    if (access.is_private && class_is_exception(cls) && !name_is_special(access.name))
        cls = class_primitive_base(cls);
    const Member *member = class_find_member(cls, access.name, access.after);
    return member && (access.is_private || member_is_public(member)) ? member : NULL;
}

// The groups that a class may join: those of its family, or else those that all families share.
// This spares a program with thousands of classes from comparing each with every group.
typedef struct Candidate {
    int group;
    struct Candidate *next;
} Candidate;

static Candidate **candidates_for(Lowerer *lw, PairMap *lists, const ClassGroup *single,
                                  Access access)
{
    if (only_finds_method(single, access))
        return (Candidate **)pair_map_slot(lw->arena, lists, lists, lists);
    const Class *cls = single->classes.items[0];
    const Member *member = single->member;
    bool is_shared = cls->is_primitive || (member && member->owner->is_primitive);
    const void *owner = is_shared ? (void *)lists : cls->family;
    return (Candidate **)pair_map_slot(lw->arena, lists, owner, member);
}

ClassGroupVec group_classes(Lowerer *lw, ClassVec classes, Access access)
{
    ClassGroupVec groups = {0};
    PairMap lists = {0};
    VEC_EACH (i, classes) {
        Class *cls = classes.items[i];
        ClassGroup single = {.member = find_member(lw, cls, access)};
        single.is_dynamic = is_searched_at_run_time(lw, cls, single.member, access);
        single.member = single.is_dynamic ? NULL : single.member;
        // With no capacity, it is copied before it grows.
        single.classes = (ClassVec){&classes.items[i], 1, 0};
        Candidate **first = classes.count > 1 ? candidates_for(lw, &lists, &single, access) : NULL;
        Candidate *found = first ? *first : NULL;
        while (found && !belongs_to(&groups.items[found->group], &single, access))
            found = found->next;
        if (found) {
            VEC_PUSH(lw->arena, groups.items[found->group].classes, cls);
            continue;
        }
        if (first)
            *first = arena_copy(lw->arena, &(Candidate){groups.count, *first}, sizeof(Candidate));
        VEC_PUSH(lw->arena, groups, single);
    }
    return groups;
}

bool exposes_layout(const char *name)
{
    static const char *const names[] = {"__dict__",        "__class__",   "__new__",
                                        "__setattr__",     "__delattr__", "__notes__",
                                        "__getattribute__"};
    for (int i = 0; name[0] == '_' && i < COUNT_OF(names); i++) {
        if (text_equal(name, names[i]))
            return true;
    }
    return false;
}

static void expose_instance(Lowerer *lw, Type type)
{
    establish(lw, feature_is_needed(lw, "attribute dicts"));
    if ((type.kinds & KIND_OBJECT) && !type.cls->is_primitive)
        class_demote(lw->program, type.cls);
    else if (type.kinds & (KIND_ANY | KIND_OBJECT))
        class_expose_subclasses(lw->program,
                                type.cls ? type.cls : core_class(lw->program, "object"));
}

static Value access_instance(Lowerer *lw, Value receiver, Access access)
{
    Value result;
    if (access.is_on_dynamic_self && (receiver.type.kinds & KIND_ANY))
        return access_dynamic_self(lw, receiver, access);
    if (access_game_object(lw, receiver, access, &result))
        return result;
    if (!lw->is_typed && access.kind < ACCESS_CONSTRUCT && exposes_layout(access.name))
        expose_instance(lw, receiver.type);
    if (!type_class(lw->program, receiver.type))
        return access_by_dispatch(
            lw, type_within(receiver.type, KINDS_SCALAR) ? receiver : to_any(lw, receiver), access);
    access.is_private |= lw->scope->module->is_typed;
    ClassGroupVec groups = group_classes(lw, possible_classes(lw, receiver.type), access);
    if (!groups.count)
        return unreachable(lw);
    if (is_worth_choosing_in_place(lw, groups, access))
        return choose_in_place(lw, receiver, groups, access);
    return groups.count == 1 ? access_group(lw, receiver, groups.items, access)
                             : access_by_dispatch(lw, receiver, access);
}

static Value access_optional(Lowerer *lw, Value receiver, Access access)
{
    Choice choice = {.keeps_kinds = true};
    Branch branch =
        branch_begin(lw, lw->is_typed ? ir_bool(lw->arena, false) : test_none(lw, receiver));
    int warnings = lw->instance->diagnostics.list.count;
    choice_add(lw, &choice, access_value(lw, none_value(lw), access));
    lw->instance->diagnostics.list.count = warnings;
    branch_else(lw, &branch);
    choice_add(lw, &choice, access_value(lw, without_none(lw, receiver), access));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

Value access_value(Lowerer *lw, Value receiver, Access access)
{
    if (lw->is_dead)
        return unreachable(lw);
    Type type = receiver.type;
    bool is_read = access.kind == ACCESS_GET;
    if ((type.kinds & KIND_NONE) && type_kinds(type) != KIND_NONE)
        return access_optional(lw, receiver, access);
    if (is_read && text_equal(access.name, "__class__") && !lw->is_typed && !access.after)
        return type_of_value(lw, receiver);
    if (type_kinds(type) != KIND_CLASS || access.kind >= ACCESS_SPECIAL)
        return access_instance(lw, receiver, access);
    if (is_read && (text_equal(access.name, "__name__") || text_equal(access.name, "__qualname__")))
        return class_name_of(lw, receiver, access.name);
    if (!type.cls)
        return access_instance(lw, receiver, access);
    ClassVec options = class_value_options(lw->program, lw->arena, type);
    if (!options.count)
        return unreachable(lw);
    return options.count == 1 ? access_class(lw, options.items[0], access)
                              : access_by_dispatch(lw, receiver, access);
}

Value get_attribute(Lowerer *lw, Value receiver, const char *name)
{
    return access_value(lw, receiver, (Access){.kind = ACCESS_GET, .name = name});
}

Value call_method(Lowerer *lw, Value receiver, const char *name, Arguments args)
{
    return access_value(lw, receiver, (Access){.kind = ACCESS_CALL, .name = name, .args = args});
}
