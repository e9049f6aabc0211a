#include "emitter/emitter.h"

#include "emitter/graph.h"
#include "emitter/improve/access.h"
#include "emitter/improve/ownership.h"
#include "emitter/kernel.h"
#include "emitter/names.h"
#include "emitter/passes.h"
#include "emitter/tree/inlining.h"
#include "emitter/twins.h"
#include "emitter/write/output.h"
#include "emitter/write/print.h"

static bool runs_often(const Unit *unit)
{
    return unit->holds & HOLDS_LOOP || unit->routine->is_hot;
}

// As far as a copy that is inlined needs.
static void prepare_unit(Unit *unit)
{
    if (unit->holds & HOLDS_DISTANCE && runs_often(unit))
        distances_estimate(unit);
    simplify_unit(unit);
    // The parts of one may be tuples or records in turn.
    for (int round = 0; round < 2 && unit->holds & HOLDS_AGGREGATE && scalars_replace(unit);
         round++)
        simplify_again(unit);
    if (unit->holds & HOLDS_AGGREGATE && runs_often(unit) && sinking_move_makings(unit))
        simplify_again(unit);
    inlining_offer(unit);
}

// Whether its own text will most likely not be written. Its callers have to know if it makes a new
// value, which comes out later.
static bool can_wait(const Unit *unit)
{
    return !unit->routine->is_linked && !(unit->holds & HOLDS_FRESH_VALUE) &&
           inlining_suits_all_calls(unit->routine);
}

static void improve_unit(Unit *unit)
{
    unsigned lists_tuples = HOLDS_TUPLE | HOLDS_FRESH_VALUE | HOLDS_LOOP;
    if (unit->is_classic && unit->function->module &&
        (unit->holds & lists_tuples) == lists_tuples && columns_split(unit))
        simplify_again(unit);
    if (unit->routine->call_count)
        access_summarise(unit);
    if (unit->is_classic && release_values(unit))
        simplify_again(unit);
    if (unit->is_classic && unit->holds & HOLDS_AGGREGATE)
        records_skip_marking(unit);
    if (unit->holds & HOLDS_LOOP && hoisting_move_loads(unit))
        simplify_again(unit);
    if (unit->is_classic && runs_often(unit))
        reuse_loads(unit);
    if (!unit->is_classic && unit->holds & HOLDS_LOOK_UP && defaults_join(unit))
        simplify_again(unit);
    if (unit->holds & HOLDS_LOOP)
        counters_to_repeats(unit);
}

// If the guess about its own calls proves wrong, it starts again with what is left of it. NULL if
// the routine can wait; its callers then know as little of it as of one that is yet to be compiled.
static Unit *improved_unit(Emitter *emitter, Routine *routine)
{
    unsigned guess =
        emitter->target == TARGET_CLASSIC ? ownership_guess_bare_parameters(routine) : 0;
    for (;;) {
        routine->borrowed_parameters = routine->bare_parameters = guess;
        Unit *unit = flatten_routine(emitter, routine);
        prepare_unit(unit);
        if (can_wait(unit)) {
            routine->borrowed_parameters = routine->bare_parameters = 0;
            return NULL;
        }
        improve_unit(unit);
        if (!routine->calls_itself || routine->bare_parameters == guess)
            return unit;
        guess = routine->bare_parameters;
        routine->fresh_result = FRESH_NOT;
        routine->pattern = NULL;
        arena_clear(emitter->scratch);
    }
}

static void compile_unit(Unit *unit)
{
    if (unit->function == unit->emitter->program->init)
        start_up_survey(unit);
    if (unit->holds & HOLDS_COLLECTION)
        pins_add(unit);
    if (unit->holds & (HOLDS_LOOP | HOLDS_GUARD | HOLDS_UNWINDING) || unit->routine->counts_depth)
        prune_unreachable(unit);
    if (unit->holds & HOLDS_LOOP)
        steps_settle(unit);
    if (unit->function->is_generator)
        generator_resume(unit);
    guards_expand(unit);
    if (unit->holds & HOLDS_UNWINDING || unit->routine->counts_depth)
        unwind_exceptions(unit);
    restructure_jumps(unit);
    if (unit->holds & HOLDS_FAR_JUMP)
        jumps_lower(unit);
    if (unit->is_classic && !unit->function->module && unit->function->parameter_count)
        arguments_choose(unit);
    print_unit(unit);
}

static void compile_body(Emitter *emitter, Routine *routine)
{
    Unit *unit = improved_unit(emitter, routine);
    routine->is_put_off = !unit;
    if (unit)
        compile_unit(unit);
    arena_clear(emitter->scratch);
}

