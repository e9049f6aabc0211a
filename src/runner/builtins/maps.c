// ds_map: an open hash table of key and value pairs. A free slot has an unset key, and a removed
// entry an unset value. The order of keys is that of their hashes.
#include "runner/builtins/builtins.h"

#include <string.h>

static Structure *map_of(const Call *call)
{
    return argument_structure(call, 0, HANDLE_MAP);
}

static uint32_t key_hash(Value key)
{
    uint64_t bits = 0;
    if (key.type == VALUE_STRING) {
        return string_hash(key.string);
    }
    if (value_is_number(key)) {
        double real = value_number(key) + 0.0;
        memcpy(&bits, &real, sizeof bits);
    } else if (key.type >= VALUE_ARRAY) {
        bits = key.cell->serial; // an address would differ from run to run
    }
    bits = (bits ^ bits >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)(bits >> 32);
}

static bool keys_equal(Vm *vm, Value left, Value right)
{
    if (value_is_number(left) && value_is_number(right)) {
        if (left.type == VALUE_INT64 && right.type == VALUE_INT64) {
            return left.integer == right.integer;
        }
        bool is_equal = value_number(left) == value_number(right);
        if (is_equal && left.type != right.type) {
            vm_reject(vm, "whether equal numbers of two types are one ds_map key");
        }
        return is_equal;
    }
    if (left.type != right.type) {
        return false;
    }
    return left.type == VALUE_STRING
               ? string_equal(left.string, right.string)
               : left.type == VALUE_UNDEFINED || left.integer == right.integer;
}

// The live entry with that key, or else the free slot where it would go. The table must exist.
static Value *find_slot(Vm *vm, const Structure *map, Value key)
{
    uint32_t mask = (uint32_t)map->count / 2 - 1;
    for (uint32_t index = key_hash(key);; index++) {
        Value *entry = &map->items[(size_t)(index & mask) * 2];
        if (entry[0].type == VALUE_UNSET ||
            (entry[1].type != VALUE_UNSET && keys_equal(vm, entry[0], key))) {
            return entry;
        }
    }
}

static Value key_of(const Call *call)
{
    Value key = argument(call, 1);
    if (key.type == VALUE_STRING) {
        vm_charge_bytes(call->vm, (size_t)key.string->size);
    } else if (call->vm->is_classic && !value_is_number(key)) {
        argument_refuse(call, 1, "a number or a string");
    }
    return key;
}

// NULL if the key is absent.
static Value *entry_of(const Call *call)
{
    const Structure *map = map_of(call);
    Value key = key_of(call);
    Value *entry = map->count ? find_slot(call->vm, map, key) : NULL;
    return entry && entry->type != VALUE_UNSET ? entry : NULL;
}

static void rebuild(Vm *vm, Structure *map)
{
    Array *entries = array_create(vm, 0);
    for (int i = 0; i < map->count; i += 2) {
        if (map->items[i + 1].type != VALUE_UNSET) {
            array_push(vm, entries, map->items[i]);
            array_push(vm, entries, map->items[i + 1]);
        }
    }
    int slots = 8;
    while (slots < (map->size + 1) * 2) {
        slots *= 2;
    }
    structure_resize(vm, map, slots * 2);
    memset(map->items, 0, (size_t)map->count * sizeof(Value));
    map->used = map->size;
    for (int i = 0; i < entries->count; i += 2) {
        memcpy(find_slot(vm, map, entries->items[i]), &entries->items[i], 2 * sizeof(Value));
    }
}

void map_store(Vm *vm, Structure *map, Value key, Value value)
{
    if ((map->used + 1) * 8 > map->count * 3) {
        rebuild(vm, map);
    }
    Value *entry = find_slot(vm, map, key);
    if (entry->type == VALUE_UNSET) {
        entry[0] = key;
        map->used++;
        map->size++;
    }
    entry[1] = value;
}

enum { KEEPS_OLD = 1, OWNS_LIST = 2, OWNS_MAP = 4 };

static Value builtin_ds_map_set(const Call *call)
{
    if (variant(call) & KEEPS_OLD && entry_of(call)) {
        return value_bool(false);
    }
    Value value = argument(call, 2);
    if (variant(call) >= OWNS_LIST) {
        HandleKind kind = variant(call) & OWNS_LIST ? HANDLE_LIST : HANDLE_MAP;
        value = structure_owned(kind, argument_int(call, 2));
    }
    map_store(call->vm, map_of(call), key_of(call), value);
    return variant(call) & KEEPS_OLD ? value_bool(true) : value_undefined();
}

