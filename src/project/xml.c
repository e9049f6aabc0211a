#include "project/xml.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Only folders nest at all deeply; the limit keeps the recursion off the end of the stack.
enum { DEPTH_LIMIT = 200, END_OF_TEXT = -1, LONGEST_ENTITY = 12 };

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

static bool sees(const Reader *reader, const char *wanted)
{
    Str text = reader->source->text;
    size_t length = strlen(wanted);
    return text.length - reader->at >= length &&
           memcmp(text.bytes + reader->at, wanted, length) == 0;
}

static bool accept(Reader *reader, const char *wanted)
{
    if (!sees(reader, wanted))
        return false;
    reader->at += (uint32_t)strlen(wanted);
    return true;
}

static void skip_space(Reader *reader)
{
    while (isspace(peek(reader)))
        reader->at++;
}

static bool fail(Reader *reader, const char *expected)
{
    bool is_cut_short = peek(reader) == END_OF_TEXT;
    Span span = {reader->source, reader->at, reader->at + !is_cut_short};
    Diagnostic *report = diagnostics_report(reader->diagnostics, "E0602", span,
                                            "this GameMaker file is damaged: expected %s%s",
                                            expected, is_cut_short ? ", but the file ends" : "");
    report->help = sees(reader, "<<<<<<")
                       ? "resolve the merge conflict, then build again"
                       : "repair the file, or restore it from version control or a backup";
    return false;
}

// Moves past `closer`, and adds what came before it to `text`, if there is one.
static bool read_until(Reader *reader, const char *closer, Buffer *text)
{
    for (; !accept(reader, closer); reader->at++) {
        if (peek(reader) <= 0)
            return fail(reader, text_format(reader->arena, "`%s`", closer));
        if (text)
            buffer_add_char(text, (char)peek(reader));
    }
    return true;
}

static bool sees_remark(const Reader *reader)
{
    return sees(reader, "<!--") || sees(reader, "<?");
}

static bool skip_remark(Reader *reader)
{
    return read_until(reader, accept(reader, "<!--") ? "-->" : "?>", NULL);
}

static bool skip_remarks(Reader *reader)
{
    for (skip_space(reader); sees_remark(reader); skip_space(reader))
        if (!skip_remark(reader))
            return false;
    return true;
}

static bool read_name(Reader *reader, const char **name)
{
    uint32_t start = reader->at;
    while (peek(reader) > ' ' && !strchr("<>/=\"'&!?", peek(reader)))
        reader->at++;
    *name = text_copy(reader->arena, reader->source->text.bytes + start, reader->at - start);
    return reader->at > start || fail(reader, "a name");
}

// After `&#`.
static bool read_character_number(Reader *reader, Buffer *text)
{
    int base = accept(reader, "x") ? 16 : 10;
    char digits[LONGEST_ENTITY] = {0};
    for (int count = 0; count < LONGEST_ENTITY - 1 && isxdigit(peek(reader)); reader->at++)
        digits[count++] = (char)peek(reader);
    char *end = NULL;
    long long point = strtoll(digits, &end, base);
    if (*end != '\0' || point <= 0 || point > 0x10FFFF || !accept(reader, ";"))
        return fail(reader, "a character number such as `&#13;`");
    buffer_add_code_point(text, (uint32_t)point);
    return true;
}

// One character of text, or one entity.
static bool read_character(Reader *reader, Buffer *text)
{
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    static const char meanings[] = "&<>\"'";
    if (peek(reader) != '&') {
        buffer_add_char(text, (char)peek(reader));
        reader->at++;
        return true;
    }
    for (int index = 0; index < COUNT_OF(entities); index++) {
        if (accept(reader, entities[index])) {
            buffer_add_char(text, meanings[index]);
            return true;
        }
    }
    return accept(reader, "&#") ? read_character_number(reader, text)
                                : fail(reader, "an entity such as `&amp;`");
}

static bool read_attribute(Reader *reader, Xml *element)
{
    XmlAttribute attribute = {0};
    if (!read_name(reader, &attribute.name))
        return false;
    skip_space(reader);
    if (!accept(reader, "="))
        return fail(reader, "`=`");
    skip_space(reader);
    const char *quote = sees(reader, "'") ? "'" : "\"";
    if (!accept(reader, quote))
        return fail(reader, "a quoted value");
    Buffer value = {.arena = reader->arena};
    while (!accept(reader, quote)) {
        if (peek(reader) <= 0)
            return fail(reader, "a closing quote");
        if (!read_character(reader, &value))
            return false;
    }
    attribute.value = buffer_str(&value).bytes;
    VEC_PUSH(reader->arena, element->attributes, attribute);
    return true;
}

