#include "project/plan.h"

void *plan_find(const Plan *plan, const Map *map, const char *name)
{
    return name ? map_get(map, fold_case(plan->project->arena, name)) : NULL;
}

static void put(const Plan *plan, Map *map, const char *name, void *value)
{
    map_put(plan->project->arena, map, fold_case(plan->project->arena, name), value);
}

static const char *asset_key(Arena *arena, AssetKind kind, const char *name)
{
    return text_format(arena, "%s %s", kind_name(kind), name);
}

static Draft *add_draft(Plan *plan, AssetKind kind, const char *name)
{
    Project *project = plan->project;
    Draft *draft = ARENA_NEW(project->arena, Draft);
    draft->name = name;
    draft->old = asset_create(project, kind, name);
    VEC_PUSH(project->arena, plan->drafts, draft);
    if (!plan_find(plan, &plan->drafts_by_name, name))
        put(plan, &plan->drafts_by_name, name, draft);
    record_add(&plan->record, "%s", asset_key(project->arena, kind, name));
    return draft;
}

static void add_code(Arena *arena, Draft *draft, BundleEvent event)
{
    event.code = str_from(seal_code(arena, draft->name, event.code));
    VEC_PUSH(arena, draft->code, event);
}

static void add_drafts(Plan *plan, const Bundle *bundle)
{
    Arena *arena = plan->project->arena;
    VEC_EACH (i, bundle->scripts) {
        const BundleScript *script = &bundle->scripts.items[i];
        Draft *draft = add_draft(plan, ASSET_SCRIPT, script->name);
        draft->is_runtime = script->is_runtime;
        add_code(arena, draft, (BundleEvent){.code = script->code});
    }
    VEC_EACH (i, bundle->objects) {
        const BundleObject *object = &bundle->objects.items[i];
        Draft *draft = add_draft(plan, ASSET_OBJECT, object->name);
        draft->origin = object->origin;
        draft->properties[PROPERTY_PARENT] = object->parent;
        draft->properties[PROPERTY_SPRITE] = object->sprite;
        draft->properties[PROPERTY_MASK] = object->mask;
        draft->properties[PROPERTY_VISIBLE] = setting_text(object->visible);
        draft->properties[PROPERTY_SOLID] = setting_text(object->solid);
        draft->properties[PROPERTY_PERSISTENT] = setting_text(object->persistent);
        VEC_EACH (j, object->events)
            add_code(arena, draft, object->events.items[j]);
    }
}

// Gives each draft the asset that it updates, and finds those of ours that no draft wants.
static void match_assets(Plan *plan)
{
    Project *project = plan->project;
    VEC_EACH (i, project->assets) {
        Asset *asset = project->assets.items[i];
        Draft *draft = plan_find(plan, &plan->drafts_by_name, asset->name);
        if (!asset->is_ours) {
            put(plan, &plan->users_by_name, asset->name, asset);
        } else if (draft && draft->old->kind == asset->kind &&
                   text_equal(draft->name, asset->name)) {
            draft->old = asset;
        } else {
            VEC_PUSH(project->arena, plan->leaving, asset);
            put(plan, &plan->leaving_by_name, asset->name, asset);
            plan->has_twins |= draft != NULL;
        }
    }
}

// A new asset's place may hold files that the project does not list.
static void look_at_place(Plan *plan, const Draft *draft)
{
    Asset *old = draft->old;
    if (old->is_ours || !is_identifier(draft->name) ||
        plan_find(plan, &plan->leaving_by_name, draft->name) ||
        plan_find(plan, &plan->users_by_name, draft->name))
        return;
    asset_read(plan->project, old);
    VEC_EACH (i, old->code)
        old->is_ours |= old->code.items[i].seal != SEAL_NONE;
}

// What the Python leaves alone is the IDE's, unless it is still as an earlier build set it.
static void settle_properties(Plan *plan, Draft *draft)
{
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        const char *name = property_spellings[property].name;
        const char *old = draft->old->properties[property];
        const char *wanted = draft->properties[property];
        bool old_is_ours =
            record_has(&plan->project->record, "set %s %s %s", draft->name, name, old);
        if (!wanted)
            draft->properties[property] = old_is_ours ? property_spellings[property].initial : old;
        else if (*wanted && (old_is_ours || !text_equal(wanted, old)))
            record_add(&plan->record, "set %s %s %s", draft->name, name, wanted);
    }
}

static int count_ancestors(const Plan *plan, const Draft *draft)
{
    int most = plan->drafts.count + plan->project->assets.count;
    const char *parent = draft->properties[PROPERTY_PARENT];
    for (int count = 0; count <= most; count++) {
        const Draft *ours = plan_find(plan, &plan->drafts_by_name, parent);
        const Asset *users = plan_find(plan, &plan->users_by_name, parent);
        if (!ours && !users)
            return count;
        parent = ours ? ours->properties[PROPERTY_PARENT] : users->properties[PROPERTY_PARENT];
    }
    return DEPTH_OF_A_CYCLE;
}

// Written in this order, objects never form a cycle, even when a parent and child swap places.
static void sort_by_depth(Plan *plan)
{
    Draft **drafts = plan->drafts.items;
    VEC_EACH (i, plan->drafts) {
        Draft *draft = drafts[i];
        draft->depth = count_ancestors(plan, draft);
        int place = i;
        for (; place > 0 && drafts[place - 1]->depth > draft->depth; place--)
            drafts[place] = drafts[place - 1];
        drafts[place] = draft;
    }
}

Plan *plan_make(Project *project, const Bundle *bundle)
{
    Plan *plan = ARENA_NEW(project->arena, Plan);
    plan->project = project;
    plan->record.arena = project->arena;
    add_drafts(plan, bundle);
    match_assets(plan);
    VEC_EACH (i, plan->drafts) {
        look_at_place(plan, plan->drafts.items[i]);
        settle_properties(plan, plan->drafts.items[i]);
    }
    sort_by_depth(plan);
    return plan;
}
