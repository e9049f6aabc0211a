// Built-ins that turn values into text, or print them.
#include "runner/builtins/builtins.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

// Replaces {0}, {1}...
static Value fill_in(Vm *vm, const String *format, Array *values)
{
    size_t start = text_begin(vm);
    heap_keep(vm, value_array(values));
    for (const char *at = format->bytes; *at;) {
        char *end = NULL;
        long index = *at == '{' && isdigit((unsigned char)at[1]) ? strtol(at + 1, &end, 10) : -1;
        if (index >= 0 && index < values->count && *end == '}') {
            text_add_value(vm, values->items[index]);
            at = end + 1;
        } else {
            text_add_bytes(vm, at++, 1);
        }
    }
    heap_drop(vm, 1);
    return value_string(text_end(vm, start));
}

static Array *arguments_from(const Call *call, int first)
{
    Array *values = array_create(call->vm, 0);
    for (int i = first; i < call->count; i++) {
        array_push(call->vm, values, call->arguments[i]);
    }
    return values;
}

static Value builtin_string(const Call *call)
{
    if (call->count > 1 && call->arguments[0].type == VALUE_STRING) {
        return fill_in(call->vm, call->arguments[0].string, arguments_from(call, 1));
    }
    return call->count ? value_string(argument_text(call, 0)) : value_text(call->vm, "");
}

static Value builtin_string_ext(const Call *call)
{
    return fill_in(call->vm, argument_string(call, 0), argument_array(call, 1));
}

// The variant is 1 for show_debug_message_ext.
static Value builtin_show_debug_message(const Call *call)
{
    const String *line = (variant(call) ? builtin_string_ext : builtin_string)(call).string;
    FILE *output = call->vm->options.output;
    vm_charge_bytes(call->vm, (size_t)line->size);
    if (line->size > 0 || !call->vm->options.html5) {
        fwrite(line->bytes, 1, (size_t)line->size, output);
        fputc('\n', output);
    }
    if (ferror(output)) {
        vm_stop(call->vm, RUNNER_FAILED);
    }
    return value_undefined();
}

static Value builtin_string_format(const Call *call)
{
    Vm *vm = call->vm;
    double real = argument_real(call, 0);
    int width = argument_int(call, 1);
    int decimals = argument_int(call, 2);
    if (!isfinite(real)) {
        return value_string(argument_text(call, 0));
    }
    if (decimals > 2000 || width > 2000) {
        vm_error(vm, "string_format cannot give that many digits");
    }
    decimals = decimals < 0 ? 0 : decimals;
    width = (width < 0 ? 0 : width) + (decimals ? decimals + 1 : 0);
    size_t start = text_begin(vm);
    text_add_fixed(vm, real, width, decimals);
    return value_string(text_end(vm, start));
}

enum { JOIN_DELIMITED = 1, JOIN_ARRAY = 2 };

static Value builtin_string_join(const Call *call)
{
    Vm *vm = call->vm;
    int first = variant(call) & JOIN_DELIMITED;
    const String *delimiter = first ? argument_string(call, 0) : NULL;
    bool has_array = variant(call) & JOIN_ARRAY;
    Array *values = has_array ? argument_array(call, first) : arguments_from(call, first);
    Range range = argument_range(call, has_array ? first + 1 : call->count, values->count);
    size_t start = text_begin(vm);
    heap_keep(vm, value_array(values));
    for (int i = 0; i < range.count; i++) {
        if (i > 0 && delimiter) {
            text_add_bytes(vm, delimiter->bytes, (size_t)delimiter->size);
        }
        text_add_value(vm, range_item(values, range, i));
    }
    heap_drop(vm, 1);
    vm->ops += (uint64_t)range.count;
    return value_string(text_end(vm, start));
}

const Builtin formatting_builtins[] = {
    BUILTIN(string),
    BUILTIN(string_ext),
    BUILTIN(show_debug_message),
    {"show_debug_message_ext", builtin_show_debug_message, 1},
    BUILTIN(string_format),
    {"string_concat", builtin_string_join, 0},
    {"string_concat_ext", builtin_string_join, JOIN_ARRAY},
    {"string_join", builtin_string_join, JOIN_DELIMITED},
    {"string_join_ext", builtin_string_join, JOIN_DELIMITED | JOIN_ARRAY},
    {0},
};
