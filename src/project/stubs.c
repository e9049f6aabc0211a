#include "project/stubs.h"

#include "base/embedded.h"
#include "project/stub_types.h"

#include <string.h>

#define PACKAGE_SOURCE "python/gm/"

// Those of _core.py.
static const char *const own_names[] = {
    "Grid", "collision", "ds_handle",   "event",        "export", "globals",
    "gml",  "key_down",  "key_pressed", "key_released", "mouse",
};

typedef struct {
    Arena *arena;
    Map defined;
    Buffer types;      // the body of __init__.pyi
    Buffer attributes; // GameObject's
    Buffer exported;   // the items of __all__
    Buffer table;      // names.tsv
} Package;

// False if Python cannot spell the name, or the package has it already.
static bool define(Package *package, const char *name)
{
    static const char *const private_names[] = {
        "_b",     "_t",         "_objects",   "_types",     "_loader", "_core",
        "_maths", "_constants", "_stand_ins", "_instances", "testing"};
    for (int i = 0; i < COUNT_OF(private_names); i++)
        if (text_equal(name, private_names[i]))
            return false;
    bool is_special = text_starts_with(name, "__") && text_ends_with(name, "__");
    if (is_special || is_python_keyword(name) || map_get(&package->defined, name))
        return false;
    map_put(package->arena, &package->defined, name, package);
    if (!is_python_builtin(name))
        buffer_format(&package->exported, "    \"%s\",\n", name);
    return true;
}

static void add_row(Package *package, const char *kind, const char *name, const char *detail)
{
    buffer_format(&package->table, "%s\t%s\t%s\n", kind, name, detail);
}

static void add_value(Package *package, const char *kind, const char *name, const char *type)
{
    add_row(package, kind, name, "");
    buffer_format(&package->types, "%s: %s\n", name, type);
}

static void add_enum(Package *package, const char *name, NameVec members)
{
    Buffer list = {.arena = package->arena};
    Map seen = {0};
    buffer_format(&package->types, "class %s:\n", name);
    VEC_EACH (i, members) {
        if (is_python_keyword(members.items[i]) || map_get(&seen, members.items[i]))
            continue;
        map_put(package->arena, &seen, members.items[i], package);
        buffer_format(&package->types, "    %s: _t.ClassVar[_b.int]\n", members.items[i]);
        buffer_format(&list, "%s ", members.items[i]);
    }
    if (!list.length)
        buffer_add(&package->types, "    ...\n");
    add_row(package, "enum", name, buffer_str(&list).bytes);
}

// The project's names

static void add_object(Package *package, const Host *host, const HostName *object)
{
    const HostName *parent = object->parent ? map_get(&host->names, object->parent) : NULL;
    bool has_base = parent && parent->kind == HOST_OBJECT && !is_python_keyword(parent->name);
    add_row(package, "object", object->name, has_base ? parent->name : "");
    // Its variables are made by GML, out of a type checker's sight.
    buffer_format(&package->types,
                  "class %s(%s):\n"
                  "    def __getattr__(self, name: _b.str) -> _t.Any: ...\n"
                  "    def __setattr__(self, name: _b.str, value: _t.Any) -> None: ...\n",
                  object->name, has_base ? parent->name : "GameObject");
}

static void add_project_names(Package *package, Project *project)
{
    const Host *host = project_host(project);
    Map groups = {0};
    VEC_EACH (i, project->assets)
        map_put(package->arena, &groups, project->assets.items[i]->name,
                (void *)project->assets.items[i]->group);
    VEC_EACH (i, host->names.entries) {
        const HostName *entry = host->names.entries.items[i].value;
        if (entry->kind == HOST_SCRIPT_FILE || !define(package, entry->name))
            continue;
        if (entry->kind == HOST_OBJECT) {
            add_object(package, host, entry);
        } else if (entry->kind == HOST_ENUM) {
            add_enum(package, entry->name, entry->members);
        } else if (entry->kind == HOST_FUNCTION || entry->kind == HOST_CONSTRUCTOR) {
            add_row(package, "script", entry->name, "");
            buffer_format(&package->types, "def %s(*arguments: _t.Any) -> _t.Any: ...\n",
                          entry->name);
        } else {
            add_value(package, entry->kind == HOST_GLOBALVAR ? "variable" : "asset", entry->name,
                      stub_asset_type(map_get(&groups, entry->name)));
        }
    }
}

// The engine's names

static void add_attribute(Package *package, const ApiName *entry)
{
    add_row(package, "instance", entry->name, "");
    if (entry->is_read_only)
        buffer_format(&package->attributes, "    @_b.property\n    def %s(self) -> %s: ...\n",
                      entry->name, stub_value_type(entry));
    else
        buffer_format(&package->attributes, "    %s: %s\n", entry->name, stub_value_type(entry));
}

