#include "ir/build.h"

// The fields are stored one by one. A node that is built on the stack and then copied is far
// slower, as a wide load has to wait for the narrow stores.
static inline IrExpr *new_expr(Arena *arena, IrExprKind kind, IrExprVec args)
{
    IrExpr *expr = arena_alloc(arena, ir_expr_size(args.count));
    expr->kind = kind;
    expr->count = args.count;
    VEC_EACH (i, args)
        expr->args[i] = args.items[i];
    return expr;
}

static inline IrExpr *with_number(IrExpr *expr, double number)
{
    expr->number = number;
    return expr;
}

static inline IrExpr *with_function(IrExpr *expr, IrFunction *function)
{
    expr->function = function;
    return expr;
}

static inline IrExpr *with_op(IrExpr *expr, const char *op)
{
    expr->op = op;
    return expr;
}

IrExpr *ir_number(Arena *arena, double number)
{
    return with_number(new_expr(arena, IR_NUMBER, NO_EXPRS), number);
}

IrExpr *ir_string(Arena *arena, Str text)
{
    IrExpr *expr = new_expr(arena, IR_STRING, NO_EXPRS);
    expr->text = text;
    return expr;
}

IrExpr *ir_text(Arena *arena, const char *text)
{
    return ir_string(arena, str_from(text));
}

IrExpr *ir_bool(Arena *arena, bool truth)
{
    return with_number(new_expr(arena, IR_BOOL, NO_EXPRS), truth);
}

IrExpr *ir_undefined(Arena *arena)
{
    return new_expr(arena, IR_UNDEFINED, NO_EXPRS);
}

IrExpr *ir_global(Arena *arena, IrGlobal *global)
{
    IrExpr *expr = new_expr(arena, IR_GLOBAL, NO_EXPRS);
    expr->global = global;
    return expr;
}

IrExpr *ir_reference(Arena *arena, IrFunction *function)
{
    return with_function(new_expr(arena, IR_REFERENCE, NO_EXPRS), function);
}

IrExpr *ir_call(Arena *arena, IrFunction *function, IrExprVec args)
{
    return with_function(new_expr(arena, IR_CALL, args), function);
}

IrExpr *ir_frame(Arena *arena, IrFunction *generator, IrExprVec args)
{
    return with_function(new_expr(arena, IR_FRAME, args), generator);
}

IrExpr *ir_unary(Arena *arena, const char *op, IrExpr *operand)
{
    return with_op(new_expr(arena, IR_UNARY, EXPRS(operand)), op);
}

IrExpr *ir_binary(Arena *arena, IrExpr *left, const char *op, IrExpr *right)
{
    return with_op(new_expr(arena, IR_BINARY, EXPRS(left, right)), op);
}

IrExpr *ir_field(Arena *arena, IrExpr *record, int slot, const char *name)
{
    IrExpr *expr = new_expr(arena, IR_FIELD, EXPRS(record));
    expr->slot = slot;
    return with_op(expr, name);
}

IrExpr *ir_template(Arena *arena, const char *text, Effect effect, IrExprVec args)
{
    IrExpr *expr = new_expr(arena, IR_TEMPLATE, args);
    expr->effect = effect;
    return with_op(expr, text);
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
    variable->name = name;
    variable->index = function->variables.count;
    VEC_PUSH(arena, function->variables, variable);
    IrExpr *expr = new_expr(arena, IR_VARIABLE, NO_EXPRS);
    expr->variable = variable;
    return expr;
}
