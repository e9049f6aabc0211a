// Drawing and sound, which are written down instead of shown: "12 draw_text(8, 8, "Score")".
#include "runner/engine/world.h"

enum { STATE_COLOUR, STATE_ALPHA, STATE_FONT, STATE_HALIGN, STATE_VALIGN };
enum { CHARACTER_WIDTH = 8, LINE_HEIGHT = 16 }; // of every font here

static void write_argument(Vm *vm, FILE *file, Value value)
{
    if (value_is_number(value)) {
        fprintf(file, "%.10g", value_number(value) + 0.0); // a handle too: both dialects read alike
        return;
    }
    size_t start = text_begin(vm);
    text_add_value(vm, value);
    fputc('"', file);
    for (const char *at = text_end(vm, start)->bytes; *at; at++) {
        if (*at == '\n' || *at == '\r' || *at == '"' || *at == '\\') {
            fputc('\\', file);
        }
        fputc(*at == '\n' ? 'n' : *at == '\r' ? 'r' : *at, file);
    }
    fputc('"', file);
}

void recording_add(Vm *vm, const char *name, const Value *arguments, int count)
{
    FILE *file = vm->options.recording;
    if (!file) {
        return;
    }
    uint64_t ops = vm->ops; // watching changes no count
    fprintf(file, "%d %s(", vm->world->frame, name);
    for (int i = 0; i < count; i++) {
        fputs(i ? ", " : "", file);
        write_argument(vm, file, arguments[i]);
    }
    fputs(")\n", file);
    vm->ops = ops;
}

void recording_draw_self(Vm *vm, const Instance *instance)
{
    static const InstanceVariable variables[] = {
        VARIABLE_SPRITE,  VARIABLE_IMAGE_INDEX, VARIABLE_X,     VARIABLE_Y,     VARIABLE_X_SCALE,
        VARIABLE_Y_SCALE, VARIABLE_ANGLE,       VARIABLE_BLEND, VARIABLE_ALPHA,
    };
    if (instance_sprite(vm, instance)) {
        Value arguments[COUNT_OF(variables)];
        for (int i = 0; i < COUNT_OF(variables); i++) {
            arguments[i] = value_real(instance->reals[variables[i]]);
        }
        recording_add(vm, "draw_sprite_ext", arguments, COUNT_OF(variables));
    }
}

static Value builtin_record(const Call *call)
{
    const ApiName *api = symbol_from(call->vm, call->function->name)->api;
    for (int i = 0; i < call->count && i < api->parameters.count; i++) {
        if (text_equal(api->parameters.items[i].type, "Real") && argument_is_given(call, i)) {
            argument_real(call, i);
        }
    }
    recording_add(call->vm, call->function->name, call->arguments, call->count);
    return value_undefined();
}

const Builtin *recording_find(const ApiName *function)
{
    static const Builtin recorder = {"", builtin_record, 0};
    static const char *const families[] = {
        "draw_",      "audio_",       "sound_",  "gpu_set_",     "d3d_",          "shader_",
        "window_set", "display_set_", "effect_", "texture_set_", "window_center", "show_message",
    };
    for (int i = 0; i < COUNT_OF(families); i++) {
        if (text_starts_with(function->name, families[i]) &&
            text_equal(function->type, "Undefined")) {
            return &recorder;
        }
    }
    return NULL;
}

static Value builtin_draw_self(const Call *call)
{
    recording_draw_self(call->vm, calling_instance(call));
    return value_undefined();
}

static Value builtin_draw_set(const Call *call)
{
    call->vm->world->draw_state[variant(call)] = value_real(argument_real(call, 0));
    return builtin_record(call);
}

static Value builtin_draw_get(const Call *call)
{
    static const double defaults[] = {0xFFFFFF, 1, NO_ASSET, 0, 0};
    Value value = call->vm->world->draw_state[variant(call)];
    bool is_black = call->vm->is_classic && variant(call) == STATE_COLOUR;
    return value.type == VALUE_UNSET ? value_real(is_black ? 0 : defaults[variant(call)]) : value;
}

static Value builtin_audio_play(const Call *call)
{
    builtin_record(call);
    return value_real(FIRST_INSTANCE_ID + call->vm->world->sounds_played++);
}

// A sound takes no time here.
static Value builtin_audio_is_playing(const Call *call)
{
    (void)call;
    return value_bool(false);
}

// The variant is 1 for the height.
static Value builtin_string_extent(const Call *call)
{
    int lines = 1;
    int width = 0;
    int widest = 0;
    const String *text = argument_text(call, 0);
    for (const char *at = text->bytes; *at; at++) {
        bool is_break = *at == '\n' || (*at == '#' && call->vm->is_classic);
        lines += is_break;
        width = is_break ? 0 : width + (((unsigned char)*at & 0xC0) != 0x80);
        widest = width > widest ? width : widest;
    }
    call->vm->ops += (uint64_t)text->length;
    return value_real(variant(call) ? (text->size ? lines : 0) * LINE_HEIGHT
                                    : (double)widest * CHARACTER_WIDTH);
}

// The window is as large as the room.
static Value builtin_window_extent(const Call *call)
{
    const Room *room = world_room(call->vm);
    return value_real(variant(call) ? room->height : room->width);
}

const Builtin recording_builtins[] = {
    BUILTIN(draw_self),
    {"draw_set_colour", builtin_draw_set, STATE_COLOUR},
    {"draw_set_color", builtin_draw_set, STATE_COLOUR},
    {"draw_set_alpha", builtin_draw_set, STATE_ALPHA},
    {"draw_set_font", builtin_draw_set, STATE_FONT},
    {"draw_set_halign", builtin_draw_set, STATE_HALIGN},
    {"draw_set_valign", builtin_draw_set, STATE_VALIGN},
    {"draw_get_colour", builtin_draw_get, STATE_COLOUR},
    {"draw_get_color", builtin_draw_get, STATE_COLOUR},
    {"draw_get_alpha", builtin_draw_get, STATE_ALPHA},
    {"draw_get_font", builtin_draw_get, STATE_FONT},
    {"draw_get_halign", builtin_draw_get, STATE_HALIGN},
    {"draw_get_valign", builtin_draw_get, STATE_VALIGN},
    {"audio_play_sound", builtin_audio_play, 0},
    {"audio_play_sound_at", builtin_audio_play, 0},
    BUILTIN(audio_is_playing),
    {"string_width", builtin_string_extent, 0},
    {"string_height", builtin_string_extent, 1},
    {"window_get_width", builtin_window_extent, 0},
    {"window_get_height", builtin_window_extent, 1},
    {"display_get_gui_width", builtin_window_extent, 0},
    {"display_get_gui_height", builtin_window_extent, 1},
    {0},
};
