#include "cli/render.h"

#include "cli/excerpt.h"

#include <stdlib.h>
#include <string.h>

static const char *const severity_names[] = {"error", "warning", "note"};

// Selection

static int compare_places(Span a, Span b)
{
    int order = strcmp(a.source ? a.source->path : "", b.source ? b.source->path : "");
    return order ? order : (a.start > b.start) - (a.start < b.start);
}

// Compares pointers into the list of reports, so that ties keep the order they were reported in.
static int compare_slots(const void *a, const void *b)
{
    Diagnostic *const *first = *(Diagnostic *const *const *)a;
    Diagnostic *const *second = *(Diagnostic *const *const *)b;
    int order = compare_places((*first)->span, (*second)->span);
    return order ? order : (first > second) - (first < second);
}

// A function that is compiled twice reports its mistakes twice.
static bool is_repeat(DiagnosticVec list, const Diagnostic *diagnostic)
{
    for (int i = list.count - 1; i >= 0; i--) {
        if (compare_places(list.items[i]->span, diagnostic->span) != 0)
            return false;
        if (text_equal(list.items[i]->code, diagnostic->code) &&
            text_equal(list.items[i]->message, diagnostic->message))
            return true;
    }
    return false;
}

DiagnosticVec render_select(const Diagnostics *diagnostics, Severity mildest)
{
    int count = diagnostics->list.count;
    Diagnostic ***slots = ARENA_ARRAY(diagnostics->arena, Diagnostic **, count);
    for (int i = 0; i < count; i++)
        slots[i] = &diagnostics->list.items[i];
    qsort(slots, (size_t)count, sizeof *slots, compare_slots);
    DiagnosticVec list = {0};
    for (int i = 0; i < count; i++) {
        const Diagnostic *diagnostic = *slots[i];
        if (diagnostic->severity <= mildest && !is_repeat(list, diagnostic))
            VEC_PUSH(diagnostics->arena, list, diagnostic);
    }
    return list;
}

// Text

#define STYLE_STRONG "1"
#define STYLE_MARGIN "1;34"
static const char *const severity_styles[] = {"1;31", "1;33", "1;36"};

typedef struct {
    Buffer text;
    bool in_color;
    int margin; // the width of the line number
} Page;

static void add_styled(Page *page, const char *style, const char *text)
{
    if (page->in_color)
        buffer_format(&page->text, "\033[%sm%s\033[0m", style, text);
    else
        buffer_add(&page->text, text);
}

static void add_margin(Page *page, const char *number, const char *sign)
{
    const char *text = text_format(page->text.arena, "%*s%s", page->margin, number, sign);
    add_styled(page, STYLE_MARGIN, text);
}

static void add_place(Page *page, const Diagnostic *diagnostic)
{
    Arena *arena = page->text.arena;
    Span span = diagnostic->span;
    const char *line = text_format(arena, "%d", span_line(span));
    page->margin = (int)strlen(line);
    add_margin(page, "", "-->");
    buffer_format(&page->text, " %s:%s:%d\n", excerpt_printable(arena, str_from(span.source->path)),
                  line, span_column(span));
    if (!span.source->text.length)
        return;

    Excerpt excerpt = excerpt_of(arena, span);
    add_margin(page, "", " |");
    buffer_add_char(&page->text, '\n');
    add_margin(page, line, " |");
    buffer_format(&page->text, "%s%s\n", *excerpt.line ? " " : "", excerpt.line);
    add_margin(page, "", " |");
    buffer_format(&page->text, " %*s", excerpt.marker_start, "");
    char *marker = arena_alloc(arena, (size_t)excerpt.marker_width + 1);
    memset(marker, '^', (size_t)excerpt.marker_width);
    add_styled(page, severity_styles[diagnostic->severity], marker);
    buffer_add_char(&page->text, '\n');
}

