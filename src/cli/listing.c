#include "cli/listing.h"

#include <stdlib.h>
#include <string.h>

#define RUNTIME_HEADING "// pygml runtime"
#define OBJECT_HEADING "// pygml object "
#define PROPERTY_INDENT "//   "
#define CODE_INDENT "//     "

enum { COLLISION_TYPE = 4 };

// By GameMaker's number for the type of event.
static const char *const event_prefixes[] = {
    "Create_", "Destroy_", "Alarm_",    "Step_",       "Collision_", "Keyboard_", "Mouse_",
    "Other_",  "Draw_",    "KeyPress_", "KeyRelease_", "Trigger_",   "CleanUp_",  "Gesture_",
};

// Removes the first line from `text`, and returns it without its end.
static Str take_line(Str *text)
{
    const char *end = memchr(text->bytes, '\n', text->length);
    Str line = {text->bytes, end ? (size_t)(end - text->bytes) : text->length};
    size_t taken = line.length + (end != NULL);
    *text = (Str){text->bytes + taken, text->length - taken};
    if (line.length && line.bytes[line.length - 1] == '\r')
        line.length--;
    return line;
}

// Writing

const char *listing_event_name(Arena *arena, const BundleEvent *event)
{
    const char *prefix = event_prefixes[event->type];
    if (event->collision_object)
        return text_format(arena, "%s%s", prefix, event->collision_object);
    return text_format(arena, "%s%d", prefix, event->number);
}

Str listing_properties(Arena *arena, const BundleObject *object)
{
    const char *const properties[][2] = {
        {"parent", object->parent},
        {"sprite", object->sprite},
        {"mask", object->mask},
        {"visible", setting_text(object->visible)},
        {"solid", setting_text(object->solid)},
        {"persistent", setting_text(object->persistent)},
    };
    Buffer text = {.arena = arena};
    for (int i = 0; i < COUNT_OF(properties); i++) {
        if (properties[i][1])
            buffer_format(&text, "%s: %s\n", properties[i][0], properties[i][1]);
    }
    return buffer_str(&text);
}

typedef struct {
    Buffer text;
    FILE *stream; // takes the text a piece at a time; or NULL
    bool has_begun;
} Writer;

static void pass_on(Writer *writer)
{
    Str text = buffer_str(&writer->text);
    fwrite(text.bytes, 1, text.length, writer->stream);
    writer->text.length = 0;
}

static Buffer *start_section(Writer *writer)
{
    enum { PIECE_SIZE = 1 << 16 };
    writer->has_begun |= writer->text.length > 0;
    if (writer->stream && writer->text.length > PIECE_SIZE)
        pass_on(writer);
    if (writer->has_begun)
        buffer_add_char(&writer->text, '\n');
    return &writer->text;
}

static void add_indented(Buffer *text, const char *indent, Str lines)
{
    while (lines.length) {
        Str line = take_line(&lines);
        buffer_add(text, indent);
        buffer_add_bytes(text, line.bytes, line.length);
        buffer_add_char(text, '\n');
    }
}

static void add_object(Buffer *text, const BundleObject *object)
{
    buffer_format(text, OBJECT_HEADING "%s\n", object->name);
    add_indented(text, PROPERTY_INDENT, listing_properties(text->arena, object));
    VEC_EACH (i, object->events) {
        const BundleEvent *event = &object->events.items[i];
        buffer_format(text, PROPERTY_INDENT "event: %s\n", listing_event_name(text->arena, event));
        add_indented(text, CODE_INDENT, event->code);
    }
}

static void add_script(Buffer *text, Target target, const BundleScript *script)
{
    if (target == TARGET_CLASSIC)
        buffer_format(text, "#define %s\n", script->name);
    buffer_add_bytes(text, script->code.bytes, script->code.length);
    if (text->length && text->bytes[text->length - 1] != '\n')
        buffer_add_char(text, '\n');
}

