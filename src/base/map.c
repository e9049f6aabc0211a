#include "base/map.h"

#include "base/hash.h"

enum { SMALLEST_CAPACITY = 4, MOST_WITHOUT_BUCKETS = 8, BUCKETS_PER_ENTRY = 2 };

static inline uint32_t hash_of(const char *key)
{
    return (uint32_t)hash_text(0, str_from(key));
}

uint32_t map_hash(const char *key)
{
    return hash_of(key);
}

static inline bool has_key(const MapEntry *entry, const char *key, uint32_t hash)
{
    return entry->hash == hash && (entry->key == key || strcmp(entry->key, key) == 0);
}

static inline uint32_t bucket_mask(const Map *map)
{
    return (uint32_t)map->entries.capacity * BUCKETS_PER_ENTRY - 1;
}

static inline MapEntry *find_entry(const Map *map, const char *key, uint32_t hash)
{
    MapEntry *entries = map->entries.items;
    if (!map->buckets) {
        VEC_EACH (i, map->entries) {
            if (has_key(&entries[i], key, hash))
                return &entries[i];
        }
        return NULL;
    }
    uint32_t mask = bucket_mask(map);
    for (uint32_t at = hash & mask; map->buckets[at]; at = (at + 1) & mask) {
        if (has_key(&entries[map->buckets[at] - 1], key, hash))
            return &entries[map->buckets[at] - 1];
    }
    return NULL;
}

void *map_search(const Map *map, const char *key, uint32_t hash)
{
    const MapEntry *entry = find_entry(map, key, hash);
    return entry ? entry->value : NULL;
}

void *map_get(const Map *map, const char *key)
{
    return map->filter ? map_get_hashed(map, key, hash_of(key)) : NULL;
}

static inline void add_to_buckets(const Map *map, int index)
{
    uint32_t mask = bucket_mask(map);
    uint32_t at = map->entries.items[index].hash & mask;
    while (map->buckets[at])
        at = (at + 1) & mask;
    map->buckets[at] = index + 1;
}

void map_reserve(Arena *arena, Map *map, int count)
{
    int capacity = SMALLEST_CAPACITY;
    while (capacity < count)
        capacity *= 2;
    if (capacity <= map->entries.capacity)
        return;
    VEC_RESERVE(arena, map->entries, capacity);
    if (capacity <= MOST_WITHOUT_BUCKETS)
        return;
    map->buckets = ARENA_ARRAY(arena, int, BUCKETS_PER_ENTRY *(size_t)capacity);
    VEC_EACH (i, map->entries)
        add_to_buckets(map, i);
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    uint32_t hash = hash_of(key);
    MapEntry *entry = map->filter & map_filter_bit(hash) ? find_entry(map, key, hash) : NULL;
    if (entry) {
        entry->value = value;
        return;
    }
    if (map->entries.count == map->entries.capacity)
        map_reserve(arena, map, map->entries.count + 1);
    map->entries.items[map->entries.count++] = (MapEntry){key, value, hash};
    map->filter |= map_filter_bit(hash);
    if (map->buckets)
        add_to_buckets(map, map->entries.count - 1);
}
