// Puts the functions in their scripts, and resolves their marks.
#include "emitter/kernel.h"
#include "emitter/names.h"
#include "emitter/write/output.h"
#include "emitter/write/print.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Emitter *emitter;
    Bundle *bundle;
    Str start_up;
    Buffer code;    // of the script being written
    size_t counted; // how much of it `line` covers
    int line;
} Layout;

typedef struct {
    Routine *routine;
    int module; // its index in the program, or RUNTIME_MODULE
    int64_t position;
} Placed;

enum { RUNTIME_MODULE = INT_MAX };

static int current_line(Layout *layout)
{
    for (; layout->counted < layout->code.length; layout->counted++)
        layout->line += layout->code.bytes[layout->counted] == '\n';
    return layout->line + 1;
}

static Str finish_code(Layout *layout)
{
    Str code = {text_copy(layout->emitter->arena, layout->code.bytes, layout->code.length),
                layout->code.length};
    layout->code.length = layout->counted = 0;
    layout->line = 0;
    return code;
}

static void finish_script(Layout *layout, const char *name, bool is_runtime)
{
    BundleScript script = {name, finish_code(layout), is_runtime};
    VEC_PUSH(layout->emitter->arena, layout->bundle->scripts, script);
}

static void note_line(Layout *layout, BundleOrigin *origin, int python_line)
{
    BundleLine line = {current_line(layout), python_line, NULL};
    while (line.python < 0) {
        const InlinedLine *place = program_inlined_line(layout->emitter, line.python);
        BundleInlined *inlined = ARENA_NEW(layout->emitter->arena, BundleInlined);
        *inlined = (BundleInlined){place->function->python_name,
                                   program_title(layout->emitter->arena, place->function),
                                   place->function->origin.source, place->line, line.inlined};
        line = (BundleLine){line.gml, place->caller, inlined};
    }
    if (origin->lines.count && VEC_LAST(origin->lines).gml == line.gml)
        origin->lines.count--;
    VEC_PUSH(layout->emitter->arena, origin->lines, line);
}

static void write_entry(Layout *layout, const Routine *routine, int depth)
{
    const IrProgram *program = layout->emitter->program;
    if (!routine->needs_start_up)
        return;
    bool enters = program->keeper && routine->function != program->enter;
    print_indent(&layout->code, depth);
    buffer_format(&layout->code, "%s();\n",
                  enters ? program_survivor(program_routine(program->enter))->name : INIT_NAME);
}

static void write_marked(Layout *layout, const Routine *routine, Str text, BundleOrigin *origin)
{
    const Emitter *emitter = layout->emitter;
    for (;;) {
        Str plain;
        Mark mark;
        int number;
        bool has_mark = mark_next(&text, &plain, &mark, &number);
        buffer_add_bytes(&layout->code, plain.bytes, plain.length);
        if (!has_mark)
            return;
        if (mark == MARK_NAME) {
            buffer_add(&layout->code, program_survivor(emitter->routines.items[number])->name);
        } else if (mark == MARK_FRAME_SIZE) {
            buffer_format(&layout->code, "%d", emitter->routines.items[number]->frame_size);
        } else if (mark == MARK_LINE || mark == MARK_INLINED_LINE) {
            note_line(layout, origin, mark == MARK_LINE ? number : -number);
        } else if (mark == MARK_START_UP) {
            write_marked(layout, routine, layout->start_up, origin);
        } else if (mark == MARK_RETURN) {
            if (routine->gives_result || routine->is_referenced || routine->function->is_entry)
                buffer_add(&layout->code, "return undefined;\n");
        } else {
            write_entry(layout, routine, number);
        }
    }
}

static void write_body(Layout *layout, const Routine *routine)
{
    const IrFunction *function = routine->function;
    BundleOrigin origin = {routine->name, layout->bundle->scripts.count, function->python_name,
                           .source = function->origin.source};
    if (routine->is_event) {
        origin.function = function->name;
        origin.script = -1;
    }
    bool is_traced = function->python_name && origin.source && origin.function;
    if (is_traced) {
        origin.title = program_title(layout->emitter->arena, function);
        note_line(layout, &origin, span_line(function->origin));
    }
    write_marked(layout, routine, routine->body, &origin);
    if (is_traced)
        VEC_PUSH(layout->emitter->arena, layout->bundle->origins, origin);
}

static bool is_classic(const Layout *layout)
{
    return layout->emitter->target == TARGET_CLASSIC;
}

static void separate(Layout *layout)
{
    if (layout->code.length)
        buffer_add_char(&layout->code, '\n');
}

static void write_routine(Layout *layout, const Routine *routine, bool is_runtime)
{
    Buffer *code = &layout->code;
    separate(layout);
    heading_write(code, layout->emitter, routine);
    if (is_classic(layout)) {
        write_body(layout, routine);
        finish_script(layout, routine->name, is_runtime);
        return;
    }
    buffer_format(code, "function %s(", routine->name);
    VEC_EACH (i, routine->parameters)
        buffer_format(code, "%s%s", i ? ", " : "", routine->parameters.items[i]);
    buffer_add(code, routine->function->is_constructor ? ") constructor {\n" : ") {\n");
    write_body(layout, routine);
    buffer_add(code, "}\n");
}

