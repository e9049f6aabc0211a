#include "frontend/decode.h"

#include <ctype.h>
#include <string.h>

typedef enum { UTF8, UTF16_LE, UTF16_BE, LATIN1, CP1252, ASCII, UNSUPPORTED } Encoding;

enum { REPLACEMENT_CHARACTER = 0xFFFD, LONGEST_ENCODING_NAME = 32 };

static bool starts_with(Str text, const char *prefix)
{
    return text.length >= strlen(prefix) && memcmp(text.bytes, prefix, strlen(prefix)) == 0;
}

static Str after(Str text, size_t count)
{
    return (Str){text.bytes + count, text.length - count};
}

static Str skip_blanks(Str text)
{
    while (text.length && (text.bytes[0] == ' ' || text.bytes[0] == '\t' || text.bytes[0] == '\f'))
        text = after(text, 1);
    return text;
}

static bool is_encoding_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '-' || byte == '_' || byte == '.';
}

Str decode_coding_name(Str line)
{
    line = skip_blanks(line);
    if (!starts_with(line, "#"))
        return str_from("");
    for (; line.length; line = after(line, 1)) {
        if (!starts_with(line, "coding:") && !starts_with(line, "coding="))
            continue;
        Str rest = skip_blanks(after(line, strlen("coding:")));
        size_t length = 0;
        while (length < rest.length && is_encoding_name_byte(rest.bytes[length]))
            length++;
        if (length)
            return (Str){rest.bytes, length};
    }
    return str_from("");
}

// Only the first two lines may declare the encoding, and no code may come before.
static Str find_declaration(Str bytes, int *line_number)
{
    for (*line_number = 1; *line_number <= 2; ++*line_number) {
        Str line = {bytes.bytes, 0};
        while (line.length < bytes.length && line.bytes[line.length] != '\n' &&
               line.bytes[line.length] != '\r')
            line.length++;
        Str name = decode_coding_name(line);
        Str content = skip_blanks(line);
        if (name.length || line.length == bytes.length ||
            (content.length && content.bytes[0] != '#'))
            return name;
        bytes = after(bytes, line.length);
        bytes = after(bytes, starts_with(bytes, "\r\n") ? 2 : 1);
    }
    return str_from("");
}

static Encoding encoding_named(Str name)
{
    // Emacs adds suffixes such as `-unix`, which Python allows on the names that end in `-`.
    static const struct {
        const char *name;
        Encoding encoding;
    } names[] = {
        {"utf-8-", UTF8},        {"utf8", UTF8},           {"latin-1-", LATIN1},
        {"iso-8859-1-", LATIN1}, {"iso-latin-1-", LATIN1}, {"latin1", LATIN1},
        {"iso8859-1", LATIN1},   {"latin", LATIN1},        {"l1", LATIN1},
        {"cp1252", CP1252},      {"windows-1252", CP1252}, {"ascii", ASCII},
        {"us-ascii", ASCII},
    };
    char normal[LONGEST_ENCODING_NAME + 1] = "";
    for (size_t i = 0; i < name.length && i < LONGEST_ENCODING_NAME; i++)
        normal[i] = (char)(name.bytes[i] == '_' ? '-' : tolower((unsigned char)name.bytes[i]));
    for (int i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i].name);
        bool takes_suffix = names[i].name[length - 1] == '-';
        length -= takes_suffix;
        if (strncmp(normal, names[i].name, length) == 0 &&
            (normal[length] == '\0' || (takes_suffix && normal[length] == '-')))
            return names[i].encoding;
    }
    return UNSUPPORTED;
}

static bool is_surrogate(int32_t code_point)
{
    return code_point >= 0xD800 && code_point <= 0xDFFF;
}

static int32_t next_utf16_unit(Str bytes, size_t *offset, Encoding encoding)
{
    const unsigned char *unit = (const unsigned char *)bytes.bytes + *offset;
    if (bytes.length - *offset < 2) {
        *offset = bytes.length;
        return UTF8_INVALID;
    }
    *offset += 2;
    return encoding == UTF16_LE ? unit[0] | unit[1] << 8 : unit[0] << 8 | unit[1];
}

