// What GML can be trusted with in each place where an expression may stand, given that arguments
// run in either order and that classic has no chained accessors.
#ifndef PYGML_EMITTER_SEAT_H
#define PYGML_EMITTER_SEAT_H

#include "emitter/tree/tree.h"

typedef enum {
    SHAPE_ANY,
    SHAPE_ATOM,         // it is written twice, or runs many times
    SHAPE_BASE,         // an accessor follows
    SHAPE_WRITTEN_BASE, // an accessor that is assigned to follows
    SHAPE_LOCAL,
} Shape;

typedef struct {
    Impact most;
    Shape shape;
    bool is_divisor; // GameMaker refuses a constant zero
    bool is_modulus; // and some constant fractions
    bool is_parsed;  // by real(), which it does to a constant when it compiles
    bool may_be_skipped;
    bool bars_self;     // `self` means something else in a struct literal
    bool takes_checked; // an exception can be tested for before the value is used
    bool takes_guard;   // on classic, a guard can be spelt as statements here
} Seat;

// The place of an argument, whatever its siblings are. `is_target` if `parent` is assigned to.
Seat seat_of_argument(const Expr *parent, int index, bool is_target);

Seat seat_of_value(const Stmt *stmt, bool is_in_try);

// The most that an expression may do beside a sibling with that impact.
static inline Impact seat_beside(Impact sibling)
{
    return (Impact)(IMPACT_WRITES - sibling);
}

bool seat_admits(const Unit *unit, Seat seat, const Expr *expr);

#endif
