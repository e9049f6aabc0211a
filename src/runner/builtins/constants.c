// The values of built-in constants. Families whose members count up are listed as runs.
#include "runner/builtins/builtins.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *prefix;
    int first;
    const char *names; // between spaces; a "-" skips a number
} Run;

static const Run runs[] = {
    {"", SCOPE_GLOBAL, "global noone all other self"},
    {"ds_type_", 1, "map list stack queue grid priority"},
    {"buffer_", 0, "fixed grow wrap fast vbuffer"},
    {"buffer_", 1, "u8 s8 u16 s16 u32 s32 f16 f32 f64 bool string u64 text"},
    {"buffer_seek_", 0, "start relative end"},
    {"buffer_error_", -3, "invalid_type out_of_space general"},
    {"timezone_", 0, "local utc"},
    {"gamespeed_", 0, "fps microseconds"},
    {"fa_", 0, "left center right"},
    {"fa_", 0, "top middle bottom"},
    {"mb_", -1, "any none left right middle side1 side2"},
    {"vk_", 0, "nokey anykey - - - - - - backspace tab - - - enter - - shift control alt pause"},
    {"vk_", 13, "return"},
    {"vk_", 27, "escape - - - - space pageup pagedown end home left up right down"},
    {"vk_", 44, "printscreen insert delete"},
    {"vk_numpad", 96, "0 1 2 3 4 5 6 7 8 9"},
    {"vk_", 106, "multiply add - subtract decimal divide f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"},
    {"vk_", 160, "lshift rshift lcontrol rcontrol lalt ralt"},
    {"ev_", 0, "create destroy alarm step collision keyboard mouse other draw keypress keyrelease"},
    {"ev_", 11, "trigger cleanup gesture pre_create"},
    {"ev_step_", 0, "normal begin end"},
    {"ev_", 0, "left_button right_button middle_button no_button left_press right_press"},
    {"ev_", 6, "middle_press left_release right_release middle_release mouse_enter mouse_leave"},
    {"ev_global_", 50, "left_button right_button middle_button left_press right_press"},
    {"ev_global_", 55, "middle_press left_release right_release middle_release"},
    {"ev_mouse_wheel_", 60, "up down"},
    {"ev_", 0, "outside boundary game_start game_end room_start room_end no_more_lives"},
    {"ev_", 7, "animation_end end_of_path no_more_health"},
    {"ev_user", 10, "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"},
    {"ev_", 0, "draw_normal"},
    {"ev_", 64, "gui - - - - - - - draw_begin draw_end gui_begin gui_end draw_pre draw_post"},
    {"ev_async_", 60, "web_image_load - web dialog - - web_iap web_cloud web_networking web_steam"},
    {"ev_async_", 70, "social push_notification save_load audio_recording audio_playback"},
    {"ev_async_", 75, "system_event - - - - audio_playback_ended"},
    {"bm_", 0, "normal add max subtract"},
    {"pr_", 1, "pointlist linelist linestrip trianglelist trianglestrip trianglefan"},
    {"network_type_", 1, "connect disconnect data non_blocking_connect up up_failed down"},
    {"network_socket_", 0, "tcp udp bluetooth - - - ws wss"},
    {"network_config_", 0, "connect_timeout use_non_blocking_socket enable_reliable_udp"},
    {"network_config_", 3, "disable_reliable_udp avoid_time_wait"},
    {"network_send_", 1, "binary text"},
    {"ev_", 68, "web_networking"},
    {"os_", -1, "unknown windows macosx - ios android - linux"},
    {"browser_", -1, "not_a_browser unknown"},
    {"cr_", -2, "arrow none default"},
    {"asset_", -1, "unknown object sprite sound room"},
    {"gp_", 32769, "face1 face2 face3 face4 shoulderl shoulderr shoulderlb shoulderrb select"},
    {"gp_", 32778, "start stickl stickr padu padd padl padr axislh axislv axisrh axisrv"},
};

static const struct {
    const char *name;
    double value;
} singles[] = {
    {"pi", 3.14159265358979323846}, {"infinity", INFINITY}, {"NaN", NAN},
    {"c_aqua", 0xFFFF00},           {"c_black", 0},         {"c_blue", 0xFF0000},
    {"c_dkgray", 0x404040},         {"c_dkgrey", 0x404040}, {"c_fuchsia", 0xFF00FF},
    {"c_gray", 0x808080},           {"c_grey", 0x808080},   {"c_green", 0x008000},
    {"c_lime", 0x00FF00},           {"c_ltgray", 0xC0C0C0}, {"c_ltgrey", 0xC0C0C0},
    {"c_maroon", 0x000080},         {"c_navy", 0x800000},   {"c_olive", 0x008080},
    {"c_orange", 0x40A0FF},         {"c_purple", 0x800080}, {"c_red", 0x0000FF},
    {"c_silver", 0xC0C0C0},         {"c_teal", 0x808000},   {"c_white", 0xFFFFFF},
    {"c_yellow", 0x00FFFF},
};

static bool find_in_run(const Run *run, const char *name, int *number)
{
    if (!text_starts_with(name, run->prefix)) {
        return false;
    }
    Str wanted = str_from(name + strlen(run->prefix));
    *number = run->first;
    for (const char *at = run->names; *at; (*number)++) {
        size_t length = strcspn(at, " ");
        if (str_equal(wanted, (Str){at, length})) {
            return true;
        }
        at += length + (at[length] == ' ');
    }
    return false;
}

Value library_constant(Vm *vm, const char *name)
{
    if (text_equal(name, "undefined")) {
        return value_undefined();
    }
    if (text_equal(name, "pointer_null") || text_equal(name, "pointer_invalid")) {
        return (Value){.integer = text_equal(name, "pointer_null") ? 0 : -1, .type = VALUE_POINTER};
    }
    if (!vm->is_classic) {
        if (text_equal(name, "true") || text_equal(name, "false")) {
            return value_bool(name[0] == 't');
        }
        if (text_equal(name, "global")) {
            return value_struct(vm->globals);
        }
        if (text_equal(name, "self") || text_equal(name, "other")) {
            return (Value){.type = VALUE_UNSET}; // not constants here
        }
    }
    if (text_equal(name, "false") || text_equal(name, "true")) {
        return value_real(name[0] == 't');
    }
    for (int i = 0; i < COUNT_OF(singles); i++) {
        if (text_equal(name, singles[i].name)) {
            return value_real(singles[i].value);
        }
    }
    int number = 0;
    for (int i = 0; i < COUNT_OF(runs); i++) {
        if (find_in_run(&runs[i], name, &number)) {
            return value_real(number);
        }
    }
    return (Value){.type = VALUE_UNSET};
}
