#define _py_start_callbacks
global._py_callback_runner = -1;
return 0;

#define _py_callback
// A script index cannot carry a closure, so GML gets the pair itself, for py_call.
global._py_callback_runner = argument1;
return argument0;

#define py_call
///py_call(callback, arguments...)
// Calls a function that Python handed to GML, and returns its result.
var items = ds_list_create();
for (var index = 1; index < argument_count; index += 1) {
    ds_list_add(items, argument[index]);
}
var values = _py_list(items);
return script_execute(global._py_callback_runner, undefined, argument[0], values);
