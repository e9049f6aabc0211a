// Imports, modules as values, and what the library's modules need of the compiler.
#ifndef PYGML_LOWERING_MODULES_H
#define PYGML_LOWERING_MODULES_H

#include "lowering/objects/objects.h"

// copying.c

// False if the function is none of core/copy_intrinsics.py.
bool lower_copy_intrinsic(Lowerer *lw, const char *name, Expr *call, Value *result);

// imports.c

void lower_import(Lowerer *lw, Stmt *stmt);

// `failed` is a statement of the `try` that always raises. A missing module may be left to an
// `except`, but not to one that only gives up.
void refuse_if_vital_import(Lowerer *lw, const Stmt *attempt, const Stmt *failed);
Instance *module_instance(Lowering *lowering, Module *module);
void run_module(Lowerer *lw, Module *module);
Value module_value(Lowerer *lw, Module *module);
Value module_attribute(Lowerer *lw, const Module *module, const char *name);

// Raises AttributeError if the module has not yet bound the name, which means that symbol.
void check_module_has(Lowerer *lw, const Module *module, Symbol *symbol, const char *name);
Value access_module(Lowerer *lw, Module *module, Access access);

// A library's definitions run only if something asks for them.
void require_definition(Lowerer *lw, Module *module, const char *name);

#endif
