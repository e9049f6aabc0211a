// `stock.keys() & wanted` and its kin go straight through the dict, so that no view is made and the
// keys keep their types.
#include "lowering/constructs.h"

typedef struct {
    Value value;
    bool is_dict; // and stands for its keys
} Operand;

static bool is_keys_call(Lowerer *lw, const Expr *expr)
{
    return is_view(lw, expr) && text_equal(expr->call.callee->attribute.name, "keys");
}

static Value keys_of(Lowerer *lw, const Expr *call, Value owner)
{
    const void *node = lw->node;
    lw->node = call;
    Value keys = call_method(lw, owner, "keys", NO_ARGUMENTS);
    lw->node = node;
    return keys;
}

static Operand lower_operand(Lowerer *lw, Expr *expr)
{
    if (!is_keys_call(lw, expr))
        return (Operand){.value = lower_expr(lw, expr)};
    Value owner = lower_expr(lw, expr->call.callee->attribute.value);
    if (!lw->is_dead && is_exact_builtin(lw, owner.type, "dict"))
        return (Operand){owner, .is_dict = true};
    return (Operand){.value = keys_of(lw, expr, owner)};
}

static bool is_set_like(Lowerer *lw, Operand operand)
{
    return operand.is_dict || is_exact_builtin(lw, operand.value.type, "set");
}

// True if the helpers can take them. If not, each dict is replaced by its view.
static bool lower_operands(Lowerer *lw, Expr *first, Expr *second, Operand *left, Operand *right)
{
    *left = lower_operand(lw, first);
    *right = lower_operand(lw, second);
    if (!lw->is_dead && (left->is_dict || right->is_dict) && is_set_like(lw, *left) &&
        is_set_like(lw, *right))
        return true;
    if (left->is_dict)
        left->value = keys_of(lw, first, left->value);
    if (right->is_dict)
        right->value = keys_of(lw, second, right->value);
    return false;
}

static Value call_helper(Lowerer *lw, const char *name, Operand left, Operand right, bool swaps)
{
    return call_runtime(lw, name,
                        swaps ? VALUES(right.value, left.value) : VALUES(left.value, right.value));
}

bool lower_key_sets(Lowerer *lw, Expr *expr, Value *result)
{
    static const char *const helpers[] = {[OP_SUB] = "keys_in_first",
                                          [OP_BIT_AND] = "keys_in_both",
                                          [OP_BIT_OR] = "keys_in_either",
                                          [OP_BIT_XOR] = "keys_in_one"};
    BinaryOp op = expr->binary.op;
    if (!helpers[op] ||
        !(is_keys_call(lw, expr->binary.left) || is_keys_call(lw, expr->binary.right)))
        return false;
    Operand left;
    Operand right;
    // Of two equal keys, `&` keeps the smaller operand's. At a tie it keeps the last view's.
    *result = lower_operands(lw, expr->binary.left, expr->binary.right, &left, &right)
                  ? call_helper(lw, helpers[op], left, right, op == OP_BIT_AND && !right.is_dict)
                  : apply_binary(lw, op, left.value, right.value, false);
    return true;
}

bool lower_key_comparison(Lowerer *lw, Expr *expr, bool as_condition, Value *result)
{
    static const char *const helpers[] = {
        [CMP_EQ] = "keys_are_equal", [CMP_NOT_EQ] = "keys_are_equal",
        [CMP_LT] = "keys_are_fewer", [CMP_LT_E] = "keys_are_within",
        [CMP_GT] = "keys_are_fewer", [CMP_GT_E] = "keys_are_within"};
    Comparison link = expr->compare.rest.items[0];
    if (expr->compare.rest.count > 1 || link.op > CMP_GT_E ||
        !(is_keys_call(lw, expr->compare.left) || is_keys_call(lw, link.right)))
        return false;
    Operand left;
    Operand right;
    if (lower_operands(lw, expr->compare.left, link.right, &left, &right)) {
        *result = call_helper(lw, helpers[link.op], left, right, link.op >= CMP_GT);
        if (link.op == CMP_NOT_EQ)
            *result = held_value(lw, ir_not(lw->arena, result->expr), TYPE_BOOL);
    } else {
        *result = apply_compare(lw, link.op, left.value, right.value, as_condition);
        if (as_condition)
            *result = (Value){test_truth(lw, *result), TYPE_BOOL};
    }
    return true;
}
