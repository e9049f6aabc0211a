#include "analysis/exports.h"

#include "analysis/syntax.h"
#include "frontend/walk.h"

typedef struct {
    Walker walker;
    Arena *arena;
    NameVec *names;
    bool is_known;
} Reader;

static void add_names(Reader *reader, const Expr *expr, bool is_item)
{
    if (is_item && expr->kind == EXPR_STR) {
        VEC_PUSH(reader->arena, *reader->names,
                 text_copy(reader->arena, expr->text.bytes, expr->text.length));
    } else if (!is_item && (expr->kind == EXPR_LIST || expr->kind == EXPR_TUPLE)) {
        VEC_EACH (i, expr->items)
            add_names(reader, expr->items.items[i], true);
    } else if (!is_item && expr->kind == EXPR_BINARY && expr->binary.op == OP_ADD) {
        add_names(reader, expr->binary.left, false);
        add_names(reader, expr->binary.right, false);
    } else {
        reader->is_known = false;
    }
}

static bool calls_method(const Stmt *stmt, const char *name)
{
    const Expr *call = stmt->kind == STMT_EXPR ? stmt->value : NULL;
    return call && call->kind == EXPR_CALL && call->call.args.count == 1 &&
           call->call.callee->kind == EXPR_ATTRIBUTE && text_equal(expr_last_name(call), name) &&
           expr_is_name(call->call.callee->attribute.value, "__all__");
}

// NULL unless the statement is `__all__ = value`.
static const Expr *assigned_list(const Stmt *stmt)
{
    if (stmt->kind == STMT_ASSIGN && expr_is_name(stmt->assign.targets.items[0], "__all__"))
        return stmt->assign.value;
    bool is_annotated =
        stmt->kind == STMT_ANN_ASSIGN && expr_is_name(stmt->ann_assign.target, "__all__");
    return is_annotated ? stmt->ann_assign.value : NULL;
}

// Any other mention may change the list.
static void find_mention(Walker *walker, Expr *expr)
{
    ((Reader *)walker)->is_known &= !expr_is_name(expr, "__all__");
    walk_expr_children(walker, expr);
}

bool exports_read(Arena *arena, StmtVec body, NameVec *names)
{
    Reader reader = {{find_mention, walk_stmt_children}, arena, names, true};
    VEC_EACH (i, body) {
        Stmt *stmt = body.items[i];
        if (assigned_list(stmt)) {
            names->count = 0;
            add_names(&reader, assigned_list(stmt), false);
        } else if (stmt->kind == STMT_AUG_ASSIGN &&
                   expr_is_name(stmt->aug_assign.target, "__all__")) {
            add_names(&reader, stmt->aug_assign.value, false);
        } else if (calls_method(stmt, "extend") || calls_method(stmt, "append")) {
            add_names(&reader, stmt->value->call.args.items[0], calls_method(stmt, "append"));
        } else {
            walk_stmt_children(&reader.walker, stmt);
        }
    }
    return reader.is_known;
}
