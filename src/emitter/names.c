#include "emitter/names.h"

#include "emitter/kernel.h"

#include <ctype.h>

static Name *name_of(Emitter *emitter, const char *text)
{
    return vocabulary_name(&emitter->vocabulary, text);
}

// Windows has no file called `con.gml`.
static bool is_device(const char *lower)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul"};
    for (int i = 0; i < COUNT_OF(devices); i++) {
        if (text_equal(lower, devices[i]))
            return true;
    }
    return (text_starts_with(lower, "com") || text_starts_with(lower, "lpt")) &&
           isdigit((unsigned char)lower[3]) && !lower[4];
}

static void take(Emitter *emitter, Name *name, const char *owner, bool is_asset)
{
    name->owner = owner;
    if (is_asset)
        vocabulary_lower_case(&emitter->vocabulary, name)->asset = name;
}

// What has the name, or NULL if it is free.
static const char *owner_of(Emitter *emitter, Name *name, bool is_asset)
{
    if (name->owner)
        return name->owner;
    if (vocabulary_is_builtin(&emitter->vocabulary, name))
        return "GameMaker";
    if (kernel_has(emitter, name->text.bytes))
        return "pygml's runtime";
    if (!is_asset)
        return NULL;
    const Name *lower = vocabulary_lower_case(&emitter->vocabulary, name);
    if (is_device(lower->text.bytes))
        return "a device on Windows";
    return lower->asset ? text_format(emitter->arena, "`%s`, as file names ignore case",
                                      lower->asset->text.bytes)
                        : NULL;
}

static bool host_mentions(const Emitter *emitter, const char *name)
{
    const Host *host = emitter->program->host;
    return host && map_get(&host->identifiers, name);
}

// Whether a name that we are free to choose disturbs nothing.
static bool is_unused(Emitter *emitter, Name *name, bool is_asset)
{
    return !name->is_local && !name->is_global && !name->is_mentioned &&
           !host_mentions(emitter, name->text.bytes) && !owner_of(emitter, name, is_asset);
}

// Many may wish for one name, so the numbers go on from where they last ended.
static Name *next_numbered(Emitter *emitter, Name *wish)
{
    wish->last_number = wish->last_number ? wish->last_number + 1 : 2;
    return vocabulary_variant(&emitter->vocabulary, wish, wish->last_number);
}

static Name *first_unused(Emitter *emitter, Name *wish, bool is_asset)
{
    Name *name = wish;
    while (!is_unused(emitter, name, is_asset) || (name != wish && name->is_wished))
        name = next_numbered(emitter, wish);
    return name;
}

static bool functions_are_assets(const Emitter *emitter)
{
    return emitter->target == TARGET_CLASSIC;
}

static void give_name(Emitter *emitter, Routine *routine, Name *name)
{
    routine->name = name->text.bytes;
    take(emitter, name, "another function", functions_are_assets(emitter));
}

static void take_fixed_names(Emitter *emitter)
{
    const IrProgram *program = emitter->program;
    VEC_EACH (i, program->reserved_names)
        take(emitter, name_of(emitter, program->reserved_names.items[i]),
             "GML that the program uses", false);
    for (int i = 0; program->host && i < program->host->names.entries.count; i++) {
        const HostName *name = program->host->names.entries.items[i].value;
        bool is_asset = name->kind == HOST_OBJECT || name->kind == HOST_ASSET ||
                        name->kind == HOST_SCRIPT_FILE || name->kind == HOST_FUNCTION;
        take(emitter, name_of(emitter, name->name), "something in the project", is_asset);
    }
    VEC_EACH (i, program->objects)
        take(emitter, name_of(emitter, program->objects.items[i].settings.name), "an object", true);
    if (program->keeper)
        take(emitter, name_of(emitter, program->keeper->settings.name), "an object", true);
    VEC_EACH (i, emitter->templates.entries) {
        const Template *template = emitter->templates.entries.items[i].value;
        VEC_EACH (j, template->names)
            name_of(emitter, template->names.items[j])->is_mentioned = true;
    }
    take(emitter, name_of(emitter, INIT_NAME), "pygml's runtime", functions_are_assets(emitter));
}

static void name_pinned(Emitter *emitter, Routine *routine)
{
    const IrFunction *function = routine->function;
    Name *name = name_of(emitter, function->name);
    const char *owner = owner_of(emitter, name, functions_are_assets(emitter));
    if (!name->is_legal) {
        diagnostics_report(emitter->diagnostics, "E0502", function->origin,
                           "`%s` cannot be exported, as it is not a name in GML", function->name)
            ->help = "use at most 64 ASCII letters, digits and underscores";
    } else if (owner) {
        diagnostics_report(emitter->diagnostics, "E0501", function->origin,
                           "`%s` cannot be exported, as the name is taken by %s", function->name,
                           owner)
            ->help =
            "rename the function, or remove `@export` and let pygml choose its name in GML";
    }
    give_name(emitter, routine, routine->wished_name);
}

