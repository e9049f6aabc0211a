// Visits the direct children of a node, in the order that Python evaluates them where it has one.
// A callback recurses by calling these again. Absent children are skipped.
#ifndef PYGML_WALK_H
#define PYGML_WALK_H

#include "frontend/ast.h"

// A struct that starts with a Walker can carry the callbacks' state.
typedef struct Walker Walker;
struct Walker {
    void (*expr)(Walker *walker, Expr *expr);
    void (*stmt)(Walker *walker, Stmt *stmt);
};

// Children include the bodies of functions, lambdas and classes, and the expressions in patterns,
// but no annotations.
void walk_expr_children(Walker *walker, Expr *expr);
void walk_stmt_children(Walker *walker, Stmt *stmt);
void walk_body(Walker *walker, StmtVec body);
void walk_exprs(Walker *walker, ExprVec exprs);

// For a walker that wants statements alone, and so none in a lambda.
void walk_ignore_expr(Walker *walker, Expr *expr);

// The parts of a definition that run in the scope around it.
void walk_function_header(Walker *walker, const FunctionDef *function);
void walk_class_header(Walker *walker, const ClassDef *class_def);

#endif
