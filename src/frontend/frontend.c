#include "frontend/frontend.h"

#include "frontend/check.h"
#include "frontend/decode.h"
#include "frontend/parser.h"

static SyntaxTree *parse_source(Arena *arena, Reporter *reporter, ParseCache *cache)
{
    Arena *scratch = arena_create();
    Parser parser = {cache->arena,
                     arena,
                     scratch,
                     reporter,
                     cache,
                     grammar_create(scratch, reporter, cache),
                     .file = tokenize_file(scratch, reporter),
                     .spelling.arena = scratch,
                     .lacks_walrus = !strstr(reporter->source->text.bytes, ":=")};
    SyntaxTree *tree = ARENA_NEW(cache->arena, SyntaxTree);
    tree->source = reporter->source;
    tree->body = parse_module(&parser);
    tree->spells_names_plainly = !parser.has_normalised_names;
    grammar_destroy(parser.grammar);
    check_scopes(scratch, reporter, tree->body);
    check_placement(reporter, tree->body);
    arena_destroy(scratch);
    return tree;
}

SyntaxTree *frontend_parse_cached(Arena *arena, Diagnostics *diagnostics, ParseCache *cache,
                                  const char *path, Str bytes)
{
    Reporter reporter = {.errors = {.arena = arena}};
    SyntaxTree *tree =
        decode_source(&reporter, path, bytes) ? parse_source(arena, &reporter, cache) : NULL;
    reporter_publish(&reporter, diagnostics);
    return reporter.errors.list.count ? NULL : tree;
}

SyntaxTree *frontend_parse(Arena *arena, Diagnostics *diagnostics, const char *path, Str bytes)
{
    return frontend_parse_cached(arena, diagnostics, &(ParseCache){.arena = arena}, path, bytes);
}
