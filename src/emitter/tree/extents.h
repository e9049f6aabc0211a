// The stretch of a function in which each local matters.
#ifndef PYGML_EMITTER_EXTENTS_H
#define PYGML_EMITTER_EXTENTS_H

#include "emitter/tree/tree.h"

typedef struct Nest Nest;

// A block, and where it stands.
struct Nest {
    Block *block;
    Nest *outer;
    Stmt *owner;   // the statement of `outer` that holds it
    Stmt *current; // while it is being walked, else NULL
};

// The innermost block that holds every mention, and its first and last statements that hold one.
typedef struct {
    Nest *nest; // NULL if the local is not mentioned
    Stmt *first;
    Stmt *last;
    const Expr *latest; // the last value other than an atom that it is given, or NULL
    bool is_declared;   // `first` is an assignment to it that does not read it
    bool is_confined; // no value outlives those statements, as one might to the next turn of a loop
    int order;        // of its first mention among all locals
} Extent;

// By the local's index. Also numbers the statements, in `start` and `end`.
Extent *extents_find(Unit *unit);

#endif
