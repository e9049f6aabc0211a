// Constructors for fragments. Argument lists are copied, so they may live on the stack.
#ifndef PYGML_IR_BUILD_H
#define PYGML_IR_BUILD_H

#include "ir/ir.h"

#define EXPRS(...)                                   \
    ((IrExprVec){.items = (IrExpr *[]){__VA_ARGS__}, \
                 .count = COUNT_OF(((IrExpr *[]){__VA_ARGS__}))})
#define NO_EXPRS ((IrExprVec){0})

static inline size_t ir_expr_size(int count)
{
    return sizeof(IrExpr) + (size_t)count * sizeof(IrExpr *);
}

// A node like it, whose `args` the caller fills in.
static inline IrExpr *ir_clone(Arena *arena, const IrExpr *expr)
{
    IrExpr *copy = arena_alloc(arena, ir_expr_size(expr->count));
    *copy = *expr;
    return copy;
}

IrExpr *ir_number(Arena *arena, double number);
IrExpr *ir_string(Arena *arena, Str text);
IrExpr *ir_text(Arena *arena, const char *text);
IrExpr *ir_bool(Arena *arena, bool truth);
IrExpr *ir_undefined(Arena *arena);
IrExpr *ir_global(Arena *arena, IrGlobal *global);
IrExpr *ir_reference(Arena *arena, IrFunction *function);
IrExpr *ir_call(Arena *arena, IrFunction *function, IrExprVec args);
IrExpr *ir_frame(Arena *arena, IrFunction *generator, IrExprVec args);
IrExpr *ir_unary(Arena *arena, const char *op, IrExpr *operand);
IrExpr *ir_binary(Arena *arena, IrExpr *left, const char *op, IrExpr *right);
IrExpr *ir_field(Arena *arena, IrExpr *record, int slot, const char *name);
IrExpr *ir_template(Arena *arena, const char *text, Effect effect, IrExprVec args);

// These three fold constants.
IrExpr *ir_not(Arena *arena, IrExpr *condition);
IrExpr *ir_and(Arena *arena, IrExpr *left, IrExpr *right);
IrExpr *ir_or(Arena *arena, IrExpr *left, IrExpr *right);

// Adds a variable to the function. Without a name it is a temporary.
IrExpr *ir_new_variable(Arena *arena, IrFunction *function, const char *name);

static inline bool ir_is_constant(const IrExpr *expr)
{
    return expr->kind == IR_NUMBER || expr->kind == IR_STRING || expr->kind == IR_BOOL ||
           expr->kind == IR_UNDEFINED;
}

static inline bool ir_is_bool(const IrExpr *expr, bool truth)
{
    return expr->kind == IR_BOOL && (expr->number != 0) == truth;
}

#endif
