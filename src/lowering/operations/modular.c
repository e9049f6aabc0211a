// Random generators and hashes rest on products that outgrow 2^53 and are then cut back:
//
//     (seed * a + c) % m     becomes     add_mod(mul_mod(seed, a, m), c, m)
//
// That is needed only once a part of the sum is no longer exact, so the plain sum is tried first.
// Under a mask the modulus is a power of two. If the operands are not known to be ints, a test at
// run time chooses between this and the ordinary operators.
#include "base/exact_ints.h"
#include "lowering/constructs.h"

#include <math.h>

#define WIDEST_MODULUS INT_LIMIT

// Longer expressions are no hash, and would be searched again at every level.
enum { DEEPEST_TERM = 12 };

// Times 32 bits, a factor up to this is still exact.
enum { LARGEST_WHOLE_FACTOR = 1 << 21, HALF_WORD = 1 << 16 };

enum { COORDINATE_LIMIT = 1 << 20, FEWEST_FORMULA_STEPS = 5 };

typedef struct Term Term;
struct Term {
    BinaryOp op;
    Term *left; // NULL in a leaf
    Term *right;
    Value value;
    const char *name; // of a leaf that is a variable, or NULL
};

static bool passes_residues(BinaryOp op, bool is_mask)
{
    return op == OP_ADD || op == OP_SUB || op == OP_MULT || op == OP_LSHIFT || op == OP_POW ||
           (is_mask && op >= OP_BIT_AND);
}

static bool may_outgrow(const Expr *expr, bool is_mask, int depth)
{
    if (expr->kind != EXPR_BINARY || depth > DEEPEST_TERM ||
        !passes_residues(expr->binary.op, is_mask))
        return false;
    BinaryOp op = expr->binary.op;
    if (op == OP_MULT || op == OP_LSHIFT || op == OP_POW)
        return true;
    return may_outgrow(expr->binary.left, is_mask, depth + 1) ||
           may_outgrow(expr->binary.right, is_mask, depth + 1);
}

static Term *lower_term(Lowerer *lw, Expr *expr, bool is_mask, bool is_leaf)
{
    Term *term = ARENA_NEW(lw->arena, Term);
    if (is_leaf || !may_outgrow(expr, is_mask, 0)) {
        term->value = lower_expr(lw, expr);
        term->name = expr->kind == EXPR_NAME ? expr->name : NULL;
        return term;
    }
    term->op = expr->binary.op;
    term->left = lower_term(lw, expr->binary.left, is_mask, false);
    term->right =
        lower_term(lw, expr->binary.right, is_mask, term->op == OP_LSHIFT || term->op == OP_POW);
    return term;
}

static IrExpr *test_is_int(Lowerer *lw, Value value)
{
    if (type_kinds(value.type) == KIND_INT || !(value.type.kinds & (KIND_INT | KIND_ANY)))
        return ir_bool(lw->arena, type_kinds(value.type) == KIND_INT);
    return call_raw(lw, "is_int", EXPRS(tag(lw, value)));
}

static IrExpr *test_all_ints(Lowerer *lw, const Term *term)
{
    if (!term->left)
        return test_is_int(lw, term->value);
    IrExpr *left = test_all_ints(lw, term->left);
    return hold(lw, ir_and(lw->arena, left, test_all_ints(lw, term->right)));
}

static IrExpr *test_not_negative(Lowerer *lw, Value value)
{
    return compare_numbers(lw, CMP_GT_E, (Value){value.expr, TYPE_INT}, int_value(lw, 0));
}

// Call only where all leaves are ints.
static IrExpr *test_exponents(Lowerer *lw, const Term *term)
{
    if (!term->left)
        return ir_bool(lw->arena, true);
    IrExpr *left = test_exponents(lw, term->left);
    bool is_exponent = term->op == OP_LSHIFT || term->op == OP_POW;
    IrExpr *right =
        is_exponent ? test_not_negative(lw, term->right->value) : test_exponents(lw, term->right);
    return hold(lw, ir_and(lw->arena, left, right));
}

