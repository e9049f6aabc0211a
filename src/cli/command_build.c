#include "base/path.h"
#include "cli/console.h"
#include "cli/input.h"
#include "cli/listing.h"
#include "cli/output.h"

static void print_changes(const char *file, const Project *project, ProjectChanges changes)
{
    if (changes.added || changes.updated || changes.removed)
        fprintf(stderr, "%s: %d added, %d updated, %d removed\n", path_name(file), changes.added,
                changes.updated, changes.removed);
    else if (project_has_python(project))
        fprintf(stderr, "%s: up to date\n", path_name(file));
    else
        fprintf(stderr, "%s: no Python in `%s`; `pygml init` makes a start\n", path_name(file),
                project_python_folder(project));
}

static ExitStatus build_project(Diagnostics *diagnostics, const Options *options, const char *file)
{
    Compiled compiled = input_compile(diagnostics, options, file, PROJECT_WRITE);
    ProjectChanges changes = {0};
    bool is_written = compiled.bundle && project_write(compiled.project, compiled.bundle, &changes);
    ExitStatus status = console_report(diagnostics, options);
    if (is_written)
        print_changes(file, compiled.project, changes);
    project_close(compiled.project);
    return status;
}

static ExitStatus build_loose(Diagnostics *diagnostics, const Options *options)
{
    const Bundle *bundle = input_compile(diagnostics, options, NULL, PROJECT_READ).bundle;
    bool prints = !options->output || text_equal(options->output, "-");
    if (bundle && !prints)
        output_write(diagnostics, bundle, options->output, options->paths);
    ExitStatus status = console_report(diagnostics, options);
    if (!bundle || !prints)
        return status;
    listing_print(diagnostics->arena, bundle, stdout);
    return console_flush();
}

static ExitStatus build(Arena *arena, const Options *options)
{
    Diagnostics diagnostics = {.arena = arena};
    const char *project_file;
    ExitStatus status = input_find_project(&diagnostics, options, &project_file);
    if (status != STATUS_SUCCESS) {
        console_report(&diagnostics, options);
        return status;
    }
    return project_file ? build_project(&diagnostics, options, project_file)
                        : build_loose(&diagnostics, options);
}

const Command command_build = {
    .name = "build",
    .operands = "PATH...",
    .summary = "Compile Python to GML, or into a project",
    .description =
        "Compiles files or folders of Python. The GML goes to standard output: your\n"
        "scripts first, then the runtime that they need. `-o X.gml` writes that to a\n"
        "file, and `-o DIR` writes a file for each script (classic) or module (modern).\n"
        "\n"
        "Given a .yyp, a .project.gmx or the folder that holds one, it compiles the\n"
        "python/ folder beside it into the project.\n"
        "\n"
        "Nothing is written unless everything compiles.\n",
    .examples = "pygml build vectors.py -o vectors.gml\n"
                "pygml build src --target modern -o scripts\n"
                "pygml build MyGame/MyGame.yyp\n",
    .options = OPTION_BIT(OPTION_OUTPUT),
    .run = build,
};
