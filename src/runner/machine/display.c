// Building text, and values as string() shows them.
#include "runner/machine/vm.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_DISPLAY_DEPTH = 200 };

// The containers being shown, innermost first.
typedef struct Enclosing {
    const Cell *cell;
    const struct Enclosing *outer;
    int depth;
} Enclosing;

size_t text_begin(const Vm *vm)
{
    return vm->text_size;
}

static char *text_extend(Vm *vm, size_t size)
{
    size_t needed = vm->text_size + size + 1;
    if (needed > vm->text_capacity) {
        if (needed > MAX_STRING_SIZE) {
            vm_fail(vm, "a string has outgrown the runner's limit of %d bytes", MAX_STRING_SIZE);
        }
        vm->text = heap_resize(vm, vm->text, vm->text_capacity, needed * 2);
        vm->text_capacity = needed * 2;
    }
    vm->text_size += size;
    return vm->text + vm->text_size - size;
}

void text_add_bytes(Vm *vm, const char *bytes, size_t size)
{
    memcpy(text_extend(vm, size), bytes, size);
}

void text_add(Vm *vm, const char *text)
{
    text_add_bytes(vm, text, strlen(text));
}

void text_add_format(Vm *vm, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = text_extend(vm, size);
    va_start(arguments, format);
    vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
}

void text_add_code_point(Vm *vm, uint32_t code_point)
{
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int tail = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    char *bytes = text_extend(vm, (size_t)tail + 1);
    for (int i = tail; i > 0; i--, code_point >>= 6) {
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
    }
    bytes[0] = (char)(leads[tail] | code_point);
}

String *text_end(Vm *vm, size_t start)
{
    size_t size = vm->text_size - start;
    vm->text_size = start;
    vm_charge_bytes(vm, size);
    return string_create(vm, size ? vm->text + start : "", size);
}

static void add_integer(Vm *vm, int64_t integer)
{
    char digits[24];
    char *first = digits + sizeof digits;
    uint64_t rest = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (integer < 0) {
        *--first = '-';
    }
    text_add_bytes(vm, first, (size_t)(digits + sizeof digits - first));
}

void text_add_fixed(Vm *vm, double real, int width, int decimals)
{
    // C rounds an exact half to the even digit, and HTML5 away from zero.
    if (!vm->options.html5 || fmod(fabs(ldexp(real, decimals + 1)), 2) != 1) {
        text_add_format(vm, "%*.*f", width, decimals, real);
    } else if (decimals == 0) {
        text_add_format(vm, "%*.0f", width, round(real));
    } else {
        // In full it ends in 25 or 75, so nothing is carried.
        text_add_format(vm, "%*.*f", width + 1, decimals + 1, real);
        vm->text[--vm->text_size - 1]++;
    }
}

static void add_real(Vm *vm, double real)
{
    if (!isfinite(real)) {
        text_add(vm, isnan(real) ? "NaN" : real < 0 ? "-inf" : "inf");
    } else if (vm->options.html5 && fabs(real) >= 1e21) {
        vm_fail(vm, "on HTML5, `string` writes an exponent from 1e21 up");
    } else if (real != trunc(real) || (vm->options.html5 && (real >= 0x1p31 || real < -0x1p31))) {
        text_add_fixed(vm, real, 0, 2);
    } else if (fabs(real) < 0x1p63) {
        add_integer(vm, (int64_t)real);
    } else {
        vm_reject(vm, "how string() shows a number beyond 2^63");
    }
}

static void add_handle(Vm *vm, Value value)
{
    static const char *const kinds[HANDLE_KIND_COUNT] = {
        "ds_map", "ds_list", "ds_stack", "ds_queue", "ds_grid", "ds_priority", "buffer", "instance",
        "script", "object",  "sprite",   "sound",    "room",    "font",        "asset",
    };
    text_add_format(vm, "ref %s %d", kinds[value.handle.kind], value.handle.index);
}

static void add_value(Vm *vm, Value value, const Enclosing *outer);

