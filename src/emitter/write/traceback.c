// What the kernel's traceback.gml needs to turn GameMaker's call stack into Python's.
#include "emitter/write/literal.h"
#include "emitter/write/output.h"

#include <string.h>

int traceback_count_lines(Str text)
{
    int count = 0;
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        count++;
    return count;
}

// How many lines the user's scripts before script `index` take when they are joined in one text,
// with a blank line after each.
static int *joined_offsets(Arena *arena, const Bundle *bundle)
{
    int *offsets = ARENA_ARRAY(arena, int, bundle->scripts.count + 1);
    VEC_EACH (i, bundle->scripts) {
        const BundleScript *script = &bundle->scripts.items[i];
        offsets[i + 1] =
            offsets[i] + (script->is_runtime ? 0 : traceback_count_lines(script->code) + 1);
    }
    return offsets;
}

// "2:10 5:11/hit/3 " says that lines 2 to 4 of the script come from line 10, and the rest from line
// 3, in `hit`, which was inlined at line 11. What was inlined from another file cannot fail.
static void write_lines(Buffer *row, const BundleOrigin *origin)
{
    VEC_EACH (i, origin->lines) {
        const BundleLine *line = &origin->lines.items[i];
        literal_int(row, line->gml);
        buffer_add_char(row, ':');
        literal_int(row, line->python);
        for (const BundleInlined *inlined = line->inlined;
             inlined && inlined->source == origin->source; inlined = inlined->inner)
            buffer_format(row, "/%s/%d", inlined->python_name, inlined->line);
        buffer_add_char(row, ' ');
    }
}

void traceback_write_table(Buffer *out, Emitter *emitter, const Bundle *bundle)
{
    bool is_classic = emitter->target == TARGET_CLASSIC;
    const char *indent = is_classic ? "" : "    ";
    const int *offsets = is_classic ? NULL : joined_offsets(emitter->arena, bundle);
    Buffer row = {.arena = emitter->arena};
    buffer_format(out, "%s%sswitch (_name) {\n", is_classic ? "var _name = argument0;\n" : "",
                  indent);
    VEC_EACH (i, bundle->origins) {
        const BundleOrigin *origin = &bundle->origins.items[i];
        row.length = 0;
        bool is_runtime = origin->script < 0 || origin->script >= bundle->scripts.count ||
                          bundle->scripts.items[origin->script].is_runtime;
        if (!is_classic)
            buffer_format(&row, "%d|", is_runtime ? -1 : offsets[origin->script]);
        write_lines(&row, origin);
        buffer_format(
            &row, "|%s|%s", origin->python_name,
            host_source_path(emitter->arena, emitter->program->host, origin->source->path));
        buffer_format(out, "%s    case \"%s\": return ", indent, origin->function);
        literal_string(out, emitter->target, buffer_str(&row));
        buffer_add(out, ";\n");
    }
    buffer_format(out, "%s    default: return \"\";\n%s}\n", indent, indent);
}

// The function knows on which line of its own script it stands, and so whether others precede that.
void traceback_write_shift(Buffer *out, int line)
{
    buffer_format(out,
                  "    var _stack = debug_get_callstack(1);\n"
                  "    var _shift = _py_stack_line(_stack[0]) - %d;\n"
                  "    return ((_offset >= 0) && (_shift > 0)) ? _offset : _shift;\n",
                  line);
}
