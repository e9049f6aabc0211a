#include "emitter/passes.h"

// Threading a nested flag leaves the test of the next one in its place.
enum { MOST_THREADINGS = 4 };

// More would find little, and would nest values ever deeper.
enum { MOST_ROUNDS = 2 };

void simplify_again(Unit *unit)
{
    bool has_more = true;
    for (int round = 0; has_more && round < MOST_ROUNDS; round++) {
        if (unit->has_new_paths)
            restructure_jumps(unit);
        prune_unused(unit);
        has_more = fold_temporaries(unit);
    }
    if (has_more || unit->has_litter)
        prune_unused(unit);
}

void simplify_unit(Unit *unit)
{
    unit->has_new_paths = true;
    simplify_again(unit);
    if (unit->has_new_paths)
        restructure_jumps(unit);
    int threadings = 0;
    while (unit->holds & HOLDS_FLAG && threadings < MOST_THREADINGS && threading_sink_tests(unit))
        threadings++;
    if (threadings)
        restructure_jumps(unit);
    if (unit->has_litter)
        simplify_again(unit);
}
