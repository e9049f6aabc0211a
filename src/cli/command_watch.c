// Watching is polling: it works alike on every system and on network drives, and a folder that is
// renamed, deleted or made again needs no special care.
#include "base/os.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/input.h"

enum {
    SHORTEST_PAUSE_MS = 150,
    REST_PER_WORK = 10, // a large project is looked at less often, to spare the processor
    DEEPEST_FOLDER = 32,
};

// The sum of a hash of each file's path and stamp.
typedef uint64_t Snapshot;

static uint64_t mix(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    return hash;
}

static bool is_project_file(const char *path)
{
    return path_has_extension(path, ".yyp") || path_has_extension(path, ".yy") ||
           path_has_extension(path, ".gmx") || path_has_extension(path, ".gml") ||
           path_has_extension(path, ".record");
}

// These hold most of a project's files, and nothing that a build reads.
static bool is_media_folder(const char *name)
{
    static const char *const names[] = {"sprites", "sounds",   "sound",     "background",
                                        "fonts",   "tilesets", "datafiles", "options"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (text_equal(name, names[i]))
            return true;
    return false;
}

static void look_in(Arena *arena, const char *folder, bool is_project, int depth,
                    Snapshot *snapshot)
{
    NameVec names = {0};
    os_list_directory(arena, folder, &names);
    VEC_EACH (i, names) {
        const char *name = names.items[i];
        const char *path = path_join(arena, folder, name);
        if (name[0] == '.' || (is_project && depth == 0 && is_media_folder(name)))
            continue;
        if (os_is_directory(path)) {
            if (depth < DEEPEST_FOLDER)
                look_in(arena, path, is_project, depth + 1, snapshot);
        } else if (path_has_extension(path, ".py") || (is_project && is_project_file(path))) {
            *snapshot += mix(os_stamp(path), path);
        }
    }
}

// A file stands for its whole folder, as it may import anything there.
static Snapshot take_snapshot(const Options *options)
{
    Arena *arena = arena_create();
    Diagnostics ignored = {.arena = arena};
    Snapshot snapshot = 0;
    VEC_EACH (i, options->paths) {
        const char *path = options->paths.items[i];
        const char *file = NULL;
        bool is_project = project_find(arena, &ignored, path, &file) != PROJECT_NONE;
        bool is_folder = os_is_directory(path);
        if (!is_folder && !is_project)
            snapshot += os_stamp(path);
        if (os_exists(path))
            look_in(arena, is_folder ? path : path_parent(arena, path), is_project, 0, &snapshot);
    }
    arena_destroy(arena);
    return snapshot;
}

// Returns once the files differ from `built` and have stopped changing, as an editor or Git writes
// several in a row.
static Snapshot wait_for_change(const Options *options, Snapshot built)
{
    Snapshot last = built;
    for (;;) {
        double start = os_clock();
        Snapshot now = take_snapshot(options);
        if (now != built && now == last)
            return now;
        last = now;
        os_sleep(SHORTEST_PAUSE_MS + (int)((os_clock() - start) * 1000 * REST_PER_WORK));
    }
}

// `was_project` guards a folder whose project file is away for a moment: it is not loose Python.
static ExitStatus build_once(const Options *options, bool *was_project)
{
    Arena *arena = arena_create();
    Diagnostics ignored = {.arena = arena};
    const char *file = NULL;
    const char *path = options->paths.items[0];
    bool is_project = project_find(arena, &ignored, path, &file) != PROJECT_NONE;
    ExitStatus status = STATUS_REFUSED;
    if (*was_project && !is_project)
        fprintf(stderr, "error: `%s` no longer holds a project\n", path);
    else
        status = command_build.run(arena, options);
    *was_project |= is_project;
    arena_destroy(arena);
    return status;
}

static ExitStatus watch(Arena *arena, const Options *options)
{
    (void)arena;
    bool was_project = false;
    // The snapshot comes before the build, so that an edit made during it is not missed. A build
    // that writes to a project is therefore followed by one that finds nothing to do.
    for (Snapshot built = take_snapshot(options);; built = wait_for_change(options, built)) {
        ExitStatus status = build_once(options, &was_project);
        if (status == STATUS_USAGE)
            return status;
        fprintf(stderr, "%s; watching for changes (Ctrl+C stops)\n",
                status == STATUS_SUCCESS ? "built" : "not built");
        fflush(stderr);
    }
}

const Command command_watch = {
    .name = "watch",
    .operands = "PATH...",
    .summary = "Build again whenever a file changes",
    .description = "Runs `pygml build` with the same arguments, then again on every change to the\n"
                   "Python or to the project, until you stop it. An error is shown, and the\n"
                   "watching goes on.\n",
    .examples = "pygml watch MyGame.gmx\n"
                "pygml watch src -o scripts\n",
    .options = OPTION_BIT(OPTION_OUTPUT),
    .run = watch,
};
