#include "project/yyp.h"

#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Detection

static const Dialect *refuse(Project *project, Span place, const char *what, const char *help)
{
    diagnostics_report(project->diagnostics, "E0603", place, "pygml does not know the format of %s",
                       what)
        ->help = help;
    return NULL;
}

static const Dialect *refuse_member(Project *project, const Json *member)
{
    Span place = {member->span.source, member->key_start, member->span.end};
    Str value = span_text(member->span);
    return refuse(project, place,
                  text_format(project->arena, "this file: `%s` %.*s", member->key,
                              value.length > 40 ? 40 : (int)value.length, value.bytes),
                  "pygml knows the projects of GameMaker 2.3 to 2026.0; look for a newer pygml");
}

static bool is_known_tag(const Json *tag)
{
    return text_equal(tag->string, "") || text_equal(tag->string, "v1");
}

// Scripts and events went to v1 in 2024.6, whose betas are 2024.600. Only a project with no script
// and no event to copy from depends on this.
static const char *guess_code_tag(const Json *root)
{
    const char *version = json_string(json_member(root, "MetaData"), "IDEVersion");
    if (text_equal(json_string(root, "$GMProject"), "v1"))
        return "v1";
    if (!text_starts_with(version, "2024."))
        return "";
    long month = strtol(version + strlen("2024."), NULL, 10);
    return (month >= 100 ? month / 100 : month) >= 6 ? "v1" : "";
}

const Dialect *dialect_detect(Project *project, const Json *root)
{
    const Json *model = json_member(root, "modelName");
    if (model)
        return refuse(project, model->span, "GameMaker Studio 2.2 and older",
                      "open the project in GameMaker 2.3 or later, which converts it");
    const Json *version = json_member(root, "resourceVersion");
    if (!version || !text_equal(json_string(root, "resourceType"), "GMProject"))
        return refuse(project, (Span){project->index, 0, 0}, "this file, which has no `GMProject`",
                      "name the `.yyp` that GameMaker saved");

    Dialect *dialect = ARENA_NEW(project->arena, Dialect);
    const Json *tag = json_member(root, "$GMProject");
    const char *number = version->string ? version->string : "";
    bool is_early = strlen(number) == 3 && strcmp(number, "1.0") >= 0 && strcmp(number, "1.6") <= 0;
    if (tag && !is_known_tag(tag))
        return refuse_member(project, tag);
    if (tag && text_equal(number, "2.0"))
        dialect->keys = KEYS_TAGGED;
    else if (!tag && text_equal(number, "1.7"))
        dialect->keys = KEYS_SORTED;
    else if (!tag && is_early)
        dialect->keys =
            text_equal(json_item(root, 0)->key, "resourceType") ? KEYS_TYPE_FIRST : KEYS_TYPE_LAST;
    else
        return refuse_member(project, version);

    const Json *entry = json_item(json_member(root, "resources"), 0);
    dialect->has_order = entry ? json_member(entry, "order") != NULL : is_early;
    dialect->has_managed = dialect->keys != KEYS_TYPE_LAST;
    dialect->script_tag = dialect->event_tag = guess_code_tag(root);
    return dialect;
}

// Notes the tag in `*found` unless that has one, and says whether it is known.
static bool take_tag(Project *project, const Json *owner, const char *key, const char **found)
{
    const Json *tag = json_member(owner, key);
    if (tag && !(found ? is_known_tag(tag) : text_equal(tag->string, "")))
        return refuse_member(project, tag) != NULL;
    if (tag && found && !text_equal(*found, "v1"))
        *found = tag->string;
    return true;
}

const Dialect *dialect_refine(Project *project)
{
    Dialect *dialect = ARENA_NEW(project->arena, Dialect);
    *dialect = *project->dialect;
    const char *script_tag = NULL;
    const char *event_tag = NULL;
    if (!take_tag(project, json_item(json_member(project->index_json, "Folders"), 0), "$GMFolder",
                  NULL))
        return NULL;
    VEC_EACH (i, project->assets) {
        const Json *json = project->assets.items[i]->json;
        if (!take_tag(project, json, "$GMScript", &script_tag) ||
            !take_tag(project, json, "$GMObject", NULL) ||
            !take_tag(project, json_item(json_member(json, "eventList"), 0), "$GMEvent",
                      &event_tag))
            return NULL;
        dialect->has_managed |= json_member(json, "managed") != NULL;
    }
    if (script_tag || event_tag) {
        dialect->script_tag = script_tag ? script_tag : event_tag;
        dialect->event_tag = event_tag ? event_tag : script_tag;
    }
    return dialect;
}

// Order

static int path_rank(char character)
{
    static const char marks[] = " _-./";
    const char *mark = strchr(marks, character);
    if (!character)
        return 0;
    return mark ? (int)(mark - marks) + 1 : (int)sizeof marks + tolower((unsigned char)character);
}

int dialect_compare_paths(const char *a, const char *b)
{
    for (; *a && path_rank(*a) == path_rank(*b); a++)
        b++;
    return path_rank(*a) - path_rank(*b);
}

// New text

typedef struct {
    const char *key;
    const char *value; // NULL leaves the member out
} Member;

// A resource of any type. Its own members are in the fixed order of the older dialects.
typedef struct {
    const char *type;
    const char *tag;
    const char *name;
    const Member *members;
    int member_count;
    bool is_file;
} Resource;

typedef VEC(Member) MemberVec;

static int compare_members(const void *a, const void *b)
{
    return dialect_compare_paths(((const Member *)a)->key, ((const Member *)b)->key);
}

