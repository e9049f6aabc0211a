// Making fragments leaves litter: dead statements, outgrown vectors, the maker's own notes. So they
// are made in scratch memory, and what counts is then copied to where it can stay.
#ifndef PYGML_IR_PACK_H
#define PYGML_IR_PACK_H

#include "ir/ir.h"

typedef struct IrStore IrStore;

// The caller owns the result. Destroying it invalidates all that was packed into it.
IrStore *ir_store_create(void);
void ir_store_destroy(IrStore *store);

// Afterwards the function points to nothing in `scratch`, and has its `links`. The old statements
// are spoilt, and so is what was packed for it before.
void ir_pack(IrStore *store, Arena *scratch, IrFunction *function);

#endif
