// The machine that executes compiled GML. GML calls use its own stack, not C's. An error leaves by
// longjmp, so C code keeps nothing that needs freeing outside the heap or the arena.
#ifndef PYGML_RUNNER_VM_H
#define PYGML_RUNNER_VM_H

#include "base/map.h"
#include "runner/machine/code.h"
#include "runner/runner.h"

#include <setjmp.h>

// The fuzzer divides the limits, so that it reaches them and a run starts quickly.
#ifndef LIMIT_DIVISOR
#define LIMIT_DIVISOR 1
#endif

enum {
    MAX_CALL_DEPTH = 50000 / LIMIT_DIVISOR,
    MAX_REENTRY_DEPTH = 500, // GML called by a built-in, called by GML: this does use the C stack
    STACK_SLOTS = (1 << 22) / LIMIT_DIVISOR,
    CLASSIC_INDEX_LIMIT = 32000,
    CLASSIC_ARGUMENT_LIMIT = 16,
    MAX_ARRAY_LENGTH = (1 << 26) / LIMIT_DIVISOR,
    MAX_STRING_SIZE = (1 << 29) / LIMIT_DIVISOR,
};

enum { SCOPE_SELF = -1, SCOPE_OTHER = -2, SCOPE_ALL = -3, SCOPE_NOONE = -4, SCOPE_GLOBAL = -5 };

typedef struct {
    Function *function;      // NULL in the outermost frame, and under a built-in called by value
    const Instruction *next; // saved whenever the machine leaves its loop
    Value *slots;
    Value *top;
    Value *arguments;
    Value *result;
    Struct *self;
    Struct *other;
    uint64_t serial; // tells this call's variables from those of any other
    ProfileLine *profile_line;
    int argument_count;
    bool is_construction;
} Frame;

typedef struct {
    jmp_buf *landing;
    Frame *frame;
    const Instruction *instruction; // the OP_TRY
    Struct *self;
    Struct *other;
    size_t text_size;
    int kept_count;
    int reentry_depth;
} Handler;

struct Vm {
    uint64_t ops;
    uint64_t checkpoint; // the count at which the machine next looks up from its work
    Frame *frame;
    const Value *constants; // one past the last: operands index it backwards
    Struct *globals;
    double epsilon;
    bool is_classic;
    uint64_t call_count;
    RunnerOptions options;
    Arena *arena;
    Heap heap;
    Symbols symbols;

    Value *stack;
    Frame *frames;
    Handler *handlers;
    int handler_count;
    int handler_capacity;
    int reentry_depth;
    jmp_buf *landing; // of the innermost vm_call
    jmp_buf exit;
    RunnerStatus status;
    int exit_code;
    bool has_aborted; // by show_error. HTML5 carries on, but that stays what went wrong first
    Value unhandled_handler;

    char *text;
    size_t text_size;
    size_t text_capacity;

    VEC(Function *) functions; // written in GML
    VEC(Function *) builtins;  // those that the program names

    bool is_profiling;
    VEC(ProfileLine *) profile;
    Map own_functions; // by name: those that a profile does not take for helpers
    ProfileCost *profile_cost;
    uint64_t profiled_ops;

    struct Library *library;
    struct World *world;
};

// errors.c. None of these returns, except vm_report.

// A GML run-time error, which modern code can catch.
_Noreturn void vm_error(Vm *vm, const char *format, ...) PRINTF_LIKE(2);
// The code relies on what no source says GameMaker does. `what` completes "relies on ...".
_Noreturn void vm_reject(Vm *vm, const char *what);
// Something that no `catch` may hide: a limit, or a built-in that the runner lacks.
_Noreturn void vm_fail(Vm *vm, const char *format, ...) PRINTF_LIKE(2);
// A compile error.
_Noreturn void vm_invalid(Vm *vm, const char *unit, int line, const char *format, ...)
    PRINTF_LIKE(4);
_Noreturn void vm_throw(Vm *vm, Value exception);
// show_error. Returns if classic code asks to carry on.
void vm_report(Vm *vm, const char *message, bool is_fatal);
_Noreturn void vm_stop(Vm *vm, RunnerStatus status);
// Innermost first.
Array *vm_call_stack(Vm *vm, int most);

