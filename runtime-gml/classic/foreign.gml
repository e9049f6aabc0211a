#define _py_foreign
// Wraps an instance id or a pointer. Two wrappers of one instance share a serial.
var record = 0;
record[4] = pointer_null;
record[2] = 0;
if (argument0 == 10) {
    record[2] = -argument1;
}
record[1] = argument1;
record[0] = argument0;
return record;

#define _py_gml_kind
// The kinds are listed in python/core/boundary.py.
var value = argument0;
if (is_real(value) || is_string(value) || is_undefined(value)) {
    return 0;
}
if (is_array(value)) {
    if (_py_is_value(value)) {
        return 1;
    }
    return 3;
}
if (is_ptr(value)) {
    return 13;
}
return 2;

#define _py_array_items
// A new list of a plain array's items; of its rows, if it has more than one.
var source = argument0;
var height = array_height_2d(source);
var rows = ds_list_create();
for (var row = 0; row < height; row += 1) {
    var items = rows;
    var length = array_length_1d(source);
    if (height > 1) {
        length = array_length_2d(source, row);
        items = ds_list_create();
        ds_list_add(rows, _py_list(items));
    }
    for (var column = 0; column < length; column += 1) {
        ds_list_add(items, source[row, column]);
    }
}
return _py_list(rows);

#define _py_plain_array
// The items of a list of 1 to 32000.
var list = argument0;
var result = 0;
for (var index = ds_list_size(list[1]) - 1; index >= 0; index -= 1) {
    result[index] = ds_list_find_value(list[1], index);
}
return result;
