// A shape is one type that stands in for all lists whose items are held in the same way. Passing it
// in place of their own types lets those lists share a copy of a long built-in, such as the sort,
// without sharing a place.
#include "lowering/constructs.h"

enum { DEEPEST_SHAPE = 4 };

// Comparing the items must ask nothing of their places, as it does for bools, classes and all
// containers but tuples. Plain data may hold any container, as it is only read.
static bool add_key_within(Lowerer *lw, Buffer *key, Type type, bool is_plain, int depth)
{
    // Items of unknown type have no places to ask of.
    bool may_be_unknown = depth == 1 && !is_plain;
    if (type.kinds &
        ((may_be_unknown ? 0 : KIND_ANY) | KIND_FUNCTION | KIND_CLASS | (depth ? KIND_BOOL : 0)))
        return false;
    bool is_object = type.kinds & KIND_OBJECT;
    if (is_object && type.cls->is_primitive && !is_plain &&
        (type.cls->id != (depth ? CLASS_TUPLE : CLASS_LIST) || depth == DEEPEST_SHAPE))
        return false;
    // The general `repr` takes a container that stands among scalars, and needs its own items
    // tagged.
    if (is_object && is_plain && (type.kinds & (KINDS_NUMBER | KIND_STR)))
        return false;
    buffer_add_code(key, type.kinds);
    buffer_add_code(key, is_object ? (unsigned)type.cls->id : 0);
    buffer_add_code(key, (unsigned)type.count);
    for (int i = 0; i < type.count; i++) {
        const Place *place = place_read(lw->program, type.items[i]);
        buffer_add_code(key, 2U * place->is_tagged + place->has_floats);
        if (!add_key_within(lw, key, place->type, is_plain, depth + 1))
            return false;
    }
    return true;
}

bool add_shape_key(Lowerer *lw, Buffer *key, Type type, bool is_only_read)
{
    return (!is_only_read || is_plain_data(lw, type)) &&
           add_key_within(lw, key, type, is_only_read, 0);
}

Type new_shape(Program *program, Type type)
{
    if (!type.count)
        return type;
    Place **items = ARENA_ARRAY(program->arena, Place *, type.count);
    for (int i = 0; i < type.count; i++) {
        const Place *own = place_read(program, type.items[i]);
        items[i] = place_create(program);
        items[i]->type = new_shape(program, own->type);
        items[i]->is_tagged = own->is_tagged;
        items[i]->has_floats = own->has_floats;
    }
    type.items = items;
    return type;
}

static bool is_ordered_within(Lowerer *lw, Type type, bool may_be_float, int depth)
{
    if (!is_fixed_tuple(type))
        return type_kinds(type) == KIND_STR || type_kinds(type) == KIND_BOOL ||
               type_within(type, may_be_float ? KINDS_NUMBER : KIND_INT);
    bool is_ordered = type.count && depth < DEEPEST_SHAPE;
    for (int i = 0; i < type.count && is_ordered; i++)
        is_ordered = is_ordered_within(lw, place_type(lw->program, type.items[i]),
                                       may_be_float && !i, depth + 1);
    return is_ordered;
}

bool has_total_order(Lowerer *lw, Type type, bool may_lead_with_float)
{
    return is_ordered_within(lw, type, may_lead_with_float, 0);
}
