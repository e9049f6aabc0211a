// Carries out a plan, in an order that leaves a project that loads after every step:
//
//  1. the record, with the old facts and the new
//  2. the files of assets that the project does not list yet, which nothing reads
//  3. the project file, with those added
//  4. the files of listed assets, which may now refer to the new and no longer do to the leaving
//  5. the project file, without the leaving
//  6. their files, which nothing reads any more
//  7. the record, with the new facts alone
#include "project/plan.h"

#include "base/path.h"
#include "project/stubs.h"

typedef struct {
    Steps unlisted;
    Steps listed;
    Steps deletions;
} AssetSteps;

static bool has_own_folder(const Project *project)
{
    return project->format->target == TARGET_MODERN;
}

static void write_drafts(const Plan *plan, AssetSteps *steps, ProjectChanges *changes)
{
    VEC_EACH (i, plan->drafts) {
        const Draft *draft = plan->drafts.items[i];
        bool is_listed = draft->old->entry.source != NULL;
        int steps_before = steps->listed.list.count;
        plan->project->format->write_asset(
            plan->project, draft, is_listed ? &steps->listed : &steps->unlisted, &steps->deletions);
        if (!is_listed)
            changes->added++;
        else if (steps->listed.list.count > steps_before)
            changes->updated++;
        else
            changes->unchanged++;
    }
}

static void delete_leaving(const Plan *plan, Steps *steps, ProjectChanges *changes)
{
    VEC_EACH (i, plan->leaving) {
        const Asset *asset = plan->leaving.items[i];
        VEC_EACH (j, asset->code) {
            const Code *code = &asset->code.items[j];
            if (code->path && (!code->is_stray || code->seal == SEAL_INTACT))
                steps_delete(steps, code->path);
        }
        steps_delete(steps, asset->path);
        if (has_own_folder(plan->project))
            steps_prune(steps, path_parent(plan->project->arena, asset->path));
        changes->removed++;
    }
}

// `scripts` and `objects` on disk, which a new project lacks.
static void track_directory(Plan *plan, AssetKind kind, Steps *deletions)
{
    Project *project = plan->project;
    const char *group = kind_group(kind);
    bool is_needed = false;
    VEC_EACH (i, plan->drafts)
        is_needed |= plan->drafts.items[i]->old->kind == kind;
    if (is_needed && !os_exists(files_locate(&project->files, group)))
        record_add(&plan->record, "made directory %s", group);
    if (!is_needed && record_has(&project->record, "made directory %s", group))
        steps_prune(deletions, group);
}

static void write_record(Steps *steps, const Record *record, const Record *before)
{
    const char *text = record_print(record);
    if (!record->facts.entries.count)
        steps_delete(steps, RECORD_FILE);
    else if (!text_equal(text, record_print(before)))
        steps_write(steps, RECORD_FILE, str_from(text));
}

static Record interim_record(const Plan *plan)
{
    Record record = {.arena = plan->project->arena};
    record_merge(&record, &plan->project->record, "");
    record_merge(&record, &plan->record, "");
    VEC_EACH (i, plan->leaving)
        record_add(&record, "%s %s", kind_name(plan->leaving.items[i]->kind),
                   plan->leaving.items[i]->name);
    return record;
}

static Steps order_steps(Plan *plan, ProjectChanges *changes)
{
    Project *project = plan->project;
    Steps steps = {.files = &project->files};
    AssetSteps assets = {steps, steps, steps};
    write_drafts(plan, &assets, changes);
    delete_leaving(plan, &assets.deletions, changes);
    track_directory(plan, ASSET_SCRIPT, &assets.deletions);
    track_directory(plan, ASSET_OBJECT, &assets.deletions);
    const Source *with_new =
        project->format->list(project, project->index, plan->drafts, &plan->record);
    const Source *without_old =
        project->format->unlist(project, with_new, plan->leaving, plan->drafts);
    if (plan->drafts.count)
        record_merge(&plan->record, &project->record, "made ");

    Record interim = interim_record(plan);
    write_record(&steps, &interim, &project->record);
    steps_append(&steps, &assets.unlisted);
    if (assets.listed.list.count)
        steps_write(&steps, path_name(project->file), with_new->text);
    steps_append(&steps, &assets.listed);
    steps_write(&steps, path_name(project->file), without_old->text);
    steps_append(&steps, &assets.deletions);
    write_record(&steps, &plan->record, &interim);
    return steps;
}

