// Which values are the same or below one another: what ranges of numbers alone cannot tell.
#include "ranges/flow.h"

#include <string.h>

enum { MOST_SEARCH_STEPS = 24 };

// Looks for a bound of an index: `other` itself, or the length of `list`.
typedef struct {
    const Known *other;
    const Known *list;
    int shrunk_at; // a length measured before that many calls says nothing
    int steps;
} Search;

// Given that the index is at most `bound - gap`.
static bool is_goal(const Search *search, const Known *bound, double gap)
{
    if (!search->list)
        return bound == search->other && gap >= 0;
    if (bound->measured == search->list && bound->measured_at >= search->shrunk_at)
        return gap >= 1;
    const Known *first = search->shrunk_at ? NULL : search->list->first_length;
    return first &&
           ((bound == first && gap >= 1) || (bound == first->base && gap + first->offset >= 1));
}

static bool search_bounds(Search *search, const Known *bound, double gap)
{
    if (is_goal(search, bound, gap))
        return true;
    if (bound->base && search_bounds(search, bound->base, gap - bound->offset))
        return true;
    for (Limit *limit = bound->bounds.limits; limit; limit = limit->next) {
        if (++search->steps > MOST_SEARCH_STEPS)
            return false;
        if (search_bounds(search, limit->other, gap + limit->gap)) {
            limit->is_used = true;
            return true;
        }
    }
    return false;
}

bool is_at_most(const Known *value, const Known *other, double gap)
{
    return search_bounds(&(Search){.other = other}, value, -gap);
}

Range known_difference(const Known *a, const Known *b)
{
    Range range = range_add(known_range(a), range_negate(known_range(b)));
    if (range.low >= 0 || !b->bounds.limits || !range_within(range, -INT_LIMIT, INT_LIMIT))
        return range;
    double least_gap = is_at_most(b, a, 1) ? 1 : is_at_most(b, a, 0) ? 0 : range.low;
    return (Range){least(least_gap, range.high), range.high};
}

Derived *recall_derived(const Known *source, DerivedKind kind, const Known *other)
{
    Derived *derived = source->derived;
    for (int steps = 0; derived && steps < MOST_SEARCH_STEPS; steps++, derived = derived->next) {
        if (derived->kind == kind && (!other || derived->other == other))
            return derived;
    }
    return NULL;
}

Known *remember_derived(Flow *flow, Known *source, DerivedKind kind, const Known *other,
                        Known *value)
{
    Derived *derived = ARENA_NEW(flow->arena, Derived);
    *derived = (Derived){kind, other, value, source->derived};
    source->derived = derived;
    return value;
}

static Range lengths_of(Flow *flow, Family *family)
{
    return cell_read(flow->analysis, &family_cells(flow->analysis, family)->length);
}

bool is_below_length(Flow *flow, const Known *index, const Known *list, Family *family)
{
    Search search = {.list = list};
    search.shrunk_at = family->shrinks ? flow->call_count : 0;
    return search_bounds(&search, index, 0);
}

bool is_below_text_length(const Known *index, const Known *text)
{
    return search_bounds(&(Search){.list = text}, index, 0);
}

// The emitter lets a read overtake an earlier one that raises. That must not turn an exception that
// is caught into GameMaker's own error.
void assume_inside(Flow *flow, Known *index, Known *length)
{
    Range position = known_range(index);
    double longest = known_range(length).high;
    if (range_is_empty(position) || longest < 0 || flow->try_depth ||
        flow->procedure->runs_under_try)
        return;
    state_limit(flow, index, length, 1);
    state_narrow(flow, index, (Range){-longest, longest - 1});
    state_narrow(flow, length, (Range){greatest(position.low + 1, -position.high), INFINITY});
}

Known *known_length(Flow *flow, const Known *list, Family *family)
{
    const void *place = family_cells(flow->analysis, family);
    Known *length = recall_place(flow, place, list, NULL);
    if (length)
        return length;
    length = known_new(flow, range_meet(lengths_of(flow, family), (Range){0, NARROW_LIMIT - 1}));
    length->measured = list;
    length->measured_at = flow->call_count;
    remember_place(
        flow, (Recollection){.place = place, list, NULL, length, .is_lasting = !family->grows});
    return length;
}

static bool is_same(const Known *a, const Known *b)
{
    if (!a || !b || a == b)
        return a == b;
    if (a->literal && b->literal)
        return str_equal(a->literal->text, b->literal->text);
    Range range = known_range(a);
    return (range.low == range.high && range_is(known_range(b), range.low)) ||
           (a->base && a->base == b->base && a->offset == b->offset);
}

Known *recall_place(const Flow *flow, const void *place, const Known *owner, const Known *index)
{
    VEC_EACH (i, flow->recollections) {
        const Recollection *entry = &flow->recollections.items[i];
        if (entry->place == place && entry->owner == owner && is_same(entry->index, index))
            return entry->value;
    }
    return NULL;
}

void remember_place(Flow *flow, Recollection recollection)
{
    Recollections *all = &flow->recollections;
    if (all->count == MOST_RECOLLECTIONS)
        memmove(all->items, all->items + 1, sizeof *all->items * (size_t)--all->count);
    recollection.depth = flow->depth;
    all->items[all->count++] = recollection;
}

Known *load_place(Flow *flow, Recollection wanted, Cell *cell)
{
    wanted.value = recall_place(flow, wanted.place, wanted.owner, wanted.index);
    if (!wanted.value) {
        wanted.value = known_new(flow, cell ? cell_read(flow->analysis, cell) : RANGE_ANY);
        remember_place(flow, wanted);
    }
    return wanted.value;
}

void forget_place(Flow *flow, const void *place)
{
    Recollections *all = &flow->recollections;
    int kept = 0;
    VEC_EACH (i, *all) {
        if (place ? all->items[i].place != place : all->items[i].is_lasting)
            all->items[kept++] = all->items[i];
    }
    all->count = kept;
    flow->call_count += !place;
}

void forget_inner_blocks(Flow *flow)
{
    while (flow->recollections.count && VEC_LAST(flow->recollections).depth > flow->depth)
        flow->recollections.count--;
}

void forget_arm(Flow *flow)
{
    Recollections *all = &flow->recollections;
    int kept = all->count;
    while (kept && all->items[kept - 1].depth > flow->depth)
        kept--;
    for (int i = kept; i < all->count; i++) {
        if (all->items[i].only_names) {
            all->items[kept] = all->items[i];
            all->items[kept++].depth = flow->depth;
        }
    }
    all->count = kept;
}
