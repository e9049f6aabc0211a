// Buffers. Numbers are stored little-endian, as on every GameMaker target.
#include "runner/builtins/builtins.h"

#include <math.h>
#include <string.h>

enum { FIXED, GROW, WRAP, FAST };
enum { U8 = 1, S8, U16, S16, U32, S32, F16, F32, F64, BOOLEAN, STRING, U64, TEXT };
enum { SEEK_START_BASE, SEEK_RELATIVE_BASE, SEEK_END_BASE };
enum { OUT_OF_SPACE = -2 };

static int type_size(int type)
{
    static const int sizes[] = {0, 1, 1, 2, 2, 4, 4, 2, 4, 8, 1, 0, 8, 0};
    return type >= U8 && type <= TEXT ? sizes[type] : 0;
}

static Structure *holder_of(const Call *call, int index)
{
    return argument_structure(call, index, HANDLE_BUFFER);
}

static ByteBuffer *buffer_of(const Call *call)
{
    return holder_of(call, 0)->buffer;
}

static ByteBuffer *resize(Vm *vm, Structure *holder, int size)
{
    if (size < 0 || size > MAX_STRING_SIZE) {
        vm_error(vm, "a buffer cannot have %d bytes", size);
    }
    size_t before = holder->buffer ? sizeof(ByteBuffer) + (size_t)holder->buffer->size : 0;
    size_t after = sizeof(ByteBuffer) + (size_t)size;
    ByteBuffer *buffer = holder->buffer = heap_resize(vm, holder->buffer, before, after);
    if (after > before) {
        memset((char *)buffer + before, 0, after - before);
    }
    buffer->size = size;
    buffer->position = buffer->position < size ? buffer->position : size;
    buffer->used = buffer->used < size ? buffer->used : size;
    vm_charge_bytes(vm, (size_t)size);
    return buffer;
}

static Value create(Vm *vm, int size, int type, int alignment)
{
    Value id = structure_create(vm, HANDLE_BUFFER);
    Structure *holder = structure_find(vm, HANDLE_BUFFER, id);
    resize(vm, holder, 0)->type = type;
    holder->buffer->alignment = alignment < 1 ? 1 : alignment > 1024 ? 1024 : alignment;
    resize(vm, holder, size);
    return id;
}

Value buffer_from_bytes(Vm *vm, const char *bytes, int size)
{
    Value id = create(vm, size, GROW, 1);
    ByteBuffer *buffer = structure_find(vm, HANDLE_BUFFER, id)->buffer;
    memcpy(buffer->bytes, bytes, (size_t)size);
    buffer->used = size;
    return id;
}

static int within(int number, int most)
{
    return number < 0 ? 0 : number > most ? most : number;
}

static Str select_bytes(const Call *call, const ByteBuffer *buffer, int index)
{
    int offset = within(argument_int(call, index), buffer->size);
    int size = argument_int(call, index + 1);
    size = within(size < 0 ? buffer->size : size, buffer->size - offset);
    vm_charge_bytes(call->vm, (size_t)size);
    return (Str){(const char *)buffer->bytes + offset, (size_t)size};
}

Str argument_bytes(const Call *call, int index)
{
    return select_bytes(call, holder_of(call, index)->buffer, index + 1);
}

Str argument_part(const Call *call, int index)
{
    return select_bytes(call, buffer_of(call), index);
}

static int argument_type(const Call *call, int index)
{
    int type = argument_int(call, index);
    if (type < U8 || type > TEXT || (type == F16 && call->vm->is_classic) ||
        (buffer_of(call)->type == FAST && type != U8 && type != S8)) {
        vm_error(call->vm, "%s: this buffer cannot hold type %d", call->function->name, type);
    }
    return type;
}

static uint64_t half_bits(double real)
{
    uint64_t sign = signbit(real) ? 0x8000 : 0;
    if (!(fabs(real) < 65520)) {
        return sign | (isnan(real) ? 0x7E00 : 0x7C00);
    }
    int exponent = fabs(real) < 0x1p-14 ? -14 : ilogb(real);
    return sign | (((uint64_t)(exponent + 14) << 10) +
                   (uint64_t)round_half_even(ldexp(fabs(real), 10 - exponent)));
}

static double half_value(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(fraction + 1024, exponent - 25);
    return bits & 0x8000 ? -size : size;
}

