#include "project/json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Real files nest about twelve deep; the limit keeps the recursion off the end of the stack.
enum { DEPTH_LIMIT = 200, END_OF_TEXT = -1 };

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Source *source;
    uint32_t at;
} Reader;

static int peek(const Reader *reader)
{
    Str text = reader->source->text;
    return reader->at < text.length ? (unsigned char)text.bytes[reader->at] : END_OF_TEXT;
}

static bool accept(Reader *reader, const char *wanted)
{
    Str text = reader->source->text;
    size_t length = strlen(wanted);
    if (text.length - reader->at < length || memcmp(text.bytes + reader->at, wanted, length) != 0)
        return false;
    reader->at += (uint32_t)length;
    return true;
}

static void skip_space(Reader *reader)
{
    while (peek(reader) == ' ' || peek(reader) == '\n' || peek(reader) == '\r' ||
           peek(reader) == '\t')
        reader->at++;
}

static void *fail(Reader *reader, const char *expected)
{
    bool is_cut_short = peek(reader) == END_OF_TEXT;
    Span span = {reader->source, reader->at, reader->at + !is_cut_short};
    bool is_conflict = accept(reader, "<<<<<<<");
    Diagnostic *report = diagnostics_report(reader->diagnostics, "E0602", span,
                                            "this GameMaker file is damaged: expected %s%s",
                                            expected, is_cut_short ? ", but the file ends" : "");
    report->help = is_conflict ? "resolve the merge conflict, then build again"
                               : "repair the file, or restore it from version control or a backup";
    return NULL;
}

static int32_t read_code_unit(Reader *reader)
{
    int32_t unit = 0;
    for (int index = 0; index < 4; index++) {
        int digit = peek(reader);
        if (!isxdigit(digit))
            return -1;
        unit = unit * 16 + (isdigit(digit) ? digit - '0' : tolower(digit) - 'a' + 10);
        reader->at++;
    }
    return unit;
}

static bool read_unicode_escape(Reader *reader, Buffer *buffer)
{
    int32_t point = read_code_unit(reader);
    if (point < 0)
        return false;
    uint32_t after = reader->at;
    if (point >= 0xD800 && point < 0xDC00 && accept(reader, "\\u")) {
        int32_t low = read_code_unit(reader);
        if (low >= 0xDC00 && low < 0xE000)
            point = 0x10000 + ((point - 0xD800) << 10) + (low - 0xDC00);
        else
            reader->at = after;
    }
    // A NUL would cut the C string short.
    buffer_add_code_point(buffer, point == 0 ? 0xFFFD : (uint32_t)point);
    return true;
}

static bool read_escape(Reader *reader, Buffer *buffer)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (accept(reader, "u"))
        return read_unicode_escape(reader, buffer);
    const char *letter = peek(reader) > 0 ? strchr(letters, peek(reader)) : NULL;
    if (!letter)
        return false;
    buffer_add_char(buffer, meanings[letter - letters]);
    reader->at++;
    return true;
}

// After the opening quote.
static const char *read_string(Reader *reader)
{
    Buffer buffer = {.arena = reader->arena};
    for (;;) {
        const char *run = reader->source->text.bytes + reader->at;
        size_t length = 0;
        for (; peek(reader) > 0 && peek(reader) != '"' && peek(reader) != '\\'; reader->at++)
            length++;
        if (buffer.length == 0 && accept(reader, "\""))
            return text_copy(reader->arena, run, length);
        buffer_add_bytes(&buffer, run, length);
        if (accept(reader, "\""))
            return buffer_str(&buffer).bytes;
        if (!accept(reader, "\\"))
            return fail(reader, "a closing quote");
        if (!read_escape(reader, &buffer))
            return fail(reader, "an escape such as `\\n` or `\\u00e9`");
    }
}

static Json *read_number(Reader *reader, Json *value)
{
    uint32_t start = reader->at;
    while (peek(reader) > 0 && strchr("+-.0123456789eE", peek(reader)))
        reader->at++;
    char *digits = text_copy(reader->arena, reader->source->text.bytes + start, reader->at - start);
    char *end = NULL;
    value->kind = JSON_NUMBER;
    value->number = strtod(digits, &end);
    if (end != digits && *end == '\0')
        return value;
    reader->at = start;
    return fail(reader, "a value");
}

