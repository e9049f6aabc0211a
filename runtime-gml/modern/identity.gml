function _py_start_serials() {
    global._py_serials = 0;
}

function _py_serial(record) {
    var serial = record[$ "_py_id"];
    if (is_undefined(serial)) {
        global._py_serials += 1;
        serial = global._py_serials;
        record._py_id = serial;
    }
    return serial;
}

function _py_same(left, right) {
    var kind = _py_type_id(left);
    if (kind != _py_type_id(right)) {
        return false;
    }
    if (kind == 3) {
        left = _py_unbox_number(left);
        right = _py_unbox_number(right);
        if (is_nan(left) || is_infinity(left)) {
            return string(left) == string(right);
        }
        return sign(left - right) == 0;
    }
    if ((kind == 6) && (array_length(left) == 1)) {
        return array_length(right) == 1;
    }
    // Wrappers of the engine's values.
    if ((kind >= 10) && (kind <= 13) && is_struct(left) && is_struct(right)) {
        return left._py_data == right._py_data;
    }
    return left == right;
}
