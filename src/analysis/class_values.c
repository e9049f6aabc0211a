// Classes as values: which classes a value may be, and what follows when it gets out of sight.
#include "analysis/classes.h"

#include "analysis/core.h"
#include "analysis/game_objects.h"

bool class_value_is_pool(Type type)
{
    return type.cls && class_is_object(type.cls) && (type.kinds & KIND_INEXACT);
}

ClassVec class_value_options(Program *program, Arena *arena, Type type)
{
    ClassVec options = {0};
    bool is_pool = class_value_is_pool(type);
    if (!(type.kinds & KIND_INEXACT)) {
        VEC_PUSH(arena, options, type.cls);
        return options;
    }
    watch_add(&program->agenda, &type.cls->descendants_changed);
    VEC_EACH (i, type.cls->descendants) {
        Class *cls = type.cls->descendants.items[i];
        bool is_seen = cls->is_joined || cls->is_instantiated.holds || class_is_game_object(cls);
        if (is_pool ? cls->is_pooled : is_seen)
            VEC_PUSH(arena, options, cls);
    }
    return options;
}

static void spread_class(Program *program, Class *cls, Reach reach)
{
    if (reach > REACH_PRIVATE)
        class_describe(program, cls);
    if (reach == REACH_ESCAPED)
        class_escape_as_value(program, cls);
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
        class_describe(program, cls);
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
        class_notify_ancestors(program, type.cls);
    }
}

bool class_values_join(Program *program, Type *into, Type other)
{
    if (!into->cls != !other.cls && may_be_pooled(into->cls ? *into : other)) {
        add_to_pool(program, into->cls ? *into : other);
        into->cls = NULL;
        return true;
    }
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

static void spread_pool(Program *program, Class *object, Reach reach)
{
    if (reach <= object->pool_reach)
        return;
    object->pool_reach = reach;
    VEC_EACH (i, object->descendants) {
        if (object->descendants.items[i]->is_pooled)
            spread_class(program, object->descendants.items[i], reach);
    }
}

void class_value_spread(Program *program, Type type, Reach reach)
{
    Class *object = core_class(program, "object");
    class_tag(program, core_class(program, "type"), false);
    if (!type.cls && reach == REACH_ESCAPED)
        class_expose_subclasses(program, object);
    if (!type.cls || class_value_is_pool(type))
        spread_pool(program, object, reach);
    else
        spread_class(program, type.cls, reach);
}
