#include "cli/console.h"
#include "cli/input.h"

static ExitStatus check(Arena *arena, const Options *options)
{
    Diagnostics diagnostics = {.arena = arena};
    const char *project_file;
    ExitStatus status = input_find_project(&diagnostics, options, &project_file);
    if (status == STATUS_USAGE)
        return status;
    if (status == STATUS_SUCCESS) {
        Compiled compiled = input_compile(&diagnostics, options, project_file, PROJECT_READ);
        if (compiled.project && compiled.bundle)
            project_check(compiled.project, compiled.bundle);
        project_close(compiled.project);
    }
    return console_report_all(&diagnostics, options);
}

const Command command_check = {
    .name = "check",
    .operands = "PATH...",
    .summary = "Report mistakes, and write nothing",
    .description =
        "Reports what `build` would about the same paths, and notes as well, but writes\n"
        "no file. The exit status is 1 if there is an error; warnings leave it 0.\n",
    .examples = "pygml check game.py\n"
                "pygml check MyGame/MyGame.yyp --format json\n",
    .options = OPTION_BIT(OPTION_FORMAT),
    .run = check,
};
