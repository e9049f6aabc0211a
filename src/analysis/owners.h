// Which of the tagged classes may have an attribute of some name. Without this, each access to a
// value of unknown type would ask every class in the program, and again whenever one is added.
#ifndef PYGML_OWNERS_H
#define PYGML_OWNERS_H

#include "analysis/classes.h"

// In the order of `tagged_classes`. It leaves out only static classes that lack the name or have
// it from `object`. The current task is run again if more are found, or one is set at large.
ClassVec owners_find(Program *program, Arena *arena, const char *name);

// Call these when a class has been tagged, set at large, or given a new field or member.
void owners_add_class(Program *program, Class *cls);
void owners_notify(Program *program, const Class *cls);
void owners_add_name(Program *program, Family *family, const char *name);

// The static class is to have a field for every name that is used on a value of unknown type.
void owners_open_class(Program *program, Class *cls);

// Its classes have joined another family.
void owners_dissolve(Program *program, Family *family);

#endif