// `scratch` has room for 8 bytes.
static Str encode(const Call *call, int type, int index, char *scratch)
{
    if (type == STRING || type == TEXT) {
        const String *text = argument_text(call, index);
        return (Str){text->bytes, (size_t)text->size + (type == STRING)};
    }
    Value value = argument(call, index);
    double real = argument_real(call, index);
    uint64_t bits = (uint64_t)(value.type == VALUE_INT64 ? value.integer : real_to_int64(real));
    if (type == F64) {
        memcpy(&bits, &real, sizeof bits);
    } else if (type == F32) {
        float narrow = (float)real;
        uint32_t narrow_bits = 0;
        memcpy(&narrow_bits, &narrow, sizeof narrow_bits);
        bits = narrow_bits;
    } else if (type == F16 || type == BOOLEAN) {
        bits = type == F16 ? half_bits(real) : real > 0.5;
    }
    for (int i = 0; i < type_size(type); i++) {
        scratch[i] = (char)(bits >> 8 * i);
    }
    return (Str){scratch, (size_t)type_size(type)};
}

static Value decode(int type, uint64_t bits)
{
    double real = 0;
    float narrow = 0;
    uint32_t narrow_bits = (uint32_t)bits;
    switch (type) {
    case S8:
        return value_real((int8_t)bits);
    case S16:
        return value_real((int16_t)bits);
    case S32:
        return (Value){.real = (int32_t)bits, .type = VALUE_INT32};
    case U32:
    case U64:
        return value_int64((int64_t)bits);
    case F16:
        return value_real(half_value(bits));
    case F32:
        memcpy(&narrow, &narrow_bits, sizeof narrow);
        return value_real(narrow);
    case F64:
        memcpy(&real, &bits, sizeof real);
        return value_real(real);
    case BOOLEAN:
        return value_bool(bits != 0);
    default:
        return value_real((double)bits);
    }
}

// Moves `*offset` past the bytes. False if they do not fit.
static bool put(Vm *vm, Structure *holder, int *offset, Str bytes, bool may_grow)
{
    ByteBuffer *buffer = holder->buffer;
    int end = *offset + (int)bytes.length;
    if (end > buffer->size && buffer->type == GROW && may_grow) {
        int size = buffer->size < 4 ? 4 : buffer->size;
        while (size < end && size <= MAX_STRING_SIZE) {
            size *= 2;
        }
        buffer = resize(vm, holder, size);
    }
    bool wraps = buffer->type == WRAP && buffer->size > 0;
    if (*offset < 0 || (end > buffer->size && !wraps)) {
        return false;
    }
    for (size_t i = 0; i < bytes.length; i++) {
        buffer->bytes[wraps ? (*offset + (int)i) % buffer->size : *offset + (int)i] =
            (unsigned char)bytes.bytes[i];
    }
    buffer->used = end > buffer->used ? within(end, buffer->size) : buffer->used;
    *offset = wraps && end > buffer->size ? end % buffer->size : end;
    vm_charge_bytes(vm, bytes.length);
    return true;
}

void buffer_store(const Call *call, int index, int offset, Str bytes)
{
    Structure *holder = holder_of(call, index);
    if (holder->buffer->type != GROW && holder->buffer->type != WRAP) {
        bytes.length = (size_t)within(holder->buffer->size - offset, (int)bytes.length);
    }
    put(call->vm, holder, &offset, bytes, true);
}

// Moves `*offset` past the value, which is undefined if it lies outside the buffer.
static Value get(Vm *vm, const ByteBuffer *buffer, int *offset, int type)
{
    bool wraps = buffer->type == WRAP && buffer->size > 0;
    int size = type_size(type);
    int first = wraps && *offset > 0 ? *offset % buffer->size : *offset;
    if (first < 0 || (!wraps && first + (size ? size : 1) > buffer->size)) {
        return value_undefined();
    }
    if (size == 0) {
        const unsigned char *text = buffer->bytes + first;
        const unsigned char *end = memchr(text, 0, (size_t)(buffer->size - first));
        size = end ? (int)(end - text) : buffer->size - first;
        *offset = first + size + (end != NULL);
        vm_charge_bytes(vm, (size_t)size);
        return value_string(string_create(vm, (const char *)text, (size_t)size));
    }
    uint64_t bits = 0;
    for (int i = 0; i < size; i++) {
        bits |= (uint64_t)buffer->bytes[wraps ? (first + i) % buffer->size : first + i] << 8 * i;
    }
    *offset = first + size;
    Value value = decode(type, bits);
    return vm->is_classic && type != U64 ? value_real(value_number(value)) : value;
}

