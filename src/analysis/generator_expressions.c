#include "analysis/generator_expressions.h"

#include "analysis/scopes.h"
#include "analysis/syntax.h"

void generator_expression_rewrite(Arena *arena, Expr *expr)
{
    Span span = expr->span;
    Stmt *stmt = stmt_create(arena, STMT_EXPR, span);
    stmt->value = expr_create(arena, EXPR_YIELD, span);
    stmt->value->operand = expr->comprehension.element;
    for (int i = expr->comprehension.clauses.count; i-- > 0;) {
        const ForClause *clause = &expr->comprehension.clauses.items[i];
        for (int j = clause->ifs.count; j-- > 0;) {
            Stmt *test = stmt_create(arena, STMT_IF, span);
            test->branch.test = clause->ifs.items[j];
            VEC_PUSH(arena, test->branch.body, stmt);
            stmt = test;
        }
        Stmt *loop = stmt_create(arena, STMT_FOR, span);
        loop->loop.target = clause->target;
        loop->loop.iter = clause->iter;
        loop->loop.is_async = clause->is_async;
        VEC_PUSH(arena, loop->loop.body, stmt);
        stmt = loop;
    }
    Expr *source = stmt->loop.iter;
    stmt->loop.iter = expr_create(arena, EXPR_NAME, span);
    stmt->loop.iter->name = GENERATOR_SOURCE;

    Expr *function = expr_create(arena, EXPR_LAMBDA, span);
    FunctionDef *def = function->lambda = ARENA_NEW(arena, FunctionDef);
    def->name = "<genexpr>";
    def->name_span = span;
    VEC_PUSH(arena, def->params,
             ((Param){.kind = PARAM_POSITIONAL_ONLY, .name = GENERATOR_SOURCE, .span = span}));
    VEC_PUSH(arena, def->body, stmt);
    *expr = (Expr){.kind = EXPR_CALL, .span = span, .call = {.callee = function}};
    VEC_PUSH(arena, expr->call.args, source);
}

bool call_consumes_generator(const Scope *scope, const Expr *call)
{
    static const char *const consumers[] = {"all", "any", "dict",   "frozenset", "list", "max",
                                            "min", "set", "sorted", "sum",       "tuple"};
    const Expr *callee = call->call.callee;
    if (callee->kind == EXPR_ATTRIBUTE)
        return callee->attribute.value->kind == EXPR_STR &&
               text_equal(callee->attribute.name, "join");
    for (int i = 0; i < COUNT_OF(consumers); i++) {
        if (expr_is_name(callee, consumers[i]))
            return !scope_find(scope, callee->name);
    }
    return false;
}
