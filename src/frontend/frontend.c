#include "frontend/frontend.h"

#include "frontend/check.h"
#include "frontend/decode.h"
#include "frontend/parser.h"

static SyntaxTree *parse_source(Arena *arena, Reporter *reporter)
{
    Arena *scratch = arena_create();
    Parser parser = {arena, scratch, reporter, grammar_create(scratch, reporter),
                     .file = tokenize_file(scratch, reporter)};
    SyntaxTree *tree = ARENA_NEW(arena, SyntaxTree);
    tree->source = reporter->source;
    tree->body = parse_module(&parser);
    grammar_destroy(parser.grammar);
    check_scopes(scratch, reporter, tree->body);
    check_placement(reporter, tree->body);
    arena_destroy(scratch);
    return tree;
}

SyntaxTree *frontend_parse(Arena *arena, Diagnostics *diagnostics, const char *path, Str bytes)
{

    Reporter reporter = {.errors = {.arena = arena}};
    SyntaxTree *tree =
        decode_source(&reporter, path, bytes) ? parse_source(arena, &reporter) : NULL;
    reporter_publish(&reporter, diagnostics);
    return reporter.errors.list.count ? NULL : tree;
}
