// The `gm` package in a project: the Python under runtime-gml/python/gm, with the engine's names
// and the project's added as types for editors (`__init__.pyi`) and as a table for CPython.
#ifndef PYGML_PROJECT_STUBS_H
#define PYGML_PROJECT_STUBS_H

#include "project/model.h"

// Beside the project file, and so outside the Python that gets compiled.
#define STUBS_FOLDER ".pygml"

// False if it reported an error. Files that are up to date are not touched.
bool stubs_write(Project *project);

// The same if the project has the package already, and a failure is only a warning.
void stubs_refresh(Project *project);

#endif
