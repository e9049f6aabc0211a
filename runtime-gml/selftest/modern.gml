// Paste this file into one new script, run the game, and read the output window. There is no room
// yet, so pygml_selftest, below, says how to make the checks that need one.
pygml_before_rooms();
if (object_exists(asset_get_index("pygml_probe"))) {
    show_debug_message("pygml selftest: waiting for an instance of pygml_probe");
} else {
    pygml_run_at_once(noone);
}

function pygml_check_target() {
    var one = real("1"), array = [1], record = { field: 1 };
    pygml_expect("types: a comparison gives a bool", is_bool(one < 2) && !is_real(one < 2));
    pygml_expect("types: arrays are equal by identity", (array == array) && (array != [1]));
    pygml_expect("types: structs are equal by identity", (record == record) && (record != { field: 1 }));
    pygml_expect("exactness: bit operations with an int64", real(int64(-4294967296 * one) ^ (4294967295 * one)) == -1);
    pygml_expect("manual: the sign of NaN is not 0", sign(NaN * one) != 0);
    pygml_expect("manual: && skips its right side", !((one > 2) && (array[5] == 0)));
    var alias = array;
    array_push(alias, 2);
    pygml_expect("identity: array_push changes every alias", array_length(array) == 2);
    var bound = method(record, pygml_read_field);
    pygml_expect("manual: a method is bound to its struct", (bound() == 1) && (method_get_self(bound) == record));
    pygml_expect("manual: script_execute_ext spreads an array", script_execute_ext(pygml_note, ["d"]) == "d");
    pygml_expect("manual: a weak reference to a live struct is alive", weak_ref_alive(weak_ref_create(record)));
    pygml_expect("manual: escapes give their characters", "\n\"\\\u00e9" == (chr(10) + chr(34) + chr(92) + chr(233)));

    var empty = array_create(0);
    array_copy(empty, 0, [], 0, 0);
    pygml_expect("edges: arrays take a count of 0", array_length(empty) == 0);
    pygml_expect("edges: string_split keeps empty ends", string_join_ext("-", string_split(",a,", ",")) == "-a-");

    var plain = buffer_create(100, buffer_fixed, 1);
    var packed = buffer_compress(plain, 0, 100);
    var unpacked = buffer_decompress(packed);
    pygml_expect("formats: buffer_decompress gives the exact size", buffer_get_size(unpacked) == 100);
    buffer_delete(plain);
    buffer_delete(packed);
    buffer_delete(unpacked);

    pygml_check_keys();
    pygml_check_errors(array, record);
}

function pygml_check_keys() {
    var table = {};
    table[$ "1"] = 1;
    table[$ "01"] = 2;
    table[$ "_a b#\n"] = undefined;
    pygml_expect("keys: each string is its own", variable_struct_names_count(table) == 3);
    pygml_expect("keys: one may hold undefined", variable_struct_exists(table, "_a b#\n"));
    variable_struct_remove(table, "1");
    variable_struct_remove(table, "absent");
    var names = variable_struct_get_names(table);
    pygml_expect("keys: a removed one is not counted", (variable_struct_names_count(table) == 2) && (array_length(names) == 2));
    pygml_expect("manual: a missing key reads undefined", is_undefined(table[$ "absent"]));
    var numbered = {};
    var numbers = [1, -1, 1.5, 1.75, 500000000000000.25, 500000000000001.25, 9007199254740990, 9007199254740991];
    for (var index = 0; index < array_length(numbers); index += 1) {
        numbered[$ numbers[index]] = index;
    }
    variable_struct_remove(numbered, -1);
    pygml_expect("keys: each number is its own", (variable_struct_names_count(numbered) == 7) && variable_struct_exists(numbered, 1.5));
    pygml_expect("keys: a number stands for its text", numbered[$ string(1.75)] == 3);
    var scope = global;
    variable_struct_set(scope, "pygml_field", 5);
    pygml_expect("types: global is a struct to variable_struct_get", variable_struct_get(scope, "pygml_field") == 5);
    pygml_expect("types: a struct is an instance to variable_instance_get", is_undefined(variable_instance_get(table, "id")));
}

function pygml_check_errors(array, record) {
    var caught = undefined;
    try {
        pygml_throw(record);
    } catch (thrown) {
        caught = thrown;
    }
    pygml_expect("manual: catch gets the struct that was thrown", caught == record);
    var stops = 0;
    for (var index = -1; index <= 2; index += 3) {
        try {
            caught = array[index];
        } catch (failure) {
            stops += 1;
        }
    }
    pygml_expect("manual: reading outside an array is an error", stops == 2);
}

function pygml_read_field() {
    return self.field;
}

function pygml_throw(value) {
    throw value;
}

function pygml_between_samples() {
}

function pygml_create(object) {
    return instance_create_depth(0, 0, 0, object);
}

function pygml_passes_for_instance(instance) {
    var text = string(instance);
    var is_named = (string_pos("ref instance ", text) == 1) || (string_count(" ", text) == 1);
    return is_real(instance) || ((typeof(instance) == "ref") && is_named);
}