// One of the kernel's scripts that the emitter writes.
static void write_generated(Layout *layout, const char *name)
{
    Emitter *emitter = layout->emitter;
    bool is_shift = text_equal(name, KERNEL_LINE_SHIFT);
    if (!is_classic(layout))
        buffer_format(&layout->code, "function %s(%s) {\n", name, is_shift ? "_offset" : "_name");
    Str body;
    if (is_shift)
        body = traceback_write_shift(emitter, current_line(layout));
    else if (text_equal(name, KERNEL_SOURCE_OF))
        body = traceback_write_table(emitter, layout->bundle);
    else
        body = start_up_write_roots(emitter);
    buffer_add(&layout->code, body.bytes);
    buffer_add(&layout->code, is_classic(layout) ? "" : "}\n");
}

static void write_kernel(Layout *layout)
{
    KernelScriptVec scripts = kernel_linked(layout->emitter);
    VEC_EACH (i, scripts) {
        const KernelScript *script = scripts.items[i];
        separate(layout);
        if (script->code)
            buffer_add(&layout->code, kernel_code(layout->emitter, script));
        else
            write_generated(layout, script->name);
        if (is_classic(layout))
            finish_script(layout, script->name, true);
    }
}

static void write_object(Layout *layout, const IrObject *source)
{
    BundleObject object = source->settings;
    VEC_EACH (i, source->events) {
        const IrEvent *event = &source->events.items[i];
        write_body(layout, program_routine(event->code));
        BundleEvent written = {event->type, event->number, event->collision_object,
                               finish_code(layout)};
        VEC_PUSH(layout->emitter->arena, object.events, written);
    }
    VEC_PUSH(layout->emitter->arena, layout->bundle->objects, object);
}

static void write_objects(Layout *layout)
{
    const IrProgram *program = layout->emitter->program;
    VEC_EACH (i, program->objects)
        write_object(layout, &program->objects.items[i]);
    if (program->keeper && layout->emitter->has_start_up)
        write_object(layout, program->keeper);
}

static int compare_placed(const void *left, const void *right)
{
    const Placed *a = left;
    const Placed *b = right;
    if (a->module != b->module)
        return a->module < b->module ? -1 : 1;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    return a->routine->id - b->routine->id;
}

static Placed place(const Emitter *emitter, const Map *modules, Routine *routine)
{
    const IrFunction *function = routine->function;
    if (function == emitter->program->init)
        return emitter->program->is_run_by_caller || emitter->has_module_code
                   ? (Placed){routine, 0, -1}
                   : (Placed){routine, 0, INT64_MAX};
    const char *const *module = function->module ? map_get(modules, function->module) : NULL;
    if (!module)
        return (Placed){routine, function->module ? 0 : RUNTIME_MODULE, INT64_MAX};
    return (Placed){routine, (int)(module - emitter->program->modules.items),
                    function->origin.source ? function->origin.start : INT64_MAX};
}

// Those that are written as functions, in the order of the output.
static Placed *place_routines(Emitter *emitter, int *count)
{
    const IrProgram *program = emitter->program;
    Map modules = {0};
    VEC_EACH (i, program->modules)
        map_put(emitter->arena, &modules, program->modules.items[i], &program->modules.items[i]);
    Placed *placed = ARENA_ARRAY(emitter->arena, Placed, emitter->linked.count + 1);
    *count = 0;
    VEC_EACH (i, emitter->linked) {
        Routine *routine = emitter->linked.items[i];
        bool is_idle = routine->function == program->init && !emitter->has_start_up;
        if (!routine->twin && !routine->is_event && !is_idle)
            placed[(*count)++] = place(emitter, &modules, routine);
    }
    qsort(placed, (size_t)*count, sizeof *placed, compare_placed);
    return placed;
}

static void finish_module(Layout *layout, int index)
{
    Emitter *emitter = layout->emitter;
    const IrProgram *program = emitter->program;
    if (!layout->bundle->scripts.count && emitter->has_start_up && !program->is_run_by_caller)
        buffer_add(&layout->code, "\n" INIT_NAME "();\n");
    const char *module = index < program->modules.count ? program->modules.items[index] : "main";
    finish_script(layout, names_new_script(emitter, text_format(emitter->arena, "py_%s", module)),
                  false);
}

Bundle *layout_bundle(Emitter *emitter, Str start_up)
{
    Layout layout = {emitter, ARENA_NEW(emitter->arena, Bundle), start_up,
                     .code = {.arena = emitter->arena}};
    layout.bundle->target = emitter->target;
    buffer_add(&layout.code, "");
    int count;
    const Placed *placed = place_routines(emitter, &count);
    for (int i = 0; i < count; i++) {
        if (!placed[i].routine->name)
            names_name_private(emitter, placed[i].routine);
    }
    write_objects(&layout);
    for (int i = 0; i < count; i++) {
        int module = placed[i].module;
        write_routine(&layout, placed[i].routine, module == RUNTIME_MODULE);
        bool ends_module = i + 1 == count || placed[i + 1].module != module;
        if (!is_classic(&layout) && module != RUNTIME_MODULE && ends_module)
            finish_module(&layout, module);
    }
    write_kernel(&layout);
    if (layout.code.length)
        finish_script(&layout, names_new_script(emitter, "py_runtime"), true);
    return layout.bundle;
}
