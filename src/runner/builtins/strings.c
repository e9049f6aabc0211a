// String functions. Positions count code points from 1. GameMaker keeps no length or index, so each
// is charged for the bytes that it would scan.
#include "runner/builtins/builtins.h"

#include <ctype.h>
#include <string.h>

static Value piece(Vm *vm, const String *string, int first_byte, int end_byte)
{
    vm_charge_bytes(vm, (size_t)end_byte);
    return value_string(
        string_create(vm, string->bytes + first_byte, (size_t)(end_byte - first_byte)));
}

static void add_piece(Vm *vm, const String *string, int first_byte, int end_byte)
{
    text_add_bytes(vm, string->bytes + first_byte, (size_t)(end_byte - first_byte));
}

static Value finish(Vm *vm, size_t start)
{
    return value_string(text_end(vm, start));
}

static bool matches_at(const String *string, int offset, const String *part)
{
    return offset >= 0 && part->size <= string->size - offset &&
           memcmp(string->bytes + offset, part->bytes, (size_t)part->size) == 0;
}

// The byte at which `part` next occurs, or -1.
static int find(Vm *vm, const String *string, const String *part, int offset)
{
    const char *found = part->size ? strstr(string->bytes + offset, part->bytes) : NULL;
    int end = found ? (int)(found - string->bytes) : string->size;
    vm_charge_bytes(vm, (size_t)(end - offset));
    return found ? end : -1;
}

static Value position_of(const String *string, int offset)
{
    int position = offset + 1;
    for (int i = 0; string->size != string->length && i < offset; i++) {
        position -= ((unsigned char)string->bytes[i] & 0xC0) == 0x80;
    }
    return value_real(position);
}

static int character_size(const String *string, int offset)
{
    int size = offset < string->size;
    while (((unsigned char)string->bytes[offset + size] & 0xC0) == 0x80) {
        size++;
    }
    return size;
}

static int code_point_at(const String *string, int offset)
{
    size_t position = (size_t)offset;
    return utf8_next((Str){string->bytes, (size_t)string->size}, &position);
}

// A position before the first is the first.
static int argument_index(const Call *call, int index)
{
    int position = argument_int(call, index);
    return position < 1 ? 0 : position - 1;
}

static Value builtin_chr(const Call *call)
{
    Vm *vm = call->vm;
    int code_point = argument_int(call, 0);
    if (code_point <= 0 || code_point > 0x10FFFF) {
        vm_reject(vm, code_point ? "chr() outside Unicode" : "a string that holds chr(0)");
    }
    size_t start = text_begin(vm);
    text_add_code_point(vm, (uint32_t)code_point);
    return finish(vm, start);
}

static Value builtin_ansi_char(const Call *call)
{
    char byte = (char)argument_int(call, 0);
    return value_string(string_create(call->vm, &byte, byte != 0));
}

static Value builtin_ord(const Call *call)
{
    const String *string = argument_string(call, 0);
    return value_real(string->size ? code_point_at(string, 0) : 0);
}

// The variant is 1 for bytes.
static Value builtin_string_length(const Call *call)
{
    const String *string = argument_string(call, 0);
    vm_charge_bytes(call->vm, (size_t)string->size);
    return value_real(variant(call) ? string->size : string->length);
}

static Value builtin_string_char_at(const Call *call)
{
    const String *string = argument_string(call, 0);
    int offset = string_offset(string, argument_index(call, 1));
    return piece(call->vm, string, offset, offset + character_size(string, offset));
}

static Value builtin_string_ord_at(const Call *call)
{
    const String *string = argument_string(call, 0);
    int offset = string_offset(string, argument_index(call, 1));
    vm_charge_bytes(call->vm, (size_t)offset);
    return value_real(offset < string->size ? code_point_at(string, offset) : -1);
}

static Value builtin_string_byte_at(const Call *call)
{
    const String *string = argument_string(call, 0);
    int offset = argument_index(call, 1);
    vm_charge_bytes(call->vm, (size_t)string->size);
    offset = offset >= string->size && string->size ? string->size - 1 : offset;
    return value_real(string->size ? (unsigned char)string->bytes[offset] : 0);
}

