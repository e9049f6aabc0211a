// Python to fragments, with inference along the way.
//
// Lowering a function is also how its types are found: each expression comes back with its type,
// and each store widens a place. A function that relied on a place is lowered again when the place
// changes, so the last fragments of every function agree with all that is known. A function is
// lowered once for each distinct way in which it is called; each such copy is an instance.
#ifndef PYGML_LOWERING_H
#define PYGML_LOWERING_H

#include "analysis/program.h"
#include "ir/ir.h"

typedef struct Lowering Lowering;

// `opens_public_functions`: GML that we cannot see may call any of them.
Lowering *lowering_create(Program *program, bool opens_public_functions);

// Lowers all that the program reaches. NULL if the program then needs another round.
IrProgram *lowering_run(Lowering *lowering);

// Adds the function that raises RecursionError to the result.
void lowering_add_recursion_error(Lowering *lowering);

// Puts generators into the loops that use them up. Call it once the result is final.
void lowering_fuse_generators(Lowering *lowering);

// Reports what was found in the code that the result holds.
void lowering_report(const Lowering *lowering);

// Frees the fragments.
void lowering_destroy(Lowering *lowering);

#endif
