// What the user's own assets declare and mention.
#include "project/gml_scan.h"
#include "project/model.h"

static void scan_asset(Project *project, const Asset *asset)
{
    Target target = project->format->target;
    VEC_EACH (i, asset->code) {
        const Code *code = &asset->code.items[i];
        bool is_generated =
            asset->is_ours && (asset->kind == ASSET_SCRIPT || code->seal != SEAL_NONE);
        if (is_generated || code->is_stray)
            continue;
        gml_scan(project->arena, &project->host, target, code->event.code,
                 asset->kind == ASSET_SCRIPT);
        if (target == TARGET_CLASSIC && asset->kind == ASSET_SCRIPT && is_identifier(asset->name))
            gml_scan_signatures(project->arena, &project->host, asset->name, code->event.code);
    }
    bool is_extension = text_equal(asset->group, "extensions");
    VEC_EACH (i, asset->other_code)
        gml_scan(project->arena, &project->host, target, asset->other_code.items[i], is_extension);
}

static HostKind host_kind(const Project *project, const Asset *asset)
{
    if (asset->kind == ASSET_SCRIPT)
        return project->format->target == TARGET_CLASSIC ? HOST_FUNCTION : HOST_SCRIPT_FILE;
    return asset->kind == ASSET_OBJECT ? HOST_OBJECT : HOST_ASSET;
}

static bool is_adopted(const Project *project, const Asset *asset)
{
    const char *parent = asset->properties[PROPERTY_PARENT];
    return asset->is_ours && *parent &&
           !record_has(&project->record, "set %s parent %s", asset->name, parent);
}

static void declare_asset(Project *project, const Asset *asset)
{
    project->host.adopts_objects |= is_adopted(project, asset);
    if (asset->is_ours || !is_identifier(asset->name))
        return;
    HostName *entry =
        host_declare(project->arena, &project->host, asset->name, host_kind(project, asset));
    if (*asset->properties[PROPERTY_PARENT])
        entry->parent = asset->properties[PROPERTY_PARENT];
}

const Host *project_host(Project *project)
{
    if (project->has_host)
        return &project->host;
    // The first declaration of a name wins, and a script yields to the function that it declares.
    VEC_EACH (i, project->assets)
        if (project->assets.items[i]->kind == ASSET_OBJECT)
            declare_asset(project, project->assets.items[i]);
    VEC_EACH (i, project->assets)
        scan_asset(project, project->assets.items[i]);
    VEC_EACH (i, project->assets)
        declare_asset(project, project->assets.items[i]);
    project->host.python_folder = project_python_folder(project);
    project->has_host = true;
    return &project->host;
}
