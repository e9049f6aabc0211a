// buffer_compress and buffer_decompress: zlib (RFC 1950) around DEFLATE (RFC 1951). Every stream is
// read, but only the fixed codes are written, so GameMaker's own results are somewhat smaller.
#include "runner/builtins/builtins.h"

#include <string.h>

enum { END_OF_BLOCK = 256, FIRST_LENGTH = 257, LENGTH_CODES = 29, DISTANCE_CODES = 30 };
enum { SYMBOLS = 288, LONGEST_CODE = 15, SHORTEST_MATCH = 3, LONGEST_MATCH = 258, WINDOW = 32768 };
enum { BLOCK_STORED, BLOCK_FIXED, BLOCK_DYNAMIC };

// The output grows on the machine's text stack, from `start`.
typedef struct {
    Vm *vm;
    size_t start;
    Str input;
    size_t position;
    uint32_t bits; // that wait to be read or written, lowest first
    int bit_count;
    bool has_failed;
} Stream;

// The numbers that one length or distance code stands for.
typedef struct {
    int first;
    int extra_bits;
} CodeRange;

static CodeRange length_range(int code)
{
    if (code < 8 || code == LENGTH_CODES - 1) {
        return (CodeRange){code < 8 ? code + SHORTEST_MATCH : LONGEST_MATCH, 0};
    }
    return (CodeRange){SHORTEST_MATCH + ((4 + code % 4) << (code / 4 - 1)), code / 4 - 1};
}

static CodeRange distance_range(int code)
{
    if (code < 4) {
        return (CodeRange){code + 1, 0};
    }
    return (CodeRange){1 + ((2 + code % 2) << (code / 2 - 1)), code / 2 - 1};
}

static int fixed_length(int symbol)
{
    return symbol < 144 ? 8 : symbol < END_OF_BLOCK ? 9 : symbol < 280 ? 7 : 8;
}

