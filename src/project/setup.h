// What `pygml init` adds to a project. It replaces no file of the user's, so it is safe to repeat.
#ifndef PYGML_PROJECT_SETUP_H
#define PYGML_PROJECT_SETUP_H

#include "project/project.h"

typedef struct {
    const char *path; // relative to the project's folder
    bool is_new;
    const char *advice; // what to add to a file that the user had already, or NULL
} SetupFile;

typedef VEC(SetupFile) SetupFiles;

// False if it reported an error. The project must be open with PROJECT_WRITE.
bool project_set_up(Project *project, SetupFiles *files);

#endif