// Later lines of a remark line up under its first.
static void add_remark(Page *page, const char *label, const char *remark)
{
    if (!remark)
        return;
    add_margin(page, "", " = ");
    add_styled(page, STYLE_STRONG, label);
    for (;;) {
        Str line = {remark, strcspn(remark, "\n")};
        buffer_format(&page->text, " %s\n", excerpt_printable(page->text.arena, line));
        if (!remark[line.length])
            return;
        remark += line.length + 1;
        buffer_format(&page->text, "%*s", page->margin + (int)(strlen(" = ") + strlen(label)), "");
    }
}

static void add_diagnostic(Page *page, const Diagnostic *diagnostic)
{
    Arena *arena = page->text.arena;
    Severity severity = diagnostic->severity;
    add_styled(page, severity_styles[severity],
               text_format(arena, "%s[%s]", severity_names[severity], diagnostic->code));
    add_styled(page, STYLE_STRONG,
               text_format(arena, ": %s", excerpt_printable(arena, str_from(diagnostic->message))));
    buffer_add_char(&page->text, '\n');
    page->margin = 1;
    if (diagnostic->span.source)
        add_place(page, diagnostic);
    add_remark(page, "note:", diagnostic->note);
    add_remark(page, "help:", diagnostic->help);
}

Str render_text(Arena *arena, DiagnosticVec list, bool in_color)
{
    Page page = {.text = {.arena = arena}, .in_color = in_color};
    VEC_EACH (i, list) {
        if (i)
            buffer_add_char(&page.text, '\n');
        add_diagnostic(&page, list.items[i]);
    }
    return buffer_str(&page.text);
}

// JSON

static void add_json_string(Buffer *json, const char *string)
{
    Str text = str_from(string);
    buffer_add_char(json, '"');
    for (size_t offset = 0; offset < text.length;) {
        int32_t code_point = utf8_next(text, &offset);
        if (code_point == UTF8_INVALID || (code_point >= 0xD800 && code_point <= 0xDFFF))
            buffer_add(json, "\\ufffd");
        else if (code_point == '"' || code_point == '\\')
            buffer_format(json, "\\%c", code_point);
        else if (code_point < ' ')
            buffer_format(json, "\\u%04x", (unsigned)code_point);
        else
            buffer_add_code_point(json, (uint32_t)code_point);
    }
    buffer_add_char(json, '"');
}

static void add_json_member(Buffer *json, const char *key, const char *value)
{
    buffer_format(json, "\"%s\": ", key);
    if (value)
        add_json_string(json, value);
    else
        buffer_add(json, "null");
}

static void add_json_position(Buffer *json, const char *prefix, Span span)
{
    if (span.source)
        buffer_format(json, ", \"%sline\": %d, \"%scolumn\": %d", prefix, span_line(span), prefix,
                      span_column(span));
    else
        buffer_format(json, ", \"%sline\": null, \"%scolumn\": null", prefix, prefix);
}

static void add_json_diagnostic(Buffer *json, const Diagnostic *diagnostic)
{
    Span span = diagnostic->span;
    buffer_add_char(json, '{');
    add_json_member(json, "file", span.source ? span.source->path : NULL);
    add_json_position(json, "", span);
    add_json_position(json, "end_", (Span){span.source, span.end, span.end});
    const char *const members[][2] = {
        {"severity", severity_names[diagnostic->severity]},
        {"code", diagnostic->code},
        {"message", diagnostic->message},
        {"note", diagnostic->note},
        {"help", diagnostic->help},
    };
    for (int i = 0; i < COUNT_OF(members); i++) {
        buffer_add(json, ", ");
        add_json_member(json, members[i][0], members[i][1]);
    }
    buffer_add_char(json, '}');
}

Str render_json(Arena *arena, DiagnosticVec list)
{
    Buffer json = {.arena = arena};
    buffer_add_char(&json, '[');
    VEC_EACH (i, list) {
        buffer_add(&json, i ? ",\n  " : "\n  ");
        add_json_diagnostic(&json, list.items[i]);
    }
    buffer_add(&json, list.count ? "\n]\n" : "]\n");
    return buffer_str(&json);
}
