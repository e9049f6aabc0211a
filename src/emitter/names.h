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

// Whether a local may have this legal name. If so, no private function will get it.
bool names_claim_local(Emitter *emitter, const char *name);

// Whether a function, an asset or a name of the project's would be shadowed.
bool names_is_taken(const Emitter *emitter, const char *name);

// What a struct's field of that name is called.
const char *names_field(Emitter *emitter, const char *name);

// `_t1` for 1, and so on.
const char *names_temporary(Emitter *emitter, int number);

// An identifier: ASCII, and 64 characters at most.
const char *names_legal(Arena *arena, const char *name);

// The names to try when `name` is not free: `name_`, `name_2`, `name_3`...
const char *names_variant(Arena *arena, const char *name, int attempt);

#endif
