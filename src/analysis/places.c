// How places widen and merge, and who has to hear of it.
#include "analysis/key_kinds.h"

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

PlaceVec place_hidden_objects(const Place *place)
{
    return place->hides_objects ? key_kinds_objects(place) : (PlaceVec){0};
}

static void tag_mixes(Program *program, Place *place);

static void apply_tags_mixes(Program *program, Place *place)
{
    if (!place->tags_mixes)
        return;
    if (type_kinds(place->type) == KINDS_NUMBER && place->has_floats)
        place_make_tagged(program, place);
    type_tag_mixed_items(program, place->type);
    PlaceVec hidden = place_hidden_objects(place);
    VEC_EACH (i, hidden)
        tag_mixes(program, hidden.items[i]);
}

static void tag_mixes(Program *program, Place *place)
{
    place = place_root(place);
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
    if (place->form_watch.newest && form_code(place) != place->watched_form)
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
    place = place_root(place);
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
    PlaceVec hidden = place_hidden_objects(place);
    VEC_EACH (i, hidden)
        place_spread(program, hidden.items[i], place->reach);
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
        widen_to_any(program, place_root(place));
        return;
    }
    place = place_root(place);
    if (types_equal(place->type, type) && type_kinds(type) != KINDS_NUMBER)
        return;
    // Joining may merge or widen this very place, if a container holds its own kind.
    Type before;
    Type joined;
    do {
        before = place_root(place)->type;
        joined = type_join(program, before, type);
    } while (!types_equal(before, place_root(place)->type));
    place = place_root(place);
    if (place->keeps_kinds && place->has_floats && type_kinds(joined) == KINDS_NUMBER)
        joined.kinds |= KIND_TAGGED;
    if (types_equal(joined, before))
        return;
    place->type = joined;
    note_change(program, place);
    apply_reach(program, place);
}

// Gives the root, whose type from now on has all that it holds.
static Place *disclose(Program *program, Place *place)
{
    PlaceVec hidden = place_hidden_objects(place);
    place->is_read = true;
    place->hides_objects = false;
    if (hidden.count)
        note_change(program, place);
    VEC_EACH (i, hidden)
        widen(program, place, place_root(hidden.items[i])->type);
    return place_root(place);
}

// The objects under one key have changed. Their place is NULL if the key counts as any key.
static void add_objects(Program *program, Place *place, Place *objects, Type type)
{
    place = place_root(place);
    if (place->is_read || !objects) {
        widen(program, disclose(program, place), type);
        return;
    }
    if (!place->hides_objects) {
        place->hides_objects = place->is_tagged = true;
        note_change(program, place);
    }
    if (place_root(place)->tags_mixes)
        tag_mixes(program, objects);
    place_spread(program, objects, place_root(place)->reach);
}

void place_add_under(Program *program, Place *place, Str key, Type type)
{
    place = place_root(place);
    if (place->is_fixed) {
        if (place->type.kinds & KIND_ANY)
            type_spread(program, type, REACH_ESCAPED);
        return;
    }
    Place *objects = key.bytes || place->keys ? key_kinds_add(program, place, key, type) : NULL;
    bool is_raw_mix = type_form(type) == FORM_NUMBER && type_kinds(type) == KINDS_NUMBER;
    set_flag(program, place, &place->has_floats, (type.kinds & KIND_FLOAT) && !is_raw_mix);
    // Code that knows no types may hold it.
    if (!key.bytes && (type.kinds & KIND_ANY))
        disclose(program, place_root(place));
    if (objects) {
        unsigned scalars = type.kinds & (KINDS_SCALAR | KIND_SIGNED_ZERO | KIND_TAGGED);
        type.kinds &= ~scalars;
        widen(program, objects, type);
        add_objects(program, place, objects, type);
        type = TYPE_OF(scalars);
    }
    widen(program, place, type);
}

void place_add(Program *program, Place *place, Type type)
{
    place_add_under(program, place, (Str){0}, type);
}

unsigned place_kinds_under(Program *program, Place *place, Str key)
{
    const Place *now = place_peek(program, place);
    return now->keys ? key_kinds_find(program, now, key) : now->type.kinds;
}

Type place_object_under(Program *program, Place *place, Str key)
{
    const Place *now = place_peek(program, place);
    return now->keys ? key_kinds_find_object(program, now, key) : now->type;
}

static bool look_alike(const Place *a, const Place *b)
{
    Type own = a->type;
    own.items = b->type.items;
    bool is_alike = types_equal(own, b->type) && a->is_tagged == b->is_tagged &&
                    a->has_floats == b->has_floats && a->hides_objects == b->hides_objects &&
                    (!(own.kinds & KIND_BOOL) || !a->reach == !b->reach);
    for (int i = 0; is_alike && i < own.count; i++)
        is_alike = places_are_one(a->type.items[i], own.items[i]);
    return is_alike;
}

// Those who read a place before it was merged go on if they would now read the same.
static void hand_over_watchers(Program *program, Place *merged)
{
    Agenda *agenda = &program->agenda;
    Place *root = place_root(merged);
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
    a = place_root(a);
    b = place_root(b);
    if (a == b)
        return;
    if (a->is_fixed || b->is_fixed) {
        place_add(program, a->is_fixed ? b : a, TYPE_ANY);
        return;
    }
    if (a->is_read ? b->hides_objects : b->is_read && a->hides_objects) {
        disclose(program, a->is_read ? b : a);
        place_merge(program, a, b);
        return;
    }
    KeyedObjectsVec keyed = {0};
    if (a->keys || b->keys)
        keyed = key_kinds_merge(program, a, b);
    b->merged_into = a;
    a->is_read |= b->is_read;
    set_flag(program, a, &a->is_tagged, b->is_tagged);
    set_flag(program, a, &a->has_floats, b->has_floats);
    // A list of ints and a list of floats stay what they were.
    a->keeps_kinds |= b->keeps_kinds || (type_kinds(a->type) ^ type_kinds(b->type)) == KINDS_NUMBER;
    widen(program, a, b->type);
    VEC_EACH (i, keyed) {
        KeyedObjects objects = keyed.items[i];
        if (objects.own)
            place_merge(program, objects.own, objects.other);
        add_objects(program, a, objects.own, place_root(objects.other)->type);
    }
    place_spread(program, a, b->reach);
    if (b->tags_mixes)
        tag_mixes(program, a);
    hand_over_watchers(program, b);
}

void place_spread(Program *program, Place *place, Reach reach)
{
    place = place_root(place);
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
    place = place_root(place);
    return place_peek(program, place->is_read ? place : disclose(program, place));
}

const Place *place_peek(Program *program, Place *place)
{
    place = place_root(place);
    if (!place->is_fixed)
        watch_add(&program->agenda, &place->watch);
    return place;
}

const Place *place_read_form(Program *program, Place *place)
{
    place = place_root(place);
    if (!place->is_fixed) {
        place->watched_form = form_code(place);
        watch_add(&program->agenda, &place->form_watch);
    }
    return place;
}

bool places_are_one(Place *a, Place *b)
{
    return place_root(a) == place_root(b);
}

Type place_type(Program *program, Place *place)
{
    return place_seen_type(place_read(program, place));
}

Type place_seen_type(const Place *place)
{
    Type type = place->hides_objects ? TYPE_ANY : place->type;
    if (place->is_tagged && place->has_floats && !place->is_fixed &&
        type_kinds(type) == KINDS_NUMBER)
        type.kinds |= KIND_TAGGED;
    return type;
}
