// What the paths on the command line stand for, loose Python or one project, and compiling it.
#ifndef PYGML_INPUT_H
#define PYGML_INPUT_H

#include "cli/command.h"
#include "project/project.h"

// Sets `*file` to the project file that the paths name, or to NULL for loose files. Wrong usage is
// printed at once, and other mistakes go to `diagnostics`.
ExitStatus input_find_project(Diagnostics *diagnostics, const Options *options, const char **file);

typedef struct {
    Project *project; // NULL for loose files; the caller closes it
    Bundle *bundle;   // NULL if an error was reported
} Compiled;

// `project_file` is what input_find_project() gave.
Compiled input_compile(Diagnostics *diagnostics, const Options *options, const char *project_file,
                       ProjectAccess access);

#endif
