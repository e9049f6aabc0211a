// What the operators do for every pair of types. The machine's loop handles two reals itself.
#include "runner/machine/vm.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const spellings[] = {
    "+", "-",  "*", "/",  "mod", "div", "&",  "|", "^", "<<", ">>", "^^", "==", "!=",
    "<", "<=", ">", ">=", "&&",  "||",  "??", "-", "+", "!",  "~",  "++", "--", "!",
};

static _Noreturn void mismatch(Vm *vm, Operator operation, Value left, Value right)
{
    vm_error(vm, "`%s` cannot take %s and %s", spellings[operation], value_type_name(left),
             value_type_name(right));
}

int64_t real_to_int64(double real)
{
    if (fabs(real) < 0x1p63) {
        return (int64_t)real;
    }
    return isnan(real) ? 0 : real < 0 ? INT64_MIN : INT64_MAX;
}

size_t real_parse(const Vm *vm, const char *text, double *real)
{
    const char *start = text;
    while (isspace((unsigned char)*start)) {
        start++;
    }
    const char *digits = start + (*start == '-' || *start == '+');
    if (!isdigit((unsigned char)digits[*digits == '.'])) {
        return 0;
    }
    if (vm->is_classic && digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x') {
        *real = 0;
        return (size_t)(digits + 1 - text);
    }
    char *end = NULL;
    *real = strtod(start, &end);
    return (size_t)(end - text);
}

bool vm_truth(Vm *vm, Value value)
{
    if (value.type == VALUE_HANDLE) {
        return value.handle.index > 0;
    }
    if (value_is_number(value)) {
        double real = value_number(value);
        return real > 0.5 || (vm->is_classic && real == 0.5);
    }
    if (vm->is_classic) {
        vm_fail(vm, "a condition must be a number on classic, not %s", value_type_name(value));
    }
    double real = 0;
    switch (value.type) {
    case VALUE_UNDEFINED:
        return false;
    case VALUE_POINTER:
        return value.integer != 0;
    case VALUE_STRUCT:
    case VALUE_METHOD:
        return true;
    case VALUE_STRING:
        if (real_parse(vm, value.string->bytes, &real)) {
            return real > 0.5;
        }
        if (text_equal(value.string->bytes, "true") || text_equal(value.string->bytes, "false")) {
            return value.string->bytes[0] == 't';
        }
        break;
    default:
        break;
    }
    vm_error(vm, "%s cannot be a condition", value_type_name(value));
}

int operator_orders(Operator comparison)
{
    static const int orders[] = {
        ORDER_EQUAL,   ORDER_LESS | ORDER_GREATER | ORDER_NONE,
        ORDER_LESS,    ORDER_LESS | ORDER_EQUAL,
        ORDER_GREATER, ORDER_GREATER | ORDER_EQUAL,
    };
    return orders[comparison - OPERATOR_EQUAL];
}

Order string_order(Vm *vm, const String *left, const String *right)
{
    int shared = left->size < right->size ? left->size : right->size;
    int at = 0;
    while (at < shared && left->bytes[at] == right->bytes[at]) {
        at++;
    }
    vm_charge_bytes(vm, (size_t)at);
    if (at == shared) {
        return left->size == right->size ? ORDER_EQUAL
               : at == left->size        ? ORDER_LESS
                                         : ORDER_GREATER;
    }
    unsigned first = (unsigned char)left->bytes[at];
    unsigned second = (unsigned char)right->bytes[at];
    // UTF-16 puts the surrogates, and so all beyond U+FFFF, before U+E000.
    if (first >= 0xEE && second >= 0xEE && (first >= 0xF0) != (second >= 0xF0)) {
        if (!vm->options.html5) {
            vm_reject(vm, "the order of characters beyond U+FFFF against those from U+E000");
        }
        return first < second ? ORDER_GREATER : ORDER_LESS;
    }
    return first < second ? ORDER_LESS : ORDER_GREATER;
}

static Order real_order(const Vm *vm, double left, double right)
{
    if (left == right || fabs(left - right) <= vm->epsilon) {
        return ORDER_EQUAL;
    }
    if (isnan(left) || isnan(right)) {
        return vm->options.html5 ? ORDER_GREATER : ORDER_NONE;
    }
    return left < right ? ORDER_LESS : ORDER_GREATER;
}

static Order number_order(const Vm *vm, Value left, Value right)
{
    if (left.type == VALUE_INT64 && right.type == VALUE_INT64) {
        return left.integer == right.integer  ? ORDER_EQUAL
               : left.integer < right.integer ? ORDER_LESS
                                              : ORDER_GREATER;
    }
    if (left.type == VALUE_HANDLE && right.type == VALUE_HANDLE &&
        left.handle.kind != right.handle.kind) {
        return ORDER_NONE;
    }
    return real_order(vm, value_number(left), value_number(right));
}

