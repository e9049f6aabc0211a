#include "emitter/names.h"

#include "base/api.h"
#include "emitter/kernel.h"
#include "emitter/tree/skim.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 64, HASH_LENGTH = 9 };

static const char *with_suffix(Arena *arena, const char *name, const char *suffix)
{
    return text_format(arena, "%.*s%s", LONGEST_NAME - (int)strlen(suffix), name, suffix);
}

static bool is_legal(const char *name)
{
    size_t length = 0;
    while (skim_is_name_byte(name[length]))
        length++;
    return length && length <= LONGEST_NAME && !name[length] && !isdigit((unsigned char)name[0]);
}

// `größe` becomes `gr_u00f6_u00dfe`. A name that is cut ends in a hash of the whole, as fields,
// which no allocator sees, must stay apart.
const char *names_legal(Arena *arena, const char *name)
{
    if (is_legal(name))
        return name;
    Buffer legal = {.arena = arena};
    Str text = str_from(name);
    uint32_t hash = 0;
    buffer_add(&legal, !*name || isdigit((unsigned char)*name) ? "_" : "");
    for (size_t offset = 0; offset < text.length;) {
        int32_t code = utf8_next(text, &offset);
        hash = hash * 31 + (uint32_t)code;
        if (code > 0x7F)
            buffer_format(&legal, "_u%04x", (unsigned)code);
        else
            buffer_add_char(&legal, skim_is_name_byte((char)code) ? (char)code : '_');
    }
    name = buffer_str(&legal).bytes;
    if (legal.length <= LONGEST_NAME)
        return name;
    return text_format(arena, "%.*s_%08x", LONGEST_NAME - HASH_LENGTH, name, (unsigned)hash);
}

const char *names_variant(Arena *arena, const char *name, int attempt)
{
    return with_suffix(arena, name, attempt == 1 ? "_" : text_format(arena, "_%d", attempt));
}

const char *names_temporary(Emitter *emitter, int number)
{
    NameVec *names = &emitter->names.temporaries;
    while (names->count < number) {
        const char *name = text_format(emitter->arena, "_t%d", names->count + 1);
        VEC_PUSH(emitter->arena, *names, name);
    }
    return names->items[number - 1];
}

static const char *lasting(const Emitter *emitter, const char *name)
{
    return text_copy(emitter->arena, name, strlen(name));
}

static bool is_builtin(Emitter *emitter, const char *name)
{
    const char *answer = map_get(&emitter->names.builtins, name);
    if (!answer) {
        answer = api_has(emitter->target, name) ? "yes" : "";
        map_put(emitter->arena, &emitter->names.builtins, lasting(emitter, name), (void *)answer);
    }
    return *answer;
}

// 2022 LTS also forbids a struct the built-in globals, such as `score`, and a few constants.
static bool is_forbidden_field(const ApiName *builtin)
{
    static const char *const constants[] = {
        "true", "false", "undefined", "pi", "NaN", "infinity", "pointer_null", "pointer_invalid",
    };
    for (int i = 0; i < COUNT_OF(constants); i++) {
        if (text_equal(builtin->name, constants[i]))
            return true;
    }
    return builtin->kind == API_KEYWORD || builtin->kind == API_GLOBAL_VARIABLE;
}

const char *names_field(Emitter *emitter, const char *name)
{
    const char *renamed = map_get(&emitter->names.fields, name);
    if (renamed)
        return renamed;
    // `end_` has to make way for `end`.
    size_t length = strlen(name);
    while (length && name[length - 1] == '_')
        length--;
    const ApiName *builtin =
        api_find(emitter->arena, emitter->target, text_copy(emitter->arena, name, length));
    renamed = names_legal(emitter->arena, name);
    if (builtin && is_forbidden_field(builtin))
        renamed = names_variant(emitter->arena, renamed, 1);
    map_put(emitter->arena, &emitter->names.fields, name, (void *)renamed);
    return renamed;
}

