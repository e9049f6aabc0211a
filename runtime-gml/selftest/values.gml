#define pygml_check_numbers
// Operands come from variables, so that GameMaker's compiler cannot work out the answers before the
// game runs.
var zero = real("0"), one = zero + 1, two = one + 1, seven = 7 * one;
var tiny = power(two, -1000), large = power(two, 1000), limit = power(two, 53);
var overflow = large * large;
var unknown = overflow - overflow;

pygml_expect("manual: whole numbers are exact to 2^53", ((limit - 1) - (limit - 2)) == 1);
pygml_expect("manual: numbers are doubles", (((limit + 1) - limit) == 0) && (((limit + 2) - limit) == 2));
pygml_expect("manual: round takes a half to even", (round(two + 0.5) == 2) && (round(one + 0.5) == 2));
pygml_expect("manual: a comparison counts as 1 or 0", ((one < two) + (two < one) + (one < seven)) == 2);

pygml_expect("exactness: a large literal", (9007199254740991 - (limit - 1)) == 0);
pygml_expect("exactness: a long fraction", sign(0.30000000000000004 - ((one / 10) + (two / 10))) == 0);
pygml_expect("exactness: sign", (sign(tiny) == 1) && (sign(-tiny) == -1) && (sign(zero) == 0));
pygml_expect("exactness: floor and ceil of a small number", (floor(-tiny) == -1) && (ceil(tiny) == 1));
pygml_expect("exactness: floor and ceil of a large number", (floor(large) == large) && (ceil(limit - 1) == (limit - 1)));
pygml_expect("exactness: round of a large number", (round(limit - 1) == (limit - 1)) && (round(large) == large));
pygml_expect("exactness: min, max and clamp", (min(limit - 1, limit) == max(limit - 2, limit - 1)) && (clamp(limit, 0, limit - 1) == (limit - 1)));
pygml_expect("exactness: the epsilon is below a half", (one != 1.5) && (one < 1.5));
pygml_expect("exactness: a run of sums groups from the left", (one + large - large) == 0);
pygml_expect("exactness: powers of two", sign((tiny * large) - 1) == 0);
pygml_expect("exactness: mod has the dividend's sign", (((-seven) mod two) == -1) && ((seven mod (-two)) == 1));
pygml_expect("exactness: mod of a fraction", ((seven + 0.5) mod two) == 1.5);
pygml_expect("exactness: mod beyond 32 bits", ((limit - 1) mod 1000000) == 740991);
pygml_expect("exactness: bit operations of 31 bits", real((2147483647 * one) ^ seven) == 2147483640);
pygml_expect("exactness: a shift of 31 bits", ((2147483647 * one) >> seven) == 16777215);
pygml_expect("exactness: the square of a whole number", power(94906265 * one, 2) == 9007199136250225);
pygml_expect("exactness: real makes a bit operation's result a real", (real(seven & 3) / real(seven & 2)) == 1.5);
pygml_expect("exactness: so does adding 0", (((seven & 3) + 0) / ((seven & 2) + 0)) == 1.5);
pygml_expect("exactness: string of a whole number", string(-2147483647 * one) == "-2147483647");
pygml_expect("exactness: real of digits", real("9007199254740991") == (limit - 1));

pygml_expect("infinity: overflow gives it", (overflow > large) && (sign(one / overflow) == 0));
pygml_expect("infinity: power gives it", power(two, 1024) > large);
pygml_expect("infinity: NaN is not zero", !(unknown == 0) && (unknown != 0));
pygml_expect("infinity: NaN is not below a number", !(unknown < one) && !(unknown <= one));
pygml_expect("infinity: floor and ceil keep NaN", (ceil(unknown) - floor(unknown)) != 0);
pygml_expect("infinity: floor and ceil keep it", (ceil(overflow) - floor(overflow)) != 0);
pygml_expect("infinity: its product with 0 is NaN", ((overflow * 0) != 0) && ((unknown * 0) != 0));
pygml_expect("infinity: string shows its sign", string(overflow) != string(-overflow));
pygml_expect("infinity: arctan2 sees the sign of zero", (arctan2(zero * -1, -1) < 0) && (arctan2(zero, -1) > 0));

pygml_expect("domains: power takes a negative base", (power(-two, 3) == -8) && (power(-1.5 * one, 2) == 2.25));
pygml_expect("domains: tan takes half of pi", tan(pi / two) > 1000000);
pygml_expect("distances: point_distance is close", abs(point_distance(0, 0, -300000 * one, 400000) - 500000) < 5);
pygml_expect("distances: point_distance is close far away", abs(point_distance(0, 0, 600000000 * one, 800000000) - 1000000000) < 10000);
pygml_expect("distances: point_distance_3d is close", abs(point_distance_3d(0, 0, 0, 2000 * one, -3000, 6000) - 7000) < 0.07);
return 0;

