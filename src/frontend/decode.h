// A file's bytes, in whichever encoding and line ends it was saved with, to UTF-8 and LF.
#ifndef PYGML_DECODE_H
#define PYGML_DECODE_H

#include "frontend/reporter.h"

// Sets `reporter->source`. Returns false if it reported an error.
bool decode_source(Reporter *reporter, const char *path, Str bytes);

// The encoding's name if `line` is a comment such as `# coding: latin-1`, or else an empty string.
Str decode_coding_name(Str line);

#endif
