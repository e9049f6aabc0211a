#include "analysis/packed_runtime.h"

#include "base/embedded.h"
#include "frontend/packing.h"

#include <stdlib.h>
#include <string.h>

static SyntaxTree *unpack(Arena *arena, const PackedFile *file, uint32_t offset)
{
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){file->path, embedded_find(file->path)->text,
                       .line_starts = {(uint32_t *)file->line_starts, .count = file->line_count}};
    SyntaxTree *tree = ARENA_NEW(arena, SyntaxTree);
    *tree = (SyntaxTree){source,
                         .body = unpack_body(arena, source, packed_nodes + offset, packed_texts)};
    return tree;
}

static int compare_path(const void *path, const void *file)
{
    return strcmp(path, ((const PackedFile *)file)->path);
}

SyntaxTree *unpack_file(Arena *arena, const char *path)
{
    const PackedFile *file =
        bsearch(path, packed_files, (size_t)packed_file_count, sizeof *file, compare_path);
    return file ? unpack(arena, file, file->tree) : NULL;
}

StmtVec unpack_definition(Arena *arena, const PackedDefinition *definition)
{
    return unpack(arena, &packed_files[definition->file], definition->tree)->body;
}

void unpack_function_body(Arena *arena, FunctionDef *def)
{
    def->body =
        unpack_body(arena, def->name_span.source, packed_nodes + def->packed_body, packed_texts);
    def->packed_body = 0;
}
