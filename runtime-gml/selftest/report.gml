#define pygml_selftest
///pygml_selftest()
// Call this in a room, from an instance's event if there is one. It prints one verdict, and returns
// whether the test passed. If GameMaker stops before the verdict, the test has failed.
//
// Some checks need an object, and are reported as skipped without it. To make them all, put one
// instance of a new object `pygml_probe` in the first room. It runs the test by itself, given:
//
//     Step:                        pygml_on_step();
//     Collision with pygml_probe:  pygml_on_collision();
//     Async Networking:            pygml_on_network();
//
// A check's name begins with the assumption that it tests, as pygml's docs/targets.md lists them.
var probe = asset_get_index("pygml_probe");
if (object_exists(probe)) {
    if (instance_exists(probe)) {
        return false;
    }
}
return pygml_run_at_once(instance_find(all, 0));

#define pygml_run_at_once
// The argument is any instance, or noone.
pygml_begin(argument0);
return pygml_end(false);

#define pygml_begin
global.pygml_checks = 0;
global.pygml_failures = 0;
global.pygml_skips = 0;
pygml_check_numbers();
pygml_check_text();
pygml_check_containers();
pygml_check_calls();
pygml_check_storage();
pygml_check_target();
for (var index = 0; index < pygml_sample_count(); index += 1) {
    pygml_expect(pygml_sample_name(index), pygml_sample_passes(index));
    pygml_between_samples();
}
pygml_check_rooms();
pygml_check_instance(argument0);
pygml_open_sockets();
return 0;

#define pygml_end
// The argument says whether the probe is running this.
pygml_close_sockets(argument0);
pygml_check_probe(argument0);
var verdict = "PASSED, ";
if (global.pygml_failures > 0) {
    verdict = "FAILED, ";
}
verdict += string(global.pygml_checks - global.pygml_failures) + " of " + string(global.pygml_checks);
show_debug_message("pygml selftest: " + verdict + " checks hold, " + string(global.pygml_skips) + " skipped");
return global.pygml_failures == 0;

#define pygml_expect
// A check's name, and whether it holds.
global.pygml_checks += 1;
if (!argument1) {
    global.pygml_failures += 1;
    show_debug_message("pygml selftest: does not hold: " + argument0);
}
return 0;

#define pygml_expect_unless
// Why the check could not be made, or ""; then as above.
if (argument0 == "") {
    return pygml_expect(argument1, argument2);
}
global.pygml_skips += 1;
show_debug_message("pygml selftest: skipped: " + argument1 + " (" + argument0 + ")");
return 0;
