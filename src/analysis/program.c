#include "analysis/program.h"

#include "analysis/core.h"
#include "analysis/scopes.h"
#include "analysis/types.h"

enum { FIRST_FREE_CLASS_ID = 32 };

static Module *add_special_module(Program *program, ModuleKind kind, const char *name)
{
    Module *module = ARENA_NEW(program->arena, Module);
    *module = (Module){.kind = kind, .name = name, .is_typed = kind == MODULE_CORE};
    module->scope = scope_create(program, SCOPE_MODULE, NULL, module);
    return module;
}

void program_start(Program *program)
{
    program->agenda.arena = program->inference;
    program->next_class_id = FIRST_FREE_CLASS_ID;
    program->any_place = place_fixed(program, TYPE_ANY);
    program->core = add_special_module(program, MODULE_CORE, "builtins");
    program->engine = add_special_module(program, MODULE_ENGINE, "gm");
    core_index(program);
}

static const char *revision_key(Arena *arena, Span place)
{
    return text_format(arena, "%s:%u", place.source->path, place.start);
}

void program_revise(Program *program, Span place)
{
    Memory *memory = program->memory;
    if (!program_was_revised(program, place)) {
        map_put(memory->arena, &memory->revisions, revision_key(memory->arena, place), memory);
        program->needs_another_round = true;
    }
}

bool program_was_revised(Program *program, Span place)
{
    const Map *revisions = &program->memory->revisions;
    return revisions->entries.count && place.source &&
           map_get(revisions, revision_key(program->arena, place));
}

SyntaxTree *program_parse(Program *program, const char *path, Str text)
{
    Memory *memory = program->memory;
    SyntaxTree *tree = map_get(&memory->trees, path);
    if (!tree) {
        path = text_format(memory->arena, "%s", path);
        tree =
            frontend_parse_cached(memory->arena, program->diagnostics, &memory->parses, path, text);
        map_put(memory->arena, &memory->trees, path, tree);
    }
    return tree;
}
