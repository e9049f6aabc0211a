// Runs while pygml is built. Parses the runtime's Python and writes the tables of packed_runtime.h
// to the C file that its argument names.
#include "analysis/packed_runtime.h"
#include "base/embedded.h"
#include "frontend/frontend.h"
#include "frontend/packing.h"
#include "frontend/walk.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Walker walker; // finds `assigned_names`
    Arena *arena;
    Package package;
    VEC(PackedFile) files;
    VEC(PackedDefinition) definitions;
    Map assigned_names;
} Tables;

static void find_global_statements(Walker *walker, Stmt *stmt)
{
    Tables *tables = (Tables *)walker;
    for (int i = 0; stmt->kind == STMT_GLOBAL && i < stmt->names.count; i++)
        map_put(tables->arena, &tables->assigned_names, stmt->names.items[i], stmt);
    walk_stmt_children(walker, stmt);
}

static bool calls(const Expr *expr, const char *name)
{
    return expr->kind == EXPR_CALL && expr->call.callee->kind == EXPR_NAME &&
           text_equal(expr->call.callee->name, name);
}

static PackedDefinition decorated(const char *name, ExprVec decorators)
{
    PackedDefinition definition = {.name = name};
    VEC_EACH (i, decorators) {
        const Expr *decorator = decorators.items[i];
        if (!calls(decorator, "builtin"))
            continue;
        definition.public_name = decorator->call.args.items[0]->text.bytes;
        VEC_EACH (j, decorator->call.keywords) {
            Keyword keyword = decorator->call.keywords.items[j];
            definition.is_hidden |= text_equal(keyword.name, "hidden") && keyword.value->boolean;
        }
    }
    return definition;
}

// It has no name if the statement is only there for mypy.
static PackedDefinition definition_of(const Stmt *stmt)
{
    if (stmt->kind == STMT_FUNCTION_DEF)
        return decorated(stmt->function->name, stmt->function->decorators);
    if (stmt->kind == STMT_CLASS_DEF)
        return decorated(stmt->class_def->name, stmt->class_def->decorators);
    const Expr *target = stmt->kind == STMT_ANN_ASSIGN ? stmt->ann_assign.target : NULL;
    if (stmt->kind == STMT_ASSIGN && !calls(stmt->assign.value, "TypeVar"))
        target = stmt->assign.targets.items[0];
    return (PackedDefinition){.name = target && target->kind == EXPR_NAME ? target->name : NULL};
}

typedef struct {
    Walker walker;
    bool is_found;
} InfluenceFinder;

// Looks for what makes a function a generator, gives its class a cell, or is renamed by its class.
static void find_influence(Walker *walker, Expr *expr)
{
    const char *name = expr->kind == EXPR_NAME        ? expr->name
                       : expr->kind == EXPR_ATTRIBUTE ? expr->attribute.name
                                                      : "";
    ((InfluenceFinder *)walker)->is_found |=
        expr->kind == EXPR_YIELD || expr->kind == EXPR_YIELD_FROM || text_equal(name, "super") ||
        (expr->kind == EXPR_NAME && text_equal(name, "__class__")) ||
        (text_starts_with(name, "__") && !text_ends_with(name, "__"));
    walk_expr_children(walker, expr);
}

// Many are only named, or are stood in for by the lowering.
static void pack_bodies_apart(Tables *tables, const Stmt *stmt)
{
    for (int i = 0; stmt->kind == STMT_CLASS_DEF && i < stmt->class_def->body.count; i++)
        pack_bodies_apart(tables, stmt->class_def->body.items[i]);
    if (stmt->kind != STMT_FUNCTION_DEF)
        return;
    FunctionDef *def = stmt->function;
    InfluenceFinder finder = {{find_influence, walk_stmt_children}, false};
    walk_body(&finder.walker, def->body);
    if (!finder.is_found) {
        def->packed_body = (uint32_t)pack_body(&tables->package, def->body);
        def->body = (StmtVec){0};
    }
}

static void add_definitions(Tables *tables, StmtVec body)
{
    walk_body(&tables->walker, body);
    VEC_EACH (i, body) {
        PackedDefinition definition = definition_of(body.items[i]);
        if (!definition.name)
            continue;
        pack_bodies_apart(tables, body.items[i]);
        definition.file = tables->files.count;
        definition.tree =
            (uint32_t)pack_body(&tables->package, (StmtVec){&body.items[i], .count = 1});
        VEC_PUSH(tables->arena, tables->definitions, definition);
    }
}

