// Takes the compiler's place in `pygml-scripted`, so that a test can hand the project writer any
// bundle at all, even one that the compiler would never make. python/main.py holds JSON:
//
//     {"scripts": {"name": "code"}, "runtime": {...}, "show_host": true,
//      "objects": {"Bat": {"parent": "Enemy", "solid": true, "events": [[3, 0, "code"],
//                                                                       [4, "obj_wall", "code"]]}},
//      "meanwhile": {"path": "text"}}
//
// `meanwhile` stands for another program that writes files while the compiler runs.
#include "base/os.h"
#include "base/path.h"
#include "compiler/compiler.h"
#include "project/json.h"

static void add_scripts(Arena *arena, Bundle *bundle, const Json *scripts, bool is_runtime)
{
    for (int i = 0; i < json_count(scripts); i++) {
        const Json *script = json_item(scripts, i);
        VEC_PUSH(arena, bundle->scripts,
                 ((BundleScript){.name = script->key,
                                 .code = str_from(script->string),
                                 .is_runtime = is_runtime}));
    }
}

static Setting read_setting(const Json *object, const char *key)
{
    if (!json_member(object, key))
        return SETTING_UNSET;
    return json_boolean(object, key, false) ? SETTING_ON : SETTING_OFF;
}

static BundleObject read_object(Arena *arena, const Json *json)
{
    BundleObject object = {
        .name = json->key,
        .origin = json->span,
        .parent = json_string(json, "parent"),
        .sprite = json_string(json, "sprite"),
        .mask = json_string(json, "mask"),
        .visible = read_setting(json, "visible"),
        .solid = read_setting(json, "solid"),
        .persistent = read_setting(json, "persistent"),
    };
    const Json *events = json_member(json, "events");
    for (int i = 0; i < json_count(events); i++) {
        Json *const *parts = json_item(events, i)->children.items;
        BundleEvent event = {.type = (int)parts[0]->number,
                             .number = (int)parts[1]->number,
                             .collision_object = parts[1]->string,
                             .code = str_from(parts[2]->string)};
        VEC_PUSH(arena, object.events, event);
    }
    return object;
}

static void show_host(const Host *host)
{
    static const char *const kinds[] = {
        [HOST_OBJECT] = "object",     [HOST_ASSET] = "asset",
        [HOST_FUNCTION] = "function", [HOST_CONSTRUCTOR] = "constructor",
        [HOST_SCRIPT_FILE] = "file",  [HOST_MACRO] = "macro",
        [HOST_ENUM] = "enum",         [HOST_GLOBALVAR] = "globalvar",
    };
    VEC_EACH (i, host->names.entries) {
        const HostName *entry = host->names.entries.items[i].value;
        printf("name %s %s", entry->name, kinds[entry->kind]);
        if (entry->parent)
            printf(" %s", entry->parent);
        VEC_EACH (j, entry->members)
            printf(" %s", entry->members.items[j]);
        printf("\n");
    }
    VEC_EACH (i, host->identifiers.entries)
        printf("identifier %s\n", host->identifiers.entries.items[i].key);
}

Bundle *compiler_compile(Arena *arena, Diagnostics *diagnostics, const CompileOptions *options)
{
    const char *path = options->paths.items[0];
    path = os_is_directory(path) ? path_join(arena, path, "main.py") : path;
    Str text;
    OsError error = os_read_file(arena, path, &text);
    if (error) {
        diagnostics_report(diagnostics, "E0001", (Span){0}, "cannot read `%s`: %s", path, error);
        return NULL;
    }
    const Json *script = json_parse(arena, diagnostics, source_create(arena, path, text));
    if (!script)
        return NULL;
    if (json_boolean(script, "show_host", false))
        show_host(options->host);
    const Json *files = json_member(script, "meanwhile");
    for (int i = 0; i < json_count(files); i++)
        os_write_file(arena, json_item(files, i)->key, str_from(json_item(files, i)->string),
                      OS_FILE_PLAIN);

    Bundle *bundle = ARENA_NEW(arena, Bundle);
    bundle->target = options->target;
    add_scripts(arena, bundle, json_member(script, "scripts"), false);
    add_scripts(arena, bundle, json_member(script, "runtime"), true);
    const Json *objects = json_member(script, "objects");
    for (int i = 0; i < json_count(objects); i++)
        VEC_PUSH(arena, bundle->objects, read_object(arena, json_item(objects, i)));
    return bundle;
}
