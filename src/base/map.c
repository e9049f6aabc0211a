#include "base/map.h"

#include "base/hash.h"

enum { SMALLEST_CAPACITY = 4 };

static inline uint32_t hash_of(const char *key)
{
    return (uint32_t)hash_text(0, str_from(key));
}

uint32_t map_hash(const char *key)
{
    return hash_of(key);
}

static inline int *find_bucket(const Map *map, const char *key, uint32_t hash)
{
    uint32_t mask = (uint32_t)map->bucket_count - 1;
    for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
        int *bucket = &map->buckets[at];
        if (!*bucket)
            return bucket;
        const MapEntry *entry = &map->entries.items[*bucket - 1];
        if (entry->hash == hash && (entry->key == key || strcmp(entry->key, key) == 0))
            return bucket;
    }
}

static inline void *find_value(const Map *map, const char *key, uint32_t hash)
{
    int found = *find_bucket(map, key, hash);
    return found ? map->entries.items[found - 1].value : NULL;
}

void *map_get_hashed(const Map *map, const char *key, uint32_t hash)
{
    return map->bucket_count ? find_value(map, key, hash) : NULL;
}

void *map_get(const Map *map, const char *key)
{
    return map->bucket_count ? find_value(map, key, hash_of(key)) : NULL;
}

void map_reserve(Arena *arena, Map *map, int count)
{
    if (count <= map->entries.capacity)
        return;
    int capacity = SMALLEST_CAPACITY;
    while (capacity < count)
        capacity *= 2;
    MapEntry *entries = ARENA_ARRAY(arena, MapEntry, capacity);
    map->bucket_count = 2 * capacity;
    map->buckets = ARENA_ARRAY(arena, int, map->bucket_count);
    uint32_t mask = (uint32_t)map->bucket_count - 1;
    VEC_EACH (i, map->entries) {
        entries[i] = map->entries.items[i];
        uint32_t at = entries[i].hash & mask;
        while (map->buckets[at])
            at = (at + 1) & mask;
        map->buckets[at] = i + 1;
    }
    map->entries.items = entries;
    map->entries.capacity = capacity;
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    map_reserve(arena, map, map->entries.count + 1);
    uint32_t hash = hash_of(key);
    int *bucket = find_bucket(map, key, hash);
    if (*bucket) {
        map->entries.items[*bucket - 1].value = value;
        return;
    }
    map->entries.items[map->entries.count++] = (MapEntry){key, value, hash};
    *bucket = map->entries.count;
}
