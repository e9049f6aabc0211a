// Puts the functions in their scripts, and resolves their marks.
#include "emitter/kernel.h"
#include "emitter/names.h"
#include "emitter/write/literal.h"
#include "emitter/write/output.h"
#include "emitter/write/print.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Emitter *emitter;
    Bundle *bundle;
    Buffer code;    // of the script being written
    size_t counted; // how much of it `line` covers
    int line;
    VEC(BundleLine) lines; // of the function being written
} Layout;

typedef struct {
    Routine *routine;
    int module; // its index in the program, or RUNTIME_MODULE
    int64_t position;
} Placed;

enum { RUNTIME_MODULE = INT_MAX };

static int current_line(Layout *layout)
{
    Str code = buffer_str(&layout->code);
    layout->line +=
        traceback_count_lines((Str){code.bytes + layout->counted, code.length - layout->counted});
    layout->counted = code.length;
    return layout->line + 1;
}

static const char *for_bundle(const Layout *layout, const char *name)
{
    return text_copy(layout->emitter->result, name, strlen(name));
}

static Str finish_code(Layout *layout)
{
    Str code = {text_copy(layout->emitter->result, layout->code.bytes, layout->code.length),
                layout->code.length};
    layout->code.length = layout->counted = 0;
    layout->line = 0;
    return code;
}

static void finish_script(Layout *layout, const char *name, bool is_runtime)
{
    BundleScript script = {for_bundle(layout, name), finish_code(layout), is_runtime};
    VEC_PUSH(layout->emitter->result, layout->bundle->scripts, script);
}

static void note_line(Layout *layout, int python_line)
{
    BundleLine line = {current_line(layout), python_line, NULL};
    while (line.python < 0) {
        const InlinedLine *place = program_inlined_line(layout->emitter, line.python);
        BundleInlined *inlined = ARENA_NEW(layout->emitter->result, BundleInlined);
        *inlined = (BundleInlined){place->function->python_name,
                                   program_title(layout->emitter, place->function),
                                   place->function->origin.source, place->line, line.inlined};
        line = (BundleLine){line.gml, place->caller, inlined};
    }
    if (layout->lines.count && VEC_LAST(layout->lines).gml == line.gml)
        layout->lines.count--;
    VEC_PUSH(layout->emitter->arena, layout->lines, line);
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

static void write_draft(Layout *layout, const Routine *routine, Draft draft);

static void write_mark(Layout *layout, const Routine *routine, Mark mark)
{
    Routine *const *routines = layout->emitter->routines.items;
    switch (mark.kind) {
    case MARK_NAME:
        buffer_add(&layout->code, program_survivor(routines[mark.number])->name);
        break;
    case MARK_FRAME_SIZE:
        literal_int(&layout->code, routines[mark.number]->frame_size);
        break;
    case MARK_LINE:
        note_line(layout, mark.number);
        break;
    case MARK_ENTRY:
        write_entry(layout, routine, mark.number);
        break;
    case MARK_RETURN:
        if (routine->gives_result || routine->is_referenced || routine->function->is_entry)
            buffer_add(&layout->code, "return undefined;\n");
        break;
    case MARK_START_UP:
        write_draft(layout, routine, layout->emitter->start_up);
        break;
    }
}

static void write_draft(Layout *layout, const Routine *routine, Draft draft)
{
    size_t written = 0;
    VEC_EACH (i, draft.marks) {
        Mark mark = draft.marks.items[i];
        buffer_add_bytes(&layout->code, draft.text.bytes + written, mark.offset - written);
        written = mark.offset;
        write_mark(layout, routine, mark);
    }
    buffer_add_bytes(&layout->code, draft.text.bytes + written, draft.text.length - written);
}

static void add_origin(Layout *layout, const Routine *routine)
{
    Arena *result = layout->emitter->result;
    const IrFunction *function = routine->function;
    int count = layout->lines.count;
    BundleOrigin origin = {
        .function = routine->is_event ? function->name : for_bundle(layout, routine->name),
        .script = routine->is_event ? -1 : layout->bundle->scripts.count,
        .python_name = function->python_name,
        .title = program_title(layout->emitter, function),
        .source = function->origin.source,
        .lines = {ARENA_ARRAY(result, BundleLine, count), count, count},
    };
    VEC_EACH (i, layout->lines)
        origin.lines.items[i] = layout->lines.items[i];
    VEC_PUSH(result, layout->bundle->origins, origin);
}

static void write_body(Layout *layout, const Routine *routine)
{
    const IrFunction *function = routine->function;
    bool is_traced =
        function->python_name && function->origin.source && (!routine->is_event || function->name);
    layout->lines.count = 0;
    if (is_traced)
        note_line(layout, span_line(function->origin));
    write_draft(layout, routine, routine->body);
    if (is_traced)
        add_origin(layout, routine);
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
    if (is_shift)
        traceback_write_shift(&layout->code, current_line(layout));
    else if (text_equal(name, KERNEL_SOURCE_OF))
        traceback_write_table(&layout->code, emitter, layout->bundle);
    else
        buffer_add(&layout->code, start_up_write_roots(emitter).bytes);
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
        VEC_PUSH(layout->emitter->result, object.events, written);
    }
    VEC_PUSH(layout->emitter->result, layout->bundle->objects, object);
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

Bundle *layout_bundle(Emitter *emitter)
{
    Layout layout = {emitter, ARENA_NEW(emitter->result, Bundle),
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
