// Which of a generator's locals may hold a value that is needed after a yield.
#ifndef PYGML_EMITTER_LIFETIMES_H
#define PYGML_EMITTER_LIFETIMES_H

#include "emitter/tree/tree.h"

// The yields, numbered from 1 in the order of the text, that a local lives across: none if
// `first` is greater than `last`.
typedef struct {
    int first;
    int last;
    int assignments;   // one in a loop's step, or by a try, counts as two
    bool may_be_unset; // at one of those yields
} Lifetime;

// By the local's index. Also sets every statement's `last_yield`.
Lifetime *lifetimes_find(Unit *unit);

#endif
