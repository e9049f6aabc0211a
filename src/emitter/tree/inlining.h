// GameMaker's VM never inlines, and a call costs as much as several statements. So a small function
// keeps its simplified tree, and that is copied to the calls that run often.
#ifndef PYGML_EMITTER_INLINING_H
#define PYGML_EMITTER_INLINING_H

#include "emitter/tree/tree.h"

// Where a call stands.
typedef struct {
    int line;
    int heat;          // the loops around it, and one more if its function is hot
    bool is_under_try; // of this function or of a caller
} CallSite;

// Sets the routine's `pattern`, if it is small enough.
void inlining_offer(const Unit *unit);

bool inlining_suits(const IrFunction *caller, const Routine *callee, CallSite site);

// A forecast from the call graph, which is seldom wrong.
bool inlining_suits_all_calls(const Routine *callee);

// Adds the callee's body, given an atom for each parameter, and returns its result.
Expr *inlining_expand(Unit *unit, Block *out, const Routine *callee, Expr **arguments,
                      CallSite site);

#endif
