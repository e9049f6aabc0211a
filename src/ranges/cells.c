// Ranges that pass from one function to another.
#include "ranges/analysis.h"

// After that many, a range is taken to be one that keeps growing. It is sooner if the function that
// makes it grow has just read it, as for a counter.
enum { MOST_EXACT_GROWTHS = 3, MOST_EXACT_GROWTHS_BY_READER = 1 };

void queue_procedure(Analysis *analysis, Procedure *procedure)
{
    if (!procedure->is_queued)
        VEC_PUSH(analysis->arena, analysis->queue, procedure);
    procedure->is_queued = true;
}

void visit_procedure(Analysis *analysis, Procedure *procedure)
{
    Procedure *caller = analysis->current;
    Procedure *waiting = analysis->visited;
    analysis->current = analysis->visited = procedure;
    analysis->visit_depth++;
    // Its own stores may undo what it has read. Its callers had better see it settled.
    do {
        procedure->is_queued = false;
        procedure->visits++;
        procedure->latest_visit = ++analysis->visit_count;
        walk_procedure(analysis);
    } while (procedure->is_queued);
    analysis->visit_depth--;
    analysis->current = caller;
    analysis->visited = waiting;
}

void visit_new_callee(Analysis *analysis, Procedure *callee)
{
    if (analysis->visit_depth < DEEPEST_VISIT)
        visit_procedure(analysis, callee);
}

void cell_grow(Analysis *analysis, Cell *cell, Range range)
{
    if (analysis->visited->visits > 1 && cell->last_grown != analysis->visited->latest_visit)
        cell->growths++;
    cell->last_grown = analysis->visited->latest_visit;
    int most =
        cell->last_reader == analysis->visited ? MOST_EXACT_GROWTHS_BY_READER : MOST_EXACT_GROWTHS;
    cell->range =
        cell->growths > most ? range_widen(cell->range, range) : range_hull(cell->range, range);
    VEC_EACH (i, cell->readers)
        queue_procedure(analysis, cell->readers.items[i]);
    cell->readers.count = 0;
    cell->last_reader = NULL;
}
