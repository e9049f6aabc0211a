#include "emitter/write/literal.h"

#include "base/exact_ints.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// GML has no exponent, and reads a larger whole number as an int64.
static const double LARGEST_PLAIN = INT_LIMIT;
static const double SMALLEST_PLAIN = 1e-20;

enum { REPLACEMENT_CHARACTER = 0xFFFD };

void literal_int(Buffer *out, int64_t number)
{
    if (number >= 0 && number <= 9) {
        buffer_add_char(out, (char)('0' + number));
        return;
    }
    char digits[sizeof "-9223372036854775808"];
    char *end = digits + sizeof digits;
    char *first = end;
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        *--first = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (number < 0)
        *--first = '-';
    buffer_add_bytes(out, first, (size_t)(end - first));
}

static void add_fraction(Buffer *out, double number)
{
    char digits[64];
    int decimals = number < 1 ? (int)-floor(log10(number)) - 1 : 0;
    do
        snprintf(digits, sizeof digits, "%.*f", ++decimals, number);
    while (strtod(digits, NULL) != number);
    buffer_add(out, digits);
}

// Both factors are exact, and so is their product.
static void add_scaled(Buffer *out, double number)
{
    int exponent;
    uint64_t mantissa = (uint64_t)ldexp(frexp(number, &exponent), DBL_MANT_DIG);
    for (exponent -= DBL_MANT_DIG; mantissa % 2 == 0; mantissa /= 2)
        exponent++;
    if (mantissa == 1) {
        buffer_format(out, "power(2, %d)", exponent);
        return;
    }
    buffer_add_char(out, '(');
    literal_int(out, (int64_t)mantissa);
    buffer_format(out, " * power(2, %d))", exponent);
}

void literal_number(Buffer *out, Target target, double number)
{
    bool is_classic = target == TARGET_CLASSIC;
    if (isnan(number)) {
        buffer_add(out, is_classic ? "(power(2, 1024) - power(2, 1024))" : "NaN");
        return;
    }
    bool is_negative = signbit(number);
    if (is_negative)
        buffer_add_char(out, '-');
    number = fabs(number);
    if (isinf(number))
        buffer_add(out, is_classic ? "power(2, 1024)" : "infinity");
    else if (number == 0 && is_negative)
        buffer_add(out, "power(2, -1100)"); // GameMaker may drop the sign of a plain -0
    else if (number > LARGEST_PLAIN || (number != 0 && number < SMALLEST_PLAIN))
        add_scaled(out, number);
    else if (number == (double)(int64_t)number)
        literal_int(out, (int64_t)number);
    else
        add_fraction(out, number);
}

// What an editor or a compiler might take for the end of a line, or drop, or refuse.
static bool is_unprintable(int32_t code)
{
    return code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029 ||
           code == 0xFEFF || (code >= 0xD800 && code < 0xE000);
}

// Whether the `#` before `offset` could be read as the start of a script.
static bool starts_define(Str text, size_t offset)
{
    static const char word[] = "define";
    return text.bytes[offset - 1] == '#' && text.length - offset >= sizeof word - 1 &&
           !memcmp(text.bytes + offset, word, sizeof word - 1);
}

static const char *modern_escape(int32_t code)
{
    switch (code) {
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    case '\t':
        return "\\t";
    case '"':
        return "\\\"";
    case '\\':
        return "\\\\";
    default:
        return NULL;
    }
}

// Classic has no escapes, but two kinds of quote.
static char quote_for(Target target, Str text)
{
    bool prefers_single = target == TARGET_CLASSIC && text.length &&
                          memchr(text.bytes, '"', text.length) &&
                          !memchr(text.bytes, '\'', text.length);
    return prefers_single ? '\'' : '"';
}

static bool needs_chr(Target target, char quote, int32_t code, Str text, size_t offset)
{
    if (starts_define(text, offset))
        return true;
    if (target == TARGET_CLASSIC)
        return code < ' ' || code >= 0x7F || code == quote;
    return is_unprintable(code) && !modern_escape(code);
}

// Most text can stand between quotes as it is, on either target.
static bool is_plain(Str text)
{
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (byte <= '#' ? byte != ' ' && byte != '!' : byte >= 0x7F || byte == '\\')
            return false;
    }
    return true;
}

bool literal_is_sum(Target target, Str text)
{
    if (is_plain(text))
        return false;
    char quote = quote_for(target, text);
    for (size_t offset = 0; offset < text.length;) {
        bool is_first = offset == 0;
        int32_t code = utf8_next(text, &offset);
        if (needs_chr(target, quote, code, text, offset))
            return !is_first || offset < text.length;
    }
    return false;
}

// A compiler goes one level deeper for each term of a sum, so a long one is bracketed in halves.
static void write_halves(Buffer *out, Target target, Str text)
{
    size_t middle = 0;
    while (middle < text.length / 2)
        utf8_next(text, &middle);
    buffer_add_char(out, '(');
    literal_string(out, target, (Str){text.bytes, middle});
    buffer_add(out, ") + (");
    literal_string(out, target, (Str){text.bytes + middle, text.length - middle});
    buffer_add_char(out, ')');
}

void literal_string(Buffer *out, Target target, Str text)
{
    enum { LONGEST_PLAIN_SUM = 400 };
    if (text.length > LONGEST_PLAIN_SUM && literal_is_sum(target, text)) {
        write_halves(out, target, text);
        return;
    }
    if (is_plain(text)) {
        buffer_add_char(out, '"');
        buffer_add_bytes(out, text.bytes, text.length);
        buffer_add_char(out, '"');
        return;
    }
    char quote = quote_for(target, text);
    bool is_open = false;
    for (size_t offset = 0; offset < text.length;) {
        const char *joint = offset ? " + " : "";
        int32_t code = utf8_next(text, &offset);
        if (needs_chr(target, quote, code, text, offset)) {
            if (is_open)
                buffer_add_char(out, quote);
            buffer_format(out, "%schr(%d)", joint, code < 0 ? REPLACEMENT_CHARACTER : (int)code);
            is_open = false;
            continue;
        }
        if (!is_open) {
            buffer_add(out, joint);
            buffer_add_char(out, quote);
        }
        is_open = true;
        if (target == TARGET_MODERN && modern_escape(code))
            buffer_add(out, modern_escape(code));
        else
            buffer_add_code_point(out, (uint32_t)code);
    }
    if (is_open)
        buffer_add_char(out, quote);
}

void literal_comment(Buffer *out, Str text)
{
    // A comment that starts with "pygml" is a heading, to the reader of a listing.
    if (text.length >= strlen("pygml") && !memcmp(text.bytes, "pygml", strlen("pygml")))
        buffer_add_char(out, ' ');
    if (is_plain(text) && !memchr(text.bytes, '*', text.length)) {
        buffer_add_bytes(out, text.bytes, text.length);
        return;
    }
    for (size_t offset = 0; offset < text.length;) {
        int32_t code = utf8_next(text, &offset);
        buffer_add_code_point(out, is_unprintable(code) ? ' ' : (uint32_t)code);
        bool ends_comment = code == '*' && offset < text.length && text.bytes[offset] == '/';
        if (ends_comment || starts_define(text, offset))
            buffer_add_char(out, ' ');
    }
}
