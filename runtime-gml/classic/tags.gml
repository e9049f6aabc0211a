#define _py_type_id
// ceil - floor is 0 or 1, which no epsilon confuses, and is NaN for what is not finite.
var value = argument0;
if (is_array(value)) {
    return value[0];
}
if (is_string(value)) {
    return 4;
}
if (is_undefined(value)) {
    return 0;
}
if (is_ptr(value)) {
    return 13;
}
if ((ceil(value) - floor(value)) == 0) {
    return 2;
}
return 3;

#define _py_is_int
if (is_real(argument0)) {
    return (ceil(argument0) - floor(argument0)) == 0;
}
return false;

#define _py_box_float
// Only a whole float needs a box: any other shows what it is.
if ((ceil(argument0) - floor(argument0)) != 0) {
    return argument0;
}
var box = 0;
box[4] = pointer_null;
box[2] = 0;
box[1] = argument0;
box[0] = 3;
return box;

#define _py_unbox_number
var value = argument0;
if (is_array(value)) {
    return value[1];
}
return value;

#define _py_start_bools
global._py_false = _py_new_bool(0);
global._py_true = _py_new_bool(1);
return 0;

#define _py_new_bool
var box = 0;
box[4] = pointer_null;
box[2] = 0;
box[1] = argument0;
box[0] = 1;
return box;

#define _py_box_bool
if (argument0) {
    return global._py_true;
}
return global._py_false;

#define _py_is_nonzero
// The comparison comes first because the sign of NaN is not known.
if (argument0 == 0) {
    return sign(argument0) != 0;
}
return true;
