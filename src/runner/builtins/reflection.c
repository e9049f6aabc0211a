// Variables by name, structs, methods and statics.
#include "runner/builtins/builtins.h"
#include "runner/engine/engine.h"
#include "runner/language/program.h"

enum { GLOBAL = 1, BY_HASH = 2, MAX_CLONE_DEPTH = 128 };

// NULL if the argument is a number that stands for no instance.
static Struct *scope_of(const Call *call)
{
    if (variant(call) & GLOBAL) {
        return call->vm->globals;
    }
    Value owner = argument(call, 0);
    if (!value_is_number(owner) && owner.type < VALUE_STRUCT) {
        argument_refuse(call, 0, "a struct or an instance");
    }
    return world_find_scope_by_name(call->vm, owner);
}

// NULL if no variable can have that name, unless it may be created.
static Symbol *name_of(const Call *call, const Struct *scope, bool may_create)
{
    Vm *vm = call->vm;
    if (variant(call) & BY_HASH) {
        int index = argument_int(call, 1);
        if (index < 0 || index >= vm->symbols.list.count) {
            argument_refuse(call, 1, "a variable's hash");
        }
        return vm->symbols.list.items[index];
    }
    String *text = argument_text(call, variant(call) & GLOBAL ? 0 : 1);
    vm->ops += COST_BUILTIN; // a name must be looked up before the variable can be
    vm_charge_bytes(vm, (size_t)text->size);
    if (scope && scope->instance) {
        Symbol *name = symbol_of_string(vm, text);
        program_meaning(vm, name);
        return name;
    }
    return may_create ? symbol_of_string(vm, text) : symbol_find(vm, text);
}

static Value find_variable(const Call *call)
{
    Struct *scope = scope_of(call);
    Symbol *name = name_of(call, scope, false);
    return scope && name ? vm_try_get(call->vm, scope, name) : (Value){.type = VALUE_UNSET};
}

static Value builtin_variable_get(const Call *call)
{
    Value value = find_variable(call);
    return value.type == VALUE_UNSET ? value_undefined() : value;
}

static Value builtin_variable_exists(const Call *call)
{
    return value_bool(find_variable(call).type != VALUE_UNSET);
}

static Value builtin_variable_set(const Call *call)
{
    Struct *scope = scope_of(call);
    Symbol *name = name_of(call, scope, true);
    if (scope) {
        vm_set(call->vm, scope, name, call->arguments[call->count - 1]);
    }
    return value_undefined();
}

static Value builtin_variable_remove(const Call *call)
{
    const Struct *scope = scope_of(call);
    const Symbol *name = name_of(call, scope, false);
    if (scope && name) {
        struct_slot(scope, name)->value.type = VALUE_UNSET;
    }
    return value_undefined();
}

static Array *names_of(Vm *vm, const Struct *scope)
{
    Array *names = array_create(vm, 0);
    for (uint32_t i = 0; scope && i <= scope->mask; i++) {
        if (scope->fields[i].value.type != VALUE_UNSET) {
            array_push(vm, names, value_string(scope->fields[i].name->string));
        }
    }
    return names;
}

static Value builtin_variable_get_names(const Call *call)
{
    Array *names = names_of(call->vm, scope_of(call));
    call->vm->ops += COST_ALLOCATION + (uint64_t)names->count;
    return value_array(names);
}

static Value builtin_variable_names_count(const Call *call)
{
    const Struct *scope = scope_of(call);
    int count = names_of(call->vm, scope)->count;
    vm_charge_moves(call->vm, count);
    return value_real(scope ? count : -1);
}

static Value builtin_struct_foreach(const Call *call)
{
    Vm *vm = call->vm;
    Struct *scope = scope_of(call);
    Array *names = names_of(vm, scope);
    heap_keep(vm, value_array(names));
    for (int i = 0; i < names->count; i++) {
        const Value *value = struct_lookup(scope, symbol_find(vm, names->items[i].string));
        if (value) {
            vm_call(vm, argument_callable(call, 1), (Value[]){names->items[i], *value}, 2);
        }
    }
    heap_drop(vm, 1);
    return value_undefined();
}

static Value builtin_variable_get_hash(const Call *call)
{
    Symbol *name = symbol_of_string(call->vm, argument_string(call, 0));
    program_meaning(call->vm, name);
    return value_real(name->index);
}

