// INI files. One is open at a time, as text that each write splices.
#include "runner/builtins/builtins.h"

#include <string.h>

enum { INI_NAME, INI_TEXT };

// Byte offsets into the text; -1 for what is absent.
typedef struct {
    int section_start;
    int section_end;
    int line_start; // of the key
    int line_end;
} Spot;

static const String *open_text(const Call *call)
{
    Value text = files_ini(call->vm)->items[INI_TEXT];
    if (text.type != VALUE_STRING) {
        vm_error(call->vm, "%s: no INI file is open", call->function->name);
    }
    return text.string;
}

static bool is_followed_by(const char *at, const String *name, char mark)
{
    if (strncmp(at, name->bytes, (size_t)name->size) != 0) {
        return false;
    }
    at += name->size;
    return at[strspn(at, " \t")] == mark;
}

static Spot locate(const Call *call)
{
    const String *section = argument_text(call, 0);
    const String *key = call->count > 1 ? argument_text(call, 1) : NULL;
    const char *text = open_text(call)->bytes;
    Spot spot = {-1, -1, -1, -1};
    for (int at = 0, end; text[at]; at = end) {
        end = at + (int)strcspn(text + at, "\n");
        end += text[end] == '\n';
        const char *line = text + at + strspn(text + at, " \t");
        if (*line == '[' && spot.section_start >= 0) {
            break;
        }
        if (*line == '[' && is_followed_by(line + 1, section, ']')) {
            spot.section_start = at;
        } else if (spot.section_start >= 0 && key && is_followed_by(line, key, '=')) {
            spot.line_start = at;
            spot.line_end = end;
        }
        spot.section_end = end;
    }
    return spot;
}

static Value splice(const Call *call, int first, int end, const char *replacement)
{
    Vm *vm = call->vm;
    const String *text = open_text(call);
    size_t start = text_begin(vm);
    text_add_bytes(vm, text->bytes, (size_t)first);
    text_add(vm, first > 0 && text->bytes[first - 1] != '\n' ? "\r\n" : "");
    text_add(vm, replacement);
    text_add(vm, text->bytes + end);
    files_ini(vm)->items[INI_TEXT] = value_string(text_end(vm, start));
    return value_undefined();
}

// The variant is 1 for ini_open_from_string.
static Value builtin_ini_open(const Call *call)
{
    Value *state = files_ini(call->vm)->items;
    String *given = argument_string(call, 0);
    const String *text = variant(call) ? given : file_load(call, given);
    state[INI_NAME] = variant(call) ? value_undefined() : value_string(given);
    state[INI_TEXT] = value_text(call->vm, text ? text->bytes : "");
    return value_undefined();
}

static Value builtin_ini_close(const Call *call)
{
    Value *state = files_ini(call->vm)->items;
    Value text = state[INI_TEXT];
    state[INI_TEXT] = value_undefined();
    if (text.type != VALUE_STRING) {
        return value_text(call->vm, "");
    }
    if (state[INI_NAME].type == VALUE_STRING &&
        (text.string->size > 0 || file_load(call, state[INI_NAME].string))) {
        file_save(call, state[INI_NAME].string, text.string->bytes, (size_t)text.string->size);
    }
    return text;
}

// For these two, the variant is 1 for a real.
static Value builtin_ini_read(const Call *call)
{
    Spot spot = locate(call);
    if (spot.line_start < 0) {
        return argument(call, 2);
    }
    const char *value = strchr(open_text(call)->bytes + spot.line_start, '=') + 1;
    value += strspn(value, " \t");
    bool is_quoted = *value == '"';
    value += is_quoted;
    double real = 0;
    real_parse(call->vm, value, &real);
    size_t size = strcspn(value, is_quoted ? "\"\r\n" : "\r\n");
    return variant(call) ? value_real(real) : value_string(string_create(call->vm, value, size));
}

static Value builtin_ini_write(const Call *call)
{
    Vm *vm = call->vm;
    Spot spot = locate(call);
    size_t start = text_begin(vm);
    if (spot.section_start < 0) {
        text_add_format(vm, "[%s]\r\n", argument_text(call, 0)->bytes);
    }
    text_add_format(vm, "%s=", argument_text(call, 1)->bytes);
    if (variant(call)) {
        text_add_format(vm, "\"%f\"\r\n", argument_real(call, 2));
    } else {
        text_add_format(vm, "\"%s\"\r\n", argument_text(call, 2)->bytes);
    }
    const char *lines = text_end(vm, start)->bytes;
    int end = spot.section_end < 0 ? 0 : spot.section_end;
    return spot.line_start < 0 ? splice(call, end, end, lines)
                               : splice(call, spot.line_start, spot.line_end, lines);
}

// These two act on a key if they are given one, and else on the section.
static Value builtin_ini_exists(const Call *call)
{
    Spot spot = locate(call);
    return value_bool((call->count > 1 ? spot.line_start : spot.section_start) >= 0);
}

static Value builtin_ini_delete(const Call *call)
{
    Spot spot = locate(call);
    int first = call->count > 1 ? spot.line_start : spot.section_start;
    int end = call->count > 1 ? spot.line_end : spot.section_end;
    return first < 0 ? value_undefined() : splice(call, first, end, "");
}

const Builtin ini_builtins[] = {
    BUILTIN(ini_open),
    {"ini_open_from_string", builtin_ini_open, 1},
    BUILTIN(ini_close),
    {"ini_read_string", builtin_ini_read, 0},
    {"ini_read_real", builtin_ini_read, 1},
    {"ini_write_string", builtin_ini_write, 0},
    {"ini_write_real", builtin_ini_write, 1},
    {"ini_key_exists", builtin_ini_exists, 0},
    {"ini_section_exists", builtin_ini_exists, 0},
    {"ini_key_delete", builtin_ini_delete, 0},
    {"ini_section_delete", builtin_ini_delete, 0},
    {0},
};
