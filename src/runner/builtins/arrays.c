// Functions on whole arrays and single items, and sorting.
#include "runner/builtins/builtins.h"

#include <string.h>

enum { MAX_EQUALS_DEPTH = 1000 };

bool values_equal(Vm *vm, Value left, Value right)
{
    bool are_numbers = value_is_number(left) && value_is_number(right);
    if (!are_numbers && left.type != right.type) {
        return false;
    }
    if (are_numbers || left.type == VALUE_STRING) {
        return vm_compare(vm, OPERATOR_EQUAL, left, right) == ORDER_EQUAL;
    }
    return left.type == VALUE_UNDEFINED || left.integer == right.integer;
}

// A merge sort that takes from the right on a tie, so that nothing can count on a stable order.
void values_sort(const Call *call, Array *items, Comparison *compare)
{
    Vm *vm = call->vm;
    int count = items->count;
    Array *scratch = array_create(vm, count);
    heap_keep(vm, value_array(items));
    heap_keep(vm, value_array(scratch));
    for (int width = 1; width < count; width *= 2) {
        memcpy(scratch->items, items->items, (size_t)count * sizeof(Value));
        const Value *from = scratch->items;
        for (int first = 0; first + width < count; first += 2 * width) {
            int middle = first + width;
            int end = middle + width < count ? middle + width : count;
            for (int out = first, left = first, right = middle; out < end; out++) {
                bool takes_left =
                    right == end || (left < middle && compare(call, from[left], from[right]) < 0);
                items->items[out] = from[takes_left ? left++ : right++];
            }
        }
        vm->ops += (uint64_t)count;
    }
    heap_drop(vm, 2);
}

