// Python that pygml does not translate, and names that mean nothing. All of the user's code is
// checked, whether or not anything calls it.
#ifndef PYGML_REFUSALS_H
#define PYGML_REFUSALS_H

#include "analysis/program.h"

void refusals_check(Program *program, Module *module);

// `__name__` and its kin, which every module has.
bool name_is_module_attribute(const char *name);

#endif
