#include "analysis/types.h"

#include "analysis/callbacks.h"
#include "analysis/classes.h"
#include "analysis/core.h"
#include "analysis/key_kinds.h"

Type type_without(Type type, unsigned kinds)
{
    bool was_tagged = type_form(type) == FORM_TAGGED;
    type.kinds &= ~(kinds | KIND_TAGGED);
    if (was_tagged && type_kinds(type) == KINDS_NUMBER)
        type.kinds |= KIND_TAGGED;
    return type_kinds(type) ? type : TYPE_NEVER;
}

static inline Place *root_of(Place *place)
{
    Place *root = place;
    while (root->merged_into)
        root = root->merged_into;
    while (place->merged_into) {
        Place *next = place->merged_into;
        place->merged_into = root;
        place = next;
    }
    return root;
}

static bool types_equal(Type a, Type b)
{
    return a.kinds == b.kinds && a.count == b.count && a.cls == b.cls && a.function == b.function &&
           a.items == b.items;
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
        Place *own = root_of(into->items[at]);
        Place *theirs = root_of(other.items[i]);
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

// Places

Place *place_create(Program *program)
{
    return ARENA_NEW(program->inference, Place);
}

Place *place_fixed(Program *program, Type type)
{
    Place *place = place_create(program);
    *place = (Place){.type = type, .is_fixed = true, .is_tagged = true, .has_floats = true};
    return place;
}

static uint8_t form_code(const Place *place)
{
    Form form = type_form(place->type);
    return (uint8_t)(4 * form + 2 * place->is_tagged + (form == FORM_BOOL && place->reach));
}

static void apply_tags_mixes(Program *program, Place *place)
{
    if (!place->tags_mixes)
        return;
    if (type_kinds(place->type) == KINDS_NUMBER && place->has_floats)
        place_make_tagged(program, place);
    type_tag_mixed_items(program, place->type);
}

static void tag_mixes(Program *program, Place *place)
{
    place = root_of(place);
    if (!place->tags_mixes && !place->is_fixed) {
        place->tags_mixes = true;
        apply_tags_mixes(program, place);
    }
}

void type_tag_mixed_items(Program *program, Type type)
{
    for (int i = 0; i < type.count; i++)
        tag_mixes(program, type.items[i]);
}

static void note_change(Program *program, Place *place)
{
    watch_notify(&program->agenda, &place->watch);
    if (place->form_watch.count && form_code(place) != place->watched_form)
        watch_notify(&program->agenda, &place->form_watch);
    apply_tags_mixes(program, place);
}

static void set_flag(Program *program, Place *place, bool *flag, bool value)
{
    if (value && !*flag) {
        *flag = true;
        note_change(program, place);
    }
}

Place *place_declared(Program *program, Type type)
{
    Place *place = place_fixed(program, type);
    place->is_tagged = false;
    return place;
}

void place_make_tagged(Program *program, Place *place)
{
    place = root_of(place);
    set_flag(program, place, &place->is_tagged, !place->is_fixed);
}

static void apply_reach(Program *program, Place *place)
{
    // A raw class id would compare equal to an int.
    bool is_class = place->reach && type_form(place->type) == FORM_CLASS;
    bool is_seen = place->reach >= REACH_SHOWN || is_class;
    set_flag(program, place, &place->is_tagged,
             is_seen && (place->type.kinds & (KIND_BOOL | KIND_FLOAT | KIND_CLASS)));
    type_spread(program, place->type, place->reach);
}

// The place changes first, since what it held may lead back to it.
static void widen_to_any(Program *program, Place *place)
{
    Type before = place->type;
    if (before.kinds & KIND_ANY)
        return;
    place->type = TYPE_ANY;
    note_change(program, place);
    type_spread(program, before, REACH_ESCAPED);
}

static void widen(Program *program, Place *place, Type type)
{
    if (type.kinds & KIND_ANY) {
        widen_to_any(program, root_of(place));
        return;
    }
    // Joining may merge or widen this very place, if a container holds its own kind.
    Type before;
    Type joined;
    do {
        before = root_of(place)->type;
        joined = type_join(program, before, type);
    } while (!types_equal(before, root_of(place)->type));
    place = root_of(place);
    if (place->keeps_kinds && place->has_floats && type_kinds(joined) == KINDS_NUMBER)
        joined.kinds |= KIND_TAGGED;
    if (types_equal(joined, before))
        return;
    place->type = joined;
    note_change(program, place);
    apply_reach(program, place);
}

void place_add_under(Program *program, Place *place, Str key, Type type)
{
    place = root_of(place);
    if (place->is_fixed) {
        if (place->type.kinds & KIND_ANY)
            type_spread(program, type, REACH_ESCAPED);
        return;
    }
    if (key.bytes || place->keys)
        key_kinds_add(program, place, key, type.kinds);
    bool is_raw_mix = type_form(type) == FORM_NUMBER && type_kinds(type) == KINDS_NUMBER;
    set_flag(program, place, &place->has_floats, (type.kinds & KIND_FLOAT) && !is_raw_mix);
    widen(program, place, type);
}

void place_add(Program *program, Place *place, Type type)
{
    place_add_under(program, place, (Str){0}, type);
}

unsigned place_kinds_under(Program *program, Place *place, Str key)
{
    const Place *now = place_read(program, place);
    return now->keys ? key_kinds_find(program, now, key) : now->type.kinds;
}

static bool look_alike(const Place *a, const Place *b)
{
    Type own = a->type;
    own.items = b->type.items;
    bool is_alike = types_equal(own, b->type) && a->is_tagged == b->is_tagged &&
                    a->has_floats == b->has_floats &&
                    (!(own.kinds & KIND_BOOL) || !a->reach == !b->reach);
    for (int i = 0; is_alike && i < own.count; i++)
        is_alike = places_are_one(a->type.items[i], own.items[i]);
    return is_alike;
}

// Those who read a place before it was merged go on if they would now read the same.
static void hand_over_watchers(Program *program, Place *merged)
{
    Agenda *agenda = &program->agenda;
    Place *root = root_of(merged);
    if (look_alike(root, merged))
        watch_move(agenda, &merged->watch, &root->watch);
    if (form_code(root) == merged->watched_form) {
        watch_move(agenda, &merged->form_watch, &root->form_watch);
        root->watched_form = merged->watched_form;
    }
    watch_notify(agenda, &merged->watch);
    watch_notify(agenda, &merged->form_watch);
}

void place_merge(Program *program, Place *a, Place *b)
{
    a = root_of(a);
    b = root_of(b);
    if (a == b)
        return;
    if (a->is_fixed || b->is_fixed) {
        place_add(program, a->is_fixed ? b : a, TYPE_ANY);
        return;
    }
    if (a->keys || b->keys)
        key_kinds_merge(program, a, b);
    b->merged_into = a;
    set_flag(program, a, &a->is_tagged, b->is_tagged);
    set_flag(program, a, &a->has_floats, b->has_floats);
    // A list of ints and a list of floats stay what they were.
    a->keeps_kinds |= b->keeps_kinds || (type_kinds(a->type) ^ type_kinds(b->type)) == KINDS_NUMBER;
    widen(program, a, b->type);
    place_spread(program, a, b->reach);
    if (b->tags_mixes)
        tag_mixes(program, a);
    hand_over_watchers(program, b);
}

void place_spread(Program *program, Place *place, Reach reach)
{
    place = root_of(place);
    if (reach > place->reach) {
        bool shows_bools = !place->reach && (place->type.kinds & KIND_BOOL);
        place->reach = reach;
        if (shows_bools)
            note_change(program, place);
        apply_reach(program, place);
    }
}

const Place *place_read(Program *program, Place *place)
{
    place = root_of(place);
    if (!place->is_fixed)
        watch_add(&program->agenda, &place->watch);
    return place;
}

const Place *place_read_form(Program *program, Place *place)
{
    place = root_of(place);
    if (!place->is_fixed) {
        place->watched_form = form_code(place);
        watch_add(&program->agenda, &place->form_watch);
    }
    return place;
}

bool places_are_one(Place *a, Place *b)
{
    return root_of(a) == root_of(b);
}

Type place_type(Program *program, Place *place)
{
    const Place *now = place_read(program, place);
    Type type = now->type;
    if (now->is_tagged && now->has_floats && !now->is_fixed && type_kinds(type) == KINDS_NUMBER)
        type.kinds |= KIND_TAGGED;
    return type;
}
