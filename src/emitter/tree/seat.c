#include "emitter/tree/seat.h"

#include "emitter/tree/conditions.h"

#include <math.h>

// The most that an argument may do without the template's own work getting in its way.
static Impact most_in_template(const Expr *parent, const TemplateArgument *argument)
{
    const Template *template = parent->template;
    if (template->is_conditional)
        return parent->own <= IMPACT_READS ? IMPACT_READS : IMPACT_NONE;
    if (!argument->runs_first)
        return seat_beside(parent->own);
    return parent->own == IMPACT_NONE || !template->access_count ? IMPACT_WRITES : IMPACT_FAILS;
}

static Seat seat_in_template(const Expr *parent, int index, bool is_target)
{
    const Template *template = parent->template;
    const TemplateArgument *argument = template_argument(template, index);
    Seat seat = {
        .most = most_in_template(parent, argument),
        .is_divisor = argument->is_divisor,
        .is_modulus = argument->is_modulus,
        .is_parsed = argument->is_parsed,
        .bars_self = argument->is_in_braces,
    };
    bool is_repeated = argument->uses > 1 || template->repeats;
    if (argument->is_callee || (argument->is_base && is_repeated))
        seat.shape = SHAPE_LOCAL;
    else if (is_repeated)
        seat.shape = SHAPE_ATOM;
    else if (argument->is_base)
        seat.shape = is_target || argument->is_written ? SHAPE_WRITTEN_BASE : SHAPE_BASE;
    return seat;
}

Seat seat_of_argument(const Expr *parent, int index, bool is_target)
{
    Seat seat = {.most = IMPACT_WRITES};
    switch (parent->kind) {
    case EXPR_TEMPLATE:
        return seat_in_template(parent, index, is_target);
    case EXPR_FIELD:
    case EXPR_HANDLE:
        seat.shape = is_target ? SHAPE_WRITTEN_BASE : SHAPE_BASE;
        break;
    case EXPR_BINARY:
        if (index == 1 && parent->level <= LEVEL_AND)
            seat.most = IMPACT_READS;
        seat.is_divisor = index == 1 && parent->level == LEVEL_PRODUCT && parent->op[0] != '*';
        seat.is_modulus = seat.is_divisor && parent->op[0] != '/';
        break;
    case EXPR_GUARD:
    case EXPR_CHOICE:
        if (index > 0)
            seat.most = IMPACT_READS;
        break;
    default:
        break;
    }
    return seat;
}

// What finding the place to store in may do, before the store itself.
static Impact target_impact(const Expr *target)
{
    Impact impact = IMPACT_NONE;
    if (target->kind == EXPR_TEMPLATE &&
        target->template->access_count + target->template->call_count > 1)
        impact = IMPACT_READS;
    for (int i = 0; i < target->count; i++)
        impact = impact_max(impact, target->args[i]->impact);
    return impact;
}

Seat seat_of_value(const Stmt *stmt, bool is_in_try)
{
    Seat seat = {.most = IMPACT_WRITES};
    const Local *local = stmt_assigned_local(stmt);
    if (local) {
        seat.takes_checked = !is_in_try || (local->is_foldable && local->definitions == 1);
        seat.takes_guard = true;
    } else if (stmt->kind == STMT_ASSIGN) {
        seat.most = seat_beside(target_impact(stmt->target));
    } else if (stmt->kind == STMT_YIELD) {
        seat.most = IMPACT_READS;
    } else {
        seat.takes_checked = stmt->kind == STMT_RETURN && !is_in_try;
        seat.takes_guard = stmt->kind == STMT_IF;
    }
    return seat;
}

static bool may_be_constant_zero(const Expr *expr)
{
    if (!expr->is_constant)
        return false;
    if (expr->kind == EXPR_NUMBER || expr->kind == EXPR_BOOL)
        return expr->number == 0;
    if (expr->kind == EXPR_TEMPLATE)
        return !text_equal(expr->template->shape, "pi");
    if (expr->kind == EXPR_BINARY && text_equal(expr->op, "*"))
        return may_be_constant_zero(expr->args[0]) || may_be_constant_zero(expr->args[1]);
    return true;
}

// A chain of accessors with no call in it.
static bool is_path(const Expr *expr)
{
    if (expr->kind == EXPR_TEMPLATE &&
        (!expr->template->is_chainable || expr->template->call_count))
        return false;
    if (expr->kind == EXPR_FIELD || expr->kind == EXPR_TEMPLATE)
        return !expr->count || is_path(expr->args[0]);
    return expr->kind == EXPR_LOCAL || expr->kind == EXPR_GLOBAL;
}

// GameMaker has had many bugs with an accessor after a call, a literal or a parenthesis.
static bool is_base(const Unit *unit, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_LOCAL:
    case EXPR_GLOBAL:
        return true;
    case EXPR_FIELD:
        return !unit->is_classic;
    case EXPR_TEMPLATE:
        return !expr->is_constant &&
               (unit->is_classic ? expr->template->is_name
                                 : expr->template->is_chainable && !expr->template->is_call);
    default:
        return false;
    }
}

static bool has_shape(const Unit *unit, Shape shape, const Expr *expr)
{
    switch (shape) {
    case SHAPE_ANY:
        return true;
    case SHAPE_ATOM:
        return expr_is_atom(expr);
    case SHAPE_BASE:
        return is_base(unit, expr);
    case SHAPE_WRITTEN_BASE:
        if (!unit->is_classic)
            return is_base(unit, expr) && is_path(expr) && expr->impact <= IMPACT_READS;
        break;
    case SHAPE_LOCAL:
        break;
    }
    return expr->kind == EXPR_LOCAL;
}

bool seat_admits(const Unit *unit, Seat seat, const Expr *expr)
{
    if (expr->impact > seat.most || !has_shape(unit, seat.shape, expr))
        return false;
    if (seat.may_be_skipped && expr->may_stop)
        return false;
    if (seat.is_divisor && may_be_constant_zero(expr))
        return false;
    if (seat.is_parsed && expr->is_constant && expr->kind != EXPR_NUMBER && expr->kind != EXPR_BOOL)
        return false;
    if (seat.is_modulus && expr->kind == EXPR_NUMBER && fabs(expr->number) < 1)
        return false;
    if (unit->is_classic && !seat.takes_guard && condition_has_guard(expr))
        return false;
    return !(expr->is_checked && !seat.takes_checked) && !(expr->names_self && seat.bars_self);
}