// Where the other operand is a number, a string stands for its numeric prefix and an instance for
// its id.
static Value comparable(Vm *vm, Value value)
{
    double real = 0;
    if (value.type == VALUE_STRING && real_parse(vm, value.string->bytes, &real)) {
        return value_real(real);
    }
    if (value.type == VALUE_STRUCT && value.structure->instance) {
        return vm_get(vm, value.structure, symbol_from(vm, "id"));
    }
    return value;
}

Order vm_compare(Vm *vm, Operator operation, Value left, Value right)
{
    bool is_equality = operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL;
    if (left.type == VALUE_STRING && right.type == VALUE_STRING) {
        if (!is_equality) {
            return string_order(vm, left.string, right.string);
        }
        bool is_equal = string_equal(left.string, right.string);
        vm_charge_bytes(vm, is_equal ? (size_t)left.string->size : 0);
        return is_equal ? ORDER_EQUAL : ORDER_NONE;
    }
    if (value_is_number(left) && value_is_number(right)) {
        return number_order(vm, left, right);
    }
    if (vm->is_classic) {
        vm_fail(vm, "this relies on `%s` between %s and %s, which is not confirmed for classic",
                spellings[operation], value_type_name(left), value_type_name(right));
    }
    if (value_is_number(left) || value_is_number(right)) {
        Value first = comparable(vm, left);
        Value second = comparable(vm, right);
        if (value_is_number(first) && value_is_number(second)) {
            return number_order(vm, first, second);
        }
    }
    if (left.type == right.type &&
        (left.type == VALUE_UNDEFINED || left.integer == right.integer)) {
        return ORDER_EQUAL;
    }
    if (!is_equality && left.type != VALUE_UNDEFINED && right.type != VALUE_UNDEFINED) {
        mismatch(vm, operation, left, right);
    }
    return ORDER_NONE;
}

static int64_t to_integer(Value value)
{
    return value.type == VALUE_INT64 ? value.integer : real_to_int64(value_number(value));
}

// JavaScript's ToInt32.
static int32_t to_int32(Value value)
{
    double real = value_number(value);
    return isfinite(real) ? (int32_t)(uint32_t)(int64_t)fmod(real, 0x1p32) : 0;
}

static int64_t shift(Operator operation, int64_t bits, int64_t count)
{
    if (operation == OPERATOR_SHIFT_LEFT) {
        return (int64_t)((uint64_t)bits << count);
    }
    return bits < 0 ? ~(~bits >> count) : bits >> count;
}

static Value bit_operation(Vm *vm, Operator operation, Value left, Value right)
{
    bool is_shift = operation > OPERATOR_BIT_XOR;
    bool is_wide = left.type == VALUE_INT64 || (right.type == VALUE_INT64 && !is_shift);
    bool is_narrow = vm->options.html5 && !is_wide;
    int64_t first = is_narrow ? to_int32(left) : to_integer(left);
    int64_t second = is_narrow ? to_int32(right) : to_integer(right);
    int64_t bits = 0;
    if (!is_shift) {
        bits = operation == OPERATOR_BIT_AND  ? first & second
               : operation == OPERATOR_BIT_OR ? first | second
                                              : first ^ second;
    } else if (second < 0 || second > 63) {
        vm_reject(vm, "a shift by less than 0 or more than 63 bits");
    } else if (is_narrow) {
        // HTML5 shifts the low 32 bits of the magnitude.
        double real = value_number(left);
        int64_t magnitude = (uint32_t)to_int32(value_real(fabs(real)));
        bits = shift(operation, magnitude, second);
        return real < 0 ? value_real(-(double)bits) : value_int64(bits);
    } else {
        bits = shift(operation, first, second);
    }
    return is_narrow ? value_real((double)bits) : value_int64(bits);
}

static Value integer_arithmetic(Vm *vm, Operator operation, int64_t left, int64_t right)
{
    int64_t result = 0;
    bool overflows = false;
    if (operation == OPERATOR_ADD) {
        overflows = __builtin_add_overflow(left, right, &result);
    } else if (operation == OPERATOR_SUBTRACT) {
        overflows = __builtin_sub_overflow(left, right, &result);
    } else if (operation == OPERATOR_MULTIPLY) {
        overflows = __builtin_mul_overflow(left, right, &result);
    } else if (right == 0) {
        vm_error(vm, "`%s` by zero", spellings[operation]);
    } else if (right == -1) {
        overflows = operation != OPERATOR_MOD && __builtin_sub_overflow(0, left, &result);
    } else if (operation == OPERATOR_DIVIDE && vm->is_classic && left % right != 0) {
        vm_reject(vm, "whether classic divides the results of bit operations as integers");
    } else {
        result = operation == OPERATOR_MOD ? left % right : left / right;
    }
    if (overflows) {
        vm_reject(vm, "what an int64 does when it overflows");
    }
    return value_int64(result);
}

