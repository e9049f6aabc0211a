function _py_copy_array(source) {
    var size = array_length(source);
    var copy = array_create(size);
    array_copy(copy, 0, source, 0, size);
    return copy;
}

function _py_list_to_tuple(list) {
    var items = _py_copy_array(list);
    return { _py_type: 6, _py_items: items };
}

function _py_tuple_to_list(tuple) {
    return _py_copy_array(tuple._py_items);
}

function _py_blank_tuple(size) {
    var items = array_create(size);
    return { _py_type: 6, _py_items: items };
}

function _py_frame(size) {
    return array_create(size, 0);
}

function _py_table_clear(table) {
    var keys = variable_struct_get_names(table);
    for (var index = array_length(keys) - 1; index >= 0; index -= 1) {
        variable_struct_remove(table, keys[index]);
    }
}

function _py_table_copy(table) {
    var copy = {};
    var keys = variable_struct_get_names(table);
    for (var index = array_length(keys) - 1; index >= 0; index -= 1) {
        var key = keys[index];
        copy[$ key] = table[$ key];
    }
    return copy;
}
