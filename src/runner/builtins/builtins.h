// GameMaker's built-in functions and constants. The tables under runtime-gml/api say which names
// each dialect has and how many arguments they take; the files here say what they do.
#ifndef PYGML_RUNNER_BUILTINS_H
#define PYGML_RUNNER_BUILTINS_H

#include "base/map.h"
#include "runner/machine/vm.h"

// A ds_* structure or a buffer.
typedef struct {
    Value *items; // a map's and a priority queue's are pairs; a grid's go row by row
    int count;
    int capacity;
    int head;  // a queue's first item
    int size;  // a map's entries
    int used;  // and its slots that are not free
    int width; // a grid's
    int height;
    struct ByteBuffer *buffer;
    bool is_alive;
} Structure;

// The structures of one kind. The lowest free id is the next to be given out; on HTML5, the latest.
typedef struct {
    Structure *items;
    int count;
    int capacity;
    int *free_ids; // a binary heap; on HTML5, a stack
    int free_count;
    int free_capacity;
} Pool;

typedef struct Library {
    Pool pools[HANDLE_BUFFER + 1];
    int live_structures;
    int peak_structures;
    double precision; // of ds_* searches and sorts
    uint64_t random_state;
    uint32_t random_seed;
    bool is_utc;
    Map builtins;            // name to Builtin
    struct OpenFiles *files; // made on first use
    int64_t start_time;      // in seconds since 1970; 0 until it is needed
} Library;

void library_create(Vm *vm);
void library_destroy(Vm *vm);
void library_mark(Vm *vm);

// For a name that the dialect has. If the runner lacks it, calling the result says so.
Function *library_function(Vm *vm, const Symbol *name);

// Gives a built-in the ways of the HTML5 runtime, if they differ.
void html5_adapt(Function *function);

// An unset value if the runner lacks it.
Value library_constant(Vm *vm, const char *name);

// The table entry for a built-in that has a C function of its own.
// clang-format off
#define BUILTIN(name) {#name, builtin_##name, 0}
// clang-format on

// Each ends with an empty entry.
extern const Builtin math_builtins[], string_builtins[], formatting_builtins[], array_builtins[],
    array_range_builtins[], list_builtins[], map_builtins[], grid_builtins[], reflection_builtins[],
    system_builtins[], buffer_builtins[], file_builtins[], date_builtins[], json_builtins[],
    digest_builtins[], ini_builtins[], compression_builtins[];

// An argument of the wrong type is a GML error.
_Noreturn void argument_refuse(const Call *call, int index, const char *wanted);
double argument_convert(const Call *call, int index);
String *argument_string(const Call *call, int index); // modern converts a number
String *argument_text(const Call *call, int index);   // any value, as string() shows it
Array *argument_array(const Call *call, int index);
Value argument_callable(const Call *call, int index);
bool argument_truth(const Call *call, int index, bool otherwise);

static inline Value argument(const Call *call, int index)
{
    return index < call->count ? call->arguments[index] : value_undefined();
}

static inline bool argument_is_given(const Call *call, int index)
{
    return argument(call, index).type != VALUE_UNDEFINED;
}

static inline double argument_real(const Call *call, int index)
{
    if (index < call->count && call->arguments[index].type == VALUE_REAL) {
        return call->arguments[index].real;
    }
    return argument_convert(call, index);
}

// Truncated, and held within a range in which two of them can be added.
static inline int real_to_int(double real)
{
    enum { LIMIT = (1 << 30) - 1 };
    return real > -LIMIT && real < LIMIT ? (int)real : real > 0 ? LIMIT : -LIMIT;
}

static inline int argument_int(const Call *call, int index)
{
    return real_to_int(argument_real(call, index));
}

static inline int variant(const Call *call)
{
    return call->function->variant;
}

// structures.c
Value structure_create(Vm *vm, HandleKind kind);
_Noreturn void argument_refuse_structure(const Call *call, int index, HandleKind kind);
void structure_resize(Vm *vm, Structure *structure, int count);
void structure_push(Vm *vm, Structure *structure, Value value);
// Destroys the lists and maps that the structure is marked as owning.
void structure_release_children(Vm *vm, Structure *structure);
// Destroys what the engine made, at no cost to the game, unless the game has already done so.
void structure_discard(Vm *vm, HandleKind kind, Value id);
Value builtin_ds_create(const Call *call); // for these four, the variant is the kind
Value builtin_ds_destroy(const Call *call);
Value builtin_ds_clear(const Call *call);
Value builtin_ds_copy(const Call *call);
// Negative, 0 or positive, within ds_set_precision. Numbers come before strings.
int structure_compare(Vm *vm, Value left, Value right);
bool structure_matches(Vm *vm, Value left, Value right);

