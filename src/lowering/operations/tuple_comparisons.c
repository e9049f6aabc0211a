// Short tuples of known shape, such as positions and the entries of a heap, are compared in place:
//
//     a < b     becomes     (a[0] != b[0]) ? a[0] < b[0] : a[1] < b[1]
//
// or, where all the items are ints, d = a[0] - b[0]; if (d == 0) { d = a[1] - b[1]; } and d < 0.
#include "lowering/constructs.h"

enum { MOST_COMPARED_ITEMS = 6 };

static bool have_one_shape(Type left, Type right)
{
    return is_fixed_tuple(left) && is_fixed_tuple(right) && left.count == right.count &&
           left.count > 0;
}

// Counts the items, and those of the tuples among them, until there are too many.
static int count_items(Lowerer *lw, Type left, Type right, int count)
{
    for (int i = 0; i < left.count && count <= MOST_COMPARED_ITEMS; i++) {
        Type a = place_type(lw->program, left.items[i]);
        Type b = place_type(lw->program, right.items[i]);
        count = have_one_shape(a, b) ? count_items(lw, a, b, count + 1) : count + 1;
    }
    return count;
}

typedef struct {
    Value left;
    Value right;
} Pair;

// The tuples that are being gone through, from the innermost.
typedef struct Position Position;
struct Position {
    Pair tuples;
    int index;
    const Position *outer;
};

static IrExpr *test_items_differ(Lowerer *lw, Pair items)
{
    if (type_within(items.left.type, KINDS_SCALAR) && type_within(items.right.type, KINDS_SCALAR))
        return apply_compare(lw, CMP_NOT_EQ, items.left, items.right, true).expr;
    Value are_alike = call_runtime(lw, "is_same_or_equal", VALUES(items.left, items.right));
    return hold(lw, ir_not(lw->arena, are_alike.expr));
}

static bool is_at_end(const Position *position)
{
    return position->index == position->tuples.left.type.count;
}

static bool is_plainly_ordered(Pair items)
{
    unsigned kinds = type_kinds(items.left.type);
    return (kinds == KIND_INT || kinds == KIND_STR) && kinds == type_kinds(items.right.type);
}

static void add_arms(Lowerer *lw, Choice *choice, CompareOp op, Position at)
{
    while (is_at_end(&at) && at.outer)
        at = *at.outer;
    if (is_at_end(&at)) {
        choice_add(lw, choice, bool_value(lw, op == CMP_EQ || op == CMP_LT_E || op == CMP_GT_E));
        return;
    }
    Pair items = {.left = tuple_item(lw, at.tuples.left, at.index)};
    items.right = tuple_item(lw, at.tuples.right, at.index++);
    if (lw->is_dead)
        return;
    if (have_one_shape(items.left.type, items.right.type)) {
        add_arms(lw, choice, op, (Position){items, 0, &at});
        return;
    }
    bool is_last = true;
    for (const Position *position = &at; position; position = position->outer)
        is_last &= is_at_end(position);
    if (is_last && is_plainly_ordered(items)) {
        choice_add(lw, choice, apply_compare(lw, op, items.left, items.right, true));
        return;
    }
    Branch branch = branch_begin(lw, test_items_differ(lw, items));
    IrExpr *outcome = op <= CMP_NOT_EQ
                          ? ir_bool(lw->arena, op == CMP_NOT_EQ)
                          : test_truth(lw, apply_compare(lw, op, items.left, items.right, true));
    choice_add(lw, choice, (Value){outcome, TYPE_BOOL});
    branch_else(lw, &branch);
    add_arms(lw, choice, op, at);
    branch_end(lw, &branch);
}

static bool hold_only_ints(Lowerer *lw, Type left, Type right)
{
    for (int i = 0; i < left.count; i++) {
        Type a = place_type(lw->program, left.items[i]);
        Type b = place_type(lw->program, right.items[i]);
        if (have_one_shape(a, b) ? !hold_only_ints(lw, a, b)
                                 : type_kinds(a) != KIND_INT || type_kinds(b) != KIND_INT)
            return false;
    }
    return true;
}

