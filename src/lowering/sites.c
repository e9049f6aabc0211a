// The places that belong to one instance. Each run of it must find the same ones.
#include "lowering/constructs.h"

struct Site {
    Site *earlier; // in the instance
    Site *other;   // with the same key, and another count
    const void *purpose;
    const void *node;
    int count;
    Place *places[];
};

static Site **first_site(Lowerer *lw, const void *purpose, const void *node)
{
    // A table's first key cannot be NULL.
    return (Site **)pair_map_slot(lw->arena, &lw->sites, purpose ? purpose : lw->instance, node);
}

void sites_recall(Lowerer *lw)
{
    for (Site *site = lw->instance->sites; site; site = site->earlier) {
        Site **first = first_site(lw, site->purpose, site->node);
        *first = *first ? *first : site;
    }
}

static Place **find_site(Lowerer *lw, const void *purpose, const void *node, int count)
{
    Site **first = first_site(lw, purpose, node);
    for (Site *site = *first; site; site = site->other) {
        if (site->count == count)
            return site->places;
    }
    size_t size = sizeof(Site) + (size_t)(count ? count : 1) * sizeof(Place *);
    Site *site = arena_alloc(lw->program->inference, size);
    *site = (Site){lw->instance->sites, *first, purpose, node, count};
    lw->instance->sites = *first = site;
    return site->places;
}

Place **site_of_variable(Lowerer *lw, const Symbol *symbol)
{
    return find_site(lw, symbol, symbol, 1);
}

Place **site_places(Lowerer *lw, const void *purpose, int count)
{
    Place **places = find_site(lw, purpose, lw->node, count);
    for (int i = 0; i < count && !places[i]; i++) {
        places[i] = lw->is_typed ? lw->program->any_place : place_create(lw->program);
        places[i]->keeps_kinds = module_keeps_kinds(lw->scope->module);
    }
    return places;
}

Place *site_place(Lowerer *lw, const void *purpose)
{
    return site_places(lw, purpose, 1)[0];
}
