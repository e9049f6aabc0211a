// Python text to a checked syntax tree. This is the only stage that sees tree-sitter.
#ifndef PYGML_FRONTEND_H
#define PYGML_FRONTEND_H

#include "base/diagnostics.h"
#include "frontend/ast.h"

// Decodes a file's bytes as CPython does, parses them and checks the result. Returns NULL if it
// reported an error. `path` is only for messages.
SyntaxTree *frontend_parse(Arena *arena, Diagnostics *diagnostics, const char *path, Str bytes);

#endif
