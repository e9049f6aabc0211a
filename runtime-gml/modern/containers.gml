// A tuple is an array whose items are followed by pointer_null, which no list holds.
function _py_list_to_tuple(list) {
    var size = array_length(list);
    var tuple = array_create(size + 1, pointer_null);
    array_copy(tuple, 0, list, 0, size);
    return tuple;
}

function _py_tuple_to_list(tuple) {
    var size = array_length(tuple) - 1;
    var list = array_create(size);
    array_copy(list, 0, tuple, 0, size);
    return list;
}

function _py_blank_tuple(size) {
    return array_create(size + 1, pointer_null);
}

function _py_frame(size) {
    return array_create(size, 0);
}

function _py_table_copy(table) {
    var copy = {};
    var keys = variable_struct_get_names(table);
    var index = 0;
    repeat (array_length(keys)) {
        var key = keys[index];
        index += 1;
        copy[$ key] = table[$ key];
    }
    return copy;
}
