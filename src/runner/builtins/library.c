// Finding a built-in by its name, and checking the arguments that it is given.
#include "runner/builtins/builtins.h"
#include "runner/engine/engine.h"

#include <stdlib.h>

static void add_table(Vm *vm, const Builtin *table)
{
    for (; table->name; table++) {
        map_put(vm->arena, &vm->library->builtins, table->name, (void *)table);
    }
}

void library_create(Vm *vm)
{
    static const Builtin *const tables[] = {
        math_builtins,      string_builtins,      formatting_builtins, camera_builtins,
        array_builtins,     array_range_builtins, list_builtins,       map_builtins,
        grid_builtins,      reflection_builtins,  system_builtins,     buffer_builtins,
        digest_builtins,    file_builtins,        ini_builtins,        date_builtins,
        json_builtins,      instance_builtins,    asset_builtins,      room_builtins,
        collision_builtins, input_builtins,       recording_builtins,  network_builtins,
        transfer_builtins,  compression_builtins,
    };
    vm->library = ARENA_NEW(vm->arena, Library);
    vm->library->precision = 1e-7;
    for (int i = 0; i < COUNT_OF(tables); i++) {
        add_table(vm, tables[i]);
    }
}

void library_destroy(Vm *vm)
{
    for (int kind = 0; kind < COUNT_OF(vm->library->pools); kind++) {
        Pool *pool = &vm->library->pools[kind];
        for (int i = 0; i < pool->count; i++) {
            free(pool->items[i].items);
            free(pool->items[i].buffer);
        }
        free(pool->items);
        free(pool->free_ids);
    }
}

void library_mark(Vm *vm)
{
    files_mark(vm);
    for (int kind = 0; kind < HANDLE_BUFFER; kind++) {
        const Pool *pool = &vm->library->pools[kind];
        vm->heap.allocated += (size_t)pool->count * sizeof(Structure);
        for (int i = 0; i < pool->count; i++) {
            heap_mark_values(vm, pool->items[i].items, pool->items[i].count);
        }
    }
}

static Value builtin_missing(const Call *call)
{
    vm_fail(call->vm, "the runner lacks the built-in function `%s`", call->function->name);
}

// The tables cannot say how few arguments a variadic function takes: classic's rows give examples,
// and modern's often ask for one that is optional.
static int least_arguments(const ApiName *api)
{
    if (api->most_arguments != API_VARIADIC) {
        return api->least_arguments;
    }
    static const char *const may_be_bare[] = {"string_concat", "string", "min",   "max",
                                              "mean",          "median", "choose"};
    for (int i = 0; i < COUNT_OF(may_be_bare); i++) {
        if (text_equal(api->name, may_be_bare[i])) {
            return 0;
        }
    }
    return text_starts_with(api->name, "ds_") ? 2 : api->least_arguments > 0;
}

Function *library_function(Vm *vm, const Symbol *name)
{
    const Builtin *builtin = map_get(&vm->library->builtins, name->text);
    builtin = builtin ? builtin : recording_find(name->api);
    Function *function = ARENA_NEW(vm->arena, Function);
    function->name = function->title = function->unit = name->text;
    function->run = builtin ? builtin->run : builtin_missing;
    function->variant = builtin ? builtin->variant : 0;
    if (vm->options.html5) {
        html5_adapt(function);
    }
    function->least_arguments = least_arguments(name->api);
    function->most_arguments = name->api->most_arguments;
    if (text_equal(name->text, "script_execute")) {
        function->forwarding = FORWARD_ARGUMENTS;
        function->least_arguments = 1;
    } else if (text_equal(name->text, "script_execute_ext")) {
        function->forwarding = FORWARD_ARRAY;
    } else if (text_equal(name->text, "method_call")) {
        function->forwarding = FORWARD_METHOD_ARRAY;
    }
    if (function->forwarding >= FORWARD_ARRAY) {
        function->least_arguments = 1;
        function->most_arguments = 4;
    }
    function->index = vm->builtins.count;
    VEC_PUSH(vm->arena, vm->builtins, function);
    return function;
}

void argument_refuse(const Call *call, int index, const char *wanted)
{
    vm_error(call->vm, "%s: argument %d must be %s, not %s", call->function->name, index + 1,
             wanted, value_type_name(argument(call, index)));
}

double argument_convert(const Call *call, int index)
{
    Value value = argument(call, index);
    double real = 0;
    if (value_is_number(value)) {
        return value_number(value);
    }
    if (value.type == VALUE_STRUCT && value.structure->instance) {
        return instance_id(value.structure->instance);
    }
    if (call->vm->is_classic || value.type != VALUE_STRING ||
        !real_parse(call->vm, value.string->bytes, &real)) {
        argument_refuse(call, index, "a number");
    }
    return real;
}

String *argument_string(const Call *call, int index)
{
    if (!call->vm->is_classic && value_is_number(argument(call, index))) {
        return argument_text(call, index);
    }
    if (argument(call, index).type != VALUE_STRING) {
        argument_refuse(call, index, "a string");
    }
    return call->arguments[index].string;
}

String *argument_text(const Call *call, int index)
{
    Value value = argument(call, index);
    if (value.type == VALUE_STRING) {
        return value.string;
    }
    size_t start = text_begin(call->vm);
    text_add_value(call->vm, value);
    String *text = text_end(call->vm, start);
    if (index < call->count) {
        call->arguments[index] = value_string(text); // safe from collection, and converted once
    }
    return text;
}

Array *argument_array(const Call *call, int index)
{
    if (argument(call, index).type != VALUE_ARRAY) {
        argument_refuse(call, index, "an array");
    }
    return call->arguments[index].array;
}

Value argument_callable(const Call *call, int index)
{
    if (!vm_function_of(call->vm, argument(call, index))) {
        argument_refuse(call, index, "a function");
    }
    return call->arguments[index];
}

bool argument_truth(const Call *call, int index, bool otherwise)
{
    return argument_is_given(call, index) ? vm_truth(call->vm, call->arguments[index]) : otherwise;
}
