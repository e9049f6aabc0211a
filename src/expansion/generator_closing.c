// CPython closes a generator as soon as nothing refers to it, which runs its `finally`. pygml
// counts no references, so it does that where the moment is plain to see, and warns of the other
// plain cases.
#include "expansion/model.h"

#define PARTIAL_READERS \
    "builtins.all builtins.any builtins.next builtins.zip itertools.islice itertools.takewhile"

typedef struct {
    Walker walker;
    bool is_guarded;
    bool is_found;
} CleanUpFinder;

static void find_guarded_yield(Walker *walker, Expr *expr)
{
    CleanUpFinder *finder = (CleanUpFinder *)walker;
    if (!finder->is_guarded)
        return;
    finder->is_found |= expr->kind == EXPR_YIELD || expr->kind == EXPR_YIELD_FROM;
    if (expr->kind != EXPR_LAMBDA)
        walk_expr_children(walker, expr);
}

static bool acts_on_close(const Stmt *stmt)
{
    if (stmt->kind != STMT_TRY)
        return stmt->kind == STMT_WITH;
    VEC_EACH (i, stmt->attempt.handlers) {
        const Expr *classes = stmt->attempt.handlers.items[i].type;
        if (!classes || word_is_among(expr_last_name(classes), "BaseException GeneratorExit"))
            return true;
    }
    return stmt->attempt.finalbody.count > 0;
}

static void find_guard(Walker *walker, Stmt *stmt)
{
    CleanUpFinder *finder = (CleanUpFinder *)walker;
    bool was_guarded = finder->is_guarded;
    finder->is_guarded |= acts_on_close(stmt);
    if (stmt->kind != STMT_FUNCTION_DEF)
        walk_stmt_children(walker, stmt);
    finder->is_guarded = was_guarded;
}

static bool has_clean_up(const FunctionDef *def)
{
    CleanUpFinder finder = {{find_guarded_yield, find_guard}, false, false};
    walk_body(&finder.walker, def->body);
    return finder.is_found;
}

static void find_clean_up(Walker *walker, Stmt *stmt)
{
    ((CleanUpFinder *)walker)->is_found |=
        stmt->kind == STMT_FUNCTION_DEF && has_clean_up(stmt->function);
    walk_stmt_children(walker, stmt);
}

bool generators_have_clean_ups(const Expansion *expansion)
{
    CleanUpFinder finder = {{walk_ignore_expr, find_clean_up}, false, false};
    for (int i = 0; !finder.is_found && i < expansion->units.count; i++) {
        const SyntaxTree *tree = expansion->units.items[i]->parsed.tree;
        if (tree->may_have.yield)
            walk_body(&finder.walker, tree->body);
    }
    return finder.is_found;
}

// Whether the expression certainly makes a new generator that has something to do when it is
// closed.
static bool makes_generator_with_clean_up(const Tour *tour, const Expr *expr)
{
    if (expr->kind != EXPR_CALL)
        return false;
    Binding *binding = referent_of(tour->expansion, tour->names, expr->call.callee).binding;
    const Stmt *stmt =
        binding && binding->origins.count == 1 ? binding->origins.items[0].stmt : NULL;
    if (!stmt || stmt->kind != STMT_FUNCTION_DEF || stmt->function->decorators.count)
        return false;
    if (binding->clean_up == CLEAN_UP_UNKNOWN)
        binding->clean_up = has_clean_up(stmt->function) ? CLEAN_UP_FOUND : CLEAN_UP_NONE;
    return binding->clean_up == CLEAN_UP_FOUND;
}

