#include "frontend/check.h"
#include "frontend/walk.h"

typedef struct {
    bool is_async;
    bool has_yield;
    const Stmt *value_return; // the first `return` with a value
} Function;

// What surrounds the current node, up to the nearest function or class.
typedef struct {
    Function *function; // NULL in a module or a class
    bool is_module;
    bool may_await;
    const Expr *comprehension; // the outermost
    bool in_loop;
    bool in_star_handler;      // anywhere in an `except*`
    bool loop_is_outside_star; // so `break` would leave the handler
    bool in_lazy_annotation;
    int blocks;
} Place;

typedef struct {
    Walker walker;
    Reporter *reporter;
    Place place;
    const Stmt *last_future; // of the imports that open the file
    bool has_lazy_annotations;
} Checker;

static Diagnostic *refuse(Checker *checker, Span span, const char *message)
{
    return reporter_error(checker->reporter, ERROR_PLACEMENT, span, "%s", message);
}

static void visit(Checker *checker, Expr *expr)
{
    if (expr)
        checker->walker.expr(&checker->walker, expr);
}

static void visit_all(Checker *checker, ExprVec exprs)
{
    VEC_EACH (i, exprs)
        visit(checker, exprs.items[i]);
}

static void visit_annotation(Checker *checker, Expr *annotation, bool is_lazy)
{
    checker->place.in_lazy_annotation = is_lazy;
    visit(checker, annotation);
    checker->place.in_lazy_annotation = false;
}

static void visit_function(Checker *checker, const FunctionDef *definition)
{
    Place outer = checker->place;
    visit_all(checker, definition->decorators);
    VEC_EACH (i, definition->params)
        visit(checker, definition->params.items[i].default_value);
    VEC_EACH (i, definition->params)
        visit_annotation(checker, definition->params.items[i].annotation,
                         checker->has_lazy_annotations);
    visit_annotation(checker, definition->returns, checker->has_lazy_annotations);

    Function function = {.is_async = definition->is_async};
    checker->place = (Place){.function = &function, .may_await = definition->is_async};
    walk_body(&checker->walker, definition->body);
    checker->place = outer;
    if (function.is_async && function.has_yield && function.value_return) {
        checker->reporter->has_failed = false;
        refuse(checker, function.value_return->span, "an async generator cannot return a value");
    }
}

static void visit_class(Checker *checker, const ClassDef *definition)
{
    visit_all(checker, definition->decorators);
    visit_all(checker, definition->bases);
    VEC_EACH (i, definition->keywords)
        visit(checker, definition->keywords.items[i].value);
    Place outer = checker->place;
    checker->place = (Place){0};
    walk_body(&checker->walker, definition->body);
    checker->place = outer;
}

// All but the first iterable runs in a function of its own.
static void visit_comprehension(Checker *checker, const Expr *expr)
{
    visit(checker, expr->comprehension.clauses.items[0].iter);
    Place outer = checker->place;
    if (!outer.comprehension)
        checker->place.comprehension = expr;
    checker->place.may_await |= expr->kind == EXPR_GENERATOR;
    VEC_EACH (i, expr->comprehension.clauses) {
        const ForClause *clause = &expr->comprehension.clauses.items[i];
        if (clause->is_async && !checker->place.may_await)
            refuse(checker, expr->span, "`async for` is allowed only in an async function");
        visit(checker, i ? clause->iter : NULL);
        visit(checker, clause->target);
        visit_all(checker, clause->ifs);
    }
    visit(checker, expr->comprehension.element);
    visit(checker, expr->comprehension.value);
    checker->place = outer;
}

static void check_yield(Checker *checker, const Expr *expr)
{
    Function *function = checker->place.function;
    if (checker->place.comprehension)
        refuse(checker, expr->span, "`yield` is not allowed in a comprehension");
    else if (!function)
        refuse(checker, expr->span, "`yield` is allowed only in a function");
    else if (function->is_async && expr->kind == EXPR_YIELD_FROM)
        refuse(checker, expr->span, "`yield from` is not allowed in an async function");
    else
        function->has_yield = true;
}

