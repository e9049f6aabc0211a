// What a bundle asks of a project: the assets as they should be, and those that must go.
#ifndef PYGML_PROJECT_PLAN_H
#define PYGML_PROJECT_PLAN_H

#include "project/model.h"

typedef struct {
    Project *project;
    DraftVec drafts; // a parent before its children
    AssetVec leaving;
    Record record; // as it should be afterwards

    // By lower-case name.
    Map drafts_by_name;
    Map leaving_by_name;
    Map users_by_name; // the user's assets

    // Some draft takes the name of a leaving asset that differs in case or in kind. The two cannot
    // be on disk or in the project together.
    bool has_twins;
} Plan;

enum { DEPTH_OF_A_CYCLE = 1 << 20 };

// plan.c
Plan *plan_make(Project *project, const Bundle *bundle);
void *plan_find(const Plan *plan, const Map *map, const char *name);

// refusals.c: reports whatever would lose the user's work or leave a project that does not load.
void plan_check(const Plan *plan);

// Reports what the user might not expect, though it is safe.
void plan_warn(const Plan *plan);

#endif
