#include "project/seal.h"

#include "project/files.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define SEAL_START "// pygml:"

static Str essence(Arena *arena, Str text)
{
    char *bytes = arena_alloc(arena, text.length + 1);
    size_t length = 0;
    bool has_mark = text.length >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0;
    for (size_t i = has_mark ? 3 : 0; i < text.length; i++)
        if (text.bytes[i] != '\r')
            bytes[length++] = text.bytes[i];
    while (length > 0 && isspace((unsigned char)bytes[length - 1]))
        bytes[--length] = '\0';
    return (Str){bytes, length};
}

// 64-bit FNV-1a. Part of a stored format, so not shared with any hash that is free to change.
static uint64_t hash_code(Str code)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < code.length; i++)
        hash = (hash ^ (unsigned char)code.bytes[i]) * 0x100000001B3U;
    return hash;
}

const char *seal_code(Arena *arena, const char *asset, Str code)
{
    Str body = essence(arena, code);
    return text_format(
        arena, "%s\n\n" SEAL_START "1 %s %016" PRIx64 " (generated; edit the Python instead)\n",
        body.bytes, asset, hash_code(body));
}

bool seal_same_code(Arena *arena, Str a, Str b)
{
    return str_equal(essence(arena, a), essence(arena, b));
}

static const char *word_after_first(Arena *arena, const char *line)
{
    line += strcspn(line, " \r\n");
    line += *line == ' ';
    return text_copy(arena, line, strcspn(line, " \r\n"));
}

SealState seal_check(Arena *arena, const char *asset, Str text)
{
    SealState state = SEAL_NONE;
    for (const char *seal = strstr(text.bytes, SEAL_START); seal;
         seal = strstr(seal + 1, SEAL_START)) {
        const char *name = word_after_first(arena, seal + strlen(SEAL_START));
        if (!equal_without_case(name, asset))
            continue;
        Str body = {text.bytes, (size_t)(seal - text.bytes)};
        if (seal_same_code(arena, text, str_from(seal_code(arena, name, body))))
            return SEAL_INTACT;
        state = SEAL_BROKEN;
    }
    return state;
}
