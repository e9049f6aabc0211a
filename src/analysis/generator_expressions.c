#include "analysis/generator_expressions.h"

#include "analysis/scopes.h"
#include "analysis/syntax.h"
#include "frontend/walk.h"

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

static bool is_consumer(const Scope *scope, const Expr *call)
{
    static const char *const consumers[] = {"all", "any", "dict",   "frozenset", "list", "max",
                                            "min", "set", "sorted", "sum",       "tuple"};
    const Expr *callee = call->call.callee;
    if (callee->kind == EXPR_ATTRIBUTE)
        return expr_is_literal_join(callee);
    ExprVec args = call->call.args;
    if (expr_is_name(callee, "next"))
        return !scope_find(scope, "next") && !call->call.keywords.count &&
               (args.count == 1 || (args.count == 2 && expr_is_literal(args.items[1])));
    if (args.count > 1 && !expr_is_name(callee, "sum"))
        return false;
    for (int i = 0; i < COUNT_OF(consumers); i++) {
        if (expr_is_name(callee, consumers[i]))
            return !scope_find(scope, callee->name);
    }
    return false;
}

typedef struct {
    Walker walker;
    bool may_stop;
} StopFinder;

static bool steps_iterator(const Expr *call)
{
    const Expr *callee = call->call.callee;
    if (callee->kind != EXPR_ATTRIBUTE)
        return expr_is_name(callee, "next") && call->call.args.count == 1;
    const char *name = callee->attribute.name;
    return text_equal(name, "__next__") || text_equal(name, "throw") ||
           (text_equal(name, "send") && call->call.args.count == 1);
}

static void find_stop(Walker *walker, Expr *expr)
{
    ((StopFinder *)walker)->may_stop |=
        expr_is_name(expr, "StopIteration") || (expr->kind == EXPR_CALL && steps_iterator(expr));
    walk_expr_children(walker, expr);
}

bool body_may_raise_stop(StmtVec body)
{
    StopFinder finder = {{find_stop, walk_stmt_children}, false};
    walk_body(&finder.walker, body);
    return finder.may_stop;
}

// Whether it runs none of the program's code, and reads nothing but variables and attributes.
static bool is_simple(const Expr *expr)
{
    if (expr->kind == EXPR_ATTRIBUTE)
        return is_simple(expr->attribute.value);
    if (expr->kind == EXPR_UNARY)
        return is_simple(expr->unary.operand);
    if (expr->kind == EXPR_CALL)
        return expr_is_name(expr->call.callee, "float") && call_has_plain_arguments(expr, 1) &&
               expr_is_literal(expr->call.args.items[0]);
    bool is_display = expr->kind == EXPR_TUPLE || expr->kind == EXPR_LIST;
    for (int i = 0; is_display && i < expr->items.count; i++)
        is_display = is_simple(expr->items.items[i]);
    return is_display || expr->kind == EXPR_NAME || expr->kind == EXPR_LAMBDA ||
           expr_is_literal(expr);
}

// The items may be gathered before these are evaluated, which is not Python's order.
static bool has_simple_options(const Expr *call)
{
    bool are_simple = true;
    for (int i = 1; i < call->call.args.count; i++)
        are_simple &= is_simple(call->call.args.items[i]);
    VEC_EACH (i, call->call.keywords)
        are_simple &= is_simple(call->call.keywords.items[i].value);
    return are_simple;
}

// Only a real generator turns the StopIteration of a `next` in it into a RuntimeError.
bool call_consumes_generator(const Scope *scope, const Expr *call)
{
    StopFinder finder = {{find_stop, walk_stmt_children}, false};
    if (!is_consumer(scope, call) || !has_simple_options(call))
        return false;
    find_stop(&finder.walker, call->call.args.items[0]);
    return !finder.may_stop;
}
