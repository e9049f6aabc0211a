// A mark-and-sweep collector. Marking uses a list of its own, so long chains need no C stack.
#include "runner/builtins/builtins.h"
#include "runner/engine/engine.h"

#include <stdlib.h>
#include <string.h>

static const size_t LEAST_THRESHOLD = (size_t)1 << 20;
static const size_t MEMORY_LIMIT = (size_t)3 << 29;

static void count_bytes(Vm *vm, size_t size)
{
    Heap *heap = &vm->heap;
    heap->allocated += size;
    if (heap->allocated > heap->threshold) {
        vm->checkpoint = 0;
        if (heap->allocated / 2 > MEMORY_LIMIT) {
            vm_fail(vm, "the game is out of memory");
        }
    }
}

void *heap_resize(Vm *vm, void *block, size_t old_size, size_t new_size)
{
    count_bytes(vm, new_size > old_size ? new_size - old_size : 0);
    void *resized = realloc(block, new_size ? new_size : 1);
    if (!resized) {
        vm_fail(vm, "the game is out of memory");
    }
    return resized;
}

void *heap_reserve(Vm *vm, void *items, int *capacity, int count, size_t item_size)
{
    if (count <= *capacity) {
        return items;
    }
    if (count > MAX_ARRAY_LENGTH) {
        vm_fail(vm, "%d items are more than the runner's limit of %d", count, MAX_ARRAY_LENGTH);
    }
    int grown = *capacity * 2 > count ? *capacity * 2 : count;
    size_t old_size = (size_t)*capacity * item_size;
    size_t new_size = (size_t)grown * item_size;
    char *block = heap_resize(vm, items, old_size, new_size);
    memset(block + old_size, 0, new_size - old_size);
    *capacity = grown;
    return block;
}

Cell *heap_allocate(Vm *vm, ValueType type, size_t size)
{
    count_bytes(vm, size);
    Cell *cell = malloc(size);
    if (!cell) {
        vm_fail(vm, "the game is out of memory");
    }
    *cell = (Cell){.next = vm->heap.cells, .serial = vm->heap.cell_count++, .type = (uint8_t)type};
    vm->heap.cells = cell;
    return cell;
}

void heap_keep(Vm *vm, Value value)
{
    Heap *heap = &vm->heap;
    heap->kept =
        heap_reserve(vm, heap->kept, &heap->kept_capacity, heap->kept_count + 1, sizeof(Value));
    heap->kept[heap->kept_count++] = value;
}

void heap_drop(Vm *vm, int count)
{
    vm->heap.kept_count -= count;
}

static void mark_cell(Vm *vm, Cell *cell)
{
    if (!cell || cell->is_marked) {
        return;
    }
    cell->is_marked = true;
    if (cell->type != VALUE_STRING) {
        Heap *heap = &vm->heap;
        heap->grey = (Cell **)heap_reserve(vm, (void *)heap->grey, &heap->grey_capacity,
                                           heap->grey_count + 1, sizeof(Cell *));
        heap->grey[heap->grey_count++] = cell;
    }
}

void heap_mark(Vm *vm, Value value)
{
    if (value.type >= VALUE_STRING) {
        mark_cell(vm, value.cell);
    }
}

void heap_mark_values(Vm *vm, const Value *values, int count)
{
    vm->heap.allocated += (size_t)count * sizeof(Value);
    for (int i = 0; i < count; i++) {
        heap_mark(vm, values[i]);
    }
}

void heap_mark_struct(Vm *vm, Struct *structure)
{
    mark_cell(vm, (Cell *)structure);
}

static void trace(Vm *vm)
{
    Heap *heap = &vm->heap;
    while (heap->grey_count > 0) {
        Cell *cell = heap->grey[--heap->grey_count];
        if (cell->type == VALUE_ARRAY) {
            const Array *array = (Array *)cell;
            heap_mark_values(vm, array->items, array->count);
            mark_cell(vm, (Cell *)array->rows);
            continue;
        }
        Struct *structure = (Struct *)cell;
        for (uint32_t i = 0; i <= structure->mask; i++) {
            heap_mark(vm, structure->fields[i].value);
        }
        heap->allocated += structure->mask * sizeof(Field);
        heap_mark_struct(vm, structure->statics);
        heap_mark_struct(vm, structure->bound);
        if (structure->instance) {
            instance_mark(vm, structure->instance);
        }
    }
}

