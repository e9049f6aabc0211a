#include "analysis/modules.h"

#include "analysis/scopes.h"
#include "analysis/start_order.h"
#include "analysis/syntax.h"
#include "base/embedded.h"
#include "base/os.h"
#include "base/path.h"
#include "expansion/expansion.h"
#include "frontend/walk.h"

#include <string.h>

#define LIBRARY_FOLDER "python/library"

// Finding: a module is parsed, but has no scope until it is loaded.

// The user's modules may have the names of the library's, which must still find each other.
static const char *module_key(Arena *arena, ModuleKind kind, const char *name)
{
    return kind == MODULE_LIBRARY ? text_format(arena, LIBRARY_MARK "%s", name) : name;
}

static Module *known_module(const Program *program, ModuleKind kind, const char *name)
{
    return map_get(&program->modules, module_key(program->arena, kind, name));
}

static Module *add_module(Program *program, Module model, const char *path, Str text)
{
    Module *module = ARENA_NEW(program->arena, Module);
    *module = model;
    map_put(program->arena, &program->modules, module_key(program->arena, model.kind, model.name),
            module);
    const SyntaxTree *tree = path ? program_parse(program, path, text) : NULL;
    module->source = tree ? tree->source : NULL;
    return module;
}

static SyntaxTree *tree_of(const Program *program, const Module *module)
{
    return module->source ? map_get(&program->memory->trees, module->source->path) : NULL;
}

static Module *add_user_module(Program *program, Module model, const char *path)
{
    Str text = {0};
    bool is_parsed = path && map_get(&program->memory->trees, path);
    OsError error = path && !is_parsed ? os_read_file(program->arena, path, &text) : NULL;
    if (error)
        diagnostics_report(program->diagnostics, "E0001", (Span){0}, "cannot read `%s`: %s", path,
                           error);
    text.bytes = text.bytes ? text.bytes : "";
    return add_module(program, model, error ? NULL : path, text);
}

static Module *find_in_folder(Program *program, Module model, const char *folder,
                              const char *last_name)
{
    Module *known = known_module(program, model.kind, model.name);
    if (known)
        return known;
    Arena *arena = program->arena;
    const char *base = path_join(arena, folder, last_name);
    const char *package = path_join(arena, base, "__init__.py");
    const char *file = text_format(arena, "%s.py", base);
    if (model.kind == MODULE_LIBRARY) {
        const EmbeddedFile *found = embedded_find(package);
        model.folder = found ? base : NULL;
        found = found ? found : embedded_find(file);
        return found ? add_module(program, model, found->path, found->text) : NULL;
    }
    if (os_exists(package)) {
        model.folder = base;
        return add_user_module(program, model, package);
    }
    return os_exists(file) ? add_user_module(program, model, file) : NULL;
}

// A folder with no __init__.py is a package too, if nothing else has its name.
static Module *find_bare_folder(Program *program, Module model, const char *folder,
                                const char *last_name)
{
    model.folder = path_join(program->arena, folder, last_name);
    return os_is_directory(model.folder) ? add_user_module(program, model, NULL) : NULL;
}

// CPython has these built in or loaded before it looks at the program's folder.
static bool cannot_be_hidden(const char *name)
{
    static const char *const names[] = {"abc", "gc", "itertools", "math", "sys", "time"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (text_equal(name, names[i]))
            return true;
    }
    return false;
}

static Module *find_top_level(Program *program, const char *name)
{
    Module library = {.kind = MODULE_LIBRARY, .name = name + (name[0] == LIBRARY_MARK[0])};
    if (library.name != name || cannot_be_hidden(name))
        return find_in_folder(program, library, LIBRARY_FOLDER, library.name);
    Module *module = NULL;
    Module user = {.kind = MODULE_USER, .name = name};
    NameVec folders = program->search_folders;
    for (int i = 0; !module && i < folders.count; i++)
        module = find_in_folder(program, user, folders.items[i], name);
    module = module ? module : find_in_folder(program, library, LIBRARY_FOLDER, name);
    for (int i = 0; !module && i < folders.count; i++)
        module = find_bare_folder(program, user, folders.items[i], name);
    return module;
}

