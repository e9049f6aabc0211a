// Using a destroyed instance raises ReferenceError. One test serves a run of statements that cannot
// destroy anything, as in `bat.x += bat.pace`.
#include "lowering/engine/game.h"

enum { FURTHEST_LOOK_BACK = 60 };

static bool may_destroy(const IrExpr *expr)
{
    bool may = expr && (expr->kind == IR_CALL ||
                        (expr->kind == IR_TEMPLATE && expr->effect >= EFFECT_WRITES));
    for (int i = 0; expr && i < expr->count; i++)
        may |= may_destroy(expr->args[i]);
    return may;
}

static bool is_variable(const IrExpr *expr, const IrVariable *variable)
{
    return expr && expr->kind == IR_VARIABLE && expr->variable == variable;
}

// The variable of which this one is a copy made before `end`, or else itself.
static const IrVariable *origin_of(const IrBlock *block, int end, const IrVariable *variable)
{
    for (int i = end; i-- > 0 && end - i < FURTHEST_LOOK_BACK && !variable->name;) {
        const IrStmt *stmt = block->items[i];
        if (stmt->kind != IR_ASSIGN)
            continue;
        if (is_variable(stmt->target, variable))
            return stmt->value->kind == IR_VARIABLE ? stmt->value->variable : variable;
    }
    return variable;
}

static bool is_reassigned(const IrBlock *block, const IrVariable *origin, const IrVariable *copy)
{
    for (int i = block->count; i-- > 0 && copy != origin;) {
        const IrStmt *stmt = block->items[i];
        if (is_variable(stmt->target, copy))
            return false;
        if (stmt->body.count || stmt->otherwise.count || is_variable(stmt->target, origin))
            return true;
    }
    return false;
}

// The id that the latest test of this reference gave, if it still holds.
static IrExpr *tested_id(const IrBlock *block, const IrFunction *test, const IrVariable *reference)
{
    const IrVariable *origin = origin_of(block, block->count, reference);
    bool is_stale = is_reassigned(block, origin, reference);
    for (int i = block->count; i-- > 0 && block->count - i < FURTHEST_LOOK_BACK;) {
        const IrStmt *stmt = block->items[i];
        if (stmt->kind != IR_ASSIGN && stmt->kind != IR_COMMENT)
            return NULL;
        const IrExpr *value = stmt->value;
        if (value && value->kind == IR_CALL && value->function == test) {
            const IrExpr *tested = value->args[0];
            if (is_variable(tested, reference) || (!is_stale && tested->kind == IR_VARIABLE &&
                                                   origin_of(block, i, tested->variable) == origin))
                return stmt->target;
        } else if (may_destroy(value) || is_variable(stmt->target, origin)) {
            return NULL;
        }
    }
    return NULL;
}

void mark_cold(Lowerer *lw, const char *name)
{
    typed_instance(lw->lowering, core_function(lw->program, name))->ir.is_cold = true;
}

IrExpr *live_instance_id(Lowerer *lw, Value reference)
{
    IrExpr *id = id_at_hand(reference);
    Instance *test = typed_instance(lw->lowering, core_function(lw->program, "live_id"));
    if (!id && reference.expr->kind == IR_VARIABLE)
        id = tested_id(lw->block, &test->ir, reference.expr->variable);
    if (id)
        return id;
    mark_cold(lw, "check_deactivated");
    return call_raw(lw, "live_id", EXPRS(reference.expr));
}
