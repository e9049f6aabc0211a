// Lists that only one local variable refers to, so that nothing can see how they are built:
//
//     row = []                      is built as `[f(x) for x in xs]` is, with a known length
//     for x in xs: row.append(f(x))
//
//     path = path + [cell]          adds to the list that `path` has
#include "analysis/scopes.h"
#include "frontend/walk.h"
#include "lowering/constructs.h"

// Each sum costs a walk through its function. This is in bytes of source.
enum { LONGEST_SEARCHED_FUNCTION = 8000 };

// In a `try` or a `with`, a handler might look at the list half way.
static bool is_private_variable(const Lowerer *lw, const Expr *expr)
{
    if (expr->kind != EXPR_NAME || lw->scope->kind != SCOPE_FUNCTION || lw->guard_depth ||
        lw->scope->module->kind != MODULE_USER)
        return false;
    const Symbol *symbol = scope_find(lw->scope, expr->name);
    return symbol && symbol->scope == lw->scope && !symbol->is_captured && !symbol->is_parameter;
}

static bool may_reach(const Expr *expr, const char *name)
{
    return expr_is_name(expr, name) || expr_is_name(expr, "locals") || expr_is_name(expr, "vars");
}

// These bind names that are no expressions.
static bool may_bind_unseen(const Stmt *stmt)
{
    return stmt_is_definition(stmt) || stmt->kind == STMT_IMPORT || stmt->kind == STMT_TRY ||
           stmt->kind == STMT_IMPORT_FROM || stmt->kind == STMT_MATCH;
}

static bool calls_method_of(const Expr *expr, const char *name)
{
    return expr->kind == EXPR_CALL && expr->call.callee->kind == EXPR_ATTRIBUTE &&
           expr_is_name(expr->call.callee->attribute.value, name);
}

// Loops that append once in each turn

typedef struct {
    Walker walker;
    const char *name;
    int mentions;
    int loop_depth;
    bool is_irregular;
} TurnFinder;

static void find_turns_in_expr(Walker *walker, Expr *expr)
{
    TurnFinder *finder = (TurnFinder *)walker;
    finder->mentions += may_reach(expr, finder->name);
    finder->is_irregular |= expr->kind >= EXPR_YIELD;
    walk_expr_children(walker, expr);
}

static void find_turns_in_stmt(Walker *walker, Stmt *stmt)
{
    TurnFinder *finder = (TurnFinder *)walker;
    bool is_jump = stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE;
    // A jump in the `else` of an inner loop is the outer one's.
    bool takes_jumps = (stmt->kind == STMT_FOR && !stmt->loop.orelse.count) ||
                       (stmt->kind == STMT_WHILE && !stmt->branch.orelse.count);
    finder->is_irregular |= may_bind_unseen(stmt) || (is_jump && finder->loop_depth <= 1);
    finder->loop_depth += takes_jumps;
    walk_stmt_children(walker, stmt);
    finder->loop_depth -= takes_jumps;
}

static Stmt *only_append(Stmt *loop, const char *name)
{
    VEC_EACH (i, loop->loop.body) {
        Stmt *stmt = loop->loop.body.items[i];
        if (stmt->kind != STMT_EXPR || !calls_method_of(stmt->value, name) ||
            !text_equal(stmt->value->call.callee->attribute.name, "append") ||
            !call_has_plain_arguments(stmt->value, 1))
            continue;
        TurnFinder finder = {{find_turns_in_expr, find_turns_in_stmt}, name, .mentions = 0};
        find_turns_in_stmt(&finder.walker, loop);
        return finder.mentions == 1 && !finder.is_irregular ? stmt : NULL;
    }
    return NULL;
}

// `total = 0`, which may as well come before the list.
static bool only_starts_another(const Stmt *stmt, const char *list)
{
    const Expr *value = stmt_assigned_value(stmt);
    return value && expr_is_literal(value) && !expr_is_name(stmt_assigned_name(stmt), list);
}

bool find_filling(const Lowerer *lw, StmtVec body, int index, Filling *filling)
{
    Expr *name = stmt_assigned_name(body.items[index]);
    const Expr *empty = stmt_assigned_value(body.items[index]);
    if (!empty || empty->kind != EXPR_LIST || empty->items.count || !is_private_variable(lw, name))
        return false;
    int next = index + 1;
    while (next < body.count && only_starts_another(body.items[next], name->name))
        next++;
    Stmt *loop = next < body.count ? body.items[next] : NULL;
    if (!loop || loop->kind != STMT_FOR || loop->loop.orelse.count)
        return false;
    *filling = (Filling){body.items[index], loop, only_append(loop, name->name), .name = name};
    return filling->append != NULL;
}

// Sums that are the last use of their left operand

