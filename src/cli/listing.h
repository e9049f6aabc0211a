// A bundle as one GML text: the user's scripts, their objects, the line "// pygml runtime", and
// the runtime. GML has no syntax for an object, so each is a comment, for a person to enter in the
// IDE and for `pygml run` to read back:
//
//     // pygml object Bat
//     //   parent: Enemy
//     //   event: Step_0
//     //     Bat_step(id);
#ifndef PYGML_LISTING_H
#define PYGML_LISTING_H

#include "base/bundle.h"

#include <stdio.h>

Str listing_write(Arena *arena, const Bundle *bundle);

// The same text, without holding all of it. The caller looks for errors on the stream.
void listing_print(Arena *arena, const Bundle *bundle, FILE *stream);

// Adds the objects that listing_write() put in `text`.
void listing_read_objects(Arena *arena, Str text, Bundle *bundle);

// As GameMaker names an event's file: "Step_0", "Collision_obj_wall".
const char *listing_event_name(Arena *arena, const BundleEvent *event);

// A "key: value" line for each property that the object sets.
Str listing_properties(Arena *arena, const BundleObject *object);

#endif
