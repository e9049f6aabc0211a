#include "cli/input.h"

#include "base/path.h"
#include "cli/console.h"
#include "compiler/compiler.h"

static ExitStatus check_project_usage(const Options *options, const char *file)
{
    if (options->paths.count > 1)
        return console_usage_error("`%s` is a project, so it must be the only path", file);
    if (options->output)
        return console_usage_error("a project is built in place, so `-o` does not apply to `%s`",
                                   file);
    Target target = path_has_extension(file, ".yyp") ? TARGET_MODERN : TARGET_CLASSIC;
    if (options_have(options, OPTION_TARGET) && options->target != target)
        return console_usage_error("`%s` is a %s project, so `--target %s` does not apply", file,
                                   target_name(target), target_name(options->target));
    return STATUS_SUCCESS;
}

ExitStatus input_find_project(Diagnostics *diagnostics, const Options *options, const char **file)
{
    VEC_EACH (i, options->paths) {
        switch (project_find(diagnostics->arena, diagnostics, options->paths.items[i], file)) {
        case PROJECT_FOUND:
            return check_project_usage(options, *file);
        case PROJECT_AMBIGUOUS:
            return STATUS_REFUSED;
        case PROJECT_NONE:
            break;
        }
    }
    *file = NULL;
    return STATUS_SUCCESS;
}

static Bundle *compile_project(Diagnostics *diagnostics, Project *project)
{
    Arena *arena = diagnostics->arena;
    if (!project_has_python(project)) {
        Bundle *empty = ARENA_NEW(arena, Bundle);
        empty->target = project_target(project);
        return empty;
    }
    CompileOptions request = {
        .target = project_target(project),
        .mode = COMPILE_PROJECT,
        .host = project_host(project),
    };
    VEC_PUSH(arena, request.paths, project_python_folder(project));
    return request.host ? compiler_compile(arena, diagnostics, &request) : NULL;
}

Compiled input_compile(Diagnostics *diagnostics, const Options *options, const char *project_file,
                       ProjectAccess access)
{
    Arena *arena = diagnostics->arena;
    if (project_file) {
        Project *project = project_open(arena, diagnostics, project_file, access);
        return (Compiled){project, project ? compile_project(diagnostics, project) : NULL};
    }
    CompileOptions request = {
        .target = options->target,
        .mode = COMPILE_LOOSE,
        .paths = options->paths,
    };
    return (Compiled){.bundle = compiler_compile(arena, diagnostics, &request)};
}
