// The one allocator of names. Functions, assets, macros and the engine's built-ins share a scope in
// GML, and a local or a global that shadows any of them is an error or a trap.
#ifndef PYGML_EMITTER_NAMES_H
#define PYGML_EMITTER_NAMES_H

#include "emitter/program.h"

// Names the globals and every function but the private ones. Reports the clashes.
void names_allocate(Emitter *emitter);

// For a routine that has no name yet, once all locals have theirs.
void names_name_private(Emitter *emitter, Routine *routine);

// A new script asset of modern's, with a name like `wish`.
const char *names_new_script(Emitter *emitter, const char *wish);

// Whether a local may have this legal name. Once `is_local` is set, no private function will get
// it.
bool names_suits_local(Emitter *emitter, Name *name);

#endif