// `copies` holds each original that has been met, followed by its copy.
static Value clone(Vm *vm, Value value, int depth, Array *copies)
{
    for (int i = 0; value.type >= VALUE_ARRAY && i < copies->count; i += 2) {
        if (copies->items[i].cell == value.cell) {
            return copies->items[i + 1];
        }
    }
    if (value.type == VALUE_METHOD && value.structure->bound) {
        Value self = clone(vm, value_struct(value.structure->bound), -1, copies);
        return self.structure == value.structure->bound
                   ? value
                   : value_struct(method_create(vm, value.structure->function, self.structure));
    }
    bool is_struct = value.type == VALUE_STRUCT && !value.structure->instance;
    if (depth < 0 || (!is_struct && value.type != VALUE_ARRAY)) {
        return value;
    }
    Value copy =
        is_struct ? value_struct(struct_create(vm)) : value_array(array_duplicate(vm, value.array));
    array_push(vm, copies, value);
    array_push(vm, copies, copy);
    for (int i = 0; !is_struct && i < copy.array->count; i++) {
        copy.array->items[i] = clone(vm, copy.array->items[i], depth - 1, copies);
    }
    for (uint32_t i = 0; is_struct && i <= value.structure->mask; i++, vm->ops++) {
        Field field = value.structure->fields[i];
        if (field.value.type != VALUE_UNSET) {
            struct_set(vm, copy.structure, field.name, clone(vm, field.value, depth - 1, copies));
        }
    }
    if (is_struct) {
        copy.structure->statics = value.structure->statics;
    }
    return copy;
}

static Value builtin_variable_clone(const Call *call)
{
    int depth = call->count > 1 ? argument_int(call, 1) : MAX_CLONE_DEPTH;
    depth = depth < 0 ? 0 : depth > MAX_CLONE_DEPTH ? MAX_CLONE_DEPTH : depth;
    return clone(call->vm, call->arguments[0], depth, array_create(call->vm, 0));
}

static Value builtin_method(const Call *call)
{
    Vm *vm = call->vm;
    Struct *bound = argument_is_given(call, 0) ? scope_of(call) : NULL;
    vm->ops += COST_ALLOCATION;
    return value_struct(method_create(vm, vm_function_of(vm, argument_callable(call, 1)), bound));
}

static Value builtin_method_get_self(const Call *call)
{
    Value method = argument(call, 0);
    bool is_bound = method.type == VALUE_METHOD && method.structure->bound;
    return is_bound ? value_struct(method.structure->bound) : value_undefined();
}

static Value builtin_method_get_index(const Call *call)
{
    const Function *function = vm_function_of(call->vm, argument(call, 0));
    return function ? vm_function_value(call->vm, function) : value_undefined();
}

static Value builtin_script_exists(const Call *call)
{
    const Function *function = vm_function_of(call->vm, argument(call, 0));
    return value_bool(function && !function->run);
}

static Value builtin_script_get_name(const Call *call)
{
    const Function *function = vm_function_of(call->vm, argument(call, 0));
    return value_text(call->vm, function ? function->name : "<undefined>");
}

static Value builtin_instanceof(const Call *call)
{
    Value value = argument(call, 0);
    if (value.type < VALUE_STRUCT) {
        return value_undefined();
    }
    const Struct *statics = value.structure->statics;
    return value_text(call->vm, statics && statics->function ? statics->function->name
                                : value.type == VALUE_METHOD ? "function"
                                : value.structure->instance  ? "instance"
                                                             : "struct");
}

static Value builtin_is_instanceof(const Call *call)
{
    Value value = argument(call, 0);
    const Struct *wanted =
        vm_statics_of(call->vm, vm_function_of(call->vm, argument_callable(call, 1)));
    const Struct *link = value.type == VALUE_STRUCT ? value.structure->statics : NULL;
    while (link && link != wanted) {
        link = link->statics;
    }
    return value_bool(link);
}

static Value builtin_static_get(const Call *call)
{
    Value value = argument(call, 0);
    Struct *statics = value.type == VALUE_STRUCT
                          ? value.structure->statics
                          : vm_statics_of(call->vm, vm_function_of(call->vm, value));
    return statics ? value_struct(statics) : value_undefined();
}

