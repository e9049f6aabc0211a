// Starting calls: to functions, methods, constructors and built-ins, from GML and from C.
#include "runner/machine/vm.h"

#include <string.h>

Function *vm_function_of(const Vm *vm, Value value)
{
    if (value.type == VALUE_METHOD) {
        return value.structure->function;
    }
    if (!value_is_number(value) ||
        (value.type == VALUE_HANDLE && value.handle.kind != HANDLE_SCRIPT)) {
        return NULL;
    }
    int64_t index = real_to_int64(value_number(value));
    if (!vm->is_classic) {
        if (index < FIRST_SCRIPT_INDEX) {
            return index >= 0 && index < vm->builtins.count ? vm->builtins.items[index] : NULL;
        }
        index -= FIRST_SCRIPT_INDEX;
    }
    return index >= 0 && index < vm->functions.count ? vm->functions.items[index] : NULL;
}

Value vm_function_value(const Vm *vm, const Function *function)
{
    return function->run ? value_real(function->index)
                         : vm_handle(vm, HANDLE_SCRIPT, function->index);
}

Struct *vm_statics_of(Vm *vm, Function *function)
{
    if (!function || function->run) {
        return NULL;
    }
    if (!function->statics) {
        function->statics = struct_create(vm);
        function->statics->function = function;
    }
    return function->statics;
}

static void check_room(Vm *vm, const Value *from, int slots)
{
    if (vm->frame - vm->frames >= MAX_CALL_DEPTH || vm->stack + STACK_SLOTS - from < slots) {
        vm_fail(vm, "the call stack overflowed at a depth of %d", (int)(vm->frame - vm->frames));
    }
}

Frame *vm_enter(Vm *vm, Function *function, Value *arguments, int count, Value *result)
{
    check_room(vm, arguments, count + function->slot_count);
    Value *slots = arguments;
    int parameters = function->parameter_count;
    if (count != parameters) {
        if (function->needs_exact_count) {
            vm_error(vm, "`%s` takes %d arguments, but was given %d", function->name, parameters,
                     count);
        }
        if (count > parameters) {
            slots = memcpy(arguments + count, arguments, (size_t)parameters * sizeof(Value));
        }
        for (int i = count; i < parameters; i++) {
            slots[i] = value_undefined();
        }
    }
    Value *top = slots + function->slot_count;
    for (Value *slot = slots + parameters; slot < top; slot++) {
        slot->type = VALUE_UNSET;
    }
    const Frame *caller = vm->frame;
    Frame *frame = ++vm->frame;
    frame->function = function;
    frame->next = function->code.items;
    frame->slots = slots;
    frame->top = top;
    frame->arguments = arguments;
    frame->result = result;
    frame->self = caller->self;
    frame->other = caller->other;
    frame->serial = ++vm->call_count;
    frame->argument_count = count;
    frame->is_construction = false;
    return frame;
}

static void check_count(Vm *vm, const Function *function, int count)
{
    if (count < function->least_arguments ||
        (function->most_arguments != API_VARIADIC && count > function->most_arguments)) {
        vm_error(vm, "`%s` cannot take %d arguments", function->name, count);
    }
}

static void call_builtin(Vm *vm, const Function *function, Struct *self, Value *arguments,
                         int count, Value *result)
{
    check_room(vm, arguments, count);
    const Frame *caller = vm->frame;
    *++vm->frame = (Frame){
        .top = arguments + count,
        .self = self ? self : caller->self,
        .other = self ? caller->self : caller->other,
    };
    Value value = function->run(&(Call){vm, arguments, count, function});
    vm->frame--;
    *result = value;
}

// Replaces the arguments (array, offset, count) by the items that they select.
static int spread(Vm *vm, Value *arguments, int count)
{
    if (count == 0) {
        return 0;
    }
    if (arguments[0].type != VALUE_ARRAY) {
        vm_error(vm, "the arguments must be an array, not %s", value_type_name(arguments[0]));
    }
    const Array *array = arguments[0].array;
    int64_t bounds[] = {0, array->count};
    for (int i = 1; i < count; i++) {
        if (value_is_number(arguments[i])) {
            bounds[i - 1] = real_to_int64(value_number(arguments[i]));
        }
    }
    int64_t first = bounds[0] < 0 ? bounds[0] + array->count : bounds[0];
    int step = bounds[1] < 0 ? -1 : 1;
    check_room(vm, arguments, array->count);
    int taken = 0;
    for (int64_t i = first; i >= 0 && i < array->count && (int64_t)taken * step != bounds[1];
         i += step) {
        arguments[taken++] = array->items[i];
    }
    vm->ops += (uint64_t)taken;
    return taken;
}