static void rename_public(Emitter *emitter, Routine *routine)
{
    const IrFunction *function = routine->function;
    bool is_asset = functions_are_assets(emitter);
    const char *owner = owner_of(emitter, routine->wished_name, is_asset);
    const char *qualified = text_format(emitter->arena, "%s_%s",
                                        function->module ? function->module : "py", function->name);
    // The project's GML may already call it so, as the warning invites.
    const Host *host = emitter->program->host;
    Name *wish = vocabulary_legal(&emitter->vocabulary, qualified);
    bool is_free =
        host && !owner_of(emitter, wish, is_asset) && !map_get(&host->uncalled, wish->text.bytes);
    give_name(emitter, routine, is_free ? wish : first_unused(emitter, wish, is_asset));
    if (!host_mentions(emitter, function->name))
        return;
    Diagnostic *warning =
        diagnostics_report(emitter->diagnostics, "W0501", function->origin,
                           "`%s` is called `%s` in GML, as its name is taken by %s", function->name,
                           routine->name, owner);
    warning->note = text_format(emitter->diagnostics->arena,
                                "the project's GML uses `%s`, and so does not reach "
                                "this function",
                                function->name);
    warning->help = "rename the function if the project's GML should call it";
}

static void name_claim(Emitter *emitter, Routine *routine, NameClaim claim)
{
    bool is_asset = functions_are_assets(emitter);
    Name *wish = routine->wished_name;
    switch (claim) {
    case NAME_PINNED:
        name_pinned(emitter, routine);
        break;
    case NAME_PUBLIC:
        if (!owner_of(emitter, wish, is_asset))
            give_name(emitter, routine, wish);
        break;
    case NAME_PRIVATE:
        wish->is_wished = true;
        break;
    case NAME_SPARE:
        // The project's GML may well mention it: that is what it is for.
        routine->is_left_out =
            owner_of(emitter, wish, is_asset) || wish->is_wished || wish->is_mentioned;
        if (!routine->is_left_out)
            give_name(emitter, routine, wish);
        break;
    }
}

// On modern a function is a global too.
static bool is_free_global(Emitter *emitter, Name *name)
{
    return !name->is_wished && !kernel_has_global(emitter, name->text.bytes) &&
           is_unused(emitter, name, false);
}

static void name_global(Emitter *emitter, IrGlobal *global)
{
    Name *wish = vocabulary_legal(&emitter->vocabulary, global->name);
    Name *name =
        is_free_global(emitter, wish) ? wish : vocabulary_variant(&emitter->vocabulary, wish, 1);
    while (!is_free_global(emitter, name))
        name = next_numbered(emitter, wish);
    global->final_name = name->text.bytes;
    name->is_global = true;
}

void names_allocate(Emitter *emitter)
{
    take_fixed_names(emitter);
    if (emitter->program->init)
        program_routine(emitter->program->init)->name = INIT_NAME;
    RoutineVec by_claim[NAME_SPARE + 1] = {0};
    VEC_EACH (i, emitter->routines) {
        Routine *routine = emitter->routines.items[i];
        if (routine->function && !routine->name && !routine->is_event && !routine->twin) {
            routine->wished_name = vocabulary_legal(&emitter->vocabulary, routine->function->name);
            VEC_PUSH(emitter->scratch, by_claim[routine->function->claim], routine);
        }
    }
    for (NameClaim claim = NAME_PINNED; claim <= NAME_SPARE; claim++) {
        VEC_EACH (i, by_claim[claim])
            name_claim(emitter, by_claim[claim].items[i], claim);
    }
    VEC_EACH (i, by_claim[NAME_PUBLIC]) {
        if (!by_claim[NAME_PUBLIC].items[i]->name)
            rename_public(emitter, by_claim[NAME_PUBLIC].items[i]);
    }
    VEC_EACH (i, emitter->globals)
        name_global(emitter, emitter->globals.items[i]);
}

void names_name_private(Emitter *emitter, Routine *routine)
{
    give_name(emitter, routine,
              first_unused(emitter, routine->wished_name, functions_are_assets(emitter)));
}

const char *names_new_script(Emitter *emitter, const char *wish)
{
    Name *name = first_unused(emitter, vocabulary_legal(&emitter->vocabulary, wish), true);
    take(emitter, name, "a script", true);
    return name->text.bytes;
}

bool names_suits_local(Emitter *emitter, Name *name)
{
    return name->is_local || (!name->is_wished && !owner_of(emitter, name, false));
}
