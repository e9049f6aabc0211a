// What fold.c, which moves values, needs of constants.c, which computes them, and of branches.c,
// which turns ifs into values.
#ifndef PYGML_EMITTER_FOLD_H
#define PYGML_EMITTER_FOLD_H

#include "emitter/tree/tree.h"

// The expression, or a simpler one. It looks little deeper than the arguments. If it drops a local,
// that keeps its count of uses until the next pruning.
Expr *constants_fold(Unit *unit, Expr *expr);

// If the `if` at the end of `out`, with the statement before it, only chooses a temporary's value,
// replaces them with one assignment.
void branches_to_value(Unit *unit, Block *out);

// If `stmt` only hands on a temporary that every arm of the `if` at the end of `out` assigns last,
// has each arm do that instead and returns true.
bool branches_forward(Unit *unit, Block *out, const Stmt *stmt, bool is_in_try);

#endif
