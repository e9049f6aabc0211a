#include "emitter/vocabulary.h"

#include "base/api.h"
#include "emitter/tree/skim.h"

#include <ctype.h>

enum { LONGEST_NAME = 64, HASH_LENGTH = 9 };

static bool is_legal(const char *name)
{
    size_t length = 0;
    while (skim_is_name_byte(name[length]))
        length++;
    return length && length <= LONGEST_NAME && !name[length] && !isdigit((unsigned char)name[0]);
}

Name *vocabulary_name(Vocabulary *vocabulary, const char *text)
{
    Name **recent = &vocabulary->recent[(uintptr_t)text % RECENT_NAMES];
    if (*recent && text_equal((*recent)->text.bytes, text))
        return *recent;
    Name *name = map_get(&vocabulary->names, text);
    if (!name) {
        name = ARENA_NEW(vocabulary->arena, Name);
        name->text.length = strlen(text);
        name->text.bytes = text_copy(vocabulary->arena, text, name->text.length);
        name->is_legal = is_legal(text);
        map_put(vocabulary->arena, &vocabulary->names, name->text.bytes, name);
    }
    return *recent = name;
}

// `größe` becomes `gr_u00f6_u00dfe`. A name that is cut ends in a hash of the whole, as fields,
// which no allocator sees, must stay apart.
static const char *made_legal(Arena *arena, const char *name)
{
    Buffer legal = {.arena = arena};
    Str text = str_from(name);
    uint32_t hash = 0;
    buffer_add(&legal, !*name || isdigit((unsigned char)*name) ? "_" : "");
    for (size_t offset = 0; offset < text.length;) {
        int32_t code = utf8_next(text, &offset);
        hash = hash * 31 + (uint32_t)code;
        if (code > 0x7F)
            buffer_format(&legal, "_u%04x", (unsigned)code);
        else
            buffer_add_char(&legal, skim_is_name_byte((char)code) ? (char)code : '_');
    }
    name = buffer_str(&legal).bytes;
    if (legal.length <= LONGEST_NAME)
        return name;
    return text_format(arena, "%.*s_%08x", LONGEST_NAME - HASH_LENGTH, name, (unsigned)hash);
}

Name *vocabulary_legal(Vocabulary *vocabulary, const char *text)
{
    Name *name = vocabulary_name(vocabulary, text);
    return name->is_legal ? name : vocabulary_name(vocabulary, made_legal(vocabulary->arena, text));
}

Name *vocabulary_variant(Vocabulary *vocabulary, const Name *name, int attempt)
{
    Str suffix = str_from(attempt == 1 ? "_" : text_format(vocabulary->arena, "_%d", attempt));
    size_t room = LONGEST_NAME - suffix.length;
    size_t kept = name->text.length < room ? name->text.length : room;
    char text[LONGEST_NAME + 1];
    memcpy(text, name->text.bytes, kept);
    memcpy(text + kept, suffix.bytes, suffix.length + 1);
    return vocabulary_name(vocabulary, text);
}

Name *vocabulary_lower_case(Vocabulary *vocabulary, const Name *name)
{
    char *lower = text_copy(vocabulary->arena, name->text.bytes, name->text.length);
    for (char *at = lower; *at; at++) {
        if (*at >= 'A' && *at <= 'Z')
            *at += 'a' - 'A';
    }
    return vocabulary_name(vocabulary, lower);
}

// 2022 LTS also forbids a struct the built-in globals, such as `score`, and a few constants.
static bool is_forbidden_field(const ApiName *builtin)
{
    static const char *const constants[] = {
        "true", "false", "undefined", "pi", "NaN", "infinity", "pointer_null", "pointer_invalid",
    };
    for (int i = 0; i < COUNT_OF(constants); i++) {
        if (text_equal(builtin->name, constants[i]))
            return true;
    }
    return builtin->kind == API_KEYWORD || builtin->kind == API_GLOBAL_VARIABLE;
}

const Name *vocabulary_field(Vocabulary *vocabulary, const char *text)
{
    Name *name = vocabulary_name(vocabulary, text);
    if (name->field)
        return name->field;
    // `end_` has to make way for `end`.
    size_t length = name->text.length;
    while (length && text[length - 1] == '_')
        length--;
    Arena *arena = vocabulary->arena;
    const ApiName *builtin = api_find(arena, vocabulary->target, text_copy(arena, text, length));
    name->field = vocabulary_legal(vocabulary, text);
    if (builtin && is_forbidden_field(builtin))
        name->field = vocabulary_variant(vocabulary, name->field, 1);
    return name->field;
}

bool vocabulary_is_builtin(const Vocabulary *vocabulary, Name *name)
{
    // Most names are ours.
    if (!name->is_looked_up && !text_starts_with(name->text.bytes, "_py_"))
        name->is_builtin = api_has(vocabulary->target, name->text.bytes);
    name->is_looked_up = true;
    return name->is_builtin;
}
