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

static inline uint64_t hash_text(uint64_t hash, Str text)
{
    uint64_t word = 0;
    if (text.length < sizeof word) {
        for (size_t at = 0; at < text.length; at++)
            word = word << 8U | (unsigned char)text.bytes[at];
        return hash_word(hash, word);
    }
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
