// Fragments to GML text: names, evaluation order, jumps, exceptions and generators as each target
// can spell them, and the parts of the kernel that the result needs.
#ifndef PYGML_EMITTER_H
#define PYGML_EMITTER_H

#include "base/diagnostics.h"
#include "ir/ir.h"

typedef struct Emitter Emitter;

// Turns each function into text. NULL if it reported an error. It changes the program, and can be
// run on it only once.
Emitter *emitter_compile(Arena *arena, Diagnostics *diagnostics, IrProgram *program);

// Joins those texts in that arena, and frees the emitter. It reads no function's statements or
// variables, so they can be freed first.
Bundle *emitter_finish(Emitter *emitter);

// Whether a function that the program reaches, and that counts depth, can call itself.
bool emitter_finds_recursion(const IrProgram *program);

#endif
