// Turns each line's leading blanks into a level, by CPython's rules.
#ifndef PYGML_INDENTATION_H
#define PYGML_INDENTATION_H

#include "frontend/tokenize.h"

// Measured two ways, which must agree on what is deeper, or the meaning depends on a tab's width.
typedef struct {
    int columns;    // a tab reaches the next multiple of 8
    int characters; // a tab counts as 1
} Indent;

// Zeroed, it is at the top level.
typedef struct {
    struct {
        Indent indent;
        Indent excused; // a faulty indent that has been reported and now stands for this level
    } levels[MAX_INDENT_DEPTH + 1];
    int depth;
} IndentStack;

// Measures the blanks at `*offset` and moves past them.
Indent indentation_measure(const char *text, uint32_t *offset);

// Sets the line's `level` and `is_misaligned`. Returns false if it is too deep to go on.
bool indentation_place(IndentStack *stack, Reporter *reporter, Indent indent, Line *line);

#endif
