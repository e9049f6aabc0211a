// Uncaught exceptions. The emitter writes _py_source_of(name), which gives "" or a row such as
// "30|2:10 5:11 |move|game.py": the function's script follows 30 lines when scripts are joined in
// one text, its lines from 2 on are line 10 of game.py, and so on. For a line, "11/hit/3" is line
// 3, in the function `hit`, which was inlined at line 11. The emitter also writes
// _py_line_shift(offset), the number of lines that now stand above a script with that offset.

// Shows the traceback of a stack from debug_get_callstack(), and ends the game.
function _py_report(stack, text) {
    // GML may catch show_error, and HTML5 carries on after it.
    game_end();
    show_error(_py_traceback(stack) + text, true);
    throw text;
}

function _py_traceback(stack) {
    var frames = "", previous = "", repeats = 0;
    for (var i = array_length(stack) - 1; i >= -1; i -= 1) {
        var frame = (i >= 0) ? _py_stack_frame(stack[i]) : "";
        if ((i >= 0) && (frame == "")) { continue; }
        if (frame != previous) {
            if (repeats > 3) {
                frames += "  [Previous line repeated " + string(repeats - 3) + " more times]\n";
            }
            repeats = 0;
        }
        previous = frame;
        repeats += 1;
        if (repeats <= 3) { frames += frame; }
    }
    return "Traceback (most recent call last):\n" + frames;
}

// The line of an entry such as "gml_Script_move:4".
function _py_stack_line(entry) {
    return real("0" + string_digits(string_delete(entry, 1, string_last_pos(":", entry))));
}

// Python's line for an entry of the call stack, or "" if it has none.
function _py_stack_frame(entry) {
    if (!is_string(entry)) { return ""; }
    var parts = string_split(string_replace_all(entry, "@", ":"), ":"), name = parts[0];
    var row = string_split(_py_source_of(string_replace(name, "gml_Script_", "")), "|", false, 3);
    if (array_length(row) < 4) { return ""; }
    var wanted = _py_stack_line(entry) - _py_line_shift(real(row[0])), line = "?";
    var pairs = string_split(row[1], " ", true);
    for (var i = 0; i < array_length(pairs); i += 1) {
        var pair = string_split(pairs[i], ":");
        if (real(pair[0]) <= wanted) { line = pair[1]; }
    }
    var calls = string_split(row[2] + "/" + line, "/"), frames = "";
    for (var i = 0; i < array_length(calls); i += 2) {
        frames += "  File \"" + row[3] + "\", line " + calls[i + 1] + ", in " + calls[i] + "\n";
    }
    return frames;
}
