#include "emitter/passes.h"

// Threading a nested flag leaves the test of the next one in its place.
enum { MOST_THREADINGS = 4 };

void simplify_again(Unit *unit)
{
    restructure_jumps(unit);
    prune_unused(unit);
    fold_temporaries(unit);
    prune_unused(unit);
}

void simplify_unit(Unit *unit)
{
    restructure_jumps(unit);
    prune_unused(unit);
    fold_temporaries(unit);
    // Folding decides conditions and clears the way for an else, which leaves a little more to
    // fold. So do the arguments of a function that was inlined.
    simplify_again(unit);
    int threadings = 0;
    while (threadings < MOST_THREADINGS && threading_sink_tests(unit))
        threadings++;
    if (threadings || unit->has_inlined)
        simplify_again(unit);
}
