// What os.c needs from each system beyond os.h.
#ifndef PYGML_OS_PRIVATE_H
#define PYGML_OS_PRIVATE_H

#include "base/os.h"

#define OS_CRASH_MESSAGE \
    "pygml: internal error. This is a bug in pygml; please report it with your input.\n"
enum { OS_CRASH_STATUS = 4 };

// In the system's order, perhaps with "." and "..".
OsError os_read_directory(Arena *arena, const char *path, NameVec *names);

// The parent must exist.
OsError os_make_directory(Arena *arena, const char *path);

// A name beside `path` that no other running process uses.
const char *os_temporary_path(Arena *arena, const char *path, unsigned long process);

// Never 0.
uint64_t os_hash(const void *bytes, size_t length);

#endif
