// The keyboard and the mouse, driven by a script of actions.
#include "runner/engine/world.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_NONE, KEY_ANY, MAX_WORDS = 4 };

static _Noreturn void refuse_action(Vm *vm, Str action)
{
    fprintf(
        vm->options.errors,
        "error: cannot understand the input `%.*s`\n"
        "  = help: write `FRAME press|release|tap KEY` or `FRAME mouse X Y`, with frames from 1 "
        "and keys such as `A`, `vk_left` or `mb_left`\n",
        (int)action.length, action.bytes);
    vm_stop(vm, RUNNER_FAILED);
}

// -1 if the word names no key or button.
static int input_named(Vm *vm, const char *word)
{
    if (!word[1] && isalnum((unsigned char)word[0])) {
        return toupper((unsigned char)word[0]);
    }
    bool is_button = text_starts_with(word, "mb_");
    Value value = library_constant(vm, word);
    if (!(is_button || text_starts_with(word, "vk_")) || value.type != VALUE_REAL ||
        value.real < (is_button ? 1 : KEY_ANY + 1)) {
        return -1;
    }
    return (int)value.real + (is_button ? KEY_COUNT : 0);
}

static bool read_number(const char *word, double *number)
{
    char *end = NULL;
    *number = strtod(word, &end);
    return !*end && *number > -1e9 && *number < 1e9;
}

static void add_action(Vm *vm, Action action)
{
    World *world = vm->world;
    VEC_PUSH(vm->arena, world->actions, action);
    Action *at = &VEC_LAST(world->actions);
    for (; at > world->actions.items && at[-1].frame > action.frame; at--) {
        *at = at[-1];
    }
    *at = action;
}

static bool parse_action(Vm *vm, char *const *words, int count)
{
    double frame = 0;
    if (count < 3 || !read_number(words[0], &frame) || frame < 1 || frame != (int)frame) {
        return false;
    }
    Action action = {.frame = (int)frame};
    bool is_tap = text_equal(words[1], "tap");
    if (text_equal(words[1], "mouse")) {
        action.kind = ACTION_MOVE;
        if (count != 4 || !read_number(words[2], &action.x) || !read_number(words[3], &action.y)) {
            return false;
        }
    } else {
        action.kind = text_equal(words[1], "release") ? ACTION_RELEASE : ACTION_PRESS;
        action.input = input_named(vm, words[2]);
        bool is_known = is_tap || action.kind == ACTION_RELEASE || text_equal(words[1], "press");
        if (count != 3 || action.input < 0 || !is_known) {
            return false;
        }
    }
    add_action(vm, action);
    if (is_tap) {
        add_action(vm, (Action){action.frame + 1, ACTION_RELEASE, .input = action.input});
    }
    return true;
}

void input_parse(Vm *vm, const char *script)
{
    while (*script) {
        Str action = {script, strcspn(script, ";#\n")};
        char *words[MAX_WORDS + 1];
        int count = 0;
        char *at = text_copy(vm->arena, action.bytes, action.length);
        while (*(at += strspn(at, " \t\r")) && count <= MAX_WORDS) {
            words[count++] = at;
            at += strcspn(at, " \t\r");
            if (*at) {
                *at++ = '\0';
            }
        }
        if (count > 0 && !parse_action(vm, words, count)) {
            refuse_action(vm, action);
        }
        script += action.length;
        script += *script == '#' ? strcspn(script, "\n") : *script != '\0';
    }
}

static void set_variable(Vm *vm, const char *name, int number)
{
    struct_set(vm, vm->world->variables, symbol_from(vm, name), value_real(number));
}

static void change(Vm *vm, int input, bool is_down)
{
    uint8_t *state = &vm->world->inputs[input];
    if (is_down == (*state & INPUT_HELD)) {
        return;
    }
    *state = (uint8_t)((*state ^ INPUT_HELD) | (is_down ? INPUT_PRESSED : INPUT_RELEASED));
    bool is_key = input < KEY_COUNT;
    set_variable(vm, is_key ? "keyboard_key" : "mouse_button", is_down ? input % KEY_COUNT : 0);
    if (is_down) {
        set_variable(vm, is_key ? "keyboard_lastkey" : "mouse_lastbutton", input % KEY_COUNT);
    }
}

