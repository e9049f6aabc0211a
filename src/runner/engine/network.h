// The game's sockets, which are real ones. network.c has the functions that GML calls, and
// network_events.c brings what arrives to the Async Networking event.
#ifndef PYGML_RUNNER_NETWORK_H
#define PYGML_RUNNER_NETWORK_H

#include "base/os.h"
#include "runner/engine/world.h"

enum { MAX_SOCKETS = 1024, MAX_LATE_DATAGRAMS = 64, NO_SOCKET = -1 };

typedef enum {
    SOCKET_FREE,
    SOCKET_UNCONNECTED,
    SOCKET_REFUSED, // the game is yet to hear that its connection failed
    SOCKET_LOST,    // its peer has gone
    SOCKET_CONNECTING,
    SOCKET_CONNECTED,
    SOCKET_LISTENING,
    SOCKET_DATAGRAMS,
} SocketState;

typedef struct {
    SocketState state;
    bool has_handle;
    bool is_server;
    OsSocket handle;
    uint64_t serial; // tells it from an earlier socket with the same id
    int server;      // that accepted it, or NO_SOCKET
    int free_places; // a server's, for clients
    int write_limit; // in milliseconds
    double deadline; // to connect by, on os_clock()
    OsAddress peer;
    uint64_t faults; // the state of its own random numbers
} Socket;

// A datagram that is held back, for later ones to overtake.
typedef struct {
    int socket;
    uint64_t serial;
    int frame; // when it is due
    OsAddress from;
    char *bytes; // owned
    int size;
} LateDatagram;

typedef struct Network {
    Socket sockets[MAX_SOCKETS];
    int id_count; // ever in use
    int open_count;
    uint64_t serial;
    OsAddress local;
    int connect_limit; // in milliseconds
    bool connects_later;
    double next_frame; // on os_clock()
    LateDatagram late[MAX_LATE_DATAGRAMS];
    int late_count;
    char block[1 << 16]; // holds any datagram
} Network;

// Takes the lowest free id, and the handle. If there is none: NO_SOCKET, and the handle is closed.
int socket_add(Vm *vm, SocketState state, OsSocket handle);
// Closes the handle, but keeps the id.
void socket_hang_up(Socket *socket, SocketState state);
// A server takes its clients with it.
void socket_remove(Network *network, int id);

Value host_text(Vm *vm, OsAddress address);

#endif
