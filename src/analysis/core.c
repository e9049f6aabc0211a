#include "analysis/core.h"

#include "analysis/packed_runtime.h"
#include "analysis/scopes.h"
#include "analysis/symbols.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_INTERNAL_FAILURE = 4 };

void core_index(Program *program)
{
    map_reserve(program->arena, &program->core_definitions, packed_definition_count);
    for (int i = 0; i < packed_definition_count; i++) {
        PackedDefinition *definition = (PackedDefinition *)&packed_definitions[i];
        const char *public_name = definition->public_name;
        map_put(program->arena, &program->core_definitions, definition->name, definition);
        if (public_name &&
            !(definition->is_hidden && map_get(&program->core_public_names, public_name)))
            map_put(program->arena, &program->core_public_names, public_name, definition);
    }
}

Symbol *core_find(Program *program, const char *name)
{
    Symbol *symbol = map_get(&program->core->scope->symbols, name);
    const PackedDefinition *definition = symbol ? NULL : map_get(&program->core_definitions, name);
    if (!definition)
        return symbol;
    scopes_analyse(program, program->core, unpack_definition(program->arena, definition));
    symbol = map_get(&program->core->scope->symbols, name);
    if (symbol && definition->is_assigned)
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
    Symbol *symbol = map_get(&program->found_public_names, name);
    if (symbol)
        return symbol;
    if (undecorated_name(name))
        return core_find(program, undecorated_name(name));
    const PackedDefinition *definition = map_get(&program->core_public_names, name);
    if (!definition || (definition->is_hidden && !include_hidden))
        return NULL;
    symbol = core_find(program, definition->name);
    if (!definition->is_hidden)
        map_put(program->arena, &program->found_public_names, definition->public_name, symbol);
    return symbol;
}

bool core_has_public(Program *program, const char *name)
{
    const PackedDefinition *definition = map_get(&program->core_public_names, name);
    return (definition && !definition->is_hidden) || undecorated_name(name);
}

void core_suggest(Program *program, Suggestion *suggestion)
{
    VEC_EACH (i, program->core_public_names.entries) {
        const MapEntry *entry = &program->core_public_names.entries.items[i];
        if (!((const PackedDefinition *)entry->value)->is_hidden)
            suggestion_offer(suggestion, entry->key);
    }
}

static Symbol *find_required(Program *program, const char *name, Meaning meaning)
{
    bool is_class = meaning == MEANING_CLASS;
    Symbol *symbol = is_class ? NULL : core_find(program, name);
    symbol = symbol ? symbol : core_find_public(program, name, true);
    symbol = symbol_resolve(program, symbol ? symbol : core_find(program, name));
    if (!symbol || symbol->meaning != meaning) {
        fprintf(stderr, "pygml: internal error: the runtime lacks `%s`\n", name);
        exit(EXIT_INTERNAL_FAILURE);
    }
    return symbol;
}

// The compiler asks for the same few all the time, mostly by the same literal.
static inline const RecentName *require(Program *program, const char *name, Meaning meaning)
{
    RecentName *recent = &program->recent_names[(uintptr_t)name % COUNT_OF(program->recent_names)];
    bool has_meaning = meaning == MEANING_CLASS ? recent->cls != NULL : recent->function != NULL;
    if (has_meaning && strcmp(recent->name, name) == 0)
        return recent;
    const Symbol *symbol = find_required(program, name, meaning);
    *recent = meaning == MEANING_CLASS ? (RecentName){.cls = symbol->cls}
                                       : (RecentName){.function = symbol->function};
    if (strlen(name) < sizeof recent->name)
        memcpy(recent->name, name, strlen(name));
    return recent;
}

Function *core_function(Program *program, const char *name)
{
    return require(program, name, MEANING_FUNCTION)->function;
}

Class *core_class(Program *program, const char *name)
{
    return require(program, name, MEANING_CLASS)->cls;
}
