// The files and folders of os.h on Windows.
#include "base/os_windows.h"
#include "base/path.h"

#include <fcntl.h>
#include <io.h>
#include <wchar.h>

// A virus scanner, an indexer or the IDE often holds a file for a moment.
enum { PATIENCE_MILLISECONDS = 3000, RETRY_MILLISECONDS = 25 };

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC\\"
#define DEVICE_PREFIX L"\\\\.\\"

// Names and errors

static wchar_t *widen(Arena *arena, const char *text)
{
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = ARENA_ARRAY(arena, wchar_t, length + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

static char *narrow(Arena *arena, const wchar_t *wide)
{
    int length = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = ARENA_ARRAY(arena, char, length + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, length, NULL, NULL);
    return text;
}

static bool starts_with(const wchar_t *text, const wchar_t *prefix)
{
    return wcsncmp(text, prefix, wcslen(prefix)) == 0;
}

static wchar_t *concatenate(Arena *arena, const wchar_t *first, const wchar_t *second)
{
    wchar_t *both = ARENA_ARRAY(arena, wchar_t, wcslen(first) + wcslen(second) + 1);
    return wcscat(wcscpy(both, first), second);
}

char *os_narrow_path(Arena *arena, const wchar_t *wide)
{
    if (starts_with(wide, LONG_SHARE_PREFIX))
        wide = concatenate(arena, L"\\\\", wide + wcslen(LONG_SHARE_PREFIX));
    else if (starts_with(wide, LONG_PREFIX))
        wide += wcslen(LONG_PREFIX);
    char *path = narrow(arena, wide);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

// Absolute, and with the prefix that lifts the limit of 260 characters.
static const wchar_t *system_path(Arena *arena, const char *path)
{
    const wchar_t *wide = widen(arena, path);
    DWORD size = GetFullPathNameW(wide, 0, NULL, NULL);
    wchar_t *full = ARENA_ARRAY(arena, wchar_t, size + 1);
    if (!size || !GetFullPathNameW(wide, size, full, NULL))
        return wide;
    if (starts_with(full, LONG_PREFIX) || starts_with(full, DEVICE_PREFIX))
        return full;
    if (starts_with(full, L"\\\\"))
        return concatenate(arena, LONG_SHARE_PREFIX, full + 2);
    return concatenate(arena, LONG_PREFIX, full);
}

// Common failures are worded as on Linux.
static OsError describe(Arena *arena, DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return "No such file or directory";
    case ERROR_ACCESS_DENIED:
        return "Permission denied";
    case ERROR_ALREADY_EXISTS:
        return "File exists";
    case ERROR_DISK_FULL:
        return "No space left on device";
    case ERROR_SHARING_VIOLATION:
        return "Another program has it open";
    }
    wchar_t message[512];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  code, 0, message, COUNT_OF(message), NULL);
    while (length && wcschr(L". \r\n", message[length - 1]))
        message[--length] = L'\0';
    return length ? narrow(arena, message) : text_format(arena, "Windows error %lu", code);
}

static OsError last_error(Arena *arena)
{
    return describe(arena, GetLastError());
}

// Waits a moment and returns true, until `*waited` says that patience has run out.
static bool wait_again(int *waited)
{
    if (*waited >= PATIENCE_MILLISECONDS)
        return false;
    Sleep(RETRY_MILLISECONDS);
    *waited += RETRY_MILLISECONDS;
    return true;
}

static HANDLE open_handle(const wchar_t *path, DWORD access, DWORD disposition, DWORD flags)
{
    HANDLE handle;
    int waited = 0;
    do {
        handle = CreateFileW(path, access, SHARE_ALL, NULL, disposition, flags, NULL);
    } while (handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION &&
             wait_again(&waited));
    return handle;
}

// Facts about a file

// Opens a file or a folder, only to ask about it.
static HANDLE open_to_inspect(Arena *arena, const char *path)
{
    return open_handle(system_path(arena, path), 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

typedef struct {
    bool exists;
    bool is_file;
    bool is_directory;
    BY_HANDLE_FILE_INFORMATION details;
} Status;

static Status inspect(const char *path)
{
    Arena *arena = arena_create();
    HANDLE handle = open_to_inspect(arena, path);
    arena_destroy(arena);
    Status status = {.exists = handle != INVALID_HANDLE_VALUE};
    if (!status.exists)
        return status;
    if (GetFileType(handle) == FILE_TYPE_DISK &&
        GetFileInformationByHandle(handle, &status.details)) {
        status.is_directory = status.details.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        status.is_file = !status.is_directory;
    }
    CloseHandle(handle);
    return status;
}

static uint64_t identity(const Status *status)
{
    const BY_HANDLE_FILE_INFORMATION *details = &status->details;
    DWORD facts[] = {details->dwVolumeSerialNumber, details->nFileIndexHigh,
                     details->nFileIndexLow};
    return os_hash(facts, sizeof facts);
}

bool os_exists(const char *path)
{
    return inspect(path).exists;
}

bool os_is_file(const char *path)
{
    return inspect(path).is_file;
}

bool os_is_directory(const char *path)
{
    return inspect(path).is_directory;
}

bool os_is_same_file(const char *a, const char *b)
{
    Status first = inspect(a);
    Status second = inspect(b);
    return first.exists && second.exists && identity(&first) == identity(&second);
}

uint64_t os_stamp(const char *path)
{
    Status status = inspect(path);
    FILETIME time = status.details.ftLastWriteTime;
    uint64_t facts[] = {identity(&status), time.dwHighDateTime, time.dwLowDateTime,
                        status.details.nFileSizeLow};
    return status.exists ? os_hash(facts, sizeof facts) : 0;
}

const char *os_absolute_path(Arena *arena, const char *path)
{
    const wchar_t *result = system_path(arena, path);
    HANDLE handle = open_to_inspect(arena, path);
    if (handle != INVALID_HANDLE_VALUE) {
        DWORD size = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
        wchar_t *resolved = ARENA_ARRAY(arena, wchar_t, size + 1);
        if (size && GetFinalPathNameByHandleW(handle, resolved, size + 1, 0))
            result = resolved;
        CloseHandle(handle);
    }
    return path_normalize(arena, os_narrow_path(arena, result));
}

// Reading and writing

static OsError open_stream(Arena *arena, const char *path, bool to_write, FILE **stream)
{
    *stream = NULL;
    if (os_is_directory(path))
        return "Is a directory";
    HANDLE handle = open_handle(system_path(arena, path), to_write ? GENERIC_WRITE : GENERIC_READ,
                                to_write ? CREATE_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL);
    if (handle == INVALID_HANDLE_VALUE)
        return last_error(arena);
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    *stream = descriptor < 0 ? NULL : _fdopen(descriptor, to_write ? "wb" : "rb");
    return *stream ? NULL : "Too many open files";
}

OsError os_read_file(Arena *arena, const char *path, Str *text)
{
    FILE *stream;
    OsError error = open_stream(arena, path, false, &stream);
    if (error)
        return error;
    error = os_read_stream(arena, stream, text);
    fclose(stream);
    return error;
}

OsError os_create_stream(Arena *arena, const char *path, FILE **stream)
{
    return open_stream(arena, path, true, stream);
}

static OsError write_all(Arena *arena, const char *path, Str text, DWORD disposition)
{
    HANDLE file =
        open_handle(system_path(arena, path), GENERIC_WRITE, disposition, FILE_ATTRIBUTE_NORMAL);
    if (file == INVALID_HANDLE_VALUE)
        return last_error(arena);
    bool is_well = true;
    DWORD count = 0;
    for (size_t done = 0; is_well && done < text.length; done += count)
        is_well =
            WriteFile(file, text.bytes + done, min(text.length - done, 1 << 24), &count, NULL);
    if (is_well && GetFileType(file) == FILE_TYPE_DISK)
        is_well = FlushFileBuffers(file);
    OsError error = is_well ? NULL : last_error(arena);
    CloseHandle(file);
    return error;
}

// Windows has no execute bit, and a new file takes its permissions from its folder.
OsError os_stage_file(Arena *arena, const char *path, Str text, OsFileMode mode,
                      OsStagedFile *staged)
{
    (void)mode;
    *staged = (OsStagedFile){.path = path};
    Status old = inspect(path);
    if (old.is_directory)
        return "Is a directory";
    if (old.exists && !old.is_file)
        return write_all(arena, path, text, OPEN_EXISTING);
    if (old.details.dwFileAttributes & FILE_ATTRIBUTE_READONLY)
        return describe(arena, ERROR_ACCESS_DENIED);
    if (old.exists)
        staged->path = os_absolute_path(arena, path);
    const char *temporary = os_temporary_path(arena, staged->path, GetCurrentProcessId());
    OsError error = write_all(arena, temporary, text, CREATE_ALWAYS);
    if (error)
        os_remove(arena, temporary);
    else
        staged->temporary = temporary;
    return error;
}

// Windows calls it "access denied" when the file to be replaced is open.
OsError os_rename(Arena *arena, const char *from, const char *to)
{
    const wchar_t *source = system_path(arena, from);
    const wchar_t *destination = system_path(arena, to);
    int waited = 0;
    while (!MoveFileExW(source, destination, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        DWORD code = GetLastError();
        bool is_held =
            code == ERROR_SHARING_VIOLATION || (code == ERROR_ACCESS_DENIED && os_is_file(to));
        if (!is_held || !wait_again(&waited))
            return describe(arena, is_held ? ERROR_SHARING_VIOLATION : code);
    }
    return NULL;
}

OsError os_remove(Arena *arena, const char *path)
{
    const wchar_t *name = system_path(arena, path);
    bool is_directory = os_is_directory(path);
    int waited = 0;
    while (!(is_directory ? RemoveDirectoryW(name) : DeleteFileW(name))) {
        DWORD code = GetLastError();
        if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND)
            return NULL;
        if (code != ERROR_SHARING_VIOLATION || !wait_again(&waited))
            return describe(arena, code);
    }
    return NULL;
}

// Folders

OsError os_read_directory(Arena *arena, const char *path, NameVec *names)
{
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(system_path(arena, path_join(arena, path, "*")), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        DWORD code = GetLastError();
        // The root of an empty drive has not even ".".
        bool is_empty = code == ERROR_FILE_NOT_FOUND && os_is_directory(path);
        return is_empty ? NULL : describe(arena, code);
    }
    do {
        VEC_PUSH(arena, *names, narrow(arena, entry.cFileName));
    } while (FindNextFileW(search, &entry));
    OsError error = GetLastError() == ERROR_NO_MORE_FILES ? NULL : last_error(arena);
    FindClose(search);
    return error;
}

OsError os_make_directory(Arena *arena, const char *path)
{
    return CreateDirectoryW(system_path(arena, path), NULL) ? NULL : last_error(arena);
}

// A folder cannot be locked here, so the lock is a mutex named after the folder.
OsError os_lock(Arena *arena, const char *directory, OsLock *lock)
{
    Status status = inspect(directory);
    if (!status.exists)
        return describe(arena, ERROR_PATH_NOT_FOUND);
    const char *name = text_format(arena, "Local\\pygml-%llx", identity(&status));
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (!mutex)
        return last_error(arena);
    if (WaitForSingleObject(mutex, INFINITE) == WAIT_FAILED) {
        OsError error = last_error(arena);
        CloseHandle(mutex);
        return error;
    }
    lock->handle = (intptr_t)mutex;
    return NULL;
}

void os_unlock(OsLock *lock)
{
    ReleaseMutex((HANDLE)lock->handle);
    CloseHandle((HANDLE)lock->handle);
    lock->handle = 0;
}
