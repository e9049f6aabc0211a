// What a name means at compile time. A name that is bound just once, to a function, a class, a
// module or a literal, needs no variable.
#ifndef PYGML_SYMBOLS_H
#define PYGML_SYMBOLS_H

#include "analysis/program.h"

// Works out the meaning and follows imports to the definition. Accepts NULL.
Symbol *symbol_resolve(Program *program, Symbol *symbol);

// These return resolved symbols, or NULL.

// The scope's name, else Python's built-in, else the engine's.
Symbol *symbol_lookup(Program *program, const Scope *scope, const char *name);

// As above, for a name that the module does not define or has not yet set.
Symbol *symbol_builtin(Program *program, const Module *module, const char *name);

// `module.name`, which may be a submodule.
Symbol *symbol_in_module(Program *program, const Module *module, const char *name);

// A name, or an attribute of a module.
Symbol *symbol_of_expr(Program *program, const Scope *scope, const Expr *expr);

// What one part of an import statement brings in.
Symbol *symbol_imported(Program *program, const Module *importer, const Stmt *stmt,
                        const Alias *alias);

// Whether it is that definition of the library or of `gm`; the built-ins' module is "builtins".
bool symbol_is(const Symbol *symbol, const char *module, const char *name);

// The statement of its scope's own body that binds it, if nothing else does. Accepts NULL.
const Stmt *symbol_only_statement(const Symbol *symbol);

// Whether it calls that built-in, under any name, with so many plain arguments.
bool is_builtin_call(Program *program, const Scope *scope, const Expr *expr, const char *name,
                     int count);

#endif
