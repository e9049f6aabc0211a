// A heap that is only pushed, popped and measured never shows where its items lie. If their order
// is total it is kept sorted, as GML shifts a list much faster than it sifts one. The least comes
// last, which spares a pop its shifting, unless the function peeks at `heap[0]`.
#include "analysis/scopes.h"
#include "frontend/walk.h"
#include "lowering/constructs.h"

typedef struct {
    Walker walker;
    Lowerer *lw;
    const char *name;
    int nesting;   // of scopes within the function, where names may mean something else
    bool may_peek; // in a condition or an assigned value, where `heap[0]` is no target
    int assignments;
    bool is_peeked_at;
    bool is_seen;
} HeapUses;

// The function of library/_heap.py that stands in for the call, or NULL.
static const char *sorted_form(const Symbol *callee, const Expr *call)
{
    if (!call->call.args.count || call->call.args.items[0]->kind != EXPR_NAME)
        return NULL;
    if (symbol_is(callee, "_heap", "heappush") && call_has_plain_arguments(call, 2))
        return "push_sorted";
    bool pops = symbol_is(callee, "_heap", "heappop") && call_has_plain_arguments(call, 1);
    return pops ? "pop_sorted" : NULL;
}

static bool is_heap(const HeapUses *uses, const Expr *expr)
{
    return !uses->nesting && expr_is_name(expr, uses->name);
}

static bool hides_layout(const HeapUses *uses, const Expr *call)
{
    if (!call->call.args.count || call->call.keywords.count ||
        !is_heap(uses, call->call.args.items[0]))
        return false;
    const Symbol *callee = known_symbol(uses->lw, call->call.callee);
    return symbol_is(callee, "builtins", "len") || sorted_form(callee, call);
}

static bool is_peek(const HeapUses *uses, const Expr *expr)
{
    return uses->may_peek && expr->kind == EXPR_SUBSCRIPT && is_heap(uses, expr->subscript.value) &&
           expr->subscript.index->kind == EXPR_INT && expr->subscript.index->number.value == 0;
}

static void visit_expr(Walker *walker, Expr *expr)
{
    HeapUses *uses = (HeapUses *)walker;
    uses->is_seen |= expr_is_name(expr, uses->name) || expr_is_name(expr, "locals") ||
                     expr_is_name(expr, "vars");
    if (expr->kind == EXPR_CALL && hides_layout(uses, expr)) {
        walk_exprs(walker, (ExprVec){expr->call.args.items + 1, expr->call.args.count - 1, 0});
        return;
    }
    if (is_peek(uses, expr)) {
        uses->is_peeked_at = true;
        return;
    }
    bool opens_scope = expr->kind == EXPR_LAMBDA || expr->kind == EXPR_LIST_COMP ||
                       expr->kind == EXPR_SET_COMP || expr->kind == EXPR_DICT_COMP ||
                       expr->kind == EXPR_GENERATOR;
    uses->nesting += opens_scope;
    walk_expr_children(walker, expr);
    uses->nesting -= opens_scope;
}

static void visit_condition(HeapUses *uses, Expr *test)
{
    if (test->kind == EXPR_AND || test->kind == EXPR_OR) {
        VEC_EACH (i, test->items)
            visit_condition(uses, test->items.items[i]);
    } else if (test->kind == EXPR_UNARY && test->unary.op == OP_NOT) {
        visit_condition(uses, test->unary.operand);
    } else if (!is_heap(uses, test)) {
        visit_expr(&uses->walker, test);
    }
}

// `heap = []` or `heap = [start]`, which is sorted either way round.
static bool visit_start(HeapUses *uses, const Expr *target, const Expr *value)
{
    if (!is_heap(uses, target) || !value || value->kind != EXPR_LIST || value->items.count > 1 ||
        exprs_have_star(value->items))
        return false;
    uses->assignments++;
    walk_exprs(&uses->walker, value->items);
    return true;
}

static void visit_stmt(Walker *walker, Stmt *stmt)
{
    HeapUses *uses = (HeapUses *)walker;
    if (stmt->kind == STMT_IF || stmt->kind == STMT_WHILE) {
        uses->may_peek = true;
        visit_condition(uses, stmt->branch.test);
        uses->may_peek = false;
        walk_body(walker, stmt->branch.body);
        walk_body(walker, stmt->branch.orelse);
        return;
    }
    if (stmt->kind == STMT_ASSIGN && stmt->assign.targets.count == 1 &&
        visit_start(uses, stmt->assign.targets.items[0], stmt->assign.value))
        return;
    if (stmt->kind == STMT_ASSIGN) {
        walk_exprs(walker, stmt->assign.targets);
        uses->may_peek = true;
        visit_expr(walker, stmt->assign.value);
        uses->may_peek = false;
        return;
    }
    if (stmt->kind == STMT_ANN_ASSIGN &&
        visit_start(uses, stmt->ann_assign.target, stmt->ann_assign.value))
        return;
    bool opens_scope = stmt_is_definition(stmt);
    uses->nesting += opens_scope;
    walk_stmt_children(walker, stmt);
    uses->nesting -= opens_scope;
}

static bool is_private_heap(HeapUses *uses)
{
    Lowerer *lw = uses->lw;
    const Function *function = lw->scope->function;
    const Symbol *symbol = function && lw->scope == function->scope
                               ? symbol_lookup(lw->program, lw->scope, uses->name)
                               : NULL;
    if (!symbol || symbol->scope != lw->scope || symbol->is_parameter || symbol->is_captured)
        return false;
    walk_body(&uses->walker, function->def->body);
    return !uses->is_seen && uses->assignments == symbol->binding_count;
}

bool lower_private_heap_call(Lowerer *lw, const Symbol *callee, Expr *call, Value *result)
{
    const char *form = sorted_form(callee, call);
    if (!form)
        return false;
    HeapUses uses = {{visit_expr, visit_stmt}, lw, .name = call->call.args.items[0]->name};
    if (!is_private_heap(&uses))
        return false;
    Arguments args = lower_arguments(lw, call->call.args, call->call.keywords);
    Type heap = lw->is_dead ? TYPE_ANY : args.values.items[0].type;
    Function *function = callee->function;
    if (type_is_instance(heap, CLASS_LIST)) {
        Type item = place_type(lw->program, heap.items[0]);
        if (!item.kinds || has_total_order(lw, item, false)) {
            function = symbol_lookup(lw->program, callee->scope, form)->function;
            VEC_PUSH(lw->arena, args.values, bool_value(lw, uses.is_peeked_at));
        }
    }
    *result = call_function(lw, function, NULL, args);
    return true;
}