static const char *lower_case(Arena *arena, const char *name)
{
    char *lower = text_copy(arena, name, strlen(name));
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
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

// `owner` finishes the sentence "it is taken by".
static void take(Emitter *emitter, const char *name, const char *owner, bool is_asset)
{
    map_put(emitter->arena, &emitter->names.taken, name, (void *)owner);
    if (is_asset)
        map_put(emitter->arena, &emitter->names.assets, lower_case(emitter->arena, name),
                text_format(emitter->arena, "`%s`, as file names ignore case", name));
}

bool names_is_taken(const Emitter *emitter, const char *name)
{
    return map_get(&emitter->names.taken, name);
}

// What has the name, or NULL if it is free.
static const char *owner_of(Emitter *emitter, const char *name, bool is_asset)
{
    const char *owner = map_get(&emitter->names.taken, name);
    if (owner)
        return owner;
    if (is_builtin(emitter, name))
        return "GameMaker";
    if (kernel_has(emitter, name))
        return "pygml's runtime";
    if (!is_asset)
        return NULL;
    const char *lower = lower_case(emitter->arena, name);
    return is_device(lower) ? "a device on Windows" : map_get(&emitter->names.assets, lower);
}

static bool host_mentions(const Emitter *emitter, const char *name)
{
    const Host *host = emitter->program->host;
    return host && map_get(&host->identifiers, name);
}

// Whether a name that we are free to choose disturbs nothing.
static bool is_unused(Emitter *emitter, const char *name, bool is_asset)
{
    const Names *names = &emitter->names;
    return !map_get(&names->locals, name) && !map_get(&names->globals, name) &&
           !map_get(&names->mentioned, name) && !host_mentions(emitter, name) &&
           !owner_of(emitter, name, is_asset);
}

// Many may wish for one name, so the numbers go on from where they last ended.
static const char *next_numbered(Emitter *emitter, const char *wish)
{
    int *number = map_get(&emitter->names.numbers, wish);
    if (!number) {
        number = ARENA_NEW(emitter->arena, int);
        *number = 1;
        map_put(emitter->arena, &emitter->names.numbers, wish, number);
    }
    return names_variant(emitter->arena, wish, ++*number);
}

static const char *first_unused(Emitter *emitter, const char *wish, bool is_asset)
{
    const char *name = wish;
    while (!is_unused(emitter, name, is_asset) ||
           (name != wish && map_get(&emitter->names.wished, name)))
        name = next_numbered(emitter, wish);
    return name;
}

static bool functions_are_assets(const Emitter *emitter)
{
    return emitter->target == TARGET_CLASSIC;
}

static void give_name(Emitter *emitter, Routine *routine, const char *name)
{
    routine->name = name;
    take(emitter, name, "another function", functions_are_assets(emitter));
}

static void take_fixed_names(Emitter *emitter)
{
    const IrProgram *program = emitter->program;
    VEC_EACH (i, program->reserved_names)
        take(emitter, program->reserved_names.items[i], "GML that the program uses", false);
    for (int i = 0; program->host && i < program->host->names.entries.count; i++) {
        const HostName *name = program->host->names.entries.items[i].value;
        bool is_asset = name->kind == HOST_OBJECT || name->kind == HOST_ASSET ||
                        name->kind == HOST_SCRIPT_FILE || name->kind == HOST_FUNCTION;
        take(emitter, name->name, "something in the project", is_asset);
    }
    VEC_EACH (i, program->objects)
        take(emitter, program->objects.items[i].settings.name, "an object", true);
    if (program->keeper)
        take(emitter, program->keeper->settings.name, "an object", true);
    VEC_EACH (i, emitter->templates.entries) {
        const Template *template = emitter->templates.entries.items[i].value;
        VEC_EACH (j, template->names)
            map_put(emitter->arena, &emitter->names.mentioned, template->names.items[j], emitter);
    }
    take(emitter, INIT_NAME, "pygml's runtime", functions_are_assets(emitter));
}

static void name_pinned(Emitter *emitter, Routine *routine)
{
    const IrFunction *function = routine->function;
    const char *owner = owner_of(emitter, function->name, functions_are_assets(emitter));
    if (!is_legal(function->name)) {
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
    const char *wish = text_format(emitter->arena, "%s_%s",
                                   function->module ? function->module : "py", function->name);
    // The project's GML may already call it so, as the warning invites.
    const Host *host = emitter->program->host;
    wish = names_legal(emitter->arena, wish);
    bool is_free = host && !owner_of(emitter, wish, is_asset) && !map_get(&host->uncalled, wish);
    give_name(emitter, routine, is_free ? wish : first_unused(emitter, wish, is_asset));
    if (!host_mentions(emitter, function->name))
        return;
    Diagnostic *warning =
        diagnostics_report(emitter->diagnostics, "W0501", function->origin,
                           "`%s` is called `%s` in GML, as its name is taken by %s", function->name,
                           routine->name, owner);
    warning->note = text_format(emitter->arena,
                                "the project's GML uses `%s`, and so does not reach "
                                "this function",
                                function->name);
    warning->help = "rename the function if the project's GML should call it";
}

static void name_claim(Emitter *emitter, Routine *routine)
{
    bool is_asset = functions_are_assets(emitter);
    const char *wish = routine->wished_name;
    switch (routine->function->claim) {
    case NAME_PINNED:
        name_pinned(emitter, routine);
        break;
    case NAME_PUBLIC:
        if (!owner_of(emitter, wish, is_asset))
            give_name(emitter, routine, wish);
        break;
    case NAME_PRIVATE:
        map_put(emitter->arena, &emitter->names.wished, wish, routine);
        break;
    case NAME_SPARE:
        // The project's GML may well mention it: that is what it is for.
        routine->is_left_out = owner_of(emitter, wish, is_asset) ||
                               map_get(&emitter->names.wished, wish) ||
                               map_get(&emitter->names.mentioned, wish);
        if (!routine->is_left_out)
            give_name(emitter, routine, wish);
        break;
    }
}

static bool needs_name(const Routine *routine)
{
    return routine->function && !routine->name && !routine->is_event;
}

// On modern a function is a global too.
static bool is_free_global(Emitter *emitter, const char *name)
{
    return !map_get(&emitter->names.wished, name) && !kernel_has_global(emitter, name) &&
           is_unused(emitter, name, false);
}

static void name_global(Emitter *emitter, IrGlobal *global)
{
    const char *wish = names_legal(emitter->arena, global->name);
    const char *name =
        is_free_global(emitter, wish) ? wish : names_variant(emitter->arena, wish, 1);
    while (!is_free_global(emitter, name))
        name = next_numbered(emitter, wish);
    global->final_name = name;
    map_put(emitter->arena, &emitter->names.globals, name, global);
}

void names_allocate(Emitter *emitter)
{
    take_fixed_names(emitter);
    if (emitter->program->init)
        program_routine(emitter->program->init)->name = INIT_NAME;
    for (NameClaim claim = NAME_PINNED; claim <= NAME_SPARE; claim++) {
        VEC_EACH (i, emitter->routines) {
            Routine *routine = emitter->routines.items[i];
            if (needs_name(routine) && routine->function->claim == claim) {
                routine->wished_name = names_legal(emitter->arena, routine->function->name);
                name_claim(emitter, routine);
            }
        }
    }
    VEC_EACH (i, emitter->routines) {
        Routine *routine = emitter->routines.items[i];
        if (needs_name(routine) && routine->function->claim == NAME_PUBLIC)
            rename_public(emitter, routine);
    }
    VEC_EACH (i, emitter->mentioned_globals)
        emitter->mentioned_globals.items[i]->final_name = NULL;
    VEC_EACH (i, emitter->mentioned_globals) {
        if (!emitter->mentioned_globals.items[i]->final_name)
            name_global(emitter, emitter->mentioned_globals.items[i]);
    }
}

void names_name_private(Emitter *emitter, Routine *routine)
{
    give_name(emitter, routine,
              first_unused(emitter, routine->wished_name, functions_are_assets(emitter)));
}

const char *names_new_script(Emitter *emitter, const char *wish)
{
    const char *name = first_unused(emitter, names_legal(emitter->arena, wish), true);
    take(emitter, name, "a script", true);
    return name;
}

bool names_claim_local(Emitter *emitter, const char *name)
{
    Names *names = &emitter->names;
    if (map_get(&names->locals, name))
        return true;
    if (map_get(&names->taken, name) || map_get(&names->wished, name) ||
        is_builtin(emitter, name) || kernel_has(emitter, name))
        return false;
    map_put(emitter->arena, &names->locals, lasting(emitter, name), emitter);
    return true;
}
