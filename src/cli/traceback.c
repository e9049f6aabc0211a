#include "cli/traceback.h"

#include "base/map.h"

#include <string.h>

#define SCRIPT_PREFIX "gml_Script_"

static const BundleOrigin *origin_of(const Bundle *bundle, RunnerCall call)
{
    if (!text_starts_with(call.title, SCRIPT_PREFIX))
        return NULL;
    VEC_EACH (i, bundle->origins) {
        if (text_equal(bundle->origins.items[i].function, call.title + strlen(SCRIPT_PREFIX)))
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

static int python_line(const BundleOrigin *origin, int line)
{
    int found = 0;
    VEC_EACH (i, origin->lines) {
        if (origin->lines.items[i].gml <= line)
            found = origin->lines.items[i].python;
    }
    return found;
}

static void write_frame(Buffer *out, const BundleOrigin *origin, int line)
{
    buffer_format(out, "  File \"%s\", ", origin->source->path);
    if (line)
        buffer_format(out, "line %d, ", line);
    buffer_format(out, "in %s\n", origin->python_name);
    if (!line)
        return;
    Str code = source_line_text(origin->source, line);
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
        int line =
            may_be_joined ? python_line(origin, call.line - joined_offset(bundle, origin)) : 0;
        write_frame(&out, origin, line ? line : python_line(origin, call.line));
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
