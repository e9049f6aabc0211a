// A .yyp project, of any dialect since 2.3.
#include "base/path.h"
#include "project/json.h"
#include "runner/engine/loader.h"

enum { PROPERTY_STRING = 2, PROPERTY_BOOLEAN, PROPERTY_LIST = 6 };

static const Json *read_json(Loader *loader, const char *path)
{
    const Json *json =
        json_parse(loader->vm->arena, &loader->diagnostics, loader_read(loader, path));
    loader_check(loader);
    return json;
}

// The file beside an asset's own. Empty if it is missing, as GameMaker takes it to be.
static Str read_code(Loader *loader, const char *asset_path, const char *name)
{
    Arena *arena = loader->vm->arena;
    const char *path = text_format(arena, "%s/%s.gml", path_parent(arena, asset_path), name);
    const Source *source = loader_find(loader, path);
    return source ? source->text : str_from("");
}

// Only the object that defines a variable says what type it has.
static const Json *property_definition(Loader *loader, const Json *property)
{
    const Json *reference = json_member(property, "propertyId");
    const char *path = json_string(reference, "path");
    const Json *defined = path ? json_member(read_json(loader, path), "properties") : NULL;
    for (int i = 0; i < json_count(defined); i++) {
        if (text_equal(json_string(json_item(defined, i), "name"),
                       json_string(reference, "name"))) {
            property = json_item(defined, i);
        }
    }
    return property;
}

// Variable definitions, or overrides of them, as GML.
static void add_properties(Loader *loader, Buffer *code, const Json *properties)
{
    for (int i = 0; i < json_count(properties); i++) {
        const Json *property = json_item(properties, i);
        const char *name = json_reference(property, "propertyId");
        const char *value = json_string(property, "value");
        name = name ? name : json_string(property, "name");
        if (!name || !value) {
            continue;
        }
        const Json *definition = property_definition(loader, property);
        int type = real_to_int(json_number(definition, "varType", 0));
        if (type == PROPERTY_STRING && value[0] != '"') {
            value = json_quote(code->arena, value);
        } else if (type == PROPERTY_BOOLEAN) {
            value = equal_without_case(value, "true") || text_equal(value, "1") ? "true" : "false";
        } else if (type == PROPERTY_LIST && json_boolean(definition, "multiselect", false)) {
            value = text_format(code->arena, "[%s]", value);
        }
        buffer_format(code, "%s = %s;\n", name, *value ? value : "undefined");
    }
}

static void load_object(Loader *loader, const char *name, const char *path)
{
    Arena *arena = loader->vm->arena;
    const Json *json = read_json(loader, path);
    Object *object = object_add(loader->program, name);
    object->parent_name = json_reference(json, "parentObjectId");
    object->sprite_name = json_reference(json, "spriteId");
    object->mask_name = json_reference(json, "spriteMaskId");
    object->is_visible = json_boolean(json, "visible", true);
    object->is_solid = json_boolean(json, "solid", false);
    object->is_persistent = json_boolean(json, "persistent", false);
    const Json *events = json_member(json, "eventList");
    for (int i = 0; i < json_count(events); i++) {
        BundleEvent event = {
            .type = real_to_int(json_number(json_item(events, i), "eventType", -1)),
            .number = real_to_int(json_number(json_item(events, i), "eventNum", 0)),
            .collision_object = json_reference(json_item(events, i), "collisionObjectId"),
        };
        const char *file = event_file_name(arena, &event);
        if (file) {
            event.code = read_code(loader, path, file);
            object_add_event(loader->program, object, &event);
        }
    }
    Buffer code = {.arena = arena};
    add_properties(loader, &code, json_member(json, "overriddenProperties"));
    add_properties(loader, &code, json_member(json, "properties"));
    if (code.length > 0) {
        object_add_event(loader->program, object,
                         &(BundleEvent){.type = ON_PRE_CREATE, .code = buffer_str(&code)});
    }
}

static void load_sprite(Loader *loader, const char *name, const char *path)
{
    const Json *json = read_json(loader, path);
    const Json *sequence = json_member(json, "sequence");
    Sprite *sprite = ARENA_NEW(loader->vm->arena, Sprite);
    *sprite = (Sprite){
        .width = json_number(json, "width", 0),
        .height = json_number(json, "height", 0),
        .x_origin = json_number(sequence, "xorigin", 0),
        .y_origin = json_number(sequence, "yorigin", 0),
        .box = {json_number(json, "bbox_left", 0), json_number(json, "bbox_top", 0),
                json_number(json, "bbox_right", 0) + 1, json_number(json, "bbox_bottom", 0) + 1},
        .frame_count = json_count(json_member(json, "frames")),
        .speed = json_number(sequence, "playbackSpeed", 30),
        .is_speed_per_second = json_number(sequence, "playbackSpeedType", 0) == 0,
    };
    asset_add(loader->program, HANDLE_SPRITE, name)->sprite = sprite;
}

typedef struct {
    const Json *json;
    int layer;
    bool is_placed;
} RoomInstance;

