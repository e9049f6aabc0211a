// The runtime's Python, parsed when pygml was built. write_packed_runtime.c makes these tables.
#ifndef PYGML_PACKED_RUNTIME_H
#define PYGML_PACKED_RUNTIME_H

#include "frontend/ast.h"

typedef struct {
    const char *path; // as embedded.h has it
    const uint32_t *line_starts;
    int line_count;
    uint32_t tree; // an offset in `packed_nodes`. A file of python/core/ has no statements here
} PackedFile;

// A statement at the top of a file of python/core/.
typedef struct {
    const char *name;
    const char *public_name; // from its @builtin, or NULL
    int file;
    uint32_t tree;
    bool is_hidden;
    bool is_assigned; // some `global` statement names it
} PackedDefinition;

// Sorted by path.
extern const PackedFile packed_files[];
extern const int packed_file_count;

extern const PackedDefinition packed_definitions[];
extern const int packed_definition_count;

// See frontend/packing.h.
extern const char packed_nodes[];
extern const char packed_texts[];

// Each call makes a new tree. NULL if there is no such file.
SyntaxTree *unpack_file(Arena *arena, const char *path);

// Most methods of a class are never lowered. So their bodies stay packed, unless they bear on what
// is around them, until scopes_complete_function().
StmtVec unpack_definition(Arena *arena, const PackedDefinition *definition);
void unpack_function_body(Arena *arena, FunctionDef *def);

#endif