// Beside a residue of 53 bits, a negative leaf could give -2^53, which is too large.
static Value bit_operand(Lowerer *lw, const Term *term, IrExpr *value, IrExpr *modulus)
{
    bool is_widest = modulus->kind == IR_NUMBER && modulus->number == WIDEST_MODULUS;
    if (!term->left && is_widest && !(value->kind == IR_NUMBER && value->number >= 0))
        value = call_raw(lw, "add_mod", EXPRS(value, ir_number(lw->arena, 0), modulus));
    return (Value){value, TYPE_INT};
}

static IrExpr *residue(Lowerer *lw, const Term *term, IrExpr *modulus)
{
    if (!term->left)
        return term->value.expr;
    IrExpr *left = residue(lw, term->left, modulus);
    IrExpr *right = residue(lw, term->right, modulus);
    switch (term->op) {
    case OP_SUB:
        right = apply_unary(lw, OP_USUB, (Value){right, TYPE_INT}).expr;
        return call_raw(lw, "add_mod", EXPRS(left, right, modulus));
    case OP_ADD:
        return call_raw(lw, "add_mod", EXPRS(left, right, modulus));
    case OP_LSHIFT:
        right = right->kind == IR_NUMBER && right->number < EXACT_BITS
                    ? ir_number(lw->arena, ldexp(1, (int)right->number))
                    : call_raw(lw, "pow_mod", EXPRS(ir_number(lw->arena, 2), right, modulus));
        return call_raw(lw, "mul_mod", EXPRS(left, right, modulus));
    case OP_MULT:
        return call_raw(lw, "mul_mod", EXPRS(left, right, modulus));
    case OP_POW:
        return call_raw(lw, "pow_mod", EXPRS(left, right, modulus));
    default:
        return apply_binary(lw, term->op, bit_operand(lw, term->left, left, modulus),
                            bit_operand(lw, term->right, right, modulus), false)
            .expr;
    }
}

// `are_ints` where a test has shown that of all its leaves.
static Value evaluate(Lowerer *lw, const Term *term, bool are_ints)
{
    if (!term->left)
        return are_ints ? (Value){term->value.expr, TYPE_INT} : term->value;
    Value left = evaluate(lw, term->left, are_ints);
    return apply_binary(lw, term->op, left, evaluate(lw, term->right, are_ints), false);
}

static Value exact_result(Lowerer *lw, const Term *term, Value limit, bool is_mask)
{
    limit.type = TYPE_INT;
    if (!is_mask)
        return (Value){residue(lw, term, limit.expr), TYPE_INT};
    double modulus = is_low_bits(limit) ? limit.expr->number + 1 : WIDEST_MODULUS;
    Value result = {residue(lw, term, ir_number(lw->arena, modulus)), TYPE_INT};
    if (is_low_bits(limit) && term->op < OP_BIT_AND)
        return result;
    return apply_binary(lw, OP_BIT_AND, result, limit, false);
}

static bool is_polynomial(const Term *term)
{
    if (!term->left)
        return true;
    const IrExpr *count = term->right->value.expr;
    if (term->op == OP_LSHIFT)
        return (count->kind != IR_NUMBER || count->number < EXACT_BITS) &&
               is_polynomial(term->left);
    if (term->op == OP_POW)
        return count->kind == IR_NUMBER && count->number <= 2 && is_polynomial(term->left);
    return term->op < OP_BIT_AND && is_polynomial(term->left) && is_polynomial(term->right);
}

// A value with the same residue as a term, computed by plain operators.
typedef struct {
    double modulus;   // 0 if it is not a constant
    IrExpr *is_exact; // false if a step may have been rounded
    IrExpr *latest;   // a step that is yet to be tested, or NULL
} PlainSum;

static void check_latest(Lowerer *lw, PlainSum *sum)
{
    if (sum->latest)
        sum->is_exact = hold(
            lw, ir_and(lw->arena, sum->is_exact, call_raw(lw, "is_exact_int", EXPRS(sum->latest))));
    sum->latest = NULL;
}

