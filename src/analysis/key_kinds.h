// A dict that serves as a record, such as `{"name": "orc", "hp": 5}`, holds values of several
// types in one place. That place also notes which kinds were stored under each constant key, so
// that `monster["hp"]` is known to be an int. Only places.c uses this, on places that are roots.
//
// Joining a record's list of items with its list of names would spoil both. So objects under
// constant keys stay hidden from the place's own type until it is read in any other way.
#ifndef PYGML_KEY_KINDS_H
#define PYGML_KEY_KINDS_H

#include "analysis/types.h"

// The places of the objects under one key, in two dicts that have met.
typedef struct {
    Place *own; // NULL if the key now counts as any key
    Place *other;
} KeyedObjects;

typedef VEC(KeyedObjects) KeyedObjectsVec;

// A key with no bytes stands for any key. Call these two before the place's type is widened. They
// join no types, as that may merge the very place. So the first gives the place for an object under
// that key, or NULL, and the second the places that are left to merge.
Place *key_kinds_add(Program *program, Place *place, Str key, Type type);
KeyedObjectsVec key_kinds_merge(Program *program, Place *into, Place *other);

PlaceVec key_kinds_objects(const Place *place);

// The keys that objects were stored under. The current task is told of more.
typedef VEC(Str) KeyVec;
KeyVec key_kinds_keys_of_objects(Program *program, Arena *arena, const Place *place);

unsigned key_kinds_find(Program *program, const Place *place, Str key);
Type key_kinds_find_object(Program *program, const Place *place, Str key);

#endif
