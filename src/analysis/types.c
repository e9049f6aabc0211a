#include "analysis/types.h"

#include "analysis/callbacks.h"
#include "analysis/classes.h"
#include "analysis/core.h"

Type type_without(Type type, unsigned kinds)
{
    bool was_tagged = type_form(type) == FORM_TAGGED;
    type.kinds &= ~(kinds | KIND_TAGGED);
    if (was_tagged && type_kinds(type) == KINDS_NUMBER)
        type.kinds |= KIND_TAGGED;
    return type_kinds(type) ? type : TYPE_NEVER;
}

// Joining

static Place **any_items(Program *program, int count)
{
    Place **items = ARENA_ARRAY(program->arena, Place *, count);
    for (int i = 0; i < count; i++)
        items[i] = program->any_place;
    return items;
}

// Merges the places pair by pair. A fixed place cannot change, so where one differs from its
// partner the result has ANY instead.
static void join_items(Program *program, Type *into, Type other, bool all_in_one)
{
    bool is_copied = false;
    for (int i = 0; i < other.count; i++) {
        int at = all_in_one ? 0 : i;
        Place *own = place_root(into->items[at]);
        Place *theirs = place_root(other.items[i]);
        place_merge(program, own, theirs);
        if (!own->is_fixed || own == theirs || (own->type.kinds & KIND_ANY) ||
            (theirs->is_fixed && !own->type.count && types_equal(own->type, theirs->type)))
            continue;
        if (!is_copied) {
            Place **items = any_items(program, into->count);
            for (int j = 0; j < into->count; j++)
                items[j] = into->items[j];
            into->items = items;
            is_copied = true;
        }
        into->items[at] = program->any_place;
    }
}

static void join_tuples(Program *program, Type *into, Type other)
{
    if (into->count == other.count && !((into->kinds | other.kinds) & KIND_VARIADIC)) {
        join_items(program, into, other, false);
        return;
    }
    Type first = *into;
    into->kinds |= KIND_VARIADIC;
    into->items = first.count ? first.items : other.items;
    into->count = 1;
    join_items(program, into, first, true);
    join_items(program, into, other, true);
}

static bool join_references(Program *program, Type *into, Type other)
{
    if ((into->kinds & KINDS_REFERENCE) != (other.kinds & KINDS_REFERENCE))
        return false;
    if (into->kinds & KIND_FUNCTION)
        return callbacks_join(program, into, other);
    if (into->kinds & KIND_CLASS)
        return class_values_join(program, into, other);
    if (into->cls != other.cls) {
        Class *base = class_common_base(into->cls, other.cls);
        if (!base || into->count > base->parameter_count || other.count > base->parameter_count)
            return false;
        *into = type_as_class(program, *into, base);
        other = type_as_class(program, other, base);
        into->cls = base;
        into->kinds |= KIND_INEXACT;
    }
    if (into->cls->id == CLASS_TUPLE)
        join_tuples(program, into, other);
    else
        join_items(program, into, other, false);
    return true;
}

Type type_join(Program *program, Type a, Type b)
{
    if (!a.kinds || !b.kinds)
        return a.kinds ? a : b;
    Type joined = a.kinds & KINDS_REFERENCE ? a : b;
    bool both_refer = (a.kinds & KINDS_REFERENCE) && (b.kinds & KINDS_REFERENCE);
    if (((a.kinds | b.kinds) & KIND_ANY) || (both_refer && !join_references(program, &joined, b))) {
        type_spread(program, a, REACH_ESCAPED);
        type_spread(program, b, REACH_ESCAPED);
        return TYPE_ANY;
    }
    joined.kinds |= a.kinds | b.kinds;
    return joined;
}

// Spreading

