#include "frontend/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Every table is sorted, and each row starts with its key.
typedef struct {
    int32_t first, last;
    int32_t value;
} Range;

typedef struct {
    int32_t code_point;
    const char *parts; // as UTF-8
} Decomposition;

typedef struct {
    int32_t first, second;
    int32_t composed;
} Composition;

enum { NAME_CONTINUES = 1, NAME_STARTS = 2, LONGEST_CHARACTER_NAME = 128 };

#include "unicode_tables.h"

// Hangul syllables compose by arithmetic: Unicode, section 3.12.
enum {
    FIRST_SYLLABLE = 0xAC00,
    FIRST_LEAD = 0x1100,
    FIRST_VOWEL = 0x1161,
    NO_TAIL = 0x11A7,
    LEAD_COUNT = 19,
    VOWEL_COUNT = 21,
    TAIL_COUNT = 28,
    SYLLABLE_COUNT = LEAD_COUNT * VOWEL_COUNT * TAIL_COUNT,
};

typedef VEC(int32_t) CodePoints;

#define SEARCH(table, key, compare) bsearch(key, table, COUNT_OF(table), sizeof *(table), compare)

static int compare_range(const void *key, const void *row)
{
    int32_t code_point = *(const int32_t *)key;
    const Range *range = row;
    return (code_point > range->last) - (code_point < range->first);
}

static int compare_decomposition(const void *key, const void *row)
{
    return *(const int32_t *)key - ((const Decomposition *)row)->code_point;
}

static int compare_composition(const void *key, const void *row)
{
    const Composition *a = key;
    const Composition *b = row;
    return a->first != b->first ? a->first - b->first : a->second - b->second;
}

bool unicode_starts_name(int32_t code_point)
{
    const Range *range = SEARCH(name_ranges, &code_point, compare_range);
    return range && range->value == NAME_STARTS;
}

bool unicode_continues_name(int32_t code_point)
{
    return SEARCH(name_ranges, &code_point, compare_range) != NULL;
}

static int combining_class(int32_t code_point)
{
    const Range *range = SEARCH(combining_classes, &code_point, compare_range);
    return range ? range->value : 0;
}

static bool is_within(int32_t code_point, int32_t first, int32_t count)
{
    return code_point >= first && code_point < first + count;
}

// Marks are kept sorted by combining class.
static void add_in_order(Arena *arena, CodePoints *text, int32_t code_point)
{
    VEC_PUSH(arena, *text, code_point);
    int rank = combining_class(code_point);
    int place = text->count - 1;
    for (; rank && place > 0 && combining_class(text->items[place - 1]) > rank; place--)
        text->items[place] = text->items[place - 1];
    text->items[place] = code_point;
}

// Hangul syllables stay whole, as they would only be put together again.
static CodePoints decompose(Arena *arena, Str name)
{
    CodePoints text = {0};
    for (size_t offset = 0; offset < name.length;) {
        int32_t code_point = utf8_next(name, &offset);
        const Decomposition *found = SEARCH(decompositions, &code_point, compare_decomposition);
        if (!found) {
            add_in_order(arena, &text, code_point);
            continue;
        }
        Str parts = str_from(found->parts);
        for (size_t part = 0; part < parts.length;)
            add_in_order(arena, &text, utf8_next(parts, &part));
    }
    return text;
}

// 0 if the two do not compose.
static int32_t compose(int32_t first, int32_t second)
{
    if (is_within(first, FIRST_LEAD, LEAD_COUNT) && is_within(second, FIRST_VOWEL, VOWEL_COUNT))
        return FIRST_SYLLABLE +
               ((first - FIRST_LEAD) * VOWEL_COUNT + second - FIRST_VOWEL) * TAIL_COUNT;
    if (is_within(first, FIRST_SYLLABLE, SYLLABLE_COUNT) &&
        (first - FIRST_SYLLABLE) % TAIL_COUNT == 0 &&
        is_within(second, NO_TAIL + 1, TAIL_COUNT - 1))
        return first + second - NO_TAIL;
    Composition key = {first, second, 0};
    const Composition *found = SEARCH(compositions, &key, compare_composition);
    return found ? found->composed : 0;
}

const char *unicode_normalize_name(Arena *arena, Str name)
{
    CodePoints text = decompose(arena, name);
    int kept = 0;
    int base = -1;
    VEC_EACH (i, text) {
        int32_t code_point = text.items[i];
        int rank = combining_class(code_point);
        bool reaches_base =
            base >= 0 && (base == kept - 1 || combining_class(text.items[kept - 1]) < rank);
        int32_t composed = reaches_base ? compose(text.items[base], code_point) : 0;
        if (composed) {
            text.items[base] = composed;
            continue;
        }
        if (rank == 0)
            base = kept;
        text.items[kept++] = code_point;
    }
    Buffer result = {.arena = arena};
    for (int i = 0; i < kept; i++)
        buffer_add_code_point(&result, (uint32_t)text.items[i]);
    return buffer_str(&result).bytes;
}

// A row is the number of bytes shared with the name before, the rest of the name, a NUL, and the
// character as UTF-8.
int32_t unicode_lookup(Str name)
{
    char wanted[LONGEST_CHARACTER_NAME] = "";
    char current[LONGEST_CHARACTER_NAME];
    if (name.length >= sizeof wanted)
        return UTF8_INVALID;
    for (size_t i = 0; i < name.length; i++)
        wanted[i] = (char)toupper((unsigned char)name.bytes[i]);
    Str rows = {character_names, sizeof character_names - 1};
    for (size_t offset = 0; offset < rows.length;) {
        size_t shared = (unsigned char)rows.bytes[offset++];
        size_t size = strlen(rows.bytes + offset) + 1;
        memcpy(current + shared, rows.bytes + offset, size);
        offset += size;
        int32_t code_point = utf8_next(rows, &offset);
        if (strcmp(current, wanted) == 0)
            return code_point;
    }
    return UTF8_INVALID;
}
