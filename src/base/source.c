#include "base/source.h"

// NULL if `at` is in the last.
static const char *next_line(Str text, const char *at)
{
    size_t left = text.length - (size_t)(at - text.bytes);
    const char *end = left ? memchr(at, '\n', left) : NULL;
    return end ? end + 1 : NULL;
}

Source *source_create(Arena *arena, const char *path, Str text)
{
    Source *source = ARENA_NEW(arena, Source);
    source->path = path;
    source->text = text;
    int line_count = 1;
    for (const char *at = text.bytes; (at = next_line(text, at));)
        line_count++;
    VEC_RESERVE(arena, source->line_starts, line_count);
    for (const char *at = text.bytes; source->line_starts.count < line_count;
         at = next_line(text, at))
        VEC_PUSH(arena, source->line_starts, (uint32_t)(at - text.bytes));
    return source;
}

int span_line(Span span)
{
    const uint32_t *starts = span.source->line_starts.items;
    int low = 0;
    // A bisection with no branch to mispredict.
    for (int count = span.source->line_starts.count; count > 1; count -= count / 2)
        low += starts[low + count / 2] <= span.start ? count / 2 : 0;
    return low + 1;
}

int span_column(Span span)
{
    int column = 1;
    for (uint32_t i = span.source->line_starts.items[span_line(span) - 1]; i < span.start; i++)
        column += (span.source->text.bytes[i] & 0xC0) != 0x80;
    return column;
}

Str span_text(Span span)
{
    return (Str){span.source->text.bytes + span.start, span.end - span.start};
}

Span source_line_span(const Source *source, int line)
{
    uint32_t end = line < source->line_starts.count ? source->line_starts.items[line] - 1
                                                    : (uint32_t)source->text.length;
    return (Span){source, source->line_starts.items[line - 1], end};
}

Str source_line_text(const Source *source, int line)
{
    return span_text(source_line_span(source, line));
}
