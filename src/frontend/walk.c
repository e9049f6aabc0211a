#include "frontend/walk.h"

static void visit(Walker *walker, Expr *expr)
{
    if (expr)
        walker->expr(walker, expr);
}

void walk_ignore_expr(Walker *walker, Expr *expr)
{
    (void)walker;
    (void)expr;
}

void walk_exprs(Walker *walker, ExprVec exprs)
{
    VEC_EACH (i, exprs)
        visit(walker, exprs.items[i]);
}

static void visit_arguments(Walker *walker, ExprVec args, KeywordVec keywords)
{
    walk_exprs(walker, args);
    VEC_EACH (i, keywords)
        visit(walker, keywords.items[i].value);
}

void walk_function_header(Walker *walker, const FunctionDef *function)
{
    walk_exprs(walker, function->decorators);
    VEC_EACH (i, function->params)
        visit(walker, function->params.items[i].default_value);
}

void walk_class_header(Walker *walker, const ClassDef *class_def)
{
    walk_exprs(walker, class_def->decorators);
    visit_arguments(walker, class_def->bases, class_def->keywords);
}

static void visit_function(Walker *walker, const FunctionDef *function)
{
    walk_function_header(walker, function);
    walk_body(walker, function->body);
}

static void visit_comprehension(Walker *walker, const Expr *expr)
{
    VEC_EACH (i, expr->comprehension.clauses) {
        const ForClause *clause = &expr->comprehension.clauses.items[i];
        visit(walker, clause->iter);
        visit(walker, clause->target);
        walk_exprs(walker, clause->ifs);
    }
    visit(walker, expr->comprehension.element);
    visit(walker, expr->comprehension.value);
}

void walk_expr_children(Walker *walker, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_NONE:
    case EXPR_ELLIPSIS:
    case EXPR_BOOL:
    case EXPR_INT:
    case EXPR_FLOAT:
    case EXPR_IMAGINARY:
    case EXPR_STR:
    case EXPR_BYTES:
    case EXPR_NAME:
        break;
    case EXPR_JOINED_STR:
    case EXPR_LIST:
    case EXPR_TUPLE:
    case EXPR_SET:
    case EXPR_AND:
    case EXPR_OR:
        walk_exprs(walker, expr->items);
        break;
    case EXPR_FORMATTED_VALUE:
        visit(walker, expr->formatted.value);
        visit(walker, expr->formatted.spec);
        break;
    case EXPR_ATTRIBUTE:
        visit(walker, expr->attribute.value);
        break;
    case EXPR_SUBSCRIPT:
        visit(walker, expr->subscript.value);
        visit(walker, expr->subscript.index);
        break;
    case EXPR_SLICE:
        visit(walker, expr->slice.lower);
        visit(walker, expr->slice.upper);
        visit(walker, expr->slice.step);
        break;
    case EXPR_STARRED:
    case EXPR_YIELD:
    case EXPR_YIELD_FROM:
    case EXPR_AWAIT:
        visit(walker, expr->operand);
        break;
    case EXPR_DICT:
        VEC_EACH (i, expr->dict.keys) {
            visit(walker, expr->dict.keys.items[i]);
            visit(walker, expr->dict.values.items[i]);
        }
        break;
    case EXPR_LIST_COMP:
    case EXPR_SET_COMP:
    case EXPR_DICT_COMP:
    case EXPR_GENERATOR:
        visit_comprehension(walker, expr);
        break;
    case EXPR_BINARY:
        visit(walker, expr->binary.left);
        visit(walker, expr->binary.right);
        break;
    case EXPR_UNARY:
        visit(walker, expr->unary.operand);
        break;
    case EXPR_COMPARE:
        visit(walker, expr->compare.left);
        VEC_EACH (i, expr->compare.rest)
            visit(walker, expr->compare.rest.items[i].right);
        break;
    case EXPR_CONDITIONAL:
        visit(walker, expr->conditional.test);
        visit(walker, expr->conditional.body);
        visit(walker, expr->conditional.orelse);
        break;
    case EXPR_NAMED:
        visit(walker, expr->named.value);
        visit(walker, expr->named.target);
        break;
    case EXPR_LAMBDA:
        visit_function(walker, expr->lambda);
        break;
    case EXPR_CALL:
        visit(walker, expr->call.callee);
        visit_arguments(walker, expr->call.args, expr->call.keywords);
        break;
    }
}

