#include "analysis/syntax.h"

#include "frontend/walk.h"

#include <string.h>

bool expr_is_number(const Expr *expr, double *value)
{
    if (expr->kind == EXPR_UNARY && expr->unary.op == OP_USUB &&
        expr_is_number(expr->unary.operand, value)) {
        *value = -*value;
        return true;
    }
    if (expr->kind != EXPR_INT && expr->kind != EXPR_FLOAT)
        return false;
    *value = expr->number.value;
    return true;
}

bool expr_is_literal(const Expr *expr)
{
    double number = 0;
    return expr->kind == EXPR_NONE || expr->kind == EXPR_BOOL || expr->kind == EXPR_STR ||
           expr_is_number(expr, &number);
}

bool exprs_have_star(ExprVec exprs)
{
    VEC_EACH (i, exprs) {
        if (exprs.items[i]->kind == EXPR_STARRED)
            return true;
    }
    return false;
}

Expr *stmt_assigned_name(const Stmt *stmt)
{
    Expr *target = NULL;
    if (stmt->kind == STMT_ANN_ASSIGN && stmt->ann_assign.value)
        target = stmt->ann_assign.target;
    else if (stmt->kind == STMT_ASSIGN && stmt->assign.targets.count == 1)
        target = stmt->assign.targets.items[0];
    return target && target->kind == EXPR_NAME ? target : NULL;
}

Expr *stmt_assigned_value(const Stmt *stmt)
{
    if (!stmt_assigned_name(stmt))
        return NULL;
    return stmt->kind == STMT_ASSIGN ? stmt->assign.value : stmt->ann_assign.value;
}

bool expr_is_literal_join(const Expr *expr)
{
    return expr->kind == EXPR_ATTRIBUTE && expr->attribute.value->kind == EXPR_STR &&
           text_equal(expr->attribute.name, "join");
}

bool call_has_plain_arguments(const Expr *call, int count)
{
    return call->call.args.count == count && !call->call.keywords.count &&
           !exprs_have_star(call->call.args);
}

bool def_has_defaults(const FunctionDef *def)
{
    VEC_EACH (i, def->params) {
        if (def->params.items[i].default_value)
            return true;
    }
    return false;
}

const char *expr_last_name(const Expr *expr)
{
    if (expr->kind == EXPR_CALL)
        expr = expr->call.callee;
    if (expr->kind == EXPR_ATTRIBUTE)
        return expr->attribute.name;
    return expr->kind == EXPR_NAME ? expr->name : NULL;
}

Expr *decorator_find(ExprVec decorators, const char *name)
{
    VEC_EACH (i, decorators) {
        if (text_equal(expr_last_name(decorators.items[i]), name))
            return decorators.items[i];
    }
    return NULL;
}

Expr *call_keyword(const Expr *call, const char *name)
{
    if (!call || call->kind != EXPR_CALL)
        return NULL;
    VEC_EACH (i, call->call.keywords) {
        if (text_equal(call->call.keywords.items[i].name, name))
            return call->call.keywords.items[i].value;
    }
    return NULL;
}

const char *body_docstring(Arena *arena, StmtVec body)
{
    if (!body.count || body.items[0]->kind != STMT_EXPR || body.items[0]->value->kind != EXPR_STR)
        return NULL;
    Str text = body.items[0]->value->text;
    return text_copy(arena, text.bytes, text.length);
}

bool stmt_is_definition(const Stmt *stmt)
{
    return stmt->kind == STMT_FUNCTION_DEF || stmt->kind == STMT_CLASS_DEF;
}

bool stmt_is_main_block(const Stmt *stmt)
{
    if (stmt->kind != STMT_IF || stmt->branch.test->kind != EXPR_COMPARE)
        return false;
    const Expr *test = stmt->branch.test;
    const Comparison *first = &test->compare.rest.items[0];
    return expr_is_name(test->compare.left, "__name__") && test->compare.rest.count == 1 &&
           first->op == CMP_EQ && first->right->kind == EXPR_STR &&
           str_equal(first->right->text, str_from("__main__"));
}

bool name_is_special(const char *name)
{
    return text_starts_with(name, "__") && text_ends_with(name, "__");
}

Expr *expr_create(Arena *arena, ExprKind kind, Span span)
{
    Expr *expr = ARENA_NEW(arena, Expr);
    expr->kind = kind;
    expr->span = span;
    return expr;
}

Stmt *stmt_create(Arena *arena, StmtKind kind, Span span)
{
    Stmt *stmt = ARENA_NEW(arena, Stmt);
    stmt->kind = kind;
    stmt->span = span;
    return stmt;
}

