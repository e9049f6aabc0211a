#include "ir/build.h"

// Inlined, it stores only the fields that the model sets.
static inline IrExpr *new_expr(Arena *arena, IrExpr model, IrExprVec args)
{
    IrExpr *expr = arena_alloc(arena, sizeof *expr + (size_t)args.count * sizeof(IrExpr *));
    if (args.count)
        model.args = (IrExprVec){(IrExpr **)(expr + 1), args.count, args.count};
    VEC_EACH (i, args)
        model.args.items[i] = args.items[i];
    *expr = model;
    return expr;
}

IrExpr *ir_number(Arena *arena, double number)
{
    return new_expr(arena, (IrExpr){.kind = IR_NUMBER, .number = number}, NO_EXPRS);
}

IrExpr *ir_string(Arena *arena, Str text)
{
    return new_expr(arena, (IrExpr){.kind = IR_STRING, .text = text}, NO_EXPRS);
}

IrExpr *ir_text(Arena *arena, const char *text)
{
    return ir_string(arena, str_from(text));
}

IrExpr *ir_bool(Arena *arena, bool truth)
{
    return new_expr(arena, (IrExpr){.kind = IR_BOOL, .number = truth}, NO_EXPRS);
}

IrExpr *ir_undefined(Arena *arena)
{
    return new_expr(arena, (IrExpr){.kind = IR_UNDEFINED}, NO_EXPRS);
}

IrExpr *ir_global(Arena *arena, IrGlobal *global)
{
    return new_expr(arena, (IrExpr){.kind = IR_GLOBAL, .global = global}, NO_EXPRS);
}

IrExpr *ir_reference(Arena *arena, IrFunction *function)
{
    return new_expr(arena, (IrExpr){.kind = IR_REFERENCE, .function = function}, NO_EXPRS);
}

IrExpr *ir_call(Arena *arena, IrFunction *function, IrExprVec args)
{
    return new_expr(arena, (IrExpr){.kind = IR_CALL, .function = function}, args);
}

IrExpr *ir_frame(Arena *arena, IrFunction *generator, IrExprVec args)
{
    return new_expr(arena, (IrExpr){.kind = IR_FRAME, .function = generator}, args);
}

IrExpr *ir_unary(Arena *arena, const char *op, IrExpr *operand)
{
    return new_expr(arena, (IrExpr){.kind = IR_UNARY, .op = op}, EXPRS(operand));
}

IrExpr *ir_binary(Arena *arena, IrExpr *left, const char *op, IrExpr *right)
{
    return new_expr(arena, (IrExpr){.kind = IR_BINARY, .op = op}, EXPRS(left, right));
}

IrExpr *ir_field(Arena *arena, IrExpr *record, int slot, const char *name)
{
    return new_expr(arena, (IrExpr){.kind = IR_FIELD, .slot = slot, .op = name}, EXPRS(record));
}

IrExpr *ir_template(Arena *arena, const char *text, Effect effect, IrExprVec args)
{
    return new_expr(arena, (IrExpr){.kind = IR_TEMPLATE, .op = text, .effect = effect}, args);
}

IrExpr *ir_not(Arena *arena, IrExpr *condition)
{
    if (condition->kind == IR_BOOL)
        return ir_bool(arena, ir_is_bool(condition, false));
    return ir_unary(arena, "!", condition);
}

IrExpr *ir_and(Arena *arena, IrExpr *left, IrExpr *right)
{
    if (left->kind == IR_BOOL)
        return ir_is_bool(left, true) ? right : left;
    if (right->kind == IR_BOOL)
        return ir_is_bool(right, true) ? left : right;
    return ir_binary(arena, left, "&&", right);
}

IrExpr *ir_or(Arena *arena, IrExpr *left, IrExpr *right)
{
    if (left->kind == IR_BOOL)
        return ir_is_bool(left, true) ? left : right;
    if (right->kind == IR_BOOL)
        return ir_is_bool(right, true) ? right : left;
    return ir_binary(arena, left, "||", right);
}

IrExpr *ir_new_variable(Arena *arena, IrFunction *function, const char *name)
{
    IrVariable *variable = ARENA_NEW(arena, IrVariable);
    *variable = (IrVariable){.name = name, .index = function->variables.count};
    VEC_PUSH(arena, function->variables, variable);
    return new_expr(arena, (IrExpr){.kind = IR_VARIABLE, .variable = variable}, NO_EXPRS);
}

bool ir_is_constant(const IrExpr *expr)
{
    return expr->kind == IR_NUMBER || expr->kind == IR_STRING || expr->kind == IR_BOOL ||
           expr->kind == IR_UNDEFINED;
}

bool ir_is_bool(const IrExpr *expr, bool truth)
{
    return expr->kind == IR_BOOL && (expr->number != 0) == truth;
}
