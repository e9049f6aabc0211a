// The annotations and decorators of built-ins, which tell the compiler how to call them and where
// the caller's values go. docs/runtime.md gives the rules.
#ifndef PYGML_HINTS_H
#define PYGML_HINTS_H

#include "analysis/types.h"

typedef enum {
    HINT_ANY,
    HINT_OBJECT,
    HINT_NEVER,
    HINT_SCALAR,   // kinds
    HINT_VARIABLE, // letter
    HINT_CLASS,    // cls, args
    HINT_ITERABLE, // args[0]
    HINT_CALLABLE, // args: the parameters, then the result
    HINT_UNION,    // args
} HintKind;

struct Hint {
    HintKind kind;
    bool is_optional; // or None
    bool is_variadic; // tuple[T, ...] or Callable[..., T]
    unsigned kinds;
    char letter;
    Class *cls;
    VEC(const Hint *) args;
};

// An absent annotation means Any.
const Hint *hint_parse(Program *program, const Scope *scope, const Expr *annotation);

// The type that a value has inside a built-in.
Type hint_type(Program *program, const Hint *hint);

// An instance of the class, with its type parameters as variables.
const Hint *hint_of_self(Program *program, Class *cls);

const Hint *hint_of_parameter(Program *program, Function *function, int index);
const Hint *hint_of_result(Program *program, Function *function);

// Inside the built-in, where `*args` is a tuple and `**keywords` a dict.
Type hint_parameter_type(Program *program, Function *function, int index);

void hints_read_decorators(Program *program, Function *function);

#endif
