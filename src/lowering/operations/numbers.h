// What the operators on numbers share with those on other values. Private to this folder.
#ifndef PYGML_LOWERING_NUMBERS_H
#define PYGML_LOWERING_NUMBERS_H

#include "lowering/constructs.h"

static inline bool is_number(Value value)
{
    return type_within(value.type, KINDS_NUMBER | KIND_BOOL);
}

static inline bool is_int(Value value)
{
    return type_within(value.type, KIND_INT | KIND_BOOL);
}

static inline bool is_float(Value value)
{
    return type_kinds(value.type) == KIND_FLOAT;
}

// arithmetic.c

// As in "+", and as in `__add__`.
const char *operator_symbol(BinaryOp op);
const char *operator_name(BinaryOp op);
Value raise_unsupported(Lowerer *lw, BinaryOp op, Type left, Type right);

// numbers.c

// Both are numbers or bools, in any form.
Value number_operation(Lowerer *lw, BinaryOp op, Value left, Value right);
Value negate_number(Lowerer *lw, Value operand);

// `(x * x + y * y) ** 0.5`, `(a - b) ** 2` and their like. False for any other expression.
bool try_plain_power(Lowerer *lw, const Expr *expr, Value base, Value exponent, Value *result);

#endif