static void add_items(Vm *vm, const Array *array, const Enclosing *enclosing)
{
    for (int i = 0; i < array->count; i++) {
        text_add(vm, i ? "," : "");
        add_value(vm, array->items[i], enclosing);
    }
}

static void add_array(Vm *vm, const Array *array, const Enclosing *enclosing)
{
    if (!vm->is_classic) {
        text_add(vm, "[ ");
        add_items(vm, array, enclosing);
        text_add(vm, " ]");
        return;
    }
    text_add(vm, "{ ");
    for (int row = 0; row <= (array->rows ? array->rows->count : 0); row++) {
        text_add(vm, "{ ");
        add_items(vm, row ? array->rows->items[row - 1].array : array, enclosing);
        text_add(vm, " }, ");
    }
    text_add(vm, " }");
}

static void add_struct(Vm *vm, Struct *structure, const Enclosing *enclosing)
{
    const Value *custom = struct_lookup(structure, symbol_from(vm, "toString"));
    if (custom && custom->type == VALUE_METHOD) {
        const Struct *method = custom->structure;
        Struct *self = method->bound ? method->bound : structure;
        add_value(vm, vm_call_as(vm, method->function, self, vm->frame->self), NULL);
        return;
    }
    const char *separator = "";
    text_add(vm, "{ ");
    for (uint32_t i = 0; i <= structure->mask; i++) {
        Field field = structure->fields[i];
        if (field.value.type != VALUE_UNSET) {
            text_add_format(vm, "%s%s : ", separator, field.name->text);
            add_value(vm, field.value, enclosing);
            separator = ", ";
        }
    }
    text_add(vm, " }");
}

static void add_container(Vm *vm, Value value, const Enclosing *outer)
{
    for (const Enclosing *seen = outer; seen; seen = seen->outer) {
        if (seen->cell == value.cell) {
            text_add_format(vm, "\"Warning: recursive %s found\"", value_type_name(value));
            return;
        }
    }
    Enclosing enclosing = {value.cell, outer, outer ? outer->depth + 1 : 0};
    if (enclosing.depth > MAX_DISPLAY_DEPTH) {
        vm_fail(vm, "string() was given a value nested over %d deep", MAX_DISPLAY_DEPTH);
    }
    heap_keep(vm, value);
    if (value.type == VALUE_ARRAY) {
        add_array(vm, value.array, &enclosing);
    } else {
        add_struct(vm, value.structure, &enclosing);
    }
    heap_drop(vm, 1);
}

static void add_value(Vm *vm, Value value, const Enclosing *outer)
{
    switch (value.type) {
    case VALUE_REAL:
    case VALUE_BOOL:
    case VALUE_INT32:
        add_real(vm, value.real);
        break;
    case VALUE_INT64:
        add_integer(vm, value.integer);
        break;
    case VALUE_HANDLE:
        add_handle(vm, value);
        break;
    case VALUE_UNSET:
    case VALUE_UNDEFINED:
        text_add(vm, "undefined");
        break;
    case VALUE_POINTER:
        if (value.integer == 0 && !vm->is_classic) {
            text_add(vm, "null");
        } else {
            text_add_format(vm, "%016" PRIX64, (uint64_t)value.integer);
        }
        break;
    case VALUE_STRING:
        text_add(vm, outer ? "\"" : "");
        text_add_bytes(vm, value.string->bytes, (size_t)value.string->size);
        text_add(vm, outer ? "\"" : "");
        break;
    case VALUE_METHOD:
        text_add_format(vm, "function %s", value.structure->function->title);
        break;
    case VALUE_ARRAY:
    case VALUE_STRUCT:
        add_container(vm, value, outer);
        break;
    }
}

void text_add_value(Vm *vm, Value value)
{
    add_value(vm, value, NULL);
}

const char *value_type_name(Value value)
{
    static const char *const names[] = {
        "unknown",   "number", "bool",   "int32", "int64",  "ref",
        "undefined", "ptr",    "string", "array", "struct", "method",
    };
    return names[value.type];
}
