#include "frontend/scan.h"

#include "frontend/reporter.h"

#include <ctype.h>
#include <string.h>

int scan_digit_value(char byte)
{
    if (byte >= '0' && byte <= '9')
        return byte - '0';
    if (byte >= 'a' && byte <= 'f')
        return byte - 'a' + 10;
    return byte >= 'A' && byte <= 'F' ? byte - 'A' + 10 : 16;
}

static bool is_one_of(char byte, const char *choices)
{
    while (*choices && *choices != byte)
        choices++;
    return *choices != '\0';
}

// An underscore counts only if a digit follows it.
static uint32_t skip_digits(const char *text, uint32_t at, int base)
{
    while (scan_digit_value(text[at + (text[at] == '_')]) < base)
        at++;
    return at;
}

static uint32_t skip_fraction_and_exponent(const char *text, uint32_t at)
{
    if (text[at] == '.')
        at = text[at + 1] == '_' ? at + 1 : skip_digits(text, at + 1, 10);
    if (is_one_of(text[at], "eE")) {
        uint32_t digits = at + 1 + is_one_of(text[at + 1], "+-");
        if (isdigit((unsigned char)text[digits]))
            at = skip_digits(text, digits, 10);
    }
    return at + is_one_of(text[at], "jJ");
}

// Python still allows `1if x else 2`.
static bool starts_with_keyword(const char *text)
{
    static const char *const keywords[] = {"and", "else", "for", "if", "in", "is", "not", "or"};
    for (int i = 0; i < COUNT_OF(keywords); i++) {
        if (text_starts_with(text, keywords[i]) && !scan_is_name_byte(text[strlen(keywords[i])]))
            return true;
    }
    return false;
}

NumberScan scan_number(const char *text, uint32_t start)
{
    NumberScan scan = {0};
    if (text[start] == '0' && is_one_of(text[start + 1], "xXoObB")) {
        int base = is_one_of(text[start + 1], "xX") ? 16 : is_one_of(text[start + 1], "oO") ? 8 : 2;
        scan.end = skip_digits(text, start + 2, base);
        if (scan.end == start + 2)
            scan.problem = "this number has no valid digits";
    } else {
        uint32_t whole_end = skip_digits(text, start, 10);
        scan.end = skip_fraction_and_exponent(text, whole_end);
        if (scan.end == whole_end && text[start] == '0' &&
            start + strspn(text + start, "0_") < whole_end) {
            scan.problem = "a whole number cannot start with 0";
            scan.help = "remove the leading zeros, or write `0o` before an octal number";
        }
    }
    if (scan_is_name_byte(text[scan.end]) && !starts_with_keyword(text + scan.end)) {
        bool is_long = is_one_of(text[scan.end], "lL") && !scan_is_name_byte(text[scan.end + 1]);
        scan.problem = "this is not a valid number";
        scan.help = is_long ? "remove the `L`, which is Python 2's" : NULL;
        while (scan_is_name_byte(text[scan.end]))
            scan.end++;
    }
    return scan;
}

// As in Python 3.12, a string in an f-string's field may use the f-string's own quotes, so finding
// the end of one means following its fields. The `skip_` functions stop where the text goes wrong.
typedef struct {
    const char *text;
    uint32_t at;
    uint32_t limit;
    int depth;
    bool is_one_line;
} Scanner;

static bool skip_string(Scanner *scanner, const char *quotes, bool has_fields);

static bool has_more(const Scanner *scanner)
{
    char byte = scanner->text[scanner->at];
    return scanner->at < scanner->limit && byte && !(byte == '\n' && scanner->is_one_line);
}

static bool is_at(const Scanner *scanner, const char *wanted)
{
    const char *here = scanner->text + scanner->at;
    return here[0] == wanted[0] && text_starts_with(here, wanted);
}

