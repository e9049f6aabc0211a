// Hashes for tables in memory. They differ between machines, so they must not reach the output.
#ifndef PYGML_HASH_H
#define PYGML_HASH_H

#include "base/text.h"

// Adds a word to a hash, which may start as anything. All bits of the result are good.
static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32U;
}

// Of fewer than eight bytes. The reads may overlap, as a loop would be slower.
static inline uint64_t hash_short_text(uint64_t hash, Str text)
{
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    uint32_t halves[2] = {0};
    if (text.length >= sizeof *halves) {
        memcpy(&halves[0], bytes, sizeof *halves);
        memcpy(&halves[1], bytes + text.length - sizeof *halves, sizeof *halves);
    } else if (text.length) {
        halves[0] = bytes[0] | bytes[text.length / 2] << 8U | bytes[text.length - 1] << 16U;
    }
    return hash_word(hash + text.length, (uint64_t)halves[1] << 32U | halves[0]);
}

static inline uint64_t hash_text(uint64_t hash, Str text)
{
    uint64_t word = 0;
    if (text.length < sizeof word)
        return hash_short_text(hash, text);
    // The last word may overlap the one before it.
    size_t last = text.length - sizeof word;
    for (size_t at = 0; at < last; at += sizeof word) {
        memcpy(&word, text.bytes + at, sizeof word);
        hash = hash_word(hash, word);
    }
    memcpy(&word, text.bytes + last, sizeof word);
    return hash_word(hash_word(hash, word), text.length);
}

#endif
