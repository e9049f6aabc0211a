function _py_foreign(kind, value) {
    return { _py_type: kind, _py_data: value };
}

function _py_gml_kind(value) {
    // The kinds are listed in python/core/boundary.py.
    if (is_real(value) || is_string(value) || is_bool(value) || is_undefined(value)) {
        return 0;
    }
    if (is_array(value)) {
        var ends_in_pointer = _py_type_id(value) == 6;
        return (ends_in_pointer && (value[array_length(value) - 1] == pointer_null)) ? 1 : 3;
    }
    if (is_method(value)) {
        var owner = method_get_self(value);
        return (is_struct(owner) && variable_struct_exists(owner, "_py_callable")) ? 4 : 12;
    }
    if (is_struct(value)) {
        return is_undefined(value[$ "_py_type"]) ? 11 : 1;
    }
    if (is_ptr(value)) {
        return 13;
    }
    var kind = typeof(value);
    if (kind == "struct") {
        return 5;
    }
    // An instance's handle reads "ref instance 100001", or "ref 100001" before other handles came.
    if (kind == "ref") {
        var text = string(value);
        if ((string_pos("ref instance ", text) == 1) || (string_count(" ", text) == 1)) {
            return 10;
        }
    }
    return 2;
}

function _py_callback(callable, runner) {
    var owner = { _py_callable: callable, _py_runner: runner };
    return method(owner, _py_run_callback);
}

function _py_run_callback() {
    var values = array_create(argument_count);
    for (var index = 0; index < argument_count; index += 1) {
        values[@ index] = argument[index];
    }
    return script_execute(self._py_runner, undefined, self._py_callable, values);
}

function _py_call_method(callee, values) {
    // script_execute_ext drops a method's binding, and `with` must not be thrown out of.
    var script = method_get_index(callee);
    var caller = method(method_get_self(callee) ?? self, _py_spread);
    return caller(script, values);
}

function _py_spread(script, values) {
    return script_execute_ext(script, values);
}

function _py_exit(code) {
    // game_end lets the event run on. An error that nothing catches stops it, and this handler
    // makes that quiet and gives the exit code, which game_end does not take in 2022 LTS.
    global._py_exit_code = code;
    exception_unhandled_handler(_py_exit_quietly);
    game_end();
    throw "SystemExit";
}

function _py_exit_quietly(error) {
    return global._py_exit_code;
}
