// What a name stands for, through imports and across modules.
#include "base/embedded.h"
#include "expansion/model.h"

#include <string.h>

static Referent member_of(Expansion *expansion, Referent owner, const char *name);

bool word_is_among(const char *word, const char *words)
{
    size_t length = word ? strlen(word) : 0;
    for (const char *at = words; length && (at = strstr(at, word)); at++) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    }
    return false;
}

static Referent module_named(Expansion *expansion, const char *name)
{
    Unit *unit = map_get(&expansion->units_by_name, name);
    return (Referent){unit ? REFERENT_MODULE : REFERENT_LIBRARY_MODULE, name, .unit = unit};
}

Referent referent_of_import_source(Expansion *expansion, const Unit *importer, const Stmt *stmt)
{
    if (!stmt->import.level)
        return module_named(expansion, stmt->import.module);
    char *package = text_format(expansion->arena, "%s", importer->parsed.name);
    for (int level = importer->parsed.is_package; level < stmt->import.level; level++) {
        char *dot = strrchr(package, '.');
        if (!dot)
            return (Referent){0};
        *dot = '\0';
    }
    if (stmt->import.module)
        package = text_format(expansion->arena, "%s.%s", package, stmt->import.module);
    return module_named(expansion, package);
}

Referent referent_of_origin(Expansion *expansion, Binding *binding, const Origin *origin)
{
    Stmt *stmt = origin->stmt;
    const Alias *alias = origin->alias;
    if (alias && stmt->kind == STMT_IMPORT)
        return module_named(expansion, alias->as_name ? alias->name
                                                      : alias_bound_name(expansion->arena, alias));
    if (alias)
        return member_of(expansion,
                         referent_of_import_source(expansion, binding->names->unit, stmt),
                         alias->name);
    if (!stmt || stmt->kind != STMT_CLASS_DEF)
        return (Referent){0};
    Tour tour = {.expansion = expansion, .names = binding->names};
    return (Referent){REFERENT_CLASS, .outline = namespace_outline(&tour, stmt)};
}

static bool is_type_alias(Expansion *expansion, Binding *binding)
{
    if (binding->alias_state == ALIAS_UNKNOWN) {
        binding->alias_state = ALIAS_NONE;
        const Stmt *stmt = binding->origins.items[0].stmt;
        const Expr *value = stmt ? stmt_assigned_value(stmt) : NULL;
        if (value && binding->names->kind != NAMESPACE_CLASS &&
            erasure_is_type(expansion, binding->names, value)) {
            binding->alias_state = ALIAS_UNUSED;
            VEC_PUSH(expansion->scratch, expansion->type_aliases, binding);
        }
    }
    return binding->alias_state != ALIAS_NONE;
}

static bool are_same(Referent a, Referent b)
{
    return a.kind == b.kind && a.outline == b.outline && a.binding == b.binding &&
           (a.name == b.name || text_equal(a.name, b.name));
}

Referent referent_of_binding(Expansion *expansion, Binding *binding)
{
    Referent unknown = {.binding = binding};
    int count = binding->origins.count;
    if (!count || binding->is_being_resolved)
        return unknown;
    if (count == 1 && binding->is_class_receiver)
        return (Referent){REFERENT_CLASS, .outline = binding->receiver_class,
                          .may_be_subclass = true};
    if (count == 1 && is_type_alias(expansion, binding))
        return (Referent){REFERENT_TYPE_ALIAS, .binding = binding};
    binding->is_being_resolved = true;
    Referent found = referent_of_origin(expansion, binding, &binding->origins.items[0]);
    for (int i = 1; i < count && found.kind != REFERENT_UNKNOWN; i++) {
        if (!are_same(found, referent_of_origin(expansion, binding, &binding->origins.items[i])))
            found.kind = REFERENT_UNKNOWN;
    }
    binding->is_being_resolved = false;
    return found.kind == REFERENT_UNKNOWN ? unknown : found;
}

// The last origin that may have run before that position in the binding's own body, or NULL.
static const Origin *latest_origin(const Binding *binding, uint32_t position)
{
    const Origin *origins = binding->origins.items;
    int count = 0;
    for (int end = binding->origins.count; count < end;) {
        int middle = (count + end) / 2;
        if (origins[middle].top->span.start <= position)
            count = middle + 1;
        else
            end = middle;
    }
    while (count && origins[count - 1].stmt == origins[count - 1].top &&
           position < origins[count - 1].top->span.end)
        count--;
    return count ? &origins[count - 1] : NULL;
}

// For code that runs as part of the binding's own body, where order tells the origins apart.
// False if the name is certainly not bound yet.
static bool resolve_at(Expansion *expansion, Binding *binding, uint32_t position, Referent *found)
{
    const Origin *latest = binding->is_bound_from_afar ? NULL : latest_origin(binding, position);
    *found = referent_of_binding(expansion, binding);
    if (latest && latest->stmt == latest->top && binding->origins.count > 1) {
        *found = referent_of_origin(expansion, binding, latest);
        found->binding = found->kind == REFERENT_UNKNOWN && !latest->alias ? NULL : found->binding;
    }
    return latest || binding->is_bound_from_afar;
}

