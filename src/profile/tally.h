// What a run cost and what it showed, by line of Python. Private to this folder.
#ifndef PYGML_PROFILE_TALLY_H
#define PYGML_PROFILE_TALLY_H

#include "base/map.h"
#include "profile/profile.h"

// Of a function, a line or a helper.
typedef struct {
    const char *name; // NULL for a line
    const Source *source;
    int line;
    uint64_t ops;

    // These two belong to a line.
    Map helpers;  // by name, to Cost
    Map unknowns; // by source text, to a NameVec of the types that the expression had
} Cost;

typedef struct {
    Arena *arena;
    Map functions; // to Cost
    Map lines;     // to Cost, by "path:line"
    uint64_t total;
    BundleDynamicClassVec dynamic_classes;
} Tally;

// costs.c

void tally_costs(Tally *tally, const ProfiledRun *run);

// Dearest first.
typedef VEC(Cost *) CostVec;
CostVec costs_sorted(Arena *arena, const Map *costs);

// unknowns.c

// Fills in `dynamic_classes`, and the lines' `unknowns`. False if the program cannot be run a
// second time.
bool tally_unknowns(Tally *tally, const ProfiledRun *run);

// What to do about an expression that had those types.
const char *unknown_remedy(Arena *arena, const char *text, const NameVec *types);

#endif
