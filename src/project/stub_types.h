// Python's spelling of the engine's signatures. The tables' types are loose in places, so where
// they are in doubt this says `Any`: a false complaint is worse than a missed one.
#ifndef PYGML_PROJECT_STUB_TYPES_H
#define PYGML_PROJECT_STUB_TYPES_H

#include "base/api.h"

// The imports and aliases that the spellings below need.
extern const char stub_preamble[];

// Of a constant, a variable or a function's result.
const char *stub_value_type(const ApiName *entry);

// Of the assets in a folder such as "sprites".
const char *stub_asset_type(const char *group);

// "def name(...) -> type: ..."
const char *stub_function(Arena *arena, const ApiName *entry);

bool is_python_keyword(const char *name);
bool is_python_builtin(const char *name);

#endif
