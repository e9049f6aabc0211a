#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Chunks start small and grow slowly, as each compiled function has an arena of its own.
enum { FIRST_CHUNK_SIZE = 2048, LARGEST_CHUNK_SIZE = 1 << 20, EXIT_INTERNAL_FAILURE = 4 };

typedef struct Chunk {
    struct Chunk *previous;
    alignas(max_align_t) char bytes[];
} Chunk;

struct Arena {
    Chunk *chunk;
    size_t used;
    size_t size;
    size_t total; // of all the chunks
};

static void *allocate_zeroed(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) {
        fputs("pygml: out of memory\n", stderr);
        exit(EXIT_INTERNAL_FAILURE);
    }
    return memory;
}

Arena *arena_create(void)
{
    return allocate_zeroed(sizeof(Arena));
}

static void add_chunk(Arena *arena, size_t needed)
{
    size_t size = FIRST_CHUNK_SIZE + arena->total / 4;
    if (size > LARGEST_CHUNK_SIZE)
        size = LARGEST_CHUNK_SIZE;
    if (size < needed)
        size = needed;
    Chunk *chunk = allocate_zeroed(sizeof(Chunk) + size);
    chunk->previous = arena->chunk;
    *arena = (Arena){.chunk = chunk, .size = size, .total = arena->total + size};
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->chunk || size > arena->size - arena->used)
        add_chunk(arena, size);
    void *memory = arena->chunk->bytes + arena->used;
    arena->used += size;
    return memory;
}

void arena_destroy(Arena *arena)
{
    if (!arena)
        return;
    while (arena->chunk) {
        Chunk *previous = arena->chunk->previous;
        free(arena->chunk);
        arena->chunk = previous;
    }
    free(arena);
}

void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? count * 2 : 4;
    void *larger = arena_alloc(arena, (size_t)*capacity * item_size);
    if (count)
        memcpy(larger, items, (size_t)count * item_size);
    return larger;
}
