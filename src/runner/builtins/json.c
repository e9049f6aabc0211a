// JSON, to and from structs and arrays, or ds_maps and ds_lists.
#include "project/json.h"
#include "runner/builtins/builtins.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { AS_STRUCTURES = 1, MAX_JSON_DEPTH = 128 };

// The strings that stand for numbers which JSON cannot hold.
#define JSON_NAN "@@nan$$"
#define JSON_INFINITY "@@infinity$$"
#define JSON_MINUS_INFINITY "@@-infinity$$"
#define JSON_INT64_START "@i64@"
#define JSON_INT64_END "$i64$"

static void add_quoted(Vm *vm, const char *text)
{
    text_add(vm, "\"");
    for (; *text; text++) {
        const char *escape = *text == '\n'   ? "\\n"
                             : *text == '\r' ? "\\r"
                             : *text == '\t' ? "\\t"
                                             : NULL;
        if (escape) {
            text_add(vm, escape);
        } else if ((unsigned char)*text < ' ') {
            text_add_format(vm, "\\u%04x", *text);
        } else {
            text_add(vm, *text == '"' || *text == '\\' || *text == '/' ? "\\" : "");
            text_add_bytes(vm, text, 1);
        }
    }
    text_add(vm, "\"");
}

static void add_scalar(Vm *vm, Value value)
{
    if (value.type == VALUE_BOOL && !vm->is_classic) {
        text_add(vm, value.real != 0 ? "true" : "false");
    } else if (value.type == VALUE_REAL && !isfinite(value.real) && !vm->is_classic) {
        add_quoted(vm, isnan(value.real) ? JSON_NAN
                       : value.real > 0  ? JSON_INFINITY
                                         : JSON_MINUS_INFINITY);
    } else if (value.type == VALUE_INT64 && !vm->is_classic &&
               real_to_int64(value_number(value)) != value.integer) {
        text_add_format(vm, "\"" JSON_INT64_START "%" PRIx64 JSON_INT64_END "\"",
                        (uint64_t)value.integer);
    } else if (value.type == VALUE_INT64 || value.type == VALUE_INT32) {
        text_add_value(vm, value);
    } else if (value.type <= VALUE_BOOL && isfinite(value.real)) {
        bool is_whole = value.real == trunc(value.real) && fabs(value.real) < 1e17;
        text_add_format(vm, vm->is_classic ? "%f" : is_whole ? "%.1f" : "%.17g", value.real);
    } else if (value.type == VALUE_STRING) {
        add_quoted(vm, value.string->bytes);
    } else if (value.type == VALUE_HANDLE) {
        text_add_format(vm, "%d.0", value.handle.index);
    } else {
        text_add(vm, "null");
    }
}

// Keys and values in turn, or only values. NULL if the value is no container.
static Array *contents_of(Vm *vm, Value value, bool *has_keys)
{
    *has_keys = value.type == VALUE_STRUCT;
    if (value.type == VALUE_ARRAY) {
        return value.array;
    }
    Array *contents = array_create(vm, 0);
    for (uint32_t i = 0; *has_keys && i <= value.structure->mask; i++) {
        Field field = value.structure->fields[i];
        if (field.value.type != VALUE_UNSET && field.value.type != VALUE_METHOD) {
            array_push(vm, contents, value_string(field.name->string));
            array_push(vm, contents, field.value);
        }
    }
    if (!structure_is_owned(value)) {
        return *has_keys ? contents : NULL;
    }
    HandleKind kind = (HandleKind)(value.handle.kind - HANDLE_OWNED);
    const Structure *structure = structure_find(vm, kind, structure_item(vm, value));
    *has_keys = kind == HANDLE_MAP;
    for (int i = 0; structure && i < structure->count; i++) {
        if (structure->items[i | *has_keys].type != VALUE_UNSET) {
            array_push(vm, contents, structure->items[i]);
        }
    }
    return contents;
}

static void add_json(const Call *call, Value value, int depth)
{
    Vm *vm = call->vm;
    bool has_keys = false;
    const Array *contents = contents_of(vm, value, &has_keys);
    if (!contents) {
        add_scalar(vm, value);
        return;
    }
    if (depth > MAX_JSON_DEPTH) {
        vm_error(vm, "%s: the value is nested too deeply, or holds itself", call->function->name);
    }
    const char *space = variant(call) ? " " : "";
    text_add(vm, has_keys ? "{" : "[");
    for (int i = 0; i < contents->count; i++, vm->ops++) {
        text_add_format(vm, "%s%s", i ? "," : "", space);
        if (has_keys) {
            Value key = contents->items[i++];
            size_t start = text_begin(vm);
            text_add_value(vm, key.type >= VALUE_ARRAY ? value_undefined() : key);
            add_quoted(vm, text_end(vm, start)->bytes);
            text_add_format(vm, ":%s", space);
        }
        add_json(call, contents->items[i], depth + 1);
    }
    text_add_format(vm, "%s%s", space, has_keys ? "}" : "]");
}

