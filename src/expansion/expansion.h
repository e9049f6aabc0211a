// Syntax tree to syntax tree: writes dataclasses, enums and named tuples out as plain classes, and
// erases what is there only for type checkers, so that later stages see ordinary code.
//
// It takes all of the user's modules at once. A class gets its fields from bases in other modules,
// and whether a plain class will do depends on every use that the program makes of it. Where one
// will not, the class is left to the run-time library. docs/library.md lists the cases.
#ifndef PYGML_EXPANSION_H
#define PYGML_EXPANSION_H

#include "base/diagnostics.h"
#include "frontend/ast.h"

// In front of a module's name, it passes over the user's module of that name.
#define LIBRARY_MARK ":"

typedef struct {
    const char *name; // dotted
    bool is_package;
    SyntaxTree *tree; // NULL for a package that is only a folder
} ParsedModule;

// Changes the trees in place, so call it once for them; `arena` must last as long as they do. A
// module that is imported but not among `modules` is taken to be the library's. New nodes have the
// place of the code that they stand for.
void expansion_apply(Arena *arena, Diagnostics *diagnostics, const ParsedModule *modules,
                     int count);

// Adds the names in a module's `__all__`. False if they are not all known at compile time.
bool exports_read(Arena *arena, StmtVec body, NameVec *names);

#endif
