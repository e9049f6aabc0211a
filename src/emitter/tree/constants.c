// What can be computed now, which is much once a helper has been inlined with constant arguments.
#include "emitter/tree/constants.h"

#include "base/exact_ints.h"
#include "emitter/tree/conditions.h"

#include <math.h>
#include <string.h>

// Sums and products of these are exact, and no epsilon can confuse two of them.
static const double LARGEST_FOLDED = INT_LIMIT - 1;

// The runtime's class ids.
enum { ID_NONE = 0, ID_INT = 2, ID_FLOAT = 3, ID_STR = 4, ID_POINTER = 13, ID_UNKNOWN = -1 };

static bool is_small_integer(const Expr *expr)
{
    return expr->kind == EXPR_NUMBER && fabs(expr->number) <= LARGEST_FOLDED &&
           expr->number == floor(expr->number);
}

static bool is_constant(const Expr *expr, double number)
{
    return expr->kind == EXPR_NUMBER && expr->number == number;
}

static Expr *fold_integers(Unit *unit, Expr *expr)
{
    double left = expr->args[0]->number;
    double right = expr->args[1]->number;
    const char *op = expr->op;
    if (expr->level == LEVEL_COMPARISON) {
        bool holds = left == right ? strchr(op, '=') && op[0] != '!'
                                   : op[0] == '!' || op[0] == (left < right ? '<' : '>');
        return expr_bool(unit, holds);
    }
    if (text_equal(op, "mod") && left >= 0 && right > 0)
        return expr_number(unit, fmod(left, right));
    if (expr->level != LEVEL_SUM && op[0] != '*')
        return expr;
    double result = op[0] == '*' ? left * right : op[0] == '+' ? left + right : left - right;
    return fabs(result) <= LARGEST_FOLDED ? expr_number(unit, result) : expr;
}

// The right side is a string.
static Expr *fold_strings(Unit *unit, Expr *expr)
{
    Expr *left = expr->args[0];
    Str right = *expr->args[1]->text;
    if (left->kind == EXPR_STRING && expr->op[1] == '=' && strchr("=!", expr->op[0]))
        return expr_bool(unit, str_equal(*left->text, right) == (expr->op[0] == '='));
    bool is_sum = left->kind == EXPR_BINARY && left->op[0] == '+';
    const Expr *before = is_sum ? left->args[1] : left;
    if (expr->op[0] != '+' || before->kind != EXPR_STRING ||
        before->width + expr->args[1]->width > WIDEST_NESTED)
        return expr;
    Buffer text = {.arena = unit->arena};
    buffer_add_bytes(&text, before->text->bytes, before->text->length);
    buffer_add_bytes(&text, right.bytes, right.length);
    Expr *joined = expr_string(unit, buffer_str(&text));
    return is_sum ? expr_binary(unit, "+", left->args[0], joined) : joined;
}

static Expr *fold_logical(Unit *unit, Expr *expr)
{
    for (int side = 0; side < 2; side++) {
        Expr *constant = expr->args[side];
        if (constant->kind != EXPR_BOOL)
            continue;
        if ((constant->number != 0) == (expr->level == LEVEL_AND))
            return expr->args[!side];
        if (side == 0 || expr_is_idle(expr->args[0])) {
            unit->has_litter = true;
            return constant;
        }
    }
    // More may be known by now of the locals on the right.
    if (unit->is_classic && expr->kind == EXPR_GUARD)
        return condition_join(unit, expr->level == LEVEL_AND, expr->args[0], expr->args[1]);
    return expr;
}

static Expr *fold_binary(Unit *unit, Expr *expr)
{
    Expr *left = expr->args[0];
    Expr *right = expr->args[1];
    if (condition_is_logical(expr))
        return fold_logical(unit, expr);
    if (is_small_integer(left) && is_small_integer(right))
        return fold_integers(unit, expr);
    if (right->kind == EXPR_STRING)
        return fold_strings(unit, expr);
    if (is_constant(right, 1) && (expr->op[0] == '*' || expr->op[0] == '/'))
        return left;
    if (is_constant(left, 1) && expr->op[0] == '*')
        return right;
    if (is_constant(right, 0) && !signbit(right->number) && expr->op[0] == '-')
        return left;
    if (expr->level == LEVEL_SUM && right->kind == EXPR_NUMBER && right->number < 0)
        return expr_binary(unit, expr->op[0] == '+' ? "-" : "+", left,
                           expr_number(unit, -right->number));
    return expr;
}

