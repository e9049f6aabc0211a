#include "base/pair_map.h"

static inline PairEntry *find_entry(const PairMap *map, const void *first, const void *second)
{
    uint64_t mixed = ((uint64_t)(uintptr_t)first + 31 * (uint64_t)(uintptr_t)second);
    for (size_t at = (size_t)(mixed * 0x9E3779B97F4A7C15U >> 32U);; at++) {
        PairEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->first || (entry->first == first && entry->second == second))
            return entry;
    }
}

void *pair_map_get(const PairMap *map, const void *first, const void *second)
{
    return map->count ? find_entry(map, first, second)->value : NULL;
}

static void grow(Arena *arena, PairMap *map)
{
    PairMap old = *map;
    map->capacity = old.capacity ? 4 * old.capacity : 32;
    map->entries = ARENA_ARRAY(arena, PairEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].first)
            *find_entry(map, old.entries[i].first, old.entries[i].second) = old.entries[i];
    }
}

void **pair_map_slot(Arena *arena, PairMap *map, const void *first, const void *second)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    PairEntry *entry = find_entry(map, first, second);
    if (!entry->first) {
        *entry = (PairEntry){first, second, NULL};
        map->count++;
    }
    return &entry->value;
}
