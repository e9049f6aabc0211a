// Ranges that pass from one function to another.
#include "ranges/analysis.h"

// After that many, a range is taken to be one that keeps growing.
enum { MOST_EXACT_GROWTHS = 3 };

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
    procedure->is_queued = false;
    procedure->visits++;
    procedure->latest_visit = ++analysis->visit_count;
    walk_procedure(analysis);
    analysis->visit_depth--;
    analysis->current = caller;
    analysis->visited = waiting;
}

void visit_if_new(Analysis *analysis, Procedure *callee)
{
    if (!callee->visits && analysis->visit_depth < DEEPEST_VISIT)
        visit_procedure(analysis, callee);
}

Range cell_read(Analysis *analysis, Cell *cell)
{
    bool may_grow = cell->range.low != -INFINITY || cell->range.high != INFINITY;
    if (may_grow && (!cell->readers.count || VEC_LAST(cell->readers) != analysis->visited))
        VEC_PUSH(analysis->arena, cell->readers, analysis->visited);
    return cell->range;
}

void cell_add(Analysis *analysis, Cell *cell, Range range)
{
    if (range_is_empty(range) || range_within(range, cell->range.low, cell->range.high))
        return;
    if (analysis->visited->visits > 1 && cell->last_grown != analysis->visited->latest_visit)
        cell->growths++;
    cell->last_grown = analysis->visited->latest_visit;
    cell->range = cell->growths > MOST_EXACT_GROWTHS ? range_widen(cell->range, range)
                                                     : range_hull(cell->range, range);
    VEC_EACH (i, cell->readers)
        queue_procedure(analysis, cell->readers.items[i]);
    cell->readers.count = 0;
}
