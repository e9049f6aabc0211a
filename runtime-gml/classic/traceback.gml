// Uncaught exceptions. The emitter writes _py_source_of(script), which gives "" or a row such as
// "2:10 5:11 |move|game.py": the script's lines from 2 on are line 10 of game.py, and so on. For
// a line, "11/hit/3" is line 3, in the function `hit`, which was inlined at line 11.

#define _py_report
// Shows the traceback of a stack from debug_get_callstack(), and ends the game.
show_error(_py_traceback(argument0) + argument1, true);
game_end();
// HTML5 carries on after both, but not after reading a variable that was never set.
return global._py_stopped_by_the_exception_above;

#define _py_traceback
var stack = argument0, frames = "", previous = "", repeats = 0;
for (var i = array_length_1d(stack) - 1; i >= -1; i -= 1) {
    var frame = "";
    if (i >= 0) {
        frame = _py_stack_frame(stack[i]);
        if (frame == "") { continue; }
    }
    if (frame != previous) {
        if (repeats > 3) {
            frames += "  [Previous line repeated " + string(repeats - 3) + " more times]" + chr(10);
        }
        repeats = 0;
    }
    previous = frame;
    repeats += 1;
    if (repeats <= 3) { frames += frame; }
}
return "Traceback (most recent call last):" + chr(10) + frames;

#define _py_stack_frame
// Python's line for an entry such as "gml_Script_move:4", or "" if it has none.
if (!is_string(argument0)) { return ""; }
var entry = string_replace(argument0, "gml_Script_", "");
var colon = string_pos(":", entry + ":");
var row = _py_source_of(string_copy(entry, 1, colon - 1));
if (row == "") { return ""; }
var wanted = real("0" + string_digits(string_delete(entry, 1, colon))), line = "?";
while (string_char_at(row, 1) != "|") {
    var pair = string_copy(row, 1, string_pos(" ", row) - 1);
    colon = string_pos(":", pair);
    if (real(string_copy(pair, 1, colon - 1)) <= wanted) { line = string_delete(pair, 1, colon); }
    row = string_delete(row, 1, string_length(pair) + 1);
}
row = string_delete(row, 1, 1);
var bar = string_pos("|", row);
var file = '  File "' + string_delete(row, 1, bar) + '", line ';
var name = string_copy(row, 1, bar - 1), frames = "";
for (var slash = string_pos("/", line); slash > 0; slash = string_pos("/", line)) {
    frames += file + string_copy(line, 1, slash - 1) + ", in " + name + chr(10);
    line = string_delete(line, 1, slash);
    name = string_copy(line, 1, string_pos("/", line) - 1);
    line = string_delete(line, 1, string_length(name) + 1);
}
return frames + file + line + ", in " + name + chr(10);
