#include "base/map.h"

#include "base/hash.h"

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

static void rehash(Arena *arena, Map *map)
{
    map->bucket_count = map->bucket_count ? map->bucket_count * 2 : 8;
    map->buckets = ARENA_ARRAY(arena, int, map->bucket_count);
    VEC_EACH (i, map->entries)
        *find_bucket(map, map->entries.items[i].key, map->entries.items[i].hash) = i + 1;
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    if (map->entries.count * 2 >= map->bucket_count)
        rehash(arena, map);
    uint32_t hash = hash_of(key);
    int *bucket = find_bucket(map, key, hash);
    if (*bucket) {
        map->entries.items[*bucket - 1].value = value;
        return;
    }
    VEC_PUSH(arena, map->entries, ((MapEntry){key, value, hash}));
    *bucket = map->entries.count;
}