// Of GML's keywords and argument variables, only these are values in Python.
static bool is_usable(Target target, const ApiName *entry)
{
    if (entry->kind == API_KEYWORD)
        return text_equal(entry->name, "all") || text_equal(entry->name, "noone") ||
               text_equal(entry->name, "other");
    bool is_argument =
        entry->kind == API_GLOBAL_VARIABLE && text_starts_with(entry->name, "argument");
    return !is_argument && !(entry->is_deprecated && target == TARGET_CLASSIC);
}

static void add_engine_name(Package *package, const ApiName *entry)
{
    if (entry->kind == API_INSTANCE_VARIABLE) {
        add_attribute(package, entry);
    } else if (!define(package, entry->name)) {
        return;
    } else if (entry->kind == API_FUNCTION) {
        add_row(package, "function", entry->name, "");
        buffer_format(&package->types, "%s\n", stub_function(package->arena, entry));
    } else {
        add_value(package, entry->kind == API_GLOBAL_VARIABLE ? "variable" : "constant",
                  entry->name, stub_value_type(entry));
    }
}

static void add_engine_names(Package *package, Target target)
{
    Arena *arena = package->arena;
    const char *row =
        embedded_find(target == TARGET_CLASSIC ? "api/classic.tsv" : "api/modern.tsv")->text.bytes;
    Map enums = {0};
    for (row = strchr(row, '\n') + 1; *row; row = strchr(row, '\n') + 1) {
        char *name = text_copy(arena, row, strcspn(row, "\t"));
        char *dot = strchr(name, '.');
        if (dot) {
            *dot = '\0';
            if (!map_get(&enums, name))
                map_put(arena, &enums, name, ARENA_NEW(arena, NameVec));
            NameVec *members = map_get(&enums, name);
            VEC_PUSH(arena, *members, dot + 1);
            continue;
        }
        const ApiName *entry = api_find(arena, target, name);
        if (is_usable(target, entry))
            add_engine_name(package, entry);
    }
    VEC_EACH (i, enums.entries)
        if (define(package, enums.entries.items[i].key))
            add_enum(package, enums.entries.items[i].key, *(NameVec *)enums.entries.items[i].value);
}

// Files

static void write_file(Steps *steps, const char *name, Str text)
{
    const char *path = text_format(steps->files->arena, STUBS_FOLDER "/%s", name);
    files_read(steps->files, path);
    steps_write(steps, path, text);
}

static void write_generated_files(Project *project, Steps *steps)
{
    Arena *arena = project->arena;
    Buffer empty = {.arena = arena};
    Package package = {arena, {{0}, NULL, 0}, empty, empty, empty, empty};
    Buffer stub = empty;
    buffer_format(&stub, "# Written by pygml on every build.\n%s\n", stub_preamble);
    define(&package, "GameObject");
    add_project_names(&package, project);
    for (int i = 0; i < COUNT_OF(own_names); i++)
        if (define(&package, own_names[i]))
            buffer_format(&stub, "from gm._core import %s as %s\n", own_names[i], own_names[i]);
    add_engine_names(&package, project_target(project));

    buffer_format(&stub, "\nclass GameObject(_objects.GameObject):\n%s\n%s\n__all__ = [\n%s]\n",
                  package.attributes.bytes, package.types.bytes, package.exported.bytes);
    write_file(steps, "gm/__init__.pyi", buffer_str(&stub));
    write_file(steps, "gm/names.tsv", buffer_str(&package.table));
}

static bool write_package(Project *project, Diagnostics *diagnostics)
{
    Files files = {
        .arena = project->arena, .diagnostics = diagnostics, .folder = project->files.folder};
    Steps steps = {.files = &files};
    write_file(&steps, ".gitignore", str_from("# `pygml init` writes this folder again.\n*\n"));
    for (int i = 0; i < embedded_file_count; i++)
        if (text_starts_with(embedded_files[i].path, PACKAGE_SOURCE))
            write_file(&steps, embedded_files[i].path + strlen("python/"), embedded_files[i].text);
    write_generated_files(project, &steps);
    steps_sweep(&files, STUBS_FOLDER);
    steps_sweep(&files, STUBS_FOLDER "/gm");
    return steps_run(&steps);
}

bool stubs_write(Project *project)
{
    return write_package(project, project->diagnostics);
}

void stubs_refresh(Project *project)
{
    Diagnostics failures = {.arena = project->arena};
    if (os_is_directory(files_locate(&project->files, STUBS_FOLDER)) &&
        !write_package(project, &failures))
        diagnostics_report(project->diagnostics, "W0603", (Span){0},
                           "the editor's stubs are out of date")
            ->note = failures.list.items[0]->message;
}
