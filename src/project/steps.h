// Changes to a project's files, gathered first and made later, so that a refusal changes nothing.
// Each is atomic; the caller orders them so that the project loads after every one.
#ifndef PYGML_PROJECT_STEPS_H
#define PYGML_PROJECT_STEPS_H

#include "project/files.h"

typedef enum { STEP_WRITE, STEP_DELETE, STEP_PRUNE } StepKind;

typedef struct {
    StepKind kind;
    const char *path; // on disk
    Str text;
} Step;

// Start with `{.files = files}`. Paths are relative to the project's folder.
typedef struct {
    Files *files;
    VEC(Step) list;
} Steps;

// A file that has the text already is left alone.
void steps_write(Steps *steps, const char *path, Str text);
void steps_delete(Steps *steps, const char *path);

// Clears a folder of the temporary files that a killed build left, and removes it if it is then
// empty.
void steps_prune(Steps *steps, const char *path);

// Only the first of those, and at once.
void steps_sweep(Files *files, const char *path);

void steps_append(Steps *steps, const Steps *more);

// Stops at the first failure, which it reports. Every file must have been read through `files`: one
// that has changed since, as when the IDE saves during a build, is a failure and is not touched.
bool steps_run(const Steps *steps);

#endif