// for x in scene():          generator = scene()
//     ...             ->     try:
//                                for x in generator: ...
//                            finally: drop(generator)
static void close_after_loop(const Tour *tour, Stmt *stmt)
{
    Expansion *expansion = tour->expansion;
    Arena *arena = expansion->arena;
    Span span = stmt->loop.iter->span;
    const char *name = text_format(arena, "_generator_%d", ++expansion->closed_loop_count);
    Stmt *start = stmt_create(arena, STMT_ASSIGN, span);
    VEC_PUSH(arena, start->assign.targets, node_name(expansion, span, name));
    start->assign.value = stmt->loop.iter;
    Stmt *loop = stmt_create(arena, STMT_FOR, stmt->span);
    loop->loop = stmt->loop;
    loop->loop.iter = node_name(expansion, span, name);
    Stmt *drop = stmt_create(arena, STMT_EXPR, span);
    drop->value =
        node_call(expansion, node_helper(expansion, tour->names->unit, span, "_py_closing", "drop"),
                  node_name(expansion, span, name));
    Stmt *attempt = stmt_create(arena, STMT_TRY, stmt->span);
    VEC_PUSH(arena, attempt->attempt.body, loop);
    VEC_PUSH(arena, attempt->attempt.finalbody, drop);

    // `if True` lets the two stand in the place of one statement.
    Stmt *both = stmt_create(arena, STMT_IF, stmt->span);
    both->comments = stmt->comments;
    both->branch.test = expr_create(arena, EXPR_BOOL, span);
    both->branch.test->boolean = true;
    VEC_PUSH(arena, both->branch.body, start);
    VEC_PUSH(arena, both->branch.body, attempt);
    *stmt = *both;
}

// A generator expression that is dropped takes its source with it.
static void warn_if_dropped(const Tour *tour, const Expr *expr)
{
    while (expr->kind == EXPR_GENERATOR)
        expr = expr->comprehension.clauses.items[0].iter;
    if (makes_generator_with_clean_up(tour, expr))
        diagnostics_report(tour->expansion->diagnostics, "W0406", expr->span,
                           "this generator may be dropped half run, and then its clean-up does "
                           "not run")
            ->help = "hold it in `with contextlib.closing(...)`";
}

static void visit_call(const Tour *tour, Expr *call)
{
    ExprVec args = call->call.args;
    bool may_take_generator = false;
    VEC_EACH (i, args)
        may_take_generator |=
            args.items[i]->kind == EXPR_CALL || args.items[i]->kind == EXPR_GENERATOR;
    if (!may_take_generator)
        return;
    const char *callee = library_name(tour->expansion, tour->names, call->call.callee);
    if (text_equal(callee, "builtins.next") && makes_generator_with_clean_up(tour, args.items[0])) {
        call->call.callee = node_helper(tour->expansion, tour->names->unit, call->call.callee->span,
                                        "_py_closing", "next_and_drop");
        return;
    }
    for (int i = 0; word_is_among(callee, PARTIAL_READERS) && i < args.count; i++)
        warn_if_dropped(tour, args.items[i]);
}

// Lambdas and comprehensions have names of their own, and are left alone.
static void visit_expr(Walker *walker, Expr *expr)
{
    if (expr->kind == EXPR_LAMBDA || expr_is_comprehension(expr))
        return;
    walk_expr_children(walker, expr);
    if (expr->kind == EXPR_CALL)
        visit_call((Tour *)walker, expr);
}

static void visit_stmt(Walker *walker, Stmt *stmt)
{
    const Tour *tour = (Tour *)walker;
    if (stmt->kind == STMT_FUNCTION_DEF)
        tour_body(tour, namespace_of_function(tour, stmt->function), stmt->function->body);
    else if (stmt->kind == STMT_CLASS_DEF)
        tour_body(tour, namespace_outline(tour, stmt)->names, stmt->class_def->body);
    else
        walk_stmt_children(walker, stmt);
    if (stmt->kind == STMT_FOR && !stmt->loop.is_async && tour->names->kind != NAMESPACE_CLASS &&
        makes_generator_with_clean_up(tour, stmt->loop.iter))
        close_after_loop(tour, stmt);
}

void generators_close_dropped(Expansion *expansion, Unit *unit)
{
    Tour tour = {{visit_expr, visit_stmt}, expansion, unit->names};
    walk_body(&tour.walker, unit->parsed.tree->body);
}
