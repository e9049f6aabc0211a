// A display of constants that is only read is made the first time, and kept in a global:
//
//     {"a": 1, "b": 2}[key]     becomes     if (is_ptr(global.t)) { global.t = ...; } global.t[key]
#include "analysis/scopes.h"
#include "frontend/walk.h"
#include "lowering/constructs.h"

// Each table in a variable costs a walk through its function. This is in bytes of source.
enum { LONGEST_SEARCHED_FUNCTION = 8000 };

static bool is_enum_member(Lowerer *lw, const Expr *expr)
{
    const Symbol *owner = expr->kind == EXPR_ATTRIBUTE
                              ? symbol_of_expr(lw->program, lw->scope, expr->attribute.value)
                              : NULL;
    if (!owner || owner->meaning != MEANING_CLASS ||
        !class_find_member(owner->cls, "__pygml_member__", NULL))
        return false;
    const Member *member = class_find_member(owner->cls, expr->attribute.name, NULL);
    return member && member->is_promised;
}

static bool are_constants(Lowerer *lw, ExprVec items)
{
    VEC_EACH (i, items) {
        const Expr *item = items.items[i];
        if (!item)
            return false;
        if (expr_is_literal(item) || is_enum_member(lw, item))
            continue;
        const Symbol *named = symbol_of_expr(lw->program, lw->scope, item);
        if (item->kind == EXPR_TUPLE ? !are_constants(lw, item->items)
                                     : !named || named->meaning != MEANING_CONSTANT)
            return false;
    }
    return true;
}

static bool has_tuples(ExprVec items)
{
    VEC_EACH (i, items) {
        if (items.items[i]->kind == EXPR_TUPLE)
            return true;
    }
    return false;
}

// `minds_lists` if even a list or a tuple of scalars is too dear to make each time.
static bool is_worth_keeping(Lowerer *lw, const Expr *expr, bool minds_lists)
{
    bool is_sequence = expr->kind == EXPR_LIST || expr->kind == EXPR_TUPLE;
    if ((!is_sequence && expr->kind != EXPR_DICT && expr->kind != EXPR_SET) || lw->is_dead ||
        !lw->instance->function || lw->scope->module->is_typed)
        return false;
    if (expr->kind == EXPR_DICT)
        return expr->dict.keys.count && are_constants(lw, expr->dict.keys) &&
               are_constants(lw, expr->dict.values);
    return (!is_sequence || minds_lists || has_tuples(expr->items)) &&
           are_constants(lw, expr->items);
}

static Value lower_kept(Lowerer *lw, Expr *expr, bool as_tuple)
{
    const char *key = text_format(lw->arena, "items %p %p", (void *)lw->instance, (void *)expr);
    const char *name = text_format(lw->arena, "_py_%s_items", lw->instance->function->def->name);
    IrExpr *kept = global_variable(lw, key, name, true, !as_tuple && expr->kind != EXPR_TUPLE);
    Branch branch = branch_begin(lw, test_missing(lw, kept));
    Value table = as_tuple ? make_tuple(lw, lower_all(lw, expr->items)) : lower_expr(lw, expr);
    add_assign(lw, kept, table.expr);
    branch_end(lw, &branch);
    return held_value(lw, kept, table.type);
}

bool is_kept_for_loops(Lowerer *lw, const Expr *display)
{
    return is_worth_keeping(lw, display, lw->is_classic);
}

Value lower_looped_over(Lowerer *lw, Expr *expr)
{
    if (has_empty_fallback(lw, expr))
        return lower_with_empty_fallback(lw, expr);
    if ((expr->kind != EXPR_LIST && expr->kind != EXPR_TUPLE) || exprs_have_star(expr->items))
        return lower_expr(lw, expr);
    return is_kept_for_loops(lw, expr) ? lower_kept(lw, expr, true)
                                       : make_tuple(lw, lower_all(lw, expr->items));
}

// A function without parameters mostly runs once, and is better left as it was written.
static bool may_run_often(const Lowerer *lw)
{
    return is_in_loop(lw) || lw->scope->kind == SCOPE_COMPREHENSION ||
           lw->instance->function->def->params.count;
}

static bool is_table(Lowerer *lw, const Expr *expr)
{
    return lw->scope->module->kind == MODULE_USER && is_worth_keeping(lw, expr, false) &&
           may_run_often(lw);
}

Value lower_looked_into(Lowerer *lw, Expr *expr)
{
    return is_table(lw, expr) ? lower_kept(lw, expr, false) : lower_expr(lw, expr);
}

// Tables in variables

typedef struct {
    Walker walker;
    const Expr *definition; // the target of the assignment
    bool may_change;        // or be seen to be the same one as last time
    bool is_in_target;
} UseFinder;

