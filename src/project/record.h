// `pygml.record`, beside the project file: what pygml added to the project, one fact a line.
//
// A record is a set, and the union of two records is a record. So a build first stores the old
// facts with the new, then changes the project, then stores the new alone; wherever it is stopped,
// everything of pygml's is accounted for. A merge in Git needs no more care than that either.
#ifndef PYGML_PROJECT_RECORD_H
#define PYGML_PROJECT_RECORD_H

#include "base/diagnostics.h"
#include "base/map.h"

#define RECORD_FILE "pygml.record"

// Start with `{.arena = arena}`.
typedef struct {
    Arena *arena;
    Map facts; // the keys
} Record;

// False if it reported an error.
bool record_parse(Record *record, Diagnostics *diagnostics, const Source *source);

// Sorted, with LF line ends.
const char *record_print(const Record *record);

void record_add(Record *record, const char *format, ...) PRINTF_LIKE(2);
bool record_has(const Record *record, const char *format, ...) PRINTF_LIKE(2);

// Adds the facts of `other` that start with `prefix`.
void record_merge(Record *record, const Record *other, const char *prefix);

#endif