void input_advance(Vm *vm)
{
    World *world = vm->world;
    for (int i = 0; i < INPUT_COUNT; i++) {
        world->inputs[i] &= INPUT_HELD;
    }
    while (world->next_action < world->actions.count &&
           world->actions.items[world->next_action].frame <= world->frame) {
        Action action = world->actions.items[world->next_action++];
        if (action.kind == ACTION_MOVE) {
            world->mouse_x = action.x;
            world->mouse_y = action.y;
        } else {
            change(vm, action.input, action.kind == ACTION_PRESS);
        }
    }
}

static bool is_any(const World *world, int first, int end, int state)
{
    while (first < end && !(world->inputs[first] & state)) {
        first++;
    }
    return first < end;
}

bool input_key_is(const World *world, int key, int state)
{
    if (key == KEY_NONE || key == KEY_ANY) {
        return is_any(world, 0, KEY_COUNT, state) == (key == KEY_ANY);
    }
    return key > 0 && key < KEY_COUNT && world->inputs[key] & state;
}

bool input_button_is(const World *world, int button, int state)
{
    if (button <= 0) {
        return is_any(world, KEY_COUNT, INPUT_COUNT, state) == (button < 0);
    }
    return button < BUTTON_COUNT && world->inputs[KEY_COUNT + button] & state;
}

static Value builtin_keyboard_check(const Call *call)
{
    return value_bool(input_key_is(call->vm->world, argument_int(call, 0), variant(call)));
}

static Value builtin_mouse_check_button(const Call *call)
{
    return value_bool(input_button_is(call->vm->world, argument_int(call, 0), variant(call)));
}

// The variant is 1 to press.
static Value builtin_keyboard_key_change(const Call *call)
{
    int key = argument_int(call, 0);
    if (key > KEY_ANY && key < KEY_COUNT) {
        change(call->vm, key, variant(call));
    }
    return value_undefined();
}

// The variant is where its inputs start.
static Value builtin_input_clear(const Call *call)
{
    int input = argument_int(call, 0) + variant(call);
    if (input >= variant(call) && input < (variant(call) ? INPUT_COUNT : KEY_COUNT)) {
        call->vm->world->inputs[input] = 0;
    }
    return value_undefined();
}

static Value builtin_io_clear(const Call *call)
{
    memset(call->vm->world->inputs, 0, INPUT_COUNT);
    return value_undefined();
}

// The variant is 1 for y.
static Value builtin_mouse_position(const Call *call)
{
    return value_real(variant(call) ? call->vm->world->mouse_y : call->vm->world->mouse_x);
}

// The machine has no gamepad, and its mouse no wheel.
static Value builtin_absent(const Call *call)
{
    return variant(call) ? value_real(0) : value_bool(false);
}

const Builtin input_builtins[] = {
    {"keyboard_check", builtin_keyboard_check, INPUT_HELD},
    {"keyboard_check_direct", builtin_keyboard_check, INPUT_HELD},
    {"keyboard_check_pressed", builtin_keyboard_check, INPUT_PRESSED},
    {"keyboard_check_released", builtin_keyboard_check, INPUT_RELEASED},
    {"mouse_check_button", builtin_mouse_check_button, INPUT_HELD},
    {"mouse_check_button_pressed", builtin_mouse_check_button, INPUT_PRESSED},
    {"mouse_check_button_released", builtin_mouse_check_button, INPUT_RELEASED},
    {"keyboard_key_press", builtin_keyboard_key_change, 1},
    {"keyboard_key_release", builtin_keyboard_key_change, 0},
    {"keyboard_clear", builtin_input_clear, 0},
    {"mouse_clear", builtin_input_clear, KEY_COUNT},
    BUILTIN(io_clear),
    {"device_mouse_x_to_gui", builtin_mouse_position, 0},
    {"device_mouse_y_to_gui", builtin_mouse_position, 1},
    {"window_mouse_get_x", builtin_mouse_position, 0},
    {"window_mouse_get_y", builtin_mouse_position, 1},
    {"mouse_wheel_up", builtin_absent, 0},
    {"mouse_wheel_down", builtin_absent, 0},
    {"gamepad_is_connected", builtin_absent, 0},
    {"gamepad_button_check", builtin_absent, 0},
    {"gamepad_button_check_pressed", builtin_absent, 0},
    {"gamepad_button_check_released", builtin_absent, 0},
    {"gamepad_axis_value", builtin_absent, 1},
    {0},
};
