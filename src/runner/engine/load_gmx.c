// A GameMaker: Studio 1.4 project.
#include "project/xml.h"
#include "runner/engine/loader.h"

#include <stdlib.h>
#include <string.h>

// The drag-and-drop actions that are GML, or nothing.
enum { ACTION_CODE = 603, ACTION_INHERITED = 604, ACTION_COMMENT = 605 };

static const Xml *read_xml(Loader *loader, const char *path, const char *suffix)
{
    Arena *arena = loader->vm->arena;
    const Source *source = loader_read(loader, text_format(arena, "%s%s", path, suffix));
    const Xml *xml = xml_parse(arena, &loader->diagnostics, source);
    loader_check(loader);
    return xml;
}

static double number_or(const char *text, double otherwise)
{
    return text && *text ? strtod(text, NULL) : otherwise;
}

static double child_number(const Xml *xml, const char *name)
{
    return number_or(xml_child_text(xml, name), 0);
}

static Str text_or_nothing(const char *text)
{
    return str_from(text ? text : "");
}

// "objects\Enemies\obj_bat" and "scripts\move.gml" name obj_bat and move.
static const char *entry_name(Arena *arena, const char *path)
{
    for (const char *at = path; *at; at++) {
        path = *at == '\\' || *at == '/' ? at + 1 : path;
    }
    return text_copy(arena, path, strcspn(path, "."));
}

static void add_action(Loader *loader, const Object *object, Buffer *code, const Xml *action)
{
    int id = real_to_int(child_number(action, "id"));
    const char *who = xml_child_text(action, "whoName");
    if (id == ACTION_INHERITED) {
        buffer_add(code, "event_inherited();\n");
    } else if (id == ACTION_CODE) {
        const char *text =
            xml_child_text(xml_child(xml_child(action, "arguments"), "argument"), "string");
        bool is_own = !who || text_equal(who, "self");
        buffer_format(code, is_own ? "%.0s%s\n" : "with (%s) {%s\n}\n", is_own ? "" : who,
                      text ? text : "");
    } else if (id != ACTION_COMMENT) {
        vm_invalid(loader->vm, object->name, 0, "the runner lacks the drag-and-drop action %d", id);
    }
}

static void load_object(Loader *loader, const char *name, const Xml *xml)
{
    Object *object = object_add(loader->program, name);
    object->parent_name = xml_reference(xml, "parentName");
    object->sprite_name = xml_reference(xml, "spriteName");
    object->mask_name = xml_reference(xml, "maskName");
    object->depth = child_number(xml, "depth");
    object->is_visible = child_number(xml, "visible") != 0;
    object->is_solid = child_number(xml, "solid") != 0;
    object->is_persistent = child_number(xml, "persistent") != 0;
    const Xml *events = xml_child(xml, "events");
    for (int i = 0; i < xml_count(events); i++) {
        const Xml *event = events->children.items[i];
        Buffer code = {.arena = loader->vm->arena};
        VEC_EACH (j, event->children) {
            add_action(loader, object, &code, event->children.items[j]);
        }
        object_add_event(loader->program, object,
                         &(BundleEvent){
                             .type = real_to_int(number_or(xml_attribute(event, "eventtype"), -1)),
                             .number = real_to_int(number_or(xml_attribute(event, "enumb"), 0)),
                             .collision_object = xml_attribute(event, "ename"),
                             .code = buffer_str(&code),
                         });
    }
}

static void load_sprite(Loader *loader, const char *name, const Xml *xml)
{
    Sprite *sprite = ARENA_NEW(loader->vm->arena, Sprite);
    *sprite = (Sprite){
        .width = child_number(xml, "width"),
        .height = child_number(xml, "height"),
        .x_origin = child_number(xml, "xorig"),
        .y_origin = child_number(xml, "yorigin"),
        .box = {child_number(xml, "bbox_left"), child_number(xml, "bbox_top"),
                child_number(xml, "bbox_right") + 1, child_number(xml, "bbox_bottom") + 1},
        .frame_count = xml_count(xml_child(xml, "frames")),
        .speed = 1,
    };
    asset_add(loader->program, HANDLE_SPRITE, name)->sprite = sprite;
}

static void load_room(Loader *loader, const char *name, const Xml *xml)
{
    Arena *arena = loader->vm->arena;
    Room *room = room_add(loader->program, name);
    VEC_PUSH(arena, loader->vm->world->room_order, room->index);
    room->width = child_number(xml, "width");
    room->height = child_number(xml, "height");
    room->speed = child_number(xml, "speed");
    room->is_persistent = child_number(xml, "persistent") != 0;
    room->code = loader_add_code(loader, text_format(arena, "gml_Room_%s_Create", name),
                                 text_or_nothing(xml_child_text(xml, "code")));
    const Xml *instances = xml_child(xml, "instances");
    for (int i = 0; i < xml_count(instances); i++) {
        const Xml *instance = instances->children.items[i];
        Placement *placement = room_place(loader->program, room, xml_attribute(instance, "objName"),
                                          xml_attribute(instance, "name"));
        placement->x = number_or(xml_attribute(instance, "x"), 0);
        placement->y = number_or(xml_attribute(instance, "y"), 0);
        placement->x_scale = number_or(xml_attribute(instance, "scaleX"), 1);
        placement->y_scale = number_or(xml_attribute(instance, "scaleY"), 1);
        placement->angle = number_or(xml_attribute(instance, "rotation"), 0);
        placement->code = loader_add_code(loader, text_format(arena, "gml_RoomCC_%s_%d", name, i),
                                          text_or_nothing(xml_attribute(instance, "code")));
    }
}

// An asset, or a folder of them.
static void load_entry(Loader *loader, const Xml *entry)
{
    const char *kind = entry->name;
    const char *path = text_or_nothing(entry->text).bytes;
    const char *name = entry_name(loader->vm->arena, path);
    if (text_equal(kind, "script")) {
        program_add_script(loader->program, name, loader_read(loader, path)->text);
    } else if (text_equal(kind, "object")) {
        load_object(loader, name, read_xml(loader, path, ".object.gmx"));
    } else if (text_equal(kind, "sprite")) {
        load_sprite(loader, name, read_xml(loader, path, ".sprite.gmx"));
    } else if (text_equal(kind, "room")) {
        load_room(loader, name, read_xml(loader, path, ".room.gmx"));
    } else if (text_equal(kind, "constant") && xml_attribute(entry, "name")) {
        program_add_macro(loader->program, xml_attribute(entry, "name"), str_from(path));
    } else if (text_equal(kind, "sound") || text_equal(kind, "font")) {
        asset_add(loader->program, kind[0] == 's' ? HANDLE_SOUND : HANDLE_FONT, name);
    } else if (text_equal(kind, "background") || text_equal(kind, "path") ||
               text_equal(kind, "timeline") || text_equal(kind, "shader")) {
        asset_add(loader->program, HANDLE_ASSET, name);
    } else {
        VEC_EACH (i, entry->children) {
            load_entry(loader, entry->children.items[i]);
        }
    }
}

void load_gmx(Loader *loader, const char *file)
{
    static const char configuration[] = "Configs/Default.config.gmx";
    load_entry(loader, read_xml(loader, file, ""));
    if (loader_find(loader, configuration)) {
        const Xml *root = read_xml(loader, configuration, "");
        const char *setting = xml_child_text(xml_child(root, "Options"), "option_shortcircuit");
        loader->vm->options.no_short_circuit |= setting && equal_without_case(setting, "false");
    }
}
