// A function may run before a module variable that it reads is set, and must then raise NameError.
// This finds the few variables for which that can happen, so that the others need no test.
#ifndef PYGML_START_ORDER_H
#define PYGML_START_ORDER_H

#include "analysis/program.h"

// Establishes `may_be_unbound` on the module's symbols.
void start_order_analyse(Program *program, Module *module);

#endif
