// The files under runtime-gml/, built into the binary. Paths are relative to that folder and use
// forward slashes: "classic/list.gml", "api/modern.tsv".
#ifndef PYGML_EMBEDDED_H
#define PYGML_EMBEDDED_H

#include "base/text.h"

typedef struct {
    const char *path;
    Str text; // ends in a NUL
} EmbeddedFile;

// Sorted by path.
extern const EmbeddedFile embedded_files[];
extern const int embedded_file_count;

// NULL if there is no such file.
const EmbeddedFile *embedded_find(const char *path);

#endif
