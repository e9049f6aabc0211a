#include "base/api.h"

#include "base/embedded.h"

#include <string.h>

typedef enum {
    COLUMN_NAME,
    COLUMN_KIND,
    COLUMN_PARAMETERS,
    COLUMN_TYPE,
    COLUMN_READ_ONLY,
    COLUMN_DEPRECATED,
} Column;

// The table without its heading. Every row ends in a line feed.
static Str table_rows(Target target)
{
    Str text = embedded_find(target == TARGET_CLASSIC ? "api/classic.tsv" : "api/modern.tsv")->text;
    const char *first = strchr(text.bytes, '\n') + 1;
    return (Str){first, text.length - (size_t)(first - text.bytes)};
}

static const char *next_row(const char *row)
{
    return strchr(row, '\n') + 1;
}

static Str cell(const char *row, Column column)
{
    for (int i = 0; i < (int)column; i++)
        row = strchr(row, '\t') + 1;
    return (Str){row, strcspn(row, "\t\n")};
}

static bool cell_is(const char *row, Column column, const char *text)
{
    return str_equal(cell(row, column), str_from(text));
}

// NULL for the table's "-".
static char *cell_text(Arena *arena, const char *row, Column column)
{
    Str text = cell(row, column);
    return cell_is(row, column, "-") ? NULL : text_copy(arena, text.bytes, text.length);
}

// Bisects the bytes. The row that is sought starts after `low`, and no later than `high`.
static const char *find_row(Target target, const char *name)
{
    Str rows = table_rows(target);
    const char *low = rows.bytes - 1;
    const char *high = rows.bytes + rows.length - 1;
    while (low < high) {
        const char *middle = low + (high - low) / 2;
        const char *row = next_row(middle);
        size_t same = 0;
        while (row <= high && row[same] != '\t' && name[same] == row[same])
            same++;
        if (row <= high && !name[same] && row[same] == '\t')
            return row;
        if (row > high ||
            (row[same] != '\t' && (unsigned char)name[same] < (unsigned char)row[same]))
            high = middle;
        else
            low = row;
    }
    return NULL;
}

static ApiKind row_kind(const char *row)
{
    static const char *const spellings[] = {
        [API_FUNCTION] = "function",
        [API_CONSTANT] = "constant",
        [API_GLOBAL_VARIABLE] = "global-variable",
        [API_INSTANCE_VARIABLE] = "instance-variable",
    };
    for (int kind = 0; kind < COUNT_OF(spellings); kind++) {
        if (cell_is(row, COLUMN_KIND, spellings[kind]))
            return (ApiKind)kind;
    }
    return API_KEYWORD;
}

// Ends `text` at the first `separator`, and returns what follows it, or NULL.
static char *split(char *text, char separator)
{
    char *found = strchr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    return found + 1;
}

static void read_parameters(Arena *arena, ApiName *entry, char *list)
{
    while (list) {
        char *name = list;
        list = split(name, ',');
        const char *type = split(name, ':');
        bool is_optional = split(name, '?') != NULL;
        VEC_PUSH(arena, entry->parameters, ((ApiParameter){name, type, is_optional}));
    }
}

static void count_arguments(ApiName *entry)
{
    entry->most_arguments = entry->parameters.count;
    VEC_EACH (i, entry->parameters) {
        const ApiParameter *parameter = &entry->parameters.items[i];
        if (!parameter->is_optional)
            entry->least_arguments = i + 1;
        if (text_equal(parameter->name, "...")) {
            entry->most_arguments = API_VARIADIC;
            // The names before a variadic tail may be mere examples: `min(x1, x2, x3, ...)`.
            if (entry->least_arguments > 1)
                entry->least_arguments = 1;
            entry->parameters.count = i + 1;
        }
    }
}

static ApiName *read_row(Arena *arena, const char *row)
{
    ApiName *entry = ARENA_NEW(arena, ApiName);
    entry->name = cell_text(arena, row, COLUMN_NAME);
    entry->kind = row_kind(row);
    entry->type = cell_text(arena, row, COLUMN_TYPE);
    entry->is_read_only = cell_is(row, COLUMN_READ_ONLY, "1");
    entry->is_deprecated = cell_is(row, COLUMN_DEPRECATED, "1");
    read_parameters(arena, entry, cell_text(arena, row, COLUMN_PARAMETERS));
    count_arguments(entry);
    return entry;
}

static void borrow_types(ApiName *classic, const ApiName *modern)
{
    if (classic->kind != modern->kind)
        return;
    // Classic marks an indexed variable `Array`, where modern may say what it holds.
    if (!classic->type ||
        (text_equal(classic->type, "Array") && text_starts_with(modern->type, "Array")))
        classic->type = modern->type;
    // A function that has since gained or lost required parameters may have moved the others.
    if (classic->parameters.count < modern->least_arguments ||
        classic->parameters.count > modern->parameters.count)
        return;
    VEC_EACH (i, classic->parameters)
        classic->parameters.items[i].type = modern->parameters.items[i].type;
}

const ApiName *api_find(Arena *arena, Target target, const char *name)
{
    const char *row = find_row(target, name);
    if (!row)
        return NULL;
    ApiName *entry = read_row(arena, row);
    const char *modern_row = target == TARGET_CLASSIC ? find_row(TARGET_MODERN, name) : NULL;
    if (modern_row)
        borrow_types(entry, read_row(arena, modern_row));
    return entry;
}

bool api_has(Target target, const char *name)
{
    return find_row(target, name) != NULL;
}

void api_suggest(Arena *arena, Target target, Suggestion *suggestion)
{
    Str rows = table_rows(target);
    for (const char *row = rows.bytes; *row; row = next_row(row)) {
        if (row_kind(row) != API_KEYWORD && !cell_is(row, COLUMN_DEPRECATED, "1"))
            suggestion_offer(suggestion, cell_text(arena, row, COLUMN_NAME));
    }
}
