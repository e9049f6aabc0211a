// The state of exceptions and of recursion. The emitter writes the code that keeps it.

// How many try blocks are active. With none, an exception is reported where it is raised.
function _py_start_handlers() {
    global._py_handlers = 0;
}

// How many calls of functions that can recurse are active.
function _py_start_depth() {
    global._py_depth = 0;
}

// Only for a program that changes it.
function _py_start_depth_limit() {
    global._py_depth_limit = 1000;
}

// `except` must not see GameMaker's own errors, nor what plain GML throws.
function _py_pass_on(error) {
    if (!is_struct(error) || is_undefined(variable_struct_get(error, "_py_type"))) {
        throw error;
    }
}
