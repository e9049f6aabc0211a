// os.h on Linux and macOS.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "base/os_private.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#endif

static OsError last_error(void)
{
    return strerror(errno);
}

OsError os_read_file(Arena *arena, const char *path, Str *text)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return last_error();
    OsError error = os_read_stream(arena, stream, text);
    fclose(stream);
    return error;
}

OsError os_create_stream(Arena *arena, const char *path, FILE **stream)
{
    (void)arena;
    *stream = fopen(path, "wb");
    return *stream ? NULL : last_error();
}

static OsError write_all(int file, Str text)
{
    for (size_t done = 0; done < text.length;) {
        ssize_t count = write(file, text.bytes + done, text.length - done);
        if (count < 0 && errno != EINTR)
            return last_error();
        if (count > 0)
            done += (size_t)count;
    }
    return NULL;
}

static OsError close_after(int file, OsError error)
{
    if (close(file) != 0 && !error)
        return last_error();
    return error;
}

// Renaming over a device or a pipe would destroy it.
static OsError write_in_place(const char *path, Str text)
{
    int file = open(path, O_WRONLY);
    return file < 0 ? last_error() : close_after(file, write_all(file, text));
}

// Some file systems have no owners or permissions, so failing to set them is no error.
static void copy_permissions(int file, const struct stat *old, OsFileMode mode)
{
    mode_t permissions = old->st_mode & 0777;
    if (mode == OS_FILE_EXECUTABLE)
        permissions |= (permissions & 0444) >> 2;
    int ignored = fchown(file, old->st_uid, old->st_gid);
    (void)ignored;
    fchmod(file, permissions);
}

OsError os_stage_file(Arena *arena, const char *path, Str text, OsFileMode mode,
                      OsStagedFile *staged)
{
    *staged = (OsStagedFile){.path = path};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return last_error();
    if (exists && !S_ISREG(old.st_mode))
        return write_in_place(path, text);
    if (exists)
        staged->path = os_absolute_path(arena, path);

    const char *temporary = os_temporary_path(arena, staged->path, (unsigned long)getpid());
    unlink(temporary);
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL, mode == OS_FILE_PLAIN ? 0666 : 0777);
    if (file < 0)
        return last_error();
    if (exists)
        copy_permissions(file, &old, mode);
    OsError error = write_all(file, text);
    if (!error && fsync(file) != 0 && errno != EINVAL && errno != ENOTSUP)
        error = last_error();
    error = close_after(file, error);
    if (error)
        unlink(temporary);
    else
        staged->temporary = temporary;
    return error;
}

OsError os_rename(Arena *arena, const char *from, const char *to)
{
    (void)arena;
    return rename(from, to) == 0 ? NULL : last_error();
}

OsError os_remove(Arena *arena, const char *path)
{
    (void)arena;
    return remove(path) == 0 || errno == ENOENT ? NULL : last_error();
}

bool os_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool os_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool os_is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool os_is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

uint64_t os_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    uint64_t facts[] = {(uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec,
                        (uint64_t)status.st_size, (uint64_t)status.st_ino};
    return os_hash(facts, sizeof facts);
}

OsError os_read_directory(Arena *arena, const char *path, NameVec *names)
{
    DIR *directory = opendir(path);
    if (!directory)
        return last_error();
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(directory);
        if (!entry)
            break;
        VEC_PUSH(arena, *names, text_copy(arena, entry->d_name, strlen(entry->d_name)));
    }
    OsError error = errno ? last_error() : NULL;
    closedir(directory);
    return error;
}

OsError os_make_directory(Arena *arena, const char *path)
{
    (void)arena;
    return mkdir(path, 0777) == 0 ? NULL : last_error();
}

// NULL if the path does not exist.
static const char *resolve(Arena *arena, const char *path)
{
    char *resolved = realpath(path, NULL);
    if (!resolved)
        return NULL;
    const char *copy = text_copy(arena, resolved, strlen(resolved));
    free(resolved);
    return copy;
}

const char *os_absolute_path(Arena *arena, const char *path)
{
    const char *resolved = resolve(arena, path);
    if (resolved)
        return resolved;
    const char *current = resolve(arena, ".");
    return path_normalize(arena, path_join(arena, current ? current : ".", path));
}

OsError os_lock(Arena *arena, const char *directory, OsLock *lock)
{
    (void)arena;
    int file = open(directory, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return last_error();
    while (flock(file, LOCK_EX) != 0) {
        if (errno != EINTR)
            return close_after(file, last_error());
    }
    lock->handle = file;
    return NULL;
}

void os_unlock(OsLock *lock)
{
    close((int)lock->handle);
    lock->handle = -1;
}

// A fresh page costs more than most of what is done with it. So there is one heap, in which a stage
// reuses what the one before it freed.
static void tune_heap(void)
{
#if defined(__GLIBC__)
    enum { MEGABYTE = 1 << 20 };
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 4 * MEGABYTE);
    mallopt(M_MMAP_THRESHOLD, MEGABYTE);
    mallopt(M_TRIM_THRESHOLD, 512 * MEGABYTE);
#endif
}

NameVec os_start(Arena *arena, int argc, char **argv)
{
    tune_heap();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    NameVec arguments = {0};
    for (int i = 1; i < argc; i++)
        VEC_PUSH(arena, arguments, argv[i]);
    return arguments;
}

bool os_pipe_was_closed(void)
{
    return errno == EPIPE;
}

static void report_crash(int signal_number)
{
    (void)signal_number;
    ssize_t ignored = write(STDERR_FILENO, OS_CRASH_MESSAGE, sizeof OS_CRASH_MESSAGE - 1);
    (void)ignored;
    _exit(OS_CRASH_STATUS);
}

void os_report_crashes(void)
{
    // A sanitizer that is already listening has more to say than we do.
    struct sigaction action;
    if (sigaction(SIGSEGV, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    // The handler needs a stack of its own, in case the crash was an overflow.
    static char spare_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    action = (struct sigaction){.sa_handler = report_crash, .sa_flags = SA_ONSTACK};
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (int i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &action, NULL);
}

const char *os_executable_path(Arena *arena)
{
#if defined(__APPLE__)
    uint32_t size = 0;
    _NSGetExecutablePath(NULL, &size);
    char *path = arena_alloc(arena, size);
    return _NSGetExecutablePath(path, &size) == 0 ? resolve(arena, path) : NULL;
#else
    return resolve(arena, "/proc/self/exe");
#endif
}

bool os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && !text_equal(getenv("TERM"), "dumb");
}

void os_prepare_memory(void *memory, size_t size)
{
#if defined(MADV_POPULATE_WRITE)
    size_t before = (uintptr_t)memory % (uintptr_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - before, before + size, MADV_POPULATE_WRITE);
#else
    (void)memory;
    (void)size;
#endif
}

void os_return_free_memory(void)
{
#if defined(__GLIBC__)
    malloc_trim(0);
#endif
}

void os_sleep(int milliseconds)
{
    struct timespec time = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&time, NULL);
}

double os_clock(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

typedef struct {
    void (*function)(void *context);
    void *context;
} Call;

static void *run_call(void *argument)
{
    const Call *call = argument;
    call->function(call->context);
    return NULL;
}

OsError os_run_on_large_stack(void (*function)(void *context), void *context)
{
    Call call = {function, context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, OS_LARGE_STACK_SIZE);
    pthread_t thread;
    int failure = pthread_create(&thread, &attributes, run_call, &call);
    pthread_attr_destroy(&attributes);
    if (failure)
        return strerror(failure);
    pthread_join(thread, NULL);
    return NULL;
}
