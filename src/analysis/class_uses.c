// What the program does with its classes, as inference finds it out.
#include "analysis/classes.h"

#include "analysis/core.h"
#include "analysis/game_objects.h"

// The end of its name: the start stands for its symbol.
Span class_revision_place(const ClassDef *def)
{
    return (Span){def->name_span.source, def->name_span.end, def->name_span.end};
}

void class_demote(Program *program, const Class *cls)
{
    if (class_is_game_object(cls)) {
        fact_establish(&program->agenda, &cls->family->is_exposed);
        return;
    }
    VEC_EACH (i, cls->family->classes)
        program_revise(program, class_revision_place(cls->family->classes.items[i]->def));
}

static void notify_ancestors(Program *program, const Class *cls)
{
    VEC_EACH (i, cls->mro)
        watch_notify(&program->agenda, &cls->mro.items[i]->descendants_changed);
}

void class_instantiate(Program *program, Class *cls)
{
    if (!fact_establish(&program->agenda, &cls->is_instantiated))
        return;
    notify_ancestors(program, cls);
    VEC_EACH (i, cls->mro) {
        if (cls->mro.items[i]->tags_subclasses)
            class_tag(program, cls, false);
    }
}

static void escape_as_value(Program *program, Class *cls)
{
    VEC_EACH (i, cls->mro)
        fact_establish(&program->agenda, &cls->mro.items[i]->has_escaped);
    class_escape(program, cls);
}

static bool is_exposed(const Class *cls)
{
    VEC_EACH (i, cls->mro) {
        if (cls->mro.items[i]->exposes_subclasses)
            return true;
    }
    return false;
}

void class_tag(Program *program, Class *cls, bool with_subclasses)
{
    if (with_subclasses && !cls->tags_subclasses) {
        cls->tags_subclasses = true;
        VEC_EACH (i, cls->descendants) {
            if (cls->descendants.items[i]->is_instantiated.holds)
                class_tag(program, cls->descendants.items[i], false);
        }
    }
    if ((with_subclasses && !cls->is_primitive) ||
        !fact_establish(&program->agenda, &cls->is_tagged))
        return;
    VEC_PUSH(program->arena, program->tagged_classes, cls);
    watch_notify(&program->agenda, &program->classes_changed);
    notify_ancestors(program, cls);
    class_describe(program, cls);
    if (is_exposed(cls))
        escape_as_value(program, cls);
    else if (cls->has_attributes)
        class_escape(program, cls);
}

bool class_is_tagged(Program *program, Class *cls)
{
    return fact_holds(&program->agenda, &cls->is_tagged);
}

void class_describe(Program *program, Class *cls)
{
    if (cls->is_described)
        return;
    ClassVec related = cls->is_primitive ? (ClassVec){0} : cls->family->classes;
    cls->is_described = true;
    VEC_EACH (i, related)
        class_describe(program, related.items[i]);
    VEC_EACH (i, cls->mro)
        class_describe(program, cls->mro.items[i]);
    watch_notify(&program->agenda, &program->classes_changed);
}

void class_escape(Program *program, Class *cls)
{
    if (!cls->is_primitive) {
        class_demote(program, cls);
        return;
    }
    if (cls->is_complete)
        return;
    VEC_EACH (i, cls->bases)
        class_escape(program, cls->bases.items[i]);
    cls->is_complete = true;
    class_instantiate(program, cls);
    class_tag(program, cls, false);
    watch_notify(&program->agenda, &program->classes_changed);
}

void class_expose_subclasses(Program *program, Class *cls)
{
    if (cls->exposes_subclasses)
        return;
    cls->exposes_subclasses = true;
    VEC_EACH (i, program->tagged_classes) {
        if (class_inherits(program->tagged_classes.items[i], cls))
            escape_as_value(program, program->tagged_classes.items[i]);
    }
}

void classes_reflect(Program *program)
{
    fact_establish(&program->agenda, &program->reflects);
    class_expose_subclasses(program, core_class(program, "object"));
}

ClassVec class_instantiated_descendants(Program *program, Arena *arena, Class *cls)
{
    ClassVec found = {0};
    watch_add(&program->agenda, &cls->descendants_changed);
    VEC_EACH (i, cls->descendants) {
        if (cls->descendants.items[i]->is_instantiated.holds)
            VEC_PUSH(arena, found, cls->descendants.items[i]);
    }
    return found;
}

// Classes as values

bool class_value_is_pool(Type type)
{
    return type.cls && class_is_object(type.cls) && (type.kinds & KIND_INEXACT);
}

ClassVec class_value_options(Program *program, Arena *arena, Type type)
{
    ClassVec options = {0};
    bool is_pool = class_value_is_pool(type);
    watch_add(&program->agenda, &type.cls->descendants_changed);
    VEC_EACH (i, type.cls->descendants) {
        Class *cls = type.cls->descendants.items[i];
        bool is_seen = cls->is_joined || cls->is_instantiated.holds || class_is_game_object(cls);
        if (is_pool ? cls->is_pooled : type.kinds & KIND_INEXACT ? is_seen : cls == type.cls)
            VEC_PUSH(arena, options, cls);
    }
    return options;
}

static void spread_class(Program *program, Class *cls, Reach reach)
{
    if (reach > REACH_PRIVATE)
        class_describe(program, cls);
    if (reach == REACH_ESCAPED)
        escape_as_value(program, cls);
}

static void add_to_pool(Program *program, Type type)
{
    Class *object = VEC_LAST(type.cls->mro);
    for (int i = 0; type.cls != object && i < type.cls->descendants.count; i++) {
        Class *cls = type.cls->descendants.items[i];
        if (cls->is_pooled || (cls != type.cls && !(type.kinds & KIND_INEXACT)))
            continue;
        cls->is_pooled = true;
        watch_notify(&program->agenda, &object->descendants_changed);
        spread_class(program, cls, object->pool_reach);
    }
}

static bool may_be_pooled(Type type)
{
    return type.cls && (!type.cls->is_primitive || class_value_is_pool(type));
}

static void note_joined(Program *program, Type type)
{
    if (!(type.kinds & KIND_INEXACT) && !type.cls->is_joined) {
        type.cls->is_joined = true;
        notify_ancestors(program, type.cls);
    }
}

bool class_values_join(Program *program, Type *into, Type other)
{
    if (!may_be_pooled(*into) || !may_be_pooled(other))
        return into->cls == other.cls && may_be_pooled(*into) == may_be_pooled(other);
    if (into->cls == other.cls && !((into->kinds ^ other.kinds) & KIND_INEXACT))
        return true;
    note_joined(program, *into);
    note_joined(program, other);
    Class *base = class_common_base(into->cls, other.cls);
    if (!base || base->is_primitive) {
        add_to_pool(program, *into);
        add_to_pool(program, other);
        base = VEC_LAST(other.cls->mro);
    }
    into->cls = base;
    into->kinds |= KIND_INEXACT;
    return true;
}

void class_value_spread(Program *program, Type type, Reach reach)
{
    class_tag(program, core_class(program, "type"), false);
    if (!type.cls && reach == REACH_ESCAPED)
        class_expose_subclasses(program, core_class(program, "object"));
    if (!class_value_is_pool(type)) {
        if (type.cls)
            spread_class(program, type.cls, reach);
    } else if (reach > type.cls->pool_reach) {
        type.cls->pool_reach = reach;
        VEC_EACH (i, type.cls->descendants) {
            if (type.cls->descendants.items[i]->is_pooled)
                spread_class(program, type.cls->descendants.items[i], reach);
        }
    }
}
