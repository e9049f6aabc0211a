// A hash table from C strings to pointers that keeps insertion order, so that walking it gives the
// same output on every run. Zeroed, it is empty. Keys are borrowed.
#ifndef PYGML_MAP_H
#define PYGML_MAP_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    const char *key;
    void *value;
    uint32_t hash;
} MapEntry;

typedef struct {
    VEC(MapEntry) entries;
    int *buckets;    // an index into `entries` plus one, or 0. A small map has none
    uint64_t filter; // a bit for each key, so that most searches that fail read nothing else
} Map;

static inline uint64_t map_filter_bit(uint32_t hash)
{
    return UINT64_C(1) << (hash >> 26U);
}

// NULL if the key is absent.
void *map_get(const Map *map, const char *key);

// For map_get_hashed().
void *map_search(const Map *map, const char *key, uint32_t hash);

// map_get() in two steps, to look for one key in several maps.
uint32_t map_hash(const char *key);

static inline void *map_get_hashed(const Map *map, const char *key, uint32_t hash)
{
    return map->filter & map_filter_bit(hash) ? map_search(map, key, hash) : NULL;
}

// Makes room for that many entries in all.
void map_reserve(Arena *arena, Map *map, int count);

// Adds the key or replaces its value.
void map_put(Arena *arena, Map *map, const char *key, void *value);

#endif