void type_spread(Program *program, Type type, Reach reach)
{
    if (reach == REACH_PRIVATE)
        return;
    if (type.kinds & KIND_FLOAT)
        class_tag(program, core_class(program, "float"), false);
    if (type.kinds & KIND_BOOL)
        class_tag(program, core_class(program, "bool"), false);
    if (type.kinds & KIND_CLASS)
        class_value_spread(program, type, reach);
    if (type.kinds & KIND_FUNCTION) {
        class_tag(program, core_class(program, "function"), false);
        if (type.function)
            fact_establish(&program->agenda, &type.function->is_seen);
        if (reach == REACH_ESCAPED && (type.kinds & KIND_CALLBACK)) {
            callback_escape(program, type);
        } else if (reach == REACH_ESCAPED) {
            fact_establish(&program->agenda, &type.function->is_called_dynamically);
            fact_establish(&program->agenda, &type.function->has_escaped);
        }
    }
    // The runtime keeps class objects for its own ends; a program only meets those that it names.
    if (!(type.kinds & KIND_OBJECT) ||
        (type.cls->is_primitive && text_equal(type.cls->name, "type")))
        return;
    class_tag(program, type.cls, type.kinds & KIND_INEXACT);
    if (reach == REACH_ESCAPED)
        class_set_at_large(program, type.cls, type.kinds & KIND_INEXACT);
    for (int i = 0; i < type.count; i++) {
        place_spread(program, type.items[i], reach);
        // Nothing can be put into a tuple.
        if (reach == REACH_ESCAPED && type.cls->id != CLASS_TUPLE)
            place_add(program, type.items[i], TYPE_ANY);
    }
}

Class *type_class(Program *program, Type type)
{
    switch (type_kinds(type)) {
    case KIND_NONE:
        return core_class(program, "NoneType");
    case KIND_BOOL:
        return core_class(program, "bool");
    case KIND_INT:
        return core_class(program, "int");
    case KIND_FLOAT:
        return core_class(program, "float");
    case KIND_STR:
        return core_class(program, "str");
    case KIND_OBJECT:
        return type.cls;
    default:
        return NULL;
    }
}

bool type_is_instance(Type type, int class_id)
{
    return type_kinds(type) == KIND_OBJECT && type.cls->id == class_id;
}

bool type_is_static_instance(Type type)
{
    return type_kinds(type) == KIND_OBJECT && class_is_static(type.cls);
}

bool type_is_sequence(Type type)
{
    return type_kinds(type) == KIND_STR || type_is_instance(type, CLASS_LIST) ||
           type_is_instance(type, CLASS_TUPLE);
}

Type type_of_instance(Program *program, Class *cls, Place *item_or_null)
{
    static const unsigned scalars[] = {KIND_NONE, KIND_BOOL, KIND_INT, KIND_FLOAT, KIND_STR};
    if (cls->id <= CLASS_STR)
        return TYPE_OF(scalars[cls->id]);
    if (class_is_object(cls))
        return TYPE_ANY;
    Type type = {.kinds = KIND_OBJECT, .cls = cls, .count = cls->parameter_count};
    if (cls->id == CLASS_TUPLE) {
        type.kinds |= KIND_VARIADIC;
        type.count = 1;
    }
    type.items = type.count ? any_items(program, type.count) : NULL;
    if (item_or_null && type.count)
        type.items[0] = item_or_null;
    return type;
}

static bool shares_items(const Class *cls, const Class *base)
{
    for (int i = 0; i < cls->mro.count && cls->mro.items[i] != base; i++) {
        if (!cls->mro.items[i]->passes_parameters)
            return false;
    }
    return true;
}

Type type_as_class(Program *program, Type type, Class *cls)
{
    if (type.cls == cls)
        return type;
    bool is_base = class_inherits(type.cls, cls);
    if (type.count < cls->parameter_count ||
        !(is_base ? shares_items(type.cls, cls) : shares_items(cls, type.cls))) {
        for (int i = 0; i < type.count && cls->parameter_count; i++)
            place_add(program, type.items[i], TYPE_ANY);
        type.items = any_items(program, cls->parameter_count);
    }
    type.count = cls->parameter_count;
    type.cls = cls;
    type.kinds |= KIND_INEXACT;
    return type;
}

const char *type_name(Program *program, Type type)
{
    const Class *cls = type_class(program, type);
    if (cls)
        return cls->name;
    if (type_within(type, KINDS_NUMBER))
        return "float";
    if (type_kinds(type) == KIND_FUNCTION)
        return type.kinds & KIND_BOUND ? "method" : "function";
    return type_kinds(type) == KIND_CLASS ? "type" : "object";
}
