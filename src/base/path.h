// Paths as text; nothing here looks at the disk. Results use forward slashes where they add one.
// On Windows a backslash separates too, and a path may start with a drive or a network share.
#ifndef PYGML_PATH_H
#define PYGML_PATH_H

#include "base/text.h"

bool path_is_absolute(const char *path);

// "a" and "b.py" give "a/b.py". A folder of "" or "." adds nothing, and an absolute `name` wins.
const char *path_join(Arena *arena, const char *folder, const char *name);

// "a/b.py" and "a/b/" give "a"; "b.py" gives "."; a root gives itself.
const char *path_parent(Arena *arena, const char *path);

// What follows the last separator: "a/b.py" gives "b.py". Points into `path`.
const char *path_name(const char *path);

// "a/b.project.gmx" gives "b.project". A leading dot starts no extension.
const char *path_stem(Arena *arena, const char *path);

// Whether the path ends in `extension`, such as ".py", in either case.
bool path_has_extension(const char *path, const char *extension);

// Drops ".", "x/..", and repeated or trailing separators: "./a//b/../c/" gives "a/c".
const char *path_normalize(Arena *arena, const char *path);

// What is left of `path` below `folder`: "" for the folder itself, NULL for a path outside it.
// Both must be normalized. Points into `path`.
const char *path_inside(const char *folder, const char *path);

#endif
