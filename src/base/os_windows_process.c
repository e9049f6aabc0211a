// The process, the console and the clock of os.h on Windows.
#include "base/os_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <signal.h>
#include <stdlib.h>

// The C library's own way to split the command line. It also expands "*.py", which cmd.exe leaves
// to each program.
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands_wildcards,
                   int *startup_mode);

// The console is shared with the shell, so it gets its code page back.
static UINT shell_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(shell_code_page);
}

NameVec os_start(Arena *arena, int argc, char **argv)
{
    (void)argv; // in the ANSI code page, which cannot spell every name
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    shell_code_page = GetConsoleOutputCP();
    if (shell_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);

    wchar_t **wide = NULL;
    wchar_t **environment;
    int startup_mode = 0;
    __wgetmainargs(&argc, &wide, &environment, TRUE, &startup_mode);
    NameVec arguments = {0};
    for (int i = 1; wide && i < argc; i++)
        VEC_PUSH(arena, arguments, os_narrow_path(arena, wide[i]));
    return arguments;
}

bool os_pipe_was_closed(void)
{
    // The C library has no word for most of the ways in which a pipe can close.
    return errno == EPIPE ||
           (errno == EINVAL && GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE);
}

static void report_crash(int signal_number)
{
    (void)signal_number;
    _write(2, OS_CRASH_MESSAGE, sizeof OS_CRASH_MESSAGE - 1);
    _exit(OS_CRASH_STATUS);
}

static LONG WINAPI report_exception(EXCEPTION_POINTERS *exception)
{
    (void)exception;
    report_crash(SIGSEGV);
    return EXCEPTION_EXECUTE_HANDLER;
}

void os_report_crashes(void)
{
    SetUnhandledExceptionFilter(report_exception);
    signal(SIGABRT, report_crash);
}

const char *os_executable_path(Arena *arena)
{
    enum { LONGEST_PATH = 32768 };
    wchar_t *path = ARENA_ARRAY(arena, wchar_t, LONGEST_PATH);
    return GetModuleFileNameW(NULL, path, LONGEST_PATH) ? os_narrow_path(arena, path) : NULL;
}

// A console from before Windows 10 refuses the mode, and gets no colour.
bool os_is_terminal(FILE *stream)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void os_prepare_memory(void *memory, size_t size)
{
    (void)memory;
    (void)size;
}

void os_return_free_memory(void)
{
}

void os_sleep(int milliseconds)
{
    Sleep((DWORD)milliseconds);
}

double os_clock(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

typedef struct {
    void (*function)(void *context);
    void *context;
} Call;

static unsigned WINAPI run_call(void *argument)
{
    const Call *call = argument;
    call->function(call->context);
    return 0;
}

OsError os_run_on_large_stack(void (*function)(void *context), void *context)
{
    Call call = {function, context};
    HANDLE thread = (HANDLE)_beginthreadex(NULL, OS_LARGE_STACK_SIZE, run_call, &call,
                                           STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!thread)
        return strerror(errno);
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
    return NULL;
}
