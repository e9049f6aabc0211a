#include "base/path.h"
#include "runner/builtins/builtins.h"
#include "runner/engine/world.h"
#include "runner/language/program.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    Str text;
} Script;

// What is added is only noted: a project, which may come last, decides the dialect.
struct Runner {
    Vm vm;
    Program program;
    VEC(Script) scripts;
    VEC(BundleObject) objects;
    const char *project;
};

Runner *runner_create(const RunnerOptions *options)
{
    Arena *arena = arena_create();
    Runner *runner = ARENA_NEW(arena, Runner);
    Vm *vm = &runner->vm;
    vm->arena = arena;
    vm->options = *options;
    vm->options.left_to_right |= options->html5;
    vm->options.output = options->output ? options->output : stdout;
    vm->options.errors = options->errors ? options->errors : stderr;
    runner->program.vm = vm;
    library_create(vm);
    world_create(vm);
    return runner;
}

void runner_destroy(Runner *runner)
{
    if (!runner) {
        return;
    }
    Vm *vm = &runner->vm;
    world_destroy(vm);
    library_destroy(vm);
    heap_destroy(vm);
    free(vm->stack);
    free(vm->frames);
    free(vm->handlers);
    free(vm->text);
    arena_destroy(vm->arena);
}

static const char *copy_name(Runner *runner, const char *name)
{
    return name ? text_format(runner->vm.arena, "%s", name) : NULL;
}

static Str copy_code(Runner *runner, Str code)
{
    return (Str){text_copy(runner->vm.arena, code.length ? code.bytes : "", code.length),
                 code.length};
}

void runner_add_script(Runner *runner, const char *name, Str text)
{
    Script script = {copy_name(runner, name), copy_code(runner, text)};
    VEC_PUSH(runner->vm.arena, runner->scripts, script);
}

void runner_add_object(Runner *runner, const BundleObject *object)
{
    BundleObject copy = {
        .name = copy_name(runner, object->name),
        .parent = copy_name(runner, object->parent),
        .sprite = copy_name(runner, object->sprite),
        .mask = copy_name(runner, object->mask),
        .visible = object->visible,
        .solid = object->solid,
        .persistent = object->persistent,
    };
    VEC_EACH (i, object->events) {
        BundleEvent event = object->events.items[i];
        event.collision_object = copy_name(runner, event.collision_object);
        event.code = copy_code(runner, event.code);
        VEC_PUSH(runner->vm.arena, copy.events, event);
    }
    VEC_PUSH(runner->vm.arena, runner->objects, copy);
}

void runner_add_bundle(Runner *runner, const Bundle *bundle)
{
    VEC_EACH (i, bundle->scripts) {
        runner_add_script(runner, bundle->scripts.items[i].name, bundle->scripts.items[i].code);
    }
    VEC_EACH (i, bundle->objects) {
        runner_add_object(runner, &bundle->objects.items[i]);
    }
}

void runner_add_project(Runner *runner, const char *path)
{
    runner->project = copy_name(runner, path);
    runner->vm.options.target = path_has_extension(path, ".yyp") ? TARGET_MODERN : TARGET_CLASSIC;
}

static void start_machine(Vm *vm)
{
    vm->is_classic = vm->options.target == TARGET_CLASSIC;
    vm->epsilon = 1e-5;
    vm->unhandled_handler = value_undefined();
    vm->stack = malloc(STACK_SLOTS * sizeof(Value));
    vm->frames = malloc((MAX_CALL_DEPTH + 2) * sizeof(Frame));
    if (!vm->stack || !vm->frames) {
        vm_invalid(vm, "runner", 0, "out of memory");
    }
    vm->frame = vm->frames;
    *vm->frame = (Frame){.top = vm->stack};
    vm->globals = vm->frame->self = vm->frame->other = struct_create(vm);
    lexer_define_keywords(vm);
}

static Function *find_entry(Runner *runner, const char *entry)
{
    if (!entry) {
        return runner->project ? NULL : runner->program.first_script;
    }
    Function *function = symbol_from(&runner->vm, entry)->function;
    if (!function || function->run) {
        vm_invalid(&runner->vm, entry, 0, "there is no such script or function to run");
    }
    return function;
}

static void play(Runner *runner, const char *entry)
{
    Vm *vm = &runner->vm;
    Program *program = &runner->program;
    start_machine(vm);
    if (runner->project) {
        world_load_project(program, runner->project);
    }
    VEC_EACH (i, runner->objects) {
        world_add_object(program, &runner->objects.items[i]);
    }
    VEC_EACH (i, runner->scripts) {
        program_add_script(program, runner->scripts.items[i].name, runner->scripts.items[i].text);
    }
    world_link(program);
    program_compile(program);
    Function *function = find_entry(runner, entry);
    vm->ops = 0;
    VEC_EACH (i, program->initialisers) {
        vm_call_as(vm, program->initialisers.items[i], vm->globals, vm->globals);
    }
    world_play(vm, function);
}

RunnerOutcome runner_run(Runner *runner, const char *entry)
{
    Vm *vm = &runner->vm;
    if (setjmp(vm->exit) == 0) {
        play(runner, entry);
    }
    fflush(vm->options.output);
    profile_settle(vm);
    return (RunnerOutcome){
        .status = vm->status,
        .exit_code = vm->status == RUNNER_FAILED   ? 4
                     : vm->status == RUNNER_RAISED ? 3
                                                   : vm->exit_code,
        .frames_played = world_frames_played(vm),
        .ops = vm->ops,
        .peak_structures = vm->library->peak_structures,
        .live_structures = vm->library->live_structures,
    };
}

void runner_enable_profile(Runner *runner, NameVec own)
{
    Vm *vm = &runner->vm;
    vm->is_profiling = true;
    VEC_EACH (i, own) {
        map_put(vm->arena, &vm->own_functions, copy_name(runner, own.items[i]), runner);
    }
}

void runner_visit_profile(const Runner *runner, RunnerCostVisitor *visit, void *context)
{
    VEC_EACH (i, runner->vm.profile) {
        const ProfileLine *line = runner->vm.profile.items[i];
        RunnerCost cost = {line->function->unit, line->function->name, .line = line->line};
        const Event *event = line->function->event;
        if (event) {
            cost.object = event->owner->name;
            cost.event = (BundleEvent){(int)event->type, event->number,
                                       .collision_object = event->collision_object};
        }
        VEC_EACH (j, line->costs) {
            const ProfileCost *part = line->costs.items[j];
            cost.helper = part->helper ? part->helper->name : NULL;
            cost.ops = part->ops;
            if (cost.ops > 0) {
                visit(context, &cost);
            }
        }
    }
}
