// Strings. Names and paths are C strings; text that may hold any byte is a `Str`.
#ifndef PYGML_TEXT_H
#define PYGML_TEXT_H

#include "base/arena.h"

#include <stdarg.h>
#include <string.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(format_index) \
    __attribute__((format(gnu_printf, format_index, format_index + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

typedef struct {
    const char *bytes;
    size_t length;
} Str;

typedef VEC(const char *) NameVec;

static inline Str str_from(const char *text)
{
    return (Str){text, strlen(text)};
}

bool str_equal(Str a, Str b);
void names_sort(NameVec names);

// Both accept NULL, which equals and starts with nothing. Most texts differ in their first two
// bytes.
static inline bool text_equal(const char *a, const char *b)
{
    return a && b && *a == *b && (!*a || (a[1] == b[1] && strcmp(a, b) == 0));
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return text && (*text == *prefix || !*prefix) && strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix);

// The results end in a NUL.
char *text_copy(Arena *arena, const char *bytes, size_t length);
char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *text_vformat(Arena *arena, const char *format, va_list arguments);

// Finds the name that `wanted` is most likely a slip for: start with `{.wanted = name}`, offer
// every candidate, then read `best`, which stays NULL if none is close.
typedef struct {
    const char *wanted;
    const char *best;
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

// Text built piece by piece: start with `{.arena = arena}`.
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length;
    size_t capacity;
} Buffer;

// Moves the text to where at least that many more bytes fit. Adding to it does so when it must.
void buffer_make_room(Buffer *buffer, size_t length);

static inline void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length)
{
    if (buffer->length + length >= buffer->capacity)
        buffer_make_room(buffer, length);
    char *end = buffer->bytes + buffer->length;
    buffer->length += length;
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
}

static inline void buffer_add(Buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

static inline void buffer_add_char(Buffer *buffer, char byte)
{
    buffer_add_bytes(buffer, &byte, 1);
}

// For the key of a table: a short spelling of the number, which no other's starts with.
static inline void buffer_add_code(Buffer *buffer, uint64_t number)
{
    enum { BITS = 6, DIGITS = 1 << BITS };
    for (; number >= DIGITS; number >>= BITS)
        buffer_add_char(buffer, (char)(2 * DIGITS + number % DIGITS));
    buffer_add_char(buffer, (char)(DIGITS + number));
}

void buffer_add_code_point(Buffer *buffer, uint32_t code_point);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

// Valid until the buffer next grows. The bytes end in a NUL.
Str buffer_str(const Buffer *buffer);

// Decodes the code point at `*offset` and moves past it. Surrogates decode like any other; a
// malformed byte gives UTF8_INVALID and moves on by one.
enum { UTF8_INVALID = -1 };
int32_t utf8_next(Str text, size_t *offset);

#endif
