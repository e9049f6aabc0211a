// A line of source made fit for a terminal, and where under it a marker belongs.
#ifndef PYGML_EXCERPT_H
#define PYGML_EXCERPT_H

#include "base/source.h"

typedef struct {
    const char *line; // the span's first; a long one is cut to the part around the span
    int marker_start; // in terminal cells
    int marker_width; // at least 1
} Excerpt;

Excerpt excerpt_of(Arena *arena, Span span);

// Tabs become spaces, and what a terminal would obey or could not decode becomes U+FFFD.
const char *excerpt_printable(Arena *arena, Str text);

#endif
