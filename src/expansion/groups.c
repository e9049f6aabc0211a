// `groupby` hands out its items one by one, through a generator for each group. A loop that takes
// each group whole, before it does anything else, cannot tell if they were gathered beforehand:
//
//     for kind, run in groupby(row):      for kind, run in _whole_groups(row):
//         if len(list(run)) >= 3: ...         if len(list(taken(run))) >= 3: ...
//
// Gathering may change a key, so one that the loop formats first is formatted beforehand:
//
//     [f"{key:>2}{sum(run)}" for key, run in groupby(row)]
//     [f"{text}{sum(taken(run))}" for key, run, text in _whole_groups(row, show=lambda key: ...)]
#include "expansion/model.h"

typedef enum { SEEN_NOTHING, SEEN_TAKING, SEEN_EFFECT } Seen;

typedef struct {
    Walker walker;
    const Tour *tour;
    const char *key;
    const char *group;
    Seen first;
    Expr *taken; // the group's name, where it is taken
    Expr *shown; // the key's field in an f-string before that, or NULL
} Order;

// Whether it gives the same before and after the group is gathered, and runs none of the program's
// code once its operands are there.
static bool is_quiet(const Order *order, const Expr *expr)
{
    const Map *bound = &order->tour->expansion->bound_names;
    switch (expr->kind) {
    case EXPR_NAME:
        return !expr_is_name(expr, order->group) && name_is_steady(order->tour, expr);
    case EXPR_ATTRIBUTE:
        return word_is_among(expr->attribute.name, "append extend add") &&
               !map_get(bound, expr->attribute.name) &&
               !survey_found_any(bound, "__getattr__ __getattribute__");
    case EXPR_FORMATTED_VALUE:
        return expr_is_name(expr->formatted.value, order->key) && !order->shown &&
               order->tour->names->kind != NAMESPACE_CLASS &&
               !survey_found_any(bound, "__format__ __str__ __repr__");
    default:
        return expr_is_literal(expr) || expr->kind == EXPR_TUPLE || expr->kind == EXPR_JOINED_STR;
    }
}

// `1 for _ in group`
static bool is_constant_for_each(const Expr *expr)
{
    if (expr->kind != EXPR_GENERATOR || expr->comprehension.clauses.count != 1)
        return false;
    const ForClause *clause = &expr->comprehension.clauses.items[0];
    return clause->target->kind == EXPR_NAME && !clause->ifs.count &&
           expr_is_literal(expr->comprehension.element);
}

static bool takes_group(Order *order, const Expr *call)
{
    if (call->kind != EXPR_CALL || !call_has_plain_arguments(call, 1))
        return false;
    Expansion *expansion = order->tour->expansion;
    const Expr *callee = call->call.callee;
    Expr *items = call->call.args.items[0];
    order->taken = is_constant_for_each(items) ? items->comprehension.clauses.items[0].iter : items;
    if (!expr_is_name(order->taken, order->group))
        return false;
    if (callee->kind == EXPR_ATTRIBUTE)
        return expr_is_literal_join(callee);
    const char *name = library_name(expansion, order->tour->names, callee);
    return word_is_among(name, "builtins.list builtins.tuple builtins.sorted") ||
           (text_equal(name, "builtins.sum") &&
            !survey_found_any(&expansion->bound_names, "__add__ __radd__"));
}

// Whether all its operands are evaluated, in the order of a walk, before it does anything itself.
static bool is_strict(const Expr *expr)
{
    if (expr->kind == EXPR_COMPARE)
        return expr->compare.rest.count == 1;
    return expr->kind != EXPR_AND && expr->kind != EXPR_OR && expr->kind != EXPR_CONDITIONAL &&
           expr->kind != EXPR_LAMBDA && expr->kind != EXPR_DICT && !expr_is_comprehension(expr);
}

static void follow(Walker *walker, Expr *expr)
{
    Order *order = (Order *)walker;
    if (order->first == SEEN_NOTHING && takes_group(order, expr))
        order->first = SEEN_TAKING;
    if (order->first == SEEN_NOTHING && is_strict(expr))
        walk_expr_children(walker, expr);
    if (order->first == SEEN_NOTHING && !is_quiet(order, expr))
        order->first = SEEN_EFFECT;
    if (order->first == SEEN_NOTHING && expr->kind == EXPR_FORMATTED_VALUE)
        order->shown = expr;
}

