#include "analysis/key_kinds.h"

// A dict with more is a table rather than a record, and its further keys count as any key.
enum { MOST_KEYS = 48 };

typedef struct {
    Str key;
    unsigned kinds;
} Entry;

struct KeyKinds {
    VEC(Entry) entries;
    unsigned under_any_key;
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

void key_kinds_add(Program *program, Place *place, Str key, unsigned kinds)
{
    KeyKinds *keys = keys_of(program, place);
    Entry *entry = key.bytes ? find_entry(keys, key) : NULL;
    if (!entry && key.bytes && keys->entries.count < MOST_KEYS) {
        key.bytes = text_copy(program->arena, key.bytes, key.length);
        VEC_PUSH(program->arena, keys->entries, ((Entry){key, 0}));
        entry = &VEC_LAST(keys->entries);
    }
    unsigned *noted = entry ? &entry->kinds : &keys->under_any_key;
    if (kinds & ~*noted)
        watch_notify(&program->agenda, &keys->watch);
    *noted |= kinds;
}

void key_kinds_merge(Program *program, Place *into, Place *other)
{
    KeyKinds *theirs = keys_of(program, other);
    key_kinds_add(program, into, (Str){0}, theirs->under_any_key);
    VEC_EACH (i, theirs->entries)
        key_kinds_add(program, into, theirs->entries.items[i].key, theirs->entries.items[i].kinds);
    watch_notify(&program->agenda, &theirs->watch);
}

unsigned key_kinds_find(Program *program, const Place *place, Str key)
{
    watch_add(&program->agenda, &place->keys->watch);
    const Entry *entry = find_entry(place->keys, key);
    return place->keys->under_any_key | (entry ? entry->kinds : 0);
}
