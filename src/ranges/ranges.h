// Finds the values that each number can have and the lengths that each list can have, in the whole
// program, and uses them to turn calls of the runtime into plain GML:
//
//     _py_int_mod(n, 7)        becomes     n mod 7       if n is never negative or huge
//     _py_List__item(a, i)     becomes     a[i]
//
// It also drops look-ups and tests whose outcome is at hand. Where nothing is known, code that runs
// often gets the plain form behind a test, and other code keeps the call. The program means the
// same without this stage.
#ifndef PYGML_RANGES_H
#define PYGML_RANGES_H

#include "ir/ir.h"

// Changes the functions in place, and can be run on them only once. New nodes go in the arena.
void ranges_simplify(Arena *arena, IrProgram *program);

#endif
