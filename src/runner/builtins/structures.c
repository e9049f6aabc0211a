// What all ds_* structures share: their ids, their lifetime, and how they compare values.
#include "runner/builtins/builtins.h"

#include <math.h>
#include <stdlib.h>

static void release_id(Vm *vm, Pool *pool, int id)
{
    pool->free_ids =
        heap_reserve(vm, pool->free_ids, &pool->free_capacity, pool->free_count + 1, sizeof(int));
    int at = pool->free_count++;
    for (; !vm->options.html5 && at > 0 && pool->free_ids[(at - 1) / 2] > id; at = (at - 1) / 2) {
        pool->free_ids[at] = pool->free_ids[(at - 1) / 2];
    }
    pool->free_ids[at] = id;
}

static int take_id(Vm *vm, Pool *pool)
{
    if (pool->free_count == 0) {
        pool->items =
            heap_reserve(vm, pool->items, &pool->capacity, pool->count + 1, sizeof(Structure));
        return pool->count++;
    }
    int *ids = pool->free_ids;
    if (vm->options.html5) {
        return ids[--pool->free_count];
    }
    int lowest = ids[0];
    int last = ids[--pool->free_count];
    int at = 0;
    for (int child = 1; child < pool->free_count; at = child, child = 2 * at + 1) {
        child += child + 1 < pool->free_count && ids[child + 1] < ids[child];
        if (ids[child] > last) {
            break;
        }
        ids[at] = ids[child];
    }
    ids[at] = last;
    return lowest;
}

Value structure_create(Vm *vm, HandleKind kind)
{
    Library *library = vm->library;
    int id = take_id(vm, &library->pools[kind]);
    library->pools[kind].items[id].is_alive = true;
    library->live_structures += kind != HANDLE_BUFFER;
    if (library->live_structures > library->peak_structures) {
        library->peak_structures = library->live_structures;
    }
    vm->ops += COST_ALLOCATION;
    return vm_handle(vm, kind, id);
}

void argument_refuse_structure(const Call *call, int index, HandleKind kind)
{
    static const char *const kinds[] = {"map",  "list",           "stack", "queue",
                                        "grid", "priority queue", "buffer"};
    vm_error(call->vm, "%s: there is no %s with the id %s", call->function->name, kinds[kind],
             argument_text(call, index)->bytes);
}

void structure_resize(Vm *vm, Structure *structure, int count)
{
    if (count > structure->capacity) {
        structure->items = heap_reserve(vm, structure->items, &structure->capacity,
                                        count < 4 ? 4 : count, sizeof(Value));
    }
    for (int i = structure->count; i < count; i++) {
        structure->items[i] = value_real(0);
    }
    structure->count = count;
}

void structure_push(Vm *vm, Structure *structure, Value value)
{
    structure_resize(vm, structure, structure->count + 1);
    structure->items[structure->count - 1] = value;
}

static void add_children(Vm *vm, const Structure *structure, Array **children)
{
    for (int i = 0; i < structure->count; i++) {
        if (structure_is_owned(structure->items[i])) {
            *children = *children ? *children : array_create(vm, 0);
            array_push(vm, *children, structure->items[i]);
        }
    }
}

static void free_structure(Vm *vm, HandleKind kind, Structure *structure)
{
    Pool *pool = &vm->library->pools[kind];
    vm_charge_moves(vm, structure->count);
    size_t size = (size_t)structure->capacity * sizeof(Value);
    vm->heap.allocated -= size < vm->heap.allocated ? size : 0;
    free(structure->items);
    free(structure->buffer);
    *structure = (Structure){0};
    release_id(vm, pool, (int)(structure - pool->items));
    vm->library->live_structures -= kind != HANDLE_BUFFER;
}

void structure_release_children(Vm *vm, Structure *structure)
{
    Array *children = NULL;
    add_children(vm, structure, &children);
    while (children && children->count > 0) {
        Value id = children->items[--children->count];
        id.handle.kind = (HandleKind)(id.handle.kind - HANDLE_OWNED);
        Structure *child = structure_find(vm, id.handle.kind, id);
        if (child && child != structure) {
            add_children(vm, child, &children);
            free_structure(vm, id.handle.kind, child);
        }
    }
}

void structure_discard(Vm *vm, HandleKind kind, Value id)
{
    uint64_t ops = vm->ops;
    Structure *structure = structure_find(vm, kind, id);
    if (structure) {
        structure_release_children(vm, structure);
        free_structure(vm, kind, structure);
    }
    vm->ops = ops;
}

Value builtin_ds_create(const Call *call)
{
    return structure_create(call->vm, (HandleKind)variant(call));
}

Value builtin_ds_destroy(const Call *call)
{
    Structure *structure = argument_structure(call, 0, (HandleKind)variant(call));
    structure_release_children(call->vm, structure);
    free_structure(call->vm, (HandleKind)variant(call), structure);
    return value_undefined();
}

Value builtin_ds_clear(const Call *call)
{
    Structure *structure = argument_structure(call, 0, (HandleKind)variant(call));
    structure_release_children(call->vm, structure);
    vm_charge_moves(call->vm, structure->count);
    structure->count = structure->head = structure->size = structure->used = 0;
    return value_undefined();
}

Value builtin_ds_copy(const Call *call)
{
    Structure *to = argument_structure(call, 0, (HandleKind)variant(call));
    const Structure *from = argument_structure(call, 1, (HandleKind)variant(call));
    structure_resize(call->vm, to, from->count);
    for (int i = 0; i < from->count; i++) {
        to->items[i] = structure_item(call->vm, from->items[i]);
    }
    Structure copy = *from;
    copy.items = to->items;
    copy.capacity = to->capacity;
    *to = copy;
    vm_charge_moves(call->vm, from->count);
    return value_undefined();
}

int structure_compare(Vm *vm, Value left, Value right)
{
    if (value_is_number(left) && value_is_number(right)) {
        double difference = value_number(left) - value_number(right);
        return (difference > vm->library->precision) - (difference < -vm->library->precision);
    }
    if (left.type == VALUE_STRING && right.type == VALUE_STRING) {
        Order order = string_order(vm, left.string, right.string);
        return (order == ORDER_GREATER) - (order == ORDER_LESS);
    }
    return (left.type > right.type) - (left.type < right.type);
}

bool structure_matches(Vm *vm, Value left, Value right)
{
    vm->ops++;
    if (value_is_number(left) && value_is_number(right)) {
        double first = value_number(left);
        double second = value_number(right);
        return first == second || fabs(first - second) <= vm->library->precision;
    }
    return values_equal(vm, left, right);
}