bool library_exports(Expansion *expansion, const char *module, const char *name)
{
    const char *folder = text_starts_with(module, "gm.") ? "python" : "python/library";
    char *stem = text_format(expansion->arena, "%s/%s", folder, module);
    for (char *dot = strchr(stem, '.'); dot; dot = strchr(dot, '.'))
        *dot = '/';
    const EmbeddedFile *file = embedded_find(text_format(expansion->arena, "%s.py", stem));
    file = file ? file : embedded_find(text_format(expansion->arena, "%s/__init__.py", stem));
    const char *list = file ? strstr(file->text.bytes, "__all__") : NULL;
    const char *entry = list ? strstr(list, text_format(expansion->arena, "\"%s\"", name)) : NULL;
    return entry && entry < strchr(list, ']');
}

static bool find_in_module(Expansion *expansion, Namespace *names, const char *name,
                           Referent *found)
{
    Binding *binding = map_get(&names->bindings, name);
    if (binding && binding->origins.count && !binding->is_being_resolved) {
        *found = referent_of_binding(expansion, binding);
        return true;
    }
    if (names->is_being_searched)
        return false;
    bool is_found = false;
    names->is_being_searched = true;
    for (int i = names->star_imports.count; !is_found && i-- > 0;) {
        Referent source =
            referent_of_import_source(expansion, names->unit, names->star_imports.items[i]);
        if (source.kind == REFERENT_MODULE) {
            is_found = unit_exports(expansion, source.unit, name) &&
                       find_in_module(expansion, source.unit->names, name, found);
        } else if (source.name && library_exports(expansion, source.name, name)) {
            *found = member_of(expansion, source, name);
            is_found = true;
        }
    }
    names->is_being_searched = false;
    return is_found;
}

static Referent library_member(Expansion *expansion, const char *module, const char *name)
{
    const char *full_name = text_format(expansion->arena, "%s.%s", module, name);
    bool is_module = word_is_among(full_name, "collections.abc gm.net");
    return (Referent){is_module ? REFERENT_LIBRARY_MODULE : REFERENT_LIBRARY, .name = full_name};
}

static Referent member_of(Expansion *expansion, Referent owner, const char *name)
{
    Referent found = {0};
    if (owner.kind == REFERENT_LIBRARY_MODULE)
        return library_member(expansion, owner.name, name);
    if (owner.kind == REFERENT_CLASS && !owner.may_be_subclass) {
        Binding *binding = map_get(&owner.outline->names->bindings, name);
        found = binding ? referent_of_binding(expansion, binding) : found;
        return found.kind == REFERENT_CLASS ? found : (Referent){0};
    }
    if (owner.kind != REFERENT_MODULE || find_in_module(expansion, owner.unit->names, name, &found))
        return found;
    found = module_named(expansion, text_format(expansion->arena, "%s.%s", owner.name, name));
    return found.unit ? found : (Referent){0};
}

static Referent builtin_named(Expansion *expansion, const char *name)
{
    char *full_name = map_get(&expansion->builtin_names, name);
    if (!full_name) {
        full_name = text_format(expansion->arena, "builtins.%s", name);
        map_put(expansion->scratch, &expansion->builtin_names, name, full_name);
    }
    return (Referent){REFERENT_LIBRARY, .name = full_name};
}

static Referent referent_of_name(Expansion *expansion, Namespace *start, const Expr *expr)
{
    Referent found = {0};
    bool runs_in_order = true;
    uint32_t hash = map_hash(expr->name);
    for (Namespace *names = start; names; names = names->parent) {
        runs_in_order &= names->kind != NAMESPACE_FUNCTION;
        if (names->kind == NAMESPACE_CLASS && names != start)
            continue;
        const Stmt *outer = map_get_hashed(&names->outer_names, expr->name, hash);
        if (outer && outer->kind == STMT_GLOBAL)
            break;
        Binding *binding = map_get_hashed(&names->bindings, expr->name, hash);
        if (binding && names->kind == NAMESPACE_FUNCTION)
            return referent_of_binding(expansion, binding);
        if (binding && runs_in_order && resolve_at(expansion, binding, expr->span.start, &found))
            return found;
    }
    if (find_in_module(expansion, start->unit->names, expr->name, &found))
        return found;
    return builtin_named(expansion, expr->name);
}

Referent referent_of(Expansion *expansion, Namespace *names, const Expr *expr)
{
    if (expr->kind == EXPR_NAME)
        return referent_of_name(expansion, names, expr);
    if (expr->kind != EXPR_ATTRIBUTE)
        return (Referent){0};
    Referent owner = referent_of(expansion, names, expr->attribute.value);
    return member_of(expansion, owner, expr->attribute.name);
}

const char *library_name(Expansion *expansion, Namespace *names, const Expr *expr)
{
    Referent referent = referent_of(expansion, names, expr);
    return referent.kind == REFERENT_LIBRARY ? referent.name : NULL;
}

Outline *class_of_self(const Tour *tour, const Expr *expr)
{
    const Binding *binding = referent_of(tour->expansion, tour->names, expr).binding;
    bool is_self = expr->kind == EXPR_NAME && binding && binding->receiver_class &&
                   !binding->is_class_receiver && binding->origins.count == 1;
    return is_self && !(binding->receiver_class->traits & TRAIT_UNKNOWN_BASE)
               ? binding->receiver_class
               : NULL;
}

bool binding_is_surely_meant(const Namespace *module, const char *name, const Binding *binding)
{
    return !binding->names->star_imports.count &&
           !(module->star_imports.count && map_get(&module->bindings, name));
}
