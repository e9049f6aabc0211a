// ds_list, ds_stack, ds_queue and ds_priority.
#include "runner/builtins/builtins.h"

#include <string.h>

static Structure *list_of(const Call *call)
{
    return argument_structure(call, 0, HANDLE_LIST);
}

static int size_of(const Call *call)
{
    const Structure *structure = argument_structure(call, 0, (HandleKind)variant(call));
    return variant(call) == HANDLE_PRIORITY ? structure->count / 2
                                            : structure->count - structure->head;
}

static Value builtin_ds_size(const Call *call)
{
    return value_real(size_of(call));
}

static Value builtin_ds_empty(const Call *call)
{
    return value_bool(size_of(call) == 0);
}

static Value builtin_ds_add(const Call *call)
{
    Structure *structure = argument_structure(call, 0, (HandleKind)variant(call));
    for (int i = 1; i < call->count; i++) {
        structure_push(call->vm, structure, call->arguments[i]);
    }
    return value_undefined();
}

static Value builtin_ds_exists(const Call *call)
{
    int kind = argument_int(call, 1) - 1;
    return value_bool(kind >= 0 && kind < HANDLE_BUFFER &&
                      structure_find(call->vm, (HandleKind)kind, argument(call, 0)));
}

static Value builtin_ds_set_precision(const Call *call)
{
    call->vm->library->precision = argument_real(call, 0);
    return value_undefined();
}

// The item that the second argument gives the position of, or NULL.
static Value *item_of(const Call *call)
{
    const Structure *list = list_of(call);
    int position = argument_int(call, 1);
    return position >= 0 && position < list->count ? &list->items[position] : NULL;
}

static Value builtin_ds_list_find_value(const Call *call)
{
    const Value *item = item_of(call);
    return item ? structure_item(call->vm, *item) : value_undefined();
}

static Value builtin_ds_list_set(const Call *call)
{
    Structure *list = list_of(call);
    int position = argument_int(call, 1);
    if (position < 0) {
        vm_error(call->vm, "ds_list_set: negative index %d", position);
    }
    if (position >= list->count) {
        vm_charge_moves(call->vm, position - list->count);
        structure_resize(call->vm, list, position + 1);
    }
    list->items[position] = argument(call, 2);
    return value_undefined();
}

static Value builtin_ds_list_replace(const Call *call)
{
    Value *item = item_of(call);
    if (item) {
        *item = argument(call, 2);
    } else if (!call->vm->is_classic || call->vm->options.html5) {
        vm_error(call->vm, "ds_list_replace: there is no position %d", argument_int(call, 1));
    }
    return value_undefined();
}

static Value builtin_ds_list_insert(const Call *call)
{
    Structure *list = list_of(call);
    int position = argument_int(call, 1);
    int after = list->count - position;
    if (position >= 0 && after >= 0) {
        structure_resize(call->vm, list, list->count + 1);
        memmove(list->items + position + 1, list->items + position, (size_t)after * sizeof(Value));
        list->items[position] = argument(call, 2);
        vm_charge_moves(call->vm, after);
    }
    return value_undefined();
}

static void remove_items(Vm *vm, Structure *structure, Value *first, int count)
{
    structure->count -= count;
    ptrdiff_t after = structure->items + structure->count - first;
    memmove(first, first + count, (size_t)after * sizeof(Value));
    vm_charge_moves(vm, after);
}

static Value builtin_ds_list_delete(const Call *call)
{
    Value *item = item_of(call);
    if (item) {
        remove_items(call->vm, list_of(call), item, 1);
    }
    return value_undefined();
}

static Value builtin_ds_list_find_index(const Call *call)
{
    const Structure *list = list_of(call);
    for (int i = 0; i < list->count; i++) {
        if (structure_matches(call->vm, structure_item(call->vm, list->items[i]),
                              argument(call, 1))) {
            return value_real(i);
        }
    }
    return value_real(-1);
}

static int compare_items(const Call *call, Value left, Value right)
{
    return structure_compare(call->vm, left, right) * (argument_truth(call, 1, true) ? 1 : -1);
}

static Value builtin_ds_list_sort(const Call *call)
{
    Structure *list = list_of(call);
    Array *items = array_create(call->vm, list->count);
    if (list->count > 0) {
        memcpy(items->items, list->items, (size_t)list->count * sizeof(Value));
        values_sort(call, items, compare_items);
        memcpy(list->items, items->items, (size_t)list->count * sizeof(Value));
    }
    return value_undefined();
}

static Value builtin_ds_list_shuffle(const Call *call)
{
    Structure *list = list_of(call);
    values_shuffle(call->vm, list->items, list->count);
    return value_undefined();
}

static Value builtin_ds_list_mark(const Call *call)
{
    Value *item = item_of(call);
    if (!item || !value_is_number(*item)) {
        return value_real(-1);
    }
    *item = structure_owned((HandleKind)variant(call), real_to_int(value_number(*item)));
    return structure_item(call->vm, *item);
}

static Value builtin_ds_list_is_marked(const Call *call)
{
    const Value *item = item_of(call);
    return value_bool(item && structure_is_owned(*item) &&
                      (int)item->handle.kind == variant(call) + HANDLE_OWNED);
}

enum { REMOVES = 1, HIGHEST = 2 };