static void find_first_difference(Lowerer *lw, IrExpr *difference, Pair tuples, int index)
{
    Pair items = {.left = tuple_item(lw, tuples.left, index)};
    items.right = tuple_item(lw, tuples.right, index);
    if (is_fixed_tuple(items.left.type))
        find_first_difference(lw, difference, items, 0);
    else
        add_assign(lw, difference, ir_binary(lw->arena, items.left.expr, "-", items.right.expr));
    if (index + 1 == tuples.left.type.count)
        return;
    Branch branch = branch_begin(lw, compare_ints(lw, difference, "==", ir_number(lw->arena, 0)));
    find_first_difference(lw, difference, tuples, index + 1);
    branch_end(lw, &branch);
}

static Value compare_from(Lowerer *lw, CompareOp op, Pair tuples, int index)
{
    Choice choice = {0};
    add_arms(lw, &choice, op, (Position){tuples, index, NULL});
    return choice_end(lw, &choice);
}

static bool leads_with_number(Lowerer *lw, Type tuple)
{
    return type_within(place_type(lw->program, tuple.items[0]), KINDS_NUMBER) &&
           type_form(place_type(lw->program, tuple.items[0])) == FORM_NUMBER;
}

// The first items mostly differ, and floats by more than GML's epsilon. Where they do not, the
// whole comparison gives a number to stand for their difference.
static Value compare_by_lead(Lowerer *lw, CompareOp op, Pair tuples)
{
    Arena *arena = lw->arena;
    Pair leads = {.left = tuple_item(lw, tuples.left, 0)};
    leads.right = tuple_item(lw, tuples.right, 0);
    bool are_ints = !((leads.left.type.kinds | leads.right.type.kinds) & KIND_FLOAT);
    bool is_rising = op == CMP_LT || op == CMP_LT_E;
    IrExpr *zero = ir_number(arena, 0);
    IrExpr *gap = new_temporary(lw);
    add_assign(lw, gap,
               ir_binary(arena, (is_rising ? leads.left : leads.right).expr, "-",
                         (is_rising ? leads.right : leads.left).expr));
    IrExpr *size = ir_template(arena, "abs($0)", EFFECT_NONE, EXPRS(gap));
    Branch tie = branch_begin(lw, are_ints ? compare_ints(lw, gap, "==", zero)
                                           : ir_not(arena, ir_binary(arena, zero, "<", size)));
    Branch holds = branch_begin(lw, compare_from(lw, op, tuples, are_ints).expr);
    add_assign(lw, gap, ir_number(arena, -1));
    branch_else(lw, &holds);
    add_assign(lw, gap, ir_number(arena, 1));
    branch_end(lw, &holds);
    branch_end(lw, &tie);
    return held_value(lw, ir_binary(arena, gap, "<", zero), TYPE_BOOL);
}

bool try_tuple_comparison(Lowerer *lw, CompareOp op, Value left, Value right, Value *result)
{
    if (!have_one_shape(left.type, right.type) ||
        count_items(lw, left.type, right.type, 0) > MOST_COMPARED_ITEMS)
        return false;
    if (op > CMP_NOT_EQ && hold_only_ints(lw, left.type, right.type)) {
        Value difference = {new_temporary(lw), TYPE_INT};
        find_first_difference(lw, difference.expr, (Pair){left, right}, 0);
        *result = (Value){compare_numbers(lw, op, difference, int_value(lw, 0)), TYPE_BOOL};
        return true;
    }
    Pair tuples = {left, right};
    bool has_lead = op > CMP_NOT_EQ && left.type.count > 1 && leads_with_number(lw, left.type) &&
                    leads_with_number(lw, right.type);
    *result = has_lead ? compare_by_lead(lw, op, tuples) : compare_from(lw, op, tuples, 0);
    return true;
}
