// The sockets of os.h. Winsock is so like POSIX that only the first part of this file differs.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "base/os.h"

#include <string.h>

#if defined(_WIN32)
#include <winsock2.h>
#include <ws2tcpip.h>

typedef SOCKET Native;

static bool start_sockets(void)
{
    static bool has_started;
    has_started = has_started || WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}) == 0;
    return has_started;
}

static bool stop_blocking(Native handle)
{
    return ioctlsocket(handle, FIONBIO, &(u_long){1}) == 0;
}

static bool would_have_blocked(void)
{
    return WSAGetLastError() == WSAEWOULDBLOCK;
}

// Windows takes a port back at once anyway; there, SO_REUSEADDR would share one that is in use.
static void allow_quick_restart(Native handle)
{
    (void)handle;
}

// WSAPoll does not report a failed connection on older systems.
static bool wait_to_write(Native handle, int milliseconds)
{
    fd_set writable = {1, {handle}};
    fd_set failed = writable;
    struct timeval limit = {milliseconds / 1000, milliseconds % 1000 * 1000};
    return select(0, NULL, &writable, &failed, &limit) > 0;
}

void os_socket_close(OsSocket handle)
{
    closesocket((Native)handle);
}
#else
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

typedef int Native;

static bool start_sockets(void)
{
    return true;
}

static bool stop_blocking(Native handle)
{
    return fcntl(handle, F_SETFL, O_NONBLOCK) == 0;
}

static bool would_have_blocked(void)
{
    return errno == EAGAIN || errno == EINPROGRESS || errno == EINTR;
}

static void allow_quick_restart(Native handle)
{
    setsockopt(handle, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
}

static bool wait_to_write(Native handle, int milliseconds)
{
    return poll(&(struct pollfd){.fd = handle, .events = POLLOUT}, 1, milliseconds) > 0;
}

void os_socket_close(OsSocket handle)
{
    close((Native)handle);
}
#endif

enum { DATAGRAM_QUEUE_SIZE = 1 << 20 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in inet;
} NativeAddress;

static NativeAddress to_native(OsAddress address)
{
    NativeAddress native = {.inet = {.sin_family = AF_INET, .sin_port = htons(address.port)}};
    memcpy(&native.inet.sin_addr, address.host, sizeof address.host);
    return native;
}

static OsAddress from_native(NativeAddress native)
{
    OsAddress address = {.port = ntohs(native.inet.sin_port)};
    memcpy(address.host, &native.inet.sin_addr, sizeof address.host);
    return address;
}

bool os_parse_host(const char *text, OsAddress *address)
{
    const char *numbers = text_equal(text, "localhost") ? "127.0.0.1" : text;
    return start_sockets() && inet_pton(AF_INET, numbers, address->host) == 1;
}

bool os_resolve_host(const char *name, OsAddress *address)
{
    if (os_parse_host(name, address))
        return true;
    struct addrinfo *found = NULL;
    if (getaddrinfo(name, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found) != 0)
        return false;
    NativeAddress native = {.any = *found->ai_addr};
    memcpy(address->host, &native.inet.sin_addr, sizeof address->host);
    freeaddrinfo(found);
    return true;
}

bool os_is_loopback(OsAddress address)
{
    return address.host[0] == 127;
}

static void set_option(Native handle, int level, int option, int value)
{
    setsockopt(handle, level, option, (const char *)&value, sizeof value);
}

// Closes the socket if it fails.
static bool prepare(Native handle, OsProtocol protocol, const OsAddress *local)
{
    if (handle == (Native)-1)
        return false;
    if (protocol == OS_TCP) {
        set_option(handle, IPPROTO_TCP, TCP_NODELAY, 1);
        allow_quick_restart(handle);
    } else {
        set_option(handle, SOL_SOCKET, SO_RCVBUF, DATAGRAM_QUEUE_SIZE);
    }
    NativeAddress native = to_native(local ? *local : (OsAddress){0});
    if (stop_blocking(handle) && (!local || bind(handle, &native.any, sizeof native.inet) == 0))
        return true;
    os_socket_close((OsSocket)handle);
    return false;
}

bool os_socket_open(OsProtocol protocol, const OsAddress *local, OsSocket *opened)
{
    if (!start_sockets())
        return false;
    Native handle = socket(AF_INET, protocol == OS_TCP ? SOCK_STREAM : SOCK_DGRAM, 0);
    *opened = (OsSocket)handle;
    return prepare(handle, protocol, local);
}

bool os_socket_listen(OsSocket handle)
{
    return listen((Native)handle, SOMAXCONN) == 0;
}

bool os_socket_accept(OsSocket listener, OsSocket *accepted, OsAddress *peer)
{
    NativeAddress native = {0};
    Native handle = accept((Native)listener, &native.any, &(socklen_t){sizeof native.inet});
    *accepted = (OsSocket)handle;
    *peer = from_native(native);
    return prepare(handle, OS_TCP, NULL);
}

bool os_socket_connect(OsSocket handle, OsAddress peer)
{
    NativeAddress native = to_native(peer);
    return connect((Native)handle, &native.any, sizeof native.inet) == 0 || would_have_blocked();
}

OsConnection os_socket_await(OsSocket handle, int milliseconds)
{
    if (!wait_to_write((Native)handle, milliseconds))
        return OS_CONNECTING;
    int error = 1;
    getsockopt((Native)handle, SOL_SOCKET, SO_ERROR, (char *)&error, &(socklen_t){sizeof error});
    return error ? OS_CONNECTION_FAILED : OS_CONNECTED;
}

int os_socket_send(OsSocket handle, const OsAddress *to, Str bytes, int milliseconds)
{
    NativeAddress native = to_native(to ? *to : (OsAddress){0});
    double deadline = os_clock() + milliseconds / 1000.0;
    int sent = 0;
    for (;;) {
        int count = (int)sendto((Native)handle, bytes.bytes + sent, (int)bytes.length - sent, 0,
                                to ? &native.any : NULL, to ? sizeof native.inet : 0);
        if (count < 0 && !would_have_blocked())
            return OS_SOCKET_CLOSED;
        sent += count > 0 ? count : 0;
        double left = (deadline - os_clock()) * 1000;
        if (sent == (int)bytes.length || left <= 0 || !wait_to_write((Native)handle, (int)left))
            return sent;
    }
}

int os_socket_receive(OsSocket handle, OsAddress *from, char *bytes, int size)
{
    NativeAddress native = {0};
    int count = (int)recvfrom((Native)handle, bytes, size, 0, &native.any,
                              &(socklen_t){sizeof native.inet});
    if (from) {
        // An error here is about an earlier datagram that found nobody, and harms nothing.
        *from = from_native(native);
        return count < 0 ? OS_SOCKET_IDLE : count;
    }
    return count > 0                           ? count
           : count < 0 && would_have_blocked() ? OS_SOCKET_IDLE
                                               : OS_SOCKET_CLOSED;
}