static void gather_layers(Loader *loader, Room *room, const Json *layers, Map *instances)
{
    Arena *arena = loader->vm->arena;
    for (int i = 0; i < json_count(layers); i++) {
        const Json *json = json_item(layers, i);
        int layer = room_add_layer(loader->vm, room, json_string(json, "name"),
                                   json_number(json, "depth", 0));
        const Json *list = json_member(json, "instances");
        for (int j = 0; j < json_count(list); j++) {
            RoomInstance *instance = ARENA_NEW(arena, RoomInstance);
            *instance = (RoomInstance){.json = json_item(list, j), .layer = layer};
            const char *name = json_string(instance->json, "name");
            if (name && !json_boolean(instance->json, "ignore", false)) {
                map_put(arena, instances, name, instance);
            }
        }
        gather_layers(loader, room, json_member(json, "layers"), instances);
    }
}

static void place(Loader *loader, Room *room, const char *path, RoomInstance *instance)
{
    if (!instance || instance->is_placed) {
        return;
    }
    Arena *arena = loader->vm->arena;
    const Json *json = instance->json;
    const char *name = json_string(json, "name");
    const char *title = text_format(arena, "gml_RoomCC_%s_%s", path_stem(arena, path), name);
    Buffer properties = {.arena = arena};
    add_properties(loader, &properties, json_member(json, "properties"));
    instance->is_placed = true;
    Placement *placement =
        room_place(loader->program, room, json_reference(json, "objectId"), name);
    placement->x = json_number(json, "x", 0);
    placement->y = json_number(json, "y", 0);
    placement->x_scale = json_number(json, "scaleX", 1);
    placement->y_scale = json_number(json, "scaleY", 1);
    placement->angle = json_number(json, "rotation", 0);
    placement->layer = instance->layer;
    placement->properties = loader_add_code(loader, title, buffer_str(&properties));
    if (json_boolean(json, "hasCreationCode", false)) {
        const char *file = text_format(arena, "InstanceCreationCode_%s", name);
        placement->code = loader_add_code(loader, title, read_code(loader, path, file));
    }
}

static Room *load_room(Loader *loader, const char *name, const char *path)
{
    Arena *arena = loader->vm->arena;
    const Json *json = read_json(loader, path);
    const Json *settings = json_member(json, "roomSettings");
    Room *room = room_add(loader->program, name);
    room->width = json_number(settings, "Width", 1366);
    room->height = json_number(settings, "Height", 768);
    room->is_persistent = json_boolean(settings, "persistent", false);
    const char *code_file = json_string(json, "creationCodeFile");
    if (code_file && *code_file) {
        room->code = loader_add_code(loader, text_format(arena, "gml_Room_%s_Create", name),
                                     read_code(loader, path, "RoomCreationCode"));
    }
    Map instances = {0};
    gather_layers(loader, room, json_member(json, "layers"), &instances);
    const Json *order = json_member(json, "instanceCreationOrder");
    for (int i = 0; i < json_count(order); i++) {
        const char *instance = json_string(json_item(order, i), "name");
        place(loader, room, path, instance ? map_get(&instances, instance) : NULL);
    }
    VEC_EACH (i, instances.entries) {
        place(loader, room, path, instances.entries.items[i].value);
    }
    return room;
}

static void load_resource(Loader *loader, const char *name, const char *path, Map *rooms)
{
    if (text_starts_with(path, "scripts/")) {
        program_add_script(loader->program, name, read_code(loader, path, name));
    } else if (text_starts_with(path, "objects/")) {
        load_object(loader, name, path);
    } else if (text_starts_with(path, "sprites/")) {
        load_sprite(loader, name, path);
    } else if (text_starts_with(path, "rooms/")) {
        map_put(loader->vm->arena, rooms, name, load_room(loader, name, path));
    } else if (!text_starts_with(path, "notes/") && !text_starts_with(path, "extensions/")) {
        asset_add(loader->program,
                  text_starts_with(path, "sounds/")  ? HANDLE_SOUND
                  : text_starts_with(path, "fonts/") ? HANDLE_FONT
                                                     : HANDLE_ASSET,
                  name);
    }
}

// The earliest dialect lists its rooms under `RoomOrder`, as bare references.
static void order_rooms(Loader *loader, const Json *root, const Map *rooms)
{
    World *world = loader->vm->world;
    const Json *order = json_member(root, "RoomOrderNodes");
    order = order ? order : json_member(root, "RoomOrder");
    for (int i = 0; i < json_count(order); i++) {
        const char *name = json_reference(json_item(order, i), "roomId");
        name = name ? name : json_string(json_item(order, i), "name");
        const Room *room = name ? map_get(rooms, name) : NULL;
        if (room) {
            VEC_PUSH(loader->vm->arena, world->room_order, room->index);
        }
    }
    for (int i = 0; json_count(order) == 0 && i < rooms->entries.count; i++) {
        VEC_PUSH(loader->vm->arena, world->room_order, i);
    }
}

void load_yyp(Loader *loader, const char *file)
{
    static const char options[] = "options/main/options_main.yy";
    const Json *root = read_json(loader, file);
    const Json *resources = json_member(root, "resources");
    Map rooms = {0};
    for (int i = 0; i < json_count(resources); i++) {
        const Json *id = json_member(json_item(resources, i), "id");
        if (!json_string(id, "name") || !json_string(id, "path")) {
            vm_invalid(loader->vm, file, 0, "this is not a project of GameMaker 2.3 or later");
        }
        load_resource(loader, json_string(id, "name"), json_string(id, "path"), &rooms);
    }
    order_rooms(loader, root, &rooms);
    if (loader_find(loader, options)) {
        double speed = json_number(read_json(loader, options), "option_game_speed", 0);
        loader->vm->world->speed = speed > 0 ? speed : loader->vm->world->speed;
    }
}