static Value builtin_string_set_byte_at(const Call *call)
{
    Vm *vm = call->vm;
    const String *string = argument_string(call, 0);
    int position = argument_int(call, 1);
    char byte = (char)argument_int(call, 2);
    if (position < 1 || position > string->size) {
        vm_error(vm, "string_set_byte_at: position %d is outside the string", position);
    }
    size_t start = text_begin(vm);
    add_piece(vm, string, 0, position - 1);
    if (byte) {
        text_add_bytes(vm, &byte, 1);
        add_piece(vm, string, position, string->size);
    }
    return finish(vm, start);
}

static Value builtin_string_copy(const Call *call)
{
    const String *string = argument_string(call, 0);
    int index = argument_index(call, 1);
    int count = argument_int(call, 2);
    return piece(call->vm, string, string_offset(string, index),
                 string_offset(string, index + (count < 0 ? 0 : count)));
}

static Value builtin_string_delete(const Call *call)
{
    Vm *vm = call->vm;
    const String *string = argument_string(call, 0);
    int position = argument_int(call, 1);
    int count = argument_int(call, 2);
    if (!vm->is_classic) {
        position += position < 0 ? string->length + 1 : position == 0;
        if (count < 0) {
            count = -count < position ? -count : position;
            position -= count - 1;
        }
    }
    if (position < 1 || count < 1) {
        return call->arguments[0];
    }
    size_t start = text_begin(vm);
    add_piece(vm, string, 0, string_offset(string, position - 1));
    add_piece(vm, string, string_offset(string, position - 1 + count), string->size);
    return finish(vm, start);
}

static Value builtin_string_insert(const Call *call)
{
    Vm *vm = call->vm;
    const String *part = argument_string(call, 0);
    const String *string = argument_string(call, 1);
    int offset = string_offset(string, argument_index(call, 2));
    size_t start = text_begin(vm);
    add_piece(vm, string, 0, offset);
    add_piece(vm, part, 0, part->size);
    add_piece(vm, string, offset, string->size);
    return finish(vm, start);
}

static Value builtin_string_pos(const Call *call)
{
    const String *part = argument_string(call, 0);
    const String *string = argument_string(call, 1);
    int offset = call->count > 2 ? string_offset(string, argument_index(call, 2)) : 0;
    vm_charge_bytes(call->vm, (size_t)offset);
    return position_of(string, find(call->vm, string, part, offset));
}

static Value builtin_string_last_pos(const Call *call)
{
    const String *part = argument_string(call, 0);
    const String *string = argument_string(call, 1);
    int offset = call->count > 2 ? string_offset(string, argument_index(call, 2)) : string->size;
    offset = call->count > 2 && argument_int(call, 2) < 1 ? -1 : offset;
    vm_charge_bytes(call->vm, (size_t)string->size);
    while (offset >= 0 && !(part->size && matches_at(string, offset, part))) {
        offset--;
    }
    return position_of(string, offset);
}

static Value builtin_string_count(const Call *call)
{
    const String *part = argument_string(call, 0);
    const String *string = argument_string(call, 1);
    int count = 0;
    for (int at = 0; (at = find(call->vm, string, part, at)) >= 0; at += part->size) {
        count++;
    }
    return value_real(count);
}

// The variant is 1 for string_replace_all.
static Value builtin_string_replace(const Call *call)
{
    Vm *vm = call->vm;
    const String *string = argument_string(call, 0);
    const String *part = argument_string(call, 1);
    const String *replacement = argument_string(call, 2);
    size_t start = text_begin(vm);
    int done = 0;
    for (int at; (done == 0 || variant(call)) && (at = find(vm, string, part, done)) >= 0;) {
        add_piece(vm, string, done, at);
        add_piece(vm, replacement, 0, replacement->size);
        done = at + part->size;
    }
    add_piece(vm, string, done, string->size);
    return finish(vm, start);
}

