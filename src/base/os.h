// Every system call that pygml makes, for Linux, macOS and Windows. Paths are UTF-8 and of any
// length; on Windows they may use either slash. Text is never translated: LF stays LF.
#ifndef PYGML_OS_H
#define PYGML_OS_H

#include "base/text.h"

#include <stdio.h>

// NULL for success, else the system's reason, such as "No such file or directory". It does not
// name the path; the caller does.
typedef const char *OsError;

// Files

// The text ends in a NUL.
OsError os_read_file(Arena *arena, const char *path, Str *text);
OsError os_read_stream(Arena *arena, FILE *stream, Str *text);

// An emptied file to write bit by bit, as a log. The caller closes it.
OsError os_create_stream(Arena *arena, const char *path, FILE **stream);

typedef enum { OS_FILE_PLAIN, OS_FILE_EXECUTABLE } OsFileMode;

// Whole or not at all, even if the power fails: the text goes to a temporary file beside `path`,
// which then takes its place. An existing file keeps its permissions, a symbolic link stays a
// link, and a read-only file is refused. The folder must exist.
OsError os_write_file(Arena *arena, const char *path, Str text, OsFileMode mode);

// The two halves of os_write_file, for several files that must all fit on the disk before any
// changes. A file that was staged must then be committed or discarded.
typedef struct {
    const char *path;
    const char *temporary;
} OsStagedFile;

OsError os_stage_file(Arena *arena, const char *path, Str text, OsFileMode mode,
                      OsStagedFile *staged);
OsError os_commit_file(Arena *arena, const OsStagedFile *staged);
void os_discard_file(Arena *arena, const OsStagedFile *staged);

// Temporary files end in this. One outlives a write only if the process was killed.
#define OS_TEMPORARY_SUFFIX ".pygml-tmp"

// Replaces `to` if it is a file. On Windows it waits a moment for a program that holds it open.
OsError os_rename(Arena *arena, const char *from, const char *to);

// Removes a file or an empty folder. A path that is already gone is no error.
OsError os_remove(Arena *arena, const char *path);

// These follow symbolic links. A device or a pipe exists, but is neither file nor folder.
bool os_exists(const char *path);
bool os_is_file(const char *path);
bool os_is_directory(const char *path);
bool os_is_same_file(const char *a, const char *b);

// Changes when the file is written or replaced; 0 if there is none. Only equality has a meaning.
uint64_t os_stamp(const char *path);

// Folders

// Appends the entries' bare names in byte order, without "." and "..".
OsError os_list_directory(Arena *arena, const char *path, NameVec *names);

// Makes the folder and any missing parents. One that exists is no error.
OsError os_make_directories(Arena *arena, const char *path);

// With forward slashes and no "." or "..". Symbolic links are resolved if the path exists.
const char *os_absolute_path(Arena *arena, const char *path);

// Waits until no other process holds the lock on this existing folder. It writes nothing there,
// and a process that dies lets go. Unlock on the thread that locked.
typedef struct {
    intptr_t handle;
} OsLock;

OsError os_lock(Arena *arena, const char *directory, OsLock *lock);
void os_unlock(OsLock *lock);

// Sockets, over IPv4. Only the calls that take a time limit ever wait.

typedef intptr_t OsSocket;
typedef enum { OS_TCP, OS_UDP } OsProtocol;

// In place of a count of bytes: there are none yet, or the socket has failed or been closed.
enum { OS_SOCKET_IDLE = -1, OS_SOCKET_CLOSED = -2 };

typedef struct {
    uint8_t host[4];
    uint16_t port;
} OsAddress;

// These set only the host. The first takes "localhost" and numbers such as "127.0.0.1", and asks
// nobody. The second also asks the system about a name, which may take long.
bool os_parse_host(const char *text, OsAddress *address);
bool os_resolve_host(const char *name, OsAddress *address);
bool os_is_loopback(OsAddress address);

// `local` may be NULL, to leave the address to the system. So does a port of 0.
bool os_socket_open(OsProtocol protocol, const OsAddress *local, OsSocket *opened);
void os_socket_close(OsSocket handle);
bool os_socket_listen(OsSocket handle);
bool os_socket_accept(OsSocket listener, OsSocket *accepted, OsAddress *peer);

typedef enum { OS_CONNECTING, OS_CONNECTED, OS_CONNECTION_FAILED } OsConnection;

// Starts to connect. If that does not fail at once, os_socket_await() tells how it went.
bool os_socket_connect(OsSocket handle, OsAddress peer);
OsConnection os_socket_await(OsSocket handle, int milliseconds);

// How many of the bytes went before the time was up, or OS_SOCKET_CLOSED. `to` is NULL for TCP.
int os_socket_send(OsSocket handle, const OsAddress *to, Str bytes, int milliseconds);

// The count of bytes, or one of OS_SOCKET_*. `from` is NULL for TCP; with UDP it is one datagram.
int os_socket_receive(OsSocket handle, OsAddress *from, char *bytes, int size);

// The process

// Call first. Makes the standard streams binary and UTF-8, turns a write to a closed pipe or past
// a size limit into an ordinary error, and returns the arguments after the program's name.
// On Windows it expands their wildcards and turns their backslashes into forward slashes.
NameVec os_start(Arena *arena, int argc, char **argv);

// Whether the write to standard output that just failed did so because the reader has gone.
bool os_pipe_was_closed(void);

// From now on, a crash of this thread prints a request to report it and exits with status 4.
void os_report_crashes(void);

// Absolute, or NULL if the system will not say.
const char *os_executable_path(Arena *arena);

// Whether the stream is a terminal that understands colour codes.
bool os_is_terminal(FILE *stream);

// A hint that all of it is about to be written. Pages cost less together than one by one.
void os_prepare_memory(void *memory, size_t size);

// Where the C library would keep it.
void os_return_free_memory(void);

void os_sleep(int milliseconds);

// Seconds since some fixed moment; never goes back.
double os_clock(void);

// Calls `function` on a stack of OS_LARGE_STACK_SIZE bytes and waits for it. Only the pages that
// it touches take memory. pygml's commands all run this way.
enum { OS_LARGE_STACK_SIZE = 512 << 20 };
OsError os_run_on_large_stack(void (*function)(void *context), void *context);

#endif