static int class_id_of(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_UNDEFINED:
        return ID_NONE;
    case EXPR_NUMBER:
        return isfinite(expr->number) && expr->number == floor(expr->number) ? ID_INT : ID_FLOAT;
    case EXPR_STRING:
        return ID_STR;
    case EXPR_TEMPLATE:
        return text_equal(expr->template->shape, "pointer_null") ? ID_POINTER : ID_UNKNOWN;
    default:
        return ID_UNKNOWN;
    }
}

static Expr *fold_test(Unit *unit, Expr *call, int id)
{
    static const struct {
        const char *start;
        unsigned ids;
    } tests[] = {
        {"is_undefined(", 1U << ID_NONE},
        {"is_real(", 1U << ID_INT | 1U << ID_FLOAT},
        {"is_string(", 1U << ID_STR},
        {"is_ptr(", 1U << ID_POINTER},
        {"_py_is_int(", 1U << ID_INT},
        {"is_array(", 0},
        {"is_struct(", 0},
    };
    for (int i = 0; i < COUNT_OF(tests); i++) {
        if (expr_is_call_to(call, tests[i].start))
            return expr_bool(unit, tests[i].ids >> id & 1);
    }
    return expr_is_call_to(call, "_py_type_id(") ? expr_number(unit, id) : call;
}

// A call of one of GML's functions, or of the kernel's, with just that one argument.
static Expr *fold_call(Unit *unit, Expr *call)
{
    Expr *argument = call->args[0];
    if (expr_is_call_to(argument, "_py_box_float(") && expr_is_call_to(call, "_py_unbox_number("))
        return argument->args[0];
    int id = class_id_of(argument);
    if (id == ID_UNKNOWN)
        return call;
    if (argument->kind == EXPR_NUMBER && expr_is_call_to(call, "abs("))
        return expr_number(unit, fabs(argument->number));
    if (id == ID_INT && (expr_is_call_to(call, "floor(") || expr_is_call_to(call, "ceil(")))
        return argument;
    if (id == ID_STR && expr_is_call_to(call, "string_length("))
        return expr_number(unit, utf8_length(*argument->text));
    if ((argument->kind == EXPR_NUMBER && expr_is_call_to(call, "_py_unbox_number(")) ||
        (id == ID_FLOAT && isfinite(argument->number) && expr_is_call_to(call, "_py_box_float(")))
        return argument;
    return fold_test(unit, call, id);
}

static Expr *fold_extreme(Expr *call)
{
    Expr **args = call->args;
    if (!is_small_integer(args[0]) || !is_small_integer(args[1]))
        return call;
    bool is_min = text_equal(call->template->shape, "min(\xFF, \xFF)");
    if (!is_min && !text_equal(call->template->shape, "max(\xFF, \xFF)"))
        return call;
    return args[is_min == (args[1]->number < args[0]->number)];
}

// A tuple that is still being filled is read with an effect, and keeps its template.
static bool is_near_item(const Expr *expr)
{
    enum { MOST_IN_FIRST_ROW = 30000 };
    return expr_native(expr) == NATIVE_FAR_ITEM && expr->own == IMPACT_NONE &&
           expr->args[1]->kind == EXPR_NUMBER && expr->args[1]->number < MOST_IN_FIRST_ROW;
}

Expr *constants_fold(Unit *unit, Expr *expr)
{
    Expr *first = expr->args[0];
    switch (expr->kind) {
    case EXPR_NOT:
        return condition_negates_cleanly(first) ? condition_negate(unit, first) : expr;
    case EXPR_NEGATIVE:
        return first->kind == EXPR_NUMBER ? expr_number(unit, -first->number) : expr;
    case EXPR_BINARY:
    case EXPR_GUARD:
        return fold_binary(unit, expr);
    case EXPR_CHOICE:
        unit->has_litter |= first->kind == EXPR_BOOL;
        return first->kind == EXPR_BOOL ? expr->args[first->number != 0 ? 1 : 2] : expr;
    case EXPR_TEMPLATE:
        if (is_near_item(expr))
            expr->template = program_template(unit->emitter, CLASSIC_ITEM);
        if (expr->count == 2)
            return fold_extreme(expr);
        return expr->count == 1 && expr->template->is_call_of_one ? fold_call(unit, expr) : expr;
    default:
        return expr;
    }
}
