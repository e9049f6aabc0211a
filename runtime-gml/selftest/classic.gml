#define pygml_selftest
///pygml_selftest()
// Import this file as scripts, call pygml_selftest() from a room's creation code, and read the
// compile form. It ends in one verdict; if GameMaker stops before that, the test has failed.
global.pygml_checks = 0;
global.pygml_failures = 0;
pygml_check_shared();
pygml_check_classic();
for (var index = 0; index < pygml_sample_count(); index += 1) {
    pygml_expect(pygml_sample_name(index), pygml_sample_passes(index));
    py_collect();
}
var counts = string(global.pygml_checks - global.pygml_failures) + " of " + string(global.pygml_checks);
if (global.pygml_failures == 0) {
    show_debug_message("pygml selftest: PASSED, " + counts + " checks hold");
} else {
    show_debug_message("pygml selftest: FAILED, " + counts + " checks hold");
}
return global.pygml_failures == 0;

#define pygml_expect
global.pygml_checks += 1;
if (!argument1) {
    global.pygml_failures += 1;
    show_debug_message("pygml selftest: does not hold: " + argument0);
}
return 0;

#define pygml_check_classic
var rows = 0;
pygml_expect("a script is a real", is_real(pygml_note));
rows[31999] = 1;
rows[1, 2] = 2;
pygml_expect("an array has 32000 columns", array_length_1d(rows) == 32000);
pygml_expect("an array's rows are ragged", (array_height_2d(rows) == 2) && (array_length_2d(rows, 1) == 3));
var first = pygml_new_array(), second = pygml_new_array();
first[@ 0] = 2;
pygml_expect("each call makes its own array", second[0] == 1);
global.pygml_array = second;
second[@ 0] = 3;
first = global.pygml_array;
pygml_expect("an array in a global keeps its identity", first[0] == 3);
var list = ds_list_create();
ds_list_add(list, 1);
pygml_expect("a ds_list reads undefined before its start", is_undefined(ds_list_find_value(list, -1)));
pygml_expect("a ds_list reads undefined past its end", is_undefined(ds_list_find_value(list, 1)));
ds_list_destroy(list);
pygml_expect("a script takes 16 arguments", pygml_last(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16) == 16);
return 0;

#define pygml_new_array
var array = 0;
array[0] = 1;
return array;

#define pygml_last
return argument[argument_count - 1];

#define pygml_write_through
var outer = argument0;
var inner = outer[0];
inner[@ 3] = 4;
return 0;

#define pygml_note
global.pygml_order += argument0;
return argument0;

#define pygml_descend
if (argument0 == 0) {
    return 0;
}
return pygml_descend(argument0 - 1) + 1;