static bool is_the_table(const UseFinder *finder, const Expr *expr)
{
    return expr_is_name(expr, finder->definition->name);
}

static void find_in_targets(Walker *walker, ExprVec targets)
{
    UseFinder *finder = (UseFinder *)walker;
    bool was_in_target = finder->is_in_target;
    finder->is_in_target = true;
    walk_exprs(walker, targets);
    finder->is_in_target = was_in_target;
}

static void find_in_source(Walker *walker, Expr *iterable)
{
    bool is_view = iterable->kind == EXPR_CALL && call_has_plain_arguments(iterable, 0) &&
                   iterable->call.callee->kind == EXPR_ATTRIBUTE &&
                   text_equal(iterable->call.callee->attribute.name, "items");
    if (!is_the_table((UseFinder *)walker,
                      is_view ? iterable->call.callee->attribute.value : iterable))
        walker->expr(walker, iterable);
}

static void find_in_comprehension(Walker *walker, Expr *expr)
{
    VEC_EACH (i, expr->comprehension.clauses) {
        ForClause *clause = &expr->comprehension.clauses.items[i];
        find_in_source(walker, clause->iter);
        find_in_targets(walker, (ExprVec){&clause->target, 1, 0});
        walk_exprs(walker, clause->ifs);
    }
    walker->expr(walker, expr->comprehension.element);
    if (expr->comprehension.value)
        walker->expr(walker, expr->comprehension.value);
}

static void find_in_expr(Walker *walker, Expr *expr)
{
    UseFinder *finder = (UseFinder *)walker;
    if (expr->kind == EXPR_NAME) {
        finder->may_change |= (expr != finder->definition && is_the_table(finder, expr)) ||
                              expr_is_name(expr, "locals") || expr_is_name(expr, "vars");
    } else if (finder->is_in_target) {
        walk_expr_children(walker, expr);
    } else if (expr->kind == EXPR_SUBSCRIPT && is_the_table(finder, expr->subscript.value) &&
               expr->subscript.index->kind != EXPR_SLICE) {
        find_in_expr(walker, expr->subscript.index);
    } else if (expr->kind == EXPR_COMPARE && expr->compare.rest.count == 1 &&
               expr->compare.rest.items[0].op >= CMP_IN) {
        find_in_expr(walker, expr->compare.left);
        find_in_source(walker, expr->compare.rest.items[0].right);
    } else if (expr->kind >= EXPR_LIST_COMP && expr->kind <= EXPR_GENERATOR) {
        find_in_comprehension(walker, expr);
    } else if (expr->kind != EXPR_ATTRIBUTE || !text_equal(expr->attribute.name, "get") ||
               !is_the_table(finder, expr->attribute.value)) {
        walk_expr_children(walker, expr);
    }
}

static void find_in_stmt(Walker *walker, Stmt *stmt)
{
    if (stmt->kind == STMT_FOR) {
        find_in_source(walker, stmt->loop.iter);
        find_in_targets(walker, (ExprVec){&stmt->loop.target, 1, 0});
        walk_body(walker, stmt->loop.body);
        walk_body(walker, stmt->loop.orelse);
        return;
    }
    if (stmt->kind == STMT_ASSIGN || stmt->kind == STMT_DELETE)
        find_in_targets(walker, stmt->kind == STMT_ASSIGN ? stmt->assign.targets : stmt->targets);
    if (stmt->kind == STMT_AUG_ASSIGN)
        find_in_targets(walker, (ExprVec){&stmt->aug_assign.target, 1, 0});
    if (stmt->kind == STMT_ANN_ASSIGN)
        find_in_targets(walker, (ExprVec){&stmt->ann_assign.target, 1, 0});
    for (int i = 0; stmt->kind == STMT_WITH && i < stmt->with.items.count; i++) {
        Expr **target = &stmt->with.items.items[i].target;
        find_in_targets(walker, (ExprVec){target, *target != NULL, 0});
    }
    walk_stmt_children(walker, stmt);
}

Value lower_assigned(Lowerer *lw, const Expr *target, Expr *expr)
{
    if (target->kind != EXPR_NAME || lw->scope->kind != SCOPE_FUNCTION || !is_table(lw, expr))
        return lower_expr(lw, expr);
    const Function *function = lw->scope->function;
    const Symbol *symbol = scope_find(lw->scope, target->name);
    StmtVec body = function->def->body;
    UseFinder finder = {{find_in_expr, find_in_stmt}, target, .is_in_target = false};
    finder.may_change = !symbol || symbol->scope != lw->scope ||
                        VEC_LAST(body)->span.end - function->span.start > LONGEST_SEARCHED_FUNCTION;
    if (!finder.may_change)
        walk_body(&finder.walker, body);
    return finder.may_change ? lower_expr(lw, expr) : lower_kept(lw, expr, false);
}
