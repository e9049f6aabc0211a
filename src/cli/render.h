// Diagnostics as text for people and as JSON for programs.
#ifndef PYGML_RENDER_H
#define PYGML_RENDER_H

#include "base/diagnostics.h"

typedef VEC(const Diagnostic *) DiagnosticVec;

// Those of severity `mildest` or worse, sorted by place, without repeats.
DiagnosticVec render_select(const Diagnostics *diagnostics, Severity mildest);

// No byte of the user's file reaches the terminal as a control code.
Str render_text(Arena *arena, DiagnosticVec list, bool in_color);

// An array with one diagnostic a line; docs/command-line.md lists the keys.
Str render_json(Arena *arena, DiagnosticVec list);

#endif
