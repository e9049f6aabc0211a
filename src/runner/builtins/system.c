// Type tests, conversions, errors and the collector.
#include "runner/builtins/builtins.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TYPE(type) (1 << VALUE_##type)

static void check_type_is_known(const Call *call)
{
    ValueType type = call->arguments[0].type;
    if (call->vm->is_classic && (type == VALUE_BOOL || type == VALUE_INT64)) {
        vm_reject(call->vm, "the type that classic gives to a truth value or a bit operation");
    }
}

// The variant is the set of types.
static Value builtin_is_type(const Call *call)
{
    Value value = call->arguments[0];
    if (variant(call) & (TYPE(REAL) | TYPE(BOOL) | TYPE(INT32) | TYPE(INT64))) {
        check_type_is_known(call);
    }
    bool is_instance = value.type == VALUE_STRUCT && value.structure->instance;
    return value_bool(variant(call) >> value.type & 1 && !is_instance);
}

static Value builtin_is_numeric(const Call *call)
{
    if (call->arguments[0].type == VALUE_HANDLE) {
        vm_reject(call->vm, "whether a handle is numeric");
    }
    return builtin_is_type(call);
}

static Value builtin_is_callable(const Call *call)
{
    return value_bool(vm_function_of(call->vm, call->arguments[0]));
}

static Value builtin_is_nan(const Call *call)
{
    Value value = call->arguments[0];
    double real = NAN;
    if (value_is_number(value) || value.type == VALUE_POINTER) {
        real = value.type == VALUE_POINTER ? 0 : value_number(value);
    } else if (value.type == VALUE_STRING) {
        real_parse(call->vm, value.string->bytes, &real);
    }
    return value_bool(isnan(real));
}

static Value builtin_is_infinity(const Call *call)
{
    Value value = call->arguments[0];
    return value_bool(value.type == VALUE_REAL && isinf(value.real));
}

static Value builtin_typeof(const Call *call)
{
    check_type_is_known(call);
    return value_string(symbol_from(call->vm, value_type_name(call->arguments[0]))->string);
}

static Value builtin_real(const Call *call)
{
    Vm *vm = call->vm;
    Value value = call->arguments[0];
    if (value.type >= VALUE_STRUCT && !value.structure->instance) {
        return value_real(NAN);
    }
    if (value.type != VALUE_STRING) {
        return value_real(argument_real(call, 0));
    }
    double real = 0;
    const char *text = value.string->bytes;
    size_t used = real_parse(vm, text, &real);
    vm_charge_bytes(vm, used);
    if (used == 0) {
        vm_error(vm, "unable to convert the string \"%s\" to a number", text);
    }
    if (text[used + strspn(text + used, " \t\r\n")] && !vm->options.html5) {
        vm_reject(vm, "what real() does with text after the number");
    }
    return value_real(real);
}

static Value builtin_int64(const Call *call)
{
    Value value = call->arguments[0];
    if (value.type == VALUE_INT64 || value.type == VALUE_POINTER) {
        return value_int64(value.integer);
    }
    double real = builtin_real(call).real;
    if (value.type == VALUE_STRING && fabs(real) >= 0x1p53) {
        const char *text = value.string->bytes;
        return value_int64(strchr(text, 'x') ? (int64_t)strtoull(text, NULL, 16)
                                             : strtoll(text, NULL, 10));
    }
    return value_int64(real_to_int64(real));
}

static Value builtin_bool(const Call *call)
{
    return value_bool(vm_truth(call->vm, call->arguments[0]));
}

static Value builtin_ptr(const Call *call)
{
    Value value = call->arguments[0];
    int64_t address = value.type >= VALUE_ARRAY ? ((int64_t)value.cell->serial + 1) * 16
                      : value.type == VALUE_STRING
                          ? (int64_t)strtoull(value.string->bytes, NULL, 16)
                          : builtin_int64(call).integer;
    return (Value){.integer = address, .type = VALUE_POINTER};
}

static Value builtin_show_error(const Call *call)
{
    vm_report(call->vm, argument_text(call, 0)->bytes, argument_truth(call, 1, true));
    return value_undefined();
}

// GameMaker ends the array with a 0.
static Value builtin_debug_get_callstack(const Call *call)
{
    Array *stack = vm_call_stack(call->vm, call->count ? argument_int(call, 0) : MAX_CALL_DEPTH);
    call->vm->ops += (uint64_t)stack->count * COST_BUILTIN;
    array_push(call->vm, stack, value_real(0));
    return value_array(stack);
}

static Value builtin_exception_unhandled_handler(const Call *call)
{
    Value before = call->vm->unhandled_handler;
    call->vm->unhandled_handler = call->arguments[0];
    return before;
}

static Value builtin_gc_collect(const Call *call)
{
    call->vm->heap.threshold = 0;
    call->vm->checkpoint = 0;
    return value_undefined();
}

static Value builtin_nothing(const Call *call)
{
    (void)call;
    return value_undefined();
}

const Builtin system_builtins[] = {
    {"is_real", builtin_is_type, TYPE(REAL)},
    {"is_bool", builtin_is_type, TYPE(BOOL)},
    {"is_int32", builtin_is_type, TYPE(INT32)},
    {"is_int64", builtin_is_type, TYPE(INT64)},
    {"is_numeric", builtin_is_numeric, TYPE(REAL) | TYPE(BOOL) | TYPE(INT32) | TYPE(INT64)},
    {"is_handle", builtin_is_type, TYPE(HANDLE)},
    {"is_undefined", builtin_is_type, TYPE(UNDEFINED)},
    {"is_ptr", builtin_is_type, TYPE(POINTER)},
    {"is_string", builtin_is_type, TYPE(STRING)},
    {"is_array", builtin_is_type, TYPE(ARRAY)},
    {"is_struct", builtin_is_type, TYPE(STRUCT) | TYPE(METHOD)},
    {"is_method", builtin_is_type, TYPE(METHOD)},
    {"is_vec3", builtin_is_type, 0},
    {"is_vec4", builtin_is_type, 0},
    {"is_matrix", builtin_is_type, 0},
    BUILTIN(is_callable),
    BUILTIN(is_nan),
    BUILTIN(is_infinity),
    BUILTIN(typeof),
    BUILTIN(real),
    BUILTIN(int64),
    {"bool", builtin_bool, 0},
    BUILTIN(ptr),
    BUILTIN(show_error),
    BUILTIN(debug_get_callstack),
    BUILTIN(exception_unhandled_handler),
    BUILTIN(gc_collect),
    {"gc_enable", builtin_nothing, 0},
    {"gc_target_frame_time", builtin_nothing, 0},
    {"gml_pragma", builtin_nothing, 0},
    {"gml_release_mode", builtin_nothing, 0},
    {0},
};
