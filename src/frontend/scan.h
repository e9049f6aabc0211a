// Finds where number and string literals end. The text always ends in a NUL and holds no other.
#ifndef PYGML_SCAN_H
#define PYGML_SCAN_H

#include "base/text.h"

typedef struct {
    uint32_t end;
    const char *problem; // NULL if the number is well formed
    const char *help;
} NumberScan;

NumberScan scan_number(const char *text, uint32_t start);

// One pair of quotes with its prefix.
typedef struct {
    uint32_t start, end;
    uint32_t body_start, body_end;
    bool is_raw, is_bytes, is_formatted;
    bool is_closed;
} StringPiece;

// False if no string starts at `start`.
bool scan_string(const char *text, uint32_t start, StringPiece *piece);

// Given the start of the expression in an f-string's field, finds the `=`, `!`, `:` or `}` that
// follows it. Gives some other byte's offset, or `limit`, if the field is malformed.
uint32_t scan_field_expression(const char *text, uint32_t start, uint32_t limit);

// The value of a digit in any base up to 16, or else 16.
int scan_digit_value(char byte);

// Letters, digits, `_` and all that is not ASCII.
static inline bool scan_is_ascii_name_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '_';
}

static inline bool scan_is_name_byte(char byte)
{
    return scan_is_ascii_name_byte(byte) || (unsigned char)byte >= 0x80;
}

#endif
