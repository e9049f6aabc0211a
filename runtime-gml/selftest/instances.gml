#define pygml_before_rooms
// HTML5 stops at instance_count while there is no room.
if (os_browser == browser_not_a_browser) {
    global.pygml_first_count = instance_count;
}
return 0;

#define pygml_check_rooms
var obstacle = "it could not be read", is_zero = false;
if (variable_global_exists("pygml_first_count")) {
    obstacle = "";
    is_zero = global.pygml_first_count == 0;
}
pygml_expect_unless(obstacle, "rooms: instance_count is 0 before the first", is_zero);
return 0;

#define pygml_check_instance
// Any instance will do. It is left as it was, but for one more variable.
var subject = argument0, obstacle = "needs an instance in the room";
var is_known = false, is_same = false, sleeps = false, wakes = false, is_written = false;
if (subject != noone) {
    obstacle = "";
    is_known = (real(subject) >= 100000) && pygml_passes_for_instance(subject);
    var array = 0;
    array[0] = 1;
    variable_instance_set(subject, "pygml_mark", array);
    var same = variable_instance_get(subject, "pygml_mark");
    same[@ 0] = 2;
    is_same = array[0] == 2;
    instance_deactivate_object(subject);
    sleeps = !instance_exists(subject);
    subject.pygml_mark = 3;
    instance_activate_object(subject);
    with (subject) {
        wakes = instance_exists(id);
    }
    is_written = subject.pygml_mark == 3;
}
pygml_expect_unless(obstacle, "instances: an id can be told from other numbers and handles", is_known);
pygml_expect_unless(obstacle, "identity: an array in an instance variable", is_same);
pygml_expect_unless(obstacle, "activation: an instance is deactivated at once", sleeps);
pygml_expect_unless(obstacle, "activation: an instance is activated at once", wakes);
pygml_expect_unless(obstacle, "activation: a deactivated instance can be written to", is_written);
return 0;

#define pygml_on_step
// Waits two seconds or so for the sockets.
if (!variable_global_exists("pygml_prober")) {
    global.pygml_prober = id;
    global.pygml_steps = 0;
    var subject = pygml_create(object_index);
    pygml_begin(subject);
    instance_destroy(subject);
}
if (global.pygml_prober == id) {
    global.pygml_steps += 1;
    if (!pygml_awaits_reply() || (global.pygml_steps > 120)) {
        pygml_end(true);
    }
}
return 0;

#define pygml_on_collision
global.pygml_other = other.id;
return 0;

#define pygml_check_probe
// The argument says whether the probe is running this. It destroys itself.
var obstacle = "needs pygml_probe", no_collision = obstacle;
var keeps_other = false, stays_dead = false, keeps_variables = false, is_found = false;
if (argument0) {
    obstacle = "";
    no_collision = "needs the Collision event of pygml_probe";
    global.pygml_other = undefined;
    var spare = pygml_create(object_index);
    with (spare) {
        event_perform_object(object_index, ev_collision, object_index);
        instance_destroy();
    }
    if (!is_undefined(global.pygml_other)) {
        no_collision = "";
        keeps_other = global.pygml_other == id;
    }
    instance_activate_object(spare);
    stays_dead = !instance_exists(spare);

    var probe = id;
    probe.pygml_mark = 4;
    instance_destroy();
    keeps_variables = (probe.pygml_mark == 4) && variable_instance_exists(self, "pygml_mark");
    is_found = variable_instance_exists(probe, "pygml_mark");
}
pygml_expect_unless(no_collision, "events: event_perform_object keeps other for a collision", keeps_other);
pygml_expect_unless(obstacle, "activation: a destroyed instance stays so", stays_dead);
pygml_expect_unless(obstacle, "manual: a destroyed instance keeps its variables until its event ends", keeps_variables);
pygml_expect_unless(obstacle, "destruction: variable_instance_exists finds them by its id", is_found);
return 0;