static Value plain_step(Lowerer *lw, PlainSum *sum, BinaryOp op, Value left, Value right)
{
    // If `x + c` passes the test, so would `x`.
    bool adds_constant = op == OP_ADD && left.expr == sum->latest &&
                         right.expr->kind == IR_NUMBER && right.expr->number >= 0 &&
                         right.expr->number < WIDEST_MODULUS / 2;
    if (!adds_constant)
        check_latest(lw, sum);
    Value value = apply_binary(lw, op, left, right, false);
    sum->latest = value.expr->kind == IR_NUMBER ? NULL : value.expr;
    return value;
}

static bool is_large_factor(Value value)
{
    return value.expr->kind == IR_NUMBER && value.expr->number > LARGEST_WHOLE_FACTOR;
}

// The factor of a 32-bit generator is applied in two halves.
static Value plain_product(Lowerer *lw, PlainSum *sum, Value value, Value factor)
{
    if (!is_large_factor(factor) || value.expr->kind == IR_NUMBER || sum->modulus < 1)
        return plain_step(lw, sum, OP_MULT, value, factor);
    double low_half = fmod(factor.expr->number, HALF_WORD);
    Value high = plain_step(lw, sum, OP_MULT, value,
                            int_value(lw, (factor.expr->number - low_half) / HALF_WORD));
    high.expr =
        hold(lw, ir_binary(lw->arena, high.expr, "mod", ir_number(lw->arena, sum->modulus)));
    high = plain_step(lw, sum, OP_MULT, high, int_value(lw, HALF_WORD));
    Value low = plain_step(lw, sum, OP_MULT, value, int_value(lw, low_half));
    return plain_step(lw, sum, OP_ADD, high, low);
}

static Value plain_value(Lowerer *lw, PlainSum *sum, const Term *term)
{
    if (!term->left)
        return (Value){term->value.expr, TYPE_INT};
    Value left = plain_value(lw, sum, term->left);
    Value right = plain_value(lw, sum, term->right);
    // A longer shift is not exact either, unless it is of 0; and this one cannot overflow.
    if (term->op == OP_LSHIFT && right.expr->kind != IR_NUMBER)
        right = pure_value(lw, "min($0, $1)", EXPRS(right.expr, ir_number(lw->arena, EXACT_BITS)),
                           TYPE_INT);
    if (term->op != OP_MULT)
        return plain_step(lw, sum, term->op, left, right);
    return is_large_factor(left) ? plain_product(lw, sum, right, left)
                                 : plain_product(lw, sum, left, right);
}