static int32_t next_utf16(Str bytes, size_t *offset, Encoding encoding)
{
    int32_t high = next_utf16_unit(bytes, offset, encoding);
    if (!is_surrogate(high))
        return high;
    int32_t low = next_utf16_unit(bytes, offset, encoding);
    if (high >= 0xDC00 || low < 0xDC00 || low > 0xDFFF)
        return UTF8_INVALID;
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

static int32_t next_code_point(Str bytes, size_t *offset, Encoding encoding)
{
    // Where Windows-1252 differs from Latin-1: bytes 0x80 to 0x9F.
    static const int32_t cp1252[] = {
        0x20AC, -1,     0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, -1,     0x017D, -1,     -1,     0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, -1,     0x017E, 0x0178,
    };
    if (encoding == UTF16_LE || encoding == UTF16_BE)
        return next_utf16(bytes, offset, encoding);
    if (encoding == UTF8)
        return utf8_next(bytes, offset);
    unsigned char byte = (unsigned char)bytes.bytes[(*offset)++];
    if (byte < 0x80 || encoding == LATIN1)
        return byte;
    if (encoding == CP1252)
        return byte < 0xA0 ? cp1252[byte - 0x80] : byte;
    return UTF8_INVALID;
}

// Most files need no conversion.
static bool is_plain_ascii(Str bytes)
{
    uint64_t all = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= bytes.length; at += sizeof word) {
        memcpy(&word, bytes.bytes + at, sizeof word);
        all |= word;
    }
    for (; at < bytes.length; at++)
        all |= (unsigned char)bytes.bytes[at];
    return !bytes.length ||
           (!(all & 0x8080808080808080U) && !memchr(bytes.bytes, '\0', bytes.length) &&
            !memchr(bytes.bytes, '\r', bytes.length));
}

typedef struct {
    Str text;
    bool has_fault; // the text holds a replacement character at `fault`
    bool fault_is_nul;
    uint32_t fault;
} Conversion;

static Conversion convert(Arena *arena, Str bytes, Encoding encoding)
{
    if (encoding != UTF16_LE && encoding != UTF16_BE && is_plain_ascii(bytes))
        return (Conversion){.text = {text_copy(arena, bytes.bytes, bytes.length), bytes.length}};
    Conversion result = {0};
    Buffer text = {.arena = arena};
    int32_t previous = 0;
    for (size_t offset = 0; offset < bytes.length;) {
        int32_t code_point = next_code_point(bytes, &offset, encoding);
        if (code_point <= 0 || is_surrogate(code_point)) {
            if (!result.has_fault)
                result = (Conversion){{0}, true, code_point == 0, (uint32_t)text.length};
            code_point = REPLACEMENT_CHARACTER;
        }
        if (code_point != '\n' || previous != '\r')
            buffer_add_code_point(&text, code_point == '\r' ? '\n' : (uint32_t)code_point);
        previous = code_point;
    }
    result.text = buffer_str(&text);
    return result;
}

static void report_fault(Reporter *reporter, const Conversion *conversion, Encoding encoding)
{
    static const char *const names[] = {"UTF-8", "UTF-16", "UTF-16", "Latin-1", "cp1252", "ASCII"};
    Span span = {reporter->source, conversion->fault, conversion->fault + 3};
    Diagnostic *error =
        conversion->fault_is_nul
            ? reporter_error(reporter, ERROR_ENCODING, span, "the file holds a NUL byte")
            : reporter_error(reporter, ERROR_ENCODING, span, "this line is not valid %s",
                             names[encoding]);
    error->help = "save the file as UTF-8 text";
}

static Span whole_line(const Source *source, int line)
{
    uint32_t start = source->line_starts.items[line - 1];
    return (Span){source, start, start + (uint32_t)source_line_text(source, line).length};
}

bool decode_source(Reporter *reporter, const char *path, Str bytes)
{
    Arena *arena = reporter->errors.arena;
    if (bytes.length > MAX_FILE_SIZE) {
        reporter->source = source_create(arena, path, str_from(""));
        reporter_error(reporter, ERROR_LIMIT, whole_line(reporter->source, 1),
                       "the file is larger than %d MB", MAX_FILE_SIZE >> 20)
            ->help = "split it into modules, or load the data from a file";
        return false;
    }

    bool has_utf8_mark = starts_with(bytes, "\xEF\xBB\xBF");
    if (has_utf8_mark)
        bytes = after(bytes, 3);
    int line = 0;
    Str declared = find_declaration(bytes, &line);
    Encoding encoding = declared.length ? encoding_named(declared) : UTF8;
    if (!has_utf8_mark && (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF"))) {
        encoding = bytes.bytes[0] == '\xFF' ? UTF16_LE : UTF16_BE;
        bytes = after(bytes, 2);
    }

    Conversion conversion = convert(arena, bytes, encoding);
    reporter->source = source_create(arena, path, conversion.text);
    // After the mark, CPython takes no other spelling than `utf-8`, not even `utf8`.
    bool contradicts_mark =
        has_utf8_mark && (encoding != UTF8 || declared.length == strlen("utf8"));
    if (encoding == UNSUPPORTED || contradicts_mark) {
        Diagnostic *error = reporter_error(
            reporter, ERROR_ENCODING, whole_line(reporter->source, line),
            has_utf8_mark ? "the file starts with UTF-8's byte order mark but declares `%.*s`"
                          : "the encoding `%.*s` is not supported",
            (int)declared.length, declared.bytes);
        error->note = "a coding line may name utf-8, latin-1, cp1252 or ascii";
        error->help = "save the file as UTF-8 and remove this line";
    } else if (conversion.has_fault) {
        report_fault(reporter, &conversion, encoding);
    }
    return !reporter->has_failed;
}
