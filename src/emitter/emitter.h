// Fragments to GML text: names, evaluation order, jumps, exceptions and generators as each target
// can spell them, and the parts of the kernel that the result needs.
#ifndef PYGML_EMITTER_H
#define PYGML_EMITTER_H

#include "base/diagnostics.h"
#include "ir/ir.h"

// NULL if it reported an error. It may change the program.
Bundle *emitter_emit(Arena *arena, Diagnostics *diagnostics, IrProgram *program);

// Whether a function that the program reaches, and that counts depth, can call itself.
bool emitter_finds_recursion(Arena *arena, const IrProgram *program);

#endif
