// What os_windows_files.c and os_windows_process.c share.
#ifndef PYGML_OS_WINDOWS_H
#define PYGML_OS_WINDOWS_H

#include "base/os_private.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// UTF-8, with forward slashes.
char *os_narrow_path(Arena *arena, const wchar_t *wide);

#endif
