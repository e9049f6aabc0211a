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

// A built-in has a new Source in each round, but the same path and text.
static const char *text_at(Span place)
{
    return span_text(place).bytes;
}

// No place, unless its source outlasts the round.
static Span lasting_span(const Memory *memory, const Span *span)
{
    const SyntaxTree *tree =
        span && span->source ? map_get(&memory->trees, span->source->path) : NULL;
    return tree && tree->source == span->source ? *span : (Span){0};
}

void program_revise(Program *program, Span place)
{
    Memory *memory = program->memory;
    if (!program_was_revised(program, place)) {
        Span cause = lasting_span(memory, program->user_code);
        *pair_map_slot(memory->arena, &memory->revisions, place.source->path, text_at(place)) =
            arena_copy(memory->arena, &cause, sizeof cause);
        program->needs_another_round = true;
    }
}

const Span *program_revision_cause(Program *program, Span place)
{
    return pair_map_get(&program->memory->revisions, place.source->path, text_at(place));
}

bool program_was_revised(Program *program, Span place)
{
    return place.source && program_revision_cause(program, place);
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
