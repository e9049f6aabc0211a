// Lowering makes a copy of a function for each way in which it is called, and many of those have
// the same fragments. Only one of them is compiled. Copies that differ until they are simplified
// are left to write/merge.c.
#ifndef PYGML_EMITTER_TWINS_H
#define PYGML_EMITTER_TWINS_H

#include "emitter/program.h"

// Sets `twin` of the routines that need not be compiled, and hands their functions to that one.
void twins_find(Emitter *emitter);

#endif
