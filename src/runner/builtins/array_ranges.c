// Modern's array functions that take an offset and a length. Most have two forms: one gives a new
// array, and the `_ext` one writes its result over the range and gives the count.
#include "runner/builtins/builtins.h"

enum { IN_PLACE = 1, MAP = 2, FILTER = 4, WHILE = 8, SHUFFLE = 16 };

static Range range_of(const Call *call, int index, int length, int greatest_offset)
{
    int first = argument_is_given(call, index) ? argument_int(call, index) : 0;
    int count = argument_is_given(call, index + 1) ? argument_int(call, index + 1) : length;
    first = first >= 0 ? first : first + length < 0 ? 0 : first + length;
    if (count < 0) {
        first = first < length ? first : length - 1;
        return (Range){first, -count > first + 1 ? first + 1 : -count, -1};
    }
    first = first < greatest_offset ? first : greatest_offset;
    return (Range){first, count > length - first ? length - first : count, 1};
}

Range argument_range(const Call *call, int index, int length)
{
    return range_of(call, index, length, length > 0 ? length - 1 : 0);
}

Range argument_slice(const Call *call, int index, int length)
{
    return range_of(call, index, length, length);
}

Value range_item(const Array *array, Range range, int position)
{
    int index = range.first + position * range.step;
    return index < array->count ? array->items[index] : value_undefined();
}

static Value visit(const Call *call, Range range, int position)
{
    Value arguments[] = {range_item(argument_array(call, 0), range, position),
                         value_real(range.first + position * range.step)};
    return vm_call(call->vm, argument_callable(call, 1), arguments, 2);
}

static Value deliver(const Call *call, Range range, Array *result)
{
    call->vm->ops += COST_ALLOCATION;
    vm_charge_moves(call->vm, result->count);
    if (!(variant(call) & IN_PLACE)) {
        return value_array(result);
    }
    for (int i = 0; i < result->count; i++) {
        vm_set_index(call->vm, call->arguments[0], value_real(range.first + i * range.step),
                     result->items[i]);
    }
    return value_real(result->count);
}

static Value builtin_array_transform(const Call *call)
{
    Vm *vm = call->vm;
    const Array *array = argument_array(call, 0);
    Range range = argument_range(call, 2, array->count);
    Array *result = array_create(vm, 0);
    heap_keep(vm, value_array(result));
    for (int i = 0; i < range.count; i++) {
        Value answer = visit(call, range, i);
        if (variant(call) & MAP) {
            array_push(vm, result, answer);
        } else if (vm_truth(vm, answer)) {
            array_push(vm, result, range_item(array, range, i));
        } else if (variant(call) & WHILE) {
            break;
        }
    }
    heap_drop(vm, 1);
    return deliver(call, range, result);
}

static Value builtin_array_foreach(const Call *call)
{
    Range range = argument_range(call, 2, argument_array(call, 0)->count);
    for (int i = 0; i < range.count; i++) {
        visit(call, range, i);
    }
    return value_undefined();
}

enum { SEARCH_INDEX, SEARCH_ANY, SEARCH_ALL };

static Value builtin_array_search(const Call *call)
{
    Range range = argument_range(call, 2, argument_array(call, 0)->count);
    bool wanted = variant(call) != SEARCH_ALL;
    int i = 0;
    while (i < range.count && vm_truth(call->vm, visit(call, range, i)) != wanted) {
        i++;
    }
    if (variant(call) == SEARCH_INDEX) {
        return value_real(i < range.count ? range.first + i * range.step : -1);
    }
    return value_bool((i < range.count) == wanted);
}

static Value builtin_array_reduce(const Call *call)
{
    const Array *array = argument_array(call, 0);
    Value callback = argument_callable(call, 1);
    Range range = argument_range(call, 3, array->count);
    bool has_start = argument_is_given(call, 2) || range.count == 0;
    Value total = has_start ? argument(call, 2) : range_item(array, range, 0);
    for (int i = !has_start; i < range.count; i++) {
        Value index = value_real(range.first + i * range.step);
        total =
            vm_call(call->vm, callback, (Value[]){total, range_item(array, range, i), index}, 3);
    }
    return total;
}

