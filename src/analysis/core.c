#include "analysis/core.h"

#include "analysis/scopes.h"
#include "analysis/symbols.h"
#include "base/embedded.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_INTERNAL_FAILURE = 4 };

typedef struct {
    const EmbeddedFile *file;
    const char *name;
    const char *start;
    const char *end;
    int line;
    bool is_hidden;
} Definition;

static const char *read_name(Arena *arena, const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return text_copy(arena, text, length);
}

static bool line_holds(const char *line, const char *end, const char *wanted)
{
    for (size_t length = strlen(wanted); line + length <= end; line++) {
        if (memcmp(line, wanted, length) == 0)
            return true;
    }
    return false;
}

static bool toggles_docstring(const char *line, const char *end)
{
    bool toggles = false;
    while ((line = memchr(line, '"', (size_t)(end - line)))) {
        bool is_triple = line[1] == '"' && line[2] == '"';
        toggles ^= is_triple;
        line += is_triple ? 3 : 1;
    }
    return toggles;
}

static void note_global_statement(Program *program, const char *text)
{
    do {
        text += strspn(text, ", ");
        const char *name = read_name(program->arena, text);
        map_put(program->arena, &program->core_assigned_names, name, program);
        text += strlen(name);
    } while (*text == ',');
}

// The name that a line in column 0 defines, or NULL.
static const char *defined_name(Arena *arena, const char *line, const char *end)
{
    if (text_starts_with(line, "def ") || text_starts_with(line, "class "))
        return read_name(arena, strchr(line, ' ') + 1);
    const char *name = read_name(arena, line);
    const char *rest = line + strlen(name);
    bool is_assignment = text_starts_with(rest, " = ") || text_starts_with(rest, ": ");
    return is_assignment && !line_holds(line, end, "TypeVar(") ? name : NULL;
}

static void index_line(Program *program, Definition *definition, const char *line, const char *end)
{
    Arena *arena = program->arena;
    if (text_starts_with(line, "@builtin(\"")) {
        const char *name = read_name(arena, strchr(line, '"') + 1);
        definition->is_hidden = line_holds(line, end, "hidden=True");
        if (!definition->is_hidden || !map_get(&program->core_public_names, name))
            map_put(arena, &program->core_public_names, name, definition);
    } else if (*line != '@') {
        definition->name = defined_name(arena, line, end);
        if (definition->name)
            map_put(arena, &program->core_definitions, definition->name, definition);
    }
}

static void index_file(Program *program, const EmbeddedFile *file)
{
    Definition *definition = NULL;
    bool is_decorated = false;
    bool in_docstring = false;
    const char *file_end = file->text.bytes + file->text.length;
    int number = 1;
    for (const char *line = file->text.bytes; line < file_end; number++) {
        const char *end = memchr(line, '\n', (size_t)(file_end - line));
        end = end ? end + 1 : file_end;
        if (!in_docstring && (isalpha((unsigned char)*line) || *line == '_' || *line == '@')) {
            if (!is_decorated) {
                definition = ARENA_NEW(program->arena, Definition);
                *definition = (Definition){.file = file, .start = line, .line = number};
            }
            is_decorated = *line == '@';
            index_line(program, definition, line, end);
        } else if (!in_docstring) {
            const char *text = line + strspn(line, " ");
            if (*text == 'g' && text_starts_with(text, "global "))
                note_global_statement(program, text + strlen("global "));
        }
        in_docstring ^= toggles_docstring(line, end);
        if (definition && *line != '#' && *line != '\n')
            definition->end = end;
        line = end;
    }
}

void core_index(Program *program)
{
    for (int i = 0; i < embedded_file_count; i++) {
        if (text_starts_with(embedded_files[i].path, "python/core/"))
            index_file(program, &embedded_files[i]);
    }
}

Symbol *core_find(Program *program, const char *name)
{
    Symbol *symbol = map_get(&program->core->scope->symbols, name);
    const Definition *definition = symbol ? NULL : map_get(&program->core_definitions, name);
    if (!definition)
        return symbol;

    // Blank lines keep the line numbers true.
    Buffer text = {.arena = program->arena};
    for (int line = 1; line < definition->line; line++)
        buffer_add_char(&text, '\n');
    buffer_add_bytes(&text, definition->start, (size_t)(definition->end - definition->start));
    const char *path = text_format(program->arena, "%s(%s)", definition->file->path, name);
    SyntaxTree *tree = program_parse(program, path, buffer_str(&text));
    if (!tree)
        return NULL;
    scopes_analyse(program, program->core, tree->body);
    symbol = map_get(&program->core->scope->symbols, name);
    if (symbol && map_get(&program->core_assigned_names, name))
        symbol->is_assigned_elsewhere = true;
    return symbol;
}

// The runtime's own name for a built-in that has no decorator to declare it, or NULL.
static const char *undecorated_name(const char *name)
{
    static const char *const names[][2] = {
        {"NotImplemented", "NOT_IMPLEMENTED"},
        {"Ellipsis", "ELLIPSIS"},
        {"IOError", "OSError"},
        {"EnvironmentError", "OSError"},
    };
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (text_equal(name, names[i][0]))
            return names[i][1];
    }
    return NULL;
}

Symbol *core_find_public(Program *program, const char *name, bool include_hidden)
{
    if (undecorated_name(name))
        return core_find(program, undecorated_name(name));
    const Definition *definition = map_get(&program->core_public_names, name);
    if (!definition || !definition->name || (definition->is_hidden && !include_hidden))
        return NULL;
    return core_find(program, definition->name);
}

bool core_has_public(Program *program, const char *name)
{
    const Definition *definition = map_get(&program->core_public_names, name);
    return (definition && !definition->is_hidden) || undecorated_name(name);
}

void core_suggest(Program *program, Suggestion *suggestion)
{
    VEC_EACH (i, program->core_public_names.entries) {
        const MapEntry *entry = &program->core_public_names.entries.items[i];
        if (!((const Definition *)entry->value)->is_hidden)
            suggestion_offer(suggestion, entry->key);
    }
}

static Symbol *require(Program *program, Symbol *symbol, Meaning meaning, const char *name)
{
    symbol = symbol_resolve(program, symbol);
    if (!symbol || symbol->meaning != meaning) {
        fprintf(stderr, "pygml: internal error: the runtime lacks `%s`\n", name);
        exit(EXIT_INTERNAL_FAILURE);
    }
    return symbol;
}

Function *core_function(Program *program, const char *name)
{
    Symbol *symbol = core_find(program, name);
    symbol = symbol ? symbol : core_find_public(program, name, true);
    return require(program, symbol, MEANING_FUNCTION, name)->function;
}

Class *core_class(Program *program, const char *name)
{
    Symbol *symbol = core_find_public(program, name, true);
    symbol = symbol ? symbol : core_find(program, name);
    return require(program, symbol, MEANING_CLASS, name)->cls;
}