typedef struct {
    Walker walker;
    Lowerer *lw;
    const Expr *sum;
    const char *name;
    int mentions;
    bool is_shared;
    bool is_looped_over;
    bool is_replaced; // by the sum
    bool is_returned; // the sum, and nothing else in that statement names the list
} SharingFinder;

static void find_sharing_in_expr(Walker *walker, Expr *expr);

// Where the list itself would only be looked at.
static void find_sharing_in_operand(Walker *walker, Expr *expr)
{
    SharingFinder *finder = (SharingFinder *)walker;
    if (expr_is_name(expr, finder->name))
        finder->mentions++;
    else
        find_sharing_in_expr(walker, expr);
}

static bool extends_the_list(const SharingFinder *finder, const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->binary.op == OP_ADD &&
           expr_is_name(expr->binary.left, finder->name) &&
           makes_new_list(finder->lw, expr->binary.right);
}

static void find_sharing_in_expr(Walker *walker, Expr *expr)
{
    SharingFinder *finder = (SharingFinder *)walker;
    Lowerer *lw = finder->lw;
    if (expr->kind == EXPR_SUBSCRIPT) {
        find_sharing_in_operand(walker, expr->subscript.value);
        find_sharing_in_expr(walker, expr->subscript.index);
    } else if (calls_method_of(expr, finder->name) && !expr->call.keywords.count &&
               !name_is_special(expr->call.callee->attribute.name)) {
        finder->mentions++;
        walk_exprs(walker, expr->call.args);
    } else if (is_builtin_call(lw->program, lw->scope, expr, "len", 1)) {
        find_sharing_in_operand(walker, expr->call.args.items[0]);
    } else if (expr->kind == EXPR_UNARY && expr->unary.op == OP_NOT) {
        find_sharing_in_operand(walker, expr->unary.operand);
    } else if (expr->kind == EXPR_COMPARE && expr->compare.rest.count == 1 &&
               expr->compare.rest.items[0].op >= CMP_IN) {
        find_sharing_in_expr(walker, expr->compare.left);
        find_sharing_in_operand(walker, expr->compare.rest.items[0].right);
    } else if (extends_the_list(finder, expr)) {
        finder->mentions++;
        find_sharing_in_expr(walker, expr->binary.right);
    } else {
        finder->is_shared |= may_reach(expr, finder->name);
        walk_expr_children(walker, expr);
    }
}

static void find_sharing_in_result(SharingFinder *finder, Expr *result)
{
    ExprVec items = result->kind == EXPR_TUPLE ? result->items : (ExprVec){&result, 1, 0};
    bool has_sum = false;
    bool has_others = false;
    VEC_EACH (i, items) {
        int mentions = finder->mentions;
        find_sharing_in_operand(&finder->walker, items.items[i]);
        has_sum |= items.items[i] == finder->sum;
        has_others |= items.items[i] != finder->sum && finder->mentions > mentions;
    }
    finder->is_returned |= has_sum && !has_others;
}

static void find_sharing_in_stmt(Walker *walker, Stmt *stmt)
{
    SharingFinder *finder = (SharingFinder *)walker;
    Expr *value = stmt_assigned_value(stmt);
    finder->is_shared |= may_bind_unseen(stmt);
    if (expr_is_name(stmt_assigned_name(stmt), finder->name)) {
        finder->is_shared |= !makes_new_list(finder->lw, value) && !extends_the_list(finder, value);
        finder->is_replaced |= value == finder->sum;
        find_sharing_in_expr(walker, value);
    } else if (stmt->kind == STMT_RETURN && stmt->value) {
        find_sharing_in_result(finder, stmt->value);
    } else if (stmt->kind == STMT_IF || stmt->kind == STMT_WHILE) {
        find_sharing_in_operand(walker, stmt->branch.test);
        walk_body(walker, stmt->branch.body);
        walk_body(walker, stmt->branch.orelse);
    } else if (stmt->kind == STMT_FOR && expr_is_name(stmt->loop.iter, finder->name)) {
        finder->is_looped_over = true;
        find_sharing_in_expr(walker, stmt->loop.target);
        walk_body(walker, stmt->loop.body);
        walk_body(walker, stmt->loop.orelse);
    } else {
        walk_stmt_children(walker, stmt);
    }
}

bool sum_may_take_its_list(Lowerer *lw, const Expr *sum)
{
    if (!is_private_variable(lw, sum->binary.left))
        return false;
    const Function *function = lw->scope->function;
    StmtVec body = function->def->body;
    if (VEC_LAST(body)->span.end - function->span.start > LONGEST_SEARCHED_FUNCTION)
        return false;
    SharingFinder finder = {
        {find_sharing_in_expr, find_sharing_in_stmt}, lw, sum, .name = sum->binary.left->name};
    walk_body(&finder.walker, body);
    return !finder.is_shared &&
           (finder.is_returned || (finder.is_replaced && !finder.is_looped_over));
}
