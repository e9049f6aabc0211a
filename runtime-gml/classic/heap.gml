#define _py_start_heap
// The heap outlives game_restart, so that the old game's values are still freed.
if (!variable_global_exists("_py_heap")) {
    global._py_heap = ds_list_create();
    global._py_gray = ds_list_create();
    global._py_kept = ds_map_create();
    global._py_epoch = 1;
    global._py_root_marker = -1;
}
global._py_heap_limit = 64;
// The freed arrays that are still in the heap, each leading to the next; or 0.
global._py_spare = 0;
global._py_spare_keyed = 0;
return 0;

#define _py_start_suspended
// How many Python functions are waiting for GML to return.
global._py_suspended = 0;
return 0;

#define _py_list
var list = global._py_spare;
if (is_array(list)) {
    global._py_spare = list[1];
    list[@ 1] = argument0;
    list[@ 0] = 5;
    return list;
}
list[4] = pointer_null;
list[3] = 0;
list[2] = 0;
list[1] = argument0;
list[0] = 5;
ds_list_add(global._py_heap, list);
return list;

#define _py_stored_list
// The same for a list that only the collector will free. The spares are left for the others.
var list = 0;
list[4] = pointer_null;
list[3] = 0;
list[2] = 0;
list[1] = argument0;
list[0] = 5;
ds_list_add(global._py_heap, list);
return list;

#define _py_list_free
// For a list that nothing refers to. Its array stays in the heap, as a spare.
var list = argument0;
ds_list_destroy(list[1]);
list[@ 0] = 15;
list[@ 1] = global._py_spare;
global._py_spare = list;
return 0;

#define _py_keyed
// A dict or a set, with the fields of Keyed in python/core/keyed.py. It has its table's ds index.
var keyed = global._py_spare_keyed;
if (is_array(keyed)) {
    global._py_spare_keyed = keyed[4];
    keyed[@ 4] = pointer_null;
} else {
    var map = ds_map_create();
    var table = _py_list(map);
    table[@ 0] = 7;
    keyed = _py_list(map);
    keyed[@ 6] = _py_list(ds_list_create());
    keyed[@ 5] = table;
}
keyed[@ 11] = undefined;
keyed[@ 10] = 0;
keyed[@ 9] = false;
keyed[@ 8] = undefined;
keyed[@ 7] = 0;
keyed[@ 0] = argument0;
return keyed;

#define _py_keyed_free
// For a dict or a set that nothing refers to. It stays in the heap with its parts, as a spare.
var keyed = argument0;
var entries = keyed[6];
ds_list_clear(entries[1]);
ds_map_clear(keyed[1]);
keyed[@ 0] = 15;
keyed[@ 4] = global._py_spare_keyed;
global._py_spare_keyed = keyed;
return 0;

#define _py_table
var table = _py_list(ds_map_create());
table[@ 0] = 7;
return table;

#define _py_grid_store
var store = 0;
store[4] = pointer_null;
store[3] = 0;
store[2] = 0;
store[1] = ds_grid_create(argument0, argument1);
store[0] = 8;
ds_list_add(global._py_heap, store);
return store;

#define _py_cell
var cell = 0;
cell[5] = argument0;
cell[4] = pointer_null;
cell[3] = 0;
cell[2] = 0;
cell[0] = 9;
ds_list_add(global._py_heap, cell);
return cell;

#define _py_frame
var frame = 0;
frame[max(argument0 - 1, 4)] = 0;
frame[4] = pointer_null;
frame[3] = 0;
frame[2] = 0;
frame[1] = 0;
frame[0] = 14;
ds_list_add(global._py_heap, frame);
return frame;

#define _py_blank_tracked_record
var record = _py_list(0);
record[@ argument1 + 4] = pointer_null;
record[@ 0] = argument0;
return record;

#define _py_tracked_record
var record = _py_blank_tracked_record(argument0, argument1);
for (var slot = argument1 + 3; slot > 4; slot -= 1) {
    record[@ slot] = pointer_null;
}
return record;

#define py_collect
///py_collect()
// Frees the Python values that nothing reaches. Does nothing while a Python function is active.
if (variable_global_exists("_py_heap")) {
    _py_collect();
}
return 0;

#define py_keep
///py_keep(value)
// Keeps a Python value alive until as many calls of py_release. Returns the value.
var value = argument0;
if (is_array(value)) {
    if (_py_is_value(value)) {
        var serial = _py_serial(value);
        var entry = ds_map_find_value(global._py_kept, serial);
        if (is_undefined(entry)) {
            entry = _py_record(9, 1);
            entry[@ 1] = 0;
            entry[@ 5] = value;
            ds_map_add(global._py_kept, serial, entry);
        }
        entry[@ 1] = entry[1] + 1;
    }
}
return value;

#define py_release
///py_release(value)
var value = argument0;
if (is_array(value)) {
    if (_py_is_value(value)) {
        var entry = ds_map_find_value(global._py_kept, value[2]);
        if (is_array(entry)) {
            entry[@ 1] = entry[1] - 1;
            if (entry[1] == 0) {
                ds_map_delete(global._py_kept, value[2]);
            }
        }
    }
}
return 0;
