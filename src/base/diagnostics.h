// Mistakes in the user's program, kept as data and shown later. Every stage records its reports
// here and carries on, so that one run finds them all.
#ifndef PYGML_DIAGNOSTICS_H
#define PYGML_DIAGNOSTICS_H

#include "base/source.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct {
    Severity severity;
    const char *code; // stable, such as "E0101"; its first letter gives the severity
    Span span;
    const char *message;
    const char *note; // context, or NULL
    const char *help; // the remedy, or NULL
} Diagnostic;

// Start with `{.arena = arena}`.
typedef struct {
    Arena *arena;
    VEC(Diagnostic *) list;
    int error_count;
} Diagnostics;

// Codes start with E, W or N. The hundreds name the stage: 00 files and commands, 01 syntax,
// 02 names and imports, 03 the engine, 04 types and lowering, 05 output, 06 projects.
// The caller may fill in the result's `note` and `help`.
Diagnostic *diagnostics_report(Diagnostics *diagnostics, const char *code, Span span,
                               const char *format, ...) PRINTF_LIKE(4);

#endif