static Module *find_submodule(Program *program, const Module *package, const char *name)
{
    // The only part of `gm` that is compiled. The rest stands in for the engine.
    if (package == program->engine && text_equal(name, "net"))
        return find_in_folder(program, (Module){.kind = MODULE_LIBRARY, .name = "gm.net"},
                              "python/gm", name);
    if (!package || !package->folder)
        return NULL;
    const char *full_name = text_format(program->arena, "%s.%s", package->name, name);
    Module model = {.kind = package->kind, .name = full_name};
    model.parent = known_module(program, package->kind, package->name);
    Module *module = find_in_folder(program, model, package->folder, name);
    if (!module && package->kind == MODULE_USER)
        module = find_bare_folder(program, model, package->folder, name);
    return module;
}

static Module *find_module(Program *program, const char *name)
{
    if (text_equal(name, "gm") || text_equal(name, LIBRARY_MARK "gm"))
        return program->engine;
    if (text_equal(name, "builtins"))
        return program->core;
    const char *dot = strrchr(name, '.');
    if (!dot)
        return find_top_level(program, name);
    const char *package = text_copy(program->arena, name, (size_t)(dot - name));
    return find_submodule(program, find_module(program, package), dot + 1);
}

typedef struct {
    Walker walker;
    Program *program;
    Module *module;
    Module *(*found)(Program *program, Module *module); // or NULL; is also given NULL
} ImportFinder;

static void skip_expr(Walker *walker, Expr *expr)
{
    (void)walker;
    (void)expr;
}

static Module *note_found(const ImportFinder *finder, Module *module)
{
    return finder->found ? finder->found(finder->program, module) : module;
}

static void find_imports(Walker *walker, Stmt *stmt)
{
    const ImportFinder *finder = (ImportFinder *)walker;
    Program *program = finder->program;
    if (stmt->kind == STMT_IMPORT) {
        VEC_EACH (i, stmt->import.aliases)
            note_found(finder, find_module(program, stmt->import.aliases.items[i].name));
    } else if (stmt->kind == STMT_IMPORT_FROM) {
        const char *name = import_source_name(program, finder->module, stmt);
        const Module *source = name ? note_found(finder, find_module(program, name)) : NULL;
        VEC_EACH (i, stmt->import.aliases)
            note_found(finder, find_submodule(program, source, stmt->import.aliases.items[i].name));
    } else if (finder->module->kind == MODULE_USER) {
        walk_stmt_children(walker, stmt);
    }
}

// The expansion needs all of the user's code, before anything else has looked into it.
static void expand_user_modules(Program *program)
{
    VEC(ParsedModule) parsed = {0};
    VEC_EACH (i, program->modules.entries) {
        Module *module = program->modules.entries.items[i].value;
        if (module->kind != MODULE_USER)
            continue;
        SyntaxTree *tree = tree_of(program, module);
        ImportFinder finder = {{skip_expr, find_imports}, program, module, NULL};
        if (tree)
            walk_body(&finder.walker, tree->body);
        VEC_PUSH(program->arena, parsed,
                 ((ParsedModule){module->name, module->folder != NULL, tree}));
    }
    if (!program->diagnostics->error_count)
        expansion_apply(program->memory->arena, program->diagnostics, parsed.items, parsed.count);
}

// Loading

static bool declares_itself_typed(StmtVec body)
{
    VEC_EACH (i, body) {
        const Stmt *stmt = body.items[i];
        if (stmt->kind == STMT_ASSIGN &&
            expr_is_name(stmt->assign.targets.items[0], "__pygml_typed__"))
            return true;
    }
    return false;
}

// Every module now being loaded may be seen half run, or sees one that is.
static void note_cycle(Program *program)
{
    VEC_EACH (i, program->user_modules)
        program->user_modules.items[i]->is_cyclic |= program->user_modules.items[i]->is_loading;
}

typedef struct {
    Walker walker;
    Arena *arena;
    Map names;
} NameGatherer;

static void gather_name(Walker *walker, Expr *expr)
{
    NameGatherer *gatherer = (NameGatherer *)walker;
    if (expr->kind == EXPR_NAME)
        map_put(gatherer->arena, &gatherer->names, expr->name, expr);
    walk_expr_children(walker, expr);
}

