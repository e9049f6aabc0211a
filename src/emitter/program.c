#include "emitter/program.h"

#include <string.h>

const Template *program_template(Emitter *emitter, const char *text)
{
    void **template = pair_map_slot(emitter->arena, &emitter->templates_at, text, NULL);
    if (!*template)
        *template = map_get(&emitter->templates, text);
    if (!*template) {
        *template = (void *)template_parse(emitter->arena, emitter->target, text);
        map_put(emitter->arena, &emitter->templates, text, *template);
    }
    return *template;
}

const char *program_title(const Emitter *emitter, const IrFunction *function)
{
    Routine *routine = program_routine(function);
    const char *signature = function->signature;
    if (!signature || (routine && routine->title))
        return signature ? routine->title : function->python_name;
    const char *title = text_copy(emitter->result, signature, strcspn(signature, "("));
    // A generator that lowering has put into all its loops has no routine.
    if (routine)
        routine->title = title;
    return title;
}

const InlinedLine *program_inlined_line(const Emitter *emitter, int line)
{
    return &emitter->inlined_lines.items[-line - 1];
}

bool program_same_line(const Emitter *emitter, int a, int b)
{
    if (a >= 0 || b >= 0)
        return a == b;
    const InlinedLine *first = program_inlined_line(emitter, a);
    const InlinedLine *second = program_inlined_line(emitter, b);
    return first->line == second->line &&
           text_equal(first->function->python_name, second->function->python_name) &&
           program_same_line(emitter, first->caller, second->caller);
}
