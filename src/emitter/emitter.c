#include "emitter/emitter.h"

#include "emitter/graph.h"
#include "emitter/kernel.h"
#include "emitter/names.h"
#include "emitter/output.h"
#include "emitter/passes.h"
#include "emitter/print.h"

// The collector is shown every variable, so each needs a value from the start.
static void clear_variables(Unit *unit)
{
    Block body = {0};
    for (int i = unit->function->parameter_count; i < unit->function->variables.count; i++) {
        const Local *local = unit->locals.items[i];
        if (local->uses)
            block_add_assign(unit, &body, local->expr, expr_number(unit, 0), 0);
    }
    block_extend(unit, &body, &unit->body);
    unit->body = body;
}

static bool does_something(const Block *body)
{
    VEC_EACH (i, *body) {
        const Stmt *stmt = body->items[i];
        if (stmt->kind != STMT_COMMENT && !(stmt->kind == STMT_RETURN && expr_is_atom(stmt->value)))
            return true;
    }
    return false;
}

static void end_with_return(Unit *unit)
{
    bool has_value = !unit->routine->is_event && !unit->function->is_constructor;
    const Stmt *last = block_last(&unit->body);
    if (!has_value && last && last->kind == STMT_RETURN)
        unit->body.count--;
    if (has_value && !block_ends_in_jump(&unit->body))
        block_add_new(unit, &unit->body, STMT_RETURN, expr_undefined(unit), 0);
}

static void compile_unit(Unit *unit)
{
    simplify_unit(unit);
    if (unit->function == unit->emitter->program->init)
        unit->emitter->has_start_up |= does_something(&unit->body);
    steps_settle(unit);
    if (unit->function->is_generator)
        generator_resume(unit);
    if (unit->function->keeps_variables)
        clear_variables(unit);
    guards_expand(unit);
    unwind_exceptions(unit);
    restructure_jumps(unit);
    jumps_lower(unit);
    end_with_return(unit);
    print_unit(unit);
}

// Only what the finished text names is compiled, as simplifying may have dropped a call.
static void compile_routine(Emitter *emitter, Routine *routine)
{
    if (routine->is_compiled)
        return;
    routine->is_compiled = true;
    Arena *arena = arena_create();
    compile_unit(flatten_routine(arena, emitter, routine));
    arena_destroy(arena);
    kernel_link(emitter, routine->body.bytes);
    VEC_EACH (i, routine->needs) {
        emitter->has_start_up |= routine->needs.items[i]->function == emitter->program->init;
        compile_routine(emitter, routine->needs.items[i]);
    }
    VEC_PUSH(emitter->arena, emitter->compiled, routine);
}

static void compile_program(Emitter *emitter)
{
    const IrProgram *program = emitter->program;
    compile_routine(emitter, program_routine(program->init));
    VEC_EACH (i, program->entries) {
        Routine *entry = program_routine(program->entries.items[i]);
        if (!entry->is_left_out)
            compile_routine(emitter, entry);
    }
    VEC_EACH (i, program->objects) {
        VEC_EACH (j, program->objects.items[i].events)
            compile_routine(emitter,
                            program_routine(program->objects.items[i].events.items[j].code));
    }
    VEC_EACH (i, emitter->used_globals.entries) {
        const IrGlobal *global = emitter->used_globals.entries.items[i].value;
        if (global->initial && global->initial->kind == IR_REFERENCE)
            compile_routine(emitter, program_routine(global->initial->function));
    }
    VEC_EACH (i, program->wanted_kernel)
        kernel_link(emitter, program->wanted_kernel.items[i]);
}

Bundle *emitter_emit(Arena *arena, Diagnostics *diagnostics, IrProgram *program)
{
    Emitter emitter = {arena, diagnostics, program, program->target,
                       .has_start_up = program->is_run_by_caller};
    int error_count = diagnostics->error_count;
    if (!program->init)
        program->init = ARENA_NEW(arena, IrFunction);
    graph_build(&emitter);
    kernel_load(&emitter);
    names_allocate(&emitter);
    Bundle *bundle = NULL;
    if (diagnostics->error_count == error_count) {
        compile_program(&emitter);
        Str start_up = start_up_write(&emitter);
        merge_twins(&emitter);
        bundle = layout_bundle(&emitter, start_up);
    }
    graph_forget(&emitter);
    return bundle;
}

bool emitter_finds_recursion(Arena *arena, const IrProgram *program)
{
    Emitter emitter = {.arena = arena, .program = program, .target = program->target};
    graph_build(&emitter);
    graph_forget(&emitter);
    return emitter.counts_depth;
}
