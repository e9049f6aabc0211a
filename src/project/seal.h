// The comment that ends each generated script and event:
//
//     // pygml:1 NAME HASH (generated; edit the Python instead)
//
// It shows that the code is pygml's and unedited, whichever build wrote it, so an old version that
// the IDE or Git brings back is still known. It comes last so that line numbers stay the
// compiler's.
#ifndef PYGML_PROJECT_SEAL_H
#define PYGML_PROJECT_SEAL_H

#include "base/text.h"

typedef enum {
    SEAL_NONE, // also for a copy under another name, which is the user's
    SEAL_INTACT,
    SEAL_BROKEN,
} SealState;

// `asset` is the name of the script, or of the event's object.
const char *seal_code(Arena *arena, const char *asset, Str code);
SealState seal_check(Arena *arena, const char *asset, Str text);

// Whether the two differ only in what Git and editors change unasked: CRs, a byte order mark, and
// blanks at the very end. The hash ignores the same.
bool seal_same_code(Arena *arena, Str a, Str b);

#endif
