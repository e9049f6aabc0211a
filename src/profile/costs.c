// Turns the runner's operations by line of GML into operations by line of Python.
#include "profile/tally.h"

#include <stdlib.h>
#include <string.h>

void profile_enable(Arena *arena, const Bundle *bundle, Runner *runner)
{
    NameVec own = {0};
    VEC_EACH (i, bundle->origins)
        VEC_PUSH(arena, own, bundle->origins.items[i].function);
    runner_enable_profile(runner, own);
}

typedef struct {
    Tally *tally;
    Map origins; // by GML function
} Counter;

static Cost *charge(Arena *arena, Map *costs, const char *key, Cost charged)
{
    Cost *cost = map_get(costs, key);
    if (cost) {
        cost->ops += charged.ops;
        return cost;
    }
    cost = ARENA_NEW(arena, Cost);
    *cost = charged;
    map_put(arena, costs, key, cost);
    return cost;
}

// The innermost function that the line of GML comes from.
static BundleInlined place_of(const BundleOrigin *origin, int gml_line)
{
    const BundleLine *found = &origin->lines.items[0];
    for (int i = 1; i < origin->lines.count && origin->lines.items[i].gml <= gml_line; i++)
        found = &origin->lines.items[i];
    BundleInlined place = {origin->python_name, origin->title, origin->source, found->python,
                           found->inlined};
    while (place.inner)
        place = *place.inner;
    return place;
}

static void count_cost(void *context, const RunnerCost *cost)
{
    const Counter *counter = context;
    Tally *tally = counter->tally;
    Arena *arena = tally->arena;
    const BundleOrigin *origin = cost->function ? map_get(&counter->origins, cost->function) : NULL;
    if (!origin || !cost->ops)
        return;
    BundleInlined place = place_of(origin, cost->line);
    const char *path = place.source->path;
    tally->total += cost->ops;
    charge(arena, &tally->functions, text_format(arena, "%s:%s", path, place.title),
           (Cost){place.title, place.source, .ops = cost->ops});
    Cost *line = charge(arena, &tally->lines, text_format(arena, "%s:%d", path, place.line),
                        (Cost){NULL, place.source, place.line, .ops = cost->ops});
    if (cost->helper) {
        const char *name = text_format(arena, "%s", cost->helper);
        charge(arena, &line->helpers, name, (Cost){name, .ops = cost->ops});
    }
}

void tally_costs(Tally *tally, const ProfiledRun *run)
{
    Counter counter = {.tally = tally};
    VEC_EACH (i, run->bundle->origins) {
        BundleOrigin *origin = &run->bundle->origins.items[i];
        map_put(tally->arena, &counter.origins, origin->function, origin);
    }
    runner_visit_profile(run->runner, count_cost, &counter);
}

static int compare_entries(const void *left, const void *right)
{
    const MapEntry *a = left;
    const MapEntry *b = right;
    uint64_t a_ops = ((const Cost *)a->value)->ops;
    uint64_t b_ops = ((const Cost *)b->value)->ops;
    if (a_ops != b_ops)
        return a_ops > b_ops ? -1 : 1;
    return strcmp(a->key, b->key);
}

CostVec costs_sorted(Arena *arena, const Map *costs)
{
    MapEntry *entries = ARENA_ARRAY(arena, MapEntry, costs->entries.count + 1);
    VEC_EACH (i, costs->entries)
        entries[i] = costs->entries.items[i];
    qsort(entries, (size_t)costs->entries.count, sizeof *entries, compare_entries);
    CostVec sorted = {0};
    VEC_EACH (i, costs->entries)
        VEC_PUSH(arena, sorted, entries[i].value);
    return sorted;
}
