#include "base/arena.h"

#include "base/os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK_SIZE = 4096, BUSY_CHUNK_SIZE = 1 << 14, LARGEST_CHUNK_SIZE = 1 << 18 };

// It cannot reuse the chunks of a finished stage, so it would come on top of them.
enum { HUGE_CHUNK_SIZE = 1 << 22 };

enum { EXIT_INTERNAL_FAILURE = 4 };

// ASan sees an overrun only at the end of a chunk, so under it each allocation has its own.
#if defined(__SANITIZE_ADDRESS__)
#define SHARES_CHUNKS false
#elif defined(__has_feature)
#define SHARES_CHUNKS (!__has_feature(address_sanitizer))
#else
#define SHARES_CHUNKS true
#endif

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    char bytes[];
};

static void *or_exit(void *memory)
{
    if (!memory) {
        fputs("pygml: out of memory\n", stderr);
        exit(EXIT_INTERNAL_FAILURE);
    }
    return memory;
}

Arena *arena_create(void)
{
    return or_exit(calloc(1, sizeof(Arena)));
}

// A large chunk is paid for in full, so they grow slowly.
static size_t size_after(const ArenaChunk *last)
{
    if (!last)
        return FIRST_CHUNK_SIZE;
    size_t size = last->size + (last->size < BUSY_CHUNK_SIZE ? last->size : last->size / 4);
    return size < LARGEST_CHUNK_SIZE ? size : LARGEST_CHUNK_SIZE;
}

static ArenaChunk *new_chunk(size_t size, bool will_be_filled)
{
    if (size > HUGE_CHUNK_SIZE)
        os_return_free_memory();
    size += sizeof(ArenaChunk);
    if (!will_be_filled)
        return or_exit(calloc(1, size));
    void *memory = or_exit(malloc(size));
    os_prepare_memory(memory, size);
    return memset(memory, 0, size);
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t size)
{
    size_t usual = size_after(arena->chunk);
    size_t used = SHARES_CHUNKS ? arena_round_up(size) : size;
    size_t chunk_size = SHARES_CHUNKS && usual > used ? usual : used;
    // An arena that has come this far will most likely fill the chunk.
    ArenaChunk *chunk = new_chunk(chunk_size, chunk_size == usual && usual >= BUSY_CHUNK_SIZE);
    chunk->previous = arena->chunk;
    chunk->size = chunk_size;
    *arena = (Arena){chunk, chunk->bytes + used, chunk_size - used};
    return chunk->bytes;
}

static void free_chunks(ArenaChunk *chunk)
{
    while (chunk) {
        ArenaChunk *previous = chunk->previous;
        free(chunk);
        chunk = previous;
    }
}

void arena_clear(Arena *arena)
{
    ArenaChunk *kept = arena->chunk;
    if (!kept || !SHARES_CHUNKS || kept->size > LARGEST_CHUNK_SIZE) {
        free_chunks(kept);
        *arena = (Arena){0};
        return;
    }
    free_chunks(kept->previous);
    kept->previous = NULL;
    memset(kept->bytes, 0, kept->size - arena->room);
    *arena = (Arena){kept, kept->bytes, kept->size};
}

void arena_absorb(Arena *arena, Arena *other)
{
    if (!arena->chunk) {
        *arena = *other;
    } else {
        ArenaChunk *oldest = arena->chunk;
        while (oldest->previous)
            oldest = oldest->previous;
        oldest->previous = other->chunk;
    }
    free(other);
}

bool arena_may_own(const Arena *arena, const void *memory)
{
    // One chunk is the usual case. A long search would cost more than what the caller saves.
    enum { MOST_CHUNKS = 4 };
    const ArenaChunk *chunk = arena->chunk;
    for (int i = 0; chunk && i < MOST_CHUNKS; i++, chunk = chunk->previous) {
        if ((uintptr_t)memory - (uintptr_t)chunk->bytes <= chunk->size)
            return true;
    }
    return chunk != NULL;
}

void arena_destroy(Arena *arena)
{
    if (arena)
        free_chunks(arena->chunk);
    free(arena);
}

void *arena_copy(Arena *arena, const void *memory, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, memory, size) : copy;
}

void *arena_move(Arena *arena, const void *items, int count, int capacity, size_t item_size)
{
    void *larger = arena_alloc(arena, (size_t)capacity * item_size);
    return count ? memcpy(larger, items, (size_t)count * item_size) : larger;
}

void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size)
{
    *capacity = count ? count * 2 : 4;
    return arena_move(arena, items, count, *capacity, item_size);
}
