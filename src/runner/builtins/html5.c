// Where the built-ins of the HTML5 runtime differ from the desktop's. With --html5, each entry here
// stands in front of the built-in of its name. It gives HTML5's result, or stops the run where that
// result is one that no game could want.
#include "runner/builtins/builtins.h"

#include <math.h>
#include <string.h>

static Value as_on_desktop(const Call *call)
{
    return call->function->run_on_desktop(call);
}

static void stop_if(const Call *call, bool is_met, const char *fault)
{
    if (is_met) {
        vm_fail(call->vm, "on HTML5, `%s` %s", call->function->name, fault);
    }
}

// Types

static Value truth_as_number(const Call *call)
{
    return value_real(as_on_desktop(call).real);
}

static Value builtin_is_struct(const Call *call)
{
    return argument(call, 0).type == VALUE_METHOD ? value_bool(false) : as_on_desktop(call);
}

static Value builtin_is_numeric(const Call *call)
{
    return argument(call, 0).type == VALUE_HANDLE ? value_bool(false) : as_on_desktop(call);
}

static Value builtin_array_length(const Call *call)
{
    bool is_measured = argument(call, 0).type == VALUE_ARRAY || call->vm->is_classic;
    return is_measured ? as_on_desktop(call) : value_undefined();
}

static Value builtin_gc_collect(const Call *call)
{
    (void)call;
    return value_undefined();
}

// Numbers

static Value builtin_sign(const Call *call)
{
    return isnan(argument_real(call, 0)) ? value_real(1) : as_on_desktop(call);
}

static Value builtin_frac(const Call *call)
{
    stop_if(call, fabs(argument_real(call, 0)) >= 0x1p31, "is wrong from 2^31 up");
    return as_on_desktop(call);
}

static Value builtin_sqrt(const Call *call)
{
    if (!(argument_real(call, 0) >= 0)) {
        vm_error(call->vm, "cannot apply sqrt to a negative number");
    }
    return as_on_desktop(call);
}

// As quotients, these two miss some whole results: log10(1000) is just below 3.
static Value builtin_log2(const Call *call)
{
    return value_real(log(argument_real(call, 0)) / log(2));
}

static Value builtin_log10(const Call *call)
{
    return value_real(log(argument_real(call, 0)) / log(10));
}

static Value builtin_string_format(const Call *call)
{
    double real = argument_real(call, 0);
    int decimals = argument_int(call, 2);
    if (decimals < 0 || decimals > 100) {
        vm_error(call->vm, "string_format cannot give %d decimals", decimals);
    }
    stop_if(call, !isfinite(real), "spells NaN and infinity as JavaScript does");
    stop_if(call, fabs(real) >= 1e21, "writes an exponent from 1e21 up");
    call->arguments[0] = value_real(real + 0.0); // -0 has no sign
    return as_on_desktop(call);
}

// Strings. They are UTF-16, in which a character beyond U+FFFF is a pair of units.

static bool starts_pair(char byte)
{
    return (unsigned char)byte >= 0xF0;
}

// The unit at which the character of that index starts, or the end of the string.
static int64_t unit_of(const String *string, int64_t index)
{
    int count = index < string->length ? (int)index : string->length;
    int end = string->size == string->length ? 0 : string_offset(string, count);
    int64_t unit = count;
    for (int i = 0; i < end; i++) {
        unit += starts_pair(string->bytes[i]);
    }
    return unit;
}

// How many of the first units belong to a pair.
static int64_t paired_units(const String *string, int64_t count)
{
    int64_t paired = 0;
    for (int i = 0; string->size != string->length && i < string->size && count > 0; i++) {
        if (starts_pair(string->bytes[i])) {
            paired += count > 1 ? 2 : 1;
            count -= 2;
        } else if (((unsigned char)string->bytes[i] & 0xC0) != 0x80) {
            count--;
        }
    }
    return paired;
}

// `unit` is where HTML5 takes the character of that index to be.
static void check_unit(const Call *call, const String *string, int64_t unit, int64_t index)
{
    int64_t end = unit_of(string, string->length);
    stop_if(call, (unit < end ? unit : end) != unit_of(string, index),
            "miscounts characters beyond U+FFFF");
}

// HTML5 should skip one unit for each pair on its way, and skips one for each half.
static int64_t checked_start(const Call *call, const String *string, int position)
{
    int index = position < 1 ? 0 : position - 1;
    int64_t unit = index + paired_units(string, index);
    check_unit(call, string, unit, index);
    return unit;
}

static Value builtin_string_copy(const Call *call)
{
    const String *string = argument_string(call, 0);
    int position = argument_int(call, 1) < 1 ? 1 : argument_int(call, 1);
    int count = argument_int(call, 2);
    stop_if(call, count < 0 && position > 1, "copies backwards for a negative count");
    if (count > 0) {
        int64_t first = checked_start(call, string, position);
        int64_t skipped = paired_units(string, first + count) - paired_units(string, first);
        check_unit(call, string, first + count + skipped, position - 1 + count);
    }
    return as_on_desktop(call);
}