static Value builtin_ds_map_replace(const Call *call)
{
    bool existed = entry_of(call);
    builtin_ds_map_set(call);
    return value_bool(existed);
}

static Value builtin_ds_map_find_value(const Call *call)
{
    const Value *entry = entry_of(call);
    return entry ? structure_item(call->vm, entry[1]) : value_undefined();
}

static Value builtin_ds_map_exists(const Call *call)
{
    return value_bool(entry_of(call));
}

static Value builtin_ds_map_is_marked(const Call *call)
{
    const Value *entry = entry_of(call);
    return value_bool(entry && structure_is_owned(entry[1]) &&
                      (int)entry[1].handle.kind == variant(call) + HANDLE_OWNED);
}

static Value builtin_ds_map_delete(const Call *call)
{
    Value *entry = entry_of(call);
    if (entry) {
        entry[0] = value_undefined();
        entry[1].type = VALUE_UNSET;
        map_of(call)->size--;
    }
    return value_undefined();
}

static Value builtin_ds_map_size(const Call *call)
{
    return value_real(map_of(call)->size);
}

static Value builtin_ds_map_empty(const Call *call)
{
    return value_bool(map_of(call)->size == 0);
}

// The variant is the direction. With a key it starts there, which GameMaker finds by scanning.
static Value builtin_ds_map_walk(const Call *call)
{
    const Structure *map = map_of(call);
    int step = 2 * variant(call);
    int at = step > 0 ? 0 : map->count - 2;
    if (call->count > 1) {
        const Value *entry = entry_of(call);
        at = entry ? (int)(entry - map->items) + step : -1;
        vm_charge_moves(call->vm, map->size);
    }
    for (; at >= 0 && at < map->count; at += step) {
        if (map->items[at + 1].type != VALUE_UNSET) {
            return map->items[at];
        }
    }
    return value_undefined();
}

// The variant is 1 for values.
static Value builtin_ds_map_to_array(const Call *call)
{
    const Structure *map = map_of(call);
    Array *array = call->count > 1 ? argument_array(call, 1) : array_create(call->vm, 0);
    for (int i = 0; i < map->count; i += 2) {
        if (map->items[i + 1].type != VALUE_UNSET) {
            array_push(call->vm, array, structure_item(call->vm, map->items[i + variant(call)]));
        }
    }
    call->vm->ops += (uint64_t)map->size;
    return value_array(array);
}

const Builtin map_builtins[] = {
    {"ds_map_create", builtin_ds_create, HANDLE_MAP},
    {"ds_map_destroy", builtin_ds_destroy, HANDLE_MAP},
    {"ds_map_clear", builtin_ds_clear, HANDLE_MAP},
    {"ds_map_copy", builtin_ds_copy, HANDLE_MAP},
    BUILTIN(ds_map_set),
    BUILTIN(ds_map_replace),
    {"ds_map_add", builtin_ds_map_set, KEEPS_OLD},
    {"ds_map_add_list", builtin_ds_map_set, KEEPS_OLD | OWNS_LIST},
    {"ds_map_add_map", builtin_ds_map_set, KEEPS_OLD | OWNS_MAP},
    {"ds_map_replace_list", builtin_ds_map_set, OWNS_LIST},
    {"ds_map_replace_map", builtin_ds_map_set, OWNS_MAP},
    BUILTIN(ds_map_find_value),
    BUILTIN(ds_map_exists),
    {"ds_map_is_list", builtin_ds_map_is_marked, HANDLE_LIST},
    {"ds_map_is_map", builtin_ds_map_is_marked, HANDLE_MAP},
    BUILTIN(ds_map_delete),
    BUILTIN(ds_map_size),
    BUILTIN(ds_map_empty),
    {"ds_map_find_first", builtin_ds_map_walk, 1},
    {"ds_map_find_next", builtin_ds_map_walk, 1},
    {"ds_map_find_last", builtin_ds_map_walk, -1},
    {"ds_map_find_previous", builtin_ds_map_walk, -1},
    {"ds_map_keys_to_array", builtin_ds_map_to_array, 0},
    {"ds_map_values_to_array", builtin_ds_map_to_array, 1},
    {0},
};