static Value builtin_json_write(const Call *call)
{
    Value value = argument(call, 0);
    if (variant(call)) {
        argument_structure(call, 0, HANDLE_MAP);
        value = structure_owned(HANDLE_MAP, argument_int(call, 0));
    }
    if (argument_is_given(call, 2)) {
        vm_fail(call->vm, "the runner lacks the filter of `%s`", call->function->name);
    }
    size_t start = text_begin(call->vm);
    add_json(call, value, 0);
    return value_string(text_end(call->vm, start));
}

static Value string_from_json(const Call *call, const char *text)
{
    if (call->vm->is_classic || argument_truth(call, 2, false)) {
        return value_text(call->vm, text);
    }
    if (text_equal(text, JSON_NAN)) {
        return value_real(NAN);
    }
    if (text_equal(text, JSON_INFINITY) || text_equal(text, JSON_MINUS_INFINITY)) {
        return value_real(text_equal(text, JSON_INFINITY) ? INFINITY : -INFINITY);
    }
    if (text_starts_with(text, JSON_INT64_START)) {
        char *end = NULL;
        uint64_t bits = strtoull(text + sizeof JSON_INT64_START - 1, &end, 16);
        if (text_equal(end, JSON_INT64_END)) {
            return value_int64((int64_t)bits);
        }
    }
    return value_text(call->vm, text);
}

static Value from_json(const Call *call, const Json *json);

static Value container_from_json(const Call *call, const Json *json)
{
    Vm *vm = call->vm;
    bool as_structures = variant(call) == AS_STRUCTURES;
    bool has_keys = json->kind == JSON_OBJECT;
    HandleKind kind = has_keys ? HANDLE_MAP : HANDLE_LIST;
    Value container = as_structures ? structure_create(vm, kind)
                      : has_keys    ? value_struct(struct_create(vm))
                                    : value_array(array_create(vm, 0));
    VEC_EACH (i, json->children) {
        const Json *child = json->children.items[i];
        Value value = from_json(call, child);
        Structure *structure = as_structures ? structure_find(vm, kind, container) : NULL;
        if (has_keys && structure) {
            map_store(vm, structure, value_text(vm, child->key), value);
        } else if (has_keys) {
            struct_set(vm, container.structure, symbol_from(vm, child->key), value);
        } else if (structure) {
            structure_push(vm, structure, value);
        } else {
            array_push(vm, container.array, value);
        }
    }
    return as_structures ? structure_owned(kind, (int)value_number(container)) : container;
}

static Value from_json(const Call *call, const Json *json)
{
    Vm *vm = call->vm;
    vm->ops++;
    switch (json->kind) {
    case JSON_NULL:
        return value_undefined();
    case JSON_BOOLEAN:
        return vm->is_classic ? value_real(json->boolean) : value_bool(json->boolean);
    case JSON_NUMBER:
        return value_real(json->number);
    case JSON_STRING:
        return string_from_json(call, json->string);
    default:
        return container_from_json(call, json);
    }
}

// json_decode always gives a map: anything else is put in one, under the key "default".
static Value builtin_json_read(const Call *call)
{
    Vm *vm = call->vm;
    const String *text = argument_string(call, 0);
    if (argument_is_given(call, 1)) {
        vm_fail(vm, "the runner lacks the filter of `%s`", call->function->name);
    }
    argument_truth(call, 2, false); // an error in it must not leave the arena behind
    Arena *arena = arena_create();
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = source_create(arena, "", (Str){text->bytes, (size_t)text->size});
    const Json *json = json_parse(arena, &diagnostics, source);
    Value value = json ? from_json(call, json) : (Value){0};
    bool is_object = json && json->kind == JSON_OBJECT;
    arena_destroy(arena);
    vm_charge_bytes(vm, (size_t)text->size);
    if (value.type == VALUE_UNSET && !variant(call)) {
        vm_error(vm, "JSON parse error");
    }
    if (value.type == VALUE_UNSET) {
        return value_real(-1);
    }
    if (!variant(call) || is_object) {
        return structure_item(vm, value);
    }
    Value map = structure_create(vm, HANDLE_MAP);
    map_store(vm, structure_find(vm, HANDLE_MAP, map), value_text(vm, "default"), value);
    return map;
}

const Builtin json_builtins[] = {
    {"json_stringify", builtin_json_write, 0},
    {"json_encode", builtin_json_write, AS_STRUCTURES},
    {"json_parse", builtin_json_read, 0},
    {"json_decode", builtin_json_read, AS_STRUCTURES},
    {0},
};
