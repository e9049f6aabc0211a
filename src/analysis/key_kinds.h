// A dict that serves as a record, such as `{"name": "orc", "hp": 5}`, holds values of several
// types in one place. That place also notes which kinds were stored under each constant key, so
// that `monster["hp"]` is known to be an int. Only places.c uses this, on places that are roots.
#ifndef PYGML_KEY_KINDS_H
#define PYGML_KEY_KINDS_H

#include "analysis/types.h"

// A key with no bytes stands for any key. Call these two before the place's type is widened.
void key_kinds_add(Program *program, Place *place, Str key, Type type);
void key_kinds_merge(Program *program, Place *into, Place *other);

unsigned key_kinds_find(Program *program, const Place *place, Str key);
Type key_kinds_find_object(Program *program, const Place *place, Str key);

#endif