static void mark_roots(Vm *vm)
{
    // Spent temporaries count too, so that no slot of an active frame ever dangles.
    const Value *top = vm->stack;
    for (Frame *frame = vm->frames; frame <= vm->frame; frame++) {
        top = frame->top > top ? frame->top : top;
        heap_mark_struct(vm, frame->self);
        heap_mark_struct(vm, frame->other);
    }
    heap_mark_values(vm, vm->stack, (int)(top - vm->stack));
    for (int i = 0; i < vm->handler_count; i++) {
        heap_mark_struct(vm, vm->handlers[i].self);
        heap_mark_struct(vm, vm->handlers[i].other);
    }
    VEC_EACH (i, vm->functions) {
        heap_mark_struct(vm, vm->functions.items[i]->statics);
    }
    heap_mark_values(vm, vm->heap.kept, vm->heap.kept_count);
    heap_mark_struct(vm, vm->globals);
    heap_mark(vm, vm->unhandled_handler);
    library_mark(vm);
    world_mark(vm);
}

// A weak reference is a struct whose field `ref` is hidden from the marking.
static void mark_with_weak_references(Vm *vm, Array *references)
{
    const Symbol *name = symbol_from(vm, "ref");
    Array *targets = array_create(vm, references->count);
    for (int i = 0; i < references->count; i++) {
        Value *target = &struct_slot(references->items[i].structure, name)->value;
        targets->items[i] = *target;
        target->type = target->type == VALUE_UNSET ? VALUE_UNSET : VALUE_UNDEFINED;
    }
    mark_roots(vm);
    trace(vm);
    int kept = 0;
    for (int i = 0; i < references->count; i++) {
        Value reference = references->items[i];
        Value target = targets->items[i];
        if (reference.cell->is_marked && (target.type < VALUE_STRING || target.cell->is_marked)) {
            struct_slot(reference.structure, name)->value = target;
            references->items[kept++] = reference;
        }
    }
    references->count = kept;
    references->cell.is_marked = true;
}

static void free_cell(Cell *cell)
{
    if (cell->type == VALUE_ARRAY) {
        Array *array = (Array *)cell;
        if (array->items != (Value *)(array + 1)) {
            free(array->items);
        }
    } else if (cell->type != VALUE_STRING) {
        Struct *structure = (Struct *)cell;
        if (structure->mask) {
            free(structure->fields);
        }
        free(structure->instance);
    }
    free(cell);
}

void heap_collect(Vm *vm)
{
    Heap *heap = &vm->heap;
    heap->allocated = 0;
    if (heap->weak_references) {
        mark_with_weak_references(vm, heap->weak_references);
    } else {
        mark_roots(vm);
        trace(vm);
    }
    for (Cell **link = &heap->cells; *link;) {
        Cell *cell = *link;
        if (cell->is_marked) {
            cell->is_marked = false;
            heap->allocated += sizeof(Struct);
            heap->allocated += cell->type == VALUE_STRING ? (size_t)((String *)cell)->size : 0;
            link = &cell->next;
        } else {
            *link = cell->next;
            free_cell(cell);
        }
    }
    if (heap->allocated > MEMORY_LIMIT) {
        vm_fail(vm, "the game is out of memory: it holds over %zu MB", MEMORY_LIMIT >> 20);
    }
    heap->threshold = heap->allocated * 2 + LEAST_THRESHOLD;
}

void heap_destroy(Vm *vm)
{
    Heap *heap = &vm->heap;
    while (heap->cells) {
        Cell *cell = heap->cells;
        heap->cells = cell->next;
        free_cell(cell);
    }
    free(heap->kept);
    free((void *)heap->grey);
}
