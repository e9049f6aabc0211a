// What Python's syntax needs to know of Unicode. make_unicode_tables.py supplies the data.
#ifndef PYGML_UNICODE_H
#define PYGML_UNICODE_H

#include "base/text.h"

bool unicode_starts_name(int32_t code_point);
bool unicode_continues_name(int32_t code_point);

// The NFKC form of a valid identifier, by which Python compares names.
const char *unicode_normalize_name(Arena *arena, Str name);

// The character that `\N{name}` stands for, or UTF8_INVALID.
int32_t unicode_lookup(Str name);

#endif
