// Strings, arrays, structs and symbols.
#include "runner/machine/vm.h"

#include <stdlib.h>
#include <string.h>

enum { INLINE_ITEMS = 8 }; // an array up to this size is allocated in one piece with its items

static bool starts_character(char byte)
{
    return ((unsigned char)byte & 0xC0) != 0x80;
}

static void string_fill(String *string, const char *bytes, size_t size)
{
    string->size = (int)size;
    string->hash = 0;
    int length = 0;
    for (size_t i = 0; i < size; i++) {
        string->bytes[i] = bytes[i];
        length += starts_character(bytes[i]);
    }
    string->length = length;
    string->bytes[size] = '\0';
}

static String *string_allocate(Vm *vm, size_t size)
{
    if (size > MAX_STRING_SIZE) {
        vm_fail(vm, "a string has outgrown the runner's limit of %d bytes", MAX_STRING_SIZE);
    }
    return (String *)heap_allocate(vm, VALUE_STRING, sizeof(String) + size + 1);
}

String *string_create_permanent(Vm *vm, const char *bytes, size_t size)
{
    String *string = arena_alloc(vm->arena, sizeof(String) + size + 1);
    string->cell = (Cell){.type = VALUE_STRING, .is_marked = true};
    string_fill(string, bytes, size);
    return string;
}

String *string_create(Vm *vm, const char *bytes, size_t size)
{
    if (size == 0 || (size == 1 && (signed char)bytes[0] > 0)) {
        String **shared = &vm->heap.characters[size ? (unsigned char)bytes[0] : 0];
        if (!*shared) {
            *shared = string_create_permanent(vm, bytes, size);
        }
        return *shared;
    }
    String *string = string_allocate(vm, size);
    string_fill(string, bytes, size);
    return string;
}

String *string_join(Vm *vm, const String *left, const String *right)
{
    String *string = string_allocate(vm, (size_t)left->size + (size_t)right->size);
    string->size = left->size + right->size;
    string->length = left->length + right->length;
    string->hash = 0;
    memcpy(string->bytes, left->bytes, (size_t)left->size);
    memcpy(string->bytes + left->size, right->bytes, (size_t)right->size + 1);
    return string;
}

Value value_text(Vm *vm, const char *text)
{
    return value_string(string_create(vm, text, strlen(text)));
}

uint32_t bytes_hash(const char *bytes, size_t size)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * 16777619U;
    }
    hash ^= hash >> 15;
    return hash ? hash : 1;
}

uint32_t string_hash(String *string)
{
    if (!string->hash) {
        string->hash = bytes_hash(string->bytes, (size_t)string->size);
    }
    return string->hash;
}

bool string_equal(const String *left, const String *right)
{
    return left == right || (left->size == right->size && left->bytes[0] == right->bytes[0] &&
                             memcmp(left->bytes, right->bytes, (size_t)left->size) == 0);
}

int string_offset(const String *string, int index)
{
    if (index >= string->length) {
        return string->size;
    }
    if (string->size == string->length) {
        return index;
    }
    int offset = 0;
    for (int seen = 0; seen < index; seen += starts_character(string->bytes[offset])) {
        if (++offset == string->size) {
            break;
        }
    }
    return offset;
}

Array *array_create(Vm *vm, int count)
{
    // An empty array is usually about to grow.
    int room = count > INLINE_ITEMS || count < 2 ? 2 : count;
    Array *array =
        (Array *)heap_allocate(vm, VALUE_ARRAY, sizeof(Array) + (size_t)room * sizeof(Value));
    *array = (Array){.cell = array->cell, .items = (Value *)(array + 1), .capacity = room};
    array_resize(vm, array, count);
    return array;
}

static void array_reserve(Vm *vm, Array *array, int count)
{
    if (array->items != (Value *)(array + 1)) {
        array->items = heap_reserve(vm, array->items, &array->capacity, count, sizeof(Value));
        return;
    }
    int capacity = 0;
    Value *items = heap_reserve(vm, NULL, &capacity, count < INLINE_ITEMS ? INLINE_ITEMS : count,
                                sizeof(Value));
    memcpy(items, array->items, (size_t)array->count * sizeof(Value));
    array->items = items;
    array->capacity = capacity;
}

void array_resize(Vm *vm, Array *array, int count)
{
    if (count > array->capacity) {
        array_reserve(vm, array, count);
    }
    for (int i = array->count; i < count; i++) {
        array->items[i] = value_real(0);
    }
    array->count = count;
}

void array_push(Vm *vm, Array *array, Value value)
{
    if (array->count == array->capacity) {
        array_reserve(vm, array, array->count + 1);
    }
    array->items[array->count++] = value;
}

static Array *duplicate_items(Vm *vm, const Array *array)
{
    Array *copy = array_create(vm, array->count);
    memcpy(copy->items, array->items, (size_t)array->count * sizeof(Value));
    vm_charge_moves(vm, array->count);
    return copy;
}