static Value builtin_string_repeat(const Call *call)
{
    Value string = value_string(argument_string(call, 0));
    return vm_binary(call->vm, OPERATOR_MULTIPLY, value_real(argument_int(call, 1)), string);
}

enum { KEEP_LETTERS = 1, KEEP_DIGITS = 2, TO_UPPER = 4, TO_LOWER = 8 };

static Value builtin_string_map(const Call *call)
{
    Vm *vm = call->vm;
    const String *string = argument_string(call, 0);
    int rule = variant(call);
    vm_charge_bytes(vm, rule < TO_UPPER ? (size_t)string->size : 0); // the result may be short
    size_t start = text_begin(vm);
    for (int i = 0; i < string->size; i++) {
        char byte = string->bytes[i];
        bool is_letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
        if (is_letter && rule >= TO_UPPER) {
            byte = (char)(rule == TO_UPPER ? byte & ~0x20 : byte | 0x20);
        }
        if (rule >= TO_UPPER || (is_letter && rule & KEEP_LETTERS) ||
            (isdigit((unsigned char)byte) && rule & KEEP_DIGITS)) {
            text_add_bytes(vm, &byte, 1);
        }
    }
    return finish(vm, start);
}

// The variant is 1 for string_ends_with.
static Value builtin_string_starts_with(const Call *call)
{
    const String *string = argument_string(call, 0);
    const String *part = argument_string(call, 1);
    vm_charge_bytes(call->vm, (size_t)(variant(call) ? string->size : part->size));
    return value_bool(matches_at(string, variant(call) ? string->size - part->size : 0, part));
}

static bool is_white_space(int code_point)
{
    return (code_point >= 9 && code_point <= 13) || code_point == ' ' || code_point == 0x85 ||
           code_point == 0xA0 || code_point == 0x1680 || code_point == 0x180E ||
           (code_point >= 0x2000 && code_point <= 0x200D) || code_point == 0x2028 ||
           code_point == 0x2029 || code_point == 0x202F || code_point == 0x205F ||
           code_point == 0x2060 || code_point == 0x3000 || code_point == 0xFEFF;
}

// The size of the first of `parts` that starts, or else ends, at the offset. 0 if none does.
static int match_any(const String *string, int offset, const Array *parts, bool is_backward)
{
    for (int i = 0; i < parts->count; i++) {
        const String *part = parts->items[i].string;
        if (parts->items[i].type == VALUE_STRING && part->size &&
            matches_at(string, is_backward ? offset - part->size : offset, part)) {
            return part->size;
        }
    }
    return 0;
}

static int trimmable(const String *string, int offset, const Array *parts, bool is_backward)
{
    if (parts) {
        return match_any(string, offset, parts, is_backward);
    }
    int first = offset - is_backward;
    while (first > 0 && ((unsigned char)string->bytes[first] & 0xC0) == 0x80) {
        first--;
    }
    return is_white_space(code_point_at(string, first)) ? character_size(string, first) : 0;
}

enum { TRIM_START = 1, TRIM_END = 2 };

static Value builtin_string_trim(const Call *call)
{
    const String *string = argument_string(call, 0);
    const Array *parts = argument_is_given(call, 1) ? argument_array(call, 1) : NULL;
    int first = 0;
    int end = string->size;
    for (int size = variant(call) & TRIM_START; size && first < end; first += size) {
        size = trimmable(string, first, parts, false);
    }
    for (int size = variant(call) & TRIM_END; size && first < end; end -= size) {
        size = trimmable(string, end, parts, true);
    }
    return piece(call->vm, string, first, end < first ? first : end);
}

