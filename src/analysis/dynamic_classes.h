// Which of the user's classes have turned out dynamic, and why.
#ifndef PYGML_DYNAMIC_CLASSES_H
#define PYGML_DYNAMIC_CLASSES_H

#include "analysis/program.h"
#include "base/bundle.h"

// Call it after the last round's lowering. The result is in the compilation's arena.
BundleDynamicClassVec dynamic_classes_find(Program *program);

#endif
