#include "frontend/frontend.h"

#include "frontend/check.h"
#include "frontend/decode.h"
#include "frontend/parser.h"

static SyntaxTree *parse_source(Arena *arena, Reporter *reporter, ParseCache *cache, bool assembles)
{
    Arena *scratch = arena_create();
    Parser parser = {cache->arena,
                     arena,
                     scratch,
                     reporter,
                     cache,
                     grammar_create(scratch, reporter, cache, assembles),
                     .file = tokenize_file(scratch, reporter),
                     .spelling.arena = scratch,
                     .may_have.walrus = strstr(reporter->source->text.bytes, ":=") != NULL};
    SyntaxTree *tree = ARENA_NEW(cache->arena, SyntaxTree);
    tree->source = reporter->source;
    tree->body = parse_module(&parser);
    tree->may_have = parser.may_have;
    grammar_destroy(parser.grammar);
    check_scopes(scratch, reporter, tree);
    check_placement(reporter, tree);
    arena_destroy(scratch);
    return tree;
}

static SyntaxTree *parse_decoded(Arena *arena, Reporter *reporter, ParseCache *cache)
{
    SyntaxTree *tree = parse_source(arena, reporter, cache, true);
    if (!reporter->errors.list.count)
        return tree;
    // Whole statements give the better reports.
    *reporter = (Reporter){{.arena = arena}, .source = reporter->source};
    return parse_source(arena, reporter, cache, false);
}

SyntaxTree *frontend_parse_cached(Arena *arena, Diagnostics *diagnostics, ParseCache *cache,
                                  const char *path, Str bytes)
{
    Reporter reporter = {.errors = {.arena = arena}};
    bool is_decoded = decode_source(&reporter, path, bytes);
    SyntaxTree *tree = is_decoded ? parse_decoded(arena, &reporter, cache) : NULL;
    reporter_publish(&reporter, diagnostics);
    return reporter.errors.list.count ? NULL : tree;
}

SyntaxTree *frontend_parse_again(Arena *arena, ParseCache *cache, const Source *source)
{
    return parse_decoded(arena, &(Reporter){{.arena = arena}, .source = source}, cache);
}

SyntaxTree *frontend_parse(Arena *arena, Diagnostics *diagnostics, const char *path, Str bytes)
{
    return frontend_parse_cached(arena, diagnostics, &(ParseCache){.arena = arena}, path, bytes);
}
