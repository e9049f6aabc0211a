#include "cli/excerpt.h"

// Lengths in bytes, which is near enough for choosing where to cut.
enum { LONGEST_LINE = 140, CONTEXT_BEFORE_SPAN = 50 };

enum { TAB_WIDTH = 4, REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct {
    int32_t first;
    int32_t last;
} Range;

// Control codes, direction overrides and surrogates.
static const Range unprintable[] = {
    {UTF8_INVALID, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xD800, 0xDFFF}};

// The main blocks of combining marks, and of East Asian scripts and emoji.
static const Range zero_width[] = {{0x0300, 0x036F}, {0x200B, 0x200F}, {0x20D0, 0x20FF},
                                   {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}};
static const Range double_width[] = {{0x1100, 0x115F},   {0x2E80, 0xA4CF},  {0xAC00, 0xD7A3},
                                     {0xF900, 0xFAFF},   {0xFF01, 0xFF60},  {0x1F300, 0x1F6FF},
                                     {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}};

static bool is_among(int32_t code_point, const Range *ranges, int count)
{
    for (int i = 0; i < count; i++) {
        if (code_point >= ranges[i].first && code_point <= ranges[i].last)
            return true;
    }
    return false;
}

static int cell_count(int32_t code_point)
{
    if (is_among(code_point, zero_width, COUNT_OF(zero_width)))
        return 0;
    return is_among(code_point, double_width, COUNT_OF(double_width)) ? 2 : 1;
}

// Returns the cells that it takes up.
static int add_printable(Buffer *buffer, Str text)
{
    int width = 0;
    for (size_t offset = 0; offset < text.length;) {
        int32_t code_point = utf8_next(text, &offset);
        if (code_point == '\t') {
            buffer_format(buffer, "%*s", TAB_WIDTH, "");
            width += TAB_WIDTH;
            continue;
        }
        if (is_among(code_point, unprintable, COUNT_OF(unprintable)))
            code_point = REPLACEMENT_CHARACTER;
        buffer_add_code_point(buffer, (uint32_t)code_point);
        width += cell_count(code_point);
    }
    return width;
}

const char *excerpt_printable(Arena *arena, Str text)
{
    Buffer buffer = {.arena = arena};
    add_printable(&buffer, text);
    return buffer_str(&buffer).bytes;
}

static size_t clamp(size_t value, size_t least, size_t most)
{
    if (value < least)
        return least;
    return value > most ? most : value;
}

static size_t character_start(Str line, size_t offset)
{
    for (int i = 0; i < 3 && offset > 0 && offset < line.length; i++)
        offset -= (line.bytes[offset] & 0xC0) == 0x80;
    return offset;
}

static Str slice(Str text, size_t start, size_t end)
{
    return (Str){text.bytes + start, end - start};
}

Excerpt excerpt_of(Arena *arena, Span span)
{
    Str line = source_line_text(span.source, span_line(span));
    line.length -= line.length && line.bytes[line.length - 1] == '\r';
    size_t line_start = (size_t)(line.bytes - span.source->text.bytes);
    size_t start = clamp(span.start - line_start, 0, line.length);

    size_t first = 0;
    if (line.length > LONGEST_LINE && start > CONTEXT_BEFORE_SPAN)
        first = character_start(line, start - CONTEXT_BEFORE_SPAN);
    size_t last = character_start(line, clamp(first + LONGEST_LINE, start, line.length));
    size_t end = clamp(span.end - line_start, start, last);

    Buffer text = {.arena = arena};
    int marker_start = add_printable(&text, str_from(first ? "..." : ""));
    marker_start += add_printable(&text, slice(line, first, start));
    int marker_width = add_printable(&text, slice(line, start, end));
    add_printable(&text, slice(line, end, last));
    buffer_add(&text, last < line.length ? "..." : "");
    return (Excerpt){buffer_str(&text).bytes, marker_start, marker_width ? marker_width : 1};
}
