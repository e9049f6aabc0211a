#include "project/plan.h"

#include <ctype.h>
#include <string.h>

// "script", "sprite", "room"
static const char *asset_noun(Arena *arena, const Asset *asset)
{
    size_t length = strlen(asset->group);
    return text_copy(arena, asset->group, length - text_ends_with(asset->group, "s"));
}

// Names

static bool is_device_name(Arena *arena, const char *name)
{
    const char *folded = fold_case(arena, name);
    bool is_port = text_starts_with(folded, "com") || text_starts_with(folded, "lpt");
    return (is_port && isdigit((unsigned char)folded[3]) && !folded[4]) ||
           text_equal(folded, "con") || text_equal(folded, "prn") || text_equal(folded, "aux") ||
           text_equal(folded, "nul");
}

static void check_name(const Plan *plan, const Draft *draft)
{
    Project *project = plan->project;
    Arena *arena = project->arena;
    const char *kind = kind_name(draft->old->kind);
    const Draft *first = plan_find(plan, &plan->drafts_by_name, draft->name);
    const Asset *users = plan_find(plan, &plan->users_by_name, draft->name);
    Diagnostic *report = NULL;
    if (!is_identifier(draft->name) || is_device_name(arena, draft->name)) {
        report = diagnostics_report(project->diagnostics, "E0608", draft->origin,
                                    "`%s` cannot be the name of a GameMaker %s", draft->name, kind);
        report->note = is_identifier(draft->name)
                           ? "Windows reserves it for a device, so no file can have it"
                           : "an asset's name has only ASCII letters, digits and `_`";
        report->help = "rename it in the Python";
    } else if (first != draft) {
        report =
            diagnostics_report(project->diagnostics, "E0605", draft->origin,
                               "the %s `%s` clashes with the %s `%s`, which the Python also makes",
                               kind, draft->name, kind_name(first->old->kind), first->name);
        report->help = "rename one of them; asset names must differ by more than case";
    } else if (users) {
        report = diagnostics_report(
            project->diagnostics, "E0605", draft->origin.source ? draft->origin : users->entry,
            "the %s `%s` from the Python clashes with the project's %s `%s`", kind, draft->name,
            asset_noun(arena, users), users->name);
        report->help = "rename one of them; asset names must differ by more than case";
    } else if (draft->old->source && !draft->old->is_ours) {
        report = diagnostics_report(project->diagnostics, "E0605", draft->origin,
                                    "the %s `%s` from the Python would overwrite `%s`", kind,
                                    draft->name, draft->old->source->path);
        report->note = "the project does not list that file, and pygml did not write it";
        report->help = "move or delete the file, or use another name in the Python";
    }
}

// What an object refers to

static void check_reference(const Plan *plan, const Draft *draft, const char *name,
                            const char *group)
{
    const Draft *ours = plan_find(plan, &plan->drafts_by_name, name);
    const Asset *asset = ours ? ours->old : plan_find(plan, &plan->users_by_name, name);
    if (asset && text_equal(asset->group, group) && text_equal(asset->name, name))
        return;
    const char *noun = text_equal(group, "sprites") ? "sprite" : "object";
    diagnostics_report(plan->project->diagnostics, "E0609", draft->origin,
                       "`%s` refers to `%s`, but the project has no such %s", draft->name, name,
                       noun)
        ->help = text_format(plan->project->arena,
                             "name an existing %s, or create it and save the project", noun);
}

static bool fits_in_xml(Str code)
{
    for (size_t offset = 0; offset < code.length;) {
        int32_t point = utf8_next(code, &offset);
        bool is_surrogate = point >= 0xD800 && point < 0xE000;
        if ((point < ' ' && point != '\n' && point != '\t') || is_surrogate || point == 0xFFFE ||
            point == 0xFFFF)
            return false;
    }
    return true;
}

static void check_event(const Plan *plan, const Draft *draft, const BundleEvent *event)
{
    Project *project = plan->project;
    bool is_classic = project->format->target == TARGET_CLASSIC;
    bool is_known =
        event->type >= 0 && event->type <= (is_classic ? EVENT_TRIGGER : EVENT_GESTURE) &&
        event->number >= 0 && (event->type == EVENT_COLLISION) == (event->collision_object != NULL);
    if (!is_known || draft_find_event(draft, event) != event)
        diagnostics_report(project->diagnostics, "E0609", draft->origin,
                           "`%s` has %s event of type %d, number %d", draft->name,
                           is_known ? "more than one" : "an unknown", event->type, event->number)
            ->help = "remove the method, or give it an event that this GameMaker has";
    else if (is_classic && !fits_in_xml(event->code))
        diagnostics_report(project->diagnostics, "E0609", draft->origin,
                           "an event of `%s` holds a character that a 1.4 object file cannot store",
                           draft->name)
            ->help = "remove the control character from its comments or `gml()` text";
    else if (event->collision_object)
        check_reference(plan, draft, event->collision_object, "objects");
}

