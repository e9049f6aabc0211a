#include "lowering/constructs.h"

#include <stdlib.h>
#include <string.h>

enum { LATE_TURN_GROWTH = 8 };

static void build_start(Lowerer *lw)
{
    VEC_EACH (i, lw->program->user_modules) {
        if (lw->program->user_modules.items[i]->is_given)
            run_module(lw, lw->program->user_modules.items[i]);
    }
    if (lw->program->is_run && holds(lw, &lw->lowering->has_partial_lines))
        call_raw(lw, "flush_output", NO_EXPRS);
    start_frames(lw);
}

Lowering *lowering_create(Program *program, bool opens_public_functions)
{
    Lowering *lowering = ARENA_NEW(program->arena, Lowering);
    *lowering = (Lowering){.program = program, .opens_public_functions = opens_public_functions};
    lowering->output = (IrProgram){
        .target = program->target, .host = program->host, .is_run_by_caller = program->is_run};
    lowering->code = ir_store_create();
    VEC_EACH (i, program->user_modules)
        VEC_PUSH(program->arena, lowering->output.modules, program->user_modules.items[i]->name);
    bool is_new = false;
    lowering->start = instance_find(lowering, "start", build_start, &is_new);
    VEC_PUSH(program->arena, lowering->roots, lowering->start);
    add_entries(lowering);
    return lowering;
}

// Sets `reached`, in an order that depends on the program alone.
static void find_reached(Lowering *lowering)
{
    Arena *arena = lowering->program->arena;
    VEC_EACH (i, lowering->reached)
        lowering->reached.items[i]->is_reached = false;
    lowering->reached.count = 0;
    VEC_EACH (i, lowering->roots) {
        lowering->roots.items[i]->is_reached = true;
        VEC_PUSH(arena, lowering->reached, lowering->roots.items[i]);
    }
    VEC_EACH (i, lowering->reached) {
        const Instance *user = lowering->reached.items[i];
        VEC_EACH (j, user->uses) {
            if (!user->uses.items[j]->is_reached)
                VEC_PUSH(arena, lowering->reached, user->uses.items[j]);
            user->uses.items[j]->is_reached = true;
        }
    }
}

static int compare_definitions(const void *left, const void *right)
{
    const Instance *a = *(Instance *const *)left;
    const Instance *b = *(Instance *const *)right;
    if (a->scope->module != b->scope->module)
        return a->scope->module->order - b->scope->module->order;
    if (a->scope->module->kind == MODULE_CORE)
        return strcmp(a->ir.name, b->ir.name);
    return a->definition->span.start < b->definition->span.start ? -1 : 1;
}

// The library's definitions that the program needs, and then its own modules.
static IrFunction *make_init(Lowering *lowering)
{
    Arena *arena = lowering->program->arena;
    VEC(Instance *) definitions = {0};
    VEC_EACH (i, lowering->reached) {
        Instance *instance = lowering->reached.items[i];
        if (instance->definition && instance->has_code.holds)
            VEC_PUSH(arena, definitions, instance);
    }
    if (definitions.count)
        qsort((void *)definitions.items, (size_t)definitions.count, sizeof(Instance *),
              compare_definitions);
    IrFunction *init = ARENA_NEW(arena, IrFunction);
    *init = lowering->start->ir;
    init->name = "py_init";
    init->body = (IrBlock){0};
    VEC_EACH (i, definitions) {
        IrStmt *call = ARENA_NEW(arena, IrStmt);
        *call = (IrStmt){.kind = IR_EVALUATE,
                         .value = ir_call(arena, &definitions.items[i]->ir, NO_EXPRS)};
        VEC_PUSH(arena, init->body, call);
        VEC_PUSH(arena, init->links, ((IrLink){IR_CALL, call->value->function}));
    }
    VEC_EACH (i, lowering->start->ir.body)
        VEC_PUSH(arena, init->body, lowering->start->ir.body.items[i]);
    return init;
}

// Module by module, each with the functions that GML may call. What holds for the whole program
// then mostly comes out while little has been lowered.
static void lower_modules(Lowering *lowering)
{
    Program *program = lowering->program;
    int next_root = 0;
    int next_late_turn = 1;
    VEC_EACH (i, program->user_modules) {
        Module *module = program->user_modules.items[i];
        if (module->is_given && module->body.count)
            agenda_hurry(&program->agenda, &module_instance(lowering, module)->task);
        for (; next_root < lowering->roots.count; next_root++) {
            Instance *root = lowering->roots.items[next_root];
            if (root->role == ROLE_ENTRY && root->scope->module != module)
                break;
            if (root->role == ROLE_ENTRY)
                agenda_hurry(&program->agenda, &root->task);
        }
        instances_take_turn(lowering, TURN_SOON);
        // At ever longer intervals, as these tasks grow with the program.
        if (i + 1 == next_late_turn) {
            next_late_turn *= LATE_TURN_GROWTH;
            if (next_late_turn < program->user_modules.count)
                instances_take_turn(lowering, TURN_LATE);
        }
    }
}

IrProgram *lowering_run(Lowering *lowering)
{
    if (lowering->start->task.is_queued)
        lower_modules(lowering);
    do {
        instances_settle(lowering);
        if (lowering->program->needs_another_round)
            return NULL;
        find_reached(lowering);
        share_structs(lowering);
    } while (agenda_has_tasks(&lowering->program->agenda) || open_returned_lists(lowering) ||
             catch_stops_in_generators(lowering));
    globals_find_roots(lowering);
    collect_objects(lowering);
    lowering->output.init = make_init(lowering);
    return &lowering->output;
}

void lowering_add_recursion_error(Lowering *lowering)
{
    Instance *instance =
        typed_instance(lowering, core_function(lowering->program, "raise_recursion_error"));
    VEC_PUSH(lowering->program->arena, lowering->roots, instance);
    lowering->output.recursion_error = &instance->ir;
    lowering_run(lowering);
}

// The instances of one function find the same things.
void lowering_report(const Lowering *lowering)
{
    Diagnostics *all = lowering->program->diagnostics;
    Map seen = {0};
    VEC_EACH (i, lowering->reached) {
        const Diagnostics *own = &lowering->reached.items[i]->diagnostics;
        VEC_EACH (j, own->list) {
            const Diagnostic *found = own->list.items[j];
            const char *key = text_format(all->arena, "%p %u %s", (const void *)found->span.source,
                                          found->span.start, found->code);
            if (map_get(&seen, key))
                continue;
            map_put(all->arena, &seen, key, all);
            Diagnostic *copy =
                diagnostics_report(all, found->code, found->span, "%s", found->message);
            copy->help = found->help ? text_format(all->arena, "%s", found->help) : NULL;
            copy->note = found->note ? text_format(all->arena, "%s", found->note) : NULL;
        }
    }
}

void lowering_destroy(Lowering *lowering)
{
    ir_store_destroy(lowering->code);
    VEC_EACH (i, lowering->scratch)
        arena_destroy(lowering->scratch.items[i]);
}
