// The network_* functions that add nothing to the bytes. The rest use a framing of GameMaker's own,
// which is not documented.
#include "runner/engine/network.h"

#include <stdlib.h>

enum { TYPE_TCP, TYPE_UDP };
enum { CONFIG_CONNECT_TIMEOUT, CONFIG_NON_BLOCKING, CONFIG_UNRELIABLE = 3, CONFIG_NO_TIME_WAIT };
enum { USUAL_TIME_LIMIT = 4000, FAILURE = -1 };

static Network *network_of(const Call *call)
{
    Vm *vm = call->vm;
    if (vm->options.html5) {
        vm_fail(vm, "%s: HTML5 has only WebSockets, which the runner lacks", call->function->name);
    }
    if (!vm->world->network) {
        Network *network = vm->world->network = ARENA_NEW(vm->arena, Network);
        const char *address = vm->options.network.address;
        if (!os_parse_host(address ? address : "localhost", &network->local)) {
            vm_fail(vm, "there is no network address to listen on");
        }
        network->connect_limit = USUAL_TIME_LIMIT;
    }
    return vm->world->network;
}

int socket_add(Vm *vm, SocketState state, OsSocket handle)
{
    Network *network = vm->world->network;
    int id = 0;
    while (id < MAX_SOCKETS && network->sockets[id].state != SOCKET_FREE) {
        id++;
    }
    if (id == MAX_SOCKETS) {
        os_socket_close(handle);
        return NO_SOCKET;
    }
    network->id_count += id == network->id_count;
    network->open_count++;
    network->serial++;
    network->sockets[id] = (Socket){
        .state = state,
        .has_handle = true,
        .handle = handle,
        .serial = network->serial,
        .server = NO_SOCKET,
        .write_limit = USUAL_TIME_LIMIT,
        .faults = vm->options.network.seed ^ network->serial << 40,
    };
    return id;
}

void socket_hang_up(Socket *socket, SocketState state)
{
    if (socket->has_handle) {
        os_socket_close(socket->handle);
    }
    socket->has_handle = false;
    socket->state = state;
}

void socket_remove(Network *network, int id)
{
    Socket *socket = &network->sockets[id];
    for (int i = 0; socket->is_server && i < network->id_count; i++) {
        if (network->sockets[i].state != SOCKET_FREE && network->sockets[i].server == id) {
            socket_remove(network, i);
        }
    }
    if (socket->server != NO_SOCKET) {
        network->sockets[socket->server].free_places++;
    }
    socket_hang_up(socket, SOCKET_FREE);
    network->open_count--;
}

void network_close_all(Vm *vm)
{
    Network *network = vm->world->network;
    for (int i = 0; network && i < network->id_count; i++) {
        socket_hang_up(&network->sockets[i], SOCKET_FREE);
    }
    for (int i = 0; network && i < network->late_count; i++) {
        free(network->late[i].bytes);
    }
}

Value host_text(Vm *vm, OsAddress address)
{
    const uint8_t *host = address.host;
    size_t start = text_begin(vm);
    text_add_format(vm, "%d.%d.%d.%d", host[0], host[1], host[2], host[3]);
    return value_string(text_end(vm, start));
}

// NULL if there is none.
static Socket *argument_socket(const Call *call)
{
    Network *network = network_of(call);
    int id = argument_int(call, 0);
    bool exists = id >= 0 && id < MAX_SOCKETS && network->sockets[id].state != SOCKET_FREE;
    return exists ? &network->sockets[id] : NULL;
}

static bool argument_port(const Call *call, int index, OsAddress *address)
{
    int port = argument_int(call, index);
    address->port = (uint16_t)port;
    return port >= 0 && port <= UINT16_MAX;
}

// A game that listens on loopback neither reaches another machine nor looks a name up.
static bool argument_host(const Call *call, int index, OsAddress *address)
{
    const char *name = argument_string(call, index)->bytes;
    if (!os_is_loopback(network_of(call)->local)) {
        return os_resolve_host(name, address);
    }
    if (!os_parse_host(name, address) || !os_is_loopback(*address)) {
        vm_fail(call->vm,
                "%s: `%s` is not an IPv4 loopback address; to reach other machines, give "
                "`--listen` an address of this one",
                call->function->name, name);
    }
    return true;
}

static int argument_milliseconds(const Call *call, int index)
{
    return argument_int(call, index) > 0 ? argument_int(call, index) : 0;
}

// The first bytes of a buffer, from the arguments (buffer, size).
static Str argument_payload(const Call *call, int index)
{
    const ByteBuffer *buffer = argument_structure(call, index, HANDLE_BUFFER)->buffer;
    int size = argument_int(call, index + 1);
    if (size < 0 || size > buffer->size) {
        vm_reject(call->vm, "what is sent for a size that the buffer does not have");
    }
    vm_charge_bytes(call->vm, (size_t)size);
    return (Str){(const char *)buffer->bytes, (size_t)size};
}

