// Loading modules: their scopes, their order, and what their imports bind.
#ifndef PYGML_MODULES_H
#define PYGML_MODULES_H

#include "analysis/module_files.h"

typedef VEC(Alias) AliasVec;

// Loads the files and folders that `modules_find_given` found, and all that they import.
void modules_load_given(Program *program);

// By its full dotted name, after its packages. NULL if there is none.
Module *module_load(Program *program, const char *name);
Module *module_submodule(Program *program, const Module *package, const char *name);

// Starts a round in which a library module loads all that it hands on. Inference has to know its
// methods from the start, which it does only for the names that the program spells out.
void modules_load_eagerly(Program *program);

// The parts of an import statement, with `*` spelled out.
AliasVec import_aliases(Program *program, Module *importer, const Stmt *stmt);

// Whether it has an `__all__`.
bool module_lists_names(const Module *module);

// A typed module's imports are for mypy, except those of other library modules.
bool module_imports_library(Program *program, const Module *importer, const Stmt *stmt);

#endif
