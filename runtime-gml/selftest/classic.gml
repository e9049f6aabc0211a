#define pygml_check_target
gml_pragma("global", "pygml_before_rooms()");
var rows = 0;
pygml_expect("manual: a script is a real", is_real(pygml_note));
pygml_expect("manual: a script takes 16 arguments", pygml_last(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16) == 16);
rows[31999] = 1;
pygml_expect("manual: an array has 32000 columns", array_length_1d(rows) == 32000);
pygml_expect("edges: a plain array is one row high", array_height_2d(rows) == 1);
rows[1, 2] = 2;
pygml_expect("manual: an array's rows are ragged", (array_height_2d(rows) == 2) && (array_length_2d(rows, 1) == 3));
pygml_expect("edges: array_length_1d measures the first row", array_length_1d(rows) == 32000);

var first = pygml_new_array(), second = pygml_new_array();
first[@ 0] = 2;
pygml_expect("identity: each call makes its own array", second[0] == 1);
global.pygml_array = second;
second[@ 0] = 3;
first = variable_global_get("pygml_array");
pygml_expect("identity: an array in a global", first[0] == 3);
pygml_check_lists();
pygml_check_maps();
return 0;

#define pygml_check_lists
var array = pygml_new_array(), list = ds_list_create(), copy = ds_list_create(), large = power(2, 30);
ds_list_add(list, array, undefined);
ds_list_copy(copy, list);
var same = ds_list_find_value(copy, 0);
same[@ 0] = 2;
pygml_expect("identity: an array in a ds_list, and in its copy", array[0] == 2);
pygml_expect("identity: a ds_list holds undefined", (ds_list_size(copy) == 2) && is_undefined(ds_list_find_value(copy, 1)));
pygml_expect("edges: a ds_list reads undefined before its start", is_undefined(ds_list_find_value(list, -1)));
pygml_expect("manual: a ds_list reads undefined past its end", is_undefined(ds_list_find_value(list, 2)));
ds_list_clear(list);
ds_list_add(list, large - 1, 1 - large, large - 2);
ds_list_sort(list, true);
pygml_expect("manual: ds_list_sort orders whole numbers", ds_list_find_value(list, 1) == (large - 2));
ds_list_destroy(list);
ds_list_destroy(copy);
return 0;

#define pygml_check_maps
var array = pygml_new_array(), map = ds_map_create(), copy = ds_map_create();
var key = ds_map_find_first(map);
ds_map_delete(map, "absent");
pygml_expect("edges: an empty ds_map can be walked and deleted from", ds_map_size(map) == 0);
ds_map_replace(map, "key", array);
ds_map_replace(map, "Key", undefined);
ds_map_replace(map, "", 1);
ds_map_replace(map, "1", 2);
ds_map_replace(map, "1.0", 3);
ds_map_replace(map, 1, 4);
ds_map_replace(map, 1.5, 5);
ds_map_replace(map, 500000000000000.25, 6);
ds_map_replace(map, 500000000000001.25, 7);
ds_map_copy(copy, map);
var same = ds_map_find_value(copy, "key");
same[@ 0] = 2;
pygml_expect("identity: an array in a ds_map, and in its copy", array[0] == 2);
pygml_expect("keys: each string and each number is its own", ds_map_size(copy) == 9);
pygml_expect("keys: a number that is worked out finds its value", ds_map_find_value(copy, ds_map_size(copy) / 6) == 5);
pygml_expect("keys: one may hold undefined", ds_map_exists(copy, "Key"));
pygml_expect("manual: a missing key reads undefined", is_undefined(ds_map_find_value(map, "absent")));
ds_map_destroy(map);
ds_map_destroy(copy);
return 0;

#define pygml_new_array
var array = 0;
array[0] = 1;
return array;

#define pygml_last
return argument[argument_count - 1];

#define pygml_between_samples
py_collect();
return 0;

#define pygml_create
return instance_create(0, 0, argument0);

#define pygml_passes_for_instance
return is_real(argument0);
