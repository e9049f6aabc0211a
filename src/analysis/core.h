// The built-ins in runtime-gml/python/core/. A definition is unpacked and analysed only when the
// program needs it, so that small programs compile in a moment.
#ifndef PYGML_CORE_H
#define PYGML_CORE_H

#include "analysis/program.h"

void core_index(Program *program);

// By the name that the runtime itself uses. Unresolved, or NULL.
Symbol *core_find(Program *program, const char *name);

// By the name in its @builtin decorator.
Symbol *core_find_public(Program *program, const char *name, bool include_hidden);

// Whether programs see this name. Unpacks nothing.
bool core_has_public(Program *program, const char *name);
void core_suggest(Program *program, Suggestion *suggestion);

// The compiler cannot work without these: a missing one is fatal.
Function *core_function(Program *program, const char *name);
Class *core_class(Program *program, const char *name);

#endif