// Callees come first, so that their callers know them well. One that is only called on the way to
// an error is of less interest, and would close many cycles.
static void compile_routine(Emitter *emitter, Routine *routine)
{
    if (routine->is_compiled || !routine->function)
        return;
    routine->is_compiled = true;
    VEC_EACH (i, routine->callees) {
        if (!routine->callees.items[i].is_doomed)
            compile_routine(emitter, program_survivor(routine->callees.items[i].routine));
    }
    compile_body(emitter, routine);
}

// Only what the finished text names is written, as calls may have been inlined or dropped.
static void link_routine(Emitter *emitter, Routine *routine)
{
    if (routine->is_linked)
        return;
    routine->is_linked = true;
    compile_routine(emitter, routine);
    if (routine->is_put_off)
        compile_body(emitter, routine);
    routine->needs_start_up = routine->globals.count;
    VEC_EACH (i, routine->templates)
        routine->needs_start_up |= kernel_link_template(emitter, routine->templates.items[i]);
    VEC_EACH (i, routine->globals) {
        IrGlobal *global = routine->globals.items[i];
        if (global->is_used)
            continue;
        global->is_used = true;
        VEC_PUSH(emitter->arena, emitter->used_globals, global);
        if (global->initial && global->initial->kind == IR_REFERENCE)
            link_routine(emitter, program_routine(global->initial->function));
    }
    VEC_EACH (i, routine->body.marks) {
        Mark mark = routine->body.marks.items[i];
        if (mark.kind != MARK_NAME && mark.kind != MARK_FRAME_SIZE)
            continue;
        Routine *named = emitter->routines.items[mark.number];
        emitter->has_start_up |= named->function == emitter->program->init;
        link_routine(emitter, named);
    }
    VEC_PUSH(emitter->arena, emitter->linked, routine);
}

static void link_object(Emitter *emitter, const IrObject *object)
{
    VEC_EACH (i, object->events)
        link_routine(emitter, program_routine(object->events.items[i].code));
}

static void link_program(Emitter *emitter)
{
    const IrProgram *program = emitter->program;
    link_routine(emitter, program_routine(program->init));
    emitter->has_start_up |= emitter->has_module_code;
    VEC_EACH (i, program->entries) {
        Routine *entry = program_routine(program->entries.items[i]);
        if (!entry->is_left_out)
            link_routine(emitter, entry);
    }
    VEC_EACH (i, program->objects)
        link_object(emitter, &program->objects.items[i]);
    VEC_EACH (i, program->wanted_kernel)
        kernel_link(emitter, program->wanted_kernel.items[i]);
}

static void link_start_up(Emitter *emitter)
{
    const IrProgram *program = emitter->program;
    emitter->start_up = start_up_write(emitter);
    if (emitter->has_start_up && program->keeper) {
        link_object(emitter, program->keeper);
        link_routine(emitter, program_routine(program->enter));
        emitter->start_up = start_up_write(emitter);
    }
    start_up_find_needs(emitter);
}

static void destroy(Emitter *emitter)
{
    arena_destroy(emitter->scratch);
    arena_destroy(emitter->arena);
}

Emitter *emitter_compile(Arena *arena, Diagnostics *diagnostics, IrProgram *program)
{
    Emitter *emitter = ARENA_NEW(arena, Emitter);
    *emitter = (Emitter){arena_create(),
                         arena_create(),
                         arena,
                         diagnostics,
                         program,
                         program->target,
                         .has_start_up = program->is_run_by_caller};
    emitter->vocabulary = (Vocabulary){.arena = emitter->arena, .target = program->target};
    emitter->sheet.text.arena = emitter->arena;
    VEC_EACH (i, program->inlined_lines)
        VEC_PUSH(emitter->arena, emitter->inlined_lines, program->inlined_lines.items[i]);
    int error_count = diagnostics->error_count;
    if (!program->init)
        program->init = ARENA_NEW(arena, IrFunction);
    graph_build(emitter);
    twins_find(emitter);
    kernel_load(emitter);
    names_allocate(emitter);
    if (diagnostics->error_count > error_count) {
        destroy(emitter);
        return NULL;
    }
    link_program(emitter);
    link_start_up(emitter);
    return emitter;
}

Bundle *emitter_finish(Emitter *emitter)
{
    merge_twins(emitter);
    Bundle *bundle = layout_bundle(emitter);
    destroy(emitter);
    return bundle;
}

bool emitter_finds_recursion(const IrProgram *program)
{
    Arena *arena = arena_create();
    Emitter emitter = {.arena = arena, .scratch = arena, .program = program};
    bool recurses = graph_links_recurse(&emitter);
    arena_destroy(arena);
    return recurses;
}
