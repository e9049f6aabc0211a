// The passes over one function, in the order in which they run. Each is in the file of its name,
// in the folder of its group.
#ifndef PYGML_EMITTER_PASSES_H
#define PYGML_EMITTER_PASSES_H

#include "emitter/tree/tree.h"

// A generator's state is in slot 1 of its frame, and its variables start at slot 5.
enum { FRAME_STATE_SLOT = 1, FRAME_FIRST_SLOT = 5 };

// To a compiler each `else if` nests, so a longer chain is laid out flat.
enum { MOST_CHAINED_IFS = 200 };

// tree/

// Makes the unit of a routine, with a temporary for each intermediate value, and inlines calls.
Unit *flatten_routine(Emitter *emitter, Routine *routine);

// A global's initial value.
Expr *flatten_constant(Unit *unit, const IrExpr *constant);

// simplify/

// Removes what control cannot reach, and counts the jumps to each construct.
void prune_unreachable(Unit *unit);

// Counts the uses and definitions of each local, removes the values that nothing uses, and sets
// `is_only_tested`. True if a temporary has come down to one use.
bool prune_unused(Unit *unit);

// Adds `change` to the counts of the locals in a block that is being dropped or copied.
void prune_count_block(Block *block, int change);

// Removes the jumps and blocks that if and else can do without.
void restructure_jumps(Unit *unit);

// Moves the values of temporaries to where they are used. True if it has decided a condition or
// cleared an obstacle, so that another round may find more.
bool fold_temporaries(Unit *unit);

// Tests a flag where it is computed, and returns whether it found any.
bool threading_sink_tests(Unit *unit);

// Runs these until the function reads as a person would have written it, and leaves exact counts.
void simplify_unit(Unit *unit);

// The same but for the threading.
void simplify_again(Unit *unit);

// improve/: those with a result tell whether they left something to simplify.

// Spares `math.hypot` its exact rounding where that cannot show. It comes before any simplifying.
void distances_estimate(Unit *unit);

// Replaces the tuples and records that are only taken apart by their parts.
bool scalars_replace(Unit *unit);

// Classic: keeps the items of a local list's tuples in a list each.
bool columns_split(Unit *unit);

// Makes a tuple or a record no sooner than it is needed. True if that has left temporaries to fold.
bool sinking_move_makings(Unit *unit);

// Classic: frees the lists, dicts and sets that do not escape.
bool release_values(Unit *unit);

// Classic: does not mark as unset the fields that are set at once.
void records_skip_marking(Unit *unit);

// Moves out of loops the reads that do not change in them.
bool hoisting_move_loads(Unit *unit);

// Classic: reads a local in place of the heap, where one already holds the value.
void reuse_loads(Unit *unit);

// Modern: spells with `??` what a look-up does for an absent key.
bool defaults_join(Unit *unit);

// Turns the loops that only count into repeats.
void counters_to_repeats(Unit *unit);

// spell/

// Classic: shows the collector the locals that are needed after it runs.
void pins_add(Unit *unit);

// Leaves each loop with no step, or with one that fits the head of a `for`. Needs the counts of
// jumps.
void steps_settle(Unit *unit);

// Replaces each yield with a return and a way back in, and sets the routine's frame size.
void generator_resume(Unit *unit);

// Spells classic's guards, and very long chains of else, as statements.
void guards_expand(Unit *unit);

// Spells try and throw for the target, and counts active handlers and the depth of recursion.
void unwind_exceptions(Unit *unit);

// Leaves only jumps that `break` and `continue` can make.
void jumps_lower(Unit *unit);

// Classic: sets `is_argument` of the parameters that need no copy.
void arguments_choose(Unit *unit);

// Names the locals that are left, and marks the assignments that declare them. Returns those that
// have to be declared at the top.
NameVec locals_name(Unit *unit);

#endif
