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

static void rewrite_defined(const Rewriter *rewriter, const char **name, const char **private_name)
{
    const char *written = *name;
    rewrite(rewriter, name);
    if (*name != written)
        *private_name = written;
}

static void rewrite_parameters(const Rewriter *rewriter, FunctionDef *def)
{
    VEC_EACH (i, def->params)
        rewrite(rewriter, &def->params.items[i].name);
}

static void rewrite_captures(const Rewriter *rewriter, Pattern *pattern)
{
    rewrite(rewriter, &pattern->name);
    VEC_EACH (i, pattern->patterns)
        rewrite_captures(rewriter, pattern->patterns.items[i]);
    VEC_EACH (i, pattern->keyword_patterns)
        rewrite_captures(rewriter, pattern->keyword_patterns.items[i]);
}

static void visit_expr(Walker *walker, Expr *expr)
{
    const Rewriter *rewriter = (Rewriter *)walker;
    if (expr->kind == EXPR_NAME) {
        rewrite(rewriter, &expr->name);
        expr->memo.scope = 0;
    } else if (expr->kind == EXPR_ATTRIBUTE) {
        rewrite(rewriter, &expr->attribute.name);
    } else if (expr->kind == EXPR_LAMBDA) {
        rewrite_parameters(rewriter, expr->lambda);
    }
    walk_expr_children(walker, expr);
}

static void visit_stmt(Walker *walker, Stmt *stmt)
{
    const Rewriter *rewriter = (Rewriter *)walker;
    switch (stmt->kind) {
    case STMT_CLASS_DEF:
        rewrite_defined(rewriter, &stmt->class_def->name, &stmt->class_def->private_name);
        walk_class_header(walker, stmt->class_def);
        return; // its body goes by its own name
    case STMT_FUNCTION_DEF:
        rewrite_defined(rewriter, &stmt->function->name, &stmt->function->private_name);
        rewrite_parameters(rewriter, stmt->function);
        if (!stmt->function->body_lacks_private_names)
            break;
        walk_function_header(walker, stmt->function);
        return;
    case STMT_GLOBAL:
    case STMT_NONLOCAL:
        VEC_EACH (i, stmt->names)
            rewrite(rewriter, &stmt->names.items[i]);
        break;
    case STMT_TRY:
        VEC_EACH (i, stmt->attempt.handlers)
            rewrite(rewriter, &stmt->attempt.handlers.items[i].name);
        break;
    case STMT_IMPORT:
    case STMT_IMPORT_FROM:
        VEC_EACH (i, stmt->import.aliases)
            rewrite(rewriter, &stmt->import.aliases.items[i].as_name);
        break;
    case STMT_MATCH:
        VEC_EACH (i, stmt->match.cases)
            rewrite_captures(rewriter, stmt->match.cases.items[i].pattern);
        break;
    default:
        break;
    }
    walk_stmt_children(walker, stmt);
}

void private_names_rewrite(Arena *arena, ClassDef *def)
{
    const char *name = WRITTEN_NAME(def);
    Rewriter rewriter = {{visit_expr, visit_stmt}, arena, name + strspn(name, "_")};
    if (*rewriter.class_name)
        walk_body(&rewriter.walker, def->body);
}
