// Syntax trees as bytes that mean the same on every machine. Unpacking is about thirty times faster
// than parsing, so the runtime's Python is packed when pygml is built.
#ifndef PYGML_PACKING_H
#define PYGML_PACKING_H

#include "base/map.h"
#include "frontend/ast.h"

// Holds any number of trees. Give both buffers an arena to start.
typedef struct {
    Buffer nodes;
    Buffer texts;     // the names and literals that the nodes refer to
    Map name_offsets; // in `texts`
} Package;

// Takes statements as the front end made them. Returns where they start in `nodes`.
size_t pack_body(Package *package, StmtVec body);

// The tree borrows from `texts`. The bytes are trusted.
StmtVec unpack_body(Arena *arena, const Source *source, const char *nodes, const char *texts);

#endif
