// GML values and the heap that holds them. The heap is traced, and is collected only between two
// instructions, so C code may hold new values freely unless it calls back into GML (see heap_keep).
#ifndef PYGML_RUNNER_VALUE_H
#define PYGML_RUNNER_VALUE_H

#include "base/text.h"

typedef struct Vm Vm;
typedef struct Symbol Symbol;
typedef struct Function Function;
typedef struct Instance Instance;
typedef struct String String;
typedef struct Array Array;
typedef struct Struct Struct;

typedef enum {
    VALUE_UNSET, // a variable that was never assigned; GML cannot hold one
    VALUE_REAL,
    VALUE_BOOL,  // uses `real`; on classic, a truth value whose type no source gives
    VALUE_INT32, // uses `real`
    VALUE_INT64,
    VALUE_HANDLE,
    VALUE_UNDEFINED,
    VALUE_POINTER, // uses `integer`
    VALUE_STRING,  // this and the rest are on the heap
    VALUE_ARRAY,
    VALUE_STRUCT, // also an instance, as `self` gives it
    VALUE_METHOD,
} ValueType;

typedef enum {
    HANDLE_MAP, // the first six are in the order of the ds_type_* constants
    HANDLE_LIST,
    HANDLE_STACK,
    HANDLE_QUEUE,
    HANDLE_GRID,
    HANDLE_PRIORITY,
    HANDLE_BUFFER,
    HANDLE_INSTANCE,
    HANDLE_SCRIPT,
    HANDLE_OBJECT,
    HANDLE_SPRITE,
    HANDLE_SOUND,
    HANDLE_ROOM,
    HANDLE_FONT,
    HANDLE_ASSET, // of any other kind
    HANDLE_KIND_COUNT,
} HandleKind;

typedef struct Cell {
    struct Cell *next;
    uint32_t serial; // stands in for its address where an order must be repeatable
    uint8_t type;
    bool is_marked; // always, in a string that lives in the arena
} Cell;

typedef struct {
    union {
        double real;
        int64_t integer;
        struct {
            int32_t index;
            HandleKind kind;
        } handle;
        Cell *cell;
        String *string;
        Array *array;
        Struct *structure;
    };
    ValueType type;
} Value;

struct String {
    Cell cell;
    int size;      // in bytes
    int length;    // in code points; equal to `size` where every character is one byte
    uint32_t hash; // 0 until it is needed
    char bytes[];  // UTF-8, with a NUL after it
};

struct Array {
    Cell cell;
    Value *items;
    int count;
    int capacity;
    Array *rows;    // classic: rows 1 and up, each an array; `items` is row 0
    uint64_t owner; // classic: the variable that may write without copying, or 0
};

typedef struct {
    const Symbol *name; // NULL in a free slot
    Value value;        // unset once removed
} Field;

// Anything that holds variables: a struct, a method, an instance or the global scope.
struct Struct {
    Cell cell;
    Field *fields; // an open hash table, so that their order means nothing
    uint32_t mask;
    uint32_t used;
    Struct *statics;    // where a lookup goes next
    Instance *instance; // if this is one
    Function *function; // a method's; of a struct of statics, the function that they belong to
    Struct *bound;      // a method's `self`, or NULL
};

typedef struct {
    Cell *cells;
    size_t allocated; // bytes: what survived the last collection, and all allocated since
    size_t threshold;
    uint32_t cell_count; // ever made
    Value *kept;
    int kept_count;
    int kept_capacity;
    Cell **grey;
    int grey_count;
    int grey_capacity;
    Array *weak_references;
    Field no_fields;         // the table of every struct without fields
    String *characters[128]; // made on first use; 0 is the empty string
} Heap;

static inline Value value_real(double real)
{
    return (Value){.real = real, .type = VALUE_REAL};
}

static inline Value value_bool(bool truth)
{
    return (Value){.real = truth, .type = VALUE_BOOL};
}

static inline Value value_int64(int64_t integer)
{
    return (Value){.integer = integer, .type = VALUE_INT64};
}

static inline Value value_undefined(void)
{
    return (Value){.type = VALUE_UNDEFINED};
}

static inline Value value_string(String *string)
{
    return (Value){.string = string, .type = VALUE_STRING};
}

static inline Value value_array(Array *array)
{
    return (Value){.array = array, .type = VALUE_ARRAY};
}

static inline Value value_struct(Struct *structure)
{
    return (Value){.structure = structure, .type = (ValueType)structure->cell.type};
}

static inline bool value_is_number(Value value)
{
    return value.type >= VALUE_REAL && value.type <= VALUE_HANDLE;
}

// `value` must be a number.
static inline double value_number(Value value)
{
    if (value.type <= VALUE_INT32) {
        return value.real;
    }
    return value.type == VALUE_INT64 ? (double)value.integer : value.handle.index;
}

// Member by member: one wide load of a value that was just stored in halves stalls the processor.
static inline void value_copy(Value *to, const Value *from)
{
    to->integer = from->integer;
    to->type = from->type;
}

// Like realloc, but counted towards the next collection. Running out ends the game.
void *heap_resize(Vm *vm, void *block, size_t old_size, size_t new_size);

// Returns `items`, or a larger block, with room for `count` of them. New items are zeroed.
void *heap_reserve(Vm *vm, void *items, int *capacity, int count, size_t item_size);

// Uninitialised beyond the header.
Cell *heap_allocate(Vm *vm, ValueType type, size_t size);

// Protects a value while GML runs, until heap_drop() takes the last `count` back.
void heap_keep(Vm *vm, Value value);
void heap_drop(Vm *vm, int count);

void heap_mark(Vm *vm, Value value);
void heap_mark_values(Vm *vm, const Value *values, int count);
void heap_mark_struct(Vm *vm, Struct *structure); // accepts NULL
void heap_collect(Vm *vm);
void heap_destroy(Vm *vm);

String *string_create(Vm *vm, const char *bytes, size_t size);
String *string_join(Vm *vm, const String *left, const String *right);
String *string_create_permanent(Vm *vm, const char *bytes, size_t size);
Value value_text(Vm *vm, const char *text);
uint32_t string_hash(String *string);
uint32_t bytes_hash(const char *bytes, size_t size);
bool string_equal(const String *left, const String *right);

// The byte at which code point `index` starts, counting from 0; `size` if there is none.
int string_offset(const String *string, int index);

// Filled with 0.
Array *array_create(Vm *vm, int count);
void array_resize(Vm *vm, Array *array, int count);
void array_push(Vm *vm, Array *array, Value value);
Array *array_duplicate(Vm *vm, const Array *array);

Struct *struct_create(Vm *vm);
Struct *method_create(Vm *vm, Function *function, Struct *bound);
void struct_set(Vm *vm, Struct *structure, const Symbol *name, Value value);

// Looks along the chain of statics too. NULL if there is no such variable.
Value *struct_lookup(const Struct *structure, const Symbol *name);

// The text of several values is built on one stack, so that an exception leaves nothing to free:
// note text_begin(), add pieces, and take the string with text_end().
size_t text_begin(const Vm *vm);
void text_add(Vm *vm, const char *text);
void text_add_bytes(Vm *vm, const char *bytes, size_t size);
void text_add_format(Vm *vm, const char *format, ...) PRINTF_LIKE(2);
void text_add_code_point(Vm *vm, uint32_t code_point);
void text_add_fixed(Vm *vm, double real, int width, int decimals); // `real` must be finite
void text_add_value(Vm *vm, Value value); // as string() shows it; may call a toString method
String *text_end(Vm *vm, size_t start);

// As typeof gives it.
const char *value_type_name(Value value);

#endif