static void check_object(const Plan *plan, const Draft *draft)
{
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        const char *value = draft->properties[property];
        const char *group = property_spellings[property].group;
        if (group && *value && !text_equal(value, draft->old->properties[property]))
            check_reference(plan, draft, value, group);
    }
    VEC_EACH (i, draft->code)
        check_event(plan, draft, &draft->code.items[i]);
    if (draft->depth == DEPTH_OF_A_CYCLE)
        diagnostics_report(plan->project->diagnostics, "E0609", draft->origin,
                           "the parents of `%s` would form a circle", draft->name)
            ->help = "change its base class, or a parent that was set in the IDE";
}

// Code that is not as pygml left it

static bool is_blank(Arena *arena, const Code *code)
{
    return seal_same_code(arena, code->event.code, str_from(""));
}

static const char *describe_code(Arena *arena, const Asset *asset, const Code *code)
{
    const char *event = event_name(arena, &code->event);
    if (asset->kind == ASSET_SCRIPT)
        return text_format(arena, "the script `%s`", asset->name);
    if (code->is_stray || !event)
        return text_format(arena, "an event of `%s`", asset->name);
    return text_format(arena, "the %s event of `%s`", event, asset->name);
}

// Whether one of the draft's events would be written over this one.
static bool is_in_the_way(Arena *arena, const Draft *draft, const Code *code)
{
    if (!code->is_stray)
        return draft_find_event(draft, &code->event) != NULL;
    VEC_EACH (i, draft->code) {
        const char *event = event_name(arena, &draft->code.items[i]);
        if (event &&
            equal_without_case(strrchr(code->path, '/') + 1, text_format(arena, "%s.gml", event)))
            return true;
    }
    return false;
}

// `draft` is NULL for an asset that is leaving.
static void check_code(const Plan *plan, const Asset *asset, const Draft *draft, const Code *code)
{
    Arena *arena = plan->project->arena;
    Diagnostics *diagnostics = plan->project->diagnostics;
    if (code->seal == SEAL_INTACT || is_blank(arena, code))
        return;
    const char *what = describe_code(arena, asset, code);
    const char *remove = code->path ? text_format(arena, "delete `%s`", code->place.source->path)
                                    : "delete the event in the IDE";
    bool is_generated = asset->is_ours && !code->is_stray &&
                        (asset->kind == ASSET_SCRIPT || code->seal == SEAL_BROKEN);
    if (is_generated) {
        Diagnostic *report = diagnostics_report(diagnostics, "E0606", code->place,
                                                "%s is generated, but someone has edited it", what);
        report->note = "this build would lose the edit";
        report->help = text_format(
            arena,
            "move the change into the Python or a script of your own, then %s and build again",
            remove);
    } else if (draft && is_in_the_way(arena, draft, code)) {
        diagnostics_report(diagnostics, "E0606", code->place,
                           "%s has code that pygml did not write, and the Python defines it too",
                           what)
            ->help =
            text_format(arena, "move the code into the Python, then %s and build again", remove);
    } else if (!draft && !code->is_stray) {
        diagnostics_report(diagnostics, "E0606", code->place,
                           "%s was added in the IDE, and would go with the object, which the "
                           "Python no longer defines",
                           what)
            ->help = "put the class back, delete the event, or rename the object in the IDE to "
                     "keep it as your own";
    }
}

// What still needs an asset that is leaving

static void check_use(const Plan *plan, const Asset *user, const char *name, Span place,
                      const char *how, Map *reported)
{
    Arena *arena = plan->project->arena;
    const Asset *leaving = plan_find(plan, &plan->leaving_by_name, name);
    const char *pair = leaving ? text_format(arena, "%s %s", user->name, leaving->name) : NULL;
    if (!leaving || !text_equal(leaving->name, name) || map_get(reported, pair))
        return;
    map_put(arena, reported, pair, (void *)leaving);
    const char *noun = asset_noun(arena, user);
    diagnostics_report(plan->project->diagnostics, "E0607", place,
                       "the Python no longer defines the %s `%s`, but the %s `%s` %s",
                       kind_name(leaving->kind), leaving->name, noun, user->name, how)
        ->help = text_format(
        arena, "put `%s` back in the Python, or take it out of that %s in the IDE and save",
        leaving->name, noun);
}

