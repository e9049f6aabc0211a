// Which reads and sums of a loop's body may run before the loop, where they might not have run at
// all.
//
// An operation fails only on a value of another type or an index outside its list. The lowering
// has tested for those, so it is safe anywhere after the last such test.
#ifndef PYGML_EMITTER_SPECULATION_H
#define PYGML_EMITTER_SPECULATION_H

#include "emitter/tree/tree.h"

// What is known of the way from the top of a loop to a point in its body. Each includes those
// before.
typedef enum {
    WAY_UNKNOWN,
    WAY_TELLS_NO_TYPE, // the loop's other values have the types here that they had before it
    WAY_IS_TAKEN,      // in the first turn, which there surely is
    WAY_IS_UNSEEN,     // and nothing has happened on it, so an error may as well come sooner
} Way;

// `holds_class` is by the index of the first `count` locals.
typedef struct {
    bool *holds_class;
    int count;
} Speculator;

// Call for every assignment in a loop or before it, in order.
void speculation_note(Speculator *speculator, const Stmt *assignment);

// The way into a part of a condition that runs only if `left` lets it.
Way speculation_past_test(const Speculator *speculator, Way way, const Expr *left);

// The way past a statement. `previous` may be NULL.
Way speculation_past(const Speculator *speculator, Way way, Stmt *stmt, const Stmt *previous);

// Whether it is arithmetic that cannot fail on operands of the right types.
bool speculation_is_arithmetic(const Expr *expr);

// The least that has to be known for the read or the arithmetic to move.
Way speculation_needs(const Expr *expr);

#endif
