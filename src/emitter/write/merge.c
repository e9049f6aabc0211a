// Lowering makes a copy of a function for each way in which it is called, and many come out the
// same. Callees come first here, so callers that differed only in which copy they call merge too.
#include "emitter/write/output.h"

// Everything that decides how the routine behaves and how a traceback shows it.
static const char *fingerprint(const Emitter *emitter, Arena *arena, Routine *routine,
                               const int *classes)
{
    const IrFunction *function = routine->function;
    Buffer key = {.arena = arena};
    buffer_add(&key, "");
    if (function->python_name && function->origin.source)
        buffer_format(&key, "%s\n%s\n", function->origin.source->path, function->python_name);
    VEC_EACH (i, routine->parameters)
        buffer_format(&key, "%s,", routine->parameters.items[i]);
    Str rest = routine->body;
    for (;;) {
        Str plain;
        Mark mark;
        int number;
        bool has_mark = mark_next(&rest, &plain, &mark, &number);
        buffer_add_bytes(&key, plain.bytes, plain.length);
        if (!has_mark)
            return buffer_str(&key).bytes;
        if (mark == MARK_NAME)
            number = number == routine->id ? 0 : classes[number];
        else if (mark == MARK_FRAME_SIZE)
            number = emitter->routines.items[number]->frame_size;
        for (number *= mark == MARK_INLINED_LINE ? -1 : 1; number < 0;) {
            const InlinedLine *inlined = program_inlined_line(emitter, number);
            buffer_format(&key, "%s:%d", inlined->function->python_name, inlined->line);
            number = inlined->caller;
        }
        if (mark != MARK_ENTRY)
            mark_write(&key, mark, number);
    }
}

void merge_twins(Emitter *emitter)
{
    Arena *arena = arena_create();
    int *classes = ARENA_ARRAY(arena, int, emitter->routines.count);
    VEC_EACH (i, emitter->routines)
        classes[i] = i;
    Map seen = {0};
    VEC_EACH (i, emitter->linked) {
        Routine *routine = emitter->linked.items[i];
        const IrFunction *function = routine->function;
        if (routine->is_event || function->is_constructor || function == emitter->program->init)
            continue;
        const char *key = fingerprint(emitter, arena, routine, classes);
        Routine *earlier = map_get(&seen, key);
        if (!earlier) {
            map_put(arena, &seen, key, routine);
            continue;
        }
        earlier = program_survivor(earlier);
        // The one that stays has the name that GML knows, and starts the program if either does.
        bool stays = routine->name || (function->is_entry && !earlier->function->is_entry);
        bool earlier_stays = earlier->name || (earlier->function->is_entry && !function->is_entry);
        if (stays && earlier_stays)
            continue;
        classes[routine->id] = classes[earlier->id];
        earlier->gives_result = routine->gives_result =
            earlier->gives_result || routine->gives_result || earlier->is_referenced ||
            routine->is_referenced;
        if (stays)
            earlier->twin = routine;
        else
            routine->twin = earlier;
    }
    arena_destroy(arena);
}
