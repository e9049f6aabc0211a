// A world with no objects.
#include "runner/engine/engine.h"
void world_mark(Vm *vm)
{
    (void)vm;
}
Struct *world_find_scope(Vm *vm, int64_t number)
{
    (void)vm, (void)number;
    return NULL;
}
bool world_has_object(const Vm *vm, int64_t number)
{
    (void)vm, (void)number;
    return false;
}
Array *world_select(Vm *vm, int64_t number)
{
    (void)number;
    return array_create(vm, 0);
}
int world_variable_number(const char *name)
{
    (void)name;
    return 0;
}
Value world_get(Vm *vm, const Symbol *name)
{
    vm_fail(vm, "the runner lacks the variable `%s`", name->text);
}
void world_set(Vm *vm, const Symbol *name, Value value)
{
    (void)value;
    world_get(vm, name);
}
int instance_variable_number(const char *name)
{
    (void)name;
    return 0;
}
Value instance_get(Vm *vm, Instance *instance, const Symbol *name)
{
    (void)instance;
    return world_get(vm, name);
}
void instance_set(Vm *vm, Instance *instance, const Symbol *name, Value value)
{
    (void)instance;
    world_set(vm, name, value);
}
int instance_id(const Instance *instance)
{
    (void)instance;
    return 0;
}
bool instance_is_visited(const Instance *instance)
{
    return instance;
}
void instance_mark(Vm *vm, Instance *instance)
{
    (void)vm, (void)instance;
}
