#include "compiler/compiler.h"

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
    Lowering *lowering = lowering_create(program, opens_public_functions);
    IrProgram *fragments = lowering_run(lowering);
    if (!program->needs_another_round && emitter_finds_recursion(fragments))
        lowering_add_recursion_error(lowering);
    if (!program->needs_another_round) {
        lowering_report(lowering);
        if (!program->diagnostics->error_count) {
            lowering_fuse_generators(lowering);
            arena_clear(program->memory->parses.arena); // the syntax trees
            arena_clear(program->inference);
            ranges_simplify(program->arena, fragments);
            emitter = emitter_compile(program->memory->arena, program->diagnostics, fragments);
        }
    }
    lowering_destroy(lowering);
    return emitter ? emitter_finish(emitter) : NULL;
}

static Bundle *run_round(Program *program, const CompileOptions *options)
{
    program_start(program);
    if (options->text.bytes)
        program_parse(program, options->paths.items[0], options->text);
    modules_find_given(program, options->paths);
    bool is_first_round = !program->memory->revisions.entries.count;
    if (is_first_round && !program->diagnostics->error_count)
        expansion_apply(program);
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
    Diagnostics before = *diagnostics;
    for (;;) {
        Program program = {
            .arena = arena,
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
        if (!program.needs_another_round || diagnostics->error_count > before.error_count) {
            arena_destroy(memory.parses.arena);
            return bundle;
        }
        diagnostics->list.count = before.list.count;
    }
}
