// How a run goes wrong: errors, exceptions, and the reports that they leave.
#include "runner/machine/vm.h"

enum { MESSAGE_SIZE = 512, FRAMES_REPORTED = 12, FRAMES_IN_EXCEPTION = 64 };

#define FORMAT_MESSAGE(message, format)                         \
    do {                                                        \
        va_list arguments;                                      \
        va_start(arguments, format);                            \
        vsnprintf(message, sizeof(message), format, arguments); \
        va_end(arguments);                                      \
    } while (0)

static int frame_line(const Frame *frame)
{
    const Function *function = frame->function;
    ptrdiff_t index = frame->next - function->code.items;
    return function->lines.items[index > 0 ? index - 1 : 0];
}

Array *vm_call_stack(Vm *vm, int most)
{
    Array *stack = array_create(vm, 0);
    for (const Frame *frame = vm->frame; frame > vm->frames && stack->count < most; frame--) {
        if (frame->function) {
            size_t start = text_begin(vm);
            text_add_format(vm, "%s:%d", frame->function->title, frame_line(frame));
            array_push(vm, stack, value_string(text_end(vm, start)));
        }
    }
    return stack;
}

static FILE *begin_report(const Vm *vm)
{
    fflush(vm->options.output);
    return vm->options.errors;
}

static bool is_explained(Vm *vm, const char *message)
{
    RunnerError error = {.message = message};
    for (const Frame *frame = vm->frame; frame > vm->frames; frame--) {
        if (frame->function && error.stack.count < FRAMES_IN_EXCEPTION) {
            RunnerCall call = {frame->function->title, frame_line(frame)};
            VEC_PUSH(vm->arena, error.stack, call);
        }
    }
    return vm->options.explain_error(vm->options.context, &error);
}

static _Noreturn void report_and_stop(Vm *vm, const char *heading, const char *message,
                                      RunnerStatus status)
{
    FILE *errors = begin_report(vm);
    if (status == RUNNER_FAILED && vm->options.explain_error && is_explained(vm, message)) {
        vm_stop(vm, RUNNER_RAISED);
    }
    fprintf(errors, "%s: %s\n", heading, message);
    int shown = 0;
    for (const Frame *frame = vm->frame; frame > vm->frames; frame--) {
        if (frame->function && shown++ < FRAMES_REPORTED) {
            fprintf(errors, "  at %s (line %d)\n", frame->function->title, frame_line(frame));
        }
    }
    if (shown > FRAMES_REPORTED) {
        fprintf(errors, "  and %d more calls\n", shown - FRAMES_REPORTED);
    }
    vm_stop(vm, status);
}

void vm_stop(Vm *vm, RunnerStatus status)
{
    vm->status = vm->has_aborted ? RUNNER_RAISED : status;
    longjmp(vm->exit, 1);
}

void vm_fail(Vm *vm, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    FORMAT_MESSAGE(message, format);
    report_and_stop(vm, "GML error", message, RUNNER_FAILED);
}

void vm_reject(Vm *vm, const char *what)
{
    vm_fail(vm, "this relies on %s, which is not confirmed for GameMaker", what);
}

void vm_invalid(Vm *vm, const char *unit, int line, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    FORMAT_MESSAGE(message, format);
    if (line > 0) {
        fprintf(begin_report(vm), "invalid GML: %s:%d: %s\n", unit, line, message);
    } else {
        fprintf(begin_report(vm), "invalid GML: %s: %s\n", unit, message);
    }
    vm_stop(vm, RUNNER_FAILED);
}

static _Noreturn void land(Vm *vm, Value exception)
{
    const Handler *handler = &vm->handlers[--vm->handler_count];
    Frame *frame = handler->frame;
    frame->self = handler->self;
    frame->other = handler->other;
    frame->slots[handler->instruction->b] = exception;
    frame->next = handler->instruction + 1 + handler->instruction->a;
    vm->frame = frame;
    vm->text_size = handler->text_size;
    vm->heap.kept_count = handler->kept_count;
    vm->reentry_depth = handler->reentry_depth;
    vm->landing = handler->landing;
    longjmp(*handler->landing, 1);
}

// The struct in which modern GML receives a run-time error. Its `bound` field, which no other
// plain struct uses, marks it, so that an error stays one when a `finally` passes it on.
static Value exception_create(Vm *vm, const char *message, RunnerStatus status)
{
    const Frame *frame = vm->frame;
    while (frame > vm->frames && !frame->function) {
        frame--;
    }
    Struct *exception = struct_create(vm);
    exception->bound = status == RUNNER_FAILED ? exception : NULL;
    Value text = value_text(vm, message);
    struct_set(vm, exception, symbol_from(vm, "message"), text);
    struct_set(vm, exception, symbol_from(vm, "longMessage"), text);
    struct_set(vm, exception, symbol_from(vm, "script"),
               value_text(vm, frame->function ? frame->function->title : ""));
    struct_set(vm, exception, symbol_from(vm, "line"),
               value_real(frame->function ? frame_line(frame) : 0));
    struct_set(vm, exception, symbol_from(vm, "stacktrace"),
               value_array(vm_call_stack(vm, FRAMES_IN_EXCEPTION)));
    return value_struct(exception);
}

// Returns only if nothing catches the exception.
static void offer(Vm *vm, Value exception)
{
    if (vm->handler_count > 0) {
        land(vm, exception);
    }
    Value handler = vm->unhandled_handler;
    vm->unhandled_handler = value_undefined();
    heap_keep(vm, exception);
    // The manual makes the handler's result the exit code, and does not say what it is otherwise.
    Value code =
        vm_function_of(vm, handler) ? vm_call(vm, handler, &exception, 1) : value_undefined();
    if (value_is_number(code)) {
        vm->exit_code = (int)real_to_int64(value_number(code));
        vm_stop(vm, RUNNER_ENDED);
    }
}

void vm_error(Vm *vm, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    FORMAT_MESSAGE(message, format);
    if (!vm->is_classic) {
        offer(vm, exception_create(vm, message, RUNNER_FAILED));
    }
    report_and_stop(vm, "GML error", message, RUNNER_FAILED);
}

void vm_throw(Vm *vm, Value exception)
{
    offer(vm, exception);
    bool is_error = exception.type == VALUE_STRUCT && exception.structure->bound;
    // What `show_error` threw has the same fields as an error.
    bool has_message = exception.type == VALUE_STRUCT &&
                       struct_lookup(exception.structure, symbol_from(vm, "longMessage"));
    const Value *message =
        has_message ? struct_lookup(exception.structure, symbol_from(vm, "message")) : NULL;
    size_t start = text_begin(vm);
    text_add_value(vm, message ? *message : exception);
    report_and_stop(vm, is_error ? "GML error" : "uncaught exception", text_end(vm, start)->bytes,
                    is_error ? RUNNER_FAILED : RUNNER_RAISED);
}

void vm_report(Vm *vm, const char *message, bool is_fatal)
{
    if (!vm->is_classic && !vm->options.html5) {
        offer(vm, exception_create(vm, message, RUNNER_RAISED));
    }
    fprintf(begin_report(vm), "%s\n", message);
    vm->status = RUNNER_RAISED;
    vm->has_aborted |= is_fatal;
    if (!vm->options.html5 && (is_fatal || !vm->is_classic)) {
        vm_stop(vm, RUNNER_RAISED);
    }
}
