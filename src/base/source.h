// A source file in memory, and places in it.
#ifndef PYGML_SOURCE_H
#define PYGML_SOURCE_H

#include "base/text.h"

typedef struct {
    const char *path; // as the user would write it
    Str text;         // UTF-8 with LF line ends
    VEC(uint32_t) line_starts;
} Source;

// Bytes `start` up to `end`. A span with no source is no place at all.
typedef struct {
    const Source *source;
    uint32_t start;
    uint32_t end;
} Span;

// Borrows `path` and `text`.
Source *source_create(Arena *arena, const char *path, Str text);

// Both count from 1; columns count code points.
int span_line(Span span);
int span_column(Span span);

Str span_text(Span span);

// Both without its line end.
Span source_line_span(const Source *source, int line);
Str source_line_text(const Source *source, int line);

#endif
