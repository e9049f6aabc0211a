// A hash table whose keys are addresses. Zeroed, it is empty.
#ifndef PYGML_RANGES_ADDRESS_MAP_H
#define PYGML_RANGES_ADDRESS_MAP_H

#include "base/arena.h"

typedef struct {
    const void *key;
    void *value;
} AddressEntry;

typedef struct {
    AddressEntry *entries;
    size_t count;
    size_t capacity;
} AddressMap;

// Where the key's value is kept: NULL at first. Valid until the next call.
void **address_map_slot(Arena *arena, AddressMap *map, const void *key);

#endif
