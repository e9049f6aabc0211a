#include "base/source.h"

Source *source_create(Arena *arena, const char *path, Str text)
{
    Source *source = ARENA_NEW(arena, Source);
    source->path = path;
    source->text = text;
    VEC_PUSH(arena, source->line_starts, 0);
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; at < end && (at = memchr(at, '\n', (size_t)(end - at)));)
        VEC_PUSH(arena, source->line_starts, (uint32_t)(++at - text.bytes));
    return source;
}

int span_line(Span span)
{
    int low = 0;
    int high = span.source->line_starts.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (span.source->line_starts.items[middle] <= span.start)
            low = middle;
        else
            high = middle;
    }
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
