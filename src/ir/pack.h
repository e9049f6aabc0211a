// Making fragments leaves litter: dead statements, outgrown vectors, the maker's own notes. So they
// are made in scratch memory, and what counts is then copied to where it can stay.
#ifndef PYGML_IR_PACK_H
#define PYGML_IR_PACK_H

#include "ir/ir.h"

// Afterwards the function's variables and body point to nothing in `scratch`. The old statements
// are spoilt.
void ir_pack(Arena *arena, Arena *scratch, IrFunction *function);

#endif
