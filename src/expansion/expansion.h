// Syntax tree to syntax tree: writes dataclasses, enums and named tuples out as plain classes, and
// erases what is there only for type checkers, so that later stages see ordinary code.
//
// It takes all of the user's modules at once. A class gets its fields from bases in other modules,
// and whether a plain class will do depends on every use that the program makes of it. Where one
// will not, the class is left to the run-time library. docs/library.md lists the cases.
#ifndef PYGML_EXPANSION_H
#define PYGML_EXPANSION_H

#include "analysis/program.h"

// Changes the trees of the modules that have been found, in place. They outlast a round, so call it
// only on fresh trees, and before any module is loaded. New nodes have the place of the code that
// they stand for.
void expansion_apply(Program *program);

#endif
