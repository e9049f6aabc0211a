// `pygml run --profile`: the operations of one run by Python function and line, and the values
// whose unknown types cost a helper, with the annotations that would remove it.
#ifndef PYGML_PROFILE_H
#define PYGML_PROFILE_H

#include "compiler/compiler.h"
#include "runner/runner.h"

// Call before runner_run(), on a runner that plays the bundle.
void profile_enable(Arena *arena, const Bundle *bundle, Runner *runner);

// The run that was profiled, and how to repeat it.
typedef struct {
    const Bundle *bundle;
    const Runner *runner;
    CompileOptions compile;
    RunnerOptions play;
} ProfiledRun;

// Call after runner_run(). To see which types the unknown values have, it may run the program once
// more, silently and with its files in memory.
Str profile_report(Arena *arena, const ProfiledRun *run);

#endif
