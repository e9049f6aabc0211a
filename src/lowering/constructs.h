// The lowering of Python's constructs, which call one another as freely as they nest. Private to
// this folder.
#ifndef PYGML_CONSTRUCTS_H
#define PYGML_CONSTRUCTS_H

#include "lowering/builtins/builtins.h"
#include "lowering/engine/engine.h"
#include "lowering/modules/modules.h"
#include "lowering/objects/objects.h"
#include "lowering/operations/operations.h"

#endif
