// Linked with `--wrap` around every system call that changes the disk. FAULT=kill:N kills the
// process at the Nth of them, halfway through if it is a write; FAULT=full:N fills the disk there.
#define _DEFAULT_SOURCE

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

ssize_t __real_write(int file, const void *bytes, size_t count);
int __real_rename(const char *from, const char *to);
int __real_mkdir(const char *path, mode_t mode);
int __real_remove(const char *path);

static bool is_due(void)
{
    static long calls;
    const char *fault = getenv("FAULT");
    return fault && ++calls >= strtol(fault + strlen("kill:"), NULL, 10);
}

static int strike(void)
{
    const char *fault = getenv("FAULT");
    if (fault && fault[0] == 'k')
        raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

ssize_t __wrap_write(int file, const void *bytes, size_t count)
{
    if (!is_due())
        return __real_write(file, bytes, count);
    __real_write(file, bytes, count / 2);
    return strike();
}

int __wrap_rename(const char *from, const char *to)
{
    return is_due() ? strike() : __real_rename(from, to);
}

int __wrap_mkdir(const char *path, mode_t mode)
{
    return is_due() ? strike() : __real_mkdir(path, mode);
}

int __wrap_remove(const char *path)
{
    return is_due() ? strike() : __real_remove(path);
}

// Only a power cut could tell the difference, and thousands of real ones take minutes.
int __wrap_fsync(int file)
{
    (void)file;
    return 0;
}
