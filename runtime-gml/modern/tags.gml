// ceil - floor is 0 or 1, which no epsilon confuses, and is NaN for what is not finite.
function _py_type_id(value) {
    if (is_struct(value)) {
        return value._py_type;
    }
    if (is_real(value)) {
        return ((ceil(value) - floor(value)) == 0) ? 2 : 3;
    }
    if (is_string(value)) {
        return 4;
    }
    if (is_array(value)) {
        var last = array_length(value) - 1;
        return ((last >= 0) && is_ptr(value[last])) ? 6 : 5;
    }
    if (is_undefined(value)) {
        return 0;
    }
    if (is_bool(value)) {
        return 1;
    }
    // The engine's int32, int64 and handles count as ints.
    return is_ptr(value) ? 13 : 2;
}

function _py_is_int(value) {
    if (is_real(value)) {
        return (ceil(value) - floor(value)) == 0;
    }
    return _py_type_id(value) == 2;
}

function _py_box_float(number) {
    // Only a whole float needs a box: any other shows what it is.
    if ((ceil(number) - floor(number)) != 0) {
        return number;
    }
    return { _py_type: 3, _py_value: number };
}

function _py_unbox_number(value) {
    return is_struct(value) ? value._py_value : real(value);
}
