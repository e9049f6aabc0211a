#define _py_record
// [class id, data, serial, mark, attributes, fields...]
// HTML5 does not fill the gaps of an array, so whatever makes a record sets its serial.
var record = 0;
var slot = argument1 + 4;
repeat (argument1 + 1) {
    record[slot] = pointer_null;
    slot -= 1;
}
record[2] = 0;
record[0] = argument0;
return record;

#define _py_blank_record
// For a record whose fields are all about to be set.
var record = 0;
record[argument1 + 4] = 0;
record[4] = pointer_null;
record[2] = 0;
record[0] = argument0;
return record;

#define _py_is_value
// Tells one of our arrays from a plain one: its attributes are unset, or are ours in turn.
var value = argument0;
repeat (3) {
    if (array_length_1d(value) < 5) {
        return false;
    }
    if (!is_real(value[0])) {
        return false;
    }
    value = value[4];
    if (!is_array(value)) {
        return is_ptr(value);
    }
}
return false;