static uint32_t adler32(const char *bytes, size_t size)
{
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < size; i++) {
        low = (low + (unsigned char)bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

static void add_byte(Stream *stream, uint32_t byte)
{
    text_add_bytes(stream->vm, &(char){(char)byte}, 1);
}

static size_t output_size(const Stream *stream)
{
    return stream->vm->text_size - stream->start;
}

static Value finish(Stream *stream)
{
    Vm *vm = stream->vm;
    const String *bytes = text_end(vm, stream->start);
    vm->ops += (stream->input.length + (size_t)bytes->size) / 2;
    return stream->has_failed ? vm_handle(vm, HANDLE_BUFFER, -1)
                              : buffer_from_bytes(vm, bytes->bytes, bytes->size);
}

// Writing

static void write_bits(Stream *stream, uint32_t bits, int count)
{
    stream->bits |= bits << stream->bit_count;
    for (stream->bit_count += count; stream->bit_count >= 8; stream->bit_count -= 8) {
        add_byte(stream, stream->bits);
        stream->bits >>= 8;
    }
}

// Unlike a number, a code goes highest bit first.
static void write_code(Stream *stream, int code, int length)
{
    while (length-- > 0) {
        write_bits(stream, (uint32_t)code >> length & 1, 1);
    }
}

static void write_symbol(Stream *stream, int symbol)
{
    int code = symbol < 144            ? 0x30 + symbol
               : symbol < END_OF_BLOCK ? 0x190 + symbol - 144
               : symbol < 280          ? symbol - END_OF_BLOCK
                                       : 0xC0 + symbol - 280;
    write_code(stream, code, fixed_length(symbol));
}

static void write_match(Stream *stream, int length, int distance)
{
    int code = LENGTH_CODES - 1;
    while (length_range(code).first > length) {
        code--;
    }
    CodeRange range = length_range(code);
    write_symbol(stream, FIRST_LENGTH + code);
    write_bits(stream, (uint32_t)(length - range.first), range.extra_bits);
    code = DISTANCE_CODES - 1;
    while (distance_range(code).first > distance) {
        code--;
    }
    range = distance_range(code);
    write_code(stream, code, 5);
    write_bits(stream, (uint32_t)(distance - range.first), range.extra_bits);
}

// At each byte it tries one earlier place: the last whose first three bytes had the same hash.
static void write_symbols(Stream *stream)
{
    enum { PLACES = 4096 };
    int last_seen[PLACES] = {0};
    const char *bytes = stream->input.bytes;
    int size = (int)stream->input.length;
    for (int at = 0, written = 0; at < size; at++) {
        int earlier = at;
        if (size - at >= SHORTEST_MATCH) {
            int *place = &last_seen[bytes_hash(bytes + at, SHORTEST_MATCH) % PLACES];
            earlier = *place;
            *place = at;
        }
        if (at < written) {
            continue;
        }
        int length = 0;
        while (earlier < at && at - earlier <= WINDOW && length < LONGEST_MATCH &&
               at + length < size && bytes[earlier + length] == bytes[at + length]) {
            length++;
        }
        if (length >= SHORTEST_MATCH) {
            write_match(stream, length, at - earlier);
            written = at + length;
        } else {
            write_symbol(stream, (unsigned char)bytes[at]);
        }
    }
    write_symbol(stream, END_OF_BLOCK);
}

static Value builtin_buffer_compress(const Call *call)
{
    Stream stream = {.vm = call->vm, .input = argument_bytes(call, 0)};
    stream.start = text_begin(call->vm);
    text_add(call->vm, "\x78\x9C");
    write_bits(&stream, 1 | BLOCK_FIXED << 1, 3); // the last block
    write_symbols(&stream);
    write_bits(&stream, 0, 7);
    uint32_t check = adler32(stream.input.bytes, stream.input.length);
    for (int shift = 24; shift >= 0; shift -= 8) {
        add_byte(&stream, check >> shift);
    }
    return finish(&stream);
}

// Reading. After a failure every read gives 0, and the loops end.

// A canonical code: the symbols in the order of their codes, and how many have each length.
typedef struct {
    int counts[LONGEST_CODE + 1];
    int symbols[SYMBOLS];
} Code;

static int fail(Stream *stream)
{
    stream->has_failed = true;
    return 0;
}

static int read_bits(Stream *stream, int count)
{
    for (; stream->bit_count < count; stream->bit_count += 8) {
        if (stream->has_failed || stream->position == stream->input.length) {
            return fail(stream);
        }
        uint32_t byte = (unsigned char)stream->input.bytes[stream->position++];
        stream->bits |= byte << stream->bit_count;
    }
    int bits = (int)(stream->bits & ((1U << count) - 1));
    stream->bits >>= count;
    stream->bit_count -= count;
    return bits;
}

static void make_code(Stream *stream, Code *code, const uint8_t *lengths, int count)
{
    int used = 0;
    int room = 1;
    for (int length = 1; length <= LONGEST_CODE; length++) {
        int before = used;
        for (int symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] == length) {
                code->symbols[used++] = symbol;
            }
        }
        code->counts[length] = used - before;
        room = 2 * room - code->counts[length];
    }
    // As in zlib, a code may have unused room only if it is empty or a single bit.
    stream->has_failed |= room < 0 || (room > 0 && used != code->counts[1]);
}

static int read_symbol(Stream *stream, const Code *code)
{
    int rank = 0; // among the codes of this length
    int shorter = 0;
    for (int length = 1; length <= LONGEST_CODE; length++) {
        rank = 2 * rank + read_bits(stream, 1);
        if (rank < code->counts[length]) {
            return code->symbols[shorter + rank];
        }
        rank -= code->counts[length];
        shorter += code->counts[length];
    }
    return fail(stream);
}

static int read_in_range(Stream *stream, CodeRange range)
{
    return range.first + read_bits(stream, range.extra_bits);
}

static void read_match(Stream *stream, int length_code, const Code *distances)
{
    int length = read_in_range(stream, length_range(length_code));
    int distance_code = read_symbol(stream, distances);
    size_t distance = (size_t)read_in_range(stream, distance_range(distance_code));
    stream->has_failed |= length_code >= LENGTH_CODES || distance_code >= DISTANCE_CODES ||
                          distance > output_size(stream) ||
                          output_size(stream) > MAX_STRING_SIZE / 2;
    for (; length > 0 && !stream->has_failed; length--) {
        add_byte(stream, (unsigned char)stream->vm->text[stream->vm->text_size - distance]);
    }
}

