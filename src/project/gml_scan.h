// Finds the names that the user's GML declares and mentions. It needs only tokens, so it takes any
// text, valid or not: reporting mistakes in GML is GameMaker's job.
#ifndef PYGML_PROJECT_GML_SCAN_H
#define PYGML_PROJECT_GML_SCAN_H

#include "base/host.h"
#include "base/target.h"

// Only in a script is a named function global. A string that spells an identifier counts as a
// mention, for `variable_instance_get(id, "hp")` and its like.
void gml_scan(Arena *arena, Host *host, Target target, Str code, bool is_script);

// Declares a classic script, and those that its file defines, with what they take and give.
void gml_scan_signatures(Arena *arena, Host *host, const char *name, Str code);

// For an instance in a room. Accepts NULL, and any text.
void host_declare_instance(Arena *arena, Host *host, const char *name);

// Adds the name unless the host has it already. Returns the host's entry.
HostName *host_declare(Arena *arena, Host *host, const char *name, HostKind kind);

#endif
