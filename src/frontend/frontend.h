// Python text to a checked syntax tree. This is the only stage that sees tree-sitter.
#ifndef PYGML_FRONTEND_H
#define PYGML_FRONTEND_H

#include "base/diagnostics.h"
#include "base/map.h"
#include "frontend/ast.h"

// What files can share, as most statements have a shape seen before. Zeroed but for its arena, it
// is empty.
typedef struct {
    Arena *arena;
    Map shapes;     // to tree-sitter's parse
    Map statements; // by shape too, but mostly assembled
    Map names;      // one copy of each, which later stages compare the faster
    int *kinds;     // of node, by tree-sitter's symbol; 0 until it is first met
} ParseCache;

// Decodes a file's bytes as CPython does, parses them and checks the result. Returns NULL if it
// reported an error. `path` is only for messages.
SyntaxTree *frontend_parse(Arena *arena, Diagnostics *diagnostics, const char *path, Str bytes);

// The same, and faster for the second file. The tree's nodes go in the cache's arena, so that they
// can be freed before its names, texts and source. Those go in `arena`, the same one for each file.
SyntaxTree *frontend_parse_cached(Arena *arena, Diagnostics *diagnostics, ParseCache *cache,
                                  const char *path, Str bytes);

// A fresh tree for a source that was parsed without error. It reports nothing.
SyntaxTree *frontend_parse_again(Arena *arena, ParseCache *cache, const Source *source);

#endif
