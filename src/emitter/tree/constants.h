// What can be computed now, which is much once a helper has been inlined with constant arguments.
#ifndef PYGML_EMITTER_CONSTANTS_H
#define PYGML_EMITTER_CONSTANTS_H

#include "emitter/tree/tree.h"

// The expression, or a simpler one. It looks little deeper than the arguments. If it drops a local,
// that keeps its count of uses until the next pruning.
Expr *constants_fold(Unit *unit, Expr *expr);

#endif
