// Finding and opening a project, and telling pygml's assets from the user's.
#include "project/model.h"

#include "base/path.h"

#include <string.h>

// A link to a parent folder would otherwise lead on for ever.
enum { DEEPEST_PYTHON_FOLDER = 32 };

static const Format *format_of(const char *path)
{
    if (path_has_extension(path, ".yyp"))
        return &yyp_format;
    return path_has_extension(path, ".project.gmx") ? &gmx_format : NULL;
}

// What the file is, if it is of GameMaker's but no project that pygml reads.
static const char *foreign_format(const char *path)
{
    static const char *const formats[][2] = {
        {".yyz", "a zipped GameMaker project"},  {".gmz", "a zipped GameMaker: Studio project"},
        {".yymps", "a GameMaker asset package"}, {".yymp", "a GameMaker asset package"},
        {".gm81", "a GameMaker 8.1 project"},    {".gmk", "a Game Maker 7 or 8 project"},
        {".gm6", "a Game Maker 6 project"},      {".gmd", "a Game Maker 5 project"},
    };
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (path_has_extension(path, formats[i][0]))
            return formats[i][1];
    return NULL;
}

ProjectSearch project_find(Arena *arena, Diagnostics *diagnostics, const char *path,
                           const char **file)
{
    if (!os_is_directory(path)) {
        *file = path;
        return format_of(path) || foreign_format(path) ? PROJECT_FOUND : PROJECT_NONE;
    }
    NameVec names = {0};
    os_list_directory(arena, path, &names);
    const char *found = NULL;
    VEC_EACH (i, names) {
        const char *candidate = path_join(arena, path, names.items[i]);
        if (names.items[i][0] == '.' || !format_of(candidate) || os_is_directory(candidate))
            continue;
        if (found) {
            diagnostics_report(diagnostics, "E0604", (Span){0},
                               "`%s` holds more than one project: `%s` and `%s`", path,
                               path_name(found), names.items[i])
                ->help = "name the project file instead of its folder";
            return PROJECT_AMBIGUOUS;
        }
        found = candidate;
    }
    *file = found;
    return found ? PROJECT_FOUND : PROJECT_NONE;
}

// The record alone would do, but for being lost; the seals alone, but for objects without events.
static bool is_ours(Project *project, const Asset *asset)
{
    if (asset->kind == ASSET_OTHER || !is_identifier(asset->name) ||
        !equal_without_case(asset->path,
                            project->format->asset_path(project->arena, asset->kind, asset->name)))
        return false;
    VEC_EACH (i, asset->code)
        if (asset->code.items[i].seal != SEAL_NONE && !asset->code.items[i].is_stray)
            return true;
    // An IDE that saves an older list brings back entries whose files a build has deleted.
    if (asset->is_in_our_folder && !asset->source)
        return true;
    return record_has(&project->record, "%s %s", kind_name(asset->kind), asset->name);
}

// A stopped build leaves these, and so does an IDE that saves an older list over ours.
static void add_unlisted_assets(Project *project)
{
    Arena *arena = project->arena;
    Map known = {0};
    VEC_EACH (i, project->assets)
        map_put(arena, &known, fold_case(arena, project->assets.items[i]->path), project);
    VEC_EACH (i, project->record.facts.entries) {
        const char *fact = project->record.facts.entries.items[i].key;
        bool is_script = text_starts_with(fact, "script ");
        if (!is_script && !text_starts_with(fact, "object "))
            continue;
        Asset *asset =
            asset_create(project, is_script ? ASSET_SCRIPT : ASSET_OBJECT, strchr(fact, ' ') + 1);
        if (map_get(&known, fold_case(arena, asset->path)))
            continue;
        map_put(arena, &known, fold_case(arena, asset->path), project);
        VEC_PUSH(arena, project->assets, asset);
    }
}

bool project_load(Project *project)
{
    Arena *arena = project->arena;
    Diagnostics *diagnostics = project->diagnostics;
    int errors_before = diagnostics->error_count;
    project->files = (Files){
        .arena = arena, .diagnostics = diagnostics, .folder = path_parent(arena, project->file)};
    project->record = (Record){.arena = arena};
    project->assets = (AssetVec){0};
    project->host = (Host){0};
    project->has_host = false;

    project->index = files_read(&project->files, path_name(project->file));
    if (project->index)
        project->format->read_index(project);
    else if (diagnostics->error_count == errors_before)
        diagnostics_report(diagnostics, "E0601", (Span){0}, "there is no project `%s`",
                           project->file);
    const Source *record = files_read(&project->files, RECORD_FILE);
    if (record)
        record_parse(&project->record, diagnostics, record);
    if (diagnostics->error_count > errors_before)
        return false;

    add_unlisted_assets(project);
    VEC_EACH (i, project->assets) {
        Asset *asset = project->assets.items[i];
        asset_read(project, asset);
        asset->is_ours = is_ours(project, asset);
    }
    if (project->format->after_reading)
        project->format->after_reading(project);
    return diagnostics->error_count == errors_before;
}

static bool lock(Project *project)
{
    const char *folder = path_parent(project->arena, project->file);
    OsError error = os_lock(project->arena, folder, &project->lock);
    if (error)
        diagnostics_report(project->diagnostics, "E0601", (Span){0}, "cannot open `%s`: %s", folder,
                           error);
    project->is_locked = !error;
    return !error;
}

Project *project_open(Arena *arena, Diagnostics *diagnostics, const char *file,
                      ProjectAccess access)
{
    Project *project = ARENA_NEW(arena, Project);
    *project = (Project){
        .arena = arena, .diagnostics = diagnostics, .file = file, .format = format_of(file)};
    if (!project->format) {
        const char *what = foreign_format(file);
        diagnostics_report(diagnostics, "E0603", (Span){0}, "`%s` is %s, which pygml cannot read",
                           file, what ? what : "a kind of file")
            ->help = "import it into GameMaker, and name the `.yyp` or `.project.gmx` that results";
        return NULL;
    }
    if ((access == PROJECT_READ || lock(project)) && project_load(project))
        return project;
    project_close(project);
    return NULL;
}

void project_close(Project *project)
{
    if (project && project->is_locked) {
        os_unlock(&project->lock);
        project->is_locked = false;
    }
}

Target project_target(const Project *project)
{
    return project->format->target;
}

const char *project_python_folder(const Project *project)
{
    Files files = {.arena = project->arena, .folder = project->files.folder};
    return files_locate(&files, "python");
}

// A folder that cannot be read counts, so that the compiler reports it and nothing is removed.
static bool holds_python(Arena *arena, const char *folder, int depth)
{
    NameVec names = {0};
    if (os_list_directory(arena, folder, &names))
        return os_exists(folder);
    VEC_EACH (i, names) {
        const char *path = path_join(arena, folder, names.items[i]);
        if (names.items[i][0] == '.')
            continue;
        if (os_is_directory(path)
                ? depth < DEEPEST_PYTHON_FOLDER && holds_python(arena, path, depth + 1)
                : path_has_extension(path, ".py"))
            return true;
    }
    return false;
}

bool project_has_python(const Project *project)
{
    return holds_python(project->arena, project_python_folder(project), 0);
}
