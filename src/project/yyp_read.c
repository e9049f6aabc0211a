// Reads a `.yyp` and its assets. It goes by the project's own lists, as real projects hold litter,
// and it passes over files that are listed but missing.
#include "project/yyp.h"

#include "base/path.h"
#include "project/gml_scan.h"

#include <limits.h>
#include <string.h>

const char *yyp_path(Arena *arena, const char *group, const char *name)
{
    return text_format(arena, "%s/%s/%s.yy", group, name, name);
}

static const char *beside(Arena *arena, const Asset *asset, const char *name)
{
    return path_join(arena, path_parent(arena, asset->path), name);
}

const char *yyp_code_path(Arena *arena, const Asset *asset, const BundleEvent *event)
{
    const char *name =
        asset->kind == ASSET_SCRIPT ? path_stem(arena, asset->path) : event_name(arena, event);
    return name ? beside(arena, asset, text_format(arena, "%s.gml", name)) : NULL;
}

static void declare_each(Project *project, const Json *list, HostKind kind)
{
    for (int i = 0; i < json_count(list); i++)
        project_declare(project, json_string(json_item(list, i), "name"), kind);
}

static bool has_list(Project *project, const Json *owner, const char *key)
{
    const Json *list = json_member(owner, key);
    if (list && list->kind == JSON_ARRAY)
        return true;
    Span place = list ? list->span : (Span){owner->span.source, 0, 0};
    report_damage(project, place, text_format(project->arena, "a list `%s`", key));
    return false;
}

static void read_entry(Project *project, const Json *entry)
{
    const char *name = json_reference(entry, "id");
    const char *path = json_string(json_member(entry, "id"), "path");
    if (!name || !path) {
        report_damage(project, entry->span, "an `id` with a `name` and a `path`");
        return;
    }
    const char *group =
        fold_case(project->arena, text_copy(project->arena, path, strcspn(path, "/\\")));
    AssetKind kind = text_equal(group, "scripts") ? ASSET_SCRIPT : ASSET_OTHER;
    Asset *asset = asset_create(project, text_equal(group, "objects") ? ASSET_OBJECT : kind, name);
    asset->group = group;
    asset->path = path;
    asset->entry = entry->span;
    VEC_PUSH(project->arena, project->assets, asset);
}

void yyp_read_index(Project *project)
{
    const Json *root = json_parse(project->arena, project->diagnostics, project->index);
    project->index_json = root;
    project->dialect = root ? dialect_detect(project, root) : NULL;
    if (!project->dialect || !has_list(project, root, "resources") ||
        !has_list(project, root, "Folders"))
        return;
    const Json *resources = json_member(root, "resources");
    VEC_EACH (i, resources->children)
        read_entry(project, resources->children.items[i]);
    declare_each(project, json_member(root, "AudioGroups"), HOST_ASSET);
}

static int read_integer(const Json *owner, const char *key)
{
    double number = json_number(owner, key, 0);
    return number >= 0 && number <= INT_MAX ? (int)number : -1;
}

static BundleEvent read_event(const Json *entry)
{
    BundleEvent event = {.type = read_integer(entry, "eventType"),
                         .number = read_integer(entry, "eventNum")};
    if (event.type == EVENT_COLLISION)
        event.collision_object = json_reference(entry, "collisionObjectId");
    return event;
}

static void add_code(Project *project, Asset *asset, Code code)
{
    const Source *source = code.path ? files_read(&project->files, code.path) : NULL;
    code.event.code = source ? source->text : str_from("");
    if (source)
        code.place = (Span){source, 0, 0};
    VEC_PUSH(project->arena, asset->code, code);
}

static void read_stray_files(Project *project, Asset *asset)
{
    NameVec names = files_list(&project->files, path_parent(project->arena, asset->path));
    VEC_EACH (i, names) {
        const char *path = beside(project->arena, asset, names.items[i]);
        bool is_stray = path_has_extension(path, ".gml");
        VEC_EACH (j, asset->code)
            is_stray = is_stray && !equal_without_case(asset->code.items[j].path, path);
        if (is_stray)
            add_code(project, asset, (Code){.path = path, .is_stray = true});
    }
}

