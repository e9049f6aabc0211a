#define _py_tuple
var tuple = 0;
var index = argument_count;
repeat (index) {
    index -= 1;
    tuple[index + 5] = argument[index];
}
tuple[4] = pointer_null;
tuple[2] = 0;
tuple[1] = argument_count;
tuple[0] = 6;
return tuple;

#define _py_pair
var tuple = 0;
tuple[6] = argument1;
tuple[5] = argument0;
tuple[4] = pointer_null;
tuple[2] = 0;
tuple[1] = 2;
tuple[0] = 6;
return tuple;

#define _py_triple
var tuple = 0;
tuple[7] = argument2;
tuple[6] = argument1;
tuple[5] = argument0;
tuple[4] = pointer_null;
tuple[2] = 0;
tuple[1] = 3;
tuple[0] = 6;
return tuple;

#define _py_quadruple
var tuple = 0;
tuple[8] = argument3;
tuple[7] = argument2;
tuple[6] = argument1;
tuple[5] = argument0;
tuple[4] = pointer_null;
tuple[2] = 0;
tuple[1] = 4;
tuple[0] = 6;
return tuple;

#define _py_blank_tuple
// An index must stay below 32000, so a long tuple goes on in further rows.
var tuple = 0;
tuple[min(argument0 + 4, 31999)] = 0;
tuple[4] = pointer_null;
tuple[2] = 0;
tuple[1] = argument0;
tuple[0] = 6;
return tuple;

#define _py_list_to_tuple
var list = argument0;
var items = list[1];
var size = ds_list_size(items);
var tuple = _py_blank_tuple(size);
var index = 0;
if (size < 31995) {
    repeat (size) {
        tuple[@ index + 5] = ds_list_find_value(items, index);
        index += 1;
    }
    return tuple;
}
var row = 0;
var column = 5;
for (index = 0; index < size; index += 1) {
    tuple[@ row, column] = ds_list_find_value(items, index);
    column += 1;
    if (column == 32000) {
        row += 1;
        column = 0;
    }
}
return tuple;

#define _py_tuple_to_list
var tuple = argument0;
var items = ds_list_create();
var column = 5;
if (tuple[1] < 31995) {
    repeat (tuple[1]) {
        ds_list_add(items, tuple[column]);
        column += 1;
    }
    return _py_list(items);
}
var row = 0;
repeat (tuple[1]) {
    ds_list_add(items, tuple[row, column]);
    column += 1;
    if (column == 32000) {
        row += 1;
        column = 0;
    }
}
return _py_list(items);
