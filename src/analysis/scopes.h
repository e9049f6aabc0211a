// Python's scoping: which scope owns each name, and which variables closures share.
#ifndef PYGML_SCOPES_H
#define PYGML_SCOPES_H

#include "analysis/program.h"

Scope *scope_create(Program *program, ScopeKind kind, Scope *parent, Module *module);

// The scope's own symbol of that name, made if need be.
Symbol *scope_declare(Program *program, Scope *scope, const char *name, Span span);

// Declares the names of these top-level statements and builds every scope inside them. A lazy
// generator expression is rewritten to a call of a generator function.
void scopes_analyse(Program *program, Module *module, StmtVec body);

// Until this is called, a built-in may lack its body and its variables, parameters included.
void scopes_complete_function(Program *program, const Function *function);

// The symbol that `name` means in `scope`, the module's own included. Unresolved, or NULL.
Symbol *scope_find(const Scope *scope, const char *name);

// The same for an EXPR_NAME, which remembers what was found.
static inline Symbol *scope_find_name(const Scope *scope, const Expr *expr)
{
    Expr *node = (Expr *)expr;
    if (node->memo.scope != scope->number || !node->memo.symbol) {
        node->memo.scope = scope->number;
        node->memo.symbol = scope_find(scope, node->name);
    }
    return node->memo.symbol;
}

// The function or module in whose frame the scope's code runs.
static inline Scope *scope_frame(Scope *scope)
{
    while (scope->kind == SCOPE_CLASS || scope->kind == SCOPE_COMPREHENSION)
        scope = scope->parent;
    return scope;
}

// The lambda that stands for a lazy generator expression takes this, the outermost iterator.
#define GENERATOR_SOURCE ".source"

#endif