static int aligned(const ByteBuffer *buffer, int offset)
{
    return (offset + buffer->alignment - 1) / buffer->alignment * buffer->alignment;
}

static Value builtin_buffer_create(const Call *call)
{
    return create(call->vm, argument_int(call, 0), argument_int(call, 1), argument_int(call, 2));
}

static Value builtin_buffer_exists(const Call *call)
{
    return value_bool(structure_find(call->vm, HANDLE_BUFFER, argument(call, 0)));
}

static Value builtin_buffer_write(const Call *call)
{
    char scratch[8];
    Str bytes = encode(call, argument_type(call, 1), 2, scratch);
    Structure *holder = holder_of(call, 0);
    int offset = aligned(holder->buffer, holder->buffer->position);
    if (!put(call->vm, holder, &offset, bytes, true)) {
        return value_real(OUT_OF_SPACE);
    }
    holder->buffer->position = offset;
    return value_real(0);
}

static Value builtin_buffer_read(const Call *call)
{
    ByteBuffer *buffer = buffer_of(call);
    int offset = aligned(buffer, buffer->position);
    Value value = get(call->vm, buffer, &offset, argument_type(call, 1));
    if (value.type == VALUE_UNDEFINED) {
        vm_error(call->vm, "attempting to read from outside the buffer");
    }
    buffer->position = offset;
    return value;
}

static Value builtin_buffer_poke(const Call *call)
{
    char scratch[8];
    int offset = argument_int(call, 1);
    Str bytes = encode(call, argument_type(call, 2), 3, scratch);
    put(call->vm, holder_of(call, 0), &offset, bytes, false);
    return value_undefined();
}

static Value builtin_buffer_peek(const Call *call)
{
    int offset = argument_int(call, 1);
    return get(call->vm, buffer_of(call), &offset, argument_type(call, 2));
}

static Value builtin_buffer_fill(const Call *call)
{
    char scratch[8];
    Str bytes = encode(call, argument_type(call, 2), 3, scratch);
    Structure *holder = holder_of(call, 0);
    int offset = within(argument_int(call, 1), holder->buffer->size);
    int end = within(offset + argument_int(call, 4), holder->buffer->size);
    while (bytes.length > 0 && offset + (int)bytes.length <= end &&
           put(call->vm, holder, &offset, bytes, false)) {
        offset = aligned(holder->buffer, offset);
    }
    vm_charge_bytes(call->vm, (size_t)within(argument_int(call, 4), holder->buffer->size));
    return value_undefined();
}

static Value builtin_buffer_copy(const Call *call)
{
    Str source = argument_bytes(call, 0);
    const String *copy = string_create(call->vm, source.bytes, source.length); // they may overlap
    buffer_store(call, 3, argument_int(call, 4), (Str){copy->bytes, (size_t)copy->size});
    return value_undefined();
}

// Where an item of that size lies, or -1 if it is outside the buffer.
static int item_offset(const ByteBuffer *buffer, int64_t offset, int size)
{
    if (buffer->type == WRAP && buffer->size > 0) {
        return (int)((offset % buffer->size + buffer->size) % buffer->size);
    }
    return offset >= 0 && offset + size <= buffer->size ? (int)offset : -1;
}

static Value builtin_buffer_copy_stride(const Call *call)
{
    const ByteBuffer *from = buffer_of(call);
    ByteBuffer *to = holder_of(call, 5)->buffer;
    int64_t source = argument_int(call, 1);
    int64_t target = argument_int(call, 6);
    int size = argument_int(call, 2);
    source += source < 0 ? from->size : 0;
    target += target < 0 ? to->size : 0;
    for (int left = size > 0 ? argument_int(call, 4) : 0; left > 0; left--) {
        int read = item_offset(from, source, size);
        int write = item_offset(to, target, size);
        if (read < 0 || write < 0) {
            break;
        }
        for (int i = 0; i < size; i++) {
            to->bytes[(write + i) % to->size] = from->bytes[(read + i) % from->size];
        }
        to->used = write + size > to->used ? within(write + size, to->size) : to->used;
        source += argument_int(call, 3);
        target += argument_int(call, 7);
        call->vm->ops++;
        vm_charge_bytes(call->vm, (size_t)size);
    }
    return value_undefined();
}