// NULL if there is none. Valid until another of its kind is created.
static inline Structure *structure_find(const Vm *vm, HandleKind kind, Value id)
{
    if (!value_is_number(id) || (id.type == VALUE_HANDLE && id.handle.kind != kind)) {
        return NULL;
    }
    const Pool *pool = &vm->library->pools[kind];
    double index = value_number(id);
    bool exists = index >= 0 && index < pool->count && pool->items[(int)index].is_alive;
    return exists ? &pool->items[(int)index] : NULL;
}

static inline Structure *argument_structure(const Call *call, int index, HandleKind kind)
{
    Structure *structure = structure_find(call->vm, kind, argument(call, index));
    if (!structure) {
        argument_refuse_structure(call, index, kind);
    }
    return structure;
}

// A list or map that its parent owns is stored as a handle with this added to its kind.
enum { HANDLE_OWNED = HANDLE_KIND_COUNT };

static inline Value structure_owned(HandleKind kind, int index)
{
    return (Value){.handle = {index, (HandleKind)(kind + HANDLE_OWNED)}, .type = VALUE_HANDLE};
}

static inline bool structure_is_owned(Value item)
{
    return item.type == VALUE_HANDLE && (int)item.handle.kind >= HANDLE_OWNED;
}

// A stored item as GML sees it.
static inline Value structure_item(const Vm *vm, Value item)
{
    return structure_is_owned(item)
               ? vm_handle(vm, (HandleKind)(item.handle.kind - HANDLE_OWNED), item.handle.index)
               : item;
}

void map_store(Vm *vm, Structure *map, Value key, Value value);

// arrays.c. `compare` gives negative, 0 or positive. Equal items may change places.
typedef int Comparison(const Call *call, Value left, Value right);
void values_sort(const Call *call, Array *items, Comparison *compare);
void values_shuffle(Vm *vm, Value *items, int count);
bool values_equal(Vm *vm, Value left, Value right); // as `==`, but false where that is an error

// array_ranges.c. What an offset and a length select; a negative length goes backwards.
typedef struct {
    int first;
    int count;
    int step;
} Range;

// From the optional arguments `index` and `index + 1`, for an array of that length. An offset past
// the end stands for the last item.
Range argument_range(const Call *call, int index, int length);
// The same, but nothing follows an offset past the end.
Range argument_slice(const Call *call, int index, int length);
// Undefined if a callback has shortened the array meanwhile.
Value range_item(const Array *array, Range range, int position);

// math.c
double random_fraction(Vm *vm);
double random_next(uint64_t *state); // from 0 up to 1
double round_half_even(double real);
double degrees_sine(double degrees);
double degrees_cosine(double degrees);
double direction_of(double dx, double dy);

// dates.c
double clock_microseconds(const Vm *vm);    // game time: it follows the frames and `ops`
int clock_field(const Vm *vm, char letter); // of today: one of y, m, d, w, H, M, S

// buffers.c
typedef struct ByteBuffer {
    int size;
    int position;
    int used; // the most that was ever written
    int type;
    int alignment;
    unsigned char bytes[];
} ByteBuffer;

Value buffer_from_bytes(Vm *vm, const char *bytes, int size);
// The bytes that the arguments (buffer, offset, size), from `index` on, select.
Str argument_bytes(const Call *call, int index);
// The same, with the buffer in the first argument and (offset, size) from `index` on.
Str argument_part(const Call *call, int index);
// Into the buffer in argument `index`, which grows, wraps or takes as many as fit. The bytes must
// not be that buffer's own.
void buffer_store(const Call *call, int index, int offset, Str bytes);

// digests.c
String *base64_encode(Vm *vm, Str input);
String *base64_decode(Vm *vm, const char *text);

// files.c
#define SAVE_FOLDER_NAME "/save/" // what GML sees as `working_directory`
void files_mark(Vm *vm);
// The open INI file's name and text are the first two items.
Array *files_ini(Vm *vm);
String *file_load(const Call *call, const String *name); // NULL if there is none
// NULL bytes delete the file. False if that fails.
bool file_save(const Call *call, const String *name, const char *bytes, size_t size);

#endif