static bool read_element(Reader *reader, Xml *element, int depth);

static bool read_content(Reader *reader, Xml *element, int depth)
{
    Buffer text = {.arena = reader->arena};
    bool is_sound = true;
    while (is_sound && peek(reader) > 0 && !sees(reader, "</")) {
        if (peek(reader) != '<') {
            is_sound = read_character(reader, &text);
        } else if (sees_remark(reader)) {
            is_sound = skip_remark(reader);
        } else if (accept(reader, "<![CDATA[")) {
            is_sound = read_until(reader, "]]>", &text);
        } else {
            VEC_PUSH(reader->arena, element->children, ARENA_NEW(reader->arena, Xml));
            is_sound = read_element(reader, VEC_LAST(element->children), depth + 1);
        }
    }
    element->text = buffer_str(&text).bytes;
    return is_sound;
}

static bool read_closing_tag(Reader *reader, const Xml *element)
{
    uint32_t start = reader->at;
    if (accept(reader, "</") && accept(reader, element->name)) {
        skip_space(reader);
        if (accept(reader, ">"))
            return true;
    }
    reader->at = start;
    return fail(reader, text_format(reader->arena, "`</%s>`", element->name));
}

static bool read_element(Reader *reader, Xml *element, int depth)
{
    element->span = (Span){reader->source, reader->at, reader->at};
    element->text = "";
    if (depth > DEPTH_LIMIT)
        return fail(reader, "at most 200 levels of nesting");
    if (!accept(reader, "<"))
        return fail(reader, "an element");
    if (!read_name(reader, &element->name))
        return false;
    for (skip_space(reader); !sees(reader, ">") && !sees(reader, "/>"); skip_space(reader))
        if (!read_attribute(reader, element))
            return false;

    element->content = (Span){reader->source, reader->at, reader->at};
    element->is_self_closed = accept(reader, "/>");
    if (!element->is_self_closed) {
        element->content.start = ++reader->at;
        if (!read_content(reader, element, depth))
            return false;
        element->content.end = reader->at;
        if (!read_closing_tag(reader, element))
            return false;
    }
    element->span.end = reader->at;
    return true;
}

Xml *xml_parse(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    Reader reader = {arena, diagnostics, source, 0};
    Xml *root = ARENA_NEW(arena, Xml);
    accept(&reader, "\xEF\xBB\xBF");
    bool is_sound = skip_remarks(&reader) && read_element(&reader, root, 1) &&
                    skip_remarks(&reader) &&
                    (peek(&reader) == END_OF_TEXT || fail(&reader, "the end of the file"));
    return is_sound ? root : NULL;
}

const Xml *xml_child(const Xml *element, const char *name)
{
    for (int index = 0; index < xml_count(element); index++)
        if (text_equal(element->children.items[index]->name, name))
            return element->children.items[index];
    return NULL;
}

int xml_count(const Xml *element)
{
    return element ? element->children.count : 0;
}

const char *xml_child_text(const Xml *element, const char *name)
{
    const Xml *child = xml_child(element, name);
    return child ? child->text : NULL;
}

const char *xml_attribute(const Xml *element, const char *name)
{
    for (int index = 0; element && index < element->attributes.count; index++)
        if (text_equal(element->attributes.items[index].name, name))
            return element->attributes.items[index].value;
    return NULL;
}

const char *xml_reference(const Xml *element, const char *name)
{
    const char *asset = xml_child_text(element, name);
    return asset && *asset && !text_equal(asset, "<undefined>") ? asset : NULL;
}

void xml_add_text(Buffer *buffer, Str text)
{
    for (size_t index = 0; index < text.length; index++) {
        char byte = text.bytes[index];
        if (byte == '&')
            buffer_add(buffer, "&amp;");
        else if (byte == '<')
            buffer_add(buffer, "&lt;");
        else if (byte == '>')
            buffer_add(buffer, "&gt;");
        else
            buffer_add_char(buffer, byte);
    }
}
