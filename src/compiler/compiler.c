#include "compiler/compiler.h"

#include "analysis/dynamic_classes.h"
#include "analysis/modules.h"
#include "analysis/refusals.h"
#include "analysis/symbols.h"
#include "emitter/emitter.h"
#include "expansion/expansion.h"
#include "lowering/lowering.h"
#include "ranges/ranges.h"

// Whether a class is static has to be settled before any code relies on its layout.
static void resolve_user_symbols(Program *program)
{
    VEC_EACH (i, program->user_modules) {
        const Map *symbols = &program->user_modules.items[i]->scope->symbols;
        VEC_EACH (j, symbols->entries) {
            Symbol *symbol = symbols->entries.items[j].value;
            symbol_resolve(program, symbol);
            if (symbol->meaning == MEANING_FUNCTION || symbol->meaning == MEANING_CLASS)
                map_put(program->arena, &program->definition_names, symbol->name, symbol);
        }
    }
}

static Bundle *lower_and_emit(Program *program, bool opens_public_functions)
{
    Emitter *emitter = NULL;
    BundleDynamicClassVec dynamic_classes = {0};
    Lowering *lowering = lowering_create(program, opens_public_functions);
    IrProgram *fragments = lowering_run(lowering);
    if (!program->needs_another_round && emitter_finds_recursion(fragments))
        lowering_add_recursion_error(lowering);
    if (!program->needs_another_round) {
        lowering_report(lowering);
        if (!program->diagnostics->error_count) {
            if (program->probes_types)
                dynamic_classes = dynamic_classes_find(program);
            lowering_fuse_generators(lowering);
            arena_clear(program->memory->parses.arena); // the syntax trees
            arena_clear(program->inference);
            ranges_simplify(program->arena, fragments);
            emitter = emitter_compile(program->memory->arena, program->diagnostics, fragments);
        }
    }
    lowering_destroy(lowering);
    if (!emitter)
        return NULL;
    Bundle *bundle = emitter_finish(emitter);
    bundle->dynamic_classes = dynamic_classes;
    return bundle;
}

// The expansion has changed the user's trees in place. The others come back when they are needed.
static void parse_again(const Program *program)
{
    Memory *memory = program->memory;
    arena_clear(memory->parses.arena);
    memory->parses = (ParseCache){.arena = memory->parses.arena};
    memory->trees = (Map){0};
    VEC_EACH (i, program->modules.entries) {
        const Module *module = program->modules.entries.items[i].value;
        if (module->kind == MODULE_USER && module->source)
            map_put(memory->arena, &memory->trees, module->source->path,
                    frontend_parse_again(memory->arena, &memory->parses, module->source));
    }
    memory->lasting_diagnostics = memory->parse_diagnostics;
}

static void expand(Program *program)
{
    Memory *memory = program->memory;
    memory->parse_diagnostics = program->diagnostics->list.count;
    expansion_apply(program);
    memory->is_expanded = true;
    memory->lasting_diagnostics = program->diagnostics->list.count;
}

static Bundle *run_round(Program *program, const CompileOptions *options)
{
    program_start(program);
    if (options->text.bytes)
        program_parse(program, options->paths.items[0], options->text);
    modules_find_given(program, options->paths);
    if (!program->memory->is_expanded && !program->diagnostics->error_count)
        expand(program);
    modules_load_given(program);
    if (program->diagnostics->error_count)
        return NULL;
    resolve_user_symbols(program);
    VEC_EACH (i, program->user_modules)
        refusals_check(program, program->user_modules.items[i]);
    if (program->diagnostics->error_count)
        return NULL;
    return lower_and_emit(program, options->mode == COMPILE_LOOSE);
}

Bundle *compiler_compile(Arena *arena, Diagnostics *diagnostics, const CompileOptions *options)
{
    Memory memory = {.arena = arena, .parses = {arena_create()}};
    int errors_before = diagnostics->error_count;
    for (;;) {
        Program program = {
            .arena = arena_create(),
            .inference = arena_create(),
            .diagnostics = diagnostics,
            .memory = &memory,
            .target = options->target,
            .host = options->host,
            .is_run = options->mode == COMPILE_RUN,
            .probes_types = options->probes_types,
        };
        Bundle *bundle = run_round(&program, options);
        arena_destroy(program.inference);
        if (!program.needs_another_round || diagnostics->error_count > errors_before) {
            arena_destroy(memory.parses.arena);
            arena_absorb(arena, program.arena); // the result and the diagnostics point into it
            return bundle;
        }
        if (!memory.is_expanded)
            parse_again(&program);
        arena_destroy(program.arena);
        diagnostics->list.count = memory.lasting_diagnostics;
    }
}