static Value builtin_static_set(const Call *call)
{
    for (int i = 0; i < 2; i++) {
        if (argument(call, i).type != VALUE_STRUCT) {
            argument_refuse(call, i, "a struct");
        }
    }
    for (const Struct *link = call->arguments[1].structure; link; link = link->statics) {
        if (link == call->arguments[0].structure) {
            vm_error(call->vm, "static_set would make a chain of statics that never ends");
        }
    }
    call->arguments[0].structure->statics = call->arguments[1].structure;
    return value_undefined();
}

static Value builtin_weak_ref_create(const Call *call)
{
    Vm *vm = call->vm;
    if (argument(call, 0).type < VALUE_STRUCT) {
        argument_refuse(call, 0, "a struct");
    }
    Struct *reference = struct_create(vm);
    struct_set(vm, reference, symbol_from(vm, "ref"), call->arguments[0]);
    if (!vm->heap.weak_references) {
        vm->heap.weak_references = array_create(vm, 0);
    }
    array_push(vm, vm->heap.weak_references, value_struct(reference));
    return value_struct(reference);
}

static Value builtin_weak_ref_alive(const Call *call)
{
    const Struct *reference = scope_of(call);
    const Value *target = reference ? struct_lookup(reference, symbol_from(call->vm, "ref")) : NULL;
    return target ? value_bool(target->type >= VALUE_STRUCT) : value_undefined();
}

static Value builtin_weak_ref_any_alive(const Call *call)
{
    const Array *references = argument_array(call, 0);
    int first = call->count > 1 ? argument_int(call, 1) : 0;
    int end = first + (call->count > 2 ? argument_int(call, 2) : references->count);
    first = first < 0 ? 0 : first;
    end = end < references->count ? end : references->count;
    if (first >= end) {
        return value_undefined();
    }
    for (int i = first; i < end; i++, call->vm->ops++) {
        Value reference = references->items[i];
        Value answer =
            reference.type == VALUE_STRUCT
                ? builtin_weak_ref_alive(&(Call){call->vm, &reference, 1, call->function})
                : value_undefined();
        if (answer.type == VALUE_UNDEFINED || answer.real != 0) {
            return answer;
        }
    }
    return value_bool(false);
}

const Builtin reflection_builtins[] = {
    {"variable_instance_get", builtin_variable_get, 0},
    {"variable_struct_get", builtin_variable_get, 0},
    {"struct_get", builtin_variable_get, 0},
    {"variable_global_get", builtin_variable_get, GLOBAL},
    {"struct_get_from_hash", builtin_variable_get, BY_HASH},
    {"variable_instance_set", builtin_variable_set, 0},
    {"variable_struct_set", builtin_variable_set, 0},
    {"struct_set", builtin_variable_set, 0},
    {"variable_global_set", builtin_variable_set, GLOBAL},
    {"struct_set_from_hash", builtin_variable_set, BY_HASH},
    {"variable_instance_exists", builtin_variable_exists, 0},
    {"variable_struct_exists", builtin_variable_exists, 0},
    {"struct_exists", builtin_variable_exists, 0},
    {"variable_global_exists", builtin_variable_exists, GLOBAL},
    {"struct_exists_from_hash", builtin_variable_exists, BY_HASH},
    {"variable_instance_get_names", builtin_variable_get_names, 0},
    {"variable_struct_get_names", builtin_variable_get_names, 0},
    {"struct_get_names", builtin_variable_get_names, 0},
    {"variable_instance_names_count", builtin_variable_names_count, 0},
    {"variable_struct_names_count", builtin_variable_names_count, 0},
    {"struct_names_count", builtin_variable_names_count, 0},
    {"variable_struct_remove", builtin_variable_remove, 0},
    {"struct_remove", builtin_variable_remove, 0},
    {"struct_remove_from_hash", builtin_variable_remove, BY_HASH},
    BUILTIN(struct_foreach),
    BUILTIN(variable_get_hash),
    BUILTIN(variable_clone),
    BUILTIN(method),
    BUILTIN(method_get_self),
    BUILTIN(method_get_index),
    BUILTIN(script_exists),
    BUILTIN(script_get_name),
    BUILTIN(instanceof),
    BUILTIN(is_instanceof),
    BUILTIN(static_get),
    BUILTIN(static_set),
    BUILTIN(weak_ref_create),
    BUILTIN(weak_ref_alive),
    BUILTIN(weak_ref_any_alive),
    {0},
};
