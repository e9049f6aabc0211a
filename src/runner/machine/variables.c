// Reading and writing variables, array elements and arguments, and the `with` loop.
#include "runner/engine/engine.h"

enum { WITH_SELF, WITH_OTHER, WITH_TARGETS, WITH_POSITION };

Struct *vm_find_scope(Vm *vm, Value owner)
{
    if (owner.type == VALUE_STRUCT || owner.type == VALUE_METHOD) {
        return owner.structure;
    }
    if (!value_is_number(owner)) {
        return NULL;
    }
    if (owner.type == VALUE_HANDLE && owner.handle.kind == HANDLE_SCRIPT) {
        return vm_statics_of(vm, vm_function_of(vm, owner));
    }
    int64_t number = real_to_int64(value_number(owner));
    switch (number) {
    case SCOPE_SELF:
        return vm->frame->self;
    case SCOPE_OTHER:
        return vm->frame->other;
    case SCOPE_GLOBAL:
        return vm->globals;
    default:
        return world_find_scope(vm, number);
    }
}

Struct *vm_scope(Vm *vm, Value owner, const Symbol *name)
{
    Struct *scope = vm_find_scope(vm, owner);
    if (scope) {
        return scope;
    }
    if (value_is_number(owner)) {
        vm_error(vm, "there is no instance %.0f to hold `%s`", value_number(owner), name->text);
    }
    vm_error(vm, "%s has no variables, so no `%s`", value_type_name(owner), name->text);
}

Value vm_try_get(Vm *vm, Struct *scope, Symbol *name)
{
    const Value *value = struct_lookup(scope, name);
    if (value) {
        return *value;
    }
    if (scope->instance && name->meaning == MEANING_INSTANCE_VARIABLE) {
        return instance_get(vm, scope->instance, name);
    }
    return (Value){.type = VALUE_UNSET};
}

Value vm_get(Vm *vm, Struct *scope, Symbol *name)
{
    Value value = vm_try_get(vm, scope, name);
    if (value.type == VALUE_UNSET) {
        vm_error(vm, "variable `%s%s` not set before reading it",
                 scope == vm->globals ? "global." : "", name->text);
    }
    return value;
}

void vm_set(Vm *vm, Struct *scope, Symbol *name, Value value)
{
    if (scope->instance && name->meaning == MEANING_INSTANCE_VARIABLE) {
        instance_set(vm, scope->instance, name, value);
    } else {
        struct_set(vm, scope, name, value);
    }
}

// Whether the value is an object or `all`, and so stands for any number of instances.
static bool is_group(const Vm *vm, Value value)
{
    if (!value_is_number(value) ||
        (value.type == VALUE_HANDLE && value.handle.kind == HANDLE_SCRIPT)) {
        return false;
    }
    double number = value_number(value);
    return number == SCOPE_ALL || world_has_object(vm, real_to_int64(number));
}

void vm_set_field(Vm *vm, Value owner, Symbol *name, Value value)
{
    if (!is_group(vm, owner)) {
        vm_set(vm, vm_scope(vm, owner, name), name, value);
        return;
    }
    const Array *scopes = world_select(vm, real_to_int64(value_number(owner)));
    for (int i = 0; i < scopes->count; i++) {
        vm_set(vm, scopes->items[i].structure, name, value);
    }
}

static Array *as_array(Vm *vm, Value value, bool is_write)
{
    if (value.type == VALUE_ARRAY) {
        return value.array;
    }
    if (is_write) {
        vm_reject(vm, "writing in place to an element of what is not an array");
    }
    vm_error(vm, "trying to index %s, which is not an array", value_type_name(value));
}

static int as_index(Vm *vm, Value value)
{
    if (!value_is_number(value)) {
        vm_error(vm, "an array index must be a number, not %s", value_type_name(value));
    }
    double index = value_number(value);
    if (!(index > -1)) {
        vm_error(vm, "negative array index %.0f", index);
    }
    int limit = vm->is_classic ? CLASSIC_INDEX_LIMIT : MAX_ARRAY_LENGTH;
    if (index >= limit) {
        vm_error(vm, "array index %.0f is not below %d", index, limit);
    }
    return (int)index;
}

Value vm_get_index(Vm *vm, Value array, Value index)
{
    const Array *source = as_array(vm, array, false);
    int position = as_index(vm, index);
    if (position >= source->count) {
        vm_error(vm, "array index %d out of range: the length is %d", position, source->count);
    }
    return source->items[position];
}