static void add_bundle(Writer *writer, const Bundle *bundle)
{
    int next = 0;
    for (; next < bundle->scripts.count && !bundle->scripts.items[next].is_runtime; next++)
        add_script(start_section(writer), bundle->target, &bundle->scripts.items[next]);
    VEC_EACH (i, bundle->objects)
        add_object(start_section(writer), &bundle->objects.items[i]);
    if (next < bundle->scripts.count)
        buffer_add(start_section(writer), RUNTIME_HEADING "\n");
    for (; next < bundle->scripts.count; next++)
        add_script(start_section(writer), bundle->target, &bundle->scripts.items[next]);
}

Str listing_write(Arena *arena, const Bundle *bundle)
{
    Writer writer = {.text = {.arena = arena}};
    size_t code_length = 0;
    VEC_EACH (i, bundle->scripts)
        code_length += bundle->scripts.items[i].code.length;
    buffer_make_room(&writer.text, code_length);
    add_bundle(&writer, bundle);
    return buffer_str(&writer.text);
}

void listing_print(Arena *arena, const Bundle *bundle, FILE *stream)
{
    Writer writer = {.text = {.arena = arena}, .stream = stream};
    add_bundle(&writer, bundle);
    pass_on(&writer);
}

// Reading

// The rest of the line if it starts with `prefix`, else NULL.
static const char *after(Arena *arena, Str line, const char *prefix)
{
    size_t length = strlen(prefix);
    if (line.length < length || memcmp(line.bytes, prefix, length) != 0)
        return NULL;
    return text_copy(arena, line.bytes + length, line.length - length);
}

// Consumes the next line only if it starts with `prefix`.
static const char *take_after(Arena *arena, Str *text, const char *prefix)
{
    Str rest = *text;
    const char *found = after(arena, take_line(&rest), prefix);
    if (found)
        *text = rest;
    return found;
}

static Setting take_setting(Arena *arena, Str *text, const char *prefix)
{
    const char *value = take_after(arena, text, prefix);
    if (!value)
        return SETTING_UNSET;
    return text_equal(value, "true") ? SETTING_ON : SETTING_OFF;
}

static bool take_event(Arena *arena, Str *text, BundleEvent *event)
{
    *event = (BundleEvent){0};
    const char *which = NULL;
    for (int type = 0; !which && type < COUNT_OF(event_prefixes); type++) {
        event->type = type;
        const char *prefix = text_format(arena, PROPERTY_INDENT "event: %s", event_prefixes[type]);
        which = take_after(arena, text, prefix);
    }
    if (!which)
        return false;
    if (event->type == COLLISION_TYPE)
        event->collision_object = which;
    else
        event->number = (int)strtol(which, NULL, 10);
    Buffer code = {.arena = arena};
    for (const char *line; (line = take_after(arena, text, CODE_INDENT));)
        buffer_format(&code, "%s\n", line);
    event->code = buffer_str(&code);
    return true;
}

void listing_read_objects(Arena *arena, Str text, Bundle *bundle)
{
    while (text.length) {
        BundleObject object = {.name = after(arena, take_line(&text), OBJECT_HEADING)};
        if (!object.name)
            continue;
        object.parent = take_after(arena, &text, PROPERTY_INDENT "parent: ");
        object.sprite = take_after(arena, &text, PROPERTY_INDENT "sprite: ");
        object.mask = take_after(arena, &text, PROPERTY_INDENT "mask: ");
        object.visible = take_setting(arena, &text, PROPERTY_INDENT "visible: ");
        object.solid = take_setting(arena, &text, PROPERTY_INDENT "solid: ");
        object.persistent = take_setting(arena, &text, PROPERTY_INDENT "persistent: ");
        for (BundleEvent event; take_event(arena, &text, &event);)
            VEC_PUSH(arena, object.events, event);
        VEC_PUSH(arena, bundle->objects, object);
    }
}