static Value builtin_buffer_seek(const Call *call)
{
    ByteBuffer *buffer = buffer_of(call);
    int base = argument_int(call, 1);
    int offset = argument_int(call, 2);
    offset = base == SEEK_END_BASE        ? buffer->size - offset
             : base == SEEK_RELATIVE_BASE ? buffer->position + offset
                                          : offset;
    if (buffer->type == WRAP && buffer->size > 0) {
        offset = (offset % buffer->size + buffer->size) % buffer->size;
    }
    buffer->position = within(offset, buffer->size);
    return value_real(buffer->position);
}

static Value builtin_buffer_resize(const Call *call)
{
    resize(call->vm, holder_of(call, 0), argument_int(call, 1));
    return value_undefined();
}

// The variant is the member's offset.
static Value builtin_buffer_property(const Call *call)
{
    return value_real(*(const int *)((const char *)buffer_of(call) + variant(call)));
}

static Value builtin_buffer_set_used_size(const Call *call)
{
    buffer_of(call)->used = within(argument_int(call, 1), buffer_of(call)->size);
    return value_undefined();
}

static Value builtin_buffer_sizeof(const Call *call)
{
    return value_real(type_size(argument_int(call, 0)));
}

// A browser stores only text, so HTML5 keeps a buffer as Base64.
static Value builtin_buffer_save(const Call *call)
{
    const ByteBuffer *buffer = buffer_of(call);
    Str bytes = {(const char *)buffer->bytes,
                 (size_t)(buffer->type == GROW ? buffer->used : buffer->size)};
    if (call->count > 2) {
        bytes = argument_part(call, 2);
    }
    if (call->vm->options.html5) {
        bytes = str_from(base64_encode(call->vm, bytes)->bytes);
    }
    file_save(call, argument_string(call, 1), bytes.bytes, bytes.length);
    return value_undefined();
}

// NULL if the file that the argument names is missing.
static const String *load(const Call *call, int index)
{
    const String *file = file_load(call, argument_string(call, index));
    return file && call->vm->options.html5 ? base64_decode(call->vm, file->bytes) : file;
}

static Value builtin_buffer_load(const Call *call)
{
    const String *bytes = load(call, 0);
    return bytes ? buffer_from_bytes(call->vm, bytes->bytes, bytes->size) : value_real(-1);
}

// Also buffer_load_partial, which has (offset, size) within the file before the buffer's offset.
static Value builtin_buffer_load_ext(const Call *call)
{
    const String *file = load(call, 1);
    if (!file) {
        return value_real(-1);
    }
    bool is_partial = call->count > 3;
    int first = is_partial ? within(argument_int(call, 2), file->size) : 0;
    int size = is_partial && argument_int(call, 3) >= 0 ? argument_int(call, 3) : file->size;
    int offset = argument_int(call, call->count - 1);
    size = within(size, file->size - first);
    if (buffer_of(call)->type == GROW && offset + size > buffer_of(call)->size) {
        resize(call->vm, holder_of(call, 0), offset + size); // no more than that, unlike a write
    }
    buffer_store(call, 0, offset, (Str){file->bytes + first, (size_t)size});
    return call->arguments[0];
}

const Builtin buffer_builtins[] = {
    BUILTIN(buffer_create),
    {"buffer_delete", builtin_ds_destroy, HANDLE_BUFFER},
    BUILTIN(buffer_exists),
    BUILTIN(buffer_write),
    BUILTIN(buffer_read),
    BUILTIN(buffer_poke),
    BUILTIN(buffer_peek),
    BUILTIN(buffer_fill),
    BUILTIN(buffer_copy),
    BUILTIN(buffer_copy_stride),
    BUILTIN(buffer_seek),
    BUILTIN(buffer_resize),
    {"buffer_tell", builtin_buffer_property, offsetof(ByteBuffer, position)},
    {"buffer_get_size", builtin_buffer_property, offsetof(ByteBuffer, size)},
    {"buffer_get_used_size", builtin_buffer_property, offsetof(ByteBuffer, used)},
    {"buffer_get_type", builtin_buffer_property, offsetof(ByteBuffer, type)},
    {"buffer_get_alignment", builtin_buffer_property, offsetof(ByteBuffer, alignment)},
    BUILTIN(buffer_set_used_size),
    BUILTIN(buffer_sizeof),
    BUILTIN(buffer_save),
    {"buffer_save_ext", builtin_buffer_save, 0},
    BUILTIN(buffer_load),
    BUILTIN(buffer_load_ext),
    {"buffer_load_partial", builtin_buffer_load_ext, 0},
    {0},
};
