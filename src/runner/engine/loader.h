// Reads a GameMaker project into the world. Paths are relative to the project's folder.
#ifndef PYGML_RUNNER_LOADER_H
#define PYGML_RUNNER_LOADER_H

#include "project/files.h"
#include "runner/engine/world.h"

typedef struct {
    Program *program;
    Vm *vm;
    Diagnostics diagnostics;
    Files files;
} Loader;

// NULL if there is no such file.
const Source *loader_find(Loader *loader, const char *path);
// These two end the run if they must.
const Source *loader_read(Loader *loader, const char *path);
void loader_check(Loader *loader);
// NULL for no code at all.
Function *loader_add_code(Loader *loader, const char *title, Str code);

void load_yyp(Loader *loader, const char *file);
void load_gmx(Loader *loader, const char *file);

#endif
