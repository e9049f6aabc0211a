#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool str_equal(Str a, Str b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void names_sort(NameVec names)
{
    if (names.count)
        qsort((void *)names.items, (size_t)names.count, sizeof *names.items, compare_names);
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

char *text_copy(Arena *arena, const char *bytes, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, bytes, length);
    return copy;
}

enum { SHORT_TEXT_SIZE = 256, LONGEST_NUMBER = 24 };

static char *add_digits(char *out, uint64_t number, unsigned base)
{
    char digits[LONGEST_NUMBER];
    int count = 0;
    do {
        digits[count++] = "0123456789abcdef"[number % base];
        number /= base;
    } while (number);
    while (count)
        *out++ = digits[--count];
    return out;
}

// Most formats hold only %s, %d, %x and %p and give a short text, and printf is slow for those.
// Returns the length of the text, or -1 for any other format or text.
static int format_short(char *start, const char *format, va_list arguments)
{
    char *out = start;
    const char *limit = start + SHORT_TEXT_SIZE - LONGEST_NUMBER;
    for (; *format && out < limit; format++) {
        if (*format != '%') {
            *out++ = *format;
        } else if (*++format == 's') {
            const char *text = va_arg(arguments, const char *);
            while (text && *text && out < limit)
                *out++ = *text++;
            if (!text || *text)
                return -1;
        } else if (*format == 'd') {
            int64_t number = va_arg(arguments, int);
            if (number < 0)
                *out++ = '-';
            out = add_digits(out, (uint64_t)(number < 0 ? -number : number), 10);
        } else if (*format == 'x') {
            out = add_digits(out, va_arg(arguments, unsigned), 16);
        } else if (*format == 'p') {
            out = add_digits(out, (uintptr_t)va_arg(arguments, void *), 16);
        } else {
            return -1;
        }
    }
    return *format ? -1 : (int)(out - start);
}

// The result is in `space` if it fits there, and then has no terminator.
static Str format_text(Arena *arena, char *space, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = format_short(space, format, again);
    va_end(again);
    if (length >= 0)
        return (Str){space, (size_t)length};
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(space, SHORT_TEXT_SIZE, format, again) + 1;
    va_end(again);
    if (size > SHORT_TEXT_SIZE) {
        space = arena_alloc(arena, size);
        vsnprintf(space, size, format, arguments);
    }
    return (Str){space, size - 1};
}

char *text_vformat(Arena *arena, const char *format, va_list arguments)
{
    char space[SHORT_TEXT_SIZE];
    Str text = format_text(arena, space, format, arguments);
    return text.bytes == space ? text_copy(arena, space, text.length) : (char *)text.bytes;
}

char *text_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

enum { LONGEST_SUGGESTION = 64 };

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

// Edits between two names, ignoring case. Swapping neighbours counts as one.
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            int best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = smaller(best, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate)
{
    int wanted_length = (int)strlen(suggestion->wanted);
    int length = (int)strlen(candidate);
    int allowed = smaller(wanted_length / 3, 3);
    if (wanted_length > LONGEST_SUGGESTION || length > LONGEST_SUGGESTION ||
        length > wanted_length + allowed || length < wanted_length - allowed ||
        text_equal(candidate, suggestion->wanted))
        return;
    int distance = edit_distance(suggestion->wanted, wanted_length, candidate, length);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void buffer_make_room(Buffer *buffer, size_t length)
{
    buffer->capacity = (buffer->length + length) * 2 + 48;
    char *larger = arena_alloc(buffer->arena, buffer->capacity);
    if (buffer->length)
        memcpy(larger, buffer->bytes, buffer->length);
    buffer->bytes = larger;
}

void buffer_add_code_point(Buffer *buffer, uint32_t code_point)
{
    static const unsigned char lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_add_char(buffer, (char)(lead[trailing] | code_point >> (6 * trailing)));
    while (trailing--)
        buffer_add_char(buffer, (char)(0x80 | (code_point >> (6 * trailing) & 0x3F)));
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char space[SHORT_TEXT_SIZE];
    Str text = format_text(buffer->arena, space, format, arguments);
    buffer_add_bytes(buffer, text.bytes, text.length);
    va_end(arguments);
}

Str buffer_str(const Buffer *buffer)
{
    return (Str){buffer->bytes ? buffer->bytes : "", buffer->length};
}

int32_t utf8_next(Str text, size_t *offset)
{
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.bytes + *offset;
    size_t left = text.length - *offset;
    *offset += 1;
    if (bytes[0] < 0x80)
        return bytes[0];
    size_t trailing = (size_t)(bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (trailing == 0 || bytes[0] > 0xF4 || trailing >= left)
        return UTF8_INVALID;
    int32_t code_point = bytes[0] & (0x3F >> trailing);
    for (size_t i = 1; i <= trailing; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return UTF8_INVALID;
        code_point = code_point << 6 | (bytes[i] & 0x3F);
    }
    if (code_point < least[trailing] || code_point > 0x10FFFF)
        return UTF8_INVALID;
    *offset += trailing;
    return code_point;
}
