// The table itself is written at build time, by tools/embed.py.
#include "base/embedded.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *file)
{
    return strcmp(path, ((const EmbeddedFile *)file)->path);
}

const EmbeddedFile *embedded_find(const char *path)
{
    return bsearch(path, embedded_files, (size_t)embedded_file_count, sizeof *embedded_files,
                   compare_path);
}
