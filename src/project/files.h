// The files of one project, each read at most once. GameMaker's own paths may differ in case from
// those on disk, so a path is looked up exactly, then without case, and no twin is ever made.
#ifndef PYGML_PROJECT_FILES_H
#define PYGML_PROJECT_FILES_H

#include "base/diagnostics.h"
#include "base/map.h"

// Start with the first three members.
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *folder;
    Map sources;  // by path on disk
    Map listings; // by path on disk, to a Map from lower-case names to real ones
} Files;

// Paths are relative to the project's folder and may use either slash. The result is the path on
// disk, of a file that need not exist.
const char *files_locate(Files *files, const char *path);

// The bytes as they are, CRs included. NULL if there is no such file, or after an error.
const Source *files_read(Files *files, const char *path);

// The bare names in a folder; none if it is missing.
NameVec files_list(Files *files, const char *path);

const char *fold_case(Arena *arena, const char *name);
bool equal_without_case(const char *a, const char *b);
bool is_identifier(const char *name);

#endif
