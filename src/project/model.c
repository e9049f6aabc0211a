#include "project/model.h"

#include "project/gml_scan.h"
#include "project/splice.h"

const PropertySpelling property_spellings[PROPERTY_COUNT] = {
    [PROPERTY_PARENT] = {"parent", "parentObjectId", "parentName", "objects", ""},
    [PROPERTY_SPRITE] = {"sprite", "spriteId", "spriteName", "sprites", ""},
    [PROPERTY_MASK] = {"mask", "spriteMaskId", "maskName", "sprites", ""},
    [PROPERTY_VISIBLE] = {"visible", "visible", "visible", NULL, "true"},
    [PROPERTY_SOLID] = {"solid", "solid", "solid", NULL, "false"},
    [PROPERTY_PERSISTENT] = {"persistent", "persistent", "persistent", NULL, "false"},
};

void project_declare(Project *project, const char *name, HostKind kind)
{
    if (name && is_identifier(name))
        host_declare(project->arena, &project->host, name, kind);
}

const char *kind_name(AssetKind kind)
{
    return kind == ASSET_SCRIPT ? "script" : "object";
}

const char *kind_group(AssetKind kind)
{
    return kind == ASSET_SCRIPT ? "scripts" : "objects";
}

const char *event_name(Arena *arena, const BundleEvent *event)
{
    static const char *const prefixes[] = {
        "Create", "Destroy", "Alarm",    "Step",       "Collision", "Keyboard", "Mouse",
        "Other",  "Draw",    "KeyPress", "KeyRelease", "Trigger",   "CleanUp",  "Gesture",
    };
    if (event->type < 0 || event->type >= COUNT_OF(prefixes))
        return NULL;
    if (event->collision_object)
        return text_format(arena, "%s_%s", prefixes[event->type], event->collision_object);
    return text_format(arena, "%s_%d", prefixes[event->type], event->number);
}

static bool is_same_event(const BundleEvent *a, const BundleEvent *b)
{
    if (a->collision_object || b->collision_object)
        return text_equal(a->collision_object, b->collision_object);
    return a->type == b->type && a->number == b->number;
}

const Code *asset_find_event(const Asset *asset, const BundleEvent *event)
{
    VEC_EACH (i, asset->code)
        if (!asset->code.items[i].is_stray && is_same_event(&asset->code.items[i].event, event))
            return &asset->code.items[i];
    return NULL;
}

const BundleEvent *draft_find_event(const Draft *draft, const BundleEvent *event)
{
    VEC_EACH (i, draft->code)
        if (is_same_event(&draft->code.items[i], event))
            return &draft->code.items[i];
    return NULL;
}

Asset *asset_create(Project *project, AssetKind kind, const char *name)
{
    Asset *asset = ARENA_NEW(project->arena, Asset);
    asset->name = name;
    asset->kind = kind;
    if (kind != ASSET_OTHER) {
        asset->group = kind_group(kind);
        asset->path = project->format->asset_path(project->arena, kind, name);
    }
    for (int property = 0; property < PROPERTY_COUNT; property++)
        asset->properties[property] = property_spellings[property].initial;
    return asset;
}

void asset_read(Project *project, Asset *asset)
{
    project->format->read_asset(project, asset);
    VEC_EACH (i, asset->code) {
        Code *code = &asset->code.items[i];
        code->seal = seal_check(project->arena, asset->name, code->event.code);
    }
}

void asset_add_reference(Project *project, Asset *asset, const char *name, Span place)
{
    VEC_PUSH(project->arena, asset->references, ((Reference){name, place}));
}

void asset_add_other_code(Project *project, Asset *asset, const char *path)
{
    const Source *source = files_read(&project->files, path);
    if (source)
        VEC_PUSH(project->arena, asset->other_code, source->text);
}

void write_code(Project *project, Steps *steps, const char *path, Str code)
{
    const Source *old = files_read(&project->files, path);
    if (old && seal_same_code(project->arena, old->text, code))
        return;
    const Source *model = old && old->line_starts.count > 1 ? old : project->index;
    steps_write(steps, path, str_from(with_line_ends(project->arena, code.bytes, model)));
}

void report_damage(Project *project, Span place, const char *lack)
{
    diagnostics_report(project->diagnostics, "E0602", place,
                       "this GameMaker file is damaged: expected %s", lack)
        ->help = "repair the file, or restore it from version control or a backup";
}