// A place that is no definition's.
static Span eager_loading_mark(void)
{
    static const Source library = {.path = LIBRARY_FOLDER};
    return (Span){&library, 0, 0};
}

void modules_load_eagerly(Program *program)
{
    program_revise(program, eager_loading_mark());
}

// What the library imports for annotations, or only to hand it on, is loaded if it is asked for.
static bool needs_import(Program *program, const Module *module, const Stmt *stmt, const Map *used)
{
    if (module->is_typed)
        return module_imports_library(program, module, stmt);
    bool is_needed =
        module->kind == MODULE_USER || stmt->kind != STMT_IMPORT_FROM ||
        (program_was_revised(program, eager_loading_mark()) &&
         (module_imports_library(program, module, stmt) || text_equal(module->name, "typing")));
    for (int i = 0; !is_needed && i < stmt->import.aliases.count; i++)
        is_needed = map_get(used, alias_bound_name(program->arena, &stmt->import.aliases.items[i]));
    return is_needed;
}

static Module *load(Program *program, Module *module);

static void load_imports(Program *program, Module *module)
{
    NameGatherer used = {{gather_name, walk_stmt_children}, program->arena, .names = {{0}}};
    if (module->kind == MODULE_LIBRARY && !module->is_typed)
        walk_body(&used.walker, module->body);
    ImportFinder finder = {{skip_expr, find_imports}, program, module, load};
    VEC_EACH (i, module->body) {
        if (needs_import(program, module, module->body.items[i], &used.names))
            find_imports(&finder.walker, module->body.items[i]);
    }
}

static Module *load(Program *program, Module *module)
{
    if (!module)
        return NULL;
    if (module->parent && !module->parent->scope)
        load(program, module->parent);
    if (module->is_loading && module->kind == MODULE_USER)
        note_cycle(program);
    if (module->scope)
        return module;
    module->scope = scope_create(program, SCOPE_MODULE, NULL, module);
    if (module->kind == MODULE_USER)
        VEC_PUSH(program->arena, program->user_modules, module);
    if (module->source) {
        module->body = tree_of(program, module)->body;
        module->is_typed = module->kind == MODULE_LIBRARY && declares_itself_typed(module->body);
        module->is_loading = true;
        scopes_analyse(program, module, module->body);
        load_imports(program, module);
        module->is_loading = false;
        if (module->kind == MODULE_USER)
            start_order_analyse(program, module);
    }
    module->order = ++program->loaded_count;
    return module;
}

Module *module_submodule(Program *program, const Module *package, const char *name)
{
    return load(program, find_submodule(program, package, name));
}

Module *module_load(Program *program, const char *name)
{
    return load(program, find_module(program, name));
}

// Import statements

const char *import_source_name(Program *program, const Module *importer, const Stmt *stmt)
{
    const char *name = stmt->import.module;
    if (!stmt->import.level && importer->kind == MODULE_USER)
        return name;
    if (!stmt->import.level) {
        bool is_core = text_equal(name, "core") || text_starts_with(name, "core.");
        return is_core ? "builtins" : module_key(program->arena, MODULE_LIBRARY, name);
    }
    const Module *package = importer->folder ? importer : importer->parent;
    for (int level = 1; package && level < stmt->import.level; level++)
        package = package->parent;
    if (!package)
        return NULL;
    const char *key = module_key(program->arena, package->kind, package->name);
    return name ? text_format(program->arena, "%s.%s", key, name) : key;
}

bool module_imports_library(Program *program, const Module *importer, const Stmt *stmt)
{
    const char *name =
        stmt->kind == STMT_IMPORT_FROM ? import_source_name(program, importer, stmt) : NULL;
    return name && !text_equal(name, "builtins") && !text_equal(name, LIBRARY_MARK "typing") &&
           !text_equal(name, LIBRARY_MARK "__future__") &&
           !text_equal(name, LIBRARY_MARK "collections.abc");
}

bool module_lists_names(const Module *module)
{
    return map_get(&module->scope->symbols, "__all__") != NULL;
}