void values_shuffle(Vm *vm, Value *items, int count)
{
    for (int i = count - 1; i > 0; i--) {
        int other = (int)(random_fraction(vm) * (i + 1));
        Value item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
    vm->ops += (uint64_t)count;
}

static int argument_size(const Call *call, int index)
{
    Vm *vm = call->vm;
    int size = argument_int(call, index);
    if (size < 0 || (vm->is_classic && size > CLASSIC_INDEX_LIMIT)) {
        vm_error(vm, "%s: an array cannot have %d items", call->function->name, size);
    }
    return size;
}

static Value builtin_array_create(const Call *call)
{
    Vm *vm = call->vm;
    int size = !vm->is_classic && argument_int(call, 0) < 0 ? 0 : argument_size(call, 0);
    if (size == 0 && vm->is_classic) {
        vm_reject(vm, "an empty array on classic");
    }
    Array *array = array_create(vm, size);
    for (int i = 0; call->count > 1 && i < size; i++) {
        array->items[i] = call->arguments[1];
    }
    vm->ops += COST_ALLOCATION;
    vm_charge_moves(vm, size);
    return value_array(array);
}

static Value builtin_array_create_ext(const Call *call)
{
    Vm *vm = call->vm;
    Value callback = argument_callable(call, 1);
    Array *array = array_create(vm, argument_size(call, 0));
    heap_keep(vm, value_array(array));
    for (int i = 0; i < array->count; i++) {
        Value item = vm_call(vm, callback, (Value[]){value_real(i)}, 1);
        array->items[i] = item;
    }
    heap_drop(vm, 1);
    return value_array(array);
}

static Value builtin_array_length(const Call *call)
{
    Value array = argument(call, 0);
    if (array.type != VALUE_ARRAY && call->vm->is_classic) {
        argument_refuse(call, 0, "an array");
    }
    return value_real(array.type == VALUE_ARRAY ? array.array->count : 0);
}

static Value builtin_array_height_2d(const Call *call)
{
    const Array *array = argument_array(call, 0);
    if (!call->vm->is_classic) {
        return value_real(array->count);
    }
    return value_real(array->rows ? array->rows->count + 1 : 1);
}

static Value builtin_array_length_2d(const Call *call)
{
    const Array *array = argument_array(call, 0);
    int row = argument_int(call, 1);
    if (call->vm->is_classic) {
        if (row == 0) {
            return value_real(array->count);
        }
        array = array->rows;
        row--;
    }
    bool has_row = array && row >= 0 && row < array->count && array->items[row].type == VALUE_ARRAY;
    return value_real(has_row ? array->items[row].array->count : 0);
}

static Value builtin_array_get(const Call *call)
{
    return vm_get_index(call->vm, call->arguments[0], call->arguments[1]);
}

static Value builtin_array_set(const Call *call)
{
    Value array = value_array(argument_array(call, 0));
    vm_set_index(call->vm, array, argument(call, 1), argument(call, 2));
    return value_undefined();
}

static Value builtin_array_set_2D(const Call *call)
{
    Vm *vm = call->vm;
    Value array = value_array(argument_array(call, 0));
    Value row = vm->is_classic ? vm_get_row(vm, array, argument(call, 1), true)
                               : vm_own_element(vm, array, argument(call, 1));
    vm_set_index(vm, row, argument(call, 2), argument(call, 3));
    return value_undefined();
}

static Value builtin_array_resize(const Call *call)
{
    Array *array = argument_array(call, 0);
    int size = argument_size(call, 1);
    vm_charge_moves(call->vm, size > array->count ? size - array->count : array->count - size);
    array_resize(call->vm, array, size);
    return value_undefined();
}

static Value builtin_array_push(const Call *call)
{
    Array *array = argument_array(call, 0);
    for (int i = 1; i < call->count; i++) {
        array_push(call->vm, array, call->arguments[i]);
    }
    return value_undefined();
}

static void remove_items(Vm *vm, Array *array, int first, int count)
{
    int after = array->count - first - count;
    memmove(array->items + first, array->items + first + count, (size_t)after * sizeof(Value));
    array->count -= count;
    vm_charge_moves(vm, after + count);
}

enum { END_LAST = 1, END_REMOVES = 2 };

static Value builtin_array_end(const Call *call)
{
    Array *array = argument_array(call, 0);
    if (array->count == 0) {
        return value_undefined();
    }
    int index = variant(call) & END_LAST ? array->count - 1 : 0;
    Value item = array->items[index];
    if (variant(call) & END_REMOVES) {
        remove_items(call->vm, array, index, 1);
    }
    return item;
}

static Value builtin_array_insert(const Call *call)
{
    Array *array = argument_array(call, 0);
    int index = argument_int(call, 1);
    if (index < 0) {
        index = index + array->count < 0 ? 0 : index + array->count;
    }
    int count = call->count - 2;
    int after = index < array->count ? array->count - index : 0;
    array_resize(call->vm, array, index + count + after);
    memmove(array->items + index + count, array->items + index, (size_t)after * sizeof(Value));
    memcpy(array->items + index, call->arguments + 2, (size_t)count * sizeof(Value));
    vm_charge_moves(call->vm, after);
    return value_undefined();
}

static Value builtin_array_delete(const Call *call)
{
    Array *array = argument_array(call, 0);
    Range range = argument_slice(call, 1, array->count);
    if (range.count > 0) {
        remove_items(call->vm, array, range.step < 0 ? range.first - range.count + 1 : range.first,
                     range.count);
    }
    return value_undefined();
}

static Value builtin_array_copy(const Call *call)
{
    Vm *vm = call->vm;
    Array *to = argument_array(call, 0);
    const Array *from = argument_array(call, 2);
    int index = argument_int(call, 1);
    Range range = (vm->is_classic ? argument_slice : argument_range)(call, 3, from->count);
    if (vm->is_classic && (index < 0 || argument_int(call, 3) < 0 || range.step < 0 ||
                           index + range.count > CLASSIC_INDEX_LIMIT)) {
        vm_error(vm, "array_copy: an index is out of range");
    }
    if (index < 0) {
        index = index + to->count < 0 ? 0 : index + to->count;
    }
    Array *items = array_create(vm, range.count); // the two may overlap
    for (int i = 0; i < range.count; i++) {
        items->items[i] = range_item(from, range, i);
    }
    if (range.count > 0) {
        array_resize(vm, to, index + range.count > to->count ? index + range.count : to->count);
        memcpy(to->items + index, items->items, (size_t)range.count * sizeof(Value));
    }
    vm_charge_moves(vm, range.count);
    return value_undefined();
}

static bool arrays_equal(Vm *vm, const Array *left, const Array *right, int depth)
{
    if (!left || !right || left->count != right->count) {
        return left == right;
    }
    if (depth > MAX_EQUALS_DEPTH) {
        vm_fail(vm, "array_equals was given arrays nested over %d deep", MAX_EQUALS_DEPTH);
    }
    for (int i = 0; i < left->count; i++, vm->ops++) {
        Value first = left->items[i];
        Value second = right->items[i];
        bool are_arrays = first.type == VALUE_ARRAY && second.type == VALUE_ARRAY;
        if (!values_equal(vm, first, second) &&
            !(are_arrays && arrays_equal(vm, first.array, second.array, depth + 1))) {
            return false;
        }
    }
    return arrays_equal(vm, left->rows, right->rows, depth + 1);
}

static Value builtin_array_equals(const Call *call)
{
    return value_bool(arrays_equal(call->vm, argument_array(call, 0), argument_array(call, 1), 0));
}

static int compare_for_sort(const Call *call, Value left, Value right)
{
    Vm *vm = call->vm;
    Value rule = argument(call, 1);
    if (rule.type == VALUE_BOOL || (rule.type == VALUE_REAL && rule.real <= 1)) {
        return structure_compare(vm, left, right) * (vm_truth(vm, rule) ? 1 : -1);
    }
    Value order = vm_call(vm, rule, (Value[]){left, right}, 2);
    return real_to_int(value_number(vm_unary(vm, OPERATOR_PLUS, order)));
}

static Value builtin_array_sort(const Call *call)
{
    Array *array = argument_array(call, 0);
    Array *sorted = array_duplicate(call->vm, array); // out of the callback's reach
    values_sort(call, sorted, compare_for_sort);
    array_resize(call->vm, array, sorted->count);
    memcpy(array->items, sorted->items, (size_t)sorted->count * sizeof(Value));
    return value_undefined();
}

static Value builtin_array_concat(const Call *call)
{
    Array *whole = array_create(call->vm, 0);
    for (int i = 0; i < call->count; i++) {
        const Array *part = argument_array(call, i);
        int before = whole->count;
        array_resize(call->vm, whole, before + part->count);
        memcpy(whole->items + before, part->items, (size_t)part->count * sizeof(Value));
    }
    call->vm->ops += COST_ALLOCATION;
    vm_charge_moves(call->vm, whole->count);
    return value_array(whole);
}

const Builtin array_builtins[] = {
    BUILTIN(array_create),
    BUILTIN(array_create_ext),
    BUILTIN(array_length),
    {"array_length_1d", builtin_array_length, 0},
    BUILTIN(array_length_2d),
    BUILTIN(array_height_2d),
    BUILTIN(array_get),
    BUILTIN(array_set),
    BUILTIN(array_set_2D),
    BUILTIN(array_resize),
    BUILTIN(array_push),
    {"array_first", builtin_array_end, 0},
    {"array_last", builtin_array_end, END_LAST},
    {"array_shift", builtin_array_end, END_REMOVES},
    {"array_pop", builtin_array_end, END_LAST | END_REMOVES},
    BUILTIN(array_insert),
    BUILTIN(array_delete),
    BUILTIN(array_copy),
    BUILTIN(array_equals),
    BUILTIN(array_sort),
    BUILTIN(array_concat),
    {0},
};
