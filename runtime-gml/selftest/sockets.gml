#define pygml_open_sockets
// The game talks only to itself, at 127.0.0.1. What it receives goes to the probe, if there is one.
global.pygml_server = -1;
global.pygml_host = -1;
global.pygml_network_events = 0;
global.pygml_has_reply = false;
global.pygml_no_sockets = "HTML5 has no raw sockets";
var port = 47610, has_sent = false, resolves = false;
if (os_browser == browser_not_a_browser) {
    global.pygml_no_sockets = "no port from 47611 to 47630 could be opened";
    while ((global.pygml_host < 0) && (port < 47630)) {
        port += 1;
        pygml_listen(port);
    }
}
if (global.pygml_host >= 0) {
    global.pygml_no_sockets = "";
    global.pygml_stream = real(network_create_socket(network_socket_tcp));
    global.pygml_guest = real(network_create_socket(network_socket_udp));
    resolves = network_resolve("127.0.0.1") == "127.0.0.1";
    var bytes = buffer_create(2, buffer_fixed, 1);
    if (network_connect_raw(global.pygml_stream, "127.0.0.1", port) >= 0) {
        has_sent = network_send_raw(global.pygml_stream, bytes, 2) == 2;
    }
    network_send_udp_raw(global.pygml_guest, "127.0.0.1", port, bytes, 2);
    buffer_delete(bytes);
}
pygml_expect_unless(global.pygml_no_sockets, "sockets: an id that went through real connects and sends", has_sent);
pygml_expect_unless(global.pygml_no_sockets, "sockets: network_resolve keeps an address as it is", resolves);
return 0;

#define pygml_listen
// Opens both kinds of socket on the port, or neither.
global.pygml_server = real(network_create_server_raw(network_socket_tcp, argument0, 1));
if (global.pygml_server >= 0) {
    global.pygml_host = real(network_create_socket_ext(network_socket_udp, argument0));
    if (global.pygml_host < 0) {
        network_destroy(global.pygml_server);
    }
}
return 0;

#define pygml_awaits_reply
return (global.pygml_host >= 0) && !global.pygml_has_reply;

#define pygml_on_network
if (!variable_global_exists("pygml_network_events")) {
    return 0;
}
global.pygml_network_events += 1;
if (!pygml_awaits_reply()) {
    return 0;
}
if ((async_load[? "type"] == network_type_data) && (async_load[? "ip"] == "127.0.0.1")) {
    if (real(async_load[? "id"]) == global.pygml_host) {
        network_send_udp_raw(global.pygml_host, "127.0.0.1", async_load[? "port"], async_load[? "buffer"], 1);
    } else if (real(async_load[? "id"]) == global.pygml_guest) {
        global.pygml_has_reply = true;
    }
}
return 0;

#define pygml_close_sockets
// The argument says whether the probe is running this.
var obstacle = global.pygml_no_sockets, heard = global.pygml_network_events;
if (obstacle == "") {
    network_destroy(global.pygml_guest);
    network_destroy(global.pygml_stream);
    network_destroy(global.pygml_host);
    network_destroy(global.pygml_server);
    global.pygml_host = -1;
    if (!argument0) {
        obstacle = "needs pygml_probe";
    } else if (heard == 0) {
        obstacle = "nothing reached the Async Networking event of pygml_probe";
    } else {
        event_perform_object(object_index, ev_other, 68);
    }
}
pygml_expect_unless(obstacle, "sockets: one from network_create_socket receives a UDP reply", global.pygml_has_reply);
pygml_expect_unless(obstacle, "events: event_perform_object runs an Async event", global.pygml_network_events > heard);
return 0;