Array *array_duplicate(Vm *vm, const Array *array)
{
    Array *copy = duplicate_items(vm, array);
    if (array->rows) {
        copy->rows = duplicate_items(vm, array->rows);
        for (int i = 0; i < copy->rows->count; i++) {
            copy->rows->items[i].array = duplicate_items(vm, copy->rows->items[i].array);
        }
    }
    return copy;
}

Struct *struct_create(Vm *vm)
{
    Struct *structure = (Struct *)heap_allocate(vm, VALUE_STRUCT, sizeof(Struct));
    *structure = (Struct){.cell = structure->cell, .fields = &vm->heap.no_fields};
    return structure;
}

Struct *method_create(Vm *vm, Function *function, Struct *bound)
{
    Struct *method = struct_create(vm);
    method->cell.type = VALUE_METHOD;
    method->function = function;
    method->bound = bound;
    return method;
}

static void struct_grow(Vm *vm, Struct *structure)
{
    Struct old = *structure;
    uint32_t live = 0;
    for (uint32_t i = 0; i <= old.mask; i++) {
        live += old.fields[i].value.type != VALUE_UNSET;
    }
    uint32_t size = 8;
    while (size < (live + 1) * 2) {
        size *= 2;
    }
    structure->fields =
        memset(heap_resize(vm, NULL, 0, size * sizeof(Field)), 0, size * sizeof(Field));
    structure->mask = size - 1;
    structure->used = live;
    for (uint32_t i = 0; i <= old.mask; i++) {
        if (old.fields[i].value.type != VALUE_UNSET) {
            *struct_slot(structure, old.fields[i].name) = old.fields[i];
        }
    }
    if (old.mask) {
        free(old.fields);
    }
}

void struct_set(Vm *vm, Struct *structure, const Symbol *name, Value value)
{
    Field *field = struct_slot(structure, name);
    if (!field->name) {
        if ((structure->used + 1) * 4 > (structure->mask + 1) * 3) {
            struct_grow(vm, structure);
            field = struct_slot(structure, name);
        }
        field->name = name;
        structure->used++;
    }
    field->value = value;
}

Value *struct_lookup(const Struct *structure, const Symbol *name)
{
    for (; structure; structure = structure->statics) {
        Field *field = struct_slot(structure, name);
        if (field->value.type != VALUE_UNSET) {
            return &field->value;
        }
    }
    return NULL;
}

static Symbol **symbol_bucket(const Symbols *symbols, const char *bytes, size_t size, uint32_t hash)
{
    for (uint32_t index = hash;; index++) {
        Symbol **bucket = &symbols->buckets[index & symbols->mask];
        const Symbol *symbol = *bucket;
        if (!symbol || (symbol->hash == hash && (size_t)symbol->string->size == size &&
                        memcmp(symbol->text, bytes, size) == 0)) {
            return bucket;
        }
    }
}

static void symbols_grow(Vm *vm)
{
    Symbols *symbols = &vm->symbols;
    symbols->mask = symbols->mask ? symbols->mask * 2 + 1 : 2047;
    symbols->buckets = ARENA_ARRAY(vm->arena, Symbol *, symbols->mask + 1);
    VEC_EACH (i, symbols->list) {
        Symbol *symbol = symbols->list.items[i];
        *symbol_bucket(symbols, symbol->text, (size_t)symbol->string->size, symbol->hash) = symbol;
    }
}

Symbol *symbol_intern(Vm *vm, const char *bytes, size_t size)
{
    Symbols *symbols = &vm->symbols;
    if ((uint32_t)symbols->list.count * 2 >= symbols->mask) {
        symbols_grow(vm);
    }
    uint32_t hash = bytes_hash(bytes, size);
    Symbol **bucket = symbol_bucket(symbols, bytes, size, hash);
    if (!*bucket) {
        Symbol *symbol = ARENA_NEW(vm->arena, Symbol);
        symbol->hash = hash;
        symbol->index = symbols->list.count;
        symbol->string = string_create_permanent(vm, bytes, size);
        symbol->text = symbol->string->bytes;
        VEC_PUSH(vm->arena, symbols->list, symbol);
        *bucket = symbol;
    }
    return *bucket;
}

Symbol *symbol_from(Vm *vm, const char *text)
{
    return symbol_intern(vm, text, strlen(text));
}

Symbol *symbol_find(const Vm *vm, String *string)
{
    return *symbol_bucket(&vm->symbols, string->bytes, (size_t)string->size, string_hash(string));
}

Symbol *symbol_of_string(Vm *vm, String *string)
{
    Symbol *symbol = symbol_find(vm, string);
    return symbol ? symbol : symbol_intern(vm, string->bytes, (size_t)string->size);
}