static MemberVec arrange(Arena *arena, KeyOrder keys, const Resource *resource)
{
    Member type = {"resourceType", json_quote(arena, resource->type)};
    Member version = {"resourceVersion", keys == KEYS_TAGGED ? "\"2.0\"" : "\"1.0\""};
    Member name = {"name", json_quote(arena, resource->name)};
    Member tags[] = {{text_format(arena, "$%s", resource->type), json_quote(arena, resource->tag)},
                     {"%Name", name.value}};
    Member head[] = {type, version, name};
    Member tail[] = {version, name, {"tags", "[]"}, type};

    MemberVec members = {0};
    for (int i = 0; keys == KEYS_TAGGED && i < COUNT_OF(tags); i++)
        VEC_PUSH(arena, members, tags[i]);
    for (int i = 0; keys != KEYS_TYPE_LAST && i < COUNT_OF(head); i++)
        VEC_PUSH(arena, members, head[i]);
    for (int i = 0; i < resource->member_count; i++)
        if (resource->members[i].value)
            VEC_PUSH(arena, members, resource->members[i]);
    for (int i = 0; keys == KEYS_TYPE_LAST && i < COUNT_OF(tail); i++)
        VEC_PUSH(arena, members, tail[i]);

    int unsorted = keys == KEYS_TAGGED ? COUNT_OF(tags) : COUNT_OF(head);
    if (keys >= KEYS_SORTED)
        qsort(members.items + unsorted, (size_t)(members.count - unsorted), sizeof(Member),
              compare_members);
    return members;
}

static const char *space_after_colon(const Dialect *dialect)
{
    return dialect->keys == KEYS_TAGGED ? "" : " ";
}

static const char *print(Arena *arena, const Dialect *dialect, Resource resource)
{
    MemberVec members = arrange(arena, dialect->keys, &resource);
    Buffer text = {.arena = arena};
    buffer_add(&text, "{");
    VEC_EACH (i, members)
        buffer_format(&text, "%s\"%s\":%s%s,", resource.is_file ? "\n  " : "", members.items[i].key,
                      resource.is_file ? space_after_colon(dialect) : "", members.items[i].value);
    buffer_add(&text, resource.is_file ? "\n}" : "}");
    return buffer_str(&text).bytes;
}

const char *dialect_reference(Arena *arena, const Dialect *dialect, const char *path)
{
    const char *space = space_after_colon(dialect);
    return text_format(arena, "{\n    \"name\":%s%s,\n    \"path\":%s%s,\n  }", space,
                       json_quote(arena, path_stem(arena, path)), space, json_quote(arena, path));
}

static const char *inline_reference(Arena *arena, const char *group, const char *name)
{
    return text_format(arena, "{\"name\":%s,\"path\":%s,}", json_quote(arena, name),
                       json_quote(arena, yyp_path(arena, group, name)));
}

const char *dialect_asset(Arena *arena, const Dialect *dialect, const Asset *asset,
                          const char *folder)
{
    Member parent = {"parent", dialect_reference(arena, dialect, folder)};
    const Member script[] = {{"isDnD", "false"}, {"isCompatibility", "false"}, parent};
    if (asset->kind == ASSET_SCRIPT)
        return print(arena, dialect,
                     (Resource){"GMScript", dialect->script_tag, asset->name, script,
                                COUNT_OF(script), true});
    const Member object[] = {
        {"spriteId", "null"},
        {"solid", "false"},
        {"visible", "true"},
        {"managed", dialect->has_managed ? "true" : NULL},
        {"spriteMaskId", "null"},
        {"persistent", "false"},
        {"parentObjectId", "null"},
        {"physicsObject", "false"},
        {"physicsSensor", "false"},
        {"physicsShape", "1"},
        {"physicsGroup", "1"},
        {"physicsDensity", "0.5"},
        {"physicsRestitution", "0.1"},
        {"physicsLinearDamping", "0.1"},
        {"physicsAngularDamping", "0.1"},
        {"physicsFriction", "0.2"},
        {"physicsStartAwake", "true"},
        {"physicsKinematic", "false"},
        {"physicsShapePoints", "[]"},
        {"eventList", "[]"},
        {"properties", "[]"},
        {"overriddenProperties", "[]"},
        parent,
    };
    return print(arena, dialect,
                 (Resource){"GMObject", "", asset->name, object, COUNT_OF(object), true});
}

const char *dialect_event(Arena *arena, const Dialect *dialect, const BundleEvent *event)
{
    const char *other = event->collision_object;
    const Member members[] = {
        {"isDnD", "false"},
        {"eventNum", text_format(arena, "%d", other ? 0 : event->number)},
        {"eventType", text_format(arena, "%d", event->type)},
        {"collisionObjectId", other ? inline_reference(arena, "objects", other) : "null"},
    };
    return print(arena, dialect,
                 (Resource){"GMEvent", dialect->event_tag, "", members, COUNT_OF(members), false});
}

const char *dialect_folder(Arena *arena, const Dialect *dialect, const char *path)
{
    const Member members[] = {{"folderPath", json_quote(arena, path)},
                              {"order", dialect->has_order ? "0" : NULL}};
    return print(
        arena, dialect,
        (Resource){"GMFolder", "", path_stem(arena, path), members, COUNT_OF(members), false});
}

const char *dialect_entry(Arena *arena, const Dialect *dialect, const Asset *asset)
{
    return text_format(arena, "{\"id\":%s,%s}", inline_reference(arena, asset->group, asset->name),
                       dialect->has_order ? "\"order\":0," : "");
}
