// Numbers, strings and comments as GML text. Whatever they hold, they mean only that.
#ifndef PYGML_EMITTER_LITERAL_H
#define PYGML_EMITTER_LITERAL_H

#include "base/target.h"
#include "base/text.h"

// Reads back as exactly that double. It may start with `-`, and needs no other parentheses.
void literal_number(Buffer *out, Target target, double number);

void literal_int(Buffer *out, int64_t number);

// One literal, or a sum of literals and chr() calls if literal_is_sum() says so.
void literal_string(Buffer *out, Target target, Str text);
bool literal_is_sum(Target target, Str text);

// The text on one line, fit to follow `//`.
void literal_comment(Buffer *out, Str text);

#endif