static void check_uses(const Plan *plan, const Asset *user, Map *reported)
{
    const Draft *draft = user->is_ours ? plan_find(plan, &plan->drafts_by_name, user->name) : NULL;
    if (user->is_ours && (!draft || draft->old != user))
        return;
    const char *parent =
        draft ? draft->properties[PROPERTY_PARENT] : user->properties[PROPERTY_PARENT];
    check_use(plan, user, parent, user->entry, "has it as its parent", reported);
    VEC_EACH (i, user->code) {
        const Code *code = &user->code.items[i];
        if (!user->is_ours || code->seal == SEAL_NONE)
            check_use(plan, user, code->event.collision_object, code->place,
                      "has a collision event for it", reported);
    }
    VEC_EACH (i, user->references)
        check_use(plan, user, user->references.items[i].name, user->references.items[i].place,
                  "uses it", reported);
}

void plan_check(const Plan *plan)
{
    Diagnostics *diagnostics = plan->project->diagnostics;
    VEC_EACH (i, plan->drafts) {
        const Draft *draft = plan->drafts.items[i];
        int errors_before = diagnostics->error_count;
        check_name(plan, draft);
        if (diagnostics->error_count > errors_before)
            continue;
        if (draft->old->kind == ASSET_OBJECT)
            check_object(plan, draft);
        VEC_EACH (j, draft->old->code)
            check_code(plan, draft->old, draft, &draft->old->code.items[j]);
    }
    VEC_EACH (i, plan->leaving)
        VEC_EACH (j, plan->leaving.items[i]->code)
            check_code(plan, plan->leaving.items[i], NULL, &plan->leaving.items[i]->code.items[j]);
    Map reported = {0};
    for (int i = 0; plan->leaving.count > 0 && i < plan->project->assets.count; i++)
        check_uses(plan, plan->project->assets.items[i], &reported);
}

// Warnings

static bool is_set_in_the_ide(const Project *project, const Asset *asset, Property property)
{
    const PropertySpelling *spelling = &property_spellings[property];
    const char *value = asset->properties[property];
    return !text_equal(value, spelling->initial) &&
           !record_has(&project->record, "set %s %s %s", asset->name, spelling->name, value);
}

static void warn_of_lost_settings(Project *project, const Asset *asset)
{
    Buffer lost = {.arena = project->arena};
    for (Property property = 0; property < PROPERTY_COUNT; property++)
        if (is_set_in_the_ide(project, asset, property))
            buffer_format(&lost, "%s%s `%s`", lost.length ? ", " : "",
                          property_spellings[property].name, asset->properties[property]);
    if (lost.length)
        diagnostics_report(project->diagnostics, "W0604", (Span){0},
                           "the object `%s` goes, and with it what was set in the IDE: %s",
                           asset->name, lost.bytes)
            ->help = "if you renamed the class, set these again on the new object";
}

static void warn_of_overrides(const Plan *plan, const Draft *draft)
{
    Project *project = plan->project;
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        const PropertySpelling *spelling = &property_spellings[property];
        const char *old = draft->old->properties[property];
        if (text_equal(old, draft->properties[property]) ||
            !is_set_in_the_ide(project, draft->old, property))
            continue;
        diagnostics_report(
            project->diagnostics, "W0601", draft->origin,
            "the Python sets the `%s` of `%s` to `%s`, in place of `%s` from the IDE",
            spelling->name, draft->name, draft->properties[property], old)
            ->help = "set it in one place only";
    }
}

void plan_warn(const Plan *plan)
{
    Project *project = plan->project;
    VEC_EACH (i, plan->drafts)
        warn_of_overrides(plan, plan->drafts.items[i]);
    VEC_EACH (i, plan->leaving) {
        const Asset *asset = plan->leaving.items[i];
        warn_of_lost_settings(project, asset);
        const Draft *heir = plan_find(plan, &plan->drafts_by_name, asset->name);
        bool is_a_gml_name =
            asset->kind == ASSET_OBJECT || project->format->target == TARGET_CLASSIC;
        if (is_a_gml_name && !(heir && text_equal(heir->name, asset->name)) &&
            map_get(&project_host(project)->identifiers, asset->name))
            diagnostics_report(
                project->diagnostics, "W0602", (Span){0},
                "the Python no longer defines the %s `%s`, but the project's GML names it",
                kind_name(asset->kind), asset->name)
                ->help = "search the project for the name, or put it back in the Python";
    }
}
