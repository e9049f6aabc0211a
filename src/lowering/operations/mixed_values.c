// An operation on a value that may be a str or a number is written once for each. Mostly one of
// the two raises, so the result's type is known again and the mixture goes no further:
//
//     total + argument      if (is_string(argument)) { raise TypeError } total + argument
#include "lowering/constructs.h"

bool is_text_or_number(const Lowerer *lw, Value value)
{
    return !lw->is_typed && type_within(value.type, KINDS_SCALAR) &&
           (value.type.kinds & KIND_STR) && (value.type.kinds & (KINDS_NUMBER | KIND_BOOL));
}

Value split_begin(Lowerer *lw, Split *split, Value value)
{
    *split = (Split){.branch = branch_begin(lw, call_raw(lw, "is_bare_string", EXPRS(value.expr))),
                     .choice = {.keeps_kinds = true},
                     .whole = value,
                     .diagnostic_count = lw->instance->diagnostics.list.count};
    return (Value){value.expr, TYPE_STR};
}

Value split_else(Lowerer *lw, Split *split, Value result)
{
    choice_add(lw, &split->choice, result);
    branch_else(lw, &split->branch);
    Type rest = type_without(split->whole.type, KIND_STR);
    return rest.kinds & KIND_ANY ? split->whole : untag(lw, split->whole.expr, rest);
}

Value split_end(Lowerer *lw, Split *split, Value result)
{
    choice_add(lw, &split->choice, result);
    branch_end(lw, &split->branch);
    // That one arm always raises is no mistake.
    lw->instance->diagnostics.list.count = split->diagnostic_count;
    return choice_end(lw, &split->choice);
}
