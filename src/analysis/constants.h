// Arithmetic that can be done while compiling, as CPython would do it.
#ifndef PYGML_CONSTANTS_H
#define PYGML_CONSTANTS_H

#include "analysis/program.h"

// False if it would raise, or if the result is not finite or, for an int, not exact.
bool constants_apply(BinaryOp op, double a, double b, bool are_ints, double *result);

// The literal that stands for `WIDTH * 2`, or for a literal itself. NULL if there is none.
Expr *constants_evaluate(Program *program, const Scope *scope, Expr *expr);

#endif
