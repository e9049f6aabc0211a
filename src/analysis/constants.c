#include "analysis/constants.h"

#include "analysis/symbols.h"
#include "analysis/syntax.h"
#include "base/exact_ints.h"

#include <math.h>

enum { LONGEST_SHIFT = 100 };

static bool apply_to_ints(BinaryOp op, double a, double b, double *result)
{
    if (fabs(a) > INT_LIMIT || fabs(b) > INT_LIMIT)
        return false;
    int64_t left = (int64_t)a;
    int64_t right = (int64_t)b;
    int shift = right < LONGEST_SHIFT && right >= 0 ? (int)right : LONGEST_SHIFT;
    if (op >= OP_BIT_AND && fabs(a) < INT_LIMIT && fabs(b) < INT_LIMIT)
        *result = (double)(op == OP_BIT_AND  ? left & right
                           : op == OP_BIT_OR ? left | right
                                             : left ^ right);
    else if ((op == OP_LSHIFT || op == OP_RSHIFT) && b >= 0)
        *result = floor(ldexp(a, op == OP_LSHIFT ? shift : -shift));
    else if (op == OP_POW && b >= 0)
        *result = pow(a, b);
    else if ((op == OP_FLOOR_DIV || op == OP_MOD) && a >= 0 && b > 0)
        *result = (double)(op == OP_MOD ? left % right : left / right);
    else
        return false;
    return true;
}

bool constants_apply(BinaryOp op, double a, double b, bool are_ints, double *result)
{
    if (op == OP_ADD || op == OP_SUB || op == OP_MULT)
        *result = op == OP_ADD ? a + b : op == OP_SUB ? a - b : a * b;
    else if (op == OP_DIV && b != 0)
        *result = a / b;
    else if (!are_ints || !apply_to_ints(op, a, b, result))
        return false;
    return are_ints ? fabs(*result) <= INT_LIMIT : isfinite(*result);
}

typedef struct {
    double value;
    bool is_int;
} Number;

static bool evaluate(Program *program, const Scope *scope, const Expr *expr, Number *result)
{
    Number left;
    Number right;
    if (expr->kind == EXPR_INT || expr->kind == EXPR_FLOAT) {
        *result = (Number){expr->number.value, expr->kind == EXPR_INT};
    } else if (expr->kind == EXPR_BINARY) {
        if (!evaluate(program, scope, expr->binary.left, &left) ||
            !evaluate(program, scope, expr->binary.right, &right) ||
            !constants_apply(expr->binary.op, left.value, right.value, left.is_int && right.is_int,
                             &result->value))
            return false;
        result->is_int = left.is_int && right.is_int && expr->binary.op != OP_DIV;
    } else if (expr->kind == EXPR_UNARY && expr->unary.op == OP_USUB) {
        if (!evaluate(program, scope, expr->unary.operand, result))
            return false;
        result->value = -result->value;
    } else {
        const Symbol *named = symbol_of_expr(program, scope, expr);
        return named && named->meaning == MEANING_CONSTANT &&
               evaluate(program, named->scope, named->constant, result);
    }
    // An int has one zero.
    result->value += result->is_int ? 0.0 : -0.0;
    return true;
}

Expr *constants_evaluate(Program *program, const Scope *scope, Expr *expr)
{
    Number number;
    if (expr_is_literal(expr))
        return expr;
    if (scope->module->kind != MODULE_USER || !evaluate(program, scope, expr, &number))
        return NULL;
    Expr *literal = expr_create(program->arena, number.is_int ? EXPR_INT : EXPR_FLOAT, expr->span);
    literal->number.value = number.value;
    return literal;
}
