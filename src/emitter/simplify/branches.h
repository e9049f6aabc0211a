// Lowering spells `and`, `or` and conditional expressions as ifs that assign a temporary. Folding
// turns them back into expressions, or at least spares the temporary.
#ifndef PYGML_EMITTER_BRANCHES_H
#define PYGML_EMITTER_BRANCHES_H

#include "emitter/tree/tree.h"

// If the `if` at the end of `out`, with the statement before it, only chooses a temporary's value,
// replaces them with one assignment.
void branches_to_value(Unit *unit, Block *out);

// If `stmt` only hands on a temporary that every arm of the `if` at the end of `out` assigns last,
// has each arm do that instead and returns true.
bool branches_forward(Unit *unit, Block *out, const Stmt *stmt, bool is_in_try);

#endif
