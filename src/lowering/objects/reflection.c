// The built-ins that look at classes and attributes, where the types let them do without the
// run-time class objects.
#include "lowering/constructs.h"

bool lower_object_builtin(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    ExprVec args = call->call.args;
    if (!text_equal(name, "callable") || args.count != 1)
        return false;
    Value value = lower_expr(lw, args.items[0]);
    if (type_within(value.type, KIND_FUNCTION | KIND_CLASS))
        *result = bool_value(lw, true);
    else
        *result = call_runtime(lw, "builtin_callable", VALUES(value));
    return true;
}