static void check_expr(Walker *walker, Expr *expr)
{
    Checker *checker = (Checker *)walker;
    bool is_yield = expr->kind == EXPR_YIELD || expr->kind == EXPR_YIELD_FROM;
    if (checker->place.in_lazy_annotation &&
        (is_yield || expr->kind == EXPR_AWAIT || expr->kind == EXPR_NAMED))
        refuse(checker, expr->span, "an annotation cannot hold `yield`, `await` or `:=`");
    if (is_yield)
        check_yield(checker, expr);
    if (expr->kind == EXPR_AWAIT && !checker->place.may_await)
        refuse(checker, (checker->place.comprehension ? checker->place.comprehension : expr)->span,
               "`await` is allowed only in an async function");

    if (expr->kind == EXPR_LAMBDA)
        visit_function(checker, expr->lambda);
    else if (expr->kind >= EXPR_LIST_COMP && expr->kind <= EXPR_GENERATOR)
        visit_comprehension(checker, expr);
    else
        walk_expr_children(walker, expr);
}

// `blocks` is how many CPython opens for it.
static void visit_block(Checker *checker, Span header, StmtVec body, int blocks)
{
    int outer = checker->place.blocks;
    checker->place.blocks += blocks;
    if (outer <= MAX_NESTED_BLOCKS && checker->place.blocks > MAX_NESTED_BLOCKS) {
        checker->reporter->has_failed = false;
        reporter_error(checker->reporter, ERROR_LIMIT, header,
                       "more than %d nested loops, `try` and `with` blocks", MAX_NESTED_BLOCKS)
            ->help = "move the inner blocks into a function";
    }
    walk_body(&checker->walker, body);
    checker->place.blocks = outer;
}

static void visit_loop(Checker *checker, const Stmt *stmt, StmtVec body, StmtVec orelse)
{
    Place outer = checker->place;
    checker->place.in_loop = true;
    checker->place.loop_is_outside_star = false;
    visit_block(checker, stmt->span, body, 1);
    checker->place = outer;
    walk_body(&checker->walker, orelse);
}

static void visit_try(Checker *checker, const Stmt *stmt)
{
    int final_blocks = stmt->attempt.finalbody.count > 0;
    visit_block(checker, stmt->span, stmt->attempt.body,
                final_blocks + (stmt->attempt.handlers.count > 0));
    Place outer = checker->place;
    checker->place.in_star_handler |= stmt->attempt.is_star;
    checker->place.loop_is_outside_star |= stmt->attempt.is_star;
    VEC_EACH (i, stmt->attempt.handlers) {
        const ExceptHandler *handler = &stmt->attempt.handlers.items[i];
        checker->reporter->has_failed = false;
        if (!handler->type && i + 1 < stmt->attempt.handlers.count)
            refuse(checker, handler->span, "a bare `except` must be the last");
        visit(checker, handler->type);
        visit_block(checker, handler->span, handler->body, final_blocks + 2);
    }
    checker->place = outer;
    visit_block(checker, stmt->span, stmt->attempt.orelse, final_blocks);
    visit_block(checker, stmt->span, stmt->attempt.finalbody, final_blocks);
}

static void visit_with(Checker *checker, const Stmt *stmt)
{
    if (stmt->with.is_async && !checker->place.may_await)
        refuse(checker, stmt->span, "`async with` is allowed only in an async function");
    VEC_EACH (i, stmt->with.items) {
        visit(checker, stmt->with.items.items[i].context);
        visit(checker, stmt->with.items.items[i].target);
    }
    visit_block(checker, stmt->span, stmt->with.body, stmt->with.items.count);
}

static void check_jump(Checker *checker, const Stmt *stmt)
{
    const Place *place = &checker->place;
    bool is_return = stmt->kind == STMT_RETURN;
    if (is_return && !place->function)
        refuse(checker, stmt->span, "`return` is allowed only in a function");
    else if (!is_return && !place->in_loop)
        reporter_error(checker->reporter, ERROR_PLACEMENT, stmt->span,
                       "`%s` is allowed only in a loop",
                       stmt->kind == STMT_BREAK ? "break" : "continue");
    else if (is_return ? place->in_star_handler : place->loop_is_outside_star)
        refuse(checker, stmt->span, "cannot jump out of an `except*` block");
    else if (is_return && stmt->value && !place->function->value_return)
        place->function->value_return = stmt;
}

