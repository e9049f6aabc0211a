// Sums of lists, without the lists that only the sum would see:
//
//     path + [cell]        t = copy(path); push(t, cell);
//     row[1:] + others     t = part(row, 1); append_list(t, others);
#include "lowering/constructs.h"

enum { MOST_APPENDED = 4, WIDEST_PADDED = 1000000 };

static bool is_list(Value value)
{
    return type_is_instance(value.type, CLASS_LIST);
}

static bool is_short_display(const Lowerer *lw, const Expr *expr)
{
    return expr->kind == EXPR_LIST && expr->items.count && expr->items.count <= MOST_APPENDED &&
           !exprs_have_star(expr->items) && !lw->scope->module->is_typed;
}

bool try_extend_by_display(Lowerer *lw, Value list, Expr *display)
{
    if (!is_list(list) || !is_short_display(lw, display))
        return false;
    ValueVec items = lower_all(lw, display->items);
    VEC_EACH (i, items)
        list_append(lw, list, items.items[i]);
    return true;
}

static IrExpr *call_list_method(Lowerer *lw, const char *name, IrExprVec args)
{
    return call_typed_raw(
        lw, class_find_member(core_class(lw->program, "list"), name, NULL)->function, args);
}

// The sum has a place of its own, as what it gains is nothing to its operand.
static Value start_sum(Lowerer *lw, Value list, bool is_new)
{
    if (lw->is_dead)
        return unreachable(lw);
    Value sum = {is_new ? list.expr : call_list_method(lw, "copy", EXPRS(list.expr)), list.type};
    sum.type.items = site_places(lw, list.type.cls, 1);
    flow_items(lw, list.type.items[0], sum.type.items[0]);
    return sum;
}

static bool is_defined(const Lowerer *lw, const char *method)
{
    return map_get(&lw->program->method_names, method);
}

// A method of the user's may give a list that it keeps.
bool makes_new_list(const Lowerer *lw, const Expr *expr)
{
    if (expr->kind == EXPR_SUBSCRIPT)
        return expr->subscript.index->kind == EXPR_SLICE && !is_defined(lw, "__getitem__");
    if (expr->kind == EXPR_BINARY && expr->binary.op == OP_ADD)
        return !is_defined(lw, "__add__") && !is_defined(lw, "__radd__");
    if (expr->kind == EXPR_BINARY && expr->binary.op == OP_MULT)
        return !is_defined(lw, "__mul__") && !is_defined(lw, "__rmul__");
    return expr->kind == EXPR_LIST || expr->kind == EXPR_LIST_COMP;
}

// `[0] * (width - len(row))`, which is seldom long.
static bool is_padding(const Expr *expr)
{
    if (expr->kind != EXPR_BINARY || expr->binary.op != OP_MULT)
        return false;
    const Expr *display = expr->binary.left;
    const Expr *count = expr->binary.right;
    return display->kind == EXPR_LIST && display->items.count == 1 &&
           !exprs_have_star(display->items) && count->kind == EXPR_BINARY &&
           count->binary.op == OP_SUB;
}

// The constant of `row + [0] * (WIDTH - len(row))`, or NULL.
static IrExpr *padded_width(Lowerer *lw, const Expr *sum)
{
    const Expr *item = sum->binary.right->binary.left->items.items[0];
    const Expr *count = sum->binary.right->binary.right;
    const Expr *length = count->binary.right;
    const Symbol *named = symbol_of_expr(lw->program, lw->scope, count->binary.left);
    const Expr *width =
        named && named->meaning == MEANING_CONSTANT ? named->constant : count->binary.left;
    bool pads = sum->binary.left->kind == EXPR_NAME &&
                (item->kind == EXPR_NAME || expr_is_literal(item)) &&
                is_builtin_call(lw->program, lw->scope, length, "len", 1) &&
                expr_is_name(length->call.args.items[0], sum->binary.left->name);
    return pads && width->kind == EXPR_INT && width->number.value <= WIDEST_PADDED
               ? ir_number(lw->arena, width->number.value)
               : NULL;
}

static Value pad(Lowerer *lw, Value list, bool is_new, const Expr *expr)
{
    const Expr *padding = expr->binary.right;
    Value item = lower_expr(lw, padding->binary.left->items.items[0]);
    Value count = lower_expr(lw, padding->binary.right);
    if (lw->is_dead || type_kinds(count.type) != KIND_INT) {
        const void *node = lw->node;
        lw->node = padding;
        Value repeated = apply_binary(lw, OP_MULT, make_list(lw, VALUES(item)), count, false);
        lw->node = node;
        return apply_binary(lw, OP_ADD, list, repeated, false);
    }
    Value sum = start_sum(lw, list, is_new);
    IrExpr *stored = place_store(lw, sum.type.items[0], item);
    IrExpr *width = padded_width(lw, expr);
    if (!width) {
        call_raw(lw, "pad_list", EXPRS(sum.expr, count.expr, stored));
        return sum;
    }
    repeat_call(lw, count.expr, "list_push", EXPRS(sum.expr, stored));
    return (Value){call_raw(lw, "list_at_least", EXPRS(sum.expr, width)), sum.type};
}

bool try_concatenation(Lowerer *lw, const Expr *expr, Value left, Value *result)
{
    if (expr->binary.op != OP_ADD || !is_list(left) || lw->scope->module->is_typed)
        return false;
    bool is_new = makes_new_list(lw, expr->binary.left) ||
                  (makes_new_list(lw, expr->binary.right) && sum_may_take_its_list(lw, expr));
    if (is_short_display(lw, expr->binary.right)) {
        ValueVec items = lower_all(lw, expr->binary.right->items);
        *result = start_sum(lw, left, is_new);
        VEC_EACH (i, items)
            list_append(lw, *result, items.items[i]);
        return true;
    }
    if (is_padding(expr->binary.right)) {
        *result = pad(lw, left, is_new, expr);
        return true;
    }
    if (!is_new)
        return false;
    Value right = lower_expr(lw, expr->binary.right);
    if (lw->is_dead || !is_list(right)) {
        *result = apply_binary(lw, OP_ADD, left, right, false);
        return true;
    }
    *result = start_sum(lw, left, true);
    flow_items(lw, right.type.items[0], result->type.items[0]);
    call_list_method(lw, "_append_list", EXPRS(result->expr, right.expr));
    return true;
}
