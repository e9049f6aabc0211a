// A generator expression that is named only for the next statement to use it up moves into that
// statement, where it becomes a plain loop:
//
//     scores = (hit.score for hit in hits)
//     return max(scores)                       return max(hit.score for hit in hits)
#include "expansion/model.h"

#define CONSUMERS "all any dict frozenset list max min next set sorted sum tuple"

// Each costs a walk through the function.
enum { MOST_MOVED = 16 };

typedef struct {
    Walker walker;
    const char *name;
    int count;
} MentionCounter;

static void count_mentions(Walker *walker, Expr *expr)
{
    MentionCounter *counter = (MentionCounter *)walker;
    counter->count += expr_is_name(expr, counter->name);
    walk_expr_children(walker, expr);
}

typedef struct {
    Walker walker;
    const Tour *tour;
    StmtVec whole;
    int tries;
} Mover;

static bool is_consumer(const Expansion *expansion, const Expr *callee)
{
    if (callee->kind == EXPR_ATTRIBUTE)
        return expr_is_literal_join(callee);
    return callee->kind == EXPR_NAME && word_is_among(callee->name, CONSUMERS) &&
           !map_get(&expansion->bound_names, callee->name);
}

typedef struct {
    Expr **slot;
    const Expr *call; // whose argument it is, or NULL
} Part;

// Where the expression has the first part whose evaluation could show.
static Part first_part(const Expansion *expansion, Expr **slot, const Expr *call)
{
    Expr *expr = *slot;
    if (expr->kind == EXPR_CALL && expr->call.args.count &&
        is_consumer(expansion, expr->call.callee))
        return first_part(expansion, &expr->call.args.items[0], expr);
    if (expr_is_comprehension(expr))
        return first_part(expansion, &expr->comprehension.clauses.items[0].iter, NULL);
    if (expr->kind == EXPR_UNARY)
        return first_part(expansion, &expr->unary.operand, NULL);
    if (expr->kind == EXPR_BINARY)
        return first_part(expansion, &expr->binary.left, NULL);
    return expr->kind == EXPR_COMPARE ? first_part(expansion, &expr->compare.left, NULL)
                                      : (Part){slot, call};
}

static bool is_own_variable(const Namespace *names, const Expr *expr)
{
    const Binding *binding = expr->kind == EXPR_NAME && !map_get(&names->outer_names, expr->name)
                                 ? map_get(&names->bindings, expr->name)
                                 : NULL;
    return binding && !binding->is_bound_from_afar;
}

// What the statement evaluates first, and only once; or NULL.
static Expr **first_value(const Namespace *names, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_AUG_ASSIGN:
        return is_own_variable(names, stmt->aug_assign.target) ? &stmt->aug_assign.value : NULL;
    case STMT_EXPR:
    case STMT_RETURN:
        return stmt->value ? &stmt->value : NULL;
    case STMT_ASSIGN:
        return &stmt->assign.value;
    case STMT_ANN_ASSIGN:
        return stmt->ann_assign.value ? &stmt->ann_assign.value : NULL;
    case STMT_IF:
        return &stmt->branch.test;
    case STMT_FOR:
        return &stmt->loop.iter;
    default:
        return NULL;
    }
}

static void try_moving(Mover *mover, Stmt *stmt, Stmt *next)
{
    Expansion *expansion = mover->tour->expansion;
    Namespace *names = mover->tour->names;
    if (stmt->kind != STMT_ASSIGN || stmt->assign.value->kind != EXPR_GENERATOR ||
        stmt->assign.targets.count != 1 || stmt->assign.targets.items[0]->kind != EXPR_NAME ||
        !first_value(names, next))
        return;
    const char *name = stmt->assign.targets.items[0]->name;
    Part use = first_part(expansion, first_value(names, next), NULL);
    if (!expr_is_name(*use.slot, name) || map_get(&names->outer_names, name) ||
        ++mover->tries > MOST_MOVED)
        return;
    MentionCounter counter = {{count_mentions, walk_stmt_children}, name, 0};
    walk_body(&counter.walker, mover->whole);
    if (counter.count != 2)
        return;
    *use.slot = stmt->assign.value;
    if (use.call)
        constructors_rewrite_consumed(mover->tour, use.call,
                                      library_name(expansion, names, use.call->call.callee));
    *stmt = (Stmt){.kind = STMT_PASS, .span = stmt->span};
}

static void move_in_body(Mover *mover, StmtVec body)
{
    for (int i = 0; i + 1 < body.count; i++)
        try_moving(mover, body.items[i], body.items[i + 1]);
}

static void move_in_stmt(Walker *walker, Stmt *stmt)
{
    if (stmt->kind == STMT_FOR)
        move_in_body((Mover *)walker, stmt->loop.body);
    if (stmt->kind == STMT_IF || stmt->kind == STMT_WHILE) {
        move_in_body((Mover *)walker, stmt->branch.body);
        move_in_body((Mover *)walker, stmt->branch.orelse);
    }
    if (!stmt_is_definition(stmt))
        walk_stmt_children(walker, stmt);
}

void named_generators_move(const Tour *tour, StmtVec body)
{
    if (survey_found_any(&tour->expansion->mentions, "builtins.locals builtins.vars builtins.dir"))
        return;
    Mover mover = {{walk_ignore_expr, move_in_stmt}, tour, body, 0};
    move_in_body(&mover, body);
    walk_body(&mover.walker, body);
}