// The variant is 1 for string_split_ext.
static Value builtin_string_split(const Call *call)
{
    Vm *vm = call->vm;
    const String *string = argument_string(call, 0);
    Value only = variant(call) ? value_undefined() : value_string(argument_string(call, 1));
    const Array *delimiters =
        variant(call) ? argument_array(call, 1) : &(Array){.items = &only, .count = 1};
    bool drops_empty = argument_truth(call, 2, false);
    int splits_left = argument_is_given(call, 3) ? argument_int(call, 3) : string->size;
    Array *pieces = array_create(vm, 0);
    int first = 0;
    for (int at = 0; at <= string->size;) {
        int size = splits_left > 0 ? match_any(string, at, delimiters, false) : 0;
        if (size || at == string->size) {
            if (at > first || !drops_empty) {
                String *part = string_create(vm, string->bytes + first, (size_t)(at - first));
                array_push(vm, pieces, value_string(part));
                splits_left--;
            }
            first = at + size;
        }
        at += size ? size : 1;
    }
    vm_charge_bytes(vm, (size_t)string->size * 2);
    vm->ops += (uint64_t)pieces->count;
    return value_array(pieces);
}

static Value builtin_string_foreach(const Call *call)
{
    const String *string = argument_string(call, 0);
    Value callback = argument_callable(call, 1);
    Range range = argument_range(call, 2, string->length);
    if (argument_is_given(call, 2) && argument_int(call, 2) > 0) {
        Value bounds[] = {value_real(argument_int(call, 2) - 1), argument(call, 3)};
        range = argument_range(&(Call){call->vm, bounds, 2, call->function}, 0, string->length);
    }
    for (int i = 0; i < range.count; i++) {
        int index = range.first + i * range.step;
        int offset = string_offset(string, index);
        Value character = value_string(string_create(call->vm, string->bytes + offset,
                                                     (size_t)character_size(string, offset)));
        vm_call(call->vm, callback, (Value[]){character, value_real(index + 1)}, 2);
    }
    return value_undefined();
}

static Value builtin_string_hash_to_newline(const Call *call)
{
    Vm *vm = call->vm;
    size_t start = text_begin(vm);
    for (const char *at = argument_text(call, 0)->bytes; *at; at++) {
        bool is_escaped = at[0] == '\\' && at[1] == '#';
        at += is_escaped;
        bool is_break = *at == '#' && !is_escaped;
        text_add_bytes(vm, is_break ? "\r\n" : at, is_break ? 2 : 1);
    }
    return finish(vm, start);
}

const Builtin string_builtins[] = {
    BUILTIN(chr),
    BUILTIN(ansi_char),
    BUILTIN(ord),
    BUILTIN(string_length),
    {"string_byte_length", builtin_string_length, 1},
    BUILTIN(string_char_at),
    BUILTIN(string_ord_at),
    BUILTIN(string_byte_at),
    BUILTIN(string_set_byte_at),
    BUILTIN(string_copy),
    BUILTIN(string_delete),
    BUILTIN(string_insert),
    BUILTIN(string_pos),
    {"string_pos_ext", builtin_string_pos, 0},
    BUILTIN(string_last_pos),
    {"string_last_pos_ext", builtin_string_last_pos, 0},
    BUILTIN(string_count),
    BUILTIN(string_replace),
    {"string_replace_all", builtin_string_replace, 1},
    BUILTIN(string_repeat),
    {"string_upper", builtin_string_map, TO_UPPER},
    {"string_lower", builtin_string_map, TO_LOWER},
    {"string_letters", builtin_string_map, KEEP_LETTERS},
    {"string_digits", builtin_string_map, KEEP_DIGITS},
    {"string_lettersdigits", builtin_string_map, KEEP_LETTERS | KEEP_DIGITS},
    BUILTIN(string_starts_with),
    {"string_ends_with", builtin_string_starts_with, 1},
    {"string_trim", builtin_string_trim, TRIM_START | TRIM_END},
    {"string_trim_start", builtin_string_trim, TRIM_START},
    {"string_trim_end", builtin_string_trim, TRIM_END},
    BUILTIN(string_split),
    {"string_split_ext", builtin_string_split, 1},
    BUILTIN(string_foreach),
    BUILTIN(string_hash_to_newline),
    {0},
};
