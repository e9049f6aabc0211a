// `__all__`, which has to be read at compile time since it decides what `import *` binds.
#ifndef PYGML_EXPORTS_H
#define PYGML_EXPORTS_H

#include "frontend/ast.h"

// Adds the names in a module's `__all__`. False if they are not all known at compile time.
bool exports_read(Arena *arena, StmtVec body, NameVec *names);

#endif
