// Base64, CRC-32, MD5 (RFC 1321) and SHA-1 (RFC 3174), of strings and of buffers.
#include "runner/builtins/builtins.h"

#include <math.h>
#include <string.h>

enum { OF_BUFFER = 1, SHA1 = 2, BLOCK_SIZE = 64 };

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static Str input_of(const Call *call)
{
    if (variant(call) & OF_BUFFER) {
        return argument_bytes(call, 0);
    }
    const String *text = argument_string(call, 0);
    return (Str){text->bytes, (size_t)text->size};
}

String *base64_encode(Vm *vm, Str input)
{
    size_t start = text_begin(vm);
    for (size_t at = 0; at < input.length; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++) {
            bits = bits << 8 | (i < input.length ? (unsigned char)input.bytes[i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            text_add_bytes(vm, at + i <= input.length ? &BASE64[bits >> (18 - 6 * i) & 63] : "=",
                           1);
        }
    }
    return text_end(vm, start);
}

String *base64_decode(Vm *vm, const char *text)
{
    size_t start = text_begin(vm);
    uint32_t bits = 0;
    int count = 0;
    for (const char *at = text; *at && *at != '='; at++) {
        const char *digit = strchr(BASE64, *at);
        bits = digit ? bits << 6 | (uint32_t)(digit - BASE64) : bits;
        count += digit ? 6 : 0;
        if (count >= 8) {
            count -= 8;
            text_add_bytes(vm, &(char){(char)(bits >> count)}, 1);
        }
    }
    return text_end(vm, start);
}

static Value builtin_base64_encode(const Call *call)
{
    return value_string(base64_encode(call->vm, input_of(call)));
}

static Value builtin_buffer_base64_decode_ext(const Call *call)
{
    const String *bytes = base64_decode(call->vm, argument_string(call, 1)->bytes);
    buffer_store(call, 0, argument_int(call, 2), (Str){bytes->bytes, (size_t)bytes->size});
    return value_undefined();
}

// The variant is OF_BUFFER to give one.
static Value builtin_base64_decode(const Call *call)
{
    const String *bytes = base64_decode(call->vm, argument_string(call, 0)->bytes);
    return variant(call) ? buffer_from_bytes(call->vm, bytes->bytes, bytes->size)
                         : value_text(call->vm, bytes->bytes);
}

// GameMaker leaves out the final inversion.
static Value builtin_buffer_crc32(const Call *call)
{
    Str input = argument_bytes(call, 0);
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < input.length; i++) {
        crc ^= (unsigned char)input.bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
        }
    }
    return value_real(crc);
}

static uint32_t rotate(uint32_t word, int count)
{
    return word << count | word >> (32 - count);
}

static void md5_block(uint32_t *state, const uint32_t *words)
{
    static const int shifts[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    for (int i = 0; i < 64; i++) {
        uint32_t mixes[] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        int picks[] = {i, 5 * i + 1, 3 * i + 5, 7 * i};
        uint32_t sum =
            a + mixes[i / 16] + (uint32_t)(fabs(sin(i + 1)) * 0x1p32) + words[picks[i / 16] % 16];
        a = d, d = c, c = b;
        b += rotate(sum, shifts[i / 16][i % 4]);
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
}

static void sha1_block(uint32_t *state, uint32_t *words)
{
    static const uint32_t constants[] = {0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xCA62C1D6};
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
    for (int i = 0; i < 80; i++) {
        if (i >= 16) {
            words[i] = rotate(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
        }
        uint32_t mixes[] = {(b & c) | (~b & d), b ^ c ^ d, (b & c) | (b & d) | (c & d), b ^ c ^ d};
        uint32_t sum = rotate(a, 5) + mixes[i / 20] + e + constants[i / 20] + words[i];
        e = d, d = c, c = rotate(b, 30), b = a, a = sum;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d, state[4] += e;
}

// The byte at that offset of the message, once it is padded to `total` bytes.
static uint32_t padded_byte(Str input, size_t total, size_t offset, bool is_big_endian)
{
    if (offset <= input.length) {
        return offset < input.length ? (unsigned char)input.bytes[offset] : 0x80;
    }
    if (offset < total - 8) {
        return 0;
    }
    size_t place = is_big_endian ? total - 1 - offset : offset - (total - 8);
    return (uint64_t)input.length * 8 >> 8 * place & 0xFF;
}

static Value builtin_digest(const Call *call)
{
    Str input = input_of(call);
    bool is_sha1 = variant(call) & SHA1;
    uint32_t state[] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    size_t total = (input.length + 8) / BLOCK_SIZE * BLOCK_SIZE + BLOCK_SIZE;
    for (size_t first = 0; first < total; first += BLOCK_SIZE) {
        uint32_t words[80] = {0};
        for (size_t i = 0; i < BLOCK_SIZE; i++) {
            words[i / 4] |= padded_byte(input, total, first + i, is_sha1)
                            << 8 * (is_sha1 ? 3 - i % 4 : i % 4);
        }
        if (is_sha1) {
            sha1_block(state, words);
        } else {
            md5_block(state, words);
        }
    }
    call->vm->ops += total / 2;
    size_t start = text_begin(call->vm);
    for (int i = 0; i < (is_sha1 ? 20 : 16); i++) {
        text_add_format(call->vm, "%02x", state[i / 4] >> 8 * (is_sha1 ? 3 - i % 4 : i % 4) & 0xFF);
    }
    return value_string(text_end(call->vm, start));
}

const Builtin digest_builtins[] = {
    BUILTIN(base64_encode),
    BUILTIN(base64_decode),
    {"buffer_base64_encode", builtin_base64_encode, OF_BUFFER},
    {"buffer_base64_decode", builtin_base64_decode, OF_BUFFER},
    BUILTIN(buffer_base64_decode_ext),
    BUILTIN(buffer_crc32),
    {"md5_string_utf8", builtin_digest, 0},
    {"sha1_string_utf8", builtin_digest, SHA1},
    {"buffer_md5", builtin_digest, OF_BUFFER},
    {"buffer_sha1", builtin_digest, OF_BUFFER | SHA1},
    {0},
};
