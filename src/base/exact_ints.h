// How far a double holds every whole number, which is the range of a program's ints.
#ifndef PYGML_EXACT_INTS_H
#define PYGML_EXACT_INTS_H

#include <stdint.h>

enum { EXACT_BITS = 53 };

// Itself a double, but the next int is not, and rounds to it.
#define INT_LIMIT ((double)(INT64_C(1) << EXACT_BITS))

#endif
