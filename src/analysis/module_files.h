// Finding modules: the user's files, then the library's. A module that has been found is parsed,
// but has no scope until modules.h loads it.
#ifndef PYGML_MODULE_FILES_H
#define PYGML_MODULE_FILES_H

#include "analysis/program.h"

#define LIBRARY_FOLDER "python/library"

// In front of a module's name, it passes over the user's module of that name.
#define LIBRARY_MARK ":"

// Finds the files and folders that the user named, and all that they import.
void modules_find_given(Program *program, NameVec paths);

// By its full dotted name, or within a package. NULL if there is none.
Module *module_find(Program *program, const char *name);
Module *module_find_within(Program *program, const Module *package, const char *name);

// NULL for a package that is only a folder, or after errors.
SyntaxTree *module_tree(const Program *program, const Module *module);

// The full name of the module after `from`; NULL if the dots lead out of every package.
const char *import_source_name(Program *program, const Module *importer, const Stmt *stmt);

// Is given each module that an import names, or NULL for one that is missing, and returns it.
typedef Module *(*ModuleFound)(Program *program, Module *module);

// In the user's code, nested statements count too. `found` may be NULL.
void module_find_imports(Program *program, Module *importer, Stmt *stmt, ModuleFound found);

#endif