// call.c

// Calls from C, and runs until the function returns.
Value vm_call(Vm *vm, Value callee, const Value *arguments, int count);
Value vm_call_as(Vm *vm, Function *function, Struct *self, Struct *other);
// Makes the call's frame the current one, or runs a built-in to its end. `arguments` is the top of
// the stack. `receiver` is the `self` of an unbound callee, or NULL for the caller's.
void vm_begin_call(Vm *vm, Value callee, Struct *receiver, Value *arguments, int count,
                   Value *result, CallStyle style);
Frame *vm_enter(Vm *vm, Function *function, Value *arguments, int count, Value *result);
// NULL if the value is no method and names no function.
Function *vm_function_of(const Vm *vm, Value value);
Value vm_function_value(const Vm *vm, const Function *function);
Struct *vm_statics_of(Vm *vm, Function *function);

// interpret.c: runs until `entry` returns.
void vm_interpret(Vm *vm, const Frame *entry);

// execute.c
void vm_execute(Vm *vm, const Instruction *in);
// Collects garbage if that is due, and stops a game that is past its limit of operations.
void vm_pause(Vm *vm);

// operators.c
Value vm_binary(Vm *vm, Operator operation, Value left, Value right);
Value vm_unary(Vm *vm, Operator operation, Value operand);
Order vm_compare(Vm *vm, Operator operation, Value left, Value right);
bool vm_truth(Vm *vm, Value value);
int operator_orders(Operator comparison);
Order string_order(Vm *vm, const String *left, const String *right);
// Saturates; NaN gives 0.
int64_t real_to_int64(double real);
// Reads a number as real() does. Returns how many bytes it took, 0 if there is none.
size_t real_parse(const Vm *vm, const char *text, double *real);

// variables.c

// The struct or first instance that `owner` stands for, or NULL.
Struct *vm_find_scope(Vm *vm, Value owner);
// An unset value if there is no such variable.
Value vm_try_get(Vm *vm, Struct *scope, Symbol *name);
Value vm_get(Vm *vm, Struct *scope, Symbol *name);
void vm_set(Vm *vm, Struct *scope, Symbol *name, Value value);
Struct *vm_scope(Vm *vm, Value owner, const Symbol *name);
void vm_set_field(Vm *vm, Value owner, Symbol *name, Value value);
Value vm_get_index(Vm *vm, Value array, Value index);
void vm_set_index(Vm *vm, Value array, Value index, Value value);
Value vm_get_row(Vm *vm, Value array, Value index, bool may_create);
void vm_own(Vm *vm, Value *variable, uint64_t owner);
Value vm_own_field(Vm *vm, Value owner, Symbol *name);
Value vm_own_element(Vm *vm, Value array, Value index);
Value *vm_argument(Vm *vm, Value index, bool is_write);
void vm_with_begin(Vm *vm, Value *state, Value target);
bool vm_with_next(Vm *vm, Value *state);

// profile.c

void profile_enter_line(Vm *vm, ProfileLine *line);
// Charges what has been executed since the last line began.
void profile_settle(Vm *vm);

// Stands for a local variable of this call, as the owner of an array.
static inline uint64_t frame_owner(const Frame *frame, int slot)
{
    return frame->serial << 20 | (uint32_t)slot;
}

// A plain number on classic, and on HTML5 for a structure or a buffer.
static inline Value vm_handle(const Vm *vm, HandleKind kind, int index)
{
    if (vm->is_classic || (vm->options.html5 && kind <= HANDLE_BUFFER)) {
        return value_real(index);
    }
    return (Value){.handle = {index, kind}, .type = VALUE_HANDLE};
}

static inline void vm_charge_bytes(Vm *vm, size_t bytes)
{
    vm->ops += bytes / BYTES_PER_OP;
}

static inline void vm_charge_moves(Vm *vm, int64_t values)
{
    vm->ops += (uint64_t)values / MOVES_PER_OP;
}

#endif
