// The members of an enum that is left to the library have no known type. Unlike other such values
// they are surely no descriptors, so a class that has one as an attribute can stay static.
#ifndef PYGML_ENUM_MEMBERS_H
#define PYGML_ENUM_MEMBERS_H

#include "analysis/program.h"

// Whether its only value is written as `Mode.EASY`.
bool symbol_holds_enum_member(Program *program, const Symbol *symbol);

#endif
