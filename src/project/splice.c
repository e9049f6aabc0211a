#include "project/splice.h"

#include <string.h>

const char *with_line_ends(Arena *arena, const char *text, const Source *model)
{
    Str first_line = source_line_text(model, 1);
    bool is_crlf = first_line.length > 0 && first_line.bytes[first_line.length - 1] == '\r';
    Buffer buffer = {.arena = arena};
    for (; *text; text++) {
        if (*text == '\n' && is_crlf)
            buffer_add_char(&buffer, '\r');
        if (*text != '\r' || text[1] != '\n')
            buffer_add_char(&buffer, *text);
    }
    return buffer_str(&buffer).bytes;
}

const char *span_indent(Arena *arena, Span span)
{
    const char *line = source_line_text(span.source, span_line(span)).bytes;
    return text_copy(arena, line, strspn(line, " \t"));
}

void splice_replace(Splices *splices, uint32_t start, uint32_t end, const char *text)
{
    Splice splice = {start, end, with_line_ends(splices->arena, text, splices->source)};
    VEC_PUSH(splices->arena, splices->list, splice);
    int place = splices->list.count - 1;
    for (; place > 0 && splices->list.items[place - 1].start > start; place--)
        splices->list.items[place] = splices->list.items[place - 1];
    splices->list.items[place] = splice;
}

void splice_insert(Splices *splices, uint32_t at, const char *text)
{
    splice_replace(splices, at, at, text);
}

const Source *splice_apply(const Splices *splices)
{
    if (!splices->list.count)
        return splices->source;
    Str text = splices->source->text;
    Buffer result = {.arena = splices->arena};
    uint32_t copied = 0;
    VEC_EACH (i, splices->list) {
        const Splice *splice = &splices->list.items[i];
        buffer_add_bytes(&result, text.bytes + copied, splice->start - copied);
        buffer_add(&result, splice->text);
        copied = splice->end;
    }
    buffer_add_bytes(&result, text.bytes + copied, text.length - copied);
    return source_create(splices->arena, splices->source->path, buffer_str(&result));
}