static Function *callable(Vm *vm, Value callee)
{
    Function *function = vm_function_of(vm, callee);
    if (!function) {
        vm_error(vm, "trying to call %s, which is not a function", value_type_name(callee));
    }
    return function;
}

void vm_begin_call(Vm *vm, Value callee, Struct *receiver, Value *arguments, int count,
                   Value *result, CallStyle style)
{
    Function *function = callable(vm, callee);
    Struct *self =
        callee.type == VALUE_METHOD && callee.structure->bound ? callee.structure->bound : receiver;
    bool is_forwarded = false;
    while (function->forwarding) {
        check_count(vm, function, count);
        Forwarding forwarding = function->forwarding;
        callee = *arguments++;
        count = forwarding == FORWARD_ARGUMENTS ? count - 1 : spread(vm, arguments, count - 1);
        function = callable(vm, callee);
        if (forwarding == FORWARD_METHOD_ARRAY && callee.type == VALUE_METHOD) {
            self = callee.structure->bound;
        }
        is_forwarded = true;
        vm->ops += COST_BUILTIN;
    }
    if (function->is_constructor != (style != CALL_PLAIN) && !(is_forwarded && !style)) {
        vm_error(vm, style ? "`%s` is not a constructor" : "the constructor `%s` needs `new`",
                 function->name);
    }
    if (function->run) {
        // A callback may be a built-in that takes fewer arguments than it is offered.
        if (!vm->is_classic && function->most_arguments != API_VARIADIC &&
            count > function->most_arguments) {
            count = function->most_arguments;
        }
        check_count(vm, function, count);
        call_builtin(vm, function, self, arguments, count, result);
        return;
    }
    Frame *frame = vm_enter(vm, function, arguments, count, result);
    if (style == CALL_NEW) {
        frame->other = self ? self : frame->self;
        frame->self = struct_create(vm);
        frame->self->statics = vm_statics_of(vm, function);
        frame->is_construction = true;
    } else if (style == CALL_PLAIN && self) {
        frame->other = frame->self;
        frame->self = self;
    }
}

// Runs the current frame to its end. An exception that a frame from here on catches lands here.
static void finish_call(Vm *vm)
{
    if (++vm->reentry_depth > MAX_REENTRY_DEPTH) {
        vm_fail(vm, "events and callbacks are nested over %d deep", MAX_REENTRY_DEPTH);
    }
    const Frame *entry = vm->frame;
    jmp_buf *outer = vm->landing;
    jmp_buf landing;
    vm->landing = &landing;
    setjmp(landing);
    vm_interpret(vm, entry);
    vm->landing = outer;
    vm->reentry_depth--;
}

static Value call_from_c(Vm *vm, Value callee, Struct *self, Struct *other, const Value *arguments,
                         int count)
{
    const Frame *caller = vm->frame;
    check_room(vm, caller->top, count);
    for (int i = 0; i < count; i++) {
        caller->top[i] = arguments[i];
    }
    Value result = value_undefined();
    vm->ops += COST_CALL;
    vm_begin_call(vm, callee, self, caller->top, count, &result, CALL_PLAIN);
    if (vm->frame != caller) {
        vm->frame->other = other ? other : vm->frame->other;
        finish_call(vm);
    }
    return result;
}

Value vm_call(Vm *vm, Value callee, const Value *arguments, int count)
{
    return call_from_c(vm, callee, NULL, NULL, arguments, count);
}

Value vm_call_as(Vm *vm, Function *function, Struct *self, Struct *other)
{
    Struct method = {.cell.type = VALUE_METHOD, .function = function};
    return call_from_c(vm, value_struct(&method), self, other, NULL, 0);
}
