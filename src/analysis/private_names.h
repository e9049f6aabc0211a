// Inside `class Bus`, `__depth` means `_Bus__depth`. The tree is rewritten once, so that no later
// stage has to know.
#ifndef PYGML_PRIVATE_NAMES_H
#define PYGML_PRIVATE_NAMES_H

#include "frontend/ast.h"

// Harmless to repeat.
void private_names_rewrite(Arena *arena, ClassDef *def);

#endif
