// A hash table whose keys are pairs of addresses, of which the first is not NULL. Zeroed, it is
// empty. It cannot be walked, as the order would differ from run to run.
#ifndef PYGML_PAIR_MAP_H
#define PYGML_PAIR_MAP_H

#include "base/arena.h"

typedef struct {
    const void *first;
    const void *second;
    void *value;
} PairEntry;

typedef struct {
    PairEntry *entries;
    size_t count;
    size_t capacity;
} PairMap;

// NULL if the key is absent.
void *pair_map_get(const PairMap *map, const void *first, const void *second);

// Where the key's value is kept, which is NULL at first. Valid until the next call.
void **pair_map_slot(Arena *arena, PairMap *map, const void *first, const void *second);

#endif
