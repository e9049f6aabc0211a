#include "emitter/program.h"

#include <string.h>

const Template *program_template(Emitter *emitter, const char *text)
{
    const Template *template = map_get(&emitter->templates, text);
    if (!template) {
        template = template_parse(emitter->arena, emitter->target, text);
        map_put(emitter->arena, &emitter->templates, text, (void *)template);
    }
    return template;
}

const char *program_title(Arena *arena, const IrFunction *function)
{
    const char *signature = function->signature;
    return signature ? text_copy(arena, signature, strcspn(signature, "(")) : function->python_name;
}

const InlinedLine *program_inlined_line(const Emitter *emitter, int line)
{
    return &emitter->inlined_lines.items[-line - 1];
}

Routine *program_survivor(Routine *routine)
{
    while (routine->twin)
        routine = routine->twin;
    return routine;
}

// The digits go lowest first, which is quickest to write and as easy to read.
void mark_write(Buffer *text, Mark mark, int number)
{
    buffer_add_char(text, (char)mark);
    for (; number > 0; number /= 10)
        buffer_add_char(text, (char)('0' + number % 10));
    buffer_add_char(text, ';');
}

bool mark_next(Str *rest, Str *plain, Mark *mark, int *number)
{
    const unsigned char *bytes = (const unsigned char *)rest->bytes;
    size_t at = 0;
    while (at < rest->length && bytes[at] < MARK_NAME)
        at++;
    *plain = (Str){rest->bytes, at};
    if (at == rest->length)
        return false;
    *mark = bytes[at++];
    *number = 0;
    for (int64_t scale = 1; bytes[at] != ';'; scale *= 10)
        *number += (int)(scale * (bytes[at++] - '0'));
    *rest = (Str){rest->bytes + at + 1, rest->length - at - 1};
    return true;
}
