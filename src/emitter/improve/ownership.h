// Classic: which locals hold a new list, dict or set that nothing else will refer to.
//
// A new value has one owner. Copying it out of a local that is not needed again moves it, and any
// other copy only borrows it, so the owner has to outlast that. It escapes if it, or a borrower, is
// stored, or is given to a function that may keep it. What a container holds is not its own.
#ifndef PYGML_EMITTER_OWNERSHIP_H
#define PYGML_EMITTER_OWNERSHIP_H

#include "emitter/tree/extents.h"

typedef struct Holding Holding;

struct Holding {
    Fresh fresh;   // what every assignment gives it
    bool is_owner; // and so has to free its value
    bool is_bare;  // an owner or a parameter that needs no more than its ds index
    bool is_moved; // by its last statement
    int until;     // the last statement that needs the value

    Holding *lender; // whose value it borrows, or NULL
    Holding *group;  // joins those that one list passes through
    int assigned_at;
    int lent_until;
    bool escapes;
    bool is_returned;
    bool is_freed; // by a statement of the lowering or the runtime
    bool needs_pair;
};

Fresh ownership_fresh(const Expr *expr);

// Whether the expression may keep that argument.
bool ownership_keeps(const Expr *expr, int index);

// Whether the statement itself may raise, yield or collect.
bool ownership_is_barrier(const Stmt *stmt);

// A routine's calls of itself are made before it is known what it does with its lists. These are
// the parameters that it is worth trying as bare.
unsigned ownership_guess_bare_parameters(const Routine *routine);

// By the local's index. Also notes in the routine what its callers need to know.
Holding *ownership_find(Unit *unit, const Extent *extents);

#endif
