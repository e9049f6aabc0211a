// Edits that replace some bytes of a file and keep all the others.
#ifndef PYGML_PROJECT_SPLICE_H
#define PYGML_PROJECT_SPLICE_H

#include "base/source.h"

typedef struct {
    uint32_t start;
    uint32_t end;
    const char *text;
} Splice;

// Start with the first two members.
typedef struct {
    Arena *arena;
    const Source *source;
    VEC(Splice) list;
} Splices;

// Ranges must not overlap. Insertions at one place keep their order. Each LF in `text` becomes the
// file's own line end.
void splice_replace(Splices *splices, uint32_t start, uint32_t end, const char *text);
void splice_insert(Splices *splices, uint32_t at, const char *text);

// The edited file, under the same path.
const Source *splice_apply(const Splices *splices);

// The blanks that start the line on which `span` starts.
const char *span_indent(Arena *arena, Span span);

// `text` with the line ends of `model`'s first line.
const char *with_line_ends(Arena *arena, const char *text, const Source *model);

#endif
