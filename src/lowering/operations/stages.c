// `map` and `filter` as steps inside a loop, so that neither they nor their functions are objects.
#include "analysis/scopes.h"
#include "lowering/constructs.h"

static bool is_bare_function(Lowerer *lw, const Function *function)
{
    return !def_has_defaults(function->def) && !needs_function_value(lw->program, function);
}

bool is_of_a_value(Lowerer *lw, const Expr *expr)
{
    if (expr->kind != EXPR_ATTRIBUTE)
        return false;
    const Expr *root = expr;
    while (root->kind == EXPR_ATTRIBUTE)
        root = root->attribute.value;
    const Symbol *symbol = symbol_of_expr(lw->program, lw->scope, root);
    return symbol && symbol->meaning == MEANING_VARIABLE;
}

Applied lower_applied(Lowerer *lw, Expr *expr)
{
    const Symbol *symbol = expr->kind == EXPR_NAME ? known_symbol(lw, expr) : NULL;
    Function *function = expr->kind == EXPR_LAMBDA ? expr->lambda->scope->function
                         : symbol && symbol->meaning == MEANING_FUNCTION ? symbol->function
                                                                         : NULL;
    if (function && (symbol || is_bare_function(lw, function)))
        return (Applied){
            expr, {ir_undefined(lw->arena), {.kinds = KIND_FUNCTION, .function = function}}, NULL};
    if (!is_of_a_value(lw, expr))
        return (Applied){expr, lower_expr(lw, expr), NULL};
    Value receiver = lower_expr(lw, expr->attribute.value);
    const char *name = expr->attribute.name;
    const Member *member =
        type_class(lw->program, receiver.type) ? shared_member(lw, receiver.type, name) : NULL;
    if (member && member->kind == MEMBER_METHOD)
        return (Applied){expr, receiver, name};
    return (Applied){expr, get_attribute(lw, receiver, name), NULL};
}

Value apply_function(Lowerer *lw, const Applied *callee, ValueVec items)
{
    const void *node = lw->node;
    lw->node = callee->expr;
    Arguments args = {.values = items};
    Value result = callee->method ? call_method(lw, callee->value, callee->method, args)
                                  : call_value(lw, callee->value, args);
    lw->node = node;
    return result;
}

Value apply_key(Lowerer *lw, const Applied *callee, Value item)
{
    if (!callee->expr)
        return item;
    const void *node = lw->node;
    lw->node = callee->expr;
    Choice choice = {.keeps_kinds = true};
    Branch branch =
        branch_begin(lw, callee->method ? ir_bool(lw->arena, false) : test_none(lw, callee->value));
    choice_add(lw, &choice, item);
    branch_else(lw, &branch);
    choice_add(lw, &choice, apply_function(lw, callee, VALUES(item)));
    branch_end(lw, &branch);
    lw->node = node;
    return choice_end(lw, &choice);
}

// A StopIteration from the function ends the iteration, which only the real iterator sees to.
static bool can_take_apart(Lowerer *lw, const Expr *expr, const char *name, int most)
{
    return is_call_of(lw, expr, name, 2, most) && !expr->call.keywords.count &&
           !class_has_tagged_instances(lw->program, core_class(lw->program, "StopIteration"));
}

bool is_map_call(Lowerer *lw, const Expr *expr)
{
    return can_take_apart(lw, expr, "map", MOST_DYNAMIC_PARAMETERS);
}

bool is_stage(Lowerer *lw, const Expr *expr)
{
    return can_take_apart(lw, expr, "map", 2) || can_take_apart(lw, expr, "filter", 2);
}

typedef struct {
    Applied callee;
    bool filters;
    ItemSink next;
} Stage;

static void pass_through(Lowerer *lw, Value item, void *context)
{
    const Stage *stage = context;
    Value result = stage->filters ? apply_key(lw, &stage->callee, item)
                                  : apply_function(lw, &stage->callee, VALUES(item));
    Branch branch =
        branch_begin(lw, stage->filters ? test_truth(lw, result) : ir_bool(lw->arena, true));
    if (!lw->is_dead)
        stage->next.handle(lw, stage->filters ? item : result, stage->next.context);
    branch_end(lw, &branch);
}

Expr *peel_stages(Lowerer *lw, Expr *iterable, ItemSink *sink)
{
    while (is_stage(lw, iterable)) {
        Stage *stage = ARENA_NEW(lw->arena, Stage);
        *stage = (Stage){lower_applied(lw, iterable->call.args.items[0]),
                         expr_is_name(iterable->call.callee, "filter"), *sink};
        *sink = (ItemSink){pass_through, stage};
        iterable = iterable->call.args.items[1];
    }
    return iterable;
}
