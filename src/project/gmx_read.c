// Reads a `.project.gmx` and its assets. Files that are listed but missing are passed over.
#include "project/gmx.h"

#include "base/path.h"
#include "project/gml_scan.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *entry; // the element that lists one
    const char *group;
    const char *suffix; // that the entry leaves off its path; NULL if pygml need not read the file
} EntryKind;

static const EntryKind entry_kinds[] = {
    {"script", "scripts", ""},
    {"object", "objects", ".object.gmx"},
    {"room", "rooms", ".room.gmx"},
    {"timeline", "timelines", ".timeline.gmx"},
    {"extension", "extensions", ".extension.gmx"},
    {"Config", "configs", ".config.gmx"},
    {"sprite", "sprites", NULL},
    {"sound", "sounds", NULL},
    {"background", "backgrounds", NULL},
    {"path", "paths", NULL},
    {"font", "fonts", NULL},
    {"shader", "shaders", NULL},
};

static const char *entry_path(Arena *arena, const Xml *entry)
{
    char *path = text_copy(arena, entry->text, strlen(entry->text));
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    return path;
}

const char *gmx_entry_name(Arena *arena, const Xml *entry)
{
    const char *path = entry_path(arena, entry);
    bool has_extension = text_equal(entry->name, "script") || text_equal(entry->name, "shader");
    return has_extension ? path_stem(arena, path) : path_name(path);
}

// The project's and a configuration's are `<constant name="K">value</constant>`; an extension's
// have children instead.
static void read_constant(Project *project, const Xml *constant)
{
    const char *name = xml_attribute(constant, "name");
    const char *value = name ? constant->text : xml_child_text(constant, "value");
    project_declare(project, name ? name : xml_child_text(constant, "name"), HOST_MACRO);
    if (value)
        gml_scan(project->arena, &project->host, TARGET_CLASSIC, str_from(value), false);
}

static void read_constants(Project *project, const Xml *element)
{
    if (text_equal(element->name, "constant"))
        read_constant(project, element);
    VEC_EACH (i, element->children)
        read_constants(project, element->children.items[i]);
}

static const Xml *parse_file(Project *project, const Source *source)
{
    return source ? xml_parse(project->arena, project->diagnostics, source) : NULL;
}

static void add_entry(Project *project, const Xml *entry, const EntryKind *kind, const char *folder)
{
    Arena *arena = project->arena;
    const char *path =
        text_format(arena, "%s%s", entry_path(arena, entry), kind->suffix ? kind->suffix : "");
    if (text_equal(kind->entry, "Config")) {
        const Xml *config = parse_file(project, files_read(&project->files, path));
        if (config)
            read_constants(project, config);
        return;
    }
    AssetKind asset_kind = text_equal(kind->entry, "script") ? ASSET_SCRIPT : ASSET_OTHER;
    Asset *asset =
        asset_create(project, text_equal(kind->entry, "object") ? ASSET_OBJECT : asset_kind,
                     gmx_entry_name(arena, entry));
    asset->group = kind->group;
    asset->path = path;
    asset->entry = entry->span;
    asset->is_in_our_folder = text_equal(folder, IDE_FOLDER) || text_equal(folder, RUNTIME_FOLDER);
    VEC_PUSH(arena, project->assets, asset);
}

static void read_entries(Project *project, const Xml *element, const char *folder)
{
    if (text_equal(element->name, "datafiles"))
        return;
    if (text_equal(element->name, "audiogroup"))
        project_declare(project, xml_attribute(element, "name"), HOST_ASSET);
    for (int i = 0; i < COUNT_OF(entry_kinds); i++)
        if (text_equal(element->name, entry_kinds[i].entry) && !element->children.count &&
            *element->text)
            add_entry(project, element, &entry_kinds[i], folder);
    VEC_EACH (i, element->children)
        read_entries(project, element->children.items[i], xml_attribute(element, "name"));
}

void gmx_read_index(Project *project)
{
    const Xml *root = parse_file(project, project->index);
    if (root && !text_equal(root->name, "assets")) {
        diagnostics_report(
            project->diagnostics, "E0603",
            (Span){project->index, root->span.start, root->content.start},
            "pygml does not know the format of this file: its root is `<%s>`, not `<assets>`",
            root->name)
            ->help = "name the `.project.gmx` that GameMaker: Studio 1.4 saved";
    } else if (root) {
        read_entries(project, root, NULL);
        read_constants(project, root);
    }
}