static void add_file(Tables *tables, const SyntaxTree *tree)
{
    const Source *source = tree->source;
    bool is_core = text_starts_with(source->path, "python/core/");
    if (is_core)
        add_definitions(tables, tree->body);
    PackedFile file = {source->path, source->line_starts.items, source->line_starts.count,
                       (uint32_t)pack_body(&tables->package, is_core ? (StmtVec){0} : tree->body)};
    VEC_PUSH(tables->arena, tables->files, file);
}

static bool add_files(Tables *tables)
{
    Diagnostics errors = {.arena = tables->arena};
    ParseCache cache = {.arena = tables->arena};
    for (int i = 0; i < embedded_file_count; i++) {
        const EmbeddedFile *file = &embedded_files[i];
        if (!text_starts_with(file->path, "python/") || !text_ends_with(file->path, ".py"))
            continue;
        const SyntaxTree *tree =
            frontend_parse_cached(tables->arena, &errors, &cache, file->path, file->text);
        if (tree)
            add_file(tables, tree);
    }
    VEC_EACH (i, errors.list) {
        const Diagnostic *error = errors.list.items[i];
        fprintf(stderr, "runtime-gml/%s:%d: error: %s\n", error->span.source->path,
                span_line(error->span), error->message);
    }
    return !errors.list.count;
}

// A string literal compiles many times faster than a list of numbers.
static void write_bytes(Buffer *out, const char *name, Str bytes)
{
    enum { BYTES_PER_LINE = 100 };
    buffer_format(out, "const char %s[] = \"", name);
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned byte = (unsigned char)bytes.bytes[i];
        char escape[] = {'\\', (char)('0' + byte / 64), (char)('0' + byte / 8 % 8),
                         (char)('0' + byte % 8)};
        buffer_add(out, i % BYTES_PER_LINE ? "" : "\"\n\"");
        buffer_add_bytes(out, escape, sizeof escape);
    }
    buffer_add(out, "\";\n");
}

static void write_files(Buffer *out, const Tables *tables)
{
    buffer_add(out, "const PackedFile packed_files[] = {\n");
    VEC_EACH (i, tables->files) {
        const PackedFile *file = &tables->files.items[i];
        buffer_format(out, "{\"%s\", (const uint32_t[]){", file->path);
        for (int line = 0; line < file->line_count; line++)
            buffer_format(out, "%u,", file->line_starts[line]);
        buffer_format(out, "}, %d, %u},\n", file->line_count, file->tree);
    }
    buffer_format(out, "};\nconst int packed_file_count = %d;\n", tables->files.count);
}

static void write_definitions(Buffer *out, const Tables *tables)
{
    buffer_add(out, "const PackedDefinition packed_definitions[] = {\n");
    VEC_EACH (i, tables->definitions) {
        const PackedDefinition *definition = &tables->definitions.items[i];
        const char *public_name = definition->public_name;
        buffer_format(out, "{\"%s\", %s, %d, %u, %d, %d},\n", definition->name,
                      public_name ? text_format(tables->arena, "\"%s\"", public_name) : "NULL",
                      definition->file, definition->tree, definition->is_hidden,
                      map_get(&tables->assigned_names, definition->name) != NULL);
    }
    buffer_format(out, "};\nconst int packed_definition_count = %d;\n", tables->definitions.count);
}

static bool write_tables(const Tables *tables, const char *path)
{
    Buffer out = {.arena = tables->arena};
    buffer_add(&out, "#include \"analysis/packed_runtime.h\"\n");
    write_files(&out, tables);
    write_definitions(&out, tables);
    write_bytes(&out, "packed_nodes", buffer_str(&tables->package.nodes));
    write_bytes(&out, "packed_texts", buffer_str(&tables->package.texts));
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(out.bytes, 1, out.length, file) == out.length;
    is_written &= file && fclose(file) == 0;
    if (!is_written)
        perror(path);
    return is_written;
}

int main(int count, char **arguments)
{
    Arena *arena = arena_create();
    Tables tables = {{walk_expr_children, find_global_statements},
                     arena,
                     .package = {.nodes.arena = arena, .texts.arena = arena}};
    buffer_add_char(&tables.package.nodes, '\0'); // so that no body has the offset 0
    bool succeeded = count == 2 && add_files(&tables) && write_tables(&tables, arguments[1]);
    arena_destroy(arena);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
