// Until a new record is first used whole, its fields are read from the values that they were given:
//
//     p = new; p.x = a + 1; f(p.x); g(p);      t = a + 1; p = new; p.x = t; f(t); g(p);
#ifndef PYGML_EMITTER_FRESH_FIELDS_H
#define PYGML_EMITTER_FRESH_FIELDS_H

#include "emitter/tree/tree.h"

// Statements that make a value and depend on nothing else among them.
typedef struct {
    int first; // in their block
    int count; // or 0
} Making;

// For a statement that may make a record. The values come to stand before the result, and the
// record's `uses` stay exact.
Making fresh_fields_forward(Unit *unit, Block *block, int index);

#endif