static void sweep_temporary_files(Project *project)
{
    steps_sweep(&project->files, "");
    steps_sweep(&project->files, kind_group(ASSET_SCRIPT));
    steps_sweep(&project->files, kind_group(ASSET_OBJECT));
    VEC_EACH (i, project->assets)
        if (project->assets.items[i]->is_ours && has_own_folder(project))
            steps_sweep(&project->files,
                        path_parent(project->arena, project->assets.items[i]->path));
}

// NULL if it reported an error.
static Plan *checked_plan(Project *project, const Bundle *bundle)
{
    int errors_before = project->diagnostics->error_count;
    Plan *plan = plan_make(project, bundle);
    plan_check(plan);
    return project->diagnostics->error_count == errors_before ? plan : NULL;
}

static bool carry_out(Plan *plan, ProjectChanges *changes)
{
    if (!plan)
        return false;
    Project *project = plan->project;
    int errors_before = project->diagnostics->error_count;
    Steps steps = order_steps(plan, changes);
    if (project->diagnostics->error_count > errors_before)
        return false;
    sweep_temporary_files(project);
    return steps_run(&steps);
}

static bool is_twin(const Plan *plan, const char *name)
{
    return plan_find(plan, &plan->leaving_by_name, name) != NULL;
}

// A bundle that makes room for the twins: it lacks them, and all that refers to them.
static Bundle without_twins(const Plan *plan, const Bundle *bundle)
{
    Arena *arena = plan->project->arena;
    Bundle rest = {.target = bundle->target};
    VEC_EACH (i, bundle->scripts)
        if (!is_twin(plan, bundle->scripts.items[i].name))
            VEC_PUSH(arena, rest.scripts, bundle->scripts.items[i]);
    VEC_EACH (i, bundle->objects) {
        const BundleObject *whole = &bundle->objects.items[i];
        BundleObject object = *whole;
        object.parent = is_twin(plan, whole->parent) ? "" : whole->parent;
        object.events.items = NULL;
        object.events.count = object.events.capacity = 0;
        VEC_EACH (j, whole->events)
            if (!is_twin(plan, whole->events.items[j].collision_object))
                VEC_PUSH(arena, object.events, whole->events.items[j]);
        if (!is_twin(plan, object.name))
            VEC_PUSH(arena, rest.objects, object);
    }
    return rest;
}

static bool carry_out_in_two_rounds(const Plan *plan, const Bundle *bundle, ProjectChanges *changes)
{
    Project *project = plan->project;
    Bundle rest = without_twins(plan, bundle);
    ProjectChanges second = {0};
    if (!carry_out(checked_plan(project, &rest), changes) || !project_load(project) ||
        !carry_out(checked_plan(project, bundle), &second))
        return false;
    changes->added += second.added;
    return true;
}

bool project_write(Project *project, const Bundle *bundle, ProjectChanges *changes)
{
    *changes = (ProjectChanges){0};
    Plan *plan = checked_plan(project, bundle);
    if (!plan)
        return false;
    plan_warn(plan);
    if (!(plan->has_twins ? carry_out_in_two_rounds(plan, bundle, changes)
                          : carry_out(plan, changes)))
        return false;
    stubs_refresh(project);
    return true;
}

bool project_check(Project *project, const Bundle *bundle)
{
    const Plan *plan = checked_plan(project, bundle);
    if (plan)
        plan_warn(plan);
    return plan != NULL;
}
