// Paste this file into one new script, run the game, and read the output window. It ends in one
// verdict; if GameMaker stops before that, the test has failed.
pygml_selftest();

function pygml_selftest() {
    global.pygml_checks = 0;
    global.pygml_failures = 0;
    pygml_check_shared();
    pygml_check_modern();
    for (var index = 0; index < pygml_sample_count(); index += 1) {
        pygml_expect(pygml_sample_name(index), pygml_sample_passes(index));
    }
    var held = global.pygml_checks - global.pygml_failures;
    var verdict = (global.pygml_failures == 0) ? "PASSED, " : "FAILED, ";
    var counts = string(held) + " of " + string(global.pygml_checks);
    show_debug_message("pygml selftest: " + verdict + counts + " checks hold");
    return global.pygml_failures == 0;
}

function pygml_expect(name, holds) {
    global.pygml_checks += 1;
    if (!holds) {
        global.pygml_failures += 1;
        show_debug_message("pygml selftest: does not hold: " + name);
    }
}

function pygml_check_modern() {
    var one = real("1"), array = [1], record = { field: 1 }, table = {};
    pygml_expect("a comparison gives a bool", is_bool(one < 2) && !is_real(one < 2));
    pygml_expect("&& skips its right side", !((one > 2) && (array[5] == 0)));
    pygml_expect("arrays are equal by identity", (array == array) && (array != [1]));
    pygml_expect("structs are equal by identity", (record == record) && (record != table));
    var alias = array;
    array_push(alias, 2);
    pygml_expect("array_push changes every alias", array_length(array) == 2);
    table[$ "1"] = 1;
    table[$ "a b#\n"] = undefined;
    pygml_expect("a struct takes any key", variable_struct_names_count(table) == 2);
    pygml_expect("a key may hold undefined", variable_struct_exists(table, "a b#\n"));
    pygml_expect("a missing key reads undefined", is_undefined(table[$ "absent"]));
    var bound = method(record, pygml_read_field);
    pygml_expect("a method is bound to its struct", (bound() == 1) && (method_get_self(bound) == record));
    pygml_expect("script_execute_ext spreads an array", script_execute_ext(pygml_note, ["d"]) == "d");
    pygml_expect("a weak reference to a live struct is alive", weak_ref_alive(weak_ref_create(record)));
    pygml_expect("escapes give their characters", "\n\"\\\u00e9" == (chr(10) + chr(34) + chr(92) + chr(233)));

    var plain = buffer_create(100, buffer_fixed, 1);
    var packed = buffer_compress(plain, 0, 100);
    var unpacked = buffer_decompress(packed);
    pygml_expect("buffer_decompress gives the exact size", buffer_get_size(unpacked) == 100);
    buffer_delete(plain);
    buffer_delete(packed);
    buffer_delete(unpacked);

    var caught = undefined;
    try {
        pygml_throw(record);
    } catch (thrown) {
        caught = thrown;
    }
    pygml_expect("catch gets the struct that was thrown", caught == record);
    var stops = 0;
    for (var index = -1; index <= 2; index += 3) {
        try {
            caught = array[index];
        } catch (failure) {
            stops += 1;
        }
    }
    pygml_expect("reading outside an array is an error", stops == 2);
}

function pygml_read_field() {
    return self.field;
}

function pygml_throw(value) {
    throw value;
}

function pygml_write_through(outer) {
    outer[0][@ 3] = 4;
}

function pygml_note(text) {
    global.pygml_order += text;
    return text;
}

function pygml_descend(depth_left) {
    return (depth_left == 0) ? 0 : (pygml_descend(depth_left - 1) + 1);
}
