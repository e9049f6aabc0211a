#include "cli/output.h"

#include "base/os.h"
#include "base/path.h"
#include "cli/listing.h"

typedef struct {
    const char *path;
    Str text;
} OutputFile;

// What is to be written, and what has been done so far, so that it can be undone.
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    NameVec folders; // parents before their children
    VEC(OutputFile) files;
    NameVec folders_made;
    VEC(OsStagedFile) staged;
} Output;

void output_report_failure(Diagnostics *diagnostics, const char *path, const char *reason)
{
    diagnostics_report(diagnostics, "E0051", (Span){0}, "cannot write `%s`: %s", path, reason);
}

bool output_spares_inputs(Diagnostics *diagnostics, const char *path, NameVec inputs)
{
    if (!os_is_file(path))
        return true;
    // A link may lead to a module that the inputs only import.
    bool is_input = path_has_extension(os_absolute_path(diagnostics->arena, path), ".py");
    VEC_EACH (i, inputs)
        is_input = is_input || os_is_same_file(path, inputs.items[i]);
    if (is_input)
        diagnostics_report(diagnostics, "E0052", (Span){0},
                           "writing `%s` would overwrite source code", path)
            ->help = "choose another name for the output";
    return !is_input;
}

static bool succeeded(Output *output, const char *path, OsError error)
{
    if (error)
        output_report_failure(output->diagnostics, path, error);
    return !error;
}

static bool make_folder(Output *output, const char *path)
{
    if (os_is_directory(path))
        return true;
    const char *parent = path_parent(output->arena, path);
    if (!text_equal(parent, path) && !os_exists(parent) && !make_folder(output, parent))
        return false;
    if (!succeeded(output, path, os_make_directories(output->arena, path)))
        return false;
    VEC_PUSH(output->arena, output->folders_made, path);
    return true;
}

static bool is_up_to_date(Arena *arena, const OutputFile *file)
{
    Str old;
    return os_is_file(file->path) && !os_read_file(arena, file->path, &old) &&
           str_equal(old, file->text);
}

static bool stage(Output *output)
{
    VEC_EACH (i, output->folders) {
        if (!make_folder(output, output->folders.items[i]))
            return false;
    }
    VEC_EACH (i, output->files) {
        const OutputFile *file = &output->files.items[i];
        if (is_up_to_date(output->arena, file))
            continue;
        OsStagedFile staged;
        OsError error =
            os_stage_file(output->arena, file->path, file->text, OS_FILE_PLAIN, &staged);
        if (!succeeded(output, file->path, error))
            return false;
        VEC_PUSH(output->arena, output->staged, staged);
    }
    return true;
}

static bool commit(Output *output)
{
    VEC_EACH (i, output->staged) {
        const OsStagedFile *staged = &output->staged.items[i];
        if (!succeeded(output, staged->path, os_commit_file(output->arena, staged)))
            return false;
    }
    return true;
}

static void clean_up(Output *output)
{
    VEC_EACH (i, output->staged)
        os_discard_file(output->arena, &output->staged.items[i]);
    for (int i = output->folders_made.count - 1; i >= 0; i--)
        os_remove(output->arena, output->folders_made.items[i]);
}

static void plan_file(Output *output, const char *folder, const char *name, const char *extension,
                      Str text)
{
    Arena *arena = output->arena;
    const char *path = path_join(arena, folder, text_format(arena, "%s%s", name, extension));
    VEC_PUSH(arena, output->files, ((OutputFile){path, text}));
}

static void plan_object(Output *output, const char *root, const BundleObject *object)
{
    Arena *arena = output->arena;
    const char *folder = path_join(arena, root, text_format(arena, "objects/%s", object->name));
    VEC_PUSH(arena, output->folders, folder);
    plan_file(output, folder, "properties", ".txt", listing_properties(arena, object));
    VEC_EACH (i, object->events) {
        const BundleEvent *event = &object->events.items[i];
        plan_file(output, folder, listing_event_name(arena, event), ".gml", event->code);
    }
}

static void plan_folder(Output *output, const char *folder, const Bundle *bundle)
{
    VEC_PUSH(output->arena, output->folders, folder);
    VEC_EACH (i, bundle->scripts) {
        const BundleScript *script = &bundle->scripts.items[i];
        plan_file(output, folder, script->name, ".gml", script->code);
    }
    VEC_EACH (i, bundle->objects)
        plan_object(output, folder, &bundle->objects.items[i]);
}

static bool takes_one_text(const char *path)
{
    bool is_device = os_exists(path) && !os_is_file(path);
    return !os_is_directory(path) && (is_device || path_has_extension(path, ".gml"));
}

static void carry_out(Output *output, NameVec inputs)
{
    VEC_EACH (i, output->files) {
        if (!output_spares_inputs(output->diagnostics, output->files.items[i].path, inputs))
            return;
    }
    if (!stage(output) || !commit(output))
        clean_up(output);
}

void output_write_text(Diagnostics *diagnostics, Str text, const char *path, NameVec inputs)
{
    if (!takes_one_text(path)) {
        diagnostics_report(diagnostics, "E0053", (Span){0},
                           "`%s` is not a .gml file, so nothing is written", path)
            ->help = "give `-o` a name that ends in .gml";
        return;
    }
    Output output = {.arena = diagnostics->arena, .diagnostics = diagnostics};
    plan_file(&output, "", path, "", text);
    carry_out(&output, inputs);
}

void output_write(Diagnostics *diagnostics, const Bundle *bundle, const char *path, NameVec inputs)
{
    if (takes_one_text(path)) {
        output_write_text(diagnostics, listing_write(diagnostics->arena, bundle), path, inputs);
    } else if (os_is_file(path)) {
        diagnostics_report(diagnostics, "E0053", (Span){0},
                           "`%s` is a file, but not a .gml file, so it is left as it is", path)
            ->help = "give `-o` a folder, or a name that ends in .gml";
    } else {
        Output output = {.arena = diagnostics->arena, .diagnostics = diagnostics};
        plan_folder(&output, path, bundle);
        carry_out(&output, inputs);
    }
}
