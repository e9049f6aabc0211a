// Memory for one compilation. Nothing is freed singly, so tree nodes may point at each other
// freely; all of it goes in arena_destroy().
#ifndef PYGML_ARENA_H
#define PYGML_ARENA_H

#include <stddef.h>

typedef struct Arena Arena;

// The caller owns the result.
Arena *arena_create(void);

// Zeroed and aligned for any type. Never NULL: running out of memory is fatal.
void *arena_alloc(Arena *arena, size_t size);

// Invalidates every pointer the arena gave out. Accepts NULL.
void arena_destroy(Arena *arena);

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
#define VEC_PUSH(arena, vec, value)                                                           \
    ((vec).items =                                                                            \
         arena_grow((arena), (vec).items, (vec).count, &(vec).capacity, sizeof *(vec).items), \
     (vec).items[(vec).count] = (value), (void)(vec).count++)

#define VEC_EACH(index, vec) for (int index = 0; index < (vec).count; index++)
#define VEC_LAST(vec) ((vec).items[(vec).count - 1])
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// Returns `items`, or a larger copy, with room for one more. For VEC_PUSH.
void *arena_grow(Arena *arena, void *items, int count, int *capacity, size_t item_size);

#endif