// The code of an event's actions. Anything but a lone code action on `self` adds a `;` as well,
// which breaks the seal.
static Str event_code(Arena *arena, const Xml *event)
{
    Buffer code = {.arena = arena};
    VEC_EACH (i, event->children) {
        const Xml *action = event->children.items[i];
        if (i > 0 || !text_equal(xml_child_text(action, "id"), "603") ||
            !text_equal(xml_child_text(action, "whoName"), "self"))
            buffer_add(&code, "\n;\n");
        const Xml *arguments = xml_child(action, "arguments");
        for (int j = 0; j < xml_count(arguments); j++) {
            const char *text = xml_child_text(arguments->children.items[j], "string");
            buffer_format(&code, "%s%s", j > 0 ? "\n" : "", text ? text : "");
        }
    }
    return buffer_str(&code);
}

static int read_integer(const char *text)
{
    long number = text ? strtol(text, NULL, 10) : 0;
    return number >= INT_MIN && number <= INT_MAX ? (int)number : -1;
}

static void read_object(Project *project, Asset *asset)
{
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        const char *value = xml_reference(asset->xml, property_spellings[property].gmx_element);
        if (value && !property_spellings[property].group)
            value = read_integer(value) ? "true" : "false";
        if (value)
            asset->properties[property] = value;
    }
    const Xml *events = xml_child(asset->xml, "events");
    for (int i = 0; i < xml_count(events); i++) {
        const Xml *event = events->children.items[i];
        Code code = {.place = {asset->source, event->span.start, event->content.start}};
        code.event =
            (BundleEvent){read_integer(xml_attribute(event, "eventtype")),
                          read_integer(xml_attribute(event, "enumb")),
                          xml_attribute(event, "ename"), event_code(project->arena, event)};
        VEC_PUSH(project->arena, asset->code, code);
    }
}

static void add_snippet(Project *project, Asset *asset, const char *code)
{
    if (code && *code)
        VEC_PUSH(project->arena, asset->other_code, str_from(code));
}

static void read_extension_file(Project *project, Asset *asset, const char *name)
{
    if (path_has_extension(name, ".gml"))
        asset_add_other_code(project, asset,
                             text_format(project->arena, "extensions/%s/%s", asset->name, name));
}

static void read_part(Project *project, Asset *asset, const Xml *part)
{
    // A room's instances and views, and what drag-and-drop actions apply to or take.
    const char *used = xml_attribute(part, "objName");
    if (text_equal(part->name, "whoName") || text_equal(part->name, "script") ||
        (text_equal(part->name, "object") && !part->children.count))
        used = part->text;
    if (used)
        asset_add_reference(project, asset, used, part->span);

    if (text_equal(part->name, "instance")) {
        host_declare_instance(project->arena, &project->host, xml_attribute(part, "name"));
        add_snippet(project, asset, xml_attribute(part, "code"));
    } else if (text_equal(part->name, "code") ||
               (text_equal(part->name, "string") && asset->kind != ASSET_OBJECT)) {
        add_snippet(project, asset, part->text);
    } else if (text_equal(part->name, "function")) {
        project_declare(project, xml_child_text(part, "name"), HOST_FUNCTION);
    } else if (text_equal(part->name, "constant")) {
        read_constant(project, part);
    } else if (text_equal(part->name, "filename")) {
        read_extension_file(project, asset, part->text);
    }
    VEC_EACH (i, part->children)
        read_part(project, asset, part->children.items[i]);
}

void gmx_read_asset(Project *project, Asset *asset)
{
    if (asset->kind != ASSET_SCRIPT && !text_ends_with(asset->path, ".gmx"))
        return;
    asset->source = files_read(&project->files, asset->path);
    if (asset->kind == ASSET_SCRIPT) {
        Code code = {.path = asset->path, .place = {asset->source, 0, 0}};
        code.event.code = asset->source ? asset->source->text : str_from("");
        VEC_PUSH(project->arena, asset->code, code);
        return;
    }
    asset->xml = parse_file(project, asset->source);
    if (asset->xml)
        read_part(project, asset, asset->xml);
    if (asset->kind == ASSET_OBJECT)
        read_object(project, asset);
}
