#define _py_start_remembered
// The variables of GML's in which Python has stored something. They outlive game_restart.
if (!variable_global_exists("_py_remembered_globals")) {
    global._py_remembered_globals = ds_map_create();
    global._py_remembered_fields = ds_map_create();
}
return 0;

#define _py_remember_global
ds_map_replace(global._py_remembered_globals, argument0, 0);
global._py_root_marker = _py_mark_remembered;
return 0;

#define _py_remember_field
// [instance, name, the room where it was last seen, the value that it had then]
var entry = 0;
entry[3] = 0;
entry[2] = room;
entry[1] = argument1;
entry[0] = argument0;
_py_refresh_field(entry);
ds_map_replace(global._py_remembered_fields, string(argument0) + argument1, entry);
global._py_root_marker = _py_mark_remembered;
return 0;

#define _py_refresh_field
// Returns whether the instance is active.
var entry = argument0;
if (!instance_exists(entry[0])) {
    return false;
}
entry[@ 2] = room;
if (variable_instance_exists(entry[0], entry[1])) {
    entry[@ 3] = variable_instance_get(entry[0], entry[1]);
}
return true;

#define _py_field_is_alive
var entry = argument0;
if (_py_refresh_field(entry)) {
    return true;
}
// A persistent room cannot be looked into, so what was left in any room stays until we are back.
if (entry[2] != room) {
    return true;
}
// Only waking an instance tells a deactivated one from a destroyed one.
instance_activate_object(entry[0]);
var is_alive = _py_refresh_field(entry);
instance_deactivate_object(entry[0]);
return is_alive;

#define _py_mark_remembered
var key = ds_map_find_first(global._py_remembered_globals);
repeat (ds_map_size(global._py_remembered_globals)) {
    if (variable_global_exists(key)) {
        _py_mark(variable_global_get(key));
    }
    key = ds_map_find_next(global._py_remembered_globals, key);
}
var fields = global._py_remembered_fields;
var gone = ds_list_create();
key = ds_map_find_first(fields);
repeat (ds_map_size(fields)) {
    var entry = ds_map_find_value(fields, key);
    if (_py_field_is_alive(entry)) {
        _py_mark(entry[3]);
    } else {
        ds_list_add(gone, key);
    }
    key = ds_map_find_next(fields, key);
}
for (var index = ds_list_size(gone) - 1; index >= 0; index -= 1) {
    ds_map_delete(fields, ds_list_find_value(gone, index));
}
ds_list_destroy(gone);
return 0;