// `lengths` has those of the literals' and lengths' code, then those of the distances'.
static void read_symbols(Stream *stream, const uint8_t *lengths, int literal_count,
                         int distance_count)
{
    Code literals;
    Code distances;
    make_code(stream, &literals, lengths, literal_count);
    make_code(stream, &distances, lengths + literal_count, distance_count);
    while (!stream->has_failed) {
        int symbol = read_symbol(stream, &literals);
        if (symbol == END_OF_BLOCK) {
            return;
        }
        if (symbol < END_OF_BLOCK) {
            add_byte(stream, (uint32_t)symbol);
        } else {
            read_match(stream, symbol - FIRST_LENGTH, &distances);
        }
    }
}

static void read_stored_block(Stream *stream)
{
    read_bits(stream, stream->bit_count);
    int size = read_bits(stream, 16);
    stream->has_failed |= read_bits(stream, 16) != (size ^ 0xFFFF);
    for (; size > 0 && !stream->has_failed; size--) {
        add_byte(stream, (uint32_t)read_bits(stream, 8));
    }
}

static void read_fixed_block(Stream *stream)
{
    uint8_t lengths[SYMBOLS + 32];
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        lengths[i] = (uint8_t)(i < SYMBOLS ? fixed_length(i) : 5);
    }
    read_symbols(stream, lengths, SYMBOLS, 32);
}

static void read_dynamic_block(Stream *stream)
{
    static const int order[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    static const CodeRange repeats[] = {{3, 2}, {3, 3}, {11, 7}}; // of the last length, or of 0
    int literal_count = FIRST_LENGTH + read_bits(stream, 5);
    int total = literal_count + 1 + read_bits(stream, 5);
    uint8_t lengths[SYMBOLS + 32] = {0};
    for (int i = 0, count = 4 + read_bits(stream, 4); i < count; i++) {
        lengths[order[i]] = (uint8_t)read_bits(stream, 3);
    }
    Code code;
    make_code(stream, &code, lengths, COUNT_OF(order));
    for (int at = 0; at < total && !stream->has_failed;) {
        int symbol = read_symbol(stream, &code);
        int count = symbol < 16 ? 1 : read_in_range(stream, repeats[symbol - 16]);
        if (at + count > total || (symbol == 16 && at == 0)) {
            fail(stream);
            return;
        }
        int length = symbol < 16 ? symbol : symbol == 16 ? lengths[at - 1] : 0;
        memset(lengths + at, length, (size_t)count);
        at += count;
    }
    read_symbols(stream, lengths, literal_count, total - literal_count);
}

static Value builtin_buffer_decompress(const Call *call)
{
    const ByteBuffer *buffer = argument_structure(call, 0, HANDLE_BUFFER)->buffer;
    Stream stream = {.vm = call->vm, .input = {(const char *)buffer->bytes, (size_t)buffer->size}};
    stream.start = text_begin(call->vm);
    int method = read_bits(&stream, 8);
    int flags = read_bits(&stream, 8);
    stream.has_failed |= (method & 0x8F) != 8 || (method << 8 | flags) % 31 != 0 || flags & 0x20;
    for (bool is_last = false; !is_last && !stream.has_failed;) {
        is_last = read_bits(&stream, 1);
        int kind = read_bits(&stream, 2);
        if (kind == BLOCK_STORED) {
            read_stored_block(&stream);
        } else if (kind == BLOCK_FIXED) {
            read_fixed_block(&stream);
        } else if (kind == BLOCK_DYNAMIC) {
            read_dynamic_block(&stream);
        } else {
            fail(&stream);
        }
    }
    read_bits(&stream, stream.bit_count);
    uint32_t check = 0;
    for (int i = 0; i < 4; i++) {
        check = check << 8 | (uint32_t)read_bits(&stream, 8);
    }
    size_t size = output_size(&stream);
    stream.has_failed |= check != adler32(size ? call->vm->text + stream.start : "", size);
    return finish(&stream);
}

const Builtin compression_builtins[] = {
    BUILTIN(buffer_compress),
    BUILTIN(buffer_decompress),
    {0},
};
