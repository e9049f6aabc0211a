#include "emitter/passes.h"

static void simplify_once(Unit *unit)
{
    restructure_jumps(unit);
    prune_unused(unit);
    fold_temporaries(unit);
}

void simplify_unit(Unit *unit)
{
    simplify_once(unit);
    // Folding decides conditions and clears the way for an else, which leaves a little more to
    // fold. So do the arguments of a function that was inlined.
    simplify_once(unit);
    if (unit->has_inlined)
        simplify_once(unit);
    prune_unused(unit);
}

void simplify_again(Unit *unit)
{
    simplify_once(unit);
    prune_unused(unit);
}