static Value real_arithmetic(Vm *vm, Operator operation, double left, double right)
{
    switch (operation) {
    case OPERATOR_ADD:
        return value_real(left + right);
    case OPERATOR_SUBTRACT:
        return value_real(left - right);
    case OPERATOR_MULTIPLY:
        return value_real(left * right);
    case OPERATOR_DIVIDE:
        if (right == 0 && vm->is_classic) {
            vm_reject(vm, "what classic does on division by zero");
        }
        return value_real(left / right);
    case OPERATOR_MOD:
        if (right == 0) {
            vm_error(vm, "`mod` by zero");
        }
        return value_real(fmod(left, right));
    default:
        break;
    }
    int64_t dividend = vm->options.html5 ? to_int32(value_real(left)) : real_to_int64(left);
    int64_t divisor = vm->options.html5 ? to_int32(value_real(right)) : real_to_int64(right);
    return value_real((double)integer_arithmetic(vm, OPERATOR_DIV, dividend, divisor).integer);
}

static Value text_operation(Vm *vm, Operator operation, Value left, Value right)
{
    if (operation == OPERATOR_ADD && left.type == VALUE_STRING && right.type == VALUE_STRING) {
        vm_charge_bytes(vm, (size_t)left.string->size + (size_t)right.string->size);
        if (left.string->size == 0 || right.string->size == 0) {
            return left.string->size ? left : right;
        }
        return value_string(string_join(vm, left.string, right.string));
    }
    if (value_is_number(left) && right.type == VALUE_STRING) {
        if (operation == OPERATOR_ADD) {
            vm_reject(vm, "the result of adding a string to a number");
        }
        if (operation == OPERATOR_MULTIPLY) {
            size_t start = text_begin(vm);
            for (int64_t i = right.string->size ? to_integer(left) : 0; i > 0; i--) {
                text_add_bytes(vm, right.string->bytes, (size_t)right.string->size);
            }
            return value_string(text_end(vm, start));
        }
    }
    mismatch(vm, operation, left, right);
}

static bool is_integer(Value value)
{
    return value.type == VALUE_INT64 || value.type == VALUE_INT32;
}

Value vm_binary(Vm *vm, Operator operation, Value left, Value right)
{
    if (operation >= OPERATOR_XOR) {
        if (operation >= OPERATOR_EQUAL && operation <= OPERATOR_GREATER_EQUAL) {
            return value_bool(vm_compare(vm, operation, left, right) & operator_orders(operation));
        }
        int trues = vm_truth(vm, left) + vm_truth(vm, right);
        return value_bool(operation == OPERATOR_XOR   ? trues == 1
                          : operation == OPERATOR_AND ? trues == 2
                                                      : trues > 0);
    }
    if (!value_is_number(left) || !value_is_number(right)) {
        return text_operation(vm, operation, left, right);
    }
    if (operation >= OPERATOR_BIT_AND) {
        return bit_operation(vm, operation, left, right);
    }
    if (is_integer(left) && is_integer(right)) {
        Value result = integer_arithmetic(vm, operation, to_integer(left), to_integer(right));
        if (left.type == VALUE_INT32 && right.type == VALUE_INT32) {
            return (Value){.real = (int32_t)result.integer, .type = VALUE_INT32};
        }
        return result;
    }
    return real_arithmetic(vm, operation, value_number(left), value_number(right));
}

Value vm_unary(Vm *vm, Operator operation, Value operand)
{
    if (operation == OPERATOR_NOT || operation == OPERATOR_TRUTH) {
        return value_bool(vm_truth(vm, operand) == (operation == OPERATOR_TRUTH));
    }
    if (!value_is_number(operand)) {
        vm_error(vm, "`%s` cannot take %s", spellings[operation], value_type_name(operand));
    }
    Value one = operand.type == VALUE_INT64 ? value_int64(1) : value_real(1);
    switch (operation) {
    case OPERATOR_NEGATE:
        return operand.type == VALUE_INT64
                   ? integer_arithmetic(vm, OPERATOR_SUBTRACT, 0, operand.integer)
                   : value_real(-value_number(operand));
    case OPERATOR_BIT_NOT:
        return bit_operation(vm, OPERATOR_BIT_XOR, operand, value_real(-1));
    case OPERATOR_INCREMENT:
        return vm_binary(vm, OPERATOR_ADD, operand, one);
    case OPERATOR_DECREMENT:
        return vm_binary(vm, OPERATOR_SUBTRACT, operand, one);
    default:
        return operand;
    }
}
