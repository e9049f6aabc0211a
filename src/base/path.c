#include "base/path.h"

#include <ctype.h>
#include <string.h>

#if defined(_WIN32)
enum { ON_WINDOWS = 1 };
#else
enum { ON_WINDOWS = 0 };
#endif

static bool is_separator(char byte)
{
    return byte == '/' || (ON_WINDOWS && byte == '\\');
}

static size_t component_end(const char *path, size_t start)
{
    while (path[start] && !is_separator(path[start]))
        start++;
    return start;
}

// The length of "/", "C:", "C:/" or "//server/share/", or 0.
static size_t root_length(const char *path)
{
    if (ON_WINDOWS && isalpha((unsigned char)path[0]) && path[1] == ':')
        return 2 + (size_t)is_separator(path[2]);
    if (ON_WINDOWS && is_separator(path[0]) && is_separator(path[1])) {
        size_t end = component_end(path, 2);
        if (path[end])
            end = component_end(path, end + 1);
        return end + (path[end] != '\0');
    }
    return is_separator(path[0]);
}

bool path_is_absolute(const char *path)
{
    return root_length(path) > 0;
}

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (!*folder || text_equal(folder, ".") || path_is_absolute(name))
        return name;
    size_t length = strlen(folder);
    bool is_bare_drive = length == 2 && root_length(folder) == 2;
    bool is_closed = is_separator(folder[length - 1]) || is_bare_drive;
    return text_format(arena, "%s%s%s", folder, is_closed ? "" : "/", name);
}

const char *path_parent(Arena *arena, const char *path)
{
    size_t root = root_length(path);
    size_t end = strlen(path);
    while (end > root && is_separator(path[end - 1]))
        end--;
    while (end > root && !is_separator(path[end - 1]))
        end--;
    while (end > root && is_separator(path[end - 1]))
        end--;
    return end ? text_copy(arena, path, end) : ".";
}

const char *path_name(const char *path)
{
    size_t root = root_length(path);
    size_t start = strlen(path);
    while (start > root && !is_separator(path[start - 1]))
        start--;
    return path + start;
}

const char *path_stem(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? text_copy(arena, name, (size_t)(dot - name)) : name;
}

bool path_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path);
    size_t wanted = strlen(extension);
    if (length < wanted)
        return false;
    for (size_t i = 0; i < wanted; i++) {
        if (tolower((unsigned char)path[length - wanted + i]) !=
            tolower((unsigned char)extension[i]))
            return false;
    }
    return true;
}

const char *path_normalize(Arena *arena, const char *path)
{
    size_t root = root_length(path);
    NameVec kept = {0};
    for (size_t start = root; path[start];) {
        size_t end = component_end(path, start);
        const char *component = text_copy(arena, path + start, end - start);
        start = end + (path[end] != '\0');
        bool goes_up = text_equal(component, "..");
        if (goes_up && kept.count && !text_equal(VEC_LAST(kept), ".."))
            kept.count--;
        else if (*component && !text_equal(component, ".") && !(goes_up && root))
            VEC_PUSH(arena, kept, component);
    }
    Buffer result = {.arena = arena};
    for (size_t i = 0; i < root; i++)
        buffer_add_bytes(&result, is_separator(path[i]) ? "/" : path + i, 1);
    VEC_EACH (i, kept)
        buffer_format(&result, "%s%s", i ? "/" : "", kept.items[i]);
    return result.length ? result.bytes : ".";
}

static const char *after_folder(const char *folder, const char *path)
{
    if (text_equal(folder, ".") && !text_equal(path, "."))
        return path_is_absolute(path) ? NULL : path;
    size_t length = strlen(folder);
    if (!length || !text_starts_with(path, folder))
        return NULL;
    if (!path[length] || is_separator(folder[length - 1]))
        return path + length;
    return is_separator(path[length]) ? path + length + 1 : NULL;
}

const char *path_inside(const char *folder, const char *path)
{
    const char *rest = after_folder(folder, path);
    return text_equal(rest, "..") || text_starts_with(rest, "../") ? NULL : rest;
}