static bool is_future_import(const Stmt *stmt)
{
    return stmt->kind == STMT_IMPORT_FROM && text_equal(stmt->import.module, "__future__");
}

static void check_feature(Checker *checker, const Alias *alias)
{
    static const char *const features[] = {
        "annotations",     "division",       "generator_stop", "generators",       "nested_scopes",
        "absolute_import", "print_function", "with_statement", "unicode_literals",
    };
    Suggestion suggestion = {.wanted = alias->name};
    checker->has_lazy_annotations |= text_equal(alias->name, "annotations");
    for (int i = 0; i < COUNT_OF(features); i++) {
        if (text_equal(alias->name, features[i]))
            return;
        suggestion_offer(&suggestion, features[i]);
    }
    Diagnostic *error = reporter_error(checker->reporter, ERROR_FUTURE, alias->span,
                                       "`%s` is not a feature of `__future__`", alias->name);
    if (suggestion.best)
        error->help =
            text_format(checker->reporter->errors.arena, "did you mean `%s`?", suggestion.best);
}

static void check_import(Checker *checker, const Stmt *stmt)
{
    if (!checker->place.is_module && text_equal(stmt->import.aliases.items[0].name, "*"))
        refuse(checker, stmt->span, "`import *` is not allowed in a function or a class")->help =
            "move it to the top of the file, or import the names one by one";
    if (!is_future_import(stmt))
        return;
    if (!checker->last_future || stmt->span.start > checker->last_future->span.start)
        reporter_error(checker->reporter, ERROR_FUTURE, stmt->span,
                       "`from __future__` must come before all other code");
    VEC_EACH (i, stmt->import.aliases)
        check_feature(checker, &stmt->import.aliases.items[i]);
}

static void check_stmt(Walker *walker, Stmt *stmt)
{
    Checker *checker = (Checker *)walker;
    checker->reporter->has_failed = false;
    switch (stmt->kind) {
    case STMT_RETURN:
    case STMT_BREAK:
    case STMT_CONTINUE:
        check_jump(checker, stmt);
        walk_stmt_children(walker, stmt);
        break;
    case STMT_ANN_ASSIGN:
        visit_annotation(checker, stmt->ann_assign.annotation, checker->has_lazy_annotations);
        walk_stmt_children(walker, stmt);
        break;
    case STMT_TYPE_ALIAS:
        visit_annotation(checker, stmt->ann_assign.value, true);
        break;
    case STMT_IMPORT_FROM:
        check_import(checker, stmt);
        break;
    case STMT_WHILE:
        visit(checker, stmt->branch.test);
        visit_loop(checker, stmt, stmt->branch.body, stmt->branch.orelse);
        break;
    case STMT_FOR:
        if (stmt->loop.is_async && !checker->place.may_await)
            refuse(checker, stmt->span, "`async for` is allowed only in an async function");
        visit(checker, stmt->loop.iter);
        visit(checker, stmt->loop.target);
        visit_loop(checker, stmt, stmt->loop.body, stmt->loop.orelse);
        break;
    case STMT_TRY:
        visit_try(checker, stmt);
        break;
    case STMT_WITH:
        visit_with(checker, stmt);
        break;
    case STMT_FUNCTION_DEF:
        visit_function(checker, stmt->function);
        break;
    case STMT_CLASS_DEF:
        visit_class(checker, stmt->class_def);
        break;
    default:
        walk_stmt_children(walker, stmt);
    }
}

void check_placement(Reporter *reporter, const SyntaxTree *tree)
{
    Checker checker = {{walk_ignore_expr, check_stmt}, reporter, .place = {.is_module = true}};
    if (tree->may_have.yield || tree->may_have.await || tree->may_have.walrus)
        checker.walker.expr = check_expr;
    VEC_EACH (i, tree->body) {
        const Stmt *stmt = tree->body.items[i];
        if (is_future_import(stmt))
            checker.last_future = stmt;
        else if (i > 0 || stmt->kind != STMT_EXPR || stmt->value->kind != EXPR_STR)
            break;
    }
    walk_body(&checker.walker, tree->body);
}
