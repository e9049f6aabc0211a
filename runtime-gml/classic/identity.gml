#define _py_start_serials
global._py_serials = 0;
return 0;

#define _py_serial
// 1.4 cannot compare arrays, so a record gets a number when its identity first matters.
var record = argument0;
if (record[2] == 0) {
    global._py_serials += 1;
    record[@ 2] = global._py_serials;
}
return record[2];

#define _py_same
var left = argument0;
var right = argument1;
if (is_array(left)) {
    if (!is_array(right)) {
        return false;
    }
    if (left[0] != right[0]) {
        return false;
    }
    if (left[0] == 3) {
        return sign(left[1] - right[1]) == 0;
    }
    if (left[0] == 6) {
        if ((left[1] + right[1]) == 0) {
            return true;
        }
    }
    return _py_serial(left) == _py_serial(right);
}
if (is_string(left)) {
    if (is_string(right)) {
        return left == right;
    }
    return false;
}
if (is_real(left) && is_real(right)) {
    if ((left - right) == 0) {
        return sign(left - right) == 0;
    }
    if ((left - left) == 0) {
        return false;
    }
    // Infinity and NaN.
    return string(left) == string(right);
}
return (is_undefined(left) && is_undefined(right)) || (is_ptr(left) && is_ptr(right));
