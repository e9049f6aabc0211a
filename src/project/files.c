#include "project/files.h"

#include "base/os.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>

const char *fold_case(Arena *arena, const char *name)
{
    char *folded = text_copy(arena, name, strlen(name));
    for (char *letter = folded; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return folded;
}

bool equal_without_case(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++)
        b++;
    return *a == *b;
}

bool is_identifier(const char *name)
{
    if (!*name || isdigit((unsigned char)*name))
        return false;
    while (isalnum((unsigned char)*name) || *name == '_')
        name++;
    return !*name;
}

static const Map *listing_of(Files *files, const char *folder)
{
    Map *listing = map_get(&files->listings, folder);
    if (listing)
        return listing;
    listing = ARENA_NEW(files->arena, Map);
    NameVec names = {0};
    os_list_directory(files->arena, folder, &names);
    VEC_EACH (i, names)
        map_put(files->arena, listing, fold_case(files->arena, names.items[i]),
                (void *)names.items[i]);
    map_put(files->arena, &files->listings, folder, listing);
    return listing;
}

const char *files_locate(Files *files, const char *path)
{
    Arena *arena = files->arena;
    const char *located = files->folder;
    for (path += strspn(path, "/\\"); *path; path += strspn(path, "/\\")) {
        const char *name = text_copy(arena, path, strcspn(path, "/\\"));
        path += strlen(name);
        const char *exact = path_join(arena, located, name);
        const char *other =
            os_exists(exact) ? NULL : map_get(listing_of(files, located), fold_case(arena, name));
        located = other ? path_join(arena, located, other) : exact;
    }
    return located;
}

const Source *files_read(Files *files, const char *path)
{
    const char *located = files_locate(files, path);
    Source *source = map_get(&files->sources, located);
    if (source || !os_exists(located))
        return source;
    Str text;
    OsError error = os_read_file(files->arena, located, &text);
    if (error) {
        diagnostics_report(files->diagnostics, "E0601", (Span){0}, "cannot read `%s`: %s", located,
                           error);
        return NULL;
    }
    source = source_create(files->arena, located, text);
    map_put(files->arena, &files->sources, located, source);
    return source;
}

NameVec files_list(Files *files, const char *path)
{
    NameVec names = {0};
    os_list_directory(files->arena, files_locate(files, path), &names);
    return names;
}
