// `product(a, b)` and `combinations(a, 2)` of itertools, as two counters in copies of the items.
// The expansion has made calls of `_pairs` and `_couples` of them.
#include "analysis/scopes.h"
#include "lowering/operations/cursor_kinds.h"

static bool is_two(const Expr *expr)
{
    return expr && expr->kind == EXPR_INT && expr->number.value == 2;
}

// Nothing can change a range, so its items may be taken before the next argument is evaluated. For
// one from zero, its length will do.
static Value evaluate_pool(Lowerer *lw, Expr *expr)
{
    if (is_range_call(lw, expr, 1)) {
        IrExpr *stop = check_index(lw, lower_expr(lw, expr->call.args.items[0])).expr;
        return pure_value(lw, "max($0, $1)", EXPRS(stop, ir_number(lw->arena, 0)), TYPE_INT);
    }
    if (!is_range_call(lw, expr, 3))
        return lower_expr(lw, expr);
    lw->node = expr;
    Value pool = make_list(lw, NO_VALUES);
    iterable_each(lw, expr, append_item, &pool);
    return pool;
}

static Cursor *open_pool(Lowerer *lw, const Expr *expr, Value items)
{
    if (is_range_call(lw, expr, 1))
        return new_cursor(lw, (Cursor){.kind = CURSOR_STEPPER, .limit = items.expr});
    lw->node = expr;
    if (!is_range_call(lw, expr, 3))
        items = call_runtime(lw, "list_of", VALUES(items));
    IrExpr *size = call_raw(lw, "list_size", EXPRS(items.expr));
    return new_cursor(lw, (Cursor){.kind = CURSOR_STEPPER, .source = items, .limit = size});
}

Cursor *open_pairs(Lowerer *lw, Expr *call)
{
    ExprVec args = call->call.args;
    int keywords = call->call.keywords.count;
    if (!args.count || args.count + keywords > 2 || exprs_have_star(args))
        return NULL;
    const Symbol *callee = symbol_of_expr(lw->program, lw->scope, call->call.callee);
    bool has_two_pools = args.count == 2 && symbol_is(callee, "itertools", "_pairs");
    bool combines = symbol_is(callee, "itertools", "_couples");
    bool repeats = args.count == 1 && is_two(call_keyword(call, "repeat")) &&
                   symbol_is(callee, "itertools", "product");
    if (!has_two_pools && !combines && !repeats)
        return NULL;
    Value first = evaluate_pool(lw, args.items[0]);
    Value second = has_two_pools ? evaluate_pool(lw, args.items[1]) : first;
    Cursor *outer = open_pool(lw, args.items[0], first);
    Cursor *inner = has_two_pools ? open_pool(lw, args.items[1], second) : new_cursor(lw, *outer);
    lw->node = call;
    Cursor *cursor =
        new_cursor(lw, (Cursor){.kind = combines ? CURSOR_COMBINATIONS : CURSOR_PRODUCT,
                                .step = ir_number(lw->arena, 1)});
    VEC_PUSH(lw->arena, cursor->parts, outer);
    VEC_PUSH(lw->arena, cursor->parts, inner);
    // The first place takes only items for which the second has one.
    IrExpr *most = combines ? ir_binary(lw->arena, outer->limit, "-", ir_number(lw->arena, 1))
                            : ir_binary(lw->arena, outer->limit, "*", inner->limit);
    most = hold(lw, most);
    cursor->limit =
        combines ? most : pure_value(lw, "min($0, $1)", EXPRS(outer->limit, most), TYPE_INT).expr;
    cursor->place = new_counter(lw, ir_number(lw->arena, 0));
    cursor->position = new_counter(lw, ir_number(lw->arena, combines));
    return cursor;
}

static void fetch_from_pool(Lowerer *lw, Cursor *pool, IrExpr *position)
{
    if (!pool->source.expr) {
        pool->item = held_value(lw, position, TYPE_INT);
        return;
    }
    IrExpr *item = call_raw(lw, "list_get", EXPRS(pool->source.expr, position));
    pool->item = lw->is_dead ? unreachable(lw) : place_load(lw, pool->source.type.items[0], item);
}

void fetch_pair(Lowerer *lw, Cursor *cursor, IrStmt *loop)
{
    Arena *arena = lw->arena;
    Cursor **pools = cursor->parts.items;
    IrExpr *next = ir_binary(arena, cursor->place, "+", ir_number(arena, 1));
    Branch branch = branch_begin(lw, compare_ints(lw, cursor->position, ">=", pools[1]->limit));
    add_assign(lw, cursor->place, next);
    add_assign(lw, cursor->position,
               cursor->kind == CURSOR_PRODUCT
                   ? ir_number(arena, 0)
                   : ir_binary(arena, cursor->place, "+", ir_number(arena, 1)));
    branch_end(lw, &branch);
    add_leave_if(lw, ir_not(arena, compare_ints(lw, cursor->place, "<", cursor->limit)), loop);
    fetch_from_pool(lw, pools[0], cursor->place);
    fetch_from_pool(lw, pools[1], cursor->position);
}