static Value builtin_ds_stack_top(const Call *call)
{
    Structure *stack = argument_structure(call, 0, HANDLE_STACK);
    if (stack->count == 0) {
        return value_undefined();
    }
    Value top = stack->items[stack->count - 1];
    stack->count -= variant(call) & REMOVES;
    return top;
}

static Value builtin_ds_queue_end(const Call *call)
{
    Structure *queue = argument_structure(call, 0, HANDLE_QUEUE);
    if (queue->count == queue->head) {
        return value_undefined();
    }
    Value item = queue->items[variant(call) & HIGHEST ? queue->count - 1 : queue->head];
    queue->head += variant(call) & REMOVES;
    if (queue->head * 2 > queue->count) {
        queue->count -= queue->head;
        memmove(queue->items, queue->items + queue->head, (size_t)queue->count * sizeof(Value));
        queue->head = 0;
    }
    return item;
}

// GameMaker's priority queue is an unsorted list: every search scans it, and a removal moves the
// last entry into the gap.
static void remove_entry(Structure *queue, Value *entry)
{
    queue->count -= 2;
    memmove(entry, queue->items + queue->count, 2 * sizeof(Value));
}

static Value builtin_ds_priority_extreme(const Call *call)
{
    Structure *queue = argument_structure(call, 0, HANDLE_PRIORITY);
    if (queue->count == 0) {
        return variant(call) & REMOVES ? value_real(0) : value_undefined();
    }
    int better = variant(call) & HIGHEST ? 1 : -1;
    Value *best = queue->items;
    for (int i = 2; i < queue->count; i += 2) {
        if (structure_compare(call->vm, queue->items[i + 1], best[1]) == better) {
            best = &queue->items[i];
        }
    }
    call->vm->ops += (uint64_t)queue->count / 2;
    Value value = *best;
    if (variant(call) & REMOVES) {
        remove_entry(queue, best);
    }
    return value;
}

enum { ENTRY_FIND, ENTRY_CHANGE, ENTRY_DELETE };

static Value builtin_ds_priority_entry(const Call *call)
{
    Structure *queue = argument_structure(call, 0, HANDLE_PRIORITY);
    for (int i = 0; i < queue->count; i += 2) {
        if (!structure_matches(call->vm, queue->items[i], argument(call, 1))) {
            continue;
        }
        if (variant(call) == ENTRY_FIND) {
            return queue->items[i + 1];
        }
        if (variant(call) == ENTRY_CHANGE) {
            queue->items[i + 1] = argument(call, 2);
        } else {
            remove_entry(queue, &queue->items[i]);
        }
        break;
    }
    return value_undefined();
}

// clang-format off
#define SHARED(prefix, kind)                       \
    {prefix "_create", builtin_ds_create, kind},   \
    {prefix "_destroy", builtin_ds_destroy, kind}, \
    {prefix "_clear", builtin_ds_clear, kind},     \
    {prefix "_copy", builtin_ds_copy, kind},       \
    {prefix "_size", builtin_ds_size, kind},       \
    {prefix "_empty", builtin_ds_empty, kind}
// clang-format on

const Builtin list_builtins[] = {
    BUILTIN(ds_exists),
    BUILTIN(ds_set_precision),
    SHARED("ds_list", HANDLE_LIST),
    {"ds_list_add", builtin_ds_add, HANDLE_LIST},
    BUILTIN(ds_list_find_value),
    BUILTIN(ds_list_set),
    BUILTIN(ds_list_replace),
    BUILTIN(ds_list_insert),
    BUILTIN(ds_list_delete),
    BUILTIN(ds_list_find_index),
    BUILTIN(ds_list_sort),
    BUILTIN(ds_list_shuffle),
    {"ds_list_mark_as_list", builtin_ds_list_mark, HANDLE_LIST},
    {"ds_list_mark_as_map", builtin_ds_list_mark, HANDLE_MAP},
    {"ds_list_is_list", builtin_ds_list_is_marked, HANDLE_LIST},
    {"ds_list_is_map", builtin_ds_list_is_marked, HANDLE_MAP},
    SHARED("ds_stack", HANDLE_STACK),
    {"ds_stack_push", builtin_ds_add, HANDLE_STACK},
    BUILTIN(ds_stack_top),
    {"ds_stack_pop", builtin_ds_stack_top, REMOVES},
    SHARED("ds_queue", HANDLE_QUEUE),
    {"ds_queue_enqueue", builtin_ds_add, HANDLE_QUEUE},
    {"ds_queue_head", builtin_ds_queue_end, 0},
    {"ds_queue_tail", builtin_ds_queue_end, HIGHEST},
    {"ds_queue_dequeue", builtin_ds_queue_end, REMOVES},
    SHARED("ds_priority", HANDLE_PRIORITY),
    {"ds_priority_add", builtin_ds_add, HANDLE_PRIORITY},
    {"ds_priority_find_min", builtin_ds_priority_extreme, 0},
    {"ds_priority_find_max", builtin_ds_priority_extreme, HIGHEST},
    {"ds_priority_delete_min", builtin_ds_priority_extreme, REMOVES},
    {"ds_priority_delete_max", builtin_ds_priority_extreme, HIGHEST | REMOVES},
    {"ds_priority_find_priority", builtin_ds_priority_entry, ENTRY_FIND},
    {"ds_priority_change_priority", builtin_ds_priority_entry, ENTRY_CHANGE},
    {"ds_priority_delete_value", builtin_ds_priority_entry, ENTRY_DELETE},
    {0},
};