static Value result_step_by_step(Lowerer *lw, const Term *term, Value limit, bool is_mask)
{
    PlainSum sum = {.is_exact = ir_bool(lw->arena, true)};
    if (limit.expr->kind == IR_NUMBER && (!is_mask || is_low_bits(limit)))
        sum.modulus = limit.expr->number + is_mask;
    Value plain = plain_value(lw, &sum, term);
    check_latest(lw, &sum);
    Choice choice = {0};
    Branch branch = branch_begin(lw, sum.is_exact);
    choice_add(lw, &choice,
               apply_binary(lw, is_mask ? OP_BIT_AND : OP_MOD, plain, (Value){limit.expr, TYPE_INT},
                            false));
    branch_else(lw, &branch);
    choice_add(lw, &choice, exact_result(lw, term, limit, is_mask));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

// A formula of a few coordinates, as for noise. They may be negative, and one test of each is
// cheaper than one of every step.
typedef struct {
    VEC(const Term *) variables;
    int steps;
    bool has_square;
} Formula;

// The most that it can come to if every variable is a COORDINATE_LIMIT at most.
static double measure_formula(Lowerer *lw, const Term *term, Formula *formula)
{
    if (!term->left) {
        if (term->value.expr->kind == IR_NUMBER)
            return fmax(1, fabs(term->value.expr->number));
        bool is_new = true;
        VEC_EACH (i, formula->variables)
            is_new &= !text_equal(formula->variables.items[i]->name, term->name);
        if (is_new)
            VEC_PUSH(lw->arena, formula->variables, term);
        return term->name ? COORDINATE_LIMIT : INFINITY;
    }
    formula->steps++;
    double left = measure_formula(lw, term->left, formula);
    double right = measure_formula(lw, term->right, formula);
    bool is_square = term->op == OP_POW && right == 2;
    formula->has_square |=
        is_square || (term->op == OP_MULT && text_equal(term->left->name, term->right->name));
    if (term->op == OP_MULT || is_square)
        return left * (is_square ? left : right);
    return term->op == OP_ADD || term->op == OP_SUB ? left + right : INFINITY;
}

// NULL if it is no such formula.
static IrExpr *test_coordinates(Lowerer *lw, const Term *term)
{
    Formula formula = {0};
    if (measure_formula(lw, term, &formula) >= INT_LIMIT || !formula.has_square ||
        formula.steps < FEWEST_FORMULA_STEPS)
        return NULL;
    IrExpr *are_small = ir_bool(lw->arena, true);
    VEC_EACH (i, formula.variables) {
        Value value = {formula.variables.items[i]->value.expr, TYPE_INT};
        Value moved = apply_binary(lw, OP_ADD, value, int_value(lw, COORDINATE_LIMIT), false);
        IrExpr *is_small = call_raw(lw, "is_plain_index",
                                    EXPRS(moved.expr, ir_number(lw->arena, 2 * COORDINATE_LIMIT)));
        are_small = hold(lw, ir_and(lw->arena, are_small, is_small));
    }
    return are_small;
}

static Value result_of_ints(Lowerer *lw, const Term *term, Value limit, bool is_mask)
{
    if (!lw->is_dead && term->left && term->op >= OP_BIT_AND && is_low_bits(limit)) {
        Value left = result_of_ints(lw, term->left, limit, true);
        return apply_binary(lw, term->op, left, result_of_ints(lw, term->right, limit, true),
                            false);
    }
    if (lw->is_dead || !is_polynomial(term))
        return exact_result(lw, term, limit, is_mask);
    IrExpr *are_small = is_mask ? NULL : test_coordinates(lw, term);
    if (!are_small)
        return result_step_by_step(lw, term, limit, is_mask);
    Choice choice = {0};
    Branch branch = branch_begin(lw, are_small);
    Value plain = evaluate(lw, term, true);
    choice_add(lw, &choice, apply_binary(lw, OP_MOD, plain, (Value){limit.expr, TYPE_INT}, false));
    branch_else(lw, &branch);
    choice_add(lw, &choice, result_step_by_step(lw, term, limit, false));
    branch_end(lw, &branch);
    return choice_end(lw, &choice);
}

bool lower_modular(Lowerer *lw, Expr *expr, Value *result)
{
    bool is_mask = expr->binary.op == OP_BIT_AND;
    if (!is_mask && expr->binary.op != OP_MOD)
        return false;
    bool is_swapped = !may_outgrow(expr->binary.left, is_mask, 0);
    if (is_swapped && !(is_mask && may_outgrow(expr->binary.right, true, 0)))
        return false;
    Term *left = lower_term(lw, expr->binary.left, is_mask, is_swapped);
    Term *right = lower_term(lw, expr->binary.right, is_mask, !is_swapped);
    Term whole = {expr->binary.op, left, right, .value = {0}};
    const Term *term = is_swapped ? right : left;
    Value limit = is_swapped ? left->value : right->value;

    if (lw->is_dead) {
        *result = unreachable(lw);
        return true;
    }
    IrExpr *are_ints = test_all_ints(lw, &whole);
    Choice applies = {0};
    Branch branch = branch_begin(lw, are_ints);
    IrExpr *are_natural = test_exponents(lw, term);
    if (is_mask)
        are_natural = hold(lw, ir_and(lw->arena, are_natural, test_not_negative(lw, limit)));
    choice_add(lw, &applies, (Value){are_natural, TYPE_BOOL});
    branch_else(lw, &branch);
    choice_add(lw, &applies, bool_value(lw, false));
    branch_end(lw, &branch);

    Choice choice = {.keeps_kinds = true};
    branch = branch_begin(lw, choice_end(lw, &applies).expr);
    if (branch.stmt)
        branch.stmt->is_ours = true;
    choice_add(lw, &choice, result_of_ints(lw, term, limit, is_mask));
    branch_else(lw, &branch);
    choice_add(lw, &choice, evaluate(lw, &whole, false));
    branch_end(lw, &branch);
    *result = choice_end(lw, &choice);
    return true;
}