static void visit_pattern(Walker *walker, const Pattern *pattern)
{
    visit(walker, pattern->value);
    walk_exprs(walker, pattern->keys);
    VEC_EACH (i, pattern->patterns)
        visit_pattern(walker, pattern->patterns.items[i]);
    VEC_EACH (i, pattern->keyword_patterns)
        visit_pattern(walker, pattern->keyword_patterns.items[i]);
}

static void visit_match(Walker *walker, const Stmt *stmt)
{
    visit(walker, stmt->match.subject);
    VEC_EACH (i, stmt->match.cases) {
        const MatchCase *match_case = &stmt->match.cases.items[i];
        visit_pattern(walker, match_case->pattern);
        visit(walker, match_case->guard);
        walk_body(walker, match_case->body);
    }
}

static void visit_try(Walker *walker, const Stmt *stmt)
{
    walk_body(walker, stmt->attempt.body);
    VEC_EACH (i, stmt->attempt.handlers) {
        visit(walker, stmt->attempt.handlers.items[i].type);
        walk_body(walker, stmt->attempt.handlers.items[i].body);
    }
    walk_body(walker, stmt->attempt.orelse);
    walk_body(walker, stmt->attempt.finalbody);
}

void walk_stmt_children(Walker *walker, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_PASS:
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_GLOBAL:
    case STMT_NONLOCAL:
    case STMT_IMPORT:
    case STMT_IMPORT_FROM:
        break;
    case STMT_EXPR:
    case STMT_RETURN:
        visit(walker, stmt->value);
        break;
    case STMT_ASSIGN:
        visit(walker, stmt->assign.value);
        walk_exprs(walker, stmt->assign.targets);
        break;
    case STMT_AUG_ASSIGN:
        visit(walker, stmt->aug_assign.target);
        visit(walker, stmt->aug_assign.value);
        break;
    case STMT_ANN_ASSIGN:
        visit(walker, stmt->ann_assign.value);
        visit(walker, stmt->ann_assign.target);
        break;
    case STMT_TYPE_ALIAS: // its value is a type, which is no more evaluated than an annotation
        visit(walker, stmt->ann_assign.target);
        break;
    case STMT_DELETE:
        walk_exprs(walker, stmt->targets);
        break;
    case STMT_RAISE:
        visit(walker, stmt->raise.exception);
        visit(walker, stmt->raise.cause);
        break;
    case STMT_ASSERT:
        visit(walker, stmt->assertion.test);
        visit(walker, stmt->assertion.message);
        break;
    case STMT_IF:
    case STMT_WHILE:
        visit(walker, stmt->branch.test);
        walk_body(walker, stmt->branch.body);
        walk_body(walker, stmt->branch.orelse);
        break;
    case STMT_FOR:
        visit(walker, stmt->loop.iter);
        visit(walker, stmt->loop.target);
        walk_body(walker, stmt->loop.body);
        walk_body(walker, stmt->loop.orelse);
        break;
    case STMT_TRY:
        visit_try(walker, stmt);
        break;
    case STMT_WITH:
        VEC_EACH (i, stmt->with.items) {
            visit(walker, stmt->with.items.items[i].context);
            visit(walker, stmt->with.items.items[i].target);
        }
        walk_body(walker, stmt->with.body);
        break;
    case STMT_MATCH:
        visit_match(walker, stmt);
        break;
    case STMT_FUNCTION_DEF:
        visit_function(walker, stmt->function);
        break;
    case STMT_CLASS_DEF:
        walk_class_header(walker, stmt->class_def);
        walk_body(walker, stmt->class_def->body);
        break;
    }
}

void walk_body(Walker *walker, StmtVec body)
{
    VEC_EACH (i, body)
        walker->stmt(walker, body.items[i]);
}
