// Where the front end's parts record syntax errors. A statement gets one report at most, as
// whatever else is wrong with it usually follows from the first mistake.
#ifndef PYGML_REPORTER_H
#define PYGML_REPORTER_H

#include "base/diagnostics.h"

#define ERROR_ENCODING "E0101"
#define ERROR_CHARACTER "E0102"
#define ERROR_NUMBER "E0103"
#define ERROR_STRING "E0104"
#define ERROR_BRACKET "E0105"
#define ERROR_INDENTATION "E0106"
#define ERROR_SYNTAX "E0107"
#define ERROR_HABIT "E0108"
#define ERROR_TARGET "E0109"
#define ERROR_SIGNATURE "E0110"
#define ERROR_F_STRING "E0111"
#define ERROR_PLACEMENT "E0112"
#define ERROR_SCOPE "E0113"
#define ERROR_PATTERN "E0114"
#define ERROR_FUTURE "E0115"
#define ERROR_LIMIT "E0116"

enum {
    MAX_FILE_SIZE = 16 << 20,
    MAX_ERRORS = 100,             // past this, the file is probably not Python at all
    MAX_TREE_DEPTH = 3000,        // later stages recurse over the tree
    MAX_STRING_NESTING = 8,       // f-strings in f-strings
    MAX_UNICODE_NAME_SIZE = 1000, // normalising one takes quadratic time at worst
                                  // The rest are CPython's.
    MAX_BRACKET_DEPTH = 200,
    MAX_INDENT_DEPTH = 99,
    MAX_NESTED_BLOCKS = 20,
    MAX_INT_DIGITS = 4300,
    MAX_TARGETS_BEFORE_STAR = 255,
};

typedef struct {
    Diagnostics errors;
    const Source *source;
    bool has_failed; // the current statement has its report; clear this to start another
    Diagnostic discarded;
} Reporter;

// The caller may fill in the result's `note` and `help`, even if the report is discarded.
Diagnostic *reporter_error(Reporter *reporter, const char *code, Span span, const char *format, ...)
    PRINTF_LIKE(4);

bool reporter_is_full(const Reporter *reporter);

// Adds the reports to `diagnostics` in source order, and only the first of those on one line.
void reporter_publish(Reporter *reporter, Diagnostics *diagnostics);

#endif
