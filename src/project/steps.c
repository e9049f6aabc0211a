#include "project/steps.h"

#include "base/os.h"
#include "base/path.h"

static void add(Steps *steps, StepKind kind, const char *path, Str text)
{
    Step step = {kind, files_locate(steps->files, path), text};
    VEC_PUSH(steps->files->arena, steps->list, step);
}

void steps_write(Steps *steps, const char *path, Str text)
{
    add(steps, STEP_WRITE, path, text);
}

void steps_delete(Steps *steps, const char *path)
{
    add(steps, STEP_DELETE, path, (Str){0});
}

void steps_prune(Steps *steps, const char *path)
{
    add(steps, STEP_PRUNE, path, (Str){0});
}

void steps_append(Steps *steps, const Steps *more)
{
    VEC_EACH (i, more->list)
        VEC_PUSH(steps->files->arena, steps->list, more->list.items[i]);
}

// Whether the folder exists and is now empty.
static bool sweep(Arena *arena, const char *folder)
{
    NameVec names = {0};
    bool is_empty = !os_list_directory(arena, folder, &names);
    VEC_EACH (i, names) {
        if (!text_ends_with(names.items[i], OS_TEMPORARY_SUFFIX) ||
            os_remove(arena, path_join(arena, folder, names.items[i])))
            is_empty = false;
    }
    return is_empty;
}

void steps_sweep(Files *files, const char *path)
{
    sweep(files->arena, files_locate(files, path));
}

static bool is_as_read(Arena *arena, const char *path, const Source *known)
{
    Str text;
    if (!known)
        return !os_exists(path);
    return !os_read_file(arena, path, &text) && str_equal(text, known->text);
}

static OsError perform(Files *files, const Step *step)
{
    Arena *arena = files->arena;
    if (step->kind == STEP_PRUNE)
        return sweep(arena, step->path) ? os_remove(arena, step->path) : NULL;
    if (step->kind == STEP_DELETE) {
        map_put(arena, &files->sources, step->path, NULL);
        return os_remove(arena, step->path);
    }
    map_put(arena, &files->sources, step->path, source_create(arena, step->path, step->text));
    OsError error = os_make_directories(arena, path_parent(arena, step->path));
    return error ? error : os_write_file(arena, step->path, step->text, OS_FILE_PLAIN);
}

static bool run_step(Files *files, const Step *step)
{
    const Source *known = map_get(&files->sources, step->path);
    if (step->kind == STEP_WRITE && known && str_equal(known->text, step->text))
        return true;
    if (step->kind == STEP_DELETE && !known)
        return true;
    if (step->kind != STEP_PRUNE && !is_as_read(files->arena, step->path, known)) {
        diagnostics_report(files->diagnostics, "E0611", (Span){0},
                           "another program changed `%s` during the build", step->path)
            ->help = "build again";
        return false;
    }
    OsError error = perform(files, step);
    if (error) {
        Diagnostic *report =
            diagnostics_report(files->diagnostics, "E0610", (Span){0}, "cannot %s `%s`: %s",
                               step->kind == STEP_WRITE ? "write" : "remove", step->path, error);
        report->note = "the project still loads, but its generated code may be out of date";
        report->help = "remove the cause and build again";
    }
    return !error;
}

bool steps_run(const Steps *steps)
{
    VEC_EACH (i, steps->list)
        if (!run_step(steps->files, &steps->list.items[i]))
            return false;
    return true;
}
