#include "project/record.h"

#include "project/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define VERSION_LINE "format 1"

void record_add(Record *record, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *fact = text_vformat(record->arena, format, arguments);
    va_end(arguments);
    map_put(record->arena, &record->facts, fact, fact);
}

bool record_has(const Record *record, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *fact = text_vformat(record->arena, format, arguments);
    va_end(arguments);
    return map_get(&record->facts, fact) != NULL;
}

void record_merge(Record *record, const Record *other, const char *prefix)
{
    VEC_EACH (i, other->facts.entries)
        if (text_starts_with(other->facts.entries.items[i].key, prefix))
            record_add(record, "%s", other->facts.entries.items[i].key);
}

// Names become paths to delete, so nothing but an identifier will do.
static bool is_fact(const char *line)
{
    if (text_starts_with(line, "script ") || text_starts_with(line, "object "))
        return is_identifier(strchr(line, ' ') + 1);
    return text_starts_with(line, "set ") || text_starts_with(line, "made ");
}

// A merge conflict's markers count as comments, which leaves the union of both sides.
static bool is_comment(const char *line)
{
    return !*line || strchr("#<=>|", *line);
}

static const char *trimmed_line(Arena *arena, const Source *source, int number)
{
    Str line = source_line_text(source, number);
    while (line.length > 0 && isspace((unsigned char)line.bytes[line.length - 1]))
        line.length--;
    const char *text = text_copy(arena, line.bytes, line.length);
    return text_starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text;
}

bool record_parse(Record *record, Diagnostics *diagnostics, const Source *source)
{
    bool has_version = false;
    VEC_EACH (i, source->line_starts) {
        const char *line = trimmed_line(record->arena, source, i + 1);
        uint32_t start = source->line_starts.items[i];
        Span span = {source, start, start + (uint32_t)strlen(line)};
        if (text_equal(line, VERSION_LINE)) {
            has_version = true;
        } else if (text_starts_with(line, "format ")) {
            diagnostics_report(diagnostics, "E0603", span,
                               "this pygml knows only " VERSION_LINE " of " RECORD_FILE)
                ->help = "a newer pygml built this project; upgrade pygml";
            return false;
        } else if (has_version && is_fact(line)) {
            record_add(record, "%s", line);
        } else if (!is_comment(line)) {
            diagnostics_report(diagnostics, "E0612", span, RECORD_FILE " is damaged")->help =
                "restore it from version control, or delete it: pygml also knows its code by the "
                "last line";
            return false;
        }
    }
    return true;
}

static int compare_facts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *record_print(const Record *record)
{
    int count = record->facts.entries.count;
    const char **facts = ARENA_ARRAY(record->arena, const char *, count + 1);
    VEC_EACH (i, record->facts.entries)
        facts[i] = record->facts.entries.items[i].key;
    qsort((void *)facts, (size_t)count, sizeof *facts, compare_facts);

    Buffer text = {.arena = record->arena};
    buffer_add(&text,
               "# What pygml added to this project. Keep it in version control.\n" VERSION_LINE
               "\n");
    for (int i = 0; i < count; i++)
        buffer_format(&text, "%s\n", facts[i]);
    return buffer_str(&text).bytes;
}
