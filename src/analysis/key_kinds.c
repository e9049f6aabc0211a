#include "analysis/key_kinds.h"

// A dict with more is a table rather than a record, and its further keys count as any key.
enum { MOST_KEYS = 48 };

typedef struct {
    Str key;
    unsigned kinds;
    Place *objects; // or NULL
} Entry;

struct KeyKinds {
    VEC(Entry) entries;
    unsigned under_any_key;
    PlaceVec objects; // those of the entries
    Watch watch;
};

static Entry *find_entry(const KeyKinds *keys, Str key)
{
    VEC_EACH (i, keys->entries) {
        if (str_equal(keys->entries.items[i].key, key))
            return &keys->entries.items[i];
    }
    return NULL;
}

// Until now no key was known.
static KeyKinds *keys_of(Program *program, Place *place)
{
    if (!place->keys) {
        place->keys = ARENA_NEW(program->arena, KeyKinds);
        place->keys->under_any_key = place->type.kinds;
    }
    return place->keys;
}

// NULL if the key counts as any key.
static Entry *add_kinds(Program *program, Place *place, Str key, unsigned kinds)
{
    KeyKinds *keys = keys_of(program, place);
    Entry *entry = key.bytes ? find_entry(keys, key) : NULL;
    if (!entry && key.bytes && keys->entries.count < MOST_KEYS) {
        key.bytes = text_copy(program->arena, key.bytes, key.length);
        VEC_PUSH(program->arena, keys->entries, ((Entry){.key = key}));
        entry = &VEC_LAST(keys->entries);
    }
    unsigned *noted = entry ? &entry->kinds : &keys->under_any_key;
    if (kinds & ~*noted)
        watch_notify(&program->agenda, &keys->watch);
    *noted |= kinds;
    return entry;
}

Place *key_kinds_add(Program *program, Place *place, Str key, Type type)
{
    Entry *entry = add_kinds(program, place, key, type.kinds);
    if (!entry || !(type.kinds & KIND_OBJECT))
        return NULL;
    if (!entry->objects) {
        entry->objects = place_create(program);
        VEC_PUSH(program->inference, place->keys->objects, entry->objects);
    }
    return entry->objects;
}

KeyedObjectsVec key_kinds_merge(Program *program, Place *into, Place *other)
{
    KeyKinds *theirs = keys_of(program, other);
    KeyedObjectsVec left = {0};
    add_kinds(program, into, (Str){0}, theirs->under_any_key);
    VEC_EACH (i, theirs->entries) {
        const Entry *from = &theirs->entries.items[i];
        Place *own = key_kinds_add(program, into, from->key, TYPE_OF(from->kinds));
        if (from->objects)
            VEC_PUSH(program->inference, left, ((KeyedObjects){own, from->objects}));
    }
    watch_notify(&program->agenda, &theirs->watch);
    return left;
}

PlaceVec key_kinds_objects(const Place *place)
{
    return place->keys->objects;
}

KeyVec key_kinds_keys_of_objects(Program *program, Arena *arena, const Place *place)
{
    watch_add(&program->agenda, &place->keys->watch);
    KeyVec keys = {0};
    VEC_EACH (i, place->keys->entries) {
        if (place->keys->entries.items[i].objects)
            VEC_PUSH(arena, keys, place->keys->entries.items[i].key);
    }
    return keys;
}

unsigned key_kinds_find(Program *program, const Place *place, Str key)
{
    watch_add(&program->agenda, &place->keys->watch);
    const Entry *entry = find_entry(place->keys, key);
    return place->keys->under_any_key | (entry ? entry->kinds : 0);
}

Type key_kinds_find_object(Program *program, const Place *place, Str key)
{
    const Entry *found = find_entry(place->keys, key);
    if (!found || !found->objects || (place->keys->under_any_key & (KIND_OBJECT | KIND_ANY)))
        return TYPE_ANY;
    return place_read(program, found->objects)->type;
}