// The arguments are (type), (type, port) or, for a server, (type, port, most clients).
static Value builtin_network_create(const Call *call)
{
    Network *network = network_of(call);
    int type = argument_int(call, 0);
    if (type != TYPE_TCP && type != TYPE_UDP) {
        vm_fail(call->vm, "%s: the runner has only TCP and UDP sockets", call->function->name);
    }
    bool is_server = call->count > 2;
    int places = is_server ? argument_int(call, 2) : 0;
    bool is_bound = call->count > 1 || type == TYPE_UDP;
    OsAddress local = network->local;
    OsSocket handle = 0;
    if ((call->count > 1 && !argument_port(call, 1, &local)) ||
        !os_socket_open(type == TYPE_TCP ? OS_TCP : OS_UDP, is_bound ? &local : NULL, &handle)) {
        return value_real(FAILURE);
    }
    SocketState state = type == TYPE_UDP ? SOCKET_DATAGRAMS
                        : is_server      ? SOCKET_LISTENING
                                         : SOCKET_UNCONNECTED;
    if (state == SOCKET_LISTENING && !os_socket_listen(handle)) {
        os_socket_close(handle);
        return value_real(FAILURE);
    }
    int id = socket_add(call->vm, state, handle);
    if (id != NO_SOCKET) {
        network->sockets[id].is_server = is_server;
        network->sockets[id].free_places = places;
    }
    return value_real(id);
}

// The variant says not to wait.
static Value builtin_network_connect_raw(const Call *call)
{
    const Network *network = network_of(call);
    Socket *socket = argument_socket(call);
    OsAddress peer = {0};
    if (socket && socket->state == SOCKET_DATAGRAMS) {
        vm_reject(call->vm, "connecting a UDP socket");
    }
    if (!argument_host(call, 1, &peer) || !argument_port(call, 2, &peer) || !socket ||
        socket->state != SOCKET_UNCONNECTED) {
        return value_real(FAILURE);
    }
    // The system's socket cannot try twice, so a second attempt gets a new one.
    socket->has_handle = socket->has_handle || os_socket_open(OS_TCP, NULL, &socket->handle);
    socket->peer = peer;
    bool has_begun = socket->has_handle && os_socket_connect(socket->handle, peer);
    if (variant(call) || network->connects_later) {
        socket->state = has_begun ? SOCKET_CONNECTING : SOCKET_REFUSED;
        socket->deadline = os_clock() + network->connect_limit / 1000.0;
    } else if (has_begun &&
               os_socket_await(socket->handle, network->connect_limit) == OS_CONNECTED) {
        socket->state = SOCKET_CONNECTED;
    } else {
        socket_hang_up(socket, SOCKET_UNCONNECTED);
        return value_real(FAILURE);
    }
    return value_real(0);
}

static Value send_result(int count)
{
    return value_real(count < 0 ? FAILURE : count);
}

static Value builtin_network_send_raw(const Call *call)
{
    const Socket *socket = argument_socket(call);
    Str bytes = argument_payload(call, 1);
    if (!socket || socket->state != SOCKET_CONNECTED) {
        return value_real(FAILURE);
    }
    return send_result(os_socket_send(socket->handle, NULL, bytes, socket->write_limit));
}

static Value builtin_network_send_udp_raw(const Call *call)
{
    const Socket *socket = argument_socket(call);
    OsAddress peer = {0};
    if (!argument_host(call, 1, &peer) || !argument_port(call, 2, &peer) || !socket ||
        socket->state != SOCKET_DATAGRAMS) {
        return value_real(FAILURE);
    }
    Str bytes = argument_payload(call, 3);
    return send_result(os_socket_send(socket->handle, &peer, bytes, socket->write_limit));
}

static Value builtin_network_destroy(const Call *call)
{
    if (argument_socket(call)) {
        socket_remove(network_of(call), argument_int(call, 0));
    }
    return value_undefined();
}

static Value builtin_network_resolve(const Call *call)
{
    OsAddress address = {0};
    return argument_host(call, 0, &address) ? host_text(call->vm, address)
                                            : value_text(call->vm, "");
}

// No read ever waits, so only the limit on writing matters.
static Value builtin_network_set_timeout(const Call *call)
{
    Socket *socket = argument_socket(call);
    if (socket) {
        socket->write_limit = argument_milliseconds(call, 2);
    }
    return value_undefined();
}

static Value builtin_network_set_config(const Call *call)
{
    Network *network = network_of(call);
    int setting = argument_int(call, 0);
    if (setting == CONFIG_CONNECT_TIMEOUT) {
        network->connect_limit = argument_milliseconds(call, 1);
    } else if (setting == CONFIG_NON_BLOCKING) {
        network->connects_later = argument_truth(call, 1, false);
    } else if (setting != CONFIG_UNRELIABLE && setting != CONFIG_NO_TIME_WAIT) {
        vm_fail(call->vm, "the runner lacks setting %d of `network_set_config`", setting);
    }
    return value_undefined();
}

const Builtin network_builtins[] = {
    {"network_create_socket", builtin_network_create, 0},
    {"network_create_socket_ext", builtin_network_create, 0},
    {"network_create_server_raw", builtin_network_create, 0},
    BUILTIN(network_connect_raw),
    {"network_connect_raw_async", builtin_network_connect_raw, true},
    BUILTIN(network_send_raw),
    BUILTIN(network_send_udp_raw),
    BUILTIN(network_destroy),
    BUILTIN(network_resolve),
    BUILTIN(network_set_timeout),
    BUILTIN(network_set_config),
    {0},
};
