// Memory for one compilation. Nothing is freed singly, so tree nodes may point at each other
// freely; all of it goes in arena_destroy().
#ifndef PYGML_ARENA_H
#define PYGML_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ArenaChunk ArenaChunk;

// The fields are here only so that arena_alloc() can be inlined.
typedef struct Arena {
    ArenaChunk *chunk;
    char *next;
    size_t room;
} Arena;

// The caller owns the result.
Arena *arena_create(void);

// Both invalidate every pointer the arena gave out. The first keeps some memory for reuse, which
// suits scratch work; the second accepts NULL.
void arena_clear(Arena *arena);
void arena_destroy(Arena *arena);

// Destroys `other`, but what it gave out lasts as long as `arena`.
void arena_absorb(Arena *arena, Arena *other);

// False only if the arena surely did not give out that memory.
bool arena_may_own(const Arena *arena, const void *memory);

enum { ARENA_ALIGNMENT = 8 };

static inline size_t arena_round_up(size_t size)
{
    return (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t size);

// Zeroed, and aligned for pointers and doubles. Never NULL: running out of memory is fatal.
static inline void *arena_alloc(Arena *arena, size_t size)
{
    size_t used = arena_round_up(size);
    if (used >= arena->room)
        return arena_alloc_in_new_chunk(arena, size);
    char *memory = arena->next;
    arena->next += used;
    arena->room -= used;
    return memory;
}

void *arena_copy(Arena *arena, const void *memory, size_t size);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) \
    ((Type *)arena_alloc((arena), sizeof(Type) * (size_t)(count)))

// A growable array in an arena. Zeroed, it is empty. Growing moves the items.
#define VEC(Type)     \
    struct {          \
        Type *items;  \
        int count;    \
        int capacity; \
    }

// `vec` is an lvalue and is evaluated more than once. `value` must not grow the same vector.
#define VEC_PUSH(arena, vec, value)                                                            \
    ((vec).count < (vec).capacity                                                              \
         ? (void)0                                                                             \
         : (void)((vec).items = arena_grow((arena), (vec).items, (vec).count, &(vec).capacity, \
                                           sizeof *(vec).items)),                              \
     (vec).items[(vec).count] = (value), (void)(vec).count++)

// Makes room for that many items in all, and no more.
#define VEC_RESERVE(arena, vec, wanted)                                                       \
    ((wanted) <= (vec).capacity                                                               \
         ? (void)0                                                                            \
         : (void)((vec).capacity = (wanted),                                                  \
                  (vec).items = arena_move((arena), (vec).items, (vec).count, (vec).capacity, \
                                           sizeof *(vec).items)))

// Copies the items into that arena, with no room to spare.
#define VEC_MOVE_TO(arena, vec)                                                                 \
    ((vec).items = arena_copy((arena), (vec).items, (size_t)(vec).count * sizeof *(vec).items), \
     (void)((vec).capacity = (vec).count))

#define VEC_EACH(index, vec) for (int index = 0; index < (vec).count; index++)
#define VEC_LAST(vec) ((vec).items[(vec).count - 1])
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// These return a larger copy of `items`. For VEC_RESERVE and VEC_PUSH.
void *arena_move(Arena *arena, const void *items, int count, int capacity, size_t item_size);
void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size);

#endif