static void read_object(Project *project, Asset *asset)
{
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        const char *key = property_spellings[property].yy_key;
        const Json *value = json_member(asset->json, key);
        if (value && !property_spellings[property].group)
            asset->properties[property] = value->boolean ? "true" : "false";
        else if (json_reference(asset->json, key))
            asset->properties[property] = json_reference(asset->json, key);
    }
    const Json *events = json_member(asset->json, "eventList");
    for (int i = 0; i < json_count(events); i++) {
        Code code = {.event = read_event(json_item(events, i)),
                     .place = json_item(events, i)->span};
        code.path = yyp_code_path(project->arena, asset, &code.event);
        add_code(project, asset, code);
    }
    read_stray_files(project, asset);
}

static void read_extension(Project *project, Asset *asset)
{
    const Json *files = json_member(asset->json, "files");
    for (int i = 0; i < json_count(files); i++) {
        const Json *file = json_item(files, i);
        declare_each(project, json_member(file, "functions"), HOST_FUNCTION);
        declare_each(project, json_member(file, "constants"), HOST_MACRO);
        const char *name = json_string(file, "filename");
        if (name && path_has_extension(name, ".gml"))
            asset_add_other_code(project, asset, beside(project->arena, asset, name));
    }
}

static void add_code_beside(Project *project, Asset *asset, const char *prefix, const char *name)
{
    const char *file = text_format(project->arena, "%s%s.gml", prefix, name);
    asset_add_other_code(project, asset, beside(project->arena, asset, file));
}

static void add_snippet(Project *project, Asset *asset, const char *code)
{
    if (code)
        VEC_PUSH(project->arena, asset->other_code, str_from(code));
}

// Layers nest, and so do a sequence's tracks, so this goes by what each part says it is.
static void read_part(Project *project, Asset *asset, const Json *part)
{
    if (text_equal(part->key, "eventList") || text_equal(part->key, "parentObjectId"))
        return;
    const char *path = json_string(part, "path");
    if (text_starts_with(path, "objects/") || text_starts_with(path, "scripts/"))
        asset_add_reference(project, asset, path_stem(project->arena, path), part->span);

    const char *type = json_string(part, "resourceType");
    const char *name = json_string(part, "name");
    if (text_equal(type, "GMRInstance") && name) {
        host_declare_instance(project->arena, &project->host, name);
        if (json_boolean(part, "hasCreationCode", false))
            add_code_beside(project, asset, "InstanceCreationCode_", name);
    } else if (text_equal(type, "GMObjectProperty")) {
        add_snippet(project, asset, name ? text_format(project->arena, "%s = 0", name) : NULL);
        add_snippet(project, asset, json_string(part, "value"));
    } else if (text_equal(type, "GMOverriddenProperty")) {
        add_snippet(project, asset, json_string(part, "value"));
    } else if (text_equal(type, "GMMoment")) {
        add_code_beside(project, asset, "moment_",
                        text_format(project->arena, "%d", read_integer(part, "moment")));
    }
    VEC_EACH (i, part->children)
        if (part->children.items[i]->children.count > 0)
            read_part(project, asset, part->children.items[i]);
}

// Whether such an asset can hold code, declare a name or refer to an object.
static bool is_worth_reading(const char *group)
{
    static const char *const groups[] = {"scripts",   "objects",   "rooms",
                                         "timelines", "sequences", "extensions"};
    for (int i = 0; i < COUNT_OF(groups); i++)
        if (text_equal(group, groups[i]))
            return true;
    return false;
}

void yyp_read_asset(Project *project, Asset *asset)
{
    if (!is_worth_reading(asset->group))
        return;
    asset->source = files_read(&project->files, asset->path);
    if (asset->source)
        asset->json = json_parse(project->arena, project->diagnostics, asset->source);
    if (asset->json)
        read_part(project, asset, asset->json);

    const char *creation_code = json_string(asset->json, "creationCodeFile");
    if (asset->kind == ASSET_SCRIPT)
        add_code(project, asset, (Code){.path = yyp_code_path(project->arena, asset, NULL)});
    else if (asset->kind == ASSET_OBJECT)
        read_object(project, asset);
    else if (text_equal(asset->group, "extensions"))
        read_extension(project, asset);
    else if (creation_code && *creation_code)
        add_code_beside(project, asset, "", "RoomCreationCode");
}
