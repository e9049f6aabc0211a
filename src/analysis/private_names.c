#include "analysis/private_names.h"

#include "frontend/walk.h"

#include <string.h>

typedef struct {
    Walker walker;
    Arena *arena;
    const char *class_name;
} Rewriter;

static void rewrite(const Rewriter *rewriter, const char **name)
{
    if (text_starts_with(*name, "__") && !text_ends_with(*name, "__"))
        *name = text_format(rewriter->arena, "_%s%s", rewriter->class_name, *name);
}

static void rewrite_parameters(const Rewriter *rewriter, FunctionDef *def)
{
    VEC_EACH (i, def->params)
        rewrite(rewriter, &def->params.items[i].name);
}

static void visit_expr(Walker *walker, Expr *expr)
{
    const Rewriter *rewriter = (Rewriter *)walker;
    if (expr->kind == EXPR_NAME)
        rewrite(rewriter, &expr->name);
    else if (expr->kind == EXPR_ATTRIBUTE)
        rewrite(rewriter, &expr->attribute.name);
    else if (expr->kind == EXPR_LAMBDA)
        rewrite_parameters(rewriter, expr->lambda);
    walk_expr_children(walker, expr);
}

static void visit_stmt(Walker *walker, Stmt *stmt)
{
    const Rewriter *rewriter = (Rewriter *)walker;
    switch (stmt->kind) {
    case STMT_CLASS_DEF:
        rewrite(rewriter, &stmt->class_def->name);
        return; // its body goes by its own name
    case STMT_FUNCTION_DEF:
        rewrite(rewriter, &stmt->function->name);
        rewrite_parameters(rewriter, stmt->function);
        break;
    case STMT_GLOBAL:
    case STMT_NONLOCAL:
        VEC_EACH (i, stmt->names)
            rewrite(rewriter, &stmt->names.items[i]);
        break;
    case STMT_TRY:
        VEC_EACH (i, stmt->attempt.handlers)
            rewrite(rewriter, &stmt->attempt.handlers.items[i].name);
        break;
    default:
        break;
    }
    walk_stmt_children(walker, stmt);
}

void private_names_rewrite(Arena *arena, ClassDef *def)
{
    Rewriter rewriter = {{visit_expr, visit_stmt}, arena, def->name + strspn(def->name, "_")};
    if (*rewriter.class_name)
        walk_body(&rewriter.walker, def->body);
}
