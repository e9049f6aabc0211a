// Small questions about the syntax tree that several stages ask, and nodes for rewriting it.
#ifndef PYGML_SYNTAX_H
#define PYGML_SYNTAX_H

#include "frontend/ast.h"

static inline bool expr_is_name(const Expr *expr, const char *name)
{
    return expr && expr->kind == EXPR_NAME && text_equal(expr->name, name);
}

// None, a bool, a number with or without a sign, or a string.
bool expr_is_literal(const Expr *expr);
bool expr_is_number(const Expr *expr, double *value);
bool exprs_have_star(ExprVec exprs);

// The two sides of `name = value`, with or without an annotation; NULL for any other statement.
Expr *stmt_assigned_name(const Stmt *stmt);
Expr *stmt_assigned_value(const Stmt *stmt);

// `", ".join`, or the same on any other literal.
bool expr_is_literal_join(const Expr *expr);

// So many positional arguments, none of them starred, and no keywords.
bool call_has_plain_arguments(const Expr *call, int count);

bool def_has_defaults(const FunctionDef *def);

// The last part of `a.b.name` or of `a.b.name(...)`; NULL for anything else.
const char *expr_last_name(const Expr *expr);

// The decorator with that last name, or NULL.
Expr *decorator_find(ExprVec decorators, const char *name);
Expr *call_keyword(const Expr *call, const char *name);

// NULL if the body has none.
const char *body_docstring(Arena *arena, StmtVec body);

// A `def` or a `class`.
bool stmt_is_definition(const Stmt *stmt);

// `if __name__ == "__main__":`
bool stmt_is_main_block(const Stmt *stmt);
bool name_is_special(const char *name);

Expr *expr_create(Arena *arena, ExprKind kind, Span span);
Stmt *stmt_create(Arena *arena, StmtKind kind, Span span);

// Calls `found` with each name that the statement itself binds or deletes, those in nested
// statements and in `:=` included, but not those of nested scopes.
typedef struct BindingFinder BindingFinder;
struct BindingFinder {
    void (*found)(BindingFinder *finder, const char *name, Span span, Stmt *stmt);
};

void find_bindings(BindingFinder *finder, Stmt *stmt);
void find_target_bindings(BindingFinder *finder, Expr *target, Stmt *stmt);

// The name that one part of an import statement binds.
const char *alias_bound_name(Arena *arena, const Alias *alias);

#endif