// It takes every character that it deletes to be as wide as the first.
static Value builtin_string_delete(const Call *call)
{
    String *string = argument_string(call, 0);
    int index = argument_int(call, 1) - 1;
    int count = argument_int(call, 2);
    if (index < 0 || count < 1) {
        return value_string(string);
    }
    int64_t first = unit_of(string, index);
    check_unit(call, string, first + count * (unit_of(string, index + 1) - first), index + count);
    return as_on_desktop(call);
}

static Value builtin_string_pos(const Call *call)
{
    stop_if(call, argument_string(call, 0)->size == 0, "has its own results for an empty string");
    if (call->count > 2) {
        checked_start(call, argument_string(call, 1), argument_int(call, 2));
    }
    return as_on_desktop(call);
}

static Value builtin_string_split(const Call *call)
{
    stop_if(call, argument_string(call, 1)->size == 0, "has its own results for an empty string");
    return as_on_desktop(call);
}

// Matches may overlap.
static Value builtin_string_count(const Call *call)
{
    const String *part = argument_string(call, 0);
    const String *string = argument_string(call, 1);
    int count = 0;
    for (const char *at = string->bytes; part->size && (at = strstr(at, part->bytes)); at++) {
        count++;
    }
    vm_charge_bytes(call->vm, (size_t)string->size);
    return value_real(count);
}

static Value builtin_string_replace(const Call *call)
{
    for (const char *at = argument_string(call, 2)->bytes; (at = strchr(at, '$')); at++) {
        stop_if(call, at[1] && strchr("$&`'", at[1]), "takes `$` in the new text for a pattern");
    }
    return as_on_desktop(call);
}

static Value change_case(const Call *call)
{
    const String *string = argument_string(call, 0);
    if (string->length != string->size) {
        vm_fail(call->vm, "the runner lacks HTML5's `%s` beyond ASCII", call->function->name);
    }
    return as_on_desktop(call);
}

// Data structures

static Value builtin_ds_list_find_value(const Call *call)
{
    call->arguments[1] = value_real(round_half_even(argument_real(call, 1)));
    return as_on_desktop(call);
}

static Value reach_cell(const Call *call)
{
    const Structure *grid = argument_structure(call, 0, HANDLE_GRID);
    int x = argument_int(call, 1);
    int y = argument_int(call, 2);
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height) {
        vm_error(call->vm, "%s: there is no cell (%d, %d)", call->function->name, x, y);
    }
    return as_on_desktop(call);
}

// It overwrites.
static Value builtin_ds_map_add(const Call *call)
{
    if (as_on_desktop(call).real == 0) {
        map_store(call->vm, argument_structure(call, 0, HANDLE_MAP), argument(call, 1),
                  argument(call, 2));
    }
    return value_undefined();
}

static Value give_no_result(const Call *call)
{
    as_on_desktop(call);
    return value_undefined();
}

static const Builtin html5_builtins[] = {
    {"is_string", truth_as_number, 0},
    {"is_array", truth_as_number, 0},
    {"ds_exists", truth_as_number, 0},
    {"buffer_exists", truth_as_number, 0},
    {"script_exists", truth_as_number, 0},
    {"date_valid_datetime", truth_as_number, 0},
    BUILTIN(is_struct),
    BUILTIN(is_numeric),
    BUILTIN(array_length),
    {"array_length_1d", builtin_array_length, 0},
    BUILTIN(gc_collect),
    BUILTIN(sign),
    BUILTIN(frac),
    BUILTIN(sqrt),
    BUILTIN(log2),
    BUILTIN(log10),
    BUILTIN(string_format),
    BUILTIN(string_copy),
    BUILTIN(string_delete),
    BUILTIN(string_pos),
    {"string_pos_ext", builtin_string_pos, 0},
    {"string_last_pos", builtin_string_pos, 0},
    {"string_last_pos_ext", builtin_string_pos, 0},
    BUILTIN(string_split),
    BUILTIN(string_count),
    BUILTIN(string_replace),
    {"string_upper", change_case, 0},
    {"string_lower", change_case, 0},
    BUILTIN(ds_list_find_value),
    {"ds_grid_get", reach_cell, 0},
    {"ds_grid_set", reach_cell, 0},
    {"ds_grid_add", reach_cell, 0},
    {"ds_grid_multiply", reach_cell, 0},
    BUILTIN(ds_map_add),
    {"ds_map_replace", give_no_result, 0},
};

void html5_adapt(Function *function)
{
    for (int i = 0; i < COUNT_OF(html5_builtins); i++) {
        if (text_equal(html5_builtins[i].name, function->name)) {
            function->run_on_desktop = function->run;
            function->run = html5_builtins[i].run;
        }
    }
}
