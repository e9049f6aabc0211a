// The Async Networking event, and the faults that a run can ask for. An event may destroy any
// socket and open another under its id, so each loop here checks the serial as it goes.
#include "runner/engine/network.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EVENT_CONNECT = 1, EVENT_DISCONNECT, EVENT_DATA, EVENT_CONNECTED_LATER };

// A flood cannot hold up a frame: what is beyond these waits in the system for the next one.
enum { MOST_READS = 16, MOST_DATAGRAMS = 1024, MOST_CONNECTIONS = 64 };

enum { LONGEST_DELAY = 4 }; // in frames
enum { SHORT_PIECE = 8 };   // in bytes: where a header is, a cut finds the most mistakes

static Socket *socket_at(const Vm *vm, int id)
{
    return &vm->world->network->sockets[id];
}

static bool is_open(const Vm *vm, int id, uint64_t serial)
{
    return socket_at(vm, id)->state != SOCKET_FREE && socket_at(vm, id)->serial == serial;
}

static int pick(Socket *socket, int count)
{
    return (int)(random_next(&socket->faults) * count);
}

static void announce(Vm *vm, int type, int id, OsAddress peer, const AsyncEntry *more, int count)
{
    enum { COMMON = 4, MOST_MORE = 3 };
    uint64_t ops = vm->ops;
    AsyncEntry entries[COMMON + MOST_MORE] = {
        {"type", value_real(type)},
        {"id", value_real(id)},
        {"ip", host_text(vm, peer)},
        {"port", value_real(peer.port)},
    };
    vm->ops = ops;
    memcpy(entries + COMMON, more, (size_t)count * sizeof *more);
    event_announce(vm, OTHER_NETWORKING, entries, COMMON + count);
}

static void announce_data(Vm *vm, int id, OsAddress from, const char *bytes, int size)
{
    uint64_t ops = vm->ops; // the engine's own work is not the game's
    Value buffer = buffer_from_bytes(vm, bytes, size);
    vm->ops = ops;
    int server = socket_at(vm, id)->is_server ? id : socket_at(vm, id)->server;
    Value unset = {.type = VALUE_UNSET};
    AsyncEntry more[] = {
        {"buffer", buffer},
        {"size", value_real(size)},
        {"server", server == NO_SOCKET || vm->is_classic ? unset : value_real(server)},
    };
    announce(vm, EVENT_DATA, id, from, more, COUNT_OF(more));
    structure_discard(vm, HANDLE_BUFFER, buffer);
}

static void announce_client(Vm *vm, int type, int id)
{
    const Socket *client = socket_at(vm, id);
    announce(vm, type, client->server, client->peer, &(AsyncEntry){"socket", value_real(id)}, 1);
}

static void accept_clients(Vm *vm, int id)
{
    Socket *server = socket_at(vm, id);
    uint64_t serial = server->serial;
    OsSocket handle = 0;
    OsAddress peer = {0};
    for (int i = 0; i < MOST_CONNECTIONS && is_open(vm, id, serial) &&
                    os_socket_accept(server->handle, &handle, &peer);
         i++) {
        if (server->free_places <= 0) {
            os_socket_close(handle);
            continue;
        }
        int client = socket_add(vm, SOCKET_CONNECTED, handle);
        if (client != NO_SOCKET) {
            server->free_places--;
            socket_at(vm, client)->server = id;
            socket_at(vm, client)->peer = peer;
            announce_client(vm, EVENT_CONNECT, client);
        }
    }
}

static void finish_connecting(Vm *vm, int id)
{
    Socket *socket = socket_at(vm, id);
    OsConnection result =
        socket->state == SOCKET_REFUSED ? OS_CONNECTION_FAILED : os_socket_await(socket->handle, 0);
    if (result == OS_CONNECTING && os_clock() < socket->deadline) {
        return;
    }
    if (result == OS_CONNECTED) {
        socket->state = SOCKET_CONNECTED;
    } else {
        socket_hang_up(socket, SOCKET_UNCONNECTED);
    }
    AsyncEntry outcome = {"succeeded", value_real(result == OS_CONNECTED)};
    announce(vm, EVENT_CONNECTED_LATER, id, socket->peer, &outcome, 1);
}

