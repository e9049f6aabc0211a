#include "cli/console.h"
#include "cli/input.h"
#include "project/setup.h"

static void print_files(SetupFiles files)
{
    VEC_EACH (i, files) {
        const SetupFile *file = &files.items[i];
        fprintf(stderr, "  %-7s %s\n", file->is_new ? "created" : "kept", file->path);
        if (file->advice)
            fprintf(stderr, "          %s\n", file->advice);
    }
}

static void print_next_step(const Project *project, const char *file)
{
    if (project_target(project) == TARGET_MODERN)
        fprintf(stderr,
                "GameMaker now compiles python/ whenever you run the game. To see your objects\n"
                "in the IDE at once: pygml build \"%s\"\n",
                file);
    else
        fprintf(stderr,
                "GameMaker: Studio 1.4 has no build hook. Run build.bat before you run the game,\n"
                "or leave this running: pygml watch \"%s\"\n",
                file);
}

static ExitStatus init(Arena *arena, const Options *options)
{
    Diagnostics diagnostics = {.arena = arena};
    const char *file = NULL;
    ExitStatus status = input_find_project(&diagnostics, options, &file);
    if (status == STATUS_USAGE)
        return status;
    if (status == STATUS_SUCCESS && !file)
        diagnostics_report(&diagnostics, "E0601", (Span){0}, "`%s` is not a GameMaker project",
                           options->paths.items[0])
            ->help =
            "create one in GameMaker, then name its `.yyp`, its `.project.gmx` or its folder";

    Project *project =
        diagnostics.error_count ? NULL : project_open(arena, &diagnostics, file, PROJECT_WRITE);
    SetupFiles files = {0};
    bool is_done = project && project_set_up(project, &files);
    print_files(files);
    if (is_done)
        print_next_step(project, file);
    project_close(project);
    return console_report(&diagnostics, options);
}

const Command command_init = {
    .name = "init",
    .operands = "PROJECT",
    .summary = "Set a GameMaker project up for Python",
    .description =
        "Adds python/main.py, the hook that compiles it when you run the game (for 1.4,\n"
        "a build.bat), settings for pyright, mypy and pytest, and the `gm` package that\n"
        "they need.\n"
        "\n"
        "It never replaces a file of yours, so it is safe to run again, as after a\n"
        "fresh clone.\n",
    .examples = "pygml init MyGame/MyGame.yyp\n"
                "pygml init .\n",
    .run = init,
};
