#include "cli/traceback.h"

#include "base/map.h"

#include <string.h>

#define SCRIPT_PREFIX "gml_Script_"

static const BundleOrigin *origin_of(const Bundle *bundle, RunnerCall call)
{
    bool is_script = text_starts_with(call.title, SCRIPT_PREFIX);
    const char *name = is_script ? call.title + strlen(SCRIPT_PREFIX) : call.title;
    VEC_EACH (i, bundle->origins) {
        if (text_equal(bundle->origins.items[i].function, name))
            return &bundle->origins.items[i];
    }
    return NULL;
}

// How many lines stand above the function's script when loose files are built into one text.
static int joined_offset(const Bundle *bundle, const BundleOrigin *origin)
{
    int offset = 0;
    for (int i = 0; i < origin->script; i++) {
        Str code = bundle->scripts.items[i].code;
        for (size_t at = 0; at < code.length; at++)
            offset += code.bytes[at] == '\n';
        offset++;
    }
    return offset;
}

// Zeroed if the line is not known.
static BundleLine find_line(const BundleOrigin *origin, int line)
{
    BundleLine found = {0};
    VEC_EACH (i, origin->lines) {
        if (origin->lines.items[i].gml <= line)
            found = origin->lines.items[i];
    }
    return found;
}

static void write_frame(Buffer *out, const Source *source, int line, const char *function)
{
    buffer_format(out, "  File \"%s\", ", source->path);
    if (line)
        buffer_format(out, "line %d, ", line);
    buffer_format(out, "in %s\n", function);
    if (!line)
        return;
    Str code = source_line_text(source, line);
    size_t indent = strspn(code.bytes, " \t");
    if (indent < code.length)
        buffer_format(out, "    %.*s\n", (int)(code.length - indent), code.bytes + indent);
}

Str traceback_frames(Arena *arena, const Bundle *bundle, const RunnerError *error,
                     bool may_be_joined)
{
    Buffer out = {.arena = arena};
    for (int i = error->stack.count - 1; i >= 0; i--) {
        RunnerCall call = error->stack.items[i];
        const BundleOrigin *origin = origin_of(bundle, call);
        if (!origin)
            continue;
        buffer_add(&out, out.length ? "" : TRACEBACK_HEADING "\n");
        BundleLine line = {0};
        if (may_be_joined)
            line = find_line(origin, call.line - joined_offset(bundle, origin));
        line = line.python ? line : find_line(origin, call.line);
        write_frame(&out, origin->source, line.python, origin->python_name);
        for (const BundleInlined *inlined = line.inlined; inlined; inlined = inlined->inner)
            write_frame(&out, inlined->source, inlined->line, inlined->python_name);
    }
    return buffer_str(&out);
}

const char *traceback_exception(const Bundle *bundle, const RunnerError *error)
{
    // In the kernel, the same error is a fault of ours.
    if (bundle->target != TARGET_MODERN || !error->stack.count ||
        !origin_of(bundle, error->stack.items[0]))
        return NULL;
    // Each runtime has its own words, and capitals.
    const char *message = error->message;
    bool is_bad_index =
        strstr(message, "ndex") && (strstr(message, "out of range") ||
                                    strstr(message, "out of bounds") || strstr(message, "egative"));
    return is_bad_index ? "IndexError: list index out of range" : NULL;
}