static int index_in(Vm *vm, const Array *array, Range range, Value wanted)
{
    for (int i = 0; i < range.count; i++) {
        vm->ops++;
        if (values_equal(vm, range_item(array, range, i), wanted)) {
            return range.first + i * range.step;
        }
    }
    return -1;
}

static bool holds(Vm *vm, const Array *array, Value wanted)
{
    return index_in(vm, array, (Range){0, array->count, 1}, wanted) >= 0;
}

// The variant is 1 for array_contains.
static Value builtin_array_get_index(const Call *call)
{
    const Array *array = argument_array(call, 0);
    int index = index_in(call->vm, array, argument_range(call, 2, array->count), argument(call, 1));
    return variant(call) ? value_bool(index >= 0) : value_real(index);
}

// With "match all", a value listed twice must be there twice.
static Value builtin_array_contains_ext(const Call *call)
{
    Array *array = array_duplicate(call->vm, argument_array(call, 0));
    const Array *wanted = argument_array(call, 1);
    bool needs_all = argument_truth(call, 2, false);
    Range range = argument_range(call, 3, array->count);
    for (int i = 0; i < wanted->count; i++) {
        int index = index_in(call->vm, array, range, wanted->items[i]);
        if ((index >= 0) != needs_all) {
            return value_bool(!needs_all);
        }
        if (index >= 0) {
            array->items[index] = value_array(array);
        }
    }
    return value_bool(needs_all);
}

static Value builtin_array_reorder(const Call *call)
{
    const Array *array = argument_array(call, 0);
    Range range = argument_range(call, 1, array->count);
    Array *result = array_create(call->vm, range.count);
    for (int i = 0; i < range.count; i++) {
        result->items[range.count - 1 - i] = range_item(array, range, i);
    }
    if (variant(call) & SHUFFLE) {
        values_shuffle(call->vm, result->items, result->count);
    }
    return deliver(call, range, result);
}

static Value builtin_array_unique(const Call *call)
{
    const Array *array = argument_array(call, 0);
    Range range = argument_range(call, 1, array->count);
    Array *result = array_create(call->vm, 0);
    for (int i = 0; i < range.count; i++) {
        if (!holds(call->vm, result, range_item(array, range, i))) {
            array_push(call->vm, result, range_item(array, range, i));
        }
    }
    return deliver(call, range, result);
}

// The variant is 1 for array_intersection.
static Value builtin_array_union(const Call *call)
{
    Vm *vm = call->vm;
    Array *result = array_create(vm, 0);
    for (int source = 0; source < (variant(call) ? 1 : call->count); source++) {
        const Array *array = argument_array(call, source);
        for (int i = 0; i < array->count; i++) {
            bool is_wanted = !holds(vm, result, array->items[i]);
            for (int other = 1; variant(call) && other < call->count; other++) {
                is_wanted &= holds(vm, argument_array(call, other), array->items[i]);
            }
            if (is_wanted) {
                array_push(vm, result, array->items[i]);
            }
        }
    }
    return value_array(result);
}

const Builtin array_range_builtins[] = {
    {"array_map", builtin_array_transform, MAP},
    {"array_map_ext", builtin_array_transform, MAP | IN_PLACE},
    {"array_filter", builtin_array_transform, FILTER},
    {"array_filter_ext", builtin_array_transform, FILTER | IN_PLACE},
    {"array_copy_while", builtin_array_transform, WHILE},
    BUILTIN(array_foreach),
    {"array_find_index", builtin_array_search, SEARCH_INDEX},
    {"array_any", builtin_array_search, SEARCH_ANY},
    {"array_all", builtin_array_search, SEARCH_ALL},
    BUILTIN(array_reduce),
    BUILTIN(array_get_index),
    {"array_contains", builtin_array_get_index, 1},
    BUILTIN(array_contains_ext),
    {"array_reverse", builtin_array_reorder, 0},
    {"array_reverse_ext", builtin_array_reorder, IN_PLACE},
    {"array_shuffle", builtin_array_reorder, SHUFFLE},
    {"array_shuffle_ext", builtin_array_reorder, SHUFFLE | IN_PLACE},
    BUILTIN(array_unique),
    {"array_unique_ext", builtin_array_unique, IN_PLACE},
    BUILTIN(array_union),
    {"array_intersection", builtin_array_union, 1},
    {0},
};
