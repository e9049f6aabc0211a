// The comment above a function: what GameMaker's editor shows while a call is typed, the
// docstring, and where the function came from.
#include "emitter/write/literal.h"
#include "emitter/write/output.h"

#include <string.h>

static void write_signature(Buffer *out, const Routine *routine)
{
    const char *signature = routine->function->signature;
    buffer_add(out, routine->name);
    if (signature && strchr(signature, '(')) {
        literal_comment(out, str_from(strchr(signature, '(')));
    } else {
        buffer_add_char(out, '(');
        VEC_EACH (i, routine->parameters)
            buffer_format(out, "%s%s", i ? ", " : "", routine->parameters.items[i]);
        buffer_add_char(out, ')');
    }
    buffer_add_char(out, '\n');
}

// The indentation that the lines after the first share.
static size_t common_margin(const char *text)
{
    size_t margin = SIZE_MAX;
    while ((text = strchr(text, '\n'))) {
        size_t indent = strspn(++text, " \t");
        if (text[indent] && text[indent] != '\n' && indent < margin)
            margin = indent;
    }
    return margin;
}

static void write_docstring(Buffer *out, const char *text, const char *opener, const char *prefix)
{
    size_t margin = common_margin(text);
    text += strspn(text, " \t\n");
    while (text[strspn(text, " \t\n")]) {
        size_t length = strcspn(text, "\n");
        bool is_blank = strspn(text, " \t") >= length;
        buffer_format(out, "%s%s", opener, is_blank ? "" : " ");
        literal_comment(out, (Str){text, is_blank ? 0 : length});
        buffer_add_char(out, '\n');
        opener = prefix;
        text += length + (text[length] == '\n');
        size_t indent = strspn(text, " \t");
        text += indent < margin ? indent : margin;
    }
}

static void write_origin(Buffer *out, const Emitter *emitter, Span origin)
{
    const char *path =
        host_source_path(emitter->arena, emitter->program->host, origin.source->path);
    buffer_add(out, "// From ");
    literal_comment(out, str_from(path));
    buffer_format(out, ", line %d\n", span_line(origin));
}

void heading_write(Buffer *out, const Emitter *emitter, const Routine *routine)
{
    const IrFunction *function = routine->function;
    bool is_classic = emitter->target == TARGET_CLASSIC;
    bool is_users = function->module && function != emitter->program->init;
    if (is_classic || is_users) {
        buffer_add(out, is_classic ? "///" : "/// @function ");
        write_signature(out, routine);
    }
    if (!is_classic && function->self_object)
        buffer_format(out, "/// @self Asset.GMObject.%s\n", function->self_object);
    if (!is_users)
        return;
    if (function->docstring)
        write_docstring(out, function->docstring, is_classic ? "//" : "/// @description",
                        is_classic ? "//" : "///");
    for (int i = 0; !is_classic && i < routine->parameters.count; i++)
        buffer_format(out, "/// @param %s\n", routine->parameters.items[i]);
    if (function->origin.source)
        write_origin(out, emitter, function->origin);
}
