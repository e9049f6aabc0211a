#define _py_collect
// Mark and sweep. What is waiting to be visited stands in a list, so deep data needs no deep calls.
if (global._py_suspended > 0) {
    ds_list_clear(global._py_gray);
    return 0;
}
global._py_heap_limit = 64;
_py_mark_roots();
_py_mark_map(global._py_kept);
if (global._py_root_marker != -1) {
    script_execute(global._py_root_marker);
}
var waiting = ds_list_size(global._py_gray);
while (waiting > 0) {
    var value = ds_list_find_value(global._py_gray, waiting - 1);
    ds_list_delete(global._py_gray, waiting - 1);
    global._py_heap_limit += _py_visit(value) / 4;
    waiting = ds_list_size(global._py_gray);
}
_py_sweep();
global._py_epoch += 1;
return 0;

#define _py_collect_if_due
// For every frame: the work of collecting stays in proportion to what was allocated.
if (ds_list_size(global._py_heap) > global._py_heap_limit) {
    _py_collect();
}
return 0;

#define _py_mark
if (is_array(argument0)) {
    ds_list_add(global._py_gray, argument0);
}
return 0;

#define _py_mark_map
var key = ds_map_find_first(argument0);
repeat (ds_map_size(argument0)) {
    _py_mark(ds_map_find_value(argument0, key));
    key = ds_map_find_next(argument0, key);
}
return 0;

#define _py_visit
// Returns about how many items it looked at.
var value = argument0;
if (!_py_is_value(value)) {
    return 0;
}
// Only what is in the heap starts with a mark, and HTML5 does not fill the gaps of an array.
if (!is_undefined(value[3])) {
    if (value[3] == global._py_epoch) {
        return 0;
    }
}
value[@ 3] = global._py_epoch;
var data = value[1];
var gray = global._py_gray;
var item = 0;
var column = 0;
var row = 0;
if (value[0] == 5) {
    repeat (ds_list_size(data)) {
        item = ds_list_find_value(data, column);
        if (is_array(item)) {
            ds_list_add(gray, item);
        }
        column += 1;
    }
    return column;
} else if (value[0] == 7) {
    _py_mark_map(data);
    return ds_map_size(data);
} else if (value[0] == 8) {
    repeat (ds_grid_height(data)) {
        for (column = ds_grid_width(data) - 1; column >= 0; column -= 1) {
            item = ds_grid_get(data, column, row);
            if (is_array(item)) {
                ds_list_add(gray, item);
            }
        }
        row += 1;
    }
    return row * ds_grid_width(data);
}
column = 4;
repeat (array_length_1d(value) - 4) {
    item = value[column];
    if (is_array(item)) {
        ds_list_add(gray, item);
    }
    column += 1;
}
// A long tuple has more rows. The manual has array_length_2d give 1 where there is only one.
for (row = array_height_2d(value) - 1; row > 0; row -= 1) {
    for (var slot = array_length_2d(value, row) - 1; slot >= 0; slot -= 1) {
        _py_mark(value[row, slot]);
    }
}
return column;

#define _py_sweep
var heap = global._py_heap;
var size = ds_list_size(heap);
var survivors = 0;
for (var index = 0; index < size; index += 1) {
    var value = ds_list_find_value(heap, index);
    if (value[3] == global._py_epoch) {
        ds_list_replace(heap, survivors, value);
        survivors += 1;
    } else {
        _py_free(value);
    }
}
while (size > survivors) {
    size -= 1;
    ds_list_delete(heap, size);
}
global._py_heap_limit += survivors * 1.5;
global._py_spare = 0;
global._py_spare_keyed = 0;
return 0;

#define _py_free
// GameMaker frees the array itself once its cycles are cut. Until then it says that it was freed,
// and its ds index, which will be given out again, is gone.
var value = argument0;
if (value[0] == 5) {
    ds_list_destroy(value[1]);
} else if (value[0] == 7) {
    ds_map_destroy(value[1]);
} else if (value[0] == 8) {
    ds_grid_destroy(value[1]);
} else {
    for (var slot = array_length_1d(value) - 1; slot >= 4; slot -= 1) {
        value[@ slot] = pointer_null;
    }
}
value[@ 0] = 15;
value[@ 1] = -1;
return 0;