static Value *element(Vm *vm, Value array, Value index)
{
    Array *target = as_array(vm, array, true);
    int position = as_index(vm, index);
    if (position >= target->count) {
        int gap = target->count;
        vm_charge_moves(vm, position - gap);
        array_resize(vm, target, position + 1);
        for (; vm->options.html5 && gap < position; gap++) {
            target->items[gap] = value_undefined();
        }
    }
    return &target->items[position];
}

void vm_set_index(Vm *vm, Value array, Value index, Value value)
{
    *element(vm, array, index) = value;
}

Value vm_get_row(Vm *vm, Value array, Value index, bool may_create)
{
    Array *whole = as_array(vm, array, may_create);
    int row = as_index(vm, index);
    if (row == 0) {
        return array;
    }
    if (!whole->rows) {
        whole->rows = array_create(vm, 0);
    }
    if (row > whole->rows->count && !may_create) {
        vm_error(vm, "array row %d out of range: the height is %d", row, whole->rows->count + 1);
    }
    while (row > whole->rows->count) {
        array_push(vm, whole->rows, value_array(array_create(vm, 0)));
    }
    return whole->rows->items[row - 1];
}

void vm_own(Vm *vm, Value *variable, uint64_t owner)
{
    if (variable->type != VALUE_ARRAY) {
        *variable = value_array(array_create(vm, 0));
        vm->ops += COST_ALLOCATION;
    } else if (vm->is_classic && variable->array->owner != owner) {
        // An array without an owner may have no other holder, and then GameMaker copies nothing.
        uint64_t ops = vm->ops;
        bool was_owned = variable->array->owner != 0;
        variable->array = array_duplicate(vm, variable->array);
        vm->ops = was_owned ? vm->ops + COST_ALLOCATION : ops;
    }
    variable->array->owner = owner;
}

Value vm_own_field(Vm *vm, Value owner, Symbol *name)
{
    Struct *scope = vm_scope(vm, owner, name);
    Value value = vm_try_get(vm, scope, name);
    if (scope->instance && name->meaning == MEANING_INSTANCE_VARIABLE) {
        return value;
    }
    Value before = value;
    uint64_t holder = scope->instance ? (uint64_t)instance_id(scope->instance) : 0;
    vm_own(vm, &value, UINT64_C(1) << 63 | holder << 32 | (uint32_t)name->index);
    if (before.type != VALUE_ARRAY || before.array != value.array) {
        struct_set(vm, scope, name, value);
    }
    return value;
}

Value vm_own_element(Vm *vm, Value array, Value index)
{
    Value *inner = element(vm, array, index);
    vm_own(vm, inner, 0);
    return *inner;
}

Value *vm_argument(Vm *vm, Value index, bool is_write)
{
    Frame *frame = vm->frame;
    int position = as_index(vm, index);
    if (position < frame->function->parameter_count) {
        return &frame->slots[position];
    }
    if (position < frame->argument_count) {
        return &frame->arguments[position];
    }
    if (vm->is_classic || is_write) {
        vm_error(vm, "there is no argument %d: %d were given", position, frame->argument_count);
    }
    return NULL;
}

void vm_with_begin(Vm *vm, Value *state, Value target)
{
    if (!value_is_number(target) && target.type < VALUE_STRUCT) {
        if (target.type != VALUE_UNDEFINED || vm->is_classic) {
            vm_error(vm, "`with` cannot take %s", value_type_name(target));
        }
    }
    if (is_group(vm, target)) {
        state[WITH_TARGETS] = value_array(world_select(vm, real_to_int64(value_number(target))));
    } else {
        Struct *scope = vm_find_scope(vm, target);
        state[WITH_TARGETS] = scope ? value_struct(scope) : value_undefined();
    }
    state[WITH_SELF] = value_struct(vm->frame->self);
    state[WITH_OTHER] = value_struct(vm->frame->other);
    state[WITH_POSITION] = value_int64(0);
}

bool vm_with_next(Vm *vm, Value *state)
{
    const Value *targets = &state[WITH_TARGETS];
    int count = targets->type != VALUE_UNDEFINED;
    if (targets->type == VALUE_ARRAY) {
        count = targets->array->count;
        targets = targets->array->items;
    }
    while (state[WITH_POSITION].integer < count) {
        Struct *scope = targets[state[WITH_POSITION].integer++].structure;
        if (!scope->instance || instance_is_visited(scope->instance)) {
            vm->frame->self = scope;
            vm->frame->other = state[WITH_SELF].structure;
            return true;
        }
    }
    return false;
}
