#include "emitter/tree/natives.h"

#include "base/api.h"

#include <string.h>

typedef struct {
    const char *text; // if it ends in `(`, how a template starts that is one call
    Native native;
} Spelling;

static const Spelling common_spellings[] = {
    {"$0", NATIVE_SAME},
    {"(($0))", NATIVE_SAME},
    {"is_array(", NATIVE_INSPECT},
    {"is_ptr(", NATIVE_INSPECT},
    {"is_real(", NATIVE_INSPECT},
    {"is_string(", NATIVE_INSPECT},
    {"is_struct(", NATIVE_INSPECT},
    {"is_undefined(", NATIVE_INSPECT},
    {"_py_type_id(", NATIVE_INSPECT},
    {"_py_is_int(", NATIVE_INSPECT},
    {"_py_same(", NATIVE_INSPECT},
    {"_py_serial(", NATIVE_INSPECT},
    {"_py_unbox_number(", NATIVE_INSPECT},
    {"_py_list_to_tuple(", NATIVE_INSPECT},
    {"_py_table_copy(", NATIVE_INSPECT},
    {"_py_tuple_to_list(", NATIVE_LIST},
    {"ds_map_replace(", NATIVE_STORE},
    {"ds_map_delete(", NATIVE_STORE},
    {"ds_map_clear(", NATIVE_STORE},
    {"ds_grid_set(", NATIVE_STORE},
    {"show_debug_message(", NATIVE_STORE},
    {NULL, NATIVE_UNKNOWN},
};

static const Spelling classic_spellings[] = {
    {"$0[0]", NATIVE_INSPECT},
    {"(($0[2] == $1[2]) && (($0[2] != 0) || (_py_serial($0) == _py_serial($1))))", NATIVE_INSPECT},
    {"ds_list_size(", NATIVE_SIZE},
    {"ds_list_find_value(", NATIVE_ELEMENT},
    {"ds_map_find_value(", NATIVE_ELEMENT},
    {"ds_list_add(", NATIVE_RESIZE},
    {"ds_list_insert(", NATIVE_RESIZE},
    {"ds_list_delete(", NATIVE_RESIZE},
    {"ds_list_clear(", NATIVE_RESIZE},
    {"ds_list_copy(", NATIVE_RESIZE},
    {"ds_list_replace(", NATIVE_STORE},
    {"ds_list_destroy(", NATIVE_STORE},
    {"ds_map_destroy(", NATIVE_STORE},
    {"ds_map_create(", NATIVE_STORE},
    {"_py_blank_record(", NATIVE_STORE},
    {"_py_blank_tracked_record(", NATIVE_STORE},
    {"ds_list_create(", NATIVE_BARE_LIST},
    {"_py_list(", NATIVE_WRAP},
    {"_py_stored_list(", NATIVE_WRAP},
    {"_py_record(", NATIVE_RECORD},
    {"_py_tracked_record(", NATIVE_RECORD},
    {"_py_tuple($*)", NATIVE_TUPLE},
    {CLASSIC_ITEM, NATIVE_ITEM},
    {"$0[floor(($1 + 5) / 32000), ($1 + 5) mod 32000]", NATIVE_FAR_ITEM},
    {"_py_list_free(", NATIVE_FREE},
    {"_py_keyed_free(", NATIVE_FREE_PARTS},
    {"_py_keyed(", NATIVE_KEYED},
    {"_py_collect(", NATIVE_COLLECT},
    {NULL, NATIVE_UNKNOWN},
};

static const Spelling modern_spellings[] = {
    {"array_length(", NATIVE_SIZE},
    {"$0.table[$$ $1]", NATIVE_ELEMENT},
    {"$0[$1]", NATIVE_LIST_ELEMENT},
    {"array_push(", NATIVE_RESIZE},
    {"array_pop(", NATIVE_RESIZE},
    {"array_insert(", NATIVE_RESIZE},
    {"array_delete(", NATIVE_RESIZE},
    {"array_resize(", NATIVE_RESIZE},
    {"array_copy(", NATIVE_RESIZE},
    {"$0[@ $1] = $2", NATIVE_STORE},
    {"$0[$$ \"_\" + $1] = $2", NATIVE_STORE},
    {"variable_struct_remove($0, \"_\" + $1)", NATIVE_STORE},
    {"$0.table[$$ $1] = $2", NATIVE_STORE},
    {"variable_struct_remove($0.table, $1)", NATIVE_STORE},
    {"$0._py_value = $1", NATIVE_STORE},
    {"[]", NATIVE_LIST},
    {"[$*]", NATIVE_LIST},
    {"array_create(", NATIVE_LIST},
    {"{ _py_type: $0 }", NATIVE_RECORD},
    {"[$*, pointer_null]", NATIVE_TUPLE},
    {"$0[$01]", NATIVE_ITEM},
    {NULL, NATIVE_UNKNOWN},
};

// Whether the first parenthesis closes at the end, around nothing but arguments.
static bool is_plain_call(const char *text)
{
    const char *inside = strchr(text, '(');
    if (text_equal(text, "_py_list(ds_list_create())"))
        return true;
    return inside && text_equal(inside + 1 + strspn(inside + 1, "$*0123456789, "), ")");
}

static Native find_spelling(const Spelling *spelling, const char *text)
{
    for (; spelling->text; spelling++) {
        bool is_start = text_ends_with(spelling->text, "(");
        if (is_start ? text_starts_with(text, spelling->text) && is_plain_call(text)
                     : text_equal(text, spelling->text))
            break;
    }
    return spelling->native;
}

// A script of the project's may have such a name too, and may do anything.
static bool is_drawing(Arena *arena, Target target, const char *text)
{
    return text_starts_with(text, "draw_") && is_plain_call(text) &&
           api_has(target, text_copy(arena, text, strcspn(text, "(")));
}

Native native_of(Arena *arena, Target target, const char *text)
{
    if (is_drawing(arena, target, text))
        return NATIVE_STORE;
    Native native = find_spelling(common_spellings, text);
    if (native != NATIVE_UNKNOWN)
        return native;
    return find_spelling(target == TARGET_CLASSIC ? classic_spellings : modern_spellings, text);
}

const char *native_without_handles(Arena *arena, const char *text, unsigned *handles)
{
    if (!text_starts_with(text, "ds_") || !strstr(text, "[1]"))
        return NULL;
    unsigned others = 0;
    *handles = 0;
    Buffer plain = {.arena = arena};
    for (const char *at = text; *at; at++) {
        buffer_add_char(&plain, *at);
        if (at == text || at[-1] != '$' || *at < '0' || *at > '9')
            continue;
        bool is_handle = text_starts_with(at + 1, "[1]");
        *(is_handle ? handles : &others) |= 1U << (*at - '0');
        at += is_handle ? strlen("[1]") : 0;
    }
    return *handles && !(*handles & others) ? buffer_str(&plain).bytes : NULL;
}
