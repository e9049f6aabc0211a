// The part of os.h that is the same on every system.
#include "base/os_private.h"
#include "base/path.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

OsError os_read_stream(Arena *arena, FILE *stream, Str *text)
{
    Buffer buffer = {.arena = arena};
    char block[1 << 16];
    size_t count = sizeof block;
    while (count == sizeof block) {
        count = fread(block, 1, sizeof block, stream);
        if (ferror(stream))
            return strerror(errno);
        if (!buffer.length && count < sizeof block) {
            // A buffer would leave room to grow.
            *text = (Str){text_copy(arena, block, count), count};
            return NULL;
        }
        buffer_add_bytes(&buffer, block, count);
    }
    *text = buffer_str(&buffer);
    return NULL;
}

OsError os_write_file(Arena *arena, const char *path, Str text, OsFileMode mode)
{
    OsStagedFile staged;
    OsError error = os_stage_file(arena, path, text, mode, &staged);
    return error ? error : os_commit_file(arena, &staged);
}

OsError os_commit_file(Arena *arena, const OsStagedFile *staged)
{
    OsError error = staged->temporary ? os_rename(arena, staged->temporary, staged->path) : NULL;
    if (error)
        os_discard_file(arena, staged);
    return error;
}

void os_discard_file(Arena *arena, const OsStagedFile *staged)
{
    if (staged->temporary)
        os_remove(arena, staged->temporary);
}

// The name is hashed, as a suffix on the real one could pass the limit on a name's length.
const char *os_temporary_path(Arena *arena, const char *path, unsigned long process)
{
    uint64_t hash = os_hash(path, strlen(path));
    const char *name = text_format(arena, ".%016" PRIx64 "-%lu" OS_TEMPORARY_SUFFIX, hash, process);
    return path_join(arena, path_parent(arena, path), name);
}

OsError os_list_directory(Arena *arena, const char *path, NameVec *names)
{
    NameVec found = {0};
    OsError error = os_read_directory(arena, path, &found);
    if (error || !found.count)
        return error;
    names_sort(found);
    VEC_EACH (i, found) {
        if (!text_equal(found.items[i], ".") && !text_equal(found.items[i], ".."))
            VEC_PUSH(arena, *names, found.items[i]);
    }
    return NULL;
}

OsError os_make_directories(Arena *arena, const char *path)
{
    if (os_is_directory(path))
        return NULL;
    const char *parent = path_parent(arena, path);
    OsError error = NULL;
    if (!text_equal(parent, path) && !os_exists(parent))
        error = os_make_directories(arena, parent);
    if (!error)
        error = os_make_directory(arena, path);
    // Another process may have made it meanwhile.
    return os_is_directory(path) ? NULL : error;
}

// FNV-1a.
uint64_t os_hash(const void *bytes, size_t length)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
    return hash ? hash : 1;
}
