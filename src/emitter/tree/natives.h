// What the emitter knows of the templates that the runtime's natives are spelt with. A template
// that is not known may do all that its effect allows, and may keep any of its arguments.
#ifndef PYGML_EMITTER_NATIVES_H
#define PYGML_EMITTER_NATIVES_H

#include "base/target.h"
#include "base/text.h"

typedef enum {
    NATIVE_UNKNOWN,
    NATIVE_SAME,         // its argument, as another type
    NATIVE_INSPECT,      // looks at its arguments, and keeps none
    NATIVE_SIZE,         // of a list
    NATIVE_ELEMENT,      // of a table, or of one of classic's lists
    NATIVE_LIST_ELEMENT, // of one of modern's lists
    NATIVE_RESIZE,       // changes the items of a list, and their number
    NATIVE_STORE,        // changes no field, module variable or list's length
    NATIVE_LIST,         // a new list
    NATIVE_BARE_LIST,    // a new ds_list
    NATIVE_WRAP,         // a new list around a ds_list
    NATIVE_RECORD,       // a new record, whose fields are unset
    NATIVE_KEYED,        // a new dict or set, whose table and entries are its own
    NATIVE_TUPLE,        // a new tuple of its arguments
    NATIVE_ITEM,         // of a tuple
    NATIVE_FAR_ITEM,     // of one of classic's tuples, in any row of its array
    NATIVE_FREE,
    NATIVE_FREE_PARTS, // a dict or a set
    NATIVE_COLLECT,
} Native;

#define CLASSIC_ITEM "$0[$1 + 5]"

Native native_of(Arena *arena, Target target, const char *text);

// Classic: the text with `$0` for each `$0[1]` that is the ds index of a list or a table, or NULL
// if it has none. `*handles` gets a bit for each such argument.
const char *native_without_handles(Arena *arena, const char *text, unsigned *handles);

#endif
