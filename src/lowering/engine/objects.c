// Where the lowering of objects is called from.
#include "lowering/constructs.h"

bool access_game_object(Lowerer *lw, Value receiver, Access access, Value *result)
{
    (void)lw;
    (void)receiver;
    (void)access;
    (void)result;
    return false;
}

bool access_object_group(Lowerer *lw, Value receiver, const ClassGroup *group, Access access,
                         Value *result)
{
    (void)lw;
    (void)receiver;
    (void)group;
    (void)access;
    (void)result;
    return false;
}

bool access_object_class(Lowerer *lw, Class *cls, Access access, Value *result)
{
    (void)lw;
    (void)cls;
    (void)access;
    (void)result;
    return false;
}

bool object_may_have(Lowerer *lw, Class *cls, Access access)
{
    (void)lw;
    (void)cls;
    (void)access;
    return false;
}

Value adopt_instance_id(Lowerer *lw, Value receiver, Access access)
{
    (void)lw;
    (void)receiver;
    (void)access;
    return receiver;
}

Value create_instance(Lowerer *lw, Class *cls, Arguments args)
{
    (void)lw;
    (void)cls;
    (void)args;
    return unreachable(lw);
}

bool call_object_method(Lowerer *lw, Function *function, ValueVec values, Value *result)
{
    (void)lw;
    (void)function;
    (void)values;
    (void)result;
    return false;
}

bool lower_engine_intrinsic(Lowerer *lw, const char *name, Expr *call, Value *result)
{
    (void)lw;
    (void)name;
    (void)call;
    (void)result;
    return false;
}

void collect_objects(Lowering *lowering)
{
    (void)lowering;
}
