// What stands for each of the IR's variables while a function is flattened.
//
// Python has one `i` for all the loops of a function. Where each read follows an assignment in its
// own block, each such assignment starts a local of its own, with the same name. A temporary that
// only copies a constant or another local gets none.
#ifndef PYGML_EMITTER_VARIABLES_H
#define PYGML_EMITTER_VARIABLES_H

#include "emitter/tree/tree.h"

typedef struct {
    Expr *atom;         // that a read gives, or NULL so far
    const Scope *scope; // of the assignment that the latest mentions follow
    int reads;
    int writes;
    bool strays;   // it is read where no assignment has surely run
    bool is_input; // of the function or of its frame
} Variable;

// By the variable's index. Also makes the unit's parameters and frame inputs.
Variable *variables_survey(Unit *unit);

// The local that a read or an assignment names. `scope` is NULL for a read.
Expr *variables_local(Unit *unit, Variable *variable, const IrVariable *source, const Scope *scope);

// Whether no assignment to it has to show in the output. The runtime is written to be quick, not
// to be stepped through.
static inline bool variables_is_foldable(const Unit *unit, const Variable *variable,
                                         const IrVariable *source)
{
    return (!source->name || !unit->function->module || source->is_inlined) && !variable->is_input;
}

// If every read of a foldable variable may as well be of the value that it is given, has it so and
// returns true.
bool variables_replace(Variable *variable, const IrVariable *source, Expr *value);

#endif