const char *alias_bound_name(Arena *arena, const Alias *alias)
{
    if (alias->as_name)
        return alias->as_name;
    return text_copy(arena, alias->name, strcspn(alias->name, "."));
}

void find_target_bindings(BindingFinder *finder, Expr *target, Stmt *stmt)
{
    if (!target)
        return;
    if (target->kind == EXPR_NAME)
        finder->found(finder, target->name, target->span, stmt);
    else if (target->kind == EXPR_STARRED)
        find_target_bindings(finder, target->operand, stmt);
    else if (target->kind == EXPR_TUPLE || target->kind == EXPR_LIST) {
        VEC_EACH (i, target->items)
            find_target_bindings(finder, target->items.items[i], stmt);
    }
}

static void find_pattern_bindings(BindingFinder *finder, const Pattern *pattern, Stmt *stmt)
{
    if (pattern->name)
        finder->found(finder, pattern->name, pattern->span, stmt);
    VEC_EACH (i, pattern->patterns)
        find_pattern_bindings(finder, pattern->patterns.items[i], stmt);
    VEC_EACH (i, pattern->keyword_patterns)
        find_pattern_bindings(finder, pattern->keyword_patterns.items[i], stmt);
}

typedef struct {
    Walker walker;
    BindingFinder *finder;
    Stmt *stmt;
} BindingWalker;

static void visit_expr(Walker *walker, Expr *expr)
{
    BindingWalker *state = (BindingWalker *)walker;
    if (expr->kind == EXPR_NAMED)
        find_target_bindings(state->finder, expr->named.target, state->stmt);
    if (expr->kind == EXPR_LAMBDA)
        walk_function_header(walker, expr->lambda);
    else
        walk_expr_children(walker, expr);
}

static void find_own_bindings(BindingFinder *finder, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_ASSIGN:
        VEC_EACH (i, stmt->assign.targets)
            find_target_bindings(finder, stmt->assign.targets.items[i], stmt);
        break;
    case STMT_AUG_ASSIGN:
        find_target_bindings(finder, stmt->aug_assign.target, stmt);
        break;
    case STMT_ANN_ASSIGN:
    case STMT_TYPE_ALIAS:
        find_target_bindings(finder, stmt->ann_assign.target, stmt);
        break;
    case STMT_DELETE:
        VEC_EACH (i, stmt->targets)
            find_target_bindings(finder, stmt->targets.items[i], stmt);
        break;
    case STMT_FOR:
        find_target_bindings(finder, stmt->loop.target, stmt);
        break;
    case STMT_WITH:
        VEC_EACH (i, stmt->with.items)
            find_target_bindings(finder, stmt->with.items.items[i].target, stmt);
        break;
    case STMT_TRY:
        VEC_EACH (i, stmt->attempt.handlers) {
            const ExceptHandler *handler = &stmt->attempt.handlers.items[i];
            if (handler->name)
                finder->found(finder, handler->name, handler->span, stmt);
        }
        break;
    case STMT_MATCH:
        VEC_EACH (i, stmt->match.cases)
            find_pattern_bindings(finder, stmt->match.cases.items[i].pattern, stmt);
        break;
    case STMT_IMPORT:
    case STMT_IMPORT_FROM:
        // The finder works out which names an import binds.
        finder->found(finder, NULL, stmt->span, stmt);
        break;
    case STMT_GLOBAL:
    case STMT_NONLOCAL:
        VEC_EACH (i, stmt->names)
            finder->found(finder, stmt->names.items[i], stmt->span, stmt);
        break;
    default:
        break;
    }
}

static void visit_stmt(Walker *walker, Stmt *stmt)
{
    BindingWalker *state = (BindingWalker *)walker;
    BindingFinder *finder = state->finder;
    BindingWalker inner = {
        {stmt->lacks_walrus ? walk_ignore_expr : visit_expr, visit_stmt}, finder, stmt};
    if (stmt->kind == STMT_FUNCTION_DEF) {
        walk_function_header(&inner.walker, stmt->function);
        finder->found(finder, stmt->function->name, stmt->function->name_span, stmt);
    } else if (stmt->kind == STMT_CLASS_DEF) {
        walk_class_header(&inner.walker, stmt->class_def);
        finder->found(finder, stmt->class_def->name, stmt->class_def->name_span, stmt);
    } else {
        find_own_bindings(finder, stmt);
        walk_stmt_children(&inner.walker, stmt);
    }
}

void find_bindings(BindingFinder *finder, Stmt *stmt)
{
    BindingWalker state = {{visit_expr, visit_stmt}, finder, stmt};
    visit_stmt(&state.walker, stmt);
}