static Json *read_value(Reader *reader, int depth);

static Json *read_member(Reader *reader, int depth)
{
    uint32_t key_start = reader->at;
    const char *key = accept(reader, "\"") ? read_string(reader) : fail(reader, "a quoted key");
    if (!key)
        return NULL;
    skip_space(reader);
    Json *value = accept(reader, ":") ? read_value(reader, depth) : fail(reader, "`:`");
    if (value) {
        value->key = key;
        value->key_start = key_start;
    }
    return value;
}

// After the opening bracket.
static Json *read_container(Reader *reader, Json *container, JsonKind kind, int depth)
{
    const char *closer = kind == JSON_ARRAY ? "]" : "}";
    container->kind = kind;
    if (depth > DEPTH_LIMIT)
        return fail(reader, "at most 200 levels of nesting");
    for (;;) {
        skip_space(reader);
        if (accept(reader, closer))
            return container;
        Json *child = kind == JSON_ARRAY ? read_value(reader, depth) : read_member(reader, depth);
        if (!child)
            return NULL;
        VEC_PUSH(reader->arena, container->children, child);
        skip_space(reader);
        if (!accept(reader, ",") && peek(reader) != *closer)
            return fail(reader, kind == JSON_ARRAY ? "`,` or `]`" : "`,` or `}`");
    }
}

static Json *read_value(Reader *reader, int depth)
{
    skip_space(reader);
    Json *value = ARENA_NEW(reader->arena, Json);
    value->span = (Span){reader->source, reader->at, reader->at};
    value->key_start = reader->at;
    if (accept(reader, "{")) {
        value = read_container(reader, value, JSON_OBJECT, depth + 1);
    } else if (accept(reader, "[")) {
        value = read_container(reader, value, JSON_ARRAY, depth + 1);
    } else if (accept(reader, "\"")) {
        value->kind = JSON_STRING;
        value->string = read_string(reader);
        value = value->string ? value : NULL;
    } else if (accept(reader, "true")) {
        value->kind = JSON_BOOLEAN;
        value->boolean = true;
    } else if (accept(reader, "false")) {
        value->kind = JSON_BOOLEAN;
    } else if (!accept(reader, "null")) {
        value = read_number(reader, value);
    }
    if (value)
        value->span.end = reader->at;
    return value;
}

Json *json_parse(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    Reader reader = {arena, diagnostics, source, 0};
    accept(&reader, "\xEF\xBB\xBF");
    Json *root = read_value(&reader, 0);
    skip_space(&reader);
    if (root && peek(&reader) != END_OF_TEXT)
        return fail(&reader, "the end of the file");
    return root;
}

const Json *json_member(const Json *object, const char *key)
{
    for (int index = 0; index < json_count(object); index++)
        if (text_equal(object->children.items[index]->key, key))
            return object->children.items[index];
    return NULL;
}

int json_count(const Json *container)
{
    return container ? container->children.count : 0;
}

const Json *json_item(const Json *container, int index)
{
    return index >= 0 && index < json_count(container) ? container->children.items[index] : NULL;
}

const char *json_string(const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    return member ? member->string : NULL;
}

double json_number(const Json *object, const char *key, double otherwise)
{
    const Json *member = json_member(object, key);
    return member && member->kind == JSON_NUMBER ? member->number : otherwise;
}

bool json_boolean(const Json *object, const char *key, bool otherwise)
{
    const Json *member = json_member(object, key);
    return member && member->kind == JSON_BOOLEAN ? member->boolean : otherwise;
}

const char *json_reference(const Json *object, const char *key)
{
    return json_string(json_member(object, key), "name");
}

const char *json_quote(Arena *arena, const char *text)
{
    Buffer buffer = {.arena = arena};
    buffer_add_char(&buffer, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_format(&buffer, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            buffer_format(&buffer, "\\u%04x", (unsigned)*text);
        else
            buffer_add_char(&buffer, *text);
    }
    buffer_add_char(&buffer, '"');
    return buffer_str(&buffer).bytes;
}