// Only a server hears of it: GameMaker tells a client nothing, and its sends just fail.
static void lose_peer(Vm *vm, int id)
{
    Socket *socket = socket_at(vm, id);
    uint64_t serial = socket->serial;
    socket_hang_up(socket, SOCKET_LOST);
    if (socket->server != NO_SOCKET) {
        announce_client(vm, EVENT_DISCONNECT, id);
        if (is_open(vm, id, serial)) {
            socket_remove(vm->world->network, id);
        }
    }
}

static int piece_size(const Vm *vm, Socket *socket, int size)
{
    if (size < 2 || pick(socket, 100) >= vm->options.network.split) {
        return size;
    }
    return 1 + pick(socket, size > SHORT_PIECE && pick(socket, 2) ? SHORT_PIECE : size - 1);
}

static void read_stream(Vm *vm, int id)
{
    Network *network = vm->world->network;
    Socket *socket = socket_at(vm, id);
    uint64_t serial = socket->serial;
    for (int i = 0; i < MOST_READS && is_open(vm, id, serial); i++) {
        int size = os_socket_receive(socket->handle, NULL, network->block, sizeof network->block);
        if (size == OS_SOCKET_CLOSED) {
            lose_peer(vm, id);
        }
        if (size < 0) {
            return;
        }
        for (int at = 0; at < size && is_open(vm, id, serial);) {
            int piece = piece_size(vm, socket, size - at);
            announce_data(vm, id, socket->peer, network->block + at, piece);
            at += piece;
        }
    }
}

static void hold_back(Vm *vm, int id, OsAddress from, int size, int frames)
{
    Network *network = vm->world->network;
    char *bytes = memcpy(heap_resize(vm, NULL, 0, (size_t)size + 1), network->block, (size_t)size);
    network->late[network->late_count++] =
        (LateDatagram){id, socket_at(vm, id)->serial, vm->world->frame + frames, from, bytes, size};
}

static void read_datagrams(Vm *vm, int id)
{
    Network *network = vm->world->network;
    Socket *socket = socket_at(vm, id);
    uint64_t serial = socket->serial;
    for (int i = 0; i < MOST_DATAGRAMS && is_open(vm, id, serial); i++) {
        OsAddress from = {0};
        int size = os_socket_receive(socket->handle, &from, network->block, sizeof network->block);
        if (size < 0) {
            return;
        }
        // Each datagram takes three numbers, so that a seed always loses the same ones.
        bool is_lost = pick(socket, 100) < vm->options.network.loss;
        bool is_late = pick(socket, 100) < vm->options.network.reorder;
        int delay = 1 + pick(socket, LONGEST_DELAY);
        if (!is_lost && is_late && network->late_count < MAX_LATE_DATAGRAMS) {
            hold_back(vm, id, from, size, delay);
        } else if (!is_lost) {
            announce_data(vm, id, from, network->block, size);
        }
    }
}

static void release_late_datagrams(Vm *vm)
{
    Network *network = vm->world->network;
    for (int i = network->late_count - 1; i >= 0; i--) {
        LateDatagram late = network->late[i];
        if (late.frame > vm->world->frame) {
            continue;
        }
        // The event may not return, so nothing is left to free while it runs.
        network->late[i] = network->late[--network->late_count];
        memcpy(network->block, late.bytes, (size_t)late.size);
        free(late.bytes);
        if (is_open(vm, late.socket, late.serial)) {
            announce_data(vm, late.socket, late.from, network->block, late.size);
        }
    }
}

// Games that talk to each other must agree on how long a second is. A slow frame is not made up.
static void wait_for_frame(Vm *vm)
{
    Network *network = vm->world->network;
    fflush(vm->options.output);
    double now = os_clock();
    if (network->next_frame > now) {
        os_sleep(real_to_int(ceil((network->next_frame - now) * 1000)));
    }
    network->next_frame = fmax(network->next_frame, now) + 1 / vm->world->speed;
}

void network_advance(Vm *vm)
{
    const Network *network = vm->world->network;
    if (!network || network->open_count == 0) {
        return;
    }
    wait_for_frame(vm);
    for (int id = 0; id < network->id_count; id++) {
        SocketState state = network->sockets[id].state;
        if (state == SOCKET_LISTENING) {
            accept_clients(vm, id);
        } else if (state == SOCKET_CONNECTING || state == SOCKET_REFUSED) {
            finish_connecting(vm, id);
        } else if (state == SOCKET_CONNECTED) {
            read_stream(vm, id);
        } else if (state == SOCKET_DATAGRAMS) {
            read_datagrams(vm, id);
        }
    }
    release_late_datagrams(vm);
}
