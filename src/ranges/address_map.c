#include "ranges/address_map.h"

#include <stdint.h>

static AddressEntry *find_entry(const AddressMap *map, const void *key)
{
    size_t at = (size_t)(((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U) >> 32U);
    for (;; at++) {
        AddressEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || entry->key == key)
            return entry;
    }
}

static void grow(Arena *arena, AddressMap *map)
{
    AddressMap old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 4;
    map->entries = ARENA_ARRAY(arena, AddressEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key)
            *find_entry(map, old.entries[i].key) = old.entries[i];
    }
}

void **address_map_slot(Arena *arena, AddressMap *map, const void *key)
{
    if (4 * map->count >= 3 * map->capacity)
        grow(arena, map);
    AddressEntry *entry = find_entry(map, key);
    map->count += !entry->key;
    entry->key = key;
    return &entry->value;
}