static bool is_plain_grouping(const Tour *tour, const Expr *target, const Expr *call)
{
    if (call->kind != EXPR_CALL || target->kind != EXPR_TUPLE || target->items.count != 2 ||
        target->items.items[0]->kind != EXPR_NAME || target->items.items[1]->kind != EXPR_NAME)
        return false;
    int count = call->call.args.count;
    int most = call_keyword(call, "key") ? 1 : 2;
    return count >= 1 && count <= most && call->call.keywords.count == 2 - most &&
           !exprs_have_star(call->call.args) &&
           text_equal(library_name(tour->expansion, tour->names, call->call.callee),
                      "itertools.groupby");
}

static Order start_order(const Tour *tour, const Expr *target)
{
    return (Order){
        {follow, NULL}, tour, target->items.items[0]->name, .group = target->items.items[1]->name};
}

static void show_beforehand(const Order *order, Expr *target, Expr *call)
{
    Expansion *expansion = order->tour->expansion;
    Arena *arena = expansion->arena;
    Span span = order->shown->span;
    Expr *text = expr_create(arena, EXPR_JOINED_STR, span);
    Expr *field = expr_create(arena, EXPR_FORMATTED_VALUE, span);
    field->formatted = order->shown->formatted;
    VEC_PUSH(arena, text->items, field);
    Keyword show = {"show", node_lambda(expansion, order->key, text), span};
    VEC_PUSH(arena, call->call.keywords, show);
    VEC_PUSH(arena, target->items, node_name(expansion, span, "_py_shown"));
    *order->shown = *expr_create(arena, EXPR_FORMATTED_VALUE, span);
    order->shown->formatted.value = node_name(expansion, span, "_py_shown");
}

static void gather_whole(const Order *order, Expr *target, Expr *call)
{
    Expansion *expansion = order->tour->expansion;
    Unit *unit = order->tour->names->unit;
    call->call.callee = node_helper(expansion, unit, call->span, "_py_itertools", "_whole_groups");
    if (order->shown)
        show_beforehand(order, target, call);
    if (order->first != SEEN_TAKING)
        return;
    Span span = order->taken->span;
    *order->taken = *node_call(expansion, node_helper(expansion, unit, span, "_py_groups", "taken"),
                               node_name(expansion, span, order->group));
}

// What the statement surely evaluates first, or NULL.
static Expr *opening_of(const Tour *tour, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_EXPR:
    case STMT_RETURN:
        return stmt->value;
    case STMT_ASSIGN:
        return stmt->assign.value;
    case STMT_ANN_ASSIGN:
        return stmt->ann_assign.value;
    case STMT_AUG_ASSIGN:
        return stmt->aug_assign.target->kind == EXPR_NAME &&
                       name_is_steady(tour, stmt->aug_assign.target)
                   ? stmt->aug_assign.value
                   : NULL;
    case STMT_IF:
        return stmt->branch.test;
    default:
        return NULL;
    }
}

// The key is assigned only after the gathering, which a handler could see if that raises.
void groups_gather_for_loop(const Tour *tour, const Stmt *loop)
{
    Expr *start = opening_of(tour, loop->loop.body.items[0]);
    if (!start || tour->names->guard_depth ||
        !is_plain_grouping(tour, loop->loop.target, loop->loop.iter) ||
        !name_is_steady(tour, loop->loop.target->items.items[0]))
        return;
    Order order = start_order(tour, loop->loop.target);
    follow(&order.walker, start);
    if (order.first == SEEN_TAKING)
        gather_whole(&order, loop->loop.target, loop->loop.iter);
}

// One that does nothing but list the keys cannot tell either.
void groups_gather_for_comprehension(const Tour *inner, const Expr *expr)
{
    const ForClause *clause = &expr->comprehension.clauses.items[0];
    if (expr->kind == EXPR_GENERATOR || expr->comprehension.clauses.count > 1 ||
        !is_plain_grouping(inner, clause->target, clause->iter))
        return;
    Order order = start_order(inner, clause->target);
    follow(&order.walker, clause->ifs.count ? clause->ifs.items[0] : expr->comprehension.element);
    if (!clause->ifs.count && expr->kind == EXPR_DICT_COMP)
        follow(&order.walker, expr->comprehension.value);
    if (order.first == SEEN_TAKING ||
        (order.first == SEEN_NOTHING && !clause->ifs.count && expr->kind == EXPR_LIST_COMP))
        gather_whole(&order, clause->target, clause->iter);
}