static NameVec public_names(Program *program, const Module *module)
{
    NameVec names = {0};
    if (module_lists_names(module)) {
        exports_read(program->arena, module->body, &names);
        return names;
    }
    VEC_EACH (i, module->scope->symbols.entries) {
        const Symbol *symbol = module->scope->symbols.entries.items[i].value;
        if (symbol->name[0] != '_' && symbol->binding_count)
            VEC_PUSH(program->arena, names, symbol->name);
    }
    return names;
}

AliasVec import_aliases(Program *program, Module *importer, const Stmt *stmt)
{
    Alias alias = stmt->import.aliases.items[0];
    if (!text_equal(alias.name, "*"))
        return (AliasVec){stmt->import.aliases.items, stmt->import.aliases.count, 0};

    AliasVec aliases = {0};
    const char *name = import_source_name(program, importer, stmt);
    const Module *source = name ? module_load(program, name) : NULL;
    if (!source || source == program->engine || source == program->core)
        return aliases;
    NameVec names = public_names(program, source);
    VEC_EACH (i, names) {
        alias.name = names.items[i];
        module_submodule(program, source, alias.name);
        VEC_PUSH(program->arena, aliases, alias);
    }
    return aliases;
}

// The modules that the user named

static void add_search_folder(Program *program, const char *folder)
{
    VEC_EACH (i, program->search_folders) {
        if (text_equal(program->search_folders.items[i], folder))
            return;
    }
    VEC_PUSH(program->arena, program->search_folders, folder);
}

static void report_name_clash(Program *program, const char *path, const char *name)
{
    diagnostics_report(program->diagnostics, "E0201", (Span){0},
                       "`%s` would be a second module named `%s`", path, name)
        ->help = "rename one of the two files";
}

static void find_given_file(Program *program, const char *path)
{
    const char *name = path_stem(program->arena, path);
    Module *module = known_module(program, MODULE_USER, name);
    if (module && !(module->source && os_is_same_file(module->source->path, path))) {
        report_name_clash(program, path, name);
        return;
    }
    if (!module) {
        Module model = {.kind = MODULE_USER, .name = name, .is_main = program->is_run};
        module = add_user_module(program, model, path);
    }
    module->is_given = true;
}

static void find_given_folder(Program *program, const char *folder, const char *prefix)
{
    Arena *arena = program->arena;
    NameVec names = {0};
    OsError error = os_list_directory(arena, folder, &names);
    if (error)
        diagnostics_report(program->diagnostics, "E0001", (Span){0}, "cannot read `%s`: %s", folder,
                           error);
    VEC_EACH (i, names) {
        const char *name = names.items[i];
        const char *path = path_join(arena, folder, name);
        if (name[0] == '.' || text_equal(name, "__pycache__") || text_equal(name, "__init__.py"))
            continue;
        if (os_is_directory(path)) {
            if (!strchr(name, '.') && !os_exists(path_join(arena, path, "pyvenv.cfg")))
                find_given_folder(program, path, text_format(arena, "%s%s.", prefix, name));
            continue;
        }
        if (!text_ends_with(name, ".py"))
            continue;
        const char *module_name = text_format(arena, "%s%s", prefix, path_stem(arena, name));
        Module *module = find_module(program, module_name);
        if (module && module->kind == MODULE_USER)
            module->is_given = true;
        else
            diagnostics_report(program->diagnostics, "E0202", (Span){0},
                               "`%s` cannot be a module of that name", path)
                ->help = "rename the file";
    }
}

void modules_load_given(Program *program, NameVec paths)
{
    Arena *arena = program->arena;
    bool is_first_round = !program->memory->revisions.entries.count;
    VEC_EACH (i, paths) {
        const char *path = paths.items[i];
        add_search_folder(program, os_is_directory(path) ? path : path_parent(arena, path));
    }
    VEC_EACH (i, paths) {
        const char *path = paths.items[i];
        if (!os_is_directory(path))
            find_given_file(program, path);
        else if (program->is_run)
            find_given_file(program, path_join(arena, path, "main.py"));
        else
            find_given_folder(program, path, "");
    }
    if (is_first_round)
        expand_user_modules(program);
    VEC_EACH (i, program->modules.entries) {
        Module *module = program->modules.entries.items[i].value;
        if (module->is_given)
            load(program, module);
    }
}