#define pygml_check_text
var one = real("1");
var text = "a" + chr(233) + chr(26085) + "z";
pygml_expect("manual: strings are UTF-8", string_byte_length(text) == 7);
pygml_expect("manual: string_char_at past the end is empty", string_char_at(text, 5) == "");

pygml_expect("characters: positions count them", (string_length(text) == 4) && (string_pos("z", text) == 4));
pygml_expect("characters: ord undoes chr", (string_ord_at(text, 3) == 26085) && (ord(string_char_at(text, 2)) == 233));
pygml_expect("characters: one beyond U+FFFF is one", string_length(chr(128512 * one)) == 1);
pygml_expect("characters: their codes order strings", ("Z" < text) && ("a" < text) && (text > "az"));
pygml_expect("characters: the hash sign is one", ord("#") == (35 * one));

pygml_expect("edges: string_copy stops at the end", (string_copy(text, 4, 9) == "z") && (string_copy(text, 6, 1) == ""));
pygml_expect("edges: string_delete stops at the end", string_delete(text, 1, 9) == "");
pygml_expect("edges: a count of 0 characters", (string_copy(text, 1, 0) == "") && (string_delete(text, 1, 0) == text));
pygml_expect("edges: string_repeat takes 0", string_repeat(text, one - 1) == "");
pygml_expect("edges: string_replace_all passes over its own work", string_replace_all("aaa" + text, "aa", "a") == ("a" + text));
var rounds = 0;
repeat (-one) {
    rounds += 1;
    break;
}
pygml_expect("edges: repeat takes a negative count as 0", rounds == 0);
return 0;

#define pygml_check_containers
var array = 0, same = 0, grid = ds_grid_create(2, 2);
array[4] = pointer_null;
pygml_expect("manual: pointer_null is a pointer only", is_ptr(array[4]) && !is_real(array[4]) && !is_undefined(array[4]));
var gap = array[2];
if (is_undefined(gap)) {
    gap = 0;
}
pygml_expect("edges: a gap in an array is 0 or undefined", gap == 0);
ds_grid_clear(grid, array);
same = ds_grid_get(grid, 0, 1);
same[@ 0] = 1;
ds_grid_set(grid, 1, 1, array);
same = ds_grid_get(grid, 1, 1);
same[@ 1] = 2;
pygml_expect("identity: an array in a ds_grid", (array[0] == 1) && (array[1] == 2));
ds_grid_destroy(grid);
var outer = 0;
outer[0] = array;
pygml_write_through(outer);
pygml_expect("identity: an array in an array that is an argument", array[3] == 4);
return 0;

#define pygml_write_through
var outer = argument0;
var inner = outer[0];
inner[@ 3] = 4;
return 0;

#define pygml_check_calls
global.pygml_order = "";
var text = pygml_note("a") + pygml_note("b");
pygml_expect("calls: operands run left to right", global.pygml_order == text);
pygml_expect("calls: they nest 2000 deep", pygml_descend(2000) == 2000);
pygml_expect("calls: debug_get_callstack gives an array", is_array(debug_get_callstack()));
pygml_expect("manual: script_execute passes arguments", script_execute(pygml_note, "c") == "c");
pygml_expect("manual: variable_global_exists", variable_global_exists("pygml_order") && !variable_global_exists("pygml_unset"));
return 0;

#define pygml_note
global.pygml_order += argument0;
return argument0;

#define pygml_descend
if (argument0 == 0) {
    return 0;
}
return pygml_descend(argument0 - 1) + 1;

#define pygml_check_storage
var bytes = buffer_create(8, buffer_fixed, 1);
buffer_poke(bytes, 0, buffer_f64, 2);
pygml_expect("formats: buffers are little-endian", buffer_peek(bytes, 7, buffer_u8) == 64);
buffer_delete(bytes);
pygml_expect("formats: dates count days from the end of 1899", abs(date_create_datetime(2000, 1, 1, 12, 0, 0) - 36526.5) < 0.75);

var name = "pygml_selftest.txt", text = chr(233) + chr(10), obstacle = "", is_as_written = false;
var file = file_text_open_write(name);
if (file == -1) {
    obstacle = "no file can be written";
} else {
    file_text_write_string(file, text);
    file_text_close(file);
    file = file_text_open_append(name);
    file_text_write_string(file, "z");
    file_text_close(file);
    if (os_browser == browser_not_a_browser) {
        bytes = buffer_load(name);
        is_as_written = (buffer_get_size(bytes) == 4) && (buffer_peek(bytes, 0, buffer_u8) == 195);
        buffer_delete(bytes);
    } else {
        file = file_text_open_read(name);
        is_as_written = file_text_readln(file) == text;
        file_text_close(file);
    }
    file_delete(name);
}
pygml_expect_unless(obstacle, "formats: a text file holds just what was written, in UTF-8", is_as_written);
return 0;