// Reads the prefix and returns the opening quotes, or NULL.
static const char *open_string(const char *text, uint32_t start, StringPiece *piece)
{
    *piece = (StringPiece){.start = start};
    uint32_t at = start;
    for (; at < start + 2 && is_one_of(text[at], "rRbBfFuU"); at++) {
        piece->is_raw |= is_one_of(text[at], "rR");
        piece->is_bytes |= is_one_of(text[at], "bB");
        piece->is_formatted |= is_one_of(text[at], "fF");
    }
    bool is_valid_pair = piece->is_raw && (piece->is_bytes || piece->is_formatted);
    if ((text[at] != '"' && text[at] != '\'') || (at == start + 2 && !is_valid_pair))
        return NULL;
    const char *triple = text[at] == '"' ? "\"\"\"" : "'''";
    const char *quotes = text_starts_with(text + at, triple) ? triple : triple + 2;
    piece->body_start = at + (uint32_t)strlen(quotes);
    return quotes;
}

static bool skip_expression(Scanner *scanner)
{
    int brackets = 0;
    while (has_more(scanner)) {
        const char *here = scanner->text + scanner->at;
        StringPiece inner;
        const char *quotes = open_string(scanner->text, scanner->at, &inner);
        if (quotes) {
            scanner->at = inner.body_start;
            if (!skip_string(scanner, quotes, inner.is_formatted))
                return false;
        } else if (scan_is_name_byte(here[0])) {
            while (scan_is_name_byte(scanner->text[scanner->at]))
                scanner->at++;
        } else if (is_one_of(here[0], "!=<>") && here[1] == '=') {
            scanner->at += 2;
        } else if (is_one_of(here[0], "#\\") || (!brackets && is_one_of(here[0], "=!:})]"))) {
            return is_one_of(here[0], "=!:}");
        } else {
            brackets += is_one_of(here[0], "([{") - is_one_of(here[0], ")]}");
            scanner->at++;
        }
    }
    return false;
}

static bool skip_field(Scanner *scanner, const char *quotes, bool is_in_spec)
{
    scanner->at++;
    if (!skip_expression(scanner))
        return false;
    while (has_more(scanner) && !is_at(scanner, quotes)) {
        char byte = scanner->text[scanner->at];
        if (byte == '{') {
            if (is_in_spec || !skip_field(scanner, quotes, true))
                return false;
            continue;
        }
        scanner->at += byte == '\\' && is_one_of(scanner->text[scanner->at + 1], "\\'\"\n") ? 2 : 1;
        if (byte == '}')
            return true;
    }
    return false;
}

static bool skip_body(Scanner *scanner, const char *quotes, bool has_fields)
{
    while (has_more(scanner) && !is_at(scanner, quotes)) {
        const char *here = scanner->text + scanner->at;
        if (has_fields && here[0] == '{' && here[1] != '{') {
            if (!skip_field(scanner, quotes, false))
                return false;
            continue;
        }
        bool is_pair = here[0] == '\\' ? is_one_of(here[1], "\\'\"\n") : is_at(scanner, "{{");
        scanner->at += is_pair ? 2 : 1;
    }
    return has_more(scanner);
}

static bool skip_string(Scanner *scanner, const char *quotes, bool has_fields)
{
    if (scanner->depth > MAX_STRING_NESTING)
        return false;
    Scanner inner = *scanner;
    inner.depth++;
    inner.is_one_line = quotes[1] == '\0';
    bool is_closed = skip_body(&inner, quotes, has_fields);
    scanner->at = inner.at + (is_closed ? (uint32_t)strlen(quotes) : 0);
    return is_closed;
}

bool scan_string(const char *text, uint32_t start, StringPiece *piece)
{
    const char *quotes = open_string(text, start, piece);
    if (!quotes)
        return false;
    Scanner scanner = {.text = text, .at = piece->body_start, .limit = UINT32_MAX};
    piece->is_closed = skip_string(&scanner, quotes, piece->is_formatted);
    if (!piece->is_closed && piece->is_formatted) {
        // Take it to end at the first quote; the faulty field is reported when it is decoded.
        scanner.at = piece->body_start;
        piece->is_closed = skip_string(&scanner, quotes, false);
    }
    piece->end = scanner.at;
    piece->body_end = scanner.at - (piece->is_closed ? (uint32_t)strlen(quotes) : 0);
    return true;
}

uint32_t scan_field_expression(const char *text, uint32_t start, uint32_t limit)
{
    Scanner scanner = {.text = text, .at = start, .limit = limit};
    bool has_ended = skip_expression(&scanner);
    if (scanner.at >= limit)
        return limit;
    return has_ended || is_one_of(text[scanner.at], "#\\") ? scanner.at : limit;
}
