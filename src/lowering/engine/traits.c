// What the table of the engine's names does not say about them.
#include "lowering/engine/game.h"

#include <string.h>

// The words of a list stand between spaces. One that ends in `*` is a prefix.
static int position_in(const char *list, const char *name)
{
    for (int position = 0; *list; position++) {
        size_t length = strcspn(list, " ");
        bool is_prefix = list[length - 1] == '*';
        if (strncmp(list, name, length - is_prefix) == 0 && (is_prefix || !name[length]))
            return position;
        list += length + (list[length] == ' ');
    }
    return -1;
}

static bool is_listed(const char *list, const char *name)
{
    return position_in(list, name) >= 0;
}

Effect engine_effect(const char *name)
{
    static const char pure[] =
        "abs angle_difference arccos arcsin arctan arctan2 ceil clamp cos darccos darcsin darctan "
        "darctan2 dcos degtorad dot_product dsin dtan exp floor frac lengthdir_x lengthdir_y lerp "
        "ln log10 log2 logn make_color_* make_colour_* max mean merge_color merge_colour min "
        "point_direction point_distance point_distance_3d point_in_* power radtodeg round sign sin "
        "sqr sqrt tan";
    static const char reads[] =
        "distance_to_* ds_grid_get ds_list_find_value ds_list_size ds_map_exists ds_map_find_value "
        "gamepad_axis_value gamepad_button_check* instance_exists instance_find instance_furthest "
        "instance_nearest instance_number instance_place instance_position keyboard_check* "
        "mouse_check_button* place_* position_empty position_meeting sprite_get_* string_height "
        "string_width";
    static const char runs_events[] =
        "event_inherited event_perform* event_user instance_change instance_copy instance_create* "
        "instance_destroy layer_destroy* method_call position_change position_destroy "
        "script_execute*";
    return is_listed(pure, name)          ? EFFECT_NONE
           : is_listed(reads, name)       ? EFFECT_READS
           : is_listed(runs_events, name) ? EFFECT_CALLS
                                          : EFFECT_WRITES;
}

bool engine_stores_in_array(const char *name)
{
    return is_listed("array_copy array_insert array_map_ext array_push array_resize array_set",
                     name);
}

bool engine_gives_int(const char *name)
{
    return is_listed(
        "alarm alarm_get array_length* buffer_get_size buffer_sizeof buffer_tell ceil "
        "color_get_red color_get_green color_get_blue colour_get_red colour_get_green "
        "colour_get_blue current_day current_hour current_minute current_month current_second "
        "current_weekday current_year date_get_* display_get_height display_get_width "
        "ds_grid_height ds_grid_width ds_list_find_index ds_list_size ds_map_size ds_priority_size "
        "ds_queue_size ds_stack_size floor image_number instance_count instance_number irandom "
        "irandom_range make_color_* make_colour_* ord parameter_count room_height room_width round "
        "sign sprite_get_height sprite_get_number sprite_get_width string_byte_at "
        "string_byte_length string_count string_last_pos* string_length string_ord_at string_pos* "
        "surface_get_height surface_get_width window_get_height window_get_width",
        name);
}

bool engine_keeps_ints(const char *name)
{
    return is_listed("abs clamp max min sqr", name);
}

bool engine_shows_values(const char *name)
{
    return is_listed("draw_text draw_text_* show_debug_message show_message* string", name);
}

bool engine_uses_self(const char *name, int argument_count)
{
    if (text_equal(name, "instance_destroy"))
        return argument_count == 0;
    return is_listed("action_* alarm_* collision_* distance_to_* draw_self event_* instance_change "
                     "instance_copy instance_deactivate_all instance_deactivate_region "
                     "instance_place* method_call motion_* move_* mp_grid_path mp_linear_* "
                     "mp_potential_path* mp_potential_step* path_end path_start physics_apply_* "
                     "physics_mass_properties physics_test_overlap place_* script_execute*",
                     name);
}

int engine_constant(const char *name)
{
    // Each row counts up from its first value.
    static const struct {
        const char *prefix;
        int first;
        const char *names;
    } rows[] = {
        {"vk_", 0, "nokey anykey"},
        {"vk_", 8, "backspace tab"},
        {"vk_", 13, "enter"},
        {"vk_", 13, "return"},
        {"vk_", 16, "shift control alt pause"},
        {"vk_", 27, "escape"},
        {"vk_", 32, "space pageup pagedown end home left up right down"},
        {"vk_", 44, "printscreen insert delete"},
        {"vk_numpad", 96, "0 1 2 3 4 5 6 7 8 9"},
        {"vk_", 106, "multiply add"},
        {"vk_", 109, "subtract decimal divide"},
        {"vk_f", 112, "1 2 3 4 5 6 7 8 9 10 11 12"},
        {"vk_", 160, "lshift rshift lcontrol rcontrol lalt ralt"},
        {"ev_", 0, "create destroy alarm step collision keyboard mouse other draw keypress"},
        {"ev_", 10, "keyrelease trigger cleanup gesture"},
        {"ev_step_", 0, "normal begin end"},
        {"ev_", 0, "left_button right_button middle_button no_button left_press right_press"},
        {"ev_", 6, "middle_press left_release right_release middle_release"},
        {"ev_mouse_", 10, "enter leave"},
        {"ev_global_", 50, "left_button right_button middle_button left_press right_press"},
        {"ev_global_", 55, "middle_press left_release right_release middle_release"},
        {"ev_mouse_wheel_", 60, "up down"},
        {"ev_", 0, "outside boundary game_start game_end room_start room_end no_more_lives"},
        {"ev_", 7, "animation_end end_of_path no_more_health"},
        {"ev_user", 10, "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"},
        {"ev_", 30, "close_button"},
        {"ev_outside_view", 40, "0 1 2 3 4 5 6 7"},
        {"ev_boundary_view", 50, "0 1 2 3 4 5 6 7"},
        {"ev_animation_", 58, "update event"},
        {"ev_", 76, "broadcast_message"},
        {"ev_", 0, "draw_normal"},
        {"ev_", 64, "gui"},
        {"ev_", 72, "draw_begin draw_end gui_begin gui_end draw_pre draw_post"},
        {"ev_gesture_", 0, "tap double_tap drag_start dragging drag_end flick pinch_start"},
        {"ev_gesture_", 7, "pinch_in pinch_out pinch_end rotate_start rotating rotate_end"},
        {"ev_global_gesture_", 64, "tap double_tap drag_start dragging drag_end flick pinch_start"},
        {"ev_global_gesture_", 71, "pinch_in pinch_out pinch_end rotate_start rotating rotate_end"},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        int position = text_starts_with(name, rows[i].prefix)
                           ? position_in(rows[i].names, name + strlen(rows[i].prefix))
                           : -1;
        if (position >= 0)
            return rows[i].first + position;
    }
    return -1;
}
